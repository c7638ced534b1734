//! Solutions as LeetCode takes them, in each language that has a harness, and the calls that are made on them.

mod support;

use support::{Project, Run, have, repo};

/// `first` has strings for what the typed languages take as characters, as a signature from Python would.
const TOOLBOX: &str = "class Toolbox { Toolbox(int start, List<String> words); long add(int n); \
    void say(String word); List<String> wordsSoFar(); String first(String[] letters); \
    ListNode reversed(ListNode head, boolean loop); TreeNode mirrored(TreeNode root, boolean loop); \
    List<TreeNode> twins(TreeNode child); }";

fn fixture(name: &str) -> String {
    repo("tests/fixtures/leetcode").join(name).display().to_string()
}

/// A project with the one problem `P`, whose table has these keys.
fn problem(signature: &str, keys: &str, cases: &str) -> Project {
    let settings = format!("time_limit = 20\n[problems.P]\nsignature = '{signature}'\n{keys}");
    Project::with(&[("judge.toml", &settings), ("cases/p/all.toml", cases)])
}

/// A case of `Toolbox`, with each call's name, arguments and result.
fn sequence(calls: &[(&str, &str, &str)]) -> String {
    let names: String = calls.iter().map(|call| format!(",\"{}\"", call.0)).collect();
    let arguments: String = calls.iter().map(|call| format!(",[{}]", call.1)).collect();
    let results: String = calls.iter().map(|call| format!(",{}", call.2)).collect();
    format!(
        "[[case]]\ninput = '[\"Toolbox\"{names}] [[10,[\"a\"]]{arguments}]'\nexpected = '[null{results}]'\n"
    )
}

fn text_of(run: &Run, position: usize, field: &str) -> String {
    run.json()["results"][position][field].as_str().unwrap_or_default().to_owned()
}

fn a_class_is_called_in_turn(extension: &str) {
    let numbers: Vec<_> = (0..100_000).map(|n| n.to_string()).collect();
    let backwards: Vec<_> = numbers.iter().rev().cloned().collect();
    let [list, reversed] = [&numbers, &backwards].map(|values| format!("[{}]", values.join(",")));
    let right_path = format!("[{}]", numbers.join(",null,"));
    let left_path = format!("[0,{}]", numbers[1..].join(",null,"));
    let cases = [
        sequence(&[
            ("add", "5", "15"),
            ("wordsSoFar", "", r#"["a"]"#),
            ("say", r#""水""#, "null"),
            ("wordsSoFar", "", r#"["a","水"]"#),
            ("first", r#"["x","y"]"#, r#""x""#),
            ("reversed", "[],false", "[]"),
            ("mirrored", "[],false", "[]"),
            ("mirrored", "[1,2,3,null,4],false", "[1,3,2,null,null,4]"),
            ("twins", "[1,2]", "[[0,1,1,2,null,2],[]]"),
        ]),
        sequence(&[
            ("reversed", &format!("{list},false"), &reversed),
            ("mirrored", &format!("{right_path},false"), &left_path),
        ]),
        sequence(&[("add", "1", "11"), ("add", "2", "14"), ("add", "3", "17")]),
        sequence(&[("reversed", "[1,2,3,4],true", "[4,3,2,1]")]),
        sequence(&[("add", "0", "10"), ("mirrored", "[1,2,3],true", "[1,3,2]")]),
        sequence(&[("first", "[]", r#""x""#)]),
    ];
    let solution = fixture(&format!("toolbox.{extension}"));
    let run = problem(TOOLBOX, "", &cases.concat()).report_both_ways(&format!("cases -s '{solution}'"));
    run.gives("AC AC WA WA WA RE").exits(1);
    assert_eq!(text_of(&run, 2, "message"), "at call [2], add(2): expected 14, got 13");
    assert!(text_of(&run, 3, "message").ends_with("expected `ListNode`, got a list with a cycle"), "{run}");
    assert_eq!(
        text_of(&run, 4, "message"),
        "at call [2], mirrored([1, 2, 3], true): expected `TreeNode`, got a tree with a cycle"
    );
}

/// `place` is where the fixture fails on too few numbers, if its runtime tells.
fn a_solution_gets_what_the_site_gives(extension: &str, place: &str) {
    let args = format!("cases -s '{}'", fixture(&format!("solution.{extension}")));
    let cases = "case = [{ input = 'nums = [30,12,18], k = 50000', expected = 6 }, { input = [[7], 0], expected = 7 }]";
    let run = problem("int kthGcd(int[] nums, int k)", "", cases).report_both_ways(&args);
    let stderr = text_of(run.gives("AC RE"), 1, "stderr");
    assert!(
        stderr.contains(place) && !stderr.contains("leetcode.py") && !stderr.contains("Call.java"),
        "{stderr}"
    );

    let cases = "case = [{ input = [[[1, 2], []], [[0]]], expected = [[0], [1], []] }, { input = [[[1]], []], expected = [] }]";
    let changing = problem("void addHeads(ListNode[] lists, int[][] rows)", "mutates = 'rows'", cases);
    changing.report_both_ways(&args).gives("AC WA");
}

#[track_caller]
fn is_refused(signature: &str, file: &str, source: &str, words: &[&str]) {
    let case = if signature.starts_with("class") {
        "input = [['A'], [[]]]\nexpected = ['null']"
    } else {
        "input = []\nexpected = []"
    };
    let run = problem(signature, "", case).write(file, source).report(&format!("cases -s {file}"));
    let message = text_of(run.gives("CE"), 0, "message");
    assert!(words.iter().all(|words| message.contains(words)) && !message.contains("casejudge"), "{message}");
}

#[test]
fn cpp() {
    if !have(&["g++"]) {
        return;
    }
    a_class_is_called_in_turn("cpp");
    a_solution_gets_what_the_site_gives("cpp", "out_of_range");
    is_refused("void f(int[] a)", "a.cpp", "class Solution {\n  void f() { slip(); }\n};", &["a.cpp:2:"]);
    is_refused(
        "void f(int[] a)",
        "a.cpp",
        "class Other {};",
        &["no class `Solution`", "void f(vector<int>& a)"],
    );
}

#[test]
fn java() {
    if !have(&["javac"]) {
        return;
    }
    a_class_is_called_in_turn("java");
    a_solution_gets_what_the_site_gives("java", "solution.java:10");
    let caret = format!("class Solution {{ Slip slip; }}\n{}^", " ".repeat(17));
    is_refused(
        "void f(int[] a)",
        "a.java",
        "class Solution { Slip slip; }",
        &["a.java:1:", &format!("\n{caret}")],
    );
    is_refused(
        "class A { List<Long> f(); }",
        "a.java",
        "class A {}",
        &["no method `f`", "public List<Long> f()"],
    );

    let in_package =
        "package a.b;\nclass Solution { List<Integer> f(TreeNode t) { return List.of(t.left.val); } }";
    let project = problem("int[] f(TreeNode t)", "", "input = [1, 2]\nexpected = [2]");
    project.write("a.java", in_package).report("cases -s a.java").gives("AC");
}

#[test]
fn python() {
    if !have(&["python3"]) {
        return;
    }
    a_class_is_called_in_turn("py");
    a_solution_gets_what_the_site_gives("py", "solution.py\", line 12");
    is_refused(
        "class A { int f(int n); }",
        "a.py",
        "class A:\n  def f(self): pass",
        &["does not take `self` and 1"],
    );
    is_refused(
        "int[] f(int[] a)",
        "a.py",
        "from typing import *\nclass Q:\n  def f(self, a): pass",
        &["no class `P`"],
    );
}

#[test]
fn rust() {
    if !have(&["rustc"]) {
        return;
    }
    a_class_is_called_in_turn("rs");
    a_solution_gets_what_the_site_gives("rs", "solution.rs:12");
    is_refused(
        "void f(int[] a)",
        "a.rs",
        "impl Solution {\n  fn f(a: &mut Vec<i32>) { slip() }\n}",
        &["a.rs:2:"],
    );
    is_refused(
        "void f(int[] a)",
        "a.rs",
        "impl Solution { fn f(a: Vec<i32>) {} }",
        &["fn f(a: &mut Vec<i32>) {"],
    );
}

/// Judges a Python method `f(a)` with this body.
fn judged(signature: &str, keys: &str, cases: &str, body: &str) -> Run {
    let source = format!("class Solution:\n    def f(self, a):\n        {body}\n");
    problem(signature, keys, cases).write("a.py", source).report("cases -s a.py")
}

#[test]
fn topcoders_class_gets_tuples_and_no_imports() {
    if have(&["python3"]) {
        let source = "class Solution: pass\nclass P:\n    def f(self, a): return type(a) is tuple and 'gcd' not in globals() or gcd";
        problem("boolean f(int[] a)", "", "input = [1]\nexpected = true")
            .write("a.py", source)
            .judge("cases -s a.py")
            .exits(0);
    }
}

#[test]
fn an_order_is_free_only_as_deep_as_it_is_said_to_be() {
    if !have(&["python3"]) {
        return;
    }
    let answers = ["[[1, 2], [3], [3]]", "[[3], [1, 2], [3]]", "[[3], [2, 1], [3]]", "[[1, 2], [1, 2], [3]]"];
    let cases =
        answers.map(|answer| format!("[[case]]\ninput = {answer}\nexpected = {}\n", answers[0])).concat();
    for (order, verdicts) in [("exact", "AC WA WA WA"), ("any", "AC AC WA WA"), ("any-nested", "AC AC AC WA")]
    {
        judged("int[][] f(int[][] a)", &format!("order = '{order}'"), &cases, "return a").gives(verdicts);
    }
}

#[test]
fn a_signature_that_only_leetcode_has_gets_its_tolerance() {
    if have(&["python3"]) {
        let cases = "case = [{ input = 8, expected = [2.66667] }, { input = 8, expected = [2.6668] }]";
        judged("List<Double> f(int a)", "", cases, "return [a / 3]").gives("AC WA");
        judged("List<Double> f(int a)", "tolerance = 1e-9", cases, "return [a / 3]").gives("WA WA");
        judged("double[] f(int a)", "tolerance = 1e-5", cases, "return [a / 3]").gives("AC WA");
    }
}

#[test]
fn what_is_not_of_the_declared_type_is_a_wrong_answer() {
    if !have(&["python3"]) {
        return;
    }
    for (signature, expected, body, words) in [
        ("boolean f(int a)", "false", "pass", "got None"),
        ("boolean f(int a)", "true", "return 2", "got 2"),
        ("int f(int a)", "1", "return 1.0", "got 1.0"),
        ("ListNode f(int a)", "[1]", "return [1]", "not made of nodes"),
        ("TreeNode f(int a)", "[1]", "return TreeNode(1, TreeNode(None))", "got None"),
    ] {
        judged(signature, "", &format!("input = 1\nexpected = {expected}"), body).gives("WA").says(words);
    }
}

#[test]
fn a_failure_draws_trees_and_ends_at_the_first_wrong_call() {
    if !have(&["python3"]) {
        return;
    }
    let project = problem("TreeNode f(TreeNode a)", "", "input = [1, 'null', 2]\nexpected = [1, 2]");
    let run = project.write("a.py", "class Solution:\n  def f(self, a): return a").judge("cases -s a.py");
    run.says("a = [1, null, 2]\n    │   1─┐\n    │     2\n")
        .says("expected    actual\n      ┌─1         1─┐\n      2             2\n");

    let calls = sequence(&[("say", "\"b\"", "null"), ("add", "2", "14"), ("add", "3", "17")]);
    let run = problem(TOOLBOX, "", &calls).judge(&format!("cases -s '{}'", fixture("toolbox.py")));
    run.says("  [1] │ say(\"b\")\n    - [2] │ add(2) = 14\n")
        .says("+ [2] │ add(2) = 12\n")
        .never_says("= 17");
}

#[test]
fn try_and_add_take_the_sites_notation() {
    if !have(&["python3"]) {
        return;
    }
    let project =
        problem("TreeNode f(TreeNode a, String s)", "solution = 'a.py'", "input = [[], '']\nexpected = []");
    project.write("a.py", "class Solution:\n  def f(self, a, s): return a and a.right");
    for input in
        [r#"'a = [1,null,2,null,3], s = "x"'"#, r#"s = '"x",' a=[1,null,2,null,3]"#, "[1,null,2,null,3] x"]
    {
        project.judge(&format!("try P {input}")).exits(0).says("[2, null, 3]\n");
    }
    project.judge("try P 'a = [1], t = 1'").exits(2).says("`s` is missing");
    project.judge(r#"add P 'a = [1,null,2,null,3], s = "x"' --expected [2,null,3]"#).exits(0);
    assert!(project.read("cases/p/added.toml").contains(r#"expected = [2, "null", 3]"#));
    project.report("cases").gives("AC AC");

    let project = problem(TOOLBOX, &format!("solution = '{}'", fixture("toolbox.py")), &sequence(&[]));
    let input = r#"'["Toolbox","add"]' '[[1,[]],[2]]'"#;
    project.judge(&format!("try P {input}")).exits(0).says("[null, 3]\n");
    project.judge(&format!("add P {input} --expected [null,3]")).exits(0);
    project.report("cases").gives("AC AC");
}

#[test]
fn a_mistake_in_a_key_or_a_case_is_named() {
    let class = "class A { int f(int n); }";
    for (signature, keys, case, words) in [
        ("int f(int[] a)", "mutates = 'b'", "", "has no parameter `b`"),
        (class, "mutates = 'n'", "", "this signature is a class"),
        ("TreeNode f()", "order = 'any'", "", "needs an answer that is an array"),
        ("String[] f()", "order = 'any-nested'", "", "an array of arrays"),
        ("int[] f()", "order = 'sorted'", "", "expected `exact`, `any` or `any-nested`"),
        ("int f(TreeNode a)", "", "input = [1, null, 2]\nexpected = 1", "TOML has no null"),
        ("int f(TreeNode a)", "", "input = '[1,null,null,2]'\nexpected = 1", "has no parent"),
        (class, "", "input = [['A', 'g'], [[], [1]]]\nexpected = ['null', 1]", "\"g\" is no method of `A`"),
        (class, "", "input = [['A', 'f'], [[], []]]\nexpected = ['null', 1]", "expected 1 element, found 0"),
        (class, "", "input = [['A', 'f'], [[], [1]]]\nexpected = [1]", "expected 2 elements, found 1"),
        (class, "", "input = [['A', 'f'], [[], [1]]]\nexpected = [0, 1]", "expected null"),
    ] {
        problem(signature, keys, case).judge("check").exits(2).says(words);
    }
}
