//! A `repeat` with no count whose rounds are only arrays. A round in which all are empty could not be read back.

use super::Kind;
use crate::schema::cursor::RowCursor;
use crate::schema::error::Violation;
use crate::schema::node::NodeId;

#[derive(Debug)]
pub struct FilledRounds {
    pub repeat: NodeId,
    /// The sequences in a round whose every row is written as something.
    pub written: Vec<NodeId>,
}

impl Kind for FilledRounds {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let is_empty =
            |round| self.written.iter().all(|&inner| cursor.rows_under(inner, self.repeat, round).is_empty());
        if (0..cursor.instance.row_count(self.repeat)).any(is_empty) {
            return Err(Violation::new("a round of a `repeat` with no count holds nothing"));
        }
        Ok(())
    }
}
