//! Where each value of an input stands.
//!
//! A statement draws its format in a preformatted block, or tells it in prose. Either leaves things open, such
//! as whether a grid's cells have spaces between them. The readers mark each such choice, and the likeliest
//! format that reads every sample is taken.

mod choices;
mod display;
mod dots;
mod entries;
mod naming;
mod pictured;
mod samples;
pub mod symbols;
mod told;
mod unnamed;

pub use display::QUERY_TYPE;

use super::sentence::ParsedSentence;
use crate::import::english::{InputFact, Quality};
use crate::import::maths::{Expression, Variable};
use crate::import::prose::Prose;

/// More values than any real format has. Every later step is at least quadratic in their number.
const MAX_FIELDS: usize = 64;

#[derive(Debug, Clone, PartialEq)]
pub struct InputFormat {
    pub rows: Vec<FormatRow>,
    /// In the order of the input.
    pub fields: Vec<InputField>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum FormatRow {
    Line(Vec<LineCell>),
    Repeat {
        count: Expression,
        rows: Vec<FormatRow>,
    },
    /// Each branch starts with a literal.
    Either(Vec<Vec<FormatRow>>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum LineCell {
    Literal(String),
    /// An index into [`InputFormat::fields`].
    Field(usize),
}

/// A named value, or a named array of them.
#[derive(Debug, Clone, PartialEq)]
pub struct InputField {
    /// As the statement writes it. A subscript that runs is an [`Expression::Span`].
    pub symbol: Variable,
    pub shape: FieldShape,
    /// The sentence that brought it in, and what that says of it.
    pub sentence: Option<usize>,
    pub facts: Vec<InputFact>,
    /// As `judge.toml` writes it.
    pub name: String,
    /// The blocks around it, from the outermost.
    pub blocks: Vec<Enclosure>,
    /// The first field of its line.
    pub line: usize,
    /// Its values in the samples.
    pub tokens: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum FieldShape {
    Single,
    Array(Expression),
    /// Text whose characters the statement names one by one, and its length.
    Characters(Expression),
    /// Text that may hold spaces.
    WholeLine,
}

/// A `repeat` or a branch of an `either`.
#[derive(Debug, Clone, PartialEq)]
pub struct Enclosure {
    /// The branches of one `either` have the same.
    pub id: usize,
    pub kind: EnclosureKind,
}

#[derive(Debug, Clone, PartialEq)]
pub enum EnclosureKind {
    Repeat(Expression),
    /// Its number, from 1.
    Branch(usize),
}

impl InputField {
    pub fn new(symbol: Variable, shape: FieldShape) -> Self {
        let (facts, name, blocks, tokens) = Default::default();
        Self { symbol, shape, sentence: None, facts, name, blocks, line: 0, tokens }
    }

    pub fn expr(&self) -> Expression {
        Expression::name(&self.name)
    }

    /// Whether its own sentence or its samples show it to be text.
    pub fn looks_like_text(&self) -> bool {
        let says_so =
            |fact: &InputFact| matches!(fact, InputFact::Is(_, Quality::Text | Quality::Alphabet(_)));
        self.facts.iter().any(says_so) || self.tokens.iter().any(|token| token.parse::<f64>().is_err())
    }

    pub fn is_array(&self) -> bool {
        matches!(self.shape, FieldShape::Array(_))
    }

    /// The count of the innermost `repeat` around it.
    pub fn rounds(&self) -> Option<&Expression> {
        self.blocks.iter().rev().find_map(|block| match &block.kind {
            EnclosureKind::Repeat(count) => Some(count),
            EnclosureKind::Branch(_) => None,
        })
    }

    /// How many values it has in a row: on its line, or else on the lines that repeat.
    pub fn count(&self) -> Option<&Expression> {
        match &self.shape {
            FieldShape::Array(count) => Some(count),
            _ => self.rounds(),
        }
    }

    pub fn branch(&self) -> Option<usize> {
        self.blocks.iter().find_map(|block| match block.kind {
            EnclosureKind::Branch(number) => Some(number),
            EnclosureKind::Repeat(_) => None,
        })
    }

    /// Whether it has one value wherever `inner` has one.
    pub fn encloses(&self, inner: &Self) -> bool {
        inner.blocks.starts_with(&self.blocks)
    }
}

impl InputFormat {
    /// The format that the input section gives, if every sample can be read by it.
    pub fn find(prose: &Prose, sentences: &[ParsedSentence]) -> Option<Self> {
        let reads_samples = |(rows, fields): (Vec<FormatRow>, Vec<InputField>)| {
            if fields.is_empty() || fields.len() > MAX_FIELDS {
                return None;
            }
            samples::read(naming::name(rows, fields)?, &prose.samples)
        };
        let from_pictures = |pictures: &[pictured::Picture]| {
            choices::search(|choices| reads_samples(pictured::sketch(pictures, choices)?))
        };
        let pictures = pictured::blocks(&prose.input);
        let with_listed_forms = || match &pictures[..] {
            [whole] => {
                let forms = pictured::listed_forms(prose.legend.iter().chain(&prose.input));
                from_pictures(&[vec![whole.clone()], forms].concat())
            }
            _ => None,
        };
        from_pictures(&pictures)
            .or_else(with_listed_forms)
            .or_else(|| choices::search(|choices| reads_samples(told::sketch(sentences, choices)?)))
    }

    pub fn field(&self, name: &str) -> Option<&InputField> {
        self.fields.iter().find(|field| field.name == name)
    }
}
