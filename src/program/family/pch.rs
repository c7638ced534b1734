//! `<bits/stdc++.h>`, precompiled in the background for the next build.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use regex::bytes::Regex;

use crate::model::Limits;
use crate::process::start_detached;
use crate::program::build::COMPILE_LIMITS;
use crate::program::cache::{Cache, Key};
use crate::program::language::{Family, Language};
use crate::program::launch::Launch;
use crate::program::source::Sources;
use crate::program::toolchain::Toolchain;

const LIMITS: Limits = Limits { time: Duration::from_secs(60), ..COMPILE_LIMITS };
const HEADER: &str = "all.h";
/// Compiles, then publishes the folder `$0` as `$1`.
const SCRIPT: &str = r#"place=$1; shift; nice "$@" && mv "$0" "$place""#;

pub struct Header<'a> {
    compiler: &'a Toolchain,
    flags: Vec<String>,
    key: Key,
}

impl<'a> Header<'a> {
    /// Only where it cannot change what compiles: the real header comes before all else.
    pub fn of(
        language: &Language,
        compiler: &'a Toolchain,
        sources: &Sources,
        extra_flags: &[&str],
    ) -> Option<Self> {
        let opening = r#"(?s-u)\A(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]"#;
        let mut flags = language.build_words();
        let suits = language.family == Family::Cpp
            && !compiler.is_clang
            && !sources.is_folder
            && !sources.all().any(|source| source.path.ends_with("stdc++.h"))
            && !flags.iter().any(|flag| flag == "-include" || flag == "-imacros")
            && memchr::memmem::find(&sources.main.bytes, b"bits/stdc++.h").is_some()
            && Regex::new(opening).ok()?.is_match(&sources.main.bytes);
        let is_for_header = |flag: &String| {
            ["-O", "-std=", "-D", "-U", "-f", "-m", "-g", "-pthread"]
                .iter()
                .any(|start| flag.starts_with(start))
        };
        flags.retain(is_for_header);
        flags.extend(extra_flags.iter().map(|&flag| flag.to_owned()));
        let key = Key::new("precompiled header").with(&compiler.identity).with_all(&flags);
        suits.then_some(Self { compiler, flags, key })
    }

    /// The file to `-include`, if it is ready. The compiler itself passes over one that does not fit.
    pub fn find(&self, cache: &Cache) -> Option<PathBuf> {
        Some(cache.find(&self.key)?.join(HEADER))
    }

    /// Starts to build it, unless some header is being built. A failure costs only speed.
    pub fn start(&self, cache: &Cache) {
        if cache.place(&self.key).exists() {
            return;
        }
        let Some(draft) = cache.background_draft(LIMITS.wall()) else { return };
        let header = draft.join(HEADER);
        let launch = Launch::new(Path::new("/bin/sh"))
            .using(self.compiler)
            .args(["-c", SCRIPT])
            .args([&draft, &cache.place(&self.key), &self.compiler.program])
            .args(&self.flags)
            .args(["-x", "c++-header"])
            .args([&header])
            .env("CPATH", "")
            .env("CPLUS_INCLUDE_PATH", "");
        if fs::write(header, "#include <bits/stdc++.h>\n").is_ok() {
            let _ = start_detached(&launch.command(None), LIMITS);
        }
    }
}
