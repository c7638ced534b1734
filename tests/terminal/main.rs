//! What a user sees in a terminal of 24 rows: a failure, `--watch` and `try`.

mod hints;
mod screen;
#[path = "../support/mod.rs"]
mod support;

use screen::Screen;
use support::{Project, have};

const SUM: &str = "print(sum(map(int, input().split())))";

fn numbered_lines(count: usize) -> String {
    (1..=count).map(|number| format!("{number}\n")).collect()
}

#[test]
fn one_failure_fits_on_the_screen_and_v_shows_the_rest() {
    if !have(&["python3"]) {
        return;
    }
    let project = Project::with(&[("t/1.in", &numbered_lines(99)), ("t/1.ans", &numbered_lines(99))]);
    let flood = "import sys\nfor i in range(900): print('debug', i, file=sys.stderr)\n";
    let wide = "import sys\nfor i in range(9): print('水' * 900, file=sys.stderr)\n";
    let wrong = "for i in range(99): print(-i)";
    for (source, what_matters) in [
        (format!("{flood}{wrong}"), &["WA t", "- 1 │ 1", "+ 1 │ 0", "debug 899"][..]),
        (format!("{wide}{wrong}"), &["WA t", "- 1 │ 1", "+ 1 │ 0"]),
        (format!("{flood}print(1 // 0)"), &["RE t", "line 3", "ZeroDivisionError"]),
        ("for i in range(900): print(i, 'x' * 300)".into(), &["WA t", "- 1 │ 1", "+ 1 │ 0"]),
    ] {
        project.write("a.py", source);
        let (code, shown) = Screen::start(&project, "t a.py").at_the_end();
        assert_eq!(code, Some(1));
        for text in what_matters.iter().chain(&["(-v shows more)", "rerun:", "FAILED"]) {
            assert!(shown.contains(text), "missing {text:?} in:\n{shown}");
        }
    }
    project.write("a.py", flood);
    assert!(project.judge("t a.py").stdout.lines().count() < 24);
    assert_eq!(project.judge("t a.py -v").stdout.matches("│ debug").count(), 900);
}

#[test]
fn a_compilers_first_error_stays_on_the_screen() {
    if have(&["gcc"]) {
        let errors: String = (1..50).map(|number| format!("int v{number} = missing{number};\n")).collect();
        let project = Project::with(&[("t/1.in", "\n"), ("t/1.ans", ""), ("a.c", &errors)]);
        let (_, shown) = Screen::start(&project, "t a.c").at_the_end();
        assert!(["CE t", "a.c:1:", "FAILED"].iter().all(|text| shown.contains(text)), "{shown}");
    }
}

#[test]
fn watching_keeps_the_first_failure_and_the_totals_in_view() {
    if !have(&["python3"]) {
        return;
    }
    let flood = "import sys\nprint('debug\\n' * 99, file=sys.stderr)";
    let project = Project::with(&[("judge.toml", "[problems.a_sum]\n[problems.b_other]"), ("a.py", flood)]);
    for number in 1..=9 {
        let case = format!("name = 'case {number}'\ninput = \"{number} 0\\n\"\nexpected = {number}");
        project.write(&format!("cases/a_sum/{number}.toml"), case);
    }
    let mut screen = Screen::start(&project, "a.py --watch");
    let shown = screen.once_it_shows(&["FAILED: 0 passed, 9 failed", "r runs again, q quits"]);
    assert!(shown.starts_with("WA a_sum (a.py): case 1") && shown.contains("8 more failures"), "{shown}");

    project.write("a.py", SUM);
    assert!(!screen.once_it_shows(&["PASSED: 9 passed", "q quits"]).contains("WA"));
    project.write("cases/a_sum/new.toml", "input = \"1 1\\n\"\nexpected = 3");
    screen.once_it_shows(&["FAILED: 9 passed, 1 failed", "q quits"]);
    screen.wipe().press("r").once_it_shows(&["FAILED: 9 passed, 1 failed", "q quits"]);
    assert_eq!(screen.press("q").at_the_end().0, Some(1));
    assert!(screen.is_as_a_shell_needs_it());
}

#[test]
fn ctrl_c_ends_watching_and_gives_the_terminal_back() {
    let project = Project::new();
    let mut screen = Screen::start(project.copy("cases/skip_stones", "cases/skip_stones"), "--watch");
    screen.once_it_shows(&["PASSED", "q quits"]);
    assert!(!screen.is_as_a_shell_needs_it());
    assert_eq!(screen.press("\x03").at_the_end().0, Some(130));
    assert!(screen.is_as_a_shell_needs_it());
}

#[test]
fn try_says_that_it_waits_for_input() {
    if have(&["python3"]) {
        let project = Project::with(&[("a.py", SUM)]);
        let mut screen = Screen::start(&project, "try a.py");
        screen.once_it_shows(&["waiting for the input", "Ctrl-D"]);
        let (code, shown) = screen.press("20 22\n\x04").at_the_end();
        assert!(code == Some(0) && shown.contains("\n42\n"), "{shown}");
    }
}

#[test]
fn a_passing_interactive_try_shows_its_whole_dialogue() {
    if have(&["python3"]) {
        let project = Project::with(&[
            ("asks.py", "for i in range(9): print('?', i); input()"),
            ("answers.py", "for i in range(9): input(); print(i * i, flush=True)"),
        ]);
        let (code, shown) = Screen::start(&project, "try asks.py 1 --interactor answers.py").at_the_end();
        assert_eq!(code, Some(0), "{shown}");
        assert!(shown.starts_with("solution:   ? 0\ninteractor: 0\n"), "{shown}");
        assert!(shown.contains("interactor: 64\nAC\n"), "{shown}");
    }
}
