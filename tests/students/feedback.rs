//! What students are told, on their pages and in Gradescope.

use serde_json::{Value, json};

use super::*;

/// Prints all that it is given, on both streams.
const LEAKY: &str = "import sys\nline = input()\nprint(line)\nprint(line, file=sys.stderr)\n";

/// All that a run tells `s01`, and Gradescope's file.
fn told(project: &Project, exit: i32) -> (String, Value) {
    project.judge("--class subs --student s01 --feedback pages --gradescope results.json").exits(exit);
    let results = project.read("results.json");
    (project.read("pages/s01.html") + &results, serde_json::from_str(&results).unwrap())
}

#[test]
fn a_hidden_case_gives_only_its_verdict() {
    let secret = "name = 'SECRET name'\ninput = 'SECRET input'\nexpected = 'SECRET answer'\n";
    let long = format!("[[case]]\ninput = '{}'\nexpected = 'SECRET'\n", "SECRET ".repeat(100));
    let Some(project) = class(&[("s01/sum.py", LEAKY)]) else { return };
    project.write("judge.toml", "[problems.Sum]\ngroups.SECRET.hidden = true\n");
    project.write("cases/sum/SECRET/1.in", "SECRET").write("cases/sum/SECRET/1.ans", "SECRET too");
    project.write("cases/sum/a.toml", format!("[[case]]\n{secret}hidden = true\n"));
    project.write(
        "cases/sum/b.toml",
        format!("hidden = true\n{long}[[case]]\ninput = 'shown'\nexpected = '1'\nhidden = false\n"),
    );
    project.write("cases/sum/c.toml", format!("{secret}hidden = true\n"));
    let (text, results) = told(&project, 1);
    assert!(!text.contains("SECRET") && text.contains("shown") && text.contains("1 2"), "{text}");
    let hidden = json!({ "name": "Sum: hidden case 1", "status": "failed", "score": 0.0, "max_score": 1.0, "output": "WA: wrong answer" });
    assert_eq!(results["tests"][1], hidden);
    assert_eq!(
        (results["tests"].as_array().unwrap().len(), &results["stdout_visibility"]),
        (6, &json!("hidden"))
    );
    project.judge("--class subs -v").says("SECRET input");
}

#[test]
fn a_mistake_never_shows_what_was_meant_to_be_hidden() {
    let Some(project) = class(&[("s01/sum.py", LEAKY)]) else { return };
    for top in [
        "hiden = true",
        "hidden = 'yes'",
        "hidden = True",
        "hidden = true\nproblem = 'Sum'\n[[case]]\ninput = SECRET",
    ] {
        project.write("cases/sum/a.toml", format!("{top}\n[[case]]\ninput = 'SECRET'\nexpected = '1'\n"));
        let (text, _) = told(&project, 2);
        assert!(!text.contains("SECRET") && text.contains("may change"), "{top}: {text}");
    }
    project.write("judge.toml", "[problems.Sum]\ngroups.secrets.hidden = true\n");
    project.write("cases/sum/a.toml", "input = 'SECRET'\nexpected = '1'\n");
    project.judge("--class subs").exits(2).says("the group `secrets` of Sum has no case");
    assert!(!told(&project, 2).0.contains("SECRET"));
}

#[test]
fn a_case_on_a_hidden_ones_line_shows_its_own_input() {
    let Some(project) = class(&[("s01/sum.py", LEAKY)]) else { return };
    let [shown, secret] = ["shown ", "SECRET "].map(|word| word.repeat(100));
    let cases = format!(
        "case = [{{ input = '{shown}', expected = '1' }}, {{ input = '{secret}', expected = '1', hidden = true }}]"
    );
    let (text, _) = told(project.write("cases/sum/a.toml", cases), 1);
    assert!(text.contains(&shown) && !text.contains("SECRET"));
}

#[test]
fn a_packages_secret_cases_are_hidden() {
    let Some(project) = class(&[("s01/sum.py", LEAKY)]) else { return };
    project
        .write("p/problem.yaml", "name: P\n")
        .write("p/data/sample/1.in", "shown\n")
        .write("p/data/sample/1.ans", "1\n");
    project.write("p/data/secret/1.in", "SECRET\n").write("p/data/secret/1.ans", "1\n");
    project.judge("p --student subs/s01/sum.py -t 2 --feedback pages").exits(1);
    let page = project.read("pages/sum.html");
    assert!(page.contains("shown") && !page.contains("SECRET"), "{page}");
}

#[test]
fn a_page_holds_only_its_students_work_and_as_text() {
    let files = [("s01/sum.py", "print('<script>first')"), ("s02/sum.py", "second ("), ("s03/a.pdf", "")];
    let Some(project) = class(&files) else { return };
    project.write("cases/sum/1.in", format!("{}last line\n", "1 2\n".repeat(30)));
    project.judge("--class subs --feedback pages").exits(1);
    let [first, second, third] =
        ["s01", "s02", "s03"].map(|student| project.read(&format!("pages/{student}.html")));
    assert!(
        first.contains("&lt;script&gt;first") && first.contains("last line") && !first.contains("<script")
    );
    assert!(!first.contains("s02") && !first.contains("--class") && !second.contains("s01"));
    assert!(
        second.contains("SyntaxError")
            && third.contains("nothing to judge")
            && third.contains("0 / 1 points")
    );
}

#[test]
fn only_an_earlier_page_is_written_over() {
    let Some(project) = class(&[("s01/sum.py", SUM), ("s02/sum.py", SUM)]) else { return };
    project.judge("--class subs --feedback pages").exits(0);
    project.write("pages/s01.html", "<!doctype html>mine").write("subs/s02/sum.py", WRONG);
    project.judge("--class subs --feedback pages").exits(2).says("would overwrite this file");
    assert_eq!(project.read("pages/s01.html"), "<!doctype html>mine");
    assert!(project.read("pages/s02.html").contains("0 / 1 points"));
}

#[test]
fn gradescopes_tests_add_up_to_its_score() {
    let Some(project) = class_of_two_problems(&[("s01/sum.py", SUM)]) else { return };
    let scores = |results: Value| {
        let sum = |field: &str| {
            results["tests"].as_array().unwrap().iter().filter_map(|test| test[field].as_f64()).sum::<f64>()
        };
        [results["score"].as_f64().unwrap(), sum("score"), sum("max_score")]
    };
    assert_eq!(scores(told(&project, 1).1), [1.0, 1.0, 3.0]);
    project
        .write("judge.toml", "[problems.Max]\n[problems.Sum]\ngroups.big = { points = 10, hidden = true }\n");
    project.write("cases/sum/big.toml", "input = '5 5'\nexpected = '10'");
    assert_eq!(scores(told(&project, 1).1), [10.0, 10.0, 12.0]);
    project.write("max.py", MAX);
    assert_eq!(
        scores(project.judge("-s subs/s01/sum.py -s max.py --gradescope -").exits(0).json()),
        [12.0; 3]
    );
}

#[test]
fn gradescope_takes_only_one_student() {
    let Some(project) = class(&[("s01/sum.py", SUM), ("s02/sum.py", SUM)]) else { return };
    for flags in ["--class subs", "-s subs"] {
        let run = project.judge(&format!("{flags} --gradescope -"));
        assert_eq!(run.exits(2).says("one student's work").json()["tests"], json!([]));
    }
}
