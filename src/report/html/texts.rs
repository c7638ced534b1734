//! The page's table of texts. Each is kept once, however many results share an input or a compiler's error.

use std::collections::HashMap;

use serde::Serialize;

use crate::text::{printable, printable_lines};

/// A position in the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Text(usize);

#[derive(Default)]
pub struct Texts(HashMap<String, Text>);

impl Texts {
    pub fn add(&mut self, text: &str) -> Text {
        let next = Text(self.0.len());
        self.0.get(text).copied().unwrap_or_else(|| *self.0.entry(text.to_owned()).or_insert(next))
    }

    /// A text in which even a line feed is spelled out.
    pub fn line(&mut self, text: &str) -> Text {
        self.add(&printable(text))
    }

    pub fn block(&mut self, lines: &[String]) -> Option<Text> {
        (!lines.is_empty()).then(|| self.add(&lines.join("\n")))
    }

    /// The texts by position, with nothing in them that can hide or reorder what is read.
    pub fn into_table(self) -> Vec<String> {
        let mut table = vec![String::new(); self.0.len()];
        for (text, Text(position)) in self.0 {
            table[position] = printable_lines(&text).into_owned();
        }
        table
    }
}
