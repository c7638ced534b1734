//! What statements say of a graph: "The given graph is simple and connected", "You are given a tree".

use super::description::{ValueNoun, head};
use super::fact::GraphProperty::{self, Acyclic, Connected, NoLoops, NoMultipleEdges, Tree};
use super::fact::InputFact;
use super::subject::{number, subjects};
use crate::import::maths::{Expression, Operation, Referent, series, variable};
use crate::import::tokens::{ProseToken, TokenCursor, TokenKind, parse};

const ADJECTIVES: &[(&str, &[GraphProperty])] = &[
    ("simple", &[NoLoops, NoMultipleEdges]),
    ("connected", &[Connected]),
    ("acyclic", &[Acyclic]),
    ("undirected|directed|weighted|unweighted|valid|correct|rooted|unrooted / edge weighted", &[]),
];

const NOUNS: &[(&str, &[GraphProperty])] = &[("tree", &[Tree]), ("forest|dag", &[Acyclic]), ("graph", &[])];

const FLAWS: &[(&str, GraphProperty)] = &[
    ("self? loop", NoLoops),
    ("multiple|multi|parallel|duplicate|repeated|double edge|road", NoMultipleEdges),
    ("cycle", Acyclic),
];

pub fn graph_clause(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let properties =
        cursor.first_of(&[about_the_graph, forms_a_tree, there_are_none, about_each_edge, reachability])?;
    Some(properties.into_iter().map(InputFact::Graph).collect())
}

fn about_the_graph(cursor: &mut TokenCursor) -> Option<Vec<GraphProperty>> {
    cursor.skip("the|this|given|resulting|provided|described*");
    let is_called = cursor.skip("input? graph|edge|road|network / input|description / it|they");
    if cursor.take(TokenKind::Name).is_none() && !is_called {
        return None;
    }
    cursor.skip("given? in|as the? input");
    cursor.after("defined|given|formed by", subjects);
    let predicate = |cursor: &mut TokenCursor| {
        cursor.skip("will / be also? guaranteed to");
        let kind = cursor.after("be|form|denote|describe|make|constitute|define a?", kind_of_graph);
        kind.or_else(|| cursor.after("have|contain no|neither / do? not have|contain any?", flaws))
    };
    Some(cursor.list(",? and / ,", predicate)?.concat())
}

/// "These cities and roads form a tree"
fn forms_a_tree(cursor: &mut TokenCursor) -> Option<Vec<GraphProperty>> {
    cursor.eat("the|this|given")?;
    while cursor.take_if(|token| token.kind == TokenKind::Word && !token.is("form|not|that|be")).is_some() {}
    cursor.eat("form a valid|correct? tree").map(|()| vec![Tree])
}

/// "simple and connected", "connected undirected graph without loops"
fn kind_of_graph(cursor: &mut TokenCursor) -> Option<Vec<GraphProperty>> {
    let adjectives = cursor.list(",? and?", |cursor| cursor.choose(ADJECTIVES));
    let noun = cursor.choose(NOUNS);
    if adjectives.is_none() && noun.is_none() {
        return None;
    }
    let mut properties = adjectives.unwrap_or_default().concat();
    properties.extend(noun.unwrap_or_default());
    let size = |cursor: &mut TokenCursor| number(cursor).and_then(|_| cursor.eat("vertex|edge"));
    cursor.after("with|on|of", |cursor| cursor.list("and", size));
    properties.extend(cursor.after(",? without / with no", flaws).unwrap_or_default());
    Some(properties)
}

fn flaws(cursor: &mut TokenCursor) -> Option<Vec<GraphProperty>> {
    cursor.list(",? and|or|nor no? / , no?", |cursor| cursor.choose(FLAWS))
}

fn there_are_none(cursor: &mut TokenCursor) -> Option<Vec<GraphProperty>> {
    let flaws = cursor.after("there will? be no|neither", flaws)?;
    cursor.skip("in the given? graph|input");
    Some(flaws)
}

/// The edges and vertices may be called anything: roads and cities, connections and computers.
fn about_each_edge(cursor: &mut TokenCursor) -> Option<Vec<GraphProperty>> {
    #[rustfmt::skip]
    const PHRASES: &[(&[&str], GraphProperty)] = &[
        (&["there will|can? be at most one / there be no greater than one / there cannot be greater than one", "between any|each|a? two|pair of?", ""], NoMultipleEdges),
        (&["between any|each two|pair of?", ",? there be at most one", ""], NoMultipleEdges),
        (&["any|each two|pair of?", "be connected by|with at most one", ""], NoMultipleEdges),
        (&["no two", "connect the same two|pair of?", ""], NoMultipleEdges),
        (&["each", "appear at most once in? the? graph|input?"], NoMultipleEdges),
        (&["a", "always connect two distinct", ""], NoLoops),
        (&["no", "connect a|the", "to|with itself"], NoLoops),
        (&["each|all", "connect two? distinct / be between two distinct", ""], NoLoops),
    ];
    // A noun stands between each two parts of a phrase.
    let phrase = |cursor: &mut TokenCursor, parts: &[&str]| {
        cursor.eat(parts[0])?;
        parts[1..].iter().try_for_each(|part| {
            cursor.skip("direct");
            cursor
                .take_if(|token| token.kind == TokenKind::Word && !token.is("integer|number|value|string"))?;
            if part.is_empty() { Some(()) } else { cursor.eat(part) }
        })
    };
    let (_, property) = PHRASES.iter().find(|(parts, _)| cursor.attempt(|it| phrase(it, parts)).is_some())?;
    Some(vec![*property])
}

/// "One can travel between any two cities using some roads", in any of its many wordings.
fn reachability(cursor: &mut TokenCursor) -> Option<Vec<GraphProperty>> {
    let start = *cursor;
    cursor.eat("it be possible / one|you|we can / there be|exist a / any|each|all|from|between")?;
    while cursor.take_if(|token| token.kind == TokenKind::Word && !token.is("and")).is_some() {}
    let count = |lemmas| cursor.since(start).iter().filter(|token| token.is(lemmas)).count();
    let is_about_travel = count("reach|reached|reachable|travel|get|go|path|route") > 0;
    let is_about_all = count("any|each|all") > 0 && count("any|each|all|two|pair|other|another") > 1;
    let is_more = count("no|not|most|exactly|only|if|without|distinct|than|shortest|cannot|same") > 0;
    (is_about_travel && is_about_all && !is_more).then(|| vec![Connected])
}

/// What a sentence of the legend gives in passing: "You are given a simple graph", "… a permutation $p$".
pub fn read_given(tokens: &[ProseToken]) -> Vec<InputFact> {
    let given = |cursor: &mut TokenCursor| {
        cursor.eat("you be also? given / given be|are? / we|you have / there be / consider")?;
        cursor.skip("a");
        let graph = cursor.attempt(kind_of_graph).map(|it| it.into_iter().map(InputFact::Graph).collect());
        graph.or_else(|| given_values(cursor))
    };
    parse(tokens, given).unwrap_or_default()
}

/// What is said of "a connected undirected graph" or "a tree", wherever that stands in a sentence.
pub fn graph_words(tokens: &[ProseToken]) -> Vec<GraphProperty> {
    let phrase = |cursor: &mut TokenCursor| {
        let start = *cursor;
        let properties = cursor.after("a", kind_of_graph)?;
        cursor.since(start).iter().any(|token| token.is("graph|tree|dag")).then_some(properties)
    };
    (0..tokens.len()).filter_map(|at| parse(&tokens[at..], phrase)).flatten().collect()
}

fn given_values(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.skip("sequence|array|set|list of");
    cursor.attempt(number);
    let head = head(cursor).filter(|head| matches!(head.noun, ValueNoun::Number | ValueNoun::Sequence))?;
    let names =
        cursor.after(":|,?", |cursor| series(cursor, ",", |it| variable(it).map(Expression::Variable)));
    let is_shape = |fact: &&InputFact| {
        [Operation::Distinct, Operation::Permutation].map(InputFact::subject_keeps).contains(fact)
    };
    let shapes: Vec<InputFact> = head.facts.iter().filter(is_shape).cloned().collect();
    Some(InputFact::about(&shapes, &names.unwrap_or_else(|| vec![Expression::Noun(Referent::Values)])))
}
