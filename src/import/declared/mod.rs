//! The classes and methods that a solution or a stub declares.
//!
//! A LeetCode statement has no signature: that stands in the site's editor. So it is read from the user's source, which
//! need not compile, since a stub has empty bodies.

mod braces;
mod python;
mod types;

pub use types::type_named;

use super::StubLanguage;
use crate::diag::{Diagnostic, Source};

/// A solution's source, with what it declares.
#[derive(Debug)]
pub struct Declarations<'a> {
    pub source: &'a Source,
    pub language: StubLanguage,
    pub classes: Vec<DeclaredClass>,
}

#[derive(Debug, Clone)]
pub struct DeclaredClass {
    pub name: String,
    /// A constructor has its class's name, in every language.
    pub methods: Vec<DeclaredMethod>,
}

#[derive(Debug, Clone)]
pub struct DeclaredMethod {
    pub name: String,
    /// Each name with its type as it is written, which is empty where Python has none.
    pub params: Vec<(String, String)>,
    pub returns: String,
    /// The byte of the source at which it is declared.
    pub at: usize,
}

impl<'a> Declarations<'a> {
    pub fn read(source: &'a Source) -> Result<Self, Diagnostic> {
        let extension = source.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let language = match extension.as_str() {
            "cpp" | "cc" | "cxx" | "c++" => StubLanguage::Cpp,
            "java" => StubLanguage::Java,
            "py" => StubLanguage::Python,
            "rs" => StubLanguage::Rust,
            _ => {
                let message = "a signature is read from C++, Java, Python or Rust, and this is none of them";
                return Err(Diagnostic::error(message).in_file(&source.path));
            }
        };
        let classes = match language {
            StubLanguage::Python => python::classes(&source.text),
            _ => braces::classes(&source.text, language),
        };
        Ok(Self { source, language, classes })
    }

    /// Rust may spread one type's methods over several blocks.
    pub fn methods_of(&self, class: &str) -> Vec<&DeclaredMethod> {
        self.classes.iter().filter(|own| own.name == class).flat_map(|own| &own.methods).collect()
    }

    pub fn point(&self, diagnostic: Diagnostic, method: &DeclaredMethod) -> Diagnostic {
        diagnostic.at(self.source, method.at..self.source.text.len())
    }
}

/// The parts of a list that starts after its `(`, and what follows its `)`.
fn parameter_list(text: &str) -> Option<(Vec<&str>, &str)> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, c) in text.char_indices() {
        match c {
            ',' | ')' if depth == 0 => {
                parts.extend(Some(text[start..at].trim()).filter(|part| !part.is_empty()));
                start = at + 1;
                if c == ')' {
                    return Some((parts, &text[start..]));
                }
            }
            '(' | '[' | '<' => depth += 1,
            ')' | ']' | '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// `name: Type`, as Python and Rust write a parameter, less any default value.
fn annotated(parameter: &str) -> (String, String) {
    let declaration = parameter.split('=').next().unwrap_or_default();
    let (name, ty) = declaration.split_once(':').unwrap_or((declaration, ""));
    (name.split_whitespace().last().unwrap_or_default().to_owned(), ty.trim().to_owned())
}
