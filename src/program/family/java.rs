//! Java.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, iter};

use bytesize::{GIB, MIB};
use regex::bytes::Regex;

use super::{WRONG_SHAPE, wanted};
use crate::model::{Limits, Status};
use crate::process::Command;
use crate::program::build::{Build, Class, messages_of, write};
use crate::program::cache::Key;
use crate::program::language::{Family, Language, expand};
use crate::program::launch::{Launch, path_flag};
use crate::program::source::Sources;
use crate::program::toolchain::{Toolchain, ToolchainKind};
use crate::program::{BuildError, Program};
use crate::text::lossless;

const HARNESS: [(&str, &str); 4] = [
    ("Call.java", include_str!("../harness/Call.java")),
    ("Compile.java", include_str!("../harness/Compile.java")),
    ("Rehearse.java", include_str!("../harness/Rehearse.java")),
    ("Search.java", include_str!("../harness/Search.java")),
];

/// Keep the JVM's own words out of standard output, and its own work small.
const QUIET: [&str; 10] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-XX:-UseContainerSupport",
    "-XX:+ExitOnOutOfMemoryError",
    "-Djava.io.tmpdir=.",
    // At the usual thresholds, a sixth of a short run goes on compiling the JVM's own start-up.
    "-XX:Tier0InvokeNotifyFreqLog=10",
    "-XX:Tier3InvocationThreshold=1000",
    "-XX:Tier3MinInvocationThreshold=500",
    "-XX:Tier3CompileThreshold=4000",
];
/// For a JVM that compiles, and is gone in a second.
const BRIEF: [&str; 5] =
    ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-Xss64m", "-Xmx1g"];

pub fn build(build: &mut Build, language: &Language, sources: &Sources) -> Result<Program, BuildError> {
    let jdk = build.toolchain(language.compiler(), ToolchainKind::Java)?;
    let harness = harness(build, &jdk)?;
    let key = build.key(language, &jdk, sources).with(&harness).with_stamps(libraries(language));
    let classes = build.cached(&key, |build, out| compile(build, language, &jdk, &harness, sources, out))?;
    let entry =
        fs::read_to_string(classes.join("entry")).map_err(|error| BuildError::unreadable(&classes, error))?;

    // Plain `java` is the one beside the compiler, whose classes it is sure to understand.
    let jvm = match language.run.program.as_str() {
        "java" if build.warm => {
            let archive = class_archive(build, &jdk, &harness)?;
            java(&jdk).args([path_flag("-XX:SharedArchiveFile=", &archive)]).reading([archive])
        }
        "java" => java(&jdk),
        other => Launch::of(&*build.toolchain(other, ToolchainKind::Java)?),
    };
    let class_path: Vec<_> = [classes, harness].into_iter().chain(libraries(language)).collect();
    let jvm = jvm.args(QUIET).reading(&class_path).reading(sources.originals());
    let class_path = joined(&class_path)?;
    let start = |main: &str| {
        let mut words = language.run.args.clone();
        let at = words.iter().position(|word| word == "{main}").unwrap_or_default();
        words.splice(at..at, language.flags.iter().filter(|flag| is_for_jvm(flag)).cloned());
        jvm.clone().args(expand(&words, &[("{out}", &[&class_path]), ("{main}", &[main.as_ref()])]))
    };
    let launch = match build.class {
        Some(class) => start("casejudge.Call").args(call(&entry, class)),
        None => start(&entry),
    };
    let search =
        build.class.filter(|_| build.warm).map(|class| start("casejudge.Search").args(call(&entry, class)));
    let mut program = build.program(Some(language), launch);
    program.search = search.map(|launch| launch.command(build.sandbox));
    Ok(program)
}

/// The command with a heap and a stack that suit the limits. The user's own flags win.
pub fn within(command: &Command, limits: &Limits) -> Command {
    /// What a JVM holds beside its heap.
    const OVERHEAD: u64 = 40 * MIB;
    let memory = limits.memory.unwrap_or(4 * GIB);
    let heap = memory.saturating_sub(OVERHEAD).max(16 * MIB);
    // One large array must fit in the old generation, so the young one is small.
    let young = (memory / 16).clamp(4 * MIB, 128 * MIB);
    let sizes = [("ss", memory.clamp(MIB, GIB)), ("mx", heap), ("ms", (heap / 2).min(GIB)), ("mn", young)];
    let sets_heap = command.args.iter().any(|arg| arg.as_encoded_bytes().starts_with(b"-Xm"));
    let sizes = &sizes[..if sets_heap { 1 } else { sizes.len() }];
    let mut command = command.clone();
    command.args.splice(..0, sizes.iter().map(|(flag, bytes)| format!("-X{flag}{}m", bytes / MIB).into()));
    command
}

fn java(jdk: &Toolchain) -> Launch {
    Launch::new(&jdk.program.with_file_name("java")).using(jdk)
}

/// The folder of the harness's own classes.
fn harness(build: &mut Build, jdk: &Toolchain) -> Result<PathBuf, BuildError> {
    let key = Key::new("java harness").with(&jdk.identity).with_all(HARNESS.map(|(_, text)| text));
    build.cached(&key, |build, out| {
        HARNESS.iter().try_for_each(|(name, text)| write(&out.join(name), text))?;
        let launch = Launch::of(jdk).args(iter::chain(QUIET, BRIEF).map(|flag| format!("-J{flag}")));
        let launch = launch.args(["-proc:none", "-XDstringConcat=inline", "-d"]).args([out]);
        build.compile_harness(launch.args(HARNESS.map(|(name, _)| out.join(name))).writing(out))?;
        Ok(Vec::new())
    })
}

/// The JDK's commonest classes, laid out for a JVM to map. A JVM does without an archive that is missing.
fn class_archive(build: &mut Build, jdk: &Toolchain, harness: &Path) -> Result<PathBuf, BuildError> {
    const NAME: &str = "classes.jsa";
    let folder = build.cached(&Key::new("java classes").with(harness), |build, out| {
        let (list, jvm) = (out.join("classes.txt"), java(jdk).args(iter::chain(QUIET, BRIEF)).writing(out));
        let rehearse = jvm.clone().args([path_flag("-XX:DumpLoadedClassList=", &list)]).reading([harness]);
        build.compile(rehearse.args(["-cp".as_ref(), harness, "casejudge.Rehearse".as_ref()]))?;
        // With only the JDK's own classes, the archive suits any class path.
        let loaded = fs::read_to_string(&list).unwrap_or_default();
        write(
            &list,
            loaded.split_inclusive('\n').filter(|line| !line.contains("casejudge")).collect::<String>(),
        )?;
        let files = [
            path_flag("-XX:SharedClassListFile=", &list),
            path_flag("-XX:SharedArchiveFile=", &out.join(NAME)),
        ];
        if !build.compile(jvm.args(["-Xshare:dump"]).args(files))?.status.is_success() {
            let _ = fs::remove_file(out.join(NAME));
        }
        Ok(Vec::new())
    })?;
    Ok(folder.join(NAME))
}

fn compile(
    build: &mut Build,
    language: &Language,
    jdk: &Toolchain,
    harness: &Path,
    sources: &Sources,
    out: &Path,
) -> Result<Vec<PathBuf>, BuildError> {
    // javac looks for a package's other classes in the folder that is named after it.
    let draft = build.draft()?;
    let stage = draft.path().join(package_path(sources).filter(|_| !sources.is_folder).unwrap_or_default());
    sources.stage(&stage)?;
    let units: Vec<_> = sources.units(|path| language.has_extension_of(path));
    let units: Vec<_> = units.iter().map(|unit| sources.staged(unit, &stage)).collect();
    let units: Vec<_> = units.iter().map(|unit| unit.as_os_str()).collect();
    let mut words = language.build_words();
    words.retain(|word| !is_for_jvm(word) && !word.starts_with("-J"));
    let launch = java(jdk)
        .args(iter::chain(QUIET, BRIEF))
        .args(["-cp".as_ref(), harness, "casejudge.Compile".as_ref(), out])
        .args([build.class.map(|class| call(class.name, class).join(" ")).unwrap_or_default()])
        .args(["-sourcepath".as_ref(), draft.path()])
        .args(expand(&words, &[("{source}", &units), ("{out}", &[out.as_os_str()])]));
    let run =
        build.compile(launch.reading([harness, draft.path()]).reading(libraries(language)).writing(out))?;
    match (run.status, build.class) {
        (Status::Exited(0), _) => Ok(Vec::new()),
        (Status::Exited(WRONG_SHAPE), Some(class)) => {
            Err(wanted::explain(Family::Java, class, sources, &lossless(&run.stdout)))
        }
        _ => Err(build.rejection(&messages_of(&run), &stage, sources)),
    }
}

fn package_path(sources: &Sources) -> Option<PathBuf> {
    let package =
        Regex::new(r"(?m-u)^\s*package\s+(\w+(?:\.\w+)*)\s*;").ok()?.captures(&sources.main.bytes)?;
    Some(String::from_utf8_lossy(&package[1]).split('.').collect())
}

/// The arguments by which the harness finds the method.
fn call(class_name: &str, Class { signature, .. }: Class) -> Vec<String> {
    let types = iter::once(&signature.returns).chain(signature.params.iter().map(|param| &param.ty));
    [class_name.to_owned(), signature.method.clone()]
        .into_iter()
        .chain(types.map(ToString::to_string))
        .collect()
}

/// Whether a flag means something to `java`, and nothing to `javac`.
fn is_for_jvm(flag: &str) -> bool {
    ["-D", "-XX:", "-Xss", "-Xms", "-Xmx", "-Xmn", "-ea", "-da", "-enableassertions"]
        .iter()
        .any(|start| flag.starts_with(start))
}

/// What `-cp` in the flags names.
fn libraries(language: &Language) -> Vec<PathBuf> {
    let named = language.flags.windows(2).filter(|pair| pair[0] == "-cp");
    named.flat_map(|pair| env::split_paths(&pair[1])).collect()
}

fn joined(class_path: &[PathBuf]) -> Result<OsString, BuildError> {
    env::join_paths(class_path)
        .map_err(|_| BuildError::Setup("Java cannot use a build cache whose path holds a `:`".into()))
}
