//! The languages that need no `[languages]` entry.
//!
//! A language that reads standard input is one row of [`BUILT_IN`], with `Family::Other`. Only a
//! language with a harness, a warm path or a heap to size needs code of its own, in `family`.

/// What the judge knows of a language beyond its commands: its harness and its warm paths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
    /// Nothing: it is only its `build` and `run` commands.
    Other,
}

/// The defaults of a language, in the terms of a `[languages]` entry.
#[derive(Debug)]
pub struct BuiltInLanguage {
    pub name: &'static str,
    pub family: Family,
    pub extensions: &'static [&'static str],
    pub build: Option<&'static str>,
    pub run: &'static str,
    /// A program that builds without a warning on any sound toolchain; see `control`.
    pub control_program: &'static str,
    /// The same in class style, where the language has a harness: `int same(int n)` of `Control`.
    pub control_class: Option<&'static str>,
    /// The first release did not have it. So a project may define the language itself, or hold files in it
    /// that are no solutions, and must be judged as it was then.
    pub is_later_addition: bool,
}

pub static BUILT_IN: &[BuiltInLanguage] = &[
    BuiltInLanguage {
        name: "c",
        family: Family::C,
        extensions: &["c"],
        build: Some("gcc -O2 -std=gnu17 -pthread -o {out} {source} -lm"),
        run: "{out}",
        control_program: "#include <stdio.h>\nint main(void) { return 0; }\n",
        control_class: None,
        is_later_addition: false,
    },
    BuiltInLanguage {
        name: "cpp",
        family: Family::Cpp,
        extensions: &["cpp", "cc", "cxx", "c++"],
        build: Some("g++ -O2 -std=gnu++17 -pthread -o {out} {source}"),
        run: "{out}",
        control_program: "#include <cstdio>\nint main() { return 0; }\n",
        control_class: Some("struct Control { int same(int n) { return n; } };\n"),
        is_later_addition: false,
    },
    BuiltInLanguage {
        name: "java",
        family: Family::Java,
        extensions: &["java"],
        build: Some("javac -encoding UTF-8 -proc:none -d {out} {source}"),
        run: "java -Dfile.encoding=UTF-8 -cp {out} {main}",
        control_program: "class Control { public static void main(String[] args) {} }\n",
        control_class: Some("class Control { int same(int n) { return n; } }\n"),
        is_later_addition: false,
    },
    BuiltInLanguage {
        name: "python",
        family: Family::Python,
        extensions: &["py", "py3"],
        build: None,
        run: "python3 -B {source}",
        control_program: "pass\n",
        control_class: Some("class Control:\n    def same(self, n): return n\n"),
        is_later_addition: false,
    },
    BuiltInLanguage {
        name: "rust",
        family: Family::Rust,
        extensions: &["rs"],
        build: Some("rustc --edition=2021 -Copt-level=3 -o {out} {source}"),
        run: "{out}",
        control_program: "fn main() {}\n",
        control_class: Some("fn same(n: i32) -> i32 { n }\n"),
        is_later_addition: false,
    },
    BuiltInLanguage {
        name: "go",
        family: Family::Go,
        extensions: &["go"],
        build: Some("go build -o {out} {source}"),
        run: "{out}",
        control_program: "package main\n\nfunc main() {}\n",
        control_class: None,
        is_later_addition: true,
    },
    BuiltInLanguage {
        name: "javascript",
        family: Family::JavaScript,
        extensions: &["js", "mjs", "cjs"],
        build: None,
        run: "node {source}",
        control_program: ";\n",
        control_class: None,
        is_later_addition: true,
    },
    BuiltInLanguage {
        name: "kotlin",
        family: Family::Kotlin,
        extensions: &["kt"],
        build: Some("kotlinc -include-runtime -d {out}.jar {source}"),
        run: "java -Dfile.encoding=UTF-8 -jar {out}.jar",
        control_program: "fun main() {}\n",
        control_class: None,
        is_later_addition: true,
    },
];

/// A program that the built-in languages start, and what to do when it is not on `PATH`.
pub struct KnownProgram {
    pub name: &'static str,
    /// Programs that take the same arguments, in the order in which they are tried.
    pub substitutes: &'static [&'static str],
    pub advice: &'static str,
}

const INSTALL_JDK: &str = "install a JDK, version 11 or later (`apt install default-jdk`)";
const INSTALL_RUST: &str = "install Rust (https://rustup.rs)";

pub static KNOWN_PROGRAMS: &[KnownProgram] = &[
    KnownProgram {
        name: "g++",
        substitutes: &["clang++", "c++"],
        advice: "install g++ or clang++ (`apt install g++`)",
    },
    KnownProgram {
        name: "gcc",
        substitutes: &["clang", "cc"],
        advice: "install gcc or clang (`apt install gcc`)",
    },
    KnownProgram {
        name: "cc",
        substitutes: &["gcc", "clang"],
        advice: "Rust links with it: install gcc or clang (`apt install gcc`)",
    },
    KnownProgram { name: "make", substitutes: &["gmake"], advice: "install make (`apt install make`)" },
    KnownProgram { name: "javac", substitutes: &[], advice: INSTALL_JDK },
    KnownProgram { name: "java", substitutes: &[], advice: INSTALL_JDK },
    KnownProgram {
        name: "python3",
        substitutes: &["python"],
        advice: "install Python 3.8 or later (`apt install python3`)",
    },
    KnownProgram { name: "pypy3", substitutes: &[], advice: "install PyPy (`apt install pypy3`)" },
    KnownProgram { name: "rustc", substitutes: &[], advice: INSTALL_RUST },
    KnownProgram { name: "cargo", substitutes: &[], advice: INSTALL_RUST },
    KnownProgram {
        name: "go",
        substitutes: &[],
        advice: "install Go 1.19 or later (`apt install golang-go`)",
    },
    KnownProgram {
        name: "node",
        substitutes: &["nodejs"],
        advice: "install Node.js 18 or later (`apt install nodejs`)",
    },
    KnownProgram {
        name: "kotlinc",
        substitutes: &[],
        advice: "install Kotlin 2.0 or later (https://kotlinlang.org/docs/command-line.html)",
    },
];
