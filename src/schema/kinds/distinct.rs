//! `distinct`: no two values, or no two tuples of values, are equal.

use super::tuples::{List, repeats};
use super::{Call, Kind, Tuples};
use crate::schema::cursor::Cursor;
use crate::schema::error::Violation;
use crate::schema::expr::Unresolved;

#[derive(Debug)]
pub struct Distinct(pub Tuples);

pub fn from_call(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Distinct(Tuples::named(call.args, call)?)))
}

impl Distinct {
    /// The positions of the tuples that an earlier one equals, in ascending order.
    fn repeats(&self, list: &List, cursor: &Cursor) -> Vec<usize> {
        let Self(tuples) = self;
        let scalars: Option<Vec<_>> = tuples.nodes.iter().map(|node| cursor.nodes[*node].scalar()).collect();
        let cell = |part: usize, k: usize| cursor.instance.column(tuples.nodes[part]).get(list.row(part, k));
        match scalars.as_deref() {
            Some(&[x]) => repeats((0..list.len).map(|k| x.rank(cell(0, k)))),
            Some(&[x, y]) => repeats((0..list.len).map(|k| (x.rank(cell(0, k)), y.rank(cell(1, k))))),
            _ => {
                let mut order: Vec<_> = (0..list.len).collect();
                order.sort_by(|a, b| tuples.compare(list, *a, *b, cursor));
                let equal =
                    order.windows(2).filter(|pair| tuples.compare(list, pair[0], pair[1], cursor).is_eq());
                let mut later: Vec<_> = equal.map(|pair| pair[1]).collect();
                later.sort_unstable();
                later
            }
        }
    }
}

impl Kind for Distinct {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
        let Self(tuples) = self;
        tuples.check_each(cursor, |list, cursor| {
            let Some(&k) = self.repeats(list, cursor).first() else { return Ok(()) };
            let (name, value) = (tuples.name(list, cursor), tuples.show(list, k, cursor));
            Err(tuples.violation(
                list,
                k,
                format!("`{name}` holds {value} twice, but its elements must be distinct"),
            ))
        })
    }
}
