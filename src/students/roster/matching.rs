//! Which row of the roster each submission is.
//!
//! A roster has numbers and addresses where an export has names, so every column that tells who a student is counts.
//! A grade in the wrong row is worse than a row too many, so only a match that is the only one both ways is taken.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::{Column, Roster, Row};
use crate::diag::Diagnostic;
use crate::students::archive;
use crate::students::entries::Submission;

const SEPARATORS: [char; 4] = ['_', '-', ' ', ','];
/// A student who put so many digits in a file's name meant their own number.
const SURE_DIGITS: usize = 5;

/// A student of the roster.
pub(in crate::students) struct Listed<'a> {
    /// For the gradebook.
    pub name: String,
    pub submission: Option<usize>,
    /// Whether only a number ties the submission to them.
    pub is_matched_by_number: bool,
    row: &'a Row,
}

impl Roster {
    pub(in crate::students) fn match_with(
        &self,
        submissions: &[Submission],
        warnings: &mut Vec<Diagnostic>,
    ) -> Vec<Listed<'_>> {
        let mut listed = self.students(self.naming_column(submissions), warnings);
        let keys_of_cells = |student: &Listed| {
            self.telling_cells(student.row)
                .iter()
                .chain([&student.name])
                .flat_map(|cell| keys(cell))
                .collect()
        };
        let loose_keys =
            |submission: &Submission| names_of(submission).iter().map(|name| key(name)).collect();
        // From the surest sign to the least sure.
        pair_off(&mut listed, submissions, |student| vec![student.name.clone()], names_of, |_, _| true);
        pair_off(&mut listed, submissions, |student| vec![key(&student.name)], loose_keys, |_, _| true);
        pair_off(&mut listed, submissions, keys_of_cells, loose_keys, |_, _| true);
        listed.iter_mut().for_each(|student| student.is_matched_by_number = student.submission.is_none());
        let may_be_theirs =
            |student: &Listed, submission: &Submission| self.may_be_named(student.row, submission);
        pair_off(&mut listed, submissions, keys_of_cells, numbered_parts, may_be_theirs);

        if let (Some(first), true) = (listed.first(), self.columns.is_empty())
            && first.submission.is_none()
        {
            let doubt =
                Diagnostic::warning("this row is taken for a student").at_line(&self.source, first.row.line);
            warnings.push(doubt.help("if it is the header, call a column `id`, `username` or `email`"));
        }
        listed
    }

    /// A platform's number for one student may be the school's for another. So where both the row and the submission
    /// have a name, those must have a word in common.
    fn may_be_named(&self, row: &Row, submission: &Submission) -> bool {
        let is_a_word =
            |word: &String| word.len() > 1 && !word.contains(|digit: char| digit.is_ascii_digit());
        let words_of = |name: &str| Vec::from_iter(name.split(SEPARATORS).map(key).filter(is_a_word));
        let named = self
            .columns
            .iter()
            .enumerate()
            .filter(|(_, column)| !column.is_unique() && **column != Column::Other);
        let (listed, own): (Vec<_>, _) = (
            named.flat_map(|(position, _)| words_of(row.cell(position))).collect(),
            words_of(&submission.owner.name),
        );
        let has_a_long_number =
            submission.owner.name.split(SEPARATORS).any(|part| digits_in(part) >= SURE_DIGITS);
        has_a_long_number
            || listed.is_empty()
            || own.is_empty()
            || listed.iter().any(|word| own.concat().contains(word))
    }

    /// Of the columns that are unique, the one that most submissions are named by. Without one, the first.
    fn naming_column(&self, submissions: &[Submission]) -> usize {
        let names: HashSet<_> = submissions.iter().flat_map(names_of).map(|name| key(&name)).collect();
        let preference = |&column: &usize| {
            let filled = self.rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
            let matches = filled.clone().filter(|cell| names.contains(&key(cell))).count();
            (Reverse(matches), Reverse(filled.count()), self.columns[column])
        };
        let unique = (0..self.columns.len()).filter(|&column| self.columns[column].is_unique());
        let first_filled =
            || self.rows.iter().filter_map(|row| row.cells.iter().position(|cell| !cell.is_empty())).min();
        unique
            .min_by_key(preference)
            .or_else(|| self.first_distinct_column())
            .or_else(first_filled)
            .unwrap_or(0)
    }

    /// Under headings in another language, the first column may hold first names, which students share.
    fn first_distinct_column(&self) -> Option<usize> {
        let rows: HashSet<_> = self.rows.iter().map(|row| &row.cells).collect();
        let is_distinct = |&column: &usize| {
            let cells: HashSet<_> = self.rows.iter().map(|row| row.cell(column)).collect();
            cells.len() == rows.len() && !cells.contains("")
        };
        (0..self.rows[0].cells.len())
            .find(is_distinct)
            .filter(|_| self.columns.iter().all(|&column| column == Column::Other))
    }

    fn students(&self, column: usize, warnings: &mut Vec<Diagnostic>) -> Vec<Listed<'_>> {
        let (mut listed, mut seen) = (Vec::new(), HashMap::new());
        for row in &self.rows {
            let warning = |message: String| Diagnostic::warning(message).at_line(&self.source, row.line);
            let Some(name) = self.name_in(row, column) else {
                warnings.push(warning("this row names no student, and is passed over".into()));
                continue;
            };
            match seen.insert(name.clone(), row) {
                Some(earlier) if earlier.cells == row.cells => {}
                Some(earlier) => warnings
                    .push(warning(format!("`{name}` is on line {} too, and gets one row", earlier.line))),
                None => listed.push(Listed { name, row, submission: None, is_matched_by_number: false }),
            }
        }
        listed
    }

    /// Someone who lacks the usual entry, such as a user name, goes by another.
    fn name_in(&self, row: &Row, column: usize) -> Option<String> {
        if matches!(self.columns.get(column), Some(Column::FirstName | Column::LastName)) {
            return self.full_name(row);
        }
        let others = (0..self.columns.len()).filter(|&other| self.columns[other].is_unique());
        let mut cells = [column].into_iter().chain(others).map(|column| row.cell(column));
        let is_a_name =
            |cell: &&str| cell.contains(char::is_alphanumeric) && !cell.eq_ignore_ascii_case("total");
        cells.find(|cell| !cell.is_empty()).filter(is_a_name).map(String::from)
    }

    fn full_name(&self, row: &Row) -> Option<String> {
        let part = |wanted| Some(row.cell(self.columns.iter().position(|&column| column == wanted)?));
        let parts = [Column::FirstName, Column::LastName].into_iter().filter_map(part);
        Some(Vec::from_iter(parts).join(" ").trim().to_owned()).filter(|name| !name.is_empty())
    }

    /// Under a heading that is not known, only several words can be a name: a number may be a grade or a group.
    fn telling_cells(&self, row: &Row) -> Vec<String> {
        let is_telling = |&(position, cell): &(usize, &String)| {
            self.columns.get(position).is_some_and(|&column| column <= Column::Name)
                || cell.contains([' ', '@'])
        };
        let cells = row.cells.iter().enumerate().filter(is_telling).map(|(_, cell)| cell.clone());
        // Two unknown columns at the start are often a first and a last name.
        let first_two = || format!("{} {}", row.cell(0), row.cell(1));
        cells
            .chain(self.full_name(row).or_else(|| Some(first_two()).filter(|name| digits_in(name) == 0)))
            .collect()
    }
}

/// Pairs each student and submission that are still free and have a key in common, if neither has one with another.
fn pair_off(
    listed: &mut [Listed],
    submissions: &[Submission],
    keys_of_student: impl Fn(&Listed) -> Vec<String>,
    keys_of_submission: impl Fn(&Submission) -> Vec<String>,
    may_match: impl Fn(&Listed, &Submission) -> bool,
) {
    let taken: HashSet<_> = listed.iter().filter_map(|student| student.submission).collect();
    let mut by_key = HashMap::<_, Vec<_>>::new();
    for position in (0..submissions.len()).filter(|position| !taken.contains(position)) {
        for key in keys_of_submission(&submissions[position]).into_iter().filter(|key| !key.is_empty()) {
            by_key.entry(key).or_default().push(position);
        }
    }
    let matches_of = |student: &Listed| -> BTreeSet<usize> {
        let keys = if student.submission.is_none() { keys_of_student(student) } else { Vec::new() };
        let positions = keys.iter().filter_map(|key| by_key.get(key)).flatten().copied();
        positions.filter(|&position| may_match(student, &submissions[position])).collect()
    };
    let matches: Vec<_> = listed.iter().map(matches_of).collect();
    let mut claims = vec![0; submissions.len()];
    matches.iter().flatten().for_each(|&position| claims[position] += 1);
    for (student, matches) in listed.iter_mut().zip(matches) {
        if let Some(&only) = matches.first().filter(|&&first| matches.len() == 1 && claims[first] == 1) {
            student.submission = Some(only);
        }
    }
}

/// The student's name, and their first entry's whole.
fn names_of(submission: &Submission) -> Vec<String> {
    let entry = submission.entries[0].file_name();
    vec![submission.owner.name.clone(), archive::stem(&entry).unwrap_or(&entry).to_owned()]
}

/// The platform's number for the student, each part of their name that has a number, and what follows the first if it is
/// such a part, as in `hw1-user`. The `2` of `user_2` is no student's number.
fn numbered_parts(submission: &Submission) -> Vec<String> {
    let name = &submission.owner.name;
    let is_numbered = |part: &&str| digits_in(part) > 0 && part.len() > 2 && !part.starts_with('(');
    let rest = name.split_once(SEPARATORS).filter(|(first, _)| is_numbered(first)).map(|(_, rest)| rest);
    name.split(SEPARATORS)
        .filter(is_numbered)
        .chain(rest)
        .chain(submission.owner.id.as_deref())
        .map(key)
        .collect()
}

fn digits_in(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// The keys that a cell may be matched by: an address less its domain too, a name in either order, and the number of
/// Moodle's `Participant 73`.
fn keys(cell: &str) -> Vec<String> {
    const MOST_WORDS: usize = 8;
    let mut words: Vec<_> = cell.split([' ', ',']).filter(|word| !word.is_empty()).take(MOST_WORDS).collect();
    let mut keys = vec![key(cell)];
    keys.extend(cell.split_once('@').map(|(user, _)| key(user)));
    keys.extend(
        words.get(1).filter(|last| words.len() == 2 && digits_in(last) == last.len()).map(|last| key(last)),
    );
    for _ in 1..words.len() {
        words.rotate_left(1);
        keys.push(key(&words.concat()));
    }
    keys
}

/// Only letters and digits count: no accents, no letter case, and none of the zeros that a spreadsheet drops.
fn key(name: &str) -> String {
    let letters = name.nfkd().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase);
    letters.skip_while(|&character| character == '0').collect()
}
