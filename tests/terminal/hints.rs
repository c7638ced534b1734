//! A failure suggests its likely mend, and the mend works.

use crate::support::{Project, have};

fn with_case(input: &str, answer: &str) -> Project {
    Project::with(&[("t/1.in", input), ("t/1.ans", answer)])
}

#[test]
fn a_crash_in_c_suggests_sanitizers() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let project = with_case("\n", "1\n");
    project.write("crash.c", "int main(void) { int *volatile p = 0; return *p; }");
    project.judge("t crash.c").exits(1).says("`--sanitize`");
    project.judge("t crash.c --sanitize").exits(1).says("crash.c:1").never_says("`--sanitize`");
    let overrun =
        "for (int i = 0; i < 99; i++) fputs(\"debug\\n\", stderr); int *volatile p = malloc(4); return p[1];";
    project
        .write("heap.c", format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ {overrun} }}"));
    project.judge("t heap.c --sanitize").exits(1).says("heap.c:3").says("-v shows more");
    project.write("exits.c", "int main(void) { return 3; }").write("aborts.py", "import os\nos.abort()");
    project.judge("t exits.c aborts.py").exits(1).never_says("--sanitize");
}

#[test]
fn a_near_answer_suggests_the_flag_that_passes_it() {
    if !have(&["python3"]) {
        return;
    }
    for (answer, printed, flag) in
        [("7.500000000", "7.5", "--tolerance 1e-9"), ("YES", "Yes", "--ignore-case")]
    {
        let project = with_case("\n", answer);
        project.write("a.py", format!("print('{printed}')"));
        project.judge("t a.py").exits(1).says(&format!("it passes with `{flag}`"));
        project.judge(&format!("t a.py {flag}")).exits(0);
    }
    with_case("\n", "1 2 3").write("a.py", "print(2, 1, 3)").judge("t a.py").exits(1).says("`--checker`");
}

#[test]
fn a_missing_last_newline_is_named_where_it_may_be_the_cause() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let project = with_case("abc", "3");
    project.write("loops.c", "#include <stdio.h>\nint main(void) { while (getchar() != 10); puts(\"3\"); }");
    project.write("cuts.py", "import sys\nprint(len(sys.stdin.readline()[:-1]))");
    project.write("seeks.py", "import sys\nprint(sys.stdin.read().index('\\n'))");
    for solution in ["loops.c", "cuts.py", "seeks.py"] {
        project.judge(&format!("t {solution} -t 0.3")).exits(1).says("the input has no last newline");
    }
    project.write("wrong.py", "print(4)").judge("t wrong.py").exits(1).never_says("newline");
    project.write("t/1.in", "abc\n").judge("t loops.c cuts.py seeks.py").exits(0);
}

#[test]
fn a_failing_file_that_tests_online_judge_is_told() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let project = with_case("3\n", "3\n");
    let unless_defined = |code: &str| format!("#include <stdio.h>\n#ifndef ONLINE_JUDGE\n{code}\n#endif\n");
    let echo = "int main(void) {\n#ifdef OPEN\nOPEN;\n#endif\nputchar(getchar()); }";
    project.write("local.h", unless_defined("#define OPEN freopen(\"in.txt\", \"r\", stdin)"));
    project.write("opens.c", project.read("local.h") + echo);
    project.write("includes.c", format!("#include \"local.h\"\n{echo}"));
    project.write("debugs.c", unless_defined("#include \"debug.h\"") + echo);
    for solution in ["opens.c", "includes.c", "debugs.c"] {
        project.judge(&format!("t {solution}")).exits(1).says("try `-D ONLINE_JUDGE`");
        project.judge(&format!("t {solution} -D ONLINE_JUDGE")).exits(0);
    }
    project.write("t/1.ans", "4\n");
    project.judge("t opens.c -D ONLINE_JUDGE").exits(1).never_says("it tests").never_says("opens a file");
    project.write("a.py", "import os\nprint(os.getenv('ONLINE_JUDGE'))");
    project.judge("t a.py").exits(1).says("it tests ONLINE_JUDGE").never_says("-D");
}
