//! The tree of a formula, and ways to walk it.

#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Int(i128),
    Real(f64),
    Text(String),
    Variable(Variable),
    /// Values that the statement points at with a word, where it could have named them.
    Noun(Referent),
    /// Every integer from the first to the last. `a_1, \ldots, a_n` is `a` with one of these for an index.
    Span(Box<[Expression; 2]>),
    Binary(Infix, Box<[Expression; 2]>),
    Call(Operation, Vec<Expression>),
}

/// A name with its subscripts, such as `a_{i,j}`.
#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    pub name: String,
    pub indices: Vec<Expression>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Referent {
    /// "the string", "each character": the text that was described last.
    Text,
    /// "all strings": every text of the input.
    AllTexts,
    /// "these numbers", "they": the values that were described last.
    Values,
    /// "all numbers in the input"
    AllNumbers,
    /// Which of its forms a query has, from 1.
    QueryType,
    /// What a description is about, until that is known: "an integer between 1 and 9".
    Subject,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Infix {
    Add,
    Subtract,
    Multiply,
    /// Exact, as in mathematics.
    Divide,
    /// Rounded down.
    Quotient,
    Remainder,
    Power,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
    Implies,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Min,
    Max,
    Gcd,
    /// `|x|`: the length of a text, or the absolute value of a number.
    Abs,
    Length,
    /// Over an array, or over the lines that repeat.
    Sum,
    /// Over all test cases.
    Total,
    /// How often the second argument occurs in the first.
    Count,
    /// Each character of a text.
    Characters,
    /// `(x, y)`
    Tuple,
    Not,
    Prime,
    Distinct,
    Sorted,
    Permutation,
    Tree,
    Forest,
    Connected,
    Simple,
    SimpleDirected,
    Dag,
    SearchTree,
    FullTree,
    CompleteTree,
}

impl Infix {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Equal | Self::Unequal)
    }
}

impl Expression {
    pub const SUBJECT: Self = Self::Noun(Referent::Subject);

    pub fn name(name: &str) -> Self {
        Self::Variable(Variable { name: name.to_owned(), indices: Vec::new() })
    }

    pub fn span(first: Self, last: Self) -> Self {
        Self::Span(Box::new([first, last]))
    }

    pub fn binary(self, operator: Infix, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    pub fn apply(self, function: Operation) -> Self {
        Self::Call(function, vec![self])
    }

    /// The operands with an operator between each two. `None` if there are none.
    pub fn join(operator: Infix, operands: impl IntoIterator<Item = Self>) -> Option<Self> {
        operands.into_iter().reduce(|left, right| left.binary(operator, right))
    }

    /// The reverse of [`Expression::join`].
    pub fn operands(&self, operator: Infix) -> Vec<&Self> {
        match self.sides(operator) {
            Some(sides) => sides.iter().flat_map(|side| side.operands(operator)).collect(),
            None => vec![self],
        }
    }

    pub fn sides(&self, operator: Infix) -> Option<&[Self; 2]> {
        match self {
            Self::Binary(own, sides) if *own == operator => Some(sides),
            _ => None,
        }
    }

    pub fn as_variable(&self) -> Option<&Variable> {
        match self {
            Self::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// The name, if this is one without subscripts.
    pub fn as_name(&self) -> Option<&str> {
        self.as_variable().filter(|it| it.indices.is_empty()).map(|it| it.name.as_str())
    }

    pub fn as_int(&self) -> Option<i128> {
        match self {
            Self::Int(n) => Some(*n),
            _ => None,
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Variable(Variable { indices: children, .. }) | Self::Call(_, children) => children,
            Self::Span(sides) | Self::Binary(_, sides) => sides.as_slice(),
            _ => &[],
        }
    }

    pub fn children_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Variable(Variable { indices: children, .. }) | Self::Call(_, children) => children,
            Self::Span(sides) | Self::Binary(_, sides) => sides.as_mut_slice(),
            _ => &mut [],
        }
    }

    /// The same node, with what `change` makes of each child.
    pub fn map(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        let mut changed = self.clone();
        for child in changed.children_mut() {
            *child = change(child);
        }
        changed
    }

    /// [`Expression::map`], for a change that may fail.
    pub fn try_map(&self, mut change: impl FnMut(&Self) -> Option<Self>) -> Option<Self> {
        let mut changed = self.clone();
        for child in changed.children_mut() {
            *child = change(child)?;
        }
        Some(changed)
    }

    /// The expression and all that is within it, subscripts too.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            parts.extend(part.children());
            next += 1;
        }
        parts
    }

    pub fn variables(&self) -> Vec<&Variable> {
        self.parts().into_iter().filter_map(Self::as_variable).collect()
    }

    pub fn is_constant(&self) -> bool {
        !self.parts().iter().any(|part| matches!(part, Self::Variable(_) | Self::Noun(_)))
    }

    /// With `new` wherever `old` stood.
    pub fn replace(&self, old: &Self, new: &Self) -> Self {
        if self == old { new.clone() } else { self.map(|child| child.replace(old, new)) }
    }
}
