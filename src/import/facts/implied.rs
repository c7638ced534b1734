//! What statements leave for the reader to see: that a string's length is the `n` before it, and that its
//! characters are those whose meanings are explained.
//!
//! These are only proposals. One is taken where nothing was stated, and if every sample keeps it.

use std::collections::BTreeSet;

use super::constraint::Constraint;
use super::format::Shape;
use super::input::Input;
use super::kind::Kind;
use super::params::Gap;
use super::sentence::{Section, Sentence};
use crate::import::english::Quality;
use crate::import::maths::{Function, Operator};
use crate::import::tokens::TokenKind;

/// Constraints that would fill a field's gap, with the likeliest first.
pub fn proposals(id: usize, gap: Gap, input: &Input, sentences: &[Sentence]) -> Vec<Constraint> {
    match gap {
        Gap::Length => lengths(id, input),
        Gap::Alphabet => alphabets(id, input, sentences),
        Gap::Range | Gap::High
            if input.fields()[id].is_array() && sentences.iter().any(|it| it.mentions("permutation")) =>
        {
            vec![Constraint::Rule(input.fields()[id].expr().apply(Function::Permutation))]
        }
        Gap::Range | Gap::Low | Gap::High | Gap::Decimals => Vec::new(),
    }
}

fn lengths(id: usize, input: &Input) -> Vec<Constraint> {
    let text = &input.fields()[id];
    let numbers = input.fields()[..id].iter().zip(&input.kinds).rev();
    let mut numbers: Vec<_> = numbers
        .filter(|(it, kind)| **kind == Kind::Integer && it.shape == Shape::Single && it.encloses(text))
        .map(|(number, _)| number.expr())
        .collect();
    // A square sample would fit a grid's height as well as its width.
    numbers.sort_by_key(|number| text.rounds() == Some(number));
    numbers
        .into_iter()
        .map(|it| Constraint::Rule(Input::length_of(text).binary(Operator::Equal, it)))
        .collect()
}

/// The characters that are quoted from the field's sentence on, if the samples have just those.
fn alphabets(id: usize, input: &Input, sentences: &[Sentence]) -> Vec<Constraint> {
    let field = &input.fields()[id];
    let seen: BTreeSet<char> = field.tokens.iter().flat_map(|token| token.chars()).collect();
    let next = input.fields()[id..].iter().find_map(|it| it.sentence.filter(|&at| Some(at) > field.sentence));
    let own = &sentences[field.sentence.unwrap_or(0)..next.unwrap_or(sentences.len())];
    let proposal = |(section, sentences): (Section, &[Sentence])| {
        let sentences: Vec<&Sentence> = sentences.iter().filter(|it| it.section == section).collect();
        let tokens = sentences.iter().flat_map(|sentence| &sentence.tokens);
        let is_literal = |kind| {
            kind == TokenKind::Quoted || (kind == TokenKind::Number && seen.iter().all(char::is_ascii_digit))
        };
        let quoted: BTreeSet<char> =
            tokens.filter(|it| is_literal(it.kind)).filter_map(|it| it.text.parse().ok()).collect();
        let is_open = sentences.iter().any(|it| it.mentions("lowercase|uppercase|english|digit"));
        (quoted == seen && quoted.len() > 1 && !is_open)
            .then(|| Constraint::Is(field.name.clone(), Quality::Alphabet(quoted)))
    };
    [(Section::Input, own), (Section::Legend, sentences)].into_iter().filter_map(proposal).collect()
}
