//! Values as trees: strings and arrays branch, and everything else is a leaf.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::model::{Value, wire};

/// Every number, boolean and character, in reading order.
pub fn leaves(values: &[Value]) -> Vec<Value> {
    fn collect(values: &[Value], found: &mut Vec<Value>) {
        for value in values {
            match value {
                Value::Array(items) => collect(items, found),
                Value::Str(text) => found.extend(text.chars().map(Value::Char)),
                leaf => found.push(leaf.clone()),
            }
        }
    }
    let mut found = Vec::new();
    collect(values, &mut found);
    found
}

/// The same shape, with each leaf replaced in reading order.
pub fn map_leaves(values: &[Value], replace: &mut impl FnMut(&Value) -> Value) -> Vec<Value> {
    let map = |value: &Value| match value {
        Value::Array(items) => Value::Array(map_leaves(items, replace)),
        Value::Str(text) => string(text.chars().map(|c| replace(&Value::Char(c)))),
        leaf => replace(leaf),
    };
    values.iter().map(map).collect()
}

/// The same shape, holding these leaves.
pub fn with_leaves(values: &[Value], leaves: &[Value]) -> Vec<Value> {
    let mut leaves = leaves.iter();
    map_leaves(values, &mut |old| leaves.next().unwrap_or(old).clone())
}

/// The string of these characters.
pub fn string(chars: impl IntoIterator<Item = Value>) -> Value {
    Value::Str(chars.into_iter().filter_map(|value| as_char(&value)).collect())
}

pub fn as_char(value: &Value) -> Option<char> {
    if let Value::Char(c) = value { Some(*c) } else { None }
}

/// Edits the elements of an array or a string alike.
pub fn edit(value: &mut Value, change: impl FnOnce(&mut Vec<Value>)) {
    match value {
        Value::Array(items) => change(items),
        Value::Str(_) => {
            let mut chars = value.elements().into_owned();
            change(&mut chars);
            *value = string(chars);
        }
        _ => {}
    }
}

/// Visits every value that lies `depth` arrays deep.
pub fn each_at(value: &mut Value, depth: usize, visit: &mut impl FnMut(&mut Value)) {
    match value {
        _ if depth == 0 => visit(value),
        Value::Array(items) => items.iter_mut().for_each(|item| each_at(item, depth - 1, visit)),
        _ => {}
    }
}

/// The lengths of the arrays and strings that lie `depth` arrays deep.
pub fn lengths_at(value: &Value, depth: usize) -> Vec<usize> {
    match value {
        _ if depth == 0 => value.length().into_iter().collect(),
        Value::Array(items) => items.iter().flat_map(|item| lengths_at(item, depth - 1)).collect(),
        _ => Vec::new(),
    }
}

/// How many leaves there are; an empty row counts as one.
pub fn size(values: &[Value]) -> usize {
    let size_of = |value: &Value| match value {
        Value::Array(items) => items.iter().map(|item| size(std::slice::from_ref(item)).max(1)).sum(),
        _ => value.length().unwrap_or(1),
    };
    values.iter().map(size_of).sum()
}

/// Tells values apart without keeping them.
pub fn fingerprint(values: &[Value]) -> u64 {
    hash(&wire::encode_all(values))
}

pub fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

/// How far a leaf is from the simplest of its type: `0`, `false` or `.`.
pub fn complexity(leaf: &Value) -> u128 {
    let signed = |magnitude: u64, is_negative: bool| 2 * u128::from(magnitude) + u128::from(is_negative);
    match *leaf {
        Value::Int(n) => signed(n.unsigned_abs(), n < 0),
        Value::Double(x) => {
            let decimals = x.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
            signed(x.abs() as u64, x < 0.0) + 3 * decimals as u128
        }
        Value::Bool(b) => b.into(),
        Value::Char(c) => {
            let classes = [c == '.', c.is_ascii_lowercase(), c.is_ascii_digit(), c.is_ascii_uppercase()];
            let class = classes.iter().position(|is_in| *is_in).unwrap_or(classes.len());
            128 * class as u128 + u128::from(c)
        }
        Value::Str(_) | Value::Array(_) => 0,
    }
}

/// What shrinking lowers: first the size, then the complexity of the leaves.
pub fn cost(values: &[Value]) -> (usize, u128) {
    (size(values), leaves(values).iter().map(complexity).sum())
}

/// Each character once, the simplest first.
pub fn alphabet(chars: impl IntoIterator<Item = char>) -> Vec<char> {
    let mut chars = Vec::from_iter(chars);
    chars.sort_by_key(|c| complexity(&Value::Char(*c)));
    chars.dedup();
    chars
}
