//! Grading a class: who gets a row, which of their files are judged, and what they are told.

mod archives;
mod exports;
mod feedback;
mod programs;
mod roster;
#[path = "../support/mod.rs"]
mod support;

use support::{Project, Run, have};

const SUM: &str = "print(sum(map(int, input().split())))\n";
const MAX: &str = "print(max(map(int, input().split())))\n";
const WRONG: &str = "input()\nprint(0)\n";

/// The problem Sum with one case, and these files in `subs/`.
fn class(files: &[(&str, &str)]) -> Option<Project> {
    if !have(&["python3"]) {
        return None;
    }
    let project = Project::with(&[
        ("judge.toml", "[problems.Sum]\n"),
        ("cases/sum/1.in", "1 2\n"),
        ("cases/sum/1.ans", "3\n"),
    ]);
    for (path, text) in files {
        project.write(&format!("subs/{path}"), text);
    }
    Some(project)
}

/// The same with Max too, whose case is worth two points.
fn class_of_two_problems(files: &[(&str, &str)]) -> Option<Project> {
    let project = class(files)?;
    project.write("judge.toml", "[problems.Sum]\n[problems.Max]\n");
    project.write("cases/max/a.toml", "input = '1 2'\nexpected = '2'\npoints = 2\n");
    Some(project)
}

/// A run's gradebook, as a spreadsheet reads it.
struct Gradebook {
    run: Run,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Gradebook {
    fn of(project: &Project, flags: &str) -> Self {
        let run = project.judge(&format!("{flags} --csv -"));
        let mut reader = csv::Reader::from_reader(run.stdout.as_bytes());
        let header = reader.headers().unwrap().iter().map(String::from).collect();
        let rows = reader.deserialize().map(Result::unwrap).collect();
        Self { run, header, rows }
    }

    /// Each student with their points, as in `s01=1, s02=0`.
    #[track_caller]
    fn gives(&self, points: &str) -> &Self {
        let rows: Vec<_> = self.rows.iter().map(|row| format!("{}={}", row[0], row[row.len() - 3])).collect();
        assert_eq!(rows.join(", "), points, "{}", self.run);
        self
    }

    #[track_caller]
    fn exits(&self, code: i32) -> &Self {
        self.run.exits(code);
        self
    }

    #[track_caller]
    fn notes(&self, student: &str, text: &str) -> &Self {
        let note = self.rows.iter().find(|row| row[0] == student).and_then(|row| row.last()).expect(student);
        assert!(note.contains(text), "missing {text:?} in the note {note:?}");
        self
    }

    #[track_caller]
    fn has_no_notes(&self) -> &Self {
        assert!(self.rows.iter().all(|row| row.last().unwrap().is_empty()), "{}", self.run);
        self
    }
}

fn grade(project: &Project) -> Gradebook {
    Gradebook::of(project, "--class subs")
}

#[test]
fn the_gradebook_has_a_column_for_each_problem() {
    let files = [
        ("s01/sum.py", SUM),
        ("s01/max.py", MAX),
        ("s02/sum.py", WRONG),
        ("s02/max.py", MAX),
        ("s10/sum.py", SUM),
    ];
    let Some(project) = class_of_two_problems(&files) else { return };
    let book = grade(&project);
    assert_eq!(book.header, ["student", "Max", "Sum", "points", "max_points", "note"]);
    let rows = [
        ["s01", "2", "1", "3", "3", ""],
        ["s02", "2", "0", "2", "3", ""],
        ["s10", "0", "1", "1", "3", "nothing for Max"],
    ];
    assert_eq!(book.exits(1).rows, rows);
}

#[test]
fn missing_work_alone_fails_every_report() {
    let Some(project) = class(&[("s01/sum.py", SUM)]) else { return };
    grade(&project).exits(0).gives("s01=1").has_no_notes();
    project.write("subs/s02/README.md", "sorry");
    grade(&project).exits(1).gives("s01=1, s02=0").notes("s02", "only `README.md`");
    project.judge("--class subs -q --junit j.xml").exits(1).says("INCOMPLETE s02: nothing to judge");
    assert!(project.read("j.xml").contains(r#"<failure type="incomplete""#));
}

#[test]
fn a_class_that_handed_in_nothing_has_failed_and_an_empty_folder_is_an_error() {
    let Some(project) = class(&[("s01/essay.pdf", "%PDF"), (".hidden", "")]) else { return };
    grade(&project).exits(1).gives("s01=0");
    std::fs::remove_dir_all(project.path("subs/s01")).unwrap();
    project.judge("--class subs").exits(2).says("holds no student's work");
    project.judge("--class nowhere").exits(2).says("cannot open this path");
}

#[test]
fn a_students_files_are_never_cases() {
    let Some(project) =
        class(&[("s01/sum.py", SUM), ("s01/bad.toml", "["), ("s01/2.in", ""), ("s01/2.ans", "9")])
    else {
        return;
    };
    project.report(". --class subs").exits(0).gives("AC");
    project.judge("subs --class subs").exits(2).says("cannot be the cases too");
}

#[test]
fn folders_of_cases_are_problems_only_if_most_students_name_them() {
    let files = [("s01/sum.py", SUM), ("s01/max.py", MAX), ("s02/sum.py", SUM), ("s03/main.py", SUM)];
    let Some(project) = class_of_two_problems(&files) else { return };
    std::fs::remove_file(project.path("judge.toml")).unwrap();
    assert_eq!(grade(&project).gives("s01=3, s02=1, s03=0").header[1..3], ["max", "sum"]);

    let Some(project) = class(&[("s01/main.py", SUM), ("s02/main.py", SUM), ("s03/small.py", SUM)]) else {
        return;
    };
    project
        .write("t/small/1.in", "1 1")
        .write("t/small/1.ans", "2")
        .write("t/large/1.in", "8 9")
        .write("t/large/1.ans", "17");
    Gradebook::of(&project, "t --class subs").exits(0).gives("s01=2, s02=2, s03=2");
}

#[test]
fn the_printed_command_grades_one_student_again() {
    let Some(project) = class(&[("s01/sum.py", SUM), ("Student B_7_assignsubmission_file_/a.py", WRONG)])
    else {
        return;
    };
    let report = project.report("--class subs").json();
    let rerun = report["results"][1]["detail"]["rerun"].as_str().unwrap();
    project.report(&rerun[rerun.find(" cases/").unwrap()..]).exits(1).gives("WA");
    project.report("--student subs/s01").exits(0).gives("AC");
    project.judge("--class subs --student s1").exits(2).says("has no student `s1`");
}

#[test]
fn shards_merge_to_the_whole_gradebook() {
    let Some(project) = class(&[("s01/sum.py", SUM), ("s02/sum.py", SUM), ("s03/a.txt", "")]) else { return };
    for shard in [1, 2] {
        project.judge(&format!("--class subs --shard {shard}/2 --json {shard}.json")).exits(1);
    }
    assert_eq!(Gradebook::of(&project, "merge 1.json 2.json").exits(1).rows, grade(&project).rows);
    Gradebook::of(&project, "merge 1.json").exits(2).notes("s02", "only 0 of the 1 cases of Sum were judged");
}

#[test]
fn a_folder_of_solutions_points_to_class_when_it_leaves_someone_out() {
    let Some(project) = class(&[("s01/sum.py", SUM)]) else { return };
    project.judge("-s subs").exits(0).never_says("--class");
    project.write("subs/s02/README.md", "").write("subs/s03.zip", "");
    project.judge("-s subs").exits(0).says("nothing in `s02` and `s03.zip` is judged").says("`--class`");
}
