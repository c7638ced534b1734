//! Each case starts afresh, its end is told truly, and nothing of it outlives the case or the judge.

#![cfg(target_os = "linux")]

#[path = "fixtures/process/mod.rs"]
mod acts;
mod support;

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use acts::{AMPLE_TIME, after_shell, eventually, expect, field, have_compilers};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use support::{Project, Run};

/// The process ids that a fixture announced.
fn announced(text: &str) -> impl Iterator<Item = u32> {
    text.lines().filter_map(|line| line.strip_prefix("pid ")?.parse().ok())
}

fn is_gone(pid: u32) -> bool {
    !Path::new(&format!("/proc/{pid}")).exists()
}

/// The judge, with its temporary files in the project's own `tmp`.
fn with_own_tmp(project: &Project, args: &str) -> Command {
    fs::create_dir_all(project.path("tmp")).unwrap();
    let mut command = project.command(args);
    command.env("TMPDIR", project.path("tmp"));
    command
}

fn tmp_is_empty(project: &Project) -> bool {
    fs::read_dir(project.path("tmp")).unwrap().next().is_none()
}

#[test]
fn a_bad_end_after_the_right_output_is_named() {
    if !have_compilers() {
        return;
    }
    let rows = [("crash", "RE"), ("exit 3", "RE"), ("kill-group", "RE"), ("nothing", "AC")];
    for run in expect(AMPLE_TIME, &rows) {
        run.says("SIGSEGV").says("exit code 3").says("SIGKILL");
    }
}

#[test]
fn a_long_standard_error_does_no_harm() {
    if !have_compilers() {
        return;
    }
    for run in expect(&format!("{AMPLE_TIME} --output-limit 1MiB"), &[("complain 8", "AC")]) {
        assert!(!run.stderr.contains("first words"), "{run}");
    }
}

#[test]
fn nothing_survives_from_the_last_case() {
    if !have_compilers() {
        return;
    }
    let rows = [("litter 3", "AC"), ("threads 2", "AC"), ("litter 40", "AC"), ("litter", "AC")];
    expect(&format!("{AMPLE_TIME} -j 1"), &rows);
}

#[test]
fn a_case_starts_as_any_process_does() {
    if !have_compilers() {
        return;
    }
    let project = acts::project(&["descriptors", "signals", "main-thread"]);
    for args in [acts::plain(AMPLE_TIME), acts::forked(AMPLE_TIME)] {
        after_shell("exec 7</dev/null", &project.command(&format!("{args} --json -"))).gives("AC AC AC");
    }
}

#[test]
fn a_class_is_forked_unless_fresh_is_asked_for() {
    if !have_compilers() {
        return;
    }
    let project = acts::project(&["has-server"]);
    project.report(&acts::forked(AMPLE_TIME)).gives("AC");
    project.report(&acts::forked(&format!("{AMPLE_TIME} --fresh"))).gives("WA");
}

#[test]
fn a_dead_server_is_replaced() {
    if !have_compilers() {
        return;
    }
    let project = acts::project(&["kill-server", "has-server", "kill-server", "has-server"]);
    project.report(&acts::forked(&format!("{AMPLE_TIME} -j 1 --no-sandbox"))).gives("AC AC AC AC");
}

#[test]
fn a_dead_keeper_is_the_judges_failure_and_the_run_goes_on() {
    if !have_compilers() {
        return;
    }
    let project = acts::project(&["kill-keeper", "nothing"]);
    let args = acts::plain(&format!("{AMPLE_TIME} -j 1 --no-sandbox --json -"));
    Run::of(&mut with_own_tmp(&project, &args)).gives("JE AC").exits(2).says("keeper");
    assert!(tmp_is_empty(&project));
}

#[test]
fn a_child_that_ran_away_with_the_pipes_is_ended_with_its_case() {
    if !have_compilers() {
        return;
    }
    let project = acts::project(&["run-away", "has-server"]);
    for sandbox in ["", "--no-sandbox"] {
        let flags = format!("{AMPLE_TIME} -j 1 --no-capture {sandbox}");
        // Were the orphan still there, the second case would take it for a server.
        let plain = project.report(&acts::plain(&flags));
        let forked = project.report(&acts::forked(&flags));
        for run in [plain.gives("AC WA"), forked.gives("AC AC")] {
            assert!(is_gone(announced(&run.stderr).next().unwrap()), "{run}");
            assert!(field(run, 0, "time_ms").as_f64().unwrap() < 30_000.0, "{run}");
        }
    }
}

#[test]
fn no_process_and_no_folder_outlives_the_judge() {
    if !have_compilers() {
        return;
    }
    let project = acts::project(&["run-away-and-sleep"]);
    let flags = format!("{AMPLE_TIME} --no-capture --json -");
    let ends = [(Signal::INT, Some(130)), (Signal::TERM, Some(143)), (Signal::KILL, None)];
    for (args, send) in
        [(acts::plain(&flags), kill_process as fn(_, _) -> _), (acts::forked(&flags), kill_process_group)]
    {
        for (signal, code) in ends {
            let mut command = with_own_tmp(&project, &args);
            let mut judge =
                command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            let mut lines = BufReader::new(judge.stderr.take().unwrap()).lines().map(Result::unwrap);
            let pids: Vec<_> = lines.by_ref().filter_map(|line| announced(&line).next()).take(2).collect();
            assert_eq!(pids.len(), 2);

            send(Pid::from_child(&judge), signal).unwrap();
            let run = Run::from(judge.wait_with_output().unwrap());
            assert_eq!(run.code, code, "{run}");
            let all_is_gone = || pids.iter().copied().all(is_gone) && tmp_is_empty(&project);
            if code.is_some() {
                run.gives("");
                assert!(all_is_gone());
            }
            eventually("the keeper has cleared up", all_is_gone);
        }
    }
}

#[test]
fn a_missing_temporary_folder_is_the_judges_failure() {
    let project = Project::with(&[("test/1.in", "ok"), ("test/1.ans", "ok")]);
    let mut command = project.command("test -s /bin/cat");
    Run::of(command.env("TMPDIR", project.path("missing"))).exits(2).says("TMPDIR");
}

#[test]
fn few_open_files_give_a_verdict_or_an_error_but_never_blame() {
    let project = Project::with(&[("test/1.in", "ok"), ("test/1.ans", "ok")]);
    let command = project.command("test -s /bin/cat -j 1");
    after_shell("ulimit -n 32", &command).exits(0);
    for limit in 8..20 {
        let run = after_shell(&format!("ulimit -n {limit}"), &command);
        if run.code != Some(0) {
            run.exits(2).says("open files");
        }
    }
}

#[test]
fn a_program_that_is_still_being_written_is_waited_for() {
    let project = Project::with(&[("test/1.in", "ok"), ("test/1.ans", "ok")]);
    fs::copy("/bin/cat", project.path("cat")).unwrap();
    let writer = fs::File::options().append(true).open(project.path("cat")).unwrap();
    let mut judge = with_own_tmp(&project, "test -s ./cat").stdout(Stdio::null()).spawn().unwrap();
    eventually("the keeper has started", || !tmp_is_empty(&project));
    drop(writer);
    assert!(judge.wait().unwrap().success());
}

#[test]
fn a_forked_python_case_is_as_new_and_ends_as_a_fresh_one_would() {
    if !support::have(&["python3"]) {
        return;
    }
    let orders = ["litter", "crash", "litter", "touch", "litter", "spawn"];
    let project = acts::project(&orders);
    project.copy("tests/fixtures/process/acts.py", "acts.py");
    let run = project.report_both_ways(&format!("text -s acts.py {AMPLE_TIME} -m 48MiB -j 1"));
    run.gives("AC RE AC MLE AC AC").says("SIGABRT");
}

#[test]
fn forked_python_cases_do_not_share_their_random_numbers() {
    if !support::have(&["python3"]) {
        return;
    }
    let project = acts::project(&["random", "random"]);
    project.copy("tests/fixtures/process/acts.py", "acts.py");
    let run = project.report(&format!("text -s acts.py {AMPLE_TIME} -j 1"));
    assert_ne!(field(run.gives("WA WA"), 0, "actual"), field(&run, 1, "actual"));
}

/// Judges these scenes of `talk.c`, which plays both sides.
fn talk(scenes: &[&str], flags: &str) -> Run {
    let project = Project::new();
    for (index, scene) in scenes.iter().enumerate() {
        project.write(&format!("test/{index}.in"), scene);
    }
    project
        .copy("tests/fixtures/process/talk.c", "a.c")
        .copy("tests/fixtures/process/talk.c", "interactor.c");
    project.report(&format!("test -s a.c --interactor interactor.c {flags}"))
}

#[test]
fn in_a_dialogue_the_side_that_failed_first_decides() {
    if !have_compilers() {
        return;
    }
    let rows = [
        ("echo", "AC"),
        ("reads-to-the-end", "AC"),
        ("dies-when-rejected", "WA"),
        ("stays-when-rejected", "WA"),
        ("crashes", "RE"),
        ("leaves-early", "WA"),
        ("floods", "OLE"),
    ];
    let (scenes, verdicts): (Vec<_>, Vec<_>) = rows.repeat(3).into_iter().unzip();
    talk(&scenes, &format!("{AMPLE_TIME} --output-limit 64KiB")).gives(&verdicts.join(" "));
}

#[test]
fn a_deadlock_is_the_solutions() {
    if !have_compilers() {
        return;
    }
    talk(&["never-flushes"], "-t 50ms").gives("TLE").says("flush");
}
