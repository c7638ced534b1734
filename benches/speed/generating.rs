//! `judge generate` against a bare loop of the generator and the reference, which validates and records nothing.

use std::{fs, thread};

use crate::floor::programs;
use crate::measure::{Table, shell};
use crate::support::{Project, have};

const TESTS: usize = 200;
/// Of ten bytes each.
const NUMBERS: usize = 500_000;

pub fn rows(table: &mut Table) {
    if !have(&["g++"]) {
        return;
    }
    let project = programs();
    shell(&project, "g++ -O2 -o numbers text/numbers.cpp && g++ -O2 -o total text/total.cpp");
    let jobs = thread::available_parallelism().unwrap();
    let one_test = format!("./numbers {NUMBERS} $0 > cases/$0.in && ./total < cases/$0.in > cases/$0.ans");
    let bare_loop = format!("mkdir cases && seq {TESTS} | xargs -n 1 -P {jobs} sh -c '{one_test}'");

    ask_for(&project, TESTS);
    table.compare(
        &format!("{TESTS} tests of 5 MB, against a bare loop"),
        Some(1.3),
        3,
        || {
            clear(&project);
            project.judge("generate").exits(0).says(&format!("{TESTS} made"));
        },
        || {
            clear(&project);
            shell(&project, &bare_loop);
        },
    );
    for count in [TESTS / 10, TESTS] {
        ask_for(&project, count);
        clear(&project);
        table.memory(&format!("memory for {count} of them"), &project, "generate", Some(100.0));
    }
}

fn ask_for(project: &Project, count: usize) {
    let lines = vec![format!("text/numbers.cpp {NUMBERS} {{seed}}"); count];
    let settings = format!(
        "[problems.Total]\nreference = 'text/total.cpp'\nformat = \"n\\na[n]\"\ngroups.all.generate = {lines:?}\n\
         params = {{ n.range = [1, {NUMBERS}], a.each.range = [1, 1000000000] }}\n"
    );
    project.write("judge.toml", settings);
}

fn clear(project: &Project) {
    let _ = fs::remove_dir_all(project.path("cases"));
}
