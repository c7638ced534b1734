//! What each sentence claims about the input, and whether a failure to use it must be reported.
//!
//! All of a Constraints section restricts the input. An input section mostly explains, and a legend mostly
//! tells a story, so there a sentence counts only if it is understood or looks like a restriction.

use super::format::Format;
use super::sentence::{Section, Sentence};
use crate::import::english::{self, Fact, Quality, Step};
use crate::import::maths::{Expr, Function, Operator};

#[derive(Debug, Clone, PartialEq)]
pub struct Claim {
    pub sentence: usize,
    pub facts: Vec<Fact>,
    /// The types of query that it is about, if not all.
    pub query_types: Vec<i128>,
    /// Whether its symbols mean the values that were described last, where several have the same.
    pub is_in_place: bool,
    /// Whether the facts are all that the sentence says.
    pub is_whole: bool,
    /// Whether it is unread if its facts cannot be used.
    pub is_binding: bool,
}

pub fn claims(sentences: &[Sentence], format: Option<&Format>) -> Vec<Claim> {
    let claim = |at: usize| {
        let mut claim = match sentences[at].section {
            Section::Legend => of_legend(at, &sentences[at]),
            Section::Input => of_input(at, &sentences[at], format),
            Section::Constraints => of_constraints(at, &sentences[at]),
        };
        if let Some(heading) = heading(sentences, at) {
            put_under(&mut claim, heading, &sentences[at]);
        }
        if english::is_about_scoring(&sentences[at].tokens) {
            claim.is_whole = claim.facts.is_empty() && !sentences[at].mentions("<=|<");
            claim.facts.clear();
        }
        claim.is_whole &= !is_ambiguous(&claim, &sentences[at]);
        claim
    };
    let mut claims: Vec<Claim> = (0..sentences.len()).map(claim).collect();
    // Plain "increasing" is strict for some authors and not for others, so something else must settle it.
    let settles_ties = |fact: &Fact| match fact {
        Fact::Holds(Expr::Binary(_, sides)) => {
            sides.iter().all(|side| !side.children().is_empty() && side.as_variable().is_some())
        }
        _ => matches!(fact, Fact::Holds(Expr::Call(Function::Distinct, _))),
    };
    if !claims.iter().flat_map(|claim| &claim.facts).any(settles_ties) {
        for claim in &mut claims {
            let sentence = &sentences[claim.sentence];
            claim.is_whole &= !sentence.mentions("increasing|decreasing")
                || sentence.mentions("non|strictly")
                || !claim.facts.iter().any(is_order);
        }
    }
    claims
}

fn is_order(fact: &Fact) -> bool {
    matches!(fact, Fact::Holds(Expr::Call(Function::Sorted, _)))
}

fn of_constraints(at: usize, sentence: &Sentence) -> Claim {
    let reading = sentence.reading.clone();
    Claim {
        sentence: at,
        facts: reading.facts,
        query_types: reading.query_types,
        is_in_place: false,
        is_whole: reading.is_whole,
        is_binding: !english::is_freedom(&sentence.tokens),
    }
}

fn of_input(at: usize, sentence: &Sentence, format: Option<&Format>) -> Claim {
    let mut claim = Claim { is_in_place: true, ..of_constraints(at, sentence) };
    let passage = &sentence.passage;
    let declared: Vec<_> =
        format.iter().flat_map(|it| &it.fields).filter(|it| it.sentence == Some(at)).collect();
    if !declared.is_empty() {
        let in_words =
            declared.iter().flat_map(|it| &it.facts).filter(|it| !is_overruled(it, &passage.reading.facts));
        claim.facts = in_words.chain(&passage.reading.facts).cloned().collect();
        claim.query_types.clear();
        claim.is_whole = passage.reading.is_whole;
        claim.is_binding = true;
    } else if claim.is_whole {
        claim.is_binding = english::may_restrict(&sentence.tokens);
    } else {
        claim.is_binding = !passage.reading.is_whole || passage.steps.iter().any(says_more_than_a_sort);
        if !claim.is_binding {
            claim.facts.clear();
            claim.is_whole = true;
        }
        claim.is_binding |= !passage.reading.facts.is_empty();
        claim.facts.extend(passage.reading.facts.iter().cloned());
    }
    claim
}

/// In "a positive integer $k$ ($0 \le k$)", it is the formula that the tests keep.
fn is_overruled(in_words: &Fact, formulas: &[Fact]) -> bool {
    let bounded_below = |fact: &Fact| match fact {
        Fact::Holds(Expr::Binary(Operator::Less | Operator::AtMost, sides)) if sides[0].is_constant() => {
            Some(sides[1].as_variable()?.name.clone())
        }
        _ => None,
    };
    bounded_below(in_words).is_some()
        && formulas.iter().any(|formula| bounded_below(formula) == bounded_below(in_words))
}

/// Whether the contents of a line that was not taken into the format would have restricted it.
fn says_more_than_a_sort(step: &Step) -> bool {
    let is_sort =
        |fact: &Fact| matches!(fact, Fact::Is(_, Quality::Integer | Quality::Text | Quality::Character));
    matches!(step, Step::Line(line) if !line.items.iter().flat_map(|item| &item.facts).all(is_sort))
}

fn of_legend(at: usize, sentence: &Sentence) -> Claim {
    let mut claim = of_constraints(at, sentence);
    claim.is_binding = english::is_guarantee(&sentence.tokens);
    if claim.is_binding {
        return claim;
    }
    // A formula here is more likely a goal or a rule of the game than a promise.
    let is_shape =
        |fact: &Fact| matches!(fact, Fact::Graph(_) | Fact::Holds(Expr::Call(Function::Distinct, _)));
    if sentence.depth > 0 {
        claim.facts.clear();
    } else if !claim.is_whole || !claim.facts.iter().all(is_shape) {
        claim.facts = english::read_given(&sentence.tokens);
    }
    claim
}

/// The sentence that leads into the list that this one is in.
fn heading<'a>(sentences: &'a [Sentence<'a>], at: usize) -> Option<&'a Sentence<'a>> {
    let own = &sentences[at];
    sentences[..at].iter().rev().take_while(|it| it.section == own.section).find(|it| it.depth < own.depth)
}

/// "For each query of the first type:" narrows its list, and "Additional constraints:" makes all of it count.
fn put_under(claim: &mut Claim, heading: &Sentence, item: &Sentence) {
    let promises = english::is_guarantee(&heading.tokens) && heading.text.ends_with(':');
    if promises && (item.section == Section::Legend || item.passage.steps.is_empty()) {
        *claim = Claim { is_in_place: claim.is_in_place, ..of_constraints(claim.sentence, item) };
    }
    let is_conditional =
        heading.mentions("if|when|either / one of") || english::is_about_scoring(&heading.tokens);
    if heading.reading.is_whole {
        claim.query_types.extend(&heading.reading.query_types);
    } else if is_conditional && item.passage.steps.is_empty() {
        // The item holds only under a condition that was not understood.
        claim.is_whole &= claim.facts.is_empty();
        claim.facts.clear();
    }
}

/// "All $a_i$ and $b_i$ are distinct" may be about each pair, each array, or both arrays together.
fn is_ambiguous(claim: &Claim, sentence: &Sentence) -> bool {
    let has_subscript =
        |expr: &Expr| expr.as_variable().is_some_and(|it| it.indices.iter().any(|it| !it.is_constant()));
    let is_of_several = |fact: &Fact| match fact {
        Fact::Holds(Expr::Call(Function::Distinct, all)) => all.len() > 1 && all.iter().any(has_subscript),
        _ => false,
    };
    claim.facts.iter().any(is_of_several) && sentence.mentions("all|pairwise")
}
