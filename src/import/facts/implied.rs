//! What statements leave for the reader to see: that a string's length is the `n` before it, and that its
//! characters are those whose meanings are explained.
//!
//! These are only proposals. One is taken where nothing was stated, and if every sample keeps it. The
//! user is then told.

use std::collections::BTreeSet;

use super::constraint::FieldConstraint;
use super::format::FieldShape;
use super::input::TypedInput;
use super::kind::ValueKind;
use super::params::Gap;
use super::sentence::{ParsedSentence, ProseSection};
use crate::import::english::Quality;
use crate::import::maths::{Infix, Operation};
use crate::import::tokens::TokenKind;

pub struct Proposal {
    pub constraint: FieldConstraint,
    pub in_words: String,
}

/// Constraints that would fill a field's gap, with the likeliest first.
pub fn proposals(id: usize, gap: Gap, input: &TypedInput, sentences: &[ParsedSentence]) -> Vec<Proposal> {
    let field = &input.fields()[id];
    match gap {
        Gap::Length => lengths(id, input),
        Gap::Alphabet => alphabets(id, input, sentences),
        Gap::Range | Gap::High
            if field.is_array() && sentences.iter().any(|it| it.mentions("permutation")) =>
        {
            vec![Proposal {
                constraint: FieldConstraint::Rule(field.expr().apply(Operation::Permutation)),
                in_words: format!("`{}` is a permutation", field.name),
            }]
        }
        Gap::Range | Gap::Low | Gap::High | Gap::LeastLength | Gap::Decimals => Vec::new(),
    }
}

fn lengths(id: usize, input: &TypedInput) -> Vec<Proposal> {
    let text = &input.fields()[id];
    let numbers = input.fields()[..id].iter().zip(&input.kinds).rev();
    let mut numbers: Vec<_> = numbers
        .filter(|(it, kind)| {
            **kind == ValueKind::Integer && it.shape == FieldShape::Single && it.encloses(text)
        })
        .map(|(number, _)| number.expr())
        .collect();
    // A square sample would fit a grid's height as well as its width.
    numbers.sort_by_key(|number| text.rounds() == Some(number));
    let proposal = |length| Proposal {
        in_words: format!("`{}` has `{length}` characters", text.name),
        constraint: FieldConstraint::Rule(TypedInput::length_of(text).binary(Infix::Equal, length)),
    };
    numbers.into_iter().map(proposal).collect()
}

/// The characters that are quoted from the field's sentence on, if the samples have just those.
fn alphabets(id: usize, input: &TypedInput, sentences: &[ParsedSentence]) -> Vec<Proposal> {
    let field = &input.fields()[id];
    let seen: BTreeSet<char> = field.tokens.iter().flat_map(|token| token.chars()).collect();
    let next = input.fields()[id..].iter().find_map(|it| it.sentence.filter(|&at| Some(at) > field.sentence));
    let own = &sentences[field.sentence.unwrap_or(0)..next.unwrap_or(sentences.len())];
    let proposal = |(section, sentences): (ProseSection, &[ParsedSentence])| {
        let sentences: Vec<&ParsedSentence> = sentences.iter().filter(|it| it.section == section).collect();
        let tokens = sentences.iter().flat_map(|sentence| &sentence.tokens);
        let is_literal = |kind| {
            kind == TokenKind::Quoted || (kind == TokenKind::Number && seen.iter().all(char::is_ascii_digit))
        };
        let quoted: BTreeSet<char> =
            tokens.filter(|it| is_literal(it.kind)).filter_map(|it| it.text.parse().ok()).collect();
        let is_open = sentences.iter().any(|it| it.mentions("lowercase|uppercase|english|digit"));
        if quoted != seen || quoted.len() < 2 || is_open {
            return None;
        }
        Some(Proposal {
            in_words: format!("`{}` has no characters but `{}`", field.name, String::from_iter(&quoted)),
            constraint: FieldConstraint::Is(field.name.clone(), Quality::Alphabet(quoted)),
        })
    };
    [(ProseSection::Input, own), (ProseSection::Legend, sentences)].into_iter().filter_map(proposal).collect()
}
