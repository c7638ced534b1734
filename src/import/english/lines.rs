//! The sentences of an input section that is written in prose: "Then $m$ lines follow, each with two integers".
//!
//! Their wordings are too many for a grammar of whole sentences, and samples can tell a wrong format from a
//! right one. So a sentence is scanned for the phrases that matter, and the words between them are set aside
//! to be searched for a restriction.

use super::clause::constraint;
use super::contents::{ToldItem, bare_item, item, names};
use super::cues::{may_restrict, mentions};
use super::description::{ValueNoun, description, modifier};
use super::fact::{InputFact, Reading};
use super::forms::{conditional_form, spelled_form};
use super::passage::{LineDescription, LinePosition, Passage, PassageStep};
use super::predicate::predicates;
use super::subject::number;
use crate::import::maths::{Expression, Operation, Variable};
use crate::import::tokens::{ProseToken, TokenCursor, parse};

const VERBS: &str =
    "contain|consist|have|hold|be|with|given|follow|followed|by|come|go|list|give|read|as|of|:|—";
/// What may stand between an array and the word "permutation", if it is to be one.
const ABOUT_ALL: &str =
    "—|,|:|the|a|given|initial|original|element|of|describe|denote|form|which|that|be|first|second";
const PLACES: &str = "line|input|case|test|follow|followed|given|them|description|query|row|set";

pub fn read_passage(tokens: &[ProseToken]) -> Passage {
    let scan = |cursor: &mut TokenCursor| {
        let reading = Reading { is_whole: true, ..Reading::default() };
        let mut scanner =
            PassageScanner { passage: Passage { steps: Vec::new(), reading }, aside: Vec::new(), lead: 0 };
        scanner.scan(cursor);
        scanner.passage.reading.is_whole &= !may_restrict(&scanner.aside);
        Some(scanner.passage)
    };
    parse(tokens, scan).unwrap_or_default()
}

struct PassageScanner {
    passage: Passage,
    /// The tokens that no phrase took.
    aside: Vec<ProseToken>,
    /// Where those of `aside` start that have come since the last line's contents.
    lead: usize,
}

impl PassageScanner {
    fn scan(&mut self, cursor: &mut TokenCursor) {
        self.passage.steps.extend(cursor.attempt(conditional_form));
        let is_conditional = self.passage.steps.is_empty() && cursor.sees("if|otherwise|for example");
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
        // "The second line contains the moods of the knights."
        let is_one_line =
            self.position() != LinePosition::Each && mentions(&self.aside, "line of? the? input? contain");
        if self.passage.steps.is_empty() && is_one_line && !is_conditional {
            self.passage.steps.push(PassageStep::Line(LineDescription {
                position: self.position(),
                is_explicit: true,
                items: Vec::new(),
            }));
        }
    }

    fn take_phrase(&mut self, cursor: &mut TokenCursor) -> Option<()> {
        cursor
            .attempt(|cursor| self.take_count(cursor))
            .or_else(|| cursor.attempt(|cursor| self.take_more_items(cursor)))
            .or_else(|| cursor.attempt(|cursor| self.take_line(cursor)))
            .or_else(|| cursor.attempt(|cursor| self.take_gloss(cursor)))
            .or_else(|| cursor.attempt(|cursor| self.take_parentheses(cursor)))
            .or_else(|| cursor.attempt(|cursor| self.take_meaning(cursor)))
    }

    fn lead(&self) -> &[ProseToken] {
        &self.aside[self.lead..]
    }

    fn lead_has(&self, lemmas: &str) -> bool {
        self.lead().iter().any(|token| token.is(lemmas))
    }

    fn items(&mut self) -> Option<&mut Vec<ToldItem>> {
        match self.passage.steps.last_mut()? {
            PassageStep::Line(LineDescription { items, .. }) | PassageStep::Form { items, .. } => Some(items),
            PassageStep::Count(_) => None,
        }
    }

    /// "$m$ lines", "$q$ queries follow"
    fn take_count(&mut self, cursor: &mut TokenCursor) -> Option<()> {
        let count =
            number(cursor).filter(|count| *count != Expression::Int(1) && count.as_name() != Some("i"))?;
        cursor.skip("next|follow|subsequent|greater|input|non|empty*");
        let is_announced = self.lead_has("next|follow|followed|then") || cursor.sees_later("follow");
        let noun = cursor.peek()?;
        let is_group =
            is_announced && noun.is_plural() && !count.is_constant() && item(&mut { *cursor }).is_none();
        if !noun.is("line") && !is_group {
            return None;
        }
        self.passage.steps.push(PassageStep::Count(count));
        while self.aside.len() > self.lead && self.aside.pop_if(|it| it.is("consist|of|exactly")).is_some() {}
        Some(())
    }

    /// "contains two integers", after "the first line".
    fn take_line(&mut self, cursor: &mut TokenCursor) -> Option<()> {
        let is_later =
            matches!(self.passage.steps.last(), Some(PassageStep::Line(_) | PassageStep::Form { .. }));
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
        let line = LineDescription { position: self.position(), is_explicit, items: vec![first] };
        self.passage.steps.push(PassageStep::Line(line));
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
    fn take_more_items(&mut self, cursor: &mut TokenCursor) -> Option<()> {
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
            None if !is_glossed => ToldItem::named(last_names(cursor)?),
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
    fn take_gloss(&mut self, cursor: &mut TokenCursor) -> Option<()> {
        let is_adjacent =
            self.lead().iter().all(|token| token.is(",|—|:|that|which|and|each|be|of|them|all"));
        let is_about_all = self.lead().iter().all(|token| token.is(ABOUT_ALL));
        let item = self.items()?.last_mut()?;
        let is_text = matches!(item.noun, ValueNoun::Text | ValueNoun::Character);
        let is_many = item.is_plural || item.noun == ValueNoun::Sequence;
        let facts = if is_many && is_about_all && cursor.skip("permutation") {
            vec![InputFact::subject_keeps(Operation::Permutation)]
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
    fn take_meaning(&mut self, cursor: &mut TokenCursor) -> Option<()> {
        self.items()?;
        self.aside.last().filter(|token| token.is("—|,|:|and|be|denote"))?;
        cursor.eat("the? total|maximum|minimum? number|amount|count|length|size|index of")?;
        let is_meaning = |token: &ProseToken| !token.is(",|;|(|and|followed|then|line|exceed|<=|<");
        while cursor.take_if(is_meaning).is_some() {}
        Some(())
    }

    fn take_parentheses(&mut self, cursor: &mut TokenCursor) -> Option<()> {
        let mut inside = cursor.parentheses()?;
        let tokens = inside.rest();
        let reading = constraint(&mut inside);
        // "$a_i$ ($a_i = 0$ if the cell is empty)" explains, and "$(x, y)$" is a point.
        let has_formula = tokens.iter().any(|token| token.is("<=|<|>=|>|=|!=|∈"));
        self.passage.reading.is_whole &= reading.is_whole || !(has_formula || may_restrict(tokens));
        self.passage.reading.facts.extend(reading.facts);
        Some(())
    }

    fn take_constraint(&mut self, cursor: &mut TokenCursor) {
        let reading = constraint(cursor);
        self.passage.reading.is_whole &= reading.is_whole;
        self.passage.reading.facts.extend(reading.facts);
    }

    fn take_form(&mut self, cursor: &mut TokenCursor) -> Option<()> {
        let is_start = self.aside.iter().all(|token| token.is("\"")) && self.passage.steps.is_empty();
        self.passage.steps.push(cursor.attempt(|it| spelled_form(it, is_start, self.aside.last()))?);
        self.lead = self.aside.len();
        Some(())
    }
}

/// Names that do not go on to be a clause's subject, as in "$n$ is the length".
fn last_names(cursor: &mut TokenCursor) -> Option<Vec<Variable>> {
    let names = names(cursor)?;
    (cursor.is_done() || cursor.sees("(|—|,|.|:|;|and|where|separated")).then_some(names)
}
