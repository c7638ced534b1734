//! Go, with its standard library compiled once and not after every edit.
//!
//! Go trusts whatever is in its build cache, so a cache that solutions' builds could write to would let one
//! change another's code. The cache that lasts is therefore written only by a build that sees no solution. A
//! solution's build gets a cache of its own, which starts as links to that one and is then thrown away.

use std::collections::BTreeSet;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use regex::bytes::Regex;
use walkdir::WalkDir;

use super::other::{self, BUILD_LIMITS};
use crate::program::build::Build;
use crate::program::cache::Key;
use crate::program::language::Language;
use crate::program::launch::Launch;
use crate::program::source::Sources;
use crate::program::toolchain::{Toolchain, ToolchainKind};
use crate::program::{BuildError, Program, memory};

const BUILD_ENVIRONMENT: [(&str, &str); 4] = [
    // Neither a C compiler nor the network is needed.
    ("CGO_ENABLED", "0"),
    ("GOPROXY", "off"),
    ("GOTOOLCHAIN", "local"),
    // More compilers at once would break the limit on processes, on a machine with many cores.
    ("GOMAXPROCS", "4"),
];

pub fn build(build: &mut Build, language: &Language, sources: &Sources) -> Result<Program, BuildError> {
    let go = build.toolchain(language.compiler(), ToolchainKind::Go)?;
    let folder = other::compile(build, language, &go, sources, |build, launch, home| {
        let (lasting, _lock) = build.toolchain_cache(&Key::new("go").with(&go.identity))?;
        compile_standard_packages(build, language, &go, sources, &lasting)?;
        let own = home.join("go-build");
        link_entries(&lasting, &own).map_err(BuildError::unwritable)?;
        Ok(with_cache(launch, &own).reading([lasting]))
    })?;
    let launch = other::start(build, language, sources, Some(&folder))?
        // Left to itself, Go lets garbage grow as large as the live data.
        .env("GOMEMLIMIT", format!("{}MiB", memory::SOFT_LIMIT_MIB))
        // The collector keeps every idle core busy, and a solution would pay for them all.
        .env("GOMAXPROCS", "1");
    Ok(build.program(Some(language), launch))
}

fn with_cache(launch: Launch, cache: &Path) -> Launch {
    let launch = BUILD_ENVIRONMENT.iter().fold(launch, |launch, (name, value)| launch.env(name, value));
    launch.env("GOCACHE", cache)
}

/// Sees that the cache has the standard packages which the solution imports. If this fails, the solution's own
/// build compiles them, or says why it cannot.
fn compile_standard_packages(
    build: &mut Build,
    language: &Language,
    go: &Toolchain,
    sources: &Sources,
    cache: &Path,
) -> Result<(), BuildError> {
    let library = go.program.with_file_name("../src");
    let mut packages: BTreeSet<_> = sources.all().flat_map(|source| imports(&source.bytes)).collect();
    packages.retain(|package| library.join(package).is_dir() && !package.starts_with("cmd"));
    packages.insert("runtime".into());
    // Flags are part of what Go files a package under.
    let mut words = language.build_words();
    words.retain(|word| word != "-o" && !word.contains('{'));
    let launch = with_cache(Launch::of(go), cache).args(words).args(packages).writing(cache);
    build.compile_within(BUILD_LIMITS, launch).map(drop)
}

/// The imported paths that could be standard ones. None can be taken for a flag or for a file.
fn imports(code: &[u8]) -> Vec<String> {
    static DECLARATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\bimport\s*(?:\([^)]*\)|.*)").unwrap());
    static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?-u)"([a-z][a-z0-9/]*)""#).unwrap());
    let paths =
        DECLARATION.find_iter(code).flat_map(|declaration| PATH.captures_iter(declaration.as_bytes()));
    paths.map(|path| String::from_utf8_lossy(&path[1]).into_owned()).collect()
}

/// The links are symbolic, so that the sandbox goes by where they lead, and refuses a write through one.
fn link_entries(lasting: &Path, own: &Path) -> io::Result<()> {
    fs::create_dir(own)?;
    for entry in WalkDir::new(lasting).min_depth(1).max_depth(2) {
        let entry = entry?;
        let link = own.join(entry.path().strip_prefix(lasting).unwrap_or(entry.path()));
        if entry.depth() == 2 {
            symlink(entry.path(), link)?;
        } else if entry.file_type().is_dir() {
            fs::create_dir(link)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_path_in_an_import_is_taken() {
        let code = "import . \"fmt\"\nimport (\n\t\"math/big\"\n\tx \"-toolexec=x\"\n\t\"../up\"\n)\nvar s = \"net\"";
        assert_eq!(imports(code.as_bytes()), ["fmt", "math/big"]);
    }
}
