//! The likely mend for what people get wrong in TOML.
//!
//! A parser says what it expected. Someone who pasted an example from a web page needs to hear what to change.

use std::ops::Range;

use toml::de::DeTable;

use crate::diag::{Diagnostic, Source};

/// How deep arrays and tables may nest: the `toml` crate's own limit.
const MAX_DEPTH: usize = 80;

/// A parser's complaint, with a mend if the line shows a known slip.
pub fn syntax_error(complaint: &str, source: &Source, span: Range<usize>) -> Diagnostic {
    let line = source.line(source.line_of(span.start)).trim();
    let mut error = if complaint.contains("recurs") {
        Diagnostic::error(format!("arrays and tables nest more than {MAX_DEPTH} deep"))
    } else {
        Diagnostic::error(complaint)
    };
    error.help = for_characters(line).or_else(|| for_line(line, complaint)).map(str::to_owned);
    error.at(source, span)
}

/// A mend for the characters that word processors and web pages put in.
pub fn for_characters(text: &str) -> Option<&'static str> {
    text.chars().find_map(|c| match c {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            Some("replace the curly quotes with straight ones (\")")
        }
        '…' => Some("replace `…` with three dots (...)"),
        '−' | '–' | '—' => Some("replace the dash with a plain hyphen (-)"),
        '\u{a0}' | '\u{202f}' | '\u{3000}' => Some("replace the no-break or wide space with a plain one"),
        '\u{200b}' | '\u{feff}' => Some("delete the invisible character"),
        '，' | '＝' | '［' | '］' => Some("replace the full-width punctuation with ASCII"),
        _ => None,
    })
}

fn for_line(line: &str, complaint: &str) -> Option<&'static str> {
    if line.starts_with("<<<<<<<") {
        Some("finish the merge: this is a conflict marker")
    } else if line.starts_with("```") {
        Some("delete this line: it is Markdown's, not TOML's")
    } else if line.starts_with("//") || line.starts_with(';') {
        Some("a comment starts with `#`")
    } else if complaint.contains("escape") {
        Some("write `\\\\` for a backslash, or use 'single quotes'")
    } else if complaint.contains("duplicate") && line == "[case]" {
        Some("start each case with `[[case]]`")
    } else if complaint.contains("duplicate") {
        Some("remove one, or start a new case with `[[case]]`")
    } else if line.split(['[', ']', ',']).any(|item| item.trim() == "null") {
        Some("TOML has no null: write `\"null\"`, or put the whole array in 'single quotes'")
    } else if let Some((_, value)) = line.split_once('=') {
        for_value(value.trim())
    } else if line.contains(':') {
        Some("write `key = value`")
    } else {
        None
    }
}

fn for_value(value: &str) -> Option<&'static str> {
    let is_array_in_braces =
        (value.starts_with('{') && !value.contains('=')) || value.contains("{\"") || value.contains("= {");
    if is_array_in_braces {
        Some("write an array in square brackets: `[1, 2]`")
    } else if matches!(value, "True" | "False" | "TRUE" | "FALSE") {
        Some("write `true` or `false` in lower case")
    } else if value.starts_with(|c: char| c.is_alphabetic() || c == '.') {
        Some("put text in quotes")
    } else {
        None
    }
}

/// Whether the line is a `key = value` that no later line could complete.
pub fn is_broken_entry(line: &str) -> bool {
    // A longer line would take much memory to parse, and only a further message depends on it.
    const LONGEST: usize = 1 << 16;
    let may_go_on =
        line.len() > LONGEST || line.contains(['[', '{']) || line.contains("\"\"\"") || line.contains("'''");
    line.contains('=')
        && !may_go_on
        && !line.trim_end().ends_with([',', '}'])
        && DeTable::parse(line).is_err()
}
