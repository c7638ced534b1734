//! The floor: the least that a judge can do. It spawns a process for each case, feeds it and compares
//! bytes, with no limits and no sandbox, on as many threads as the judge has.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::support::Project;

/// The operands of a+b case number `n`.
pub fn operands(n: usize) -> (usize, usize) {
    (n * 7919 % 1_000_003, n * 104_729 % 999_983)
}

/// A project with the benchmark's programs.
pub fn programs() -> Project {
    let project = Project::new();
    project.copy("benches/speed/programs", "");
    project
}

/// Writes a folder of a+b cases as pairs of files.
pub fn write_pairs(project: &Project, folder: &str, count: usize) {
    for n in 0..count {
        let (a, b) = operands(n);
        project.write(&format!("{folder}/{n}.in"), format!("{a} {b}\n"));
        project.write(&format!("{folder}/{n}.out"), format!("{}\n", a + b));
    }
}

pub fn run(program: &[&str], folder: &Path, count: usize) {
    let next = AtomicUsize::new(0);
    let work = || {
        for n in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&n| n < count) {
            let input = File::open(folder.join(format!("{n}.in"))).unwrap();
            let output = Command::new(program[0])
                .args(&program[1..])
                .stdin(input)
                .stderr(Stdio::inherit())
                .output()
                .unwrap();
            assert_eq!(output.stdout, fs::read(folder.join(format!("{n}.out"))).unwrap());
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(work);
        }
    });
}
