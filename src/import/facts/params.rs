//! Constraints as the text of `params` and `rules`, and the fields that they leave without a bound.

use std::collections::BTreeSet;

use super::constraint::FieldConstraint;
use super::format::{FieldShape, InputField, QUERY_TYPE};
use super::graph::with_graphs_named;
use super::input::TypedInput;
use super::kind::{PowerOfTen, ValueKind};
use super::ranges::{ValueRange, ValueRanges};
use crate::import::english::Quality;
use crate::import::maths::{Expression, Infix, Operation};
use crate::import::statement::StatedInput;
use crate::schema::CharSet;

/// Enough to read any real number that a statement is likely to give.
const UNSTATED_DECIMALS: u32 = 15;

/// Something that a field needs before it can be drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Range,
    Low,
    High,
    Length,
    LeastLength,
    Alphabet,
    Decimals,
}

pub struct WrittenDraft {
    /// With nothing in `unread`.
    pub description: StatedInput,
    /// Each with its field.
    pub gaps: Vec<(usize, Gap)>,
}

/// The rules among the constraints, each once, and those that the format itself gives.
pub fn rules(constraints: &[FieldConstraint], input: &TypedInput) -> Vec<Expression> {
    let lengths = input.fields().iter().filter_map(|field| match &field.shape {
        FieldShape::Characters(length) => {
            Some(TypedInput::length_of(field).binary(Infix::Equal, length.clone()))
        }
        _ => None,
    });
    let stated = constraints.iter().filter_map(|constraint| match constraint {
        FieldConstraint::Rule(rule) => Some(rule.clone()),
        FieldConstraint::Is(..) => None,
    });
    let mut rules = Vec::new();
    for rule in lengths.chain(stated) {
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    rules
}

pub fn write(constraints: &[FieldConstraint], input: &TypedInput) -> WrittenDraft {
    let ranges = ValueRanges::new(&rules(constraints, input), input);
    let mut writer =
        KeyWriter { constraints, rules: with_graphs_named(ranges.rules.clone()), ranges, gaps: Vec::new() };
    let mut params: Vec<(String, String)> = Vec::new();
    for (id, field) in input.fields().iter().enumerate() {
        // Branches of an `either` may share a name.
        if input.id(&field.name) != Some(id) {
            continue;
        }
        let keys = writer.keys(id, field, input.kinds[id]).join(", ");
        if !keys.is_empty() {
            let table =
                if field.is_array() { format!("{{ each = {{ {keys} }} }}") } else { format!("{{ {keys} }}") };
            params.push((field.name.clone(), table));
        }
    }
    let counts_queries =
        writer.rules.iter().any(|rule| rule.parts().contains(&&Expression::name(QUERY_TYPE)));
    let format = Some(input.format.text(counts_queries));
    let rules = writer.rules.iter().map(Expression::to_string).collect();
    WrittenDraft {
        description: StatedInput { format, params, rules, ..StatedInput::default() },
        gaps: writer.gaps,
    }
}

struct KeyWriter<'a> {
    constraints: &'a [FieldConstraint],
    ranges: ValueRanges<'a>,
    /// Those that no key has taken.
    rules: Vec<Expression>,
    gaps: Vec<(usize, Gap)>,
}

impl KeyWriter<'_> {
    fn keys(&mut self, id: usize, field: &InputField, kind: ValueKind) -> Vec<String> {
        match kind {
            ValueKind::Integer => self.integer(id, field).into_iter().collect(),
            ValueKind::Real => self.real(id, field),
            ValueKind::Text => self.text(id, field),
            ValueKind::Long(bound) => vec![self.long_number(id, field, bound)],
        }
    }

    fn qualities(&self, field: &InputField) -> impl Iterator<Item = &Quality> {
        self.constraints.iter().filter_map(|constraint| match constraint {
            FieldConstraint::Is(name, quality) if *name == field.name => Some(quality),
            _ => None,
        })
    }

    /// Takes the rule that lists the field's values, if there is one.
    fn take_choices(&mut self, field: &InputField) -> Option<Vec<Expression>> {
        let value = |option: &&Expression| match option.sides(Infix::Equal)? {
            [subject, value @ (Expression::Int(_) | Expression::Text(_))] if *subject == field.expr() => {
                Some(value.clone())
            }
            _ => None,
        };
        let values =
            |rule: &Expression| rule.operands(Infix::Or).iter().map(value).collect::<Option<Vec<_>>>();
        let at = self.rules.iter().position(|rule| values(rule).is_some())?;
        values(&self.rules.remove(at))
    }

    fn integer(&mut self, id: usize, field: &InputField) -> Option<String> {
        let choices = self.take_choices(field).unwrap_or_default();
        let numbers: BTreeSet<i128> = choices.iter().filter_map(Expression::as_int).collect();
        let has_holes = numbers
            .first()
            .zip(numbers.last())
            .is_some_and(|(low, high)| high - low >= numbers.len() as i128);
        if has_holes { Some(one_of(&choices)) } else { self.range(id, field) }
    }

    fn range(&mut self, id: usize, field: &InputField) -> Option<String> {
        let mut range = self.ranges.of(&field.expr())?.clone();
        if self.rules.contains(&field.expr().apply(Operation::Permutation)) {
            let low = range.low.get_or_insert(Expression::Int(1)).as_int();
            range.high = range.high.or_else(|| Some(field.count()?.shifted(low? - 1)));
        }
        let gap = Gap::of_range(&range);
        self.gaps.extend(gap.map(|gap| (id, gap)));
        (gap != Some(Gap::Range)).then(|| format!("range = {}", bounds(&range)))
    }

    fn real(&mut self, id: usize, field: &InputField) -> Vec<String> {
        let stated = self.qualities(field).find_map(|quality| match quality {
            Quality::Decimals(digits) => Some(*digits),
            _ => None,
        });
        if stated.is_none() {
            self.gaps.push((id, Gap::Decimals));
        }
        let decimals = format!("decimals = {}", stated.unwrap_or(UNSTATED_DECIMALS));
        self.range(id, field).into_iter().chain([decimals]).collect()
    }

    fn long_number(&mut self, id: usize, field: &InputField, bound: Option<PowerOfTen>) -> String {
        let is_positive = self.qualities(field).any(|quality| *quality == Quality::NoLeadingZero);
        let mut pattern = String::from(if is_positive { "[1-9][0-9]" } else { "0|[1-9][0-9]" });
        match bound {
            Some(PowerOfTen { exponent, is_inclusive }) => {
                pattern += &format!("{{0,{}}}", exponent.saturating_sub(1));
                if is_inclusive {
                    pattern += &format!("|10{{{exponent}}}");
                }
            }
            None => {
                pattern += "*";
                self.gaps.push((id, Gap::High));
            }
        }
        format!("pattern = {}", quoted(&pattern))
    }

    fn text(&mut self, id: usize, field: &InputField) -> Vec<String> {
        if let Some(choices) = self.take_choices(field) {
            return vec![one_of(&choices)];
        }
        let alphabets = self.qualities(field).filter_map(|quality| match quality {
            Quality::Alphabet(chars) => Some(chars.clone()),
            _ => None,
        });
        let alphabet = alphabets.reduce(|one, other| &one & &other).filter(|chars| !chars.is_empty());
        let mut keys = Vec::new();
        if field.shape == FieldShape::WholeLine || alphabet.as_ref().is_some_and(|chars| chars.contains(&' '))
        {
            keys.push("line = true".to_owned());
        }
        let mut own = self.ranges.ranges.iter().filter(|range| range.field == id).cloned();
        if let Some(mut length) = own.next() {
            if length.high.is_none() {
                self.gaps.push((id, Gap::Length));
            }
            length.low.get_or_insert(Expression::Int(1));
            keys.push(format!("length = {}", bounds(&length)));
        }
        match alphabet {
            Some(chars) => keys.push(format!("chars = {}", quoted(&CharSet::from_iter(chars).to_string()))),
            None => self.gaps.push((id, Gap::Alphabet)),
        }
        let counts: Vec<String> = own.filter_map(count).collect();
        if !counts.is_empty() {
            keys.push(format!("counts = {{ {} }}", counts.join(", ")));
        }
        keys
    }
}

fn count(mut range: ValueRange) -> Option<String> {
    range.low.get_or_insert(Expression::Int(0));
    Some(format!("{} = {}", value(range.subject.children().get(1)?), bounds(&range)))
}

pub fn one_of(values: &[Expression]) -> String {
    format!("one_of = [{}]", values.iter().map(value).collect::<Vec<_>>().join(", "))
}

pub fn bounds(range: &ValueRange) -> String {
    match (&range.low, &range.high) {
        (Some(low), Some(high)) if low == high => value(low),
        (low, high) => format!(
            "[{}, {}]",
            low.as_ref().map_or("-inf".into(), value),
            high.as_ref().map_or("inf".into(), value)
        ),
    }
}

/// As a TOML value.
pub fn value(expr: &Expression) -> String {
    match expr {
        Expression::Int(n) if i64::try_from(*n).is_ok() => grouped(*n),
        Expression::Real(x) => format!("{x:?}"),
        Expression::Text(text) => quoted(text),
        _ => quoted(&expr.to_string()),
    }
}

/// `1_000_000_000`, since nobody can count nine zeros at a glance.
fn grouped(n: i128) -> String {
    let mut text = n.to_string();
    if n.abs() >= 100_000 {
        for group in 1..=n.abs().ilog10() as usize / 3 {
            text.insert(text.len() + 1 - 4 * group, '_');
        }
    }
    text
}

pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

impl Gap {
    pub fn of_range(range: &ValueRange) -> Option<Self> {
        match (&range.low, &range.high) {
            (None, None) => Some(Self::Range),
            (None, Some(_)) => Some(Self::Low),
            (Some(_), None) => Some(Self::High),
            (Some(_), Some(_)) => None,
        }
    }

    /// A line for `unread`.
    pub fn note(self, name: &str) -> String {
        let missing = match self {
            Self::Range => "range",
            Self::Low => "lower bound",
            Self::High => "upper bound",
            Self::Length => "greatest length",
            Self::LeastLength => "least length",
            Self::Alphabet => "alphabet",
            Self::Decimals => "number of decimal places",
        };
        format!("No {missing} was found for `{name}`.")
    }
}
