//! What a case of a signature holds: the names and types of its input, and the type of its answer.
//!
//! For a method these are its parameters and its result. A case of a class is two arrays, of calls and of their
//! arguments, and the types in the second array and in the answer follow from the first. Every reader of cases
//! asks here, so that none of them has to tell a method from a class.

use std::borrow::Cow;

use super::{Signature, Type, Value, literal};
use crate::text::{counted, cut};

/// The names of the two values in a case of a class.
const CLASS_INPUT: [&str; 2] = ["calls", "arguments"];

/// One call in a case of a class.
#[derive(Debug, Clone, Copy)]
pub struct MethodCall<'a> {
    pub name: &'a str,
    pub args: &'a [Value],
}

impl<'a> MethodCall<'a> {
    /// The calls that the input of a class stands for, the constructor's first.
    pub fn all(input: &'a [Value]) -> impl Iterator<Item = Self> {
        let (names, arguments): (&[Value], &[Value]) = match input {
            [Value::Array(names), Value::Array(arguments)] => (names, arguments),
            _ => (&[], &[]),
        };
        names.iter().zip(arguments).filter_map(|call| match call {
            (Value::Str(name), Value::Array(args)) => Some(Self { name, args }),
            _ => None,
        })
    }

    /// Names the call at this position of an input.
    pub fn place(input: &'a [Value], position: usize) -> String {
        let call = Self::all(input).nth(position).map(|call| call.to_string()).unwrap_or_default();
        format!("at call [{position}], {}", cut(&call, 60))
    }
}

impl std::fmt::Display for MethodCall<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let args: Vec<_> = self.args.iter().map(|arg| format!("{arg:#}")).collect();
        write!(f, "{}({})", self.name, args.join(", "))
    }
}

impl Signature {
    /// The name of each value of an input.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let (of_class, params): (&[&str], &[_]) =
            if self.is_class() { (&CLASS_INPUT, &[]) } else { (&[], &self.params) };
        of_class.iter().copied().chain(params.iter().map(|param| param.name.as_str()))
    }

    /// The type of the value that follows these in an input. An error is a mistake in the last of them.
    pub fn input_type(&self, earlier: &[Value]) -> Result<Cow<'_, Type>, String> {
        if !self.is_class() {
            return Ok(Cow::Borrowed(&self.params[earlier.len()].ty));
        }
        let Some(calls) = earlier.first() else { return Ok(Cow::Owned(Type::String.array())) };
        let types_of =
            |callee: &Self| Type::Tuple(callee.params.iter().map(|param| param.ty.clone()).collect());
        Ok(Cow::Owned(Type::Tuple(self.callees(&calls.elements())?.into_iter().map(types_of).collect())))
    }

    /// The type of the answer to this input.
    pub fn answer_type(&self, input: &[Value]) -> Cow<'_, Type> {
        if !self.is_class() {
            return Cow::Borrowed(self.own_answer_type());
        }
        let callees = MethodCall::all(input).filter_map(|call| self.callee(call.name));
        Cow::Owned(Type::Tuple(callees.map(|callee| callee.returns.clone()).collect()))
    }

    /// The type of a method's answer, or of the result of each method of a class.
    pub fn answer_types(&self) -> impl Iterator<Item = &Type> {
        self.with_methods().map(Self::own_answer_type).filter(|ty| **ty != Type::Void)
    }

    /// The type of one method's answer: its result, or the argument that it changes.
    pub fn own_answer_type(&self) -> &Type {
        self.mutates.map_or(&self.returns, |position| &self.params[position].ty)
    }

    /// An input from values that have no types yet, in the signature's order.
    pub fn coerce_input(&self, values: Vec<Value>) -> Result<Vec<Value>, String> {
        let count = self.names().count();
        if values.len() != count {
            return Err(format!("expected {}, got {}", counted(count, "argument"), values.len()));
        }
        let mut input = Vec::with_capacity(count);
        for (name, value) in self.names().zip(values) {
            let typed = value.coerce(&*self.input_type(&input)?);
            input.push(typed.map_err(|cause| format!("in `{name}`: {cause}"))?);
        }
        Ok(input)
    }

    /// An input in LeetCode's notation: values by name in any order, or bare ones in the signature's.
    pub fn parse_input(&self, text: &str) -> Result<Vec<Value>, String> {
        let mut entries = literal::entries(text)?;
        if entries.iter().all(|(name, _)| name.is_none()) {
            return self.coerce_input(entries.into_iter().map(|(_, value)| value).collect());
        }
        let mut values = Vec::new();
        for wanted in self.names() {
            let position = entries.iter().position(|(name, _)| *name == Some(wanted));
            values.push(entries.remove(position.ok_or(format!("the parameter `{wanted}` is missing"))?).1);
        }
        match entries.first() {
            None => self.coerce_input(values),
            Some((Some(name), _)) if self.names().any(|known| known == *name) => {
                Err(format!("`{name}` is given twice"))
            }
            Some((Some(name), _)) => Err(format!("there is no parameter `{name}`")),
            Some((None, value)) => Err(format!("{} has no name", cut(&format!("{value:#}"), 30))),
        }
    }

    /// What each name of a case's `calls` stands for.
    fn callees(&self, names: &[Value]) -> Result<Vec<&Self>, String> {
        let class = &self.method;
        if !matches!(names.first(), Some(Value::Str(first)) if first == class) {
            return Err(format!("the first call must be the constructor, \"{class}\""));
        }
        let mut callees = vec![self];
        for name in &names[1..] {
            let is_named = |method: &&Self| matches!(name, Value::Str(name) if *name == method.method);
            let Some(method) = self.methods.iter().find(is_named) else {
                let known: Vec<_> = self.methods.iter().map(|method| method.method.as_str()).collect();
                let name = cut(&name.to_string(), 40);
                return Err(format!("{name} is no method of `{class}`, which has {}", known.join(", ")));
            };
            callees.push(method);
        }
        Ok(callees)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CACHE: &str =
        "class Cache { Cache(int size); String get(int key); void put(int key, char value); }";

    fn input(signature: &str, text: &str) -> Result<String, String> {
        let values = signature.parse::<Signature>().unwrap().parse_input(text)?;
        Ok(Value::Array(values).to_json())
    }

    #[test]
    fn an_input_is_by_name_or_in_order() {
        for text in ["a = [1,null,2,null], k = 3", "k=3 a=[1,null,2]", "[1,null,2]\n3"] {
            assert_eq!(input("int f(TreeNode a, double k)", text).as_deref(), Ok("[[1,null,2],3.0]"));
        }
    }

    #[test]
    fn the_calls_decide_the_types_of_the_rest() {
        let signature: Signature = CACHE.parse().unwrap();
        let input = signature.parse_input(r#"["Cache","put","get"] [[2],[1,"x"],[1]]"#).unwrap();
        assert_eq!(MethodCall::all(&input).nth(1).unwrap().args, [Value::Int(1), Value::Char('x')]);
        let answer = |text| literal::value(text)?.coerce(&signature.answer_type(&input));
        assert_eq!(answer(r#"[null,"null","null"]"#).unwrap().to_json(), r#"[null,null,"null"]"#);
        assert!(answer("[null,null]").is_err());
    }

    #[test]
    fn a_wrong_input_is_explained() {
        for (signature, text, cause) in [
            ("int f(int a, int b)", "a = 1", "`b` is missing"),
            ("int f(int a)", "a = 1, a = 2", "given twice"),
            ("int f(int a)", "a = 1, c = 2", "no parameter `c`"),
            ("int f(int a)", "a = 1, 2", "2 has no name"),
            ("int f(int[] a)", "[1,null]", "in `a`: expected `int`, found null"),
            (CACHE, r#"["get"] [[1]]"#, "must be the constructor"),
            (CACHE, r#"["Cache","Cache"] [[1],[1]]"#, "no method of `Cache`, which has get, put"),
            (CACHE, r#"["Cache","get"] [[1]]"#, "expected 2 elements, found 1"),
            (CACHE, r#"["Cache","get"] [[1],[1,2]]"#, "at [1]: expected 1 element, found 2"),
        ] {
            let error = input(signature, text).unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
