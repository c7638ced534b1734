//! TOML values as the arguments and the result of a call.
//!
//! A value is read as the type that the signature gives it, so a mistake is pointed at in the very element
//! that has it.

use std::ops::Range;

use toml::de::DeValue;

use crate::diag::Diagnostic;
use crate::load::document::{Reported, TomlNode, TomlReader};
use crate::load::mend;
use crate::model::{Signature, Type, Value};

/// A case's arguments, in the signature's order.
pub struct Arguments {
    pub values: Vec<Value>,
    /// Where each stands in the file.
    pub spans: Vec<Range<usize>>,
}

/// Reads a table by name, an array in order, or the bare value of an only parameter.
pub fn read(reader: &mut TomlReader, input: &TomlNode, signature: &Signature) -> Result<Arguments, Reported> {
    let count = signature.params.len();
    let mut arguments = Arguments { values: Vec::with_capacity(count), spans: Vec::with_capacity(count) };
    // A bad argument does not hide the next one.
    let mut read_next = |reader: &mut TomlReader, node: &TomlNode| {
        let Some(param) = signature.params.get(arguments.spans.len()) else { return };
        arguments.spans.push(reader.absolute(node.span()));
        arguments.values.extend(typed(reader, node, &param.ty).ok());
    };
    let misfit = |reader: &mut TomlReader, message: String| {
        reader
            .report(input.span(), Diagnostic::error(message).help(format!("the signature is `{signature}`")))
    };

    if let DeValue::Table(table) = input.get_ref() {
        if table.len() != count || !signature.names().all(|name| table.contains_key(name)) {
            reader.only(table, "parameter", &signature.names().collect::<Vec<_>>())?;
        }
        if let Some(name) = signature.names().find(|name| !table.contains_key(*name)) {
            return Err(misfit(reader, format!("the parameter `{name}` is missing")));
        }
        for node in signature.names().filter_map(|name| table.get(name)) {
            read_next(reader, node);
        }
    } else if count == 1 {
        read_next(reader, input);
    } else if let Some(array) = reader.array(input).filter(|array| array.len() == count) {
        reader.try_for_each_item(&array, |reader, node| {
            read_next(reader, node);
            Ok(())
        })?;
    } else {
        return Err(misfit(reader, format!("expected {count} arguments, in an array or in a table by name")));
    }
    if arguments.values.len() == count { Ok(arguments) } else { Err(Reported) }
}

pub fn typed(reader: &mut TomlReader, node: &TomlNode, ty: &Type) -> Result<Value, Reported> {
    let value = match (reader.array(node), ty) {
        (Some(array), Type::Array(element)) => {
            let mut items = Vec::new();
            if items.try_reserve_exact(array.len()).is_err() {
                return Err(reader.fail(node.span(), "there is not enough memory for this array"));
            }
            reader.try_for_each_item(&array, |reader, item| {
                items.push(typed(reader, item, element)?);
                Ok(())
            })?;
            return Ok(Value::Array(items));
        }
        // Whatever it holds, it is not of this type.
        (Some(_), _) => Value::Array(Vec::new()),
        (None, _) => reader.scalar(node)?,
    };
    value.coerce(ty).map_err(|cause| {
        let help = match (node.get_ref(), ty) {
            (DeValue::String(text), _) => mend::for_characters(text),
            (DeValue::Integer(_) | DeValue::Float(_), Type::String | Type::Char) => Some("put it in quotes"),
            _ => None,
        };
        reader.report(node.span(), Diagnostic { help: help.map(str::to_owned), ..Diagnostic::error(cause) })
    })
}
