//! What a statement says about its input, whichever site and markup it came from.
//!
//! This is all that the reading of formats and constraints gets to see, so it knows nothing of HTML or of
//! sites. In every text, maths is TeX between single `$` signs, a dollar is `\$`, and code stands between
//! backticks. A picture is `$\picture$`, and what a copy has made doubtful is `$\ambiguous{…}$`.

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prose {
    /// The story and the task, before the other sections.
    pub legend: Vec<Block>,
    pub input: Vec<Block>,
    /// Empty on Codeforces, which has its constraints in `input`.
    pub constraints: Vec<Block>,
    pub samples: Vec<Sample>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Block {
    /// One line, with single spaces.
    Paragraph(String),
    /// One line too. The items of an inner list follow their parent, at a `depth` one greater.
    Item { depth: usize, text: String },
    /// Lines as they are written, with no blank one at either end.
    Preformatted(String),
}

impl Block {
    pub fn text(&self) -> &str {
        match self {
            Self::Paragraph(text) | Self::Item { text, .. } | Self::Preformatted(text) => text,
        }
    }
}

/// An example's input and its answer. Each ends with a line feed, unless it is empty.
#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    pub input: String,
    pub output: String,
}
