//! Recognising an input that a case file has already, so that importing twice adds nothing.
//!
//! One input has several spellings in TOML, so values are compared and not text.

use std::collections::BTreeMap;

use toml::de::DeValue;

use super::new_case::NewInput;
use super::table::{self, Table};
use crate::model::{Type, Value};
use crate::text;

/// The input of a case that is in the file.
pub enum SavedInput<'a> {
    ByName(BTreeMap<&'a str, Option<Value>>),
    Bare(Value),
    Unreadable,
}

impl<'a> SavedInput<'a> {
    pub fn of(case: &Table<'a>) -> Self {
        let bare = match case.get("input").map(|input| (input, input.get_ref())) {
            Some((_, DeValue::Table(args))) => {
                let args = args.iter().map(|(name, item)| (&**name.get_ref(), table::value(item)));
                return Self::ByName(args.collect());
            }
            Some((input, _)) => table::value(input),
            None => (case.string("input_file"))
                .and_then(|name| text::read(&case.source.path.with_file_name(name)).ok())
                .map(|file| Value::Str(text::unix_line_ends(file.text))),
        };
        bare.map_or(Self::Unreadable, Self::Bare)
    }

    pub fn is(&self, new: &NewInput) -> bool {
        match (self, new) {
            (Self::Bare(Value::Str(old)), NewInput::Text(new)) => old == new,
            (Self::ByName(old), NewInput::Args(new)) => {
                let old_arg = |name: &str| old.get(name).and_then(Option::as_ref);
                old.len() == new.len()
                    && new.iter().all(|(name, new)| old_arg(name).is_some_and(|old| spells(old, new)))
            }
            (Self::Bare(old), NewInput::Args(new)) => match (old, new.as_slice()) {
                (_, [(_, only)]) => spells(old, only),
                (Value::Array(old), _) => all_spell(old, new.iter().map(|(_, value)| value)),
                _ => false,
            },
            _ => false,
        }
    }
}

/// Whether `written` is loaded as `value` where a value of its type is wanted.
fn spells(written: &Value, value: &Value) -> bool {
    let ty = match value {
        Value::Array(items) => return matches!(written, Value::Array(old) if all_spell(old, items.iter())),
        Value::Str(_) => return written == value,
        Value::Int(_) => Type::Long,
        Value::Double(_) => Type::Double,
        Value::Bool(_) => Type::Boolean,
        Value::Char(_) => Type::Char,
        Value::Null => Type::Void,
    };
    written.clone().coerce(&ty).is_ok_and(|read| read.total_cmp(value).is_eq())
}

fn all_spell<'a>(written: &[Value], values: impl ExactSizeIterator<Item = &'a Value>) -> bool {
    written.len() == values.len() && written.iter().zip(values).all(|(written, value)| spells(written, value))
}
