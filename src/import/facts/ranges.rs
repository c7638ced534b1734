//! The least and the greatest that each value, length and count may be.
//!
//! A rule that bounds one value by what is read before it becomes an end of its range. Where there is none,
//! an end is inferred: `1 <= l <= r <= n` also keeps `l` below `n`, and `a + b <= 9` keeps `a` below 9.

use std::cell::Cell;

use super::format::InputField;
use super::input::TypedInput;
use super::kind::ValueKind;
use super::limits::{Limit, RangeEnd, is_as_tight, limits, without_abs};
use crate::import::maths::{Expression, Infix, Operation};

/// How far an end is passed along a chain of comparisons.
const MAX_LINKS: usize = 8;
/// An inferred end with more nodes than this would not be worth reading.
const MAX_NODES: usize = 24;
/// Ends that name each other could take for ever to follow. After so many steps, no more are inferred.
const MAX_STEPS: u32 = 5_000;

#[derive(Debug, Clone)]
pub struct ValueRange {
    /// A field, its length, or the count of a character in it.
    pub subject: Expression,
    pub field: usize,
    pub low: Option<Expression>,
    pub high: Option<Expression>,
}

pub struct ValueRanges<'a> {
    input: &'a TypedInput,
    steps_left: Cell<u32>,
    pub ranges: Vec<ValueRange>,
    /// The rules that the ranges do not already say.
    pub rules: Vec<Expression>,
}

impl<'a> ValueRanges<'a> {
    pub fn new(rules: &[Expression], input: &'a TypedInput) -> Self {
        let rules: Vec<Expression> = rules.iter().flat_map(without_abs).collect();
        let mut ranges = Self {
            input,
            steps_left: Cell::new(MAX_STEPS),
            ranges: subjects(&rules, input),
            rules: Vec::new(),
        };
        let limits: Vec<Limit> = rules.iter().flat_map(|rule| limits(rule, input)).collect();
        for limit in limits.iter().filter(|it| it.limit.is_constant()) {
            ranges.tighten(limit);
        }
        // `l <= r` reads better as a rule than as the low end of `r`, which can be inferred.
        for limit in limits.iter().filter(|it| it.end == RangeEnd::High) {
            ranges.fill(limit, false);
        }
        for limit in limits.iter().filter(|it| is_from_another_line(it, input)) {
            ranges.fill(limit, false);
        }
        for _ in 0..MAX_LINKS {
            let open = ranges.open_ends();
            for limit in &limits {
                ranges.fill(limit, true);
            }
            if ranges.open_ends() == open {
                break;
            }
        }
        ranges.rules = rules.into_iter().filter(|rule| !ranges.implies(rule)).collect();
        ranges
    }

    pub fn of(&self, subject: &Expression) -> Option<&ValueRange> {
        self.ranges.iter().find(|range| range.subject == *subject)
    }

    fn open_ends(&self) -> usize {
        self.ranges.iter().flat_map(|range| [&range.low, &range.high]).filter(|end| end.is_none()).count()
    }

    fn tighten(&mut self, limit: &Limit) {
        let is_usable = limit.limit.as_int().is_some()
            || (limit.limit.as_real().is_some() && self.input.is_real(&limit.subject));
        if let Some(range) = self.ranges.iter_mut().find(|range| range.subject == limit.subject)
            && is_usable
            && !range.end(limit.end).is_some_and(|known| is_as_tight(known, &limit.limit, limit.end))
        {
            *range.end_mut(limit.end) = Some(limit.limit.clone());
        }
    }

    /// Gives an end to each range that lacks it and that the limit bounds.
    fn fill(&mut self, limit: &Limit, may_infer: bool) {
        for at in 0..self.ranges.len() {
            let range = &self.ranges[at];
            if range.end(limit.end).is_some() {
                continue;
            }
            let is_own = range.subject == limit.subject;
            let end = if !may_infer {
                Some(limit.limit.clone()).filter(|it| is_own && self.is_known_before(it, range.field))
            } else if is_own
                || (limit.end == RangeEnd::High && self.is_at_least(&limit.subject, &range.subject))
            {
                let field = &self.input.fields()[range.field];
                let known_from = if limit.end == RangeEnd::Low { field.line } else { range.field };
                self.extreme(&limit.limit, limit.end, Some((range.field, known_from)))
            } else {
                None
            };
            *self.ranges[at].end_mut(limit.end) = end.filter(|it| it.parts().len() <= MAX_NODES);
        }
    }

    /// Whether an expression has one value by the time that the field is read.
    fn is_known_before(&self, expr: &Expression, id: usize) -> bool {
        let field = &self.input.fields()[id];
        expr.parts().iter().all(|part| match part {
            Expression::Variable(_) if part.as_name() == Some("i") => field.count().is_some(),
            Expression::Variable(variable) => self.input.id(&variable.name).is_some_and(|other| {
                let is_single = !self.input.fields()[other].is_array() && variable.indices.is_empty();
                other < id && is_single && self.input.fields()[other].encloses(field)
            }),
            Expression::Call(Operation::Min | Operation::Max | Operation::Gcd, arguments) => {
                arguments.len() > 1
            }
            Expression::Call(function, _) => matches!(function, Operation::Length | Operation::Abs),
            Expression::Real(_) => self.input.kinds[id] == ValueKind::Real,
            Expression::Text(_) => false,
            _ => true,
        })
    }

    /// The least or the greatest that an expression can be. With `(field, from)`, that may name what is known
    /// before the field and was read before `from`; without, it is a constant.
    fn extreme(&self, expr: &Expression, end: RangeEnd, known: Option<(usize, usize)>) -> Option<Expression> {
        self.steps_left.set(self.steps_left.get().checked_sub(1)?);
        let is_early =
            |from| expr.variables().iter().all(|it| self.input.id(&it.name).is_some_and(|id| id < from));
        if expr.as_real().is_some()
            || known.is_some_and(|(id, from)| is_early(from) && self.is_known_before(expr, id))
        {
            return Some(expr.clone());
        }
        if let Some(range) = self.of(expr).or_else(|| self.of(&self.input.field(expr)?.expr())) {
            return self.extreme(range.end(end)?, end, known);
        }
        let same = |part: &Expression| self.extreme(part, end, known);
        let is_natural = |part: &Expression| self.least(part).is_some_and(|least| least >= 0);
        let extreme = match expr {
            Expression::Binary(Infix::Add, _) => expr.try_map(same)?,
            Expression::Binary(Infix::Subtract, sides) => {
                let other_end = if end == RangeEnd::Low { RangeEnd::High } else { RangeEnd::Low };
                same(&sides[0])?.binary(Infix::Subtract, self.extreme(&sides[1], other_end, known)?)
            }
            Expression::Binary(Infix::Multiply | Infix::Power, sides) if sides.iter().all(is_natural) => {
                expr.try_map(same)?
            }
            Expression::Binary(Infix::Divide | Infix::Quotient, sides) if sides[1].as_int() > Some(0) => {
                same(&sides[0])?.binary(Infix::Quotient, sides[1].clone())
            }
            Expression::Call(Operation::Sum | Operation::Total, each)
                if end == RangeEnd::Low && is_natural(&each[0]) =>
            {
                Expression::Int(0)
            }
            Expression::Call(Operation::Min, all) if end == RangeEnd::High && all.len() > 1 => {
                all.iter().find_map(same)?
            }
            Expression::Call(Operation::Min | Operation::Max, all) if all.len() > 1 => expr.try_map(same)?,
            _ => return None,
        };
        Some(extreme.simplified())
    }

    fn least(&self, expr: &Expression) -> Option<i128> {
        self.extreme(expr, RangeEnd::Low, None)?.as_int()
    }

    /// Whether `whole` is never less than its `part`, as a sum of positive numbers is not.
    fn is_at_least(&self, whole: &Expression, part: &Expression) -> bool {
        let grows = |sides: &[Expression; 2], neutral: i128| {
            let by =
                |at: usize| self.is_at_least(&sides[at], part) && self.least(&sides[1 - at]) >= Some(neutral);
            by(0) || by(1)
        };
        match whole {
            _ if whole == part => true,
            Expression::Binary(Infix::Add, sides) => {
                let [left, right] = sides.clone().map(|side| without_sum(&side).clone());
                grows(&[left, right], 0)
            }
            Expression::Binary(Infix::Multiply, sides) => grows(sides, 1),
            Expression::Call(Operation::Sum | Operation::Total, each) => {
                // Positive numbers add up to no less than their count.
                let is_count = self
                    .input
                    .fields_in(&each[0])
                    .any(|it| it.branch().is_none() && it.count() == Some(part));
                (is_count && self.least(&each[0]) >= Some(1))
                    || (self.is_at_least(&each[0], part) && self.least(&each[0]) >= Some(0))
            }
            _ => false,
        }
    }

    /// Whether the ranges say all that the rule does.
    fn implies(&self, rule: &Expression) -> bool {
        let is_kept = |limit: &Limit| {
            let known = self.of(&limit.subject).and_then(|range| range.end(limit.end));
            let is_trivial = is_as_tight(&limit.subject, &limit.limit, limit.end);
            is_trivial || known.is_some_and(|known| is_as_tight(known, &limit.limit, limit.end))
        };
        let mut limits = limits(rule, self.input);
        match rule {
            Expression::Binary(Infix::Less, _) if self.input.is_real(rule) => false,
            Expression::Binary(Infix::Less | Infix::AtMost, _) => limits.iter().any(is_kept),
            Expression::Binary(Infix::Equal, _) => {
                limits.split_off(2).iter().any(is_kept) && limits.iter().any(is_kept)
            }
            _ => false,
        }
    }
}

impl ValueRange {
    fn end(&self, end: RangeEnd) -> Option<&Expression> {
        if end == RangeEnd::Low { self.low.as_ref() } else { self.high.as_ref() }
    }

    fn end_mut(&mut self, end: RangeEnd) -> &mut Option<Expression> {
        if end == RangeEnd::Low { &mut self.low } else { &mut self.high }
    }
}

/// Whether the limit names nothing on its subject's own line.
fn is_from_another_line(limit: &Limit, input: &TypedInput) -> bool {
    let own = input.fields_in(&limit.subject).next();
    own.is_some_and(|own| {
        own.rounds().is_none() || input.fields_in(&limit.limit).all(|it| it.line != own.line)
    })
}

/// An open range for each number and text, and for each character that a rule counts in one text of many.
fn subjects(rules: &[Expression], input: &TypedInput) -> Vec<ValueRange> {
    let open = |subject: Expression, field: usize| ValueRange { subject, field, low: None, high: None };
    let own = |(id, field): (usize, &InputField)| {
        open(if input.kinds[id] == ValueKind::Text { TypedInput::length_of(field) } else { field.expr() }, id)
    };
    let mut ranges: Vec<ValueRange> = input.fields().iter().enumerate().map(own).collect();
    for part in rules.iter().flat_map(Expression::parts) {
        if let Expression::Call(Operation::Count, arguments) = part
            && let Expression::Call(Operation::Characters, texts) = &arguments[0]
            && let Some(id) = texts[0].as_name().and_then(|name| input.id(name))
            && ranges.iter().all(|range| range.subject != *part)
        {
            ranges.push(open(part.clone(), id));
        }
    }
    ranges
}

fn without_sum(expr: &Expression) -> &Expression {
    match expr {
        Expression::Call(Operation::Sum | Operation::Total, each) => &each[0],
        _ => expr,
    }
}
