//! `judge --watch`: run, wait for a change to anything that the run read, and run again.

use std::path::Path;
use std::time::SystemTime;

use super::{Args, run_once};
use crate::cli::context::Context;
use crate::cli::scope::Scope;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::model::Exit;
use crate::report::{DIM, paint};
use crate::watch::{Keyboard, NextStep, Watcher};
use crate::{load, package, process};

pub fn watch(args: &Args, context: &Context) -> Result<Exit, Halt> {
    context.catch_interrupts()?;
    let reports = args.reports.places().into_iter();
    let streams = ["/dev/stdout", "/dev/stderr"].map(Path::new);
    let mut watcher = Watcher::new(reports.chain(streams)).map_err(cannot_watch)?;
    let mut keyboard = Keyboard::default();
    while process::interrupted().is_none() {
        let settings = context.settings_file(Some(&args.paths.first())).unwrap_or(load::SETTINGS_FILE.into());
        // What is wrong with the settings or the PATHs is for the run to report.
        let workspace = context.workspace_if_sound(Some(&args.paths.first()));
        let targets = match workspace.map(|workspace| Scope::new(&args.paths, &args.problem, &workspace)) {
            Some(Ok(scope)) => scope.targets,
            Some(Err(_)) | None => args.paths.targets(settings.parent().unwrap_or(Path::new(""))),
        };
        let mut read = vec![settings];
        read.extend(load::Settings::user_file_place());
        for target in targets {
            watcher.follow_search(&target.path).map_err(cannot_watch)?;
            read.extend(package::root_around(&target.path));
            if !target.path.is_dir() {
                read.push(target.path);
            }
        }
        read.extend(args.solution.iter().cloned());
        read.extend(args.class.paths().map(Path::to_owned));
        read.extend(args.paths.given().iter().filter(|path| path.is_file()).cloned());

        keyboard.listen();
        context.console.start_screen();
        let started = SystemTime::now();
        let exit = run_once(args, context, Some(&mut read))?;
        watcher.follow_reads(&read, started).map_err(cannot_watch)?;
        let keys = if keyboard.listen() { "r runs again, q quits" } else { "Ctrl-C ends\n" };
        context.console.say(paint(DIM, format!("watching for changes; {keys}")));
        if context.console.has_failed() {
            return Ok(Exit::Untrusted);
        }
        if watcher.wait(&mut keyboard) == NextStep::Quit {
            return Ok(exit);
        }
    }
    Err(Halt::Interrupted)
}

fn cannot_watch(cause: notify::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot watch for changes: {cause}"))
}
