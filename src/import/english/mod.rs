//! The English of statements: what a sentence says about the input's values, and about its lines.
//!
//! The grammar is a set of small rules over [`tokens`](super::tokens), from an alphabet or a bound up to a
//! whole sentence. Like [`maths`](super::maths), it takes names as they come, and knows no format.

mod alphabet;
mod arguments;
mod bound;
mod calls;
mod clause;
mod contents;
mod cues;
mod description;
mod fact;
mod forms;
mod graph;
mod lines;
mod paraphrase;
mod passage;
mod predicate;
mod sentences;
mod subject;

pub use arguments::read_arguments;
pub use calls::{CallFact, read_calls};
pub use clause::read_constraint;
pub use contents::ToldItem;
pub use cues::{is_about_scoring, is_all_of, is_freedom, is_guarantee, may_restrict, mentions, starts_with};
pub use description::ValueNoun;
pub use fact::{GraphProperty, InputFact, Quality, Reading};
pub use graph::{graph_words, read_given};
pub use lines::read_passage;
pub use paraphrase::paraphrased;
pub use passage::{LineDescription, LinePosition, Passage, PassageStep};
pub use sentences::split_sentences;
