//! Case files and `judge.toml` as people save them, and as they get them wrong.

mod support;

use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::json;
use support::Project;

const GOOD: &str = "[[case]]\ninput = \"...X...\"\nexpected = 3\n";
const TWO: &str = "# 水\nproblem = \"SkipStones\"\n\n[[case]]\nname = \"\"\"two\nlines\"\"\"\ninput = \"...X...\"\nexpected = 3\n\n\
                   [[case]]\ninput = { water = \"..X.....X...\" }\nexpected = 12\n";

#[test]
fn a_file_as_people_save_it_gives_the_same_result() {
    let results = |bytes: &[u8]| {
        let project = Project::new();
        let mut report = project.write("cases/a.toml", bytes).report("").exits(1).json();
        report["results"].as_array_mut().unwrap().iter_mut().for_each(|result| result["time_ms"] = json!(0));
        report["results"].take()
    };
    let utf16 =
        |order: fn(u16) -> [u8; 2]| Vec::from_iter(format!("\u{feff}{TWO}").encode_utf16().flat_map(order));
    let clean = results(TWO.as_bytes());
    assert_eq!((&clean[0]["name"], &clean[1]["line"]), (&json!("two\nlines"), &json!(10)));
    for saved in [
        format!("\u{feff}{TWO}").into_bytes(),
        TWO.replace('\n', "\r\n").into_bytes(),
        TWO.replace('\n', "\r").into_bytes(),
        TWO.trim_end().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(results(&saved), clean);
    }
}

#[test]
fn the_walk_takes_any_letter_case_in_natural_order_and_passes_over_litter() {
    let project = Project::with(&[("judge.toml", "ignore = ['cases/drafts/**', 'wip/**', '*.old.toml']")]);
    for name in ["10.toml", "2.TOML", "мой тест/3.Toml"] {
        project.write(&format!("cases/Skip Stones/{name}"), GOOD);
    }
    for litter in [
        ".#2.toml",
        "2.toml~",
        "#2.toml#",
        "~$2.toml",
        "._2.toml",
        "Cargo.toml",
        "pyproject.toml",
        "x.old.toml",
    ] {
        project.write(&format!("cases/Skip Stones/{litter}"), "not toml");
    }
    for folder in ["target", ".git", "drafts/deep", "wip"] {
        project.write(&format!("cases/{folder}/a.toml"), "not toml");
    }
    symlink("nowhere", project.path("cases/.#lock.toml")).unwrap();
    let report = project.report("").exits(0).json();
    let files: Vec<_> = report["results"].as_array().unwrap().iter().map(|result| &result["file"]).collect();
    assert_eq!(
        files,
        ["cases/Skip Stones/2.TOML", "cases/Skip Stones/10.toml", "cases/Skip Stones/мой тест/3.Toml"]
    );
}

#[test]
fn a_case_is_routed_by_its_key_then_its_folder_then_its_file() {
    let slide = "input = '.X.X'\nexpected = 1";
    let project = Project::with(&[
        ("cases/skip_stones/keyed.toml", &format!("problem = 'slide-game'\n{slide}")),
        ("cases/skip_stones/slide_game.toml", GOOD),
        ("cases/SLIDEGAME.toml", slide),
    ]);
    project.report("").exits(0).gives("AC AC AC");
}

#[test]
fn every_error_comes_in_one_run_and_the_good_cases_still_run() {
    let file = format!(
        "{GOOD}[[case]]\nname = “curly”\ninput = '.'\nexpected = True\n\
         [[case]]\ninput = '..X…'\nexpect = 11\n\
         [[case]]\ninput = {{ watr = '.' }}\nexpected = 'x'\n\
         [[case]]\ninput = '.'\n{GOOD}"
    );
    let project =
        Project::with(&[("cases/skip_stones/a.toml", &file), ("cases/b.toml", "problem = 'SlidGame'")]);
    let run = project.report("");
    run.exits(2).gives("AC AC").says("--> cases/skip_stones/a.toml:10:1\n").says("10 | expect = 11");
    let errors = run.json()["errors"].take();
    let expected = [
        (1, 11, "unknown problem `SlidGame`; did you mean `SlideGame`?"),
        (5, 8, "curly quotes"),
        (7, 12, "in lower case"),
        (9, 9, "three dots"),
        (10, 1, "unknown key `expect`; did you mean `expected`?"),
        (12, 11, "did you mean `water`?"),
        (13, 12, "expected `int`, found a string"),
        (14, 1, "this case has no `expected`"),
    ];
    assert_eq!(errors.as_array().unwrap().len(), expected.len(), "{run}");
    for (error, (line, column, cause)) in errors.as_array().unwrap().iter().zip(expected) {
        assert_eq!((&error["line"], &error["column"]), (&json!(line), &json!(column)), "{error}");
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }
}

#[test]
fn nothing_that_might_hide_a_case_passes() {
    for (file, cause) in [
        ("", "this file has no case"),
        ("# only a comment", "this file has no case"),
        ("case = []", "this file has no case"),
        ("[[cases]]\ninput = '.'\nexpected = 1", "did you mean `case`?"),
        ("input = '.'\nexpected = 1\n[[case]]\ninput = '.'\nexpected = 1", "belongs to no case"),
        ("input = '.'\nexpected = 1\nskpi = true", "did you mean `skip`?"),
        ("input = '.'\nexpected = 1\nexpected = 2", "duplicate key"),
        ("case = []\n[[case]]\ninput = '.'\nexpected = 1", "duplicate key"),
        ("input = '.'\nexpected = 1.5", "expected `int`"),
        ("input = '.'\nexpected = 4294967297", "does not fit in an `int`"),
        ("input = '.'\nexpected = 18446744073709551617", "64 bits"),
        ("input = '.'\nexpected = 1\npoints = -1", "points"),
        ("input = {}\nexpected = 1", "`water` is missing"),
        ("input = {\"..\", \".\"}\nexpected = 1", "square brackets"),
        ("input = ''\nexpected = 0", "between 1 and 2500"),
        ("expected = 1", "no `input`"),
    ] {
        Project::with(&[("cases/skip_stones/a.toml", file), ("cases/skip_stones/b.toml", GOOD)])
            .judge("")
            .exits(2)
            .says(cause);
    }
}

#[test]
fn every_constraint_of_the_statements_is_checked() {
    let board = |rows: &[&str]| format!("{rows:?}");
    let wide = ".".repeat(51);
    for (problem, input, cause) in [
        ("SkipStones", format!("'{}'", ".".repeat(2501)), "is 2501"),
        ("SkipStones", "'x'".into(), "not one of"),
        ("SlideGame", format!("'{wide}'"), "is 51"),
        ("SlideGame", format!("'{}'", "X".repeat(11)), "is 11"),
        ("FoxAndGo3", board(&["..", ".."]), "is 2"),
        ("FoxAndGo3", board(&[wide.as_str(); 51]), "is 51"),
        ("FoxAndGo3", board(&["...", "....", "..."]), "square"),
        ("FoxAndGo3", board(&["...", ".X.", "..."]), "not one of"),
        ("FoxAndGo3", board(&["oo.", "...", "..."]), "adjacent to another"),
        ("FoxAndGo3", board(&["ox.", "x..", "..."]), "no empty cell"),
    ] {
        let file = format!("problem = '{problem}'\ninput = {input}\nexpected = 0");
        Project::with(&[("cases/a.toml", &file)]).judge("check").exits(2).says(cause);
    }
    let widest = format!("input = '{}'\nexpected = '2500'", ".".repeat(2500));
    Project::with(&[("cases/skip_stones.toml", &widest)]).judge("").exits(0);
}

#[test]
fn odd_files_get_a_quick_clear_answer_and_stop_nothing_else() {
    let project = Project::with(&[("cases/skip_stones/good.toml", GOOD)]);
    project.write("cases/binary.toml", b"\x7fELF\0\0\x01\x02\x03");
    project.write("cases/skip_stones/deep.toml", format!("input = {}", "[".repeat(100_000)));
    project.write(&format!("cases/{}a.toml", "d/".repeat(70)), GOOD);
    std::fs::File::create(project.path("cases/huge.toml")).unwrap().set_len(1 << 30).unwrap();
    symlink("..", project.path("cases/skip_stones/up")).unwrap();
    symlink("/", project.path("cases/root")).unwrap();
    symlink("self.toml", project.path("cases/self.toml")).unwrap();
    assert!(Command::new("mkfifo").arg(project.path("cases/pipe.toml")).status().unwrap().success());
    let run = project.report("");
    run.exits(2)
        .gives("AC")
        .says("binary file")
        .says("nest more than 80 deep")
        .says("nest more than 64 deep");
    run.says("limit of 64.0 MiB").says("loops back").says("not a regular file").says("self.toml");
    assert_eq!(run.json()["summary"]["errors"], 8, "{run}");
}

#[test]
fn a_file_that_two_paths_reach_runs_once() {
    let project = Project::with(&[("cases/skip_stones/a.toml", GOOD)]);
    symlink("skip_stones", project.path("cases/z")).unwrap();
    project.report("cases ./cases/skip_stones cases/skip_stones/a.toml:2").exits(0).gives("AC");
}

#[test]
fn a_long_line_is_shown_in_part_with_its_true_column() {
    let file = format!(
        "problem = 'SkipStones'\ncase = [{{ name = '{}', inptu = '.', expected = 1 }}]",
        "é".repeat(5000)
    );
    let run = Project::with(&[("cases/a.toml", &file)]).judge("");
    run.exits(2).says("cases/a.toml:2:5022\n");
    assert!(run.stderr.len() < 1000, "{run}");
}

#[test]
fn bad_settings_are_all_reported_and_nothing_runs() {
    let settings = "time_limt = '1s'\ntolerance = 1\n\
                    [problems.SkipStones]\nsignature = 'int f(int a)'\n\
                    [problems.Sum]\nsignature = 'int sum(int[] values)'\ntime_limit = 'soon'\n\
                    params = { vaules = {}, values = { each = { rnage = [1, 2] } } }\n\
                    expect = { 'a.py' = 'WRONG' }\n[problems.sum]\n";
    let run = Project::with(&[("judge.toml", settings), ("cases/skip_stones.toml", GOOD)]).report("");
    run.exits(2).gives("").says("`time_limit`?").says("below 1").says("is built in").says("such as `2s`");
    run.says("`values`?").says("`range`?").says("`WRONG` is no verdict").says("not a name of its own");
}

#[test]
fn a_flag_outranks_the_problem_which_outranks_the_top_level() {
    let project = Project::with(&[
        ("contest/judge.toml", "time_limit = 3\n[problems.skip_stones]\ntime_limit = '4s'"),
        ("contest/cases/skip_stones.toml", GOOD),
        ("contest/cases/slide_game.toml", "input = 'X'\nexpected = 0"),
        ("other.toml", "time_limit = '500ms'"),
    ]);
    let limits = |flags: &str| {
        let report = project.report(&format!("contest/cases {flags}")).exits(0).json();
        [0, 1].map(|at| report["results"][at]["time_limit_ms"].as_f64().unwrap())
    };
    assert_eq!(limits(""), [4000.0, 3000.0]);
    assert_eq!(limits("-t 5"), [5000.0, 5000.0]);
    assert_eq!(limits("--config other.toml"), [500.0, 500.0]);
}

#[test]
fn params_check_cases_and_only_add_to_a_built_in_problems_own() {
    let settings = "[problems.Sum]\nsignature = 'int sum(int[] a, int k)'\n\
                    params = { a = { length = [1, 3] }, k = { range = [0, 'len(a) - 1'] } }\n\
                    [problems.SlideGame.params]\nboard = { length = [2, 99] }";
    let check = |file: &str, input: &str| {
        let case = format!("input = {input}\nexpected = 0");
        Project::with(&[("judge.toml", settings), (&format!("cases/{file}.toml"), &case)]).judge("check")
    };
    check("sum", "[[1, '2'], 1.0]").exits(0).says("1 case of 1 problem");
    check("sum", "{ k = 2, a = [1, 2] }").exits(2).says("`k` is 2, but must be between 0 and 1");
    check("sum", "[[1, 2]]").exits(2).says("expected 2 arguments");
    check("slide_game", "'.'").exits(2).says("between 2 and 99");
    check("slide_game", &format!("'{}'", ".".repeat(60))).exits(2).says("between 1 and 50");
}

#[test]
fn a_name_alone_never_hides_a_case() {
    let wrong = "input = '.'\nexpected = 9";
    let project = Project::with(&[
        ("cases/skip_stones/C#/a.toml", wrong),
        ("cases/skip_stones/cross.toml", wrong),
        ("cases/skip_stones/no.toml", &format!("{wrong}\nskip = 'no'")),
        ("cases/skip_stones/lonely.ans", ""),
    ]);
    project.report("").gives("WA WA WA").says("this answer has no input");
    project.write("judge.toml", "[problems.Target]").write("cases/target/a.toml", wrong);
    project.judge("list").says("Target: 1 case");
}

#[test]
fn problems_that_share_cases_through_a_link_each_get_them() {
    let project = Project::with(&[("cases/skip_stones/a.toml", "input = '.'\nexpected = 1")]);
    symlink("skip_stones", project.path("cases/slide_game")).unwrap();
    project.report("").exits(1).gives("AC WA");
}

#[test]
fn settings_that_would_do_nothing_are_pointed_out() {
    let project = Project::with(&[
        ("cases/skip_stones.toml", GOOD),
        ("b/cases/skip_stones.toml", GOOD),
        ("b/judge.toml", ""),
    ]);
    project
        .write("judge.toml", "[problems.SkipStone]\nsolution = 'a.py'")
        .judge("")
        .exits(2)
        .says("did you mean `SkipStones`?");
    project
        .write("judge.toml", "[problems.Sum]\nsolution = 'a.py'")
        .judge("")
        .exits(0)
        .says("Sum has a solution, but no case");
    project.judge("cases b/cases").says("these settings are not used");
    project
        .write("program.exe", "\x7fELF")
        .judge("cases program.exe")
        .exits(2)
        .says("a solution goes after `--solution`");
    project.judge("chek").exits(2).says("did you mean `check`?");
}

#[test]
fn unread_sentences_are_a_key_and_their_old_comments_still_count() {
    if !support::have(&["python3"]) {
        return;
    }
    let settings = "[problems.Id]\nsignature = 'int of(int n)'\nsolution = 'Id.py'\n\
                    unread = ['n is prime.']\n# not understood: n is odd.\nparams.n = { range = [1, 9] }";
    Project::with(&[("judge.toml", settings), ("Id.py", "class Id:\n    def of(self, n): return n")])
        .judge("stress Id --runs 3")
        .exits(0)
        .says("n is prime.")
        .says("n is odd.");
}
