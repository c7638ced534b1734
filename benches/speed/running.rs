//! Judging solutions with every guard on and a warm build cache, against a bare loop with none.

use std::cell::Cell;
use std::path::Path;
use std::time::Duration;

use crate::floor::{self, operands, programs, write_pairs};
use crate::measure::{Table, judging, shell};
use crate::support::{Project, have};

pub fn rows(table: &mut Table) {
    let project = programs();
    for count in [1, 40, 200, 1000] {
        write_pairs(&project, &format!("test{count}"), count);
    }
    if have(&["g++"]) {
        native(table, &project);
        edit_to_verdict(table, &project);
        long_output(table, &project);
    }
    if have(&["python3"]) {
        // The interpreter itself: a pyenv shim would slow the floor down many times over.
        let python = shell(&project, "python3 -c 'import sys; print(sys.executable)'");
        let floor = || floor::run(&[&python, &path(&project, "text/add.py")], &project.path("test200"), 200);
        table.compare("200 cases, Python", Some(0.2), 7, judging(&project, "test200 -s text/add.py"), floor);
    }
    if have(&["javac"]) {
        shell(&project, "javac -d classes text/Add.java");
        let floor =
            || floor::run(&["java", "-cp", &path(&project, "classes"), "Add"], &project.path("test40"), 40);
        table.compare(
            "40 cases, Java, a fresh JVM each",
            Some(1.15),
            5,
            judging(&project, "test40 -s text/Add.java"),
            floor,
        );
    }
    leetcode_form(table, &project);
}

/// The two forms share a harness, so the target leaves room only for the noise of a measurement.
fn leetcode_form(table: &mut Table, project: &Project) {
    for (compiler, language, count, leetcode, topcoder) in [
        ("g++", "C++", 1000, "Solution.cpp", "Sum.cpp"),
        ("javac", "Java", 40, "Solution.java", "Sum.java"),
        ("python3", "Python", 500, "Solution.py", "Sum.py"),
        ("rustc", "Rust", 1000, "solution.rs", "sum.rs"),
    ] {
        if !have(&[compiler]) {
            continue;
        }
        write_calls(project, count);
        table.compare(
            &format!("{count} cases, LeetCode's form against TopCoder's, {language}"),
            Some(1.05),
            9,
            judging(project, &format!("sum.toml -s leetcode/{leetcode}")),
            judging(project, &format!("sum.toml -s class/{topcoder}")),
        );
    }
}

fn write_calls(project: &Project, count: usize) {
    let case = |(a, b)| format!("[[case]]\ninput = [{a}, {b}]\nexpected = {}\n", a + b);
    project.write("sum.toml", (0..count).map(operands).map(case).collect::<String>());
}

fn path(project: &Project, name: &str) -> String {
    project.path(name).to_str().unwrap().to_owned()
}

fn native(table: &mut Table, project: &Project) {
    shell(project, "g++ -O2 -o add text/add.cpp");
    let floor = || floor::run(&[&path(project, "add")], &project.path("test1000"), 1000);
    table.compare(
        "1,000 a+b cases, a given executable",
        Some(1.25),
        9,
        judging(project, "test1000 -s add"),
        floor,
    );
    if which::which("oj").is_ok() {
        // It asks the network for a newer version unless its cache says that it just has.
        let checked = r#"{"online-judge-tools": {"time": 9e9, "version": "0.0.0"}, "online-judge-api-client": {"time": 9e9, "version": "0.0.0"}}"#;
        project.write("oj-cache/online-judge-tools/pypi.json", checked);
        let command = "XDG_CACHE_HOME=$PWD/oj-cache oj test -c ./add -d test1000 -j $(getconf _NPROCESSORS_ONLN) >/dev/null 2>&1";
        table.compare("  the same by `oj test`", None, 1, || drop(shell(project, command)), floor);
    }
    table.compare(
        "the same, from C++ source",
        Some(0.75),
        9,
        judging(project, "test1000 -s text/add.cpp"),
        floor,
    );
    write_calls(project, 1000);
    table.compare(
        "the same, class style",
        Some(0.5),
        9,
        judging(project, "sum.toml -s class/Sum.cpp"),
        floor,
    );
}

fn edit_to_verdict(table: &mut Table, project: &Project) {
    let source = project.read("text/add.cpp").replace("<iostream>", "<bits/stdc++.h>");
    let edits = Cell::new(u64::from(std::process::id()) << 32);
    let save_and_judge = || {
        project.write("edited.cpp", format!("{source}long edit = {};\n", edits.replace(edits.get() + 1)));
        project.judge("test1 -s edited.cpp").exits(0);
    };
    // The first build starts to precompile the header, and no run waits for that.
    save_and_judge();
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    let is_ready = || {
        walkdir::WalkDir::new(&cache)
            .into_iter()
            .flatten()
            .any(|file| file.path().extension() == Some("gch".as_ref()))
    };
    (0..600).take_while(|_| !is_ready()).for_each(|_| std::thread::sleep(Duration::from_millis(100)));
    let plain = || drop(shell(project, "g++ -O2 -o edited edited.cpp"));
    table.compare(
        "save a C++ file with <bits/stdc++.h>, get the verdict",
        Some(0.4),
        5,
        save_and_judge,
        plain,
    );
}

fn long_output(table: &mut Table, project: &Project) {
    shell(
        project,
        "g++ -O2 -o count text/count.cpp && mkdir long && echo 50000000 >long/1.in && ./count <long/1.in >long/1.ans",
    );
    let cmp = || drop(shell(project, "./count <long/1.in | cmp - long/1.ans"));
    table.compare(
        "one case with 50 MB of output, against `cmp`",
        Some(2.0),
        15,
        judging(project, "long -s count"),
        cmp,
    );
    table.memory("  the judge's memory", project, "long -s count", Some(200.0));
}
