//! Polygon packages, and the folders of other judges that are only recognised.
//!
//! The tools are in Python, and keep to testlib's protocol.

mod support;

use std::fs;

use support::{Project, have};

const MANIFEST: &str = include_str!("fixtures/fuzz/polygon/halves.xml");

/// Any two numbers will do that add up to what the jury's do.
const CHECKER: &str = "import sys
got, jury = ([int(word) for word in open(path).read().split()] for path in sys.argv[2:4])
sys.exit(0 if len(got) == 2 and sum(got) == sum(jury) else 1)";

const GENERATOR: &str = "import os, sys
print(sys.argv[1], file=open(os.path.join(os.path.dirname(__file__), '../../calls'), 'a'))
n = int(sys.argv[1].replace(' ', ''))
print(n)
print(n + 1, file=open('4', 'w'))";

const VALIDATOR: &str = "import sys
assert sys.argv[1:4] == ['--testset', 'tests', '--group']
line = sys.stdin.buffer.read()
sys.exit(0 if b'\\r' not in line and int(line) <= {'small': 9, 'large': 1000}[sys.argv[4]] else 3)";

/// A standard package: it has no generated input, and only the example's answer.
fn package() -> Option<Project> {
    if !have(&["python3"]) {
        return None;
    }
    let project = Project::with(&[
        ("halves/problem.xml", MANIFEST),
        ("halves/tests/01", "4\r\n"),
        ("halves/tests/01.a", "2 2\r\n"),
        ("halves/tests/02", "7\r\n"),
        ("halves/files/check.py", CHECKER),
        ("halves/files/gen.py", GENERATOR),
        ("halves/files/val.py", VALIDATOR),
        ("halves/solutions/main.py", "n = int(input())\nprint(n // 2, n - n // 2)"),
        ("calls", ""),
    ]);
    // Tests share a cache, which knows a generator by its contents.
    project.write("halves/files/gen.py", format!("{GENERATOR}\n# {}", project.root().display()));
    Some(project)
}

#[track_caller]
fn edit(project: &Project, from: &str, to: &str) {
    let manifest = project.read("halves/problem.xml");
    assert!(manifest.contains(from), "{from}");
    project.write("halves/problem.xml", manifest.replacen(from, to, 1));
}

fn add_solution(project: &Project, name: &str, tag: &str, extra: &str, source: &str) {
    let element =
        format!(r#"<solution tag="{tag}"><source path="solutions/{name}"/>{extra}</solution></solutions>"#);
    edit(project, "</solutions>", &element);
    project.write(&format!("halves/solutions/{name}"), source);
}

fn wrong_on(n: u32) -> String {
    format!("n = int(input())\nprint(n, int(n == {n}))")
}

#[track_caller]
fn score(project: &Project, source: &str, verdicts: &str) -> f64 {
    let run = project.write("mine.py", source).report("halves -s mine.py");
    run.gives(verdicts).json()["scores"][0]["score"].as_f64().unwrap()
}

#[test]
fn what_is_not_shipped_is_made_once_and_outside_the_package() {
    let Some(project) = package() else { return };
    let run = project.report("halves");
    run.exits(0).gives("AC AC AC AC");
    let last = &run.json()["results"][3];
    assert_eq!((&last["file"], &last["expected"]), (&"halves/tests/04".into(), &"150 151\n".into()));
    assert_eq!(last["time_limit_ms"], 1500.0);

    project.judge("check halves").exits(0).says("4 cases");
    project
        .write("mine.py", wrong_on(100))
        .judge("halves -s mine.py")
        .exits(1)
        .says("halves/tests/03 -s mine.py");
    project.report("halves/tests/03 -s mine.py").gives("WA");
    project.report("halves -s mine.py --failed").gives("WA");
    assert_eq!(project.read("calls").lines().count(), 2);
    assert_eq!(fs::read_dir(project.path("halves/tests")).unwrap().count(), 3);

    project.write("halves/solutions/main.py", "print(0, 0)").report("halves -s mine.py").gives("AC WA WA WA");
}

#[test]
fn points_follow_each_groups_policy_and_its_dependencies() {
    let Some(project) = package() else { return };
    assert_eq!(score(&project, &wrong_on(0), "AC AC AC AC"), 100.0);
    assert_eq!(score(&project, &wrong_on(301), "AC AC AC WA"), 30.0);
    assert_eq!(score(&project, &wrong_on(4), "WA AC AC AC"), 20.0);

    let without_points = regex::Regex::new(r#" points="[\d.]+""#).unwrap().replace_all(MANIFEST, "");
    let run = project.write("halves/problem.xml", &*without_points).report("halves");
    assert!(run.exits(0).json()["scores"].as_array().is_none_or(Vec::is_empty));
}

#[test]
fn a_checkers_points_are_the_tests_own_or_a_percentage() {
    let Some(project) = package() else { return };
    let checker =
        "import sys\nprint('points', open(sys.argv[2]).read().strip(), file=sys.stderr)\nsys.exit(7)";
    project.write("halves/files/check.py", checker);
    assert_eq!(score(&project, "print(5)", "WA WA WA JE"), 10.0);
    edit(&project, "run-count", r#"treat-points-from-checker-as-percent="true" run-count"#);
    assert_eq!(score(&project, "print(50)", "WA WA WA WA"), 15.0);
    assert_eq!(score(&project, "print(100)", "AC AC AC AC"), 100.0);
}

#[test]
fn a_solution_is_held_to_its_tags() {
    let in_small = |tag: &str| format!(r#"<extra-tags><extra-tag group="small" tag="{tag}"/></extra-tags>"#);
    for (tag, extra, source, code) in [
        ("wrong-answer", String::new(), wrong_on(7), 0),
        ("wrong-answer", String::new(), wrong_on(0), 1),
        ("wrong-answer", String::new(), "raise KeyError".into(), 1),
        ("rejected", String::new(), "raise KeyError".into(), 0),
        ("time-limit-exceeded-or-accepted", String::new(), wrong_on(0), 0),
        ("accepted", String::new(), wrong_on(7), 1),
        ("do-not-run", String::new(), "(".into(), 0),
        ("rejected", in_small("accepted"), wrong_on(100), 0),
        ("rejected", in_small("accepted"), wrong_on(7), 1),
        ("accepted", in_small("wrong-answer"), wrong_on(7), 0),
        ("accepted", in_small("wrong-answer"), "print(0, 0)".into(), 1),
        ("sometimes", String::new(), wrong_on(0), 2),
    ] {
        let Some(project) = package() else { return };
        add_solution(&project, "other.py", tag, &extra, &source);
        let run = project.judge("halves");
        assert_eq!(run.code, Some(code), "{tag} {extra} {source}\n{run}");
    }
}

#[test]
fn a_solution_reads_neither_the_packages_tests_nor_the_made_ones() {
    let Some(project) = package() else { return };
    let cache = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache/casejudge/builds");
    let peek = |what: String| score(&project, &format!("import os\n{what}\n{}", wrong_on(0)), "RE RE RE RE");
    peek(format!("open({:?})", project.path("halves/tests/01.a")));
    peek(format!("os.listdir({cache:?})"));
}

#[test]
fn validators_hear_the_group_and_the_tools_own_tests_are_run() {
    let Some(project) = package() else { return };
    let own = |patterns: &[&str], test: &str| {
        let patterns =
            patterns.iter().map(|of| format!("<{of}-path-pattern>files/t/%d.{of}</{of}-path-pattern>"));
        format!("<testset>{}<tests><test {test}/></tests></testset>", String::from_iter(patterns))
    };
    edit(&project, "</validator>", &(own(&["input"], r#"verdict="invalid" group="small""#) + "</validator>"));
    edit(
        &project,
        "</checker>",
        &(own(&["input", "output", "answer"], r#"verdict="wrong-answer""#) + "</checker>"),
    );
    project.write("halves/files/t/1.input", "10\n").write("halves/files/t/1.answer", "5 5\n");
    project.write("halves/files/t/1.output", "5 6\n").judge("check halves").exits(0);

    project
        .write("halves/files/t/1.input", "9\n")
        .write("halves/files/t/1.output", "4 6\n")
        .write("halves/tests/02", "10\n");
    project.judge("check halves").exits(2).says("3 errors").says("--group small");

    edit(&project, "gen 300", "gen 1000");
    project.judge("halves").exits(2).says("gives an illegal input").says("halves/tests/04");
}

#[test]
fn an_interactors_log_with_the_main_solution_is_the_answer() {
    let Some(project) = package() else { return };
    edit(&project, "<validators>", r#"<interactor><source path="files/talk.py"/></interactor><validators>"#);
    let interactor = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nprint(input(), file=open(sys.argv[2], 'w'))";
    project.write("halves/files/talk.py", interactor).judge("halves").exits(0);
    assert_eq!(score(&project, &wrong_on(301), "AC AC AC WA"), 30.0);
}

#[test]
fn named_files_and_graders_are_read() {
    let Some(project) = package() else { return };
    edit(&project, r#"input-file="" output-file="""#, r#"input-file="h.in" output-file="stdout""#);
    let grader = r#"<file for-types="python.*" path="files/main.py"><stages><stage name="compile"/></stages>
        <assets><asset name="solution"/></assets></file></resources>"#;
    edit(&project, "</resources>", grader);
    project
        .write("halves/files/main.py", "import solution\nprint(*solution.split(int(open('h.in').read())))");
    project.write("halves/solutions/main.py", "def split(n):\n    return n, 0").judge("halves").exits(0);
    assert_eq!(score(&project, "def split(n):\n    return 3, 4", "WA AC WA WA"), 20.0);
}

#[test]
fn a_find_of_stress_is_judged_from_then_on() {
    let Some(project) = package() else { return };
    project.write("mine.py", wrong_on(5)).write("five.py", "print(5)").judge("halves -s mine.py").exits(0);
    project.judge("stress halves -s mine.py --generator five.py").exits(1).says("halves/tests/found-1.in");
    project.report("halves -s mine.py").exits(1).gives("AC AC AC AC WA");
}

#[test]
fn what_is_wrong_or_not_supported_is_an_error_with_its_line() {
    for (from, to, line, message) in [
        ("run-count=\"1\"", "run-count=\"2\"", 3, "twice on a test is not supported"),
        ("1500", "soon", 5, "expected a time limit"),
        ("<test-count>4", "<test-count>5", 7, "`<tests>` lists 4"),
        ("tests/%02d<", "../%02d<", 8, "no path within the package"),
        ("tests/%02d<", "tests/%03d<", 11, "no generator makes it"),
        ("gen 300", "gem 300", 14, "no generator `gem`"),
        ("\"20.0\"", "\"-1\"", 12, "expected a number of points"),
        ("each-test", "each", 17, "unknown `points-policy`"),
        ("dependency group=\"small\"", "dependency group=\"tiny\"", 19, "no group `tiny`"),
        ("tag=\"main\"", "tag=\"accepted\"", 4, "no solution with the tag `main`"),
        ("</groups>", "</group>", 21, "not sound XML"),
        ("</problem>\n", "", 35, "not sound XML"),
    ] {
        let Some(project) = package() else { return };
        edit(&project, from, to);
        project.judge("halves").exits(2).says(message).says(&format!("problem.xml:{line}:"));
    }
}

#[test]
fn another_programs_problem_xml_makes_no_package() {
    let project =
        Project::with(&[("t/problem.xml", "<problem><task/></problem>"), ("t/1.in", ""), ("t/1.out", "")]);
    project.judge("check t").exits(0).says("1 case");
}

#[test]
fn other_judges_folders_are_recognised_with_what_is_not_read() {
    let project = Project::with(&[
        ("cms/task.yaml", "name: sum\ntime_limit: 1\nn_input: 1\n"),
        ("cms/input/input0.txt", "1 2\n"),
        ("cms/output/output0.txt", "3\n"),
        ("cms/sol/grader.cpp", ""),
        ("dmoj/init.yml", "archive: sum.zip\nchecker: floats\ntest_cases:\n- {in: 1.in, out: 1.out}\n"),
        ("library/info.toml", "timelimit = 2.0\n[[tests]]\nname = 'random.cpp'\nnumber = 3\n"),
        ("library/gen/random.cpp", ""),
        ("other/task.yaml", "steps: []\n"),
    ]);
    for path in ["cms", "cms/input"] {
        project
            .judge(&format!("check {path}"))
            .exits(0)
            .says("a CMS task")
            .says("not read: its limits, graders, solutions");
    }
    project
        .judge("check dmoj")
        .exits(2)
        .says("a DMOJ problem")
        .says("not read: its archive of tests, checker");
    project
        .judge("check library")
        .exits(2)
        .says("a Library Checker problem")
        .says("time limit, generators")
        .never_says("unknown key");
    project.judge("check other").never_says("CMS");
}
