//! The likely mend of a wrong answer that is nearly the expected one.
//!
//! Whether it is right after all is for the statement to say, which the judge has not read. So a hint names a
//! setting, and never changes a verdict.

use crate::check::{self, Decision};
use crate::model::{Answer, Checker, Comparison, Output, Problem, Value};

/// What statements allow, the strictest first.
const USUAL_TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3];
/// A longer answer is not worth sorting for a hint.
const LONGEST_SORTED: usize = 1 << 20;

/// `args` are those of the case, if it is a call.
pub fn for_answer(
    problem: &Problem,
    args: &[Value],
    [expected, actual]: [&Answer<Output>; 2],
) -> Option<String> {
    if problem.may_reject_right_answers() {
        return Some(
            "this answer may be right too: the problem has several answers, and no `checker` to tell".into(),
        );
    }
    if problem.checker != Checker::Compare {
        return None;
    }
    let own = problem.comparison;
    let passes = |comparison: Comparison| {
        let decision = match (expected, actual, problem.interface.signature()) {
            (Answer::Text(expected), Answer::Text(actual), _) => {
                check::compare_text(expected, actual, &comparison)
            }
            (Answer::Value(expected), Answer::Value(actual), Some(signature)) => {
                check::compare_answers(signature, args, [expected, actual], &comparison)
            }
            _ => return false,
        };
        matches!(decision, Decision::Accept(_))
    };
    let passes_within = |&tolerance: &f64| passes(Comparison { tolerance: Some(tolerance), ..own });
    // A tolerance that is set is the statement's, and a wider one would be no mend.
    if own.tolerance.is_none()
        && let Some(tolerance) = USUAL_TOLERANCES.into_iter().find(passes_within)
    {
        return Some(format!("the numbers are near: it passes with `--tolerance {tolerance:e}`"));
    }
    if passes(Comparison { ignore_case: true, ..own }) {
        return Some("only letter case differs: it passes with `--ignore-case`".into());
    }
    match (expected, actual) {
        (Answer::Text(expected), Answer::Text(actual)) if looks_like_another_answer(expected, actual) => {
            Some("if several answers are right, give a `--checker` that can tell".into())
        }
        _ => None,
    }
}

/// Whether both texts hold the same tokens in different orders, or both say `YES` and then show different ways.
fn looks_like_another_answer(expected: &[u8], actual: &[u8]) -> bool {
    if expected.len().max(actual.len()) > LONGEST_SORTED {
        return false;
    }
    let (mut expected, mut actual) = (tokens(expected), tokens(actual));
    let Some(first) = expected.iter().zip(&actual).position(|(a, b)| a != b) else { return false };
    if says_yes(expected[first]).is_some() || says_yes(actual[first]).is_some() {
        return false;
    }
    if expected[..first].iter().rev().find_map(|token| says_yes(token)) == Some(true) {
        return true;
    }
    expected.sort_unstable();
    actual.sort_unstable();
    expected == actual
}

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect()
}

/// `None` for a token that is neither a yes nor a no.
fn says_yes(token: &[u8]) -> Option<bool> {
    match &token.to_ascii_lowercase()[..] {
        b"yes" | b"possible" => Some(true),
        b"no" | b"impossible" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hint(problem: &Problem, expected: &'static str, actual: &'static str) -> String {
        let [expected, actual] = [expected, actual].map(|text| Answer::Text(Output::new(text)));
        for_answer(problem, &[], [&expected, &actual]).unwrap_or_default()
    }

    #[test]
    fn a_near_answer_gets_the_setting_that_would_pass_it() {
        for (expected, actual, setting) in [
            ("7.500000000", "7.5", "--tolerance 1e-9"),
            ("2 0.3333333333", "2 0.333333", "--tolerance 1e-6"),
            ("1234567.0", "1.23457e+06", "--tolerance 1e-5"),
            ("YES\n1.0", "Yes\n1.0", "--ignore-case"),
            ("3\n1 2 3", "3\n3 1 2", "--checker"),
            ("NO\nYES\n1 4", "NO\nYES\n2 3", "--checker"),
        ] {
            assert!(hint(&Problem::default(), expected, actual).contains(setting), "{expected} {actual}");
        }
    }

    #[test]
    fn a_plainly_wrong_answer_gets_none() {
        for (expected, actual) in [
            ("1000000000", "1000000001"),
            ("0.5", "0.6"),
            ("0.5 1", "0.5000001 2"),
            ("YES\nNO", "NO\nYES"),
            ("YES\nYES\n1", "YES\nNO"),
            ("NO\n4", "NO\n5"),
            ("1 2", "1"),
        ] {
            assert_eq!(hint(&Problem::default(), expected, actual), "", "{expected} {actual}");
        }
        let mut strict = Problem::default();
        strict.comparison.tolerance = Some(1e-9);
        assert_eq!(hint(&strict, "0.5", "0.500001"), "");
    }
}
