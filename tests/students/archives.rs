//! Archives, sound and not. None may cost another student anything, or leave a file behind.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

use super::*;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The header takes any name and any size, as a hand-made one may.
fn tar_header(name: &str, kind: tar::EntryType, size: u64) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    header
}

fn tar(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, text) in files {
        archive
            .append(&tar_header(name, tar::EntryType::Regular, text.len() as u64), text.as_bytes())
            .unwrap();
    }
    archive.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Grades with a temporary folder of its own, and sees that no file is left there or in the project.
fn grade_leaving_nothing(project: &Project) -> Gradebook {
    std::fs::create_dir_all(project.path("tmp")).unwrap();
    let count = || walkdir::WalkDir::new(project.root()).into_iter().count();
    let before = count();
    let run = Run::of(project.command("--class subs").env("TMPDIR", project.path("tmp")));
    assert_eq!(count(), before, "{run}");
    grade(project)
}

#[test]
fn an_archive_is_a_folder() {
    let Some(project) = class(&[]) else { return };
    let of_macos = zip(&[("hw/sum.py", SUM.as_bytes()), ("__MACOSX/hw/._sum.py", b"\0\x05")]);
    project.write("subs/a.ZIP", &of_macos);
    project.write("subs/b.tar", tar(&[("./sum.py", SUM)]));
    project.write("subs/c_3_30_work.tar-1.gz", gzip(&tar(&[("main.py", "import util"), ("util.py", SUM)])));
    project.write("subs/d_4_assignsubmission_file_/outer.zip", zip(&[("inner.zip", &of_macos)]));
    project.write(
        "subs/e.zip",
        zip(&[("hw\\main.py", b"from lib import util"), ("hw\\lib\\util.py", SUM.as_bytes())]),
    );
    grade_leaving_nothing(&project).exits(0).gives("a=1, b=1, c=1, d=1, e=1").has_no_notes();
    assert_eq!(project.report("--class subs").json()["results"][0]["solution"], "subs/a.ZIP/hw/sum.py");
}

#[test]
fn the_export_itself_may_be_an_archive() {
    let Some(project) = class(&[]) else { return };
    let inner = zip(&[("sum.py", SUM.as_bytes())]);
    project.write(
        "all.zip",
        zip(&[("a_1_10_w.zip", &inner), ("b_2_20_w.zip", b"oops"), ("c_3_30_sum.py", SUM.as_bytes())]),
    );
    Gradebook::of(&project, "--class all.zip").exits(1).gives("a=1, b=0, c=1");
    project
        .write("all.zip", zip(&[("Lab 1/a/sum.py", SUM.as_bytes()), ("Lab 1/b/sum.py", WRONG.as_bytes())]));
    Gradebook::of(&project, "--class all.zip").exits(1).gives("a=1, b=0");
}

#[test]
fn a_bad_archive_costs_only_its_student() {
    let Some(project) = class(&[("a/sum.py", SUM), ("b.zip", "oops"), ("c.rar", "Rar!"), ("d.zip", "")])
    else {
        return;
    };
    let sound = zip(&[("sum.py", SUM.as_bytes())]);
    project.write("subs/e.zip", &sound[..sound.len() - 30]);
    let compressed = gzip(&tar(&[("sum.py", SUM)]));
    project.write("subs/f.tgz", &compressed[..compressed.len() - 6]);
    project.write("subs/g.tar", tar(&[("sum.py", SUM), ("sum.py/a.py", "")]));
    project.write("subs/h.zip", zip(&[(&"n".repeat(300), b""), ("sum.py", SUM.as_bytes())]));
    let book = grade_leaving_nothing(&project);
    book.exits(1).gives("a=1, b=0, c=0, d=0, e=0, f=0, g=0, h=0");
    for student in ["b", "c", "d", "e", "f", "g", "h"] {
        book.notes(student, "cannot be unpacked");
    }
}

#[test]
fn a_name_that_leads_out_is_refused_and_a_link_is_never_made() {
    let Some(project) = class(&[]) else { return };
    let outside = project.path("outside.py");
    project.write("subs/a.zip", zip(&[("sum.py", SUM.as_bytes()), ("../../../outside.py", b"")]));
    project.write("subs/b.tar", tar(&[(outside.to_str().unwrap(), "")]));
    project.write("subs/c.zip", zip(&[("..\\outside.py", b"")]));
    let mut linking = tar::Builder::new(Vec::new());
    linking.append_link(&mut tar_header("", tar::EntryType::Symlink, 0), "up", project.root()).unwrap();
    linking.append_link(&mut tar_header("", tar::EntryType::Symlink, 0), "sum.py", &outside).unwrap();
    linking.append(&tar_header("up/outside.txt", tar::EntryType::Regular, 0), &b""[..]).unwrap();
    project.write("subs/d.tar", linking.into_inner().unwrap());
    let book = grade_leaving_nothing(&project);
    book.exits(1).gives("a=0, b=0, c=0, d=0").notes("d", "`sum.py` is a link");
    for student in ["a", "b", "c"] {
        book.notes(student, "leads out of it");
    }
}

#[test]
fn the_limits_hold_and_clutter_does_not_count() {
    let Some(project) = class(&[]) else { return };
    let many = |folder: &str| {
        let names: Vec<_> = (0..10_001).map(|number| format!("{folder}/{number}")).collect();
        tar(&[vec![("sum.py", SUM)], names.iter().map(|name| (name.as_str(), "")).collect()].concat())
    };
    project.write("subs/a.tar", tar_header("huge.bin", tar::EntryType::Regular, 1 << 32).as_bytes());
    project.write("subs/b.tar", many("data")).write("subs/c.tar", many("venv/lib/site-packages"));
    let nested = (0..3).fold(zip(&[("sum.py", SUM.as_bytes())]), |inner, _| zip(&[("again.zip", &inner)]));
    project.write("subs/d.zip", nested);
    let book = grade(&project);
    book.exits(1).gives("a=0, b=0, c=1, d=0").notes("a", "more than 256.0 MiB");
    book.notes("b", "more than 10000 entries").notes("d", "more than 3 deep");
}
