//! What the page's script reads. Values are spelled here, since a script would round a 64-bit integer.

use std::collections::HashMap;

use bytesize::ByteSize;
use serde::Serialize;

use super::names::ShortNames;
use super::texts::{TextId, TextTable};
use crate::model::{Detail, DiffLine, GroupScore, Record, Report, Side, Summary, Value, Verdict};
use crate::report::feedback::InputIndex;
use crate::report::grade::{Grade, grades};
use crate::report::gradebook::{Gradebook, GradebookRow, out_of};
use crate::report::score_table::{ScoreRow, ScoreTable, spell_score};
use crate::text::time_ms;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageData {
    summary: Summary,
    wall: String,
    shard: Option<String>,
    is_class: bool,
    /// How many students' work is missing in part or could not be read.
    incomplete: usize,
    verdicts: Vec<(Verdict, &'static str)>,
    errors: Vec<TextId>,
    unmet: Vec<TextId>,
    problems: Vec<TextId>,
    rows: Vec<MatrixRow>,
    scores: Vec<PageScores>,
    cases: Vec<PageCase>,
    results: Vec<PageResult>,
    texts: Vec<String>,
}

/// An author's row of the matrix.
#[derive(Serialize)]
struct MatrixRow {
    author: TextId,
    points: f64,
    /// With the maximum.
    total: String,
    notes: Vec<TextId>,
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

/// What all the results of one case share.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageCase {
    problem: TextId,
    place: TextId,
    /// Its name, or else what tells its place from the others'.
    title: TextId,
    hidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    whole_input: Option<TextId>,
    /// How much of the input even that leaves out.
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<String>,
}

#[derive(Serialize)]
struct PageResult {
    author: TextId,
    solution: TextId,
    /// A position among the cases.
    case: usize,
    verdict: Verdict,
    failed: bool,
    /// Its time, where the limit is 1. A run that the clock stopped is at the limit, however idle it was.
    share: Option<f32>,
    /// CPU time, unless it was idle or has none.
    time: Option<TextId>,
    cpu: Option<TextId>,
    wall: Option<TextId>,
    idle: bool,
    limit: TextId,
    memory: Option<TextId>,
    message: Option<TextId>,
    stderr: Option<TextId>,
    #[serde(flatten)]
    evidence: Option<Evidence>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Evidence {
    input: Option<TextId>,
    subtest: Option<TextId>,
    subtest_line: Option<usize>,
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
        let gradebook = Gradebook::new(report, &grades);
        let authors = ShortNames::of(grades.iter().map(|grade| (grade.problem, grade.author)));
        let (cases, positions) = cases(report, &mut texts);
        let results = report.results.iter().zip(positions);
        Self {
            summary: report.summary,
            wall: time_ms(report.summary.wall_ms),
            shard: report.shard.as_ref().map(|shard| format!("shard {} of {}", shard.number, shard.count)),
            is_class: report.class.is_some(),
            incomplete: report.incomplete().count(),
            verdicts: Verdict::ALL.map(|verdict| (verdict, verdict.meaning())).into(),
            errors: report.errors.iter().map(|error| texts.add(&error.to_string())).collect(),
            unmet: report.unmet().map(|requirement| texts.line(&requirement.to_string())).collect(),
            problems: gradebook.problems.iter().map(|problem| texts.line(problem)).collect(),
            rows: gradebook.rows.iter().map(|row| matrix_row(row, &authors, &mut texts)).collect(),
            scores: ScoreTable::all(&grades).iter().map(|table| page_scores(table, &mut texts)).collect(),
            cases,
            results: results.map(|(record, case)| page_result(record, case, &authors, &mut texts)).collect(),
            texts: texts.into_table(),
        }
    }
}

fn matrix_row(row: &GradebookRow, authors: &ShortNames, texts: &mut TextTable) -> MatrixRow {
    let cell = |&&Grade { problem, verdict, is_as_expected: passed, accepted, cases, .. }: &&Grade| {
        MatrixCell { problem: texts.line(problem), verdict, passed, accepted, cases }
    };
    MatrixRow {
        cells: row.grades.iter().map(cell).collect(),
        author: texts.line(authors.get(row.author)),
        points: row.points(),
        total: out_of(row.points(), row.max_points),
        notes: row.notes.iter().map(|note| texts.line(note)).collect(),
    }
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

/// Each case once, and the position of each result's case.
fn cases<'a>(report: &'a Report, texts: &mut TextTable) -> (Vec<PageCase>, Vec<usize>) {
    let inputs = InputIndex::of(report);
    let files =
        ShortNames::within_problems(report.results.iter().map(|record| (&*record.problem, &*record.file)));
    let (mut cases, mut known) = (Vec::new(), HashMap::new());
    let position = |record: &'a Record| {
        let Record { problem, file, name, hidden, .. } = record;
        *known.entry(record.case_key()).or_insert_with(|| {
            let short_place = || record.place().replacen(file, files.get(file), 1);
            let input = inputs.get(record);
            cases.push(PageCase {
                problem: texts.line(problem),
                place: texts.line(&record.place()),
                title: texts.line(&name.clone().unwrap_or_else(short_place)),
                hidden: *hidden,
                whole_input: input.map(|input| texts.add(&input.text)),
                left_out: input
                    .filter(|input| input.left_out > 0)
                    .map(|input| ByteSize(input.left_out as u64).to_string()),
            });
            cases.len() - 1
        })
    };
    let positions = report.results.iter().map(position).collect();
    (cases, positions)
}

fn page_result(record: &Record, case: usize, authors: &ShortNames, texts: &mut TextTable) -> PageResult {
    let least_share = if record.verdict == Verdict::TimeLimit { 1.0 } else { 0.0 };
    let mut time = |ms: Option<f64>| ms.map(|ms| texts.add(&time_ms(ms)));
    PageResult {
        time: time(if record.was_idle() { record.time_ms } else { record.charged_ms() }),
        cpu: time(record.cpu_ms),
        wall: time(record.time_ms),
        idle: record.was_idle(),
        author: texts.line(authors.get(&record.author)),
        solution: texts.line(&record.solution),
        case,
        verdict: record.verdict,
        failed: record.is_failure(),
        share: record.charged_ms().map(|ms| (ms / record.time_limit_ms).max(least_share) as f32),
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
        subtest_line: detail.sub_test.as_ref().map(|sub_test| sub_test.line),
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
