//! A warm path never changes a verdict, of a solution or of a tool.
//!
//! No ordinary program is known to tell the paths apart, so most programs here do it on purpose.

#![cfg(target_os = "linux")]

mod support;

use std::collections::HashSet;
use std::process::Command;

use support::{Project, Run, have};

/// Sets `WARM`. Only the fork server freezes the heap.
const PYTHON: &str = "import gc, os, sys\nWARM = gc.get_freeze_count() > 0\n";
/// Defines `WARM`.
const C: &str = "#include <stdio.h>\n#include <stdlib.h>\n#define WARM (getenv(\"LD_BIND_NOW\") != 0)\n";

/// A project with this many cases, whose inputs count from 1 and whose answers are all 3.
fn threes(count: usize, files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.write("judge.toml", "time_limit = 20\n");
    for n in 1..=count {
        project.write(&format!("t/{n}.in"), format!("{n}\n")).write(&format!("t/{n}.ans"), "3\n");
    }
    project
}

/// Python that adds the initial of its path to the project's `log`, which needs `--no-sandbox`.
fn logging(project: &Project, rest: &str) -> String {
    format!("{PYTHON}with open({:?}, 'a') as log: log.write('pw'[WARM])\n{rest}", project.path("log"))
}

#[test]
fn a_failure_of_the_warm_path_alone_is_no_failure() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    for (file, source) in [
        ("wrong.py", format!("{PYTHON}print(3 + WARM)")),
        ("crash.py", format!("{PYTHON}assert not WARM\nprint(3)")),
        ("large.py", format!("{PYTHON}hoard = b'x' * (WARM << 27)\nprint(3)")),
        ("wrong.c", format!("{C}int main() {{ printf(\"%d\", 3 + WARM); }}")),
        ("crash.c", format!("{C}int main() {{ if (WARM) abort(); puts(\"3\"); }}")),
    ] {
        threes(3, &[(file, &source)]).report(&format!("t -m 64MiB -s {file}")).gives("AC AC AC");
    }
}

#[test]
fn passes_stay_warm_and_once_the_paths_differ_the_plain_one_stands() {
    if !have(&["python3"]) {
        return;
    }
    let project = threes(5, &[]);
    let rest = "n = int(input())\nprint(0 if n == 2 or n == 3 and WARM else 3)";
    project.write("a.py", logging(&project, rest));
    project.report("t -s a.py -j1 --no-sandbox").gives("AC WA AC AC AC");
    assert_eq!(project.read("log"), ["w", "wp", "wpw", "p", "p"].concat());
    project.write("log", "").report("t -s a.py -j1 --no-sandbox --fresh").gives("AC WA AC AC AC");
    assert_eq!(project.read("log"), "ppppp");
}

#[test]
fn a_solution_that_fails_now_and_then_gets_no_second_chance() {
    if !have(&["python3"]) {
        return;
    }
    let project = threes(1, &[]);
    project.write("a.py", logging(&project, "print(0 if os.path.getsize(log.name) == 1 else 3)"));
    project.report("t -s a.py --no-sandbox").gives("WA").says("not every time");
}

#[test]
fn an_answer_that_is_shown_or_saved_is_the_plain_paths() {
    if !have(&["python3"]) {
        return;
    }
    let project = threes(8, &[("a.py", &format!("{PYTHON}print('warm' if WARM else 'plain')"))]);
    project.write("judge.toml", "[problems.sum]\nsolution = 'a.py'\nreference = 'a.py'");
    project.judge("try sum 1").says("plain").never_says("warm");
    project.judge("add sum 1").exits(0);
    project.judge("cases --fresh").exits(0);

    project.write("t/9.in", "1\n").judge("t -s a.py --bless=all");
    for n in 1..=9 {
        assert_eq!(project.read(&format!("t/{n}.ans")), "plain\n");
    }
}

#[test]
fn stress_finds_nothing_in_a_failure_of_the_warm_path_alone() {
    if !have(&["python3"]) {
        return;
    }
    let project = Project::with(&[
        ("judge.toml", "[problems.sum]\ngenerator = 'gen.py'"),
        ("gen.py", "import sys; print(sys.argv[1])"),
        ("right.py", "print(3)"),
        ("odd.py", &format!("{PYTHON}print(3 + WARM)")),
    ]);
    project.judge("stress sum -s odd.py --reference right.py --runs 6").exits(0);
    project.judge("stress sum -s right.py --reference odd.py --runs 6").exits(0);
}

#[test]
fn a_server_whose_forks_die_or_hang_is_given_up() {
    if !have(&["python3"]) {
        return;
    }
    for end in ["os._exit(1)", "time.sleep(100)"] {
        let project = threes(3, &[("a.py", "print(3)")]);
        let log = project.path("log");
        let hook = format!("def hook():\n    with open({log:?}, 'a') as log: log.write('f')\n    {end}\n");
        project.write(
            "site/sitecustomize.py",
            format!("import os, time\n{hook}os.register_at_fork(after_in_child=hook)"),
        );
        let mut command = project.command("t -s a.py -j1 --no-sandbox --json -");
        Run::of(command.env("PYTHONPATH", project.path("site"))).gives("AC AC AC");
        assert_eq!(project.read("log"), "f");
    }
}

#[test]
fn a_forked_checker_gets_each_calls_own_files() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let python =
        format!("{PYTHON}print('warm' * WARM, file=sys.stderr)\nsys.exit(int(open(sys.argv[1]).read()) % 2)");
    let c = format!(
        "{C}int main(int argc, char **argv) {{ int n; if (argc != 4 || fscanf(fopen(argv[1], \"r\"), \"%d\", &n) != 1) abort();
            if (WARM) fputs(\"warm\", stderr); return n % 2; }}"
    );
    let project = threes(4, &[("a.py", "print(3)"), ("check.py", &python), ("check.c", &c)]);
    for checker in ["check.py", "check.c"] {
        let run = project.report(&format!("t -s a.py -j1 --checker {checker}"));
        assert_eq!(run.gives("WA AC WA AC").json()["results"][3]["message"], "warm");
    }
}

#[test]
fn a_tool_that_fails_only_when_warm_is_run_plainly() {
    if !have(&["python3"]) {
        return;
    }
    let tool = format!("{PYTHON}sys.exit(int(WARM))");
    let project = threes(2, &[("a.py", "print(3)"), ("tool.py", &tool)]);
    project.report("t -s a.py --checker tool.py").gives("AC AC");
    project.write("judge.toml", "[problems.t]\nvalidator = 'tool.py'").judge("check t").exits(0);
}

#[test]
fn a_forked_generator_repeats_its_numbers_only_when_it_seeds_them() {
    if !have(&["python3"]) {
        return;
    }
    let project = Project::with(&[("a.py", "print(3)"), ("b.py", "print(3)")]);
    let draws = |seeding: &str| {
        let rest = format!(
            "import random\n{seeding}\nprint(random.getrandbits(64), file=open(log.name, 'a'))\nprint(sys.argv[1])"
        );
        project.write("gen.py", logging(&project, &rest)).write("log", "");
        project
            .judge("stress sum -s a.py --reference b.py --generator gen.py --runs 5 --seed 1 -j1")
            .exits(0);
        let log = project.read("log");
        assert!(log.lines().all(|line| line.starts_with('w')), "{log}");
        log.lines().map(str::to_owned).collect::<HashSet<_>>()
    };
    assert_eq!(draws("").len(), 5);
    assert_eq!(draws("random.seed(7)").len(), 1);
    let seeded = draws("random.seed(sys.argv[1])");
    assert_eq!((seeded.len(), &seeded), (5, &draws("random.seed(sys.argv[1])")));
}

#[test]
fn globals_and_functions_do_not_replace_the_c_librarys_own() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let cpp = "#include <iostream>\nint read, write;
        int main() { std::ios::sync_with_stdio(false); std::cin >> read; write = 3; std::cout << write; }";
    let c = "int printf(const char *, ...);\nunsigned long strlen(const char *text) { return 0; }
        int main() { printf(\"%s%s\", \"\", (const char *volatile){\"3\"}); }";
    threes(1, &[("a.cpp", cpp), ("a.c", c)]).report_both_ways("t -s a.cpp -s a.c").gives("AC AC");
}

#[test]
fn whatever_a_program_does_as_it_ends_is_done_in_a_fork_too() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    // Each prints the right answer first, so it would pass if its ending were left out.
    let c = |before: &str, last: &str| format!("{C}{before}\nint main() {{ puts(\"3\"); {last} }}");
    let more = "void more(void) { puts(\"4\"); }";
    let unsynced = "puts(\"3\"); fflush(stdout); std::ios::sync_with_stdio(false); std::cout << 4;";
    for (file, source, verdict) in [
        ("status.c", c("", "return 7;"), "RE"),
        ("buffered.c", c("", "fflush(stdout); puts(\"4\");"), "WA"),
        ("atexit.c", c(more, "atexit(more);"), "WA"),
        ("finaliser.c", c(&format!("__attribute__((destructor)) {more}"), ""), "WA"),
        ("own_flush.c", c("int fcloseall(void) { return 0; }", "fflush(stdout); puts(\"4\");"), "WA"),
        ("global.cpp", c("struct Last { ~Last() { abort(); } } last;", ""), "RE"),
        ("unsynced.cpp", format!("{C}#include <iostream>\nint main() {{ {unsynced} }}"), "WA"),
    ] {
        threes(1, &[(file, &source)]).report(&format!("t -s {file}")).gives(verdict);
    }
}

#[test]
fn a_library_of_ones_own_is_finalised_in_a_fork() {
    if !have(&["gcc"]) {
        return;
    }
    let library = format!("{C}__attribute__((destructor)) void more(void) {{ puts(\"4\"); }}");
    let project = threes(1, &[("more.c", &library)]);
    let (source, built) = (project.path("more.c"), project.path("more.so"));
    let compiled = Command::new("gcc").args(["-shared", "-fPIC", "-o"]).args([&built, &source]).status();
    assert!(compiled.unwrap().success());
    let main = format!("int main() {{ puts(\"3\"); return !dlopen({built:?}, RTLD_NOW); }}");
    project.write("a.c", format!("{C}#include <dlfcn.h>\n{main}"));
    project.report("t -s a.c --no-sandbox").gives("WA");
}

#[test]
fn python_recurses_as_deep_as_a_script_does_and_no_deeper() {
    if !have(&["python3"]) {
        return;
    }
    let descend = "import sys\ndef down(n): return down(n - 1) if n else 3\n";
    let own_limit = format!("{descend}sys.setrecursionlimit(5003)\nprint(down(5000))");
    let one_too_deep = format!("{descend}print(down(999))");
    let project = threes(1, &[("own.py", &own_limit), ("deep.py", &one_too_deep)]);
    project.report_both_ways("t -s own.py").gives("AC");
    project.report_both_ways("t -s deep.py").gives("RE");
}

#[test]
fn what_python_leaves_in_the_c_librarys_buffers_is_written() {
    if !have(&["python3"]) {
        return;
    }
    // Were the extra output lost, the second would pass.
    let printing = |text: &str| format!("import ctypes.util\nctypes.CDLL(None).printf(b'{text}')\n");
    let project = threes(1, &[("a.py", &printing("3")), ("b.py", &(printing("extra") + "print(3)"))]);
    project.report_both_ways("t -s a.py -s b.py").gives("AC WA");
}

#[test]
fn a_module_of_ones_own_wins_over_one_that_the_fork_server_uses() {
    if have(&["python3"]) {
        let project = threes(1, &[("a.py", "import ctypes\nprint(3)"), ("ctypes.py", "raise SystemExit(1)")]);
        // In the sandbox as well, since the file is named by the solution.
        project.report_both_ways("t -s a.py").gives("RE");
    }
}

fn class(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.write("judge.toml", "time_limit = 20\nproblems.K.signature = 'int f(int a)'");
    project.write("cases/k/a.toml", "input = 3\nexpected = 3");
    project
}

#[test]
fn a_class_is_destroyed_after_its_call() {
    if !have(&["g++", "python3"]) {
        return;
    }
    let cpp = "#include <cstdlib>\nstruct K { int f(int a) { return a; } ~K() { std::abort(); } };";
    let python = "import os\nclass K:\n    def f(self, a): return a\n    def __del__(self): os.abort()";
    class(&[("K.cpp", cpp), ("K.py", python)]).report_both_ways("-s K.cpp -s K.py").gives("RE RE");
}

#[test]
fn an_object_starts_as_zeros_except_under_sanitizers() {
    if have(&["g++"]) {
        let source = "struct K { volatile int counts[9000]; int f(int a) { return a + counts[8000]; } };";
        let project = class(&[("K.cpp", source)]);
        project.report("-s K.cpp").gives("AC");
        project.report("-s K.cpp --sanitize").gives("WA");
    }
}
