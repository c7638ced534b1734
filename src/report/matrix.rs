//! The table of authors by problems that ends a run of several solutions on the terminal.

use anstyle::Style;

use super::grade::Grade;
use super::gradebook::Gradebook;
use super::score_table::ScoreTable;
use super::style::{BOLD, DIM};
use super::table::{StyledCell, align};
use crate::model::Report;

/// The tables that compare a run's solutions: the matrix, and one by groups for each problem that has those.
pub fn tables(report: &Report, grades: &[Grade]) -> Vec<String> {
    let mut tables: Vec<_> = ScoreTable::all(grades).iter().map(ScoreTable::draw).collect();
    let gradebook = Gradebook::new(report, grades);
    if report.class.is_some() {
        tables.push(draw(&gradebook, "student"));
    } else if gradebook.rows.len() < grades.len() {
        tables.extend(is_worth_drawing(grades).then(|| draw(&gradebook, "solution")));
    } else {
        // No author solves two problems, so each problem gets a table, unless it has one by groups.
        let ungrouped: Vec<_> =
            grades.iter().filter(|grade| grade.grouped_score().is_none()).cloned().collect();
        if is_worth_drawing(&ungrouped) {
            let by_problem = ungrouped.chunk_by(|a, b| a.problem == b.problem);
            tables.extend(by_problem.map(|grades| draw(&Gradebook::of_authors(grades), "solution")));
        }
    }
    tables
}

/// Whether there is anything to compare: a problem with several solutions, or a folder of authors.
fn is_worth_drawing(grades: &[Grade]) -> bool {
    let shares_a_problem = grades.windows(2).any(|pair| pair[0].problem == pair[1].problem);
    shares_a_problem || grades.iter().any(|grade| grade.author != grade.solution)
}

/// `author` is what to call one.
fn draw(gradebook: &Gradebook, author: &str) -> String {
    let mut headings = [&[author], &gradebook.problems[..], &["points"]].concat();
    if gradebook.rows.iter().any(|row| !row.notes.is_empty()) {
        headings.push("note");
    }
    let mut rows = vec![Vec::from_iter(headings.iter().map(|heading| StyledCell::new(heading, BOLD)))];
    for row in &gradebook.rows {
        let mut cells = vec![StyledCell::new(row.author, Style::new())];
        cells.extend(gradebook.problems.iter().map(|problem| grade_cell(row.grade(problem))));
        cells.push(StyledCell::new(&row.points().to_string(), Style::new()));
        if !row.notes.is_empty() {
            cells.push(StyledCell::new(&row.notes.join("; "), DIM));
        }
        rows.push(cells);
    }
    align(&rows)
}

fn grade_cell(grade: Option<&Grade>) -> StyledCell {
    let Some(grade) = grade else { return StyledCell::new("-", DIM) };
    let (mark, style) = grade.mark();
    StyledCell::new(&format!("{mark} {:<3} {}/{}", grade.verdict, grade.accepted, grade.cases), style)
}
