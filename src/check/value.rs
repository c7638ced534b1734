//! Comparing returned values by their type.
//!
//! A method's result is a value and not text, so white space in a string matters and a `double` is always
//! compared within a tolerance.

use super::Decision;
use super::number::is_close;
use super::order::in_comparable_order;
use super::text::equal_but_for_case;
use crate::model::{AnswerOrder, Comparison, MethodCall, Signature, Type, Value};
use crate::text::{counted, cut};

/// Each site's tolerance for a `double`.
const TOPCODER_TOLERANCE: f64 = 1e-9;
const LEETCODE_TOLERANCE: f64 = 1e-5;

/// Compares the expected answer to this input with the actual one.
pub fn compare_answers(
    signature: &Signature,
    input: &[Value],
    answers: [&Value; 2],
    comparison: &Comparison,
) -> Decision {
    let ty = signature.answer_type(input);
    let [expected, actual] = answers.map(|answer| in_comparable_order(answer, &ty, comparison));
    if values_match(&expected, &actual, comparison) {
        return Decision::Accept(None);
    }
    if let (Type::Tuple(types), Value::Array(expected), Value::Array(actual)) = (&*ty, &*expected, &*actual)
        && let Some(at) = first_mismatch(expected, actual, comparison)
    {
        let difference = difference(&expected[at], &actual[at], &types[at], comparison);
        return Decision::reject(format!("{}: {difference}", MethodCall::place(input, at)));
    }
    Decision::reject(difference(&expected, &actual, &ty, comparison))
}

pub fn values_match(expected: &Value, actual: &Value, comparison: &Comparison) -> bool {
    match (expected, actual) {
        (Value::Double(a), Value::Double(b)) => {
            let default = if comparison.is_leetcodes { LEETCODE_TOLERANCE } else { TOPCODER_TOLERANCE };
            is_close(*a, *b, comparison.tolerance.unwrap_or(default))
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| values_match(a, b, comparison))
        }
        (Value::Str(a), Value::Str(b)) if comparison.ignore_case => {
            equal_but_for_case(a.as_bytes(), b.as_bytes())
        }
        (Value::Char(a), Value::Char(b)) if comparison.ignore_case => a.to_lowercase().eq(b.to_lowercase()),
        _ => expected == actual,
    }
}

fn first_mismatch(expected: &[Value], actual: &[Value], comparison: &Comparison) -> Option<usize> {
    expected.iter().zip(actual).position(|(a, b)| !values_match(a, b, comparison))
}

/// Describes two values of this type that do not match.
fn difference(expected: &Value, actual: &Value, ty: &Type, comparison: &Comparison) -> String {
    if *ty == Type::TreeNode {
        format!("expected the tree {}, got {}", shown(expected), shown(actual))
    } else if comparison.order != AnswerOrder::Exact && ty.sequence_element().is_some() {
        unmatched_element(&expected.elements(), &actual.elements(), comparison)
    } else {
        first_difference(expected, actual, comparison, String::new())
    }
}

/// An element that one of two sorted arrays has more often than the other.
fn unmatched_element(expected: &[Value], actual: &[Value], comparison: &Comparison) -> String {
    let at = first_mismatch(expected, actual, comparison).unwrap_or(expected.len().min(actual.len()));
    let element = match (expected.get(at), actual.get(at)) {
        (Some(wanted), Some(got)) if got.total_cmp(wanted).is_lt() => got,
        (Some(wanted), _) => wanted,
        (None, _) => &actual[at],
    };
    let count = |items: &[Value]| items.iter().filter(|item| values_match(element, item, comparison)).count();
    let (wanted, got) = (count(expected), count(actual));
    let element = shown(element);
    match (wanted, got) {
        (_, 0) => format!("in any order: {element} is missing"),
        (0, _) => format!("in any order: {element} does not belong"),
        _ => format!("in any order: {element} comes {}, not {wanted}", counted(got, "time")),
    }
}

fn shown(value: &Value) -> String {
    cut(&format!("{value:#}"), 60)
}

/// Describes two values that do not match. `place` is the indices that led to them.
fn first_difference(expected: &Value, actual: &Value, comparison: &Comparison, place: String) -> String {
    let (wanted, got) = match (expected, actual) {
        (Value::Array(a), Value::Array(b)) => match first_mismatch(a, b, comparison) {
            Some(at) if a.len() == b.len() => {
                return first_difference(&a[at], &b[at], comparison, format!("{place}[{at}]"));
            }
            _ => (counted(a.len(), "element"), b.len().to_string()),
        },
        _ => (shown(expected), shown(actual)),
    };
    let place = if place.is_empty() { place } else { format!("at {place}: ") };
    format!("{place}expected {wanted}, got {got}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint(expected: &str, actual: &str, comparison: Comparison) -> Option<String> {
        let [expected, actual] = [expected, actual].map(|json| serde_json::from_str(json).unwrap());
        // Only a tree, a class and an order that is free need the true type.
        let signature = "int[] f()".parse().unwrap();
        match compare_answers(&signature, &[], [&expected, &actual], &comparison) {
            Decision::Reject(mismatch) => Some(mismatch.message),
            _ => None,
        }
    }

    #[test]
    fn values_compare_by_type() {
        for (expected, actual, message) in [
            ("11", "12", Some("expected 11, got 12")),
            ("[1.0, 1e12]", "[1.0000000009, 1000000000900.0]", None),
            ("[[1.0], [2.0]]", "[[1.0], [2.00000001]]", Some("at [1][0]: expected 2.0, got 2.00000001")),
            ("[1, 2]", "[3]", Some("expected 2 elements, got 1")),
            ("[1, 2]", "[1]", Some("expected 2 elements, got 1")),
            ("[]", "[\"\"]", Some("expected 0 elements, got 1")),
            ("\"a b\"", "\"a  b\"", Some("expected \"a b\", got \"a  b\"")),
            ("\"a\"", "\"A\"", Some("expected \"a\", got \"A\"")),
        ] {
            assert_eq!(complaint(expected, actual, Comparison::default()).as_deref(), message);
        }
    }

    #[test]
    fn an_answer_in_any_order_is_a_multiset() {
        let any = Comparison { order: AnswerOrder::Any, ..Comparison::default() };
        assert_eq!(complaint("[1, 2, 1]", "[2, 1, 1]", any), None);
        for (expected, actual, message) in [
            ("[1, 1, 2]", "[2, 2, 1]", "in any order: 1 comes 1 time, not 2"),
            ("[2]", "[2, 1]", "in any order: 1 does not belong"),
            ("[7]", "[]", "in any order: 7 is missing"),
            ("[]", "[7]", "in any order: 7 does not belong"),
        ] {
            assert_eq!(complaint(expected, actual, any).as_deref(), Some(message));
        }
    }

    #[test]
    fn options_loosen_only_what_they_name() {
        let loose = Comparison { tolerance: Some(0.01), ignore_case: true, ..Comparison::default() };
        assert_eq!(complaint("[1.0]", "[1.005]", loose), None);
        assert_eq!(complaint("\"É\"", "\"é\"", loose), None);
        assert!(complaint("\"a\"", "\"b\"", loose).is_some());
        assert!(complaint("1000", "1001", loose).is_some());
        assert!(values_match(&Value::Char('a'), &Value::Char('A'), &loose));
        assert!(!values_match(&Value::Char('a'), &Value::Char('B'), &loose));
        assert!(!values_match(&Value::Char('a'), &Value::Char('A'), &Comparison::default()));
    }
}
