//! The least and the greatest that each value, length and count may be.
//!
//! A rule that bounds one value by what is read before it becomes an end of its range. Where there is none,
//! an end is inferred: `1 <= l <= r <= n` also keeps `l` below `n`, and `a + b <= 9` keeps `a` below 9.

use super::format::Field;
use super::input::Input;
use super::kind::Kind;
use crate::import::maths::{Expr, Function, Operator};

/// How far an end is passed along a chain of comparisons.
const MAX_LINKS: usize = 8;
/// An inferred end with more nodes than this would not be worth reading.
const MAX_NODES: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum End {
    Low,
    High,
}

#[derive(Debug, Clone)]
pub struct Range {
    /// A field, its length, or the count of a character in it.
    pub subject: Expr,
    pub field: usize,
    pub low: Option<Expr>,
    pub high: Option<Expr>,
}

/// `subject` is at least, or at most, `limit`.
struct Limit {
    subject: Expr,
    end: End,
    limit: Expr,
}

pub struct Ranges<'a> {
    input: &'a Input,
    pub ranges: Vec<Range>,
    /// The rules that the ranges do not already say.
    pub rules: Vec<Expr>,
}

impl<'a> Ranges<'a> {
    pub fn new(rules: &[Expr], input: &'a Input) -> Self {
        let rules: Vec<Expr> = rules.iter().flat_map(without_abs).collect();
        let mut ranges = Self { input, ranges: subjects(&rules, input), rules: Vec::new() };
        let limits: Vec<Limit> = rules.iter().flat_map(|rule| ranges.limits(rule)).collect();
        for limit in limits.iter().filter(|it| it.limit.is_constant()) {
            ranges.tighten(limit);
        }
        // `l <= r` reads better as a rule than as the low end of `r`, which can be inferred.
        for limit in limits.iter().filter(|it| it.end == End::High) {
            ranges.fill(limit, false);
        }
        for limit in limits.iter().filter(|it| is_from_another_line(it, input)) {
            ranges.fill(limit, false);
        }
        for limit in limits.iter().cycle().take(limits.len() * MAX_LINKS) {
            ranges.fill(limit, true);
        }
        ranges.rules = rules.into_iter().filter(|rule| !ranges.implies(rule)).collect();
        ranges
    }

    pub fn of(&self, subject: &Expr) -> Option<&Range> {
        self.ranges.iter().find(|range| range.subject == *subject)
    }

    /// What a rule says of either side. A strict bound on a real number gives no more than a weak one.
    fn limits(&self, rule: &Expr) -> Vec<Limit> {
        let Expr::Binary(operator, sides) = rule else { return Vec::new() };
        let gap = i128::from(*operator == Operator::Less && !self.is_real(rule));
        let limit = |side: &Expr, end, other: &Expr, gap: i128| {
            let (subject, offset) = side.split_offset();
            Limit { subject: subject.clone(), end, limit: other.shifted(gap - offset) }
        };
        let both = |low, high| vec![limit(low, End::High, high, -gap), limit(high, End::Low, low, gap)];
        match operator {
            Operator::Less | Operator::AtMost => both(&sides[0], &sides[1]),
            Operator::Equal => {
                both(&sides[0], &sides[1]).into_iter().chain(both(&sides[1], &sides[0])).collect()
            }
            Operator::And => sides.iter().flat_map(|side| self.limits(side)).collect(),
            Operator::Or => hull(&self.limits(&sides[0]), &self.limits(&sides[1])),
            _ => Vec::new(),
        }
    }

    fn is_real(&self, expr: &Expr) -> bool {
        expr.parts().iter().any(|it| matches!(it, Expr::Real(_)) || self.input.kind(it) == Some(Kind::Real))
    }

    fn tighten(&mut self, limit: &Limit) {
        let is_usable = limit.limit.as_int().is_some()
            || (limit.limit.as_real().is_some() && self.is_real(&limit.subject));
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
            } else if is_own || (limit.end == End::High && self.is_at_least(&limit.subject, &range.subject)) {
                let field = &self.input.fields()[range.field];
                let known_from = if limit.end == End::Low { field.line } else { range.field };
                self.extreme(&limit.limit, limit.end, Some((range.field, known_from)))
            } else {
                None
            };
            *self.ranges[at].end_mut(limit.end) = end.filter(|it| it.parts().len() <= MAX_NODES);
        }
    }

    /// Whether an expression has one value by the time that the field is read.
    fn is_known_before(&self, expr: &Expr, id: usize) -> bool {
        let field = &self.input.fields()[id];
        expr.parts().iter().all(|part| match part {
            Expr::Variable(_) if part.as_name() == Some("i") => field.count().is_some(),
            Expr::Variable(variable) => self.input.id(&variable.name).is_some_and(|other| {
                let is_single = !self.input.fields()[other].is_array() && variable.indices.is_empty();
                other < id && is_single && self.input.fields()[other].encloses(field)
            }),
            Expr::Call(Function::Min | Function::Max | Function::Gcd, arguments) => arguments.len() > 1,
            Expr::Call(function, _) => matches!(function, Function::Length | Function::Abs),
            Expr::Real(_) => self.input.kinds[id] == Kind::Real,
            Expr::Text(_) => false,
            _ => true,
        })
    }

    /// The least or the greatest that an expression can be. With `(field, from)`, that may name what is known
    /// before the field and was read before `from`; without, it is a constant.
    fn extreme(&self, expr: &Expr, end: End, known: Option<(usize, usize)>) -> Option<Expr> {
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
        let same = |part: &Expr| self.extreme(part, end, known);
        let is_natural = |part: &Expr| self.least(part).is_some_and(|least| least >= 0);
        let extreme = match expr {
            Expr::Binary(Operator::Add, _) => expr.try_map(same)?,
            Expr::Binary(Operator::Subtract, sides) => {
                let other_end = if end == End::Low { End::High } else { End::Low };
                same(&sides[0])?.binary(Operator::Subtract, self.extreme(&sides[1], other_end, known)?)
            }
            Expr::Binary(Operator::Multiply | Operator::Power, sides) if sides.iter().all(is_natural) => {
                expr.try_map(same)?
            }
            Expr::Binary(Operator::Divide | Operator::Quotient, sides) if sides[1].as_int() > Some(0) => {
                same(&sides[0])?.binary(Operator::Quotient, sides[1].clone())
            }
            Expr::Call(Function::Min, all) if end == End::High && all.len() > 1 => {
                all.iter().find_map(same)?
            }
            Expr::Call(Function::Min | Function::Max, all) if all.len() > 1 => expr.try_map(same)?,
            _ => return None,
        };
        Some(extreme.simplified())
    }

    fn least(&self, expr: &Expr) -> Option<i128> {
        self.extreme(expr, End::Low, None)?.as_int()
    }

    /// Whether `whole` is never less than its `part`, as a sum of positive numbers is not.
    fn is_at_least(&self, whole: &Expr, part: &Expr) -> bool {
        let grows = |sides: &[Expr; 2], neutral: i128| {
            let by =
                |at: usize| self.is_at_least(&sides[at], part) && self.least(&sides[1 - at]) >= Some(neutral);
            by(0) || by(1)
        };
        match whole {
            _ if whole == part => true,
            Expr::Binary(Operator::Add, sides) => {
                let [left, right] = sides.clone().map(|side| without_sum(&side).clone());
                grows(&[left, right], 0)
            }
            Expr::Binary(Operator::Multiply, sides) => grows(sides, 1),
            Expr::Call(Function::Sum | Function::Total, each) => {
                self.is_at_least(&each[0], part) && self.least(&each[0]) >= Some(0)
            }
            _ => false,
        }
    }

    /// Whether the ranges say all that the rule does.
    fn implies(&self, rule: &Expr) -> bool {
        let is_kept = |limit: &Limit| {
            let known = self.of(&limit.subject).and_then(|range| range.end(limit.end));
            let is_trivial = is_as_tight(&limit.subject, &limit.limit, limit.end);
            is_trivial || known.is_some_and(|known| is_as_tight(known, &limit.limit, limit.end))
        };
        let mut limits = self.limits(rule);
        match rule {
            Expr::Binary(Operator::Less, _) if self.is_real(rule) => false,
            Expr::Binary(Operator::Less | Operator::AtMost, _) => limits.iter().any(is_kept),
            Expr::Binary(Operator::Equal, _) => {
                limits.split_off(2).iter().any(is_kept) && limits.iter().any(is_kept)
            }
            _ => false,
        }
    }
}

impl Range {
    fn end(&self, end: End) -> Option<&Expr> {
        if end == End::Low { self.low.as_ref() } else { self.high.as_ref() }
    }

    fn end_mut(&mut self, end: End) -> &mut Option<Expr> {
        if end == End::Low { &mut self.low } else { &mut self.high }
    }
}

/// Whether the limit names nothing on its subject's own line.
fn is_from_another_line(limit: &Limit, input: &Input) -> bool {
    let own = input.fields_in(&limit.subject).next();
    own.is_some_and(|own| {
        own.rounds().is_none() || input.fields_in(&limit.limit).all(|it| it.line != own.line)
    })
}

/// An open range for each number and text, and for each character that a rule counts in one text of many.
fn subjects(rules: &[Expr], input: &Input) -> Vec<Range> {
    let open = |subject: Expr, field: usize| Range { subject, field, low: None, high: None };
    let own = |(id, field): (usize, &Field)| {
        open(if input.kinds[id] == Kind::Text { Input::length_of(field) } else { field.expr() }, id)
    };
    let mut ranges: Vec<Range> = input.fields().iter().enumerate().map(own).collect();
    for part in rules.iter().flat_map(Expr::parts) {
        if let Expr::Call(Function::Count, arguments) = part
            && let Expr::Call(Function::Characters, texts) = &arguments[0]
            && let Some(id) = texts[0].as_name().and_then(|name| input.id(name))
            && ranges.iter().all(|range| range.subject != *part)
        {
            ranges.push(open(part.clone(), id));
        }
    }
    ranges
}

/// `abs(x) <= 9` as two rules.
fn without_abs(rule: &Expr) -> Vec<Expr> {
    match rule {
        Expr::Binary(operator @ (Operator::Less | Operator::AtMost), sides) => match &**sides {
            [Expr::Call(Function::Abs, inner), limit] if inner[0].as_name().is_some() => {
                vec![
                    limit.clone().negated().binary(*operator, inner[0].clone()),
                    inner[0].clone().binary(*operator, limit.clone()),
                ]
            }
            [Expr::Int(0), Expr::Call(Function::Abs, _)] if *operator == Operator::AtMost => Vec::new(),
            _ => vec![rule.clone()],
        },
        _ => vec![rule.clone()],
    }
}

fn without_sum(expr: &Expr) -> &Expr {
    match expr {
        Expr::Call(Function::Sum | Function::Total, each) => &each[0],
        _ => expr,
    }
}

/// What holds if the limits of one side do, or those of the other.
fn hull(left: &[Limit], right: &[Limit]) -> Vec<Limit> {
    let widest = |one: &Limit| {
        let other = right.iter().find(|it| it.subject == one.subject && it.end == one.end)?;
        let limit = if is_as_tight(&one.limit, &other.limit, one.end) {
            other.limit.clone()
        } else if is_as_tight(&other.limit, &one.limit, one.end) {
            one.limit.clone()
        } else {
            let function = if one.end == End::Low { Function::Min } else { Function::Max };
            Expr::Call(function, vec![one.limit.clone(), other.limit.clone()])
        };
        Some(Limit { subject: one.subject.clone(), end: one.end, limit })
    };
    left.iter().filter_map(widest).collect()
}

/// Whether `known` plainly bounds a value as closely as `limit` does.
fn is_as_tight(known: &Expr, limit: &Expr, end: End) -> bool {
    let excess =
        known.offset_from(limit).map(|it| it as f64).or_else(|| Some(known.as_real()? - limit.as_real()?));
    excess.is_some_and(|excess| if end == End::Low { excess >= 0.0 } else { excess <= 0.0 })
}
