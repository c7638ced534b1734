//! TOML values as the arguments and the result of a call.
//!
//! A value is read as the type that the signature gives it, so a mistake is pointed at in the very element
//! that has it.

use std::ops::Range;

use toml::de::DeValue;

use crate::diag::Diagnostic;
use crate::load::document::{Reported, TomlArray, TomlNode, TomlReader};
use crate::load::mend;
use crate::model::{Signature, Type, Value, literal};
use crate::text::counted;

/// A case's arguments, in the signature's order.
pub struct Arguments {
    pub values: Vec<Value>,
    /// Where each stands in the file.
    pub spans: Vec<Range<usize>>,
}

impl Arguments {
    /// A bad argument does not hide the next one, unless that one's type depends on it.
    fn read_next(&mut self, reader: &mut TomlReader, node: &TomlNode, signature: &Signature) {
        let position = self.spans.len();
        self.spans.push(reader.absolute(node.span()));
        if !signature.is_class() {
            let Some(param) = signature.params.get(position) else { return };
            self.values.extend(typed(reader, node, &param.ty).ok());
        } else if self.values.len() == position {
            match signature.input_type(&self.values) {
                Ok(ty) => self.values.extend(typed(reader, node, &ty).ok()),
                Err(cause) => {
                    reader
                        .diagnostics
                        .push(Diagnostic::error(cause).at(reader.source, self.spans[0].clone()));
                }
            }
        }
    }
}

/// Reads a table by name, an array in order, the bare value of an only parameter, or a string in LeetCode's notation.
pub fn read(reader: &mut TomlReader, input: &TomlNode, signature: &Signature) -> Result<Arguments, Reported> {
    let count = signature.names().count();
    if let DeValue::String(text) = input.get_ref()
        && is_whole_input(text, signature)
    {
        let values = reader.at(input, signature.parse_input(text))?;
        return Ok(Arguments { values, spans: vec![reader.absolute(input.span()); count] });
    }
    let mut arguments = Arguments { values: Vec::with_capacity(count), spans: Vec::with_capacity(count) };
    let mut read_next =
        |reader: &mut TomlReader, node: &TomlNode| arguments.read_next(reader, node, signature);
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

/// Whether a string is `nums = [2,7], target = 9`, or a class's two arrays. For an only `String` it is that string.
fn is_whole_input(text: &str, signature: &Signature) -> bool {
    let takes_one_string = matches!(&signature.params[..], [only] if only.ty == Type::String);
    signature.is_class() || (literal::split_name(text).is_some() && !takes_one_string)
}

pub fn typed(reader: &mut TomlReader, node: &TomlNode, ty: &Type) -> Result<Value, Reported> {
    let value = match (reader.array(node), ty) {
        (Some(array), _) if let Some(element) = ty.sequence_element() => {
            return items(reader, node, &array, |reader, _, item| typed(reader, item, element));
        }
        (Some(array), Type::Tuple(types)) if array.len() == types.len() => {
            return items(reader, node, &array, |reader, at, item| typed(reader, item, &types[at]));
        }
        (Some(array), Type::Tuple(types)) => {
            let wanted = counted(types.len(), "element");
            return Err(reader.fail(node.span(), format!("expected {wanted}, found {}", array.len())));
        }
        (Some(array), Type::TreeNode) => items(reader, node, &array, |reader, _, item| reader.scalar(item))?,
        // Whatever it holds, it is not of this type.
        (Some(_), _) => Value::Array(Vec::new()),
        // TOML has no null, so an array that may hold one can be pasted into a string.
        (None, _) if let Some(text) = pasted_array(node, ty) => reader.at(node, literal::value(text))?,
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

fn pasted_array<'n>(node: &'n TomlNode, ty: &Type) -> Option<&'n str> {
    let text = node.get_ref().as_str()?;
    if !ty.is_topcoders() && text.trim_start().starts_with('[') { Some(text) } else { None }
}

/// The array of what `read` makes of each item and its position.
fn items(
    reader: &mut TomlReader,
    node: &TomlNode,
    array: &TomlArray,
    read: impl Fn(&mut TomlReader, usize, &TomlNode) -> Result<Value, Reported>,
) -> Result<Value, Reported> {
    let mut items = Vec::new();
    if items.try_reserve_exact(array.len()).is_err() {
        return Err(reader.fail(node.span(), "there is not enough memory for this array"));
    }
    reader.try_for_each_item(array, |reader, item| {
        items.push(read(reader, items.len(), item)?);
        Ok(())
    })?;
    Ok(Value::Array(items))
}
