//! Words by which a sentence that was not understood is seen to restrict the input.
//!
//! Most sentences of an input section only explain what the values mean. Quoting them all as unread would
//! bury the few that matter, so they are told apart by their words, and in doubt a sentence is quoted.

use crate::import::tokens::{ProseToken, TokenCursor, TokenKind, parse};

const GUARANTEES: &str =
    "guaranteed / you may|can safely? assume / it be assumed|known that / additional constraint";

const RESTRICTIONS: &str = "distinct|sorted|increasing|decreasing|permutation|prime|coprime|divisible|exceed|never\
    |always|valid|correct|convex|balanced|palindrome|satisfy|cannot|none|neither|twice|randomly|random|uniformly\
    |consistent|symmetric|encoded|encrypted|positive|negative|assume|odd|acyclic|reachable|<|<=|>|>=|!= \
    / at least|most / exactly one|two / only contain|consist / be even / graph be connected / be a tree / form a \
    / no two|three|greater|less / there will? be no / do|will|can not / chronological|clockwise|counterclockwise \
    / in the? order of / consist of|only / be between / in the range / the same length / have no \
    / be adjacent / first @ lowercase|uppercase|english|letter";

/// These say what the input need not keep.
const FREEDOMS: &str = "not necessarily|guaranteed|bounded / no additional? constraint|guaranteed|limit|bound \
    / it be possible that / may|can|might|could be? equal|repeated|multiple|same|coincide|duplicate|empty \
    / may|can|might|could also? contain|have|appear / there may|can|might|could be / can be shown|proved|proven \
    / multiple|several|many independent? test|case|set / of one|two|three|four|several line \
    / may repeat / please ,? do not use";

/// These begin a sentence that says something of all values, which restricts them unless it is about notation.
const GENERALITIES: &str = "no|all|both|any";
const NOTATION: &str =
    "separated|numbered|indexed|measured|given|denote|describe|directed|undirected / one|two way";

/// These begin a sentence that explains.
const EXPLANATIONS: &str = "for example|instance / if / otherwise / in other word";

/// Whether the phrase, a pattern of [`TokenCursor::eat`], stands anywhere.
pub fn mentions(tokens: &[ProseToken], pattern: &str) -> bool {
    test(tokens, |cursor| cursor.sees_later(pattern))
}

pub fn starts_with(tokens: &[ProseToken], pattern: &str) -> bool {
    test(tokens, |cursor| cursor.sees(pattern))
}

/// Whether the phrase is the whole sentence.
pub fn is_all_of(tokens: &[ProseToken], pattern: &str) -> bool {
    test(tokens, |mut cursor| cursor.skip(pattern) && cursor.is_done())
}

/// Whether a sentence of the legend promises something about the input.
pub fn is_guarantee(tokens: &[ProseToken]) -> bool {
    mentions(tokens, GUARANTEES)
        && !mentions(
            tokens,
            "not guaranteed / under the|this? given? constraint / constraint of this problem / to|a guaranteed / can be proved|proven|shown",
        )
}

/// Whether a sentence is about some of the tests only.
pub fn is_about_scoring(tokens: &[ProseToken]) -> bool {
    let is_score = |words: &[ProseToken]| {
        words[0].is("for|worth") && words[1].kind == TokenKind::Number && words[2].is("point")
    };
    tokens.windows(3).any(is_score)
        || mentions(
            tokens,
            "subtask|subproblem|pretest|hack|awarded / for scoring|getting / partial point|score",
        )
}

/// Whether a sentence only says what the input need not keep.
pub fn is_freedom(tokens: &[ProseToken]) -> bool {
    mentions(tokens, "not necessarily|guaranteed / may|might|could be|contain|have")
        && !mentions(tokens, "<|<=|but|only")
}

/// Whether these words of an input section may rule out an input.
pub fn may_restrict(tokens: &[ProseToken]) -> bool {
    let is_harmless = |cursor: TokenCursor| cursor.sees(EXPLANATIONS) || cursor.sees_later(FREEDOMS);
    let is_general = |cursor: TokenCursor| cursor.sees(GENERALITIES) && !cursor.sees_later(NOTATION);
    let sounds_so = mentions(tokens, RESTRICTIONS) || test(tokens, is_general);
    is_guarantee(tokens) || (sounds_so && !test(tokens, is_harmless))
}

fn test(tokens: &[ProseToken], holds: impl FnOnce(TokenCursor) -> bool) -> bool {
    parse(tokens, |cursor| Some(holds(*cursor))) == Some(true)
}
