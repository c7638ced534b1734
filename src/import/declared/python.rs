//! Python's classes. Types are annotations, or lines of a docstring as in the site's older stubs.

use std::sync::LazyLock;

use regex::Regex;

use super::{DeclaredClass, DeclaredMethod, annotated, parameter_list};

pub fn classes(code: &str) -> Vec<DeclaredClass> {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m-u)^(?:class +(?<class>\w+)|(?<indent>[ \t]+)def +(?<method>\w+) *\()")
            .expect("valid")
    });
    let starts: Vec<_> = START.captures_iter(code).collect();
    let mut classes: Vec<(String, Vec<(usize, DeclaredMethod)>)> = Vec::new();
    for (number, found) in starts.iter().enumerate() {
        let end = starts.get(number + 1).map_or(code.len(), |next| next.get_match().start());
        match (found.name("class"), found.name("method"), classes.last_mut()) {
            (Some(class), ..) => classes.push((class.as_str().to_owned(), Vec::new())),
            (_, Some(name), Some((class, methods))) => {
                let own = if name.as_str() == "__init__" { class } else { name.as_str() };
                let method = method(own, name.start(), &code[found.get_match().end()..end]);
                methods.extend(method.map(|method| (found["indent"].len(), method)));
            }
            _ => {}
        }
    }
    let without_inner = |(name, methods): (String, Vec<(usize, DeclaredMethod)>)| {
        let least = methods.iter().map(|(indent, _)| *indent).min();
        let own = methods.into_iter().filter(|(indent, _)| Some(*indent) == least);
        DeclaredClass { name, methods: own.map(|(_, method)| method).collect() }
    };
    classes.into_iter().map(without_inner).collect()
}

/// From what follows the `(` of its definition.
fn method(name: &str, at: usize, text: &str) -> Option<DeclaredMethod> {
    let (parameters, rest) = parameter_list(text)?;
    let (result, body) = rest.split_once(':')?;
    let documented = |label: &str| {
        body.split_once(label).and_then(|(_, rest)| rest.lines().next()).unwrap_or_default().trim()
    };
    let given = parameters.into_iter().filter(|parameter| *parameter != "self" && !parameter.contains('='));
    let mut params: Vec<(String, String)> = given.map(annotated).collect();
    for (name, ty) in params.iter_mut().filter(|(_, ty)| ty.is_empty()) {
        documented(&format!(":type {name}:")).clone_into(ty);
    }
    let documented_result = documented(":rtype:").split(" Do not").next().unwrap_or_default();
    let returns = result.trim().strip_prefix("->").unwrap_or(documented_result).trim().to_owned();
    Some(DeclaredMethod { name: name.to_owned(), params, returns, at })
}
