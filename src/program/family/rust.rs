//! Rust.

use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};

use regex::bytes::Regex;

use super::wanted::{self, kind};
use super::{depfile, other};
use crate::model::snake_case;
use crate::program::build::{Build, Class, messages_of};
use crate::program::language::{Family, Language, expand};
use crate::program::launch::{Launch, path_flag};
use crate::program::source::Sources;
use crate::program::toolchain::ToolchainKind;
use crate::program::{BuildError, Program};

const CALL: &str = include_str!("../harness/call.rs");

pub fn build(build: &mut Build, language: &Language, mut sources: Sources) -> Result<Program, BuildError> {
    let (rustc, linker) = (
        build.toolchain(language.compiler(), ToolchainKind::Rust)?,
        build.toolchain("cc", ToolchainKind::C)?,
    );
    let own_lines = sources.main.bytes.split(|&byte| byte == b'\n').count();
    if let Some(class) = build.class {
        sources.main.bytes = with_harness(class, &sources)?;
    }
    let key = build.key(language, &rustc, &sources).with(&linker.identity);
    let folder = build.cached(&key, |build, out| {
        let draft = build.draft()?;
        // As deep as the user's folder, so that a path with `..` stays inside the draft.
        let root = draft.path().join(other::STAGE);
        let stage = root.join(sources.folder.strip_prefix("/").unwrap_or(&sources.folder));
        sources.stage(&stage)?;
        link_named_paths(&sources, &stage);
        let (main, program, depfile) =
            (sources.staged(&sources.main, &stage), out.join(other::PROGRAM), draft.path().join("deps"));
        let launch = Launch::of(&rustc)
            .using(&linker)
            .args(expand(
                &words(language),
                &[("{source}", &[main.as_os_str()]), ("{out}", &[program.as_os_str()])],
            ))
            .args(["--crate-name=solution", "--crate-type=bin", "--cap-lints=allow", "-Cstrip=debuginfo"])
            .args([path_flag("-Clinker=", &linker.program), path_flag("--emit=link,dep-info=", &depfile)])
            .args([[path_flag("--remap-path-prefix=", &root), "/".into()].join("=".as_ref())])
            .reading(sources.originals())
            .reading(language.libraries())
            .writing(draft.path())
            .writing(out);
        let run = build.compile(launch)?;
        if run.status.is_success() {
            return Ok(depfile::inputs(&depfile, build.shared.cache.root()));
        }
        let misfit = build.class.and_then(|class| misfit(class, &sources, own_lines, &messages_of(&run)));
        Err(misfit.unwrap_or_else(|| build.rejection(&messages_of(&run), &stage, &sources)))
    })?;
    let launch = other::start(build, language, &sources, Some(&folder))?;
    Ok(build.program(Some(language), launch))
}

/// rustc refuses a second `--edition`, so the user's replaces the built-in one.
fn words(language: &Language) -> Vec<String> {
    let is_edition = |word: &String| word.starts_with("--edition");
    let mut words = language.build_words();
    if language.flags.iter().any(is_edition) && words.iter().filter(|word| is_edition(word)).count() > 1 {
        words.retain(|word| word != "--edition=2021");
    }
    words
}

fn with_harness(class: Class, sources: &Sources) -> Result<Vec<u8>, BuildError> {
    let Class { signature, .. } = class;
    let code = &sources.main.bytes;
    let defines = |name: &String| {
        let definition =
            Regex::new(&format!(r"(?m-u)^(?:[^/\n]|/[^/\n])*\b(?:fn\s+(?:r#)?|use\s[^;]*\b){name}\b"));
        definition.is_ok_and(|definition| definition.is_match(code))
    };
    let Some(function) = [signature.method.clone(), snake_case(&signature.method)].into_iter().find(defines)
    else {
        let fault = format!("there is no function `{}`", snake_case(&signature.method));
        return Err(wanted::explain(Family::Rust, class, sources, &fault));
    };
    let arguments: Vec<_> =
        signature.params.iter().map(|param| format!("Argument::<{}>::get(input)", kind(&param.ty))).collect();
    let call = format!(
        "Answer::<{}>::put(&super::r#{function}({}), reply)",
        kind(&signature.returns),
        arguments.join(", ")
    );
    let harness = format!(
        "\nmod casejudge {{\nfn call(input: &mut Input, reply: &mut Vec<u8>) {{ {call} }}\n{CALL}}}\n"
    );
    let shebang: &[u8] = if code.starts_with(b"#!/") { b"//" } else { b"" };
    Ok([b"#![no_main] ", shebang, code, harness.as_bytes()].concat())
}

/// If the first error is in the call to the user's function, says what was wanted.
fn misfit(class: Class, sources: &Sources, own_lines: usize, complaint: &str) -> Option<BuildError> {
    let mut lines = complaint.lines().skip_while(|line| !line.starts_with("error"));
    let (error, place) = (lines.next()?.split_once(": ")?.1, lines.next()?);
    let line: usize =
        place.split_once(&*sources.main.path.to_string_lossy())?.1.split(':').nth(1)?.parse().ok()?;
    let is_in_call = line == own_lines + 2;
    is_in_call
        .then(|| wanted::explain(Family::Rust, class, sources, &format!("cannot call the function: {error}")))
}

/// Makes the relative paths in `include_str!` and `#[path]` lead from the stage to where they did.
/// Whether the compiler may read what is there is the sandbox's to say.
fn link_named_paths(sources: &Sources, stage: &Path) {
    let Ok(named) = Regex::new(r#"(?-u)(?:include\w*!\s*\(|path\s*=)\s*"([^"/][^"]*)""#) else { return };
    for found in named.captures_iter(&sources.main.bytes) {
        let (mut real, mut link): (PathBuf, PathBuf) = (sources.folder.clone(), stage.to_owned());
        for part in Path::new(&*String::from_utf8_lossy(&found[1])).components() {
            match part {
                Component::ParentDir if real.pop() => drop(link.pop()),
                Component::Normal(name) => {
                    real.push(name);
                    link.push(name);
                    if !link.is_dir() || link.is_symlink() {
                        let _ = symlink(&real, &link);
                        break;
                    }
                }
                _ => {}
            }
        }
    }
}
