//! What a subscript picks, and whether a claim's subscripts run over all of a field's values.
//!
//! A rule holds for every element. So "$a_i = 0$ $(2 \le i \le n)$" must not become one, while the same with
//! $1 \le i$ may.

use super::format::symbols::meanings;
use super::format::{Field, Shape};
use super::input::Input;
use super::kind::Kind;
use crate::import::maths::{Expr, Function, Operator, Variable};

/// One subscript of a mention.
pub struct Subscript<'a> {
    pub index: &'a Expr,
    pub axis: Axis,
    /// The subscripts of the field's first and last value, in the statement's symbols, if it gives them.
    pub ends: Option<&'a [Expr; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Axis {
    Round,
    Element,
    Character,
}

impl Subscript<'_> {
    pub fn first(&self) -> Option<i128> {
        self.ends.map_or(Some(1), |ends| ends[0].simplified().as_int())
    }

    /// The letter that runs, and what is added to it. A span runs too, and has no letter.
    pub fn running(&self, input: &Input) -> Option<(&str, i128)> {
        match self.index.split_offset() {
            (Expr::Span(_), _) => Some(("", 0)),
            (core, offset) => Some((core.as_name().filter(|name| input.id(name).is_none())?, offset)),
        }
    }

    /// Whether it is simply "each".
    pub fn is_plain(&self, input: &Input) -> bool {
        self.running(input).is_some_and(|(_, offset)| offset == 0)
    }
}

/// `None` if the field has not so many axes.
pub fn subscripts<'a>(mention: &'a Variable, input: &'a Input) -> Option<Vec<Subscript<'a>>> {
    let id = input.id(&mention.name)?;
    let field = &input.fields()[id];
    let mut axes = own_axes(field);
    if input.kinds[id] == Kind::Text && !matches!(field.shape, Shape::Characters(_)) {
        axes.push((Axis::Character, None));
    }
    // A line of prose that repeats need not show it: "$u$ and $v$", and later "$u_i \ne v_i$".
    if mention.indices.len() > axes.len() && field.rounds().is_some() {
        axes.insert(0, (Axis::Round, None));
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

fn own_axes(field: &Field) -> Vec<(Axis, Option<&[Expr; 2]>)> {
    let spans = field.symbol.indices.iter().filter_map(|index| match index {
        Expr::Span(ends) => Some((Axis::Round, Some(&**ends))),
        _ => None,
    });
    let mut axes: Vec<_> = spans.collect();
    if let Some((axis, _)) = axes.last_mut() {
        match field.shape {
            Shape::Array(_) => *axis = Axis::Element,
            Shape::Characters(_) => *axis = Axis::Character,
            Shape::Single | Shape::WholeLine => {}
        }
    }
    axes
}

/// Whether a condition only says where letters run, as `1 \le i < j \le n` does. `p_i < i` says more.
pub fn is_domain(condition: &Expr, letters: &[&str], input: &Input) -> bool {
    let Expr::Binary(operator, sides) = condition else { return false };
    if !operator.is_comparison() {
        return matches!(operator, Operator::And | Operator::Or)
            && sides.iter().all(|it| is_domain(it, letters, input));
    }
    let is_letter = |expr: &Expr| {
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
        Expr::Call(Function::Tuple, items) => items.iter().all(is_letter),
        _ => is_letter(side.split_offset().0),
    })
}

/// Whether the spans in `instance`, and its letters within `domains`, reach all values of their fields.
pub fn covers_all(instance: &Expr, domains: &[Expr], input: &Input) -> bool {
    let mentions: Vec<Subscript> =
        instance.variables().into_iter().filter_map(|it| subscripts(it, input)).flatten().collect();
    let spans_are_whole = mentions.iter().all(|it| match (it.index, it.ends) {
        (Expr::Span(own), Some(ends)) => reaches(&ends[0], &own[0]) && reaches(&own[1], &ends[1]),
        _ => true,
    });
    let conditions = domains.iter().flat_map(|domain| domain.operands(Operator::And));
    spans_are_whole && conditions.into_iter().all(|condition| leaves_all(condition, &mentions, input))
}

fn leaves_all(condition: &Expr, mentions: &[Subscript], input: &Input) -> bool {
    // Where each mention of the letter stands when the letter is at `end`, and where its field ends.
    let reach = |letter: &Expr, end: &Expr| {
        let (letter, shift) = letter.split_offset();
        let uses = mentions.iter().filter_map(|it| Some((it.running(input)?, it.ends)));
        let uses = uses.filter(|((name, _), _)| letter.as_name() == Some(name));
        uses.map(|((_, offset), ends)| (end.shifted(offset - shift), ends)).collect::<Vec<_>>()
    };
    let Expr::Binary(operator @ (Operator::Less | Operator::AtMost), sides) = condition else {
        // `i != j` leaves out nothing where only one of them is used.
        let used = condition.parts().into_iter().filter(|part| !reach(part, part).is_empty()).count();
        return used == 0
            || (used == 1 && condition.sides(Operator::Unequal).is_some_and(|it| !it[1].is_constant()));
    };
    let gap = i128::from(*operator == Operator::Less);
    let (lowest, highest) =
        (reach(&sides[1], &sides[0].shifted(gap)), reach(&sides[0], &sides[1].shifted(-gap)));
    if !lowest.is_empty() && !highest.is_empty() {
        // `i < j` leaves out nothing of a triangle.
        return input
            .fields()
            .iter()
            .filter_map(Field::count)
            .any(|count| count.parts().contains(&&Expr::name("i")));
    }
    let starts = lowest.is_empty()
        || lowest.iter().any(|(at, ends)| reaches(ends.map_or(&Expr::Int(1), |it| &it[0]), at));
    starts
        && (highest.is_empty() || highest.iter().any(|(at, ends)| ends.is_none_or(|it| reaches(at, &it[1]))))
}

/// Whether `one >= other`. Ends like `K_i` and `|S|` are spelled in too many ways to compare, and pass.
fn reaches(one: &Expr, other: &Expr) -> bool {
    let (one, other) = (one.simplified(), other.simplified());
    let ((core, offset), (other_core, other_offset)) = (one.split_offset(), other.split_offset());
    if core.to_string().eq_ignore_ascii_case(&other_core.to_string()) {
        return offset >= other_offset;
    }
    [core, other_core].iter().any(|end| !end.children().is_empty())
}
