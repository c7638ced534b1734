//! What a `params` table says, as plain data: it is read from TOML, written as TOML, and built by `judge import`.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::{CharSet, Expr, Number, Value};

/// The constraint on each name that has one.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Constraints(pub BTreeMap<String, Constraint>);

/// What one value must satisfy. The elements of text are its characters.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Constraint {
    /// Each row of an array of arrays is one value of each of these names.
    pub columns: Vec<String>,
    /// A number lies within these.
    pub range: Option<Bounds>,
    /// A real number has at most so many digits after its point.
    pub decimals: Option<u8>,
    /// The number of elements lies within these.
    pub length: Option<Bounds>,
    /// Every character in the value, at any depth, is one of these.
    pub chars: Option<CharSet>,
    /// This regular expression matches the whole text.
    pub pattern: Option<String>,
    /// In a format, the text is the rest of its line, and not one token.
    pub line: bool,
    /// The value is one of these.
    pub one_of: Option<Vec<Value>>,
    /// How often each character occurs in the value, at any depth.
    pub counts: BTreeMap<char, Bounds>,
    /// No two elements are equal.
    pub distinct: bool,
    /// Equal neighbours are allowed unless `distinct` is set too.
    pub sorted: Option<Order>,
    pub shape: Option<Shape>,
    /// Every cell on a square grid's main diagonal is this.
    pub diagonal: Option<Value>,
    /// What every element of an array must satisfy.
    pub each: Option<Box<Constraint>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Ascending,
    Descending,
}

impl Order {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ascending => "ascending",
            Self::Descending => "descending",
        }
    }
}

/// The form of a grid. Each implies those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Rectangular,
    Square,
    Symmetric,
}

impl Shape {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rectangular => "rectangular",
            Self::Square => "square",
            Self::Symmetric => "symmetric",
        }
    }
}

impl Constraint {
    #[rustfmt::skip]
    pub const KEYS: [&str; 14] = [
        "columns", "range", "decimals", "length", "chars", "pattern", "line", "one_of", "counts", "distinct", "sorted", "shape",
        "diagonal", "each",
    ];

    /// The shape that is asked for, or implied by a diagonal.
    pub fn grid_shape(&self) -> Option<Shape> {
        if self.diagonal.is_some() { self.shape.max(Some(Shape::Square)) } else { self.shape }
    }

    fn or(self, other: Self) -> Self {
        Self {
            columns: if self.columns.is_empty() { other.columns } else { self.columns },
            range: self.range.or(other.range),
            decimals: self.decimals.or(other.decimals),
            length: self.length.or(other.length),
            chars: self.chars.or(other.chars),
            pattern: self.pattern.or(other.pattern),
            line: self.line || other.line,
            one_of: self.one_of.or(other.one_of),
            counts: other.counts.into_iter().chain(self.counts).collect(),
            distinct: self.distinct || other.distinct,
            sorted: self.sorted.or(other.sorted),
            shape: self.shape.max(other.shape),
            diagonal: self.diagonal.or(other.diagonal),
            each: match (self.each, other.each) {
                (Some(own), Some(other)) => Some(Box::new(own.or(*other))),
                (own, other) => own.or(other),
            },
        }
    }
}

impl Constraints {
    /// These constraints, with every key that they leave open taken from `others`.
    pub fn or(mut self, others: Self) -> Self {
        for (name, other) in others.0 {
            let own = self.0.remove(&name).unwrap_or_default();
            self.0.insert(name, own.or(other));
        }
        self
    }
}

/// An inline table, as `judge.toml` spells it.
impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| Value::Str(text.to_owned()).to_string();
        let flag = |is_set: bool| if is_set { Some("true".to_owned()) } else { None };
        let counts: Vec<_> =
            self.counts.iter().map(|(c, bounds)| format!("{} = {bounds}", Value::Char(*c))).collect();
        let columns: Vec<_> = self.columns.iter().cloned().map(Value::Str).collect();
        let values: [_; Self::KEYS.len()] = [
            if columns.is_empty() { None } else { Some(Value::Array(columns).to_string()) },
            self.range.as_ref().map(Bounds::to_string),
            self.decimals.map(|decimals| decimals.to_string()),
            self.length.as_ref().map(Bounds::to_string),
            self.chars.as_ref().map(|chars| quoted(&chars.to_string())),
            self.pattern.as_deref().map(quoted),
            flag(self.line),
            self.one_of.clone().map(|values| Value::Array(values).to_string()),
            if counts.is_empty() { None } else { Some(format!("{{ {} }}", counts.join(", "))) },
            flag(self.distinct),
            self.sorted.map(|order| quoted(order.name())),
            self.shape.map(|shape| quoted(shape.name())),
            self.diagonal.as_ref().map(Value::to_string),
            self.each.as_ref().map(|each| each.to_string()),
        ];
        let pairs = Self::KEYS.iter().zip(values);
        let pairs: Vec<_> = pairs.filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect();
        write!(f, "{{ {} }}", pairs.join(", "))
    }
}

/// An inclusive range, written `[low, high]`, or as one bound where both are the same.
/// An open end is `-inf` or `inf`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Bounds {
    pub low: Expr,
    pub high: Expr,
}

impl Bounds {
    pub fn between(low: impl Into<Number>, high: impl Into<Number>) -> Self {
        Self { low: Expr::Number(low.into()), high: Expr::Number(high.into()) }
    }
}

impl TryFrom<Value> for Bounds {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        const FORM: &str = "expected `[low, high]`, or one exact bound";
        let bound = |value: &Value| match value {
            Value::Str(text) => text.parse().map_err(|error| {
                format!("{error}; a bound is a number, or arithmetic such as `min(50, len(a) - 1)`")
            }),
            Value::Double(x) if x.is_nan() => Err(FORM.to_owned()),
            _ => Number::of(value).map(Expr::Number).ok_or_else(|| FORM.to_owned()),
        };
        let (low, high) = match &value {
            Value::Array(ends) if ends.len() == 2 => (bound(&ends[0])?, bound(&ends[1])?),
            exact => (bound(exact)?, bound(exact)?),
        };
        match (&low, &high) {
            (Expr::Number(low), Expr::Number(high)) if low > high => {
                Err(format!("nothing lies between {low} and {high}; the lower bound comes first"))
            }
            _ => Ok(Self { low, high }),
        }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            f.write_str(&self.low.to_toml())
        } else {
            write!(f, "[{}, {}]", self.low.to_toml(), self.high.to_toml())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_displayed_constraint_reads_back() {
        for text in [
            r#"{ length = [1, "(n - 1) * 2"], chars = "\\-a-z", counts = { "x" = 1 }, distinct = true, sorted = "ascending", shape = "square", each = { length = "n" } }"#,
            r#"{ range = [-inf, "count(s, \"x\")"], decimals = 3, pattern = "\\d+", line = true }"#,
        ] {
            let constraint = Constraint::deserialize(toml::de::ValueDeserializer::parse(text).unwrap());
            assert_eq!(constraint.unwrap().to_string(), text);
        }
    }
}
