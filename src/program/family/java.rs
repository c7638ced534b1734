//! Java.
//!
//! `javac` insists that a file is named after its public class, and contestants name files after
//! problems. So the compiler is called from `harness/Compile.java`, which also finds the class to start.
//! The warm path is an archive of the JDK's common classes, and a JVM that compiles its own start-up less.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use regex::bytes::Regex;

use super::{WRONG_SHAPE, java_prelude, startup, wanted};
use crate::model::Status;
use crate::program::build::{Build, messages_of, write};
use crate::program::cache::Key;
use crate::program::class::Class;
use crate::program::language::{Family, Language, expand};
use crate::program::launch::{Launch, path_flag};
use crate::program::source::Sources;
use crate::program::toolchain::{Toolchain, ToolchainKind};
use crate::program::{BuildError, Program, jvm, memory};
use crate::text::lossless;

const HARNESS: [(&str, &str); 6] = [
    ("Call.java", include_str!("../harness/Call.java")),
    ("Compile.java", include_str!("../harness/Compile.java")),
    ("EntryPoint.java", include_str!("../harness/EntryPoint.java")),
    ("Nodes.java", include_str!("../harness/Nodes.java")),
    ("Rehearse.java", include_str!("../harness/Rehearse.java")),
    ("Search.java", include_str!("../harness/Search.java")),
];

/// At the usual thresholds, a sixth of a short run goes on compiling the JVM's own start-up.
const WARM_FLAGS: [&str; 4] = [
    "-XX:Tier0InvokeNotifyFreqLog=10",
    "-XX:Tier3InvocationThreshold=1000",
    "-XX:Tier3MinInvocationThreshold=500",
    "-XX:Tier3CompileThreshold=4000",
];

pub fn build(build: &mut Build, language: &Language, sources: &Sources) -> Result<Program, BuildError> {
    let jdk = build.toolchain(language.compiler(), ToolchainKind::Java)?;
    let harness = harness(build, &jdk)?;
    let key = build.key(language, &jdk, sources).with(&harness).with_all(java_prelude::PARTS);
    let classes = build.cached(&key, |build, out| compile(build, language, &jdk, &harness, sources, out))?;
    let entry =
        fs::read_to_string(classes.join("entry")).map_err(|error| BuildError::unreadable(&classes, error))?;

    let words = run_words(language);
    let class_path: Vec<_> = [classes, harness.clone()].into_iter().chain(language.class_path()).collect();
    let joined_class_path = joined(&class_path)?;
    let start = |jvm: &Launch, main: &str| {
        let args = expand(
            &words,
            &[
                ("{out}", &[&joined_class_path]),
                ("{main}", &[main.as_ref()]),
                ("{memory}", &[memory::MEBIBYTES.as_ref()]),
            ],
        );
        jvm.clone()
            .args(jvm::flags_for_run(&words))
            .args(args)
            .reading(&class_path)
            .reading(sources.originals())
    };
    let class = build.class;
    let start_solution = |jvm: &Launch| match class {
        Some(class) => start(jvm, "casejudge.Call").args(call(&entry, class, sources)),
        None => start(jvm, sources.main_class.as_ref().unwrap_or(&entry)),
    };

    // A bare `java` is the one beside the compiler, whose classes it is sure to understand.
    let is_same_jdk = language.run.program == "java";
    let mut jvm = if is_same_jdk {
        java(&jdk)
    } else {
        Launch::of(&*build.toolchain(&language.run.program, ToolchainKind::Java)?)
    };
    check_own_command(build, language, &jdk, start(&jvm, "casejudge.Rehearse"))?;
    let mut program = build.program(Some(language), start_solution(&jvm));
    if build.warm && is_same_jdk {
        let archive = class_archive(build, &jdk, &harness)?;
        jvm = jvm.args([path_flag("-XX:SharedArchiveFile=", &archive)]).args(WARM_FLAGS).reading([archive]);
        program = program.with_warm_path(build.command(start_solution(&jvm)));
    }
    if build.warm
        && let Some(class) = class
    {
        program.search =
            Some(build.command(start(&jvm, "casejudge.Search").args(call(&entry, class, sources))));
    }
    Ok(program)
}

fn java(jdk: &Toolchain) -> Launch {
    Launch::new(&jdk.program.with_file_name("java")).using(jdk)
}

/// The arguments of `run`, with the flags that are meant for the JVM before the main class.
fn run_words(language: &Language) -> Vec<String> {
    let mut words = language.run.args.clone();
    let at = words.iter().position(|word| word == "{main}").unwrap_or_default();
    let flags = language.flags.iter().filter(|flag| is_only_for_jvm(flag) || *flag == "--enable-preview");
    words.splice(at..at, flags.cloned());
    words
}

/// Whether a flag means something to `java`, and nothing to `javac`.
fn is_only_for_jvm(flag: &str) -> bool {
    ["-D", "-XX:", "-Xss", "-Xms", "-Xmx", "-Xmn", "-ea", "-da", "-enableassertions"]
        .iter()
        .any(|start| flag.starts_with(start))
}

/// Where the user has changed the JVM or its flags, sees once that it can run a sound program.
fn check_own_command(
    build: &mut Build,
    language: &Language,
    jdk: &Toolchain,
    sound_program: Launch,
) -> Result<(), BuildError> {
    let is_unchanged = language.built_in.is_some_and(|built_in| built_in.run == language.run.to_string())
        && !language.flags.iter().any(|flag| is_only_for_jvm(flag))
        && language.env.is_empty();
    if is_unchanged {
        return Ok(());
    }
    let key =
        Key::new("java starts").with(&jdk.identity).with_all(language.run.words()).with_all(&language.flags);
    let key = key.with_stamps([sound_program.program()]);
    build.cached(&build.environment.add_to(key), |build, _| {
        let run = startup::try_out(build, sound_program)?;
        if run.stopped.is_none() && !run.status.is_success() {
            return Err(startup::cannot_start(build, language, &language.run.program, &run));
        }
        Ok(Vec::new())
    })?;
    Ok(())
}

/// The folder of the harness's own classes.
fn harness(build: &mut Build, jdk: &Toolchain) -> Result<PathBuf, BuildError> {
    let key = Key::new("java harness").with(&jdk.identity).with_all(HARNESS.map(|(_, text)| text));
    build.cached(&key, |build, out| {
        for (name, text) in HARNESS {
            write(&out.join(name), text)?;
        }
        let launch = Launch::of(jdk)
            .args(jvm::flags_for_build().iter().map(|flag| format!("-J{flag}")))
            .args(["-proc:none", "-XDstringConcat=inline", "-d"])
            .args([out])
            .args(HARNESS.map(|(name, _)| out.join(name)))
            .writing(out);
        build.compile_harness(launch)?;
        Ok(Vec::new())
    })
}

/// The JDK's commonest classes, laid out for a JVM to map. A JVM does without an archive that is missing.
fn class_archive(build: &mut Build, jdk: &Toolchain, harness: &Path) -> Result<PathBuf, BuildError> {
    const NAME: &str = "classes.jsa";
    let folder = build.cached(&Key::new("java classes").with(harness), |build, out| {
        let (list, archive) = (out.join("classes.txt"), out.join(NAME));
        let java = java(jdk).args(jvm::flags_for_build()).writing(out);
        let rehearsal = java
            .clone()
            .args([path_flag("-XX:DumpLoadedClassList=", &list)])
            .args(["-cp".as_ref(), harness, "casejudge.Rehearse".as_ref()])
            .reading([harness]);
        build.compile(rehearsal)?;
        // With only the JDK's own classes, the archive suits any class path.
        let loaded = fs::read_to_string(&list).unwrap_or_default();
        let of_jdk: String =
            loaded.split_inclusive('\n').filter(|line| !line.contains("casejudge")).collect();
        write(&list, of_jdk)?;
        let dump = java
            .args(["-Xshare:dump"])
            .args([path_flag("-XX:SharedClassListFile=", &list)])
            .args([path_flag("-XX:SharedArchiveFile=", &archive)]);
        if !build.compile(dump)?.status.is_success() {
            let _ = fs::remove_file(archive);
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
    let draft = build.draft()?;
    // javac looks for a package's other classes in the folder that is named after it.
    let (declaration, package) = package_of(sources).unwrap_or_default();
    let stage = if sources.is_folder {
        draft.path().to_owned()
    } else {
        draft.path().iter().chain(&package).collect()
    };
    sources.stage(&stage)?;
    if build.is_leetcodes() {
        java_prelude::add(&sources.staged(&sources.main, &stage), declaration, draft.path())?;
    }
    let units = sources.units(|path| language.has_extension_of(path));
    let units: Vec<_> = units.iter().map(|unit| sources.staged(unit, &stage)).collect();
    let units: Vec<_> = units.iter().map(|unit| unit.as_os_str()).collect();
    let mut words = language.build_words();
    words.retain(|word| !is_only_for_jvm(word) && !word.starts_with("-J"));
    let wanted_call = build.class.map(|class| call(class.name, class, sources).join(" "));
    let launch = java(jdk)
        .args(jvm::flags_for_build())
        // It loads the new classes to look into them, which a JVM refuses for a preview feature's.
        .args(words.iter().filter(|word| *word == "--enable-preview"))
        .args([format!("-Dcasejudge.hasGrader={}", sources.main.is_grader)])
        .args(["-cp".as_ref(), harness, "casejudge.Compile".as_ref(), out])
        .args([wanted_call.unwrap_or_default()])
        .args(["-sourcepath".as_ref(), draft.path()])
        .args(expand(&words, &[("{source}", &units), ("{out}", &[out.as_os_str()])]))
        .reading([harness, draft.path()])
        .reading(language.class_path())
        .writing(out);
    let run = build.compile(launch)?;
    match (run.status, build.class) {
        (Status::Exited(0), _) => {
            build.keep_warnings(&run, &stage, sources, out)?;
            Ok(Vec::new())
        }
        (Status::Exited(WRONG_SHAPE), Some(class)) => {
            Err(wanted::explain(Family::Java, class, sources, &lossless(&run.stdout)))
        }
        _ => Err(build.rejection(&java_prelude::hidden(&messages_of(&run)), &stage, sources)),
    }
}

/// The main file's declaration of a package, and that package's folder.
fn package_of(sources: &Sources) -> Option<(&[u8], PathBuf)> {
    let declaration = Regex::new(r"(?m-u)^\s*package\s+(\w+(?:\.\w+)*)\s*;").ok()?;
    let found = declaration.captures(&sources.main.bytes)?;
    Some((found.get(0)?.as_bytes(), String::from_utf8_lossy(&found[1]).split('.').collect()))
}

/// The arguments by which the harness finds the methods, in the class of this full name.
fn call(class_name: &str, class: Class, sources: &Sources) -> Vec<String> {
    let mut words = class.words(Family::Java, &sources.main);
    words[0] = class_name.to_owned();
    words
}

fn joined(class_path: &[PathBuf]) -> Result<OsString, BuildError> {
    env::join_paths(class_path)
        .map_err(|_| BuildError::Setup("Java cannot use a build cache whose path holds a `:`".into()))
}
