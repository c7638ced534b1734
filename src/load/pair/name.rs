//! What the name of a file or a folder says about a test.
//!
//! `Input03.txt` is the word `input`, the rest `03`, and an ending that says nothing. Pairing compares the
//! rests of two names and then their words, so no site's layout needs a rule of its own.

use std::ffi::OsStr;
use std::path::Path;

use crate::text;

/// The words of an input, each with the word that a new answer gets in its place.
const INPUT_WORDS: [(&str, &str); 5] =
    [("in", "out"), ("inp", "out"), ("input", "output"), ("inputs", "outputs"), ("stdin", "stdout")];
/// Words that only a right answer has.
const ANSWER_WORDS: [&str; 4] = ["ans", "answer", "answers", "expected"];
/// Words of an answer that a solution's own saved output may have too.
const OUTPUT_WORDS: [&str; 4] = ["out", "output", "outputs", "stdout"];
/// Words that mean an answer only as an extension. Polygon's is `a`.
const ANSWER_EXTENSIONS: [&str; 4] = ["a", "ok", "sol", "exp"];
/// Extensions of plain data, which tell no two tests apart.
const PLAIN_EXTENSIONS: [&str; 2] = ["txt", "dat"];

/// What a word means. Of two answers to one input, the one whose meaning comes first here is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Answer,
    Output,
    AnswerExtension,
    Input,
}

#[derive(Debug, Clone)]
pub struct Name {
    pub text: String,
    /// The meanings of its words, in order.
    pub words: Vec<Meaning>,
    /// All else that it says, in lower case. An input and its answer have the same rest.
    pub rest: String,
    /// The name in lower case with a `*` for its words: `*03.txt`.
    pub outline: String,
}

impl Name {
    /// The name of the last component of a path.
    pub fn of(path: &Path) -> Self {
        let text = text::lossless(path.file_name().map_or(&[], OsStr::as_encoded_bytes)).into_owned();
        let (mut words, mut rest, mut outline) = (Vec::new(), String::new(), String::new());
        let pieces = pieces(&text);
        for (position, piece) in pieces.iter().enumerate() {
            let piece = piece.to_lowercase();
            let follows_a_dot = position > 0 && pieces[position - 1] == ".";
            if let Some(meaning) = meaning_of(&piece, follows_a_dot && position + 1 == pieces.len()) {
                words.push(meaning);
                // `expected_output` stands where one word would.
                match outline.trim_end_matches(is_separator) {
                    before if before.ends_with('*') => outline.truncate(before.len()),
                    _ => outline.push('*'),
                }
                continue;
            }
            outline.push_str(&piece);
            let is_plain_extension = follows_a_dot && PLAIN_EXTENSIONS.contains(&piece.as_str());
            if !is_plain_extension && !piece.starts_with(is_separator) {
                rest.push_str(&piece);
                rest.push(' ');
            }
        }
        Self { text, words, rest, outline }
    }

    /// Whether it is nothing but words, as `in`, `expected_output` and `input.txt` are.
    pub fn is_only_words(&self) -> bool {
        self.rest.is_empty() && !self.words.is_empty()
    }

    /// Whether a file of this name may hold a test as it stands, unlike `input.py` or `1.in.gz`.
    pub fn is_plain_data(&self) -> bool {
        let Some((_, extension)) = self.text.rsplit_once('.') else { return true };
        let extension = extension.to_lowercase();
        is_number(&extension)
            || PLAIN_EXTENSIONS.contains(&extension.as_str())
            || pieces(&extension).first().is_some_and(|piece| meaning_of(piece, true).is_some())
    }

    pub fn is_numbered(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }

    pub fn numbers(&self) -> impl Iterator<Item = &str> {
        pieces(&self.text).into_iter().filter(|piece| is_number(piece))
    }

    /// What `in1.txt` and `in20.txt` share: the name with a `#` for each number.
    pub fn series(&self) -> String {
        pieces(&self.text).into_iter().map(|piece| if is_number(piece) { "#" } else { piece }).collect()
    }

    /// What files of one test are likely to share, however else they are named: its numbers, or its stem.
    pub fn label(&self) -> String {
        if self.is_numbered() {
            self.numbers().map(|number| number.trim_start_matches('0')).collect::<Vec<_>>().join(" ")
        } else {
            self.text.split('.').next().unwrap_or_default().to_lowercase()
        }
    }

    /// This name with the numbers of another, which has as many.
    pub fn renumbered(&self, like: &Self) -> String {
        let mut numbers = like.numbers();
        let renumber = |piece| if is_number(piece) { numbers.next().unwrap_or(piece) } else { piece };
        pieces(&self.text).into_iter().map(renumber).collect()
    }

    /// This name with its last word of an input turned into that of an answer, if it has one.
    pub fn as_answer(&self) -> Option<String> {
        let mut pieces = pieces(&self.text);
        let (piece, (_, counterpart)) = pieces.iter_mut().rev().find_map(|piece| {
            let word = INPUT_WORDS.into_iter().find(|(word, _)| piece.eq_ignore_ascii_case(word))?;
            Some((piece, word))
        })?;
        *piece = counterpart;
        Some(pieces.concat())
    }
}

fn meaning_of(piece: &str, is_extension: bool) -> Option<Meaning> {
    if INPUT_WORDS.iter().any(|(word, _)| piece == *word) {
        Some(Meaning::Input)
    } else if ANSWER_WORDS.contains(&piece) {
        Some(Meaning::Answer)
    } else if OUTPUT_WORDS.contains(&piece) {
        Some(Meaning::Output)
    } else if is_extension && ANSWER_EXTENSIONS.contains(&piece) {
        Some(Meaning::AnswerExtension)
    } else {
        None
    }
}

/// Cuts a name into words, numbers and single other characters: `testInput12.txt` is `test`, `Input`, `12`,
/// `.` and `txt`.
fn pieces(name: &str) -> Vec<&str> {
    let belong_together = |a: char, b: char| {
        let starts_a_word = a.is_lowercase() && b.is_uppercase();
        (a.is_ascii_digit() && b.is_ascii_digit())
            || (a.is_alphabetic() && b.is_alphabetic() && !starts_a_word)
    };
    let (mut pieces, mut start, mut previous) = (Vec::new(), 0, None);
    for (at, c) in name.char_indices() {
        if previous.is_some_and(|previous| !belong_together(previous, c)) {
            push_piece(&name[start..at], &mut pieces);
            start = at;
        }
        previous = Some(c);
    }
    push_piece(&name[start..], &mut pieces);
    pieces
}

/// `input` and `output` are too long to end another word by chance, so `sampleinput` is two pieces.
fn push_piece<'a>(piece: &'a str, pieces: &mut Vec<&'a str>) {
    for word in ["input", "output"] {
        if let Some((before, ending)) = piece.split_at_checked(piece.len().saturating_sub(word.len()))
            && !before.is_empty()
            && ending.eq_ignore_ascii_case(word)
        {
            return pieces.extend([before, ending]);
        }
    }
    pieces.push(piece);
}

fn is_number(piece: &str) -> bool {
    piece.starts_with(|c: char| c.is_ascii_digit())
}

fn is_separator(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | ' ')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Name {
        Name::of(Path::new(text))
    }

    #[test]
    fn a_name_is_its_words_and_the_rest() {
        let expected = name("Test12_expectedOutput.txt");
        assert_eq!(expected.words, [Meaning::Answer, Meaning::Output]);
        assert_eq!((expected.rest.as_str(), expected.outline.as_str()), ("test 12 ", "test12_*.txt"));
        assert_eq!(name("sampleinput.txt").rest, name("sample.out").rest);
        assert_ne!(name("1_1.in").rest, name("11.in").rest);
    }

    #[test]
    fn a_word_inside_another_is_none() {
        for text in ["main.txt", "index", "outer1", "trans.txt", "a.txt", "sol.cpp", "print"] {
            assert_eq!(name(text).words, [], "{text}");
        }
    }
}
