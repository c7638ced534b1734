//! A condition from the statement's notation into that of `rules`.
//!
//! Statements count from anywhere and write a subscript on every element. Rules count from 0, and a bare name
//! means each of its values. What cannot be put so, exactly, gives `None`.

use super::format::{InputField, QUERY_TYPE};
use super::input::TypedInput;
use super::kind::ValueKind;
use super::running::{RunningLetter, collect_mentions, runner};
use super::subscripts::{SubscriptAxis, subscripts};
use crate::import::maths::{Expression, Infix, Operation, Variable, negation, without_fractions};

/// Translates one condition, or one argument of a sum.
pub struct Translator<'a> {
    input: &'a TypedInput,
    runner: Option<RunningLetter>,
}

impl<'a> Translator<'a> {
    pub fn rules(condition: &Expression, input: &'a TypedInput) -> Option<Vec<Expression>> {
        let rule = match condition {
            Expression::Call(Operation::Distinct, values) if values.len() > 1 => {
                return all_unequal(values, input);
            }
            _ => Self::translate(condition, input)?,
        };
        Some(rule.operands(Infix::And).into_iter().cloned().collect())
    }

    fn translate(expr: &Expression, input: &'a TypedInput) -> Option<Expression> {
        let mut mentions = Vec::new();
        collect_mentions(expr, input, &mut mentions);
        let fields: Vec<&InputField> =
            mentions.iter().filter_map(|it| input.format.field(&it.name)).collect();
        if !fields.iter().all(|one| fields.iter().all(|other| one.encloses(other) || other.encloses(one))) {
            return None;
        }
        Some(Self { input, runner: runner(&mentions, input)? }.expr(expr)?.simplified())
    }

    fn expr(&self, expr: &Expression) -> Option<Expression> {
        match expr {
            Expression::Int(_) | Expression::Real(_) | Expression::Text(_) => Some(expr.clone()),
            Expression::Variable(variable) => self.variable(variable),
            Expression::Binary(Infix::Implies, sides) => {
                Some(negation(&self.expr(&sides[0])?).binary(Infix::Or, self.expr(&sides[1])?))
            }
            Expression::Binary(operator, sides) if operator.is_comparison() => {
                self.comparison(*operator, &sides[0], &sides[1])
            }
            Expression::Binary(..) => expr.try_map(|side| self.expr(side)),
            Expression::Call(function, arguments) => self.call(*function, arguments),
            Expression::Noun(_) | Expression::Span(_) => None,
        }
    }

    fn variable(&self, variable: &Variable) -> Option<Expression> {
        if variable.name == QUERY_TYPE {
            return Some(Expression::name(QUERY_TYPE));
        }
        if self.input.id(&variable.name).is_none() {
            let runner = self
                .runner
                .as_ref()
                .filter(|it| it.letter == variable.name && variable.indices.is_empty())?;
            return Some(Expression::name("i").shifted(-runner.shift));
        }
        let mut indices = Vec::new();
        let subscripts = subscripts(variable, self.input)?;
        for (at, subscript) in subscripts.iter().enumerate() {
            let is_last = at + 1 == subscripts.len();
            match (subscript.running(self.input), &self.runner) {
                (Some((letter, offset)), Some(runner))
                    if is_last && runner.is_indexed && letter == runner.letter =>
                {
                    indices.push(Expression::name("i").shifted(offset - subscript.first()? - runner.shift));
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
        Some(Expression::Variable(Variable { name: variable.name.clone(), indices }))
    }

    fn comparison(&self, operator: Infix, left: &Expression, right: &Expression) -> Option<Expression> {
        if let (Expression::Call(Operation::Tuple, left), Expression::Call(Operation::Tuple, right)) =
            (left, right)
        {
            let joint = match operator {
                Infix::Equal => Infix::And,
                Infix::Unequal => Infix::Or,
                _ => return None,
            };
            let items = left.iter().zip(right).map(|(left, right)| self.comparison(operator, left, right));
            return Expression::join(joint, items.collect::<Option<Vec<_>>>()?);
        }
        let (left, right) = (self.expr(left)?, self.expr(right)?);
        let (left, right) = (self.typed_like(&left, &right)?, self.typed_like(&right, &left)?);
        if matches!(operator, Infix::Less | Infix::AtMost)
            && [&left, &right].iter().any(|it| matches!(it, Expression::Text(_)))
        {
            return None;
        }
        let is_real =
            |side: &Expression| side.parts().iter().any(|it| self.input.kind(it) == Some(ValueKind::Real));
        if is_real(&left) || is_real(&right) {
            Some(left.binary(operator, right))
        } else {
            without_fractions(operator, left, right)
        }
    }

    /// A statement writes the character `0` and the number 0 alike.
    fn typed_like(&self, constant: &Expression, other: &Expression) -> Option<Expression> {
        match (constant, self.input.kind(other)) {
            (Expression::Int(n), Some(ValueKind::Text)) => Some(Expression::Text(n.to_string())),
            (Expression::Text(text), Some(ValueKind::Integer)) => text.parse().ok().map(Expression::Int),
            _ => Some(constant.clone()),
        }
    }

    fn call(&self, function: Operation, arguments: &[Expression]) -> Option<Expression> {
        use Operation::{
            Abs, Count, Distinct, Gcd, Length, Max, Min, Permutation, Prime, Sorted, Sum, Total, Tuple,
        };
        match (function, arguments) {
            (Length, [measured]) => self.length(measured),
            (Abs, [measured]) if is_measurable(measured, self.input) => self.length(measured),
            (Count, [counted, what]) => {
                let counted = self.expr(counted)?;
                // In a rule, `count` would go over all rounds. This stands for the key `counts`.
                let is_one_of_many = self.input.field(&counted).is_some_and(|it| it.rounds().is_some());
                let counted = if is_one_of_many { counted.apply(Operation::Characters) } else { counted };
                Some(Expression::Call(Count, vec![counted, what.clone()]))
            }
            (Count, [condition]) => self.count(condition),
            (Sum | Total, [addend]) => self.sum(function, addend),
            (Distinct, [Expression::Call(Tuple, columns)]) => Some(Expression::Call(
                Distinct,
                columns.iter().map(|it| self.column(it)).collect::<Option<_>>()?,
            )),
            (Distinct | Sorted | Permutation | Min | Max, [values]) => {
                Some(self.column(values)?.apply(function))
            }
            (Gcd, [_]) => None,
            (Abs | Min | Max | Gcd | Prime, _) => {
                Expression::Call(function, arguments.to_vec()).try_map(|it| self.expr(it))
            }
            _ => None,
        }
    }

    fn length(&self, measured: &Expression) -> Option<Expression> {
        let field = self.input.field(measured)?;
        let subscripts = subscripts(measured.as_variable()?, self.input)?;
        if !self.input.is_text(measured) || (field.is_array() && subscripts.is_empty()) {
            return field.count().cloned();
        }
        if subscripts.iter().all(|it| it.is_plain(self.input)) {
            return Some(TypedInput::length_of(field));
        }
        Some(self.expr(measured)?.apply(Operation::Length))
    }

    /// For how many subscripts a condition holds.
    fn count(&self, condition: &Expression) -> Option<Expression> {
        if let Some([Expression::Variable(cell), character @ Expression::Text(_)]) =
            condition.sides(Infix::Equal)
            && let subscripts = subscripts(cell, self.input)?
            && subscripts.last().is_some_and(|last| last.axis == SubscriptAxis::Character)
        {
            let field = self.input.format.field(&cell.name)?;
            let is_all_of_it = subscripts.iter().all(|it| it.is_plain(self.input))
                && subscripts.len() > usize::from(field.rounds().is_some());
            return is_all_of_it
                .then(|| Expression::Call(Operation::Count, vec![field.expr(), character.clone()]));
        }
        if condition.variables().iter().all(|it| it.indices.is_empty()) {
            return None;
        }
        Some(self.column(condition)?.apply(Operation::Count))
    }

    fn sum(&self, function: Operation, addend: &Expression) -> Option<Expression> {
        if let Expression::Call(Operation::Count, arguments) = addend {
            return Some(Expression::Call(
                Operation::Count,
                vec![self.input.field(&arguments[0])?.expr(), arguments[1].clone()],
            ));
        }
        let each = Self::translate(addend, self.input)?;
        let depth = |field: &InputField| {
            field.blocks.len() - usize::from(field.branch().is_some()) + usize::from(field.is_array())
        };
        match self.input.fields_in(&each).map(depth).max()? {
            0 => Some(each),
            1 => Some(each.apply(Operation::Sum)),
            _ if function == Operation::Total => Some(each.apply(Operation::Total)),
            _ => Some(self.column(addend)?.apply(Operation::Sum)),
        }
    }

    /// What a sum or `distinct` goes over. It must be plain which axis is meant, and that must be the innermost.
    fn column(&self, values: &Expression) -> Option<Expression> {
        let mut mentions = Vec::new();
        collect_mentions(values, self.input, &mut mentions);
        for mention in mentions {
            let Some(field) = self.input.format.field(&mention.name) else { continue };
            let is_span = |index: &Expression| matches!(index, Expression::Span(_));
            let spans: Vec<bool> = mention.indices.iter().map(is_span).collect();
            let has_one_axis = field.symbol.indices.iter().filter(|it| is_span(it)).count() <= 1;
            let is_along_row = spans.last() == Some(&true) && spans.iter().filter(|&&it| it).count() == 1;
            let is_of_characters =
                subscripts(mention, self.input)?.last().is_some_and(|it| it.axis == SubscriptAxis::Character);
            if is_of_characters || !(has_one_axis || is_along_row) {
                return None;
            }
        }
        Self::translate(values, self.input)
    }
}

/// "$a$, $b$ and $c$ are distinct"
fn all_unequal(values: &[Expression], input: &TypedInput) -> Option<Vec<Expression>> {
    let is_many = |it: &Expression| {
        input.fields_in(it).any(InputField::is_array)
            || it.parts().iter().any(|it| matches!(it, Expression::Span(_)))
    };
    if values.len() > 8 || values.iter().any(is_many) {
        return None;
    }
    let pairs =
        values.iter().enumerate().flat_map(|(at, later)| values[..at].iter().map(move |it| (it, later)));
    pairs
        .map(|(one, other)| Translator::translate(&one.clone().binary(Infix::Unequal, other.clone()), input))
        .collect()
}

/// Whether bars around it mean a length.
fn is_measurable(expr: &Expression, input: &TypedInput) -> bool {
    input.is_text(expr) || (expr.as_name().is_some() && input.field(expr).is_some_and(InputField::is_array))
}
