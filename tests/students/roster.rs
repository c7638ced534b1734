//! The roster, as spreadsheets and platforms save it.

use super::*;

fn with_roster(project: &Project, roster: impl AsRef<[u8]>) -> Gradebook {
    Gradebook::of(project.write("roster.csv", roster), "--class subs --roster roster.csv")
}

#[test]
fn every_way_to_save_it_gives_the_same_rows() {
    let Some(project) = class(&[("s01/sum.py", SUM), ("s02/README.md", "sorry")]) else { return };
    let utf16: Vec<_> = "\u{feff}name\tid\r\nA\ts01\r\nB\ts02\r\nC\ts03\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for roster in [
        &b"id;name\ns01;One\ns02;Two\ns03;Three\n"[..],
        b"s01\ns02\ns03",
        b"s01,\ns02,\ns03,\n---\nTotal,\n",
        b"s01,One,Student\rs02,Two,Student\rs03,Three,Student",
        b"\xef\xbb\xbfsep=;\r\nName;User Name\r\n\"A, B\";s01\r\n;\r\nB; s02 \r\nC;=\"s03\"\r\n\r\n",
        b"Spring term,,\n,,\nName,ID,Remark\nCaf\xe9,s01,\"two\nlines\"\nB,s02,\nB,s02,\nC,s03,\n",
        b"Matrikel;Gruppe\ns01;1\ns02;1\ns03;2\n",
        b"id,username\n7,s01\n8,s02\n9,s03\n",
        &utf16,
    ] {
        with_roster(&project, roster)
            .exits(1)
            .gives("s01=1, s02=0, s03=0")
            .notes("s03", "nothing was handed in");
    }
}

#[test]
fn an_exports_names_find_their_rows() {
    let files = [
        ("Ze\u{301}ta One_51_assignsubmission_file_/sum.py", SUM),
        ("twobeta_102_9001_sum.py", SUM),
        ("threeg_103_9002_sum.py", SUM),
        ("user4.py", SUM),
        ("00105/sum.py", SUM),
        ("guest/sum.py", SUM),
    ];
    let Some(project) = class(&files) else { return };
    let roster = "First name,Last name,ID,Email address\nZéta,One,101,\nBeta,Two,51,\nGamma,Three,103,\n\
                  Delta,Four,104,user4@example.org\nEta,Five,105,\n";
    with_roster(&project, roster)
        .exits(0)
        .gives("51=1, 101=1, 103=1, 104=1, 105=1, guest=1")
        .notes("guest", "not in the roster");
}

#[test]
fn a_doubtful_match_is_not_made() {
    let Some(project) = class(&[("Student A_51_assignsubmission_file_/sum.py", SUM)]) else { return };
    with_roster(&project, "id,name\n1,Student A\n2,Student A\n").exits(1).gives("1=0, 2=0, Student A=1");
}

#[test]
fn a_bad_roster_is_an_error_and_is_never_written_over() {
    let Some(project) = class(&[("s01/sum.py", SUM)]) else { return };
    with_roster(&project, "id\n").exits(2).run.says("lists no student");
    with_roster(&project, b"PK\x03\x04").exits(2).run.says("save it as CSV");
    with_roster(&project, "id\n\"s01\ns02\ns03\n").exits(2).run.says("never closed").says("roster.csv:2");
    with_roster(&project, "id,name\ns01,A\ns02,\"B\ns03,C\n")
        .exits(2)
        .run
        .says("never closed")
        .says("roster.csv:3");
    with_roster(&project, "name,id\nPoints Possible,\nA,s01\n").exits(0).run.says("names no student");
    project
        .judge("--class subs --roster roster.csv --csv ./roster.csv")
        .exits(2)
        .says("overwrite the roster");
    assert!(project.read("roster.csv").contains("s01"));
}

#[test]
fn a_roster_is_never_ignored() {
    let Some(project) = class(&[("s01/sum.py", SUM)]) else { return };
    for flags in ["-s subs", "--student subs/s01", ""] {
        project.write("roster.csv", "s01\n").judge(&format!("{flags} --roster roster.csv")).exits(2);
    }
}

#[test]
fn a_number_matches_only_where_the_names_agree() {
    let files = [
        ("Alpha Middle One_102_assignsubmission_file/a.py", SUM),
        ("alpha_2.py", SUM),
        ("Same Name_73_assignsubmission_file/a.py", SUM),
        ("20231001_work.py", SUM),
    ];
    let Some(project) = class(&files) else { return };
    let roster = "id,name\n2,Gamma Three\n102,Beta Two\nParticipant 72,Same Name\nParticipant 73,Same Name\n20231001,Delta\n";
    let book = with_roster(&project, roster);
    book.gives("2=0, 102=0, 20231001=1, alpha_2=1, Alpha Middle One=1, Participant 72=0, Participant 73=1");
    book.notes("Participant 73", "matched by number with `Same Name`");
}

#[test]
fn headings_in_another_language_lose_nobody() {
    let Some(project) = class(&[("Alpha One_5_assignsubmission_file/a.py", SUM)]) else { return };
    with_roster(&project, "Vorname;Nachname;Matrikel\nAlpha;One;7001\nAlpha;Two;7002\nBeta;Two;7003\n")
        .gives("7001=1, 7002=0, 7003=0");
}
