//! Demands as the text of `params` and `rules`, and what they leave without a bound.

use std::collections::BTreeSet;

use super::demands::{Demand, DemandedKey};
use super::equations::Equations;
use super::slots::{Holder, Holders, Level};
use crate::import::facts::graph::with_graphs_named;
use crate::import::facts::input::TypedInput;
use crate::import::facts::params::{Gap, bounds, one_of, quoted, value};
use crate::import::facts::ranges::{ValueRange, ValueRanges};
use crate::import::maths::{Expression, Infix, Operation};
use crate::import::statement::StatedInput;
use crate::schema::{CALLS, CharSet, Shape, Value};

/// Some demands, solved as far as they can be.
pub struct SolvedDemands<'a> {
    holders: &'a Holders,
    demands: &'a [Demand],
    pub equations: Equations<'a>,
    pub input: TypedInput,
}

pub struct WrittenKeys {
    /// Its `unread` has a line for each missing bound.
    pub description: StatedInput,
    /// The names whose values may not fit in 32 bits.
    pub wide: Vec<String>,
}

impl<'a> SolvedDemands<'a> {
    pub fn new(demands: &'a [Demand], holders: &'a Holders) -> Self {
        let mut rules = Vec::new();
        for demand in demands {
            if let Demand::Rule(rule) = demand
                && !rules.contains(rule)
            {
                rules.push(rule.clone());
            }
        }
        let equations = Equations::solve(rules, holders);
        Self { holders, demands, input: holders.as_input(|slot| equations.meaning(slot)), equations }
    }

    /// Whether a rule has a name that no equation explains.
    pub fn is_unexplained(&self, rule: &Expression) -> bool {
        self.equations.meaning(rule).parts().iter().any(|part| self.equations.is_unknown(part))
    }

    pub fn ranges(&self) -> ValueRanges<'_> {
        let rules = self.equations.rules.iter().filter(|rule| !self.is_unexplained(rule));
        ValueRanges::new(&rules.cloned().collect::<Vec<_>>(), &self.input)
    }

    pub fn write(&self) -> WrittenKeys {
        let ranges = self.ranges();
        let mut writer = TableWriter {
            solved: self,
            rules: with_graphs_named(ranges.rules.clone()),
            ranges,
            gaps: Vec::new(),
        };
        let mut params = Vec::new();
        for holder in &self.holders.0 {
            params.extend(writer.table(holder, 0).map(|table| (holder.name.clone(), table)));
        }
        let mut rules: Vec<String> = Vec::new();
        for rule in writer.rules.iter().map(|rule| self.of_each_row(rule).to_string()) {
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        let is_wide = |holder: &&Holder| is_wide(&Expression::name(&holder.name), &writer.ranges, MAX_LINKS);
        let wide = self.holders.0.iter().filter(is_wide).map(|holder| holder.name.clone()).collect();
        WrittenKeys {
            description: StatedInput { params, rules, unread: writer.gaps, ..StatedInput::default() },
            wide,
        }
    }

    /// A rule on a grid's sizes is said of each row, since that is how each row comes to be drawn within it.
    fn of_each_row(&self, rule: &Expression) -> Expression {
        let is_of_sizes = rule.variables().iter().all(|variable| {
            self.input.format.field(&variable.name).is_some_and(|field| field.blocks.is_empty())
        });
        match self.holders.0.iter().find(|holder| rule.parts().contains(&&holder.width())) {
            Some(grid) if is_of_sizes => rule.replace(&grid.width(), &grid.slot(1)),
            _ => rule.clone(),
        }
    }
}

/// How far a bound is followed through other names.
const MAX_LINKS: usize = 4;

fn is_wide(subject: &Expression, ranges: &ValueRanges, links: usize) -> bool {
    let ends = ranges.of(subject).into_iter().flat_map(|range| [&range.low, &range.high]).flatten();
    ends.flat_map(Expression::parts).any(|part| match part.as_int() {
        Some(n) => i32::try_from(n).is_err(),
        None => links > 0 && is_wide(part, ranges, links - 1),
    })
}

struct TableWriter<'a> {
    solved: &'a SolvedDemands<'a>,
    ranges: ValueRanges<'a>,
    /// Those that no key has taken.
    rules: Vec<Expression>,
    gaps: Vec<String>,
}

impl TableWriter<'_> {
    /// The inline table of a holder at some depth, unless it would be empty.
    fn table(&mut self, holder: &Holder, depth: usize) -> Option<String> {
        let level = holder.levels()[depth];
        let mut keys = Vec::new();
        if level == Level::Rows && holder.name != CALLS {
            let columns = self.solved.holders.children(self.solved.holders.id(&holder.name)?);
            let names = columns.iter().map(|column| Value::Str(column.name.clone())).collect();
            keys.push(format!("columns = {}", Value::Array(names)));
        }
        let is_listed = self.keys_at(holder, depth).any(|key| matches!(key, DemandedKey::OneOf(_)));
        if level.has_length() && !is_listed {
            keys.extend(self.length(holder, depth));
        } else if level.is_number() {
            keys.extend(self.range(holder));
        }
        if depth == 0 {
            keys.extend(self.alphabet(holder));
            keys.extend(self.shape(holder).map(|shape| format!("shape = {}", quoted(shape.name()))));
        }
        for key in self.keys_at(holder, depth).filter_map(spelled) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        if level == Level::Array {
            keys.extend(self.table(holder, depth + 1).map(|each| format!("each = {each}")));
        }
        if keys.is_empty() { None } else { Some(format!("{{ {} }}", keys.join(", "))) }
    }

    fn keys_at(&self, of: &Holder, at: usize) -> impl Iterator<Item = &DemandedKey> {
        self.solved.demands.iter().filter_map(move |demand| match demand {
            Demand::Key { holder, depth, key } if *holder == of.name && *depth == at => Some(key),
            _ => None,
        })
    }

    fn length(&mut self, holder: &Holder, depth: usize) -> Option<String> {
        let (slot, meaning) = (holder.slot(depth), self.solved.equations.meaning(&holder.slot(depth)));
        if meaning != slot && (depth != 1 || meaning != holder.width()) {
            return Some(format!("length = {}", value(&meaning)));
        }
        let mut range = self.ranges.of(&meaning)?.clone();
        if holder.name == CALLS {
            range.low.get_or_insert(Expression::Int(1));
        }
        let subject = slot.to_string();
        let subject = subject.trim_start_matches("len(").trim_end_matches(')');
        if range.high.is_none() {
            self.gaps.push(Gap::Length.note(subject));
            range.low.as_ref()?;
        } else if range.low.is_none() {
            self.gaps.push(Gap::LeastLength.note(subject));
        }
        range.low.get_or_insert(Expression::Int(0));
        Some(format!("length = {}", bounds(&range)))
    }

    fn range(&mut self, holder: &Holder) -> Option<String> {
        let subject = Expression::name(&holder.name);
        if let Some(choices) = self.take_choices(&subject) {
            return Some(one_of(&choices));
        }
        let mut range: ValueRange = self.ranges.of(&subject)?.clone();
        if self.rules.contains(&subject.apply(Operation::Permutation)) {
            let length = self.solved.equations.meaning(&holder.slot(0));
            range.high = range.high.or_else(|| Some(length.shifted(range.low.as_ref()?.as_int()? - 1)));
        }
        let gap = Gap::of_range(&range);
        self.gaps.extend(gap.map(|gap| gap.note(&holder.name)));
        if gap == Some(Gap::Range) { None } else { Some(format!("range = {}", bounds(&range))) }
    }

    /// Takes the rule that lists a number's values, and gives them unless its range says the same.
    fn take_choices(&mut self, subject: &Expression) -> Option<Vec<Expression>> {
        let choice =
            |option: &&Expression| option.sides(Infix::Equal).filter(|it| it[0] == *subject)?[1].as_int();
        let choices =
            |rule: &Expression| rule.operands(Infix::Or).iter().map(choice).collect::<Option<BTreeSet<_>>>();
        let at = self.rules.iter().position(|rule| choices(rule).is_some())?;
        let choices = choices(&self.rules.remove(at))?;
        let has_holes = choices.last()? - choices.first()? >= choices.len() as i128;
        has_holes.then(|| choices.into_iter().map(Expression::Int).collect())
    }

    fn alphabet(&mut self, holder: &Holder) -> Option<String> {
        let levels = holder.levels();
        let is_listed = |depth| self.keys_at(holder, depth).any(|key| matches!(key, DemandedKey::OneOf(_)));
        if levels.last() != Some(&Level::Character) || (0..levels.len()).any(is_listed) {
            return None;
        }
        let alphabets = self.keys_at(holder, 0).filter_map(|key| match key {
            DemandedKey::Chars(chars) => Some(chars.clone()),
            _ => None,
        });
        let Some(chars) = alphabets.reduce(|one, other| &one & &other) else {
            self.gaps.push(Gap::Alphabet.note(&holder.name));
            return None;
        };
        Some(format!("chars = {}", quoted(&CharSet::from_iter(chars).to_string())))
    }

    fn shape(&self, holder: &Holder) -> Option<Shape> {
        let stated = self.keys_at(holder, 0).filter_map(|key| match key {
            DemandedKey::Shape(shape) => Some(*shape),
            _ => None,
        });
        let has_width =
            holder.levels().len() > 2 && self.solved.equations.meaning(&holder.slot(1)) == holder.width();
        stated.chain(has_width.then_some(Shape::Rectangular)).max()
    }
}

/// The keys that need nothing worked out.
fn spelled(key: &DemandedKey) -> Option<String> {
    match key {
        DemandedKey::OneOf(values) => Some(format!("one_of = {}", Value::Array(values.clone()))),
        DemandedKey::Distinct => Some("distinct = true".to_owned()),
        DemandedKey::Sorted(order) => Some(format!("sorted = {}", quoted(order.name()))),
        DemandedKey::Diagonal(value) => Some(format!("diagonal = {value}")),
        DemandedKey::Chars(_) | DemandedKey::Shape(_) => None,
    }
}
