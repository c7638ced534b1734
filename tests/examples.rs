//! Everything under `examples/` does what it says.

mod support;

use support::{Project, have};

fn examples() -> Project {
    let project = Project::new();
    project.copy("examples", "examples").copy("cases", "cases");
    project
}

#[test]
fn the_example_solutions_solve_the_built_in_problems() {
    if !have(&["g++", "javac", "python3"]) {
        return;
    }
    let project = examples();
    project
        .report_both_ways("-s examples/solutions/SkipStones.cpp -s examples/solutions/SlideGame.py")
        .exits(0);
    project.report_both_ways("cases/fox_and_go3/largest.toml -s examples/solutions/FoxAndGo3.java").exits(0);
}

#[test]
fn the_text_problem_and_the_interactive_one_pass() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let project = examples();
    project.report_both_ways("examples/a_plus_b").exits(0).gives("AC AC AC AC TLE AC AC WA AC");
    project.report_both_ways("examples/guess").exits(0).gives("AC AC AC");
}
