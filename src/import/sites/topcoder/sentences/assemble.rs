//! The facts of all bullets, put together as constraints.
//!
//! One bullet may explain a name that another uses, so no fact becomes a constraint until all are known. A bullet
//! with a fact that no constraint can say is given back as unresolved, and is then left out whole.

use std::collections::BTreeSet;

use super::aliases::Aliases;
use super::arithmetic::{combine, linear, shift, split};
use super::clause::with_definitions;
use super::fact::{
    Fact, ParamMeasure, ParamPart, Property, Relation, Subject, first_length, is_index, is_width,
};
use super::parser::require;
use super::ranges::Ranges;
use crate::model::Signature;
use crate::schema::{CharSet, Constraint, Constraints, Expr, Number, Operator, Schema, Shape};

pub struct Assembled {
    pub constraints: Constraints,
    pub schema: Schema,
    /// The bullets with a fact that was left out, which a later bullet may yet make sayable.
    pub unresolved: BTreeSet<usize>,
}

/// `None` if the facts contradict each other or the signature.
pub fn assemble(signature: &Signature, bullets: &[Vec<Fact>]) -> Option<Assembled> {
    let definition = |fact: &Fact| match fact {
        Fact::Define(..) => Some(fact.clone()),
        Fact::Has(grid, Property::Shape(_)) => {
            let width = ParamMeasure::Length(grid.elements()).name(signature)?;
            Some(Fact::Define(first_length(grid.name(signature)), width))
        }
        _ => None,
    };
    let definitions: Vec<_> = bullets.iter().flatten().filter_map(definition).collect();
    let mut assembly = Assembly {
        signature,
        aliases: Aliases::new(signature),
        ranges: Ranges::new(signature),
        properties: Vec::new(),
        unresolved: BTreeSet::new(),
    };
    let (mut comparisons, mut presumptions) = (Vec::new(), Vec::new());
    for (bullet, facts) in bullets.iter().enumerate() {
        for fact in with_definitions(facts, &definitions) {
            match fact {
                Fact::Compare(subject, relation, bound) => {
                    comparisons.push(BulletComparison { bullet, subject, relation, bound });
                }
                Fact::Has(place, property) => assembly.properties.push((bullet, place, property)),
                Fact::Presume(a, b) => presumptions.push((bullet, a, b)),
                Fact::Define(..) => {}
            }
        }
    }
    assembly.compare(&comparisons);
    for (bullet, a, b) in presumptions {
        if assembly.aliases.resolve(&a) != assembly.aliases.resolve(&b) {
            assembly.unresolved.insert(bullet);
        }
    }
    assembly.finish()
}

struct BulletComparison {
    bullet: usize,
    subject: Subject,
    relation: Relation,
    bound: Expr,
}

impl BulletComparison {
    /// The subject, if it is one number. The length of each row is one if it equals one.
    fn number(&self, signature: &Signature) -> Option<Expr> {
        let is_fixed = || {
            let varies = |name: &Expr| is_index(name, signature) || matches!(name, Expr::Element(_));
            self.relation == Relation::Exactly && linear(&self.bound).is_some_and(|(name, _)| !varies(name))
        };
        match &self.subject {
            Subject::Formula(formula) => Some(formula.clone()),
            Subject::Measure(measure) if measure.place().depth == 0 => measure.name(signature),
            Subject::Measure(rows @ ParamMeasure::Length(_)) if is_fixed() => rows.name(signature),
            Subject::Measure(_) => None,
        }
    }

    fn names(&self, signature: &Signature) -> Vec<Expr> {
        let number = self.number(signature);
        number.iter().chain([&self.bound]).flat_map(Expr::references).cloned().collect()
    }
}

struct Assembly<'a> {
    signature: &'a Signature,
    aliases: Aliases<'a>,
    ranges: Ranges<'a>,
    properties: Vec<(usize, ParamPart, Property)>,
    unresolved: BTreeSet<usize>,
}

impl Assembly<'_> {
    fn compare(&mut self, comparisons: &[BulletComparison]) {
        let others: Vec<_> = comparisons.iter().filter(|comparison| self.tie(comparison).is_none()).collect();
        let unsayable = self.bound_followers();
        for comparison in others {
            if self.bound(comparison).is_none() {
                self.unresolved.insert(comparison.bullet);
            }
        }
        self.check_names(comparisons, &unsayable);
    }

    /// Records a comparison as an alias, if it makes two numbers equal.
    fn tie(&mut self, comparison: &BulletComparison) -> Option<()> {
        require(comparison.relation == Relation::Exactly)?;
        self.aliases.tie(&comparison.number(self.signature)?, &comparison.bound)
    }

    /// Gives each alias its leader's value. Returns those for which no constraint can say that.
    fn bound_followers(&mut self) -> Vec<Expr> {
        let mut unsayable = Vec::new();
        for (follower, value) in self.aliases.followers().to_vec() {
            // A name of the statement's own needs no constraint.
            let Some(measure) = ParamMeasure::named(&follower, self.signature) else { continue };
            if !self.is_square(measure, &value)
                && self.ranges.add(measure, Relation::Exactly, value).is_none()
            {
                unsayable.push(follower);
            }
        }
        unsayable
    }

    /// Marks each bullet that uses a name whose meaning the bullets do not settle.
    fn check_names(&mut self, comparisons: &[BulletComparison], unsayable: &[Expr]) {
        let signature = self.signature;
        let names: Vec<_> = comparisons.iter().map(|comparison| comparison.names(signature)).collect();
        for (comparison, own) in comparisons.iter().zip(&names) {
            for name in own {
                let is_shared = || names.iter().filter(|names| names.contains(name)).nth(1).is_some();
                // `N` may be a slip for `n`, unless `n` is spoken of too.
                let is_slip = || {
                    let mut unsaid = signature
                        .names()
                        .filter(|param| !names.iter().flatten().any(|name| name.to_string() == *param));
                    unsaid.any(|param| param.eq_ignore_ascii_case(&name.to_string()))
                };
                let is_known = match ParamMeasure::named(name, signature) {
                    Some(_) => !unsayable.contains(name),
                    None => is_index(name, signature) || (is_shared() && self.is_limited(name) && !is_slip()),
                };
                if !is_known {
                    self.unresolved.insert(comparison.bullet);
                } else if let Some((grid, shape)) = self.shape_implied_by(name) {
                    self.properties.push((comparison.bullet, grid, Property::Shape(shape)));
                }
            }
        }
    }

    fn is_square(&self, measure: ParamMeasure, value: &Expr) -> bool {
        let height =
            measure.place().holder().and_then(|grid| ParamMeasure::Length(grid).name(self.signature));
        height.is_some_and(|height| self.aliases.resolve(&height) == *value)
    }

    /// What naming a grid's width says of the grid, beyond the length of each row.
    fn shape_implied_by(&self, name: &Expr) -> Option<(ParamPart, Shape)> {
        require(is_width(name))?;
        let rows = ParamMeasure::named(name, self.signature)?;
        let value = self.aliases.resolve(name);
        let shape = if self.is_square(rows, &value) {
            Shape::Square
        } else if value == *name {
            Shape::Rectangular
        } else {
            return None;
        };
        Some((rows.place().holder()?, shape))
    }

    /// A name that stands for nothing with an upper limit must be explained elsewhere in the statement.
    fn is_limited(&self, name: &Expr) -> bool {
        let leader = ParamMeasure::named(split(&self.aliases.resolve(name)).0, self.signature);
        leader.is_some_and(|leader| self.ranges.has(leader, Relation::AtMost))
    }

    fn bound(&mut self, comparison: &BulletComparison) -> Option<()> {
        let bound = self.aliases.resolve(&comparison.bound);
        let (measure, bound) = match (comparison.number(self.signature), &comparison.subject) {
            (Some(number), _) => self.isolate(&self.aliases.resolve(&number), comparison.relation, bound)?,
            (None, Subject::Measure(measure)) => (*measure, bound),
            (None, Subject::Formula(_)) => return None,
        };
        self.ranges.add(measure, comparison.relation, bound)
    }

    /// Moves all but one term to the other side: `a + b <= 9` bounds `b` by `9 - a`.
    fn isolate(&self, formula: &Expr, relation: Relation, bound: Expr) -> Option<(ParamMeasure, Expr)> {
        match split(formula) {
            (Expr::Binary(Operator::Add, terms), offset) => self.isolate(
                &terms[1],
                relation,
                combine(Operator::Subtract, shift(bound, -offset), terms[0].clone())?,
            ),
            (Expr::Binary(Operator::Subtract, terms), offset) => self.isolate(
                &terms[0],
                relation,
                combine(Operator::Add, shift(bound, -offset), terms[1].clone())?,
            ),
            // For a positive `a`, `a * b <= 9` is `b <= 9 / a` rounded down.
            (Expr::Binary(Operator::Multiply, factors), 0) if relation == Relation::AtMost => {
                let divisor = ParamMeasure::named(&factors[0], self.signature)?;
                let is_positive = self.ranges.constant(divisor, Relation::AtLeast) > Some(0)
                    && matches!(bound, Expr::Number(Number::Int(0..)));
                let quotient = Expr::binary(Operator::Divide, bound, factors[0].clone());
                require(is_positive)?;
                self.isolate(&factors[1], relation, quotient)
            }
            (name, offset) => Some((ParamMeasure::named(name, self.signature)?, shift(bound, -offset))),
        }
    }

    fn finish(mut self) -> Option<Assembled> {
        let mut constraints = Constraints::default();
        for (measure, bounds) in self.ranges.finish()? {
            let constraint = at(&mut constraints, measure.place(), self.signature);
            match measure {
                ParamMeasure::Value(_) => constraint.range = Some(bounds),
                ParamMeasure::Length(_) => constraint.length = Some(bounds),
                ParamMeasure::Count(_, c) => {
                    constraint.counts.insert(c, bounds);
                }
            }
        }
        // These are judged by what the others say.
        self.properties.sort_by_key(|(_, _, property)| {
            matches!(property, Property::ImpliedChars(_) | Property::Unseparated | Property::Monotone(_))
        });
        for (bullet, place, property) in self.properties {
            if !add(at(&mut constraints, place, self.signature), property) {
                self.unresolved.insert(bullet);
            }
        }
        let schema = self.signature.schema(constraints.clone()).ok()?;
        Some(Assembled { constraints, schema, unresolved: self.unresolved })
    }
}

fn at<'a>(constraints: &'a mut Constraints, place: ParamPart, signature: &Signature) -> &'a mut Constraint {
    let whole = constraints.0.entry(place.name(signature).to_owned()).or_default();
    (0..place.depth).fold(whole, |holder, _| holder.each.get_or_insert_default())
}

/// `false` if the property is at odds with one that is there.
fn add(constraint: &mut Constraint, property: Property) -> bool {
    let is_within = |a: &CharSet, b: &CharSet| a.as_slice().iter().all(|c| b.contains(*c));
    match property {
        Property::Chars(new) => {
            let chars = constraint.chars.get_or_insert_with(|| new.clone());
            if is_within(&new, chars) {
                *chars = new.clone();
            }
            is_within(chars, &new)
        }
        Property::ImpliedChars(new) => is_within(constraint.chars.get_or_insert_with(|| new.clone()), &new),
        Property::Unseparated => {
            constraint.chars.as_ref().is_some_and(|chars| !chars.contains(' ') && !chars.contains(','))
        }
        // "Between 1 and 9, 20 or 30" means either, not both.
        Property::OneOf(_) if constraint.range.is_some() => false,
        Property::OneOf(values) => *constraint.one_of.get_or_insert_with(|| values.clone()) == values,
        Property::Sorted(order) => *constraint.sorted.get_or_insert(order) == order,
        Property::Monotone(order) => constraint.distinct && add(constraint, Property::Sorted(order)),
        Property::Diagonal(cell) => *constraint.diagonal.get_or_insert_with(|| cell.clone()) == cell,
        Property::Distinct => {
            constraint.distinct = true;
            true
        }
        Property::Shape(shape) => {
            constraint.shape = constraint.shape.max(Some(shape));
            true
        }
    }
}
