//! `judge listen`: save the tasks that the Competitive Companion extension sends.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::time::Duration;

use super::context::Context;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::listen::{self, ContestTask, Post, SavedTask, Server};
use crate::load::Options;
use crate::model::Exit;
use crate::process;
use crate::report::{BOLD, paint};
use crate::text::{counted, printable};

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
            let answered: Vec<_> = posts.try_iter().collect();
            for post in answered {
                inbox.take(post);
            }
            return Ok(Exit::Interrupted(signal));
        }
        if let Ok(post) = posts.recv_timeout(SIGNAL_CHECK) {
            inbox.take(post);
        }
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

fn save(task: &ContestTask, title: &str, context: &Context) -> Result<(), Halt> {
    task.check()?;
    // Read anew: the user, or the last task, may have changed it.
    let workspace = context.workspace(None, Options::default())?;
    let SavedTask { examples, added, table, warnings } = listen::save(task, &workspace)?;

    let say = |line: String| context.console.say(format!("  {}", printable(&line)));
    context.console.say(format!("\n{}", paint(BOLD, printable(title))));
    say(match added {
        0 => format!("{} has its examples already", examples.display()),
        _ => format!("saved {} in {}", counted(added, "example"), examples.display()),
    });
    if let Some(table) = table {
        let keys: String = table.keys.iter().map(|(key, value)| format!(", {key} = {value}")).collect();
        say(format!("added {} to {}{keys}", table.name, workspace.settings_file().display()));
    }
    for warning in &warnings {
        context.console.diagnose(warning);
    }
    let folder = examples.parent().unwrap_or(&examples).to_string_lossy().into_owned();
    say(format!("judge it: {}", context.command_line([folder, "-s".into(), task.likely_solution()])));
    Ok(())
}
