//! Shrinking offers only legal inputs, gets at least as far as one would by hand, and is frugal.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::descriptions::{self, PATHS, assert_legal, draws, go_rule, lines, paths_params};
use super::*;

/// A fault that shows on some inputs. As the real probe, it runs no input twice.
struct Fault<F> {
    shows: F,
    last: Instance,
    tried: HashSet<Instance>,
    budget: usize,
}

impl<F: Fn(&Instance) -> bool> Probe for Fault<F> {
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = Instance>,
    ) -> Result<Option<usize>, Halted> {
        for (position, candidate) in candidates.enumerate() {
            if self.tried.len() == self.budget {
                return Err(Halted);
            }
            if self.tried.insert(candidate.clone()) && (self.shows)(&candidate) {
                self.last = candidate;
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}

/// Where shrinking ends, if it does within so many runs.
fn shrunk(
    space: &Space,
    start: Instance,
    budget: usize,
    shows: impl Fn(&Instance) -> bool,
) -> Result<Instance, Halted> {
    let mut fault = Fault { shows, last: start.clone(), tried: HashSet::new(), budget };
    space.shrink(start, &mut fault, &|| false).map(|()| fault.last)
}

/// From the largest draw that shows the fault.
pub fn minimum(space: &Space, budget: usize, shows: impl Fn(&Instance) -> bool) -> Instance {
    let start = draws(space, 300).into_iter().filter(&shows).max_by_key(Instance::cell_count);
    let start = start.expect("no draw shows the fault");
    shrunk(space, start, budget, shows)
        .unwrap_or_else(|Halted| panic!("too many runs: {:?}", space.schema().description().layout))
}

fn assert_at_most(schema: &Schema, found: &Instance, by_hand: &Instance) {
    let [found_cost, cost_by_hand] = [found, by_hand].map(|instance| shrink::cost(&schema.cursor(instance)));
    let shown =
        if schema.is_text() { schema.write(found) } else { Value::Array(schema.args(found)).to_string() };
    assert!(found_cost <= cost_by_hand, "{shown}");
}

fn ints(value: &Value) -> Vec<i64> {
    value.elements().iter().map(|item| if let Value::Int(n) = item { *n } else { 0 }).collect()
}

#[test]
fn every_candidate_is_legal() {
    for (name, schema) in descriptions::all() {
        let space = Space::new(&schema, None, &[]).unwrap();
        for start in [space.draw(1, 40), space.draw(2, 100)] {
            let shows = |candidate: &Instance| {
                assert_legal(&schema, candidate, &name);
                BuildHasherDefault::<DefaultHasher>::new().hash_one(candidate).is_multiple_of(3)
            };
            assert_at_most(&schema, &shrunk(&space, start.clone(), 5000, shows).expect(&name), &start);
        }
    }
}

#[test]
fn arguments_shrink_to_their_minima() {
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
    for (fields, params, shows, by_hand) in rows {
        let schema = typed(fields, params, "").unwrap();
        let found =
            minimum(&Space::new(&schema, None, &[]).unwrap(), 200, |instance| shows(&schema.args(instance)));
        assert_at_most(&schema, &found, &schema.instance_of(&arguments(&schema, by_hand)).unwrap());
    }
}

#[test]
fn text_shrinks_by_its_structure() {
    type Shows = fn(&[Vec<i64>]) -> bool;
    fn degree(edges: &[Vec<i64>], vertex: i64) -> usize {
        edges.iter().filter(|edge| edge[..2].contains(&vertex)).count()
    }
    fn has_edge(edges: &[Vec<i64>], a: i64, b: i64) -> bool {
        edges.iter().any(|edge| edge[..] == [a, b] || edge[..] == [b, a])
    }
    #[rustfmt::skip]
    let rows: [(&str, String, &str, Shows, &str); 8] = [
        (
            "n\na[n]", "n.range = [1, 9]\na.each.range = [0, 99]".into(), "",
            |l| l[1].iter().sum::<i64>() > 150,
            "2  52 99",
        ),
        (
            "t\nrepeat t {\n n\n a[n]\n}", "t.range = [1, 50]\nn.range = [1, 99]\na.each.range = [1, 1e9]".into(), "sum(n) <= 500",
            |l| l[2..].iter().step_by(2).any(|a| a.len() > 2 && a.iter().any(|x| *x > 40)),
            "1 3 1 1 41",
        ),
        (
            "n\nrepeat n - 1 { u v }", "n.range = [1, 99]".into(), "tree(n, u, v)",
            |l| (1..=l[0][0]).filter(|vertex| degree(&l[1..], *vertex) > 2).count() > 1,
            "6  1 2  1 3  1 4  2 5  2 6",
        ),
        (
            "n m\nrepeat m { u v }", "n.range = [1, 12]\nm.range = [0, 66]".into(), "simple(u, v); connected(n, u, v)",
            |l| l[1..].iter().any(|edge| (1..=l[0][0]).any(|c| has_edge(&l[1..], edge[0], c) && has_edge(&l[1..], edge[1], c))),
            "3 3  1 2  1 3  2 3",
        ),
        (
            "n q\na[n]\nrepeat q { l r }", "n.range = [1, 99]\nq.range = [1, 99]\na.each.range = [0, 99]".into(), "1 <= l <= r <= n",
            |l| l[2..].iter().any(|query| l[1][query[0] as usize - 1] > l[1][query[1] as usize - 1] + 6),
            "2 1  7 0  1 2",
        ),
        (
            "n\np[n]", "n.range = [1, 99]".into(), "permutation(p)",
            |l| l[1].windows(3).any(|w| w[0] > w[1] && w[1] > w[2]),
            "3  3 2 1",
        ),
        (
            "h w\nrepeat h { a[w] }", "h.range = [1, 20]\nw.range = [1, 20]\na.each.range = [0, 9]".into(), "",
            |l| l[1..].windows(2).any(|rows| rows[0].iter().zip(&rows[1]).any(|(a, b)| *a > 4 && *b > 2)),
            "2 1  5  3",
        ),
        (
            PATHS, paths_params(60), "tree(n, u, v); l <= r; sum(n) <= 60; sum(q) <= 60",
            |l| l.windows(2).any(|pair| matches!((&pair[0][..], &pair[1][..]), ([1, _, 51..=100], [2, _, _]))),
            "1  2 2  1 1  1 2  1 1 51  2 1 1",
        ),
    ];
    for (format, params, rules, shows, by_hand) in rows {
        let schema = described(format, &params, rules).unwrap();
        let found = minimum(&Space::new(&schema, None, &[]).unwrap(), 400, |instance| {
            shows(&lines(&schema, instance))
        });
        assert_at_most(&schema, &found, &schema.check_text(by_hand.as_bytes()).unwrap());
    }
}

#[test]
fn a_board_shrinks_under_its_rule() {
    let schema =
        typed("String[] b", "b = { length = [3, 12], shape = 'square', chars = 'ox.' }", "").unwrap();
    let space = Space::new(&schema, Some(Box::new(go_rule)), &[]).unwrap();
    let board = minimum(&space, 200, |instance| {
        assert_eq!(go_rule(&schema.args(instance)), Ok(()));
        schema.args(instance)[0].to_string().contains("oxo")
    });
    assert_at_most(
        &schema,
        &board,
        &schema.instance_of(&arguments(&schema, "[['oxo', '...', '...']]")).unwrap(),
    );
}

#[test]
fn a_fault_that_needs_length_is_cut_to_it_in_few_runs() {
    let schema = typed("int[] a", "a = { length = [1, 5000], each.range = [0, 99] }", "").unwrap();
    let space = Space::new(&schema, None, &[]).unwrap();
    let start =
        schema.instance_of(&[Value::Array((0..5000).map(|n| Value::Int(n % 100)).collect())]).unwrap();
    let shows = |instance: &Instance| schema.args(instance)[0].length() > Some(1000);
    assert_eq!(
        shrunk(&space, start.clone(), 50, shows),
        Ok(schema.instance_of(&[Value::Array(vec![Value::Int(0); 1001])]).unwrap())
    );
    assert_eq!(shrunk(&space, start, 2, shows), Err(Halted), "the budget is spent");
}
