//! Signatures, in Java's spelling: of one method, or of a class whose methods are called in turn.

use std::str::FromStr;
use std::{fmt, iter};

use crate::schema::{CallLayout, Constraints, Description, Layout, Mistake, Schema, Type};

/// A named parameter.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Param {
    pub name: String,
    pub ty: Type,
}

/// A method's signature, such as `int maxDistance(String water)`.
///
/// A class's is that of its constructor, with the `methods` that follow it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    pub returns: Type,
    pub method: String,
    pub params: Vec<Param>,
    /// The position of the argument that is the answer once the method has changed it.
    pub mutates: Option<usize>,
    /// Empty unless this is a class.
    pub methods: Vec<Signature>,
}

impl Signature {
    pub fn new(returns: Type, method: String, params: Vec<Param>) -> Self {
        Self { returns, method, params, mutates: None, methods: Vec::new() }
    }

    /// The same method, with this parameter for its answer.
    pub fn mutating(self, name: &str) -> Result<Self, String> {
        if self.is_class() {
            return Err("`mutates` is for one method, but this signature is a class".to_owned());
        }
        let position = self.position(name).ok_or_else(|| format!("`{self}` has no parameter `{name}`"))?;
        if !self.params[position].ty.is_mutable() {
            return Err(format!("`{name}` is no array, list or tree, so a method cannot change it"));
        }
        Ok(Self { mutates: Some(position), ..self })
    }

    pub fn is_class(&self) -> bool {
        !self.methods.is_empty()
    }

    /// Itself, then its methods.
    pub fn with_methods(&self) -> impl Iterator<Item = &Self> {
        iter::once(self).chain(&self.methods)
    }

    /// The constructor or the method of this name.
    pub fn callee(&self, name: &str) -> Option<&Self> {
        self.with_methods().find(|callee| callee.method == name)
    }

    /// The types of every result and parameter.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        let params = self.with_methods().flat_map(|callee| &callee.params).map(|param| &param.ty);
        self.with_methods().map(|callee| &callee.returns).chain(params)
    }

    /// Whether TopCoder could have it. If not, it can only be LeetCode's.
    pub fn is_topcoders(&self) -> bool {
        self.mutates.is_none() && self.types().all(Type::is_topcoders)
    }

    /// Where the parameter of this name stands.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.params.iter().position(|param| param.name == name)
    }

    /// Its parameters, as the fields of an input.
    pub fn layout(&self) -> Layout {
        let fields = |callee: &Self| {
            callee.params.iter().map(|param| (param.name.clone(), param.ty.clone())).collect()
        };
        if !self.is_class() {
            return Layout::Fields(fields(self));
        }
        let methods = self.methods.iter().map(|method| (method.method.clone(), fields(method))).collect();
        Layout::Calls(CallLayout::new(self.method.clone(), fields(self), methods))
    }

    /// The schema of its arguments under these constraints alone.
    pub fn schema(&self, params: Constraints) -> Result<Schema, Vec<Mistake>> {
        Schema::new(Description { layout: self.layout(), params: vec![params], rules: Vec::new() })
    }
}

impl FromStr for Signature {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = without_modifiers(text.trim().trim_end_matches(';'));
        if let Some(rest) = text.strip_prefix("class ") {
            return class(rest);
        }
        let signature = method(text)?;
        if signature.returns != Type::Void {
            return Ok(signature);
        }
        match signature.params.iter().position(|param| param.ty.is_mutable()) {
            Some(position) => Ok(Self { mutates: Some(position), ..signature }),
            None => {
                Err("a `void` method needs an array, a list or a tree to change: that is its answer".into())
            }
        }
    }
}

fn without_modifiers(text: &str) -> &str {
    ["public ", "static "].iter().fold(text.trim(), |text, word| text.trim_start_matches(word))
}

/// Reads `int count(int[] values)`.
fn method(text: &str) -> Result<Signature, String> {
    let (head, list) = text
        .strip_suffix(')')
        .and_then(|text| text.split_once('('))
        .ok_or("a signature is written as in Java: `int count(int[] values, String mode)`")?;
    let Param { name, ty: returns } = declaration(head)?;
    Ok(Signature::new(returns, name, params(list)?))
}

/// Reads `Cache { Cache(int size); int get(int key); }`.
fn class(text: &str) -> Result<Signature, String> {
    const MAX_METHODS: usize = 63;
    let (name, body) = (text.strip_suffix('}').and_then(|text| text.split_once('{')))
        .filter(|(name, _)| is_identifier(name.trim()))
        .ok_or("a class is written as in Java: `class Cache { Cache(int size); int get(int key); }`")?;
    let name = name.trim();
    let mut members: Vec<Signature> = Vec::new();
    for text in body.split(';').map(without_modifiers).filter(|text| !text.is_empty()) {
        let is_constructor = text.split_once('(').is_some_and(|(head, _)| head.trim_end() == name);
        let member = if is_constructor { method(&format!("void {text}"))? } else { method(text)? };
        if member.method == name && !is_constructor {
            return Err(format!("the constructor `{name}` has no type before its name"));
        }
        if members.iter().any(|earlier| earlier.method == member.method) {
            return Err(format!("two methods are named `{}`", member.method));
        }
        if members.len() == MAX_METHODS {
            return Err(format!("a class has at most {MAX_METHODS} methods"));
        }
        members.push(member);
    }
    let constructor = match members.iter().position(|member| member.method == name) {
        Some(position) => members.remove(position),
        None => Signature::new(Type::Void, name.to_owned(), Vec::new()),
    };
    if members.is_empty() {
        return Err(format!("the class `{name}` has no method"));
    }
    Ok(Signature { methods: members, ..constructor })
}

fn params(list: &str) -> Result<Vec<Param>, String> {
    const MAX_PARAMS: usize = 64;
    let mut params: Vec<Param> = Vec::new();
    if list.trim().is_empty() {
        return Ok(params);
    }
    for text in list.split(',') {
        let param = declaration(text)?;
        if param.ty == Type::Void {
            return Err(format!("the parameter `{}` cannot be `void`", param.name));
        }
        if params.iter().any(|earlier| earlier.name == param.name) {
            return Err(format!("two parameters are named `{}`", param.name));
        }
        if params.len() == MAX_PARAMS {
            return Err(format!("a method takes at most {MAX_PARAMS} parameters"));
        }
        params.push(param);
    }
    Ok(params)
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_in_name)
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Reads `int[] values`. Names end up in generated source code, so only identifiers pass.
fn declaration(text: &str) -> Result<Param, String> {
    let text = text.trim();
    let ty = text.trim_end_matches(is_in_name);
    let name = &text[ty.len()..];
    if ty.is_empty() || !is_identifier(name) {
        return Err(format!("expected a type and a name, as in `int[] values`; found `{text}`"));
    }
    Ok(Param { name: name.to_owned(), ty: ty.parse()? })
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let params: Vec<_> = self.params.iter().map(|p| format!("{} {}", p.ty, p.name)).collect();
        let (name, params) = (&self.method, params.join(", "));
        if !self.is_class() {
            return write!(f, "{} {name}({params})", self.returns);
        }
        write!(f, "class {name} {{ {name}({params}); ")?;
        for method in &self.methods {
            write!(f, "{method}; ")?;
        }
        f.write_str("}")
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
    fn lists_and_classes_read_back() {
        for (text, shown) in [
            (
                "List < List<int> > f(List<int[]>a, ListNode[] b)",
                "List<List<Integer>> f(List<int[]> a, ListNode[] b)",
            ),
            ("class A {\n public void f();\n A (int n) }", "class A { A(int n); void f(); }"),
            ("public class A { TreeNode f(); };", "class A { A(); TreeNode f(); }"),
        ] {
            assert_eq!(text.parse::<Signature>().unwrap().to_string(), shown);
            assert_eq!(shown.parse::<Signature>(), text.parse());
        }
    }

    #[test]
    fn a_void_method_answers_with_an_argument() {
        let signature: Signature = "void f(String s, int[] a, TreeNode b)".parse().unwrap();
        assert_eq!(signature.mutates, Some(1));
        assert_eq!(signature.clone().mutating("b").unwrap().mutates, Some(2));
        assert!(signature.mutating("s").unwrap_err().contains("cannot change it"));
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
            ("void f(int n)", "needs an array"),
            ("int f(void n)", "cannot be `void`"),
            ("Set<Integer> f()", "unknown type `Set<Integer>`"),
            ("class A { A(); }", "has no method"),
            ("class A { int f(); int f(int n); }", "two methods"),
            ("class A B { int f(); }", "a class is written"),
        ] {
            let error = text.parse::<Signature>().unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
