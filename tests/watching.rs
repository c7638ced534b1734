//! `--watch`, and Ctrl-C.

mod support;

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use support::{Project, have};

/// A judge that is still running.
struct Running {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Running {
    fn start(project: &Project, args: &str) -> Self {
        let mut child = project.command(args).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Everything up to the line that holds the text.
    fn until(&mut self, text: &str) -> String {
        let mut seen = String::new();
        while !seen.contains(text) {
            seen += &self.lines.next().unwrap_or_else(|| panic!("no {text:?} after:\n{seen}")).unwrap();
            seen.push('\n');
        }
        seen
    }

    fn end_with(&mut self, signal: Signal) -> Option<i32> {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_save_of_a_case_a_solution_a_header_or_the_settings_runs_again() {
    if !have(&["gcc"]) {
        return;
    }
    let source = |extra: &str| {
        format!("#include <stdio.h>\n#include \"lib/n.h\"\nint main(void) {{ printf(\"%d\", N{extra}); }}")
    };
    let project = Project::with(&[
        ("t/1.in", ""),
        ("t/1.ans", "1"),
        ("src/a.c", &source("")),
        ("src/lib/n.h", "#define N 1"),
    ]);
    let save_by_renaming = |path: &str, text: &str| {
        project.write(".swap", text);
        std::fs::rename(project.path(".swap"), project.path(path)).unwrap();
    };
    let mut judge = Running::start(&project, "t -s src/a.c --watch -v --json t/report.json");
    judge.until("PASSED: 1 passed");
    save_by_renaming("t/2.toml", "name = 'second'\ninput = ''\nexpected = 2");
    judge.until("FAILED: 1 passed, 1 failed");
    save_by_renaming("src/lib/n.h", "#define N 3");
    let seen = judge.until("FAILED: 0 passed, 2 failed");
    assert!(
        seen.rfind("expected `2`, got `3`") < seen.rfind("expected `1`, got `3`"),
        "what failed comes first:\n{seen}"
    );
    save_by_renaming("src/a.c", &source(" - 1"));
    judge.until("expected `1`, got `2`");
    save_by_renaming("judge.toml", "ignore = ['1.in']");
    judge.until("PASSED: 1 passed");
    assert_eq!(judge.end_with(Signal::INT), Some(130));
}

#[test]
fn every_file_that_a_run_read_is_followed_whatever_its_name_and_place() {
    if !have(&["gcc"]) {
        return;
    }
    let project = Project::with(&[
        ("t/a.toml", "input = ''\nexpected_file = '../far/away/answer'"),
        ("far/away/answer", "1"),
        ("a.c", "#include <stdio.h>\n#include \"a/b/c/d/all\"\nint main(void) { printf(\"%d\", N); }"),
    ]);
    let mut judge = Running::start(&project, "t -s a.c --watch");
    for (file, text, outcome) in [
        ("a/b/c/d/all", "#define N 1\n", "PASSED"),
        ("a/b/c/d/all", "#define N 2\n", "expected `1`, got `2`"),
        ("far/away/answer", "3", "expected `3`, got `2`"),
    ] {
        judge.until("watching for changes");
        project.write(file, text);
        judge.until(outcome);
    }
}

#[test]
fn a_library_above_the_solution_is_followed_from_before_it_exists() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let c = "#include <stdio.h>\n#include \"../lib/n.h\"\nint main(void) { printf(\"%d\", N); }";
    let python = "import sys\nsys.path.append('../lib')\nimport n\nprint(n.N)";
    for (solution, source, library, start) in
        [("a.c", c, "lib/n.h", "#define N"), ("a.py", python, "lib/n.py", "N =")]
    {
        let project = Project::with(&[("t/1.in", ""), ("t/1.ans", "1"), ("lib/.keep", "")]);
        project.write(&format!("round/{solution}"), source);
        let mut judge = Running::start(&project, &format!("t -t 20 -s round/{solution} --watch"));
        for (value, outcome) in [(1, "PASSED"), (2, "expected `1`, got `2`")] {
            judge.until("watching for changes");
            project.write(library, format!("{start} {value}\n"));
            judge.until(outcome);
        }
    }
}

#[test]
fn an_interrupted_run_reports_what_finished() {
    if !have(&["python3"]) {
        return;
    }
    let project = Project::with(&[
        ("a.py", "import time\ntime.sleep(int(input()))"),
        ("t/1.in", "0"),
        ("t/2.in", "600"),
    ]);
    project.write("t/1.ans", "").write("t/2.ans", "");
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let mut judge = Running::start(&project, "t -s a.py -v -t 300 --json report.json");
        judge.until("t/1.in");
        assert_eq!(judge.end_with(signal), Some(code));
        judge.until("INTERRUPTED: 1 passed in");
        let report: serde_json::Value = serde_json::from_str(&project.read("report.json")).unwrap();
        assert_eq!((&report["summary"]["exit_code"], &report["summary"]["total"]), (&code.into(), &1.into()));
    }
}
