//! What a subscript picks, and whether a claim's subscripts run over all of a field's values.
//!
//! A rule holds for every element. So "$a_i = 0$ $(2 \le i \le n)$" must not become one, while the same with
//! $1 \le i$ may.

use super::format::symbols::meanings;
use super::format::{FieldShape, InputField};
use super::input::TypedInput;
use super::kind::ValueKind;
use crate::import::maths::{Expression, Infix, Operation, Variable};

/// One subscript of a mention.
pub struct Subscript<'a> {
    pub index: &'a Expression,
    pub axis: SubscriptAxis,
    /// The subscripts of the field's first and last value, in the statement's symbols, if it gives them.
    pub ends: Option<&'a [Expression; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SubscriptAxis {
    Round,
    Element,
    Character,
}

impl Subscript<'_> {
    pub fn first(&self) -> Option<i128> {
        self.ends.map_or(Some(1), |ends| ends[0].simplified().as_int())
    }

    /// The letter that runs, and what is added to it. A span runs too, and has no letter.
    pub fn running(&self, input: &TypedInput) -> Option<(&str, i128)> {
        match self.index.split_offset() {
            (Expression::Span(_), _) => Some(("", 0)),
            (core, offset) => Some((core.as_name().filter(|name| input.id(name).is_none())?, offset)),
        }
    }

    /// Whether it is simply "each".
    pub fn is_plain(&self, input: &TypedInput) -> bool {
        self.running(input).is_some_and(|(_, offset)| offset == 0)
    }
}

/// `None` if the field has not so many axes.
pub fn subscripts<'a>(mention: &'a Variable, input: &'a TypedInput) -> Option<Vec<Subscript<'a>>> {
    let id = input.id(&mention.name)?;
    let field = &input.fields()[id];
    let mut axes = own_axes(field);
    if input.kinds[id] == ValueKind::Text && !matches!(field.shape, FieldShape::Characters(_)) {
        axes.push((SubscriptAxis::Character, None));
    }
    // A line of prose that repeats need not show it: "$u$ and $v$", and later "$u_i \ne v_i$".
    if mention.indices.len() > axes.len() && field.rounds().is_some() {
        axes.insert(0, (SubscriptAxis::Round, None));
    }
    if mention.indices.len() > axes.len() {
        return None;
    }
    Some(
        mention
            .indices
            .iter()
            .zip(axes)
            .map(|(index, (axis, ends))| Subscript { index, axis, ends })
            .collect(),
    )
}

fn own_axes(field: &InputField) -> Vec<(SubscriptAxis, Option<&[Expression; 2]>)> {
    let spans = field.symbol.indices.iter().filter_map(|index| match index {
        Expression::Span(ends) => Some((SubscriptAxis::Round, Some(&**ends))),
        _ => None,
    });
    let mut axes: Vec<_> = spans.collect();
    if let Some((axis, _)) = axes.last_mut() {
        match field.shape {
            FieldShape::Array(_) => *axis = SubscriptAxis::Element,
            FieldShape::Characters(_) => *axis = SubscriptAxis::Character,
            FieldShape::Single | FieldShape::WholeLine => {}
        }
    }
    axes
}

/// Whether a condition only says where letters run, as `1 \le i < j \le n` does. `p_i < i` says more.
pub fn is_domain(condition: &Expression, letters: &[&str], input: &TypedInput) -> bool {
    let Expression::Binary(operator, sides) = condition else { return false };
    if !operator.is_comparison() {
        return matches!(operator, Infix::And | Infix::Or)
            && sides.iter().all(|it| is_domain(it, letters, input));
    }
    let is_letter = |expr: &Expression| {
        let Some(variable) = expr.as_variable().filter(|it| it.indices.is_empty()) else { return false };
        let is_subscript =
            condition.variables().iter().flat_map(|it| &it.indices).any(|it| it.parts().contains(&expr));
        let is_field = meanings(variable, input.fields())
            .iter()
            .any(|it| input.fields()[it.field].symbol.name == variable.name);
        !is_subscript
            && !is_field
            && (letters.contains(&variable.name.as_str()) || matches!(variable.name.as_str(), "i" | "j"))
    };
    sides.iter().any(|side| match side {
        Expression::Call(Operation::Tuple, items) => items.iter().all(is_letter),
        _ => is_letter(side.split_offset().0),
    })
}

/// Whether the spans in `instance`, and its letters within `domains`, reach all values of their fields.
pub fn covers_all(instance: &Expression, domains: &[Expression], input: &TypedInput) -> bool {
    let mentions: Vec<Subscript> =
        instance.variables().into_iter().filter_map(|it| subscripts(it, input)).flatten().collect();
    let spans_are_whole = mentions.iter().all(|it| match (it.index, it.ends) {
        (Expression::Span(own), Some(ends)) => reaches(&ends[0], &own[0]) && reaches(&own[1], &ends[1]),
        _ => true,
    });
    let conditions = domains.iter().flat_map(|domain| domain.operands(Infix::And));
    spans_are_whole && conditions.into_iter().all(|condition| leaves_all(condition, &mentions, input))
}

fn leaves_all(condition: &Expression, mentions: &[Subscript], input: &TypedInput) -> bool {
    // Where each mention of the letter stands when the letter is at `end`, and where its field ends.
    let reach = |letter: &Expression, end: &Expression| {
        let (letter, shift) = letter.split_offset();
        let uses = mentions.iter().filter_map(|it| Some((it.running(input)?, it.ends)));
        let uses = uses.filter(|((name, _), _)| letter.as_name() == Some(name));
        uses.map(|((_, offset), ends)| (end.shifted(offset - shift), ends)).collect::<Vec<_>>()
    };
    let Expression::Binary(operator @ (Infix::Less | Infix::AtMost), sides) = condition else {
        // `i != j` leaves out nothing where only one of them is used.
        let used = condition.parts().into_iter().filter(|part| !reach(part, part).is_empty()).count();
        return used == 0
            || (used == 1 && condition.sides(Infix::Unequal).is_some_and(|it| !it[1].is_constant()));
    };
    let gap = i128::from(*operator == Infix::Less);
    let (lowest, highest) =
        (reach(&sides[1], &sides[0].shifted(gap)), reach(&sides[0], &sides[1].shifted(-gap)));
    if !lowest.is_empty() && !highest.is_empty() {
        // `i < j` leaves out nothing of a triangle.
        return input
            .fields()
            .iter()
            .filter_map(InputField::count)
            .any(|count| count.parts().contains(&&Expression::name("i")));
    }
    let starts = lowest.is_empty()
        || lowest.iter().any(|(at, ends)| reaches(ends.map_or(&Expression::Int(1), |it| &it[0]), at));
    starts
        && (highest.is_empty() || highest.iter().any(|(at, ends)| ends.is_none_or(|it| reaches(at, &it[1]))))
}

/// Whether `one >= other`. Ends like `K_i` and `|S|` are spelled in too many ways to compare, and pass.
fn reaches(one: &Expression, other: &Expression) -> bool {
    let (one, other) = (one.simplified(), other.simplified());
    let ((core, offset), (other_core, other_offset)) = (one.split_offset(), other.split_offset());
    if core.to_string().eq_ignore_ascii_case(&other_core.to_string()) {
        return offset >= other_offset;
    }
    [core, other_core].iter().any(|end| !end.children().is_empty())
}
