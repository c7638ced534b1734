//! What the page's script reads. Values are spelled here, since a script would round a 64-bit integer.

use std::collections::HashMap;

use bytesize::ByteSize;
use serde::Serialize;

use super::texts::{Text, Texts};
use crate::model::{Detail, DiffLine, Fault, Record, Report, Side, Summary, Value, Verdict};
use crate::report::score::{Score, scores, sum_points};
use crate::text::time_ms;

#[derive(Serialize)]
pub struct Page {
    summary: Summary,
    wall: String,
    shard: Option<String>,
    errors: Vec<Text>,
    unmet: Vec<Text>,
    rows: Vec<Row>,
    results: Vec<Outcome>,
    texts: Vec<String>,
}

/// An author's row of the matrix.
#[derive(Serialize)]
struct Row {
    author: Text,
    points: f64,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    problem: Text,
    verdict: Verdict,
    passed: bool,
    accepted: usize,
    judged: usize,
}

#[derive(Serialize)]
struct Outcome {
    author: Text,
    problem: Text,
    solution: Text,
    place: Text,
    name: Option<Text>,
    verdict: Verdict,
    failed: bool,
    /// Its time, where the limit is 1. A run that the clock stopped is at the limit, however idle it was.
    share: Option<f32>,
    time: Option<Text>,
    limit: Text,
    memory: Option<Text>,
    message: Option<Text>,
    stderr: Option<Text>,
    #[serde(flatten)]
    evidence: Option<Evidence>,
}

#[derive(Serialize)]
struct Evidence {
    input: Option<Text>,
    diff: Vec<DiffRow>,
    /// The answers, where there is no diff to show them.
    expected: Option<Text>,
    actual: Option<Text>,
    dialogue: Option<Text>,
    stdout: Option<Text>,
    rerun: Option<Text>,
}

/// Its side, its label, and its spans with whether each differs.
type DiffRow = (Side, Text, Vec<(Text, bool)>);

impl Page {
    pub fn of(report: &Report) -> Self {
        let mut texts = Texts::default();
        Self {
            summary: report.summary,
            wall: time_ms(report.summary.wall_ms),
            shard: report.shard.as_ref().map(|shard| format!("shard {} of {}", shard.number, shard.count)),
            errors: report.errors.iter().map(|fault| texts.add(&describe(fault))).collect(),
            unmet: report.unmet().map(|requirement| texts.line(&requirement.to_string())).collect(),
            rows: rows(&scores(report), &mut texts),
            results: report.results.iter().map(|record| outcome(record, &mut texts)).collect(),
            texts: texts.into_table(),
        }
    }
}

fn describe(fault: &Fault) -> String {
    fault.place().map_or_else(|| fault.message.clone(), |place| format!("{place}: {}", fault.message))
}

fn rows(scores: &[Score], texts: &mut Texts) -> Vec<Row> {
    let (mut rows, mut positions) = (Vec::new(), HashMap::new());
    for score in scores {
        let &Score { author, problem, verdict, is_as_expected: passed, accepted, judged, .. } = score;
        let position = *positions.entry(author).or_insert_with(|| {
            rows.push(Row { author: texts.line(author), points: 0.0, cells: Vec::new() });
            rows.len() - 1
        });
        let row = &mut rows[position];
        row.points = sum_points([row.points, score.points].into_iter());
        row.cells.push(Cell { problem: texts.line(problem), verdict, passed, accepted, judged });
    }
    rows
}

fn outcome(record: &Record, texts: &mut Texts) -> Outcome {
    let least_share = if record.verdict == Verdict::TimeLimit { 1.0 } else { 0.0 };
    Outcome {
        author: texts.line(&record.author),
        problem: texts.line(&record.problem),
        solution: texts.line(&record.solution),
        place: texts.line(&record.place()),
        name: record.name.as_ref().map(|name| texts.line(name)),
        verdict: record.verdict,
        failed: record.is_failure(),
        share: record.charged_ms().map(|ms| (ms / record.time_limit_ms).max(least_share) as f32),
        time: record.charged_ms().map(|ms| texts.add(&time_ms(ms))),
        limit: texts.add(&time_ms(record.time_limit_ms)),
        memory: record.memory_kib.map(|kib| texts.add(&ByteSize(kib.saturating_mul(1024)).to_string())),
        message: record.message.as_ref().map(|message| texts.add(message)),
        stderr: record.stderr.as_ref().map(|stderr| texts.add(stderr)),
        evidence: record.detail.as_ref().map(|detail| evidence(record, detail, texts)),
    }
}

fn evidence(record: &Record, detail: &Detail, texts: &mut Texts) -> Evidence {
    let mut answer = |value: &Option<Value>| match value.as_ref().filter(|_| detail.diff.is_empty())? {
        Value::Str(text) => (!text.is_empty()).then(|| texts.add(text)),
        value => Some(texts.add(&value.to_string())),
    };
    Evidence {
        expected: answer(&record.expected),
        actual: answer(&record.actual),
        input: texts.block(&detail.input),
        diff: detail.diff.iter().map(|line| diff_row(line, texts)).collect(),
        dialogue: texts.block(&detail.dialogue),
        stdout: detail.stdout.as_ref().map(|stdout| texts.add(stdout)),
        rerun: detail.rerun.as_ref().map(|command| texts.line(command)),
    }
}

fn diff_row(line: &DiffLine, texts: &mut Texts) -> DiffRow {
    let spans = line.spans.iter().map(|span| (texts.line(&span.text), span.differs)).collect();
    (line.side, texts.line(&line.label), spans)
}
