//! A task as the extension posts it, and what is saved of it.

use serde::Deserialize;

use crate::diag::Diagnostic;
use crate::edit::{NewCase, NewInput, NewProblem};
use crate::model::{Value, parse_duration, parse_size};
use crate::text::{cut, printable, unix_line_ends};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ContestTask {
    pub(super) name: String,
    /// The judge and the contest.
    pub(super) group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds; `null` where the extension could not read it.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Channel>,
    output: Option<Channel>,
    pub batch: Option<Batch>,
}

#[derive(Debug, Deserialize)]
struct Test {
    input: String,
    output: String,
}

/// Where a solution reads or writes.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    r#type: String,
    file_name: Option<String>,
    pattern: Option<String>,
}

/// The posts of one contest share this.
#[derive(Debug, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl ContestTask {
    pub fn title(&self) -> String {
        cut(&self.name, 100)
    }

    /// The comment that opens its case file, by which it is known when it comes again.
    pub fn origin(&self) -> String {
        let parts = [Some(&self.name), self.group.as_ref(), self.url.as_ref()].into_iter().flatten();
        let parts: Vec<_> = parts.map(|part| cut(part, 1000)).collect();
        format!("# {}", printable(&parts.join(" | "))).trim_end().to_owned()
    }

    /// Refuses a task that could not be judged as its contest judges it.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let channels = [(&self.input, "stdin", "reads"), (&self.output, "stdout", "writes")];
        let file_use = |(channel, standard, verb): (&Option<Channel>, &str, &str)| {
            let channel = channel.as_ref().filter(|channel| channel.r#type != standard)?;
            let file = channel.file_name.as_ref().or(channel.pattern.as_ref()).unwrap_or(&channel.r#type);
            Some(format!("{verb} `{}`", cut(file, 100)))
        };
        let files: Vec<_> = channels.into_iter().filter_map(file_use).collect();
        if !files.is_empty() {
            let refusal = Diagnostic::error(format!("it {}", files.join(" and ")));
            return Err(refusal.help("only tasks on standard input and output can be judged"));
        }
        if self.tests.is_empty() {
            return Err(Diagnostic::error("it came with no examples"));
        }
        Ok(())
    }

    pub fn cases(&self) -> Vec<NewCase> {
        let case = |(test, number): (&Test, usize)| NewCase {
            name: Some(format!("example {number}")),
            input: NewInput::Text(unix_line_ends(test.input.clone())),
            expected: Some(Value::Str(unix_line_ends(test.output.clone()))),
            skip: None,
            comment: None,
        };
        self.tests.iter().zip(1..).map(case).collect()
    }

    /// Its table in `judge.toml`, with a warning for each thing that the user has to add.
    pub fn table(&self, name: &str) -> (NewProblem, Vec<Diagnostic>) {
        let time = self.time_limit.map(|ms| format!("{}s", ms.round() / 1000.0));
        let memory = self.memory_limit.map(|megabytes| format!("{megabytes}MiB"));
        let limits = [
            ("time_limit", time.filter(|time| parse_duration(time).is_ok())),
            ("memory_limit", memory.filter(|memory| parse_size(memory).is_ok())),
        ];
        let (mut keys, mut warnings) = (Vec::new(), Vec::new());
        for (key, limit) in limits {
            match limit {
                Some(limit) => keys.push((key, Value::Str(limit))),
                None => warnings.push(Diagnostic::warning(format!(
                    "{name} came with no usable `{key}`, so the default holds"
                ))),
            }
        }
        if self.interactive == Some(true) {
            // Naming one that is not there yet keeps a dialogue from being judged as plain input and output.
            let interactor = format!("interactors/{name}.py");
            let help = format!("write {interactor}, and make each example's `input` what that should read");
            let warning = format!("{name} is interactive: it cannot be judged until it has an `interactor`");
            warnings.push(Diagnostic::warning(warning).help(help));
            keys.push(("interactor", Value::Str(interactor)));
        }
        (NewProblem { name: name.to_owned(), keys, params: Vec::new(), unread: Vec::new() }, warnings)
    }
}
