//! An argument or an answer.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Write};

use serde::{Deserialize, Serialize, Serializer};

use super::{BinaryTree, Type};
use crate::text::counted;

/// A value of any [`Type`]. Both `int` and `long` are `Int`.
#[derive(Debug, Clone, PartialEq, PartialOrd, Deserialize)]
#[serde(untagged, expecting = "expected a number, a boolean, a string or an array")]
pub enum Value {
    Int(i64),
    Double(f64),
    Bool(bool),
    Str(String),
    Char(char),
    Array(Vec<Value>),
    /// A gap in a tree, or the result of a `void` method. TOML has no null, and spells it `"null"`.
    Null,
}

impl Value {
    /// The number of elements of an array, or of characters of a string.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Str(text) => Some(text.chars().count()),
            Self::Array(items) => Some(items.len()),
            _ => None,
        }
    }

    /// The elements of an array, or the characters of a string.
    pub fn elements(&self) -> Cow<'_, [Value]> {
        match self {
            Self::Array(items) => items.into(),
            Self::Str(text) => text.chars().map(Self::Char).collect(),
            _ => (&[]).into(),
        }
    }

    /// A total order on values of one type, with NaN above every number.
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Double(a), Self::Double(b)) => a.partial_cmp(b).unwrap_or(a.is_nan().cmp(&b.is_nan())),
            (Self::Array(a), Self::Array(b)) => {
                let first_difference =
                    a.iter().zip(b).map(|(a, b)| a.total_cmp(b)).find(|order| order.is_ne());
                first_difference.unwrap_or(a.len().cmp(&b.len()))
            }
            _ => self.partial_cmp(other).unwrap_or(Ordering::Equal),
        }
    }

    /// This value as the given type, if it is that type beyond doubt: `"11"` or `11.0` for an `int`.
    pub fn coerce(self, to: &Type) -> Result<Self, String> {
        // Past this, a double no longer stands for one integer.
        const EXACT: i64 = 1 << 53;
        let coerced = match (self, to) {
            (Self::Array(items), Type::TreeNode) => return coerce_tree(items),
            (Self::Array(items), Type::Tuple(types)) => return coerce_tuple(items, types),
            (Self::Array(items), _) if let Some(element) = to.sequence_element() => {
                let items = items.into_iter().map(|item| item.coerce(element));
                return items.collect::<Result<_, _>>().map(Self::Array);
            }
            (value, Type::Void) if value.spells_null() => Self::Null,
            (value, Type::ListNode | Type::TreeNode) if value.spells_null() => Self::Array(Vec::new()),
            (Self::Double(x), Type::Int | Type::Long) if x.fract() == 0.0 && x.abs() < EXACT as f64 => {
                Self::Int(x as i64)
            }
            (Self::Int(n), Type::Double) => Self::Double(n as f64),
            (Self::Char(c), Type::String) => Self::Str(c.into()),
            (Self::Str(text), _) => {
                let trimmed = text.trim();
                match to {
                    Type::Int | Type::Long => trimmed.parse().ok().map(Self::Int),
                    Type::Double => trimmed.parse().ok().map(Self::Double),
                    Type::Boolean => trimmed.to_ascii_lowercase().parse().ok().map(Self::Bool),
                    Type::Char => text.parse().ok().map(Self::Char),
                    _ => None,
                }
                .unwrap_or(Self::Str(text))
            }
            (value, _) => value,
        };
        match (&coerced, to) {
            _ if coerced.is(to) => Ok(coerced),
            (Self::Int(n), Type::Int) => Err(format!("{n} does not fit in an `int`")),
            (_, Type::Void) => Err(format!("expected null, found {}", coerced.kind())),
            (_, Type::Tuple(_)) => Err(format!("expected {to}, found {}", coerced.kind())),
            _ => Err(format!("expected `{to}`, found {}", coerced.kind())),
        }
    }

    /// Whether this is a value of the type, as it stands.
    pub fn is(&self, ty: &Type) -> bool {
        match (self, ty) {
            (Self::Int(n), Type::Int) => i32::try_from(*n).is_ok(),
            (Self::Array(items), _) if let Some(element) = ty.sequence_element() => {
                items.iter().all(|item| item.is(element))
            }
            (Self::Array(items), Type::TreeNode) => {
                items.iter().all(|item| *item == Self::Null || item.is(&Type::Int))
                    && items.last() != Some(&Self::Null)
                    && BinaryTree::from_level_order(items).is_ok()
            }
            (Self::Array(items), Type::Tuple(types)) => {
                items.len() == types.len() && items.iter().zip(types).all(|(item, ty)| item.is(ty))
            }
            (Self::Int(_), Type::Long)
            | (Self::Null, Type::Void)
            | (Self::Double(_), Type::Double)
            | (Self::Bool(_), Type::Boolean)
            | (Self::Char(_), Type::Char)
            | (Self::Str(_), Type::String) => true,
            _ => false,
        }
    }

    /// Whether this is null, as JSON or as TOML has it.
    pub fn spells_null(&self) -> bool {
        *self == Self::Null || matches!(self, Self::Str(text) if text == "null")
    }

    fn kind(&self) -> &'static str {
        match self {
            Self::Int(_) => "an integer",
            Self::Double(_) => "a floating-point number",
            Self::Bool(_) => "a boolean",
            Self::Char(_) => "a character",
            Self::Str(_) => "a string",
            Self::Array(_) => "an array",
            Self::Null => "null",
        }
    }

    /// One line of JSON: the form that checkers, validators and generators use.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a value has no map keys to reject")
    }
}

fn coerce_tree(items: Vec<Value>) -> Result<Value, String> {
    let slot = |item: Value| if item.spells_null() { Ok(Value::Null) } else { item.coerce(&Type::Int) };
    let items: Vec<_> = items.into_iter().map(slot).collect::<Result<_, _>>()?;
    Ok(BinaryTree::from_level_order(&items)?.level_order())
}

fn coerce_tuple(items: Vec<Value>, types: &[Type]) -> Result<Value, String> {
    if items.len() != types.len() {
        return Err(format!("expected {}, found {}", counted(types.len(), "element"), items.len()));
    }
    let items = items.into_iter().zip(types).enumerate();
    let items = items.map(|(at, (item, ty))| item.coerce(ty).map_err(|cause| format!("at [{at}]: {cause}")));
    items.collect::<Result<_, _>>().map(Value::Array)
}

/// JSON has no NaN or infinity, so those become the strings that [`Value::coerce`] reads back.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Int(n) => n.serialize(serializer),
            Self::Double(x) if x.is_finite() => x.serialize(serializer),
            Self::Double(_) => serializer.collect_str(self),
            Self::Bool(b) => b.serialize(serializer),
            Self::Char(c) => c.serialize(serializer),
            Self::Str(text) => text.serialize(serializer),
            Self::Array(items) => items.serialize(serializer),
            Self::Null => serializer.serialize_unit(),
        }
    }
}

/// One line of TOML. `{:#}` is for people to read, and leaves null without its quotes.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(n) => write!(f, "{n}"),
            Self::Double(x) if x.is_nan() => f.write_str("nan"),
            Self::Double(x) => write!(f, "{x:?}"),
            Self::Bool(b) => write!(f, "{b}"),
            Self::Char(c) => write_quoted(f, c.encode_utf8(&mut [0; 4])),
            Self::Str(text) => write_quoted(f, text),
            Self::Null if f.alternate() => f.write_str("null"),
            Self::Null => f.write_str("\"null\""),
            Self::Array(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { ", " })?;
                    item.fmt(f)?;
                }
                f.write_char(']')
            }
        }
    }
}

fn write_quoted(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", c.escape_default())?,
            _ if c.is_control() => write!(f, "\\u{:04X}", u32::from(c))?,
            _ => f.write_char(c)?,
        }
    }
    f.write_char('"')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(toml: &str, ty: &str) -> Result<Value, String> {
        let value = Value::deserialize(toml::de::ValueDeserializer::parse(toml).unwrap());
        value.unwrap().coerce(&ty.parse().unwrap())
    }

    #[test]
    fn a_value_that_is_the_type_beyond_doubt_is_that_type() {
        assert_eq!(read("'11'", "int"), Ok(Value::Int(11)));
        assert_eq!(read("11.0", "int"), Ok(Value::Int(11)));
        assert_eq!(read("3", "double"), Ok(Value::Double(3.0)));
        assert_eq!(read("['x']", "char[]"), Ok(Value::Array(vec![Value::Char('x')])));
    }

    #[test]
    fn a_doubtful_value_is_refused() {
        for (toml, ty) in [
            ("11.5", "int"),
            ("2147483648", "int"),
            ("9007199254740993.0", "long"),
            ("1", "boolean"),
            ("11", "String"),
            ("'ab'", "char"),
            ("1", "int[]"),
            ("[1, 'null']", "ListNode"),
            ("[1, 'nil']", "TreeNode"),
            ("['null', 1]", "TreeNode"),
            ("['a']", "String"),
        ] {
            assert!(read(toml, ty).is_err(), "{toml} was taken for {ty}");
        }
    }

    #[test]
    fn a_displayed_value_reads_back() {
        for (toml, ty) in [
            (r#"["a\"\\\n\u007F'", ""]"#, "String[]"),
            ("[1e300, -inf, 0.1, 2.0]", "double[]"),
            ("[[], [-9223372036854775808]]", "long[][]"),
            (r#"[[1, "null", 2], []]"#, "List<TreeNode>"),
        ] {
            assert_eq!(read(toml, ty).unwrap().to_string(), toml);
        }
    }
}
