//! Case files that are too large to be parsed at once give what small ones give.

mod support;

use std::fmt::Write;

use serde_json::{Value, json};
use support::Project;

/// Enough cases, items or lines for several parts.
const MANY: usize = 4000;

const SETTINGS: &str = "[problems.Echo]\nsolution = '/bin/cat'\n\
                        [problems.Pick]\nsignature = 'int pick(int[] a, String[][] words)'\n\
                        params.a = { length = [0, 40000], each = { range = [0, 99999] } }\n\
                        params.words = { each = { each = { chars = 'a-z],[#' } } }";

fn project(file: &str, text: &str) -> Project {
    Project::with(&[("judge.toml", SETTINGS), (&format!("cases/{file}.toml"), text)])
}

/// The line, column and message of each error.
fn errors(report: &Value) -> Vec<(u64, u64, String)> {
    let place = |error: &Value| {
        (error["line"].as_u64().unwrap(), error["column"].as_u64().unwrap(), error["message"].to_string())
    };
    report["errors"].as_array().unwrap().iter().map(place).collect()
}

fn column_of(report: &Value, field: &str) -> Vec<Value> {
    report["results"].as_array().unwrap().iter().map(|result| result[field].clone()).collect()
}

fn good_cases(count: usize) -> String {
    "[[case]]\ninput = '...X...'\nexpected = 3\n".repeat(count)
}

#[test]
fn no_case_is_joined_or_dropped_however_the_cases_are_written() {
    let forms: [fn(usize) -> String; 4] = [
        |n| format!("[[case]]\nname = '{n}'\ninput = '.'\nexpected = 1\n"),
        |n| format!("  [[ case ]] # it's [{n}\nname = '{n}'\nexpected = 1\n[case.input]\nwater = '.'\n"),
        |n| format!("[[case]]\ninput = '.'\nexpected = 1\nname = '''{n}\n[[case]]\ninput = '.'\n'''\n"),
        |n| format!("{{ name = '{n}', input = {{ water = '.' }}, expected = 1 }}, # ], \"\n"),
    ];
    for form in forms {
        let cases: String = (0..MANY).map(form).collect();
        let text = if cases.starts_with('{') { format!("case = [\n{cases}]") } else { format!("\n{cases}") };
        let report = project("skip_stones", &text).report("").json();
        assert_eq!(report["errors"], json!([]));
        let number = |name: &Value| name.as_str().unwrap().lines().next().unwrap().parse::<usize>().unwrap();
        assert!(column_of(&report, "name").iter().map(number).eq(0..MANY));
        let lines_each = form(0).lines().count();
        assert_eq!(column_of(&report, "line"), Vec::from_iter((0..MANY).map(|n| json!(2 + n * lines_each))));
    }
}

#[test]
fn a_mistake_far_down_is_reported_as_it_is_in_a_small_file() {
    for mistake in [
        "[[case]]\ninput = '.'\nexpect = 1\n",
        "[[case]]\ninput = '.\nexpected = 1\n",
        "[[case]]\ninput = '''.\nexpected = 1\n",
        "[[case]]\ninput = ['.'\nexpected = 1\n",
        "[[case]]\ninput = '.'\nexpected = 1\nexpected = 1\n",
        "[[cases]]\ninput = '.'\nexpected = 1\n",
        "[case]\ninput = '.'\nexpected = 1\n",
        "[problem]\n",
    ] {
        let judge = |count| {
            let text = format!("problem = 'SkipStones'\n{0}{mistake}{0}", good_cases(count));
            project("a", &text).report("").exits(2).json()
        };
        let (small, large) = (judge(1), judge(MANY));
        let moved_down = |(line, column, message)| (line + 3 * (MANY as u64 - 1), column, message);
        if mistake != "[problem]\n" {
            assert_eq!(
                errors(&large),
                Vec::from_iter(errors(&small).into_iter().map(moved_down)),
                "{mistake}"
            );
        }
        let passed = |report: &Value| report["summary"]["passed"].as_u64().unwrap() as usize;
        assert!(passed(&large) >= passed(&small) + 2 * (MANY - 1), "{mistake}");
    }
}

#[test]
fn keys_above_the_cases_still_clash_with_them() {
    for (top, cause) in [("case = []", "duplicate key"), ("input = '.'", "belongs to no case")] {
        let comments = "# a comment\n".repeat(MANY);
        project("skip_stones", &format!("{top}\n{comments}{}", good_cases(MANY)))
            .judge("")
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_long_string_keeps_every_character_and_what_follows_keeps_its_place() {
    let line = "[[case]]\té \"quoted\" \\ # ]\n";
    let (raw, escaped) = (line.repeat(MANY), format!("{line:?}").trim_matches('"').repeat(MANY));
    let case = format!("[[case]]\ninput = '''\n{raw}'''\nexpected = \"{escaped}\"\n");
    let text = format!("{case}{}oops = 1\n", case.replace("expected = \"", "expected = \"x"));
    let report = project("echo", &text).report("--checker exact").gives("AC").json();
    assert_eq!(errors(&report)[0].0 as usize, text.lines().count());
    project("echo", text.trim_end_matches("oops = 1\n")).report("--checker exact").gives("AC WA");

    let bad_escape = format!("input = \"{escaped}\\q\"\nexpected = ''");
    project("echo", &bad_escape).judge("").exits(2).says("for a backslash");
}

#[test]
fn every_item_of_a_long_array_is_read_and_checked_in_its_place() {
    let mut numbers = String::new();
    for n in 0..39_999 {
        writeln!(numbers, "{n}, # ]").unwrap();
    }
    let words = format!("[{}]", "'a],[#', ".repeat(2 * MANY));
    let check = |last: &str, last_word: &str| {
        let words = format!("[{words}, {words}, ['{}{last_word}']]", "a".repeat(40_000));
        project("pick", &format!("expected = 1\ninput = [[\n{numbers}{last}], {words}]")).judge("check")
    };
    check("1", "").exits(0);
    check("1, 2", "").exits(2).says("40001");
    check("100000", "").exits(2).says("a[39999]");
    check("1.5", "").exits(2).says("pick.toml:40002:1\n").says("expected `int`");
    check("1 2", "").exits(2).says("pick.toml:40002:");
    check("1", "?").exits(2).says("words[2][0]");
    let misplaced = format!("input = [[], []]\nexpected = [{numbers}]\nname = [{numbers}]");
    project("pick", &misplaced)
        .judge("check")
        .says("expected `int`, found an array")
        .says("a string, found an array");
}

#[test]
fn a_huge_array_that_is_never_closed_is_refused_and_spoils_only_its_case() {
    let text = format!("[[case]]\ninput = [{}\n{}", "1234567, ".repeat(150_000), good_cases(2));
    project("skip_stones", &text).report("").exits(2).gives("AC AC").says("may not be closed");
}

#[test]
fn a_large_file_is_blessed_in_the_right_cases() {
    let cases: String =
        (0..MANY).map(|n| format!("[[case]]\ninput = '{}'\n", ".".repeat(1 + n % 7))).collect();
    let project = project("skip_stones", &cases);
    project.judge("--bless").exits(0);
    project.judge("").exits(0).says(&format!("{MANY} passed"));
}
