//! Explains a missing class or method, with the signature as the solution's language spells it.

use std::env;

use crate::model::{Type, snake_case};
use crate::program::BuildError;
use crate::program::build::Class;
use crate::program::language::Family;
use crate::program::source::Sources;

pub fn explain(family: Family, class: Class, sources: &Sources, fault: &str) -> BuildError {
    let Class { name, signature } = class;
    let (method, returns) = (&signature.method, &signature.returns);
    let list = |spell: &dyn Fn(&str, &Type) -> String| {
        signature.params.iter().map(|param| spell(&param.name, &param.ty)).collect::<Vec<_>>().join(", ")
    };
    let wanted = match family {
        Family::Java => format!("public class {name} {{\n    public {signature} {{ … }}\n}}"),
        Family::Python => {
            let params: String = signature.names().map(|name| format!(", {name}")).collect();
            format!("class {name}:\n    def {method}(self{params}): …")
        }
        Family::Rust => {
            let params = list(&|name, ty| format!("{}: {}", snake_case(name), rust_type(ty)));
            format!("fn {}({params}) -> {} {{ … }}", snake_case(method), rust_type(returns))
        }
        _ => {
            let params = list(&|name, ty| format!("{} {name}", cpp_type(ty, "int", "")));
            format!(
                "class {name} {{\npublic:\n    {} {method}({params}) {{ … }}\n}};",
                cpp_type(returns, "int", "")
            )
        }
    };
    let file =
        sources.main.path.strip_prefix(env::current_dir().unwrap_or_default()).unwrap_or(&sources.main.path);
    BuildError::Compile(format!("{}: {}\nThe problem wants:\n{wanted}", file.display(), fault.trim()))
}

pub fn cpp_type(ty: &Type, int: &str, namespace: &str) -> String {
    match ty {
        Type::Int => int.into(),
        Type::Long => "long long".into(),
        Type::Boolean => "bool".into(),
        Type::Double | Type::Char => ty.to_string(),
        Type::String => format!("{namespace}string"),
        Type::Array(element) => format!("{namespace}vector<{}>", cpp_type(element, int, namespace)),
    }
}

fn rust_type(ty: &Type) -> String {
    match ty {
        Type::Int => "i32".into(),
        Type::Long => "i64".into(),
        Type::Double => "f64".into(),
        Type::Boolean => "bool".into(),
        Type::Char | Type::String => ty.to_string(),
        Type::Array(element) => format!("Vec<{}>", rust_type(element)),
    }
}

/// The name that the C++ and Rust harnesses give to a type's kind of value.
pub fn kind(ty: &Type) -> String {
    match ty {
        Type::Int | Type::Long => "Integer".into(),
        Type::Double => "Real".into(),
        Type::Char => "Character".into(),
        Type::Boolean => "Truth".into(),
        Type::String => "Text".into(),
        Type::Array(element) => format!("Array<{}>", kind(element)),
    }
}
