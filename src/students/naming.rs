//! Which problem a student's file is named after.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::archive;
use crate::model::{name_key, snake_case};
use crate::paths;

/// The names of some problems, as keys.
pub struct ProblemNames(Vec<String>);

impl ProblemNames {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self(names.into_iter().map(name_key).collect())
    }

    /// The position of the problem that has this name, or had it before a copy's number was added.
    pub(super) fn exactly(&self, name: &str) -> Option<usize> {
        let position = |name: &str| self.0.iter().position(|key| *key == name_key(name));
        position(name).or_else(|| position(split_copy_number(name).0))
    }

    /// The problem that a file's name is, or else the nearest of its folders'.
    pub(super) fn exactly_in(&self, file: &Path, student: &str) -> Option<usize> {
        names_in(file, student).find_map(|name| self.exactly(&name))
    }

    /// The problem whose name is among the words of one of those, as in `hw1_sum_final.py` and `SumApp.java`.
    pub(super) fn among_words_of(&self, file: &Path, student: &str) -> Option<usize> {
        names_in(file, student).find_map(|name| self.among_words(&name))
    }

    fn among_words(&self, name: &str) -> Option<usize> {
        static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d+|[^\d_]+").unwrap());
        let name = snake_case(name);
        let words: Vec<_> = WORD.find_iter(&name).map(|word| word.as_str()).collect();
        let is_there = |key: &str| (0..words.len()).any(|first| starts_with_key(&words[first..], key));
        let found: Vec<_> = (0..self.0.len()).filter(|&problem| is_there(&self.0[problem])).collect();
        // `max_sum` is MaxSum's where there is one, and else it is in doubt.
        let holds_the_others =
            |&longest: &usize| found.iter().all(|&other| self.0[longest].contains(&self.0[other]));
        found.iter().copied().find(holds_the_others)
    }

    /// Parts `sum-s01`, `s01_sum` or `s01_sum_v2` into the student and the rest, by the longest problem that it names.
    pub(super) fn split_off(&self, name: &str) -> Option<(String, String)> {
        const SEPARATORS: [char; 3] = ['_', '-', ' '];
        let length_of = |problem: &str| self.0.iter().find(|key| **key == name_key(problem)).map(String::len);
        let mut splits = Vec::new();
        for (at, _) in name.match_indices(SEPARATORS) {
            let [before, after] = [&name[..at], &name[at..]].map(|part| part.trim_matches(SEPARATORS));
            let starts = after.match_indices(SEPARATORS).map(|(end, _)| &after[..end]).chain([after]);
            splits.extend(length_of(before).map(|length| (length, after, before)));
            splits.extend(starts.filter_map(length_of).max().map(|length| (length, before, after)));
        }
        splits.retain(|(_, student, _)| !student.is_empty());
        let (_, student, rest) = splits.into_iter().max_by_key(|&(length, ..)| length)?;
        Some((student.to_owned(), rest.to_owned()))
    }
}

/// Whether some of the first words, joined, are the key.
fn starts_with_key(words: &[&str], key: &str) -> bool {
    match words.split_first().and_then(|(first, rest)| Some((key.strip_prefix(first)?, rest))) {
        Some((rest_of_key, rest)) => rest_of_key.is_empty() || starts_with_key(rest, rest_of_key),
        None => false,
    }
}

/// A file's stem, and then its folders' names, nearest first. One that is named after the student says nothing, even
/// if the student is called Max.
fn names_in<'a>(file: &'a Path, student: &str) -> impl Iterator<Item = String> + use<'a> {
    let student = name_key(student);
    let folders = file.parent().into_iter().flat_map(paths::folder_names);
    let folders = folders.map(|name| archive::stem(name).unwrap_or(name).to_owned());
    [paths::stem(file)].into_iter().chain(folders.filter(move |name| name_key(name) != student))
}

/// Parts `sum-2`, as Canvas calls a later upload, or `sum (2)`, as a browser does. A first one has the number 0.
pub fn split_copy_number(stem: &str) -> (&str, u32) {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(.+?)(?:-([0-9]{1,3})| ?\(([0-9]{1,3})\))$").unwrap());
    match NUMBER.captures(stem).map(|found| found.extract()) {
        Some((_, [name, number])) => (name, number.parse().unwrap_or(0)),
        None => (stem, 0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROBLEMS: [&str; 5] = ["Sum", "Max", "MaxSum", "task1", "task10"];

    fn problem_of(file: &str) -> Option<&'static str> {
        let (names, file) = (ProblemNames::new(PROBLEMS), Path::new(file));
        Some(PROBLEMS[names.exactly_in(file, "max").or_else(|| names.among_words_of(file, "max"))?])
    }

    #[test]
    fn a_name_is_found_among_whole_words() {
        for (file, problem) in [
            ("max-1.py", Some("Max")),
            ("task-1.py", Some("task1")),
            ("hw_task10 (2).c", Some("task10")),
            ("SumApp.java", Some("Sum")),
            ("hw2_max_sum.py", Some("MaxSum")),
            ("Sum.tar.gz/src/max_util.c", Some("Sum")),
            ("sum_and_max.py", None),
            ("summary.py", None),
            ("Max/main.py", None),
        ] {
            assert_eq!(problem_of(file), problem, "{file}");
        }
    }

    #[test]
    fn a_student_is_what_is_left_of_the_longest_problem() {
        let split = |name| ProblemNames::new(PROBLEMS).split_off(name);
        assert_eq!(split("s01 - max_sum"), Some(("s01".into(), "max_sum".into())));
        assert_eq!(split("max_sum"), Some(("max".into(), "sum".into())));
        assert_eq!(split("s01"), None);
    }
}
