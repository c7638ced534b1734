//! `shape` and `diagonal`: a sequence of sequences is rectangular, square or symmetric.

use super::{Kind, Link, cell_of};
use crate::schema::condition::Condition;
use crate::schema::cursor::RowCursor;
use crate::schema::draw::{InputDraft, MAX_ROWS};
use crate::schema::error::Violation;
use crate::schema::expr::{Operator, Term};
use crate::schema::node::{NodeId, Nodes, element_of};
use crate::schema::{Shape, Value};

#[derive(Debug)]
pub struct Grid {
    /// The array or the text that is one row. Each group of its scope is one grid.
    pub row: NodeId,
    pub shape: Shape,
    pub diagonal: Option<Value>,
}

impl Grid {
    /// How a message names the grid that is this group.
    fn name(&self, group: usize, cursor: &RowCursor) -> String {
        let rows = cursor.nodes[self.row].scope;
        if cursor.nodes[rows].has_element() {
            cursor.subject(rows, group)
        } else {
            cursor.nodes[self.row].name.clone()
        }
    }

    fn check_one(&self, group: usize, cursor: &RowCursor) -> Result<(), Violation> {
        let (instance, cell) = (cursor.instance, element_of(self.row));
        let rows = instance.rows(cursor.nodes[self.row].scope, group);
        let broken = |i: usize, message: String| Err(Violation::at(self.row, rows.start + i, message));
        let name = || self.name(group, cursor);
        let length_of = |i: usize| instance.rows(self.row, rows.start + i).len();
        let (width, form) = match self.shape {
            Shape::Rectangular => (length_of(0), "rectangular"),
            Shape::Square | Shape::Symmetric => (rows.len(), "square"),
        };
        if let Some(i) = (0..rows.len()).find(|i| length_of(*i) != width) {
            return broken(
                i,
                format!("`{}[{i}]` has length {}, but a {form} grid needs {width}", name(), length_of(i)),
            );
        }
        let at = |i: usize, j: usize| instance.rows(self.row, rows.start + i).start + j;
        for i in 0..rows.len() {
            if let Some(diagonal) =
                self.diagonal.as_ref().filter(|wanted| cursor.value(cell, at(i, i)) != **wanted)
            {
                return broken(i, format!("`{}[{i}][{i}]` must be {diagonal}", name()));
            }
            if self.shape == Shape::Symmetric
                && let Some(j) = (0..i).find(|j| cursor.compare(cell, at(i, *j), at(*j, i)).is_ne())
            {
                return broken(
                    i,
                    format!("`{}` must be symmetric, but differs at [{i}][{j}] and [{j}][{i}]", name()),
                );
            }
        }
        Ok(())
    }

    /// A fresh grid takes the width of its first row, and an edited one that of its narrowest.
    fn even_out(&self, draft: &mut InputDraft) {
        let (mut lengths, grids) = (draft.cells(self.row), draft.nodes[self.row].scope);
        for group in draft.cursor().groups(grids) {
            let rows = &mut lengths[draft.instance.rows(grids, group)];
            let Some(&narrowest) = rows.iter().min() else { continue };
            let width = if draft.is_fresh {
                rows[0].min((MAX_ROWS / rows.len()) as i64).max(narrowest)
            } else {
                narrowest
            };
            rows.fill(width);
        }
        // Where that is too large, the rows stay as they are, and the draft fails its check.
        let _ = draft.set_cells(self.row, &lengths);
    }

    /// The upper triangle decides the lower.
    fn mirror(&self, draft: &mut InputDraft) {
        let (cell, cursor) = (element_of(self.row), draft.cursor());
        let links: Vec<_> = cursor.groups(cell).map(|row| self.link(cell, row, &cursor)).collect();
        let source = |(row, link): (usize, &Option<Link>)| match link {
            Some(Link::Twin(twin)) => row.min(*twin),
            _ => row,
        };
        let sources: Vec<_> = links.iter().enumerate().map(source).collect();
        draft.instance.reorder(draft.nodes, cell, &sources);
        let Some(diagonal) = &self.diagonal else { return };
        let on_diagonal = (0..links.len()).filter(|row| matches!(links[*row], Some(Link::Fixed)));
        if draft.nodes[cell].is_sequence() {
            let mut values: Vec<_> = (0..links.len()).map(|row| draft.cursor().value(cell, row)).collect();
            for row in on_diagonal {
                values[row] = diagonal.clone();
            }
            return draft.set_values(cell, &values);
        }
        for row in on_diagonal {
            draft.instance.column_mut(cell).set(row, cell_of(diagonal));
        }
    }

    fn ties_cells(&self) -> bool {
        self.shape == Shape::Symmetric || self.diagonal.is_some()
    }
}

impl Kind for Grid {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        cursor.groups(cursor.nodes[self.row].scope).try_for_each(|group| self.check_one(group, &cursor))
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        if self.shape == Shape::Rectangular {
            return Vec::new();
        }
        vec![Condition::on(self.row, Operator::Equal, Term::value(nodes[self.row].scope), nodes)]
    }

    fn arranges(&self, nodes: &Nodes) -> Vec<NodeId> {
        match self.shape {
            Shape::Rectangular => vec![self.row],
            _ if self.ties_cells() => nodes.levels(element_of(self.row)).collect(),
            _ => Vec::new(),
        }
    }

    fn mend(&self, draft: &mut InputDraft) {
        if self.shape == Shape::Rectangular { self.even_out(draft) } else { self.mirror(draft) }
    }

    fn link(&self, node: NodeId, cell: usize, cursor: &RowCursor) -> Option<Link> {
        if node != element_of(self.row) || !self.ties_cells() {
            return None;
        }
        let (instance, grids) = (cursor.instance, cursor.nodes[self.row].scope);
        let row = instance.group_of(self.row, cell);
        let mut rows = instance.rows(grids, instance.group_of(grids, row));
        let (i, j) = (row - rows.start, cell - instance.rows(self.row, row).start);
        match (i == j, &self.diagonal) {
            (true, Some(_)) => Some(Link::Fixed),
            (false, _) if self.shape == Shape::Symmetric => {
                instance.rows(self.row, rows.nth(j)?).nth(i).map(Link::Twin)
            }
            _ => None,
        }
    }
}
