//! Keeps a folder that has the name of a newer command usable as a PATH.
//!
//! `judge draw` judged the folder `draw` before there was such a command, and a script that relies on that must go on
//! working. So where that folder holds cases, a command line that makes sense as a run of it still is one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command};

use crate::load::{Options, Settings, Target};
use crate::model::Solver;
use crate::workspace::Workspace;

/// The commands that the first release did not have.
const NEW_COMMANDS: [&str; 2] = ["draw", "generate"];

/// The command line as a run, if it has the name of such a folder where a command would stand.
pub fn as_run_of_folder(command: Command, args: &[OsString], solvers: &[Solver]) -> Option<ArgMatches> {
    let is_given = |name: &&str| args.iter().any(|arg| arg == name) && Path::new(name).is_dir();
    let name = NEW_COMMANDS.into_iter().find(is_given)?;
    let without_it = command.mut_subcommand(name, |hidden| hidden.name("a command that cannot be typed"));
    let matches = without_it.try_get_matches_from(args).ok()?;
    let all_exist =
        matches.get_many::<PathBuf>("paths")?.all(|path| Target::from(path.clone()).path.exists());
    if all_exist && holds_cases(Path::new(name), solvers) { Some(matches) } else { None }
}

/// Settings that have an error leave it open, and the run is the one to report them.
fn holds_cases(folder: &Path, solvers: &[Solver]) -> bool {
    let workspace =
        Workspace::read(Settings::find(Some(folder)), solvers, Options::default(), &mut Vec::new());
    workspace
        .is_none_or(|workspace| !workspace.load(&[folder.to_owned().into()], &[], false, 1).files.is_empty())
}
