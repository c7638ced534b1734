//! What a statement says of the calls to a class: "At most 1000 calls will be made to `get` and `put`".

use super::bound::amount;
use crate::import::maths::{Expression, Infix, term};
use crate::import::tokens::{ProseToken, TokenCursor, TokenKind, parse};

#[derive(Debug, Clone, PartialEq)]
pub enum CallFact {
    /// Conditions on [`Expression::SUBJECT`], which is how often these methods are called in all. No methods are all.
    Count { methods: Vec<String>, conditions: Vec<Expression> },
    /// These methods are called only once that one has been.
    After { methods: Vec<String>, first: String },
}

/// `None` unless that is all that the sentence says.
pub fn read_calls(tokens: &[ProseToken]) -> Option<Vec<CallFact>> {
    parse(tokens, |cursor| {
        cursor.skip("it be guaranteed that");
        let facts = cursor.first_of(&[calls_made, called_times, number_of_calls, called_after])?;
        cursor.skip("in total / combined");
        cursor.skip(".");
        cursor.is_done().then_some(facts)
    })
}

/// "At most 100 calls in total will be made to `a` and `b`"
fn calls_made(cursor: &mut TokenCursor) -> Option<Vec<CallFact>> {
    const TOTAL: &str = ",? in total ,? / total";
    cursor.skip("there will be");
    let conditions = cursor.after("at most ,", |cursor| {
        let limit = term(cursor)?;
        Some(vec![Expression::SUBJECT.binary(Infix::AtMost, limit)])
    });
    let conditions = conditions.or_else(|| amount(cursor))?;
    cursor.skip(TOTAL);
    cursor.eat("call|operation")?;
    cursor.skip(TOTAL);
    cursor.skip("will|can? be made|done|performed");
    cursor.skip(TOTAL);
    cursor.skip("to|for|of|on / considering both method :?");
    if cursor.skip("all the? function|method") {
        return Some(vec![CallFact::Count { methods: Vec::new(), conditions }]);
    }
    let is_of_each = cursor.skip("each of? function|method?");
    let methods = cursor.attempt(methods).unwrap_or_default();
    if is_of_each {
        let count = |method| CallFact::Count { methods: vec![method], conditions: conditions.clone() };
        return Some(methods.into_iter().map(count).collect());
    }
    Some(vec![CallFact::Count { methods, conditions }])
}

/// "`pick` will be called at most 100 times"
fn called_times(cursor: &mut TokenCursor) -> Option<Vec<CallFact>> {
    let methods = methods(cursor)?;
    let conditions = cursor.between("will? be called", "time", amount)?;
    Some(vec![CallFact::Count { methods, conditions }])
}

/// "The total number of calls to `a` and `b` does not exceed 2000"
fn number_of_calls(cursor: &mut TokenCursor) -> Option<Vec<CallFact>> {
    cursor.eat("the? total? number of call|operation")?;
    let methods = cursor.after("made? to", methods).unwrap_or_default();
    let conditions = cursor.after("will? do|be?", amount)?;
    Some(vec![CallFact::Count { methods, conditions }])
}

/// "`least` will be called only after `add` has been called at least once"
fn called_after(cursor: &mut TokenCursor) -> Option<Vec<CallFact>> {
    let later = methods(cursor)?;
    let first =
        cursor.between("will? only? be called only? after", "have been called at? least? once?", methods)?;
    let [first] = first.try_into().ok()?;
    Some(vec![CallFact::After { methods: later, first }])
}

fn methods(cursor: &mut TokenCursor) -> Option<Vec<String>> {
    cursor.skip("the? function|method?");
    let method = |cursor: &mut TokenCursor| {
        let name = cursor.take(TokenKind::Name)?.to_owned();
        cursor.skip("( )");
        Some(name)
    };
    let methods = cursor.list(",? and|or / ,", method)?;
    cursor.skip("function|method");
    Some(methods)
}
