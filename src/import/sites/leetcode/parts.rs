//! A statement's lines as its parts: a title, the task, the examples and the constraints.

use std::sync::LazyLock;

use regex::Regex;

use super::lines::ShownLine;

#[derive(Debug, Default)]
pub struct StatementParts<'a> {
    pub title: Option<&'a str>,
    pub task: Vec<&'a ShownLine>,
    pub examples: Vec<ExampleText>,
    pub constraints: Vec<&'a ShownLine>,
}

/// An example as it is written. A part that is missing is empty.
#[derive(Debug, Default)]
pub struct ExampleText {
    pub input: String,
    pub output: String,
    pub explanation: String,
    pub at: usize,
}

/// What a line begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Example,
    Input,
    Output,
    Explanation,
    Constraints,
    /// A remark after the examples or the constraints, which may restrict the input.
    Note,
    /// What follows the statement on the site.
    End,
}

/// The label that a line starts with, and the rest of the line.
pub fn label(line: &str) -> Option<(Label, &str)> {
    static LABELS: LazyLock<Vec<(Label, Regex)>> = LazyLock::new(|| {
        let patterns = [
            (Label::Example, r"Example ?[0-9]* ?(:|$)"),
            (Label::Input, r#"Input ?(:|$)|Input +(?<rest>[\["]|[A-Za-z0-9_]+ =)"#),
            (Label::Output, r#"Output ?(:|$)|Output +(?<rest>[\["0-9-])"#),
            (Label::Explanation, r"Expl[a-z]+ion ?(:|$)"),
            (Label::Constraints, r"Constraints? ?(:|$)"),
            (Label::Note, r"Notes? ?:"),
            (
                Label::End,
                r"(?i)Follow[ -]?up|Seen this question|(Accepted|Solutions?|Topics|Discussion.{0,9}|Hint 1)$",
            ),
        ];
        patterns
            .map(|(label, pattern)| (label, Regex::new(&format!("^(?:{pattern})")).expect("valid")))
            .into()
    });
    LABELS.iter().find_map(|(label, pattern)| {
        let found = pattern.captures(line)?;
        let end = found.name("rest").map_or(found.get_match().end(), |rest| rest.start());
        Some((*label, line[end..].trim()))
    })
}

impl<'a> StatementParts<'a> {
    pub fn new(lines: &'a [ShownLine]) -> Self {
        let mut parts = Self::default();
        let mut current = None;
        for line in lines {
            let labelled = label(&line.text).filter(|(label, _)| parts.may_begin(*label, current));
            let text = labelled.map_or(line.text.as_str(), |(_, rest)| rest);
            match labelled {
                Some((Label::End, _)) if !parts.constraints.is_empty() => break,
                Some((Label::Example, _)) => parts.begin_example(line),
                Some((Label::Input, _)) if current != Some(Label::Example) => parts.begin_example(line),
                None if line.is_heading && !parts.constraints.is_empty() => break,
                None if !line.is_item && parts.constraints.last().is_some_and(|last| last.is_item) => {
                    current = Some(Label::Note);
                }
                _ => {}
            }
            current = labelled.map(|(label, _)| label).or(current);
            parts.add(current, line, text);
        }
        parts
    }

    fn may_begin(&self, label: Label, current: Option<Label>) -> bool {
        match (label, current) {
            (Label::Example | Label::Constraints, _) => true,
            (Label::Input, _) => current.is_some(),
            (Label::End | Label::Note, _) if !self.constraints.is_empty() => true,
            (_, None | Some(Label::Constraints)) => false,
            _ => !self.examples.is_empty(),
        }
    }

    fn begin_example(&mut self, line: &ShownLine) {
        // A heading with only a picture or a story under it is no example.
        self.examples.pop_if(|last| last.input.is_empty() && last.output.is_empty());
        self.examples.push(ExampleText { at: line.at, ..ExampleText::default() });
    }

    fn add(&mut self, part: Option<Label>, line: &'a ShownLine, text: &str) {
        let written = match (part, self.examples.last_mut()) {
            (None, _) => return self.add_to_task(line),
            (Some(Label::Constraints), _) if !text.is_empty() => return self.constraints.push(line),
            (Some(Label::Input), Some(example)) => &mut example.input,
            (Some(Label::Output), Some(example)) => &mut example.output,
            (Some(Label::Explanation), Some(example)) => &mut example.explanation,
            (Some(Label::Note), _) => return self.task.push(line),
            _ => return,
        };
        if !text.is_empty() {
            *written += text;
            written.push('\n');
        }
    }

    /// What stands above the title is the site's.
    fn add_to_task(&mut self, line: &'a ShownLine) {
        static TITLE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^[0-9]+\. ([^.]{1,100})$").expect("valid"));
        let has_prose = self.task.iter().any(|line| line.text.ends_with(['.', ':']));
        match TITLE.captures(&line.text).and_then(|found| found.get(1)) {
            Some(title) if self.title.is_none() && !has_prose => {
                self.title = Some(title.as_str());
                self.task.clear();
            }
            _ => self.task.push(line),
        }
    }
}
