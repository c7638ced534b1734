//! What drawn tests reach, and what `judge check` says of tests that reach less.

use crate::support::{Project, have};
use crate::{files, numbers, small, sum_with};

/// The inputs that are drawn for a description, once `judge check` has found them whole.
fn drawn(description: &str, count: usize) -> Option<Vec<Vec<i64>>> {
    if !have(&["python3"]) {
        return None;
    }
    let settings = format!("[problems.Sum]\nreference = 'zero.py'\n{description}\ngroups.all.draw = {count}");
    let project = Project::with(&[("judge.toml", &settings), ("zero.py", "print(0)")]);
    project.judge("generate").exits(0).says(&format!("{count} made"));
    project.judge("check").exits(0).never_says("warning");
    Some(
        files(&project)
            .iter()
            .filter(|(name, _)| name.ends_with(".in"))
            .map(|(_, text)| numbers(text))
            .collect(),
    )
}

#[test]
fn the_first_two_are_the_largest_and_the_least() {
    let description = "format = \"n\\na[n]\"\nparams.n.range = [2, 500]\nparams.a.each.range = [-9, 1000000]";
    let Some(inputs) = drawn(description, 2) else { return };
    assert_eq!(inputs, [[vec![500], vec![1_000_000; 500]].concat(), vec![2, -9, -9]]);
}

#[test]
fn extremes_that_exclude_each_other_get_a_test_each() {
    let description = r#"
format = "t\nrepeat t {\nh w\na b\n}"
rules = ["sum(h * w) <= 3000", "a + b <= 100000"]
params = { t.range = [1, 50], h.range = [1, 2000], w.range = [1, 3000], a.range = [1, 99999], b.range = [1, 99999] }"#;
    let Some(inputs) = drawn(description, 7) else { return };
    assert!(inputs.iter().any(|input| input[0] == 50));
    for (position, largest) in [2000, 3000, 99999, 99999].into_iter().enumerate() {
        let mut sub_tests = inputs.iter().flat_map(|input| input[1..].chunks(4));
        assert!(sub_tests.any(|values| values[position] == largest), "{largest}");
    }
}

#[test]
fn the_largest_trees_and_arrays_come_in_each_shape() {
    let description = r#"
format = "n\na[n]\nrepeat n - 1 { u v }"
rules = ["tree(n, u, v)"]
params = { n.range = [2, 400], a.each.range = [1, 1000000], u.range = [1, "n"], v.range = [1, "n"] }"#;
    let Some(inputs) = drawn(description, 10) else { return };
    let largest = || inputs.iter().filter(|input| input[0] == 400).map(|input| input[1..].split_at(400));
    let top_degree =
        |ends: &[i64]| (1..=400).map(|vertex| ends.iter().filter(|end| **end == vertex).count()).max();
    for degree in [2, 3, 399] {
        assert!(largest().any(|(_, ends)| top_degree(ends) == Some(degree)), "no tree of degree {degree}");
    }
    let varied = || largest().map(|(array, _)| array).filter(|array| array[0] != array[399]);
    let (rises, falls) = (|array: &[i64]| array.is_sorted(), |array: &[i64]| array.iter().rev().is_sorted());
    assert!(
        varied().any(rises) && varied().any(falls) && varied().any(|array| !rises(array) && !falls(array))
    );
    assert!(inputs.iter().any(|input| (3..20).contains(&input[0])));
}

#[test]
fn a_group_with_few_legal_inputs_gets_each_once() {
    let Some(project) =
        sum_with(&small("draw = 9\nparams.a.each.range = [0, 1]").replace("[1, 10]", "[1, 2]"))
    else {
        return;
    };
    project.judge("generate").exits(0).says("only 6 that differ were found").says("6 made");
}

#[test]
fn check_warns_of_duplicates_within_a_group_and_of_bounds_that_no_test_reaches() {
    let groups = small("needs = ['tiny']")
        + "[problems.Sum.groups.tiny]\nparams.n.range = [1, 2]\nparams.a.each.range = [0, 5]";
    let Some(project) = sum_with(&groups) else { return };
    for (name, input) in
        [("tiny/1", "1\n0\n"), ("tiny/2", "2\n5 5\n"), ("small/1", "2\n5 5\n"), ("small/2", "1\n1000\n")]
    {
        project.write(&format!("cases/sum/{name}.in"), input).write(&format!("cases/sum/{name}.ans"), "");
    }
    let run = project.judge("check");
    run.exits(0)
        .says("no test of Sum has `n = 300` or `a[i] = -1000`")
        .says("no test of the group `small` of Sum has `n = 10`\n");
    run.never_says("`tiny`").never_says("same input");

    project.write("cases/sum/small/3.in", "1\r\n1000").write("cases/sum/small/3.ans", "");
    let run = project.judge("check cases/sum/small");
    run.exits(0).says("the same input as `cases/sum/small/3.in`").says("small/2.in").never_says("no test of");
}
