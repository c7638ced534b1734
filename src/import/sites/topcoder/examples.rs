//! Finding every example of a statement, and making sure that none is passed over.
//!
//! Examples are numbered, except in a copy of the website. An explanation may hold a numbered list or a value of
//! its own, so something is an example only if it reads as one, and an answer that is left over is an error.

use std::ops::Range;

use super::example::{self, Written};
use super::literal::{Flaw, LiteralCursor, straightened};
use super::words::{self, is_colon, unbulleted};
use crate::import::page::lines;
use crate::model::{Signature, Type};

/// An example with the number that the statement gives it, or else its position from 0.
pub type Numbered<'a> = (usize, Written<'a>);

/// Reads the examples that follow `start`. There is at least one.
pub fn read<'a>(text: &'a str, start: usize, signature: &Signature) -> Result<Vec<Numbered<'a>>, Flaw> {
    let examples = match numbered(text, start, signature)? {
        examples if examples.is_empty() => unnumbered(text, start, signature)?,
        examples => examples,
    };
    let label = examples.first().and_then(|(_, first)| first.foreign_label);
    if let Some((_, odd)) =
        examples.iter().find(|(_, other)| other.foreign_label.is_some_and(|own| Some(own) != label))
    {
        return Err(Flaw::new(odd.span.clone(), "expected `Returns:` after this example's last argument"));
    }
    let gap_starts = [start].into_iter().chain(examples.iter().map(|(_, example)| example.span.end));
    let gap_ends = examples.iter().map(|(_, example)| example.span.start).chain([text.len()]);
    if let Some(stray) = gap_starts.zip(gap_ends).find_map(|(from, to)| stray_answer(text, from..to, label)) {
        return Err(Flaw::new(stray, "cannot tell the number and the arguments that this answer belongs to"));
    }
    if examples.is_empty() {
        return Err(Flaw::new(start..start, "no example follows: expected arguments, and then `Returns:`"));
    }
    Ok(examples)
}

/// The start of a line such as `0)`, `(1)` or `Example 2`.
struct Marker {
    number: usize,
    span: Range<usize>,
    style: MarkerStyle,
}

/// What tells the markers of examples from those of a list inside an explanation.
#[derive(Clone, Copy, PartialEq)]
struct MarkerStyle {
    close: Option<char>,
    is_alone: bool,
    leads_word: bool,
}

impl Marker {
    fn of(start: usize, line: &str) -> Option<Self> {
        let titled = words::after(words::EXAMPLE, unbulleted(line));
        let mut cursor =
            LiteralCursor { text: line, at: line.len() - titled.unwrap_or(line.trim_start()).len() };
        cursor.take_while(|c| " #(（".contains(c));
        let number = cursor.take_while(|c| c.is_ascii_digit()).parse().ok()?;
        let close = cursor.take(|c| ")）.".contains(c) || is_colon(c));
        let is_closed = match close {
            Some(')' | '）') => true,
            Some('.') => cursor.rest().chars().next().is_none_or(char::is_whitespace),
            _ => titled.is_some(),
        };
        if !is_closed {
            return None;
        }
        let rest = cursor.rest().trim_start();
        let style = MarkerStyle {
            close,
            is_alone: rest.is_empty(),
            leads_word: rest.starts_with(char::is_alphabetic),
        };
        Some(Self { number, span: start..start + cursor.at, style })
    }

    /// Whether an example has to follow, given how the one before was marked.
    fn promises_example(&self, before: Option<MarkerStyle>) -> bool {
        let own = self.style;
        match before {
            Some(before) => own == before || (own.is_alone && own.close == before.close),
            None => own.is_alone || (own.close != Some('.') && !own.leads_word),
        }
    }
}

fn numbered<'a>(text: &'a str, start: usize, signature: &Signature) -> Result<Vec<Numbered<'a>>, Flaw> {
    let mut examples: Vec<Numbered> = Vec::new();
    // Why the example that is due could not be read. A later line may still turn out to be its marker.
    let mut doubt = None;
    let mut style = None;
    for marker in lines(text, start..text.len()).filter_map(|(start, line)| Marker::of(start, line)) {
        let (number, last) = (marker.number, examples.last());
        if last.is_some_and(|(_, last)| marker.span.start < last.span.end) {
            continue;
        }
        let is_due = last.map_or(number <= 1, |(last, _)| number == last + 1);
        match example::read(LiteralCursor { text, at: marker.span.end }, signature) {
            Ok(example) if is_due && doubt.as_ref().is_none_or(|(doubted, _)| *doubted == number) => {
                doubt = None;
                style = Some(marker.style);
                examples.push((number, Written { span: marker.span.start..example.span.end, ..example }));
            }
            Ok(_) => {
                let message = format!("example {number} is out of sequence: one is missing or repeated");
                return Err(doubt.map_or(Flaw::new(marker.span, message), |(_, flaw)| flaw));
            }
            Err(flaw) if is_due && marker.promises_example(style) => {
                doubt.get_or_insert((number, flaw));
            }
            Err(_) => {}
        }
    }
    doubt.map_or(Ok(examples), |(_, flaw)| Err(flaw))
}

/// The website, copied as text, drops the numbers and runs an explanation into the next example.
fn unnumbered<'a>(text: &'a str, start: usize, signature: &Signature) -> Result<Vec<Numbered<'a>>, Flaw> {
    let opens = |c| match signature.params.first().map(|param| &param.ty) {
        Some(Type::Array(_)) => c == '{',
        Some(Type::String) => straightened(c) == '"',
        _ => false,
    };
    let mut examples = Vec::new();
    // Arguments with no answer: where they end, and why. They may yet turn out to overlap a whole example.
    let mut doubt: Option<(usize, Flaw)> = None;
    let (mut read_to, mut previous) = (start, '\n');
    for (at, c) in text[start..].char_indices().map(|(at, c)| (start + at, c)) {
        let starts_line = previous == '\n' && c != '\n';
        let may_start = at >= read_to && (starts_line || (opens(c) && previous != '\\'));
        // Indentation is passed over here, so that a run of blank lines is scanned once.
        if !(c.is_whitespace() && previous == '\n') {
            previous = c;
        }
        if !may_start || c.is_whitespace() {
            continue;
        }
        let cursor = LiteralCursor { text, at };
        match example::read(cursor, signature) {
            Ok(example) if example.foreign_label.is_none() => {
                if let Some((_, flaw)) = doubt.take().filter(|(end, _)| *end <= at) {
                    return Err(flaw);
                }
                read_to = example.span.end;
                examples.push((examples.len(), example));
            }
            Err(flaw) if doubt.is_none() => {
                doubt = end_of_lone_arguments(cursor, signature, starts_line).map(|end| (end, flaw));
            }
            _ => {}
        }
    }
    doubt.map_or(Ok(examples), |(_, flaw)| Err(flaw))
}

/// Where the arguments at the cursor end, if they look like an example's and not like a part of an explanation.
fn end_of_lone_arguments(
    mut cursor: LiteralCursor,
    signature: &Signature,
    starts_line: bool,
) -> Option<usize> {
    let is_array = cursor.rest().starts_with('{');
    // Two arguments on lines of their own are enough to tell.
    let telling = &signature.params[..signature.params.len().min(2)];
    let are_read = example::arguments(&mut cursor, telling).is_ok();
    let rest = cursor.rest().trim_start_matches([' ', '\t']);
    let stand_alone = are_read && (starts_line || is_array) && rest.starts_with('\n');
    let are_cut_short = is_array && rest.trim_start().is_empty();
    if stand_alone || are_cut_short { Some(cursor.at) } else { None }
}

/// The label of an answer, in text that was taken for an explanation.
fn stray_answer(text: &str, gap: Range<usize>, foreign_label: Option<&str>) -> Option<Range<usize>> {
    lines(text, gap).find_map(|(start, line)| {
        let content = unbulleted(line).trim_end();
        let rest = words::after(words::RETURNS, content).or_else(|| content.strip_prefix(foreign_label?));
        let is_label = rest.is_some_and(|rest| rest.trim_start().starts_with(is_colon))
            || words::after(&["output"], content)
                .is_some_and(|rest| rest.is_empty() || rest.contains("Returns"));
        let column = match ["Returns:", "would return:"].iter().find_map(|label| line.find(label)) {
            None if is_label => line.len() - unbulleted(line).len(),
            found => found?,
        };
        Some(start + column..start + line.len())
    })
}

/// The lines of prose between an example and what follows it.
pub fn explanation(text: &str) -> Option<String> {
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let lines = lines
        .take_while(|line| words::after(words::FOOTER, line.trim_start()).is_none())
        .filter(|line| words::after(words::REASON, line.trim_start()).is_none_or(|rest| rest.len() > 1))
        .map(|line| line.trim_start_matches('\t'));
    Some(lines.collect::<Vec<_>>().join("\n").trim().to_owned()).filter(|prose| !prose.is_empty())
}
