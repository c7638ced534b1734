//! An example's values. They get their types only once the signature is known, which they help to find.

use super::parts::ExampleText;
use crate::diag::Diagnostic;
use crate::edit::{NewCase, NewInput};
use crate::import::page::Page;
use crate::model::{Signature, Value, literal};

pub struct UntypedExample<'a> {
    pub text: &'a ExampleText,
    pub input: Vec<(Option<&'a str>, Value)>,
    pub output: Value,
}

pub struct TypedExample {
    pub args: Vec<Value>,
    pub answer: Value,
}

impl<'a> UntypedExample<'a> {
    pub fn read(page: &Page, text: &'a ExampleText) -> Result<Self, Diagnostic> {
        let refuse = |message: String| page.point(Diagnostic::error(message), text.at);
        if text.input.is_empty() || text.output.is_empty() {
            let missing = if text.input.is_empty() { "Input" } else { "Output" };
            return Err(refuse(format!("this example has no `{missing}`")));
        }
        let input = literal::entries(&text.input)
            .map_err(|cause| refuse(format!("in this example's input, {cause}")))?;
        let output = answer(&text.output).map_err(|cause| {
            refuse(format!("this example's output is not one value: {cause}"))
                .help("a problem that has a judge of its own is not supported")
        })?;
        Ok(Self { text, input, output })
    }

    /// The class, if its input is a sequence of calls.
    pub fn class(&self) -> Option<&str> {
        match &self.input[..] {
            [(_, Value::Array(calls)), (_, Value::Array(arguments))] if calls.len() == arguments.len() => {
                match (calls.first(), &self.output) {
                    (Some(Value::Str(class)), Value::Array(results))
                        if results.first() == Some(&Value::Null) =>
                    {
                        Some(class)
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// By name where the names are the signature's, and else by position.
    pub fn values_for(&self, signature: &Signature) -> Vec<Value> {
        let named =
            |name| self.input.iter().find(|(own, _)| *own == Some(name)).map(|(_, value)| value.clone());
        let by_name: Option<Vec<Value>> = signature.names().map(named).collect();
        let by_name = by_name.filter(|values| values.len() == self.input.len());
        by_name.unwrap_or_else(|| self.input.iter().map(|(_, value)| value.clone()).collect())
    }

    pub fn typed(&self, signature: &Signature) -> Result<TypedExample, String> {
        let args = signature.coerce_input(self.values_for(signature))?;
        let answer = self.output.clone().coerce(&signature.answer_type(&args));
        Ok(TypedExample { answer: answer.map_err(|cause| format!("in the output: {cause}"))?, args })
    }

    pub fn case(&self, typed: &TypedExample, number: usize, signature: &Signature) -> NewCase {
        let input = NewInput::args(signature, &typed.args);
        NewCase {
            comment: Some(self.text.explanation.trim().to_owned()).filter(|comment| !comment.is_empty()),
            ..NewCase::new(Some(format!("example {number}")), input, Some(typed.answer.clone()))
        }
    }
}

/// A remark may follow it on a line of its own, with no label. On the same line, it would be a part of the answer.
fn answer(text: &str) -> Result<Value, String> {
    let (value, rest) = literal::prefix(text)?;
    let (same_line, later) = rest.split_once('\n').unwrap_or((rest, ""));
    if same_line.trim().is_empty() && !later.starts_with(['[', '"', ',']) {
        Ok(value)
    } else {
        literal::value(text)
    }
}
