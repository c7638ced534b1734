//! Types and signatures as the Java, C++, C# and Python editions of a statement spell them.
//!
//! The arena shows a statement in the contestant's language, and all four must give one signature.

use super::words::is_name_char;
use crate::model::{MAX_NESTING, Signature, Type};

/// Reads `vector <string>`, `tuple (long integer)` or `String[]`.
pub fn read_type(text: &str) -> Result<Type, String> {
    let squeezed = text.split_whitespace().collect::<String>().to_ascii_lowercase().replace("std::", "");
    let mut base = squeezed.trim_start_matches("const").trim_end_matches('&');
    let mut depth = 0;
    while depth < MAX_NESTING
        && let Some(element) = element_of(base)
    {
        base = element;
        depth += 1;
    }
    let base = match base {
        "int" | "integer" => Type::Int,
        "long" | "longlong" | "longinteger" => Type::Long,
        "double" | "float" => Type::Double,
        "char" | "string(char)" => Type::Char,
        "bool" | "boolean" => Type::Boolean,
        "string" | "str" => Type::String,
        _ => return Err(format!("`{}` is not a type that can be judged", text.trim())),
    };
    Ok((0..depth).fold(base, |ty, _| ty.array()))
}

fn element_of(array: &str) -> Option<&str> {
    let forms = [("", "[]"), ("vector<", ">"), ("tuple(", ")")];
    forms.iter().find_map(|(open, close)| array.strip_prefix(open)?.strip_suffix(close))
}

/// Reads a comma-separated list of types.
pub fn read_types(text: &str) -> Result<Vec<Type>, String> {
    items(text).map(read_type).collect()
}

/// Reads a signature that names its types.
pub fn read_signature(text: &str) -> Result<Signature, String> {
    let (head, list) = split(text)?;
    let head = ["public ", "static "].iter().fold(head, |head, word| head.trim_start_matches(word));
    let declare = |text: &str| {
        let ty = text.trim_end().trim_end_matches(is_name_char);
        if ty.trim().is_empty() {
            return Err(format!("expected a type and a name, found `{}`", text.trim()));
        }
        Ok(format!("{} {}", read_type(ty)?, &text[ty.len()..]))
    };
    let params: Vec<_> = items(list).map(declare).collect::<Result<_, _>>()?;
    format!("{}({})", declare(head)?, params.join(", ")).parse()
}

/// Reads what follows Python's `def`, whose types the statement lists apart.
pub fn read_python(text: &str, types: &[Type], returns: &Type) -> Result<Signature, String> {
    let (method, list) = split(text)?;
    let names: Vec<_> = items(list).filter(|&name| name != "self").collect();
    if names.len() != types.len() {
        return Err("the signature and the `Parameters` line differ in their number of parameters".into());
    }
    let params: Vec<_> = types.iter().zip(names).map(|(ty, name)| format!("{ty} {name}")).collect();
    format!("{returns} {method}({})", params.join(", ")).parse()
}

fn split(signature: &str) -> Result<(&str, &str), String> {
    let parts = signature.strip_suffix(')').and_then(|text| text.split_once('('));
    parts.ok_or_else(|| "expected a signature such as `int count(int[] values)`".into())
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.trim().split_terminator(',').map(str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_edition_gives_the_same_signature() {
        let java = "long[] f(String[] a, char b, double c, int[][] d)";
        let types = read_types("tuple (string), string (char), float, tuple (tuple (integer))").unwrap();
        for signature in [
            read_signature(java),
            read_signature("public long[] f(string[] a, char b, double c, int[][] d)"),
            read_signature(
                "vector<long long> f(vector <string> a, char b,\ndouble c, vector<vector<int> > d)",
            ),
            read_python("f(self, a, b, c, d)", &types, &read_type("tuple (long integer)").unwrap()),
        ] {
            assert_eq!(signature.unwrap().to_string(), java);
        }
    }

    #[test]
    fn a_type_that_cannot_be_judged_is_named() {
        assert!(read_signature("int f(ArrayList a)").unwrap_err().contains("`ArrayList`"));
    }
}
