//! The default output validator of the Kattis package format.
//!
//! It differs from the judge's own comparison: it ignores letter case unless told not to, and under a tolerance
//! it forgives integers too. A package's verdicts must be the format's, so it is kept apart.

use super::Decision;
use super::text::{Scanner, compare_tokens};
use crate::model::{Comparison, Mode};

/// The default validator's arguments.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ValidatorFlags {
    case_sensitive: bool,
    space_change_sensitive: bool,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

#[derive(Debug, thiserror::Error)]
pub enum ValidatorFlagError {
    #[error("the default validator has no flag `{0}`")]
    Unknown(String),
    #[error("`{0}` must be followed by a number, such as `1e-6`")]
    NoTolerance(String),
}

impl ValidatorFlags {
    /// A tolerance that is given again replaces the first, as a legacy test group's does the problem's.
    pub fn parse(args: &[String]) -> Result<Self, ValidatorFlagError> {
        let (mut flags, mut args) = (Self::default(), args.iter());
        while let Some(flag) = args.next() {
            let mut tolerance = || match args.next().and_then(|text| float(text.as_bytes())) {
                Some(number) if number >= 0.0 => Ok(Some(number)),
                _ => Err(ValidatorFlagError::NoTolerance(flag.clone())),
            };
            match flag.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_change_sensitive = true,
                "float_absolute_tolerance" => flags.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => flags.relative_tolerance = tolerance()?,
                "float_tolerance" => {
                    flags.absolute_tolerance = tolerance()?;
                    flags.relative_tolerance = flags.absolute_tolerance;
                }
                _ => return Err(ValidatorFlagError::Unknown(flag.clone())),
            }
        }
        Ok(flags)
    }
}

/// Compares as `args` say. What the user's own `comparison` forgives outranks them.
pub fn compare_as_kattis(
    expected: &[u8],
    actual: &[u8],
    args: &[String],
    comparison: &Comparison,
) -> Decision {
    let flags = match ValidatorFlags::parse(args) {
        Ok(flags) => ValidatorFlags {
            case_sensitive: flags.case_sensitive && !comparison.ignore_case,
            absolute_tolerance: comparison.tolerance.or(flags.absolute_tolerance),
            relative_tolerance: comparison.tolerance.or(flags.relative_tolerance),
            ..flags
        },
        Err(cause) => return Decision::Broken(cause.to_string()),
    };
    if expected == actual {
        return Decision::Accept(None);
    }
    let mode = if flags.space_change_sensitive { Mode::Exact } else { Mode::Tokens };
    let scanners = [expected, actual].map(|text| Scanner::new(text, false));
    compare_tokens(scanners, mode, |expected, actual| tokens_match(expected, actual, &flags))
}

fn tokens_match(expected: &[u8], actual: &[u8], flags: &ValidatorFlags) -> bool {
    let ValidatorFlags { absolute_tolerance: absolute, relative_tolerance: relative, .. } = *flags;
    let has_tolerance = absolute.is_some() || relative.is_some();
    if has_tolerance && let Some(expected) = float(expected) {
        let Some(actual) = float(actual) else { return false };
        let bounds = [absolute, relative.map(|tolerance| tolerance * expected.abs())];
        return bounds.into_iter().flatten().any(|bound| (actual - expected).abs() <= bound);
    }
    if flags.case_sensitive { expected == actual } else { expected.eq_ignore_ascii_case(actual) }
}

/// Rust's grammar for a finite number is the format's.
fn float(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decide(expected: &str, actual: &str, flags: &str, comparison: Comparison) -> Decision {
        let args: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
        compare_as_kattis(expected.as_bytes(), actual.as_bytes(), &args, &comparison)
    }

    #[test]
    fn each_flag_forgives_what_the_format_says() {
        for (expected, actual, flags, accepted) in [
            ("Yes 1\n", " yES\x0b\x0c\r\n1", "", true),
            ("É", "é", "", false),
            ("1", "\u{feff}1", "", false),
            ("1", "1 1", "", false),
            ("1.0", "1.00", "", false),
            ("Yes", "yes", "case_sensitive", false),
            ("a b\n", "A b\n", "space_change_sensitive", true),
            ("a b\n", "a b", "space_change_sensitive", false),
            ("a b\n", "a\tb\n", "space_change_sensitive", false),
            ("a", " a", "space_change_sensitive", false),
            ("1000000000", "1000000001", "float_tolerance 1e-6", true),
            ("0", "1e-7", "float_tolerance 1e-6", true),
            ("0", "1e-7", "float_relative_tolerance 1e-6", false),
            ("100", "101", "float_absolute_tolerance 0.5", false),
            ("100", "100.5", "float_absolute_tolerance 0.5", true),
            ("-100", "-150", "float_relative_tolerance 0.5", true),
            ("50", "100", "float_relative_tolerance 0.5", false),
            ("100", "103", "float_absolute_tolerance 3 float_relative_tolerance 0", true),
            ("0.5", "+.5E0", "float_tolerance 0", true),
            ("5", "5.", "float_tolerance 0", true),
            ("1", "nan", "float_tolerance 1e9", false),
            ("1", "1x", "float_tolerance 1", false),
            ("16", "0x10", "float_tolerance 1", false),
            ("inf", "INF", "float_tolerance 1", true),
            ("inf", "infinity", "float_tolerance 1", false),
        ] {
            let decision = decide(expected, actual, flags, Comparison::default());
            assert_eq!(decision == Decision::Accept(None), accepted, "{expected:?} {actual:?} {flags}");
        }
    }

    #[test]
    fn a_bad_flag_is_no_verdict() {
        for flags in ["ignore_case", "float_tolerance", "float_tolerance -1", "float_tolerance inf"] {
            assert!(matches!(decide("1", "1", flags, Comparison::default()), Decision::Broken(_)), "{flags}");
        }
    }

    #[test]
    fn the_users_flags_outrank_the_packages() {
        let loose = Comparison { tolerance: Some(0.1), ignore_case: true, ..Comparison::default() };
        assert_eq!(
            decide("a 0 100", "A 0.05 105", "case_sensitive float_tolerance 0", loose),
            Decision::Accept(None)
        );
        let strict = Comparison { tolerance: Some(0.0), ..Comparison::default() };
        assert!(matches!(decide("1", "1.05", "float_tolerance 0.1", strict), Decision::Reject(_)));
    }
}
