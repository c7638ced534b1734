//! Each platform's layout, and the plain ones.

use super::*;

#[test]
fn moodle_in_folders_and_flat() {
    let files = [
        ("Student A_11_assignsubmission_file_/sum.py", SUM),
        ("Student A_11_assignsubmission_onlinetext_/onlinetext.html", "hello"),
        ("Student B_12_assignsubmission_file_main.py", "import util\n"),
        ("Student B_12_assignsubmission_file_util.py", SUM),
        ("Student C_13_assignsubmission_file/a.py", SUM),
        ("Student C_14_assignsubmission_file/a.py", WRONG),
        ("Student D_15_assignsubmission_onlinetext_onlinetext.html", "sorry"),
    ];
    let Some(project) = class(&files) else { return };
    grade(&project).gives("Student A=1, Student B=1, Student C (13)=1, Student C (14)=0, Student D=0");
}

#[test]
fn canvas_files_get_their_own_names_back() {
    let files = [
        ("studenta_101_9001_sum.py", SUM),
        ("studenta_LATE_101_9002_max-1.py", MAX),
        ("studentb_102_9003_sum-2.py", "import util\n"),
        ("studentb_102_9004_util-1.py", SUM),
        ("studentc_103_9005_sum.py", WRONG),
        ("studentc_103_9006_sum-1.py", SUM),
        ("studentd_104_text.html", "sorry"),
    ];
    let Some(project) = class_of_two_problems(&files) else { return };
    let book = grade(&project);
    book.gives("studenta=3, studentb=1, studentc=1, studentd=0").notes("studenta", "handed in late");
    book.notes("studentc", "chose `studentc_103_9006_sum-1.py` over `studentc_103_9005_sum.py`");
}

#[test]
fn blackboard_takes_the_last_attempt() {
    let files = [
        ("Lab 1_s01_attempt_2026-01-05-10-00-00.txt", "receipt"),
        ("Lab 1_s01_attempt_2026-01-05-10-00-00_sum.py", WRONG),
        ("Lab 1_s01_attempt_2026-01-06-09-00-00_sum.py", SUM),
    ];
    let Some(project) = class(&files) else { return };
    grade(&project).gives("s01=1").notes("s01", "chose `Lab 1_s01_attempt_2026-01-06");
}

#[test]
fn github_classroom_loses_the_assignments_name() {
    let Some(project) = class(&[("lab-one-user-a/main.py", SUM), ("lab-one-other/src/main.py", SUM)]) else {
        return;
    };
    project.write("subs/lab-one-other/.github/grade.py", WRONG);
    grade(&project).exits(0).gives("other=1, user-a=1").has_no_notes();
    project.write("lab-submissions/lab-user-a/main.py", SUM);
    Gradebook::of(&project, "--class lab-submissions").gives("user-a=1");
}

#[test]
fn a_plain_name_keeps_what_is_its_own() {
    let files = [("team-1/sum.py", SUM), ("team-2/sum.py", SUM), ("max_b/sum.py", SUM), ("max/sum.py", SUM)];
    let Some(project) = class_of_two_problems(&files) else { return };
    grade(&project).gives("max=1, max_b=1, team-1=1, team-2=1");
}

#[test]
fn loose_files_are_students_unless_they_are_paperwork() {
    let files = [
        ("s01_sum.py", SUM),
        ("s01_max.py", MAX),
        ("sum-s02.py", SUM),
        ("s03.pdf", ""),
        ("grades.csv", ""),
        ("Thumbs.db", ""),
    ];
    let Some(project) = class_of_two_problems(&files) else { return };
    grade(&project).gives("s01=3, s02=1, s03=0").run.says("taken for no student's work");
    for _ in 0..2 {
        Gradebook::of(&project, "--class subs --feedback subs/pages").gives("s01=3, s02=1, s03=0");
    }
}

#[test]
fn a_name_stays_text_in_the_gradebook() {
    let Some(project) = class(&[("=1+1/sum.py", SUM), ("a,\"b\"\n\x1b[31m/sum.py", SUM)]) else { return };
    grade(&project).exits(0).gives(r#"'=1+1=1, a,"b"\n\x1b[31m=1"#);
}

#[test]
fn a_later_upload_takes_the_earlier_ones_place() {
    let files = [
        ("a_11_901_sum.py", WRONG),
        ("a_LATE_11_902_sum.py", SUM),
        ("b_12_903_sum.py", "import util"),
        ("b_12_904_util.py", WRONG),
        ("b_12_905_util-1.py", SUM),
        ("c.py", WRONG),
        ("c (1).py", SUM),
    ];
    let Some(project) = class(&files) else { return };
    grade(&project).gives("a=1, b=1, c=1").notes("c", "chose `c (1).py` over `c.py`");
}

#[test]
fn one_student_is_one_row_however_they_spell_their_files() {
    let files = [("Aa_sum.py", SUM), ("aa_max.py", MAX), ("bb_sum_v2.py", SUM), ("bb_max (1).py", MAX)];
    let Some(project) = class_of_two_problems(&files) else { return };
    grade(&project).exits(0).gives("aa=3, bb=3");
}

#[test]
fn students_never_share_a_row_in_silence() {
    let files = [
        ("lab_3_20231001_aa.py", SUM),
        ("lab_3_20231002_bb.py", WRONG),
        ("Lab_cc_x_attempt_2026-01-05-10-00-00_a.py", SUM),
        ("Lab_dd_x_attempt_2026-01-05-10-00-00_a.py", WRONG),
    ];
    let Some(project) = class(&files) else { return };
    grade(&project).gives("cc_x=1, dd_x=0, lab_3_20231001_aa=1, lab_3_20231002_bb=0");
    project.write("wrapped/hw/a.py", SUM).write("wrapped/hw/b.py", SUM).write("turned/sum/a.py", SUM);
    project.judge("--class wrapped").says("all of `hw` is taken for one student's work");
    project.judge("--class turned").says("named after a problem");
}
