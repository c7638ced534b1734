//! `judge import`, on one invented problem kept in every layout.

mod support;

use std::fs::{self, File};

use support::{Project, Run, repo};
use toml::{Table, Value};

const EXAMPLES: &str = "cases/tally_sheet/examples.toml";

fn statement(layout: &str) -> String {
    fs::read_to_string(repo("tests/fixtures/statements").join(layout)).unwrap()
}

/// A project whose `s.txt` is a statement with one change made.
fn changed(layout: &str, from: &str, to: &str) -> Project {
    let text = statement(layout);
    assert!(text.contains(from), "{layout} has no {from:?}");
    Project::with(&[("s.txt", &text.replacen(from, to, 1))])
}

fn arena() -> Project {
    Project::with(&[("s.txt", &statement("arena.txt"))])
}

fn table(project: &Project) -> Value {
    project.read("judge.toml").parse::<Table>().unwrap()["problems"]["TallySheet"].clone()
}

fn examples(project: &Project) -> Vec<(Value, Value)> {
    let file: Table = project.read(EXAMPLES).parse().unwrap();
    let cases = file["case"].as_array().unwrap();
    cases.iter().map(|case| (case["input"].clone(), case["expected"].clone())).collect()
}

fn right_examples() -> Vec<(Value, Value)> {
    let rows = [
        ("{ rows = ['*.*', 'a  *'], mark = '*', start = 0 }", 3),
        ("{ rows = [], mark = 'x', start = 9007199254740993 }", 9_007_199_254_740_993_i64),
        (r#"{ rows = ['<b>&\', '"\"'], mark = '\', start = 5 }"#, 7),
    ];
    rows.map(|(input, expected)| (input.parse().unwrap(), expected.into())).into()
}

#[track_caller]
fn assert_nothing_written(project: &Project) {
    let names: Vec<_> =
        fs::read_dir(project.root()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(names, ["s.txt"]);
}

#[test]
fn every_layout_gives_the_same_problem() {
    for entry in fs::read_dir(repo("tests/fixtures/statements")).unwrap() {
        let layout = entry.unwrap().file_name().into_string().unwrap();
        let project = Project::with(&[("s.txt", &statement(&layout))]);
        let run = project.judge("import s.txt");
        run.exits(0).says("3 examples");
        assert_eq!(examples(&project), right_examples(), "{layout}");
        let table = table(&project);
        assert_eq!(table["signature"].as_str(), Some("long tally(String[] rows, char mark, long start)"));
        if layout == "finnish.txt" {
            run.says("found no Constraints section");
        } else {
            run.never_says("warning");
            let range: Value = "[0, 1000000000000000000]".parse().unwrap();
            assert_eq!(table["params"]["start"]["range"], range, "{layout}");
            assert_eq!(table["unread"], Value::from(vec!["The sheet will look tidy."]));
        }
        project.judge("check").exits(0);
    }
}

#[test]
fn limits_and_explanations_are_kept() {
    for layout in ["arena.txt", "arena.html", "greed.html"] {
        let project = Project::with(&[("s.txt", &statement(layout))]);
        project.judge("import s.txt").exits(0);
        assert_eq!(table(&project)["time_limit"].as_str(), Some("1.5s"));
        assert_eq!(table(&project)["memory_limit"].as_str(), Some("128MiB"));
        assert!(project.read(EXAMPLES).contains("# Returns 5 plus the two backslashes.\n[[case]]"));
    }
}

#[test]
fn the_encoding_makes_no_difference() {
    let arena = statement("arena.txt").replace('\n', "\r\n");
    for bytes in [
        encoding_rs::WINDOWS_1252.encode(&arena).0.into_owned(),
        format!("\u{feff}{arena}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        arena.replace('\u{a0}', "?").into_bytes(),
        encoding_rs::BIG5.encode(&statement("chinese.txt")).0.into_owned(),
    ] {
        let project = Project::new();
        project.write("s.txt", bytes).judge("import s.txt").exits(0);
        assert_eq!(examples(&project), right_examples());
    }
}

#[test]
fn a_doubt_is_an_error_at_its_line_and_nothing_is_written() {
    #[rustfmt::skip]
    let rows = [
        ("arena.txt", "Returns: 3\n", "", "Two stars", "expected `Returns:`"),
        ("arena.txt", "Returns: 7\n", "Returns: 7 000\n", "7 000", "the end of the line"),
        ("arena.txt", "'x'\n", "", "9007199254740993", "cannot read `mark`"),
        ("arena.txt", "'x'\n", "'x'\n44\n", "9007199254740993", "expected `Returns:`"),
        ("arena.txt", "\n2)\n", "\n3)\n", "3)", "out of sequence"),
        ("arena.txt", "\n2)\n", "\n", "Returns: 7", "cannot tell the number"),
        ("arena.txt", "a  *", "a\n*", "*.*", "not closed"),
        ("arena.txt", "a  *", "a–*", "*.*", "cannot tell what `–` stood for"),
        ("arena.txt", "char mark", "int mark", "int mark", "contradicts the `Parameters` line"),
        ("arena.txt", "tally\n", "count\n", "char mark", "contradicts the `Method` line"),
        ("arena.txt", "TallySheet", "../Sheet", "char mark", "no `Class` line"),
        ("arena.txt", "1.500", "soon", "soon", "expected a time"),
        ("arena.txt", "This problem", "Method signature: int f(int a)", "f(int a)", "a second signature"),
        ("arena.html", "Returns: 7", "Returns: 7.5", "7.5", "type `long`"),
        ("arena.html", "*.*", "<em>.</em>", "<em>", "markup inside this string"),
        ("greed.html", "5LL", "five", "five", "cannot read `start`"),
        ("gettc.md", "<c>7</c>", "<c>seven</c>", "seven", "cannot read the answer"),
        ("website_unnumbered.txt", "0Returns: 3", "0", "Two stars", "expected `Returns:`"),
        ("website_unnumbered.txt", "'x'", "x", "Returns: 9007", "cannot tell the number"),
    ];
    for (layout, from, to, culprit, cause) in rows {
        let project = changed(layout, from, to);
        let line = project.read("s.txt").lines().position(|line| line.contains(culprit)).unwrap() + 1;
        project.judge("import s.txt --lang cpp").exits(2).says(cause).says(&format!("s.txt:{line}:"));
        assert_nothing_written(&project);
    }
}

#[test]
fn a_statement_cut_short_inside_an_example_is_refused() {
    for layout in ["arena.txt", "website_unnumbered.txt", "layout_2002.txt", "notes.md"] {
        let text = statement(layout);
        let project = Project::with(&[("s.txt", &text[..text.find("<b>&").unwrap()])]);
        project.judge("import s.txt").exits(2).says("not closed");
        assert_nothing_written(&project);
    }
}

#[test]
fn a_list_in_an_explanation_is_no_example() {
    let list = "1) Count the stars.\n1)\n2. 2 and 1 make 3.";
    let project = changed("arena.txt", "Two stars", &format!("{list}\nTwo stars"));
    project.judge("import s.txt").exits(0);
    assert_eq!(examples(&project), right_examples());
}

#[test]
fn repairs_are_made_and_reported() {
    let project = changed("arena.txt", r#"{"*.*", "a  *"}"#, "{“*….*”, \"a\u{a0} *\"}}");
    let run = project.judge("import s.txt");
    run.exits(0).says("three dots").says("curly quotes").says("no-break space").says("closing brace");
    assert_eq!(examples(&project)[0].0["rows"], Value::from(vec!["*....*", "a  *"]));
}

#[test]
fn a_string_that_may_mean_something_else_is_pointed_out() {
    for (written, read, warning) in
        [("&lt;", "&lt;", "HTML entity"), (r"\t", "\t", "control character"), ("é", "é", "not ASCII")]
    {
        let project = changed("gettc.md", "*.*", written);
        project.judge("import s.txt").exits(0).says(warning);
        assert_eq!(examples(&project)[0].0["rows"][0].as_str(), Some(read));
    }
}

#[test]
fn several_right_answers_need_a_checker() {
    let project =
        changed("arena.txt", "hold mark.", "hold mark. If there are several, you may return\nany of them.");
    project.judge("import s.txt").exits(0).says("needs a checker").says("s.txt:3:");
}

fn python_edition(types: &str, constraints: &str, example: &str) -> Project {
    let text = format!(
        "Class: TallySheet\nMethod: of\nParameters: {types}\nReturns: integer\n\
         Method signature: def of(self, n, k):\nConstraints\n{constraints}\nExamples\n0)\n{example}\n"
    );
    Project::with(&[("s.txt", &text)])
}

#[test]
fn a_python_integer_is_a_long_where_the_statement_needs_one() {
    let small = "- n and k will be between 1 and 9.";
    #[rustfmt::skip]
    let rows = [
        ("integer, integer", small, "2 3 Returns: 4", "int of(int n, int k)"),
        ("integer, integer", small, "2 3 Returns: 4000000000", "long of(int n, int k)"),
        ("integer, integer", "- n is between 1 and 10^12.\n- k is between 1 and 9.", "2 3 Returns: 4", "long of(long n, int k)"),
        ("integer, integer", "- n is between -2^40 and 5.\n- k is between n and 9.", "2 3 Returns: 4", "long of(long n, long k)"),
        ("tuple (integer), integer", "- Each element of n is at most 10^18.", "{2} 3 Returns: 4", "long of(long[] n, long k)"),
        ("integer, integer", "- k is between 1 and 9.", "5000000000 3 Returns: 4", "long of(long n, int k)"),
    ];
    for (types, constraints, example, signature) in rows {
        let project = python_edition(types, constraints, example);
        project.judge("import s.txt").exits(0).never_says("warning");
        assert_eq!(table(&project)["signature"].as_str(), Some(signature), "{constraints}");
        project.judge("check").exits(0);
    }
}

#[test]
fn a_range_that_is_wider_than_a_declared_type_is_pointed_out() {
    let text = statement("arena.txt").replace("long long", "int").replace("9007199254740993", "9");
    Project::with(&[("s.txt", &text)]).judge("import s.txt").exits(0).says("`start` is wider than its type");
}

#[test]
fn a_bound_that_may_have_lost_a_part_is_whole_or_unread() {
    let copied = python_edition("integer, integer", "- n is between 1 and 109.", "2 3 Returns: 4");
    copied.judge("import s.txt").exits(0);
    assert_eq!(table(&copied)["unread"], Value::from(vec!["n is between 1 and 109."]));

    for (bullet, range) in [("0 <= n<k <= 9", "[0, 'k - 1']"), ("0 <= n <= 2<sup>4-1</sup>", "[0, 8]")] {
        let text = format!(
            "<html><p>Class: TallySheet<p>Method signature: int of(int n, int k)<h3>Constraints</h3>\
             <ul><li>{bullet}</li></ul><h3>Examples</h3><pre>0) 2 3 Returns: 4</pre>"
        );
        let project = Project::with(&[("s.txt", &text)]);
        project.judge("import s.txt").exits(0);
        assert_eq!(table(&project)["params"]["n"]["range"], range.parse().unwrap(), "{bullet}");
    }
}

#[test]
fn importing_again_keeps_every_edit() {
    let project = arena();
    project.judge("import s.txt --lang python").exits(0);
    let edits = [
        ("judge.toml", "1.5s", "9s"),
        (EXAMPLES, "expected = 3", "expected = 4 # mine"),
        ("solutions/TallySheet.py", "return 0", "return start"),
    ];
    let edited = edits.map(|(path, from, to)| {
        assert!(project.read(path).contains(from));
        (path, project.read(path).replace(from, to))
    });
    for (path, text) in &edited {
        project.write(path, text);
    }
    project.judge("import s.txt --lang python").exits(0).says("kept");
    for (path, text) in edited {
        assert_eq!(project.read(path), text);
    }
}

#[test]
fn a_namesake_with_another_signature_is_refused() {
    let settings = "[problems.tally_sheet]\nsignature = 'int tally(int n)'\n";
    let project = arena();
    project.write("judge.toml", settings);
    for flags in ["--lang java", "--dry-run"] {
        project.judge(&format!("import s.txt {flags}")).exits(2).says("another signature");
    }
    assert_eq!(project.read("judge.toml"), settings);
    assert!(!project.path("cases").exists() && !project.path("solutions").exists());

    let built_in = changed("arena.txt", "TallySheet", "SkipStones");
    built_in.judge("import s.txt").exits(2).says("another signature");
    assert_nothing_written(&built_in);
}

#[test]
fn a_built_in_problem_is_judged_at_once() {
    let text = "Class: SkipStones\nMethod signature: int maxDistance(String water)\n\
                Constraints\n- The water is calm.\nExamples\n0)\n\"...X...\"\nReturns: 3\n";
    let project = Project::with(&[("s.txt", text)]);
    project.judge("import s.txt").exits(0);
    assert_eq!(
        project.read("judge.toml"),
        "[problems.SkipStones]\nsignature = \"int maxDistance(String water)\"\n"
    );
    project.report("").exits(0).gives("AC");
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let project = arena();
    project.write("notes.txt", "Buy milk.\n");
    let run = project.judge("import absent.txt notes.txt s.txt");
    run.exits(2).says("absent.txt").says("not a TopCoder statement");
    assert_eq!(examples(&project), right_examples());
}

#[test]
fn a_dry_run_shows_all_and_writes_nothing() {
    let project = arena();
    let run = project.judge("import s.txt --lang rust --dry-run");
    run.exits(0).says("[problems.TallySheet.params]").says("unread = [");
    run.says("expected = 9007199254740993")
        .says("fn tally(rows: Vec<String>, mark: char, start: i64) -> i64");
    assert_nothing_written(&project);
}

#[test]
fn standard_input_goes_beside_the_nearest_settings() {
    let project = Project::with(&[("judge.toml", "# mine\n"), ("deep/s.txt", &statement("website.txt"))]);
    let mut command = project.command("import - --lang cpp");
    Run::of(command.current_dir(project.path("deep")).stdin(File::open(project.path("deep/s.txt")).unwrap()))
        .exits(0);
    assert_eq!(examples(&project), right_examples());
    assert_eq!(table(&project)["solution"].as_str(), Some("solutions/TallySheet.cpp"));
    assert!(project.path("solutions/TallySheet.cpp").exists());
}

/// The stub is found, compiles and runs, though its names are keywords or differ only in letter case.
fn stub_is_judged(language: &str, tools: &[&str]) {
    if !support::have(tools) {
        return;
    }
    let text = "Class: Awkward\nMethod signature: long[] move(int N, int n, String[] in, char self, \
                double template, boolean final, long[][] type)\nExamples\n\
                0) 1, 2, {\"a\"}, 'b', 0.5, true, {{3}}\nReturns: {}\n\
                1) 1, 2, {}, 'b', 0.5, false, {}\nReturns: {1}\n";
    let project = Project::with(&[("s.txt", text)]);
    project.judge(&format!("import s.txt --lang {language}")).exits(0);
    project.report("").exits(1).gives("AC WA");
}

#[test]
fn the_cpp_stub_is_judged() {
    stub_is_judged("cpp", &["g++"]);
}

#[test]
fn the_java_stub_is_judged() {
    stub_is_judged("java", &["javac", "java"]);
}

#[test]
fn the_python_stub_is_judged() {
    stub_is_judged("python", &["python3"]);
}

#[test]
fn the_rust_stub_is_judged() {
    stub_is_judged("rust", &["rustc"]);
}
