//! Other judges' problem folders, whose settings are not read.
//!
//! Their tests are often plain pairs of files, and are judged as such. That is under the usual limits and with no
//! checker, so the user is told what the folder holds beyond its tests, and which key stands for each.

use std::path::Path;

use crate::diag::Diagnostic;
use crate::text;

struct UnreadFormat {
    /// With its article.
    name: &'static str,
    manifest: &'static str,
    /// The manifest has one of these words, which tells it from other files of its name.
    signs: &'static [&'static str],
    parts: &'static [UnreadPart],
}

/// What it is, the keys of `judge.toml` for it, and the manifest's words or the folder's files that show it.
type UnreadPart = (&'static str, &'static str, &'static [&'static str]);

#[rustfmt::skip]
const FORMATS: [UnreadFormat; 3] = [
    UnreadFormat {
        name: "a CMS task",
        manifest: "task.yaml",
        signs: &["n_input", "infile", "token_mode", "score_type", "public_testcases", "time_limit"],
        parts: &[
            ("limits", "`time_limit`, `memory_limit`", &["time_limit", "memory_limit", "timeout", "memlimit"]),
            ("named files", "`io`", &["input.txt", "output.txt"]),
            ("subtasks", "`groups`", &["gen/GEN", "gen/cases.gen", "score_type"]),
            ("checker", "`checker` with `protocol = \"cms\"`", &["check/checker.cpp", "check/checker", "cor/"]),
            ("manager", "`interactor`", &["check/manager.cpp", "check/manager"]),
            ("graders", "`grader`", &["sol/grader.c", "sol/grader.cpp", "sol/grader.java", "sol/grader.py"]),
            ("solutions", "`expect`", &["sol/"]),
        ],
    },
    UnreadFormat {
        name: "a DMOJ problem",
        manifest: "init.yml",
        signs: &["test_cases", "archive:"],
        parts: &[
            ("archive of tests", "none; unzip it", &["archive:"]),
            ("points and batches", "`groups`", &["points", "batched"]),
            ("checker", "`checker`", &["checker"]),
            ("interactor", "`interactor`", &["interactive", "custom_judge"]),
            ("graders", "`grader`", &["signature_grader"]),
            ("generator", "a group's `generate`", &["generator"]),
        ],
    },
    UnreadFormat {
        name: "a Library Checker problem",
        manifest: "info.toml",
        signs: &["[[tests]]"],
        parts: &[
            ("time limit", "`time_limit`", &["timelimit"]),
            ("generators", "a group's `generate`", &["gen/"]),
            ("checker", "`checker`", &["checker.cpp"]),
            ("verifier", "`validator`", &["verifier.cpp"]),
            ("solutions", "`reference`, `expect`", &["sol/"]),
        ],
    },
];

/// A warning, if this file is the manifest of such a folder.
pub fn unread_manifest(file: &Path) -> Option<Diagnostic> {
    let name = file.file_name()?;
    let format = FORMATS.iter().find(|format| name == format.manifest)?;
    let manifest = text::read(file).ok()?.text;
    if !format.signs.iter().any(|sign| manifest.contains(sign)) {
        return None;
    }
    let is_there = |sign: &&str| manifest.contains(sign) || file.with_file_name(sign).exists();
    let parts: Vec<_> = format.parts.iter().filter(|(.., signs)| signs.iter().any(is_there)).collect();
    let mut message =
        format!("this is {}, of which only tests that are pairs of files are judged", format.name);
    if parts.is_empty() {
        return Some(Diagnostic::warning(message).in_file(file));
    }
    message +=
        &format!("; not read: its {}", Vec::from_iter(parts.iter().map(|(what, ..)| *what)).join(", "));
    let mends: Vec<_> = parts.iter().map(|(what, keys, _)| format!("\n  {what}: {keys}")).collect();
    Some(
        Diagnostic::warning(message)
            .in_file(file)
            .help(format!("a judge.toml can stand in for them:{}", mends.concat())),
    )
}

/// The same warning for a folder of tests that was given by itself, such as a CMS task's `input`.
pub fn unread_format_around(folder: &Path) -> Option<Diagnostic> {
    let (name, task) = (folder.file_name()?, folder.parent()?);
    if name != "input" && name != "in" {
        return None;
    }
    FORMATS.iter().find_map(|format| unread_manifest(&task.join(format.manifest)))
}
