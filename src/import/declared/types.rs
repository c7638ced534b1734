//! A type as any of the four languages writes it. They differ only in their words.

use crate::import::StubLanguage;
use crate::model::Type;
use crate::schema::MAX_NESTING;

const SEQUENCES: &[&str] = &["vector", "Vec", "List", "list", "ArrayList", "Sequence"];

/// Words that say how a value is held or who may see it.
#[rustfmt::skip]
const IDLE: &[&str] = &[
    "public", "static", "final", "inline", "const", "constexpr", "std", "typing", "mut", "Option", "Optional", "Rc",
    "RefCell", "Box",
];

/// An error is the word that is not supported. Python's `int` has no bound, so it is `long`.
pub fn type_named(written: &str, language: StubLanguage) -> Result<Type, String> {
    let words = written.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words = words.filter(|word| !word.is_empty() && !IDLE.contains(word));
    let (sequences, mut bases): (Vec<&str>, Vec<&str>) = words.partition(|word| SEQUENCES.contains(word));
    if bases.len() > 1 {
        bases.retain(|word| *word != "None");
    }
    let base = match bases.join(" ").as_str() {
        "int" if language == StubLanguage::Python => Type::Long,
        "int" | "Integer" | "i32" | "int32_t" => Type::Int,
        "long" | "Long" | "long long" | "long long int" | "i64" | "int64_t" | "u32" | "uint32_t"
        | "unsigned int" => Type::Long,
        "double" | "Double" | "float" | "f64" => Type::Double,
        "char" | "Character" => Type::Char,
        "bool" | "boolean" | "Boolean" => Type::Boolean,
        "string" | "String" | "str" => Type::String,
        "ListNode" => Type::ListNode,
        "TreeNode" => Type::TreeNode,
        "void" | "None" if sequences.is_empty() => Type::Void,
        _ => return Err(bases.first().map_or(written, |word| word).to_owned()),
    };
    let brackets = if language == StubLanguage::Java { written.matches('[').count() } else { 0 };
    if brackets + sequences.len() > MAX_NESTING {
        return Err(written.to_owned());
    }
    let around =
        |ty: Type, _| if language == StubLanguage::Java { Type::List(Box::new(ty)) } else { ty.array() };
    Ok(sequences.iter().fold((0..brackets).fold(base, |ty, _| ty.array()), around))
}
