//! The table of authors by problems that ends a run of several solutions on the terminal.

use std::collections::{HashMap, HashSet};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::grade::{Grade, sum_points};
use super::style::{BAD, BOLD, CAUTION, DIM, GOOD, paint};
use crate::model::Verdict;
use crate::text::printable;

const COLUMN_GAP: usize = 2;

struct StyledCell {
    text: String,
    style: Style,
}

/// Whether there is anything to compare: a problem with several solutions, or a folder of authors.
pub fn is_worth_drawing(grades: &[Grade]) -> bool {
    let shares_a_problem = grades.windows(2).any(|pair| pair[0].problem == pair[1].problem);
    shares_a_problem || grades.iter().any(|grade| grade.author != grade.solution)
}

/// One table of authors by problems, or one table a problem where no author solves two.
pub fn draw(grades: &[Grade]) -> String {
    let problems = distinct(grades.iter().map(|grade| grade.problem));
    let authors = distinct(grades.iter().map(|grade| grade.author));
    if authors.len() == grades.len() && problems.len() > 1 {
        let tables: Vec<_> = grades.chunk_by(|a, b| a.problem == b.problem).map(draw).collect();
        return tables.join("\n\n");
    }

    let headings = ["solution"].iter().chain(&problems).chain(&["points"]);
    let mut rows = vec![Vec::from_iter(headings.map(|heading| StyledCell::new(heading, BOLD)))];
    let by_place: HashMap<_, _> = grades.iter().map(|grade| ((grade.author, grade.problem), grade)).collect();
    for author in authors {
        let own: Vec<_> = problems.iter().map(|&problem| by_place.get(&(author, problem)).copied()).collect();
        let points = sum_points(own.iter().flatten().map(|grade| grade.points));
        let mut row = vec![StyledCell::new(author, Style::new())];
        row.extend(own.into_iter().map(StyledCell::of_grade));
        row.push(StyledCell::new(&points.to_string(), Style::new()));
        rows.push(row);
    }
    align(&rows)
}

/// In the order of first appearance.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}

impl StyledCell {
    fn new(text: &str, style: Style) -> Self {
        Self { text: printable(text).into_owned(), style }
    }

    fn of_grade(grade: Option<&Grade>) -> Self {
        let Some(grade) = grade else { return Self::new("-", DIM) };
        let (mark, style) = match grade.verdict {
            _ if grade.is_as_expected => ('✓', GOOD),
            Verdict::Skipped => ('?', CAUTION),
            _ => ('✗', BAD),
        };
        Self { text: format!("{mark} {:<3} {}/{}", grade.verdict, grade.accepted, grade.cases), style }
    }
}

fn align(rows: &[Vec<StyledCell>]) -> String {
    let columns = rows.first().map_or(0, Vec::len);
    let width_of = |column: usize| rows.iter().map(|row| row[column].text.width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..columns).map(width_of).collect();
    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(&widths) {
            line += &paint(cell.style, &cell.text);
            line += &" ".repeat(width - cell.text.width() + COLUMN_GAP);
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}
