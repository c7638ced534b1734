//! Grades summed by author, with a row for every student of a class, whether or not they have a result.

use std::collections::{HashMap, HashSet};

use super::grade::{Grade, sum_points};
use crate::model::{ClassList, ListedStudent, Report, Verdict};

pub struct Gradebook<'a> {
    pub problems: Vec<&'a str>,
    pub rows: Vec<GradebookRow<'a>>,
}

#[derive(Default)]
pub struct GradebookRow<'a> {
    pub author: &'a str,
    pub grades: Vec<&'a Grade<'a>>,
    /// `None` if there is no greatest score.
    pub max_points: Option<f64>,
    pub notes: Vec<String>,
}

impl<'a> Gradebook<'a> {
    pub fn new(report: &'a Report, grades: &'a [Grade<'a>]) -> Self {
        match &report.class {
            Some(class) => Self::of_class(class, grades),
            None => Self::of_authors(grades),
        }
    }

    /// In the order in which they first appear.
    pub fn of_authors(grades: &'a [Grade<'a>]) -> Self {
        let mut seen = HashSet::new();
        let firsts: Vec<_> = grades.iter().filter(|grade| seen.insert(grade.problem)).collect();
        let mut by_author = by_author(grades);
        // Where each solves one problem, they are solutions and not people, and owe nothing for the others.
        let are_people = by_author.len() < grades.len();
        let mut rows = Vec::new();
        for author in grades.iter().map(|grade| grade.author) {
            let Some(own) = by_author.remove(author) else { continue };
            let max_points =
                sum_maxima(if are_people { &firsts } else { &own }.iter().map(|grade| grade.max_points));
            rows.push(GradebookRow { author, grades: own, max_points, notes: Vec::new() });
        }
        Self { problems: firsts.iter().map(|grade| grade.problem).collect(), rows }
    }

    fn of_class(class: &'a ClassList, grades: &'a [Grade<'a>]) -> Self {
        let mut by_author = by_author(grades);
        let max_points = sum_maxima(class.problems.iter().map(|problem| problem.max_points));
        let row = |student: &'a ListedStudent| {
            let grades = by_author.remove(&*student.name).unwrap_or_default();
            let mut row =
                GradebookRow { author: &student.name, grades, max_points, notes: student.notes.clone() };
            for problem in class.problems.iter().filter(|problem| !student.missing.contains(&problem.name)) {
                let results = row.grade(&problem.name).map_or(&[][..], |grade| &grade.results);
                let judged = results.iter().filter(|record| record.verdict != Verdict::JudgeError).count();
                if judged < problem.cases {
                    row.notes.push(format!(
                        "only {judged} of the {} cases of {} were judged",
                        problem.cases, problem.name
                    ));
                }
            }
            row
        };
        Self {
            problems: class.problems.iter().map(|problem| &*problem.name).collect(),
            rows: class.students.iter().map(row).collect(),
        }
    }
}

impl<'a> GradebookRow<'a> {
    pub fn grade(&self, problem: &str) -> Option<&'a Grade<'a>> {
        self.grades.iter().copied().find(|grade| grade.problem == problem)
    }

    pub fn points(&self) -> f64 {
        sum_points(self.grades.iter().map(|grade| grade.points))
    }
}

fn by_author<'a>(grades: &'a [Grade<'a>]) -> HashMap<&'a str, Vec<&'a Grade<'a>>> {
    let mut by_author = HashMap::<_, Vec<_>>::new();
    for grade in grades {
        by_author.entry(grade.author).or_default().push(grade);
    }
    by_author
}

pub fn sum_maxima(maxima: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    maxima.collect::<Option<Vec<_>>>().map(sum_points)
}

/// As in `8 / 15`.
pub fn out_of(points: f64, max: Option<f64>) -> String {
    max.map_or_else(|| points.to_string(), |max| format!("{points} / {max}"))
}
