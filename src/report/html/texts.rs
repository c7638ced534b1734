//! The page's table of texts. Each is kept once, however many results share an input or a compiler's error.

use std::collections::HashMap;

use serde::Serialize;

use crate::text::{printable, printable_lines};

/// A position in the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct TextId(usize);

#[derive(Default)]
pub struct TextTable(HashMap<String, TextId>);

impl TextTable {
    pub fn add(&mut self, text: &str) -> TextId {
        if let Some(&known) = self.0.get(text) {
            return known;
        }
        let id = TextId(self.0.len());
        self.0.insert(text.to_owned(), id);
        id
    }

    /// A text in which even a line feed is spelled out.
    pub fn line(&mut self, text: &str) -> TextId {
        self.add(&printable(text))
    }

    pub fn block(&mut self, lines: &[String]) -> Option<TextId> {
        if lines.is_empty() { None } else { Some(self.add(&lines.join("\n"))) }
    }

    /// The texts by position, with nothing in them that can hide or reorder what is read.
    pub fn into_table(self) -> Vec<String> {
        let mut table = vec![String::new(); self.0.len()];
        for (text, TextId(position)) in self.0 {
            table[position] = printable_lines(&text).into_owned();
        }
        table
    }
}
