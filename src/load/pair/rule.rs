//! The one rule that gives an input its answer.
//!
//! Two files are a pair if their names have the same [rest](super::name::Name::rest), and wherever their paths
//! differ in a word, the first has a word of an input and the second a word of an answer. Words that both have
//! say nothing, so `in/sold_out.txt` is still an input.
//!
//! Where that allows a choice, an answer belongs to the input that is most like it, and an input takes the
//! nearest of the answers that belong to it.

use std::collections::HashMap;

use super::listing::DataFile;
use super::name::Meaning;
use crate::paths;

/// An input and its answers, by their positions among the files.
pub struct Pair {
    pub input: usize,
    pub answer: usize,
    /// Files such as `1.out` beside `1.ans`, which is where people keep a solution's own output.
    pub own_outputs: Vec<usize>,
}

/// Two files that the rule allows to be a pair. The likelier of two candidates sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    distance: Distance,
    input_has_no_word: bool,
    /// How many letters turn one name into the other.
    edits: usize,
    input: usize,
    answer: usize,
    /// The surest of the words that only the answer has.
    meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    folders_differ: bool,
    /// `out/1.out` belongs to `in/1.in` before it does to a `1.in` above both.
    folders_are_no_counterparts: bool,
    outlines_differ: bool,
}

pub fn pairs(files: &[DataFile]) -> Vec<Pair> {
    let mut alike = HashMap::<&str, Vec<usize>>::new();
    for (position, file) in files.iter().enumerate() {
        alike.entry(&file.name.rest).or_default().push(position);
    }
    let mut pairs: Vec<_> = alike.values().flat_map(|positions| pairs_among(files, positions)).collect();
    pairs.sort_by_key(|pair| pair.input);
    pairs
}

fn pairs_among(files: &[DataFile], positions: &[usize]) -> Vec<Pair> {
    let mut candidates = Vec::new();
    for &input in positions {
        candidates.extend(positions.iter().filter_map(|&answer| candidate(files, input, answer)));
    }
    candidates.sort_unstable();

    // An answer has one input, and no file is both.
    let mut claims: Vec<Candidate> = Vec::new();
    for new in candidates {
        let clashes =
            |old: &Candidate| old.answer == new.answer || old.answer == new.input || old.input == new.answer;
        if !claims.iter().any(clashes) {
            claims.push(new);
        }
    }

    claims.sort_by_key(|claim| (claim.input, claim.distance, claim.meaning, claim.edits));
    claims.chunk_by(|a, b| a.input == b.input).map(choose_answer).collect()
}

/// The first claim wins.
fn choose_answer(claims: &[Candidate]) -> Pair {
    let best = claims[0];
    let is_own_output = |other: &&Candidate| {
        best.meaning == Meaning::Answer && other.meaning == Meaning::Output && other.distance == best.distance
    };
    let own_outputs = claims[1..].iter().filter(is_own_output);
    Pair {
        input: best.input,
        answer: best.answer,
        own_outputs: own_outputs.map(|other| other.answer).collect(),
    }
}

fn candidate(files: &[DataFile], input: usize, answer: usize) -> Option<Candidate> {
    let (first, second) = (&files[input], &files[answer]);
    let (input_words, answer_words) = without_shared(&first.words, &second.words);
    let meaning = answer_words.iter().copied().min()?;
    if input_words.iter().any(|word| *word != Meaning::Input) || answer_words.contains(&Meaning::Input) {
        return None;
    }
    if (input_words.is_empty() && !may_be_input(first)) || !may_be_answer(second, first) {
        return None;
    }
    Some(Candidate {
        distance: Distance {
            folders_differ: first.folder() != second.folder(),
            folders_are_no_counterparts: !are_sorted_by_folder(first, second),
            outlines_differ: first.name.outline != second.name.outline,
        },
        input_has_no_word: input_words.is_empty(),
        edits: strsim::levenshtein(&first.name.text, &second.name.text),
        input,
        answer,
        meaning,
    })
}

/// The words that only the first has, and those that only the second has.
fn without_shared(first: &[Meaning], second: &[Meaning]) -> (Vec<Meaning>, Vec<Meaning>) {
    let (mut only_first, mut only_second) = (Vec::new(), second.to_vec());
    for word in first {
        match only_second.iter().position(|other| other == word) {
            Some(shared) => drop(only_second.remove(shared)),
            None => only_first.push(*word),
        }
    }
    (only_first, only_second)
}

/// For a file that has no word which its answer lacks: Polygon's `01` is an input, and `notes.txt` is none.
fn may_be_input(file: &DataFile) -> bool {
    let looks_like_one = match file.meaning() {
        Some(meaning) => meaning == Meaning::Input,
        None => file.name.is_numbered(),
    };
    looks_like_one && !paths::is_program(&file.path)
}

/// A compiled `a.out` is no answer to `a.in`. Nor is `sold_out.in` one to `sold.in`, though AtCoder's
/// `out/01.in` is one to `in/01.in`.
fn may_be_answer(file: &DataFile, input: &DataFile) -> bool {
    (!paths::has_extension(&file.path, "in") || are_sorted_by_folder(input, file))
        && !paths::is_program(&file.path)
}

/// Whether one lies in a folder such as `in/`, and the other in one such as `out/`.
fn are_sorted_by_folder(input: &DataFile, answer: &DataFile) -> bool {
    input.folder_meaning == Some(Meaning::Input)
        && answer.folder_meaning.is_some_and(|meaning| meaning != Meaning::Input)
}
