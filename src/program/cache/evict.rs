//! Keeps the cache within its size, and clears away what killed judges left.
//!
//! No process watches over the cache, so a judge that adds to it does this from time to time.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, DirEntry, File};
use std::io;
use std::path::Path;

use super::{lock_file, size_of};

/// What a build counts for at least, which bounds their number too.
const LEAST_SIZE: u64 = 256 << 10;
const MAX_NOTES: usize = 4096;

/// Removes the builds that were used longest ago, and that no living judge uses.
pub fn make_room(root: &Path, capacity: u64) -> io::Result<()> {
    let mut total = 0;
    let mut surplus = Vec::new();
    for build in newest_first(&root.join("builds"))? {
        total += size_of(&build.path()).max(LEAST_SIZE);
        if total > capacity {
            surplus.push(build);
        }
    }
    let lock = lock_file(root)?;
    lock.lock()?;
    let in_use = sweep_work(root)?;
    // A build leaves by a rename, so that a kill never leaves half of one.
    let bin = tempfile::tempdir_in(root.join("work"))?;
    for build in surplus.iter().filter(|build| !in_use.contains(&build.file_name())) {
        let _ = fs::rename(build.path(), bin.path().join(build.file_name()));
    }
    drop(lock);
    for note in newest_first(&root.join("notes"))?.iter().skip(MAX_NOTES) {
        let _ = fs::remove_file(note.path());
    }
    Ok(())
}

/// Removes dead judges' folders, and returns the names of the builds that living ones use.
fn sweep_work(root: &Path) -> io::Result<HashSet<OsString>> {
    let mut in_use = HashSet::new();
    for work in fs::read_dir(root.join("work"))?.flatten().map(|work| work.path()) {
        if File::open(&work).is_ok_and(|folder| folder.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(&work);
        } else if let Ok(claims) = fs::read_dir(&work) {
            in_use.extend(claims.flatten().map(|claim| claim.file_name()));
        }
    }
    Ok(in_use)
}

fn newest_first(folder: &Path) -> io::Result<Vec<DirEntry>> {
    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().collect();
    entries.sort_by_cached_key(|entry| Reverse(entry.metadata().and_then(|file| file.modified()).ok()));
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::super::{Cache, Key};
    use super::*;

    fn add(cache: &Cache, name: &str) -> PathBuf {
        let draft = cache.draft().unwrap();
        fs::write(draft.path().join("program"), name).unwrap();
        cache.publish(draft.path(), &Key::new(name)).unwrap()
    }

    #[test]
    fn only_builds_that_no_living_judge_uses_are_evicted() {
        let root = tempfile::tempdir().unwrap();
        let (living, ended) = (Cache::at(root.path()).unwrap(), Cache::at(root.path()).unwrap());
        let (built, found, unused) = (add(&living, "built"), add(&ended, "found"), add(&ended, "unused"));
        assert!(living.find(&Key::new("found")).is_some());
        drop(ended);
        let killed = root.path().join("work/killed");
        fs::create_dir(&killed).unwrap();
        fs::write(killed.join(unused.file_name().unwrap()), "").unwrap();

        make_room(root.path(), 0).unwrap();
        assert_eq!([built, found, unused, killed].map(|path| path.exists()), [true, true, false, false]);
    }

    #[test]
    fn a_damaged_build_is_made_again() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::at(root.path()).unwrap();
        fs::write(add(&cache, "whole").join("program"), "").unwrap();
        assert_eq!(cache.find(&Key::new("whole")), None);
        assert_eq!(fs::read(add(&cache, "whole").join("program")).unwrap(), b"whole");
    }
}
