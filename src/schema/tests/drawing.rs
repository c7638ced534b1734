//! Every draw is legal and repeatable, and the draws reach what the description allows.

use std::collections::HashSet;

use super::descriptions::{self, PATHS, assert_legal, draws, go_rule, lines, paths_params};
use super::*;

fn space(schema: &Schema) -> Space {
    Space::new(schema, None, &[]).unwrap()
}

/// The lines of so many draws.
fn drawn_lines(format: &str, params: &str, rules: &str, count: u64) -> Vec<Vec<Vec<i64>>> {
    let schema = described(format, params, rules).unwrap();
    draws(&space(&schema), count).iter().map(|instance| lines(&schema, instance)).collect()
}

#[test]
fn draws_are_legal_varied_and_repeatable() {
    for (name, schema) in descriptions::all() {
        let space = Space::new(&schema, None, &[]).expect(&name);
        let inputs = draws(&space, 120);
        for instance in &inputs {
            assert_legal(&schema, instance, &name);
        }
        let different = inputs.iter().collect::<HashSet<_>>().len();
        assert!(different >= 25, "{name}: {different}");
        assert_eq!(draws(&space, 20), inputs[..20]);
    }
}

#[test]
fn inputs_are_legal_by_construction_and_not_by_chance() {
    const DRAFTS: usize = 60;
    let mut failures = Vec::new();
    // One text's order against another's is the one rule here that is left to chance.
    for (name, schema) in descriptions::all().filter(|(name, _)| !name.contains("s < z")) {
        let space = space(&schema);
        let broken: Vec<_> = (0..DRAFTS)
            .filter_map(|seed| space.first_draft(seed as u64, 1 + seed as u32 * 5 / 3).err())
            .collect();
        if broken.len() > DRAFTS / 10 {
            failures.push(format!("{name}: {} broken, as {}", broken.len(), broken[0]));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn draws_start_small_and_reach_every_bound() {
    let schema = typed("int[] a", "a = { length = [0, 300], each.range = [-1e9, 1e9] }", "").unwrap();
    let inputs: Vec<_> = draws(&space(&schema), 400).iter().map(|instance| schema.args(instance)).collect();
    let arrays: Vec<_> = inputs.iter().map(|args| args[0].elements()).collect();
    assert!(arrays[..10].iter().all(|a| a.len() <= 3));
    assert!(arrays.iter().any(|a| a.is_empty()));
    for end in [-1_000_000_000, 1_000_000_000] {
        assert!(arrays.iter().any(|a| **a == vec![Value::Int(end); 300]), "{end}");
    }
    let has_tie = |a: &[Value]| a.iter().enumerate().any(|(at, x)| a[..at].contains(x));
    assert!(arrays.iter().filter(|a| has_tie(a)).count() > 150);
}

#[test]
fn numbers_include_powers_primes_their_squares_and_given_constants() {
    let schema = described("x", "x.range = [1, 1e12]", "").unwrap();
    let space = space(&schema).with_constants(Constants { numbers: vec![998_244_353], words: Vec::new() });
    let drawn: Vec<_> = draws(&space, 1500)
        .iter()
        .map(|instance| lines(&schema, instance)[0][0] as u64)
        .filter(|x| *x > 10_000)
        .collect();
    assert!(drawn.iter().any(|x| x.is_power_of_two()));
    assert!(drawn.iter().any(|x| x.isqrt().pow(2) == *x && expr::is_prime(x.isqrt())));
    assert!(drawn.contains(&998_244_353) && drawn.contains(&1_000_000_000_000));
}

#[test]
fn given_words_are_woven_into_text() {
    let schema = described("s", "s = { length = [1, 50], chars = 'a-z' }", "").unwrap();
    let space = space(&schema)
        .with_constants(Constants { numbers: Vec::new(), words: vec!["dreamer".into(), "NO".into()] });
    assert!(draws(&space, 100).iter().any(|instance| schema.write(instance).contains("dreamer")));
}

#[test]
fn trees_are_paths_stars_and_more() {
    let trees = drawn_lines("n\nrepeat n - 1 { u v }", "n.range = [30, 30]", "tree(n, u, v)", 60);
    let greatest_degree = |tree: &Vec<Vec<i64>>| {
        (1..=30).map(|vertex| tree[1..].iter().filter(|edge| edge.contains(&vertex)).count()).max()
    };
    let degrees: HashSet<_> = trees.iter().filter_map(greatest_degree).collect();
    assert!(degrees.contains(&2) && degrees.contains(&29) && degrees.len() > 5, "{degrees:?}");
}

#[test]
fn graphs_are_sparse_and_complete() {
    let graphs = drawn_lines(
        "n m\nrepeat m { u v }",
        "n.range = [1, 25]\nm.range = [0, 1000]",
        "1 <= u < v <= n; simple(u, v)",
        200,
    );
    let heads: Vec<_> = graphs.iter().map(|graph| (graph[0][0], graph[0][1])).collect();
    assert!(heads.contains(&(1, 0)) && heads.contains(&(25, 300)));
    assert!(heads.iter().any(|(n, m)| *n > 10 && m < n));
}

#[test]
fn a_product_is_shared_in_every_way() {
    let schema =
        described("h w\nrepeat h { a[w] }", "a.each.range = 0", "h >= 1; w >= 1; h * w <= 400").unwrap();
    let space = space(&schema);
    let shapes: HashSet<_> =
        (0..100).map(|seed| lines(&schema, &space.draw(seed, LARGEST)).remove(0)).collect();
    assert!([[400, 1], [20, 20], [1, 400]].iter().all(|shape| shapes.contains(&shape[..])), "{shapes:?}");
}

#[test]
fn the_largest_inputs_are_one_large_sub_test_or_many_small() {
    let schema =
        described(PATHS, &paths_params(2000), "tree(n, u, v); l <= r; sum(n) <= 2000; sum(q) <= 2000")
            .unwrap();
    let space = space(&schema);
    let heads: Vec<_> = (0..12)
        .map(|seed| lines(&schema, &space.draw(seed, LARGEST)))
        .map(|lines| lines[..2].concat())
        .collect();
    assert!(heads.contains(&vec![1, 2000, 2000]) && heads.iter().any(|head| head[0] == 400), "{heads:?}");
    assert!(space.capped().is_empty() && space.guesses().is_empty());
}

#[test]
fn a_rule_in_rust_holds_on_boards_that_are_large_and_dense() {
    let schema =
        typed("String[] b", "b = { length = [3, 20], shape = 'square', chars = 'ox.' }", "").unwrap();
    let inputs = draws(&Space::new(&schema, Some(Box::new(go_rule)), &[]).unwrap(), 200);
    let boards: Vec<_> = inputs.iter().map(|instance| schema.args(instance)).collect();
    assert!(boards.iter().all(|args| go_rule(args).is_ok() && schema.check_args(args).is_ok()));
    let count = |args: &[Value], c| args[0].to_string().matches(c).count();
    assert!(boards.iter().any(|args| count(args, 'o') > 60 && count(args, 'x') > 60));
}

#[test]
fn cases_are_mutated_within_the_description() {
    let schema = typed("String s", "s = { length = [1, 12], chars = 'a-z' }", "").unwrap();
    let case = schema.instance_of(&[Value::Str("stresstesting".repeat(9))]).unwrap();
    let inputs = draws(&Space::new(&schema, None, &[case]).unwrap(), 300);
    let texts: HashSet<_> = inputs.iter().map(|instance| schema.args(instance)[0].to_string()).collect();
    assert!(texts.iter().all(|text| text.len() <= 14));
    assert!(texts.iter().filter(|text| text.contains("stre")).count() > 3, "{texts:?}");
}

#[test]
fn gaps_are_filled_from_the_cases() {
    let guesses = |schema: &Schema, case: Instance| {
        let space = Space::new(schema, None, &[case]).unwrap();
        space.guesses().iter().map(|(name, keys)| format!("{name} = {keys}")).collect::<Vec<_>>()
    };
    let call = typed("int n, String s, int m", "m.range = [1, 2]", "").unwrap();
    let case = call.instance_of(&arguments(&call, "[5000, '01', 1]")).unwrap();
    assert_eq!(
        guesses(&call, case),
        ["n = { range = [1, 5000] }", r#"s = { length = [1, 50], chars = "01" }"#]
    );
    let text = described("n k\na[n]", "", "1 <= k <= n").unwrap();
    let case = text.read(b"2 1\n-5 0").unwrap();
    assert_eq!(
        guesses(&text, case),
        ["n = { range = [1, 1001] }", "a = { each = { range = [-1000, 1000] } }"]
    );
}

#[test]
fn huge_lengths_are_capped() {
    for (fields, params, name, most) in [
        ("long[] a", "a = { length = [1, 1e18], each.range = 0 }", "a", MAX_ROWS),
        (
            "int n, String[] g",
            "n.range = [1, 1e9]\ng = { length = 'n', chars = '.', each.length = 'n' }",
            "g",
            MAX_CHARS,
        ),
    ] {
        let schema = typed(fields, params, "").unwrap();
        let space = space(&schema);
        assert_eq!(space.capped(), [name]);
        let size =
            (0..).map(|seed| space.draw(seed, LARGEST).cell_count()).take(8).find(|size| *size > most / 2);
        assert!(size.is_some_and(|size| size < most + 3000), "{params}: {size:?}");
    }
}

#[test]
fn a_description_that_nothing_satisfies_is_an_error() {
    for (fields, params, cause) in [
        ("int a, int b", "a.range = ['b + 1', 9]\nb.range = ['a + 1', 9]", "must be"),
        ("int[] a", "a = { length = 5, distinct = true, each.range = [1, 4] }", "twice"),
        ("String a", "a = { length = 3, chars = 'ab', counts.a = 4 }", "number of \"a\""),
        ("int a", "a.range = [1e10, 1e11]", "`a` is"),
        ("boolean[] a", "a.length = 1e12", "length of `a`"),
    ] {
        let obstacle = Space::new(&typed(fields, params, "").unwrap(), None, &[]).err().expect(params);
        assert!(obstacle.message.contains(cause), "{obstacle}");
    }
}
