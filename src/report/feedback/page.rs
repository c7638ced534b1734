//! A student's page. It has no script, so that it reads the same in a platform's preview and on paper.

use quick_xml::escape::escape;

use super::{CaseFeedback, Feedback, ProblemFeedback};
use crate::model::{GroupScore, Verdict, WholeInput};
use crate::report::gradebook::out_of;
use crate::text::{cut, printable, printable_lines};

/// How every page starts.
pub const START: &str = "<!doctype html>\n<!-- casejudge feedback -->\n";
const HEAD: &str = r#"<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">"#;
const STYLE: &str = concat!(include_str!("../html/base.css"), include_str!("page.css"));
/// How many bytes of long inputs one page holds, and of each.
const MOST_OF_INPUTS: usize = 1 << 20;
const MOST_OF_AN_INPUT: usize = 128 << 10;

pub(super) fn render(feedback: &Feedback) -> String {
    let (student, points) = (line(feedback.student), out_of(feedback.points, feedback.max_points));
    let notes: String = feedback.notes.iter().map(|note| format!("<li>{}</li>", line(note))).collect();
    let notes = if notes.is_empty() { notes } else { format!("<section><ul>{notes}</ul></section>\n") };
    let cases = feedback.problems.iter().flat_map(|problem| &problem.cases);
    let input_limit =
        MOST_OF_AN_INPUT.min(MOST_OF_INPUTS / cases.flat_map(|case| case.whole_input).count().max(1));
    let problems: String = feedback.problems.iter().map(|own| problem(own, input_limit)).collect();
    format!(
        "{START}{HEAD}\n<title>Feedback: {student}</title>\n<style>{STYLE}</style>\n\
         <header><h1>{student}</h1><p class=\"total\">{points} points</p></header>\n<main>\n{notes}{problems}</main>\n"
    )
}

fn problem(problem: &ProblemFeedback, input_limit: usize) -> String {
    let (name, points) = (line(problem.name), out_of(problem.points, problem.max_points));
    let messages = problem
        .compile_error
        .map(|messages| format!("<p>It does not compile.</p><pre>{}</pre>\n", lines(messages)));
    let groups: String = problem.groups.iter().map(group).collect();
    let cases: String = problem.cases.iter().map(|own| case(own, input_limit)).collect();
    format!(
        "<section>\n<h2>{name} <span class=\"dim\">{points}</span></h2>\n{}{groups}{cases}</section>\n",
        messages.unwrap_or_default()
    )
}

fn group(group: &GroupScore) -> String {
    let row = row(group.verdict, &format!("group {}", group.name), &out_of(group.score, group.max));
    format!("<div class=\"case group\">{row}</div>\n")
}

fn case(case: &CaseFeedback, input_limit: usize) -> String {
    let points = case.points.map(|(earned, max)| out_of(earned, Some(max))).unwrap_or_default();
    let explanation: String = case.explanation.lines().map(explanation_line).collect();
    let explanation = if explanation.is_empty() { explanation } else { format!("<pre>{explanation}</pre>") };
    let input = case.whole_input.map(|input| whole_input(input, input_limit)).unwrap_or_default();
    format!("<div class=\"case\">{}{explanation}{input}</div>\n", row(case.verdict, &case.title, &points))
}

fn row(verdict: Verdict, title: &str, points: &str) -> String {
    let (class, sign) = if verdict == Verdict::Accepted { ("passed", '✓') } else { ("failed", '✗') };
    let (title, meaning) = (line(title), verdict.meaning());
    format!(
        "<p><span>{title}</span><span class=\"badge {class}\">{sign} {verdict}, {meaning}</span><span>{points}</span></p>"
    )
}

fn explanation_line(text: &str) -> String {
    match text.strip_prefix("  ").and_then(|indented| indented.chars().next()) {
        Some('-') => format!("<span class=\"passed\">{}</span>\n", lines(text)),
        Some('+') => format!("<span class=\"failed\">{}</span>\n", lines(text)),
        _ => lines(text) + "\n",
    }
}

fn whole_input(input: &WholeInput, limit: usize) -> String {
    let what = if input.left_out == 0 && input.text.len() <= limit {
        "The whole input"
    } else {
        "More of the input"
    };
    format!("<details><summary>{what}</summary><pre>\n{}</pre></details>", lines(&cut(&input.text, limit)))
}

fn line(text: &str) -> String {
    escape(printable(text)).into_owned()
}

fn lines(text: &str) -> String {
    escape(printable_lines(text)).into_owned()
}
