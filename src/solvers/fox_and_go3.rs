//! FoxAndGo3: the most empty cells that black can leave, where a white stone (`o`) is taken off once
//! black has filled every empty cell (`.`) beside it.
//!
//! No two white stones touch, so a capture never frees another stone. A cell ends up empty either because
//! it was never filled or because its stone was captured, and a stone is captured exactly when none of its
//! empty neighbours is kept. The cells that end up empty are thus an independent set in the bipartite graph
//! of stones and their empty neighbours, and any such set can be had by filling the rest. By Kőnig's
//! theorem the largest has all the vertices less a maximum matching.
//!
//! The matching grows by augmenting paths, many in each O(n²) pass over an n × n board. At worst there is a
//! pass for each stone; dense random boards need about ten.

use crate::model::Solver;

pub fn solver() -> Solver {
    Solver::new("FoxAndGo3", "int maxEmptyCells(String[] board)", max_empty_cells)
        .params(r#"board = { length = [3, 50], shape = "square", chars = ".ox" }"#)
        .rule(white_stones_are_apart_and_alive)
}

fn white_stones_are_apart_and_alive(rows: Vec<String>) -> Result<(), String> {
    let board = Board::new(&rows);
    for stone in board.cells_of(b'o') {
        let touches = |content| board.beside(stone, content).next().is_some();
        let fault = match (touches(b'o'), touches(b'.')) {
            (true, _) => "is adjacent to another white piece",
            (_, false) => "is adjacent to no empty cell",
            _ => continue,
        };
        let (row, column) = (stone / board.width - 1, stone % board.width - 1);
        return Err(format!("the white piece at `board[{row}][{column}]` {fault}"));
    }
    Ok(())
}

fn max_empty_cells(rows: Vec<String>) -> i32 {
    let board = Board::new(&rows);
    let mut unmatched: Vec<_> = board.cells_of(b'o').collect();
    let mut stone_of = vec![None; board.cells.len()];
    loop {
        // A cell that led nowhere stays marked for the whole pass: if the pass matches nothing, the marks
        // were all sound, and otherwise another pass follows.
        let mut seen = vec![false; board.cells.len()];
        let before = unmatched.len();
        unmatched.retain(|&stone| !augment(&board, stone, &mut stone_of, &mut seen));
        if unmatched.len() == before {
            // Stones and empty cells, less the matching.
            return (board.cells_of(b'.').count() + unmatched.len()) as i32;
        }
    }
}

/// Matches the stone to an empty neighbour, moving other stones to other cells if it must.
fn augment(board: &Board, stone: usize, stone_of: &mut [Option<usize>], seen: &mut [bool]) -> bool {
    let free = board.beside(stone, b'.').find(|&cell| stone_of[cell].is_none());
    let found = free.or_else(|| {
        board.beside(stone, b'.').find(|&cell| {
            !std::mem::replace(&mut seen[cell], true)
                && stone_of[cell].is_some_and(|holder| augment(board, holder, stone_of, seen))
        })
    });
    found.inspect(|&cell| stone_of[cell] = Some(stone)).is_some()
}

/// The board inside a frame of black stones, so that every real cell has four neighbours.
struct Board {
    cells: Vec<u8>,
    width: usize,
}

impl Board {
    fn new(rows: &[String]) -> Self {
        let width = rows.len() + 2;
        let mut cells = vec![b'x'; width * width];
        for (framed, row) in cells.chunks_mut(width).skip(1).zip(rows) {
            framed[1..=row.len()].copy_from_slice(row.as_bytes());
        }
        Self { cells, width }
    }

    fn cells_of(&self, content: u8) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&cell| self.cells[cell] == content)
    }

    fn beside(&self, cell: usize, content: u8) -> impl Iterator<Item = usize> {
        let around = [cell - self.width, cell - 1, cell + 1, cell + self.width];
        around.into_iter().filter(move |&next| self.cells[next] == content)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;

    type Grid = Vec<Vec<u8>>;

    fn touches(grid: &Grid, (row, column): (usize, usize), content: u8) -> bool {
        [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)]
            .iter()
            .any(|&(row, column)| grid.get(row).and_then(|row| row.get(column)) == Some(&content))
    }

    fn points(grid: &Grid, content: u8) -> Vec<(usize, usize)> {
        let all = (0..grid.len()).flat_map(|row| (0..grid.len()).map(move |column| (row, column)));
        all.filter(|&(row, column)| grid[row][column] == content).collect()
    }

    /// Places black stones in every order, and takes off the dead white ones after each move.
    fn by_playing(start: Grid) -> i32 {
        let (mut best, mut seen, mut pending) = (0, HashSet::new(), vec![start]);
        while let Some(grid) = pending.pop() {
            let empty = points(&grid, b'.');
            best = best.max(empty.len());
            // Positions that cannot beat the best even if every white stone went are not played out.
            if empty.len() + points(&grid, b'o').len() <= best + 1 {
                continue;
            }
            for (row, column) in empty {
                let mut next = grid.clone();
                next[row][column] = b'x';
                let mut dead = points(&next, b'o');
                dead.retain(|&stone| !touches(&next, stone, b'.'));
                dead.into_iter().for_each(|(row, column)| next[row][column] = b'.');
                if seen.insert(next.clone()) {
                    pending.push(next);
                }
            }
        }
        best as i32
    }

    fn legal_grid() -> impl Strategy<Value = Grid> {
        let cell = prop::sample::select(&b"...oooox"[..]);
        let grid = (3..=4usize).prop_flat_map(move |n| vec![vec![cell.clone(); n]; n]);
        grid.prop_map(|mut grid| {
            for stone in points(&grid, b'o') {
                if touches(&grid, stone, b'o') || !touches(&grid, stone, b'.') {
                    grid[stone.0][stone.1] = b"x."[(stone.0 + stone.1) % 2];
                }
            }
            grid
        })
    }

    fn rows(grid: &[impl AsRef<[u8]>]) -> Vec<String> {
        grid.iter().map(|row| String::from_utf8(row.as_ref().to_vec()).unwrap()).collect()
    }

    proptest! {
        #![proptest_config(crate::solvers::seeded())]

        #[test]
        fn agrees_with_playing_the_game(grid in legal_grid()) {
            prop_assert_eq!(white_stones_are_apart_and_alive(rows(&grid)), Ok(()));
            prop_assert_eq!(max_empty_cells(rows(&grid)), by_playing(grid));
        }
    }

    #[test]
    fn an_illegal_white_stone_is_named() {
        let fault = |grid: [&str; 3]| white_stones_are_apart_and_alive(rows(&grid)).unwrap_err();
        assert!(fault(["..o", "..o", "..."]).ends_with("`board[0][2]` is adjacent to another white piece"));
        assert!(fault(["...", "x..", "ox."]).ends_with("`board[2][0]` is adjacent to no empty cell"));
    }
}
