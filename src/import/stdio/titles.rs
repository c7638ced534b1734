//! The titles that divide a statement, as the sites and their mirrors word them.
//!
//! A title is told by its words and not by its markup, since the same `Input` is a heading on one site, a
//! `div` on another, and a bare line in a copy.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Title {
    Legend,
    /// Of the section, or of an example's input: only its place can tell.
    Input,
    Output,
    Constraints,
    Interaction,
    Examples,
    Notes,
    /// Its constraints hold only for some tests.
    Scoring,
    /// With the example's number, if it has one.
    ExampleInput(Option<usize>),
    ExampleOutput(Option<usize>),
}

/// In lower case, between bars.
const WORDS: [(Title, &str); 10] = [
    (Title::Legend, "problem statement|description|statement|problem|task|story|問題文|問題"),
    (Title::Input, "input|inputs|input format|input specification|入力|входные данные"),
    (Title::Output, "output|outputs|output format|output specification|出力|выходные данные"),
    (Title::Constraints, "constraints|constraint|制約"),
    (
        Title::Interaction,
        "interaction|interaction protocol|input and output|input/output|入出力|протокол взаимодействия",
    ),
    (Title::Examples, "example|examples|sample|samples|sample tests|入出力例|пример|примеры"),
    (Title::Notes, "note|notes|notice|hint|hints|explanation|注記|注意|注釈|примечание"),
    (Title::Scoring, "scoring|partial score|partial scores|subscore|subscores|subtask|subtasks|部分点|得点"),
    (Title::ExampleInput(None), "sample input|example input|input example|入力例"),
    (
        Title::ExampleOutput(None),
        "sample output|example output|output example|output for the sample input|出力例",
    ),
];

impl Title {
    /// The title that a whole line is. The word of a Copy button may follow it.
    pub fn of(line: &str) -> Option<Self> {
        static PARTS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^(?<words>.+?) ?[#$]*(?<number>[0-9]{1,3})?\$?[:：]?( ?copy| ?скопировать)*$")
                .expect("valid")
        });
        const LONGEST: usize = 80;
        if line.len() > LONGEST {
            return None;
        }
        let line = line.trim().to_lowercase();
        let parts = PARTS.captures(&line)?;
        let number = parts.name("number").and_then(|number| number.as_str().parse().ok());
        let (title, _) =
            WORDS.iter().find(|(_, words)| words.split('|').any(|own| own == &parts["words"]))?;
        match (title, number) {
            (Self::ExampleInput(_), _) | (Self::Input, Some(_)) => Some(Self::ExampleInput(number)),
            (Self::ExampleOutput(_), _) | (Self::Output, Some(_)) => Some(Self::ExampleOutput(number)),
            (Self::Legend, Some(_)) => None,
            _ => Some(*title),
        }
    }

    /// What the `input1` or `output1` after a code fence stands for. A list of lines to shade may follow a bar.
    pub fn of_fence(info: &str) -> Option<Self> {
        match Self::of(info.split('|').next()?)? {
            Self::Input => Some(Self::ExampleInput(None)),
            Self::Output => Some(Self::ExampleOutput(None)),
            title @ (Self::ExampleInput(_) | Self::ExampleOutput(_)) => Some(title),
            _ => None,
        }
    }
}
