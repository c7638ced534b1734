//! Annotations for GitHub Actions, which show each failure on the line of its case.

use super::failure::title;
use crate::model::Report;
use crate::text::{counted, printable, printable_lines};

/// GitHub shows this many error annotations for a step, and drops the rest without a word.
const MOST_ANNOTATIONS: usize = 10;

/// An error annotation for each of the first errors, failures and unmet expectations, and a notice that
/// counts the rest.
pub fn annotations(report: &Report) -> Vec<String> {
    let errors = report.errors.iter().map(|error| Annotation {
        file: error.file.as_deref(),
        line: error.line,
        column: error.column,
        title: "casejudge".into(),
        message: error.message.clone(),
    });
    let failures = report.results.iter().filter(|record| record.is_failure()).map(|record| {
        let title = format!("{} {}", record.verdict, title(record));
        let message = record.message.as_deref().unwrap_or(&title).to_owned();
        Annotation { file: Some(&record.file), line: record.line, column: None, title, message }
    });
    let unmet = report.unmet().map(|unmet| Annotation {
        file: Some(&unmet.solution),
        title: "unmet expectation".into(),
        message: unmet.to_string(),
        ..Annotation::default()
    });

    let mut all = errors.chain(failures).chain(unmet);
    let mut commands: Vec<_> =
        all.by_ref().take(MOST_ANNOTATIONS).map(|shown| shown.command("error")).collect();
    let left_out = all.count();
    if left_out > 0 {
        let message = format!("{}: see the log or the step's summary", counted(left_out, "more failure"));
        commands.push(
            Annotation { title: "casejudge".into(), message, ..Annotation::default() }.command("notice"),
        );
    }
    commands
}

#[derive(Default)]
struct Annotation<'a> {
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    title: String,
    message: String,
}

impl Annotation<'_> {
    fn command(&self, level: &str) -> String {
        let mut properties = Vec::new();
        properties.extend(self.file.map(|file| format!("file={}", escape_property(file))));
        properties.extend(self.line.map(|line| format!("line={line}")));
        properties.extend(self.column.map(|column| format!("col={column}")));
        properties.push(format!("title={}", escape_property(&self.title)));
        format!("::{level} {}::{}", properties.join(","), escape_data(&printable_lines(&self.message)))
    }
}

fn escape_data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_data(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}
