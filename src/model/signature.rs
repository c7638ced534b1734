//! Method signatures, in Java's spelling.

use std::fmt;
use std::str::FromStr;

use crate::schema::{Constraints, Description, Layout, Mistake, Schema, Type};

/// A named parameter.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Param {
    pub name: String,
    pub ty: Type,
}

/// A method's signature, such as `int maxDistance(String water)`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    pub returns: Type,
    pub method: String,
    pub params: Vec<Param>,
}

impl Signature {
    /// Where the parameter of this name stands.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.params.iter().position(|param| param.name == name)
    }

    /// Its parameters, as the fields of an input.
    pub fn layout(&self) -> Layout {
        Layout::Fields(self.params.iter().map(|param| (param.name.clone(), param.ty.clone())).collect())
    }

    /// The schema of its arguments under these constraints alone.
    pub fn schema(&self, params: Constraints) -> Result<Schema, Vec<Mistake>> {
        Schema::new(Description { layout: self.layout(), params: vec![params], rules: Vec::new() })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.params.iter().map(|param| param.name.as_str())
    }
}

impl FromStr for Signature {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const MAX_PARAMS: usize = 64;
        let text = text.trim().trim_end_matches(';').trim_end();
        let text = ["public ", "static "].iter().fold(text, |text, word| text.trim_start_matches(word));
        let (head, list) = text
            .strip_suffix(')')
            .and_then(|text| text.split_once('('))
            .ok_or("a signature is written as in Java: `int count(int[] values, String mode)`")?;
        let Param { name: method, ty: returns } = declaration(head)?;
        let mut signature = Self { returns, method, params: Vec::new() };
        if list.trim().is_empty() {
            return Ok(signature);
        }
        for text in list.split(',') {
            let param = declaration(text)?;
            if signature.position(&param.name).is_some() {
                return Err(format!("two parameters are named `{}`", param.name));
            }
            if signature.params.len() == MAX_PARAMS {
                return Err(format!("a method takes at most {MAX_PARAMS} parameters"));
            }
            signature.params.push(param);
        }
        Ok(signature)
    }
}

/// Reads `int[] values`. Names end up in generated source code, so only identifiers pass.
fn declaration(text: &str) -> Result<Param, String> {
    let text = text.trim();
    let ty = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let name = &text[ty.len()..];
    if ty.is_empty() || !name.starts_with(|c: char| !c.is_ascii_digit()) {
        return Err(format!("expected a type and a name, as in `int[] values`; found `{text}`"));
    }
    Ok(Param { name: name.to_owned(), ty: ty.parse()? })
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let params: Vec<_> = self.params.iter().map(|p| format!("{} {}", p.ty, p.name)).collect();
        write!(f, "{} {}({})", self.returns, self.method, params.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_and_modifiers_make_no_difference() {
        let signature: Signature = "public  long [ ] []f( int[]a,String b_2 );".parse().unwrap();
        assert_eq!(signature.to_string(), "long[][] f(int[] a, String b_2)");
        assert!("int f()".parse::<Signature>().unwrap().params.is_empty());
    }

    #[test]
    fn a_bad_signature_is_explained() {
        for (text, cause) in [
            ("int f", "written as in Java"),
            ("int f(string s)", "unknown type `string`"),
            ("int f(int a, int a)", "two parameters"),
            ("int f(int a,)", "a type and a name"),
            ("int f(int 2a)", "a type and a name"),
            ("int] f(int a)", "unknown type"),
            ("int[ f(int a)", "not a type"),
            ("int[][][][][][][][][] f()", "nest at most"),
        ] {
            let error = text.parse::<Signature>().unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
