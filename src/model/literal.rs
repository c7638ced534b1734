//! Values as LeetCode writes them: `nums = [2,7], root = [1,null,2], s = "ab"`.
//!
//! Statements, the command line and case files all read the notation here. It is JSON, with what statements and
//! people add to it: names, other quotes, a trailing comma, and Python's words. A value is read with no type, and
//! the signature then gives it one.

use super::{MAX_NESTING, Value};
use crate::text::cut;

/// A sequence of calls and a tree each add a level to the arrays of a type.
const MAX_DEPTH: usize = MAX_NESTING + 3;

/// The one value that is the whole text.
pub fn value(text: &str) -> Result<Value, String> {
    let (value, rest) = prefix(text)?;
    if rest.trim().is_empty() { Ok(value) } else { Err(unexpected("nothing more", rest)) }
}

/// The value that the text starts with, and what follows it.
pub fn prefix(text: &str) -> Result<(Value, &str), String> {
    nested(text, 0)
}

/// Values that are parted by commas or white space, each with its name if it is written `name = value`.
pub fn entries(text: &str) -> Result<Vec<(Option<&str>, Value)>, String> {
    let (mut entries, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (name, after_name) = match split_name(rest) {
            Some((name, after_name)) => (Some(name), after_name),
            None => (None, rest),
        };
        let (value, after_value) = prefix(after_name)?;
        entries.push((name, value));
        rest = after_value.trim_start();
        rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
    }
    Ok(entries)
}

/// The name in `name = …`, and what follows the sign.
pub fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let name = &text[..text.len() - after_name.len()];
    let rest = after_name.trim_start().strip_prefix('=')?;
    if name.starts_with(|c: char| !c.is_ascii_digit()) { Some((name, rest)) } else { None }
}

fn nested(text: &str, depth: usize) -> Result<(Value, &str), String> {
    let text = text.trim_start();
    let mut chars = text.chars();
    match chars.next() {
        Some('[') if depth == MAX_DEPTH => Err(format!("arrays nest at most {MAX_NESTING} deep")),
        Some('[') => array(chars.as_str(), depth),
        Some(quote @ ('"' | '\'')) => string(chars.as_str(), quote),
        Some('“') => string(chars.as_str(), '”'),
        Some('‘') => string(chars.as_str(), '’'),
        _ => word(text),
    }
}

/// `rest` follows the opening bracket.
fn array(mut rest: &str, depth: usize) -> Result<(Value, &str), String> {
    let mut items = Vec::new();
    loop {
        if let Some(after) = rest.trim_start().strip_prefix(']') {
            return Ok((Value::Array(items), after));
        }
        let (item, after) = nested(rest, depth + 1)?;
        items.push(item);
        rest = after.trim_start();
        if !rest.starts_with(']') {
            rest = rest.strip_prefix(',').ok_or_else(|| unexpected("`,` or `]`", rest))?;
        }
    }
}

/// `rest` follows the opening quote.
fn string(mut rest: &str, closing: char) -> Result<(Value, &str), String> {
    let mut text = String::new();
    loop {
        let end =
            rest.find([closing, '\\']).ok_or_else(|| format!("a string lacks its closing {closing}"))?;
        text.push_str(&rest[..end]);
        if let Some(after) = rest[end..].strip_prefix(closing) {
            return Ok((Value::Str(text), after));
        }
        let (character, after) = escape(&rest[end + 1..])?;
        text.push(character);
        rest = after;
    }
}

/// `text` follows a backslash, which stands for itself where it starts no escape.
fn escape(text: &str) -> Result<(char, &str), String> {
    let mut chars = text.chars();
    let character = match chars.next() {
        Some('n') => '\n',
        Some('t') => '\t',
        Some('r') => '\r',
        Some('b') => '\u{8}',
        Some('f') => '\u{c}',
        Some(itself @ ('"' | '\'' | '\\' | '/')) => itself,
        Some('u') => return code_point(chars.as_str()).ok_or_else(|| unexpected("a character's code", text)),
        _ => return Ok(('\\', text)),
    };
    Ok((character, chars.as_str()))
}

/// Four hexadecimal digits, or two such groups for a surrogate pair.
fn code_point(text: &str) -> Option<(char, &str)> {
    let unit = |text: &str| u16::from_str_radix(text.get(..4)?, 16).ok();
    let (first, rest) = (unit(text)?, &text[4..]);
    if let Some(character) = char::from_u32(first.into()) {
        return Some((character, rest));
    }
    let rest = rest.strip_prefix("\\u")?;
    Some((char::decode_utf16([first, unit(rest)?]).next()?.ok()?, &rest[4..]))
}

fn word(text: &str) -> Result<(Value, &str), String> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+-−.".contains(c));
    let word = text[..text.len() - rest.len()].replace('−', "-");
    let digits = word.strip_prefix(['-', '+']).unwrap_or(&word);
    let value = match word.as_str() {
        "null" | "None" => Value::Null,
        "true" | "True" => Value::Bool(true),
        "false" | "False" => Value::Bool(false),
        _ if !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            return Err(unexpected("a value", text));
        }
        _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            Value::Int(word.parse().map_err(|_| format!("{} does not fit in a `long`", cut(&word, 40)))?)
        }
        _ => Value::Double(word.parse().map_err(|_| unexpected("a number", text))?),
    };
    Ok((value, rest))
}

fn unexpected(wanted: &str, rest: &str) -> String {
    match rest.trim_start().lines().next() {
        Some(line) => format!("expected {wanted}, found `{}`", cut(line, 30)),
        None => format!("expected {wanted}, but the text ends"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_read_as_statements_and_people_write_it() {
        for (text, json) in [
            ("[1,null,-2]", "[1,null,-2]"),
            (" [ [ ] ,\n\u{a0}[−3,], ] ", "[[],[-3]]"),
            ("[2.00000, 1e-5, True, None]", "[2.0,0.00001,true,null]"),
            (r#"['a"', “b”, "\u00e9\ud83d\ude00\n\\", "\d"]"#, r#"["a\"","b","é😀\n\\","\\d"]"#),
        ] {
            assert_eq!(value(text), Ok(serde_json::from_str(json).unwrap()), "{text}");
        }
    }

    #[test]
    fn entries_have_names_or_none() {
        let named = entries("s = \"a, b = 1\",\nk=2").unwrap();
        assert_eq!(named, [(Some("s"), Value::Str("a, b = 1".into())), (Some("k"), Value::Int(2))]);
        assert_eq!(entries("[]\n7\n").unwrap(), [(None, Value::Array(Vec::new())), (None, Value::Int(7))]);
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("[1 2]", "expected `,` or `]`, found `2]`"),
            ("[1,", "expected a value, but the text ends"),
            ("[1,...,9]", "expected a number"),
            ("nan", "expected a value"),
            ("\"ab", "closing \""),
            ("\"\\ud83d\"", "a character's code"),
            ("9223372036854775808", "does not fit"),
            ("1 2", "nothing more"),
            (&"[".repeat(100_000), "nest at most"),
        ] {
            let error = value(text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
