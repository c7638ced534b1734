//! A hash that tells the shards of one run from those of any other.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use crate::model::{Answer, Input, LanguageSettings, Plan, Shard, ShardStamp, Text, wire};
use crate::paths;

/// The `[languages]` tables as they were written.
type Languages = BTreeMap<String, LanguageSettings>;

/// Stamps a shard of the whole plan, before any time limit is inferred: that may differ between machines.
pub fn stamp(plan: &Plan, languages: &Languages, shard: Shard) -> ShardStamp {
    let run = fingerprint(plan, languages);
    ShardStamp { number: shard.number, count: shard.count, total: plan.tasks.len(), run }
}

/// A hash of all that decides the plan's verdicts. Contents count; where the checkout lies does not.
pub fn fingerprint(plan: &Plan, languages: &Languages) -> String {
    let mut hash = Hash::default();
    hash.bytes(format!("{languages:?}"));
    for suite in &plan.suites {
        let problem = &suite.problem;
        hash.bytes(&problem.name);
        hash.bytes(format!("{:?} {:?} {:?}", problem.limits, problem.comparison, problem.protocol));
        problem
            .checker
            .programs()
            .iter()
            .chain(problem.interface.interactor())
            .for_each(|tool| hash.files(&tool.path));
        if let Some(package) = &problem.package {
            hash.bytes(format!("{:?} {:?} {:?}", package.timing, package.code_limit, package.languages));
            problem.include.iter().for_each(|folder| hash.files(folder));
        }
        for case in &suite.cases {
            hash.bytes(format!("{:?} {:?} {} {:?}", case.name, case.skip, case.points, case.checker_args));
            match &case.input {
                Input::Args(args) => hash.bytes(wire::encode_all(args)),
                Input::Text(text) => hash.text(text),
            }
            match &case.expected {
                Some(Answer::Value(value)) => hash.bytes(value.to_json()),
                Some(Answer::Text(text)) => hash.text(text),
                None => hash.bytes([]),
            }
        }
    }
    for entry in &plan.solutions {
        entry.path.iter().for_each(|path| hash.files(path));
        entry
            .expectation
            .0
            .iter()
            .for_each(|demand| hash.bytes(format!("{:?} {:?}", demand.permitted, demand.requirement())));
    }
    plan.tasks
        .iter()
        .for_each(|task| hash.bytes([task.solution, task.case].map(|at| (at as u64).to_le_bytes()).concat()));
    hash.0.finalize().to_hex()[..32].to_owned()
}

#[derive(Default)]
struct Hash(blake3::Hasher);

impl Hash {
    fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.update(&(bytes.as_ref().len() as u64).to_le_bytes()).update(bytes.as_ref());
    }

    fn text(&mut self, text: &Text) {
        match text {
            Text::Held(bytes) => self.bytes(&bytes[..]),
            Text::File(path) | Text::RawFile(path) => self.files(path),
        }
    }

    /// A file, or every file of a folder. One that cannot be read is an error when it is used.
    fn files(&mut self, path: &Path) {
        for file in paths::files_of(path) {
            let mut contents = blake3::Hasher::new();
            let _ = File::open(file).map(|file| contents.update_reader(file).is_ok());
            self.bytes(contents.finalize().as_bytes());
        }
    }
}
