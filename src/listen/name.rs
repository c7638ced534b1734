//! What a task may be called. A name is letters, digits and `_`, so it can lead nowhere.

use super::ContestTask;
use crate::model::{name_key, slug, snake_case};

/// Files and folders go to the problem that they are named after, and these are named after none.
const COMMON_NAMES: [&str; 12] = [
    "cases",
    "examples",
    "main",
    "sol",
    "solution",
    "solutions",
    "src",
    "submissions",
    "target",
    "task",
    "test",
    "tests",
];

impl ContestTask {
    /// The names that it may take, best first: its title, that with its contest, and that with a hash.
    pub fn names(&self) -> Vec<String> {
        let mut title = slug(&self.name);
        if title.is_empty() {
            title = "task".into();
        }
        let group = self.group.as_deref().unwrap_or_default();
        let contest = slug(group.split_once(" - ").map_or(group, |(_judge, contest)| contest));
        let in_contest = snake_case(&format!("{title}_{contest}"));
        let unique = format!("{in_contest}_{}", &blake3::hash(self.origin().as_bytes()).to_hex()[..8]);
        let is_telling = |name: &String| !is_label(name) && !COMMON_NAMES.contains(&&*name_key(name));
        [title, in_contest, unique].into_iter().filter(is_telling).collect()
    }

    /// What its solution is likely to be called.
    pub fn likely_solution(&self) -> String {
        let title = slug(&self.name);
        format!("{}.cpp", title.split('_').next().filter(|word| is_label(word)).unwrap_or("main"))
    }
}

/// `a` or `f2`: every contest has one.
fn is_label(name: &str) -> bool {
    matches!(name_key(name).as_bytes(), [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'])
}
