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
    /// `List<T>`, which is an array in every way but its spelling.
    List(Box<Type>),
    /// A linked list of `int`, held as an array.
    ListNode,
    /// A binary tree of `int`, held as its array in level order.
    TreeNode,
    /// Its one value is null.
    Void,
    /// An array whose elements each have a type of their own, as the results of a sequence of calls do. No
    /// signature spells it.
    Tuple(Vec<Type>),
}

impl Type {
    pub fn array(self) -> Self {
        Self::Array(Box::new(self))
    }

    /// What an array or a `List` holds.
    pub fn item(&self) -> Option<&Self> {
        match self {
            Self::Array(item) | Self::List(item) => Some(item),
            _ => None,
        }
    }

    /// What an array, a string, a list or a tree is made of.
    pub fn element(&self) -> Option<&Self> {
        match self {
            Self::String => Some(&Self::Char),
            Self::ListNode | Self::TreeNode => Some(&Self::Int),
            _ => self.item(),
        }
    }

    /// What an array or a linked list holds, one after another.
    pub fn sequence_element(&self) -> Option<&Self> {
        if *self == Self::ListNode { Some(&Self::Int) } else { self.item() }
    }

    /// Whether it is the other type, or arrays of it.
    pub fn has(&self, other: &Self) -> bool {
        self == other || self.item().is_some_and(|item| item.has(other))
    }

    /// Whether a method can change an argument of this type in every language.
    pub fn is_mutable(&self) -> bool {
        matches!(self, Self::Array(_) | Self::List(_) | Self::ListNode | Self::TreeNode)
    }

    /// Whether TopCoder has this type too.
    pub fn is_topcoders(&self) -> bool {
        match self {
            Self::Int | Self::Long | Self::Double | Self::Char | Self::Boolean | Self::String => true,
            Self::Array(item) => item.is_topcoders(),
            Self::List(_) | Self::ListNode | Self::TreeNode | Self::Void | Self::Tuple(_) => false,
        }
    }

    /// Reads a type that stands within so many arrays.
    fn parse(text: &str, depth: usize) -> Result<Self, String> {
        if depth > MAX_NESTING {
            return Err(format!("arrays nest at most {MAX_NESTING} deep"));
        }
        let text = text.trim();
        if let Some(item) = text.strip_suffix(']').and_then(|text| text.trim_end().strip_suffix('[')) {
            return Self::parse(item, depth + 1).map(Self::array);
        }
        if let Some((name, item)) = text.strip_suffix('>').and_then(|text| text.split_once('<'))
            && name.trim_end() == "List"
        {
            return Self::parse(item, depth + 1).map(|item| Self::List(Box::new(item)));
        }
        match text {
            "int" | "Integer" => Ok(Self::Int),
            "long" | "Long" => Ok(Self::Long),
            "double" | "Double" => Ok(Self::Double),
            "char" | "Character" => Ok(Self::Char),
            "boolean" | "Boolean" => Ok(Self::Boolean),
            "String" => Ok(Self::String),
            "ListNode" => Ok(Self::ListNode),
            "TreeNode" => Ok(Self::TreeNode),
            "void" if depth == 0 => Ok(Self::Void),
            "void" => Err("an array cannot hold `void`".to_owned()),
            _ if text.contains('[') => Err(format!("`{text}` is not a type")),
            _ => Err(format!(
                "unknown type `{text}`; the types are int, long, double, char, boolean, String, ListNode, TreeNode, \
                 and `T[]` or `List<T>` of them"
            )),
        }
    }

    /// Its name between `<` and `>`, where Java takes only classes.
    fn boxed(&self) -> String {
        match self {
            Self::Int => "Integer".to_owned(),
            Self::Long => "Long".to_owned(),
            Self::Double => "Double".to_owned(),
            Self::Char => "Character".to_owned(),
            Self::Boolean => "Boolean".to_owned(),
            _ => self.to_string(),
        }
    }
}

impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text, 0)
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
            Self::List(element) => write!(f, "List<{}>", element.boxed()),
            Self::ListNode => f.write_str("ListNode"),
            Self::TreeNode => f.write_str("TreeNode"),
            Self::Void => f.write_str("void"),
            Self::Tuple(types) => write!(f, "an array of {}", types.len()),
        }
    }
}
