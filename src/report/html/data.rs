//! What the page's script reads. Values are spelled here, since a script would round a 64-bit integer.

use std::collections::HashMap;

use bytesize::ByteSize;
use serde::Serialize;

use super::texts::{TextId, TextTable};
use crate::model::{Detail, DiffLine, GroupScore, Record, Report, Side, Summary, Value, Verdict};
use crate::report::grade::{Grade, grades, sum_points};
use crate::report::score_table::{ScoreRow, ScoreTable, spell_score};
use crate::text::time_ms;

#[derive(Serialize)]
pub struct PageData {
    summary: Summary,
    wall: String,
    shard: Option<String>,
    errors: Vec<TextId>,
    unmet: Vec<TextId>,
    rows: Vec<MatrixRow>,
    scores: Vec<PageScores>,
    results: Vec<PageResult>,
    texts: Vec<String>,
}

/// An author's row of the matrix.
#[derive(Serialize)]
struct MatrixRow {
    author: TextId,
    points: f64,
    cells: Vec<MatrixCell>,
}

#[derive(Serialize)]
struct MatrixCell {
    problem: TextId,
    verdict: Verdict,
    passed: bool,
    accepted: usize,
    cases: usize,
}

/// A scored problem's solutions by groups.
#[derive(Serialize)]
struct PageScores {
    problem: TextId,
    headings: Vec<TextId>,
    rows: Vec<PageScoreRow>,
}

#[derive(Serialize)]
struct PageScoreRow {
    name: TextId,
    groups: Vec<PageGroupScore>,
    score: String,
}

#[derive(Serialize)]
struct PageGroupScore {
    verdict: Verdict,
    score: String,
}

#[derive(Serialize)]
struct PageResult {
    author: TextId,
    problem: TextId,
    solution: TextId,
    place: TextId,
    name: Option<TextId>,
    verdict: Verdict,
    failed: bool,
    /// Its time, where the limit is 1. A run that the clock stopped is at the limit, however idle it was.
    share: Option<f32>,
    time: Option<TextId>,
    limit: TextId,
    memory: Option<TextId>,
    message: Option<TextId>,
    stderr: Option<TextId>,
    #[serde(flatten)]
    evidence: Option<Evidence>,
}

#[derive(Serialize)]
struct Evidence {
    input: Option<TextId>,
    subtest: Option<TextId>,
    diff: Vec<DiffRow>,
    /// The answers, where there is no diff to show them.
    expected: Option<TextId>,
    actual: Option<TextId>,
    dialogue: Option<TextId>,
    stdout: Option<TextId>,
    rerun: Option<TextId>,
}

/// Its side, its label, and its spans with whether each differs.
type DiffRow = (Side, TextId, Vec<(TextId, bool)>);

impl PageData {
    pub fn of(report: &Report) -> Self {
        let mut texts = TextTable::default();
        let grades = grades(report);
        Self {
            summary: report.summary,
            wall: time_ms(report.summary.wall_ms),
            shard: report.shard.as_ref().map(|shard| format!("shard {} of {}", shard.number, shard.count)),
            errors: report.errors.iter().map(|error| texts.add(&error.to_string())).collect(),
            unmet: report.unmet().map(|requirement| texts.line(&requirement.to_string())).collect(),
            rows: rows(&grades, &mut texts),
            scores: ScoreTable::all(&grades).iter().map(|table| page_scores(table, &mut texts)).collect(),
            results: report.results.iter().map(|record| page_result(record, &mut texts)).collect(),
            texts: texts.into_table(),
        }
    }
}

fn rows(grades: &[Grade], texts: &mut TextTable) -> Vec<MatrixRow> {
    let (mut rows, mut positions) = (Vec::new(), HashMap::new());
    for grade in grades {
        let &Grade { author, problem, verdict, is_as_expected: passed, accepted, cases, .. } = grade;
        let position = *positions.entry(author).or_insert_with(|| {
            rows.push(MatrixRow { author: texts.line(author), points: 0.0, cells: Vec::new() });
            rows.len() - 1
        });
        let row = &mut rows[position];
        row.points = sum_points([row.points, grade.points]);
        row.cells.push(MatrixCell { problem: texts.line(problem), verdict, passed, accepted, cases });
    }
    rows
}

fn page_scores(table: &ScoreTable, texts: &mut TextTable) -> PageScores {
    let group = |group: &GroupScore| PageGroupScore {
        verdict: group.verdict,
        score: spell_score(group.score, group.complete),
    };
    let row = |ScoreRow { name, score, .. }: &ScoreRow| PageScoreRow {
        name: texts.line(name),
        groups: score.groups.iter().map(group).collect(),
        score: spell_score(score.score, score.complete),
    };
    PageScores {
        rows: table.rows.iter().map(row).collect(),
        problem: texts.line(table.problem),
        headings: table.headings.iter().map(|heading| texts.line(heading)).collect(),
    }
}

fn page_result(record: &Record, texts: &mut TextTable) -> PageResult {
    let least_share = if record.verdict == Verdict::TimeLimit { 1.0 } else { 0.0 };
    PageResult {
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

fn evidence(record: &Record, detail: &Detail, texts: &mut TextTable) -> Evidence {
    let mut answer = |value: &Option<Value>| match value {
        _ if !detail.diff.is_empty() => None,
        None => None,
        Some(Value::Str(text)) if text.is_empty() => None,
        Some(Value::Str(text)) => Some(texts.add(text)),
        Some(value) => Some(texts.add(&value.to_string())),
    };
    Evidence {
        expected: answer(&record.expected),
        actual: answer(&record.actual),
        input: texts.block(&detail.input),
        subtest: detail
            .sub_test
            .as_ref()
            .and_then(|sub_test| texts.block(&[&[sub_test.title() + ":"], &sub_test.input[..]].concat())),
        diff: detail.diff.iter().map(|line| diff_row(line, texts)).collect(),
        dialogue: texts.block(&detail.dialogue),
        stdout: detail.stdout.as_ref().map(|stdout| texts.add(stdout)),
        rerun: detail.rerun.as_ref().map(|command| texts.line(command)),
    }
}

fn diff_row(line: &DiffLine, texts: &mut TextTable) -> DiffRow {
    let spans = line.spans.iter().map(|span| (texts.line(&span.text), span.differs)).collect();
    (line.side, texts.line(&line.label), spans)
}
