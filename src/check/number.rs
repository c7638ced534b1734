//! When two numbers count as the same.
//!
//! A tolerance is meant for real numbers. Integers are compared digit by digit under it, since a double would
//! take two long ones, or two that differ by one in a billion, for equal.

/// Within the tolerance, absolute or relative, whichever is wider. The bound is inclusive.
pub fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    if !(expected.is_finite() && actual.is_finite()) {
        return expected == actual || (expected.is_nan() && actual.is_nan());
    }
    // 0.500001 is within 1e-6 of 0.5, but neither is exact in binary: allow for that rounding.
    let rounding = if tolerance > 0.0 { f64::EPSILON * expected.abs().max(actual.abs()) } else { 0.0 };
    (expected - actual).abs() <= tolerance * expected.abs().max(1.0) + rounding
}

/// Whether two tokens are numbers that agree. Two integers must be equal, however long they are.
pub fn tokens_are_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    if let Some((expected, actual)) = integer(expected).zip(integer(actual)) {
        return expected == actual;
    }
    float(expected).zip(float(actual)).is_some_and(|(expected, actual)| is_close(expected, actual, tolerance))
}

/// Whether it is below zero, and its digits without leading zeros.
fn integer(token: &[u8]) -> Option<(bool, &[u8])> {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    let significant = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
    let is_integer = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    if !is_integer {
        return None;
    }
    Some((token.starts_with(b"-") && !significant.is_empty(), significant))
}

/// Digits that overflow a double are not an infinity.
fn float(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    let has_overflowed = !number.is_finite() && token.iter().any(u8::is_ascii_digit);
    if has_overflowed { None } else { Some(number) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tolerance_forgives_only_what_is_near() {
        for (expected, actual, agree) in [
            ("0.5", "0.500001", true),
            ("0.5", "0.499999", true),
            ("0.5", "0.5000010001", false),
            ("0.5", "0.4999989999", false),
            ("0.0", "-0.0000004", true),
            ("0.0", "0.0000010001", false),
            ("2000000.0", "2000002", true),
            ("2000000.0", "2000002.001", false),
            ("-2000000.0", "-2000002.001", false),
            ("2.5", "-2.5", false),
            ("2.5", "nan", false),
            ("2.5", "inf", false),
            ("nan", "2.5", false),
            ("inf", "2.5", false),
            ("nan", "NaN", true),
            ("nan", "inf", false),
            ("inf", "Infinity", true),
            ("inf", "-inf", false),
            ("1e999", "2e999", false),
            ("1000000000", "1000000001", false),
            ("+1000000000", "1000000001", false),
            ("-1000000000", "-1000000001", false),
            ("123456789012345678901234567890", "123456789012345678901234567891", false),
            ("5", "-5", false),
            ("5", "0", false),
            ("10", "1", false),
            ("0", "-0", true),
            ("0", "-", false),
            ("7", "+007", true),
            ("7", "7.0", true),
            ("7", "7x", false),
            ("a", "b", false),
        ] {
            assert_eq!(
                tokens_are_close(expected.as_bytes(), actual.as_bytes(), 1e-6),
                agree,
                "{expected} {actual}"
            );
        }
    }

    #[test]
    fn no_tolerance_means_equal() {
        assert!(is_close(1.0, 1.0, 0.0));
        assert!(!is_close(1.0, 1.0 + f64::EPSILON, 0.0));
    }
}
