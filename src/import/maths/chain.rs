//! Chains of comparisons. `1 \le l, r \le n` says four things, and `1 \le a \le n, b \le 5` is two chains.

use super::series::{self, series};
use super::{Expression, Infix, term};
use crate::import::tokens::TokenCursor;

/// Lists on both sides multiply, and no real chain says more than this.
const MAX_COMPARISONS: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq)]
struct ChainRelation {
    operator: Infix,
    /// `a > b` is kept as `b < a`.
    is_reversed: bool,
}

impl ChainRelation {
    fn between(self, left: &Expression, right: &Expression) -> Expression {
        let (low, high) = if self.is_reversed { (right, left) } else { (left, right) };
        low.clone().binary(self.operator, high.clone())
    }

    fn is_order(self) -> bool {
        matches!(self.operator, Infix::Less | Infix::AtMost)
    }
}

/// All that one chain says. A comma that starts another chain is left to the caller.
pub fn chain(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    let first = series(cursor, ",", term)?;
    if let Some(conditions) = cursor.attempt(|cursor| membership(cursor, &first)) {
        return Some(conditions);
    }
    if let Some(condition) = cursor.attempt(|cursor| congruence(cursor, &first)) {
        return Some(vec![condition]);
    }
    let mut links = Links { lists: vec![first], relations: Vec::new(), orders: Vec::new() };
    while cursor
        .attempt(|cursor| links.take_series(cursor))
        .or_else(|| cursor.attempt(|it| links.take(it)))
        .is_some()
    {}
    links.conditions()
}

fn relation(cursor: &mut TokenCursor) -> Option<ChainRelation> {
    let (operator, is_reversed) = cursor.choose(&[
        ("<=", (Infix::AtMost, false)),
        ("<", (Infix::Less, false)),
        (">=", (Infix::AtMost, true)),
        (">", (Infix::Less, true)),
        ("=", (Infix::Equal, false)),
        ("!=", (Infix::Unequal, false)),
    ])?;
    Some(ChainRelation { operator, is_reversed })
}

/// A chain so far: lists of expressions, with a relation between each two.
struct Links {
    lists: Vec<Vec<Expression>>,
    relations: Vec<ChainRelation>,
    /// What dots in the chain say about neighbouring elements.
    orders: Vec<Expression>,
}

impl Links {
    fn take(&mut self, cursor: &mut TokenCursor) -> Option<()> {
        let before = relation(cursor)?;
        let mut whole = *cursor;
        let mut list = series(&mut whole, ",", term)?;
        // A comma between two formulas, and not within one, starts another chain.
        let is_split = whole.since(*cursor).iter().any(|token| token.is(",") && !token.is_attached);
        let may_be_list = before.operator == Infix::Equal || !is_split;
        if list.len() == 1 || (may_be_list && self.is_one_list(&list, before, whole)) {
            *cursor = whole;
        } else {
            list = vec![term(cursor)?];
        }
        self.relations.push(before);
        self.lists.push(list);
        Some(())
    }

    /// Whether the commas in `list` are within this chain. `next` stands after it.
    fn is_one_list(&self, list: &[Expression], before: ChainRelation, mut next: TokenCursor) -> bool {
        let Some(after) = relation(&mut next) else {
            let ends_clause = next.peek().is_none_or(|token| token.is(".|)|;|(|,|for|and|if"));
            return ends_clause && (before.operator == Infix::Equal || self.lists.len() == 1);
        };
        let goes_on = before.is_order() && after.is_order() && before.is_reversed == after.is_reversed;
        let has_repeat = (1..list.len()).any(|at| list[..at].contains(&list[at]));
        if !goes_on || has_repeat || list.iter().any(Expression::is_constant) {
            return false;
        }
        let earlier: Vec<&Expression> = self.lists.iter().flatten().collect();
        match earlier[..] {
            // `x_1 \le x_2, y_1 \le y_2` is two chains, and `l \le x, y \le r` is one.
            [Expression::Variable(first)] => {
                let is_kin = |it: &super::Variable| it.name == first.name || it.indices == first.indices;
                first.indices.is_empty() || !list[0].as_variable().is_some_and(is_kin)
            }
            [_] => true,
            _ => {
                let later = term(&mut next);
                let is_new = |expr: &Expression| !earlier.iter().any(|old| share_a_name(old, expr));
                list[1..].iter().chain(&later).all(is_new)
            }
        }
    }

    /// Takes `< \dots < a_n`, and makes one link of the elements that lead up to it.
    fn take_series(&mut self, cursor: &mut TokenCursor) -> Option<()> {
        let before = relation(cursor);
        cursor.eat("...")?;
        let order = relation(cursor).or(before)?;
        let last = term(cursor)?;
        let is_in_order = |(_, relation): &(&Vec<Expression>, &ChainRelation)| **relation == order;
        let steps = self.lists.iter().rev().zip(self.relations.iter().rev()).take_while(is_in_order).count();
        let mut items: Vec<Expression> = self.lists[self.lists.len() - steps - 1..].concat();
        let known = items.len();
        series::close(&mut items, &last)?;
        let whole = items.last()?.clone();
        self.orders.push(neighbours(&whole, order)?);
        let kept = self.lists.len().checked_sub(known - items.len() + 1)?;
        self.lists.truncate(kept);
        self.relations.truncate(kept);
        self.lists.push(vec![whole]);
        Some(())
    }

    fn conditions(self) -> Option<Vec<Expression>> {
        let rising = self
            .orders
            .first()
            .and_then(|order| order.children().first()?.as_variable())
            .map(|low| low.indices.contains(&Expression::name("i")));
        let mut conditions = self.orders;
        for (pair, relation) in self.lists.windows(2).zip(self.relations) {
            if conditions.len() + pair[0].len() * pair[1].len() > MAX_COMPARISONS {
                return None;
            }
            for left in &pair[0] {
                if relation.operator == Infix::Equal {
                    conditions.extend(equality(left, &pair[1], rising)?);
                } else {
                    conditions.extend(pair[1].iter().map(|right| relation.between(left, right)));
                }
            }
        }
        (!conditions.is_empty()).then_some(conditions)
    }
}

fn share_a_name(one: &Expression, other: &Expression) -> bool {
    one.as_variable().zip(other.as_variable()).is_some_and(|(one, other)| one.name == other.name)
}

/// `a_i < a_{i+1}`, for `a_1 < \dots < a_n`.
fn neighbours(series: &Expression, order: ChainRelation) -> Option<Expression> {
    let span = series.as_variable()?.indices.iter().find(|index| matches!(index, Expression::Span(_)))?;
    let index = Expression::name("i");
    Some(order.between(&series.replace(span, &index), &series.replace(span, &index.shifted(1))))
}

/// `x = 1, 2` means either. In `0 = a_1 < \dots < a_n` it is about one element, and bounds the others.
///
/// `rising` is the direction of the chain's series, if it has one.
fn equality(left: &Expression, values: &[Expression], rising: Option<bool>) -> Option<Vec<Expression>> {
    let is_series =
        |expr: &Expression| matches!(expr, Expression::Variable(_)) && expr.children().iter().any(is_span);
    let at_most = |low: &Expression, high: &Expression| low.clone().binary(Infix::AtMost, high.clone());
    match (rising, values) {
        (Some(true), [right]) if is_series(right) => {
            Some(vec![is_or_lies_in(&series::first_of(right), left), at_most(left, right)])
        }
        (Some(true), [right]) if is_series(left) => {
            Some(vec![is_or_lies_in(&series::last_of(left), right), at_most(left, right)])
        }
        (Some(false), _) => None,
        _ => Some(vec![Expression::join(Infix::Or, values.iter().map(|value| is_or_lies_in(left, value)))?]),
    }
}

fn is_span(expr: &Expression) -> bool {
    matches!(expr, Expression::Span(_))
}

fn is_or_lies_in(subject: &Expression, value: &Expression) -> Expression {
    match value {
        Expression::Span(ends) => {
            let low = ends[0].clone().binary(Infix::AtMost, subject.clone());
            low.binary(Infix::And, subject.clone().binary(Infix::AtMost, ends[1].clone()))
        }
        _ => subject.clone().binary(Infix::Equal, value.clone()),
    }
}

/// `x, y \in \{0, 1\}` or `x \in [1, n]`
fn membership(cursor: &mut TokenCursor, subjects: &[Expression]) -> Option<Vec<Expression>> {
    cursor.eat("∈")?;
    let interval =
        |cursor: &mut TokenCursor| Some(vec![Expression::span(term(cursor)?, cursor.after(",|;", term)?)]);
    let set = cursor.between(r"\{", r"\}", |cursor| series(cursor, ",", term));
    let values = set.or_else(|| cursor.between("[", "]", interval))?;
    let is_member =
        |subject| Expression::join(Infix::Or, values.iter().map(|value| is_or_lies_in(subject, value)));
    subjects.iter().map(is_member).collect()
}

/// `n \equiv 1 \pmod m`
fn congruence(cursor: &mut TokenCursor, subjects: &[Expression]) -> Option<Expression> {
    let [subject] = subjects else { return None };
    let right = cursor.after("≡", term)?;
    let modulus = cursor.after(r"\pmod", term).or_else(|| cursor.between("( mod", ")", term));
    // A bare `\mod` has been read as an operator.
    let [residue, modulus] = match modulus {
        Some(modulus) => [right, modulus],
        None => right.sides(Infix::Remainder)?.clone(),
    };
    let difference = subject.clone().binary(Infix::Subtract, residue).simplified();
    Some(difference.binary(Infix::Remainder, modulus).binary(Infix::Equal, Expression::Int(0)))
}
