//! What failed when it last ran from this folder, for `--failed` and `--watch`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::model::{Input, Plan, Record, Task, Text, Verdict, wire};
use crate::{edit, paths, program};

/// It lives in the cache, and so is only ever a convenience: failing to read or write it is no error.
pub struct History {
    file: Option<PathBuf>,
    failed: BTreeSet<String>,
    has_changed: bool,
}

impl History {
    pub fn load() -> Self {
        let folder = blake3::hash(paths::absolute(Path::new(".")).as_os_str().as_encoded_bytes());
        let file = program::cache_dir().map(|cache| cache.join("state").join(&folder.to_hex()[..32]));
        let text = file.as_ref().and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default();
        Self { file, failed: text.lines().map(str::to_owned).collect(), has_changed: false }
    }

    pub fn has_failed(&self, plan: &Plan, task: Task) -> bool {
        !self.failed.is_empty() && self.failed.contains(&key(plan, task))
    }

    pub fn update(&mut self, plan: &Plan, task: Task, record: &Record) {
        if record.is_failure() {
            self.has_changed |= self.failed.insert(key(plan, task));
        } else if record.verdict != Verdict::Skipped && !self.failed.is_empty() {
            self.has_changed |= self.failed.remove(&key(plan, task));
        }
    }

    pub fn save(self) {
        match self.file.filter(|_| self.has_changed) {
            Some(file) if self.failed.is_empty() => drop(fs::remove_file(file)),
            Some(file) => drop(edit::replace(&file, Vec::from_iter(self.failed).join("\n").as_bytes())),
            None => {}
        }
    }
}

/// A case is known by its input and name, which stay the same when lines are added above it.
fn key(plan: &Plan, task: Task) -> String {
    let mut hash = blake3::Hasher::new();
    let mut add = |bytes: &[u8]| {
        hash.update(bytes).update(&[0]);
    };
    let tidy =
        |path: &Path| std::path::absolute(path).unwrap_or_default().into_os_string().into_encoded_bytes();
    let case = plan.case(task);
    add(&plan.solutions[task.solution].path.as_deref().map(tidy).unwrap_or_default());
    add(&tidy(&case.file));
    add(case.name.as_deref().unwrap_or_default().as_bytes());
    match &case.input {
        Input::Args(args) => add(&wire::encode_all(args)),
        Input::Text(Text::Held(bytes)) => add(bytes),
        Input::Text(Text::File(path) | Text::RawFile(path)) => add(&tidy(path)),
    }
    hash.finalize().to_hex()[..16].to_owned()
}
