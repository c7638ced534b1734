//! `[languages]` and the machine: what is wrong with them is never a solution's verdict, and what they
//! ask for is done.

mod support;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use support::{Project, Run, have};

const C: &str = "#include <stdio.h>\nint main(void) { puts(\"3\"); return 0; }\n";
const JAVA: &str = "class A { public static void main(String[] args) { System.out.println(3); } }";

/// One case, whose answer is 3. Files in `bin/` are executable.
fn three(settings: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project
        .write("judge.toml", format!("time_limit = 20\n{settings}"))
        .write("t/1.in", "")
        .write("t/1.ans", "3");
    for (path, _) in files.iter().filter(|(path, _)| path.starts_with("bin/")) {
        fs::set_permissions(project.path(path), fs::Permissions::from_mode(0o755)).unwrap();
    }
    project
}

/// An added language whose `toy` script needs `TOY_HOME`, and fails as such scripts do.
fn toy(commands: &str, script: &str) -> Project {
    let settings = format!("[languages.toy]\nextensions = ['toy']\n{commands}\n");
    three(&settings, &[("a.toy", "echo 3"), ("bad.toy", "if"), ("bin/toy", &format!("#!/bin/sh\n{script}"))])
}

#[track_caller]
fn needs_its_variable(project: &Project, verdicts: &str) {
    // The folder that the variable names is outside the project, and so must be opened too.
    let home = Project::with(&[("settings", ":")]);
    let judge = |args| Run::of(project.command(args).env("TOY_HOME", home.root()));
    judge("t -s a.toy").exits(2).says("cannot start").says("`env`");
    project.write("judge.toml", project.read("judge.toml") + "env = ['TOY_HOME', 'NEVER_SET']");
    judge("t -s a.toy -s bad.toy --json -").gives(verdicts).exits(1);
}

#[test]
fn a_compiler_that_cannot_start_is_no_compile_error() {
    let commands = "build = 'bin/toy {source} {out}'\nrun = 'sh {out}'";
    let compile = "sh -n \"$1\" && cp \"$1\" \"$2\"";
    for check in ["[ -n \"$TOY_HOME\" ] || exec no-such-program", "cat \"$TOY_HOME/settings\" || exit 1"] {
        needs_its_variable(&toy(commands, &format!("{check}\n{compile}")), "AC CE");
    }
}

#[test]
fn an_interpreter_that_cannot_start_is_no_runtime_error() {
    let interpret = "cat \"$TOY_HOME/settings\" >&2 || exit 1\nexec sh \"$1\"";
    needs_its_variable(&toy("run = 'bin/toy {source}'", interpret), "AC RE");
    let run_built = "[ -n \"$TOY_HOME\" ] || exec no-such-program\nexec sh \"$1\"";
    needs_its_variable(&toy("build = 'cp {source} {out}'\nrun = 'bin/toy {out}'", run_built), "AC RE");
}

#[test]
fn a_passed_variable_is_part_of_the_build() {
    let project =
        toy("build = 'bin/toy {source} {out}'\nrun = 'sh {out}'\nenv = 'N'", "echo \"echo $N\" > \"$2\"");
    for (value, verdict) in [("3", "AC"), ("4", "WA")] {
        Run::of(project.command("t -s a.toy --json -").env("N", value)).gives(verdict);
    }
}

#[test]
fn a_value_in_env_is_refused_at_its_line() {
    let project = three("[languages.c]\nenv = ['CC=clang']", &[("a.c", C)]);
    project.judge("t -s a.c").exits(2).says("judge.toml:3").says("`CC=clang` is not a name");
}

#[test]
fn run_is_told_the_memory_limit() {
    let project = toy("run = 'bin/toy {source} --heap={memory}m'", "[ \"$2\" = --heap=300m ] && echo 3");
    project.write("{memory}.toy", "");
    project.report("t -s {memory}.toy -m 300").gives("AC");
    project.report("t -s a.toy -m 200").gives("RE");
}

#[test]
fn flags_that_suit_no_program_are_not_the_solutions_fault() {
    if !have(&["gcc", "python3", "rustc", "javac"]) {
        return;
    }
    for (language, flag, file, source) in [
        ("c", "-std=c1776", "a.c", C),
        ("c", "-lmissing", "a.c", C),
        ("python", "--missing", "a.py", "print(3)"),
        ("rust", "-Cmissing", "a.rs", "fn main() { print!(\"3\") }"),
        ("java", "--missing", "A.java", JAVA),
        ("java", "-Xmx1k", "A.java", JAVA),
    ] {
        let project = three(&format!("languages.{language}.flags = ['{flag}']"), &[(file, source)]);
        project.judge(&format!("t -s {file}")).exits(2).says(&format!("[languages.{language}]"));
    }
}

#[test]
fn a_solutions_own_error_stands_where_the_flags_refuse_an_empty_program() {
    if have(&["gcc"]) {
        let settings = "languages.c.flags = ['-Wl,--require-defined=solve']";
        three(settings, &[("a.c", "int solve(void) { return x; }")]).report("t -s a.c").gives("CE").exits(1);
    }
}

#[test]
fn a_standard_too_old_for_the_harness_is_named() {
    if !have(&["g++"]) {
        return;
    }
    let settings =
        |standard| format!("problems.K.signature = 'int f(int n)'\nlanguages.cpp.flags = ['{standard}']");
    let files = [
        ("cases/k/a.toml", "input = 3\nexpected = 3"),
        ("K.cpp", "struct K { int f(int n) { return n; } };"),
    ];
    three(&settings("-std=c++98"), &files).judge("-s K.cpp").exits(2).says("-std=c++11");
    three(&settings("-std=c++11"), &files).report("-s K.cpp").gives("AC");
}

#[test]
fn a_sanitizer_of_the_users_own_fails_the_case() {
    if !have(&["gcc"]) {
        return;
    }
    let source = C.replace("puts", "volatile int big = 2000000000; big += big; puts");
    let build = "build = 'gcc -fsanitize=undefined -x c -o {out} {source}'";
    for (settings, file) in [
        ("languages.c.flags = ['-fsanitize=undefined']".to_owned(), "a.c"),
        (format!("[languages.c]\n{build}"), "a.c"),
        (format!("[languages.checked]\nextensions = ['chk']\n{build}"), "a.chk"),
    ] {
        three(&settings, &[(file, &source)]).report(&format!("t -s {file}")).gives("RE").says("overflow");
    }
}

#[test]
fn warnings_are_shown_when_asked_for_and_from_the_cache_too() {
    if !have(&["gcc", "python3", "rustc", "javac"]) {
        return;
    }
    for (language, flag, file, source, warning) in [
        ("c", "-Wall", "a.c", &*C.replace("puts", "int forgotten; puts"), "forgotten"),
        ("python", "-Wall", "a.py", "print(3 if 3 is not [] else 3 is 3)", "SyntaxWarning"),
        ("rust", "-Wunused", "a.rs", "fn main() { let forgotten = 1; print!(\"3\") }", "forgotten"),
        ("java", "-Xlint", "A.java", &*JAVA.replace("(3)", "((int) 3)"), "redundant cast"),
    ] {
        let (project, args) = (three("", &[(file, source)]), format!("t -s {file}"));
        project.judge(&args).exits(0).never_says(warning);
        project.write("judge.toml", format!("time_limit = 20\nlanguages.{language}.flags = ['{flag}']"));
        project.judge(&args).exits(0).says(warning).never_says("draft-");
        project.judge(&args).exits(0).says(warning);
    }
}

#[test]
fn a_jvm_of_an_added_language_fits_the_memory_limit() {
    if !have(&["javac", "java", "bash"]) {
        return;
    }
    let litter = "class A { static Object kept; public static void main(String[] args) {
        for (int i = 0; i < 500_000; i++) kept = new byte[4096];
        System.out.println(3); } }";
    for run in ["java -cp {dir} A", "bash -c \"java -cp $0 A\" {dir}"] {
        let settings = format!(
            "[languages.jvm]\nextensions = ['java']\nbuild = 'javac -d {{dir}} {{source}}'\nrun = '{run}'"
        );
        three(&settings, &[("A.java", litter)]).report("t -s A.java -m 96").gives("AC");
    }
}

#[test]
fn java_takes_a_collector_of_the_users_own_and_tells_a_full_heap_in_any_thread() {
    if !have(&["javac"]) {
        return;
    }
    let hoarder = "class B { public static void main(String[] args) {
        new Thread(() -> System.out.println(new long[1 << 28].length)).start(); } }";
    let project =
        three("languages.java.flags = ['-XX:+UseParallelGC']", &[("A.java", JAVA), ("B.java", hoarder)]);
    project.report("t -s A.java -s B.java").gives("AC MLE");
}

#[test]
fn a_define_reaches_each_language_and_its_build_is_kept_apart() {
    if !have(&["gcc", "g++", "rustc", "javac"]) {
        return;
    }
    let c = "#include <stdio.h>\nint main() {\n#ifdef SITE\nprintf(\"%d\", N);\n#endif\n}";
    let java = JAVA.replace("(3)", r#"(Boolean.getBoolean("SITE") ? System.getProperty("N") : "")"#);
    let rust = r#"fn main() { if cfg!(all(SITE, N = "3")) { print!("3") } }"#;
    let project = three("defines = ['N=3']", &[("a.c", c), ("a.cpp", c), ("A.java", &java), ("a.rs", rust)]);
    let all = "t -s a.c -s a.cpp -s A.java -s a.rs";
    project.report(all).gives("WA WA WA WA");
    project.report(&format!("{all} -D SITE")).gives("AC AC AC AC");
    project.report("t -s a.c -s A.java -DSITE -D N=4").gives("WA WA").says("-D SITE -D 'N=4'");
    project.judge("t -s a.c -D -O0").exits(2);
    project.write("judge.toml", "defines = ['A B']").judge("t -s a.c").exits(2).says("`NAME=VALUE`");
}

#[test]
fn a_tool_gets_no_define() {
    if have(&["gcc"]) {
        let checker = "#ifdef SITE\n#error\n#endif\nint main(void) { return 0; }";
        three("", &[("a.c", C), ("check.c", checker)])
            .report("t -s a.c --checker check.c -D SITE")
            .gives("AC");
    }
}

const USERS_OWN: &str = ".config/casejudge/config.toml";

#[test]
fn the_users_own_settings_lie_below_the_projects_key_by_key() {
    if !have(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\n#include <one.h>\n#include <two.h>\nint main(void) { printf(\"%d\", ONE + TWO); }";
    let project = three(
        "",
        &[
            ("a.c", source),
            (USERS_OWN, "[languages.c]\nflags = ['-Iinclude', '-I~/lib']\ntime_factor = 2"),
            (".config/casejudge/include/one.h", "#define ONE 1"),
            ("home/lib/two.h", "#define TWO 2"),
            ("include/one.h", "#define ONE 5"),
        ],
    );
    let judge = |args| Run::of(project.command(args).env("HOME", project.path("home")));
    judge("t -s a.c --json -").gives("AC");
    judge("list -v").says(&format!("are in {}", project.path(USERS_OWN).display()));

    project.write("judge.toml", "time_limit = 20\nlanguages.c.flags = ['-Iinclude', '-I', '~/lib']");
    assert_eq!(judge("t -s a.c --json -").gives("WA").json()["results"][0]["time_limit_ms"], 40_000.0);
}

#[test]
fn a_mistake_in_the_users_own_settings_names_that_file() {
    for (settings, place) in [
        ("\ntime_limit = 1", "config.toml:2"),
        ("[languages.c", "config.toml:1"),
        ("languages.c.build = 'gcc'", "config.toml"),
    ] {
        let project = three("", &[(USERS_OWN, settings)]);
        project.judge("list").exits(2).says(place).never_says("--> judge.toml");
        let mut by_home = project.command("list");
        Run::of(by_home.env_remove("XDG_CONFIG_HOME").env("HOME", project.root())).exits(2).says(place);
    }
}

#[test]
fn a_legacy_encoding_is_never_guessed() {
    if !have(&["gcc", "python3", "javac"]) {
        return;
    }
    // In windows-1251, 0xE4 is the Cyrillic letter 0x434.
    let project = three("languages.java.flags = ['-encoding', 'Cp1251']", &[]);
    project.write("comment.py", b"print(3)\r\n# \xe4\xe0\r\n");
    project.report("t -s comment.py").gives("AC").says("line 2 is not UTF-8");
    project.write("declared.py", b"# coding: cp1251\nprint(ord('\xe4') - 0x431)");
    project.write("bytes.c", b"#include <stdio.h>\nint main(void) { printf(\"%zu\", sizeof \"\xe4\xe0\"); }");
    project.write(
        "A.java",
        b"class A { public static void main(String[] a) { System.out.print('\xe4' - 0x431); } }",
    );
    project.write("unmarked.py", "print(3)".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    let run = project.report("t -s declared.py -s bytes.c -s A.java -s unmarked.py");
    run.gives("AC AC AC AC").never_says("UTF-8");
}
