//! `permutation(p)`: each of so many consecutive integers stands once. They start where the range does, or at 1.

use super::{Call, Kind, Tuples};
use crate::schema::cursor::Cursor;
use crate::schema::error::Violation;
use crate::schema::expr::Unresolved;

#[derive(Debug)]
struct Permutation {
    values: Tuples,
    first: i64,
}

pub fn from_call(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    let (nodes, values) = (call.resolver.nodes, Tuples::named(call.args, call)?);
    let &[node] = &values.nodes[..] else { return Err(call.usage("p")) };
    if !values.are_integers(nodes) {
        return Err(Unresolved::new(&nodes[node].name, "a permutation is of integers"));
    }
    Ok(Box::new(Permutation { first: nodes[node].first_label.unwrap_or(1), values }))
}

impl Kind for Permutation {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
        let Self { values, first } = self;
        values.check_each(cursor, |list, cursor| {
            let mut is_seen = vec![false; list.len];
            for k in 0..list.len {
                let value = cursor.cell(values.nodes[0], list.row(0, k));
                let offset = value.checked_sub(*first).and_then(|offset| usize::try_from(offset).ok());
                let flaw = match offset.and_then(|offset| is_seen.get_mut(offset)) {
                    None => "",
                    Some(true) => " twice",
                    Some(is_seen) => {
                        *is_seen = true;
                        continue;
                    }
                };
                let (name, last) = (values.name(list, cursor), i128::from(*first) + list.len as i128 - 1);
                let message =
                    format!("`{name}` holds {value}{flaw}, but must be a permutation of {first} to {last}");
                return Err(values.violation(list, k, message));
            }
            Ok(())
        })
    }
}
