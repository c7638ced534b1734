//! Undoing what word processors and web pages do to an example's values, and saying so.
//!
//! A statement's values are ASCII, so a curly quote or an ellipsis shows what was there. Where it cannot, as with
//! a dash inside a string, the statement is refused.

use std::collections::BTreeMap;
use std::ops::Range;

use super::example::Spanned;
use super::literal::{Flaw, is_minus, straightened};
use super::transcript::Transcript;
use crate::diag::Diagnostic;
use crate::model::Value;
use crate::text::counted;

/// The repairs that were made: for each kind, where it was first needed and how often.
#[derive(Debug, Default)]
pub struct Repairs(BTreeMap<&'static str, (Range<usize>, usize)>);

impl Repairs {
    fn note(&mut self, repair: &'static str, span: Range<usize>) {
        self.0.entry(repair).or_insert((span, 0)).1 += 1;
    }

    /// The value that was meant by the one read from the transcript.
    pub fn mend(
        &mut self,
        transcript: &Transcript,
        Spanned { value, span, litter }: Spanned,
    ) -> Result<Value, Flaw> {
        if !litter.is_empty() {
            self.note("left out what follows an array's closing brace", litter);
        }
        let (mut open_quote, mut is_escaped) = (None, false);
        for (at, c) in transcript.text[span.clone()].char_indices().map(|(at, c)| (span.start + at, c)) {
            let (here, is_quoted) = (at..at + c.len_utf8(), open_quote.is_some());
            match c {
                _ if is_quoted && transcript.is_cut_at(at) => {
                    return Err(Flaw::new(here, "markup inside this string may have replaced some of it"));
                }
                _ if is_quoted && (is_minus(c) || c == char::REPLACEMENT_CHARACTER) => {
                    return Err(Flaw::new(here, format!("cannot tell what `{c}` stood for; type it again")));
                }
                _ if is_minus(c) => self.note("read a dash as a minus sign", here),
                _ if straightened(c) != c => self.note("read curly quotes as straight ones", here),
                'n' | 'r' | 't' if is_escaped => {
                    self.note("read a backslash and a letter as a control character", here)
                }
                '&' if starts_with_entity(&transcript.text[at..]) => {
                    self.note("kept an HTML entity as it is written", here)
                }
                '…' => self.note("read `…` as three dots", here),
                '\u{a0}' if is_quoted => self.note("read a no-break space as a space", here),
                _ if is_quoted && !c.is_ascii() => {
                    self.note("kept a character that is not ASCII as it is", here)
                }
                _ => {}
            }
            match straightened(c) {
                _ if is_escaped => {}
                quote if open_quote == Some(quote) => open_quote = None,
                quote @ ('"' | '\'') if !is_quoted => open_quote = Some(quote),
                _ => {}
            }
            is_escaped = c == '\\' && !is_escaped;
        }
        mended(value).ok_or_else(|| Flaw::new(span, "`…` stands for three dots, which are not one `char`"))
    }

    pub fn warnings(self, transcript: &Transcript) -> impl Iterator<Item = Diagnostic> {
        self.0.into_iter().map(|(repair, (first, count))| {
            let message = match count {
                1 => repair.to_owned(),
                _ => format!("{repair}, here and in {}", counted(count - 1, "more place")),
            };
            transcript.point(Diagnostic::warning(message), first)
        })
    }
}

/// In Markdown, `"&lt;"` may mean either four characters or one.
fn starts_with_entity(text: &str) -> bool {
    ["&lt;", "&gt;", "&amp;", "&quot;", "&nbsp;"].iter().any(|entity| text.starts_with(entity))
}

fn mended(value: Value) -> Option<Value> {
    let plain = |c| if c == '\u{a0}' { ' ' } else { straightened(c) };
    Some(match value {
        Value::Char('…') => return None,
        Value::Char(c) => Value::Char(plain(c)),
        Value::Str(text) => Value::Str(text.replace('…', "...").chars().map(plain).collect()),
        Value::Array(items) => Value::Array(items.into_iter().map(mended).collect::<Option<_>>()?),
        other => other,
    })
}
