//! The build cache, which spares a run the compiler when nothing has changed.
//!
//! Several judges may use it at once, and any of them may be killed at any moment. So a build arrives
//! and leaves by a rename, and a judge marks the builds that it uses in a folder that it keeps locked.
//!
//! | under its root | holds |
//! | --- | --- |
//! | `builds/KEY/` | one finished build, which arrives by a rename and never changes |
//! | `notes/KEY` | something small that was found out once |
//! | `work/NAME/` | one judge's drafts and a file for each build that it uses; locked while it lives |
//! | `background/` | the draft of a precompiled header |
//! | `lock` | shared by whoever claims a build, exclusive while builds are evicted |

mod evict;
mod key;

use std::collections::HashMap;
use std::env;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

pub use key::Key;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::{NamedTempFile, TempDir};

use crate::model::parse_size;
use crate::paths;

const DEFAULT_CAPACITY: u64 = 1 << 30;
/// How many killed judges' folders may lie about in a cache to which nothing is added.
const MAX_LEFTOVERS: usize = 64;
/// In each build: how many bytes it had, so that a damaged one is noticed.
const SIZE_FILE: &str = ".size";

/// The judge's folder under `XDG_CACHE_HOME`, else under `~/.cache`.
pub fn cache_dir() -> Option<PathBuf> {
    paths::user_folder("XDG_CACHE_HOME", ".cache")
}

pub struct Cache {
    root: PathBuf,
    work: TempDir,
    /// Tells other judges that `work` is alive.
    _work_lock: File,
    /// The root, where the user's own cache cannot be written.
    temporary: Option<TempDir>,
    capacity: u64,
    /// Bytes that may still be added before the next look at the total.
    allowance: AtomicU64,
    turns: Mutex<HashMap<String, Arc<Mutex<()>>>>,
}

impl Cache {
    /// The user's cache or, failing that, one that lasts for this run.
    pub fn open() -> io::Result<Self> {
        if let Some(Ok(cache)) = cache_dir().map(|root| Self::at(&root)) {
            return Ok(cache);
        }
        let temporary = TempDir::with_prefix("casejudge-cache-")?;
        let cache = Self::at(temporary.path())?;
        Ok(Self { temporary: Some(temporary), ..cache })
    }

    fn at(root: &Path) -> io::Result<Self> {
        for folder in ["builds", "notes", "work"] {
            DirBuilder::new().recursive(true).mode(0o700).create(root.join(folder))?;
        }
        let root = root.canonicalize()?;
        let capacity = env::var("CASEJUDGE_CACHE_SIZE").ok().and_then(|text| parse_size(&text).ok());
        let capacity = capacity.unwrap_or(DEFAULT_CAPACITY);
        if fs::read_dir(root.join("work"))?.count() > MAX_LEFTOVERS {
            let _ = evict::make_room(&root, capacity);
        }
        let _no_eviction = hold_off_eviction(&root)?;
        let work = TempDir::with_prefix_in("", root.join("work"))?;
        let work_lock = File::open(work.path())?;
        work_lock.lock_shared()?;
        Ok(Self {
            root,
            work,
            _work_lock: work_lock,
            temporary: None,
            capacity,
            allowance: AtomicU64::new(0),
            turns: Mutex::default(),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where the build with this key is, or will be.
    pub fn place(&self, key: &Key) -> PathBuf {
        self.root.join("builds").join(key.name())
    }

    /// Runs `work` once no other thread is at work on this key, so that nothing is made twice.
    pub fn in_turn<T>(&self, key: &Key, work: impl FnOnce() -> T) -> T {
        let turn =
            self.turns.lock().unwrap_or_else(PoisonError::into_inner).entry(key.name()).or_default().clone();
        let _held = turn.lock();
        work()
    }

    /// A finished build. No judge evicts it while this one lives.
    pub fn find(&self, key: &Key) -> Option<PathBuf> {
        let build = self.place(key);
        let _no_eviction = hold_off_eviction(&self.root).ok()?;
        let folder = File::open(&build).ok()?;
        let recorded =
            fs::read_to_string(build.join(SIZE_FILE)).ok().and_then(|text| text.parse::<u64>().ok());
        if recorded.is_none_or(|recorded| size_of(&build) < recorded) {
            let _ = fs::rename(&build, self.draft().ok()?.path());
            return None;
        }
        File::create(self.work.path().join(key.name())).ok()?;
        let _ = folder.set_modified(SystemTime::now());
        Some(build)
    }

    /// An empty folder to build in.
    pub fn draft(&self) -> io::Result<TempDir> {
        TempDir::with_prefix_in("draft-", self.work.path())
    }

    /// The one draft that may outlive its judge; whoever builds in it renames it to its place.
    ///
    /// `None` while it is taken, which is for at most `lifetime`, and in a cache that does not last.
    pub fn background_draft(&self, lifetime: Duration) -> Option<PathBuf> {
        if self.temporary.is_some() {
            return None;
        }
        let draft = self.root.join("background");
        let lock = lock_file(&self.root).ok()?;
        lock.lock().ok()?;
        if let Ok(taken) = fs::metadata(&draft).and_then(|folder| folder.modified())
            && !taken.elapsed().is_ok_and(|age| age < lifetime)
        {
            fs::remove_dir_all(&draft).ok()?;
        }
        fs::create_dir(&draft).ok()?;
        fs::write(draft.join(SIZE_FILE), "0").ok()?;
        Some(draft)
    }

    /// Makes a draft the build with this key. If another judge was quicker, its build stands.
    pub fn publish(&self, draft: &Path, key: &Key) -> io::Result<PathBuf> {
        let (build, size) = (self.place(key), size_of(draft));
        // A build script could have left a link of this name.
        let _ = fs::remove_file(draft.join(SIZE_FILE));
        File::create_new(draft.join(SIZE_FILE))?.write_all(size.to_string().as_bytes())?;
        {
            let _no_eviction = hold_off_eviction(&self.root)?;
            File::create(self.work.path().join(key.name()))?;
            if let Err(error) = fs::rename(draft, &build)
                && !build.is_dir()
            {
                return Err(error);
            }
        }
        let spend = |left: u64| left.checked_sub(size.max(1));
        if self.allowance.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).is_err() {
            self.allowance.store(self.capacity / 16, Ordering::Relaxed);
            // The build is good whether or not room could be made.
            let _ = evict::make_room(&self.root, self.capacity);
        }
        Ok(build)
    }

    pub fn recall<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        serde_json::from_slice(&fs::read(self.root.join("notes").join(key.name())).ok()?).ok()
    }

    /// A note that cannot be kept only costs the next run some time.
    pub fn remember(&self, key: &Key, note: &impl Serialize) {
        let write = || -> io::Result<File> {
            let mut file = NamedTempFile::new_in(self.work.path())?;
            file.write_all(&serde_json::to_vec(note)?)?;
            Ok(file.persist(self.root.join("notes").join(key.name()))?)
        };
        let _ = write();
    }
}

fn lock_file(root: &Path) -> io::Result<File> {
    File::options().append(true).create(true).read(true).open(root.join("lock"))
}

/// No build is evicted for as long as the result lives.
fn hold_off_eviction(root: &Path) -> io::Result<File> {
    let lock = lock_file(root)?;
    lock.lock_shared()?;
    Ok(lock)
}

/// The bytes in a build's own files.
pub fn size_of(folder: &Path) -> u64 {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file() && entry.file_name() != SIZE_FILE);
    files.filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum()
}
