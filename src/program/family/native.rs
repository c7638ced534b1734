//! Builds and starts C and C++ solutions.
//!
//! One executable serves both paths: the plain one starts it anew, and the warm one has it fork.
//! It is linked as the compiler links by default. Static linking would start faster, but it lets a
//! solution's globals replace the C library's own functions, and leaves uninitialised variables zero.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::cpp_prelude::{self, OwnNodes};
use super::pch::PrecompiledHeader;
use super::{cpp_harness, depfile, other};
use crate::program::build::{Build, messages_of, write};
use crate::program::language::{Family, Language, expand, extension};
use crate::program::launch::{Launch, path_flag};
use crate::program::source::{SourceFile, Sources};
use crate::program::toolchain::{Toolchain, ToolchainKind};
use crate::program::{BuildError, Program};

const SANITIZERS: [&str; 5] = [
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];

/// Words that show C++20. It is not the default because its keywords and headers take names that old code uses.
const NEEDS_CPP20: &[&str] = &[
    "ranges",
    "views",
    "concept",
    "requires",
    "consteval",
    "span",
    "numbers",
    "format",
    "contains",
    "starts_with",
    "ends_with",
    "ssize",
    "erase_if",
    "erase",
    "midpoint",
    "popcount",
    "bit_width",
    "bit_ceil",
    "bit_floor",
    "bit_cast",
    "countl_zero",
    "countr_zero",
    "has_single_bit",
    "strong_ordering",
    "to_array",
];

pub fn build(build: &mut Build, language: &Language, sources: &Sources) -> Result<Program, BuildError> {
    let kind = if language.family == Family::C { ToolchainKind::C } else { ToolchainKind::Cpp };
    let compiler = build.toolchain(language.compiler(), kind)?;
    let is_leetcodes = build.is_leetcodes();
    let language =
        if is_leetcodes { &cpp_prelude::with_newest_standard(build, language, &compiler)? } else { language };
    let words = language.build_words();
    let is_sanitized = build.sanitize || language.asks_for_sanitizer();
    let sanitizers: &[&str] = if build.sanitize { &SANITIZERS } else { &[] };
    let runtime = match build.class {
        Some(_) => Some(cpp_harness::runtime(build, &compiler, &words)?),
        None => None,
    };
    // A sanitizer sets itself up before the server could run, so every fork would share its state.
    let can_fork = cfg!(target_os = "linux") && !is_sanitized && language.run.program == "{out}";
    let fork_server = if can_fork { cpp_harness::fork_server(build, &compiler, &words).ok() } else { None };
    let header = if build.warm {
        PrecompiledHeader::of(language, &compiler, sources, is_leetcodes, sanitizers)
    } else {
        None
    };

    let key = build.key(language, &compiler, sources).with_all(&runtime).with_all(&fork_server);
    let key = key
        .with_all(cpp_harness::PARTS)
        .with(cpp_prelude::PRELUDE)
        .with_all(sanitizers)
        .with(format!("precompiled: {}", header.is_some()));
    let forks = build.warm && fork_server.is_some();
    let compile =
        Compile { language, compiler: &compiler, sources, sanitizers, runtime, fork_server, header };
    let folder = build.cached(&key, |build, out| compile.to(build, out))?;

    let mut launch = other::start(build, language, sources, Some(&folder))?;
    if is_sanitized {
        launch = launch.using(&compiler).env("ASAN_OPTIONS", "detect_leaks=0");
    } else {
        launch = launch.reading(&compiler.read);
    }
    let mut program = build.program(Some(language), launch.clone());
    if forks {
        program = program.with_warm_path(build.command(launch.forking()));
    }
    program.is_sanitized = is_sanitized;
    Ok(program)
}

struct Compile<'a> {
    language: &'a Language,
    compiler: &'a Toolchain,
    sources: &'a Sources,
    sanitizers: &'a [&'a str],
    runtime: Option<PathBuf>,
    fork_server: Option<PathBuf>,
    header: Option<PrecompiledHeader<'a>>,
}

/// The choices that may change when a failed compile is tried again.
#[derive(Clone, Copy)]
struct CompileAttempt<'a> {
    precompiled: Option<&'a Path>,
    fork_server: Option<&'a Path>,
    is_cpp20: bool,
    own_nodes: OwnNodes,
}

impl Compile<'_> {
    /// Compiles into `out`, and returns the files that the compiler read.
    fn to(&self, build: &mut Build, out: &Path) -> Result<Vec<PathBuf>, BuildError> {
        let draft = build.draft()?;
        let (stage, depfile) = (draft.path().join("src"), draft.path().join("deps"));
        let units = self.stage(build, &stage)?;
        let precompiled = self.header.as_ref().and_then(|header| header.find(&build.shared.cache));
        let mut attempt = CompileAttempt {
            precompiled: precompiled.as_deref(),
            fork_server: self.fork_server.as_deref(),
            is_cpp20: false,
            own_nodes: OwnNodes::default(),
        };
        let mut cpp17_messages = None;
        loop {
            let launch = self.launch(attempt, &stage, &units, out).args(["-MD", "-MF"]).args([&depfile]);
            let run = build.compile(launch.writing(draft.path()))?;
            if run.status.is_success() {
                if let (Some(header), None) = (&self.header, &precompiled) {
                    header.start_building(&build.shared.cache);
                }
                build.keep_warnings(&run, &stage, self.sources, out)?;
                return Ok(depfile::inputs(&depfile, build.shared.cache.root()));
            }
            let messages = messages_of(&run);
            let Some(next) = self.next_attempt(attempt, &messages, build.is_leetcodes()) else {
                // The standard that gives fewer errors is the one that the code was written for.
                let errors = |messages: &String| messages.matches(" error: ").count();
                let fewest = [Some(messages), cpp17_messages].into_iter().flatten().min_by_key(errors);
                return Err(self.rejection(build, &fewest.unwrap_or_default(), &stage));
            };
            if next.is_cpp20 && !attempt.is_cpp20 {
                cpp17_messages = Some(messages);
            }
            attempt = next;
        }
    }

    /// What to try after a failure: the solution's own nodes, C++20, or a compile without whatever of the warm path could be the cause.
    fn next_attempt<'a>(
        &self,
        failed: CompileAttempt<'a>,
        messages: &str,
        has_prelude: bool,
    ) -> Option<CompileAttempt<'a>> {
        let own_nodes = failed.own_nodes.with_redefined(messages);
        if has_prelude && own_nodes != failed.own_nodes {
            return Some(CompileAttempt { own_nodes, ..failed });
        }
        let failed_to_link = messages.contains("ld returned") || messages.contains("linker command failed");
        if !failed_to_link && !failed.is_cpp20 && self.may_be_cpp20(messages) {
            return Some(CompileAttempt { is_cpp20: true, precompiled: None, ..failed });
        }
        let has_warm_parts = failed.precompiled.is_some() || failed.fork_server.is_some();
        // The user's own code reads the same with and without them, so an error in it needs no confirming.
        if has_warm_parts && !self.first_error_is_in_the_source(messages) {
            return Some(CompileAttempt { precompiled: None, fork_server: None, ..failed });
        }
        None
    }

    fn first_error_is_in_the_source(&self, messages: &str) -> bool {
        let Some(first) = messages.lines().find(|line| line.contains(" error: ")) else { return false };
        !first.contains("internal compiler error")
            && self.sources.originals().any(|path| first.starts_with(&*path.to_string_lossy()))
    }

    fn rejection(&self, build: &Build, messages: &str, stage: &Path) -> BuildError {
        let misfit = build.class.and_then(|class| cpp_harness::misfit(class, self.sources, messages));
        misfit.unwrap_or_else(|| {
            let lines = cpp_prelude::advice(messages).into_iter().chain([cpp_harness::users_part(messages)]);
            build.rejection(&lines.collect::<Vec<_>>().join("\n"), stage, self.sources)
        })
    }

    /// Writes the files to compile, and returns them. A lone file's headers are read where they are.
    fn stage(&self, build: &Build, stage: &Path) -> Result<Vec<PathBuf>, BuildError> {
        fs::create_dir(stage).map_err(BuildError::unwritable)?;
        if self.sources.is_folder {
            self.sources.stage(stage)?;
        }
        let is_unit = |path: &Path| {
            self.language.has_extension_of(path) || extension(path).is_some_and(|text| text == "c")
        };
        let mut units = Vec::new();
        for source in self.sources.units(is_unit) {
            // The compiler goes by the extension, and knows fewer than the judge does.
            let mut unit = self.sources.staged(source, stage);
            let known = if self.language.family == Family::C { "c" } else { "cpp" };
            if unit.extension() != Some(known.as_ref()) {
                unit.add_extension(known);
            }
            let harness = match build.class {
                Some(class) if units.is_empty() => cpp_harness::attach(class, source, stage)?,
                _ => String::new(),
            };
            let prelude = if build.is_leetcodes() && units.is_empty() {
                cpp_prelude::attach(stage)?
            } else {
                String::new()
            };
            let code = source.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&source.bytes);
            write(
                &unit,
                [prelude.as_bytes(), line_mark(source).as_bytes(), code, harness.as_bytes()].concat(),
            )?;
            units.push(unit);
        }
        Ok(units)
    }

    fn launch(&self, attempt: CompileAttempt, stage: &Path, units: &[PathBuf], out: &Path) -> Launch {
        let units: Vec<_> = units.iter().map(|path| path.as_os_str()).collect();
        let program = out.join(other::PROGRAM);
        let words =
            expand(&self.language.build_words(), &[("{source}", &units), ("{out}", &[program.as_os_str()])]);
        // The objects come first, where no `-x` of the user's applies to them.
        let objects: Vec<_> = self.runtime.as_deref().into_iter().chain(attempt.fork_server).collect();
        let mut launch = Launch::of(self.compiler).args(&objects).reading(&objects);
        if self.sources.is_folder {
            launch = launch.args([path_flag("-I", stage), path_flag("-iquote", stage)]);
        }
        for folder in &self.sources.search_folders {
            launch = launch.args([path_flag("-idirafter", &stage.join(folder))]);
        }
        // A student's may be an archive.
        if self.sources.folder.is_dir() {
            launch = launch.args([path_flag("-iquote", &self.sources.folder)]);
        }
        launch = launch.args(words).args(self.sanitizers);
        if let Some(folder) = &self.compiler.library_folder {
            launch = launch.args(["-Xlinker", "-rpath", "-Xlinker"]).args([folder]);
        }
        if self.runtime.is_some() {
            launch = launch.args([cpp_harness::ENTRY_FLAG]);
        }
        if attempt.is_cpp20 {
            launch = launch.args(["-std=gnu++2a"]);
        }
        launch = launch.args(attempt.own_nodes.flags());
        if let Some(header) = attempt.precompiled {
            launch = launch.args(["-include"]).args([header]).reading(header.parent());
        }
        launch.reading(self.sources.originals()).reading(self.language.libraries()).writing(out)
    }

    /// Whether the errors point at C++20, in a build whose standard the user has not chosen.
    fn may_be_cpp20(&self, messages: &str) -> bool {
        if self.language.family != Family::Cpp || !cpp_prelude::has_default_standard(self.language) {
            return false;
        }
        let is_blamed =
            |word: &&str| messages.contains(word) && self.sources.all().any(|source| source.has_word(word));
        ["++20", "++2a", "<=>"].iter().any(|sign| messages.contains(sign))
            || NEEDS_CPP20.iter().any(is_blamed)
    }
}

/// Makes the compiler speak of the user's file, and not of its copy.
fn line_mark(source: &SourceFile) -> String {
    let escape = |&byte: &u8| match byte {
        b'"' | b'\\' | b'?' | ..b' ' | 0x7f.. => format!("\\{byte:03o}"),
        _ => char::from(byte).into(),
    };
    format!("#line 1 \"{}\"\n", source.real.as_os_str().as_bytes().iter().map(escape).collect::<String>())
}
