//! Comparing returned values by their type.
//!
//! A method's result is a value and not text, so white space in a string matters and a `double` is always
//! compared within a tolerance.

use super::Decision;
use super::number::is_close;
use super::text::equal_but_for_case;
use crate::model::{Comparison, Value};
use crate::text::{counted, cut};

/// TopCoder's tolerance for a `double`.
const DEFAULT_TOLERANCE: f64 = 1e-9;

pub fn compare_values(expected: &Value, actual: &Value, comparison: &Comparison) -> Decision {
    if values_match(expected, actual, comparison) {
        Decision::Accept(None)
    } else {
        Decision::reject(first_difference(expected, actual, comparison, String::new()))
    }
}

pub fn values_match(expected: &Value, actual: &Value, comparison: &Comparison) -> bool {
    match (expected, actual) {
        (Value::Double(a), Value::Double(b)) => {
            is_close(*a, *b, comparison.tolerance.unwrap_or(DEFAULT_TOLERANCE))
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

/// Describes two values that do not match. `place` is the indices that led to them.
fn first_difference(expected: &Value, actual: &Value, comparison: &Comparison, place: String) -> String {
    let shown = |value: &Value| cut(&value.to_string(), 60);
    let (wanted, got) = match (expected, actual) {
        (Value::Array(a), Value::Array(b)) => {
            match a.iter().zip(b).position(|(a, b)| !values_match(a, b, comparison)) {
                Some(at) if a.len() == b.len() => {
                    return first_difference(&a[at], &b[at], comparison, format!("{place}[{at}]"));
                }
                _ => (counted(a.len(), "element"), b.len().to_string()),
            }
        }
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
        match compare_values(&expected, &actual, &comparison) {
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
