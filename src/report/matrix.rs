//! The table of authors by problems that ends a run of several solutions on the terminal.

use std::collections::{HashMap, HashSet};

use anstyle::Style;

use super::grade::{Grade, sum_points};
use super::score_table::ScoreTable;
use super::style::{BOLD, DIM};
use super::table::{StyledCell, align};

/// The tables that compare a run's solutions: the matrix, and one by groups for each problem that has those.
pub fn tables(grades: &[Grade]) -> Vec<String> {
    // Unless it adds up an author's problems, the matrix has nothing to add to a table by groups.
    let adds_up = distinct(grades.iter().map(|grade| grade.author)).len() < grades.len();
    let in_matrix: Vec<_> =
        grades.iter().filter(|grade| adds_up || grade.grouped_score().is_none()).cloned().collect();
    let mut tables: Vec<_> = ScoreTable::all(grades).iter().map(ScoreTable::draw).collect();
    if is_worth_drawing(&in_matrix) {
        tables.push(draw(&in_matrix));
    }
    tables
}

/// Whether there is anything to compare: a problem with several solutions, or a folder of authors.
fn is_worth_drawing(grades: &[Grade]) -> bool {
    let shares_a_problem = grades.windows(2).any(|pair| pair[0].problem == pair[1].problem);
    shares_a_problem || grades.iter().any(|grade| grade.author != grade.solution)
}

/// One table of authors by problems, or one table a problem where no author solves two.
fn draw(grades: &[Grade]) -> String {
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
        row.extend(own.into_iter().map(grade_cell));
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

fn grade_cell(grade: Option<&Grade>) -> StyledCell {
    let Some(grade) = grade else { return StyledCell::new("-", DIM) };
    let (mark, style) = grade.mark();
    StyledCell::new(&format!("{mark} {:<3} {}/{}", grade.verdict, grade.accepted, grade.cases), style)
}
