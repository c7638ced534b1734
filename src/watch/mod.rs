//! Waiting until something that a run depends on has changed.
//!
//! No list of file types could be complete, so a run tells the watcher which paths it read, whatever their
//! names. In the folders that it searched, a file that comes or goes counts too: it may be a new case.

mod keys;

use std::collections::{BTreeSet, HashSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{EventKind, MetadataKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::WalkDir;

pub use self::keys::{Keyboard, NextStep};
use crate::{load, paths, process};

/// An editor's save is several events; they are over once there has been none for this long.
const QUIET_TIME: Duration = Duration::from_millis(60);
/// A file that is written without pause must not put the next run off for ever.
const LONGEST_SAVE: Duration = Duration::from_secs(2);

pub struct Watcher {
    /// It watches folders rather than files, since an editor may save by renaming a new file over the old.
    folders: RecommendedWatcher,
    events: Receiver<Event>,
    /// The files and folders that runs have read or looked for.
    read: BTreeSet<PathBuf>,
    /// The folders in which a new file may be a case or a solution.
    searched: HashSet<PathBuf>,
    /// The reports and the log, which each run writes itself.
    written: Vec<PathBuf>,
    /// Whether a path changed after a run had read it, and before it was watched.
    has_missed_a_change: bool,
}

impl Watcher {
    pub fn new<'a>(written: impl Iterator<Item = &'a Path>) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let folders = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Ok(event) = event
                && !is_only_a_read(event.kind)
            {
                let _ = sender.send(event);
            }
        })?;
        Ok(Self {
            folders,
            events,
            read: BTreeSet::new(),
            searched: HashSet::new(),
            written: written.flat_map(spellings).collect(),
            has_missed_a_change: false,
        })
    }

    /// Follows files that come and go at or below this path. Call it before the run that searches there.
    pub fn follow_search(&mut self, path: &Path) -> notify::Result<()> {
        let path = paths::absolute(path);
        let top = if path.is_file() { path.parent().unwrap_or(&path) } else { &path };
        // A single input's answer lies beside it, but the folders below have nothing to do with it.
        let depth = if path.is_file() { 0 } else { paths::MAX_DEPTH };
        for folder in folders_at(top, depth) {
            self.watch(&folder)?;
            self.searched.insert(folder);
        }
        Ok(())
    }

    /// Follows paths that a run read or looked for, a folder with all that it holds. It `started` then.
    pub fn follow_reads(&mut self, read: &[PathBuf], started: SystemTime) -> notify::Result<()> {
        let paths: BTreeSet<_> = read.iter().flat_map(|path| spellings(path)).collect();
        let mut folders = BTreeSet::new();
        for path in &paths {
            folders.extend(path.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned));
            folders.extend(folders_at(path, paths::MAX_DEPTH));
        }
        for folder in &folders {
            self.watch(folder)?;
        }
        let mut new_files = paths.difference(&self.read).filter(|path| path.is_file());
        self.has_missed_a_change |= new_files.any(|file| has_changed_since(file, started));
        self.read.extend(paths);
        Ok(())
    }

    /// Returns once a save is over, a key asks for something, or the judge is interrupted.
    pub fn wait(&mut self, keyboard: &mut Keyboard) -> NextStep {
        let mut has_changed = std::mem::take(&mut self.has_missed_a_change);
        while process::interrupted().is_none() {
            if let Some(step) = keyboard.pressed() {
                return step;
            }
            if has_changed {
                break;
            }
            has_changed = self.events.recv_timeout(QUIET_TIME).is_ok_and(|event| self.matters(&event));
        }
        let start = Instant::now();
        while self.events.recv_timeout(QUIET_TIME).is_ok() && start.elapsed() < LONGEST_SAVE {}
        NextStep::RunAgain
    }

    fn watch(&mut self, folder: &Path) -> notify::Result<()> {
        match self.folders.watch(folder, RecursiveMode::NonRecursive) {
            Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => Err(error),
            // A folder that has gone or cannot be read is the run's to report.
            Ok(()) | Err(_) => Ok(()),
        }
    }

    fn matters(&self, event: &Event) -> bool {
        let came_or_went = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        let matters = |path: &PathBuf| {
            if self.written.iter().any(|written| path.starts_with(written)) {
                return false;
            }
            if self.read.contains(path) || (came_or_went && self.leads_to_a_read_path(path)) {
                return true;
            }
            let is_in_a_read_folder = path.ancestors().any(|folder| self.read.contains(folder));
            let is_in_a_searched_folder = path.parent().is_some_and(|folder| self.searched.contains(folder));
            (is_in_a_read_folder || (came_or_went && is_in_a_searched_folder)) && !load::is_passed_over(path)
        };
        event.need_rescan() || event.paths.iter().any(matters)
    }

    fn leads_to_a_read_path(&self, folder: &Path) -> bool {
        self.read.range(folder.to_owned()..).next().is_some_and(|path| path.starts_with(folder))
    }
}

/// The run's own reading must not start the next.
fn is_only_a_read(kind: EventKind) -> bool {
    matches!(kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime)))
}

/// A link changes when it is pointed elsewhere, and when what it points to changes.
fn spellings(path: &Path) -> [PathBuf; 2] {
    let link = match path.parent().zip(path.file_name()) {
        Some((folder, name)) => paths::absolute(folder).join(name),
        None => paths::absolute(path),
    };
    [link, paths::absolute(path)]
}

/// The folder, if it is one, and those below it, with their links resolved.
fn folders_at(top: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkDir::new(top).follow_links(true).max_depth(depth).into_iter();
    let folders = walk.filter_entry(|entry| {
        entry.file_type().is_dir() && (entry.depth() == 0 || !load::is_passed_over(entry.path()))
    });
    folders.flatten().map(|folder| paths::absolute(folder.path()))
}

/// By the time of the inode's last change, which a program that restores a file's times cannot set back.
fn has_changed_since(file: &Path, time: SystemTime) -> bool {
    file.metadata().is_ok_and(|metadata| {
        let changed = Duration::new(metadata.ctime().unsigned_abs(), metadata.ctime_nsec() as u32);
        SystemTime::UNIX_EPOCH + changed >= time
    })
}
