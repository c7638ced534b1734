//! `shape` and `diagonal`: a sequence of sequences is rectangular, square or symmetric.

use super::Kind;
use crate::schema::cursor::Cursor;
use crate::schema::error::Violation;
use crate::schema::node::{NodeId, element_of};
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
    fn name(&self, group: usize, cursor: &Cursor) -> String {
        let rows = cursor.nodes[self.row].scope;
        if cursor.nodes[rows].has_element() {
            cursor.subject(rows, group)
        } else {
            cursor.nodes[self.row].name.clone()
        }
    }

    fn check_one(&self, group: usize, cursor: &Cursor) -> Result<(), Violation> {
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
}

impl Kind for Grid {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
        cursor.groups(cursor.nodes[self.row].scope).try_for_each(|group| self.check_one(group, &cursor))
    }
}
