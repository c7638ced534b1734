//! What makes an input legal, as data: the same description checks, generates and shrinks it.

mod bound;
mod charset;
mod check;
mod fit;

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

pub use bound::{Bound, Bounds, Number, Operator, Scope};
pub use charset::CharSet;
pub use check::Violation;

use super::Value;

/// The constraint on each parameter that has one, by name.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Constraints(pub BTreeMap<String, Constraint>);

/// What one value must satisfy. The elements of a `String` are its characters.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Constraint {
    /// A number lies within these.
    pub range: Option<Bounds>,
    /// The number of elements lies within these.
    pub length: Option<Bounds>,
    /// Every character in the value, at any depth, is one of these.
    pub chars: Option<CharSet>,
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

/// The form of a grid. Each implies those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Rectangular,
    Square,
    Symmetric,
}

impl Constraint {
    pub const KEYS: [&str; 10] =
        ["range", "length", "chars", "one_of", "counts", "distinct", "sorted", "shape", "diagonal", "each"];

    fn or(self, other: Self) -> Self {
        Self {
            range: self.range.or(other.range),
            length: self.length.or(other.length),
            chars: self.chars.or(other.chars),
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
        let word = |variant: &dyn fmt::Debug| format!("\"{variant:?}\"").to_lowercase();
        let counts: Vec<_> =
            self.counts.iter().map(|(c, bounds)| format!("{} = {bounds}", Value::Char(*c))).collect();
        let values = [
            self.range.as_ref().map(Bounds::to_string),
            self.length.as_ref().map(Bounds::to_string),
            self.chars.as_ref().map(|chars| Value::Str(chars.to_string()).to_string()),
            self.one_of.clone().map(|values| Value::Array(values).to_string()),
            (!counts.is_empty()).then(|| format!("{{ {} }}", counts.join(", "))),
            self.distinct.then(|| "true".to_owned()),
            self.sorted.map(|order| word(&order)),
            self.shape.map(|shape| word(&shape)),
            self.diagonal.as_ref().map(Value::to_string),
            self.each.as_ref().map(|each| each.to_string()),
        ];
        let pairs = Self::KEYS.iter().zip(values);
        let pairs: Vec<_> = pairs.filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect();
        write!(f, "{{ {} }}", pairs.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Signature;

    fn fitted(signature: &Signature, params: &str) -> Result<Constraints, String> {
        toml::from_str::<Constraints>(params).map_err(|error| error.to_string())?.fit(signature)
    }

    /// The complaint about `args`, written as a TOML array.
    fn complaint(signature: &str, params: &str, args: &str) -> Option<String> {
        let signature = signature.parse().unwrap();
        let constraints = fitted(&signature, params).unwrap();
        let args = Vec::<Value>::deserialize(toml::de::ValueDeserializer::parse(args).unwrap()).unwrap();
        let typed = args.into_iter().zip(&signature.params).map(|(arg, p)| arg.coerce(&p.ty).unwrap());
        constraints.check(&signature, &typed.collect::<Vec<_>>()).err().map(|broken| broken.message)
    }

    #[test]
    fn each_kind_of_constraint_accepts_and_rejects() {
        #[rustfmt::skip]
        let rows = [
            ("long a", "range = [1, 9007199254740992]", "[9007199254740992]", "[9007199254740993]", "`a` is 9007199254740993"),
            ("double a", "range = [0.5, inf]", "[0.5]", "[nan]", "must be at least 0.5"),
            ("int a, int b", "range = [1, 'min(9, b - 1)']", "[4, 5]", "[5, 5]", "between 1 and 4"),
            ("int[] a, int[] b", "length = 'len(b)'", "[[1], [2]]", "[[1], []]", "must be exactly 0"),
            ("int[] a", "each = { range = [0, 'i'] }", "[[0, 1, 0]]", "[[0, 2]]", "`a[1]` is 2"),
            ("int[] a, int[] b", "each = { range = [0, 'b[i]'] }", "[[3], [3]]", "[[4], [3]]", "`a[0]` is 4"),
            ("String[] a", "chars = 'a-c.'", "[['a.', 'c']]", "[['a', 'cd']]", "`a[1]` holds \"d\""),
            ("char a", "one_of = ['x', 'y']", "['x']", "['z']", "must be one of"),
            ("String[] a", "counts = { S = 1 }", "[['.S', '..']]", "[['.S', 'S.']]", "is 2"),
            ("String a", "distinct = true", "['abc']", "['aba']", "twice"),
            ("int[] a", "sorted = 'descending'", "[[2, 2, 1]]", "[[1, 2]]", "descending"),
            ("String[] a", "shape = 'rectangular'", "[['ab']]", "[['ab', 'c']]", "`a[1]` has length 1"),
            ("String[] a", "shape = 'square'", "[['a']]", "[['ab']]", "square"),
            ("int[][] a", "shape = 'symmetric'", "[[[1, 2], [2, 1]]]", "[[[1, 2], [3, 1]]]", "symmetric"),
            ("String[] a", "diagonal = 'N'", "[['NY', 'YN']]", "[['NY', 'YY']]", "`a[1][1]`"),
        ];
        for (params, constraint, legal, illegal, cause) in rows {
            let (signature, constraint) = (format!("int f({params})"), format!("a = {{ {constraint} }}"));
            assert_eq!(complaint(&signature, &constraint, legal), None, "{constraint}");
            let message = complaint(&signature, &constraint, illegal).expect(&constraint);
            assert!(message.contains(cause), "{constraint}: {message}");
        }
    }

    #[test]
    fn a_constraint_that_cannot_apply_is_refused() {
        let signature = "int f(int n, int[] a, String s)".parse().unwrap();
        for params in [
            "m = { range = [1, 2] }",
            "n = { length = [1, 2] }",
            "n = { range = [2, 1] }",
            "n = { range = [1, 'm'] }",
            "n = { range = [1, 'a'] }",
            "n = { range = [1, 'i'] }",
            "n = { range = [1, 'len(n)'] }",
            "n = { range = [1, nan] }",
            "n = { one_of = ['x'] }",
            "a = { range = [1, 2] }",
            "a = { chars = 'x' }",
            "a = { shape = 'square' }",
            "s = { chars = 'z-a' }",
        ] {
            assert!(fitted(&signature, params).is_err(), "{params}");
        }
    }

    #[test]
    fn a_displayed_constraint_reads_back() {
        let text = r#"{ length = [1, "(n - 1) * 2"], chars = "\\-a-z", counts = { "x" = 1 }, distinct = true, sorted = "ascending", shape = "square", each = { length = "n" } }"#;
        let constraint = Constraint::deserialize(toml::de::ValueDeserializer::parse(text).unwrap());
        assert_eq!(constraint.unwrap().to_string(), text);
    }
}
