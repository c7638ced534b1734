//! The likely mend for what people get wrong in TOML.

use std::ops::Range;

use toml::de::DeTable;

use super::document::MAX_DEPTH;
use crate::diag::{Diagnostic, Source};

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
    let value = line.split_once('=').map(|(_, value)| value.trim());
    Some(match value {
        _ if line.starts_with("<<<<<<<") => "finish the merge: this is a conflict marker",
        _ if line.starts_with("//") || line.starts_with(';') => "a comment starts with `#`",
        _ if complaint.contains("escape") => "write `\\\\` for a backslash, or use 'single quotes'",
        _ if complaint.contains("duplicate") && line == "[case]" => "start each case with `[[case]]`",
        _ if complaint.contains("duplicate") => "remove one, or start a new case with `[[case]]`",
        None if line.contains(':') => "write `key = value`",
        Some(value) if value.starts_with('{') && !value.contains('=') => {
            "write an array in square brackets: `[1, 2]`"
        }
        Some(value) if value.contains("{\"") || value.contains("= {") => {
            "write an array in square brackets: `[1, 2]`"
        }
        Some("True" | "False" | "TRUE" | "FALSE") => "write `true` or `false` in lower case",
        Some(value) if value.starts_with(|c: char| c.is_alphabetic() || c == '.') => "put text in quotes",
        _ => return None,
    })
}

/// Whether the line is a `key = value` that no later line could complete.
pub fn is_broken_entry(line: &str) -> bool {
    let may_go_on = line.contains(['[', '{']) || line.contains("\"\"\"") || line.contains("'''");
    line.contains('=')
        && !may_go_on
        && !line.trim_end().ends_with([',', '}'])
        && DeTable::parse(line).is_err()
}
