//! Judging many cases of the built-in problems, against only parsing their files on one thread.

use std::fs;
use std::hint::black_box;
use std::time::Duration;

use crate::measure::{Table, judging, median, time};
use crate::support::Project;

/// Case number `n` of SkipStones: 50 cells with rocks here and there.
fn case(n: usize) -> String {
    let mut random = fastrand::Rng::with_seed(n as u64);
    let water: String = (0..50).map(|_| if random.u8(..5) == 0 { 'X' } else { '.' }).collect();
    format!("[[case]]\nname = \"case {n}\"\ninput = {{ water = \"{water}\" }}\n\n")
}

fn project(files: usize, cases_each: usize) -> Project {
    let project = Project::new();
    for file in 0..files {
        let cases: String = (file * cases_each..).take(cases_each).map(case).collect();
        project.write(&format!("cases/skip_stones/{file}.toml"), cases);
    }
    project.judge("--bless").exits(0);
    project
}

fn parse(project: &Project) {
    for file in project.path("cases/skip_stones").read_dir().unwrap() {
        black_box(fs::read_to_string(file.unwrap().path()).unwrap().parse::<toml::Table>().unwrap());
    }
}

/// The memory for a file of 33 MB, in each of the shapes that make one large.
fn large_files(table: &mut Table) {
    const SIZE: usize = 33_000_000;
    let filled =
        |start: &str, unit: &str, end: &str| format!("{start}{}{end}", unit.repeat(SIZE / unit.len()));
    let water = "....X".repeat(10);
    let case = format!("[[case]]\nname = 'a case'\ninput = {{ water = '{water}' }}\nexpected = 10\n\n");
    let inline_case = format!("{{ input = '{water}', expected = 10 }},\n");
    for (shape, file, text) in [
        ("many cases", "skip_stones", filled("", &case, "")),
        ("one list of cases", "skip_stones", filled("case = [\n", &inline_case, "]")),
        ("one array", "sum", filled("expected = 0\ninput = [", "123456, ", "]")),
        ("one string", "echo", filled("expected = ''\ninput = \"", "123456\\n", "\"")),
    ] {
        let settings = "problems.Echo = {}\nproblems.Sum.signature = 'int sum(int[] values)'";
        let project = Project::with(&[("judge.toml", settings), (&format!("cases/{file}.toml"), &text)]);
        let ten_times = ((10 * SIZE) >> 20) as f64;
        table.memory(&format!("the memory to check 33 MB of {shape}"), &project, "check", Some(ten_times));
    }
}

pub fn rows(table: &mut Table) {
    let (many, tenth, single) = (project(1000, 100), project(100, 100), project(1, 100_000));
    table.compare(
        "100,000 cases in 1,000 files, against parsing them",
        Some(1.5),
        9,
        judging(&many, ""),
        || parse(&many),
    );
    table.memory("  the judge's memory", &many, "", Some(300.0));
    table.compare(
        "the same, against a tenth of them",
        Some(12.0),
        9,
        judging(&many, ""),
        judging(&tenth, ""),
    );
    table.compare(
        "100,000 cases in one file, against parsing it",
        Some(3.0),
        5,
        judging(&single, ""),
        || parse(&single),
    );

    large_files(table);

    let shipped = Project::new();
    shipped.copy("cases", "cases");
    let whole = median((0..21).map(|_| time(judging(&shipped, "cases/"))).collect());
    table.figure("the shipped cases/", whole.as_secs_f64() * 1e3, " ms", Some(50.0));
    shipped.write("cases/skip_stones/widest.toml", format!("input = '{}'\nexpected = 0", "X".repeat(2500)));
    let slowest = |_| {
        let report = shipped.report("").exits(0).json();
        let times =
            report["results"].as_array().unwrap().iter().map(|result| result["time_ms"].as_f64().unwrap());
        Duration::from_secs_f64(times.fold(0.0, f64::max) / 1e3)
    };
    table.figure(
        "a built-in solver on the slowest of its largest inputs",
        median((0..9).map(slowest).collect()).as_secs_f64() * 1e3,
        " ms",
        Some(1.0),
    );
}
