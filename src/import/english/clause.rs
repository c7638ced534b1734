//! A whole constraint: clauses joined by "and", "or" and "if", with the words around them that add nothing.

use super::bound::{amount, bounds};
use super::cues::may_restrict;
use super::fact::{InputFact, Reading};
use super::graph::graph_clause;
use super::predicate::{occurrences, predicates};
use super::subject::{scope, subjects};
use crate::import::maths::{Expression, Infix, Operation, Referent, chain, term, variable};
use crate::import::tokens::{ProseToken, TokenCursor, TokenKind, parse};

/// Words that add nothing to the clauses around them.
const IDLE: &str = "it be also|additionally? guaranteed|assumed|known ,? that? / we also? guaranteed that \
    / you may|can assume that? / please? note ,? that? / additional? constraint on|of the? input :? \
    / also|additionally|moreover|furthermore|here|similarly|where|that|however|besides / in addition \
    / in other word / ie / that be / it hold that / if provided / respectively|always|hold|inclusive|:|.|)";

/// Words that may take back what stands before them in a sentence, and words that narrow it if they come next.
const EXCEPTIONS: &str =
    "or|if|unless|except|otherwise|when|whenever|either|but|provided|assuming / as long as";
const NARROWINGS: &str = "for|in|on|at|among|during|after|before|only|while|until";

const ORDINALS: &[&str] = &["first", "second", "third", "fourth", "fifth"];

/// A sentence that is meant as a constraint.
pub fn read_constraint(tokens: &[ProseToken]) -> Reading {
    parse(tokens, |cursor| Some(constraint(cursor))).unwrap_or_default()
}

/// Reads to the end of the cursor, or as far as it understands.
pub(super) fn constraint(cursor: &mut TokenCursor) -> Reading {
    let mut reading = Reading::default();
    let mut is_over_all_cases = false;
    // How many facts a comma or "and" has closed, and how many a semicolon has.
    let (mut closed, mut settled) = (0, 0);
    let mut since_semicolon = *cursor;
    while !cursor.is_done() {
        if cursor.skip(";") {
            (closed, settled, since_semicolon) = (reading.facts.len(), reading.facts.len(), *cursor);
        } else if cursor.skip(",|and") {
            closed = reading.facts.len();
        } else if let Some(types) = cursor.attempt(query_types) {
            reading.query_types.extend(types);
        } else if let Some(facts) = cursor.attempt(conditional) {
            reading.facts.extend(facts);
        } else if let Some(is_over_all) = cursor.attempt(scope) {
            is_over_all_cases |= is_over_all;
        } else if cursor.attempt(remark).is_none() && !cursor.skip(IDLE) {
            break;
        }
    }
    reading.is_whole = cursor.is_done();
    if !reading.is_whole {
        // The words that were not understood may go on with the last fact, or take earlier ones back.
        let is_in_doubt = since_semicolon.sees_later(EXCEPTIONS) || cursor.sees(NARROWINGS);
        reading.facts.truncate(if is_in_doubt { settled } else { closed });
    }
    if is_over_all_cases {
        reading.facts = reading.facts.iter().map(|fact| fact.map(over_all_cases)).collect();
    }
    reading
}

/// Parentheses that explain a notation, or say the same again: "(i.e. …)".
fn remark(cursor: &mut TokenCursor) -> Option<()> {
    let inside = cursor.parentheses()?;
    let is_restatement = inside.sees("ie / that be / in other word");
    let is_plain = !inside.sees_later("<=|<|>=|>|=|!=|∈|if|or|except|unless|exclusive|not|no|only|for|when");
    let has_words = inside.rest().iter().filter(|token| token.kind == TokenKind::Word).count() > 2;
    (is_restatement || (is_plain && has_words && !may_restrict(inside.rest()))).then_some(())
}

/// Makes totals of the sums that are not over a stated span.
fn over_all_cases(expr: &Expression) -> Expression {
    let has_span = expr.parts().iter().any(|part| matches!(part, Expression::Span(_)));
    match expr {
        Expression::Call(Operation::Sum, addend) if !has_span => {
            Expression::Call(Operation::Total, addend.clone())
        }
        _ => expr.map(over_all_cases),
    }
}

/// "for each query of the second type", "in type-1 queries". None are given for "in each query".
fn query_types(cursor: &mut TokenCursor) -> Option<Vec<i128>> {
    cursor.eat("for|in each|all|a|the|any*")?;
    cursor.attempt(kinds_of_query).or_else(|| cursor.eat("query|operation|event").map(|()| Vec::new()))
}

fn kinds_of_query(cursor: &mut TokenCursor) -> Option<Vec<i128>> {
    const QUERY: &str = "query|operation|event";
    let kind = |cursor: &mut TokenCursor| {
        cursor.skip("the? type? -?");
        let ordinal = ORDINALS.iter().position(|word| cursor.skip(word)).map(|at| at as i128 + 1);
        let kind = ordinal.or_else(|| cursor.take_any()?.text.parse().ok())?;
        cursor.skip("th? type|kind|format|form?");
        Some(kind)
    };
    let is_noun_first = cursor.skip(QUERY);
    cursor.skip("of|in");
    let kinds = cursor.list(",? and|or / ,", kind)?;
    if !is_noun_first {
        cursor.after("of?", |cursor| cursor.eat(QUERY))?;
    }
    Some(kinds)
}

/// A clause with its conditions: "if A, then B", "B if A", "A or B".
fn conditional(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let implies = |condition: &[InputFact], facts: &[InputFact]| {
        let (condition, consequence) = (InputFact::conjunction(condition)?, InputFact::conjunction(facts)?);
        Some(vec![InputFact::Holds(condition.binary(Infix::Implies, consequence))])
    };
    let all = |cursor: &mut TokenCursor| Some(cursor.list(",? and", alternatives)?.concat());
    if let Some(condition) = cursor.after("if|when|whenever", all) {
        return implies(&condition, &cursor.after(",? then?", all)?);
    }
    let facts = alternatives(cursor)?;
    if let Some(consequence) = cursor.after("⇒", alternatives) {
        return implies(&facts, &consequence);
    }
    let condition = cursor.after(",? if|when|whenever", all).or_else(|| cursor.between("( if", ")", all));
    match condition {
        Some(condition) => implies(&condition, &facts),
        None => Some(facts),
    }
}

fn alternatives(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.skip("either");
    let first = clause(cursor)?;
    let Some(others) =
        cursor.after(",? or", |cursor| cursor.list(",? or", |it| InputFact::conjunction(&clause(it)?)))
    else {
        return Some(first);
    };
    let all = std::iter::once(InputFact::conjunction(&first)?).chain(others);
    Some(vec![InputFact::Holds(Expression::join(Infix::Or, all)?)])
}

fn clause(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.first_of(&[
        formula,
        all_are_integers,
        graph_clause,
        statement,
        existence,
        some_of,
        quantifier,
        in_parentheses,
    ])
}

/// A chain of comparisons, and other values for its last equation: "$t = 1$ or $2$".
fn formula(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let mut conditions = chain(cursor)?;
    let other_value = |cursor: &mut TokenCursor| {
        let value = term(cursor).filter(Expression::is_constant)?;
        (!cursor.sees("<|<=|>|>=|=")).then_some(value)
    };
    if let [condition] = &mut conditions[..]
        && let Some([subject, _]) = condition.operands(Infix::Or)[0].sides(Infix::Equal).cloned()
        && let Some(value) = cursor.after(",? or", other_value)
    {
        *condition = condition.clone().binary(Infix::Or, subject.binary(Infix::Equal, value));
    }
    Some(InputFact::all_hold(conditions))
}

/// Every value is an integer unless something says otherwise.
fn all_are_integers(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let start = *cursor;
    cursor.skip("all|the|of|input|given|numerical|value|number|in|other|each*");
    cursor.since(start).iter().find(|token| token.is("input|value|number"))?;
    cursor.eat("be all? a? integer")?;
    (cursor.is_done() || cursor.sees(".")).then(Vec::new)
}

fn statement(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let mut subjects = subjects(cursor)?;
    // In "the sum of $n$ and the sum of $m$ over all test cases", both are over all of them.
    if subjects
        .iter()
        .flat_map(Expression::parts)
        .any(|part| matches!(part, Expression::Call(Operation::Total, _)))
    {
        subjects = subjects.iter().map(over_all_cases).collect();
    }
    if let [one, other] = &subjects[..]
        && !cursor.sees("be equal to")
        && let Some(is_of_lengths) =
            cursor.choose(&[("have|be of? the? same|equal length", true), ("be equal", false)])
    {
        let side =
            |it: &Expression| if is_of_lengths { it.clone().apply(Operation::Length) } else { it.clone() };
        return Some(vec![InputFact::Holds(side(one).binary(Infix::Equal, side(other)))]);
    }
    let mut facts = cursor.attempt(quantifier).or_else(|| cursor.attempt(in_parentheses)).unwrap_or_default();
    facts.extend(InputFact::about(&predicates(cursor)?, &subjects));
    Some(facts)
}

/// "There is at least one query of type 2", "There is exactly one `S` in the grid"
fn existence(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.eat("there will? be|exist")?;
    let counted = |cursor: &mut TokenCursor| {
        let conditions = amount(cursor)?;
        let count = match cursor.attempt(kinds_of_query).as_deref() {
            Some(&[kind]) => Expression::Call(
                Operation::Count,
                vec![Expression::Noun(Referent::QueryType), Expression::Int(kind)],
            ),
            Some(_) => return None,
            None => such_that(cursor)?.apply(Operation::Count),
        };
        Some(InputFact::about(&InputFact::all_hold(conditions), &[count]))
    };
    cursor.attempt(counted).or_else(|| characters_in(cursor))
}

/// "exactly one `S` and one `G` in the grid"
fn characters_in(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let counts = occurrences(cursor)?;
    let is_grid = cursor.skip("in|on the? grid|field|board|map|maze");
    let is_among_many = is_grid || cursor.sees("among");
    let text =
        if is_grid { Expression::Noun(Referent::Text) } else { cursor.after("in|among", subjects)?.pop()? };
    let over_all_rows = |side: &Expression| match side {
        Expression::Call(Operation::Count, _) if is_among_many => side.clone().apply(Operation::Sum),
        _ => side.clone(),
    };
    Some(InputFact::about(&counts, &[text]).iter().map(|fact| fact.map(|it| it.map(over_all_rows))).collect())
}

/// "$i$ such that $t_i = 2$", "query with $t_i = 2$"
fn such_that(cursor: &mut TokenCursor) -> Option<Expression> {
    cursor.skip("integer|pair|index|query|operation");
    cursor.attempt(term);
    cursor.attempt(in_parentheses);
    InputFact::conjunction(&cursor.after("such that / satisfy|with|where", formula)?)
}

/// "At least one of $a_i$ is odd"
fn some_of(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let conditions = InputFact::all_hold(bounds(cursor)?);
    let subject @ [_] = &subjects(cursor)?[..] else { return None };
    let condition = InputFact::conjunction(&InputFact::about(&predicates(cursor)?, subject))?;
    Some(InputFact::about(&conditions, &[condition.apply(Operation::Count)]))
}

/// "for all $i$", "for each $1 \le i < n$", "for every $i$ from 1 to $n$"
fn quantifier(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.eat(r"for|\forall each|all|any? valid? integer|pair|index? of?")?;
    let is_about_indices = |facts: &Vec<InputFact>| {
        let variables = facts.iter().filter_map(InputFact::expr).flat_map(Expression::variables);
        variables.into_iter().any(|it| it.indices.is_empty() && matches!(it.name.as_str(), "i" | "j" | "k"))
    };
    // In "for each $i$, $1 \le a_i$", the formula is the next clause.
    let is_bare = matches!(cursor.rest(), [_, comma, next, after, ..]
        if comma.is(",") && (next.kind != TokenKind::Name || after.is("_")));
    if !is_bare && let Some(facts) = cursor.attempt(formula) {
        return Some(facts).filter(is_about_indices);
    }
    let index = |cursor: &mut TokenCursor| {
        cursor.peek().filter(|token| token.kind == TokenKind::Name && token.text.len() == 1)?;
        variable(cursor).filter(|it| it.indices.is_empty()).map(Expression::Variable)
    };
    let indices = cursor.list(",|and", index)?;
    if let Some(conditions) = cursor.attempt(bounds) {
        return Some(InputFact::about(&InputFact::all_hold(conditions), &indices));
    }
    match cursor.after("such that / satisfy|with|where", formula) {
        Some(facts) => Some(facts).filter(is_about_indices),
        None => Some(Vec::new()),
    }
}

fn in_parentheses(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let reading = constraint(&mut cursor.parentheses()?);
    (reading.is_whole && reading.query_types.is_empty()).then_some(reading.facts)
}
