//! A format that is told in prose, as those of Codeforces and CSES are.
//!
//! The sentences give lines and counts in the order of the input. What they seldom say plainly is which
//! sentence only says more about the last line, and how many lines a count governs. Those are the choices.

use super::choices::Choices;
use super::unnamed::Unnamed;
use super::{Cell, Field, Row, Shape};
use crate::import::english::{Fact, Item, Line, LinePosition, Step, ValueNoun};
use crate::import::facts::sentence::{Section, Sentence};
use crate::import::maths::{Expr, Operator, Variable};

/// A line of the input, or the forms that it may take.
struct Entry<'a> {
    /// The count that was announced just before it.
    announced: Option<&'a Expr>,
    position: LinePosition,
    forms: Vec<Form<'a>>,
}

struct Form<'a> {
    sentence: usize,
    literal: Option<&'a str>,
    items: &'a [Item],
}

impl<'a> Entry<'a> {
    fn undescribed(count: &'a Expr, sentence: usize) -> Self {
        let forms = vec![Form { sentence, literal: None, items: &[] }];
        Self { announced: Some(count), position: LinePosition::Each, forms }
    }
}

pub fn sketch(sentences: &[Sentence], choices: &mut Choices) -> Option<(Vec<Row>, Vec<Field>)> {
    let entries = entries(sentences, choices);
    let (first, rest) = entries.split_first()?;
    let unnamed = Unnamed::new(sentences);
    let has_spaces = sentences.iter().any(|it| it.mentions("space") && !it.mentions("separated|without"));
    let mut sketcher = Sketcher { has_spaces, fields: Vec::new(), counters: Vec::new(), unnamed, choices };
    let mut rows = sketcher.rows(std::slice::from_ref(first), None)?;
    let speaks_of_tests =
        |it: &Sentence| it.section == Section::Input && it.mentions("case / of test|dataset|set");
    let is_likely =
        |tests: &Field| tests.symbol.name.eq_ignore_ascii_case("t") || sentences.iter().any(speaks_of_tests);
    match &sketcher.fields[..] {
        [tests] if !rest.is_empty() && sketcher.choices.decide(is_likely(tests)) => {
            let count = Expr::Variable(tests.symbol.clone());
            sketcher.counters.clear();
            rows.push(Row::Repeat { rows: sketcher.rows(rest, Some(&count))?, count });
        }
        _ => rows.extend(sketcher.rows(rest, None)?),
    }
    Some((rows, sketcher.fields))
}

fn entries<'a>(sentences: &'a [Sentence], choices: &mut Choices) -> Vec<Entry<'a>> {
    let steps_of =
        |(at, sentence): (usize, &'a Sentence)| sentence.passage.steps.iter().map(move |step| (at, step));
    let steps: Vec<(usize, &Step)> = sentences.iter().enumerate().flat_map(steps_of).collect();
    let has_forms = steps.iter().filter(|(_, step)| matches!(step, Step::Form { .. })).count() > 1
        && choices.decide(true);
    let mut entries: Vec<Entry> = Vec::new();
    let mut announced = None;
    for (at, &(sentence, step)) in steps.iter().enumerate() {
        match step {
            Step::Count(count) => {
                // "Then $n$ lines describe the grid", and nothing more is said of them.
                if let Some((earlier, at)) = announced.replace((count, sentence))
                    && earlier != count
                    && choices.decide(false)
                {
                    entries.push(Entry::undescribed(earlier, at));
                }
            }
            Step::Line(line) => {
                let next = steps.get(at + 1).map(|(_, step)| *step);
                // "The string consists of digits" reads like a line, and is a constraint.
                let is_constraint = sentences[sentence].reading.is_whole && !line.is_explicit;
                let odds = if is_constraint {
                    Some(false)
                } else {
                    odds_of_being_new(line, &entries, announced.is_some(), next)
                };
                if odds.is_none_or(|is_likely| choices.decide(is_likely)) {
                    let forms = vec![Form { sentence, literal: None, items: &line.items }];
                    entries.push(Entry {
                        announced: announced.take().map(|it| it.0),
                        position: line.position,
                        forms,
                    });
                }
            }
            Step::Form { literal, items } if has_forms => {
                let form = Form { sentence, literal: Some(literal), items };
                match entries.last_mut() {
                    Some(Entry { forms, .. }) if announced.is_none() && forms[0].literal.is_some() => {
                        if forms.iter().all(|known| known.literal != form.literal) {
                            forms.push(form);
                        }
                    }
                    _ => entries.push(Entry {
                        announced: announced.take().map(|it| it.0),
                        position: LinePosition::Each,
                        forms: vec![form],
                    }),
                }
            }
            Step::Form { .. } => {}
        }
    }
    if let Some((count, sentence)) = announced
        && choices.decide(true)
    {
        entries.push(Entry::undescribed(count, sentence));
    }
    entries
}

/// Whether a line is likely one more, and not more about its neighbour. `None` if it surely is.
fn odds_of_being_new(
    line: &Line,
    earlier: &[Entry],
    is_announced: bool,
    next: Option<&Step>,
) -> Option<bool> {
    let names = |items: &[Item]| items.iter().flat_map(|item| item.names.clone()).collect::<Vec<_>>();
    let known: Vec<Variable> =
        earlier.iter().flat_map(|it| &it.forms).flat_map(|form| names(form.items)).collect();
    let own = names(&line.items);
    let is_each = line.position == LinePosition::Each;
    let follows_each =
        earlier.last().is_some_and(|entry| entry.position == LinePosition::Each && entry.announced.is_some());
    if matches!(next, Some(Step::Form { .. })) && is_announced {
        Some(false)
    } else if own.iter().any(|name| known.iter().all(|it| it.name != name.name)) {
        (!line.is_explicit || (follows_each && !is_announced)).then_some(true)
    } else if own.is_empty()
        && is_each
        && matches!(next, Some(Step::Line(it)) if it.position == LinePosition::Each)
    {
        Some(false)
    } else {
        Some((line.is_explicit || is_announced) && (is_announced || !(is_each && follows_each)))
    }
}

/// What a line may hold that nothing is said of: a word, a row of numbers, or a few of them.
fn plain_contents() -> [Item; 4] {
    let item = |noun, count: Option<i128>, is_plural| Item {
        noun,
        count: count.map(Expr::Int),
        is_plural,
        names: Vec::new(),
        facts: Vec::new(),
    };
    [
        item(ValueNoun::Text, None, false),
        item(ValueNoun::Number, None, true),
        item(ValueNoun::Number, Some(2), true),
        item(ValueNoun::Number, Some(3), true),
    ]
}

struct Sketcher<'a> {
    /// Whether a text may hold spaces.
    has_spaces: bool,
    fields: Vec<Field>,
    /// The numbers at hand that might count something, from the first read.
    counters: Vec<Expr>,
    unnamed: Unnamed<'a>,
    choices: &'a mut Choices,
}

/// So many entries, so many times.
struct Repetition {
    count: Expr,
    entries: usize,
}

impl Sketcher<'_> {
    /// `tests` is the count of the test cases, if these entries are one of them.
    fn rows(&mut self, mut entries: &[Entry], tests: Option<&Expr>) -> Option<Vec<Row>> {
        let mut rows = Vec::new();
        while let Some(entry) = entries.first() {
            let counts_tests = |count: &&Expr| tests.is_some_and(|tests| count.parts().contains(&tests));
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
            rows.push(Row::Repeat { count: repetition.count, rows: inner });
            entries = rest;
        }
        Some(rows)
    }

    /// The ways in which a line may repeat, with the likeliest first.
    fn repetitions(
        &self,
        announced: Option<&Expr>,
        position: LinePosition,
        left: usize,
    ) -> Vec<Option<Repetition>> {
        let mut lengths = if position == LinePosition::First { vec![left, 2, 1] } else { vec![1, 2, left] };
        lengths.retain(|&length| length <= left);
        lengths.dedup();
        let of = |count: &Expr| {
            lengths.iter().map(|&entries| Some(Repetition { count: count.clone(), entries })).collect()
        };
        let mut options: Vec<Option<Repetition>> = match announced {
            Some(count) => of(count),
            None if position == LinePosition::Next => Vec::new(),
            None => self.counters.iter().rev().flat_map(of).collect(),
        };
        // "The next $2m$ lines" are $m$ pairs of lines.
        if let Some([Expr::Int(entries @ 2..=4), count]) =
            announced.and_then(|it| it.sides(Operator::Multiply))
            && *entries as usize <= left
        {
            options.push(Some(Repetition { count: count.clone(), entries: *entries as usize }));
        }
        let is_likely_once = position != LinePosition::Each && announced.is_none_or(Expr::is_constant);
        options.insert(if is_likely_once { 0 } else { options.len() }, None);
        options
    }

    fn entry(&mut self, entry: &Entry) -> Option<Vec<Row>> {
        if let [form] = &entry.forms[..] {
            return self.form(form);
        }
        Some(vec![Row::Either(entry.forms.iter().map(|form| self.form(form)).collect::<Option<_>>()?)])
    }

    fn form(&mut self, form: &Form) -> Option<Vec<Row>> {
        let first = self.fields.len();
        if form.items.is_empty() && form.literal.is_none() {
            let guess = self.choices.pick(plain_contents())?;
            self.item(&guess, form.sentence)?;
        }
        for item in form.items {
            self.item(item, form.sentence)?;
        }
        let mut cells: Vec<Cell> = (first..self.fields.len()).map(Cell::Field).collect();
        if let Some(literal) = form.literal {
            cells.insert(0, Cell::Literal(literal.to_owned()));
            return Some(vec![Row::Line(cells)]);
        }
        let is_text =
            form.items.iter().any(|item| matches!(item.noun, ValueNoun::Text | ValueNoun::Character));
        match &mut self.fields[first..] {
            [field] => match field.shape.clone() {
                Shape::Array(count) if self.choices.decide(false) => {
                    field.shape = Shape::Single;
                    return Some(vec![Row::Repeat { count, rows: vec![Row::Line(cells)] }]);
                }
                Shape::Single if is_text && self.has_spaces && self.choices.decide(false) => {
                    field.shape = Shape::WholeLine
                }
                _ => {}
            },
            _ if self.choices.decide(false) => {
                return Some(cells.into_iter().map(|it| Row::Line(vec![it])).collect());
            }
            _ => {}
        }
        Some(vec![Row::Line(cells)])
    }

    fn item(&mut self, item: &Item, sentence: usize) -> Option<()> {
        let names =
            if item.names.is_empty() { self.unnamed.names(item, sentence) } else { item.names.clone() };
        let first = self.fields.len();
        for symbol in &names {
            let shape = match self.length(item, symbol, names.len())? {
                None => Shape::Single,
                Some(count) => {
                    let is_joined = self.choices.decide(item.noun == ValueNoun::Character);
                    if is_joined { Shape::Characters(count) } else { Shape::Array(count) }
                }
            };
            if shape == Shape::Single && item.noun == ValueNoun::Number {
                self.counters.push(Expr::Variable(symbol.clone()));
            }
            self.fields.push(Field { sentence: Some(sentence), ..Field::new(symbol.clone(), shape) });
        }
        let subjects: Vec<Expr> = names.into_iter().map(Expr::Variable).collect();
        if let Some(field) = self.fields.get_mut(first) {
            field.facts = Fact::about(&item.facts, &subjects);
        }
        Some(())
    }

    /// How many values one of an item's `names` stands for, unless it is one.
    fn length(&mut self, item: &Item, symbol: &Variable, names: usize) -> Option<Option<Expr>> {
        let spanned = symbol.indices.iter().rev().find_map(Expr::span_length);
        let counted = item.count.clone().filter(|count| names == 1 && *count != Expr::Int(1));
        let mut options: Vec<Option<Expr>> = counted.into_iter().chain(spanned).map(Some).collect();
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
