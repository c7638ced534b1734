//! Checking a large input against its description, beside counting its words.

use std::fmt::Write;

use fastrand::Rng;

use crate::measure::{Table, judging, shell};
use crate::support::Project;

const SIZE: usize = 20_000_000;

/// A description, and how to write an input of about so many bytes for it.
struct Workload {
    name: &'static str,
    description: &'static str,
    input: fn(usize, &mut Rng) -> String,
}

const WORKLOADS: [Workload; 4] = [
    Workload {
        name: "an array",
        description: "format = \"n\\na[n]\"\nparams.a.each.range = [1, 1e9]",
        input: array,
    },
    Workload {
        name: "a grid",
        description: "format = \"h w\\nrepeat h { row }\"\nparams.row = { length = 'w', chars = '.#' }",
        input: grid,
    },
    Workload {
        name: "a tree and queries",
        description: "format = \"n\\nrepeat n - 1 { u v }\\nrepeat n { l r }\"\nrules = ['tree(n, u, v)', '1 <= l <= r <= n']",
        input: tree_and_queries,
    },
    Workload {
        name: "small sub-tests",
        description: "format = \"t\\nrepeat t {\\nn\\na[n]\\n}\"\nrules = ['sum(n) <= 1e8']\n\
                      params = { n.range = [1, 9], a.each.range = [1, 1e9] }",
        input: sub_tests,
    },
];

fn line_of_numbers(count: usize, random: &mut Rng) -> String {
    let numbers: Vec<_> = (0..count).map(|_| random.u32(1..=1_000_000_000).to_string()).collect();
    format!("{count}\n{}\n", numbers.join(" "))
}

fn array(size: usize, random: &mut Rng) -> String {
    line_of_numbers(size / 10, random)
}

fn grid(size: usize, random: &mut Rng) -> String {
    let side = size.isqrt();
    let mut text = format!("{side} {side}\n");
    for _ in 0..side {
        text.extend((0..side).map(|_| if random.bool() { '.' } else { '#' }).chain(['\n']));
    }
    text
}

fn tree_and_queries(size: usize, random: &mut Rng) -> String {
    let n = size / 28;
    let mut text = format!("{n}\n");
    for child in 2..=n {
        writeln!(text, "{} {child}", random.usize(1..child)).unwrap();
    }
    for _ in 0..n {
        let left = random.usize(1..=n);
        writeln!(text, "{left} {}", random.usize(left..=n)).unwrap();
    }
    text
}

fn sub_tests(size: usize, random: &mut Rng) -> String {
    let count = size / 52;
    let tests: String = (0..count).map(|_| line_of_numbers(random.usize(1..=9), random)).collect();
    format!("{count}\n{tests}")
}

fn project(workload: &Workload, size: usize) -> Project {
    let settings = format!("[problems.Large]\n{}", workload.description);
    let input = (workload.input)(size, &mut Rng::with_seed(0));
    Project::with(&[("judge.toml", &settings), ("cases/large/1.in", &input), ("cases/large/1.ans", "0\n")])
}

pub fn rows(table: &mut Table) {
    for workload in &WORKLOADS {
        let (large, tenfold) = (project(workload, SIZE), project(workload, 10 * SIZE));
        let count_words = || drop(shell(&large, "wc -w cases/large/1.in"));
        let work = format!("checking 20 MB of {}, against wc -w", workload.name);
        table.compare(&work, Some(3.0), 5, judging(&large, "check"), count_words);
        table.compare(
            "  ten times as much, against that",
            Some(13.0),
            3,
            judging(&tenfold, "check"),
            judging(&large, "check"),
        );
        table.memory("  the memory for 20 MB", &large, "check", Some(100.0));
        table.memory("  the memory for 200 MB", &tenfold, "check", Some(1000.0));
    }
}
