//! Parts of a large TOML file that are small enough to parse.
//!
//! The parser takes about 65 times the size of its text in memory, so it is never shown much at once. Its own
//! lexer, which takes none, finds where a file may be cut: between cases, and between the items of a long array.
//! What is still long in a part is left out of an [`Excerpt`], and read by itself.

use std::borrow::Cow;
use std::ops::Range;

use toml::de::DeValue;
use toml_parser::lexer::{Token, TokenKind};

/// About how many bytes are parsed at once.
pub const PART_SIZE: usize = 32 << 10;

/// The most that may remain of a part. Only a bracket or a quote that is never closed leaves so much.
pub const MAX_EXCERPT_SIZE: usize = 1 << 20;

/// Stands for a long array. No key takes a time, so code that overlooks one fails, and never sees an empty array.
const ARRAY_STAND_IN: &str = "00:00:00";

/// Text for the parser, with the way back to its places in the file.
pub struct Excerpt<'s> {
    pub text: Cow<'s, str>,
    pub offsets: Offsets,
}

/// An excerpt would be larger than [`MAX_EXCERPT_SIZE`].
pub struct TooLarge;

/// Turns positions in an excerpt into positions in the file.
#[derive(Debug, Clone, Default)]
pub struct Offsets {
    start: usize,
    /// For each thing that was left out: where its stand-in ends in the excerpt, and where it ends in the file.
    ends: Vec<(usize, usize)>,
}

impl Offsets {
    pub fn in_file(&self, span: Range<usize>) -> Range<usize> {
        self.position(span.start)..self.position(span.end)
    }

    fn position(&self, in_excerpt: usize) -> usize {
        let passed = self.ends.partition_point(|(end, _)| *end <= in_excerpt);
        match self.ends[..passed].last() {
            Some((end, end_in_file)) => end_in_file + (in_excerpt - end),
            None => self.start + in_excerpt,
        }
    }

    /// The place in the file of what the span is a stand-in for, if it is one.
    pub fn left_out(&self, span: Range<usize>) -> Option<Range<usize>> {
        let in_file = self.in_file(span.clone());
        (in_file.len() > span.len()).then_some(in_file)
    }
}

impl<'s> Excerpt<'s> {
    /// A part of the file that holds whole keys and tables.
    pub fn of(file: &'s str, part: Range<usize>) -> Result<Self, TooLarge> {
        if part.len() <= PART_SIZE {
            let offsets = Offsets { start: part.start, ends: Vec::new() };
            return Ok(Self { text: file[part].into(), offsets });
        }
        Self::shortened(file, part, "", "")
    }

    /// A part that holds some items of an array, as an array of its own.
    pub fn of_items(file: &'s str, part: Range<usize>) -> Result<Self, TooLarge> {
        Self::shortened(file, part, "[", "]")
    }

    fn shortened(file: &str, part: Range<usize>, open: &str, close: &str) -> Result<Self, TooLarge> {
        let long_things = long_things(file, part.clone());
        if part.len() - long_things.iter().map(|(span, _)| span.len()).sum::<usize>() > MAX_EXCERPT_SIZE {
            return Err(TooLarge);
        }
        let (mut text, mut copied) = (open.to_owned(), part.start);
        let mut offsets = Offsets { start: part.start - open.len(), ends: Vec::new() };
        for (span, stand_in) in long_things {
            text.extend([&file[copied..span.start], stand_in]);
            offsets.ends.push((text.len(), span.end));
            copied = span.end;
        }
        text.extend([&file[copied..part.end], close]);
        Ok(Self { text: text.into(), offsets })
    }

    /// Gives each long string in a parsed value its text back. Long arrays stay out, to be read in parts.
    pub fn restore_strings<'e>(&self, file: &'e str, node: &mut toml::Spanned<DeValue<'e>>) {
        let span = node.span();
        match node.get_mut() {
            DeValue::String(text) if let Some(span) = self.offsets.left_out(span) => {
                text.to_mut().clear();
                decode_string(&file[span], text);
            }
            DeValue::Array(items) => {
                for item in items.iter_mut() {
                    self.restore_strings(file, item);
                }
            }
            DeValue::Table(table) => {
                for (_, value) in table.iter_mut() {
                    self.restore_strings(file, value);
                }
            }
            _ => {}
        }
    }

    pub fn is_shortened(&self) -> bool {
        !self.offsets.ends.is_empty()
    }
}

/// The long strings, arrays, and runs of comments and white space in a part, each with its stand-in.
fn long_things(file: &str, part: Range<usize>) -> Vec<(Range<usize>, &'static str)> {
    let mut long = Vec::new();
    let (mut depth, mut array_start, mut blank_start) = (0_usize, 0, part.start);
    for (kind, span) in tokens(file, part) {
        if is_blank(kind) {
            continue;
        }
        let blank = blank_start..span.start;
        blank_start = span.end;
        if depth == 0 && blank.len() > PART_SIZE {
            long.push((blank.clone(), if file[blank].contains('\n') { "\n" } else { " " }));
        }
        match kind {
            TokenKind::LeftSquareBracket if depth == 0 => (depth, array_start) = (1, span.start),
            TokenKind::LeftSquareBracket => depth += 1,
            TokenKind::RightSquareBracket if depth > 0 => {
                depth -= 1;
                if depth == 0 && span.end - array_start > PART_SIZE {
                    long.push((array_start..span.end, ARRAY_STAND_IN));
                }
            }
            // A string with a mistake stays, so that the parser reports it.
            _ if depth == 0 && span.len() > PART_SIZE && decode_string(&file[span.clone()], &mut ()) => {
                long.push((span, "''"));
            }
            _ => {}
        }
    }
    long
}

/// Whether the token is a sound string.
fn decode_string<'s>(token: &'s str, text: &mut dyn toml_parser::decoder::StringBuilder<'s>) -> bool {
    let source = toml_parser::Source::new(token);
    let is_string = |token: &Token| token.kind().encoding().is_some();
    let Some(raw) = source.lex().next().filter(is_string).and_then(|token| source.get(token)) else {
        return false;
    };
    let mut error = None;
    let _always_a_string = raw.decode_scalar(text, &mut error);
    error.is_none()
}

/// Cuts a case file into parts of a few whole cases. A long case is a part by itself.
pub fn parts_of_cases(file: &str) -> Vec<Range<usize>> {
    let (mut parts, mut part) = (Vec::new(), 0..0);
    if file.len() > PART_SIZE {
        // The first case stays with the keys above it, so that the parser sees if they clash.
        for case_end in case_headers(file).skip(1).chain([file.len()]) {
            if case_end - part.start > PART_SIZE && !part.is_empty() {
                parts.push(part.clone());
                part.start = part.end;
            }
            part.end = case_end;
        }
    }
    parts.push(part.start..file.len());
    parts
}

/// Where each `[[case]]` stands that starts a line and is not inside a string.
fn case_headers(file: &str) -> impl Iterator<Item = usize> {
    let is_header = |text: &str| {
        let name = text.strip_prefix("[[").map(|rest| rest.trim_start_matches([' ', '\t']));
        let after = name.and_then(|name| name.strip_prefix("case"));
        after.is_some_and(|after| after.trim_start_matches([' ', '\t']).starts_with("]]"))
    };
    let starts_a_line = |at: usize| {
        let before = file[..at].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    };
    let brackets = tokens(file, 0..file.len()).filter(|(kind, _)| *kind == TokenKind::LeftSquareBracket);
    brackets.map(|(_, span)| span.start).filter(move |&at| is_header(&file[at..]) && starts_a_line(at))
}

/// The inside of a long array.
pub struct Items {
    /// Each holds a few whole items.
    pub parts: Vec<Range<usize>>,
    pub count: usize,
}

impl Items {
    pub fn of(file: &str, array: Range<usize>) -> Self {
        let inside = array.start + 1..array.end - 1;
        let (mut parts, mut part_start, mut count) = (Vec::new(), inside.start, 0);
        let (mut depth, mut is_in_item) = (0_usize, false);
        for (kind, span) in tokens(file, inside.clone()) {
            match kind {
                _ if is_blank(kind) || kind == TokenKind::Eof => continue,
                TokenKind::Comma if depth == 0 => {
                    is_in_item = false;
                    if span.end - part_start > PART_SIZE {
                        parts.push(part_start..span.end);
                        part_start = span.end;
                    }
                    continue;
                }
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    depth = depth.saturating_sub(1)
                }
                _ => {}
            }
            count += usize::from(!is_in_item);
            is_in_item = true;
        }
        parts.push(part_start..inside.end);
        Self { parts, count }
    }
}

/// The tokens of a part, with their places in the file.
fn tokens(file: &str, part: Range<usize>) -> impl Iterator<Item = (TokenKind, Range<usize>)> {
    let start = part.start;
    let in_file =
        move |token: Token| (token.kind(), start + token.span().start()..start + token.span().end());
    toml_parser::Source::new(&file[part]).lex().map(in_file)
}

fn is_blank(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Whitespace | TokenKind::Comment | TokenKind::Newline)
}
