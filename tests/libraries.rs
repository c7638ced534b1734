//! One's own solution may use its library, wherever that lies. It still reads no secret, and a solution in a
//! folder or a package gets none of this.

mod support;

use std::fs::File;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::time::UNIX_EPOCH;

use support::{Project, Run, have};

const CPP: &str = "#include <cstdio>\n#include \"../lib/add.hpp\"\nint main() { printf(\"%d\", add()); }";

/// One case, whose answer is 3.
fn three(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.write("judge.toml", "time_limit = 20").write("t/1.in", "").write("t/1.ans", "3");
    project
}

#[test]
fn a_header_above_the_folder_may_name_more_and_a_change_to_any_is_seen() {
    if !have(&["g++"]) {
        return;
    }
    let elsewhere =
        Project::with(&[("far.hpp", "const int FAR = 1;"), ("linked/near.hpp", "const int NEAR = 1;")]);
    let far = format!("#include {:?}\nconst int BASE = 1;", elsewhere.path("far.hpp"));
    let add = "#include \"../more/base.hpp\"\n#include \"linked/near.hpp\"\nint add() { return BASE + FAR + NEAR; }";
    let project = three(&[("round/a.cpp", CPP), ("lib/add.hpp", add), ("more/base.hpp", &far)]);
    symlink(elsewhere.path("linked"), project.path("lib/linked")).unwrap();
    project.report("t -s round/a.cpp").gives("AC");
    elsewhere.write("far.hpp", "const int FAR = 2;");
    project.report("t -s round/a.cpp").gives("WA");
    project.judge("try t 1 -s round/a.cpp").exits(0).says("4\n");
}

#[test]
fn rust_and_javascript_name_their_libraries_by_a_path() {
    if !have(&["rustc", "cc", "node"]) {
        return;
    }
    let project = three(&[
        ("round/a.rs", "mod near;\nfn main() { print!(\"{}\", near::lib::inner::THREE) }"),
        ("round/near.rs", "#[path = \"../lib/mod.rs\"]\npub mod lib;"),
        ("lib/mod.rs", "pub mod inner;"),
        ("lib/inner.rs", "pub const THREE: i32 = 3;"),
        ("round/a.js", "console.log(require('../lib').three)"),
        ("lib/index.js", "exports.three = require('./inner')"),
        ("lib/inner.js", "module.exports = 3"),
        ("round/b.mjs", "import three from '../lib/inner.js'\nconsole.log(three)"),
    ]);
    let all = "t -s round/a.rs -s round/a.js -s round/b.mjs";
    project.report(all).gives("AC AC AC");
    project.write("lib/inner.rs", "pub const THREE: i32 = 4;").write("lib/inner.js", "module.exports = 4");
    project.report(all).gives("WA WA WA");
}

#[test]
fn python_finds_its_library_however_the_path_is_given() {
    if !have(&["python3"]) {
        return;
    }
    let project = three(&[
        ("home/lib/mine/__init__.py", "from .deep import THREE"),
        ("home/lib/mine/deep.py", "THREE = 3"),
    ]);
    let python = Run::of(Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]));
    project.write(
        "judge.toml",
        format!("time_limit = 20\nlanguages.python.run = '{} {{source}}'", python.stdout),
    );
    for (variable, line) in [
        (&*project.path("home/lib").to_string_lossy(), ""),
        ("none:home/lib", ""),
        ("~/lib", ""),
        ("", "sys.path.append('../../lib')"),
        ("", "sys.path.insert(0, os.path.expanduser('~/lib'))"),
        ("", "sys.path.append(str(Path.home() / 'lib'))"),
        ("", "sys.path.append(os.path.join(os.path.dirname(__file__), '..', '..', 'lib'))"),
        ("", "ROOT = Path(__file__).parents[2]\nsys.path.append(str(ROOT / 'lib'))"),
    ] {
        let source =
            format!("import os, sys\nfrom pathlib import Path\n{line}\nimport mine\nprint(mine.THREE)");
        project.write("home/contests/round/a.py", source);
        let judge = |args: &str| {
            let mut command = project.command(&format!("t --json - -s home/contests/{args}"));
            Run::of(command.env("PYTHONPATH", variable).env("HOME", project.path("home")))
        };
        judge("round/a.py").gives("AC");
        judge("round/a.py --fresh").gives("AC");
        if cfg!(target_os = "linux") {
            judge("round").gives("RE");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_solution_in_a_folder_or_a_package_stays_in_its_own_folder() {
    if !have(&["g++"]) {
        return;
    }
    let add = "int add() { return 3; }";
    let project = three(&[("round/a.cpp", CPP), ("lib/add.hpp", add)]);
    project.report("t -s round/a.cpp").gives("AC");
    project.report("t -s round").gives("CE").says("in its own folder");

    project
        .write("p/problem.yaml", "name: P")
        .write("p/data/secret/1.in", "")
        .write("p/data/secret/1.ans", "3");
    project.write("p/submissions/accepted/a.cpp", CPP.replace("../lib", "../../../lib"));
    project.report("p -t 20").gives("CE");
    project.report("p -t 20 -s p/submissions/accepted/a.cpp").gives("CE");
    project.report("p -t 20 -s round/a.cpp").gives("AC");

    project.write(
        "p/submissions/accepted/a.cpp",
        format!("#include <cstdio>\n{}", "int main() { puts(\"3\"); }"),
    );
    project.write("round/b.cpp", "#include \"../p/submissions/accepted/a.cpp\"");
    project.report("p -t 20 -s round/b.cpp").gives("CE");
    project.judge("try p 1 -t 20 -s round/b.cpp").exits(1).says("CE");
}

#[cfg(target_os = "linux")]
#[test]
fn no_case_answer_or_reference_is_a_library() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let including =
        |name| format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{name}\"\n); }}");
    let project = three(&[
        ("round/loaded.c", &including("../t/1.ans")),
        ("round/unloaded.c", &including("../other/1.ans")),
        ("other/1.ans", "3"),
        ("round/linked.c", &including("../lib/three.h")),
        ("round/copy.c", "#include \"../lib/right.c\""),
        ("lib/right.c", "#include <stdio.h>\nint main() { puts(\"3\"); }"),
        ("round/copy.py", "import slow"),
        ("lib/slow.py", "print(3)"),
    ]);
    project.write(
        "judge.toml",
        "time_limit = 20\nproblems.t.reference = 'lib/right.c'\nproblems.u.reference = 'lib/slow.py'",
    );
    symlink("../other/1.ans", project.path("lib/three.h")).unwrap();
    let judge = |flags| {
        let solutions =
            "-s round/loaded.c -s round/unloaded.c -s round/linked.c -s round/copy.c -s round/copy.py";
        Run::of(project.command(&format!("t {solutions} --json - {flags}")).env("PYTHONPATH", "lib"))
    };
    judge("--no-sandbox").gives("AC AC AC AC AC");
    judge("").gives("CE CE CE CE RE");
}

/// A project with a library, a path dependency, and a fetched one that has a build script.
fn cargo_project(files: &[(&str, &str)]) -> Project {
    let package = |name| format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n");
    let project = three(&[
        ("Cargo.toml", &(package("round") + "[dependencies]\nfetched = '1'\nmine.path = 'mine'")),
        (".cargo/config.toml", "source.crates-io.replace-with = 'here'\nsource.here.directory = 'vendor'"),
        ("vendor/fetched/Cargo.toml", &package("fetched")),
        ("vendor/fetched/.cargo-checksum.json", r#"{ "files": {} }"#),
        ("vendor/fetched/build.rs", r#"fn main() { println!("cargo:rustc-cfg=scripted") }"#),
        ("vendor/fetched/src/lib.rs", "#[cfg(scripted)]\npub const ONE: i32 = 1;"),
        ("mine/Cargo.toml", &package("mine")),
        ("mine/src/lib.rs", "pub const ONE: i32 = 1;"),
        ("src/lib.rs", "pub const TWO: i32 = fetched::ONE + mine::ONE;"),
        ("src/bin/a.rs", r#"fn main() { print!("{}", round::TWO + cfg!(not(LESS)) as i32) }"#),
    ]);
    for (path, contents) in files {
        project.write(path, contents);
    }
    project
}

#[test]
fn a_binary_of_a_cargo_project_is_built_with_its_dependencies() {
    if !have(&["cargo", "cc"]) {
        return;
    }
    let project = cargo_project(&[
        ("src/bin/bad.rs", "fn main() { missing() }"),
        ("loose.rs", r#"fn main() { print!("3") }"#),
    ]);
    project
        .report("t -s src/bin/a.rs -s src/bin/bad.rs -s loose.rs")
        .gives("AC CE AC")
        .says("src/bin/bad.rs:1");
    project.report("t -s src/bin/a.rs").gives("AC");
    project.report("t -s src/bin/a.rs -D LESS").gives("WA");
    // An older copy, which cargo by itself would take for unchanged.
    project.write("mine/src/lib.rs", "pub const ONE: i32 = 2;");
    File::open(project.path("mine/src/lib.rs")).unwrap().set_modified(UNIX_EPOCH).unwrap();
    project.report("t -s src/bin/a.rs").gives("WA");
    assert!(!project.path("target").exists());
    project
        .write("b.rs", "use fetched::ONE;\nfn main() {}")
        .report("t -s b.rs")
        .gives("CE")
        .says("move this file to src/bin");

    project.write("Cargo.toml", project.read("Cargo.toml") + "\nnever-fetched = '1'");
    project.judge("t -s src/bin/a.rs").exits(2).says("cargo fetch").says("never-fetched");
    project.report("t -s loose.rs").gives("AC");
}

#[cfg(target_os = "linux")]
#[test]
fn cargo_reads_no_secret_and_builds_nothing_from_a_folder() {
    if !have(&["cargo", "cc"]) {
        return;
    }
    let project = cargo_project(&[
        ("judge.toml", "time_limit = 20\nproblems.t.reference = 'src/bin/slow.rs'"),
        ("src/bin/slow.rs", r#"pub fn main() { print!("3") }"#),
        ("src/bin/copy.rs", "#[path = \"slow.rs\"]\nmod slow;\nfn main() { slow::main() }"),
        ("src/bin/peek.rs", r#"fn main() { print!("{}", include_str!("../../t/1.ans")) }"#),
        ("src/bin/inner/main.rs", r#"fn main() { print!("{}", round::TWO + 1) }"#),
    ]);
    let all = "t -s src/bin/slow.rs -s src/bin/copy.rs -s src/bin/peek.rs -s src/bin/inner/main.rs";
    project.report(&format!("{all} --no-sandbox")).gives("AC AC AC AC");
    project.report(all).gives("AC CE CE AC");
    project.report("t -s src/bin/inner").gives("CE");
}
