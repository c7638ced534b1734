//! Integers.

/// Reads an integer as `cin` does: a sign, if any, and digits.
#[inline]
pub fn parse(token: &[u8]) -> Option<i64> {
    // So few digits cannot overflow, which makes the usual token quick to read.
    if !(1..=18).contains(&token.len()) || !token[0].is_ascii_digit() {
        return str::from_utf8(token).ok()?.parse().ok();
    }
    token.iter().try_fold(
        0,
        |n, byte| if byte.is_ascii_digit() { Some(n * 10 + i64::from(byte - b'0')) } else { None },
    )
}
