//! A format that is told in prose, as those of Codeforces and CSES are.
//!
//! The sentences give lines and counts in the order of the input. What they seldom say plainly is how many
//! lines a count governs, and whether values stand side by side, joined, or one to a line. Those are the choices.

use super::choices::Choices;
use super::entries::{LineForm, ToldLine, entries};
use super::unnamed::Unnamed;
use super::{FieldShape, FormatRow, InputField, LineCell};
use crate::import::english::{InputFact, LinePosition, Quality, ToldItem, ValueNoun};
use crate::import::facts::sentence::{ParsedSentence, ProseSection};
use crate::import::maths::{Expression, Infix, Variable};

pub fn sketch(
    sentences: &[ParsedSentence],
    choices: &mut Choices,
) -> Option<(Vec<FormatRow>, Vec<InputField>)> {
    let entries = entries(sentences, choices);
    let (first, rest) = entries.split_first()?;
    let unnamed = Unnamed::new(sentences);
    let has_spaces = sentences.iter().any(|it| it.mentions("space") && !it.mentions("separated|without"));
    let mut sketcher =
        ProseSketcher { has_spaces, fields: Vec::new(), counters: Vec::new(), unnamed, choices };
    let mut rows = sketcher.rows(std::slice::from_ref(first), None)?;
    let speaks_of_tests =
        |it: &ParsedSentence| it.section == ProseSection::Input && it.mentions("case / of test|dataset|set");
    let is_likely = |tests: &InputField| {
        tests.symbol.name.eq_ignore_ascii_case("t") || sentences.iter().any(speaks_of_tests)
    };
    match &sketcher.fields[..] {
        [tests] if !rest.is_empty() && sketcher.choices.decide(is_likely(tests)) => {
            let count = Expression::Variable(tests.symbol.clone());
            sketcher.counters.clear();
            rows.push(FormatRow::Repeat { rows: sketcher.rows(rest, Some(&count))?, count });
        }
        _ => rows.extend(sketcher.rows(rest, None)?),
    }
    Some((rows, sketcher.fields))
}

/// What a line may hold that nothing is said of: a word, a row of numbers, or a few of them.
fn plain_contents() -> [ToldItem; 4] {
    let word = ToldItem { noun: ValueNoun::Text, ..ToldItem::named(Vec::new()) };
    let number = ToldItem {
        facts: vec![InputFact::Is(Expression::SUBJECT, Quality::Integer)],
        ..ToldItem::named(Vec::new())
    };
    let numbers = |count| ToldItem { count, is_plural: true, ..number.clone() };
    [word, numbers(None), numbers(Some(Expression::Int(2))), numbers(Some(Expression::Int(3)))]
}

struct ProseSketcher<'a> {
    /// Whether a text may hold spaces.
    has_spaces: bool,
    fields: Vec<InputField>,
    /// The numbers at hand that might count something, from the first read.
    counters: Vec<Expression>,
    unnamed: Unnamed<'a>,
    choices: &'a mut Choices,
}

/// So many entries, so many times.
struct Repetition {
    count: Expression,
    entries: usize,
}

impl ProseSketcher<'_> {
    /// `tests` is the count of the test cases, if these entries are one of them.
    fn rows(&mut self, mut entries: &[ToldLine], tests: Option<&Expression>) -> Option<Vec<FormatRow>> {
        let mut rows = Vec::new();
        while let Some(entry) = entries.first() {
            let counts_tests =
                |count: &&Expression| tests.is_some_and(|tests| count.parts().contains(&tests));
            let announced = entry.announced.filter(|count| !counts_tests(count));
            let options = self.repetitions(announced, entry.position, entries.len());
            let Some(repetition) = self.choices.pick(options)? else {
                rows.extend(self.entry(entry)?);
                entries = &entries[1..];
                continue;
            };
            let (body, rest) = entries.split_at(repetition.entries);
            let at_hand = self.counters.len();
            let mut inner = self.entry(entry)?;
            inner.extend(self.rows(&body[1..], tests)?);
            self.counters.truncate(at_hand);
            rows.push(FormatRow::Repeat { count: repetition.count, rows: inner });
            entries = rest;
        }
        Some(rows)
    }

    /// The ways in which a line may repeat, with the likeliest first.
    fn repetitions(
        &self,
        announced: Option<&Expression>,
        position: LinePosition,
        left: usize,
    ) -> Vec<Option<Repetition>> {
        let mut lengths = if position == LinePosition::First { vec![left, 2, 1] } else { vec![1, 2, left] };
        lengths.retain(|&length| length <= left);
        lengths.dedup();
        let of = |count: &Expression| {
            lengths.iter().map(|&entries| Some(Repetition { count: count.clone(), entries })).collect()
        };
        let mut options: Vec<Option<Repetition>> = match announced {
            Some(count) => of(count),
            None if position == LinePosition::Next => Vec::new(),
            None => self.counters.iter().rev().flat_map(of).collect(),
        };
        // "The next $2m$ lines" are $m$ pairs of lines.
        if let Some([Expression::Int(entries @ 2..=4), count]) =
            announced.and_then(|it| it.sides(Infix::Multiply))
            && *entries as usize <= left
        {
            options.push(Some(Repetition { count: count.clone(), entries: *entries as usize }));
        }
        let is_likely_once = position != LinePosition::Each && announced.is_none_or(Expression::is_constant);
        options.insert(if is_likely_once { 0 } else { options.len() }, None);
        options
    }

    fn entry(&mut self, entry: &ToldLine) -> Option<Vec<FormatRow>> {
        if let [form] = &entry.forms[..] {
            return self.form(form);
        }
        Some(vec![FormatRow::Either(entry.forms.iter().map(|form| self.form(form)).collect::<Option<_>>()?)])
    }

    fn form(&mut self, form: &LineForm) -> Option<Vec<FormatRow>> {
        let first = self.fields.len();
        if form.items.is_empty() && form.literal.is_none() {
            let guess = self.choices.pick(plain_contents())?;
            self.item(&guess, form.sentence)?;
        }
        for item in form.items {
            self.item(item, form.sentence)?;
        }
        let mut cells: Vec<LineCell> = (first..self.fields.len()).map(LineCell::Field).collect();
        if let Some(literal) = form.literal {
            cells.insert(0, LineCell::Literal(literal.to_owned()));
            return Some(vec![FormatRow::Line(cells)]);
        }
        let is_text =
            form.items.iter().any(|item| matches!(item.noun, ValueNoun::Text | ValueNoun::Character));
        match &mut self.fields[first..] {
            [field] => match field.shape.clone() {
                FieldShape::Array(count) if self.choices.decide(false) => {
                    field.shape = FieldShape::Single;
                    return Some(vec![FormatRow::Repeat { count, rows: vec![FormatRow::Line(cells)] }]);
                }
                FieldShape::Single if is_text && self.has_spaces && self.choices.decide(false) => {
                    field.shape = FieldShape::WholeLine
                }
                _ => {}
            },
            _ if self.choices.decide(false) => {
                return Some(cells.into_iter().map(|it| FormatRow::Line(vec![it])).collect());
            }
            _ => {}
        }
        Some(vec![FormatRow::Line(cells)])
    }

    fn item(&mut self, item: &ToldItem, sentence: usize) -> Option<()> {
        let names =
            if item.names.is_empty() { self.unnamed.names(item, sentence) } else { item.names.clone() };
        let first = self.fields.len();
        for symbol in &names {
            let shape = match self.length(item, symbol, names.len())? {
                None => FieldShape::Single,
                Some(count) => {
                    let is_joined = self.choices.decide(item.noun == ValueNoun::Character);
                    if is_joined { FieldShape::Characters(count) } else { FieldShape::Array(count) }
                }
            };
            if shape == FieldShape::Single && item.noun == ValueNoun::Number {
                self.counters.push(Expression::Variable(symbol.clone()));
            }
            self.fields
                .push(InputField { sentence: Some(sentence), ..InputField::new(symbol.clone(), shape) });
        }
        let subjects: Vec<Expression> = names.into_iter().map(Expression::Variable).collect();
        if let Some(field) = self.fields.get_mut(first) {
            field.facts = InputFact::about(&item.facts, &subjects);
        }
        Some(())
    }

    /// How many values one of an item's `names` stands for, unless it is one.
    fn length(&mut self, item: &ToldItem, symbol: &Variable, names: usize) -> Option<Option<Expression>> {
        let spanned = symbol.indices.iter().rev().find_map(Expression::span_length);
        let counted = item.count.clone().filter(|count| names == 1 && *count != Expression::Int(1));
        let mut options: Vec<Option<Expression>> = counted.into_iter().chain(spanned).map(Some).collect();
        options.dedup();
        if options.is_empty() && names == 1 && (item.is_plural || item.noun == ValueNoun::Sequence) {
            options.extend(self.counters.iter().rev().cloned().map(Some));
        }
        if options.is_empty() || matches!(item.noun, ValueNoun::Character | ValueNoun::Sequence) {
            options.push(None);
        }
        self.choices.pick(options)
    }
}
