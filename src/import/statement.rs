//! A TopCoder statement, in any of the forms that people keep one, to a problem and its examples.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::literal::Flaw;
use super::page::{Page, lines};
use super::repair::Repairs;
use super::words::{self, Heading};
use super::{bullets, definition, examples, html, markdown};
use crate::diag::{Diagnostic, Source};
use crate::model::{Signature, Value};

/// All that a statement says in a form that can be judged by.
#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    pub class: String,
    pub signature: Signature,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub examples: Vec<Example>,
    /// Each bullet of the Constraints section, as one plain line.
    pub constraints: Vec<String>,
    /// What was repaired, and what the user has to see to.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Example {
    /// As the statement numbers it.
    pub number: usize,
    pub args: Vec<Value>,
    pub expected: Value,
    pub explanation: Option<String>,
}

/// Reads all of a statement's examples with certainty, or names the place where it cannot.
pub fn read_statement(source: &Source) -> Result<Statement, Diagnostic> {
    let page = if html::is_html(&source.text) { html::render(source) } else { markdown::render(source) };
    read_page(&page).map_err(|flaw| page.point(Diagnostic::error(flaw.message), flaw.span))
}

fn read_page(page: &Page) -> Result<Statement, Flaw> {
    let text = page.text.as_str();
    let definition = definition::read(text)?;
    let heading = lines(text, definition.end..text.len())
        .find(|(_, line)| words::heading(line) == Some(Heading::Examples));
    let start = heading.map_or(definition.end, |(start, line)| start + line.len());
    let written = examples::read(text, start, &definition.signature)?;

    let starts: Vec<_> = written.iter().map(|(_, example)| example.span.start).chain([text.len()]).collect();
    let mut repairs = Repairs::default();
    let mut examples = Vec::new();
    for ((number, example), &next) in written.into_iter().zip(&starts[1..]) {
        let args = example.args.into_iter().map(|arg| repairs.mend(page, arg));
        examples.push(Example {
            number,
            args: args.collect::<Result<_, _>>()?,
            expected: repairs.mend(page, example.answer)?,
            explanation: examples::explanation(&text[example.span.end..next]),
        });
    }

    let mut warnings: Vec<_> = repairs.warnings(page).chain(any_answer(page)).collect();
    let before_examples = 0..starts[0];
    let constraints = bullets::constraints(text, definition.end..starts[0])
        .or_else(|| bullets::constraints(text, before_examples.clone()));
    if constraints.is_none() {
        let warning = Diagnostic::warning("found no Constraints section").in_file(&page.source.path);
        warnings.push(warning.help("write the problem's `params` in judge.toml before `judge stress`"));
    }
    Ok(Statement {
        class: definition.class,
        signature: definition.signature,
        time_limit: definition::time_limit(text, before_examples.clone())?,
        memory_limit: definition::memory_limit(text, before_examples)?,
        examples,
        constraints: constraints.unwrap_or_default(),
        warnings,
    })
}

/// A warning if the statement leaves the choice among several answers to the solution.
fn any_answer(page: &Page) -> Option<Diagnostic> {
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
    let warning =
        Diagnostic::warning("this problem seems to allow any of several answers, so it needs a checker")
            .help("set its `checker` in judge.toml; without one, only the example's own answer passes");
    Some(page.point(warning, PHRASES.find(&page.text)?.range()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;

    const LAYOUTS: [&str; 6] = [
        include_str!("../../tests/fixtures/statements/arena.txt"),
        include_str!("../../tests/fixtures/statements/arena.html"),
        include_str!("../../tests/fixtures/statements/chinese.txt"),
        include_str!("../../tests/fixtures/statements/greed.html"),
        include_str!("../../tests/fixtures/statements/notes.md"),
        include_str!("../../tests/fixtures/statements/website_unnumbered.txt"),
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
            match read_statement(&Source::new("s.txt", text)) {
                Ok(Statement { signature, examples, .. }) => {
                    prop_assert!(!examples.is_empty());
                    for example in examples {
                        prop_assert_eq!(example.args.len(), signature.params.len());
                        prop_assert!(example.args.iter().zip(&signature.params).all(|(arg, p)| arg.is(&p.ty)));
                        prop_assert!(example.expected.is(&signature.returns));
                    }
                }
                Err(error) => prop_assert!(error.place.is_some()),
            }
        }
    }
}
