//! Solutions that are only a function, built with the problem's grader.

mod support;

use support::{Project, have};

const SETTINGS: &str = r#"
[problems.Sum.grader]
cpp = ["jury/sum.h", "jury/grader.cpp"]
c = ["jury/grader.c", "jury/sum.h"]
java = "jury/grader.java"
python = "jury/grader.py"
"#;

const NATIVE_GRADER: &str = r#"#include <stdio.h>
#include "sum.h"
// It does not include "model.h".
int main(void) { int a, b; if (scanf("%d %d", &a, &b) != 2) return 1; printf("%d\n", add(a, b)); }
"#;

const JAVA_GRADER: &str = "public class grader { public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(Main.add(in.nextInt(), in.nextInt())); } }";

fn project() -> Project {
    Project::with(&[
        ("judge.toml", SETTINGS),
        ("cases/sum/1.in", "1 2\n"),
        ("cases/sum/1.ans", "3\n"),
        ("jury/sum.h", "int add(int a, int b);\n"),
        ("jury/model.h", "int add(int a, int b) { return a + b; }\n"),
        ("jury/grader.cpp", NATIVE_GRADER),
        ("jury/grader.c", NATIVE_GRADER),
        ("jury/grader.java", JAVA_GRADER),
        ("jury/grader.py", "from solution import add\nprint(add(*map(int, input().split())))\n"),
    ])
}

#[track_caller]
fn judge(project: &Project, file: &str, source: &str, verdict: &str) -> support::Run {
    project.write(file, source);
    let run = project.report_both_ways(&format!("-s {file}"));
    run.gives(verdict);
    run
}

#[test]
fn c_and_cpp_are_linked_with_the_grader_and_find_its_header() {
    if !have(&["g++", "gcc"]) {
        return;
    }
    let project = project();
    project.write("mine/plus.h", "#define PLUS +\n").write("mine/sum.h", "#error an old copy\n");
    let source = "#include \"sum.h\"\n#include \"plus.h\"\nint add(int a, int b) { return a PLUS b; }";
    judge(&project, "mine/a.cpp", source, "AC");
    judge(&project, "grader.c", "int add(int a, int b) { return a - b; }", "WA");
    judge(&project, "main.c", "int puts(const char *); int add; int main() { puts(\"3\"); }", "CE");

    project.write("jury/grader.cpp", NATIVE_GRADER.replace("add(a, b)", "add(a, a)"));
    judge(&project, "mine/a.cpp", source, "WA");
}

#[test]
fn a_solution_reads_no_more_for_having_a_grader() {
    if !have(&["gcc"]) {
        return;
    }
    let project = project();
    judge(&project, "mine/a.c", "#include \"model.h\"\n", "CE");
    let opens = |file: &str| format!("fopen({:?}, \"r\")", project.path(file));
    let files = ["jury/grader.c", "jury/model.h", "cases/sum/1.ans"].map(opens).join(" || ");
    let source = format!("#include <stdio.h>\nint add(int a, int b) {{ return {files} ? 0 : a + b; }}");
    judge(&project, "mine/a.c", &source, "AC");
    project.report("-s mine/a.c --no-sandbox").gives("WA");
}

#[test]
fn java_starts_from_the_grader_though_the_solution_has_a_main() {
    if !have(&["javac"]) {
        return;
    }
    let source = "public class Main { static int add(int a, int b) { return a + b; }
        public static void main(String[] args) { System.out.println(0); } }";
    judge(&project(), "fast.java", source, "AC");
}

#[test]
fn python_is_imported_as_solution_or_by_the_problems_name() {
    if !have(&["python3"]) {
        return;
    }
    let project = project();
    let source = "def add(a, b):\n    return a + b\nif __name__ == '__main__':\n    print(0)\n";
    judge(&project, "fast.py", source, "AC");
    judge(&project, "grader.py", "def add(a, b):\n    return a - b\n", "WA");
    judge(&project, "broken.py", "def add(a, b:\n", "CE").says("broken.py");
    project.write("jury/grader.py", "import sys, sum\nprint(sum.add(*map(int, sys.stdin.read().split())))\n");
    judge(&project, "fast.py", source, "AC");
}

#[test]
fn a_language_with_no_grader_is_refused_and_a_missing_grader_is_the_setters_fault() {
    let project = project();
    project.write("judge.toml", "[problems.Sum]\ngrader.cpp = 'gone.cpp'\n");
    judge(&project, "a.py", "print(3)", "CE").says("no grader for python; it has one for cpp");
    project.write("a.cpp", "").judge("-s a.cpp").exits(2).says("gone.cpp");
    project.judge("check").exits(2).says("a program of Sum is missing");
    project.write("judge.toml", "[problems.Sum]\ngrader.pyton = 'g.py'\n");
    project.judge("check").exits(2).says("did you mean `python`?");
}
