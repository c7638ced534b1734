//! Ten times the work, against the work: no more than about ten times the time, and memory that stays put.

use crate::floor::{programs, write_pairs};
use crate::measure::{Table, judging, shell};
use crate::support::{Project, have};

const ABOUT_TEN: Option<f64> = Some(12.0);

pub fn rows(table: &mut Table) {
    if !have(&["g++"]) {
        return;
    }
    let project = programs();
    shell(&project, "g++ -O2 -static -o add text/add.cpp && g++ -O2 -static -o count text/count.cpp");
    for count in [100, 500, 5000] {
        write_pairs(&project, &format!("test{count}"), count);
    }
    table.compare(
        "5,000 cases, against 500",
        ABOUT_TEN,
        3,
        judging(&project, "test5000 -s add"),
        judging(&project, "test500 -s add"),
    );

    for (class, size, program) in [("small", 20, "add"), ("large", 200, "add"), ("loud", 200, "count")] {
        shell(
            &project,
            &format!("for n in $(seq {size}); do mkdir -p {class}/$n && cp {program} {class}/$n; done"),
        );
    }
    let (large, small) = (judging(&project, "test100 -s large"), judging(&project, "test100 -s small"));
    table.compare("200 solutions by 100 cases, against 20", ABOUT_TEN, 1, large, small);

    let outputs = |folder: &str, cases: u32, bytes: u32| {
        let pair = format!("echo {bytes} >{folder}/$n.in && ./count <{folder}/$n.in >{folder}/$n.ans");
        shell(&project, &format!("mkdir {folder} && for n in $(seq {cases}); do {pair}; done"));
    };
    for (folder, bytes) in [("1kB", 1000), ("100kB", 100_000)] {
        outputs(folder, 100, bytes);
        table.memory(
            &format!("  the judge's memory, with {folder} of output from each"),
            &project,
            &format!("{folder} -s loud"),
            None,
        );
    }
    class_rows(table, &project);
    outputs("5MB", 1, 5_000_000);
    outputs("50MB", 1, 50_000_000);
    table.compare(
        "50 MB of output, against 5 MB",
        ABOUT_TEN,
        9,
        judging(&project, "50MB -s count"),
        judging(&project, "5MB -s count"),
    );
}

/// Every case fails, which is when the most is kept of it, and every report is written.
fn class_rows(table: &mut Table, project: &Project) {
    shell(project, "for n in $(seq 300); do mkdir -p class/$n && cp text/loud.c class/$n; done");
    for (folder, bytes) in [("wrong10kB", 10_000), ("wrong1MB", 1_000_000)] {
        let pair = format!("echo {bytes} >{folder}/$n.in && echo 0 >{folder}/$n.ans");
        shell(project, &format!("mkdir {folder} && for n in $(seq 100); do {pair}; done"));
        table.memory_with_exit(
            &format!("300 students by 100 cases, with {bytes} bytes of output from each"),
            project,
            &format!("{folder} --class class --csv grades.csv --html report.html --feedback pages"),
            1,
            None,
        );
    }
}
