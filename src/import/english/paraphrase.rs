//! The wordings of statements about a function's arguments, put in words that the grammar knows.
//!
//! Such statements speak of nodes, of duplicates and of generated inputs. Each of those is another way to say what the
//! grammar reads already, so it is a row here and no rule.

use crate::import::tokens::{PlainNames, ProseToken, TokenKind, parse, tokenize_code};

/// A pattern of [`TokenCursor::eat`](crate::import::tokens::TokenCursor::eat), and what stands in its place. There,
/// `P1` and `P2` are the first and the second name that the pattern took. The first row that fits is used.
#[rustfmt::skip]
const PARAPHRASES: &[(&str, &str)] = &[
    ("the? given? input|test|case case? be|will be? generated|given such|so that \
      / the? input|test|case case? be|will be? generated in such? a way that", "it is guaranteed that"),
    ("be guaranteed to", "will"),
    // Lists and trees.
    ("total? number of the? vertex in|of the|each|both|a|either? given|input|original? binary|linked? tree|list", "`Node.length`"),
    ("total? number of the? vertex in|of the|each|both? given? binary|linked? tree|list? @ tree|list?", "`P1.length`"),
    ("total? number of vertex / linked? list length / length of the? given? linked? list", "`Node.length`"),
    ("each|all the? vertex in|of? the? tree|list|bst? will? have a? distinct value|@ [? @? ]? \
      / each tree will? have distinct vertex? value", "`Node.val` are distinct"),
    ("value of each|all|the the? vertex in|of the? binary|linked? tree|list|bst / value of each|all|the the? vertex \
      / value in|of the binary|linked? tree|list|bst / vertex value in|of the tree|list / vertex value", "`Node.val`"),
    ("the? linked? list be not empty", "`1 <= Node.length`"),
    ("the? given? linked? list will? be sorted", "`Node.val` is sorted"),
    ("@ and @ be|will|both* exist|be|present in the? binary? tree|bst|list", "`count(Node, P1) >= 1` and `count(Node, P2) >= 1`"),
    ("@ be|will? exist|be|present in the? binary? tree|bst|list / @ be the? value of a|one of? the? vertex in the tree", "`count(Node, P1) >= 1`"),
    ("for each vertex in the linked? list|tree and? binary? tree?", ""),
    // Graphs.
    ("there will not be any multiple flight|edge|road between two city|vertex \
      / each pair of city|vertex have at most one road|edge connect them", "there are no repeated edges"),
    ("there be at least one path between any two vertex", "the graph is connected"),
    // Membership.
    ("@ and @ be|will? exist|be|present in @", "`count(P3, P1) >= 1` and `count(P3, P2) >= 1`"),
    ("@ be|will? exist|be|present|appear in @ / @ be a element of @", "`count(P2, P1) >= 1`"),
    // Distinct values.
    ("contain distinct value|integer sorted", "are distinct and sorted"),
    ("value|element|integer|number|string|word of|in each? @ [ @ ]", "characters of `P1[P2]`"),
    ("@ [ @ ] do? not contain|have any? duplicate|repeated element|value? / @ [ @ ] contain|have no duplicate|repeated element|value? \
      / @ [ @ ] contain|consist a? list? of? distinct integer|value|element|string|number", "characters of `P1[P2]` are distinct"),
    ("do not contain|have any? duplicate element|value|integer|string? / contain|have no duplicate element|value|integer|string? \
      / contain|consist only? of? only? all? distinct integer|value|element|string|number|word|coordinate", "are distinct"),
    ("there be no duplicate|repeated element|value|integer|string|word|number? in|on @", "`P1` are distinct"),
    ("duplicate|repeated highway|flight|connection|route", "repeated edges"),
    // Order.
    ("@ be sorted by", ""),
    ("be sorted in? ascending|increasing order? . / be lexicographically? sorted .", "is non-decreasing"),
    // Ranges and alphabets.
    ("be between [ / be the range [ / be in [", "is in the range ["),
    ("be equal to either", "is either"),
    ("english? letter ( lower|lowercase|upper|uppercase case? and|or lower|lowercase|upper|uppercase case? )", "letters"),
    ("consist of only? only? character|letter in|from", "consists of characters"),
    ("leading zero except for? the? zero itself", "leading zeros"),
    ("of only of", "of"),
    ("or ,", "or"),
    ("special character", "characters"),
    ("lower|lowercase case? english? character", "lowercase letters"),
    ("and ÷ or", "and"),
];

pub fn paraphrased(tokens: &[ProseToken]) -> Vec<ProseToken> {
    let reworded = parse(tokens, |cursor| {
        let mut reworded = Vec::new();
        while !cursor.is_done() {
            let start = *cursor;
            match cursor.choose(PARAPHRASES) {
                Some(wording) => reworded.extend(filled(wording, cursor.since(start))),
                None => reworded.extend(cursor.take_any().cloned()),
            }
        }
        Some(reworded)
    });
    reworded.unwrap_or_else(|| tokens.to_vec())
}

fn filled(wording: &str, taken: &[ProseToken]) -> Vec<ProseToken> {
    let names: Vec<&ProseToken> = taken.iter().filter(|token| token.kind == TokenKind::Name).collect();
    let mut tokens = tokenize_code(wording, &[], PlainNames::Never);
    for token in &mut tokens {
        let number = token.text.strip_prefix('P').and_then(|number| number.parse::<usize>().ok());
        if let Some(name) = number.and_then(|number| names.get(number - 1)) {
            token.text.clone_from(&name.text);
        }
    }
    tokens
}
