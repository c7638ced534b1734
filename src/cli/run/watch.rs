//! `--watch`: run again whenever something that the run reads is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::event::{EventKind, MetadataKind, ModifyKind};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use walkdir::WalkDir;

use super::{Args, run_once};
use crate::cli::context::Context;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::load;
use crate::model::{Exit, Problem};
use crate::report::{DIM, paint};
use crate::{package, paths, process};

/// An editor's save is several events; they are over once there has been none for this long.
const SETTLE: Duration = Duration::from_millis(60);
/// A solution may lie in a home folder, so the search for its headers' folders is bounded.
const HEADER_DEPTH: usize = 3;
const MOST_FOLDERS_EACH: usize = 2000;
/// Besides sources in a known language.
const READ_BY_A_RUN: [&str; 11] = ["toml", "in", "ans", "out", "yaml", "txt", "h", "hh", "hpp", "hxx", "inc"];

pub fn watch(args: &Args, context: &Context) -> Result<Exit, Halt> {
    context.catch_interrupts()?;
    loop {
        // Watching starts before the run, so that a save during it is not missed.
        let watch = Watch::start(args, context)
            .map_err(|cause| Diagnostic::error(format!("cannot watch for changes: {cause}")))?;
        run_once(args, context)?;
        context.console.say(paint(DIM, "watching for changes; Ctrl-C ends\n"));
        if context.console.has_failed() {
            return Ok(Exit::Untrusted);
        }
        watch.wait()?;
    }
}

struct Watch {
    _watcher: RecommendedWatcher,
    changes: Receiver<()>,
}

impl Watch {
    /// Watches folders rather than files, since an editor may save by renaming a new file over the old.
    fn start(args: &Args, context: &Context) -> notify::Result<Self> {
        let first = args.paths.first();
        // Broken settings are the run's to report; their file is watched all the same.
        let (workspace, _) = context.read_workspace(Some(&first), args.judging.options());
        let root = workspace.as_ref().map_or(Path::new(""), |workspace| &workspace.settings.root);
        let mut programs = args.solution.clone();
        let mut trees: Vec<_> = args.paths.targets(root).into_iter().map(|target| target.path).collect();
        let packages: Vec<_> = trees.iter().filter_map(|tree| package::root_around(tree)).collect();
        trees.extend(packages.into_iter().flat_map(|package| [package.join(".timelimit"), package]));
        let mut flags_only = Problem::default();
        args.judging.options().apply_to(&mut flags_only);
        let declared = workspace.iter().flat_map(|workspace| workspace.catalog.problems());
        programs.extend(declared.chain([&flags_only]).flat_map(Problem::programs).map(Path::to_owned));
        trees.extend(workspace.iter().flat_map(|workspace| workspace.languages.include_dirs()));
        let settings = context.settings_file(Some(&first)).unwrap_or(load::SETTINGS_FILE.into());

        let mut folders = BTreeSet::new();
        folders.extend(trees.iter().flat_map(|tree| folders_of(tree, usize::MAX)));
        folders.extend(programs.iter().flat_map(|program| folders_of(program, HEADER_DEPTH)));
        folders.extend(
            trees
                .iter()
                .chain([&settings])
                .filter_map(|path| paths::absolute(path).parent().map(Path::to_owned)),
        );

        let named: BTreeSet<_> =
            programs.iter().chain(&trees).chain([&settings]).map(|path| paths::absolute(path)).collect();
        let written: Vec<_> =
            args.reports.paths().into_iter().map(|(_, path)| paths::absolute(path)).collect();
        let languages = workspace.map(|workspace| workspace.languages);
        let matters = move |path: &PathBuf| {
            let is_input = READ_BY_A_RUN.iter().any(|kind| paths::has_extension(path, kind))
                && (!paths::has_extension(path, "txt") || named.iter().any(|tree| path.starts_with(tree)));
            let is_source = languages.as_ref().is_some_and(|languages| languages.recognises(path));
            let is_wanted = !load::is_passed_over(path) && !written.contains(path);
            named.contains(path) || (is_wanted && (is_input || is_source || path.is_dir()))
        };
        let (sender, changes) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| {
                event.need_rescan() || (is_a_change(event.kind) && event.paths.iter().any(&matters))
            }) {
                let _ = sender.send(());
            }
        })?;
        for folder in folders {
            match watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => return Err(error),
                // A folder that has gone or cannot be read is the run's to report.
                Ok(()) | Err(_) => {}
            }
        }
        Ok(Self { _watcher: watcher, changes })
    }

    fn wait(self) -> Result<(), Halt> {
        const MOST_EVENTS_AWAITED: usize = 200;
        while self.changes.recv_timeout(SETTLE).is_err() {
            if process::interrupted().is_some() {
                return Err(Halt::Interrupted);
            }
        }
        std::iter::from_fn(|| self.changes.recv_timeout(SETTLE).ok())
            .take(MOST_EVENTS_AWAITED)
            .for_each(drop);
        Ok(())
    }
}

/// The run's own reading must not start the next.
fn is_a_change(kind: EventKind) -> bool {
    !matches!(kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime)))
}

/// The folder at the path, or the one that holds it, with those below.
fn folders_of(path: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let path = paths::absolute(path);
    let (top, depth) = match path.parent() {
        Some(folder) if !path.is_dir() => (folder, depth.min(HEADER_DEPTH)),
        _ => (path.as_path(), depth),
    };
    let walk = WalkDir::new(top).follow_links(true).max_depth(depth).into_iter();
    let folders = walk.filter_entry(|entry| {
        entry.file_type().is_dir() && (entry.depth() == 0 || !load::is_passed_over(entry.path()))
    });
    folders.flatten().take(MOST_FOLDERS_EACH).map(walkdir::DirEntry::into_path)
}
