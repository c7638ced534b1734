//! All bounds on each measure, as one range that a generator can draw from.
//!
//! A parameter is drawn after those that its bounds name, so a bound that would close a circle is turned around.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::arithmetic::{int, linear, shift, split};
use super::fact::{ParamMeasure, Relation, is_index, is_width};
use super::parser::require;
use crate::model::Signature;
use crate::schema::{Bounds, Expr, Number, Operator};

pub struct Ranges<'a> {
    signature: &'a Signature,
    lows: BTreeMap<ParamMeasure, Vec<Expr>>,
    highs: BTreeMap<ParamMeasure, Vec<Expr>>,
    /// Each parameter, with another that its bounds name.
    needs: BTreeSet<(usize, usize)>,
}

impl<'a> Ranges<'a> {
    pub fn new(signature: &'a Signature) -> Self {
        Self { signature, lows: BTreeMap::new(), highs: BTreeMap::new(), needs: BTreeSet::new() }
    }

    pub fn has(&self, measure: ParamMeasure, side: Relation) -> bool {
        self.side(side).contains_key(&measure)
    }

    fn side(&self, side: Relation) -> &BTreeMap<ParamMeasure, Vec<Expr>> {
        if side == Relation::AtLeast { &self.lows } else { &self.highs }
    }

    /// Adds a bound, or the same fact as a bound on the other side where that avoids a cycle or a
    /// width. `None` if no constraint can say it.
    pub fn add(&mut self, measure: ParamMeasure, relation: Relation, bound: Expr) -> Option<()> {
        if let Some((name, offset)) = linear(&bound).filter(|(name, _)| self.named(name) == Some(measure)) {
            // "Between 0 and its own length", once the names are resolved.
            let holds = offset == 0 || (offset > 0) == (relation == Relation::AtMost);
            return require(holds && (offset == 0 || relation != Relation::Exactly) && !is_width(name));
        }
        let flipped = self.flipped(measure, &bound).map(|(other, bound)| (other, relation.flipped(), bound));
        let ways = [Some((measure, relation, bound)), flipped].into_iter().flatten();
        let (measure, relation, bound) =
            (ways.filter(|(measure, _, bound)| self.can_say(*measure, bound)))
                .min_by_key(|(measure, _, bound)| self.closes_cycle(*measure, bound))?;
        let param = measure.place().param;
        self.needs.extend(self.params_in(&bound).into_iter().map(|other| (param, other)));
        if relation != Relation::AtMost {
            self.lows.entry(measure).or_default().push(bound.clone());
        }
        if relation != Relation::AtLeast {
            self.highs.entry(measure).or_default().push(bound);
        }
        Some(())
    }

    fn named(&self, name: &Expr) -> Option<ParamMeasure> {
        ParamMeasure::named(name, self.signature)
    }

    /// `a <= b + 1` as `b >= a - 1`.
    fn flipped(&self, measure: ParamMeasure, bound: &Expr) -> Option<(ParamMeasure, Expr)> {
        let (name, offset) = linear(bound)?;
        let own = measure.name(self.signature).filter(|own| !is_width(own))?;
        let is_element = |name: &Expr| matches!(name, Expr::Element(_));
        require(is_element(&own) == is_element(name))?;
        Some((self.named(name)?, shift(own, -offset)))
    }

    fn can_say(&self, measure: ParamMeasure, bound: &Expr) -> bool {
        let has_index = measure.place().depth == 1;
        bound.references().into_iter().all(|name| match self.named(name) {
            Some(named) => named != measure && !is_width(name) && (has_index || named.place().depth == 0),
            None => has_index && is_index(name, self.signature),
        })
    }

    fn params_in(&self, bound: &Expr) -> Vec<usize> {
        bound.references().into_iter().filter_map(|name| Some(self.named(name)?.place().param)).collect()
    }

    fn closes_cycle(&self, measure: ParamMeasure, bound: &Expr) -> bool {
        let param = measure.place().param;
        let mut waiting: Vec<_> = self.params_in(bound).into_iter().filter(|other| *other != param).collect();
        let mut seen = BTreeSet::new();
        while let Some(next) = waiting.pop() {
            if seen.insert(next) {
                waiting.extend(self.needs.range((next, 0)..(next + 1, 0)).map(|(_, needed)| needed));
            }
        }
        seen.contains(&param)
    }

    /// Closes open ends with what the other bounds imply: `1 <= a <= b` gives `b >= 1`.
    fn close_open_ends(&mut self, side: Relation) {
        let mut implied = Vec::new();
        for (&measure, bounds) in self.side(side.flipped()) {
            let Some(constant) = self.constant(measure, side) else { continue };
            // What holds for each element says nothing of another number if there may be no element.
            let is_there = measure.place().holder().is_none_or(|holder| {
                holder.depth == 0 && self.constant(ParamMeasure::Length(holder), Relation::AtLeast) > Some(0)
            });
            for (name, offset) in bounds.iter().filter_map(linear) {
                let follows = is_there || matches!(name, Expr::Element(_));
                let other = self.named(name).filter(|other| follows && !self.has(*other, side));
                implied.extend(other.map(|other| (other, int(constant - offset))));
            }
        }
        for (measure, bound) in implied {
            self.add(measure, side, bound);
        }
    }

    pub fn constant(&self, measure: ParamMeasure, side: Relation) -> Option<i128> {
        self.side(side).get(&measure)?.iter().find_map(|bound| match bound {
            Expr::Number(Number::Int(n)) => Some(*n),
            _ => None,
        })
    }

    /// `None` if a range is empty, or too long to be read back.
    pub fn finish(mut self) -> Option<Vec<(ParamMeasure, Bounds)>> {
        self.close_open_ends(Relation::AtLeast);
        self.close_open_ends(Relation::AtMost);
        let measures: BTreeSet<_> = self.lows.keys().chain(self.highs.keys()).copied().collect();
        let range = |measure: ParamMeasure| {
            let open = |end: f64| Expr::Number(Number::Float(end));
            let floor =
                if matches!(measure, ParamMeasure::Value(_)) { open(f64::NEG_INFINITY) } else { int(0) };
            let low = self.lows.get(&measure).map_or(Some(floor), |lows| tightest(lows, Operator::Max))?;
            let high = match self.highs.get(&measure) {
                Some(highs) => tightest(highs, Operator::Min)?,
                None => open(f64::INFINITY),
            };
            let is_empty = matches!((&low, &high), (Expr::Number(low), Expr::Number(high)) if low > high);
            require(!is_empty)?;
            Some((measure, Bounds { low, high }))
        };
        measures.into_iter().map(range).collect()
    }
}

/// The `min` or `max` of the bounds, without those that another plainly beats.
fn tightest(bounds: &[Expr], operator: Operator) -> Option<Expr> {
    let mut kept: Vec<&Expr> = Vec::new();
    for bound in bounds {
        match kept.iter_mut().find_map(|old| Some((order(bound, old)?, old))) {
            Some((order, old)) if order.is_lt() == (operator == Operator::Min) => *old = bound,
            Some(_) => {}
            None => kept.push(bound),
        }
    }
    let whole = kept.into_iter().cloned().reduce(|left, right| Expr::binary(operator, left, right))?;
    require(whole.to_string().parse::<Expr>().is_ok())?;
    Some(whole)
}

/// The order of two bounds, if it is the same for every input.
fn order(a: &Expr, b: &Expr) -> Option<Ordering> {
    match (split(a), split(b)) {
        ((Expr::Number(a), 0), (Expr::Number(b), 0)) => a.partial_cmp(b),
        ((a, a_offset), (b, b_offset)) if a == b => Some(a_offset.cmp(&b_offset)),
        _ => None,
    }
}
