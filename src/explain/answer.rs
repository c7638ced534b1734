//! The diff of a call's answer, in the form that suits its type.
//!
//! Trees are drawn below their arrays. The results of a sequence of calls stand each beside its call, and end at the
//! first that differs: from there on the object may be in another state, so the rest would only mislead.

use super::inline::Row;
use super::tree::draw_tree;
use super::{diff_values, diff_whole, rows};
use crate::model::{DiffLine, MethodCall, Side, Signature, Span, Type, Value};
use crate::text::cut;

/// How many of the calls that lead up to the wrong one are shown.
const EARLIER_CALLS: usize = 5;
const MOST_CALL_BYTES: usize = 50;
const GAP_BETWEEN_TREES: usize = 4;

/// Values for which `forgiven` holds count as unchanged.
pub fn diff_answers(
    signature: &Signature,
    input: &[Value],
    [expected, actual]: [&Value; 2],
    forgiven: impl Fn(&Value, &Value) -> bool,
) -> Vec<DiffLine> {
    match *signature.answer_type(input) {
        Type::Tuple(_) => diff_results(input, &expected.elements(), &actual.elements(), forgiven),
        Type::TreeNode => diff_trees(expected, actual),
        _ => diff_values(expected, actual, forgiven),
    }
}

/// The drawings stand side by side, so that a failure still fits on one screen.
fn diff_trees(expected: &Value, actual: &Value) -> Vec<DiffLine> {
    let mut lines = diff_whole(expected, actual);
    let [left, right] = [("expected", expected), ("actual", actual)].map(|(title, tree)| {
        let mut rows = draw_tree(tree);
        if !rows.is_empty() {
            rows.insert(0, title.to_owned());
        }
        rows
    });
    let width = left.iter().map(|row| row.chars().count() + GAP_BETWEEN_TREES).max().unwrap_or(0);
    for at in 0..left.len().max(right.len()) {
        let [left, right] = [&left, &right].map(|rows| rows.get(at).map_or("", String::as_str));
        let text = format!("{left:width$}{right}").trim_end().to_owned();
        lines.push(DiffLine {
            side: Side::Both,
            label: String::new(),
            spans: vec![Span { text, differs: false }],
        });
    }
    lines
}

fn diff_results(
    input: &[Value],
    expected: &[Value],
    actual: &[Value],
    forgiven: impl Fn(&Value, &Value) -> bool,
) -> Vec<DiffLine> {
    let Some(wrong) = expected.iter().zip(actual).position(|(a, b)| !forgiven(a, b)) else {
        return Vec::new();
    };
    let calls: Vec<_> = MethodCall::all(input).collect();
    let spell = |at: usize, results: &[Value]| {
        let call = cut(&calls[at].to_string(), MOST_CALL_BYTES);
        (at, if results[at] == Value::Null { call } else { format!("{call} = {:#}", results[at]) })
    };
    let earlier = (wrong.saturating_sub(EARLIER_CALLS)..wrong).map(|at| spell(at, expected));
    let spelled: Vec<_> = earlier.chain([spell(wrong, expected), spell(wrong, actual)]).collect();
    let all: Vec<_> = spelled
        .iter()
        .map(|(at, text)| Row { label: format!("[{at}]"), text: text.as_bytes(), focus: None })
        .collect();
    let (before, differing) = all.split_at(all.len() - 2);
    rows::diff(before, &differing[..1], &differing[1..], |_| false)
}
