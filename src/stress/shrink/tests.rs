//! Shrinking offers only legal inputs, reaches the minima that one would find by hand, and is frugal.

use super::*;
use crate::stress::space::tests::{PROBLEMS, draws, go_rule, problem};

struct Fault<T: ToOwned + ?Sized, F> {
    shows: F,
    last: T::Owned,
    runs: usize,
    budget: usize,
}

impl<T: ToOwned + ?Sized, F: Fn(&T) -> bool> Probe<T> for Fault<T, F> {
    fn fails(&mut self, candidate: &T) -> bool {
        self.runs += 1;
        (self.shows)(candidate).then(|| self.last = candidate.to_owned()).is_some()
    }

    fn proceed(&self) -> Result<(), Halted> {
        if self.runs < self.budget { Ok(()) } else { Err(Halted) }
    }
}

/// The minimum, reached within `budget` runs from the largest draw that shows the fault.
fn minimum(space: &Space, budget: usize, shows: impl Fn(&[Value]) -> bool) -> String {
    let start = draws(space, 300).into_iter().filter(|args| shows(args)).max_by_key(|args| tree::cost(args));
    let start = start.expect("no draw shows the fault");
    let mut fault = Fault::<[Value], _> { shows, last: start.clone(), runs: 0, budget };
    assert_eq!(shrink_args(space, start, &mut fault), Ok(()), "{:?}", fault.last);
    Value::Array(fault.last).to_string()
}

fn ints(value: &Value) -> Vec<i64> {
    value.elements().iter().map(|item| if let Value::Int(n) = item { *n } else { 0 }).collect()
}

#[test]
fn every_candidate_is_legal() {
    for (params, text) in PROBLEMS {
        let (signature, constraints) = problem(params, text);
        let space = Space::new(&signature, &constraints, None, &[]).unwrap();
        for start in draws(&space, 70).split_off(66) {
            let shows = |args: &[Value]| {
                assert_eq!(constraints.check(&signature, args), Ok(()), "{text}");
                tree::fingerprint(args).is_multiple_of(3)
            };
            let mut fault = Fault::<[Value], _> { shows, last: start.clone(), runs: 0, budget: 5000 };
            assert_eq!(shrink_args(&space, start.clone(), &mut fault), Ok(()), "{text}");
            assert!(tree::cost(&fault.last) <= tree::cost(&start));
        }
    }
}

#[test]
fn known_faults_shrink_to_their_minima() {
    type Shows = fn(&[Value]) -> bool;
    const ARRAY: &str = "a = { length = [1, 200], each.range = [-1e9, 1e9] }";
    #[rustfmt::skip]
    let rows: [(&str, &str, Shows, &str); 9] = [
        ("long n", "n.range = [1, 1e18]", |x| x[0] > Value::Int(46_340), "[46341]"),
        ("int[] a", ARRAY, |x| ints(&x[0]).windows(2).any(|w| w[0] == w[1] && w[0] > 6), "[[7, 7]]"),
        ("int[] a", ARRAY, |x| ints(&x[0]).windows(2).any(|w| w[0] > w[1] && w[1] > 0), "[[2, 1]]"),
        ("double x", "x.range = [-5, 1000]", |x| matches!(x[0], Value::Double(x) if x.fract() != 0.0), "[0.5]"),
        ("String s", "s = { length = [0, 50], chars = 'A-Z' }", |x| x[0].elements().windows(2).any(|w| w[0] > w[1]), r#"["BA"]"#),
        (
            "int[] a, int[] b",
            "a = { length = [1, 50], each.range = [1, 99] }\nb = { length = 'len(a)', each.range = [1, 99] }",
            |x| ints(&x[0]).iter().zip(ints(&x[1])).any(|(a, b)| *a == b && b > 4),
            "[[5], [5]]",
        ),
        (
            "int n, int[] p",
            "n.range = [1, 40]\np = { length = 'n - 1', each.range = [0, 'i'] }",
            |x| ints(&x[1]).iter().any(|&p| p > 0 && ints(&x[1])[p as usize - 1] > 0),
            "[4, [0, 1, 2]]",
        ),
        ("int a, int b", "a.range = [1, 'b']\nb.range = ['a', 1e9]", |x| x[0] == x[1] && x[0] > Value::Int(9), "[10, 10]"),
        (
            "String[] g",
            "g = { length = [1, 12], shape = 'symmetric', diagonal = 'N', chars = 'YN' }",
            |x| x[0].elements().iter().any(|row| row.to_string().matches('Y').count() > 1) && x[0].to_string().starts_with("[\"NY"),
            r#"[["NYY", "YNN", "YNN"]]"#,
        ),
    ];
    for (params, text, shows, expected) in rows {
        let (signature, constraints) = problem(params, text);
        let space = Space::new(&signature, &constraints, None, &[]).unwrap();
        assert_eq!(minimum(&space, 200, shows), expected);
    }
}

#[test]
fn a_board_shrinks_under_its_rule() {
    let (signature, constraints) =
        problem("String[] b", "b = { length = [3, 12], shape = 'square', chars = 'ox.' }");
    let space = Space::new(&signature, &constraints, Some(Box::new(go_rule)), &[]).unwrap();
    let board = minimum(&space, 200, |args| {
        assert_eq!(go_rule(args), Ok(()));
        args[0].to_string().contains("oxo")
    });
    assert_eq!((board.matches('.').count(), board.matches("oxo").count()), (6, 1), "{board}");
}

#[test]
fn a_fault_that_needs_length_is_cut_to_it_in_few_runs() {
    let (signature, constraints) = problem("int[] a", "a = { length = [1, 5000], each.range = [0, 99] }");
    let space = Space::new(&signature, &constraints, None, &[]).unwrap();
    let start = vec![Value::Array((0..5000).map(|n| Value::Int(n % 100)).collect())];
    let shows = |args: &[Value]| args[0].length() > Some(1000);
    let mut fault = Fault::<[Value], _> { shows, last: start.clone(), runs: 0, budget: 50 };
    assert_eq!(shrink_args(&space, start.clone(), &mut fault), Ok(()));
    assert_eq!(fault.last, [Value::Array(vec![Value::Int(0); 1001])]);
    fault.budget = fault.runs + 2;
    assert_eq!(shrink_args(&space, start, &mut fault), Err(Halted), "the budget is spent");
}
