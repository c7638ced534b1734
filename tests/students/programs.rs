//! Which of a student's files make their program.

use std::os::unix::fs::symlink;

use super::*;

const MAIN_C: &str = "#include <stdio.h>\n#include \"add.h\"\n\
                      int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n";
const ADD_H: &str = "int add(int, int);\n";
const ADD_C: &str = "int add(int a, int b) { return a + b; }\n";
const MAIN_JAVA: &str = "public class Main { public static void main(String[] args) {\n\
                         var in = new java.util.Scanner(System.in); System.out.println(Adder.add(in.nextInt(), in.nextInt())); } }\n";
const ADDER_JAVA: &str = "public class Adder { static int add(int a, int b) { return a + b; } }\n";

#[test]
fn several_files_in_c_are_one_program() {
    let with_own_test = format!("{ADD_C}#ifdef TEST\nint main(void) {{ return 1; }}\n#endif\n");
    let including = MAIN_C.replace("add.h", "add.c");
    let files = [
        ("a/main.c", MAIN_C),
        ("a/add.h", ADD_H),
        ("a/add.c", ADD_C),
        ("a/test_add.c", "#include <unity.h>\nint main() {}"),
        ("b/hw/src/main.c", MAIN_C),
        ("b/hw/include/add.h", ADD_H),
        ("b/hw/lib/other_name.c", ADD_C),
        ("c/main.c", &including),
        ("c/add.c", ADD_C),
        ("d/main.cpp", MAIN_C),
        ("d/add.h", ADD_H),
        ("d/add.cc", &with_own_test),
    ];
    let Some(project) = class(&files).filter(|_| have(&["gcc", "g++"])) else { return };
    grade(&project).exits(0).gives("a=1, b=1, c=1, d=1").has_no_notes();
    project.write("subs/a/add (1).c", ADD_C.replace('+', "-"));
    grade(&project).exits(0).notes("a", "chose `add.c` over `add (1).c`");
}

#[test]
fn each_problems_program_gets_only_its_own_parts() {
    let larger = ADD_C.replace("a + b", "a > b ? a : b");
    let files = [
        ("a/sum/main.c", MAIN_C),
        ("a/sum/add.h", ADD_H),
        ("a/sum/part.c", ADD_C),
        ("a/max/main.c", MAIN_C),
        ("a/max/add.h", ADD_H),
        ("a/max/part.c", &larger),
        ("b/sum.c", MAIN_C),
        ("b/add.h", ADD_H),
        ("b/add.c", ADD_C),
        ("b/max.c", "int main() { oops }"),
        ("b/max_util.c", "oops"),
    ];
    let Some(project) = class_of_two_problems(&files).filter(|_| have(&["gcc"])) else { return };
    grade(&project).exits(1).gives("a=3, b=1").has_no_notes().run.says("subs/b/max.c:1:");
}

#[test]
fn a_makefile_builds_from_the_sources_and_in_the_sandbox() {
    let needs_a_flag = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", ANSWER); }\n";
    let files = [
        ("a/Makefile", "prog: main.c\r\n\t$(CC) -DANSWER=3 -o prog main.c\r\n"),
        ("a/main.c", needs_a_flag),
        ("b/Makefile", "sum:\n\tcc -DANSWER=4 -o sum main.c\n"),
        ("b/main.c", needs_a_flag),
        ("c/Makefile", "all:\n    spaces\n"),
        ("c/main.c", "int main() {}"),
        ("d/Makefile", "report:\n\techo done\n"),
        ("d/main.c", MAIN_C),
        ("d/add.h", ADD_C),
    ];
    let Some(project) = class(&files).filter(|_| have(&["gcc", "make"])) else { return };
    let (answer, outside) = (project.path("cases/sum/1.ans"), project.path("subs/e/made"));
    let cheat = format!(
        "sum:\n\t-touch {}\n\tcc -DANSWER=`cat {}`+0 -o sum main.c\n",
        outside.display(),
        answer.display()
    );
    project.write("subs/e/Makefile", cheat).write("subs/e/main.c", needs_a_flag);
    // Left in place, this would look up to date.
    std::fs::copy("/bin/false", project.path("subs/b/sum")).unwrap();
    project.report("--class subs").exits(1).gives("AC WA CE AC WA").says("missing separator");
    assert!(!outside.exists() && !project.path("subs/a/prog").exists());
}

#[test]
fn one_makefile_may_build_a_program_for_each_problem() {
    let makefile = "PROGRAMS = max sum\nall: $(PROGRAMS)\nCFLAGS = -DANSWER=3\n";
    let files = [
        ("a/Makefile", makefile),
        ("a/max.c", "int main() { oops }"),
        ("a/sum.c", "int main() { __builtin_printf(\"%d\", ANSWER); }"),
    ];
    let Some(project) = class_of_two_problems(&files).filter(|_| have(&["gcc", "make"])) else { return };
    project.report("--class subs").gives("CE AC");
}

#[test]
fn java_gets_the_classes_that_it_uses_and_no_tests() {
    let (main, adder) = (format!("package app;\n{MAIN_JAVA}"), format!("package app;\n{ADDER_JAVA}"));
    let files = [
        ("a/src/main/java/app/Main.java", &main[..]),
        ("a/src/main/java/app/Adder.java", &adder),
        ("a/src/test/java/app/AdderTest.java", "import org.junit.Test;"),
        ("a/gradlew", "#!/bin/sh\n"),
        ("a/.mvn/wrapper/Downloader.java", "class Downloader { static void main() {} }"),
        ("b_7_11_Main-1.java", MAIN_JAVA),
    ];
    let Some(project) = class(&files).filter(|_| have(&["javac"])) else { return };
    project
        .write("subs/b_7_12_Adder-1.java", [b"\xef\xbb\xbf// caf\xe9\r\n", ADDER_JAVA.as_bytes()].concat());
    grade(&project).exits(0).gives("a=1, b=1").has_no_notes();
}

#[test]
fn python_starts_from_the_file_that_uses_the_others() {
    let adder = "def add(a, b): return a + b\nif __name__ == '__main__': print(add(0, 0))\n";
    let files = [
        ("a/main.py", "from sum import add\nprint(add(*map(int, input().split())))"),
        ("a/sum.py", adder),
        ("a/test_main.py", "import main"),
        ("a/env/pyvenv.cfg", ""),
        ("a/env/lib/six.py", ""),
        ("a/setup.py", ""),
        ("b/hw.py", "from pkg import work"),
        ("b/pkg/__init__.py", ""),
        ("b/pkg/work.py", SUM),
        ("c/hw.py", "import os\nprint(open(os.path.dirname(__file__) + '/table.txt').read())"),
        ("c/table.txt", "3"),
    ];
    let Some(project) = class(&files) else { return };
    std::fs::copy("/bin/true", project.path("subs/a/a.out")).unwrap();
    grade(&project).exits(0).gives("a=1, b=1, c=1").has_no_notes();
}

#[test]
fn a_choice_is_noted_and_never_made_by_the_verdicts() {
    let files = [
        ("a/sum.py", WRONG),
        ("a/guess.py", SUM),
        ("b/main.py", "print('Hi')"),
        ("b/hw1.py", SUM),
        ("c/old/sum.py", WRONG),
        ("c/work.py", SUM),
        ("d/test.py", SUM),
    ];
    let Some(project) = class(&files) else { return };
    let book = grade(&project);
    book.gives("a=0, b=1, c=1, d=1")
        .notes("a", "chose `sum.py` over `guess.py`")
        .notes("b", "chose `hw1.py` over `main.py`");
    book.notes("c", "over `old/sum.py`").notes("d", "named like a test");
}

#[test]
fn a_file_that_names_no_problem_is_taken_only_for_the_last_one() {
    let files = [("a/hw1_sum_final.py", SUM), ("a/part2.py", MAX), ("b/main.py", SUM)];
    let Some(project) = class_of_two_problems(&files) else { return };
    grade(&project)
        .gives("a=3, b=0")
        .notes("a", "took `part2.py` for Max")
        .notes("b", "no problem is named by `main.py`");
    project.write("subs/c/max.py", SUM);
    Gradebook::of(&project, "--class subs -p Sum").gives("a=1, b=1, c=0").notes("c", "nothing for Sum");
}

#[test]
fn a_class_or_a_function_is_chosen_over_the_students_driver() {
    let class_file = "class Twice:\n    def twice(self, n): return 2 * n\n";
    let files = [
        ("a/work.py", class_file),
        ("a/main.py", "from work import Twice\nprint(Twice().twice(int(input())))"),
    ];
    let Some(project) = class(&files) else { return };
    project
        .write("subs/a/src/sum.py", "def add(a, b): return a + b")
        .write("subs/a/src/grader.py", "print(3)");
    project.write("grader.py", "import solution\nprint(solution.add(*map(int, input().split())))");
    project.write(
        "judge.toml",
        "[problems.Twice]\nsignature = 'int twice(int n)'\n[problems.Sum]\ngrader.python = 'grader.py'",
    );
    project.write("cases/twice/a.toml", "input = 2\nexpected = 4");
    grade(&project).exits(0).gives("a=2").has_no_notes();
}

#[test]
fn a_traceback_names_the_students_own_file() {
    let Some(project) = class(&[("a/main.py", "import util"), ("a/util.py", "\n1 / 0")]) else { return };
    project.judge("--class subs").exits(1).says("File \"subs/a/util.py\", line 2");
}

#[test]
fn nobody_gets_points_for_anothers_work() {
    let Some(project) = class(&[("a/sum.py", SUM), ("b/notes.txt", ""), ("e/real.txt", SUM)]) else { return };
    symlink("../a/sum.py", project.path("subs/b/sum.py")).unwrap();
    symlink("a", project.path("subs/c")).unwrap();
    symlink("real.txt", project.path("subs/e/sum.py")).unwrap();
    project.write("subs/d/sum.py", format!("exec(open({:?}).read())", project.path("subs/a/sum.py")));
    project.write("subs/f_1_2_sum.py", "import g_3_4_sum").write("subs/g_3_4_sum.py", SUM);
    grade(&project)
        .exits(1)
        .gives("a=1, b=0, c=0, d=0, e=1, f=0, g=1")
        .notes("b", "is a link")
        .notes("c", "is a link");
}

#[test]
fn a_language_that_is_not_installed_is_an_error_only_if_most_use_it() {
    let Some(project) =
        class(&[("a/sum.py", SUM), ("b/sum.odd", ""), ("c/sum", "#!/usr/bin/env no-such-tool\n")])
    else {
        return;
    };
    project.write(
        "judge.toml",
        "[problems.Sum]\n[languages.odd]\nextensions = ['odd']\nrun = 'no-such-tool {source}'",
    );
    grade(&project).exits(1).gives("a=1, b=0, c=0").notes("b", "`no-such-tool` is not installed");
    project.judge("--student subs/b").exits(2);
}

#[test]
fn a_script_counts_where_there_is_no_source_file() {
    let Some(project) = class(&[
        ("a/solve", "#!/bin/sh\nread a b\necho $((a + b))\n"),
        ("b/run.sh", "#!/bin/sh\necho 3"),
        ("b/sum.py", WRONG),
    ]) else {
        return;
    };
    grade(&project).gives("a=1, b=0");
}

#[test]
fn the_program_is_what_make_built_from_the_main_file() {
    let printing =
        |answer: &str| format!("#include <stdio.h>\nint main(void) {{ puts(\"{answer}\"); return 0; }}\n");
    let (three, two) = (printing("3"), printing("2"));
    let strict = "cc -std=c89 -pedantic -Wall -Werror -O2 -flto -s -Wl,--gc-sections";
    let by_number = format!(
        "clean:\n\trm p1\nall: p1 p2\n\tfalse\np1:\n\t{strict} sum.c -o obj/p1\np2:\n\tcc max.c -o p2\n"
    );
    let files = [
        ("a/Makefile", "prog:\n\tcc max.c -o prog\n"),
        ("a/sum.c", &two[..]),
        ("a/max.c", &three),
        ("b/Makefile", &by_number),
        ("b/sum.c", &three),
        ("b/max.c", &two),
        ("b/obj/.gitkeep", ""),
        ("c/Makefile", "# CMAKE generated file\nall:\n\t/nowhere/cmake"),
        ("c/sum.c", &three),
    ];
    let Some(project) = class_of_two_problems(&files).filter(|_| have(&["gcc", "make"])) else { return };
    let book = grade(&project);
    book.gives("a=0, b=3, c=1").run.says("the Makefile makes no program of this");
    assert_eq!(book.run.stderr.matches("the Makefile makes no program").count(), 1);
}

#[test]
fn a_project_is_read_as_its_editor_ran_it() {
    let module = "def add(a, b): return a + b\nif __name__ == '__main__': print(add(0, 0))\n";
    let user = |module: &str| format!("from {module} import add\nprint(add(*map(int, input().split())))");
    let (beside, from_the_top) = (user("sum"), user("src.util"));
    let files = [
        ("a/Test/lab1.py", &beside[..]),
        ("a/Test/sum.py", module),
        ("b/project/src/main.py", &from_the_top),
        ("b/project/src/util.py", module),
    ];
    let Some(project) = class(&files) else { return };
    grade(&project).exits(0).gives("a=1, b=1").has_no_notes();
}

#[test]
fn cases_in_a_students_own_folder_stay_out_of_reach() {
    let reader = "import os\nprint(open(os.path.dirname(__file__) + '/t/1.ans').read())";
    let Some(project) = class(&[("a/main.py", reader), ("a/t/1.in", "1 2"), ("a/t/1.ans", "3")]) else {
        return;
    };
    project.report("subs/a/t --student subs/a").gives("RE");
}
