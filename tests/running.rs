//! The main job with the built-in problems: choosing cases, what is shown, and the exit code.

mod support;

use std::fs::File;
use std::process::{Command, Stdio};

use support::{Project, Run};

fn shipped() -> Project {
    let project = Project::new();
    project.copy("cases", "cases").copy("judge.toml", "judge.toml");
    project
}

const MIXED: &str = "\
[[case]]
name = 'right'
input = '...X...'
expected = 3

[[case]]
name = 'wrong'
input = '..X.....X...'
expected = 12

[[case]]
name = 'later'
input = '.'
expected = 1
skip = 'not today'

[[case]]
name = 'wrong again'
input = '.'
expected = 0
";

fn mixed() -> Project {
    Project::with(&[("cases/skip stones/a.toml", MIXED)])
}

#[test]
fn the_shipped_cases_pass_on_one_screen_with_a_line_for_each_problem() {
    let run = shipped().judge("cases/");
    run.exits(0).says("PASS FoxAndGo3").says("PASS SkipStones").says("slowest: ").says("PASSED: ");
    assert!(
        run.stdout.lines().count() < 10 && run.stderr.is_empty() && !run.stdout.contains('\x1b'),
        "{run}"
    );
    let total = shipped().report("--fresh").exits(0).json()["summary"]["total"].clone();
    run.says(&format!(" {total}/{total}\n"));
}

#[test]
fn a_failure_shows_its_place_input_diff_and_a_command_that_runs_just_it() {
    let project = Project::with(&[(
        "cases/it's here/fox_and_go3.toml",
        "\n\ninput = ['o.o', '.o.', 'o.o']\nexpected = 4",
    )]);
    project.write("cases/skip_stones.toml", "input = '.'\nexpected = 1");
    let run = project.judge("-t 3s");
    run.exits(1).says("--> cases/it's here/fox_and_go3.toml:3").says("│   \".o.\",\n").says("- 4\n    + 5\n");
    let rerun = run.stdout.lines().find_map(|line| line.trim().strip_prefix("rerun: ")).unwrap();
    let mut shell = Command::new("sh");
    let again = Run::of(project.prepare(shell.args(["-c", &format!("{rerun} --json -")])));
    assert_eq!(again.exits(1).gives("WA").json()["results"][0]["time_limit_ms"], 3000.0);
}

#[test]
fn colour_follows_the_flag_and_is_only_colour() {
    let project = mixed();
    let coloured = project.judge("--color always");
    coloured.says("\x1b[32m-").says("\x1b[31m+");
    assert!(anstream::adapter::strip_str(&coloured.stdout).to_string().contains("- 12\n    + 11\n"));
    Run::of(project.command("").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")).never_says("\x1b");
}

#[test]
fn cases_are_chosen_by_line_name_path_and_problem() {
    let project = mixed();
    project.write("cases/slide_game.toml", "input = 'X'\nexpected = 0");
    project.report("").exits(1).gives("AC WA SKIP WA AC");
    for line in 1..=4 {
        project.report(&format!("'cases/skip stones/a.toml:{line}'")).exits(0).gives("AC");
    }
    project.report("'cases/skip stones/a.toml:9:3' 'cases/skip stones/a.toml:2'").gives("AC WA");
    project.judge("'cases/skip stones/a.toml:99'").exits(2).says("one starts on line 17");
    project.report("run -k wrong").gives("WA WA");
    project.report("-k slide").exits(0).gives("AC");
    project.report("-p slide-game").exits(0).gives("AC");
    project.report("--fail-fast -j 4").exits(1).gives("AC WA");
}

#[test]
fn a_run_in_which_nothing_ran_is_exit_2() {
    let project = mixed();
    project.write("empty/notes.md", "");
    project.judge("empty").exits(2).says("none was found");
    project.judge("check empty").exits(2);
    project.judge("nowhere").exits(2).says("cannot open");
    project.judge("-k nothing").exits(2).says("none was selected");
    project.judge("-k later").exits(2).says("all are skipped");
    project.judge("-p SkipStone").exits(2).says("did you mean `SkipStones`?");
    project.judge("-p SlideGame").exits(2).says("no case of SlideGame");
}

#[test]
fn bad_usage_is_exit_2() {
    for args in
        ["--bogus", "-j 0", "-t 0", "--tolerance 1", "--shard 3/2", "--checker token", "-t 1 check", "-q -v"]
    {
        mixed().judge(args).exits(2);
    }
}

#[test]
fn verbose_lists_every_case_and_quiet_only_failures() {
    mixed().judge("-v").says("s  SkipStones: right").says("later (not today)");
    mixed()
        .judge("-q")
        .says("WA SkipStones: wrong")
        .never_says("FAIL SkipStones")
        .says("1 passed, 2 failed, 1 skipped");
}

#[test]
fn the_order_is_the_same_whatever_the_jobs() {
    let project = Project::new();
    let case = |n: usize| {
        format!("[[case]]\nname = '{n}'\ninput = '{}'\nexpected = {}\n", ".".repeat(n % 7 + 1), n % 5)
    };
    for file in 0..9 {
        project.write(
            &format!("cases/slide_game/{file}.toml"),
            (0..300).map(|n| case(file * 300 + n)).collect::<String>(),
        );
    }
    for jobs in [1, 5] {
        let report = project.report(&format!("-q -j {jobs}")).json();
        let results = report["results"].as_array().unwrap();
        assert_eq!(results.len(), 2700);
        for (n, result) in results.iter().enumerate() {
            assert_eq!(result["name"], n.to_string());
            assert_eq!(result["verdict"], if n % 5 == 0 { "AC" } else { "WA" });
        }
    }
}

#[test]
fn lost_output_is_no_panic_and_no_success() {
    let project = shipped();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    for args in ["", "--json -", "list", "completions bash", "--help"] {
        Run::of(project.command(args).stdout(writer.try_clone().unwrap())).exits(2).never_says("panicked");
    }
    if let Ok(full) = File::options().write(true).open("/dev/full") {
        Run::of(project.command("").stdout(Stdio::from(full))).exits(2).says("cannot write the output");
        project.judge("--json /dev/full").exits(2).says("cannot write the report");
    }
}

#[test]
fn list_check_and_completions_run_nothing() {
    let project = mixed();
    project
        .judge("list")
        .exits(0)
        .says("SkipStones: 4 cases\n  int maxDistance(String water)\n  solution: built-in");
    project.judge("list -v").says("SlideGame: 0 cases").says("-O2");
    project.judge("--color never check").exits(0).says("4 cases of 1 problem");
    project.judge("completions zsh").exits(0).says("--fail-fast");
}

#[test]
fn failed_reruns_what_failed_until_it_is_mended() {
    let project = mixed();
    project.judge("--failed").exits(2).says("none of these failed");
    project.judge("").exits(1);
    let moved = format!("# Every line moves.\n{}", MIXED.replace("12", "11"));
    project.write("cases/skip stones/a.toml", &moved).report("--failed").gives("AC WA");
    project.report("--failed").gives("WA");
}

#[test]
fn failed_keeps_failing_while_a_case_that_failed_does() {
    let case = |name: &str, input: &str, expected: u32| {
        format!("[[case]]\nname = '{name}'\ninput = '{input}'\nexpected = {expected}\n")
    };
    let mended = case("other", "..", 1);
    let (same_file, other_file) = ("cases/skip_stones/a.toml", "cases/skip_stones/b.toml");
    for (file, edited) in [
        (same_file, case("stubborn", "X", 9)),
        (same_file, case("renamed", ".", 9)),
        (other_file, case("stubborn", ".", 9)),
    ] {
        let project = Project::with(&[(same_file, &(case("other", "..", 9) + &case("stubborn", ".", 9)))]);
        project.judge("").exits(1);
        std::fs::remove_file(project.path(same_file)).unwrap();
        project.write(file, mended.clone() + &edited).report("--failed").exits(1).gives("AC WA");
        project.report("--failed").exits(1).gives("WA");
    }
    let twins = Project::with(&[(same_file, &(case("twin", ".", 9) + &case("twin", ".", 1)))]);
    for args in ["", "--failed", "--failed"] {
        twins.report(args).exits(1).gives("WA AC");
    }
}
