//! A hash that tells the shards of one run from those of any other.

use std::fs::File;
use std::path::Path;

use walkdir::WalkDir;

use crate::model::{Answer, Input, Plan, Shard, ShardStamp, Text, wire};
use crate::paths;

/// Stamps a shard of the whole plan. Contents count; where the checkout lies does not.
pub fn stamp(plan: &Plan, shard: Shard) -> ShardStamp {
    let mut hash = Hash::default();
    for suite in &plan.suites {
        let problem = &suite.problem;
        hash.bytes(&problem.name);
        hash.bytes(format!("{:?} {:?} {:?}", problem.limits, problem.comparison, problem.protocol));
        problem.checker.programs().iter().chain(&problem.interactor).for_each(|tool| hash.files(&tool.path));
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
    for entry in &plan.entries {
        entry.path.iter().for_each(|path| hash.files(path));
        entry
            .expectation
            .0
            .iter()
            .for_each(|demand| hash.bytes(format!("{:?} {:?}", demand.permitted, demand.requirement())));
    }
    plan.tasks
        .iter()
        .for_each(|task| hash.bytes([task.entry, task.case].map(|at| (at as u64).to_le_bytes()).concat()));
    let run = hash.0.finalize().to_hex()[..32].to_owned();
    ShardStamp { number: shard.number, count: shard.count, total: plan.tasks.len(), run }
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
        let walk = WalkDir::new(path).sort_by_file_name().into_iter();
        let entries = walk.filter_entry(|entry| entry.depth() == 0 || !paths::is_litter(entry.file_name()));
        for file in entries.flatten().filter(|entry| entry.path().is_file()) {
            let mut contents = blake3::Hasher::new();
            let _ = File::open(file.path()).map(|file| contents.update_reader(file).is_ok());
            self.bytes(contents.finalize().as_bytes());
        }
    }
}
