//! `judge listen`: save the tasks that the Competitive Companion extension sends.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use super::context::{Context, Workspace};
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::listen::{Post, Server, Task};
use crate::load::Options;
use crate::model::{Exit, name_key};
use crate::report::{BOLD, paint};
use crate::text::{self, counted, printable};
use crate::{edit, process};

const EXAMPLES: &str = "examples.toml";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The port on localhost; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    const SIGNAL_CHECK: Duration = Duration::from_millis(50);
    let folder = context.workspace(None, Options::default())?.cases_folder();
    context.catch_interrupts()?;
    let Server { port, posts } = Server::start(args.port).map_err(|cause| {
        let error = Diagnostic::error(format!("cannot listen on port {}: {cause}", args.port));
        match cause.kind() {
            ErrorKind::AddrInUse => error.help("end the program that has it, or try `--port 10045`"),
            _ => error,
        }
    })?;
    context.console.say(format!("listening on localhost:{port} for Competitive Companion"));
    context.console.say(printable(&format!("tasks go to {}; Ctrl-C ends this", folder.display())));

    let mut inbox = Inbox { context, arrived: HashMap::new() };
    loop {
        if let Some(signal) = process::interrupted() {
            // What was answered is saved.
            Vec::from_iter(posts.try_iter()).into_iter().for_each(|post| inbox.take(post));
            return Ok(Exit::Interrupted(signal));
        }
        posts.recv_timeout(SIGNAL_CHECK).into_iter().for_each(|post| inbox.take(post));
    }
}

struct Inbox<'a> {
    context: &'a Context<'a>,
    /// How many tasks of each contest have come.
    arrived: HashMap<String, usize>,
}

impl Inbox<'_> {
    fn take(&mut self, post: Post) {
        let console = &self.context.console;
        let task = match post {
            Ok(task) => task,
            Err(refusal) => return console.diagnose(&refusal),
        };
        let position = task.batch.as_ref().filter(|batch| batch.size > 1).map(|batch| {
            let arrived = self.arrived.entry(batch.id.clone()).or_default();
            *arrived = *arrived % batch.size + 1;
            format!("[{arrived}/{}] ", batch.size)
        });
        let title = format!("{}{}", position.unwrap_or_default(), task.title());
        for fault in save(&task, &title, self.context).err().map(Halt::into_diagnostics).unwrap_or_default() {
            let message = if fault.is_error() {
                format!("cannot save {title}: {}", fault.message)
            } else {
                fault.message
            };
            console.diagnose(&Diagnostic { message, ..fault });
        }
    }
}

fn save(task: &Task, title: &str, context: &Context) -> Result<(), Halt> {
    task.check()?;
    // Read anew: the user, or the last task, may have changed it.
    let workspace = context.workspace(None, Options::default())?;
    let (name, added) = save_cases(task, &workspace)?;
    let (table, warnings) = task.table(&name);
    let settings = workspace.settings_file();
    let has_new_table = edit::add_problem(&settings, &table)?;

    let file = workspace.case_file(&name, EXAMPLES);
    let folder = file.parent().unwrap_or(&file).to_string_lossy().into_owned();
    let say = |line: String| context.console.say(format!("  {}", printable(&line)));
    context.console.say(format!("\n{}", paint(BOLD, printable(title))));
    say(match added {
        0 => format!("{} has its examples already", file.display()),
        _ => format!("saved {} in {}", counted(added, "example"), file.display()),
    });
    if has_new_table {
        let keys: String = table.keys.iter().map(|(key, value)| format!(", {key} = {value}")).collect();
        say(format!("added {name} to {}{keys}", settings.display()));
        warnings.iter().for_each(|warning| context.console.diagnose(warning));
    }
    say(format!("judge it: {}", context.command_line([folder, "-s".into(), task.likely_solution()])));
    Ok(())
}

/// Saves under the name that the task had before, else the best that is free. Gives that name, and how many
/// cases were new.
fn save_cases(task: &Task, workspace: &Workspace) -> Result<(String, usize), Diagnostic> {
    let (names, origin, cases) = (task.names(), task.origin(), task.cases());
    let file = |name: &str| workspace.case_file(name, EXAMPLES);
    let is_its_own =
        |name: &&String| text::read(&file(name)).is_ok_and(|old| old.text.lines().any(|line| line == origin));
    if let Some(name) = names.iter().find(is_its_own) {
        return Ok((name.clone(), edit::add_cases(&file(name), name, &cases)?));
    }
    let in_use = names_in(&workspace.cases_folder());
    for name in names {
        if workspace.catalog.find(&name).is_none()
            && !in_use.contains(&name_key(&name))
            && edit::create(&file(&name), &format!("{origin}\n{}", edit::render_cases(&name, &cases)))?
        {
            return Ok((name, cases.len()));
        }
    }
    Err(Diagnostic::error("other problems have every name that it could take"))
}

/// The keys of the names that a folder's entries go by. Their cases would fall to a problem of that name.
fn names_in(folder: &Path) -> HashSet<String> {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter().flatten();
    entries.filter_map(|entry| Some(name_key(entry.path().file_stem()?.to_str()?))).collect()
}
