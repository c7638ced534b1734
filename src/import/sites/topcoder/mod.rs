//! TopCoder's statements, in any of the forms that people keep one.
//!
//! A statement defines a class and a method, lists its constraints in English, and gives examples as typed
//! literals. Whatever its markup, it is flattened to a [`transcript`] first. The signature's types then say how
//! each example must be read, so a value that does not fit is an error and never a guess.

mod bullets;
mod definition;
mod example;
mod examples;
mod literal;
mod margin;
mod repair;
mod sentences;
mod spelling;
mod transcript;
mod widths;
mod words;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

pub use literal::parse as parse_literal;
pub use sentences::understand;

use crate::diag::Diagnostic;
use crate::edit::{NewCase, NewInput};
use crate::import::page::{Markup, Page, lines};
use crate::import::statement::{Acceptance, StatedInput, StatedInterface, Statement, needs_a_checker};
use crate::model::{Signature, Value};
use crate::schema::Constraints;
use examples::Numbered;
use literal::Flaw;
use repair::Repairs;
use transcript::Transcript;
use words::Heading;

pub fn recognises(page: &Page) -> bool {
    definition::is_in(&Transcript::of(page).text)
}

pub fn read(page: &Page) -> Result<Statement, Diagnostic> {
    let transcript = Transcript::of(page);
    read_transcript(&transcript).map_err(|flaw| transcript.point(Diagnostic::error(flaw.message), flaw.span))
}

fn read_transcript(transcript: &Transcript) -> Result<Statement, Flaw> {
    let text = transcript.text.as_str();
    let definition = definition::read(text)?;
    let declared = definition.signature;
    let widest = if definition.is_python { widths::widened(&declared) } else { declared.clone() };
    let written = examples::read(text, examples_start(text, definition.end), &widest)?;
    let before_examples = 0..written[0].1.span.start;

    let mut repairs = Repairs::default();
    let examples = mended(transcript, written, &mut repairs)?;
    let mut warnings: Vec<_> = repairs.warnings(transcript).collect();
    let choice = choice_of_answers(text);
    if let Some(phrase) = &choice {
        warnings.push(transcript.point(needs_a_checker(), phrase.clone()));
    }

    // The section is after the definition, except in the oldest layout.
    let bullets = bullets::constraints(text, definition.end..before_examples.end)
        .or_else(|| bullets::constraints(text, before_examples.clone()));
    if bullets.is_none() {
        let warning = Diagnostic::warning("found no Constraints section").in_file(&transcript.source.path);
        warnings.push(warning.help("write the problem's `params` in judge.toml before `judge stress`"));
    }
    let (constraints, unread) = read_bullets(transcript, &widest, bullets.unwrap_or_default(), &examples);
    let signature =
        if definition.is_python { widths::narrowest(&declared, &constraints, &examples) } else { declared };
    if let Some(param) = widths::too_narrow(&signature, &constraints) {
        let message = format!("the range of `{}` is wider than its type, `{}`", param.name, param.ty);
        warnings.push(Diagnostic::warning(message).in_file(&transcript.source.path));
    }
    let param = |name: &str| Some((name.to_owned(), constraints.0.get(name)?.to_string()));
    let params = signature.names().filter_map(param).collect();
    Ok(Statement {
        name: Some(definition.class),
        time_limit: definition::time_limit(text, before_examples.clone())?,
        memory_limit: definition::memory_limit(text, before_examples)?,
        acceptance: Acceptance { several_answers: choice.is_some(), ..Acceptance::default() },
        description: StatedInput { params, unread, ..StatedInput::default() },
        examples: examples.into_iter().map(|example| example.into_case(&signature)).collect(),
        constants: Vec::new(),
        interface: StatedInterface::Call(signature),
        warnings,
    })
}

/// Where the Examples heading ends, or else the definition does.
fn examples_start(text: &str, definition_end: usize) -> usize {
    let mut following = lines(text, definition_end..text.len());
    let heading = following.find(|(_, line)| words::heading(line) == Some(Heading::Examples));
    heading.map_or(definition_end, |(start, line)| start + line.len())
}

struct CallExample {
    /// As the statement numbers it.
    number: usize,
    args: Vec<Value>,
    expected: Value,
    explanation: Option<String>,
}

impl CallExample {
    fn into_case(self, signature: &Signature) -> NewCase {
        let name = Some(format!("example {}", self.number));
        let case = NewCase::new(name, NewInput::args(signature, &self.args), Some(self.expected));
        NewCase { comment: self.explanation, ..case }
    }
}

/// The examples with the values that were meant, each with the prose between it and the next.
fn mended(
    transcript: &Transcript,
    written: Vec<Numbered>,
    repairs: &mut Repairs,
) -> Result<Vec<CallExample>, Flaw> {
    let text = &transcript.text;
    let mut examples = Vec::new();
    let mut written = written.into_iter().peekable();
    while let Some((number, example)) = written.next() {
        let next_start = written.peek().map_or(text.len(), |(_, next)| next.span.start);
        let args = example.args.into_iter().map(|arg| repairs.mend(transcript, arg));
        examples.push(CallExample {
            number,
            args: args.collect::<Result<_, _>>()?,
            expected: repairs.mend(transcript, example.answer)?,
            explanation: examples::explanation(&text[example.span.end..next_start]),
        });
    }
    Ok(examples)
}

/// The constraints that the bullets give, and the bullets that they take nothing from.
fn read_bullets(
    transcript: &Transcript,
    signature: &Signature,
    bullets: Vec<String>,
    examples: &[CallExample],
) -> (Constraints, Vec<String>) {
    // Copying a page as text makes `109` of a power.
    static POWER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u:\b)(10([3-9]|1[0-8])|2(3[0-2]|6[0-4]))(?-u:\b)([^,]|,[^0-9]|,?$)").expect("valid")
    });
    let may_hide_a_power = |bullet: &String| transcript.markup == Markup::Text && POWER.is_match(bullet);
    let certain: Vec<_> = bullets.iter().filter(|bullet| !may_hide_a_power(bullet)).cloned().collect();
    let inputs: Vec<_> = examples.iter().map(|example| example.args.clone()).collect();
    let understood = understand(signature, &certain, &inputs);
    let not_understood: HashSet<_> = understood.unread.iter().collect();
    let unread =
        bullets.into_iter().filter(|bullet| may_hide_a_power(bullet) || not_understood.contains(bullet));
    (understood.constraints, unread.collect())
}

/// The phrase that leaves the choice among several answers to the solution.
fn choice_of_answers(text: &str) -> Option<Range<usize>> {
    static PHRASES: LazyLock<Regex> = LazyLock::new(|| {
        let phrases = [
            r"\b(return|output) (any|an arbitrary|either (one|of))\b",
            r"\bany (\w+ ){0,6}(will be|is|are) (accepted|considered correct|judged correct)\b",
            r"\b(other|all|multiple) (\w+ ){0,2}(answers|solutions|outputs) (\w+ ){0,3}accepted\b",
            r"\baccept any\b",
            r"\b(find|construct) any (such \w+ (with|of)|valid|sequence)\b",
        ];
        Regex::new(&format!("(?i-u){}", phrases.join("|").replace(' ', r"\s+"))).expect("valid")
    });
    PHRASES.find(text).map(|phrase| phrase.range())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::diag::Source;

    const LAYOUTS: [&str; 6] = [
        include_str!("../../../../tests/fixtures/statements/arena.txt"),
        include_str!("../../../../tests/fixtures/statements/arena.html"),
        include_str!("../../../../tests/fixtures/statements/chinese.txt"),
        include_str!("../../../../tests/fixtures/statements/greed.html"),
        include_str!("../../../../tests/fixtures/statements/notes.md"),
        include_str!("../../../../tests/fixtures/statements/website_unnumbered.txt"),
    ];

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_damaged_statement_is_read_as_its_types_or_refused_at_a_place(
            layout in select(&LAYOUTS[..]),
            damage in prop::collection::vec((any::<Index>(), 0..9_usize, "[\n\"'\\\\{}()<>:,0-2“…水 -]{0,3}"), 1..4),
        ) {
            let mut text = layout.to_owned();
            for (at, length, insert) in damage {
                let at = text.floor_char_boundary(at.index(text.len()));
                text.replace_range(at..text.floor_char_boundary(at + length), &insert);
            }
            match read(&Page::new(&Source::new("s.txt", text))) {
                Ok(statement) => crate::fuzz::assert_examples_fit(&statement),
                Err(error) => prop_assert!(error.place.is_some()),
            }
        }
    }
}
