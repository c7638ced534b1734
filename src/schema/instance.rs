//! One input, held as a column of integers for each node.
//!
//! A node has one *cell* for each row of its scope, over the whole input: all the `n` of all sub-tests lie in one
//! column, and all their arrays' elements in another. A scalar's cell is its value. A sequence's cell tells where
//! its rows end, and the rows of one such cell are a *group*.
//!
//! So a million values cost one allocation, a range is checked in one tight loop, and dropping rows is the same
//! operation for an element, a query and a sub-test.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::node::{NodeId, Nodes, ROOT, element_of};

/// The source of a new row, in which every number is 0 and every sequence is empty.
pub const BLANK: usize = usize::MAX;

/// An input of some [`Schema`](super::Schema). A node that a branch lacks has 0 there, or no rows.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Instance {
    columns: Vec<CellColumn>,
}

impl Instance {
    /// An input that is yet to be filled in.
    pub(super) fn empty(nodes: &Nodes) -> Self {
        Self { columns: vec![CellColumn::default(); nodes.len()] }
    }

    /// The input in which every number is 0 and every sequence is empty.
    pub(super) fn blank(nodes: &Nodes) -> Self {
        let mut blank = Self::empty(nodes);
        for field in nodes.children(ROOT) {
            blank.columns[field].push(0);
        }
        blank
    }

    #[inline]
    pub(super) fn column(&self, node: NodeId) -> &CellColumn {
        &self.columns[node]
    }

    #[inline]
    pub(super) fn column_mut(&mut self, node: NodeId) -> &mut CellColumn {
        &mut self.columns[node]
    }

    /// How many cells it has in all: a measure of the work that it takes.
    pub(super) fn cell_count(&self) -> usize {
        self.columns.iter().map(CellColumn::len).sum()
    }

    /// The rows of one group of a sequence.
    #[inline]
    pub(super) fn rows(&self, sequence: NodeId, group: usize) -> Range<usize> {
        self.rows_of_groups(sequence, group..group + 1)
    }

    #[inline]
    pub(super) fn rows_of_groups(&self, sequence: NodeId, groups: Range<usize>) -> Range<usize> {
        if sequence == ROOT {
            return 0..1;
        }
        let ends = &self.columns[sequence];
        let start_of =
            |group: usize| group.min(ends.len()).checked_sub(1).map_or(0, |last| ends.get(last) as usize);
        start_of(groups.start)..start_of(groups.end)
    }

    /// How many rows the sequence has in all of its groups.
    pub(super) fn row_count(&self, sequence: NodeId) -> usize {
        self.rows_of_groups(sequence, 0..usize::MAX).end
    }

    /// The group in which a row of the sequence lies.
    pub(super) fn group_of(&self, sequence: NodeId, row: usize) -> usize {
        match &self.columns[sequence] {
            CellColumn::Narrow(ends) => ends.partition_point(|end| usize::from(*end) <= row),
            CellColumn::Wide(ends) => ends.partition_point(|end| *end as usize <= row),
        }
    }

    /// Ends a group of the sequence after so many more rows.
    #[inline]
    pub(super) fn push_group(&mut self, sequence: NodeId, length: usize) {
        let end = self.row_count(sequence) + length;
        self.columns[sequence].push(end as i64);
    }

    /// Gives the sequence new rows: each group ends where `ends` says, and each row is a copy of its source.
    pub(super) fn set_rows(&mut self, nodes: &Nodes, sequence: NodeId, ends: CellColumn, sources: &[usize]) {
        self.columns[sequence] = ends;
        for child in nodes.children(sequence) {
            self.reorder(nodes, child, sources);
        }
    }

    /// Gives the node, in each row, the value that it had in the source of that row.
    pub(super) fn reorder(&mut self, nodes: &Nodes, node: NodeId, sources: &[usize]) {
        let mut gathered = Vec::new();
        self.gather(nodes, node, sources, &mut gathered);
        for (node, column) in gathered {
            self.columns[node] = column;
        }
    }

    /// An input with nothing but these rows of a sequence that stands in the root.
    pub(super) fn excerpt(&self, nodes: &Nodes, sequence: NodeId, rows: &[usize]) -> Self {
        let (mut excerpt, mut gathered) = (Self::blank(nodes), Vec::new());
        for child in nodes.children(sequence) {
            self.gather(nodes, child, rows, &mut gathered);
        }
        for (node, column) in gathered {
            excerpt.columns[node] = column;
        }
        excerpt.columns[sequence].set(0, rows.len() as i64);
        excerpt
    }

    /// The columns of the node and of all within it, with only the values of these rows.
    fn gather(
        &self,
        nodes: &Nodes,
        node: NodeId,
        sources: &[usize],
        gathered: &mut Vec<(NodeId, CellColumn)>,
    ) {
        if !nodes[node].is_sequence() {
            let column = &self.columns[node];
            gathered.push((
                node,
                sources.iter().map(|&row| if row == BLANK { 0 } else { column.get(row) }).collect(),
            ));
            return;
        }
        let (mut ends, mut inner) = (CellColumn::default(), Vec::new());
        for &group in sources {
            if group != BLANK {
                inner.extend(self.rows(node, group));
            }
            ends.push(inner.len() as i64);
        }
        gathered.push((node, ends));
        for child in nodes.children(node) {
            self.gather(nodes, child, &inner, gathered);
        }
    }

    pub(super) fn push_text(&mut self, node: NodeId, text: &str) {
        let characters = &mut self.columns[element_of(node)];
        match characters {
            CellColumn::Narrow(bytes) if text.is_ascii() => bytes.extend_from_slice(text.as_bytes()),
            _ => text.chars().for_each(|c| characters.push(c as i64)),
        }
        let end = characters.len();
        self.columns[node].push(end as i64);
    }

    pub(super) fn text(&self, node: NodeId, group: usize) -> Cow<'_, str> {
        let rows = self.rows(node, group);
        match &self.columns[element_of(node)] {
            CellColumn::Narrow(bytes) => String::from_utf8_lossy(&bytes[rows]),
            CellColumn::Wide(cells) => cells[rows].iter().map(|cell| character(*cell)).collect(),
        }
    }
}

pub fn character(cell: i64) -> char {
    u32::try_from(cell).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Integers that take a byte each until one of them needs more, so that a grid takes no more room than its text.
#[derive(Debug, Clone)]
pub enum CellColumn {
    /// All are ASCII codes.
    Narrow(Vec<u8>),
    Wide(Vec<i64>),
}

impl Default for CellColumn {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl CellColumn {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Narrow(cells) => cells.len(),
            Self::Wide(cells) => cells.len(),
        }
    }

    #[inline]
    pub fn get(&self, row: usize) -> i64 {
        match self {
            Self::Narrow(cells) => cells[row].into(),
            Self::Wide(cells) => cells[row],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|row| self.get(row))
    }

    /// The first of these rows whose cell passes the test.
    #[inline]
    pub fn find(&self, rows: Range<usize>, test: impl Fn(i64) -> bool) -> Option<usize> {
        let offset = match self {
            Self::Narrow(cells) => cells[rows.clone()].iter().position(|cell| test((*cell).into())),
            Self::Wide(cells) => cells[rows.clone()].iter().position(|cell| test(*cell)),
        };
        offset.map(|offset| rows.start + offset)
    }

    #[inline]
    pub fn push(&mut self, cell: i64) {
        match self {
            Self::Narrow(cells) if (0..128).contains(&cell) => cells.push(cell as u8),
            _ => self.widen().push(cell),
        }
    }

    #[inline]
    pub fn set(&mut self, row: usize, cell: i64) {
        match self {
            Self::Narrow(cells) if (0..128).contains(&cell) => cells[row] = cell as u8,
            _ => self.widen()[row] = cell,
        }
    }

    #[inline]
    fn widen(&mut self) -> &mut Vec<i64> {
        if let Self::Narrow(cells) = self {
            *self = Self::Wide(cells.iter().map(|cell| i64::from(*cell)).collect());
        }
        match self {
            Self::Wide(cells) => cells,
            Self::Narrow(_) => unreachable!("it was just widened"),
        }
    }
}

impl FromIterator<i64> for CellColumn {
    fn from_iter<I: IntoIterator<Item = i64>>(cells: I) -> Self {
        let mut column = Self::default();
        for cell in cells {
            column.push(cell);
        }
        column
    }
}

impl PartialEq for CellColumn {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for CellColumn {}

impl Hash for CellColumn {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        for cell in self.iter() {
            state.write_i64(cell);
        }
    }
}
