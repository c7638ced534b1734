//! Whether each field is an integer, a real number or text.
//!
//! The samples show most of it. The statement decides where they cannot: `0110` may be a string, and a number
//! that is small in every sample may have a hundred digits.

use super::claim::Claim;
use super::format::symbols::meanings;
use super::format::{FieldShape, InputField, InputFormat};
use super::sentence::{ParsedSentence, ProseSection};
use crate::import::english::{InputFact, Quality};
use crate::import::maths::{Expression, Infix, Operation};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    Integer,
    Real,
    Text,
    /// An integer that may not fit in 64 bits, with its bound if that is a power of ten.
    Long(Option<PowerOfTen>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PowerOfTen {
    pub exponent: u32,
    pub is_inclusive: bool,
}

/// One for each field.
pub fn kinds(format: &InputFormat, claims: &[Claim], sentences: &[ParsedSentence]) -> Vec<ValueKind> {
    let facts: Vec<&InputFact> = claims.iter().flat_map(|claim| &claim.facts).collect();
    let fields_of = |expr: &Expression| {
        let meanings = expr.as_variable().map(|variable| meanings(variable, &format.fields));
        meanings.into_iter().flatten().map(|meaning| meaning.field).collect::<Vec<_>>()
    };
    let mut qualities = vec![Vec::new(); format.fields.len()];
    for (subject, quality) in facts.iter().flat_map(|fact| qualities_in(fact)) {
        for id in fields_of(subject) {
            qualities[id].push(quality.clone());
        }
    }
    let mut kinds: Vec<ValueKind> =
        format.fields.iter().zip(&qualities).map(|(field, said)| kind(field, said)).collect();
    // From the end, so that in `a <= b <= 10^100` the bound reaches `a`.
    for fact in facts.iter().rev() {
        let InputFact::Holds(Expression::Binary(operator @ (Infix::Less | Infix::AtMost), sides)) = fact
        else {
            continue;
        };
        let inherited =
            fields_of(&sides[1]).into_iter().map(|id| kinds[id]).find(|it| matches!(it, ValueKind::Long(_)));
        if let Some(long) = long_kind(&sides[1], *operator).or(inherited) {
            for id in fields_of(&sides[0]) {
                kinds[id] = long;
            }
        }
    }
    // "Its length does not exceed 100 digits" is not understood, but must not leave a 64-bit integer behind.
    if sentences.iter().any(|it| it.section == ProseSection::Input && it.mentions("digit / leading zero")) {
        let is_bounded = |id: usize| {
            let compared =
                facts.iter().filter_map(|fact| fact.expr()).filter(|it| matches!(it, Expression::Binary(..)));
            let lesser_sides =
                compared.flat_map(|it| it.operands(Infix::Or)).flat_map(|it| it.children().first());
            let bounded = lesser_sides.filter(|it| it.sides(Infix::Remainder).is_none());
            bounded.flat_map(Expression::parts).any(|part| fields_of(part).contains(&id))
        };
        for (id, kind) in kinds.iter_mut().enumerate() {
            if *kind == ValueKind::Integer
                && !format.fields[id].is_array()
                && !is_bounded(id)
                && !is_count(id, format)
            {
                *kind = ValueKind::Long(None);
            }
        }
    }
    kinds
}

fn is_count(id: usize, format: &InputFormat) -> bool {
    let name = format.fields[id].expr();
    let counts = format.fields.iter().flat_map(|it| [it.count(), it.rounds()]).flatten();
    counts.flat_map(Expression::parts).any(|part| *part == name)
}

fn qualities_in(fact: &InputFact) -> Vec<(&Expression, &Quality)> {
    let mut qualities = Vec::new();
    if let InputFact::Is(subject, quality) = fact {
        qualities.push((subject, quality));
    }
    for part in fact.expr().map(Expression::parts).unwrap_or_default() {
        match part {
            Expression::Call(Operation::Characters, texts) => {
                qualities.extend(texts.iter().map(|it| (it, &Quality::Text)))
            }
            Expression::Binary(Infix::Equal, sides) if matches!(&sides[1], Expression::Text(it) if !is_integer(it)) =>
            {
                qualities.push((&sides[0], &Quality::Text));
            }
            _ => {}
        }
    }
    qualities
}

fn kind(field: &InputField, said: &[Quality]) -> ValueKind {
    let is_said_number = field.is_array() || said.contains(&Quality::Integer);
    let makes_text = |quality: &Quality| match quality {
        Quality::Text => true,
        Quality::Alphabet(chars) => !is_said_number || !chars.iter().all(char::is_ascii_digit),
        _ => false,
    };
    let is_decimal = |token: &String| token.contains('.') && token.parse::<f64>().is_ok();
    let has_words = !field.tokens.iter().all(|token| is_integer(token) || is_decimal(token));
    let stands_as_text = matches!(field.shape, FieldShape::Characters(_) | FieldShape::WholeLine);
    if stands_as_text || has_words || said.iter().any(makes_text) {
        ValueKind::Text
    } else if field.tokens.iter().any(is_decimal)
        || said.iter().any(|it| matches!(it, Quality::Real | Quality::Decimals(_)))
    {
        ValueKind::Real
    } else {
        ValueKind::Integer
    }
}

/// As a program would print it: `007` is text.
fn is_integer(token: &str) -> bool {
    token.parse::<i64>().is_ok_and(|n| n.to_string() == token)
}

/// The kind of a number that is below `bound`, if that is past 64 bits.
pub fn long_kind(bound: &Expression, operator: Infix) -> Option<ValueKind> {
    let is_inclusive = operator == Infix::AtMost;
    let power = |exponent: u32, is_inclusive| Some(PowerOfTen { exponent, is_inclusive });
    match bound.split_offset() {
        (Expression::Int(_), n) if n - i128::from(!is_inclusive) <= i64::MAX.into() => None,
        (Expression::Int(_), n) if n == 10_i128.pow(n.ilog10()) => {
            Some(ValueKind::Long(power(n.ilog10(), is_inclusive)))
        }
        (Expression::Int(_), _) => Some(ValueKind::Long(None)),
        (core, offset) => match core.sides(Infix::Power)? {
            &[Expression::Int(10), Expression::Int(exponent)]
                if offset == 0 || (offset == -1 && is_inclusive) =>
            {
                Some(ValueKind::Long(power(u32::try_from(exponent).ok()?, is_inclusive && offset == 0)))
            }
            _ if core.is_constant() => Some(ValueKind::Long(None)),
            _ => None,
        },
    }
}
