//! `judge listen`, posted to as the Competitive Companion extension does, and as others must not.

mod support;

use std::io::Write;
use std::net::{Ipv6Addr, TcpListener, TcpStream};

use serde_json::json;
use support::Project;
use support::listener::{HEADERS, Listener, receive, receive_with, request, status, task};

const SUM: &str = "print(sum(map(int, input().split())))";

fn entries(project: &Project, folder: &str) -> Vec<String> {
    let entries = project.path(folder).read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_contest_is_saved_and_judged_by_the_command_that_is_shown() {
    let project = Project::with(&[("a.py", SUM), ("b_next.py", SUM)]);
    let batch = json!({ "id": "contest", "size": 2 });
    receive(&project, [json!({ "batch": batch }), json!({ "name": "B. Next", "batch": batch })])
        .says("[1/2] A. Two Sum\n  saved 2 examples in cases/a_two_sum/examples.toml")
        .says("[2/2] B. Next")
        .says("judge cases/a_two_sum -s a.cpp");
    let table = "[problems.a_two_sum]\ntime_limit = \"2.5s\"\nmemory_limit = \"128MiB\"\n";
    assert!(project.read("judge.toml").starts_with(table));
    if support::have(&["python3"]) {
        project.report("cases/a_two_sum -s a.py").exits(0).gives("AC AC");
        project.report("-p a_two_sum -s a.py").exits(0).gives("AC AC");
        project.report("-s b_next.py").exits(0).gives("AC AC");
    }
}

#[test]
fn a_task_sent_again_keeps_the_users_edits() {
    let project = Project::new();
    receive(&project, [json!({}), json!({})]).says("has its examples already");
    let edited =
        [("judge.toml", "2.5s", "9s"), ("cases/a_two_sum/examples.toml", "\"3\\n\"", "\"4\" # mine")]
            .map(|(file, old, new)| (file, project.read(file).replace(old, new)));
    for (file, text) in &edited {
        assert_ne!(project.read(file), *text);
        project.write(file, text);
    }
    receive(&project, [json!({})]);
    assert_eq!(entries(&project, "cases"), ["a_two_sum"]);
    edited.iter().for_each(|(file, text)| assert_eq!(project.read(file), *text));
}

#[test]
fn tasks_with_one_title_do_not_collide() {
    let project = Project::new();
    let other = |url| json!({ "group": "Arena - Round 2", "url": url });
    let tasks = [json!({}), other("https://example.com/2/A"), other("https://example.com/3/A")];
    receive(&project, [tasks.clone(), tasks].concat());
    let names = entries(&project, "cases");
    assert_eq!(names.len(), 3, "{names:?}");
    assert_eq!(names[..2], ["a_two_sum", "a_two_sum_round_2"]);
    project.judge("check").exits(0);
}

#[test]
fn a_name_leads_nowhere_and_takes_nothing_over() {
    let settings = "[problems.Mine]\n";
    let project = Project::with(&[("judge.toml", settings), ("cases/old/Pairs/1.in", "")]);
    let names = [
        ("../../up", "up"),
        ("/", "task_round_1"),
        ("A", "a_round_1"),
        ("Target", "target_round_1"),
        ("Skip Stones", "skip_stones_round_1"),
        ("mine", "mine_round_1"),
        ("Pairs", "pairs_round_1"),
        ("Ж. Ёж\n[x]\0\x1b\u{202e}\"", "ж_ёж_x"),
        (&"水".repeat(500), &"水".repeat(16)),
    ];
    receive(&project, names.map(|(title, _)| json!({ "name": title })))
        .never_says("error")
        .never_says("\x1b")
        .never_says("\u{202e}");
    let mut wanted = [&names.map(|(_, name)| name)[..], &["old"]].concat();
    wanted.sort();
    assert_eq!(entries(&project, "cases"), wanted);
    assert_eq!(entries(&project, "."), ["cases", "judge.toml"]);
    assert!(project.read("judge.toml").starts_with(settings));
    std::fs::remove_dir_all(project.path("cases/old")).unwrap();
    project.judge("check").exits(0);
}

#[test]
fn a_task_that_cannot_be_judged_is_refused_by_name() {
    let project = Project::new();
    let tasks = [
        json!({ "input": { "type": "file", "fileName": "../sum.in" } }),
        json!({ "output": { "type": "socket" } }),
        json!({ "tests": [] }),
    ];
    receive(&project, tasks)
        .says("cannot save A. Two Sum: its files cannot be used: `../sum.in`")
        .says("it uses a `socket`")
        .says("cannot save A. Two Sum: it came with no examples");
    assert_eq!(entries(&project, "."), [""; 0]);
}

#[test]
fn a_task_with_named_files_is_judged_on_them() {
    let file = |name| json!({ "type": "file", "fileName": name });
    let project = Project::with(&[
        ("p1.py", "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))"),
        ("b.py", "print(sum(map(int, open('b.in').read().split())))"),
        ("c.py", SUM),
        ("d.py", SUM),
    ]);
    let tasks = [
        json!({ "name": "Problem 1. Cows", "input": file("sum.in"), "output": file("sum.out") }),
        json!({ "name": "B. Half", "input": file("b.in") }),
        json!({ "name": "C. Either", "input": file("standard input or input.txt") }),
        json!({ "name": "D: Cup", "input": { "type": "regex", "pattern": "cup_.*[.]txt" }, "output": file("o") }),
    ];
    receive(&project, tasks).says("io = \"sum.in:sum.out\"").says("d_cup has its input downloaded");
    if support::have(&["python3"]) {
        project.report("p1.py b.py c.py d.py").exits(0).gives("AC AC AC AC AC AC AC AC");
        project.report("c.py -p problem_1_cows").exits(1);
    }
}

#[test]
fn online_judge_is_defined_where_the_site_defines_it() {
    for (changes, is_defined) in [
        (json!({ "group": "Codeforces - Round 1" }), true),
        (json!({ "url": "https://www.codechef.com/problems/A" }), true),
        (json!({ "group": "Kattis - Codeforces mirror", "url": "https://notatcoder.jp/atcoder.jp" }), false),
    ] {
        let project = Project::new();
        receive(&project, [changes]);
        assert_eq!(project.read("judge.toml").contains("defines = [\"ONLINE_JUDGE\"]"), is_defined);
        project.judge("check").exits(0);
    }
}

#[test]
fn no_break_spaces_are_repaired_and_reported() {
    let project = Project::with(&[("a.py", "print(*input().split(' ')[::-1])")]);
    let tests = json!([{ "input": "1\u{a0}2\n", "output": "2\u{202f}1\n" }]);
    receive(&project, [json!({ "tests": tests })]).says("repaired 2 no-break spaces");
    receive(&project, [json!({ "tests": tests })]).never_says("no-break");
    if support::have(&["python3"]) {
        project.report("a.py").exits(0).gives("AC");
    }
}

#[test]
fn each_task_gets_a_source_file_that_is_never_written_over() {
    let settings = "[languages.python]\ntemplate = 'start.py'\n";
    let project = Project::with(&[("judge.toml", settings), ("start.py", SUM), ("b.py", "# mine")]);
    let tasks = || [json!({}), json!({ "name": "B. Next" }), json!({ "name": "No Letter" })];
    receive_with("--lang py", &project, tasks()).says("wrote a.py").says("kept b.py").says(" no_letter.py");
    assert_eq!(["a.py", "b.py", "no_letter.py"].map(|file| project.read(file)), [SUM, "# mine", SUM]);
    project.write("a.py", "# solved");
    receive_with("--lang python", &project, tasks()).says("kept a.py").never_says("wrote");

    let next_round = json!({ "name": "A. Later", "group": "Arena - Round 2" });
    receive_with("--lang python", &project, [next_round]).says("wrote a_later.py");
    assert_eq!(project.read("a.py"), "# solved");
    project.judge("list a.py").exits(0).says("a_two_sum: 2 cases").says("of Arena - Round 1");
}

#[test]
fn a_template_may_be_the_users_own_and_a_missing_one_is_told_at_once() {
    let project = Project::new();
    project.judge("listen --port 0 --lang cobol").exits(2).says("unknown language `cobol`");
    project.write("judge.toml", "languages.cpp.template = 'gone.cpp'");
    project.judge("listen --port 0 --lang cpp").exits(2).says("gone.cpp");

    project.write("judge.toml", "");
    receive_with("--lang cpp", &project, [json!({})]);
    assert!(project.read("a.cpp").contains("int main()"));
    project.write(".config/casejudge/config.toml", "languages.cpp.template = 'mine.cpp'");
    project.write(".config/casejudge/mine.cpp", "// mine\r\n");
    receive_with("--lang c++", &project, [json!({ "name": "B. Next" })]);
    assert_eq!(project.read("b.cpp"), "// mine\r\n");
}

#[test]
fn an_interactive_task_is_not_judged_without_its_interactor() {
    let project = Project::with(&[("a.py", SUM)]);
    receive(&project, [json!({ "interactive": true })]).says("a_two_sum is interactive");
    project.judge("-s a.py").exits(2).says("interactors/a_two_sum.py");
}

#[test]
fn an_unusable_limit_never_breaks_the_settings() {
    let project = Project::new();
    receive(&project, [json!({ "timeLimit": null, "memoryLimit": -1 })])
        .says("no usable `time_limit`")
        .says("no usable `memory_limit`");
    project.judge("check").exits(0);
}

#[test]
fn extensions_can_post_and_web_pages_cannot() {
    let project = Project::new();
    let listener = Listener::start(&project);
    let from = |origin| format!("{HEADERS}\r\nOrigin: {origin}");
    let pages = [
        (from("https://example.com"), 403),
        (from("http://localhost:8000"), 403),
        (from("null"), 403),
        (HEADERS.replace("localhost", "localhost.example.com:80"), 403),
        (HEADERS.replace("application/json", "text/plain; application/json"), 415),
        ("Host: localhost".into(), 415),
    ];
    for (headers, refusal) in pages {
        assert_eq!(listener.send(&request(&headers, task(json!({ "name": "Page" })))), refusal, "{headers}");
    }
    assert_eq!(listener.send(&format!("OPTIONS / HTTP/1.1\r\n{}\r\n\r\n", from("https://example.com"))), 403);
    for origin in ["chrome-extension://abcdefgh", "moz-extension://0a1b-2c3d"] {
        let headers = from(origin).replace("localhost", &format!("localhost:{}", listener.port));
        assert_eq!(listener.send(&request(&headers, task(json!({})))), 200);
    }
    listener.stop().says("it comes from a web page (https://example.com)");
    assert_eq!(entries(&project, "cases"), ["a_two_sum"]);
}

#[test]
fn it_goes_on_after_bad_requests_and_beside_slow_clients() {
    let project = Project::new();
    let listener = Listener::start(&project);
    let silent: Vec<_> = (0..50).map(|_| listener.connect()).collect();
    let mut slow = listener.connect();
    slow.write_all(b"POST / HT").unwrap();
    let post = format!("POST / HTTP/1.1\r\n{HEADERS}\r\n");
    let bad = [
        (request(HEADERS, "{ nonsense"), 400),
        (request(HEADERS, "[".repeat(100_000)), 400),
        (request(HEADERS, r#"{ "name": "No tests" }"#), 400),
        ("\0\0\0".into(), 400),
        (format!("{post}Content-Length: 9\r\n\r\n{{"), 400),
        (format!("GET / HTTP/1.1\r\n{HEADERS}\r\n\r\n"), 405),
        (format!("{post}\r\n"), 411),
        (format!("{post}Content-Length: 99999999999\r\n\r\n"), 413),
        (format!("{post}Cookie: {}", "x".repeat(100_000)), 431),
    ];
    for (request, refusal) in bad {
        assert_eq!(listener.send(&request), refusal, "{request:.100}");
    }
    listener.post(&task(json!({})));
    listener.stop().says("it is not a task: missing field `tests`").says("saved 2 examples");
    drop((silent, slow));
}

#[test]
fn it_answers_before_it_saves() {
    let project = Project::new();
    let listener = Listener::start(&project);
    let another_writer = std::fs::File::open(project.root()).unwrap();
    another_writer.lock().unwrap();
    listener.post(&task(json!({}))).post(&task(json!({ "name": "B. Next" })));
    assert!(!project.path("judge.toml").exists());
    another_writer.unlock().unwrap();
    listener.stop();
    assert!(project.read("judge.toml").contains("b_next"));
}

#[test]
fn it_listens_on_ipv6_too_and_says_when_its_port_is_taken() {
    let project = Project::new();
    let listener = Listener::start(&project);
    if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() {
        let stream = TcpStream::connect((Ipv6Addr::LOCALHOST, listener.port)).unwrap();
        assert_eq!(status(stream, &request(&HEADERS.replace("localhost", "[::1]"), task(json!({})))), 200);
    }
    project.judge(&format!("listen --port {}", listener.port)).exits(2).says("cannot listen on port");
}
