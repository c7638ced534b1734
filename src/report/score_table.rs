//! A scored problem's table of solutions by groups, which the terminal and the HTML page both show.

use anstyle::Style;

use super::grade::Grade;
use super::style::{BAD, BOLD, CAUTION, GOOD};
use super::table::{StyledCell, align};
use crate::model::{GroupScore, SolutionScore, Verdict};

pub struct ScoreTable<'a> {
    pub problem: &'a str,
    /// One for each group and one for the total, each with its maximum.
    pub headings: Vec<String>,
    pub rows: Vec<ScoreRow<'a>>,
}

pub struct ScoreRow<'a> {
    pub name: &'a str,
    pub grade: &'a Grade<'a>,
    pub score: &'a SolutionScore,
}

impl<'a> ScoreTable<'a> {
    /// A table for each problem that has groups.
    pub fn all(grades: &'a [Grade]) -> Vec<Self> {
        grades.chunk_by(|a, b| a.problem == b.problem).filter_map(Self::of_problem).collect()
    }

    fn of_problem(grades: &'a [Grade]) -> Option<Self> {
        let scored: Vec<_> =
            grades.iter().filter_map(|grade| Some((grade, grade.grouped_score()?))).collect();
        let &(_, first) = scored.first()?;
        let group_names =
            first.groups.iter().map(|group| group.name.strip_prefix("secret/").unwrap_or(&group.name));
        let columns =
            group_names.zip(first.groups.iter().map(|group| group.max)).chain([("score", first.max)]);
        let heading = |(name, max)| match max {
            Some(max) => format!("{name} ({max})"),
            None => String::from(name),
        };
        let names = without_shared_folders(scored.iter().map(|(grade, _)| grade.author).collect());
        let rows =
            scored.into_iter().zip(names).map(|((grade, score), name)| ScoreRow { name, grade, score });
        Some(Self { problem: &first.problem, headings: columns.map(heading).collect(), rows: rows.collect() })
    }

    pub fn draw(&self) -> String {
        let headings = [self.problem].into_iter().chain(self.headings.iter().map(String::as_str));
        let mut rows = vec![Vec::from_iter(headings.map(|heading| StyledCell::new(heading, BOLD)))];
        for ScoreRow { name, grade, score } in &self.rows {
            let (mark, style) = grade.mark();
            let mut row = vec![StyledCell::new(name, Style::new())];
            row.extend(score.groups.iter().map(group_cell));
            row.push(StyledCell::new(
                &format!("{mark} {:<3} {}", score.verdict, spell_score(score.score, score.complete)),
                style,
            ));
            rows.push(row);
        }
        align(&rows)
    }
}

/// A score that lacks cases has a question mark.
pub fn spell_score(score: f64, is_complete: bool) -> String {
    format!("{score}{}", if is_complete { "" } else { "?" })
}

fn group_cell(group: &GroupScore) -> StyledCell {
    let style = match group.verdict {
        Verdict::Accepted if group.max.is_none_or(|max| group.score >= max) => GOOD,
        Verdict::Accepted | Verdict::Skipped => CAUTION,
        _ if group.score > 0.0 => CAUTION,
        _ => BAD,
    };
    StyledCell::new(&format!("{:<3} {}", group.verdict, spell_score(group.score, group.complete)), style)
}

/// The paths, less the folders that they all start with.
pub fn without_shared_folders(mut paths: Vec<&str>) -> Vec<&str> {
    while let Some(folder) = paths.first().and_then(|first| first.split_inclusive('/').next()) {
        let rest: Vec<_> = paths.iter().filter_map(|path| path.strip_prefix(folder)).collect();
        if !folder.ends_with('/') || rest.len() < paths.len() || rest.contains(&"") {
            break;
        }
        paths = rest;
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_what_tells_them_apart() {
        assert_eq!(without_shared_folders(vec!["/p/s/ac/a.py", "/p/s/wa/a.py"]), ["ac/a.py", "wa/a.py"]);
        assert_eq!(without_shared_folders(vec!["s/ab.py", "s/ac.py"]), ["ab.py", "ac.py"]);
        assert_eq!(without_shared_folders(vec!["s/multi/"]), ["multi/"]);
        assert_eq!(without_shared_folders(vec!["a.py", "a.py2"]), ["a.py", "a.py2"]);
    }
}
