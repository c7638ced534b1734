//! `format`, `params` and `rules` in `judge.toml`: their mistakes, and the cases that break them.

mod support;

use support::Project;

const SETTINGS: &str = r#"[problems.Paths]
format = """
t
repeat t {
  n q
  repeat n - 1 { u v }
  repeat q { l r }
}
"""
rules = ["tree(n, u, v)", "1 <= l <= r <= n", "sum(n) <= 5"]

[problems.Paths.params]
t = { range = [1, 10] }
"#;

const LEGAL: &str = "1\n3 1\n1 2\n1 3\n2 3\n";
const CYCLE: &str = "1\n3 1\n1 2\n2 1\n2 3\n";

fn with_case(input: &str) -> Project {
    let case = format!("expected = '1'\ninput = '''\n{input}'''\n");
    Project::with(&[("judge.toml", SETTINGS), ("cases/paths/a.toml", &case), ("one.sh", "")])
}

#[test]
fn a_mistake_is_shown_at_its_line_and_column() {
    for (right, wrong, place, cause) in [
        ("repeat q {", "repeat qq {", "7:10", "nothing before this is named `qq`"),
        ("{ u v }", "{ u, v }", "6:19", "expected a name"),
        ("l <= r", "l =< r", "10:35", "did you mean `==`?"),
        ("\"sum(n)", "\"\\u0073um(m)", "10:57", "unknown name `m`"),
        ("t = { range", "T = { range", "13:5", "did you mean `t`?"),
        ("t = { range = [1, 10] }", "u = { sorted = 'ascending' }", "13:5", "use the rule `sorted(u)`"),
        ("format", "signature = 'int f(int t)'\nformat", "3:10", "has a `signature`"),
    ] {
        let project = with_case(LEGAL);
        project.write("judge.toml", SETTINGS.replacen(right, wrong, 1));
        project.judge("check").exits(2).says(&format!("judge.toml:{place}")).says(cause);
    }
}

#[test]
fn params_and_rules_need_something_to_speak_of() {
    for key in ["params.n.range = [1, 2]", "rules = ['n > 0']"] {
        let project = Project::with(&[("judge.toml", &format!("[problems.A]\n{key}"))]);
        project.judge("check").exits(2).says("needs the problem's `signature` or `format`");
    }
}

#[test]
fn a_case_in_toml_is_held_by_a_run_too() {
    with_case(LEGAL).judge("check").exits(0).says("1 case");
    for command in ["check", "-s one.sh"] {
        let run = with_case(CYCLE).judge(command);
        run.exits(2)
            .says("a.toml:6")
            .says("line 4 of the input")
            .says("`tree(n, u, v)`")
            .says("2 1 closes a cycle");
    }
}

#[test]
fn check_holds_input_files_however_they_were_saved() {
    let project = with_case(LEGAL);
    project.write("cases/paths/1.ans", "1\n");
    project.write("cases/paths/1.in", format!("\u{feff}{}", LEGAL.replace('\n', " \r\n").trim_end()));
    project.judge("check").exits(0).says("2 cases");
    project.write("cases/paths/1.in", CYCLE);
    project.judge("check").exits(2).says("1.in:4").says("closes a cycle");
    project.write("cases/paths/1.in", "1\n9000000000000000000 1\n1 2\n");
    project
        .judge("check")
        .exits(2)
        .says("1.in:3")
        .says("the input ends, though `n - 1` is 8999999999999999999");
}

#[test]
fn rules_and_patterns_serve_a_signature() {
    let settings = "[problems.Clock]\nsignature = 'int wait(String[] times, int k)'\nrules = ['k < len(times)']\n\
                    params.times.each.pattern = '[0-2]\\d:[0-5]\\d'";
    let check = |input: &str| {
        let case = format!("input = {input}\nexpected = 0");
        Project::with(&[("judge.toml", settings), ("cases/clock.toml", &case)]).judge("check")
    };
    check("[['09:30'], 0]").exits(0);
    check("[['9:30'], 0]").exits(2).says("`times[0]` is \"9:30\", which does not match");
    check("[['09:30'], 1]").exits(2).says("`k` is 1, `len(times)` is 1");
}
