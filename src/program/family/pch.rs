//! Precompiles `<bits/stdc++.h>`, whose parsing is most of a contest solution's build.
//!
//! The first build that could use the header starts to make it in the background, and later ones
//! find it in the cache. It is used only where the compiler would have read the very same text.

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

/// How flags start that shape the header, and so are given to its build.
const SHAPING_FLAGS: [&str; 9] = ["-O", "-std=", "-D", "-U", "-f", "-m", "-g", "-pthread", "-ansi"];
/// How words start that have no bearing on the header. Any word of neither list rules the header out.
const NEUTRAL_WORDS: [&str; 14] = [
    "-W",
    "-w",
    "-pedantic",
    "-pipe",
    "-static",
    "-l",
    "-L",
    "-I",
    "-isystem",
    "-iquote",
    "-o",
    "{source}",
    "{out}",
    "-rdynamic",
];

pub struct PrecompiledHeader<'a> {
    compiler: &'a Toolchain,
    flags: Vec<String>,
    key: Key,
}

impl<'a> PrecompiledHeader<'a> {
    /// The header for this program, unless it could change what is compiled. LeetCode's prelude opens with it.
    pub fn of(
        language: &Language,
        compiler: &'a Toolchain,
        sources: &Sources,
        has_prelude: bool,
        extra_flags: &[&str],
    ) -> Option<Self> {
        let is_gnu_cpp = language.family == Family::Cpp && !compiler.is_clang;
        let is_read_first = (has_prelude || opens_with_the_header(sources))
            && !sources.is_folder
            && !sources.all().any(|source| source.path.ends_with("stdc++.h"));
        if !is_gnu_cpp || !is_read_first || shadows_a_system_header(language, compiler) {
            return None;
        }
        let mut flags = shaping_flags(&language.build_words())?;
        flags.extend(extra_flags.iter().map(|&flag| flag.to_owned()));
        let key = Key::new("precompiled header").with(&compiler.identity).with_all(&flags);
        Some(Self { compiler, flags, key })
    }

    /// The file to `-include`, if it is ready. The compiler itself passes over one that does not fit.
    pub fn find(&self, cache: &Cache) -> Option<PathBuf> {
        Some(cache.find(&self.key)?.join(HEADER))
    }

    /// Starts to build it, unless some header is being built. A failure costs only speed.
    pub fn start_building(&self, cache: &Cache) {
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

/// Whether only comments come before the header.
fn opens_with_the_header(sources: &Sources) -> bool {
    const OPENING: &str = r#"(?s-u)\A(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]"#;
    // The search spares other programs the cost of compiling the pattern.
    memchr::memmem::find(&sources.main.bytes, b"bits/stdc++.h").is_some()
        && Regex::new(OPENING).is_ok_and(|opening| opening.is_match(&sources.main.bytes))
}

/// Whether an `-I` folder has something, a `time.h` say, that would be read in place of the system's.
fn shadows_a_system_header(language: &Language, compiler: &Toolchain) -> bool {
    let entries = language.include_dirs().into_iter().flat_map(fs::read_dir).flatten().flatten();
    // A compiler's key files include its folders of headers.
    entries
        .map(|entry| entry.file_name())
        .any(|name| compiler.key_files.iter().any(|folder| folder.join(&name).exists()))
}

/// The flags to build the header with; `None` if some word might change it in a way that is not known.
fn shaping_flags(words: &[String]) -> Option<Vec<String>> {
    let starts_with_any = |word: &str, starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    let mut flags = Vec::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        if word == "-D" || word == "-U" {
            flags.push(format!("{word}{}", words.next()?));
        } else if starts_with_any(word, &SHAPING_FLAGS) {
            flags.push(word.clone());
        } else if word.starts_with("-Wp,") || !(word == "-s" || starts_with_any(word, &NEUTRAL_WORDS)) {
            return None;
        }
    }
    Some(flags)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flags_of(line: &str) -> Option<String> {
        Some(shaping_flags(&shlex::split(line).unwrap())?.join(" "))
    }

    #[test]
    fn the_header_gets_the_flags_that_shape_it_and_no_unknown_flag_is_passed_over() {
        let known = flags_of("-O2 -Wall -o {out} {source} -D LOCAL -I/lib -lm -s -DN=1");
        assert_eq!(known.as_deref(), Some("-O2 -DLOCAL -DN=1"));
        for unknown in ["-include x.h", "-imacros x.h", "-Wp,-DX", "-nostdinc++", "--sysroot=/x", "@more"] {
            assert_eq!(flags_of(unknown), None, "{unknown}");
        }
    }
}
