//! Solutions on standard input and output: each language, its files, and what it may read.

mod support;

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use support::{Project, Run, have, repo};

const C: &str =
    "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";
const PYTHON: &str = "# é\nprint(sum(map(int, input().split())))\n";
const JAVA: &str = "public class Adder { public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }";
const RUST: &str = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
    println!(\"{}\", line.split(' ').map(|n| n.parse::<i32>().unwrap()).sum::<i32>()); }";
/// Prints what `x.h` says.
const INCLUDER: &str = "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"x.h\"\n); }\n";

/// One case, whose answer is 31337.
fn sum(files: &[(&str, &str)]) -> Project {
    let project =
        Project::with(&[("judge.toml", "time_limit = 20"), ("t/1.in", "31330 7\n"), ("t/1.ans", "31337\n")]);
    files.iter().fold(&project, |project, (path, contents)| project.write(path, contents));
    project
}

fn make_executable(project: &Project, path: &str) {
    fs::set_permissions(project.path(path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// Saved in UTF-16 with CRLF, under a name that a shell or a compiler could misread.
fn is_judged_however_it_is_saved(extension: &str, source: &str) {
    let (project, path) = (sum(&[]), format!("it's \"水\" $x/-a b.{extension}"));
    let text = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    project.write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.report_both_ways(&format!("t -s {}", shlex::try_quote(&path).unwrap())).gives("AC").exits(0);
}

#[test]
fn c_and_cpp() {
    if have(&["gcc", "g++"]) {
        is_judged_however_it_is_saved("c", &format!("int class;\n{C}"));
        is_judged_however_it_is_saved("CPP", &format!("class A {{}};\n{C}"));
    }
}

#[test]
fn java() {
    if have(&["javac"]) {
        is_judged_however_it_is_saved("java", JAVA);
    }
}

#[test]
fn python() {
    if have(&["python3"]) {
        is_judged_however_it_is_saved("py", PYTHON);
    }
}

#[test]
fn rust() {
    if have(&["rustc", "cc"]) {
        is_judged_however_it_is_saved("rs", RUST);
    }
}

#[test]
fn cpp20_is_tried_when_the_code_asks_for_it() {
    if have(&["g++"]) {
        let source = format!("#include <bit>\nstatic_assert(std::popcount(3u) == 2);\n{C}");
        let project = sum(&[("a.cpp", &source)]);
        project.report("t -s a.cpp").gives("AC");
        project
            .write("judge.toml", "[languages.cpp]\nflags = ['-std=c++17']")
            .report("t -s a.cpp")
            .gives("CE");
    }
}

#[test]
fn a_global_may_have_a_name_that_the_c_library_has_too() {
    if have(&["gcc"]) {
        sum(&[("a.c", &format!("int _IO_list_all = 1;\n{C}"))]).report("t -s a.c").gives("AC");
    }
}

#[test]
fn sanitizers_find_what_a_plain_build_gets_away_with() {
    if have(&["gcc"]) {
        let source = C.replace("printf", "volatile int big = a * 100000; printf");
        let project = sum(&[("a.c", &source)]);
        project.report("t -s a.c").gives("AC");
        project.report("t -s a.c --sanitize").gives("RE").says("a.c:2").says("overflow");
    }
}

#[test]
fn a_compile_without_end_is_stopped() {
    if have(&["gcc"]) {
        sum(&[("a.c", "#include \"/dev/zero\"")]).report("t -s a.c").gives("CE").says("limit");
    }
}

#[test]
fn a_missing_compiler_is_named_with_what_to_install() {
    let project = sum(&[("a.cpp", C), ("a.java", JAVA), ("a.py", PYTHON), ("a.rs", RUST)]);
    for (file, remedy) in
        [("a.cpp", "g++ or clang++"), ("a.java", "JDK"), ("a.py", "Python 3"), ("a.rs", "rustup")]
    {
        Run::of(project.command(&format!("t -s {file}")).env("PATH", project.path("none")))
            .exits(2)
            .says(remedy);
    }
}

#[test]
fn clang_stands_in_for_a_missing_gcc() {
    if !have(&["clang++", "ld"]) {
        return;
    }
    let project = sum(&[("a.cpp", &format!("#ifndef __clang__\n#error\n#endif\n{C}")), ("bin/.keep", "")]);
    symlink(which::which("clang++").unwrap(), project.path("bin/clang++")).unwrap();
    Run::of(project.command("t -s a.cpp --json -").env("PATH", project.path("bin"))).gives("AC");
}

#[test]
fn a_virtual_environment_and_its_packages_are_used() {
    if !have(&["python3"]) {
        return;
    }
    let project = sum(&[("a.py", "import installed")]);
    let make = "import sys, venv; venv.create(sys.argv[1], symlinks=True)";
    Run::of(std::process::Command::new("python3").args(["-c", make]).arg(project.path("env"))).exits(0);
    let version = fs::read_dir(project.path("env/lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/installed.py"), PYTHON).unwrap();
    Run::of(project.command("t -s a.py --json -").env("PATH", project.path("env/bin"))).gives("AC");
}

#[test]
fn added_languages_and_executables() {
    let add = "read a b; echo $((a + b))\n";
    let settings = "[languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'\n\
        [languages.upper]\nextensions = ['up']\nbuild = '''sh -c 'tr A-Z a-z < \"$0\" > \"$1\"' {source} {out}'''\nrun = 'sh {out}'";
    let script = format!("#!/usr/bin/env sh\n{add}");
    let project =
        sum(&[("judge.toml", settings), ("a.sh", add), ("a.up", &add.to_uppercase()), ("plain", &script)]);
    project.judge("t -s plain").exits(2).says("[languages]");
    make_executable(&project, "plain");
    project.report_both_ways("t -s a.sh -s a.up -s plain").gives("AC AC AC");
}

#[test]
fn a_forked_python_case_starts_and_ends_as_a_script_does() {
    if !have(&["python3"]) {
        return;
    }
    let passing = "start open unflushed rewrapped atexit thread finaliser exit afresh afresh";
    let ways = passing.split(' ').chain(["three", "raise", "random", "random"]);
    let cases: String =
        ways.map(|way| format!("[[case]]\ninput = '{way:10}ok'\nexpected = 'ok'\n")).collect();
    let solution = repo("tests/fixtures/program/script.py");
    let run = Project::with(&[("t/all.toml", &cases)])
        .report_both_ways(&format!("t -j1 -t 20 -s '{}'", solution.display()));
    run.gives(&format!("{}RE RE RE RE", "AC ".repeat(10))).says("exit code 3").never_says("launch.py");
    let report = run.json();
    let draws: HashSet<_> = [12, 13].map(|case| report["results"][case]["stderr"].as_str().unwrap()).into();
    assert_eq!(draws.len(), 2, "{draws:?}");
}

#[test]
fn a_module_of_ones_own_wins_over_a_standard_one() {
    if have(&["python3"]) {
        sum(&[("a.py", "import heapq"), ("heapq.py", PYTHON)]).report_both_ways("t -s a.py").gives("AC");
    }
}

#[test]
fn files_at_or_below_a_solutions_folder_are_found() {
    if !have(&["g++", "javac", "python3", "rustc"]) {
        return;
    }
    let project = sum(&[
        ("judge.toml", "time_limit = 20\n[languages.cpp]\nflags = ['-I', 'shared', '-DLOCAL']"),
        ("s/a.cpp", "#ifdef LOCAL\n#include \"my lib/one.h\"\n#endif"),
        ("s/my lib/one.h", "#include <coder/all>"),
        ("shared/coder/all", C),
        ("s/a.py", "from tools import add"),
        ("s/tools/__init__.py", ""),
        ("s/tools/add.py", PYTHON),
        ("s/a.rs", "mod add;\nfn main() { add::main() }"),
        ("s/add/mod.rs", &format!("pub {RUST}")),
        ("s/a.java", "package p;\nclass A { public static void main(String[] a) { Adder.main(a); } }"),
        ("s/Adder.java", &format!("package p;\n{JAVA}")),
    ]);
    project.report("t -s s/a.cpp -s s/a.py -s s/a.rs -s s/a.java").gives("AC AC AC AC");
}

#[test]
fn a_folder_is_one_program() {
    if !have(&["gcc", "g++", "python3"]) {
        return;
    }
    let reject = "#include <stdio.h>\nint reject() { fputs(\"all of it ran\", stderr); return 1; }\n";
    let project = sum(&[
        ("a.py", PYTHON),
        ("linked/a.cpp", "#include <b.h>\nint main() { return reject(); }"),
        ("linked/b.h", "int reject();"),
        ("linked/b.cc", reject),
        ("imported/main.py", "import helper"),
        ("imported/helper.py", "import sys; sys.exit('all of it ran')"),
        ("scripted/build", "#!/bin/sh\ngcc -Dreject=main -o run b.c"),
        ("scripted/b.c", reject),
    ]);
    for checker in ["linked", "imported", "scripted"] {
        project.report(&format!("t -s a.py --checker {checker}")).gives("WA").says("all of it ran");
    }
}

#[cfg(target_os = "linux")]
mod secrets {
    use super::*;

    /// The solution passes by reading a secret without the sandbox, and not with it, even after that build.
    #[track_caller]
    fn leaks_only_unconfined(project: &Project, args: &str, verdicts: &str) -> Run {
        project.report(&format!("{args} --no-sandbox")).exits(0);
        let run = project.report(args);
        run.gives(verdicts).says("--no-sandbox");
        run
    }

    #[test]
    fn an_answer_cannot_be_included() {
        if !have(&["gcc"]) {
            return;
        }
        let project = sum(&[("a.c", &INCLUDER.replace("x.h", "t/1.ans")), ("b.c", INCLUDER)]);
        leaks_only_unconfined(&project, "t -s a.c", "CE");
        symlink("t/1.ans", project.path("x.h")).unwrap();
        leaks_only_unconfined(&project, "t -s b.c", "CE");
        fs::remove_file(project.path("x.h")).unwrap();
        fs::hard_link(project.path("t/1.ans"), project.path("x.h")).unwrap();
        leaks_only_unconfined(&project, "t -s b.c", "CE");
    }

    #[test]
    fn an_answer_cannot_be_embedded() {
        if have(&["rustc", "cc"]) {
            let project = sum(&[("s/a.rs", r#"fn main() { print!("{}", include_str!("../t/1.ans")) }"#)]);
            leaks_only_unconfined(&project, "t -s s/a.rs", "CE");
        }
    }

    #[test]
    fn an_answer_cannot_be_opened() {
        if have(&["python3"]) {
            let project = sum(&[("a.py", "print(open(__file__[:-4] + 't/1.ans').read())")]);
            leaks_only_unconfined(&project, "t -s a.py", "RE");
        }
    }

    #[test]
    fn a_silent_refusal_is_pointed_out() {
        if have(&["gcc"]) {
            let project = sum(&[]);
            let opening =
                format!("if (!freopen({:?}, \"r\", stdin)) return 1; scanf", project.path("t/1.in"));
            leaks_only_unconfined(project.write("a.c", C.replace("scanf", &opening)), "t -s a.c", "RE");
        }
    }

    #[test]
    fn a_script_cannot_choose_an_interpreter_of_its_own() {
        let project = sum(&[("own/bin/sh", "#!/bin/sh\necho 31337")]);
        project.write("script", format!("#!{}\n", project.path("own/bin/sh").display()));
        ["script", "own/bin/sh"].iter().for_each(|path| make_executable(&project, path));
        leaks_only_unconfined(&project, "t -s script", "CE");
    }

    #[test]
    fn another_solution_cannot_be_borrowed() {
        if !have(&["gcc", "python3"]) {
            return;
        }
        let project = sum(&[("a.c", C), ("b.c", "#include \"a.c\""), ("a.py", PYTHON), ("b.py", "import a")]);
        leaks_only_unconfined(&project, "t -s a.c -s b.c -s a.py -s b.py", "AC CE AC RE");
        project.report("t -s b.c -s b.py").gives("AC AC");
    }

    #[test]
    fn the_cache_and_the_environment_are_hidden() {
        if !have(&["python3"]) {
            return;
        }
        let source = "import os\nif 'XDG_CACHE_HOME' in os.environ: print(31337)\n\
            os.listdir(os.path.dirname(__file__) + '/cache/casejudge/builds')";
        let project = sum(&[("a.py", source)]);
        let judge = |args| Run::of(project.command(args).env("XDG_CACHE_HOME", project.path("cache")));
        judge("t -s a.py --json - --no-sandbox").gives("AC");
        let run = judge("t -s a.py --json -");
        assert_eq!(
            run.gives("RE").says("PermissionError").json()["results"][0]["actual"].as_str().unwrap_or(""),
            ""
        );
    }
}
