//! Solutions that are only a class, in each language that has a harness.

mod support;

use support::{Project, have, repo};

/// The type of each `echo` method, and values that must come back as they went.
const ECHOES: [(&str, &str, &str); 5] = [
    ("Longs", "long[][]", "[[], [-9223372036854775808, 9223372036854775807, 9007199254740993], [0]]"),
    ("Texts", "String[]", r#"["", " a  b ", "\"q\" \\n \\", "line\nend\u0000", "水🙂"]"#),
    ("Reals", "double[]", "[0.1, -1e-300, 1.7976931348623157e308, 3.0]"),
    ("Chars", "char[]", r#"[" ", "'", "\\", "é"]"#),
    ("Truths", "boolean[]", "[true, false, true]"),
];

/// What each mode of the `kept` fixtures is given, what it should answer, and its verdict.
const MODES: [(&str, u32, u32, &str); 9] = [
    ("sum", 7, 7, "AC"),
    ("count", 0, 1, "AC"),
    ("count", 1, 1, "AC"),
    ("deep", 100_000, 100_000, "AC"),
    ("wide", 7, 7, "WA"),
    ("unfit", 7, 7, "WA"),
    ("exit", 7, 7, "RE"),
    ("memory", 7, 7, "MLE"),
    ("fail", 7, 7, "RE"),
];

fn fixture(name: &str) -> String {
    repo("tests/fixtures/program").join(name).display().to_string()
}

/// A project with the problem `Kept`, and a case for each mode.
fn kept(modes: &[(&str, u32, u32, &str)]) -> Project {
    let case = |(mode, value, expected, _): &(_, _, _, _)| {
        format!("[[case]]\ninput = [[{value}], '{mode}']\nexpected = {expected}\n")
    };
    Project::with(&[
        ("judge.toml", "time_limit = 20\n[problems.Kept]\nsignature = 'int pick(int[] values, String mode)'"),
        ("cases/kept/all.toml", &modes.iter().map(case).collect::<String>()),
    ])
}

fn values_cross_exactly(extension: &str) {
    let (project, solution) = (Project::new(), fixture(&format!("echo.{extension}")));
    let mut settings = "time_limit = 20\n".to_owned();
    for (name, ty, value) in ECHOES {
        settings +=
            &format!("[problems.{name}]\nsignature = '{ty} echo{name}({ty} v)'\nsolution = '{solution}'\n");
        let case = |value| format!("[[case]]\ninput = {{ v = {value} }}\nexpected = {value}\n");
        project.write(&format!("cases/{name}/all.toml"), case(value) + &case("[]"));
    }
    project.write("judge.toml", settings).report_both_ways("cases").gives(&["AC"; 10].join(" ")).exits(0);
}

/// `place` is where the fixture fails in the mode that it does not know.
fn a_file_is_taken_as_it_is_kept(extension: &str, place: &str) {
    let run = kept(&MODES).report_both_ways(&format!("cases -s '{}'", fixture(&format!("kept.{extension}"))));
    run.gives(&MODES.map(|mode| mode.3).join(" ")).exits(1).says("4294967303");
    let stderr = run.json()["results"][MODES.len() - 1]["stderr"].to_string();
    assert!(stderr.contains(place), "{stderr}");
    assert!(!stderr.contains("launch.py") && !stderr.contains("casejudge.Call"), "{stderr}");
}

#[track_caller]
fn is_refused(file: &str, source: &str, words: &[&str]) {
    let run = kept(&MODES[..1]).write(file, source).report(&format!("cases -s {file}"));
    let message = run.gives("CE").exits(1).json()["results"][0]["message"].as_str().unwrap().to_owned();
    for words in words {
        assert!(message.contains(words), "missing {words:?} in:\n{message}");
    }
    assert!(!message.contains("draft-") && !message.contains("casejudge-harness"), "{message}");
}

#[test]
fn cpp_values() {
    if have(&["g++"]) {
        values_cross_exactly("cpp");
    }
}

#[test]
fn java_values() {
    if have(&["javac"]) {
        values_cross_exactly("java");
    }
}

#[test]
fn python_values() {
    if have(&["python3"]) {
        values_cross_exactly("py");
    }
}

#[test]
fn rust_values() {
    if have(&["rustc", "cc"]) {
        values_cross_exactly("rs");
    }
}

#[test]
fn cpp_as_kept() {
    if have(&["g++"]) {
        a_file_is_taken_as_it_is_kept("cpp", "kept.cpp:39");
    }
}

#[test]
fn java_as_kept() {
    if have(&["javac"]) {
        a_file_is_taken_as_it_is_kept("java", "kept.java:26");
    }
}

#[test]
fn python_as_kept() {
    if have(&["python3"]) {
        a_file_is_taken_as_it_is_kept("py", r#"kept.py\", line 36"#);
    }
}

#[test]
fn rust_as_kept() {
    if have(&["rustc", "cc"]) {
        a_file_is_taken_as_it_is_kept("rs", "kept.rs:31");
    }
}

#[test]
fn clang_takes_the_same_harness() {
    if !have(&["clang++"]) {
        return;
    }
    let project = kept(&MODES[..6]);
    let settings = project.read("judge.toml") + "\n[languages.cpp]\nbuild = 'clang++ -O1 -o {out} {source}'";
    let run = project
        .write("judge.toml", settings)
        .report_both_ways(&format!("cases -s '{}'", fixture("kept.cpp")));
    run.gives("AC AC AC AC WA WA");
}

#[test]
fn python_results_of_another_type_are_wrong() {
    if !have(&["python3"]) {
        return;
    }
    let project = kept(&["true", "float", "text", "none"].map(|mode| (mode, 1, 1, "WA")));
    let run = project.report(&format!("cases -s '{}'", fixture("kept.py")));
    run.gives("WA WA WA WA").says("True").says("float").says("None");
}

#[test]
fn cpp_faults_are_explained() {
    if !have(&["g++"]) {
        return;
    }
    let wanted = "int pick(vector<int> values, string mode)";
    let class = |body: &str| format!("#include <string>\n#include <vector>\nusing namespace std;\n{body}\n");
    is_refused("a.cpp", "struct Other {};", &["no class `Kept`", wanted]);
    is_refused("a.cpp", &class("struct Kept { int peck(vector<int>, string); };"), &["pick", wanted]);
    is_refused("a.cpp", &class("struct Kept { int pick(string, string); };"), &[wanted]);
    is_refused("a.cpp", &class("class Kept { int pick(vector<int>, string); };"), &["private", wanted]);
    is_refused("a.cpp", "// BEGIN CUT HERE\n\n// END CUT HERE\nint x = y;", &["a.cpp:4:"]);
    is_refused("a.cpp", "struct Kept {\nint pick() {", &["a.cpp:"]);
}

#[test]
fn java_faults_are_explained() {
    if !have(&["javac"]) {
        return;
    }
    let wanted = "public int pick(int[] values, String mode)";
    is_refused("a.java", "public class Other {}", &["no class `Kept`", wanted]);
    is_refused("a.java", "class Kept { int pick(int[] v) { return 0; } }", &["no method `pick`", wanted]);
    is_refused("a.java", "public class Kept {\nint x = y;\n}", &["a.java:2:"]);
}

#[test]
fn python_faults_are_explained() {
    if !have(&["python3"]) {
        return;
    }
    let wanted = "def pick(self, values, mode)";
    is_refused("a.py", "class Other: pass", &["no class `Kept`", wanted]);
    is_refused("a.py", "class Kept:\n def peck(self, v, m): pass", &["no method `pick`", wanted]);
    is_refused("a.py", "class Kept:\n def pick(v, m): pass", &["`self`", wanted]);
    is_refused("a.py", "class Kept:\n def pick(self, v, m) pass", &["a.py\", line 2", "SyntaxError"]);
}

#[test]
fn rust_faults_are_explained() {
    if !have(&["rustc", "cc"]) {
        return;
    }
    let wanted = "fn pick(values: Vec<i32>, mode: String) -> i32";
    is_refused("a.rs", "// fn pick\nfn peck() {}", &["no function `pick`", wanted]);
    is_refused("a.rs", "fn pick(_: String, _: String) -> i32 { 0 }", &[wanted]);
    is_refused("a.rs", "fn pick(_: Vec<i32>, _: String) -> i32 {\ny\n}", &["a.rs:2:"]);
}

#[test]
fn a_cpp_class_in_a_header_never_gets_a_narrowed_argument() {
    if !have(&["g++"]) {
        return;
    }
    let cases = "case = [{ input = [1, 2], expected = 3 }, { input = [4294967297, 2], expected = 3 }, { input = [1, 2.5], expected = 3 }]";
    let project = Project::with(&[
        ("judge.toml", "[problems.Narrow]\nsignature = 'long sum(long a, double b)'"),
        ("cases/narrow.toml", cases),
        ("Narrow.h", "struct Narrow { long long sum(int a, int b) { return a + b; } };"),
    ]);
    project.report_both_ways("-s Narrow.h").gives("AC RE RE").says("does not fit in its parameter's type");
}
