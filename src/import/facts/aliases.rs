//! Names that stand for something other than a value of the input, as in "a string of length $n$".

use super::claim::Claim;
use super::format::InputFormat;
use super::format::symbols::{is_running_letter, meanings};
use super::sentence::{ParsedSentence, ProseSection};
use crate::import::english::InputFact;
use crate::import::maths::{Expression, Infix, Operation};

/// Replaces each name that no field has by what some equation says it is.
pub fn expand(claims: &mut [Claim], format: &InputFormat, sentences: &[ParsedSentence]) {
    let is_free = |expr: &Expression| {
        let is_letter = expr.as_name().is_some_and(|name| name.len() == 1) && !is_running_letter(expr);
        is_letter && expr.as_variable().is_some_and(|it| meanings(it, &format.fields).is_empty())
    };
    let mut aliases: Vec<(Expression, Expression)> = Vec::new();
    for fact in claims.iter().flat_map(|claim| &claim.facts) {
        let InputFact::Holds(Expression::Binary(Infix::Equal, sides)) = fact else { continue };
        for (name, meaning) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            let is_new = aliases.iter().all(|(known, _)| known != name);
            if is_free(name) && is_new && !meaning.is_constant() && !meaning.parts().into_iter().any(is_free)
            {
                aliases.push((name.clone(), meaning.clone()));
            }
        }
    }
    // CSES bounds "the string" by an `n` that only its legend ties to it, if anything does.
    let mut texts = format.fields.iter().filter(|field| field.sentence.is_some() && field.looks_like_text());
    let (n, ties_n) =
        (Expression::name("n"), |it: &ParsedSentence| it.tokens.iter().any(|token| token.text == "n"));
    if let (Some(text), None) = (texts.next(), texts.next())
        && aliases.is_empty()
        && is_free(&n)
        && sentences
            .iter()
            .filter(|it| it.section != ProseSection::Constraints)
            .filter(|it| ties_n(it))
            .all(|it| it.mentions("length|character|letter|bit"))
    {
        aliases.push((n, Expression::Variable(text.symbol.clone()).apply(Operation::Length)));
    }
    for fact in claims.iter_mut().flat_map(|claim| &mut claim.facts) {
        *fact = fact.map(|expr| expanded(expr, &aliases));
    }
}

/// Subscripts keep the statement's names.
fn expanded(expr: &Expression, aliases: &[(Expression, Expression)]) -> Expression {
    match aliases.iter().find(|(name, _)| name == expr) {
        Some((_, meaning)) => meaning.clone(),
        None if expr.as_variable().is_some() => expr.clone(),
        None => expr.map(|child| expanded(child, aliases)),
    }
}
