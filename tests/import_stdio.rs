//! `judge import` of a problem on standard input, kept as each site, mirror and browser keeps one.

mod support;

use std::fs::{self, File};

use support::{Project, Run, repo};
use toml::{Table, Value};

const EXAMPLES: &str = "cases/p/examples.toml";

fn page(layout: &str) -> String {
    fs::read_to_string(repo("tests/fixtures/pages").join(layout)).unwrap()
}

fn layouts() -> impl Iterator<Item = String> {
    let entries = fs::read_dir(repo("tests/fixtures/pages")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap())
}

/// A project whose file `s` is a statement with a text replaced wherever it stands.
fn changed(layout: &str, from: &str, to: &str) -> Project {
    let text = page(layout);
    assert!(text.contains(from), "{layout} has no {from:?}");
    Project::with(&[("s", &text.replace(from, to))])
}

fn with_output_section(sentence: &str) -> Project {
    changed("codeforces.html", "Print the number of bright lanterns.", sentence)
}

fn import(project: &Project) -> Run {
    project.judge("import s --name P")
}

fn table(project: &Project) -> Table {
    project.read("judge.toml").parse::<Table>().unwrap()["problems"]["P"].as_table().unwrap().clone()
}

fn examples(project: &Project) -> Vec<[String; 2]> {
    let file: Table = project.read(EXAMPLES).parse().unwrap();
    let texts = |case: &Value| ["input", "expected"].map(|key| case[key].as_str().unwrap().to_owned());
    file["case"].as_array().unwrap().iter().map(texts).collect()
}

const RIGHT_EXAMPLES: [[&str; 2]; 2] = [["3 4\n5 -1 4\n", "2\n"], ["1 105\n7\n", "0\n"]];

#[test]
fn every_layout_gives_the_same_problem() {
    let params = "{ n = { range = [1, 200000] }, k = { range = [1, 1000000000] }, \
                  a = { each = { range = [-1000000000, 1000000000] } } }";
    for layout in layouts() {
        let project = Project::with(&[("s", &page(&layout))]);
        import(&project).exits(0).says("standard input, 2 examples");
        assert_eq!(examples(&project), RIGHT_EXAMPLES, "{layout}");
        let table = table(&project);
        assert_eq!(table["time_limit"].as_str(), Some("1.5s"), "{layout}");
        assert_eq!(table["memory_limit"].as_str(), Some("128MiB"), "{layout}");
        assert_eq!(table["format"].as_str(), Some("n k\na[n]\n"), "{layout}");
        assert_eq!(table["params"], params.parse().unwrap(), "{layout}");
        assert_eq!(table.len(), 4, "{layout}: {table}");
        project.judge("check").exits(0);
    }
}

#[test]
fn a_problem_is_named_by_its_title_or_else_by_its_file() {
    for layout in layouts() {
        let name = if layout.starts_with("cses") { "lantern_row" } else { "c_lantern_row" };
        let run = Project::with(&[("s", &page(&layout))]).judge("import s --dry-run");
        run.exits(0).says(&format!("[problems.{name}]"));
    }
    let untitled = page("atcoder.md").split_once("## Problem Statement").unwrap().1.to_owned();
    let project = Project::with(&[("abc001_c.md", &untitled)]);
    project.judge("import abc001_c.md").exits(0).says("cases/abc001_c/examples.toml");
    let stdin = File::open(project.path("abc001_c.md")).unwrap();
    Run::of(project.command("import -").stdin(stdin)).exits(2).says("`--name`");
    project.judge("import abc001_c.md --name ../up").exits(2).says("letters, digits");
    project.judge("import abc001_c.md abc001_c.md --name P").exits(2).says("one statement");
}

#[test]
fn only_a_copy_needs_repairs_and_each_is_reported() {
    for layout in layouts().filter(|layout| !layout.ends_with(".txt")) {
        import(&Project::with(&[("s", &page(&layout))])).exits(0).never_says("warning");
    }
    for layout in ["codeforces_flat.txt", "codeforces_old.txt", "codeforces_doubled.txt"] {
        let run = import(&Project::with(&[("s", &page(layout))]));
        run.exits(0).says("read `105` as 10^5").says("read `109` as 10^9").says("--> s:1");
    }
    let project = changed("codeforces_flat.txt", "1≤n≤2⋅105", "1≤n≤28");
    import(&project).exits(0).says("read `28` as it stands, but it may be 2^8");
    let project = Project::with(&[("s", &page("atcoder_katex.txt"))]);
    import(&project).exits(0).never_says("warning").says("the start of an explanation");
    assert!(project.read(EXAMPLES).contains("# 2 lanterns are bright enough"));
}

#[test]
fn spaces_at_the_ends_of_a_copys_lines_change_no_example() {
    let text = page("atcoder_katex.txt").replace("\n2\n2\n2 lanterns", "\n2\nJust \n2\n2 lanterns");
    for end in ["\n", "  \n"] {
        let lines: Vec<_> = text.lines().map(str::trim_end).collect();
        let project = Project::with(&[("s", &lines.join(end))]);
        import(&project).exits(0);
        assert_eq!(examples(&project)[0][1], "2\n", "{end:?}");
    }
}

#[test]
fn a_doubtful_bound_in_a_copy_stays_unread() {
    for (to, unread) in [
        ("1≤k≤250\n)", r"\ambiguous{250}"),
        (
            "1≤k\n). The input limitations for getting 30 points are:\n\nk≤200\nThe input limitations for getting 100 points are:\n\nk≤109\nThat is",
            r"k\le 200",
        ),
    ] {
        let project = changed("codeforces_flat.txt", "1≤k≤109\n)", to);
        import(&project).exits(0);
        let table = table(&project);
        assert!(
            table["unread"].as_array().unwrap().iter().any(|line| line.as_str().unwrap().contains(unread)),
            "{table}"
        );
        let range = table["params"].get("k").map(|k| k["range"].to_string());
        assert!(range.is_none_or(|range| range.contains("inf")), "{table}");
    }
}

#[test]
fn a_copy_under_markdown_headings_is_restored_too() {
    let text = page("cses.md").replace(r"$1 \le k \le 10^9$", "1≤k≤109");
    let project = Project::with(&[("s", &text)]);
    import(&project).exits(0).says("read `109` as 10^9");
    assert_eq!(table(&project)["params"]["k"]["range"], Value::from(vec![1, 1_000_000_000]));
}

#[test]
fn a_table_that_describes_no_input_gets_the_description() {
    let project = Project::with(&[
        ("s", &page("atcoder.html")),
        ("judge.toml", "[problems.P]\ntime_limit = '9s' # mine\n"),
    ]);
    import(&project).exits(0);
    assert!(project.read("judge.toml").starts_with("[problems.P]\ntime_limit = '9s' # mine\n"));
    assert_eq!(table(&project)["params"]["n"]["range"], Value::from(vec![1, 200_000]));
    project.judge("check").exits(0);
    import(&project).exits(0).never_says("wrote");
}

#[test]
fn a_page_in_russian_gives_its_examples_and_limits() {
    let mut text = page("codeforces.html");
    for (english, russian) in [
        ("time limit per test", "ограничение по времени на тест"),
        ("seconds", "секунды"),
        (">Input<", ">Входные данные<"),
        (">Output<", ">Выходные данные<"),
        (">Examples<", ">Примеры<"),
        (">Note<", ">Примечание<"),
    ] {
        text = text.replace(english, russian);
    }
    let project = Project::with(&[("s", &text)]);
    import(&project).exits(0);
    assert_eq!(examples(&project), RIGHT_EXAMPLES);
    assert_eq!(table(&project)["time_limit"].as_str(), Some("1.5s"));
}

#[test]
fn a_page_in_japanese_alone_gives_its_examples() {
    let text = page("atcoder.html");
    let project = Project::with(&[("s", &text[..text.find("<span class=\"lang-en\">").unwrap()])]);
    import(&project).exits(0);
    assert_eq!(examples(&project), RIGHT_EXAMPLES);
}

#[test]
fn an_example_keeps_what_looks_like_markup() {
    let line = "*a* _b_ $c$ `d` \\(e\\)";
    for (layout, written) in [
        ("atcoder.html", format!("{line} &lt;f&gt;")),
        ("codeforces.html", format!("{line} &lt;f&gt;")),
        ("cses.md", format!("{line} <f>")),
        ("codeforces_flat.txt", format!("{line} <f>")),
    ] {
        let project = changed(layout, "5 -1 4", &written);
        import(&project).exits(0);
        assert_eq!(examples(&project)[0][0], format!("3 4\n{line} <f>\n"), "{layout}");
    }
    let grid = changed("cses.md", "```\n3 4\n5 -1 4\n```", "<div><pre>\n*.*\n\n# _\n</pre></div>");
    import(&grid).exits(0);
    assert_eq!(examples(&grid)[0][0], "*.*\n\n# _\n");
}

#[test]
fn an_answer_may_be_empty() {
    for (layout, from, to) in [
        ("atcoder.html", "<pre>0\n</pre>", "<pre>\n</pre>"),
        ("atcoder_katex.txt", "Copy\n0\n", "Copy\nThere is nothing at all to print in this case.\n\n"),
    ] {
        let project = changed(layout, from, to);
        import(&project).exits(0);
        assert_eq!(examples(&project)[1], ["1 105\n7\n", ""], "{layout}");
    }
}

#[test]
fn a_doubt_is_an_error_and_nothing_is_written() {
    let twice = |layout| Project::with(&[("s", &page(layout).repeat(2))]);
    for (project, cause) in [
        (changed("atcoder.md", "### Sample Output 2", ""), "this example has no answer"),
        (changed("atcoder.md", "### Sample Output 1", ""), "which answer belongs"),
        (changed("atcoder.md", "### Sample Input 2", ""), "this answer has no input"),
        (changed("atcoder.md", "    0\n", "See the archive.\n"), "no preformatted text"),
        (changed("atcoder.md", "### Sample", "Case"), "found no example"),
        (changed("atcoder_mathjax.txt", "Two lanterns", "2\n lanterns"), "where this example ends"),
        (changed("cses.md", "1.50 s", "1.50 parsecs"), "expected a time"),
        (twice("atcoder.html"), "a second statement"),
        (twice("codeforces.html"), "a second statement"),
        (twice("cses.md"), "a second statement"),
        (twice("codeforces_flat.txt"), "a second statement"),
    ] {
        project.judge("import s --lang cpp").exits(2).says(cause);
        assert_eq!(fs::read_dir(project.root()).unwrap().count(), 1, "{cause}");
    }
}

#[test]
fn a_tolerance_is_the_strictest_that_is_stated() {
    for (sentence, tolerance) in [
        ("Its absolute or relative error must not exceed $$$10^{-6}$$$.", 1e-6),
        ("The relative or absolute error may be 10<sup> - 9</sup>.", 1e-9),
        ("Print it with an absolute or relative error of at most 1e-4.", 1e-4),
        ("The absolute error may be 0.01, and the relative error 0.001.", 1e-3),
    ] {
        let project = with_output_section(sentence);
        import(&project).exits(0).never_says("warning");
        assert_eq!(table(&project)["tolerance"].as_float(), Some(tolerance), "{sentence}");
    }
    import(&with_output_section("The absolute error may be $$$10^{-6}$$$.")).says("may ask more");

    let project = with_output_section(r"The absolute or relative error may be $$$5 \cdot 10^{-6}$$$.");
    project.write("s", project.read("s").replace("\n0\n", "\n0.5\n"));
    import(&project).exits(0).says("no tolerance could be read");
    assert!(!table(&project).contains_key("tolerance"));
}

#[test]
fn case_is_forgiven_only_where_it_is_said_of_the_whole_answer() {
    let any_case = "Print YES or NO. You can print each letter in any case.";
    for (sentence, answer, is_forgiven) in [
        (any_case, "NO", true),
        ("Print YES or NO (case-insensitive).", "NO", true),
        (any_case, "YES\nabBA", false),
        ("Print YES or NO. The judge is case-sensitive.", "NO", false),
        ("Print YES or NO. In any case, print one line.", "NO", false),
    ] {
        let project = with_output_section(sentence);
        project.write("s", project.read("s").replace("\n0\n", &format!("\n{answer}\n")));
        import(&project).exits(0);
        let table = table(&project);
        assert_eq!(table.contains_key("ignore_case"), is_forgiven, "{sentence} {answer}");
        assert!(!table.contains_key("several_answers"), "{sentence}");
    }
}

#[test]
fn several_answers_are_told_from_one() {
    for (sentence, are_several) in [
        ("If there are multiple answers, print any of them.", true),
        ("Print their indices in any order.", true),
        ("Any valid choice will be accepted.", true),
        ("If there are several answers, print the one with the least sum.", false),
        ("Print how many lanterns have any brightness.", false),
    ] {
        let project = with_output_section(sentence);
        import(&project).exits(0);
        assert_eq!(table(&project).contains_key("several_answers"), are_several, "{sentence}");
    }
}

#[test]
fn an_interactive_problem_is_said_to_be_one_and_gets_no_cases() {
    for project in [
        changed("codeforces.html", "A street", "<b>This is an interactive problem.</b> A street"),
        changed("cses.md", "# Output", "# Interaction"),
    ] {
        import(&project).exits(0).says("is interactive").says("`interactor`");
        assert_eq!(table(&project)["time_limit"].as_str(), Some("1.5s"));
        assert!(!project.path("cases").exists());
    }
}

#[test]
fn importing_again_keeps_every_edit() {
    let project = Project::with(&[("s", &page("atcoder.html")), ("copy", &page("atcoder_katex.txt"))]);
    project.judge("import s --name P --lang python").exits(0);
    let edits =
        [("judge.toml", "1.5s", "9s"), (EXAMPLES, "\"0\\n\"", "\"1\\n\""), ("solutions/P.py", "sys", "os")];
    let edited = edits.map(|(path, from, to)| {
        assert!(project.read(path).contains(from), "{path}");
        (path, project.read(path).replace(from, to))
    });
    for (path, text) in &edited {
        project.write(path, text);
    }
    project.judge("import copy --name P --lang python").exits(0).says("kept").never_says("wrote");
    for (path, text) in edited {
        assert_eq!(project.read(path), text);
    }
}

#[test]
fn another_problem_with_the_same_title_is_refused() {
    let other = page("cses.md").replace("3 4\n", "3 5\n").replace("1 105\n", "1 9\n");
    let project = Project::with(&[("s", &page("cses.md")), ("other", &other)]);
    project.judge("import s other").exits(2).says("already known, with other examples");
    assert!(!project.read("cases/lantern_row/examples.toml").contains("3 5"));
    project.judge("import other --name lantern_row").exits(0);
    assert!(project.read("cases/lantern_row/examples.toml").contains("3 5"));
    project.judge("import s --name SkipStones").exits(2).says("with the signature");
}

/// The stub is found, compiles and runs, and prints nothing.
fn stub_is_judged(language: &str, tools: &[&str]) {
    if !support::have(tools) {
        return;
    }
    let project = changed("atcoder.html", "<pre>0\n</pre>", "<pre></pre>");
    project.judge(&format!("import s --lang {language}")).exits(0);
    project.report("-t 20s").exits(1).gives("WA AC");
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
