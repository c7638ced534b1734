//! What a sentence says, before it is known what its names stand for.
//!
//! The grammar gives facts, and not constraints, because a later bullet may still explain a name.

use crate::model::{Signature, Type, Value};
use crate::schema::{CharSet, Expr, Order, Shape};

/// A parameter or, at a depth of 1 or more, each of its elements or theirs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ParamPart {
    pub param: usize,
    pub depth: usize,
}

impl ParamPart {
    pub fn whole(param: usize) -> Self {
        Self { param, depth: 0 }
    }

    pub fn name(self, signature: &Signature) -> &str {
        &signature.params[self.param].name
    }

    pub fn ty(self, signature: &Signature) -> Option<&Type> {
        (0..self.depth).try_fold(&signature.params[self.param].ty, |ty, _| ty.element())
    }

    pub fn elements(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    pub fn holder(self) -> Option<Self> {
        Some(Self { depth: self.depth.checked_sub(1)?, ..self })
    }

    pub fn is_number(self, signature: &Signature) -> bool {
        matches!(self.ty(signature), Some(Type::Int | Type::Long | Type::Double))
    }

    /// The characters in it, however deep.
    pub fn characters(self, signature: &Signature) -> Option<Self> {
        match self.ty(signature)? {
            Type::Char => Some(self),
            _ => self.elements().characters(signature),
        }
    }
}

/// Something that a constraint can put bounds on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ParamMeasure {
    Value(ParamPart),
    Length(ParamPart),
    Count(ParamPart, char),
}

impl ParamMeasure {
    pub fn place(self) -> ParamPart {
        match self {
            Self::Value(place) | Self::Length(place) | Self::Count(place, _) => place,
        }
    }

    /// The measure that a bound names, if it is only a name. Besides a bound's own names, that may
    /// be a grid's [`width`].
    pub fn named(bound: &Expr, signature: &Signature) -> Option<Self> {
        let place = |name: &str| signature.position(name).map(ParamPart::whole);
        match bound {
            Expr::Param(name) => match name.strip_suffix("[]") {
                Some(grid) => Some(Self::Length(place(grid)?.elements())),
                None => place(name).map(Self::Value),
            },
            Expr::Length(name) => place(name).map(Self::Length),
            Expr::Element(name) => Some(Self::Value(place(name)?.elements())),
            _ => None,
        }
    }

    /// How a bound would name this. To name the length of each row is to say that all have one.
    pub fn name(self, signature: &Signature) -> Option<Expr> {
        let name = self.place().name(signature).to_owned();
        match (self, self.place().depth) {
            (Self::Value(place), _) if !place.is_number(signature) => None,
            (Self::Value(_), 0) => Some(Expr::Param(name)),
            (Self::Value(_), 1) => Some(Expr::Element(name)),
            (Self::Length(_), 0) => Some(Expr::Length(name)),
            (Self::Length(_), 1) => Some(width(&name)),
            _ => None,
        }
    }
}

/// The length that all rows of a grid share. A constraint cannot name it, so it must be resolved.
fn width(grid: &str) -> Expr {
    Expr::Param(format!("{grid}[]"))
}

/// The length of a grid's first row. It is the width only if the grid is said to be rectangular.
pub fn first_length(grid: &str) -> Expr {
    Expr::Param(format!("{grid}[0]"))
}

pub fn is_width(bound: &Expr) -> bool {
    matches!(bound, Expr::Param(name) if name.ends_with("[]"))
}

/// Whether this is `i`, an element's position.
pub fn is_index(bound: &Expr, signature: &Signature) -> bool {
    matches!(bound, Expr::Param(name) if name == "i" && signature.position(name).is_none())
}

/// What a sentence is about.
#[derive(Debug, Clone, PartialEq)]
pub enum Subject {
    Measure(ParamMeasure),
    /// Arithmetic, or a name that is no parameter's.
    Formula(Expr),
}

impl Subject {
    pub fn place(&self) -> Option<ParamPart> {
        match self {
            Self::Measure(ParamMeasure::Value(place)) => Some(*place),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    AtLeast,
    AtMost,
    Exactly,
}

impl Relation {
    /// The same relation, seen from its other side.
    pub fn flipped(self) -> Self {
        match self {
            Self::AtLeast => Self::AtMost,
            Self::AtMost => Self::AtLeast,
            Self::Exactly => Self::Exactly,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    Compare(Subject, Relation, Expr),
    /// "where N is the number of elements in a"
    Define(Expr, Expr),
    /// Two numbers that the other bullets must show to be equal, for this one to be read rightly.
    Presume(Expr, Expr),
    Has(ParamPart, Property),
}

impl Fact {
    pub fn place(&self) -> Option<ParamPart> {
        match self {
            Self::Compare(Subject::Measure(measure), ..) => Some(measure.place()),
            Self::Has(place, _) => Some(*place),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Property {
    Chars(CharSet),
    /// "1 to 50 digits" gives an alphabet, unless a wider one shows that it counts digits.
    ImpliedChars(CharSet),
    /// A string's "elements" are its characters, if its alphabet has nothing to separate longer ones.
    Unseparated,
    OneOf(Vec<Value>),
    Distinct,
    Sorted(Order),
    /// "Increasing" may or may not allow ties, so it is clear only of distinct elements.
    Monotone(Order),
    Shape(Shape),
    Diagonal(Value),
}

/// The places that the subjects are, if all are.
pub fn places(subjects: &[Subject]) -> Option<Vec<ParamPart>> {
    subjects.iter().map(Subject::place).collect()
}

pub fn measured(places: &[ParamPart], measure: impl Fn(ParamPart) -> ParamMeasure) -> Vec<Subject> {
    places.iter().map(|place| Subject::Measure(measure(*place))).collect()
}

pub fn all_have(places: &[ParamPart], property: &Property) -> Vec<Fact> {
    places.iter().map(|place| Fact::Has(*place, property.clone())).collect()
}
