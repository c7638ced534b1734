//! The arguments of a call, as they are typed on the command line.
//!
//! They are one value for each parameter, or LeetCode's `nums = [2,7], target = 9`. A shell cuts that wherever it is
//! not quoted, so its words are joined again.

use serde::Deserialize;

use crate::diag::Diagnostic;
use crate::import::parse_literal;
use crate::model::{Signature, Type, Value, literal};
use crate::text::counted;

pub fn parse_args(words: &[String], signature: &Signature) -> Result<Vec<Value>, Diagnostic> {
    let explained = |cause: String| {
        Diagnostic::error(cause)
            .help(format!("the signature is `{signature}`; quote each value for the shell"))
    };
    let (text, count) = (words.join(" "), signature.params.len());
    let has_one_each = words.len() == count;
    let is_named = literal::split_name(&text).is_some_and(|(name, _)| signature.position(name).is_some());
    // A bare String may look like a name and its value.
    let may_be_bare = has_one_each && signature.params.first().is_some_and(|first| first.ty == Type::String);
    match signature.parse_input(&text) {
        Ok(args) if signature.is_class() || is_named || !has_one_each => Ok(args),
        Err(cause) if signature.is_class() || (is_named && !may_be_bare) => Err(explained(cause)),
        _ if has_one_each => {
            let values = words.iter().zip(&signature.params);
            values.map(|(word, param)| parse_value(word, &param.ty, &param.name)).collect()
        }
        _ => Err(explained(format!("expected {}, got {}", counted(count, "argument"), words.len()))),
    }
}

/// Reads TOML, else a statement's spelling, else a bare string or character. `name` is for the error.
pub fn parse_value(text: &str, ty: &Type, name: &str) -> Result<Value, Diagnostic> {
    let toml = toml::de::ValueDeserializer::parse(text.trim()).and_then(Value::deserialize);
    let is_text = matches!(ty, Type::String | Type::Char);
    let value = match toml {
        Ok(value @ Value::Str(_)) => value.coerce(ty),
        Ok(value) if !is_text => value.coerce(ty),
        _ if is_text && !(text.len() > 1 && text.starts_with(['"', '“'])) => {
            Value::Str(text.into()).coerce(ty)
        }
        _ if ty.is_topcoders() => parse_literal(text, ty),
        _ => literal::value(text).and_then(|value| value.coerce(ty)),
    };
    value.map_err(|cause| Diagnostic::error(format!("in `{name}`: {cause}")))
}
