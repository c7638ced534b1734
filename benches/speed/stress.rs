//! How fast `stress` tries inputs. The reference is a C++ class, and its time counts too.

use crate::floor::{self, programs, write_pairs};
use crate::measure::{Table, judging, shell, time};
use crate::support::have;

pub fn rows(table: &mut Table) {
    let project = programs();
    let args = |solution: &str, runs: u32| {
        format!("stress Sum -s class/{solution} --reference reference/Sum.cpp --seed 1 --runs {runs}")
    };
    project.write("reference/Sum.cpp", project.read("class/Sum.cpp"));
    // A run whose input was tried before is not repeated, so the inputs are counted.
    let inputs = |args: &str| -> f64 {
        let said = project.judge(args).exits(0).to_string();
        let before = said.split(" inputs in ").next().unwrap();
        before.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
    };
    if have(&["g++", "javac"]) {
        let args = args("Sum.java", 1400);
        let count = inputs(&args) as usize;
        write_pairs(&project, "test", count);
        shell(&project, "javac -d classes text/Add.java");
        let classes = project.path("classes");
        let fresh = time(|| {
            floor::run(&["java", "-cp", classes.to_str().unwrap(), "Add"], &project.path("test"), count)
        });
        table.ratio(
            &format!("a Java class, {count} inputs, against a fresh JVM each"),
            Some(0.1),
            time(judging(&project, &args)),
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
            inputs(&args(solution, 20));
            let mut count = 0.0;
            let seconds = time(|| count = inputs(&args(solution, 10_000))).as_secs_f64();
            table.figure(&format!("inputs a second, {language}"), count / seconds, "", None);
        }
    }
}
