//! A case that is yet to be written, and its keys as TOML.

use super::spell;
use crate::model::{Signature, Value};

/// A case to be written.
#[derive(Debug, Clone)]
pub struct NewCase {
    pub name: Option<String>,
    pub input: NewInput,
    /// A string, for a problem on standard input.
    pub expected: Option<Value>,
    pub skip: Option<String>,
    pub comment: Option<String>,
}

#[derive(Debug, Clone)]
pub enum NewInput {
    /// Each parameter's name and value, in the signature's order.
    Args(Vec<(String, Value)>),
    Text(String),
}

impl NewInput {
    pub fn args(signature: &Signature, args: &[Value]) -> Self {
        Self::Args(signature.names().map(String::from).zip(args.iter().cloned()).collect())
    }
}

impl NewCase {
    pub fn new(name: Option<String>, input: NewInput, expected: Option<Value>) -> Self {
        Self { name, input, expected, skip: None, comment: None }
    }

    pub(super) fn comments(&self) -> impl Iterator<Item = String> {
        self.comment.iter().flat_map(|comment| comment.lines()).map(spell::comment)
    }

    pub(super) fn pairs(&self, spell_value: fn(&Value) -> String) -> Vec<String> {
        let pair = |key: &str, value: &Value| format!("{} = {}", spell::key(key), spell_value(value));
        let name = self.name.as_deref().map(|name| format!("name = {}", spell::string(name)));
        let input = match &self.input {
            NewInput::Text(text) => pair("input", &Value::Str(text.clone())),
            NewInput::Args(args) if args.is_empty() => "input = {}".to_owned(),
            NewInput::Args(args) => {
                let args: Vec<_> = args.iter().map(|(name, value)| pair(name, value)).collect();
                format!("input = {{ {} }}", args.join(", "))
            }
        };
        let expected = self.expected.as_ref().map(|value| pair("expected", value));
        let skip = self.skip.as_deref().map(|why| format!("skip = {}", spell::string(why)));
        [name, Some(input), expected, skip].into_iter().flatten().collect()
    }
}
