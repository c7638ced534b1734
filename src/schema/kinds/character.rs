//! Characters, and the `chars` that they may be. A cell holds a character's code.

use super::Kind;
use crate::schema::cursor::RowCursor;
use crate::schema::draw::Sampler;
use crate::schema::error::Violation;
use crate::schema::instance::character;
use crate::schema::node::{NodeForm, NodeId, Nodes};
use crate::schema::{CharSet, Value};

/// Every character of a node is in a set.
#[derive(Debug)]
pub struct Alphabet {
    pub node: NodeId,
    pub chars: CharSet,
}

impl Kind for Alphabet {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let column = cursor.instance.column(self.node);
        let Some(row) = column.find(0..column.len(), |cell| !self.chars.contains(character(cell))) else {
            return Ok(());
        };
        let scope = cursor.nodes[self.node].scope;
        let holder = match cursor.nodes[scope].form {
            NodeForm::Text { .. } => cursor.subject(scope, cursor.instance.group_of(scope, row)),
            _ => cursor.subject(self.node, row),
        };
        let (stray, chars) = (Value::Char(character(column.get(row))), &self.chars);
        Err(Violation::at(self.node, row, format!("`{holder}` holds {stray}, which is not one of `{chars}`")))
    }

    fn choices(&self, _: &Nodes) -> Option<(NodeId, Vec<i64>)> {
        Some((self.node, self.chars.as_slice().iter().map(|c| *c as i64).collect()))
    }
}

/// A few positions in an alphabet, or in any list of values, with the likelier ones repeated. Text of few letters has
/// the runs, repeats and palindromes that uniform text lacks. Empty, for all of them, once in four times.
pub fn palette(alphabet: &[i64], sampler: &mut Sampler) -> Vec<i64> {
    let (count, last) = (sampler.rng.usize(2..=4), alphabet.len() as i64 - 1);
    let mut picks = sampler.rng.choose_multiple(0..=last, count);
    match sampler.rng.u32(..8) {
        0 | 1 => return Vec::new(),
        2 | 3 => picks = (0..=last).take(count).collect(),
        4 => picks.extend([0, last]),
        // The letters that a source compares with.
        5 | 6 if let Some(word) = sampler.rng.choice(&sampler.constants.words) => {
            picks.truncate(1);
            picks.extend(spelled(word, alphabet).unwrap_or_default().into_iter().take(16));
        }
        _ => {}
    }
    let is_skewed = sampler.one_in(2);
    let mut weight = || if is_skewed { 1 << sampler.rng.u32(..5) } else { 1 };
    picks.into_iter().flat_map(|pick| std::iter::repeat_n(pick, weight())).collect()
}

/// Now and then writes words of the statement or the sources over parts of a text, since chance would never spell them.
pub fn weave_in_words(text: &mut [i64], alphabet: &[i64], sampler: &mut Sampler) {
    if sampler.constants.words.is_empty() || !sampler.one_in(4) {
        return;
    }
    let mut at = 0;
    while at < text.len() {
        let word = sampler
            .rng
            .choice(&sampler.constants.words)
            .and_then(|word| spelled(word, alphabet))
            .unwrap_or_default();
        let length = word.len().min(text.len() - at);
        if sampler.one_in(3) || length == 0 {
            at += 1;
        } else {
            text[at..at + length].copy_from_slice(&word[..length]);
            at += length;
        }
    }
}

/// The positions of a word's characters in an alphabet that has them all.
fn spelled(word: &str, alphabet: &[i64]) -> Option<Vec<i64>> {
    word.chars().map(|c| alphabet.binary_search(&(c as i64)).ok().map(|position| position as i64)).collect()
}

/// `.` is the simplest, as an empty cell; then come small letters, digits, capitals and the rest.
pub fn complexity(cell: i64) -> u128 {
    let c = character(cell);
    let classes = [c == '.', c.is_ascii_lowercase(), c.is_ascii_digit(), c.is_ascii_uppercase()];
    let class = classes.iter().position(|is_in| *is_in).unwrap_or(classes.len());
    128 * class as u128 + u128::from(c)
}
