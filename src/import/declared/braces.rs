//! The classes of C++ and Java, and Rust's `impl` blocks: in all three, a method is what stands before a brace one level in.

use std::sync::LazyLock;

use regex::Regex;

use super::{DeclaredClass, DeclaredMethod, annotated, parameter_list};
use crate::import::StubLanguage;

pub fn classes(code: &str, language: StubLanguage) -> Vec<DeclaredClass> {
    static CLASS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\b(?:class|struct|impl)\s+(\w+)").expect("valid"));
    let code = without_remarks(code);
    let mut classes: Vec<DeclaredClass> = Vec::new();
    let (mut start, mut depth, mut is_in_class) = (0, 0_usize, false);
    for (at, sign) in code.match_indices(['{', '}', ';']) {
        let header = &code[start..at];
        if sign == "{" && depth == 0 {
            let class = CLASS.captures(header).map(|found| found[1].to_owned());
            is_in_class = class.is_some();
            classes.extend(class.map(|name| DeclaredClass { name, methods: Vec::new() }));
        } else if let ("{", 1, true, Some(class)) = (sign, depth, is_in_class, classes.last_mut()) {
            class.methods.extend(method(header, start, &class.name, language));
        }
        depth = (depth + usize::from(sign == "{")).saturating_sub(usize::from(sign == "}"));
        start = at + 1;
    }
    classes
}

/// With blanks for comments, literals, directives, attributes and labels, so that no offset moves.
fn without_remarks(code: &str) -> String {
    static REMARK: LazyLock<Regex> = LazyLock::new(|| {
        let comment = r"//.*|/\*(?s:.*?)(?:\*/|\z)";
        let literal = r#""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"#;
        let other = r"#(?:.*\\\n)*.*|@[A-Za-z]+(?:\([^)\n]*\))?|(?:public|private|protected) *:";
        Regex::new(&format!("{comment}|{literal}|{other}")).expect("valid")
    });
    REMARK.replace_all(code, |found: &regex::Captures| " ".repeat(found.get_match().len())).into_owned()
}

fn method(header: &str, start: usize, class: &str, language: StubLanguage) -> Option<DeclaredMethod> {
    let (head, list) = header.split_once('(').filter(|(head, _)| !head.contains('='))?;
    let (returns, name) = split_name(head);
    if returns.split_whitespace().any(|word| word == "private") {
        return None;
    }
    let (parameters, rest) = parameter_list(list)?;
    let at = start + returns.len();
    let trailing_type = rest.split_once("->").map(|(_, ty)| ty);
    if language != StubLanguage::Rust {
        let declared = |parameter| {
            let (ty, name) = split_name(parameter);
            (name.to_owned(), ty.trim().to_owned())
        };
        let given = parameters.into_iter().filter(|parameter| !parameter.contains('='));
        let (params, returns) =
            (given.map(declared).collect(), trailing_type.unwrap_or(returns).trim().to_owned());
        return Some(DeclaredMethod { name: name.to_owned(), params, returns, at });
    }
    let params = parameters.into_iter().map(annotated).filter(|(_, ty)| !ty.is_empty()).collect();
    let returns = trailing_type.unwrap_or("void").trim().to_owned();
    Some(DeclaredMethod { name: if name == "new" { class } else { name }.to_owned(), params, returns, at })
}

/// What stands before a last identifier, and that identifier.
fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len())
}
