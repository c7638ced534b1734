//! The layout of a case that is a sequence of calls to a class.
//!
//! It is described as queries on standard input are. The constructor's parameters stand once, `calls` has a row for each
//! later call, `call` says which method that is, and a method's parameters have a value only in its own rows.

use super::Type;

/// The name of the sequence of calls, less the constructor's.
pub const CALLS: &str = "calls";
/// The name of each call's method.
pub const CALL: &str = "call";

/// Names with their types.
pub type Fields = Vec<(String, Type)>;

#[derive(Debug, Clone, PartialEq)]
pub struct CallLayout {
    pub(super) class: String,
    pub(super) constructor: Fields,
    pub(super) methods: Vec<(String, Fields)>,
}

impl CallLayout {
    /// Methods share a parameter that has one name and one type. Any other whose name is taken gets its method's before
    /// it, as in `put_key`.
    pub fn new(class: String, mut constructor: Fields, mut methods: Vec<(String, Fields)>) -> Self {
        let mut taken = vec![CALLS.to_owned(), CALL.to_owned()];
        for (name, _) in &mut constructor {
            *name = unused(name, &class, &mut taken);
        }
        let mut shared: Vec<(String, Type, String)> = Vec::new();
        for (method, fields) in &mut methods {
            for (name, ty) in fields {
                if let Some((.., known)) = shared.iter().find(|(stated, own, _)| stated == name && own == ty)
                {
                    name.clone_from(known);
                } else {
                    let stated = std::mem::take(name);
                    *name = unused(&stated, method, &mut taken);
                    shared.push((stated, ty.clone(), name.clone()));
                }
            }
        }
        Self { class, constructor, methods }
    }

    /// The constructor's, and then each method's. One that is shared comes once for each.
    pub(super) fn fields(&self) -> impl Iterator<Item = &(String, Type)> {
        self.constructor.iter().chain(self.methods.iter().flat_map(|(_, fields)| fields))
    }
}

fn unused(name: &str, owner: &str, taken: &mut Vec<String>) -> String {
    let mut name = name.to_owned();
    while taken.contains(&name) {
        name = format!("{owner}_{name}");
    }
    taken.push(name.clone());
    name
}
