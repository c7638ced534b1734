//! The build cache: what is built again, what is not, and what it survives.

mod support;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use support::{Project, Run, have};

const PRINTER: &str = "#include <stdio.h>\n#include \"n.h\"\nint main() { printf(\"%d\", N); }\n";

/// A project with a cache of its own, and one case whose answer is 1.
struct Cached(Project);

impl Cached {
    fn with(files: &[(&str, &str)]) -> Self {
        let project = Project::with(files);
        project.write("t/1.in", "").write("t/1.ans", "1");
        Self(project)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = self.0.command(&format!("t -t 20 --json - {args}"));
        let path = format!("{}:{}", self.0.path("bin").display(), std::env::var("PATH").unwrap());
        command.env("XDG_CACHE_HOME", self.0.path("cache")).env("PATH", path);
        command
    }

    fn judge(&self, args: &str) -> Run {
        Run::of(&mut self.command(args))
    }

    fn entries(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.path("cache/casejudge").join(folder)).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// How many builds are solutions, and not the judge's own code.
    fn built_programs(&self) -> usize {
        self.entries("builds").iter().filter(|build| build.join("program").exists()).count()
    }

    /// Puts a script in front of a tool. It runs `first`, then the tool with these flags.
    fn wrap(&self, tool: &str, first: &str, flags: &str) {
        let (real, script) = (which::which(tool).unwrap(), format!("bin/{tool}"));
        let path = std::env::var("PATH").unwrap();
        let root = self.0.root().display();
        self.0.write(
            &script,
            format!(
                "#!/bin/sh\nroot='{root}' PATH='{path}'\n{first}\nexec '{}' {flags} \"$@\"\n",
                real.display()
            ),
        );
        fs::set_permissions(self.0.path(&script), fs::Permissions::from_mode(0o755)).unwrap();
    }
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(150);
    while !holds() {
        assert!(Instant::now() < deadline, "{what} never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_second_run_starts_no_tool_until_the_tool_changes() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let project =
        Cached::with(&[("a.c", PRINTER), ("n.h", "#ifndef N\n#define N 1\n#endif"), ("a.py", "print(1)")]);
    project.wrap("gcc", "echo >> \"$root/log\"", "");
    project.wrap("python3", "echo >> \"$root/log\"", "");
    let args = "-s a.c -s a.py --no-sandbox";
    project.judge(args).gives("AC AC");
    let log = project.0.read("log");
    project.judge(args).gives("AC AC");
    assert_eq!(project.0.read("log"), log);
    project.wrap("gcc", "", "-DN=2");
    project.judge(args).gives("WA AC");
}

#[test]
fn a_changed_source_header_or_flag_is_noticed() {
    if !have(&["gcc"]) {
        return;
    }
    let flags = |more| format!("[languages.c]\nflags = ['-Ilib', '{more}']");
    let project =
        Cached::with(&[("s/a.c", PRINTER), ("lib/n.h", "#define N M"), ("judge.toml", &flags("-DM=1"))]);
    project.judge("-s s/a.c").gives("AC");
    for (file, contents, verdict) in [
        ("judge.toml", &*flags("-DM=2"), "WA"),
        ("lib/n.h", "#define N 1", "AC"),
        // It shadows the one in `lib`.
        ("s/n.h", "#define N 0", "WA"),
        ("s/a.c", &PRINTER.replace("N)", "!N)"), "AC"),
    ] {
        project.0.write(file, contents);
        project.judge("-s s/a.c").gives(verdict);
    }
}

#[test]
fn a_change_outside_the_solutions_folder_is_noticed() {
    if !have(&["gcc", "rustc"]) {
        return;
    }
    let rust = r#"fn main() { print!("{}", include_str!("../n.txt")) }"#;
    let project = Cached::with(&[("s/a.c", &PRINTER.replace("n.h", "../n.h")), ("s/a.rs", rust)]);
    for (n, verdicts) in [("1", "AC AC"), ("2", "WA WA")] {
        project.0.write("n.h", format!("#define N {n}")).write("n.txt", n);
        project.judge("-s s/a.c -s s/a.rs --no-sandbox").gives(verdicts);
    }
}

#[test]
fn a_header_that_appears_is_noticed() {
    if !have(&["gcc"]) {
        return;
    }
    let optional =
        "#if __has_include(\"../extra/n.h\")\n#include \"../extra/n.h\"\n#else\n#include \"n.h\"\n#endif";
    let project = Cached::with(&[
        ("judge.toml", "languages.c.flags = ['-Ilib']"),
        ("s/a.c", &PRINTER.replace("n.h", "../far/all.h")),
        ("far/all.h", optional),
        ("lib/n.h", "#define N 1"),
    ]);
    project.judge("-s s/a.c --no-sandbox").gives("AC");
    // The first comes earlier in the search than the one in `lib`.
    for (file, contents, verdict) in [("far/n.h", "#define N 2", "WA"), ("extra/n.h", "#define N 1", "AC")] {
        project.0.write(file, contents);
        project.judge("-s s/a.c --no-sandbox").gives(verdict);
    }
}

#[test]
fn a_changed_library_is_noticed() {
    if !have(&["gcc", "ar"]) {
        return;
    }
    let project = Cached::with(&[
        ("judge.toml", "languages.c.flags = ['-Llib', '-ln']"),
        ("a.c", PRINTER),
        ("n.h", "extern int N;"),
    ]);
    for (n, verdict) in [(1, "AC"), (2, "WA")] {
        project.0.write("lib/n.c", format!("int N = {n};"));
        let mut archive = Command::new("sh");
        Run::of(archive.args(["-c", "gcc -c n.c && ar rcs libn.a n.o"]).current_dir(project.0.path("lib")))
            .exits(0);
        project.judge("-s a.c").gives(verdict);
    }
}

#[test]
fn a_changed_module_or_class_is_noticed() {
    if !have(&["python3", "javac"]) {
        return;
    }
    let java = "class A { public static void main(String[] a) { System.out.print(Helper.N); } }";
    let project =
        Project::with(&[("t/1.in", ""), ("t/1.ans", "1"), ("a.py", "import helper"), ("A.java", java)]);
    for (n, verdicts) in [(1, "AC AC"), (2, "WA WA")] {
        project.write("helper.py", format!("print({n})"));
        project.write("Helper.java", format!("interface Helper {{ int N = {n}; }}"));
        project.report("t -t 20 -s a.py -s A.java").gives(verdicts);
    }
}

#[test]
fn a_header_that_is_saved_during_the_build_is_not_missed() {
    if !have(&["gcc"]) {
        return;
    }
    let project = Cached::with(&[("a.c", PRINTER), ("n.h", "#define N 2"), ("once", "")]);
    let save =
        "case \"$*\" in *-MD*) rm \"$root/once\" && sleep 0.05 && echo '#define N 1' > \"$root/n.h\";; esac";
    project.wrap("gcc", save, "");
    project.judge("-s a.c --no-sandbox").gives("AC");
    project.0.write("n.h", "#define N 2");
    project.judge("-s a.c --no-sandbox").gives("WA");
}

#[test]
fn judges_share_a_cache_at_once() {
    if !have(&["gcc"]) {
        return;
    }
    let project = Cached::with(&[("a.c", PRINTER), ("n.h", "#define N 1")]);
    let start = || project.command("-s a.c").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    for judge in [start(), start(), start(), start()] {
        Run::from(judge.wait_with_output().unwrap()).gives("AC");
    }
    assert_eq!(project.built_programs(), 1);
}

#[test]
fn a_kill_during_a_build_leaves_the_cache_sound() {
    if !have(&["gcc"]) {
        return;
    }
    let project = Cached::with(&[("a.c", PRINTER), ("n.h", "#define N 1"), ("once", "")]);
    project.wrap("gcc", "case \"$*\" in *-MD*) rm \"$root/once\" && sleep 60;; esac", "");
    let mut judge =
        project.command("-s a.c --no-sandbox").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the build", || !project.0.path("once").exists());
    judge.kill().unwrap();
    judge.wait().unwrap();
    assert_eq!(project.entries("work").len(), 1);
    project.judge("-s a.c --no-sandbox").gives("AC");
    assert_eq!(project.entries("work").len(), 0);
}

#[test]
fn old_builds_make_way_but_not_those_in_use() {
    if !have(&["gcc"]) {
        return;
    }
    let project =
        Cached::with(&[("a.c", PRINTER), ("b.c", PRINTER), ("c.c", PRINTER), ("n.h", "#define N 1")]);
    let judge = |args| Run::of(project.command(args).env("CASEJUDGE_CACHE_SIZE", "1KiB"));
    judge("-s a.c -s b.c").gives("AC AC");
    assert_eq!(project.built_programs(), 2);
    judge("-s c.c").gives("AC");
    assert_eq!(project.built_programs(), 1);
}

#[test]
fn a_run_needs_no_cache() {
    if !have(&["gcc"]) {
        return;
    }
    let project =
        Cached::with(&[("a.c", PRINTER), ("n.h", "#define N 1"), ("cache", "a file is in the way")]);
    project.judge("-s a.c").gives("AC");
    Run::of(project.command("-s a.c").env_remove("XDG_CACHE_HOME").env_remove("HOME")).gives("AC");
}

/// A small stand-in for the real header, which takes many seconds to precompile.
#[cfg(target_os = "linux")]
#[test]
fn the_header_is_precompiled_for_the_next_build_and_changes_nothing() {
    if !have(&["g++"]) {
        return;
    }
    let source =
        |opening: &str| format!("{opening}\n#include <bits/stdc++.h>\nint main() {{ printf(\"%d\", N); }}");
    let header = "#include <stdio.h>\n#ifndef N\n#define N 1\n#endif\n";
    let project = Cached::with(&[("a.cpp", &source("")), ("system/bits/stdc++.h", header)]);
    project.wrap("g++", "echo \"$*\" > \"$root/last\"", "-isystem \"$root/system\"");
    project.judge("-s a.cpp --no-sandbox").gives("AC");
    wait_until("the header", || {
        project.entries("builds").iter().any(|build| build.join("all.h.gch").exists())
    });
    for (opening, verdict, is_used) in [("/* edited */", "AC", true), ("#define N 2", "WA", false)] {
        project.0.write("a.cpp", source(opening));
        project.judge("-s a.cpp --no-sandbox").gives(verdict);
        assert_eq!(project.0.read("last").contains("all.h"), is_used, "{opening}");
    }
}
