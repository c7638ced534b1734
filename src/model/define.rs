//! A name that is defined for a solution, as contest sites define `ONLINE_JUDGE`.

use std::fmt;
use std::str::FromStr;

/// `NAME` or `NAME=VALUE`. Each language has its own way to hear of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Define {
    pub name: String,
    pub value: Option<String>,
}

impl Define {
    pub fn online_judge() -> Self {
        Self { name: "ONLINE_JUDGE".into(), value: None }
    }
}

impl FromStr for Define {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = match text.split_once('=') {
            Some((name, value)) => (name.trim(), Some(value.trim())),
            None => (text.trim(), None),
        };
        let is_identifier = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_identifier || value.is_some_and(|value| value.contains(char::is_control)) {
            return Err("expected `NAME` or `NAME=VALUE`, such as `ONLINE_JUDGE`".into());
        }
        Ok(Self { name: name.to_owned(), value: value.map(String::from) })
    }
}

impl fmt::Display for Define {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "{}={value}", self.name),
            None => f.write_str(&self.name),
        }
    }
}
