//! What failed when it last ran from this folder, for `--failed` and `--watch`.
//!
//! A failure is forgotten only when its case has passed. The history lives in the cache, so failing to read or
//! write it is no error: `--failed` then finds nothing to run, and says so.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::load::Loaded;
use crate::model::{Case, Input, Plan, Record, Task, Text, Verdict, wire};
use crate::{edit, paths, program};

pub struct History {
    file: Option<PathBuf>,
    earlier: BTreeSet<PastFailure>,
    /// The failures of this run.
    added: BTreeSet<PastFailure>,
    /// Earlier failures that have passed since, or whose cases are gone.
    removed: BTreeSet<PastFailure>,
}

/// One solution's failure on one case.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct PastFailure {
    /// Empty for a built-in solver.
    solution: String,
    case: CaseId,
}

/// A case is known by its name and input, which stay the same when lines are added above it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
struct CaseId {
    file: String,
    hash: String,
}

impl History {
    pub fn load() -> Self {
        let folder = blake3::hash(paths::absolute(Path::new(".")).as_os_str().as_encoded_bytes());
        let name = format!("failures-{}", &folder.to_hex()[..32]);
        let file = program::cache_dir().map(|cache| cache.join("state").join(name));
        let earlier = file.as_deref().map(read).unwrap_or_default();
        Self { file, earlier, added: BTreeSet::new(), removed: BTreeSet::new() }
    }

    pub fn has_failed(&self, plan: &Plan, task: Task) -> bool {
        !self.earlier.is_empty() && self.earlier.contains(&PastFailure::of(plan, task))
    }

    pub fn update(&mut self, plan: &Plan, task: Task, record: &Record) {
        if record.is_failure() {
            self.added.insert(PastFailure::of(plan, task));
        } else if record.verdict != Verdict::Skipped && self.has_failed(plan, task) {
            self.removed.insert(PastFailure::of(plan, task));
        }
    }

    /// A case that failed may since have been edited, renamed or moved, and nothing tells which case it has
    /// become. So every case of its problem counts as failed in its place. Says whether that happened.
    ///
    /// Every case of the files that were read must have been loaded.
    pub fn follow_edits(&mut self, loaded: &Loaded) -> bool {
        if self.earlier.is_empty() {
            return false;
        }
        let ids: Vec<Vec<_>> =
            loaded.suites.iter().map(|suite| suite.cases.iter().map(CaseId::of).collect()).collect();
        let present: HashSet<_> = ids.iter().flatten().collect();
        let read: HashSet<_> = loaded.files.iter().map(|file| spelled_in_full(file)).collect();
        let is_lost = |case: &CaseId| {
            // A run of a part of a problem may not have the file that took a lost one's place.
            let has_lost_its_file = || !loaded.is_narrowed && !Path::new(&case.file).exists();
            !present.contains(case) && (read.contains(&case.file) || has_lost_its_file())
        };
        let lost: Vec<_> = self.earlier.iter().filter(|failure| is_lost(&failure.case)).cloned().collect();

        let suites_by_place = suites_by_place(&ids);
        let mut to_rerun = BTreeSet::new();
        for failure in lost {
            let mut places = Path::new(&failure.case.file).ancestors();
            let Some(nearest) = places.find_map(|place| suites_by_place.get(place)) else { continue };
            to_rerun.extend(nearest.iter().map(|&suite| (failure.solution.clone(), suite)));
            self.earlier.remove(&failure);
            self.removed.insert(failure);
        }
        for (solution, suite) in &to_rerun {
            let failures =
                ids[*suite].iter().map(|id| PastFailure { solution: solution.clone(), case: id.clone() });
            self.earlier.extend(failures);
        }
        !to_rerun.is_empty()
    }

    pub fn save(self) {
        let Some(file) = &self.file else { return };
        if self.added.is_empty() && self.removed.is_empty() {
            return;
        }
        // Of two cases with one name and input, the one that fails counts.
        let failures: Vec<_> = self.earlier.difference(&self.removed).chain(&self.added).collect();
        if failures.is_empty() {
            let _ = fs::remove_file(file);
        } else if let Ok(json) = serde_json::to_vec(&failures) {
            let _ = edit::replace(file, &json);
        }
    }
}

fn read(file: &Path) -> BTreeSet<PastFailure> {
    let json = fs::read(file).unwrap_or_default();
    serde_json::from_slice(&json).unwrap_or_default()
}

/// For each case file, and each folder that directly holds one, the suites that have a case there.
fn suites_by_place(ids: &[Vec<CaseId>]) -> HashMap<&Path, BTreeSet<usize>> {
    let mut suites = HashMap::<_, BTreeSet<_>>::new();
    for (suite, cases) in ids.iter().enumerate() {
        for place in cases.iter().flat_map(|case| Path::new(&case.file).ancestors().take(2)) {
            suites.entry(place).or_default().insert(suite);
        }
    }
    suites
}

impl PastFailure {
    fn of(plan: &Plan, task: Task) -> Self {
        let solution = plan.solutions[task.solution].path.as_deref().map(spelled_in_full).unwrap_or_default();
        Self { solution, case: CaseId::of(plan.case(task)) }
    }
}

impl CaseId {
    fn of(case: &Case) -> Self {
        let mut hash = blake3::Hasher::new();
        hash.update(case.name.as_deref().unwrap_or_default().as_bytes()).update(&[0]);
        match &case.input {
            Input::Args(args) => hash.update(&wire::encode_all(args)),
            Input::Text(Text::Held(bytes)) => hash.update(bytes),
            Input::Text(Text::File(path) | Text::RawFile(path)) => {
                // A test that its package does not ship moves to the cache once it is made.
                let path = if case.lines.is_none() { &case.file } else { path.as_path() };
                hash.update(spelled_in_full(path).as_bytes())
            }
        };
        Self { file: spelled_in_full(&case.file), hash: hash.finalize().to_hex()[..16].to_owned() }
    }
}

/// The same for `a.py` and `./a.py`. Links are not resolved, which would cost system calls for every case.
fn spelled_in_full(path: &Path) -> String {
    std::path::absolute(path).unwrap_or_default().to_string_lossy().into_owned()
}
