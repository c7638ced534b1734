//! `judge listen`: save the tasks that the Competitive Companion extension sends.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::time::Duration;

use clap::ValueEnum;

use super::context::Context;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::import::{StubLanguage, stdio_stub};
use crate::listen::{self, ContestTask, NewSource, Post, SavedSource, SavedTask, Server};
use crate::load::Options;
use crate::model::Exit;
use crate::paths::as_argument;
use crate::process;
use crate::report::{BOLD, paint};
use crate::text::{self, counted, printable};
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The port on localhost; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
    /// Also make each task's source file in this folder, from the language's `template`
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<String>,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    const SIGNAL_CHECK: Duration = Duration::from_millis(50);
    let workspace = context.workspace(None, Options::default())?;
    let (folder, language) = (workspace.cases_folder(), args.lang.as_deref());
    // A mistake is better told now than when the round has started.
    new_source(language, &workspace)?;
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

    let mut inbox = Inbox { context, language, arrived: HashMap::new() };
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
    language: Option<&'a str>,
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
        for fault in save(&task, &title, self.language, self.context)
            .err()
            .map(Halt::into_diagnostics)
            .unwrap_or_default()
        {
            let message = if fault.is_error() {
                format!("cannot save {title}: {}", fault.message)
            } else {
                fault.message
            };
            console.diagnose(&Diagnostic { message, ..fault });
        }
    }
}

/// What a source file in this language starts as: the user's template, else a stub, else nothing.
fn new_source(language: Option<&str>, workspace: &Workspace) -> Result<Option<NewSource>, Diagnostic> {
    let Some(word) = language else { return Ok(None) };
    let languages = &workspace.languages;
    let found = languages.named(word).and_then(|language| Some((language, language.extensions.first()?)));
    let Some((language, extension)) = found else {
        return Err(Diagnostic::error(format!("unknown language `{word}`")).suggest(word, languages.names()));
    };
    let text = match &language.template_file {
        Some(file) => text::read(file).map_err(|cause| Diagnostic::unreadable(file, cause))?.text,
        None => StubLanguage::from_str(extension, true).map_or("", stdio_stub).to_owned(),
    };
    Ok(Some(NewSource { extension: extension.clone(), text }))
}

fn save(task: &ContestTask, title: &str, language: Option<&str>, context: &Context) -> Result<(), Halt> {
    task.check()?;
    // Read anew: the user, or the last task, may have changed it.
    let workspace = context.workspace(None, Options::default())?;
    // The examples are worth having even if the template has gone.
    let source = new_source(language, &workspace).inspect_err(|error| context.console.diagnose(error));
    let SavedTask { examples, added, table, source, remarks } =
        listen::save(task, source.ok().flatten().as_ref(), &workspace)?;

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
    if let Some(SavedSource { path, is_new }) = &source {
        say(format!("{} {}", if *is_new { "wrote" } else { "kept" }, path.display()));
    }
    for remark in &remarks {
        context.console.diagnose(remark);
    }
    match source {
        Some(source) => say(format!("judge it: {}", context.command_line([as_argument(source.path)]))),
        None => {
            let folder = examples.parent().unwrap_or(&examples);
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let file =
                format!("{}.cpp", task.letter().map_or(name.into_owned(), |letter| letter.to_lowercase()));
            let in_full = context.command_line([as_argument(folder), "-s".into(), file.clone()]);
            say(format!("judge it: {}, short for {in_full}", context.command_line([file])));
        }
    }
    Ok(())
}
