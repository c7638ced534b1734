//! Solutions by problems, on the terminal.

use std::collections::{HashMap, HashSet};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::score::{Score, sum_points};
use super::style::{BAD, BOLD, DIM, GOOD, paint};
use crate::text::printable;

type Cell = (String, Style);

/// One table of authors by problems, or one table a problem where no author solves two.
pub fn draw(scores: &[Score]) -> String {
    let (problems, authors) =
        (distinct(scores, |score| score.problem), distinct(scores, |score| score.author));
    let is_diagonal = authors.len() == scores.len();
    if is_diagonal && problems.len() > 1 {
        return scores.chunk_by(|a, b| a.problem == b.problem).map(draw).collect::<Vec<_>>().join("\n\n");
    }
    let by_place: HashMap<_, _> = scores.iter().map(|score| ((score.author, score.problem), score)).collect();
    let heading = |text: &str| (printable(text).into_owned(), BOLD);
    let mut rows = vec![Vec::from_iter(
        ["solution"].iter().chain(&problems).chain(&["points"]).map(|text| heading(text)),
    )];
    for author in authors {
        let own: Vec<_> = problems.iter().map(|&problem| by_place.get(&(author, problem)).copied()).collect();
        let points = sum_points(own.iter().flatten().map(|score| score.points));
        let name = (printable(author).into_owned(), Style::new());
        rows.push(
            [name]
                .into_iter()
                .chain(own.into_iter().map(cell))
                .chain([(points.to_string(), Style::new())])
                .collect(),
        );
    }
    table(&rows)
}

/// In the order of first appearance.
fn distinct<'a>(scores: &[Score<'a>], key: fn(&Score<'a>) -> &'a str) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    scores.iter().map(key).filter(|key| seen.insert(*key)).collect()
}

fn cell(score: Option<&Score>) -> Cell {
    let Some(score) = score else { return ("-".into(), DIM) };
    let (mark, style) = if score.is_as_expected { ('✓', GOOD) } else { ('✗', BAD) };
    (format!("{mark} {:<3} {}/{}", score.verdict, score.accepted, score.judged), style)
}

fn table(rows: &[Vec<Cell>]) -> String {
    let columns = rows.first().map_or(0, Vec::len);
    let mut widths: Vec<_> =
        (0..columns).map(|column| rows.iter().map(|row| row[column].0.width()).max().unwrap_or(0)).collect();
    widths.pop();
    let line = |row: &Vec<Cell>| {
        let padding = row.iter().zip(&widths).map(|((text, _), width)| " ".repeat(width - text.width() + 2));
        let cells = row.iter().zip(padding.chain([String::new()]));
        cells.map(|((text, style), padding)| paint(*style, text) + &padding).collect::<String>()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
