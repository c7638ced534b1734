//! What drawing needs to know of each parameter, worked out once: its levels, and what must come before it.

use std::iter::successors;

use super::MAX_ELEMENTS;
use crate::model::constraint::{Bound, Bounds, Number, Operator, Scope, Shape};
use crate::model::{Constraint, Constraints, Signature, Type};
use crate::stress::tree;

/// How far a bound is followed through the parameters that it names.
const FUEL: u32 = 64;

/// One parameter.
#[derive(Debug)]
pub struct Param {
    /// The value itself, its elements, their elements and so on, down to a leaf.
    pub levels: Vec<Level>,
    /// The characters that it may hold, the simplest first.
    pub alphabet: Vec<char>,
    /// Whether some length must grow with it, as with `length = "n"`.
    pub is_count: bool,
    /// Whether its lengths allow more elements than are ever drawn.
    pub is_capped: bool,
}

/// The values that lie at one depth of a parameter.
#[derive(Debug)]
pub struct Level {
    pub ty: Type,
    /// Without its `each`, which is the next level's.
    pub constraint: Constraint,
    /// The `range` or `length` to draw from. It names only what has been drawn by then.
    pub drawn: Option<Bounds>,
}

impl Level {
    /// The `range` of a number, or the `length` of anything else.
    pub fn bounds(&self) -> Option<&Bounds> {
        self.constraint.range.as_ref().or(self.constraint.length.as_ref())
    }

    pub fn references(&self) -> impl Iterator<Item = &Bound> {
        let all = self.bounds().into_iter().chain(self.constraint.counts.values());
        all.flat_map(|bounds| [&bounds.low, &bounds.high]).flat_map(Bound::references)
    }

    pub fn is_square(&self) -> bool {
        self.constraint.grid_shape() >= Some(Shape::Square)
    }
}

impl Param {
    /// The position of the parameter that a bound names, unless that is `i`.
    pub fn named_by(reference: &Bound, signature: &Signature) -> Option<usize> {
        match reference {
            Bound::Param(name) | Bound::Length(name) | Bound::Element(name) => signature.position(name),
            Bound::Number(_) | Bound::Binary(..) => None,
        }
    }

    fn new(ty: &Type, constraint: Option<&Constraint>) -> Self {
        let mut constraints = successors(constraint, |constraint| constraint.each.as_deref());
        let level = |ty: &Type| {
            let constraint = Constraint { each: None, ..constraints.next().cloned().unwrap_or_default() };
            Level { ty: ty.clone(), constraint, drawn: None }
        };
        let levels: Vec<_> = successors(Some(ty), |ty| ty.element()).map(level).collect();
        let sets: Vec<_> = levels.iter().filter_map(|level| level.constraint.chars.as_ref()).collect();
        let listed =
            levels.iter().flat_map(|level| level.constraint.one_of.as_deref()).flat_map(tree::leaves);
        let listed = listed.filter_map(|leaf| tree::as_char(&leaf));
        let offered = sets.iter().flat_map(|set| set.as_slice()).copied().chain(listed);
        let alphabet = tree::alphabet(offered.filter(|c| sets.iter().all(|set| set.contains(*c))));
        Self { levels, alphabet, is_count: false, is_capped: false }
    }
}

/// The parameters, and the order in which to draw them.
pub fn analyse(signature: &Signature, constraints: &Constraints) -> (Vec<Param>, Vec<usize>) {
    let mut params: Vec<_> =
        signature.params.iter().map(|param| Param::new(&param.ty, constraints.0.get(&param.name))).collect();
    let (mut order, mut is_seen) = (Vec::new(), vec![false; params.len()]);
    (0..params.len()).for_each(|position| visit(position, &params, signature, &mut is_seen, &mut order));

    for (rank, &position) in order.iter().enumerate() {
        for depth in 0..params[position].levels.len() {
            let level = &params[position].levels[depth];
            let own_length = (depth > 0).then_some(position);
            let loosener = Loosener { signature, params: &params, drawn: &order[..rank], own_length };
            let loosen = |bound, is_high| loosener.loosen(bound, is_high, FUEL);
            let drawn =
                level.bounds().map(|b| Bounds { low: loosen(&b.low, false), high: loosen(&b.high, true) });

            let least = level.constraint.length.iter().flat_map(|length| length.low.references());
            let counts = least.filter(|reference| matches!(reference, Bound::Param(_)));
            let counts: Vec<_> = counts.filter_map(|count| Param::named_by(count, signature)).collect();
            counts.into_iter().for_each(|count| params[count].is_count = true);
            params[position].levels[depth].drawn = drawn;
        }
        params[position].is_capped =
            most_elements(&params[position], &params, signature) > MAX_ELEMENTS as f64;
    }
    (params, order)
}

/// An open length counts for nothing.
fn most_elements(param: &Param, params: &[Param], signature: &Signature) -> f64 {
    let loosener = Loosener { signature, params, drawn: &[], own_length: None };
    let longest = |level: &Level| {
        let high = loosener.loosen(&level.constraint.length.as_ref()?.high, true, FUEL);
        Some(high.evaluate(Scope { signature, args: &[], index: None })?.to_f64())
            .filter(|high| high.is_finite())
    };
    let side = |rows: &Level| longest(rows).filter(|_| rows.is_square());
    let sides = [None].into_iter().chain(param.levels.iter().map(side));
    param.levels.iter().zip(sides).filter_map(|(level, side)| side.or(longest(level))).product()
}

fn visit(
    position: usize,
    params: &[Param],
    signature: &Signature,
    is_seen: &mut [bool],
    order: &mut Vec<usize>,
) {
    if std::mem::replace(&mut is_seen[position], true) {
        return;
    }
    let references = params[position].levels.iter().flat_map(Level::references);
    for named in references.filter_map(|reference| Param::named_by(reference, signature)) {
        visit(named, params, signature, is_seen, order);
    }
    order.push(position);
}

/// Breaks cycles: what is not drawn yet is replaced by the furthest that it could go.
struct Loosener<'a> {
    signature: &'a Signature,
    params: &'a [Param],
    drawn: &'a [usize],
    /// The parameter whose length is chosen, though its elements are not.
    own_length: Option<usize>,
}

impl Loosener<'_> {
    /// A guess where signs are mixed; mending afterwards holds an input to the real bounds.
    fn loosen(&self, bound: &Bound, is_high: bool, fuel: u32) -> Bound {
        if let Bound::Binary(operator, sides) = bound {
            let flips = matches!(operator, Operator::Subtract | Operator::Divide);
            let left = self.loosen(&sides[0], is_high, fuel / 2);
            return Bound::binary(*operator, left, self.loosen(&sides[1], is_high != flips, fuel / 2));
        }
        let is_known = |position: &usize| {
            self.drawn.contains(position)
                || matches!(bound, Bound::Length(_)) && self.own_length == Some(*position)
        };
        let Some(named) = Param::named_by(bound, self.signature).filter(|named| !is_known(named)) else {
            return bound.clone();
        };
        let level = &self.params[named].levels[usize::from(matches!(bound, Bound::Element(_)))];
        match level.bounds().filter(|_| fuel > 0) {
            Some(bounds) => self.loosen(if is_high { &bounds.high } else { &bounds.low }, is_high, fuel - 1),
            None => Bound::Number(Number::Float(if is_high { f64::INFINITY } else { f64::NEG_INFINITY })),
        }
    }
}
