//! The marks that the steps of restoring a copy leave in its text for each other, and the signs that all of them
//! look for. None of the marks is a character that a statement has.

/// Stands before a formula, where that place is known.
pub const START: char = '\u{1}';
/// Stands after a formula.
pub const END: char = '\u{2}';
/// Starts a formula that is TeX already.
pub const TEX: char = '\u{3}';
/// Stands in a formula that cannot be read with certainty, such as a fraction, whose halves change places.
pub const DOUBT: char = '\u{4}';

pub const ALL: [char; 4] = [START, END, TEX, DOUBT];

/// The letter that one of Unicode's mathematical italics stands for; any other character as it is.
pub fn upright(c: char) -> char {
    let from = |first: char, plain: u8| char::from(plain + (u32::from(c) - u32::from(first)) as u8);
    match c {
        '𝐴'..='𝑍' => from('𝐴', b'A'),
        '𝑎'..='𝑧' => from('𝑎', b'a'),
        'ℎ' => 'h',
        _ => c,
    }
}

pub fn is_relation(c: char) -> bool {
    "≤≥≦≧⩽⩾<>=≠".contains(c)
}
