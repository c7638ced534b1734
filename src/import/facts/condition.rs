//! A condition from the statement's notation into that of `rules`.
//!
//! Statements count from anywhere and write a subscript on every element. Rules count from 0, and a bare name
//! means each of its values. What cannot be put so, exactly, gives `None`.

use super::format::{Field, QUERY_TYPE};
use super::input::Input;
use super::kind::Kind;
use super::subscripts::{Axis, Subscript, subscripts};
use crate::import::maths::{Expr, Function, Operator, Variable};

/// Translates one condition, or one argument of a sum.
pub struct Translator<'a> {
    input: &'a Input,
    runner: Option<Runner>,
}

/// The letter that `i` stands for: the one that runs over the innermost axis.
struct Runner {
    letter: String,
    /// The letter, plus this, is `i`.
    shift: i128,
    /// Whether mentions must show their position, since they are not all at `i`.
    is_indexed: bool,
}

impl<'a> Translator<'a> {
    pub fn rules(condition: &Expr, input: &'a Input) -> Option<Vec<Expr>> {
        let rule = match condition {
            Expr::Call(Function::Distinct, values) if values.len() > 1 => return all_unequal(values, input),
            _ => Self::translate(condition, input)?,
        };
        Some(rule.operands(Operator::And).into_iter().cloned().collect())
    }

    fn translate(expr: &Expr, input: &'a Input) -> Option<Expr> {
        let mut mentions = Vec::new();
        collect_mentions(expr, input, &mut mentions);
        let fields: Vec<&Field> = mentions.iter().filter_map(|it| input.format.field(&it.name)).collect();
        if !fields.iter().all(|one| fields.iter().all(|other| one.encloses(other) || other.encloses(one))) {
            return None;
        }
        Some(Self { input, runner: runner(&mentions, input)? }.expr(expr)?.simplified())
    }

    fn expr(&self, expr: &Expr) -> Option<Expr> {
        match expr {
            Expr::Int(_) | Expr::Real(_) | Expr::Text(_) => Some(expr.clone()),
            Expr::Variable(variable) => self.variable(variable),
            Expr::Binary(Operator::Implies, sides) => {
                Some(negation(&self.expr(&sides[0])?).binary(Operator::Or, self.expr(&sides[1])?))
            }
            Expr::Binary(operator, sides) if operator.is_comparison() => {
                self.comparison(*operator, &sides[0], &sides[1])
            }
            Expr::Binary(..) => expr.try_map(|side| self.expr(side)),
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Noun(_) | Expr::Span(_) => None,
        }
    }

    fn variable(&self, variable: &Variable) -> Option<Expr> {
        if variable.name == QUERY_TYPE {
            return Some(Expr::name(QUERY_TYPE));
        }
        if self.input.id(&variable.name).is_none() {
            let runner = self
                .runner
                .as_ref()
                .filter(|it| it.letter == variable.name && variable.indices.is_empty())?;
            return Some(Expr::name("i").shifted(-runner.shift));
        }
        let mut indices = Vec::new();
        let subscripts = subscripts(variable, self.input)?;
        for (at, subscript) in subscripts.iter().enumerate() {
            let is_last = at + 1 == subscripts.len();
            match (subscript.running(self.input), &self.runner) {
                (Some((letter, offset)), Some(runner))
                    if is_last && runner.is_indexed && letter == runner.letter =>
                {
                    indices.push(Expr::name("i").shifted(offset - subscript.first()? - runner.shift));
                }
                (Some((_, 0)), _) if indices.is_empty() => {}
                (Some(_), Some(runner)) if is_last && !runner.is_indexed && indices.is_empty() => {}
                (Some(_), _) => return None,
                (None, _) => {
                    let position = Self { input: self.input, runner: None }.expr(subscript.index)?;
                    // Below the first, the statement must count from elsewhere than was thought.
                    indices.push(
                        Some(position.shifted(-subscript.first()?))
                            .filter(|it| it.as_int() >= Some(0) || !it.is_constant())?,
                    );
                }
            }
        }
        Some(Expr::Variable(Variable { name: variable.name.clone(), indices }))
    }

    fn comparison(&self, operator: Operator, left: &Expr, right: &Expr) -> Option<Expr> {
        if let (Expr::Call(Function::Tuple, left), Expr::Call(Function::Tuple, right)) = (left, right) {
            let joint = match operator {
                Operator::Equal => Operator::And,
                Operator::Unequal => Operator::Or,
                _ => return None,
            };
            let items = left.iter().zip(right).map(|(left, right)| self.comparison(operator, left, right));
            return Expr::join(joint, items.collect::<Option<Vec<_>>>()?);
        }
        let (left, right) = (self.expr(left)?, self.expr(right)?);
        let (left, right) = (self.typed_like(&left, &right)?, self.typed_like(&right, &left)?);
        if matches!(operator, Operator::Less | Operator::AtMost)
            && [&left, &right].iter().any(|it| matches!(it, Expr::Text(_)))
        {
            return None;
        }
        let is_real = |side: &Expr| side.parts().iter().any(|it| self.input.kind(it) == Some(Kind::Real));
        if is_real(&left) || is_real(&right) {
            Some(left.binary(operator, right))
        } else {
            without_fractions(operator, left, right)
        }
    }

    /// A statement writes the character `0` and the number 0 alike.
    fn typed_like(&self, constant: &Expr, other: &Expr) -> Option<Expr> {
        match (constant, self.input.kind(other)) {
            (Expr::Int(n), Some(Kind::Text)) => Some(Expr::Text(n.to_string())),
            (Expr::Text(text), Some(Kind::Integer)) => text.parse().ok().map(Expr::Int),
            _ => Some(constant.clone()),
        }
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> Option<Expr> {
        use Function::{
            Abs, Count, Distinct, Gcd, Length, Max, Min, Permutation, Prime, Sorted, Sum, Total, Tuple,
        };
        match (function, arguments) {
            (Length, [measured]) => self.length(measured),
            (Abs, [measured]) if is_measurable(measured, self.input) => self.length(measured),
            (Count, [counted, what]) => {
                let counted = self.expr(counted)?;
                // In a rule, `count` would go over all rounds. This stands for the key `counts`.
                let is_one_of_many = self.input.field(&counted).is_some_and(|it| it.rounds().is_some());
                let counted = if is_one_of_many { counted.apply(Function::Characters) } else { counted };
                Some(Expr::Call(Count, vec![counted, what.clone()]))
            }
            (Count, [condition]) => self.count(condition),
            (Sum | Total, [addend]) => self.sum(function, addend),
            (Distinct, [Expr::Call(Tuple, columns)]) => {
                Some(Expr::Call(Distinct, columns.iter().map(|it| self.column(it)).collect::<Option<_>>()?))
            }
            (Distinct | Sorted | Permutation | Min | Max, [values]) => {
                Some(self.column(values)?.apply(function))
            }
            (Gcd, [_]) => None,
            (Abs | Min | Max | Gcd | Prime, _) => {
                Expr::Call(function, arguments.to_vec()).try_map(|it| self.expr(it))
            }
            _ => None,
        }
    }

    fn length(&self, measured: &Expr) -> Option<Expr> {
        let field = self.input.field(measured)?;
        let subscripts = subscripts(measured.as_variable()?, self.input)?;
        if !self.input.is_text(measured) || (field.is_array() && subscripts.is_empty()) {
            return field.count().cloned();
        }
        if subscripts.iter().all(|it| it.is_plain(self.input)) {
            return Some(Input::length_of(field));
        }
        Some(self.expr(measured)?.apply(Function::Length))
    }

    /// For how many subscripts a condition holds.
    fn count(&self, condition: &Expr) -> Option<Expr> {
        if let Some([Expr::Variable(cell), character @ Expr::Text(_)]) = condition.sides(Operator::Equal)
            && let subscripts = subscripts(cell, self.input)?
            && subscripts.last().is_some_and(|last| last.axis == Axis::Character)
        {
            let field = self.input.format.field(&cell.name)?;
            let is_all_of_it = subscripts.iter().all(|it| it.is_plain(self.input))
                && subscripts.len() > usize::from(field.rounds().is_some());
            return is_all_of_it.then(|| Expr::Call(Function::Count, vec![field.expr(), character.clone()]));
        }
        if condition.variables().iter().all(|it| it.indices.is_empty()) {
            return None;
        }
        Some(self.column(condition)?.apply(Function::Count))
    }

    fn sum(&self, function: Function, addend: &Expr) -> Option<Expr> {
        if let Expr::Call(Function::Count, arguments) = addend {
            return Some(Expr::Call(
                Function::Count,
                vec![self.input.field(&arguments[0])?.expr(), arguments[1].clone()],
            ));
        }
        let each = Self::translate(addend, self.input)?;
        let depth = |field: &Field| {
            field.blocks.len() - usize::from(field.branch().is_some()) + usize::from(field.is_array())
        };
        match self.input.fields_in(&each).map(depth).max()? {
            0 => Some(each),
            1 => Some(each.apply(Function::Sum)),
            _ if function == Function::Total => Some(each.apply(Function::Total)),
            _ => Some(self.column(addend)?.apply(Function::Sum)),
        }
    }

    /// What a sum or `distinct` goes over. It must be plain which axis is meant, and that must be the innermost.
    fn column(&self, values: &Expr) -> Option<Expr> {
        let mut mentions = Vec::new();
        collect_mentions(values, self.input, &mut mentions);
        for mention in mentions {
            let Some(field) = self.input.format.field(&mention.name) else { continue };
            let is_span = |index: &Expr| matches!(index, Expr::Span(_));
            let spans: Vec<bool> = mention.indices.iter().map(is_span).collect();
            let has_one_axis = field.symbol.indices.iter().filter(|it| is_span(it)).count() <= 1;
            let is_along_row = spans.last() == Some(&true) && spans.iter().filter(|&&it| it).count() == 1;
            let is_of_characters =
                subscripts(mention, self.input)?.last().is_some_and(|it| it.axis == Axis::Character);
            if is_of_characters || !(has_one_axis || is_along_row) {
                return None;
            }
        }
        Self::translate(values, self.input)
    }
}

/// Whether bars around it mean a length.
fn is_measurable(expr: &Expr, input: &Input) -> bool {
    input.is_text(expr) || (expr.as_name().is_some() && input.field(expr).is_some_and(Field::is_array))
}

/// The variables whose own values are meant: not those within a sum, or those that are only measured.
fn collect_mentions<'a>(expr: &'a Expr, input: &Input, mentions: &mut Vec<&'a Variable>) {
    use Function::{Abs, Distinct, Length, Max, Min, Permutation, Sorted, Sum, Total};
    match expr {
        Expr::Variable(variable) => mentions.push(variable),
        Expr::Call(Sum | Total | Distinct | Sorted | Permutation, _) => {}
        Expr::Call(Min | Max | Function::Count, arguments) if arguments.len() == 1 => {}
        Expr::Call(Abs | Length, measured)
            if input.is_text(&measured[0])
                && measured[0].children().iter().all(|it| it.as_name().is_some()) => {}
        _ => expr.children().iter().for_each(|child| collect_mentions(child, input, mentions)),
    }
}

/// `None` if the mentions run with different letters, as in `a_i < b_j`.
fn runner(mentions: &[&Variable], input: &Input) -> Option<Option<Runner>> {
    let mut running: Vec<((usize, Axis), Subscript)> = Vec::new();
    let mut leading: Vec<&[Expr]> = Vec::new();
    for mention in mentions {
        let Some(field) = input.format.field(&mention.name) else { continue };
        if let Some(last) = subscripts(mention, input)?.pop().filter(|last| last.running(input).is_some()) {
            running.push(((field.blocks.len(), last.axis), last));
            leading
                .extend(mention.indices.split_last().map(|(_, leading)| leading).filter(|it| !it.is_empty()));
        }
    }
    let Some(innermost) = running.iter().map(|(level, _)| *level).max() else { return Some(None) };
    let (inner, outer): (Vec<_>, Vec<_>) = running.iter().partition(|(level, _)| *level == innermost);
    let (letter, _) = inner[0].1.running(input)?;
    let mut shifts = Vec::new();
    for (_, subscript) in &inner {
        let (_, offset) = subscript.running(input).filter(|(own, _)| *own == letter)?;
        shifts.push(offset - subscript.first()?);
    }
    let is_apart = |(_, it): &&(_, Subscript)| {
        it.axis == Axis::Round && it.running(input).is_some_and(|it| it.0 != letter && it.1 == 0)
    };
    if !outer.iter().all(is_apart) || leading.windows(2).any(|pair| pair[0] != pair[1]) {
        return None;
    }
    let shift = shifts.iter().copied().min()?;
    let is_indexed = innermost.1 == Axis::Character || shifts.iter().any(|&it| it != shift);
    Some(Some(Runner { letter: letter.to_owned(), shift, is_indexed }))
}

/// "$a$, $b$ and $c$ are distinct"
fn all_unequal(values: &[Expr], input: &Input) -> Option<Vec<Expr>> {
    let is_many = |it: &Expr| {
        input.fields_in(it).any(Field::is_array) || it.parts().iter().any(|it| matches!(it, Expr::Span(_)))
    };
    if values.len() > 8 || values.iter().any(is_many) {
        return None;
    }
    let pairs =
        values.iter().enumerate().flat_map(|(at, later)| values[..at].iter().map(move |it| (it, later)));
    pairs
        .map(|(one, other)| {
            Translator::translate(&one.clone().binary(Operator::Unequal, other.clone()), input)
        })
        .collect()
}

fn negation(condition: &Expr) -> Expr {
    let Expr::Binary(operator, sides) = condition else { return condition.clone().apply(Function::Not) };
    let [left, right] = (**sides).clone();
    match operator {
        Operator::Equal => left.binary(Operator::Unequal, right),
        Operator::Unequal => left.binary(Operator::Equal, right),
        Operator::Less => right.binary(Operator::AtMost, left),
        Operator::AtMost => right.binary(Operator::Less, left),
        _ => condition.clone().apply(Function::Not),
    }
}

/// Division rounds down in a rule. That changes nothing on the greater side of `<=`; elsewhere it is multiplied out.
fn without_fractions(operator: Operator, left: Expr, right: Expr) -> Option<Expr> {
    let has_fraction = |expr: &Expr| expr.parts().iter().any(|part| part.sides(Operator::Divide).is_some());
    let times = |expr: Expr, divisor: &Expr| {
        Some(Expr::Int(divisor.as_int().filter(|&it| it > 0)?).binary(Operator::Multiply, expr))
    };
    let (left, right) = match (left.sides(Operator::Divide), right.sides(Operator::Divide)) {
        (Some([dividend, divisor]), _) => (dividend.clone(), times(right, divisor)?),
        (_, Some([dividend, divisor])) if operator != Operator::AtMost => {
            (times(left, divisor)?, dividend.clone())
        }
        _ => (left, right),
    };
    let is_exact = !has_fraction(&left) && (operator == Operator::AtMost || !has_fraction(&right));
    is_exact.then(|| left.binary(operator, right))
}
