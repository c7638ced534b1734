//! Explains a missing class or method, with the signature as the solution's language spells it.
//!
//! The compiler's own message would point into the harness, which the user has never seen.

use std::env;

use crate::model::{Param, Signature, Type, snake_case};
use crate::program::class::Class;
use crate::program::language::Family;
use crate::program::source::Sources;
use crate::program::{BuildError, TypeNames};

pub fn explain(family: Family, class: Class, sources: &Sources, cause: &str) -> BuildError {
    let here = env::current_dir().unwrap_or_default();
    let file = sources.main.path.strip_prefix(here).unwrap_or(&sources.main.path);
    let wanted = declaration(family, class);
    BuildError::Compile(format!("{}: {}\nThe problem wants:\n{wanted}", file.display(), cause.trim()))
}

fn declaration(family: Family, class: Class) -> String {
    let Class { name, signature, is_leetcodes } = class;
    let members = signature.with_methods().map(|method| member(family, class, method));
    let members: Vec<_> = members.collect();
    let body = members.join("\n    ");
    match family {
        Family::Java if is_leetcodes => format!("class {name} {{\n    {body}\n}}"),
        Family::Java => format!("public class {name} {{\n    {body}\n}}"),
        Family::Python => format!("class {name}:\n    {body}"),
        Family::Rust if is_leetcodes => format!("impl {name} {{\n    {body}\n}}"),
        Family::Rust => body,
        // Of the rest, only C++ has a harness.
        _ => format!("class {name} {{\npublic:\n    {body}\n}};"),
    }
}

/// One method, or a class's constructor.
fn member(family: Family, class: Class, method: &Signature) -> String {
    let (name, is_constructor) = (&method.method, method.is_class());
    let mut params: Vec<_> = method.params.iter().map(|param| parameter(family, method, param)).collect();
    match family {
        Family::Python => params.insert(0, "self".to_owned()),
        Family::Rust if class.signature.is_class() && !is_constructor => {
            params.insert(0, "&mut self".to_owned())
        }
        _ => {}
    }
    let params = params.join(", ");
    match family {
        Family::Java if is_constructor => format!("public {name}({params}) {{ … }}"),
        Family::Java => format!("public {} {name}({params}) {{ … }}", method.returns),
        Family::Python if is_constructor => format!("def __init__({params}): …"),
        Family::Python => format!("def {name}({params}): …"),
        Family::Rust if is_constructor => format!("fn new({params}) -> Self {{ … }}"),
        Family::Rust if method.returns == Type::Void => format!("fn {}({params}) {{ … }}", snake_case(name)),
        Family::Rust => {
            format!("fn {}({params}) -> {} {{ … }}", snake_case(name), TypeNames::RUST.spell(&method.returns))
        }
        _ if is_constructor => format!("{name}({params}) {{ … }}"),
        _ => format!("{} {name}({params}) {{ … }}", TypeNames::CPP.spell(&method.returns)),
    }
}

fn parameter(family: Family, method: &Signature, Param { name, ty }: &Param) -> String {
    let is_changed = method.mutates == method.position(name);
    match family {
        Family::Java => format!("{ty} {name}"),
        Family::Python => name.clone(),
        Family::Rust if is_changed => format!("{}: &mut {}", snake_case(name), TypeNames::RUST.spell(ty)),
        Family::Rust => format!("{}: {}", snake_case(name), TypeNames::RUST.spell(ty)),
        _ if is_changed && ty.item().is_some() => format!("{}& {name}", TypeNames::CPP.spell(ty)),
        _ => format!("{} {name}", TypeNames::CPP.spell(ty)),
    }
}
