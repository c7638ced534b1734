//! Explains a missing class or method, with the signature as the solution's language spells it.
//!
//! The compiler's own message would point into the harness, which the user has never seen.

use std::env;

use crate::model::{Param, snake_case};
use crate::program::build::Class;
use crate::program::language::Family;
use crate::program::source::Sources;
use crate::program::{BuildError, TypeNames};

pub fn explain(family: Family, class: Class, sources: &Sources, cause: &str) -> BuildError {
    let here = env::current_dir().unwrap_or_default();
    let file = sources.main.path.strip_prefix(here).unwrap_or(&sources.main.path);
    let wanted = declaration(family, class);
    BuildError::Compile(format!("{}: {}\nThe problem wants:\n{wanted}", file.display(), cause.trim()))
}

fn declaration(family: Family, Class { name, signature }: Class) -> String {
    let method = &signature.method;
    let params =
        |declare: fn(&Param) -> String| signature.params.iter().map(declare).collect::<Vec<_>>().join(", ");
    match family {
        Family::Java => {
            let params = params(|param| format!("{} {}", TypeNames::JAVA.spell(&param.ty), param.name));
            let returns = TypeNames::JAVA.spell(&signature.returns);
            format!("public class {name} {{\n    public {returns} {method}({params}) {{ … }}\n}}")
        }
        Family::Python => {
            let params: String = signature.names().map(|name| format!(", {name}")).collect();
            format!("class {name}:\n    def {method}(self{params}): …")
        }
        Family::Rust => {
            let params =
                params(|param| format!("{}: {}", snake_case(&param.name), TypeNames::RUST.spell(&param.ty)));
            let returns = TypeNames::RUST.spell(&signature.returns);
            format!("fn {}({params}) -> {returns} {{ … }}", snake_case(method))
        }
        // Of these, only C++ has a harness.
        Family::Cpp | Family::C | Family::Other => {
            let params = params(|param| format!("{} {}", TypeNames::CPP.spell(&param.ty), param.name));
            let returns = TypeNames::CPP.spell(&signature.returns);
            format!("class {name} {{\npublic:\n    {returns} {method}({params}) {{ … }}\n}};")
        }
    }
}
