//! Remembering an inferred limit in the cache.
//!
//! Somebody who judges their own solution against a package should not wait for all of its submissions each
//! time. Any change to those, to the cases or to the flags leads to another file, so none is ever stale.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::Conditions;
use crate::model::{Plan, parse_duration};
use crate::{edit, engine, program};

pub struct LimitMemo {
    /// `None` where there is no cache.
    file: Option<PathBuf>,
}

impl LimitMemo {
    /// The memo of the limit that follows from this plan's runs.
    pub fn new(timed: &Plan, conditions: &Conditions) -> Self {
        let key = format!("{} {:?}", engine::fingerprint(timed, conditions.languages), conditions.flags);
        let name = format!("limit-{}", &blake3::hash(key.as_bytes()).to_hex()[..32]);
        Self { file: program::cache_dir().map(|cache| cache.join("state").join(name)) }
    }

    pub fn read(&self) -> Option<Duration> {
        parse_duration(&fs::read_to_string(self.file.as_ref()?).ok()?).ok()
    }

    pub fn write(&self, limit: Duration) {
        if let Some(file) = &self.file {
            // Without it, the limit is only inferred again.
            let _ = edit::replace(file, limit.as_secs_f64().to_string().as_bytes());
        }
    }
}
