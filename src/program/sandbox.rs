//! What the sandbox hides from a solution and from its compiler.
//!
//! The kernel does the hiding (see `process`). The judge must know the same paths, because it reads
//! a program's files itself, to copy them and to key the cache, and must not hand over a secret.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A device and an inode, which all the names of one file share.
type FileId = (u64, u64);

/// What no confined program may read.
pub struct Sandbox {
    hidden: Arc<BTreeSet<PathBuf>>,
    /// The hidden files that have several names.
    hard_linked: OnceLock<HashSet<FileId>>,
}

impl Sandbox {
    pub fn new(secrets: &BTreeSet<PathBuf>, cache: &Path) -> Self {
        let mut hidden = secrets.clone();
        hidden.insert(cache.to_owned());
        Self { hidden: Arc::new(hidden), hard_linked: OnceLock::new() }
    }

    /// The canonical paths of the hidden files and folders.
    pub fn hidden(&self) -> Arc<BTreeSet<PathBuf>> {
        Arc::clone(&self.hidden)
    }

    /// Whether a canonical path below `root` is a secret, lies in one, or is another name for one.
    pub fn hides(&self, path: &Path, root: &Path) -> bool {
        path.ancestors().take_while(|&above| above != root).any(|above| self.hidden.contains(above))
            || self.is_link_to_secret(path)
    }

    /// Whether this is a hard link to a secret, and not the secret's own name.
    pub fn is_link_to_secret(&self, path: &Path) -> bool {
        if self.hidden.contains(path) {
            return false;
        }
        let Some(id) = id_if_hard_linked(path) else { return false };
        let find_all = || self.hidden.iter().filter_map(|secret| id_if_hard_linked(secret)).collect();
        self.hard_linked.get_or_init(find_all).contains(&id)
    }
}

fn id_if_hard_linked(path: &Path) -> Option<FileId> {
    let file = fs::metadata(path).ok()?;
    if file.is_file() && file.nlink() > 1 { Some((file.dev(), file.ino())) } else { None }
}
