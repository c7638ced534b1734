//! The empty solution that a contestant starts from.

use crate::model::{Signature, Type, snake_case};
use crate::program::TypeNames;

/// A language that solutions are written in as a class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum StubLanguage {
    #[value(alias = "c++")]
    Cpp,
    Java,
    #[value(alias = "py")]
    Python,
    #[value(alias = "rs")]
    Rust,
}

impl StubLanguage {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Python => "py",
            Self::Rust => "rs",
        }
    }

    /// Source code that compiles and returns its type's zero, unless the language forbids a name in it.
    pub fn stub(self, class: &str, signature: &Signature) -> Result<String, String> {
        if !signature.is_topcoders() {
            return Err(format!("no stub can be made for `{signature}`; start from the one on its page"));
        }
        let method = &signature.method;
        let is_forbidden = |name: &str| match self {
            Self::Rust => name != class && ["self", "super", "crate"].contains(&snake_case(name).as_str()),
            Self::Cpp => self.reserves(name) || class == method,
            Self::Java | Self::Python => self.reserves(name),
        };
        if let Some(name) = [class, method].into_iter().find(|name| is_forbidden(name)) {
            return Err(format!("`{name}` cannot be a name in a .{} file", self.extension()));
        }
        let declare = |(name, ty): (String, String)| match self {
            Self::Cpp | Self::Java => format!("{ty} {name}"),
            Self::Python | Self::Rust => format!("{name}: {ty}"),
        };
        let types = signature.params.iter().map(|param| self.spell(&param.ty));
        let receiver = (self == Self::Python).then(|| "self".to_owned());
        let params = self.param_names(signature).into_iter().zip(types).map(declare);
        let params = receiver.into_iter().chain(params).collect::<Vec<_>>().join(", ");
        let (returns, zero) = (self.spell(&signature.returns), self.zero(&signature.returns));
        Ok(match self {
            Self::Cpp => format!(
                "#include <algorithm>\n#include <string>\n#include <vector>\nusing namespace std;\n\n\
                 class {class} {{\npublic:\n    {returns} {method}({params}) {{\n        return {zero};\n    }}\n}};\n"
            ),
            Self::Java => format!(
                "public class {class} {{\n    public {returns} {method}({params}) {{\n        return {zero};\n    }}\n}}\n"
            ),
            Self::Python => {
                format!("class {class}:\n    def {method}({params}) -> {returns}:\n        return {zero}\n")
            }
            Self::Rust => {
                let function = snake_case(method);
                let raw = if self.reserves(&function) { "r#" } else { "" };
                format!("pub fn {raw}{function}({params}) -> {returns} {{\n    {zero}\n}}\n")
            }
        })
    }

    /// The statement's own names, with `_` after any that is reserved or already taken.
    fn param_names(self, signature: &Signature) -> Vec<String> {
        let mut names = Vec::new();
        for name in signature.names() {
            let mut name = if self == Self::Rust { snake_case(name) } else { name.to_owned() };
            if !name.starts_with(|c: char| !c.is_ascii_digit()) || name == "_" {
                name.insert_str(0, "arg");
            }
            while self.reserves(&name) || names.contains(&name) {
                name.push('_');
            }
            names.push(name);
        }
        names
    }

    fn spell(self, ty: &Type) -> String {
        let names = match self {
            Self::Cpp => TypeNames::CPP,
            Self::Java => TypeNames::JAVA,
            Self::Python => TypeNames::PYTHON,
            Self::Rust => TypeNames::RUST,
        };
        names.spell(ty)
    }

    fn zero(self, ty: &Type) -> String {
        match (ty, self) {
            (Type::Array(_), Self::Java) => return format!("new {ty} {{}}"),
            (Type::Array(_), Self::Cpp) => "{}",
            (Type::Array(_), Self::Python) => "()",
            (Type::Array(_), Self::Rust) => "Vec::new()",
            (Type::String, Self::Rust) => "String::new()",
            (Type::String, _) => "\"\"",
            (Type::Char, _) => "' '",
            (Type::Boolean, Self::Python) => "False",
            (Type::Boolean, _) => "false",
            (Type::Double, _) => "0.0",
            (Type::Int | Type::Long, _) => "0",
            (Type::List(_) | Type::ListNode | Type::TreeNode | Type::Void | Type::Tuple(_), _) => {
                unreachable!("TopCoder has no {ty}")
            }
        }
        .to_owned()
    }

    /// Whether this is a keyword, or a name that the stub's own headers or types use.
    fn reserves(self, name: &str) -> bool {
        let reserved = match self {
            Self::Cpp => {
                "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept \
                 const consteval constexpr constinit continue decltype default delete do double else enum \
                 explicit export extern false float for friend goto if inline int long mutable namespace new \
                 noexcept not not_eq nullptr operator or or_eq private protected public register requires \
                 return short signed sizeof static struct switch template this throw true try typedef typeid \
                 typename typeof union unsigned using virtual void volatile while xor xor_eq \
                 string vector EOF NULL errno linux unix stdin stdout stderr"
            }
            Self::Java => {
                "abstract assert boolean break byte case catch char class const continue default do double else \
                 enum extends false final finally float for goto if implements import instanceof int interface \
                 long native new null package private protected public return short static strictfp super \
                 switch synchronized this throw throws transient true try void volatile while"
            }
            Self::Python => {
                "False None True and as assert async await break class continue def del elif else except \
                 finally for from global if import in is lambda nonlocal not or pass raise return try while \
                 with yield self"
            }
            Self::Rust => {
                "abstract as async await become box break const continue crate do dyn else enum extern false \
                 final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
                 self static struct super trait true try type typeof unsafe unsized use virtual where while yield"
            }
        };
        reserved.split_whitespace().any(|word| word == name)
    }
}
