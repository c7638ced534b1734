//! Pairing each example's input with its answer, and making sure that none is passed over.

use super::sections::{Section, Sections};
use super::titles::Title;
use crate::diag::Diagnostic;
use crate::import::page::{BlockKind, Page, PageBlock};
use crate::import::prose::Sample;

#[derive(Debug)]
pub struct TextExample {
    pub sample: Sample,
    pub explanation: Option<String>,
}

/// Reads all examples. They alternate, or else all inputs come before all answers.
pub fn read(
    page: &Page,
    sections: &Sections,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<TextExample>, Diagnostic> {
    let mut inputs: Vec<Half> = Vec::new();
    let mut outputs: Vec<Half> = Vec::new();
    for section in sections.iter() {
        match section.title {
            Title::ExampleInput(number) => inputs.push(Half::read(page, section, number)?),
            // An explanation may show another answer that is right too.
            Title::ExampleOutput(number @ Some(_))
                if outputs.len() == inputs.len()
                    && outputs.last().is_some_and(|last| last.number == number) => {}
            Title::ExampleOutput(number) => outputs.push(Half::read(page, section, number)?),
            _ => {}
        }
    }
    let mut examples = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let Some(output) = outputs.get(index) else {
            return Err(page.point(Diagnostic::error("this example has no answer"), input.at));
        };
        let is_next_to_it =
            input.at < output.at && inputs.get(index + 1).is_none_or(|next| output.at < next.at);
        let is_numbered_alike = input.number.is_some() && input.number == output.number;
        if !is_next_to_it && !is_numbered_alike {
            return Err(
                page.point(Diagnostic::error("cannot tell which answer belongs to this example"), input.at)
            );
        }
        if input.number != output.number {
            let warning = Diagnostic::warning(
                "took this for the answer to the input above, though their numbers differ",
            );
            warnings.push(page.point(warning, output.at));
        }
        let sample = Sample { input: input.text.clone(), output: output.text.clone() };
        examples.push(TextExample {
            sample,
            explanation: explanation(input.remarks.iter().chain(output.remarks)),
        });
    }
    if let Some(stray) = outputs.get(inputs.len()) {
        return Err(page.point(Diagnostic::error("this answer has no input"), stray.at));
    }
    warnings.extend(missing_number(page, &inputs));
    warnings.extend(inputs.iter().chain(&outputs).filter_map(|half| half.warning(page)));
    Ok(examples)
}

/// An example's input, or its answer.
struct Half<'a> {
    number: Option<usize>,
    at: usize,
    text: String,
    has_no_break_space: bool,
    /// What follows the text, up to the next title.
    remarks: &'a [PageBlock],
}

impl<'a> Half<'a> {
    fn read(page: &Page, section: &Section<'a>, number: Option<usize>) -> Result<Self, Diagnostic> {
        for (index, block) in section.blocks.iter().enumerate() {
            if let BlockKind::Preformatted { verbatim, .. } = &block.kind {
                return Ok(Self {
                    number,
                    at: section.at,
                    text: as_a_file(&verbatim.replace('\u{a0}', " ")),
                    has_no_break_space: verbatim.trim().contains('\u{a0}'),
                    remarks: &section.blocks[index + 1..],
                });
            }
        }
        Err(page.point(Diagnostic::error("no preformatted text follows this example's title"), section.at))
    }

    fn warning(&self, page: &Page) -> Option<Diagnostic> {
        let message = if self.has_no_break_space {
            "read a no-break space in this example as a space"
        } else if !self.text.is_ascii() {
            "kept a character that is not ASCII in this example as it is"
        } else {
            return None;
        };
        Some(page.point(Diagnostic::warning(message), self.at))
    }
}

/// The text with one line feed after its last line.
fn as_a_file(text: &str) -> String {
    match text.trim_end() {
        "" => String::new(),
        lines => format!("{lines}\n"),
    }
}

fn missing_number(page: &Page, inputs: &[Half]) -> Option<Diagnostic> {
    let mut due = 1;
    for input in inputs {
        let number = input.number?;
        if number > due {
            let warning = Diagnostic::warning(format!("found no example {due} before this one"));
            return Some(page.point(warning, input.at));
        }
        due = number + 1;
    }
    None
}

fn explanation<'a>(remarks: impl Iterator<Item = &'a PageBlock>) -> Option<String> {
    let lines: Vec<_> = remarks.map(|block| block.text.as_str()).collect();
    if lines.is_empty() { None } else { Some(lines.join("\n")) }
}
