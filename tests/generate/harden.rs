//! `judge generate --harden`.

use crate::{SUM, assert_no_answer_is_wrong, files, numbers, set_groups, small, sum_with};

const LARGE: &str = "[problems.Sum.groups.large]\npoints = 70\ndraw = 1\n";

/// A solution that is wrong where the condition holds.
fn wrong_if(condition: &str) -> String {
    format!("n = int(input())\na = list(map(int, input().split()))\nprint(sum(a) + ({condition}))\n")
}

#[test]
fn a_wrong_solution_that_passes_gets_a_small_test_that_stays() {
    let groups = small("draw = 2") + "[problems.Sum.expect]\n'zero.py' = 'WA'\n'one.py' = 'WA'";
    let Some(project) = sum_with(&groups) else { return };
    project.write("zero.py", wrong_if("0 in a")).write("one.py", wrong_if("n == 1"));
    project.judge("generate").exits(0);
    project.judge("").exits(1);

    let run = project.judge("generate --harden --for 60s");
    run.exits(0).says("zero.py gets WA on the new cases/sum/small/against-zero-01.in").never_says("one.py");
    assert_eq!(project.read("cases/sum/small/against-zero-01.in"), "1\n0\n");
    let hardened = files(&project);
    assert_no_answer_is_wrong(&hardened);
    project.judge("").exits(0);
    for again in ["generate", "generate --harden"] {
        project.judge(again).exits(0);
        assert_eq!(files(&project), hardened);
    }
}

#[test]
fn a_declared_score_is_reached_from_the_last_group() {
    let groups =
        small("draw = 2").replace("100", "30") + LARGE + "[problems.Sum.expect]\n'short.py' = { score = 30 }";
    let Some(project) = sum_with(&groups) else { return };
    project.write("short.py", wrong_if("10 < n < 300")).judge("generate --harden --for 60s").exits(0);
    assert_eq!(numbers(&project.read("cases/sum/large/against-short-01.in"))[0], 11);
    project.judge("").exits(0);
}

#[test]
fn a_generator_that_takes_a_seed_is_searched_too() {
    let Some(project) = sum_with("") else { return };
    let settings = "[problems.Sum]\nreference = 'sum.py'\ngroups.all.generate = 'gen.py 2 {seed}'\nexpect.'bad.py' = 'RE'";
    project.write("judge.toml", settings).judge("generate").exits(0);
    let first = numbers(&project.read("cases/sum/all/gen-01.in"))[1];
    project.write("bad.py", wrong_if(&format!("0 if a[0] == {first} else None")));
    project.judge("generate --harden --for 60s").exits(0).says("bad.py gets RE");
    project.judge("").exits(0);
}

#[test]
fn a_solution_that_is_right_after_all_is_named() {
    let Some(project) = sum_with("") else { return };
    set_groups(&project, &(small("draw = 1") + "[problems.Sum.expect]\n'right.py' = 'WA'"));
    let run = project.write("right.py", SUM).judge("generate --harden --for 200ms");
    run.exits(1).says("right.py still does better than is declared");
    assert_eq!(files(&project).len(), 2);
}
