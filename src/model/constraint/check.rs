//! Whether an input keeps its constraints.

use std::cmp::Ordering;
use std::fmt;

use super::{Bound, Bounds, Constraint, Constraints, Number, Order, Scope, Shape};
use crate::model::{Signature, Value};

/// A broken constraint.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Violation {
    /// The position of the parameter at fault, where one is.
    pub param: Option<usize>,
    pub message: String,
}

impl Constraints {
    /// The first broken constraint, in the order of the parameters.
    pub fn check(&self, signature: &Signature, args: &[Value]) -> Result<(), Violation> {
        let scope = Scope { signature, args, index: None };
        for (position, (name, value)) in signature.names().zip(args).enumerate() {
            if let Some(constraint) = self.0.get(name) {
                let checked = constraint.check(&Subject::Param(name), value, scope);
                checked.map_err(|message| Violation { param: Some(position), message })?;
            }
        }
        Ok(())
    }
}

/// Names a value, at no cost until there is something to say about it.
enum Subject<'a> {
    Param(&'a str),
    Element(&'a Subject<'a>, usize),
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Param(name) => f.write_str(name),
            Self::Element(array, index) => write!(f, "{array}[{index}]"),
        }
    }
}

impl Constraint {
    fn check(&self, subject: &Subject, value: &Value, scope: Scope) -> Result<(), String> {
        if let Some((bounds, number)) = self.range.as_ref().zip(Number::of(value)) {
            within(bounds, number, scope).map_err(|cause| format!("`{subject}` {cause}"))?;
        }
        if let Some((bounds, length)) = self.length.as_ref().zip(value.length()) {
            within(bounds, Number::Int(length as i128), scope)
                .map_err(|cause| format!("the length of `{subject}` {cause}"))?;
        }
        if let Some(chars) = &self.chars {
            each_char(subject, value, &mut |holder, c| match chars.contains(c) {
                true => Ok(()),
                false => Err(format!("`{holder}` holds {}, which is not one of `{chars}`", Value::Char(c))),
            })?;
        }
        if let Some(allowed) = self.one_of.as_ref().filter(|allowed| !allowed.contains(value)) {
            return Err(format!("`{subject}` must be one of {}", Value::Array(allowed.clone())));
        }
        for (&counted, bounds) in &self.counts {
            let mut count = 0;
            each_char(subject, value, &mut |_, c| {
                count += i128::from(c == counted);
                Ok(())
            })?;
            within(bounds, Number::Int(count), scope)
                .map_err(|cause| format!("the number of {} in `{subject}` {cause}", Value::Char(counted)))?;
        }
        if self.distinct || self.sorted.is_some() {
            self.check_order(subject, &value.elements())?;
        }
        if let Value::Array(items) = value {
            self.check_grid(subject, items)?;
            if let Some(each) = &self.each {
                for (index, item) in items.iter().enumerate() {
                    each.check(
                        &Subject::Element(subject, index),
                        item,
                        Scope { index: Some(index), ..scope },
                    )?;
                }
            }
        }
        Ok(())
    }

    fn check_order(&self, subject: &Subject, items: &[Value]) -> Result<(), String> {
        let is_misplaced = |pair: &[Value]| match self.sorted {
            Some(Order::Ascending) => pair[0] > pair[1],
            Some(Order::Descending) => pair[0] < pair[1],
            None => false,
        };
        if let Some(before) = items.windows(2).position(is_misplaced) {
            let order = if self.sorted == Some(Order::Ascending) { "ascending" } else { "descending" };
            return Err(format!("`{subject}[{}]` breaks the {order} order", before + 1));
        }
        if self.distinct {
            let mut sorted: Vec<_> = items.iter().collect();
            sorted.sort_by(|a, b| a.total_cmp(b));
            if let Some(pair) = sorted.windows(2).find(|pair| pair[0].total_cmp(pair[1]) == Ordering::Equal) {
                return Err(format!(
                    "`{subject}` holds {} twice, but its elements must be distinct",
                    pair[0]
                ));
            }
        }
        Ok(())
    }

    fn check_grid(&self, subject: &Subject, rows: &[Value]) -> Result<(), String> {
        let Some(shape) = self.grid_shape() else { return Ok(()) };
        let first = rows.first().and_then(Value::length).unwrap_or(0);
        let (width, form) =
            if shape >= Shape::Square { (rows.len(), "square") } else { (first, "rectangular") };
        let mut lengths = rows.iter().filter_map(Value::length).enumerate();
        if let Some((row, length)) = lengths.find(|(_, length)| *length != width) {
            return Err(format!("`{subject}[{row}]` has length {length}, but a {form} grid needs {width}"));
        }
        if shape < Shape::Symmetric && self.diagonal.is_none() {
            return Ok(());
        }
        let cells: Vec<_> = rows.iter().map(Value::elements).collect();
        for (i, row) in cells.iter().enumerate() {
            if let Some(diagonal) = self.diagonal.as_ref().filter(|diagonal| row[i] != **diagonal) {
                return Err(format!("`{subject}[{i}][{i}]` must be {diagonal}"));
            }
            if let Some(j) = (0..i).find(|&j| shape == Shape::Symmetric && row[j] != cells[j][i]) {
                return Err(format!(
                    "`{subject}` must be symmetric, but differs at [{i}][{j}] and [{j}][{i}]"
                ));
            }
        }
        Ok(())
    }

    /// The shape that is asked for, or implied by a diagonal.
    pub fn grid_shape(&self) -> Option<Shape> {
        self.shape.max(self.diagonal.as_ref().map(|_| Shape::Square))
    }
}

fn within(bounds: &Bounds, number: Number, scope: Scope) -> Result<(), String> {
    let (low, high) = bounds
        .evaluate(scope)
        .ok_or_else(|| format!("has the bounds {bounds}, which this input leaves undefined"))?;
    if low <= number && number <= high {
        return Ok(());
    }
    let wanted = match (low.to_f64().is_finite(), high.to_f64().is_finite()) {
        _ if low == high => format!("exactly {low}"),
        (true, false) => format!("at least {low}"),
        (false, true) => format!("at most {high}"),
        _ => format!("between {low} and {high}"),
    };
    let origin = match (&bounds.low, &bounds.high) {
        (Bound::Number(_), Bound::Number(_)) => String::new(),
        _ => format!(" (from {bounds})"),
    };
    Err(format!("is {number}, but must be {wanted}{origin}"))
}

fn each_char(
    subject: &Subject,
    value: &Value,
    visit: &mut impl FnMut(&Subject, char) -> Result<(), String>,
) -> Result<(), String> {
    match value {
        Value::Char(c) => visit(subject, *c),
        Value::Str(text) => text.chars().try_for_each(|c| visit(subject, c)),
        Value::Array(items) => (items.iter().enumerate())
            .try_for_each(|(index, item)| each_char(&Subject::Element(subject, index), item, visit)),
        _ => Ok(()),
    }
}
