//! The sentences of an input section that is written in prose: "Then $m$ lines follow, each with two integers".
//!
//! Their wordings are too many for a grammar of whole sentences, and samples can tell a wrong format from a
//! right one. So a sentence is scanned for the phrases that matter, and the words between them are set aside
//! to be searched for a restriction.

use super::clause::constraint;
use super::contents::{Item, bare_item, item, names};
use super::cues::may_restrict;
use super::description::{ValueNoun, description, modifier};
use super::fact::{Fact, Reading};
use super::predicate::predicates;
use super::subject::number;
use crate::import::maths::{Expr, Function, Variable, variable};
use crate::import::tokens::{Cursor, Token, TokenKind, parse};

/// One thing that a sentence says about the input's lines.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// So many lines follow, or so many groups of lines.
    Count(Expr),
    Line(Line),
    /// One form of a query, such as "1 $l$ $r$".
    Form {
        literal: String,
        items: Vec<Item>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub position: LinePosition,
    /// Whether the sentence speaks of a line, of the input or of a test case, as most do that describe one.
    pub is_explicit: bool,
    pub items: Vec<Item>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinePosition {
    /// "The first line", "each test case starts with"
    First,
    /// "The second line", "then follows"
    Next,
    /// "Each line", "the $i$-th of them"
    Each,
}

/// A sentence of the input section.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Passage {
    pub steps: Vec<Step>,
    /// What it says in parentheses. This is whole if the words that were set aside restrict nothing.
    pub reading: Reading,
}

const VERBS: &str =
    "contain|consist|have|hold|be|with|given|follow|followed|by|come|go|list|give|read|as|of|:|—";
/// What may stand between an array and the word "permutation", if it is to be one.
const ABOUT_ALL: &str =
    "—|,|:|the|a|given|initial|original|element|of|describe|denote|form|which|that|be|first|second";
const PLACES: &str = "line|input|case|test|follow|followed|given|them|description|query|row|set";

pub fn read_passage(tokens: &[Token]) -> Passage {
    let scan = |cursor: &mut Cursor| {
        let reading = Reading { is_whole: true, ..Reading::default() };
        let mut scanner =
            Scanner { passage: Passage { steps: Vec::new(), reading }, aside: Vec::new(), lead: 0 };
        scanner.scan(cursor);
        scanner.passage.reading.is_whole &= !may_restrict(&scanner.aside);
        Some(scanner.passage)
    };
    parse(tokens, scan).unwrap_or_default()
}

struct Scanner {
    passage: Passage,
    /// The tokens that no phrase took.
    aside: Vec<Token>,
    /// Where those of `aside` start that have come since the last line's contents.
    lead: usize,
}

impl Scanner {
    fn scan(&mut self, cursor: &mut Cursor) {
        let is_conditional = cursor.attempt(|it| self.take_typed_form(it)).is_none()
            && cursor.sees("if|otherwise|for example");
        while !cursor.is_done() {
            if cursor.sees("it be also? guaranteed") {
                return self.take_constraint(cursor);
            }
            let is_taken =
                self.take_form(cursor).is_some() || (!is_conditional && self.take_phrase(cursor).is_some());
            if !is_taken {
                self.aside.extend(cursor.take_any().cloned());
            }
        }
    }

    fn take_phrase(&mut self, cursor: &mut Cursor) -> Option<()> {
        cursor
            .attempt(|cursor| self.take_count(cursor))
            .or_else(|| cursor.attempt(|cursor| self.take_more_items(cursor)))
            .or_else(|| cursor.attempt(|cursor| self.take_line(cursor)))
            .or_else(|| cursor.attempt(|cursor| self.take_gloss(cursor)))
            .or_else(|| cursor.attempt(|cursor| self.take_parentheses(cursor)))
            .or_else(|| cursor.attempt(|cursor| self.take_meaning(cursor)))
    }

    fn lead(&self) -> &[Token] {
        &self.aside[self.lead..]
    }

    fn lead_has(&self, lemmas: &str) -> bool {
        self.lead().iter().any(|token| token.is(lemmas))
    }

    fn items(&mut self) -> Option<&mut Vec<Item>> {
        match self.passage.steps.last_mut()? {
            Step::Line(Line { items, .. }) | Step::Form { items, .. } => Some(items),
            Step::Count(_) => None,
        }
    }

    /// "$m$ lines", "$q$ queries follow"
    fn take_count(&mut self, cursor: &mut Cursor) -> Option<()> {
        let count = number(cursor).filter(|count| *count != Expr::Int(1) && count.as_name() != Some("i"))?;
        cursor.skip("next|follow|subsequent|greater|input|non|empty*");
        let is_announced = self.lead_has("next|follow|followed|then") || cursor.sees_later("follow");
        let noun = cursor.peek()?;
        let is_group =
            is_announced && noun.is_plural() && !count.is_constant() && item(&mut { *cursor }).is_none();
        if !noun.is("line") && !is_group {
            return None;
        }
        self.passage.steps.push(Step::Count(count));
        while self.aside.len() > self.lead && self.aside.pop_if(|it| it.is("consist|of|exactly")).is_some() {}
        Some(())
    }

    /// "contains two integers", after "the first line".
    fn take_line(&mut self, cursor: &mut Cursor) -> Option<()> {
        let is_later = matches!(self.passage.steps.last(), Some(Step::Line(_) | Step::Form { .. }));
        if is_later && !self.lead_has("line|second|third") {
            return None;
        }
        let last = self.aside.last();
        let has_verb = last.is_some_and(|token| token.is(VERBS));
        let is_led = has_verb || last.is_none_or(|token| token.is("line|then|next|,|each|first|input"));
        let is_genitive =
            matches!(self.lead(), [.., owner, of] if of.is("of") && !owner.is("consist|line|only"));
        if !is_led || is_genitive {
            return None;
        }
        let is_contained =
            last.is_some_and(|token| token.is("contain|have")) && self.lead_has("line|input|case");
        let first = match cursor.attempt(item) {
            Some(item) if has_verb || cursor.sees_later("follow|given") => item,
            None if is_contained => bare_item(cursor)?,
            _ => return None,
        };
        let is_explicit = self.lead_has(PLACES) || cursor.sees_later("follow|given");
        let line = Line { position: self.position(), is_explicit, items: vec![first] };
        self.passage.steps.push(Step::Line(line));
        if !is_later {
            self.aside.clear();
        }
        while self.aside.pop_if(|token| token.is(VERBS) || token.is("only")).is_some() {}
        self.lead = self.aside.len();
        Some(())
    }

    fn position(&self) -> LinePosition {
        let is_ordinal = |ordinals: &str| {
            let is_of_line =
                self.lead().windows(2).any(|pair| pair[0].is(ordinals) && pair[1].text == "line");
            is_of_line || (self.lead_has(ordinals) && !self.lead_has("th"))
        };
        if is_ordinal("first|begin|start") {
            LinePosition::First
        } else if is_ordinal("second|third|fourth|fifth|last") {
            LinePosition::Next
        } else if self.lead_has("each|th|both")
            || self.lead().iter().any(|it| it.is("line") && it.is_plural())
        {
            LinePosition::Each
        } else {
            LinePosition::Next
        }
    }

    /// "and a string $s$", "followed by $k$ integers"
    fn take_more_items(&mut self, cursor: &mut Cursor) -> Option<()> {
        if self.items()?.last()?.lacks_names()
            && let Some(more) = cursor.after(",|;? and / ,", last_names)
        {
            self.items()?.last_mut()?.names.extend(more);
            self.lead = self.aside.len();
            return Some(());
        }
        let is_glossed = !self.lead().is_empty();
        let is_sequel =
            cursor.skip(",? and? followed by / ,|;? and? then follow|come|go? / ,? and? after that ,?");
        // "An integer $n$, the length of the array $a$"
        let is_apposition = cursor.sees(", the");
        if !is_sequel {
            cursor.eat(",? and / ,")?;
        }
        let is_definite = cursor.sees("the");
        let next = match cursor.attempt(item) {
            Some(item) if is_sequel || !is_glossed => item,
            Some(item) if !is_definite && !item.names.is_empty() && item.noun == ValueNoun::Number => item,
            None if !is_glossed && is_definite && !is_apposition => bare_item(cursor)?,
            None if !is_glossed => Item::named(last_names(cursor)?),
            _ => return None,
        };
        // "… — the length of the array and number $k$" only names one of them again.
        if self.items()?.iter().flat_map(|item| &item.names).any(|known| next.names.contains(known)) {
            return None;
        }
        self.items()?.push(next);
        self.lead = self.aside.len();
        Some(())
    }

    /// What the words after an item add to it: "— a permutation of 1 to $n$", "consisting of digits".
    fn take_gloss(&mut self, cursor: &mut Cursor) -> Option<()> {
        let is_adjacent =
            self.lead().iter().all(|token| token.is(",|—|:|that|which|and|each|be|of|them|all"));
        let is_about_all = self.lead().iter().all(|token| token.is(ABOUT_ALL));
        let item = self.items()?.last_mut()?;
        let is_text = matches!(item.noun, ValueNoun::Text | ValueNoun::Character);
        let is_many = item.is_plural || item.noun == ValueNoun::Sequence;
        let facts = if is_many && is_about_all && cursor.skip("permutation") {
            vec![Fact::subject_keeps(Function::Permutation)]
        } else if is_adjacent && cursor.sees("a") {
            description(cursor)?
        } else if is_adjacent
            || (is_text && cursor.sees("consist|contain|of|with"))
            || (is_many && cursor.sees("in"))
        {
            cursor.attempt(modifier).or_else(|| predicates(cursor))?
        } else {
            return None;
        };
        item.facts.extend(facts);
        Some(())
    }

    /// "the number of distinct primes". Such words say what a value means, however much they sound like a rule.
    fn take_meaning(&mut self, cursor: &mut Cursor) -> Option<()> {
        self.items()?;
        self.aside.last().filter(|token| token.is("—|,|:|and|be|denote"))?;
        cursor.eat("the? total|maximum|minimum? number|amount|count|length|size|index of")?;
        let is_meaning = |token: &Token| !token.is(",|;|(|and|followed|then|line|exceed|<=|<");
        while cursor.take_if(is_meaning).is_some() {}
        Some(())
    }

    fn take_parentheses(&mut self, cursor: &mut Cursor) -> Option<()> {
        let mut inside = cursor.parentheses()?;
        let tokens = inside.rest();
        let reading = constraint(&mut inside);
        // "$a_i$ ($a_i = 0$ if the cell is empty)" explains, and "$(x, y)$" is a point.
        let has_formula = tokens.iter().any(|token| token.is("<=|<|>=|>|=|!=|∈"));
        self.passage.reading.is_whole &= reading.is_whole || !(has_formula || may_restrict(tokens));
        self.passage.reading.facts.extend(reading.facts);
        Some(())
    }

    fn take_constraint(&mut self, cursor: &mut Cursor) {
        let reading = constraint(cursor);
        self.passage.reading.is_whole &= reading.is_whole;
        self.passage.reading.facts.extend(reading.facts);
    }

    /// "If $t = 1$, then the next two integers are $x$ and $y$", "If $t = 2$, an integer $k$ follows"
    fn take_typed_form(&mut self, cursor: &mut Cursor) -> Option<()> {
        cursor.after("if", variable)?;
        let literal = cursor.after("=", |cursor| cursor.take_any())?.text.clone();
        let is_announced = cursor.sees_later("follow|followed|next|remaining|rest / line contain");
        while cursor
            .take_if(|it| it.is(",") || (it.kind == TokenKind::Word && !it.is("integer|number")))
            .is_some()
        {}
        cursor.eat("integer|number be|follow? :?")?;
        let items = vec![Item::named(names(cursor)?)];
        if !is_announced {
            return None;
        }
        self.passage.steps.push(Step::Form { literal, items });
        Some(())
    }

    /// "`1 l r`", "\"2 $x$\"", or "$3$ —" at the start of a list's item.
    fn take_form(&mut self, cursor: &mut Cursor) -> Option<()> {
        let is_start = self.aside.iter().all(|token| token.is("\"")) && self.passage.steps.is_empty();
        let is_led =
            self.aside.last().is_some_and(|token| token.is("\"|:|form|format|either|or|as|line|like"));
        let (literal, names) = cursor.attempt(|cursor| {
            let is_code = cursor.peek()?.kind == TokenKind::Quoted;
            let (literal, names) = query_form(cursor)?;
            let is_sure = if names.is_empty() {
                is_start && cursor.sees("\"? —|:")
            } else {
                is_start || is_led || is_code
            };
            is_sure.then_some((literal, names))
        })?;
        let items = if names.is_empty() { Vec::new() } else { vec![Item::named(names)] };
        self.passage.steps.push(Step::Form { literal, items });
        self.lead = self.aside.len();
        Some(())
    }
}

/// Names that do not go on to be a clause's subject, as in "$n$ is the length".
fn last_names(cursor: &mut Cursor) -> Option<Vec<Variable>> {
    let names = names(cursor)?;
    (cursor.is_done() || cursor.sees("(|—|,|.|:|;|and|where|separated")).then_some(names)
}

/// A literal and the names after it, which may all be one piece of code.
fn query_form(cursor: &mut Cursor) -> Option<(String, Vec<Variable>)> {
    let first = cursor.take_if(|it| {
        matches!(it.kind, TokenKind::Number | TokenKind::Quoted) || it.is("+|-|!") || it.text == "?"
    })?;
    let mut words = first.text.split_whitespace();
    let literal = words.next()?.to_owned();
    let name = |word: &str| {
        let is_name = word.len() <= 3 && word.chars().all(|c| c.is_ascii_alphabetic());
        is_name.then(|| Variable { name: word.to_owned(), indices: Vec::new() })
    };
    let mut names: Vec<Variable> = words.map(name).collect::<Option<_>>()?;
    while let Some(name) = cursor.attempt(variable) {
        names.push(name);
    }
    // "$2n$ lines" and "$2k + 1$" are arithmetic.
    let is_arithmetic = cursor.sees("line|+|-|×|^|th|<=|=") || item(&mut { *cursor }).is_some();
    (!is_arithmetic).then_some((literal, names))
}
