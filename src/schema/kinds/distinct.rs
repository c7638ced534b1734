//! `distinct`: no two values, or no two tuples of values, are equal.

use super::repeats::{Replacer, repeats};
use super::tuples::List;
use super::{Call, Kind, Tuples};
use crate::schema::condition::{Condition, SymbolicRanges};
use crate::schema::cursor::RowCursor;
use crate::schema::draw::InputDraft;
use crate::schema::error::Violation;
use crate::schema::expr::{Operator, Term, Unresolved};
use crate::schema::node::{NodeId, Nodes};

#[derive(Debug)]
pub struct Distinct(pub Tuples);

pub fn from_call(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Distinct(Tuples::named(call.args, call)?)))
}

impl Distinct {
    /// The positions of the tuples that an earlier one equals, in ascending order.
    fn repeats(&self, list: &List, cursor: &RowCursor) -> Vec<usize> {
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

    /// Replaces what stands twice. Gives the rows of the first node for which nothing unused was left.
    fn replace_repeats(&self, draft: &mut InputDraft) -> Vec<usize> {
        let (Self(tuples), mut replacer, mut stuck) = (self, None, Vec::new());
        for list in tuples.lists(draft.cursor()) {
            let repeats = self.repeats(&list, &draft.cursor());
            if !repeats.is_empty() {
                let replacer = replacer.get_or_insert_with(|| Replacer::new(tuples, draft));
                stuck.extend(
                    replacer.replace(&list, &repeats, |_| true, draft).into_iter().map(|k| list.row(0, k)),
                );
            }
        }
        stuck
    }

    /// Makes the texts or arrays in these rows one longer, where they may be. False if none may.
    fn lengthen(&self, rows: &[usize], draft: &mut InputDraft) -> bool {
        let node = self.0.nodes[0];
        if rows.is_empty() || !draft.nodes[node].is_sequence() || draft.nodes[node].count.is_some() {
            return false;
        }
        let (windows, mut lengths, mut has_grown) = (draft.windows(node), draft.cells(node), false);
        for &row in rows {
            let window = &windows[draft.instance.group_of(self.0.over, row)];
            if lengths[row] < *window.end() {
                (lengths[row], has_grown) = (lengths[row] + 1, true);
            } else if draft.is_fresh {
                lengths[row] = draft.sampler.rng.i64(window.clone());
            }
        }
        has_grown && draft.set_cells(node, &lengths).is_ok()
    }
}

impl Kind for Distinct {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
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

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        self.0.conditions(nodes)
    }

    fn room(&self, ranges: &SymbolicRanges) -> Vec<Condition> {
        let Self(tuples) = self;
        let is_countable = |node: &NodeId| {
            ranges.nodes[*node].scalar().is_some_and(|scalar| !matches!(scalar, super::Scalar::Real { .. }))
        };
        let widths =
            tuples.nodes.iter().map(|node| if is_countable(node) { ranges.width(&[*node]) } else { None });
        let mut most: Vec<_> = widths
            .collect::<Option<Vec<_>>>()
            .and_then(|widths| widths.into_iter().reduce(|a, b| a * b))
            .into_iter()
            .collect();
        if let ([x, y], false) = (&tuples.nodes[..], most.is_empty())
            && let Some(width) = ranges.width(&[*x, *y])
        {
            let pairs = |others: i64| width.clone() * (width.clone() + Term::constant(others));
            let half = |pairs: Term| Term::binary(Operator::Divide, pairs, Term::constant(2_i64));
            most.extend(match ranges.relation(*x, *y) {
                Some(Operator::Less | Operator::Greater) => Some(half(pairs(-1))),
                Some(Operator::AtMost | Operator::AtLeast) => Some(half(pairs(1))),
                Some(Operator::Unequal) => Some(pairs(-1)),
                _ => None,
            });
        }
        most.into_iter().map(|most| tuples.bound_length(Operator::AtMost, most, ranges.nodes)).collect()
    }

    fn arranges(&self, nodes: &Nodes) -> Vec<NodeId> {
        self.0.levels(nodes)
    }

    fn mend(&self, draft: &mut InputDraft) {
        /// Two letters make a million words of this length.
        const MOST_GROWTH: usize = 20;
        for _ in 0..MOST_GROWTH {
            let stuck = self.replace_repeats(draft);
            if !self.lengthen(&stuck, draft) {
                break;
            }
        }
    }
}
