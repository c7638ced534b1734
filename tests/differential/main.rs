//! Ordinary programs, right and wrong, get the verdict that a plain compile and run gives them.
//!
//! The judge forks, precompiles, confines and wraps a program, and none of that may show in a verdict.
//! Each program in `tests/fixtures/ordinary` adds up its input: those in `stdio/` from standard input,
//! and those in `class/` as `long of(int[] values)` of `Total`. To add one, save it there, with a first
//! line such as `// WA: the total wraps around`, or `// AC or CE: …` where toolchains differ.
//!
//! `.ci/toolchains` runs this on other toolchains. `DIFFERENTIAL_BIN` is then the folder of the
//! toolchain's programs, and `DIFFERENTIAL_VERSION` is how its programs must say that they were built.

mod plain;
#[path = "../support/mod.rs"]
mod support;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use plain::{Language, TIME_LIMIT_SECONDS, Toolchain};
use support::{Project, Run, repo};

#[test]
fn c() {
    compare(Language::C);
}

#[test]
fn cpp() {
    compare(Language::Cpp);
}

#[test]
fn go() {
    compare(Language::Go);
}

#[test]
fn java() {
    compare(Language::Java);
}

#[test]
fn javascript() {
    compare(Language::JavaScript);
}

#[test]
fn kotlin() {
    compare(Language::Kotlin);
}

#[test]
fn python() {
    compare(Language::Python);
}

#[test]
fn rust() {
    compare(Language::Rust);
}

/// A small case, one whose total needs 64 bits, and a long one with negative values.
fn cases() -> [Vec<i64>; 3] {
    [vec![1, 2, 3], vec![2_000_000_000; 2], (0..5000).map(|i| i * 7919 % 2001 - 1000).collect()]
}

fn input(values: &[i64]) -> String {
    let words: Vec<_> = values.iter().map(i64::to_string).collect();
    format!("{}\n{}\n", values.len(), words.join(" "))
}

fn answer(values: &[i64]) -> String {
    values.iter().sum::<i64>().to_string()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Stdio,
    Class,
}

fn compare(language: Language) {
    let Some(toolchain) = Toolchain::find(language) else { return };
    check_version(&toolchain);
    let mut differences = String::new();
    for style in [Style::Stdio, Style::Class] {
        let programs = fixtures(language, style);
        if programs.is_empty() {
            assert!(style == Style::Class && !language.has_class_style(), "no programs were found");
            continue;
        }
        let (judged, plain) = thread::scope(|scope| {
            let judged = scope.spawn(|| judge(&toolchain, style, &programs).json());
            let plain: Vec<_> = programs.iter().map(|path| plain_verdicts(&toolchain, style, path)).collect();
            (judged.join().unwrap(), plain)
        });
        for (program, plain) in programs.iter().zip(plain) {
            check_declared_verdict(program, &plain);
            let name = program.file_name().unwrap().to_str().unwrap();
            let is_own = |result: &&serde_json::Value| result["solution"].as_str().unwrap().ends_with(name);
            let results: Vec<_> = judged["results"].as_array().unwrap().iter().filter(is_own).collect();
            let verdicts: Vec<_> = results.iter().map(|result| result["verdict"].as_str().unwrap()).collect();
            if verdicts != plain {
                writeln!(differences, "{}: plain {plain:?}, judged {verdicts:?}", program.display()).unwrap();
                for result in results {
                    writeln!(differences, "    {} {}", result["message"], result["stderr"]).unwrap();
                }
            }
        }
    }
    assert!(differences.is_empty(), "{differences}");
}

fn fixtures(language: Language, style: Style) -> Vec<PathBuf> {
    let folder = fixture(if style == Style::Class { "class" } else { "stdio" });
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension() == Some(language.extension().as_ref()));
    paths.sort();
    paths
}

fn fixture(path: &str) -> PathBuf {
    repo("tests/fixtures/ordinary").join(path)
}

/// Sees that the judge and the plain run use one toolchain, and that it is the one that was asked for.
fn check_version(toolchain: &Toolchain) {
    let program = fixture(&format!("version/version.{}", toolchain.language.extension()));
    let built = toolchain.build(&fs::read_to_string(&program).unwrap(), None).expect("it compiles");
    let version = String::from_utf8(built.run("").stdout).unwrap();
    let wanted = env::var("DIFFERENTIAL_VERSION").unwrap_or_default();
    assert!(!version.is_empty() && version.starts_with(&wanted), "wanted {wanted}, but this is {version}");
    let project = Project::with(&[("judge.toml", toolchain.settings), ("t/1.in", ""), ("t/1.ans", &version)]);
    let mut command = project.command("t -t 20 --json - -s");
    Run::of(command.arg(program).env("PATH", &toolchain.path)).gives("AC");
    println!("{}", version.trim());
}

/// Keeps a fixture from rotting into one that fails both ways, and so tests nothing.
fn check_declared_verdict(program: &Path, verdicts: &[&str]) {
    let source = fs::read_to_string(program).unwrap();
    let (declared, _) = source.split_once(':').expect("the first line declares a verdict");
    let verdict = verdicts.iter().find(|&&verdict| verdict != "AC").unwrap_or(&"AC");
    assert!(declared.contains(verdict), "{} gets {verdicts:?} in a plain run", program.display());
}

fn plain_verdicts(toolchain: &Toolchain, style: Style, program: &Path) -> [&'static str; 3] {
    let driver = match style {
        Style::Stdio => None,
        Style::Class => {
            fs::read_to_string(fixture(&format!("driver/driver.{}", toolchain.language.extension()))).ok()
        }
    };
    let Some(built) = toolchain.build(&fs::read_to_string(program).unwrap(), driver.as_deref()) else {
        return ["CE"; 3];
    };
    cases().map(|values| built.verdict(&input(&values), &answer(&values)))
}

fn judge(toolchain: &Toolchain, style: Style, programs: &[PathBuf]) -> Run {
    let project = Project::new();
    let mut settings =
        format!("time_limit = {TIME_LIMIT_SECONDS}\n{}\n[problems.Total]\n", toolchain.settings);
    if style == Style::Class {
        settings += "signature = 'long of(int[] values)'";
    }
    project.write("judge.toml", settings);
    for (number, values) in cases().iter().enumerate() {
        let case = match style {
            Style::Stdio => format!("input = {:?}\nexpected = {:?}", input(values), answer(values)),
            Style::Class => format!("input = {{ values = {values:?} }}\nexpected = {}", answer(values)),
        };
        project.write(&format!("cases/total/{number}.toml"), case);
    }
    let mut command = project.command("cases/total --json -");
    for program in programs {
        command.arg("-s").arg(program);
    }
    Run::of(command.env("PATH", &toolchain.path))
}
