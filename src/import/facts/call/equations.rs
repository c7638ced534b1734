//! Equations that say what something is: `n == nums.length` gives `n` a meaning, and `b.length == a.length` gives `b`
//! its length.
//!
//! Each is taken out of the rules and put in its name's place everywhere, so that only free values are left to bound.

use super::slots::Holders;
use crate::import::maths::{Expression, Infix, Operation};

pub struct Equations<'a> {
    holders: &'a Holders,
    /// Each name or length, with what it is.
    meanings: Vec<(Expression, Expression)>,
    /// The other rules, in terms of what is left.
    pub rules: Vec<Expression>,
}

impl<'a> Equations<'a> {
    pub fn solve(rules: Vec<Expression>, holders: &'a Holders) -> Self {
        let mut equations = Self { holders, meanings: Vec::new(), rules };
        // In `n == grid.length == grid[i].length`, it is the rows that follow the grid.
        while equations.take_first(|it, name, other| it.is_unknown(name) && it.depth(other) == Some(0))
            || equations.take_first(|it, name, other| it.is_unknown(name) && it.depth(other).is_some())
            || equations.take_scaled()
            || equations.take_first(Self::follows)
        {}
        let rules = equations.rules.iter().filter(|rule| !is_trivial(rule));
        equations.rules = rules.map(without_quotient).collect();
        equations
    }

    /// What stands for a name or a length. That may be itself.
    pub fn meaning(&self, expr: &Expression) -> Expression {
        self.meanings
            .iter()
            .fold(expr.clone(), |expr, (name, meaning)| replaced(&expr, name, meaning))
            .simplified()
    }

    /// Whether it is a name that neither the arguments nor a rule's own words have.
    pub fn is_unknown(&self, expr: &Expression) -> bool {
        let is_own =
            |name: &str| name == "i" || name == crate::schema::CALL || self.holders.named(name).is_some();
        expr.as_name().is_some_and(|name| !is_own(name)) && self.holders.of_slot(expr).is_none()
    }

    /// Within how many arrays an expression has its values. `None` if it has a part that is unknown or picks an element.
    fn depth(&self, expr: &Expression) -> Option<usize> {
        let depth = |part: &Expression| match self.holders.of_slot(part)? {
            (holder, _) if *part == holder.width() => Some(0),
            (holder, depth) => Some(depth + usize::from(holder.parent.is_some())),
        };
        if expr
            .parts()
            .iter()
            .any(|part| matches!(part, Expression::Call(Operation::Sum | Operation::Count, _)))
        {
            return None;
        }
        let variables = expr.parts().into_iter().filter(|part| part.as_variable().is_some());
        variables.map(depth).try_fold(0, |most, depth| Some(depth?.max(most)))
    }

    fn length_at(&self, expr: &Expression) -> Option<(usize, usize)> {
        let (holder, depth) = self.holders.of_slot(expr)?;
        holder.levels()[depth].has_length().then_some((depth, self.holders.id(&holder.name)?))
    }

    /// Whether a length can be given as the other side. Of two lengths, the inner or the later one follows.
    fn follows(&self, length: &Expression, other: &Expression) -> bool {
        let is_first = self.length_at(other).is_some_and(|other| Some(other) > self.length_at(length));
        let is_visible =
            self.depth(other).is_some_and(|depth| depth == 0 || Some(depth) == self.depth(length));
        self.length_at(length).is_some() && is_visible && !is_first && !other.parts().contains(&length)
    }

    fn take_first(&mut self, defines: fn(&Self, &Expression, &Expression) -> bool) -> bool {
        let solved = |rule: &Expression| {
            let [left, right] = rule.sides(Infix::Equal)?;
            // Where neither side is alone, as in `edges.length == n - 1`, the offset changes sides.
            let (name, meaning) = [(left, right), (right, left)].into_iter().find_map(|(side, other)| {
                let (name, offset) = side.split_offset();
                let other = other.shifted(-offset);
                (defines(self, name, &other) && (offset == 0 || self.is_unknown(name)))
                    .then_some((name, other))
            })?;
            Some((name.clone(), meaning))
        };
        let direct = self.rules.iter().enumerate().filter_map(|(at, rule)| Some((at, solved(rule)?)));
        let Some((at, (name, meaning))) =
            direct.min_by_key(|(_, (_, meaning))| meaning.split_offset().1 != 0)
        else {
            return false;
        };
        self.rules.remove(at);
        self.define(name, meaning);
        true
    }

    /// `nums.length == 2 * n`
    fn take_scaled(&mut self) -> bool {
        let scaled = |rule: &Expression| {
            let [left, right] = rule.sides(Infix::Equal)?;
            [(left, right), (right, left)].into_iter().find_map(|(length, product)| {
                let ([name, &Expression::Int(factor @ 2..)] | [&Expression::Int(factor @ 2..), name]) =
                    product.sides(Infix::Multiply)?.each_ref()
                else {
                    return None;
                };
                (self.is_unknown(name) && self.depth(length) == Some(0))
                    .then(|| (name.clone(), length.clone(), factor))
            })
        };
        let Some((at, (name, length, factor))) =
            self.rules.iter().enumerate().find_map(|(at, rule)| Some((at, scaled(rule)?)))
        else {
            return false;
        };
        let remainder = length.clone().binary(Infix::Remainder, Expression::Int(factor));
        self.rules[at] = remainder.binary(Infix::Equal, Expression::Int(0));
        self.define(name, length.binary(Infix::Quotient, Expression::Int(factor)));
        true
    }

    fn define(&mut self, name: Expression, mut meaning: Expression) {
        // A name for the length of each row makes the rows equally long.
        let rows = self.holders.0.iter().find(|holder| {
            holder.levels().get(1).is_some_and(|level| level.has_length())
                && *meaning.split_offset().0 == holder.slot(1)
        });
        if let Some(holder) = rows
            && self.is_unknown(&name)
        {
            meaning = meaning.replace(&holder.slot(1), &holder.width());
            self.define(holder.slot(1), holder.width());
        }
        for rule in &mut self.rules {
            *rule = replaced(rule, &name, &meaning).simplified();
        }
        self.meanings.push((name, meaning));
    }
}

/// A length within a sum stays as it is: the sum of a constant would not know what it runs over.
fn replaced(expr: &Expression, name: &Expression, meaning: &Expression) -> Expression {
    match expr {
        _ if expr == name => meaning.clone(),
        Expression::Call(Operation::Sum, addends) if addends[0] == *name => expr.clone(),
        _ => expr.map(|child| replaced(child, name, meaning)),
    }
}

/// Whether it is plainly true, as `2 == 2` and `n <= n` are.
fn is_trivial(rule: &Expression) -> bool {
    let Expression::Binary(operator, sides) = rule else { return false };
    match (operator, sides[1].offset_from(&sides[0])) {
        (Infix::Equal, Some(excess)) => excess == 0,
        (Infix::AtMost, Some(excess)) => excess >= 0,
        (Infix::Less, Some(excess)) => excess > 0,
        _ => false,
    }
}

/// `len(a) / 2 <= 500` as a bound on the length, which is a multiple.
fn without_quotient(rule: &Expression) -> Expression {
    let Expression::Binary(Infix::AtMost, sides) = rule else { return rule.clone() };
    let scaled = |side: &Expression, divisor: &Expression| {
        side.clone().binary(Infix::Multiply, divisor.clone()).simplified()
    };
    match (sides[0].sides(Infix::Quotient), sides[1].sides(Infix::Quotient)) {
        (Some([length, divisor]), None) if sides[1].is_constant() => {
            length.clone().binary(Infix::AtMost, scaled(&sides[1], divisor))
        }
        (None, Some([length, divisor])) if sides[0].is_constant() => {
            scaled(&sides[0], divisor).binary(Infix::AtMost, length.clone())
        }
        _ => rule.clone(),
    }
}
