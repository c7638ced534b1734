//! What each sentence claims about the input, and whether a failure to use it must be reported.
//!
//! All of a Constraints section restricts the input. An input section mostly explains, and a legend mostly
//! tells a story, so there a sentence counts only if it is understood or looks like a restriction.

use super::format::InputFormat;
use super::sentence::{ParsedSentence, ProseSection};
use crate::import::english::{self, GraphProperty, InputFact, PassageStep, Quality};
use crate::import::maths::{Expression, Infix, Operation};

#[derive(Debug, Clone, PartialEq)]
pub struct Claim {
    pub sentence: usize,
    pub facts: Vec<InputFact>,
    /// The types of query that it is about, if not all.
    pub query_types: Vec<i128>,
    /// Whether its symbols mean the values that were described last, where several have the same.
    pub is_in_place: bool,
    /// Whether the facts are all that the sentence says.
    pub is_whole: bool,
    /// Whether it is unread if its facts cannot be used.
    pub is_binding: bool,
}

pub fn claims(sentences: &[ParsedSentence], format: Option<&InputFormat>) -> Vec<Claim> {
    let claim = |at: usize| {
        let mut claim = match sentences[at].section {
            ProseSection::Legend => of_legend(at, &sentences[at]),
            ProseSection::Input => of_input(at, &sentences[at], format),
            ProseSection::Constraints => of_constraints(at, &sentences[at]),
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
    doubt_ties(&mut claims, sentences);
    claims
}

/// Plain "increasing" is strict for some authors and not for others, so something else must settle it.
fn doubt_ties(claims: &mut [Claim], sentences: &[ParsedSentence]) {
    let is_element = |side: &Expression| side.as_variable().is_some_and(|it| !it.indices.is_empty());
    let settles_ties = |fact: &InputFact| match fact {
        InputFact::Holds(Expression::Binary(_, sides)) => sides.iter().all(is_element),
        _ => matches!(fact, InputFact::Holds(Expression::Call(Operation::Distinct, _))),
    };
    if claims.iter().flat_map(|claim| &claim.facts).any(settles_ties) {
        return;
    }
    for claim in claims {
        if claim.facts.iter().any(is_order) && !sentences[claim.sentence].mentions("non|strictly") {
            claim.is_whole = false;
        }
    }
}

fn is_order(fact: &InputFact) -> bool {
    matches!(fact, InputFact::Holds(Expression::Call(Operation::Sorted, _)))
}

fn of_constraints(at: usize, sentence: &ParsedSentence) -> Claim {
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

fn of_input(at: usize, sentence: &ParsedSentence, format: Option<&InputFormat>) -> Claim {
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
    // The words that were not understood may be what says which graph is meant.
    if !claim.is_whole {
        claim.facts.retain(|fact| !matches!(fact, InputFact::Graph(GraphProperty::Connected)));
    }
    claim
}

/// In "a positive integer $k$ ($0 \le k$)", it is the formula that the tests keep.
fn is_overruled(in_words: &InputFact, formulas: &[InputFact]) -> bool {
    let subject = match in_words {
        InputFact::Holds(condition) => bounded_below(condition),
        InputFact::Is(subject, Quality::Alphabet(chars)) if chars.iter().all(char::is_ascii_digit) => {
            Some(subject)
        }
        _ => None,
    };
    let Some(name) = subject.and_then(Expression::as_variable).map(|it| &it.name) else { return false };
    let bounded = formulas.iter().filter_map(InputFact::expr).filter_map(bounded_below);
    bounded
        .flat_map(|it| it.operands(Infix::Add))
        .filter_map(Expression::as_variable)
        .any(|it| it.name == *name)
}

fn bounded_below(condition: &Expression) -> Option<&Expression> {
    let [low, subject] = condition.sides(Infix::Less).or_else(|| condition.sides(Infix::AtMost))?;
    low.is_constant().then_some(subject)
}

/// Whether the contents of a line that was not taken into the format would have restricted it.
fn says_more_than_a_sort(step: &PassageStep) -> bool {
    let is_sort = |fact: &InputFact| {
        matches!(fact, InputFact::Is(_, Quality::Integer | Quality::Text | Quality::Character))
    };
    matches!(step, PassageStep::Line(line) if !line.items.iter().flat_map(|item| &item.facts).all(is_sort))
}

fn of_legend(at: usize, sentence: &ParsedSentence) -> Claim {
    let mut claim = of_constraints(at, sentence);
    claim.is_binding = english::is_guarantee(&sentence.tokens);
    if claim.is_binding {
        return claim;
    }
    // A formula here is more likely a goal or a rule of the game than a promise.
    let is_shape = |fact: &InputFact| {
        matches!(fact, InputFact::Graph(_) | InputFact::Holds(Expression::Call(Operation::Distinct, _)))
    };
    if sentence.depth > 0 {
        claim.facts.clear();
    } else if !claim.is_whole || !claim.facts.iter().all(is_shape) {
        claim.facts = english::read_given(&sentence.tokens);
    }
    claim
}

/// The sentence that leads into the list that this one is in.
fn heading<'a>(sentences: &'a [ParsedSentence<'a>], at: usize) -> Option<&'a ParsedSentence<'a>> {
    let own = &sentences[at];
    sentences[..at].iter().rev().take_while(|it| it.section == own.section).find(|it| it.depth < own.depth)
}

/// "For each query of the first type:" narrows its list, and "Additional constraints:" makes all of it count.
fn put_under(claim: &mut Claim, heading: &ParsedSentence, item: &ParsedSentence) {
    let promises = english::is_guarantee(&heading.tokens) && heading.text.ends_with(':');
    if promises && (item.section == ProseSection::Legend || item.passage.steps.is_empty()) {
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
fn is_ambiguous(claim: &Claim, sentence: &ParsedSentence) -> bool {
    let has_subscript = |expr: &Expression| {
        expr.as_variable().is_some_and(|it| it.indices.iter().any(|it| !it.is_constant()))
    };
    let is_of_several = |fact: &InputFact| match fact {
        InputFact::Holds(Expression::Call(Operation::Distinct, all)) => {
            all.len() > 1 && all.iter().any(has_subscript)
        }
        _ => false,
    };
    claim.facts.iter().any(is_of_several) && sentence.mentions("all|pairwise")
}
