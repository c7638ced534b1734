//! Messages for the user, each with its place in a file and its likely mend.
//!
//! Code that finds a mistake returns or collects a [`Diagnostic`] and prints nothing. So one run can show every
//! mistake in a stable order, and the terminal and each report can render the same message in their own way.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::text::{self, ReadError};

/// An error makes the run untrusted (exit code 2); the others are only shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// Something to tell the user. Its texts are raw: whoever shows them escapes them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// The likely mend.
    pub help: Option<String>,
    pub file: Option<PathBuf>,
    pub place: Option<Box<SourcePlace>>,
}

/// Where in its file a diagnostic points.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourcePlace {
    /// Counted from 1.
    pub line: usize,
    /// Counted in characters from 1.
    pub column: usize,
    /// The source line, or the part of a long one that is near the column.
    pub excerpt: String,
    /// The bytes of `excerpt` to underline.
    pub marked: Range<usize>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), help: None, file: None, place: None }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn note(message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::error(message) }
    }

    pub fn unreadable(path: &Path, cause: impl Into<ReadError>) -> Self {
        Self::error(format!("cannot read this file: {}", cause.into())).in_file(path)
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.to_owned()), ..self }
    }

    /// Points at bytes of a source's text.
    pub fn at(self, source: &Source, span: Range<usize>) -> Self {
        Self { place: Some(Box::new(source.place(span))), ..self.in_file(&source.path) }
    }

    /// Points at a whole line, counted from 1.
    pub fn at_line(self, source: &Source, line: usize) -> Self {
        self.at(source, source.line_start(line).unwrap_or(source.text.len())..source.text.len())
    }

    /// Suggests the known word nearest to a misspelt one, or else lists the known ones.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 32;
        let known: Vec<_> = known.into_iter().collect();
        match nearest(word, known.iter().copied()) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None if (1..=MOST_LISTED).contains(&known.len()) => {
                self.help(format!("expected one of `{}`", known.join("`, `")))
            }
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The message and its help on one line.
    pub fn summary(&self) -> String {
        match &self.help {
            Some(help) => format!("{}; {help}", self.message),
            None => self.message.clone(),
        }
    }
}

/// The known word that `word` most likely misspells.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = text::cut(word, 100).to_lowercase();
    known
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.82)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// A file's text, with LF line ends, that diagnostics can point into.
#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// Made when a line is first asked for. A file of short lines has many, so they are kept small.
    line_starts: OnceCell<Box<[u32]>>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: String) -> Self {
        Self { path: path.into(), text: text::unix_line_ends(text), line_starts: OnceCell::new() }
    }

    /// Reads a file in any encoding. One that had to be guessed adds a warning.
    pub fn read(path: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let decoded = text::read(path).map_err(|cause| Diagnostic::unreadable(path, cause))?;
        if decoded.is_guessed() {
            let guess = format!("this file is not Unicode; read as {}", decoded.encoding.name());
            warnings.push(Diagnostic::warning(guess).in_file(path).help("save it as UTF-8"));
        }
        Ok(Self::new(path, decoded.text))
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset)
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, number: usize) -> &str {
        self.line_start(number).and_then(|start| self.text[start..].lines().next()).unwrap_or_default()
    }

    fn line_start(&self, number: usize) -> Option<usize> {
        self.line_starts().get(number.saturating_sub(1)).map(|&start| start as usize)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.text.as_bytes());
            let mut starts = Vec::with_capacity(breaks.clone().count() + 1);
            starts.push(0);
            starts.extend(breaks.map_while(|at| u32::try_from(at + 1).ok()));
            starts.into()
        })
    }

    fn place(&self, span: Range<usize>) -> SourcePlace {
        const REACH: usize = 80;
        let text = &self.text;
        let start = text.floor_char_boundary(span.start);
        let line = self.line_of(start);
        let line_start = self.line_start(line).unwrap_or(0);
        let line_end = self.line_start(line + 1).map_or(text.len(), |next| next - 1);
        let from = text.ceil_char_boundary(line_start.max(start.saturating_sub(REACH)));
        let to = text.floor_char_boundary(line_end.min(start + REACH));
        let end = text.floor_char_boundary(span.end.clamp(start, to));
        SourcePlace {
            line,
            column: text[line_start..start].chars().count() + 1,
            excerpt: text[from..to].to_owned(),
            marked: start - from..end - from,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_counts_lines_and_characters() {
        let source = Source::new("a.toml", "one\r\n水 = two\nthree".into());
        let place = Diagnostic::error("").at(&source, 10..99).place.unwrap();
        assert_eq!((place.line, place.column), (2, 5));
        assert_eq!(&place.excerpt[place.marked], "two");
    }

    #[test]
    fn a_slip_gets_the_word_that_was_meant() {
        let help = |word| Diagnostic::error("").suggest(word, ["input", "expected"]).help.unwrap();
        assert_eq!(help("Expect"), "did you mean `expected`?");
        assert_eq!(help("zzz"), "expected one of `input`, `expected`");
    }
}
