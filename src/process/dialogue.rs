//! Remembers the last lines that a solution and an interactor said to each other.
//!
//! A failure is shown with them, and so is a run of `try`. A dialogue can be of any length, so no more is kept.

use std::collections::VecDeque;

use crate::text;

const LINES: usize = 200;
const LINE_BYTES: usize = 200;

/// One side of an interaction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Dialogue {
    lines: VecDeque<DialogueLine>,
    turns: u32,
}

struct DialogueLine {
    speaker: Speaker,
    /// At most one byte more than is shown, to tell that it was cut.
    bytes: Vec<u8>,
    ended: bool,
}

impl Dialogue {
    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        if self.lines.back().is_some_and(|line| line.speaker != speaker) {
            self.turns = self.turns.saturating_add(1);
        }
        let older = memchr::memrchr_iter(b'\n', bytes).nth(LINES + 1).map_or(0, |index| index + 1);
        for piece in bytes[older..].split_inclusive(|&byte| byte == b'\n') {
            if self.lines.back().is_none_or(|line| line.ended || line.speaker != speaker) {
                self.lines.push_back(DialogueLine { speaker, bytes: Vec::new(), ended: false });
            }
            if let Some(line) = self.lines.back_mut() {
                let text = piece.strip_suffix(b"\n");
                line.ended = text.is_some();
                line.bytes.extend(text.unwrap_or(piece).iter().take(LINE_BYTES + 1 - line.bytes.len()));
            }
            if self.lines.len() > LINES {
                self.lines.pop_front();
            }
        }
    }

    /// How often the speaker has changed.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    pub fn into_lines(self) -> Vec<(Speaker, String)> {
        self.lines.into_iter().map(|line| (line.speaker, text::cut_bytes(&line.bytes, LINE_BYTES))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Speaker::{Interactor, Solution};
    use super::*;

    #[test]
    fn pieces_of_a_line_are_joined() {
        let mut dialogue = Dialogue::default();
        dialogue.record(Solution, b"? ");
        dialogue.record(Solution, b"5\n\n! 7");
        dialogue.record(Interactor, b"no\n");
        assert_eq!(dialogue.turns(), 1);
        let expected = [(Solution, "? 5"), (Solution, ""), (Solution, "! 7"), (Interactor, "no")];
        assert_eq!(dialogue.into_lines(), expected.map(|(speaker, line)| (speaker, line.to_owned())));
    }

    #[test]
    fn only_the_last_lines_are_kept_and_each_is_cut() {
        let mut dialogue = Dialogue::default();
        dialogue.record(Solution, b"unfinished");
        dialogue.record(Solution, (0..1000).map(|n| format!("{n}\n")).collect::<String>().as_bytes());
        dialogue.record(Interactor, &[b'x'; 5000]);
        let lines = dialogue.into_lines();
        assert_eq!((lines.len(), lines[0].1.as_str()), (LINES, "801"));
        assert_eq!(lines[LINES - 1].1, text::cut(&"x".repeat(5000), LINE_BYTES));
    }
}
