//! Timing two things in turn, and printing how they compare.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{JUDGE, Project, Run, have};

/// Prints rows as they are measured, and counts the targets that were missed.
#[derive(Default)]
pub struct Table {
    pub missed: usize,
}

impl Table {
    pub fn heading(&self, name: &str) {
        println!("\n{name:<58}{:>11}{:>11}{:>8}{:>9}", "measured", "baseline", "ratio", "at most");
    }

    /// Runs each once to warm up, then both in turn `rounds` times, and compares their medians.
    pub fn compare(
        &mut self,
        work: &str,
        at_most: Option<f64>,
        rounds: usize,
        mut measured: impl FnMut(),
        mut baseline: impl FnMut(),
    ) {
        let mut round = || [time(&mut measured), time(&mut baseline)];
        round();
        let times: Vec<_> = (0..rounds).map(|_| round()).collect();
        let [measured, baseline] =
            [0, 1].map(|which| median(times.iter().map(|round| round[which]).collect()));
        self.ratio(work, at_most, measured, baseline);
    }

    pub fn ratio(&mut self, work: &str, at_most: Option<f64>, measured: Duration, baseline: Duration) {
        let ratio = measured.div_duration_f64(baseline);
        let target = at_most.map(|most| self.target(ratio, most, "×")).unwrap_or_default();
        println!("{work:<58}{measured:>11.1?}{baseline:>11.1?}{ratio:>7.2}×{target}");
    }

    pub fn figure(&mut self, work: &str, value: f64, unit: &str, at_most: Option<f64>) {
        let target = at_most.map(|most| self.target(value, most, unit)).unwrap_or_default();
        println!(
            "{work:<58}{:>11}{:>19}{target}",
            format!("{value:.*}{unit}", if value < 10.0 { 2 } else { 0 }),
            ""
        );
    }

    /// The peak resident memory of the judge, or of its largest child if that is larger.
    pub fn memory(&mut self, work: &str, project: &Project, args: &str, at_most: Option<f64>) {
        self.memory_with_exit(work, project, args, 0, at_most);
    }

    pub fn memory_with_exit(
        &mut self,
        work: &str,
        project: &Project,
        args: &str,
        exit: i32,
        at_most: Option<f64>,
    ) {
        if !have(&["time"]) {
            return;
        }
        let mut command = Command::new("time");
        project
            .prepare(command.args(["-f", "%M", JUDGE]).args(args.split_whitespace()).stdout(Stdio::null()));
        let kib: f64 = Run::of(&mut command).exits(exit).stderr.lines().last().unwrap().parse().unwrap();
        self.figure(work, kib / 1024.0, " MiB", at_most);
    }

    fn target(&mut self, value: f64, at_most: f64, unit: &str) -> String {
        self.missed += usize::from(value > at_most);
        format!("{:>9}{}", format!("{at_most}{unit}"), if value > at_most { "  MISSED" } else { "" })
    }
}

pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Work that is one passing run of the judge.
pub fn judging<'a>(project: &'a Project, args: &'a str) -> impl FnMut() + 'a {
    move || {
        project.judge(args).exits(0);
    }
}

/// Runs a shell command in the project, which must succeed, and returns what it printed.
pub fn shell(project: &Project, command: &str) -> String {
    Run::of(Command::new("sh").args(["-c", command]).current_dir(project.root()))
        .exits(0)
        .stdout
        .trim()
        .to_owned()
}
