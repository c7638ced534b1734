//! The types of arguments and answers, in Java's spelling.

use std::fmt;
use std::str::FromStr;

/// The most array dimensions that a type may have.
pub const MAX_NESTING: usize = 8;

/// The type of a parameter or a result.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    Long,
    Double,
    Char,
    Boolean,
    String,
    Array(Box<Type>),
}

impl Type {
    pub fn array(self) -> Self {
        Self::Array(Box::new(self))
    }

    /// What an array or a string is made of.
    pub fn element(&self) -> Option<&Self> {
        match self {
            Self::Array(element) => Some(element),
            Self::String => Some(&Self::Char),
            _ => None,
        }
    }
}

impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (base, brackets) = text.split_at(text.find('[').unwrap_or(text.len()));
        let brackets: String = brackets.split_whitespace().collect();
        let depth = brackets.len() / 2;
        let base = match base.trim() {
            _ if brackets != "[]".repeat(depth) => return Err(format!("`{}` is not a type", text.trim())),
            _ if depth > MAX_NESTING => return Err(format!("arrays nest at most {MAX_NESTING} deep")),
            "int" => Self::Int,
            "long" => Self::Long,
            "double" => Self::Double,
            "char" => Self::Char,
            "boolean" => Self::Boolean,
            "String" => Self::String,
            other => {
                return Err(format!(
                    "unknown type `{other}`; the types are int, long, double, char, boolean, String and arrays of them"
                ));
            }
        };
        Ok((0..depth).fold(base, |ty, _| ty.array()))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int => f.write_str("int"),
            Self::Long => f.write_str("long"),
            Self::Double => f.write_str("double"),
            Self::Char => f.write_str("char"),
            Self::Boolean => f.write_str("boolean"),
            Self::String => f.write_str("String"),
            Self::Array(element) => write!(f, "{element}[]"),
        }
    }
}
