//! JavaScript, run by Node.js.
//!
//! The source is checked once, so that a syntax error is a compile error. It runs where it lies if it can, so that
//! its imports lead where they do for its author.

use std::slice;

use super::other::{self, STAGE};
use crate::program::build::{Build, messages_of};
use crate::program::language::Language;
use crate::program::launch::Launch;
use crate::program::source::Sources;
use crate::program::toolchain::ToolchainKind;
use crate::program::{BuildError, Program, memory};

pub fn build(build: &mut Build, language: &Language, sources: &Sources) -> Result<Program, BuildError> {
    let node = build.toolchain(&language.run.program, ToolchainKind::Node)?;
    let mut launch = Launch::of(&node).reading(sources.originals());
    let mut folder = sources.folder.clone();
    if sources.is_folder || !sources.main.is_saved_at(&sources.main.path) {
        folder = other::copy(build, sources)?.join(STAGE);
        launch = launch.reading([&folder]);
    }
    let words = language.run.args_with(&language.flags);
    let args = other::fill(&words, slice::from_ref(&sources.staged(&sources.main, &folder)), &folder);

    let key = build.key(language, &node, sources).with_all(&words);
    build.cached(&key, |build, _| {
        let run = build.compile(launch.clone().args(["--check"]).args(&args))?;
        if !run.status.is_success() {
            return Err(build.rejection(without_nodes_own_frames(&messages_of(&run)), &folder, sources));
        }
        // Node read the files themselves, which may have been saved since the key was made.
        Ok(sources.originals().map(Into::into).collect())
    })?;
    Ok(build.program(Some(language), launch.args(sizing_flags()).args(args)))
}

/// Node sizes its heap by the machine, and its stack at under a megabyte. The user's flags follow, and so win.
fn sizing_flags() -> [String; 4] {
    [
        format!("--max-old-space-size={}", memory::OLD_GENERATION_MIB),
        format!("--max-semi-space-size={}", memory::SEMI_SPACE_MIB),
        format!("--stack-size={}", memory::STACK_KIB),
        // Or V8 gives up on a heap that fits, by how much of the time its collector takes.
        "--no-detect-ineffective-gcs-near-heap-limit".to_owned(),
    ]
}

fn without_nodes_own_frames(messages: &str) -> &str {
    messages.split("\n    at ").next().unwrap_or(messages)
}
