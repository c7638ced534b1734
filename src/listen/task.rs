//! A task as the extension posts it, and what is saved of it.

use serde::Deserialize;

use crate::diag::Diagnostic;
use crate::edit::{NewCase, NewInput, NewProblem};
use crate::model::{Define, NamedFiles, Value, parse_duration, parse_size};
use crate::text::{counted, cut, printable, unix_line_ends};

/// A page keeps an example's spaces with these, and no solution's reader takes them for white space.
const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// The sites whose compile commands define `ONLINE_JUDGE`: the name that the extension gives each, and its domain.
const SITES_WITH_ONLINE_JUDGE: [(&str, &str); 11] = [
    ("AtCoder", "atcoder.jp"),
    ("Baekjoon Online Judge", "acmicpc.net"),
    ("CodeChef", "codechef.com"),
    ("Codeforces", "codeforces.com"),
    ("DMOJ", "dmoj.ca"),
    ("HDOJ", "hdu.edu.cn"),
    ("Luogu", "luogu.com.cn"),
    ("POJ", "poj.org"),
    ("SPOJ", "spoj.com"),
    ("Timus Online Judge", "timus.ru"),
    ("UVa Online Judge", "onlinejudge.org"),
];

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ContestTask {
    pub(super) name: String,
    /// The judge and the contest.
    pub(super) group: Option<String>,
    pub(super) url: Option<String>,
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
        self.named_files()?;
        if self.tests.is_empty() {
            return Err(Diagnostic::error("it came with no examples"));
        }
        Ok(())
    }

    /// Whether contestants download the input and upload the output, as in Meta Hacker Cup. The names of those files
    /// are then no concern of the solution's.
    fn is_run_by_hand(&self) -> bool {
        self.input.as_ref().is_some_and(|input| input.r#type == "regex")
    }

    fn named_files(&self) -> Result<NamedFiles, Diagnostic> {
        if self.is_run_by_hand() {
            return Ok(NamedFiles::default());
        }
        let [input, output] =
            [&self.input, &self.output].map(|channel| channel.as_ref().map_or(Ok(""), Channel::file));
        let names = format!("{}:{}", input?, output?);
        names.parse().map_err(|cause: String| {
            Diagnostic::error(format!("its files cannot be used: {}", cut(&cause, 200)))
        })
    }

    fn defines_online_judge(&self) -> bool {
        let site = self.group.as_deref().and_then(|group| group.split(" - ").next());
        let host = self.url.as_deref().and_then(|url| url.split('/').nth(2)).unwrap_or_default();
        SITES_WITH_ONLINE_JUDGE
            .iter()
            .any(|&(name, domain)| site == Some(name) || format!(".{host}").ends_with(&format!(".{domain}")))
    }

    pub fn cases(&self) -> Vec<NewCase> {
        let repaired = |text: &str| unix_line_ends(text.replace(NO_BREAK_SPACES, " "));
        let case = |(test, number): (&Test, usize)| NewCase {
            name: Some(format!("example {number}")),
            input: NewInput::Text(repaired(&test.input)),
            expected: Some(Value::Str(repaired(&test.output))),
            skip: None,
            comment: None,
        };
        self.tests.iter().zip(1..).map(case).collect()
    }

    /// Says how its cases differ from the examples as they came, if they do.
    pub fn repairs(&self) -> Option<Diagnostic> {
        let texts = self.tests.iter().flat_map(|test| [&test.input, &test.output]);
        match texts.map(|text| text.matches(NO_BREAK_SPACES).count()).sum() {
            0 => None,
            count => Some(Diagnostic::warning(format!(
                "repaired {} in the examples",
                counted(count, "no-break space")
            ))),
        }
    }

    /// Its table in `judge.toml`, with a word on each thing that the user has to add or to know.
    pub fn table(&self, name: &str) -> Result<(NewProblem, Vec<Diagnostic>), Diagnostic> {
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
        let named_files = self.named_files()?;
        if !named_files.is_empty() && self.interactive != Some(true) {
            keys.push(("io", Value::Str(named_files.to_string())));
        }
        if self.is_run_by_hand() {
            let note = format!("{name} has its input downloaded, and is judged on standard input and output");
            warnings.push(Diagnostic::note(note));
        }
        if self.defines_online_judge() {
            keys.push(("defines", Value::Array(vec![Value::Str(Define::online_judge().name)])));
        }
        if self.interactive == Some(true) {
            // Naming one that is not there yet keeps a dialogue from being judged as plain input and output.
            let interactor = format!("interactors/{name}.py");
            let help = format!("write {interactor}, and make each example's `input` what that should read");
            let warning = format!("{name} is interactive: it cannot be judged until it has an `interactor`");
            warnings.push(Diagnostic::warning(warning).help(help));
            keys.push(("interactor", Value::Str(interactor)));
        }
        Ok((NewProblem { name: name.to_owned(), keys, params: Vec::new(), unread: Vec::new() }, warnings))
    }
}

impl Channel {
    /// The file's name, which is empty for a standard stream.
    fn file(&self) -> Result<&str, Diagnostic> {
        match (self.r#type.as_str(), self.file_name.as_deref()) {
            ("stdin" | "stdout", _) => Ok(""),
            // The extension takes whatever a page says there for a name, as in `standard input or input.txt`.
            ("file", Some(name))
                if ["standard ", "стандартный "].iter().any(|word| name.to_lowercase().contains(word)) =>
            {
                Ok("")
            }
            ("file", Some(name)) => Ok(name),
            (kind, _) => Err(Diagnostic::error(format!("it uses a `{}` that has no name", cut(kind, 100)))),
        }
    }
}
