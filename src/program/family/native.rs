//! C and C++.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::{cpp_harness, depfile, other, pch};
use crate::model::Execution;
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

/// Words that show a need for something that a static C library may lack.
const NEEDS_DYNAMIC: [&str; 5] = ["thread", "jthread", "async", "pthread_create", "dlopen"];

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
    let is_sanitized = build.sanitize || language.flags.iter().any(|flag| flag.starts_with("-fsanitize"));
    let forks = build.warm && build.class.is_some() && !is_sanitized && language.run.program == "{out}";
    let runtime = build.class.map(|_| cpp_harness::runtime(build, &compiler, &language.flags)).transpose()?;
    let key = build.key(language, &compiler, sources).with_all(&runtime).with(cpp_harness::CALL);
    let key = key.with_all(SANITIZERS.iter().filter(|_| build.sanitize));
    let compile = Compile { language, compiler: &compiler, sources, runtime, is_sanitized };
    let folder = build.cached(&key, |build, out| compile.to(build, out))?;

    let mut launch = other::start(build, language, sources, Some(&folder))?.forking(forks);
    if is_sanitized {
        launch = launch
            .using(&compiler)
            .env("ASAN_OPTIONS", "detect_leaks=0")
            .env("UBSAN_OPTIONS", "print_stacktrace=1");
    } else {
        launch = launch.reading(&compiler.read);
    }
    let mut program = build.program(Some(language), launch);
    program.is_sanitized = is_sanitized;
    // A class's file may well open files in a `main` that is never called.
    program.source = build.class.is_none().then(|| sources.main.real.clone());
    Ok(program)
}

struct Compile<'a> {
    language: &'a Language,
    compiler: &'a Toolchain,
    sources: &'a Sources,
    runtime: Option<PathBuf>,
    is_sanitized: bool,
}

/// The choices that a failed compile may be tried again without.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    precompiled: Option<&'a Path>,
    is_static: bool,
    is_cpp20: bool,
}

impl Compile<'_> {
    fn to(&self, build: &mut Build, out: &Path) -> Result<Vec<PathBuf>, BuildError> {
        let draft = build.draft()?;
        let (stage, depfile) = (draft.path().join("src"), draft.path().join("deps"));
        let units = self.stage(build, &stage)?;
        let sanitizers: &[&str] = if build.sanitize { &SANITIZERS } else { &[] };
        let header = pch::Header::of(self.language, self.compiler, self.sources, sanitizers);
        let precompiled = header.as_ref().and_then(|header| header.find(&build.shared.cache));
        let is_static =
            !self.is_sanitized && !self.compiler.static_flags.is_empty() && !self.mentions(&NEEDS_DYNAMIC);
        let mut attempt = Attempt { is_static, is_cpp20: false, precompiled: precompiled.as_deref() };
        let mut best: Option<Execution> = None;
        loop {
            let launch = self
                .launch(attempt, &stage, &units, out)
                .args(sanitizers)
                .args(["-MD", "-MF"])
                .args([&depfile]);
            let run = build.compile(launch.writing(draft.path()))?;
            if run.status.is_success() {
                if let (Some(header), None) = (header, precompiled) {
                    header.start(&build.shared.cache);
                }
                return Ok(depfile::inputs(&depfile, build.shared.cache.root()));
            }
            let complaint = messages_of(&run);
            let errors = |run: &Execution| messages_of(run).matches(" error: ").count();
            let run = best.take().filter(|earlier| errors(earlier) < errors(&run)).unwrap_or(run);
            let failed_to_link =
                complaint.contains("ld returned") || complaint.contains("linker command failed");
            if attempt.precompiled.is_some()
                && (complaint.contains("PCH")
                    || complaint.contains(".gch")
                    || complaint.contains("internal compiler error"))
            {
                attempt.precompiled = None;
            } else if failed_to_link && attempt.is_static {
                attempt.is_static = false;
            } else if !failed_to_link && !attempt.is_cpp20 && self.may_be_cpp20(&complaint) {
                attempt = Attempt { is_cpp20: true, precompiled: None, ..attempt };
                best = Some(run);
            } else {
                let complaint = messages_of(&run);
                let misfit =
                    build.class.and_then(|class| cpp_harness::misfit(class, self.sources, &complaint));
                return Err(misfit.unwrap_or_else(|| {
                    build.rejection(cpp_harness::users_part(&complaint), &stage, self.sources)
                }));
            }
        }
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
            let harness =
                build.class.filter(|_| units.is_empty()).map(|class| cpp_harness::attach(class, stage));
            let harness = harness.transpose()?.unwrap_or_default();
            let code = source.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&source.bytes);
            write(&unit, [line_mark(source).as_bytes(), code, harness.as_bytes()].concat())?;
            units.push(unit);
        }
        Ok(units)
    }

    fn launch(&self, attempt: Attempt, stage: &Path, units: &[PathBuf], out: &Path) -> Launch {
        let inputs: Vec<_> = units.iter().chain(&self.runtime).map(|path| path.as_os_str()).collect();
        let program = out.join(other::PROGRAM);
        let words =
            expand(&self.language.build_words(), &[("{source}", &inputs), ("{out}", &[program.as_os_str()])]);
        Launch::of(self.compiler)
            .args(self.compiler.static_flags.iter().filter(|_| attempt.is_static))
            .args(self.sources.is_folder.then(|| path_flag("-I", stage)))
            .args(self.sources.is_folder.then(|| path_flag("-iquote", stage)))
            .args([path_flag("-iquote", &self.sources.folder)])
            .args(words)
            .args(self.runtime.as_ref().map(|_| cpp_harness::ENTRY_FLAG))
            .args(attempt.is_cpp20.then_some("-std=gnu++2a"))
            .args(attempt.precompiled.iter().flat_map(|&header| ["-include".as_ref(), header]))
            .reading(attempt.precompiled.and_then(Path::parent))
            .reading(self.sources.originals())
            .reading(&self.runtime)
            .reading(self.language.libraries())
            .writing(out)
    }

    fn mentions(&self, words: &[&str]) -> bool {
        self.sources.all().any(|source| words.iter().any(|word| source.has_word(word)))
    }

    fn may_be_cpp20(&self, complaint: &str) -> bool {
        let is_chosen =
            self.language.build_words().iter().filter(|word| word.starts_with("-std=")).ne(["-std=gnu++17"])
                || self.language.family != Family::Cpp;
        let is_blamed = |word: &&str| complaint.contains(word) && self.mentions(&[word]);
        !is_chosen
            && (["++20", "++2a", "<=>"].iter().any(|sign| complaint.contains(sign))
                || NEEDS_CPP20.iter().any(is_blamed))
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
