//! How fast `stress` tries inputs. The reference's time counts too.

use std::time::Duration;

use crate::floor::{self, programs, write_pairs};
use crate::measure::{Table, median, shell, time};
use crate::support::{Project, have};

const ROUNDS: usize = 5;

pub fn rows(table: &mut Table) {
    let project = programs();
    standard_input(table, &project);
    classes(table, &project);
}

/// Runs a search that finds nothing. A run whose input was tried before is not repeated, so the inputs are counted.
fn search(project: &Project, args: &str) -> (u32, Duration) {
    let mut said = String::new();
    let elapsed = time(|| said = project.judge(&format!("stress {args} --seed 1")).exits(0).to_string());
    let before = said.split(" inputs in ").next().unwrap();
    (before.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap(), elapsed)
}

/// One input, which two programs answer, against the floor's time for one case of one program.
fn standard_input(table: &mut Table, project: &Project) {
    const CASES: u32 = 200;
    write_pairs(project, "pairs", CASES as usize);
    let mut compare = |work: &str, at_most: f64, args: &str, program: &[&str]| {
        search(project, &format!("Add {args}"));
        let (mut inputs, mut cases) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let (count, elapsed) = search(project, &format!("Add {args}"));
            inputs.push(elapsed / count);
            cases.push(time(|| floor::run(program, &project.path("pairs"), CASES as usize)) / CASES);
        }
        table.ratio(work, Some(at_most), median(inputs), median(cases));
    };
    if have(&["g++"]) {
        project.write("reference/add.cpp", project.read("text/add.cpp"));
        shell(project, "g++ -O2 -o add text/add.cpp");
        let args = "-s text/add.cpp --reference reference/add.cpp --runs 10000";
        compare("an input on standard input, C++", 0.8, args, &[project.path("add").to_str().unwrap()]);
    }
    if have(&["python3"]) {
        project.write("reference/add.py", project.read("text/add.py"));
        // The interpreter itself: a pyenv shim would slow the floor down many times over.
        let python = shell(project, "python3 -c 'import sys; print(sys.executable)'");
        let script = project.path("text/add.py");
        let program = [python.as_str(), script.to_str().unwrap()];
        let args = "-s text/add.py --reference reference/add.py --runs 2000";
        compare("an input on standard input, Python", 0.4, args, &program);
        compare(
            "the same, with a Python generator",
            0.6,
            &format!("{args} --generator text/generate.py"),
            &program,
        );
    }
}

/// The reference is a C++ class.
fn classes(table: &mut Table, project: &Project) {
    project.write("reference/Sum.cpp", project.read("class/Sum.cpp"));
    let search_class = |solution: &str, runs: u32| {
        search(project, &format!("Sum -s class/{solution} --reference reference/Sum.cpp --runs {runs}"))
    };
    if have(&["g++", "javac"]) {
        search_class("Sum.java", 20);
        let (count, elapsed) = search_class("Sum.java", 1400);
        write_pairs(project, "test", count as usize);
        shell(project, "javac -d classes text/Add.java");
        let classes = project.path("classes");
        let java = ["java", "-cp", classes.to_str().unwrap(), "Add"];
        let fresh = time(|| floor::run(&java, &project.path("test"), count as usize));
        table.ratio(
            &format!("a Java class, {count} inputs, against a fresh JVM each"),
            Some(0.1),
            elapsed,
            fresh,
        );
    }
    for (language, solution, tool) in [
        ("C++", "Sum.cpp", "g++"),
        ("Rust", "sum.rs", "rustc"),
        ("Python", "Sum.py", "python3"),
        ("Java", "Sum.java", "javac"),
    ] {
        if have(&["g++", tool]) {
            search_class(solution, 20);
            let (count, elapsed) = search_class(solution, 10_000);
            table.figure(
                &format!("inputs a second, {language}"),
                f64::from(count) / elapsed.as_secs_f64(),
                "",
                None,
            );
        }
    }
}
