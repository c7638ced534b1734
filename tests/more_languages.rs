//! Go, Kotlin, JavaScript and PyPy: their heaps fit the limit, and projects from before they were built in are
//! judged as they were. `differential` holds their ordinary programs.

mod support;

use std::fs;
use std::path::PathBuf;

use support::{Project, Run, have};

/// One case, whose answer is 3.
fn three(files: &[(&str, &str)]) -> Project {
    let project = Project::with(&[("judge.toml", "time_limit = 30"), ("t/1.in", ""), ("t/1.ans", "3")]);
    for (path, contents) in files {
        project.write(path, contents);
    }
    project
}

/// The program keeps `KEPT` MiB, and makes far more garbage than the limit of 160 MiB would hold.
#[track_caller]
fn only_what_is_kept_counts(extension: &str, settings: &str, source: &str, fitting: u32) {
    let project = three(&[("judge.toml", settings)]);
    for (name, kept) in [("fits", fitting), ("hoards", 200)] {
        project.write(&format!("{name}.{extension}"), source.replace("KEPT", &kept.to_string()));
    }
    project.report(&format!("t -t 30 -m 160 -s fits.{extension} -s hoards.{extension}")).gives("AC MLE");
}

#[test]
fn go_fits_the_memory_limit() {
    if have(&["go"]) {
        let source = r#"package main
            import "fmt"
            var kept [KEPT][]byte
            func main() {
                for i := 0; i < 600; i++ {
                    block := make([]byte, 1<<20)
                    for j := 0; j < len(block); j += 4096 { block[j] = 1 }
                    kept[i%KEPT] = block
                }
                fmt.Println(3)
            }"#;
        only_what_is_kept_counts("go", "", source, 88);
    }
}

#[test]
fn javascript_fits_the_memory_limit_and_may_recurse_deeply() {
    if have(&["node"]) {
        let source = "const kept = [], depth = n => n && 1 + depth(n - 1);
            for (let i = 0; i < 40000; i++) kept[i % (KEPT * 64)] = new Array(2048).fill(i);
            console.log(depth(50000) - 49997);";
        only_what_is_kept_counts("js", "", source, 80);
    }
}

#[test]
fn pypy_is_one_line_and_fits_the_memory_limit() {
    if have(&["pypy3"]) {
        let source =
            "kept = [None] * (KEPT * 64)\nfor i in range(40000): kept[i % len(kept)] = [i] * 2048\nprint(3)";
        only_what_is_kept_counts("py", "languages.python.run = 'pypy3 {source}'", source, 60);
    }
}

#[test]
fn kotlin_fits_the_memory_limit_and_gets_a_define() {
    if have(&["kotlinc", "java"]) {
        let source = r#"fun main() {
            val kept = arrayOfNulls<ByteArray>(Integer.getInteger("KEPT") * 64)
            for (i in 0 until 40000) kept[i % kept.size] = ByteArray(16384)
            println(3) }"#;
        let project = three(&[("it's 1 a.kt", source)]);
        for (kept, verdict) in [(88, "AC"), (200, "MLE")] {
            project.report(&format!("t -m 160 -s \"it's 1 a.kt\" -D KEPT={kept}")).gives(verdict);
        }
    }
}

/// The files of Go's cache that lasts, with the times when they were written.
fn lasting_go_cache(project: &Project) -> Vec<(PathBuf, std::time::SystemTime)> {
    let entries = walkdir::WalkDir::new(project.path("cache")).sort_by_file_name().into_iter().flatten();
    let compiled = entries.filter(|entry| entry.file_name().to_string_lossy().ends_with("-d"));
    compiled.map(|entry| (entry.path().to_owned(), entry.metadata().unwrap().modified().unwrap())).collect()
}

#[test]
fn go_keeps_its_standard_library_between_edits_and_no_solution_adds_to_it() {
    if !have(&["go"]) {
        return;
    }
    let source =
        |mark| format!("package main\nimport \"os\"\nfunc main() {{ os.Stdout.WriteString(\"{mark}\") }}");
    let project = three(&[("a.go", &source("first-mark"))]);
    let judge =
        || Run::of(project.command("t -s a.go --json -").env("XDG_CACHE_HOME", project.path("cache")));
    judge().gives("WA");
    let before = lasting_go_cache(&project);
    assert!(!before.is_empty());
    for (file, _) in &before {
        assert!(memchr::memmem::find(&fs::read(file).unwrap(), b"first-mark").is_none(), "{file:?}");
    }
    project.write("a.go", source("3"));
    judge().gives("AC");
    assert_eq!(lasting_go_cache(&project), before);
}

/// A stand-in for Go's compiler, which `-toolexec` starts, tries to change what the next solution would be built from.
#[cfg(target_os = "linux")]
#[test]
fn a_solutions_build_cannot_write_to_the_lasting_go_cache() {
    if !have(&["go"]) {
        return;
    }
    let tool = r#"case "$*" in *a.go*) for entry in "$GOCACHE"/*/*-d; do
            [ -L "$entry" ] && { true >>"$entry" && echo "wrote an entry" || echo "was refused"; }
        done; exit 1;; esac; exec "$@""#;
    let project = three(&[("a.go", "package main\nfunc main() {}"), ("tools/tool.sh", tool)]);
    let settings = format!(
        "[languages.go]\nenv = 'TOOLS'\nflags = '-toolexec=sh {}'",
        project.path("tools/tool.sh").display()
    );
    project.write("judge.toml", settings);
    let run = Run::of(project.command("t -s a.go --json -").env("TOOLS", project.path("tools")));
    run.gives("CE").says("was refused").never_says("wrote an entry");
}

#[test]
fn a_missing_toolchain_is_named_with_what_to_install() {
    let project = three(&[("a.go", ""), ("a.js", ""), ("a.kt", "")]);
    for (file, remedy) in [("a.go", "install Go"), ("a.js", "install Node.js"), ("a.kt", "install Kotlin")] {
        Run::of(project.command(&format!("t -s {file}")).env("PATH", project.path("none")))
            .exits(2)
            .says(remedy);
    }
}

#[test]
fn a_whole_entry_of_the_users_own_replaces_the_built_in_language() {
    let entry = |name, extension| {
        format!("[languages.{name}]\nextensions = ['{extension}']\nrun = 'sh {{source}}'\n")
    };
    let settings = [entry("go", "go"), entry("kotlin", "kt"), entry("ecmascript", "js")].concat();
    let project =
        three(&[("judge.toml", &settings), ("a.go", "echo 3"), ("a.kt", "echo 3"), ("a.js", "echo 3")]);
    project.report("t -s a.go -s a.kt -s a.js").gives("AC AC AC");
}

#[test]
fn a_stray_file_in_a_folder_is_only_a_note() {
    if !have(&["python3"]) {
        return;
    }
    let case = "input = ''\nexpected = '3'";
    let project = three(&[
        ("cases/a/1.toml", case),
        ("cases/b/1.toml", case),
        ("s/a.py", "print(3)"),
        ("s/b.py", "print(3)"),
    ]);
    project.write("judge.toml", "time_limit = 30\n[problems.a]\n[problems.b]");
    project.write("s/plot.js", "").write("s/tool.go", "").write("s/Notes.kt", "");
    project.report("cases -s s").gives("AC AC").exits(0).says("not judged: it matches no problem");
    project.judge("cases -s s/plot.js").exits(2).says("matches no problem");

    project.write("checker/check.py", "import sys; sys.exit('it ran')").write("checker/visualise.js", "");
    project.report("t -s s/a.py --checker checker").gives("WA").says("it ran");
}
