//! The lines above a statement's legend: its limits, and where its input comes from.

use std::ops::Range;
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::titles::Title;
use crate::diag::Diagnostic;
use crate::import::page::{BlockKind, Page, PageBlock};
use crate::model::{parse_duration, parse_size};

/// A field has its value on its own line or on the next. Copying may lose the space between the two.
static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    let amount = r"[^\w.]*([0-9]+(?:[.,][0-9]+)?)[\s$]*(\pL*)";
    let time =
        format!("(?:time limit(?: per test)?|実行時間制限|ограничение по времени на тест)(?<time>{amount})");
    let memory =
        format!("(?:memory limit(?: per test)?|メモリ制限|ограничение по памяти на тест)(?<memory>{amount})");
    let stream = r"(?:input|output|ввод|вывод):?\s*(?:standard \w+|стандартный \w+|stdin|stdout|(?<file>\w+\.(?:txt|in|out)))$";
    let pattern = format!(r"(?i)^[\s/,|]*(?:{time}|{memory}|{stream})").replace(r"\pL", r"[^\W0-9]");
    Regex::new(&pattern).expect("valid")
});

#[derive(Debug, Default)]
pub struct Header {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// The first heading before the legend, or else the line above the limits.
    pub title: Option<String>,
    /// How many blocks there are up to its end.
    pub length: usize,
}

impl Header {
    pub fn read(
        page: &Page,
        blocks: &[PageBlock],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let fields = fields(blocks);
        let title = title(blocks, fields.first().map(|(range, _)| range.start));
        let mut header = Self { title, length: header_length(blocks), ..Self::default() };
        for (range, text) in fields {
            header.read_fields(page, &text, blocks[range.start].at, warnings)?;
        }
        Ok(header)
    }

    fn read_fields(
        &mut self,
        page: &Page,
        line: &str,
        at: usize,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let refuse = |cause: String| page.point(Diagnostic::error(cause), at);
        let mut rest = line;
        while let Some(field) = FIELD.captures(rest) {
            if let Some(time) = field.name("time") {
                self.time_limit = Some(parse_duration(&with_short_unit(time.as_str())).map_err(refuse)?);
            } else if let Some(memory) = field.name("memory") {
                self.memory_limit = Some(parse_size(&with_short_unit(memory.as_str())).map_err(refuse)?);
            } else if let Some(file) = field.name("file") {
                let message =
                    format!("the statement uses the file `{}`; here it is a standard stream", file.as_str());
                warnings.push(page.point(Diagnostic::warning(message), at));
            }
            rest = &rest[field.get_match().end()..];
        }
        Ok(())
    }
}

/// Whether a line is a whole field of a header, or starts with one.
pub fn is_field(line: &str) -> bool {
    FIELD.is_match(line)
}

/// How many blocks there are up to the end of the header.
pub fn header_length(blocks: &[PageBlock]) -> usize {
    fields(blocks).last().map_or(0, |(range, _)| range.end)
}

/// The first run of fields: the blocks that each takes, and its text.
fn fields(blocks: &[PageBlock]) -> Vec<(Range<usize>, String)> {
    let mut fields = Vec::new();
    let mut index = 0;
    while let Some(block) = blocks.get(index) {
        if let Some((text, length)) = field_at(&blocks[index..]) {
            fields.push((index..index + length, text));
            index += length;
        } else if !fields.is_empty() || ends_the_search(block) {
            break;
        } else {
            index += 1;
        }
    }
    fields
}

/// The field that the blocks start with, and how many of them it takes.
fn field_at(blocks: &[PageBlock]) -> Option<(String, usize)> {
    let first = &blocks.first()?.text;
    if is_field(first) {
        return Some((first.clone(), 1));
    }
    let joined = format!("{first} {}", blocks.get(1)?.text);
    if first.starts_with(char::is_alphabetic) && is_field(&joined) { Some((joined, 2)) } else { None }
}

/// A limit after this is one that the statement only speaks of.
fn ends_the_search(block: &PageBlock) -> bool {
    matches!(Title::of(&block.text), Some(Title::Input | Title::Constraints))
}

/// `: 1,5 seconds` as `1.5s`.
fn with_short_unit(amount: &str) -> String {
    const UNITS: [(&str, &[&str]); 5] = [
        ("ms", &["ms", "milli"]),
        ("s", &["sec", "秒", "сек"]),
        ("kb", &["kilo"]),
        ("mb", &["mega", "мега"]),
        ("gb", &["giga"]),
    ];
    let amount = amount.trim_start_matches(|c: char| !c.is_ascii_digit()).to_lowercase().replace(',', ".");
    let number = amount.trim_end_matches(|c: char| !c.is_ascii_digit());
    let unit = amount[number.len()..].trim_start_matches(|c: char| !c.is_alphabetic());
    let short = UNITS.iter().find(|(_, starts)| starts.iter().any(|start| unit.starts_with(start)));
    format!("{number}{}", short.map_or(unit, |(short, _)| short))
}

fn title(blocks: &[PageBlock], first_field: Option<usize>) -> Option<String> {
    const LONGEST: usize = 200;
    let before = &blocks[..first_field.unwrap_or(1).min(blocks.len())];
    let is_title = |block: &&PageBlock| Title::of(&block.text).is_none() && block.text.len() <= LONGEST;
    let heading = before.iter().filter(is_title).find(|block| block.kind == BlockKind::Heading);
    let above_limits = first_field.and(before.last()).filter(is_title);
    heading.or(above_limits).map(|block| block.text.clone())
}
