//! From a fact about the arguments to what `params` and `rules` can demand of them.
//!
//! A statement writes a subscript on every element, and a rule writes a bare name for each of them. What cannot be put
//! so, exactly, gives `None`.

use std::collections::BTreeSet;

use super::slots::{Holder, Holders, Level};
use crate::import::english::{InputFact, Quality};
use crate::import::maths::{Expression, Infix, Operation, Variable, negation, without_fractions};
use crate::schema::{Order, Shape, Value};

#[derive(Debug, Clone, PartialEq)]
pub enum Demand {
    /// In the names of slots, and perhaps in names that an equation has yet to explain.
    Rule(Expression),
    /// A key of a holder, at some depth of `each`.
    Key { holder: String, depth: usize, key: DemandedKey },
}

#[derive(Debug, Clone, PartialEq)]
pub enum DemandedKey {
    Chars(BTreeSet<char>),
    OneOf(Vec<Value>),
    Distinct,
    Sorted(Order),
    Shape(Shape),
    Diagonal(Value),
}

/// A mention whose subscripts all run, each with a letter of its own.
struct Each<'a> {
    holder: &'a Holder,
    /// How many subscripts go into the holder's own value. A column's first picks its row.
    depth: usize,
    level: Level,
}

impl Each<'_> {
    fn key(&self, depth: usize, key: DemandedKey) -> Demand {
        Demand::Key { holder: self.holder.name.clone(), depth, key }
    }
}

pub struct DemandReader<'a> {
    pub holders: &'a Holders,
    /// Whether the statement counts positions from 1, so that its subscripts are not a rule's.
    pub counts_from_one: bool,
}

impl DemandReader<'_> {
    pub fn demands(&self, fact: &InputFact) -> Option<Vec<Demand>> {
        match fact {
            InputFact::Is(subject, quality) => self.quality(subject, quality),
            InputFact::Holds(Expression::Call(Operation::Distinct, subjects)) => self.distinct(subjects),
            InputFact::Holds(Expression::Call(Operation::Sorted, keys)) => self.sorted(keys.first()?),
            InputFact::Holds(Expression::Call(Operation::Permutation, subjects)) => {
                let each = self.each(subjects.first()?).filter(|it| it.holder.levels().len() == 2)?;
                Some(vec![Demand::Rule(Expression::name(&each.holder.name).apply(Operation::Permutation))])
            }
            InputFact::Holds(condition) => self
                .listed_texts(condition)
                .or_else(|| self.of_two_elements(condition))
                .or_else(|| self.rules(condition)),
            InputFact::Graph(_) => None,
        }
    }

    /// A letter that stands for any position.
    pub fn letter<'e>(&self, index: &'e Expression) -> Option<&'e str> {
        let name = index.as_name()?;
        let is_free = name.len() == 1 && !matches!(name, "m" | "n") && self.holders.named(name).is_none();
        (is_free || matches!(name, "i" | "j")).then_some(name)
    }

    fn letters<'e>(&self, mention: &'e Variable) -> Vec<&'e str> {
        mention.indices.iter().filter_map(|index| self.letter(index.split_offset().0)).collect()
    }

    fn each(&self, expr: &Expression) -> Option<Each<'_>> {
        let mention = expr.as_variable()?;
        let holder = self.holders.named(&mention.name)?;
        let letters: Option<BTreeSet<&str>> =
            mention.indices.iter().map(|index| self.letter(index)).collect();
        if letters?.len() != mention.indices.len() {
            return None;
        }
        let depth = mention.indices.len().saturating_sub(self.holders.is_column(holder).into());
        if holder.ty.is_none() {
            return Some(Each { holder, depth, level: Level::Rows });
        }
        Some(Each { holder, depth, level: *holder.levels().get(depth)? })
    }

    fn quality(&self, subject: &Expression, quality: &Quality) -> Option<Vec<Demand>> {
        let (each, is_of_characters) = match subject {
            Expression::Call(Operation::Characters, texts) => (self.each(texts.first()?)?, true),
            _ => (self.each(subject)?, false),
        };
        let (levels, name) = (each.holder.levels(), Expression::name(&each.holder.name));
        let rule = match (quality, *levels.last()?) {
            (Quality::Alphabet(chars), Level::Character) => {
                return Some(vec![each.key(0, DemandedKey::Chars(chars.clone()))]);
            }
            (Quality::Alphabet(digits), Level::Integer) if levels.len() > 1 => {
                let equals = |digit: &char| {
                    Some(name.clone().binary(Infix::Equal, Expression::Int(digit.to_digit(10)?.into())))
                };
                Expression::join(Infix::Or, digits.iter().map(equals).collect::<Option<Vec<_>>>()?)?
            }
            (Quality::Character, _) if each.level == Level::Text && each.depth > 0 && !is_of_characters => {
                each.holder.slot(each.depth).binary(Infix::Equal, Expression::Int(1))
            }
            (Quality::NoLeadingZero, last) if levels.len() == 2 => {
                let zero =
                    if last == Level::Character { Expression::Text("0".into()) } else { Expression::Int(0) };
                let first = Variable { name: each.holder.name.clone(), indices: vec![Expression::Int(0)] };
                let is_short = each.holder.slot(0).binary(Infix::Equal, Expression::Int(1));
                Expression::Variable(first).binary(Infix::Unequal, zero).binary(Infix::Or, is_short)
            }
            (Quality::Integer | Quality::NoLeadingZero, Level::Integer)
            | (Quality::Real, Level::Real)
            | (Quality::Text | Quality::Character, Level::Character) => return Some(Vec::new()),
            _ => return None,
        };
        Some(vec![Demand::Rule(rule)])
    }

    fn distinct(&self, subjects: &[Expression]) -> Option<Vec<Demand>> {
        let of_columns = |columns: Vec<&Holder>| {
            let names = columns.iter().map(|column| Expression::name(&column.name)).collect();
            Some(vec![Demand::Rule(Expression::Call(Operation::Distinct, names))])
        };
        match subjects {
            [Expression::Call(Operation::Characters, sequences)] => {
                let each = self
                    .each(sequences.first()?)
                    .filter(|it| matches!(it.level, Level::Array | Level::Text))?;
                Some(vec![each.key(each.depth, DemandedKey::Distinct)])
            }
            [Expression::Call(Operation::Tuple, parts)] if parts.len() == 1 => self.distinct(parts),
            [Expression::Call(Operation::Tuple, parts)] => {
                of_columns(parts.iter().map(|part| Some(self.each(part)?.holder)).collect::<Option<_>>()?)
            }
            [subject] => {
                let each = self.each(subject)?;
                let is_grid = each.holder.levels().get(1) == Some(&Level::Array);
                match (each.level, each.depth) {
                    (Level::Rows, _) => {
                        of_columns(self.holders.children(self.holders.id(&each.holder.name)?))
                    }
                    (_, 0) if each.holder.parent.is_some() && each.level != Level::Array => {
                        of_columns(vec![each.holder])
                    }
                    // Of a grid, this could be about its rows or its cells.
                    (Level::Array, 0) if !is_grid => Some(vec![each.key(0, DemandedKey::Distinct)]),
                    (Level::Text, 0) | (_, 1) => Some(vec![each.key(0, DemandedKey::Distinct)]),
                    _ => None,
                }
            }
            _ => self.all_unequal(subjects),
        }
    }

    /// "`a`, `b` and `c` are distinct"
    fn all_unequal(&self, subjects: &[Expression]) -> Option<Vec<Demand>> {
        let is_single =
            |it: &Expression| self.each(it).is_some_and(|it| it.depth == 0 && it.level != Level::Array);
        if subjects.len() > 8 || !subjects.iter().all(is_single) {
            return None;
        }
        let pairs = subjects
            .iter()
            .enumerate()
            .flat_map(|(at, later)| subjects[..at].iter().map(move |it| (it, later)));
        let rules = pairs.map(|(one, other)| self.rules(&one.clone().binary(Infix::Unequal, other.clone())));
        Some(rules.collect::<Option<Vec<_>>>()?.concat())
    }

    fn sorted(&self, key: &Expression) -> Option<Vec<Demand>> {
        let (subject, order) = match key.sides(Infix::Subtract) {
            Some([Expression::Int(0), subject]) => (subject, Order::Descending),
            _ => (key, Order::Ascending),
        };
        let each = match subject {
            Expression::Call(Operation::Characters, sequences) => self.each(sequences.first()?)?,
            _ => self.each(subject)?,
        };
        let is_of_rows = each.holder.levels().get(each.depth + 1) == Some(&Level::Array);
        match (each.level, each.depth) {
            (Level::Rows, _) => None,
            (Level::Array, depth) if !is_of_rows => Some(vec![each.key(depth, DemandedKey::Sorted(order))]),
            (Level::Array, _) => None,
            (_, 0) if each.holder.parent.is_some() => {
                let rule =
                    key.replace(subject, &Expression::name(&each.holder.name)).apply(Operation::Sorted);
                Some(vec![Demand::Rule(rule)])
            }
            (Level::Text, 0) | (Level::Integer | Level::Real | Level::Character, 1) => {
                Some(vec![each.key(0, DemandedKey::Sorted(order))])
            }
            _ => None,
        }
    }

    /// "`s[i]` is `'a'` or `'b'`", "`mode` is `"min"` or `"max"`"
    fn listed_texts(&self, condition: &Expression) -> Option<Vec<Demand>> {
        let options = condition.operands(Infix::Or);
        let subject = &options[0].sides(Infix::Equal)?[0];
        let text = |option: &&Expression| match option.sides(Infix::Equal)? {
            [own, Expression::Text(text)] if own == subject => Some(text.clone()),
            [own, Expression::Int(digit)] if own == subject => Some(digit.to_string()),
            _ => None,
        };
        let texts: Vec<String> = options.iter().map(text).collect::<Option<_>>()?;
        let each = match subject {
            Expression::Call(Operation::Characters, texts) => {
                Each { level: Level::Character, ..self.each(texts.first()?)? }
            }
            _ => self.each(subject)?,
        };
        match each.level {
            Level::Character => {
                let chars = texts.iter().map(|text| text.parse().ok()).collect::<Option<_>>()?;
                Some(vec![each.key(0, DemandedKey::Chars(chars))])
            }
            Level::Text => Some(vec![
                each.key(each.depth, DemandedKey::OneOf(texts.into_iter().map(Value::Str).collect())),
            ]),
            _ => None,
        }
    }

    /// What has a key of its own: `a[i] != a[j]`, `a[i] < a[i + 1]`, `g[i][j] == g[j][i]`, `g[i][i] == 0`.
    fn of_two_elements(&self, condition: &Expression) -> Option<Vec<Demand>> {
        let Expression::Binary(operator, sides) = condition else { return None };
        if let [Expression::Call(Operation::Length, one), Expression::Call(Operation::Length, other)] =
            &**sides
        {
            let (one, other) = (self.each(one.first()?)?, self.each(other.first()?)?);
            if one.level == Level::Rows && other.level == Level::Rows && (one.depth, other.depth) == (1, 1) {
                return Some(vec![Demand::Rule(
                    condition.try_map(|side| self.length(side.children().first()?))?,
                )]);
            }
            let are_rows = one.holder.name == other.holder.name && (one.depth, other.depth) == (1, 1);
            return (*operator == Infix::Equal && are_rows)
                .then(|| vec![one.key(0, DemandedKey::Shape(Shape::Rectangular))]);
        }
        let left = sides[0].as_variable()?;
        let whole = self.each(&Expression::name(&left.name))?;
        if let ([row, column], Infix::Equal) = (&left.indices[..], operator) {
            self.letter(row).and(self.letter(column))?;
            let mirrored = Variable { name: left.name.clone(), indices: vec![column.clone(), row.clone()] };
            let key = match &sides[1] {
                Expression::Int(n) if row == column => {
                    DemandedKey::Diagonal(Value::Int((*n).try_into().ok()?))
                }
                Expression::Variable(right) if *right == mirrored => DemandedKey::Shape(Shape::Symmetric),
                _ => return None,
            };
            return Some(vec![whole.key(0, key)]);
        }
        let right = sides[1].as_variable().filter(|right| right.name == left.name)?;
        let ([one], [other]) = (&left.indices[..], &right.indices[..]) else { return None };
        let ((one, low), (other, high)) = (one.split_offset(), other.split_offset());
        let are_neighbours = self.letter(one)? == self.letter(other)?;
        let element = Expression::Variable(Variable { name: left.name.clone(), indices: vec![one.clone()] });
        let key = match (operator, are_neighbours, high - low) {
            (Infix::Unequal, false, 0) => return self.distinct(&[element]),
            (Infix::Less | Infix::AtMost, true, 1) => element.clone(),
            (Infix::Less | Infix::AtMost, true, -1) => element.clone().negated(),
            _ => return None,
        };
        let mut demands = self.sorted(&key)?;
        if *operator == Infix::Less {
            demands.extend(self.distinct(&[element])?);
        }
        Some(demands)
    }

    fn rules(&self, condition: &Expression) -> Option<Vec<Demand>> {
        let rule = self.formula(condition)?.simplified();
        Some(rule.operands(Infix::And).into_iter().cloned().map(Demand::Rule).collect())
    }

    /// A condition, or what a sum goes over. Its subscripts must all run in step.
    fn formula(&self, expr: &Expression) -> Option<Expression> {
        let mut mentions = Vec::new();
        outside_sums(expr, &mut mentions);
        let runs: Vec<Vec<&str>> = mentions.iter().map(|mention| self.letters(mention)).collect();
        let longest = runs.iter().max_by_key(|run| run.len()).cloned().unwrap_or_default();
        if !runs.iter().all(|run| longest.starts_with(run)) {
            return None;
        }
        let is_plain = |it: &&Variable| {
            self.each(&Expression::Variable((*it).clone())).is_some() || self.letters(it).is_empty()
        };
        let runner = if let [letter] = longest[..] { Some(letter) } else { None };
        self.translated(expr, runner, !mentions.iter().all(is_plain))
    }

    /// With `is_indexed`, elements keep their subscripts, since some stand beside the current one.
    fn translated(&self, expr: &Expression, runner: Option<&str>, is_indexed: bool) -> Option<Expression> {
        let within = |part: &Expression| self.translated(part, runner, is_indexed);
        match expr {
            Expression::Int(_) | Expression::Real(_) | Expression::Text(_) => Some(expr.clone()),
            Expression::Variable(variable) => match (self.holders.named(&variable.name), self.each(expr)) {
                (None, _) if expr.as_name() == runner && runner.is_some() => {
                    (!self.counts_from_one).then(|| Expression::name("i"))
                }
                // An equation may explain `n` and `size_1`, but not a letter that runs.
                (None, _) if matches!(variable.name.as_str(), "i" | "j") => None,
                (None, _) => Some(Expression::name(&expr.to_string())),
                (Some(_), Some(each))
                    if each.level == Level::Rows || (each.level == Level::Array && each.depth > 0) =>
                {
                    None
                }
                (Some(_), Some(each))
                    if variable.indices.is_empty() || (!is_indexed && each.level != Level::Character) =>
                {
                    Some(Expression::name(&variable.name))
                }
                (Some(_), None) if self.counts_from_one => None,
                (Some(_), _) => expr.try_map(within),
            },
            Expression::Binary(Infix::Implies, sides) => {
                Some(negation(&within(&sides[0])?).binary(Infix::Or, within(&sides[1])?))
            }
            Expression::Binary(operator, sides) if operator.is_comparison() => {
                let (left, right) = (within(&sides[0])?, within(&sides[1])?);
                let is_real = |part: &&Expression| {
                    self.each(part).is_some_and(|it| it.holder.levels().contains(&Level::Real))
                };
                if expr.parts().iter().any(is_real) {
                    return Some(left.binary(*operator, right));
                }
                without_fractions(*operator, left, right)
            }
            Expression::Binary(..) => expr.try_map(within),
            Expression::Call(Operation::Length, measured) => self.length(measured.first()?),
            Expression::Call(Operation::Sum | Operation::Total, addends) => {
                match self.formula(addends.first()?)? {
                    count @ Expression::Call(Operation::Count, _) => Some(count),
                    addend => Some(addend.apply(Operation::Sum)),
                }
            }
            Expression::Call(Operation::Count, arguments) if arguments.len() == 1 => {
                Some(self.formula(&arguments[0])?.apply(Operation::Count))
            }
            Expression::Call(
                Operation::Count
                | Operation::Abs
                | Operation::Min
                | Operation::Max
                | Operation::Gcd
                | Operation::Prime,
                _,
            ) => expr.try_map(within),
            Expression::Call(..) | Expression::Noun(_) | Expression::Span(_) => None,
        }
    }

    fn length(&self, measured: &Expression) -> Option<Expression> {
        let mention = measured.as_variable()?;
        // Whoever measures the first row means all of them.
        let any_row = Variable { name: mention.name.clone(), indices: vec![Expression::name("i")] };
        let is_first_row = mention.indices == [Expression::Int(0)];
        let each =
            if is_first_row { self.each(&Expression::Variable(any_row)) } else { self.each(measured) }?;
        match (each.level, each.depth) {
            (Level::Rows, 1) => {
                Some(Expression::Int(self.holders.children(self.holders.id(&mention.name)?).len() as i128))
            }
            (level, depth) if level.has_length() => Some(each.holder.slot(depth)),
            _ => None,
        }
    }
}

/// The variables of an expression, less those that a sum or a count runs over by itself.
fn outside_sums<'a>(expr: &'a Expression, mentions: &mut Vec<&'a Variable>) {
    match expr {
        Expression::Call(Operation::Sum | Operation::Total, _) => {}
        Expression::Call(Operation::Count, arguments) if arguments.len() == 1 => {}
        Expression::Variable(variable) => mentions.push(variable),
        _ => expr.children().iter().for_each(|child| outside_sums(child, mentions)),
    }
}
