//! A fact once for each way in which its symbols and nouns can mean fields.
//!
//! `1 \le a \le b` is about the edges and about the queries, if the lines of both are called `a b`. In an
//! instance a variable has its field's name, and only those subscripts that pick among the field's values.

use super::claim::Claim;
use super::format::symbols::{self, SymbolMeaning, is_running_letter};
use super::format::{InputField, QUERY_TYPE};
use super::input::TypedInput;
use super::kind::ValueKind;
use crate::import::english::InputFact;
use crate::import::maths::{Expression, Operation, Referent, Variable};

const MAX_INSTANCES: usize = 64;

pub struct Instances {
    pub facts: Vec<InputFact>,
    /// Whether one symbol stood for several values of a line, which a sum or "distinct" would take together.
    pub is_spread: bool,
}

pub fn instances(fact: &InputFact, claim: &Claim, input: &TypedInput) -> Option<Instances> {
    let scope = ClaimScope { claim, input };
    let fact = fact.map(|expr| scope.with_pairs(&symbols::split_products(expr, input.fields())));
    let mut mentions = Vec::new();
    collect_mentions(fact.expr()?, &mut mentions);
    // Each is a meaning for each mention so far.
    let mut readings: Vec<Vec<(&Expression, SymbolMeaning)>> = vec![Vec::new()];
    let mut is_spread = false;
    for mention in mentions {
        let meanings = scope.meanings(mention);
        if meanings.is_empty() && mention.as_name().is_some() {
            continue;
        }
        let is_family = matches!(mention, Expression::Noun(_))
            || meanings.iter().any(|it| it.positions.is_empty() && !it.bindings.is_empty());
        is_spread |= is_family && meanings.len() > 1;
        let extended = readings.iter().flat_map(|reading| {
            let fitting = meanings.iter().filter(|meaning| scope.fits(meaning, reading, meanings.len()));
            fitting.map(|meaning| [reading.as_slice(), &[(mention, meaning.clone())]].concat())
        });
        readings = extended.take(MAX_INSTANCES + 1).collect();
        if readings.is_empty() || readings.len() > MAX_INSTANCES {
            return None;
        }
    }
    let facts = readings.iter().map(|reading| fact.map(|expr| scope.substitute(expr, reading))).collect();
    Some(Instances { facts, is_spread })
}

fn collect_mentions<'a>(expr: &'a Expression, mentions: &mut Vec<&'a Expression>) {
    match expr {
        Expression::Noun(Referent::QueryType) => {}
        Expression::Variable(_) | Expression::Noun(_) if mentions.contains(&expr) => {}
        Expression::Variable(_) | Expression::Noun(_) => mentions.push(expr),
        _ => {
            for child in expr.children() {
                collect_mentions(child, mentions);
            }
        }
    }
}

struct ClaimScope<'a> {
    claim: &'a Claim,
    input: &'a TypedInput,
}

impl ClaimScope<'_> {
    fn field(&self, meaning: &SymbolMeaning) -> &InputField {
        &self.input.fields()[meaning.field]
    }

    fn meanings(&self, mention: &Expression) -> Vec<SymbolMeaning> {
        let whole = |field| SymbolMeaning { field, positions: Vec::new(), bindings: Vec::new() };
        let mut meanings = match mention {
            Expression::Variable(variable) => self.nearest(symbols::meanings(variable, self.input.fields())),
            Expression::Noun(noun) => self.called(*noun).into_iter().map(whole).collect(),
            _ => Vec::new(),
        };
        let types = &self.claim.query_types;
        meanings.retain(|it| {
            self.field(it).branch().is_none_or(|it| types.is_empty() || types.contains(&(it as i128)))
        });
        meanings
    }

    fn is_described_yet(&self, field: &InputField) -> bool {
        !self.claim.is_in_place || field.sentence.is_none_or(|sentence| sentence <= self.claim.sentence)
    }

    /// In the input section, a symbol means its sentence's own values, or else the last that had it.
    fn nearest(&self, mut meanings: Vec<SymbolMeaning>) -> Vec<SymbolMeaning> {
        let described = meanings.iter().map(|it| self.field(it)).filter(|it| self.is_described_yet(it));
        let last = described.filter_map(|field| field.sentence).max();
        if self.claim.is_in_place && last.is_some() {
            let is_of_queries = |field: &InputField| field.branch().is_some() && field.sentence < last;
            let is_afterwards = self.input.fields().iter().all(|it| it.sentence < Some(self.claim.sentence));
            meanings.retain(|it| {
                self.field(it).sentence == last || (is_afterwards && is_of_queries(self.field(it)))
            });
        }
        meanings
    }

    /// The fields that a noun points at.
    fn called(&self, noun: Referent) -> Vec<usize> {
        let fields = self.input.fields();
        let mut ids: Vec<usize> =
            (0..fields.len()).filter(|&id| self.is_described_yet(&fields[id])).collect();
        match noun {
            Referent::Text | Referent::AllTexts => ids.retain(|&id| self.input.kinds[id] == ValueKind::Text),
            Referent::AllNumbers => ids.retain(|&id| self.input.kinds[id] != ValueKind::Text),
            Referent::Values if !self.claim.is_in_place => ids.retain(|&id| fields[id].count().is_some()),
            Referent::Values => {}
            Referent::QueryType | Referent::Subject => ids.clear(),
        }
        let last_line = ids.last().map(|&id| fields[id].line);
        if matches!(noun, Referent::Text | Referent::Values) && self.claim.is_in_place {
            ids.retain(|&id| Some(fields[id].line) == last_line);
        }
        if noun == Referent::Values && ids.iter().any(|&id| fields[id].is_array()) {
            ids.retain(|&id| fields[id].is_array());
        }
        ids
    }

    /// "The points" are the pairs on the last line that was described.
    fn with_pairs(&self, expr: &Expression) -> Expression {
        let ids = self.called(Referent::Values);
        if ids.len() != 2 {
            return expr.clone();
        }
        let pair =
            ids.into_iter().map(|id| Expression::Variable(self.input.fields()[id].symbol.clone())).collect();
        expr.replace(
            &Expression::Noun(Referent::Values).apply(Operation::Tuple),
            &Expression::Call(Operation::Tuple, pair),
        )
    }

    /// Whether a meaning goes with those that the other mentions have been given.
    fn fits(
        &self,
        meaning: &SymbolMeaning,
        reading: &[(&Expression, SymbolMeaning)],
        alternatives: usize,
    ) -> bool {
        reading.iter().all(|(_, other)| {
            let disagree = |(index, value): &(Expression, Expression)| {
                other.bindings.iter().any(|it| it.0 == *index && it.1 != *value)
            };
            let (own, others) = (self.field(meaning), self.field(other));
            let are_apart = !own.encloses(others) && !others.encloses(own);
            let is_forced =
                alternatives == 1 && symbols::meanings(&others.symbol, self.input.fields()).len() == 1;
            !meaning.bindings.iter().any(disagree) && (!are_apart || is_forced)
        })
    }

    fn substitute(&self, expr: &Expression, reading: &[(&Expression, SymbolMeaning)]) -> Expression {
        let mut bindings = reading.iter().flat_map(|(_, meaning)| &meaning.bindings);
        if let Some((_, meaning)) = reading.iter().find(|(mention, _)| *mention == expr) {
            let indices = meaning.positions.iter().map(|position| self.position(position)).collect();
            Expression::Variable(Variable { name: self.field(meaning).name.clone(), indices })
        } else if let Some((_, value)) = bindings.find(|(index, _)| index == expr) {
            value.clone()
        } else if *expr == Expression::Noun(Referent::QueryType) {
            Expression::name(QUERY_TYPE)
        } else {
            expr.map(|child| self.substitute(child, reading))
        }
    }

    /// A subscript with its fields named. A span stays in the statement's symbols, as the field's own is.
    fn position(&self, index: &Expression) -> Expression {
        match index {
            Expression::Span(_) => index.clone(),
            Expression::Variable(_) if is_running_letter(index) && index.as_name() != Some("k") => {
                index.clone()
            }
            Expression::Variable(variable) => match &self.meanings(index)[..] {
                [only] if only.positions.is_empty() && self.field(only).symbol.name == variable.name => {
                    self.field(only).expr()
                }
                _ => index.clone(),
            },
            _ => index.map(|child| self.position(child)),
        }
    }
}
