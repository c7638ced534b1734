//! What a source file's text says of its part in a program: whether it can start one, and which files it uses.
//!
//! No code is parsed, since a student's may not even compile. An outline only chooses among files. The compiler and
//! the cases then decide.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::paths;
use crate::program::Family;

#[rustfmt::skip]
const WORDS_THAT_READ: [&str; 16] = [
    "input", "fileinput", "stdin", "Stdin", "open", "cin", "scanf", "scanf_s", "getchar", "gets", "Scan", "Scanner",
    "InputStreamReader", "readLine", "readln", "readFileSync",
];

/// Whether a file has what its language starts a program from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum MainFunction {
    #[default]
    Absent,
    /// It stands under an `#if`, as a module's own test often does.
    Conditional,
    Present,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub main: MainFunction,
    /// The names by which other files use it.
    pub provides: Vec<String>,
    /// The names by which it may use other files.
    pub needs: HashSet<String>,
    /// The types that it declares at its top level.
    pub types: Vec<String>,
    /// In C and C++: the heads of the functions that no other file may define too.
    pub functions: Vec<String>,
    /// The words of its code and its strings.
    pub words: HashSet<String>,
    pub reads_input: bool,
}

macro_rules! regex {
    ($pattern:literal) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).unwrap());
        &*PATTERN
    }};
}

impl Outline {
    pub fn of(name: &Path, text: &str, family: Family) -> Self {
        let comment_or_string = match family {
            Family::Python => regex!(
                r#"#.*|(?s:""".*?(?:"""|\z)|'''.*?(?:'''|\z))|("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)"#
            ),
            _ => regex!(r#"//.*|(?s:/\*.*?(?:\*/|\z))|("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])')"#),
        };
        let (with_strings, code) =
            (comment_or_string.replace_all(text, "$1 "), comment_or_string.replace_all(text, " "));
        let code_words = words_of(&code);
        let top_level = without_bodies(&code);
        let mut outline = Self {
            types: found(regex!(r"\b(?:class|struct|interface|enum|record|impl)\s+(\w+)"), &top_level)
                .collect(),
            words: words_of(&with_strings),
            reads_input: WORDS_THAT_READ.iter().any(|word| code_words.contains(*word)),
            ..Self::default()
        };
        let main_if = |has_one: bool| if has_one { MainFunction::Present } else { MainFunction::Absent };
        match family {
            Family::C | Family::Cpp => outline.add_c(name, &with_strings, &code),
            Family::Java => {
                outline.main = main_if(regex!(r"\bvoid\s+main\s*\(").is_match(&code));
                (outline.provides, outline.needs) = (outline.types.clone(), code_words);
            }
            Family::Go | Family::Kotlin | Family::Rust => {
                outline.main = main_if(regex!(r"\b(?:func|fun|fn)\s+main\s*\(").is_match(&code));
            }
            Family::Python => {
                outline.main = main_if(outline.words.contains("__main__") || name.ends_with("__main__.py"));
                let imports = found(regex!(r"(?m)^[ \t]*(?:from|import)\b((?:.*\([^()]*\))?.*)"), &code);
                outline.needs = imports.flat_map(|names| words_of(&names)).collect();
                let is_a_package = name.ends_with("__init__.py");
                outline.provides =
                    vec![paths::stem(if is_a_package { name.parent().unwrap_or(name) } else { name })];
            }
            Family::JavaScript | Family::Other => {
                let imports = found(
                    regex!(r"(?im)^(.*\b(?:import|from|require\w*|use|uses|include|load|source)\b.*)"),
                    &with_strings,
                );
                outline.needs = imports.flat_map(|line| words_of(&line)).collect();
                outline.provides = vec![paths::stem(name)];
            }
        }
        outline
    }

    fn add_c(&mut self, name: &Path, with_strings: &str, code: &str) {
        let main = regex!(r"\bmain\s*\([^;{}]*\{");
        let certain = without_conditionals(code);
        self.main = match (main.is_match(&certain), main.is_match(code)) {
            (true, _) => MainFunction::Present,
            (false, true) => MainFunction::Conditional,
            (false, false) => MainFunction::Absent,
        };
        self.provides = vec![name.file_name().unwrap_or_default().to_string_lossy().into_owned()];
        self.needs =
            found(regex!(r#"(?m)^\s*#\s*include\s*["<](?:[^">\n]*/)?([^">/\n]+)"#), with_strings).collect();
        let top_level = without_bodies(&certain);
        let heads = top_level.split_inclusive([';', '}']).filter_map(|part| part.strip_suffix("{}"));
        let may_repeat = regex!(r"\b(?:static|inline|template|constexpr|namespace)\b");
        let functions = heads.filter(|head| head.contains('(') && !may_repeat.is_match(head));
        self.functions = functions.map(|head| head.split_whitespace().collect()).collect();
    }
}

/// The runs of letters, digits and `_`.
pub fn words_of(text: &str) -> HashSet<String> {
    let words: HashSet<_> =
        text.split(|character: char| !character.is_alphanumeric() && character != '_').collect();
    words.into_iter().filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The first group of each match.
fn found<'a>(pattern: &'a Regex, text: &'a str) -> impl Iterator<Item = String> + 'a {
    pattern.captures_iter(text).map(|found| found[1].to_owned())
}

/// The code with nothing between its outermost braces.
fn without_bodies(code: &str) -> String {
    let mut depth = 0_usize;
    let is_kept = |character: &char| {
        depth = depth.saturating_sub(usize::from(*character == '}'));
        let is_outside = depth == 0;
        depth += usize::from(*character == '{');
        is_outside
    };
    code.chars().filter(is_kept).collect()
}

/// The lines of C that are no directives, and stand under none.
fn without_conditionals(code: &str) -> String {
    let mut depth = 0_usize;
    let is_kept = |line: &&str| {
        let Some(directive) = line.trim_start().strip_prefix('#').map(str::trim_start) else {
            return depth == 0;
        };
        depth = (depth + usize::from(directive.starts_with("if")))
            .saturating_sub(directive.starts_with("endif").into());
        false
    };
    code.split_inclusive('\n').filter(is_kept).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_definition_in_code_is_a_main_function() {
        let main = |code| Outline::of("a.c".as_ref(), code, Family::C).main;
        assert_eq!(main("int\nmain (void)\n{ }"), MainFunction::Present);
        assert_eq!(main("#ifdef TEST\nint main() {}\n#endif\n"), MainFunction::Conditional);
        assert_eq!(
            main("// int main() {}\n/* main() { */ char *s = \"main() {\"; int main();"),
            MainFunction::Absent
        );
    }

    #[test]
    fn a_function_is_known_by_its_head() {
        let code = "#include \"lib/a b.h\"\nint n; static int f() {}\nint add(int a,\n int b) { if (a) {} }";
        let outline = Outline::of("a.c".as_ref(), code, Family::C);
        assert_eq!(outline.functions, ["intadd(inta,intb)"]);
        assert_eq!(outline.needs, ["a b.h".to_owned()].into());
    }

    #[test]
    fn python_uses_only_what_it_imports() {
        let code = "'''\nimport doc\n'''\nfrom . import (a,\n  b)  # c\nprint(max(d))";
        let needs = Outline::of("m.py".as_ref(), code, Family::Python).needs;
        assert_eq!(needs, ["import", "a", "b"].map(String::from).into());
    }

    #[test]
    fn java_provides_only_its_outer_types() {
        let code = "class A { static class Node {} } interface B {}";
        assert_eq!(Outline::of("X.java".as_ref(), code, Family::Java).provides, ["A", "B"]);
    }
}
