//! Names for the values that their sentence leaves unnamed, as in "Each line has $m$ integers".
//!
//! A constraint nearby often names them after all: "… The $j$-th of them is $a_{i,j}$ ($1 \le a_{i,j} \le 9$)".

use crate::import::english::{InputFact, PassageStep, ToldItem, ValueNoun};
use crate::import::facts::sentence::{ParsedSentence, ProseSection};
use crate::import::maths::{Expression, Operation, Variable};

pub struct Unnamed<'a> {
    sentences: &'a [ParsedSentence<'a>],
    taken: Vec<String>,
}

impl<'a> Unnamed<'a> {
    pub fn new(sentences: &'a [ParsedSentence<'a>]) -> Self {
        let steps = sentences.iter().flat_map(|sentence| &sentence.passage.steps);
        let items = steps.flat_map(|step| match step {
            PassageStep::Line(line) if line.is_explicit => &line.items[..],
            PassageStep::Form { items, .. } => items,
            _ => &[],
        });
        let names = items.flat_map(|item| &item.names).map(|name| name.name.clone());
        Self { sentences, taken: names.chain(["i".to_owned(), "j".to_owned()]).collect() }
    }

    /// One name, or one for each of a few numbers.
    pub fn names(&mut self, item: &ToldItem, sentence: usize) -> Vec<Variable> {
        let mut names = self.constrained(item, sentence);
        if item.count.as_ref().and_then(Expression::as_int) != Some(names.len() as i128) {
            let is_many = item.is_plural || item.noun == ValueNoun::Sequence;
            names.retain(|name| !is_many || !name.indices.is_empty());
            names.truncate(1);
        }
        if names.is_empty() {
            names.push(self.invented(item));
        }
        self.taken.extend(names.iter().map(|name| name.name.clone()));
        names
    }

    /// The names that no line has, in constraints from this sentence to the next line's, and in their section.
    fn constrained(&self, item: &ToldItem, sentence: usize) -> Vec<Variable> {
        let has_line = |it: &ParsedSentence| {
            it.passage.steps.iter().any(|step| matches!(step, PassageStep::Line(it) if it.is_explicit))
        };
        let sequel = self.sentences[sentence + 1..]
            .iter()
            .take_while(|it| it.section == ProseSection::Input && !has_line(it));
        let section = self.sentences.iter().filter(|it| it.section == ProseSection::Constraints);
        let nearby = std::iter::once(&self.sentences[sentence]).chain(sequel).chain(section);
        let facts = nearby.flat_map(|it| it.passage.reading.facts.iter().chain(&it.reading.facts));
        let mut names: Vec<Variable> = Vec::new();
        for name in facts.flat_map(|fact| subjects(fact, item.noun)) {
            if !self.taken.contains(&name.name)
                && !names.iter().any(|it| it.name == name.name && it.indices == name.indices)
            {
                names.push(name.clone());
            }
        }
        // A formula may put `r < R` where the line has `R r`.
        let tokens = &self.sentences[sentence].tokens;
        names.sort_by_key(|name| {
            tokens.iter().position(|token| token.text == name.name).unwrap_or(usize::MAX)
        });
        names
    }

    fn invented(&self, item: &ToldItem) -> Variable {
        let names: &[&str] = match item.noun {
            ValueNoun::Text => &["s", "t", "text", "word"],
            ValueNoun::Character if item.is_plural => &["s", "row", "t", "text"],
            ValueNoun::Character => &["c", "ch", "letter"],
            ValueNoun::Number if !item.is_plural => &["x", "y", "z", "value"],
            ValueNoun::Number | ValueNoun::Sequence => &["a", "b", "c", "d", "values"],
        };
        let unused = names.iter().find(|name| !self.taken.iter().any(|taken| taken == *name));
        let name = unused.map_or_else(|| format!("v{}", self.taken.len()), |name| (*name).to_owned());
        Variable { name, indices: Vec::new() }
    }
}

/// The names in a fact that could be those of such an item. For text, the `n` of `1 \le n \le 100` could not.
fn subjects(fact: &InputFact, noun: ValueNoun) -> Vec<&Variable> {
    match fact {
        InputFact::Holds(expr) if matches!(noun, ValueNoun::Text | ValueNoun::Character) => {
            let measured = expr.parts().into_iter().filter_map(|part| match part {
                Expression::Call(Operation::Abs | Operation::Length, texts) => texts.first()?.as_variable(),
                _ => part.as_variable().filter(|it| !it.indices.is_empty()),
            });
            measured.collect()
        }
        _ => fact.expr().map(Expression::variables).unwrap_or_default(),
    }
}
