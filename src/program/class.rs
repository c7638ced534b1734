//! The class that a harness calls, in the form that the solution has it.
//!
//! TopCoder names a class after its problem, and gives it nothing. LeetCode names every class `Solution`, includes
//! and imports for it, and defines its nodes. One problem may have solutions in both forms, so the source decides.

use std::iter;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::TypeNames;
use super::language::Family;
use super::source::SourceFile;
use crate::model::{Signature, name_key};

/// LeetCode's name for every class that is not called in a sequence.
pub const LEETCODE_CLASS: &str = "Solution";

/// The class that a solution must have, and the method or the methods to call.
#[derive(Debug, Clone, Copy)]
pub struct Class<'a> {
    pub name: &'a str,
    pub signature: &'a Signature,
    pub is_leetcodes: bool,
}

impl<'a> Class<'a> {
    /// The class of a problem, before any source is seen.
    pub fn new(problem: &'a str, signature: &'a Signature) -> Self {
        let name = if signature.is_class() { &signature.method } else { problem };
        Self { name, signature, is_leetcodes: !signature.is_topcoders() }
    }

    /// The class as this file has it. Wherever TopCoder's form would do, it stands.
    pub fn as_in(self, family: Family, source: &SourceFile) -> Self {
        let may_be_leetcodes = self.is_leetcodes || source.has_word(LEETCODE_CLASS);
        if !may_be_leetcodes || self.signature.is_class() || self.name == LEETCODE_CLASS {
            return self;
        }
        let code = Tokens::of(family, source);
        let has_solution =
            ["class", "struct", "impl"].iter().any(|keyword| code.has(&[keyword, LEETCODE_CLASS]));
        let has_own = match family {
            Family::Rust if has_solution => {
                code.has(&["struct", LEETCODE_CLASS]) && code.has_free_function(&self.signature.method)
            }
            Family::Rust => code.has_free_function(&self.signature.method),
            _ => code.has_class(self.name),
        };
        let is_solution = if self.is_leetcodes { has_solution || !has_own } else { has_solution && !has_own };
        if is_solution { Self { name: LEETCODE_CLASS, is_leetcodes: true, ..self } } else { self }
    }

    /// The methods that are called, each with the name that this file gives it.
    ///
    /// LeetCode spells a name in each language's own way, as `isValidBST` and `is_valid_bst`, and neither follows
    /// from the other. So in its form, letter case and `_` count only where they tell two names apart.
    pub fn methods(self, family: Family, source: &SourceFile) -> Vec<(String, &'a Signature)> {
        let signature = self.signature;
        if !self.is_leetcodes {
            return vec![(signature.method.clone(), signature)];
        }
        let code = Tokens::of(family, source);
        let methods = if signature.is_class() { &signature.methods } else { std::slice::from_ref(signature) };
        methods.iter().map(|method| (code.function_like(&method.method).to_owned(), method)).collect()
    }

    /// What the harnesses of Java and Python are told: `CLASS FORM NAME:ANSWER:PARAMETER:… …`.
    ///
    /// FORM is `topcoder`, `returns`, the position of the argument that is the answer, or `calls`. With `calls`
    /// the first method is the constructor.
    pub fn words(self, family: Family, source: &SourceFile) -> Vec<String> {
        let mut methods = self.methods(family, source);
        let form = match self.signature.mutates {
            Some(position) => position.to_string(),
            None if self.signature.is_class() => {
                methods.insert(0, (self.name.to_owned(), self.signature));
                "calls".to_owned()
            }
            None if self.is_leetcodes => "returns".to_owned(),
            None => "topcoder".to_owned(),
        };
        let mut words = vec![self.name.to_owned(), form];
        for (name, method) in methods {
            let types =
                iter::once(method.own_answer_type()).chain(method.params.iter().map(|param| &param.ty));
            let parts: Vec<_> = iter::once(name).chain(types.map(|ty| TypeNames::JAVA.spell(ty))).collect();
            words.push(parts.join(":"));
        }
        words
    }
}

/// The words and the signs of a source file, outside its comments and strings.
struct Tokens<'s> {
    tokens: Vec<&'s str>,
    family: Family,
}

impl<'s> Tokens<'s> {
    fn of(family: Family, source: &'s SourceFile) -> Self {
        static IN_PYTHON: LazyLock<Regex> = LazyLock::new(|| {
            let skipped = r#"#.*|(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
            Regex::new(&format!(r"(?-u){skipped}|\w+|[[:graph:]]")).unwrap()
        });
        static ELSEWHERE: LazyLock<Regex> = LazyLock::new(|| {
            let skipped = r#"//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'\\?.'"#;
            Regex::new(&format!(r"(?-u){skipped}|\w+|[[:graph:]]")).unwrap()
        });
        let pattern = if family == Family::Python { &IN_PYTHON } else { &ELSEWHERE };
        let found = pattern.find_iter(&source.bytes).map(|token| token.as_bytes());
        let code =
            found.filter(|token| token.len() == 1 || token[0].is_ascii_alphanumeric() || token[0] == b'_');
        Self { tokens: code.flat_map(str::from_utf8).collect(), family }
    }

    fn has(&self, sequence: &[&str]) -> bool {
        self.tokens.windows(sequence.len()).any(|window| window == sequence)
    }

    /// Whether the class is defined or imported, or is another name of `Solution`.
    fn has_class(&self, name: &str) -> bool {
        ["class", "struct", "import", "as", LEETCODE_CLASS].iter().any(|before| self.has(&[before, name]))
            || self.has(&[name, "=", LEETCODE_CLASS])
            || self.has(&["define", name, LEETCODE_CLASS])
    }

    /// Whether a Rust function of this name stands outside every block.
    fn has_free_function(&self, name: &str) -> bool {
        let (key, mut depth) = (name_key(name), 0);
        for pair in self.tokens.windows(2) {
            match pair[0] {
                "{" => depth += 1,
                "}" => depth -= 1,
                "fn" if depth == 0 && name_key(pair[1]) == key => return true,
                _ => {}
            }
        }
        false
    }

    /// The function of this name, else the first whose name differs only in letter case and `_`, else the name.
    fn function_like<'n>(&'n self, name: &'n str) -> &'n str {
        let functions = self.tokens.windows(3).filter(|tokens| match self.family {
            Family::Python => tokens[0] == "def",
            Family::Rust => ["fn", "#"].contains(&tokens[0]),
            _ => tokens[2] == "(",
        });
        let key = name_key(name);
        let alike = functions.map(|tokens| tokens[1]).filter(|own| name_key(own) == key);
        alike.min_by_key(|own| *own != name).unwrap_or(name)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn words(family: Family, signature: &str, code: &str) -> String {
        let mut source = SourceFile::read(Path::new("Cargo.toml")).unwrap();
        source.bytes = code.into();
        let signature = signature.parse().unwrap();
        Class::new("P", &signature).as_in(family, &source).words(family, &source).join(" ")
    }

    #[test]
    fn topcoders_form_stands_wherever_it_would_do() {
        for (family, code) in [
            (Family::Cpp, "// class Solution\nstruct Q { string s = \"class Solution\"; };"),
            (Family::Cpp, "class Solution {}; typedef Solution P;"),
            (Family::Java, "class Solution {} class P extends Solution {}"),
            (Family::Python, "class Solution: pass\nP = Solution"),
            (Family::Rust, "struct Solution; impl Solution { fn f() {} }\nfn f() {}"),
        ] {
            assert_eq!(words(family, "int f()", code), "P topcoder f:int", "{code}");
        }
    }

    #[test]
    fn leetcodes_form_is_seen_past_helpers_and_comments() {
        for (family, code) in [
            (Family::Cpp, "using P = pair<int, int>; /* class P */ class Solution {};"),
            (Family::Python, "# class P\nclass Solution: pass"),
            (Family::Rust, "fn f<'a>(c: char) { '{' }\nimpl Solution { fn f() {} }"),
        ] {
            assert_eq!(words(family, "int f()", code), "Solution returns f:int", "{code}");
        }
    }

    #[test]
    fn a_method_has_the_name_that_its_file_gives_it() {
        let code = "class Solution:\n  def _is_bst(): pass\n  def isBST(): pass";
        assert_eq!(
            words(Family::Python, "void isBST(int k, List<TreeNode> a)", code),
            "Solution 1 isBST:TreeNode[]:int:TreeNode[]"
        );
        let class = "class Top { Top(int k); long peekMax(); }";
        assert_eq!(words(Family::Rust, class, "fn peek_max()"), "Top calls Top:void:int peek_max:long");
    }
}
