//! Two problems of one's own: plain typed functions, and a line each to register them.

use casejudge::{Judge, Solver};

pub fn judge() -> Judge {
    Judge::new()
        .solver(Solver::new("DigitSum", "int digitSum(long n)", digit_sum).params("n = { range = [0, inf] }"))
        .solver(Solver::new("Wrap", "String[] wrap(String[] words, int width)", wrap).rule(every_word_fits))
}

fn digit_sum(n: i64) -> i32 {
    n.to_string().bytes().map(|digit| i32::from(digit - b'0')).sum()
}

/// Fills each line with as many words as fit.
fn wrap(words: Vec<String>, width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width as usize => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines
}

fn every_word_fits(words: Vec<String>, width: i32) -> Result<(), String> {
    match words.iter().find(|word| word.len() as i32 > width) {
        Some(word) => Err(format!("`{word}` is wider than a line")),
        None => Ok(()),
    }
}
