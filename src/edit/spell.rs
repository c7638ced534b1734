//! Keys, values and comments as TOML 1.0 that nothing in them can break out of.

use crate::model::Value;
use crate::text;

pub fn key(name: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    if !name.is_empty() && name.chars().all(is_bare) { name.to_owned() } else { string(name) }
}

pub fn string(text: &str) -> String {
    Value::Str(text.to_owned()).to_string()
}

/// One line, with its line feed.
pub fn comment(text: &str) -> String {
    format!("# {}\n", text::printable(text))
}

/// A value on several lines where it reads better so: text of several lines, or a large grid.
pub fn value(value: &Value) -> String {
    const WIDTH: usize = 60;
    let one_line = value.to_string();
    match value {
        Value::Str(text) if text.trim_end_matches('\n').contains('\n') => {
            let lines: Vec<_> = text.split('\n').map(string).collect();
            let unquoted: Vec<_> = lines.iter().map(|line| &line[1..line.len() - 1]).collect();
            format!("\"\"\"\n{}\"\"\"", unquoted.join("\n"))
        }
        Value::Array(rows) if one_line.len() > WIDTH && rows.len() > 1 && rows[0].length().is_some() => {
            format!("[\n{}]", rows.iter().map(|row| format!("  {row},\n")).collect::<String>())
        }
        _ => one_line,
    }
}

/// An array with a sentence on each line. One with TeX in it is a literal string, which doubles no backslash.
pub fn sentences(sentences: &[String]) -> String {
    let line = |sentence: &String| {
        let can_be_literal = sentence.chars().all(|c| matches!(c, ' '..='~') && c != '\'');
        if can_be_literal && sentence.contains(['\\', '"']) {
            format!("  '{sentence}',\n")
        } else {
            format!("  {},\n", string(sentence))
        }
    };
    format!("[\n{}]", sentences.iter().map(line).collect::<String>())
}

/// The same TOML in ASCII. What this module spells has other characters only in basic strings and comments.
pub fn in_ascii(toml: &str) -> String {
    let escape = |c: char| match u32::from(c) {
        ..0x80 => c.to_string(),
        code @ ..0x1_0000 => format!("\\u{code:04X}"),
        code => format!("\\U{code:08X}"),
    };
    toml.chars().map(escape).collect()
}
