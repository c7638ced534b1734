//! From what a statement says about its input to `format`, `params`, `rules` and `unread`.
//!
//! The [`format`] comes first, since it gives the names their meaning. Each sentence then makes a [`claim`],
//! whose facts become [`constraint`]s on the format's fields. A [`draft`] takes those that the samples keep.
//!
//! `stress` will draw inputs from the result, and an illegal one would blame a right solution. So whatever
//! may restrict the input and did not become a constraint is quoted in `unread`, as is each missing bound.

mod aliases;
mod call;
mod characters;
mod claim;
mod condition;
mod constraint;
mod draft;
mod format;
mod graph;
mod implied;
mod input;
mod instances;
mod kind;
mod limits;
#[cfg(any(test, fuzzing))]
pub mod outline;
mod pairs;
mod params;
mod ranges;
mod running;
mod sentence;
mod sharing;
mod subscripts;
#[cfg(test)]
mod tests;

pub use call::{CallProse, describe as describe_call};

use claim::Claim;
use constraint::{FieldConstraint, Translation};
use draft::DescriptionDraft;
use format::InputFormat;
use graph::GivenGraph;
use input::TypedInput;
use ranges::ValueRanges;
use sentence::{ParsedSentence, ProseSection};

use super::english::{GraphProperty, InputFact};
use super::maths::Expression;
use super::prose::Prose;
use super::statement::StatedInput;

/// What the statement says of its input. Without a format there are no `params` or `rules`.
pub fn describe(prose: &Prose) -> StatedInput {
    let sentences = sentence::sentences(prose);
    let described =
        InputFormat::find(prose, &sentences).and_then(|format| with_format(format, prose, &sentences));
    described.unwrap_or_else(|| {
        let restricts = |claim: &Claim| claim.is_binding && !(claim.is_whole && claim.facts.is_empty());
        let claims = claim::claims(&sentences, None).into_iter().filter(restricts);
        StatedInput { unread: quotations(claims, &sentences), ..StatedInput::default() }
    })
}

fn with_format(format: InputFormat, prose: &Prose, sentences: &[ParsedSentence]) -> Option<StatedInput> {
    let mut claims = claim::claims(sentences, Some(&format));
    aliases::expand(&mut claims, &format, sentences);
    let kinds = kind::kinds(&format, &claims, sentences);
    let mut draft = DescriptionDraft::new(TypedInput { format, kinds }, &prose.samples)?;
    add_conditions(&mut draft, &mut claims);
    let mut assumed = add_graphs(&mut draft, &mut claims, sentences);
    assumed.extend(add_implied(&mut draft, sentences));

    let mut shared = draft.clone();
    sharing::share_names(&mut shared.input, &mut shared.constraints);
    let draft = if shared.is_sound() { shared } else { draft };
    let written = draft.write();
    let mut unread =
        quotations(claims.into_iter().filter(|claim| claim.is_binding && !claim.is_whole), sentences);
    unread.extend(written.gaps.iter().map(|&(id, gap)| gap.note(&draft.input.fields()[id].name)));
    Some(StatedInput { unread, assumed, ..written.description })
}

/// A claim that loses anything on the way is no longer whole.
fn add_conditions(draft: &mut DescriptionDraft, claims: &mut [Claim]) {
    let translations: Vec<Translation> =
        claims.iter().map(|it| constraint::translate(it, &draft.input)).collect();
    let groups: Vec<&[FieldConstraint]> = translations.iter().map(|it| it.constraints.as_slice()).collect();
    for ((claim, translation), is_added) in claims.iter_mut().zip(&translations).zip(draft.add_each(&groups))
    {
        claim.is_whole &= translation.is_whole && is_added;
    }
}

/// The edges are known by their ranges, so this comes after the conditions. Returns what was assumed.
fn add_graphs(
    draft: &mut DescriptionDraft,
    claims: &mut [Claim],
    sentences: &[ParsedSentence],
) -> Vec<String> {
    let mentions = |pattern: &str| sentences.iter().any(|sentence| sentence.mentions(pattern));
    let is_directed = mentions(graph::DIRECTED) && !mentions(graph::UNDIRECTED);
    let ranges = ValueRanges::new(&params::rules(&draft.constraints, &draft.input), &draft.input);
    let graph = GivenGraph::find(&draft.input, &ranges, is_directed);
    let mut add =
        |rules: Vec<Expression>| draft.add(&rules.into_iter().map(FieldConstraint::Rule).collect::<Vec<_>>());
    let is_claimed = |property| claims.iter().any(|claim| claim.facts.contains(&InputFact::Graph(property)));
    let trees = graph.trees();
    let mut assumed = Vec::new();
    if mentions(graph::TREE_LIKE)
        && !trees.is_empty()
        && add(trees)
        && !is_claimed(GraphProperty::Tree)
        && !is_claimed(GraphProperty::Connected)
    {
        assumed.push("the edges form a tree".to_owned());
    }
    // "No multiple edges" has a name in `rules` only together with this.
    if is_claimed(GraphProperty::NoLoops)
        && let Some(rules) = graph.rules(GraphProperty::NoLoops)
    {
        add(rules);
    }
    for claim in claims {
        for fact in &claim.facts {
            if let InputFact::Graph(property) = fact
                && !graph.rules(*property).is_some_and(&mut add)
            {
                claim.is_whole = false;
                // The legend may speak of a graph that the input does not list.
                claim.is_binding |=
                    graph.has_edges() || sentences[claim.sentence].section != ProseSection::Legend;
            }
        }
    }
    assumed
}

/// Returns what was assumed.
fn add_implied(draft: &mut DescriptionDraft, sentences: &[ParsedSentence]) -> Vec<String> {
    let mut assumed = Vec::new();
    for (id, gap) in draft.write().gaps {
        let mut proposals = implied::proposals(id, gap, &draft.input, sentences).into_iter();
        let taken = proposals.find(|proposal| draft.add(std::slice::from_ref(&proposal.constraint)));
        assumed.extend(taken.map(|proposal| proposal.in_words));
    }
    assumed
}

fn quotations(claims: impl Iterator<Item = Claim>, sentences: &[ParsedSentence]) -> Vec<String> {
    let mut quotations: Vec<String> = Vec::new();
    for text in claims.map(|claim| sentences[claim.sentence].text) {
        if !quotations.iter().any(|known| known == text) {
            quotations.push(text.to_owned());
        }
    }
    quotations
}
