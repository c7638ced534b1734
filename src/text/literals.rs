//! The integers and quoted words that stand in source code or in a statement's TeX.
//!
//! They only suggest values to try, so one scan serves every language, and need not tell code from comments.

use std::collections::HashSet;

/// Each integer above 2 once, in the order in which they first stand. `1e9`, `10**9`, `10^{9}` and `1 << 30` count
/// as their values.
pub fn numbers_in(text: &str) -> Vec<i64> {
    let (mut numbers, mut seen) = (Vec::new(), HashSet::new());
    let mut rest = text;
    while let Some(start) = rest.find(is_in_word) {
        let (word, after) = split_word(&rest[start..]);
        rest = after;
        let Some(mut number) = value_of(word) else { continue };
        if let Some((power, after)) = raised(number, rest) {
            (number, rest) = (power, after);
        }
        if number > 2 && seen.insert(number) {
            numbers.push(number);
        }
    }
    numbers
}

/// Each short word that stands between two `"`, `'` or backticks once, in the order in which they first stand.
pub fn quoted_words(text: &str) -> Vec<&str> {
    const LENGTHS: std::ops::RangeInclusive<usize> = 1..=30;
    let (mut words, mut seen) = (Vec::new(), HashSet::new());
    let mut rest = text;
    while let Some(start) = rest.find(['"', '\'', '`']) {
        let (quote, inside) = rest[start..].split_at(1);
        rest = inside;
        let end = inside.find(|character: char| !character.is_ascii_graphic() || quote.contains(character));
        let (word, after) = inside.split_at(end.unwrap_or(inside.len()));
        if let Some(after) = after.strip_prefix(quote) {
            rest = after;
            if LENGTHS.contains(&word.len()) && seen.insert(word) {
                words.push(word);
            }
        }
    }
    words
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|character| !is_in_word(character)).unwrap_or(text.len()))
}

fn value_of(word: &str) -> Option<i64> {
    if !word.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let digits = word.trim_end_matches(['l', 'L', 'u', 'U']).replace('_', "");
    match digits.split_once(['e', 'E']) {
        Some((factor, exponent)) => {
            10_i64.checked_pow(exponent.parse().ok()?)?.checked_mul(factor.parse().ok()?)
        }
        None => digits.parse().ok(),
    }
}

/// The power or the shift that the text makes of a number before it, and the text after that.
fn raised(base: i64, text: &str) -> Option<(i64, &str)> {
    let text = text.trim_start();
    let operator = ["**", "^", "<<"].into_iter().find(|operator| text.starts_with(operator))?;
    let (exponent, rest) = split_word(text[operator.len()..].trim_start_matches([' ', '{']));
    let exponent = exponent.parse().ok()?;
    let value = if operator == "<<" {
        2_i64.checked_pow(exponent)?.checked_mul(base)?
    } else {
        base.checked_pow(exponent)?
    };
    Some((value, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_programs_and_statements_write_them() {
        let text = "int64 a[200_005]; x1 = 10**9+7 if n % 400 else 1LL << 40; 2e5, 400, $10^{18}$ 1e99 0";
        assert_eq!(numbers_in(text), [200_005, 1_000_000_000, 7, 400, 1 << 40, 200_000, 10_i64.pow(18)]);
    }

    #[test]
    fn a_word_needs_both_of_its_quotes_and_no_space() {
        let text = r#"if s == "ACE" or c in '.#': print("two words") # it's `ACE` or `x`"#;
        assert_eq!(quoted_words(text), ["ACE", ".#", "x"]);
    }
}
