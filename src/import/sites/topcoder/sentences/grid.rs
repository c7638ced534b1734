//! The grammar of a square grid's cells: "a[i][j] will be equal to a[j][i]", "a[i][i] will be 'N'".

use super::fact::{Fact, ParamPart, Property, all_have};
use super::parser::{SentenceParser, require};
use crate::model::Value;
use crate::schema::Shape;

/// A cell, by the letters that stand for its row and column.
#[derive(Debug, Clone, Copy)]
struct GridCell {
    /// The second cell of a sentence may leave this out.
    grid: Option<ParamPart>,
    row: char,
    column: char,
}

const IS: &str = "will? always? be equal to / will? always? be the same as / will? equal to? / =";

impl SentenceParser<'_> {
    pub fn diagonal(&mut self) -> Option<Vec<Fact>> {
        let own = |p: &mut Self| p.cell().filter(|cell| cell.row == cell.column)?.grid;
        let mut grids = self.list("and", own)?;
        if let Some(others) = self.after(",? and / ,", |p| p.list("and", Self::param)) {
            grids.extend(others);
        }
        self.eat(IS).or_else(|| self.eat("will? always|each|both? be always?"))?;
        Some(all_have(&grids, &Property::Diagonal(Value::Char(self.counted_char()?))))
    }

    pub fn symmetry(&mut self) -> Option<Vec<Fact>> {
        let cell = self.cell().filter(|cell| cell.row != cell.column)?;
        let grid = cell.grid?;
        let other = self
            .after(IS, Self::cell)
            .or_else(|| self.after("and", |p| p.before("will? always? be the? same|equal", Self::cell)))?;
        let mirrors =
            other.grid.unwrap_or(grid) == grid && (other.row, other.column) == (cell.column, cell.row);
        require(mirrors)?;
        Some(vec![Fact::Has(grid, Property::Shape(Shape::Symmetric))])
    }

    fn cell(&mut self) -> Option<GridCell> {
        let subscript = |p: &mut Self| p.after("[", |p| p.before("]", Self::index));
        let subscripted = self.attempt(|p| {
            Some(GridCell { grid: Some(p.param()?), row: subscript(p)?, column: subscript(p)? })
        });
        subscripted.or_else(|| {
            let column = self.numbered("character")?;
            self.eat("of|in")?;
            let row = self.attempt(|p| p.numbered("element|row|string"));
            match row {
                Some(row) => Some(GridCell { grid: self.after("of|in", Self::param), row, column }),
                None => Some(GridCell { grid: Some(self.param()?), row: subscript(self)?, column }),
            }
        })
    }

    /// "character i", "the i-th character"
    fn numbered(&mut self, noun: &str) -> Option<char> {
        self.skip("the");
        let ordinal = |p: &mut Self| {
            p.choose(&[("ith", 'i'), ("jth", 'j')]).or_else(|| p.before("-|^? th", Self::index))
        };
        self.after(noun, Self::index).or_else(|| self.before(noun, ordinal))
    }

    /// A letter that runs over every row.
    pub fn index(&mut self) -> Option<char> {
        let signature = self.signature;
        self.word(|word| {
            word.parse().ok().filter(|c| "ijkxy".contains(*c) && signature.position(word).is_none())
        })
    }
}
