//! The lines that the sentences of an input section tell of, in order.
//!
//! Not every sentence that sounds like a line is one: it may only say more about the line before it.

use super::choices::Choices;
use crate::import::english::{LineDescription, LinePosition, PassageStep, ToldItem};
use crate::import::facts::sentence::ParsedSentence;
use crate::import::maths::{Expression, Variable};

/// A line of the input, or the forms that it may take.
pub struct ToldLine<'a> {
    /// The count that was announced just before it.
    pub announced: Option<&'a Expression>,
    pub position: LinePosition,
    pub forms: Vec<LineForm<'a>>,
}

pub struct LineForm<'a> {
    pub sentence: usize,
    pub literal: Option<&'a str>,
    pub items: &'a [ToldItem],
}

impl<'a> ToldLine<'a> {
    fn undescribed(count: &'a Expression, sentence: usize) -> Self {
        let forms = vec![LineForm { sentence, literal: None, items: &[] }];
        Self { announced: Some(count), position: LinePosition::Each, forms }
    }
}

pub fn entries<'a>(sentences: &'a [ParsedSentence], choices: &mut Choices) -> Vec<ToldLine<'a>> {
    let steps_of = |(at, sentence): (usize, &'a ParsedSentence)| {
        sentence.passage.steps.iter().map(move |step| (at, step))
    };
    let steps: Vec<(usize, &PassageStep)> = sentences.iter().enumerate().flat_map(steps_of).collect();
    let has_forms = steps.iter().filter(|(_, step)| matches!(step, PassageStep::Form { .. })).count() > 1
        && choices.decide(true);
    let mut entries: Vec<ToldLine> = Vec::new();
    let mut announced = None;
    for (at, &(sentence, step)) in steps.iter().enumerate() {
        match step {
            PassageStep::Count(count) => {
                // "Then $n$ lines describe the grid", and nothing more is said of them.
                if let Some((earlier, at)) = announced.replace((count, sentence))
                    && earlier != count
                    && choices.decide(false)
                {
                    entries.push(ToldLine::undescribed(earlier, at));
                }
            }
            PassageStep::Line(line) => {
                let next = steps.get(at + 1).map(|(_, step)| *step);
                // "The string consists of digits" reads like a line, and is a constraint.
                let is_constraint = sentences[sentence].reading.is_whole && !line.is_explicit;
                let odds = if is_constraint {
                    Some(false)
                } else {
                    odds_of_being_new(line, &entries, announced.is_some(), next)
                };
                if odds.is_none_or(|is_likely| choices.decide(is_likely)) {
                    let forms = vec![LineForm { sentence, literal: None, items: &line.items }];
                    entries.push(ToldLine {
                        announced: announced.take().map(|it| it.0),
                        position: line.position,
                        forms,
                    });
                }
            }
            PassageStep::Form { literal, items } if has_forms => {
                let form = LineForm { sentence, literal: Some(literal), items };
                match entries.last_mut() {
                    Some(ToldLine { forms, .. }) if announced.is_none() && forms[0].literal.is_some() => {
                        if forms.iter().all(|known| known.literal != form.literal) {
                            forms.push(form);
                        }
                    }
                    _ => entries.push(ToldLine {
                        announced: announced.take().map(|it| it.0),
                        position: LinePosition::Each,
                        forms: vec![form],
                    }),
                }
            }
            PassageStep::Form { .. } => {}
        }
    }
    if let Some((count, sentence)) = announced
        && choices.decide(true)
    {
        entries.push(ToldLine::undescribed(count, sentence));
    }
    entries
}

/// Whether a line is likely one more, and not more about its neighbour. `None` if it surely is.
fn odds_of_being_new(
    line: &LineDescription,
    earlier: &[ToldLine],
    is_announced: bool,
    next: Option<&PassageStep>,
) -> Option<bool> {
    let names = |items: &[ToldItem]| items.iter().flat_map(|item| item.names.clone()).collect::<Vec<_>>();
    let known: Vec<Variable> =
        earlier.iter().flat_map(|it| &it.forms).flat_map(|form| names(form.items)).collect();
    let own = names(&line.items);
    let is_each = line.position == LinePosition::Each;
    let follows_each =
        earlier.last().is_some_and(|entry| entry.position == LinePosition::Each && entry.announced.is_some());
    if matches!(next, Some(PassageStep::Form { .. })) && is_announced {
        Some(false)
    } else if own.iter().any(|name| known.iter().all(|it| it.name != name.name)) {
        (!line.is_explicit || (follows_each && !is_announced)).then_some(true)
    } else if own.is_empty()
        && is_each
        && matches!(next, Some(PassageStep::Line(it)) if it.position == LinePosition::Each)
    {
        Some(false)
    } else {
        Some((line.is_explicit || is_announced) && (is_announced || !(is_each && follows_each)))
    }
}
