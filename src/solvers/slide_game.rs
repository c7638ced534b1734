//! SlideGame: how many first moves win, where a move slides a stone (`X`) one or two empty squares to the
//! left and whoever cannot move loses.
//!
//! Give each stone the gap to its left. A move shrinks that gap and widens the gap of the next stone on the
//! right, so this is staircase Nim. Counting from the rightmost stone, the first, third, … gaps are the
//! heaps; a move takes 1 or 2 from a heap, or, made by one of the other stones, adds 1 or 2 to one. A heap
//! is worth its size mod 3, and a position is lost exactly when the worths XOR to 0: every move changes one
//! worth, so none leads from 0 to 0, and from any other XOR some heap can be lowered to make it 0, as in Nim.
//!
//! Each of the 2k moves of k stones is tried in O(k), after O(n) to read the board.

use crate::model::Solver;

pub fn solver() -> Solver {
    Solver::new("SlideGame", "int waysToWin(String board)", ways_to_win)
        .params(r#"board = { length = [1, 50], chars = ".X", counts = { X = [0, 10] } }"#)
}

fn ways_to_win(board: String) -> i32 {
    // The rightmost stone's gap comes first. The squares right of that stone never matter.
    let gaps: Vec<usize> = board.rsplit('X').skip(1).map(str::len).collect();
    let moves =
        gaps.iter().enumerate().flat_map(|(stone, &gap)| (1..=gap.min(2)).map(move |step| (stone, step)));
    moves.filter(|&(stone, step)| is_lost(&after_move(&gaps, stone, step))).count() as i32
}

fn after_move(gaps: &[usize], stone: usize, step: usize) -> Vec<usize> {
    let mut gaps = gaps.to_vec();
    gaps[stone] -= step;
    if let Some(right_neighbour) = stone.checked_sub(1) {
        gaps[right_neighbour] += step;
    }
    gaps
}

fn is_lost(gaps: &[usize]) -> bool {
    gaps.iter().step_by(2).fold(0, |worth, gap| worth ^ (gap % 3)) == 0
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;

    /// Searches the whole game.
    fn by_searching(board: &[u8], known: &mut HashMap<Vec<u8>, i32>) -> i32 {
        if let Some(&wins) = known.get(board) {
            return wins;
        }
        let mut wins = 0;
        for from in (0..board.len()).filter(|&from| board[from] == b'X') {
            for to in (0..from).rev().take(2).take_while(|&to| board[to] == b'.') {
                let mut next = board.to_vec();
                next.swap(from, to);
                wins += i32::from(by_searching(&next, known) == 0);
            }
        }
        known.insert(board.to_vec(), wins);
        wins
    }

    #[test]
    fn agrees_with_searching_on_every_short_board() {
        let mut known = HashMap::new();
        for stones in 0..1 << 12 {
            let board: String =
                (0..12).map(|square| if stones >> square & 1 == 1 { 'X' } else { '.' }).collect();
            assert_eq!(ways_to_win(board.clone()), by_searching(board.as_bytes(), &mut known), "{board}");
        }
    }

    proptest! {
        #![proptest_config(crate::solvers::seeded())]

        #[test]
        fn agrees_with_searching_on_long_boards(board in "(\\.{0,20}X){0,2}\\.|(\\.{0,4}X){3,4}|(\\.?X){5,10}") {
            prop_assert_eq!(ways_to_win(board.clone()), by_searching(board.as_bytes(), &mut HashMap::new()));
        }
    }
}
