//! A statement's constraint sentences as constraints.
//!
//! A bullet is cut into tokens, and a grammar that must match all of them turns it into facts. The
//! facts of all bullets are then put together, since one may explain a name that another uses.

mod aliases;
mod alphabet;
mod arithmetic;
mod assemble;
mod characters;
mod clause;
mod fact;
mod grid;
mod inequalities;
mod parser;
mod predicate;
mod quantity;
mod ranges;
mod sizes;
mod subject;
#[cfg(test)]
mod tests;
mod token;
mod values;

use crate::model::{Signature, Value};
use crate::schema::Constraints;
use assemble::assemble;
use fact::Fact;

/// Bullets past this many are left unread, since each is weighed against all before it.
const MAX_BULLETS: usize = 64;

/// What a Constraints section says.
#[derive(Debug, Clone, PartialEq)]
pub struct Understood {
    /// They fit the signature, and accept every example.
    pub constraints: Constraints,
    /// The bullets that `constraints` takes nothing from, in their order.
    pub unread: Vec<String>,
}

/// Reads bullets that are one plain line each. One is understood wholly or not at all.
pub fn understand(signature: &Signature, sentences: &[String], examples: &[Vec<Value>]) -> Understood {
    let agreeable = |bullets: &[Vec<Fact>]| {
        let assembled = assemble(signature, bullets)?;
        let accepts = |args: &Vec<Value>| assembled.schema.check_args(args).is_ok();
        if examples.iter().all(accepts) { Some(assembled) } else { None }
    };
    // An unread bullet has no facts.
    let mut bullets = Vec::new();
    for (bullet, sentence) in sentences.iter().take(MAX_BULLETS).enumerate() {
        bullets.push(clause::read(signature, sentence).unwrap_or_default());
        if agreeable(&bullets).is_none() {
            bullets[bullet].clear();
        }
    }
    // A bullet that is dropped may have explained a name for others.
    let constraints = loop {
        match agreeable(&bullets) {
            Some(assembled) if assembled.unresolved.is_empty() => break assembled.constraints,
            Some(assembled) => {
                for bullet in assembled.unresolved {
                    bullets[bullet].clear();
                }
            }
            None => {
                bullets.pop();
            }
        }
    };
    let is_unread = |(bullet, _): &(usize, &String)| bullets.get(*bullet).is_none_or(Vec::is_empty);
    let unread = sentences.iter().enumerate().filter(is_unread).map(|(_, sentence)| sentence.clone());
    Understood { constraints, unread: unread.collect() }
}
