//! Every draw is legal and repeatable, and the draws reach what the constraints allow.

use std::collections::HashSet;

use super::*;
use crate::stress::schedule::{Aim, Schedule};

/// Parameters and their constraints, between them using every key.
#[rustfmt::skip]
pub const PROBLEMS: &[(&str, &str)] = &[
    ("int a, long b, double c, char d, boolean e, String f, int[][] g", ""),
    ("long a, int b", "a.range = [-inf, inf]\nb.range = [1, inf]"),
    ("double[] a", "a = { length = [0, 20], distinct = true, each.range = [1e-12, 0.5] }"),
    ("int a, int b", "a.range = [1, 'b - 1']\nb.range = ['a + 1', 100]"),
    ("int a, int b", "a.range = [1, '1000 / b']\nb.range = [1, '1000 / a']"),
    ("int k, int[] a", "k.range = [1, 'len(a)']\na = { length = [0, 30], each.range = [0, 'k'] }"),
    ("int[] a, int[] b", "a = { length = 'len(b)', each.range = [0, 'b[i]'] }\nb = { length = [1, 30], each.range = ['a[i]', 99] }"),
    ("int[] p, int n", "p = { length = 'n - 1', each.range = [0, 'i'] }\nn.range = [2, 40]"),
    ("int[] a", "a = { length = [1, 30], distinct = true, each.range = [1, 'len(a)'] }"),
    ("int n, int[] a", "n.range = [1, 1e9]\na = { length = [1, 'min(30, n)'], distinct = true, sorted = 'descending', each.range = [1, 'n'] }"),
    ("String[] a", "a = { length = [1, 20], distinct = true, sorted = 'ascending', chars = 'ab', each.length = [1, 5] }"),
    ("String a", "a = { length = [1, 50], distinct = true, chars = 'a-z' }"),
    ("String a", "a = { length = [1, 50], chars = 'X.S', counts = { X = [0, 10], S = 2 } }"),
    ("String[] a", "a = { length = [1, 12], shape = 'rectangular', chars = '.#ST', counts = { S = 1, T = 1 }, each.length = [1, 12] }"),
    ("String[] a", "a = { length = [2, 12], shape = 'symmetric', diagonal = 'N', chars = 'YN', counts.Y = '2 * (len(a) - 1)' }"),
    ("int n, int[][] a", "n.range = [1, 9]\na = { length = 'n', diagonal = 0, each.each.range = [-5, 5] }"),
    ("String a, int[] b", "a.one_of = ['min', 'max']\nb = { length = [0, 3], distinct = true, each.one_of = [2, 3, 5] }"),
];

pub fn problem(params: &str, constraints: &str) -> (Signature, Constraints) {
    let signature = format!("int f({params})").parse().unwrap();
    let constraints = toml::from_str::<Constraints>(constraints).unwrap().fit(&signature).unwrap();
    (signature, constraints)
}

pub fn draws(space: &Space, runs: u64) -> Vec<Vec<Value>> {
    (0..runs).map(|run| space.draw(Schedule { seed: 1, aim: Aim::Answers }.request(run))).collect()
}

/// No two `o` are neighbours, and each has a `.` beside it.
pub fn go_rule(args: &[Value]) -> Result<(), String> {
    let Value::Array(rows) = &args[0] else { unreachable!() };
    let rows: Vec<_> =
        rows.iter().map(|row| if let Value::Str(row) = row { row.as_bytes() } else { &[] }).collect();
    let at = |r: usize, c: usize| rows.get(r).and_then(|row| row.get(c)).copied();
    for (r, c) in (0..rows.len())
        .flat_map(|r| (0..rows.len()).map(move |c| (r, c)))
        .filter(|&(r, c)| rows[r][c] == b'o')
    {
        let beside = [at(r + 1, c), at(r, c + 1), at(r.wrapping_sub(1), c), at(r, c.wrapping_sub(1))];
        if beside.contains(&Some(b'o')) || !beside.contains(&Some(b'.')) {
            return Err("a white stone is misplaced".into());
        }
    }
    Ok(())
}

#[test]
fn draws_are_legal_varied_and_repeatable() {
    for (params, text) in PROBLEMS {
        let (signature, constraints) = problem(params, text);
        let space = Space::new(&signature, &constraints, None, &[]).expect(text);
        let inputs = draws(&space, 200);
        for args in &inputs {
            assert_eq!(constraints.check(&signature, args), Ok(()), "{text}");
            assert!(args.iter().zip(&signature.params).all(|(arg, param)| arg.is(&param.ty)), "{args:?}");
        }
        let different: HashSet<_> = inputs.iter().map(|args| tree::fingerprint(args)).collect();
        assert!(different.len() >= 25, "{text}: {}", different.len());
        assert_eq!(draws(&space, 50), inputs[..50]);
    }
}

#[test]
fn draws_start_small_and_reach_every_bound() {
    let (signature, constraints) = problem("int[] a", "a = { length = [0, 300], each.range = [-1e9, 1e9] }");
    let inputs = draws(&Space::new(&signature, &constraints, None, &[]).unwrap(), 400);
    let arrays: Vec<_> = inputs.iter().map(|args| args[0].elements()).collect();
    assert!(arrays[..20].iter().all(|a| a.len() <= 3));
    assert!(arrays.iter().any(|a| a.is_empty()));
    for end in [-1_000_000_000, 1_000_000_000] {
        assert!(arrays.iter().any(|a| **a == vec![Value::Int(end); 300]), "{end}");
    }
    let has_tie = |a: &[Value]| a.iter().enumerate().any(|(at, x)| a[..at].contains(x));
    assert!(arrays.iter().filter(|a| has_tie(a)).count() > 150);
}

#[test]
fn a_rule_holds_on_boards_that_are_large_and_dense() {
    let (signature, constraints) =
        problem("String[] b", "b = { length = [3, 20], shape = 'square', chars = 'ox.' }");
    let inputs = draws(&Space::new(&signature, &constraints, Some(Box::new(go_rule)), &[]).unwrap(), 200);
    assert!(inputs.iter().all(|args| go_rule(args).is_ok() && constraints.check(&signature, args).is_ok()));
    let count = |args: &[Value], c| tree::leaves(args).iter().filter(|leaf| **leaf == Value::Char(c)).count();
    assert!(inputs.iter().any(|args| count(args, 'o') > 60 && count(args, 'x') > 60));
}

#[test]
fn cases_are_mutated_within_the_constraints_for_generating() {
    let (signature, constraints) = problem("String s", "s = { length = [1, 12], chars = 'a-z' }");
    let case = [Value::Str("stresstesting".repeat(9))];
    let inputs = draws(&Space::new(&signature, &constraints, None, &[&case]).unwrap(), 300);
    assert!(inputs.iter().all(|args| args[0].length() <= Some(12)));
    let mutants: HashSet<_> =
        inputs.iter().map(|args| args[0].to_string()).filter(|s| s.contains("stre")).collect();
    assert!(mutants.len() > 3, "{mutants:?}");
}

#[test]
fn gaps_are_filled_from_the_cases() {
    let (signature, constraints) = problem("int n, String s, int m", "m.range = [1, 2]");
    let case = [Value::Int(5000), Value::Str("01".into()), Value::Int(1)];
    let space = Space::new(&signature, &constraints, None, &[&case]).unwrap();
    assert_eq!(space.assumed, ["n", "s"]);
    assert_eq!(space.constraints.0["n"].to_string(), "{ range = [1, 5000] }");
    assert_eq!(space.constraints.0["s"].to_string(), r#"{ length = [1, 50], chars = "01" }"#);
}

#[test]
fn huge_lengths_are_capped() {
    for (params, text) in [
        ("String s", "s.length = [1, 1e18]"),
        ("int n, String[] g", "n.range = [1, 1e9]\ng = { length = 'n', each.length = 'n' }"),
    ] {
        let (signature, constraints) = problem(params, text);
        let space = Space::new(&signature, &constraints, None, &[]).unwrap();
        assert!(space.params.last().unwrap().is_capped);
        let sizes = (0..2).map(|seed| tree::size(&space.draw(InputRequest { seed, size: LARGEST })));
        assert!((MAX_ELEMENTS / 2..=MAX_ELEMENTS + 1).contains(&sizes.max().unwrap()), "{text}");
    }
}

#[test]
fn constraints_that_nothing_satisfies_are_an_error() {
    for (params, text, cause) in [
        ("int a, int b", "a.range = ['b + 1', 9]\nb.range = ['a + 1', 9]", "must be"),
        ("int[] a", "a = { length = 5, distinct = true, each.range = [1, 4] }", "length of `a`"),
        ("String a", "a = { length = 3, chars = 'ab', counts.a = 4 }", "number of \"a\""),
        ("int a", "a.range = [1e10, 1e11]", "`a` is"),
        ("boolean[] a", "a.length = 1e12", "length of `a`"),
    ] {
        let (signature, constraints) = problem(params, text);
        let obstacle = Space::new(&signature, &constraints, None, &[]).err().expect(text);
        assert!(obstacle.contains(cause), "{obstacle}");
    }
}
