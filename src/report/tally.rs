//! The count of a run's results and errors, and the exit code that follows from it.
//!
//! The summary, every report and `judge merge` all come from this one count, so they cannot disagree.

use std::collections::HashSet;
use std::time::Duration;

use crate::diag::Diagnostic;
use crate::model::{
    ClassList, Exit, Record, Report, ReportedError, Requirement, Scorings, ShardStamp, SolutionScore,
    Summary, Verdict, WholeInput, Workload, milliseconds,
};
use crate::score::{self, AskGrader};

/// What a run has found so far.
#[derive(Debug, Default)]
pub struct Tally {
    pub records: Vec<Record>,
    /// Passed cases that were counted and not kept.
    pub unlisted: usize,
    pub errors: Vec<ReportedError>,
    pub requirements: Vec<Requirement>,
    pub planned: Vec<Workload>,
    pub scorings: Scorings,
    pub scores: Vec<SolutionScore>,
    pub class: Option<ClassList>,
    pub inputs: Vec<WholeInput>,
    /// Whether every case of the run has its record. Only then is a requirement that none met unmet.
    pub is_whole: bool,
    /// Whether the whole run, of which this may be a shard, has a case that is not skipped.
    pub has_work: bool,
    pub shard: Option<ShardStamp>,
    /// The signal that cut the run short.
    pub interrupted: Option<i32>,
}

impl Tally {
    /// Counts a record, but of those that pass one after another keeps only the slowest: enough for a
    /// summary, though not for a matrix or a report.
    pub fn add_briefly(&mut self, record: Record) {
        match self.records.last_mut() {
            Some(last) if last.allowed && record.allowed => {
                self.unlisted += 1;
                if record.charged_ms() > last.charged_ms() {
                    *last = record;
                }
            }
            _ => self.records.push(record),
        }
    }

    pub fn total(&self) -> usize {
        self.records.len() + self.unlisted
    }

    pub fn note(&mut self, diagnostic: &Diagnostic) {
        if diagnostic.is_error() {
            self.errors.push(diagnostic.into());
        }
    }

    /// Scores the solutions of the problems in `scorings`, and returns what is wrong with how those are scored.
    pub fn score(&mut self, ask_grader: &mut AskGrader) -> Vec<Diagnostic> {
        if self.scorings.is_empty() {
            return Vec::new();
        }
        // A shard speaks only of the solutions that it has judged.
        let judged: HashSet<_> =
            self.records.iter().map(|record| (&record.problem, &record.solution)).collect();
        let is_here =
            |work: &&Workload| self.shard.is_none() || judged.contains(&(&work.problem, &work.solution));
        let solutions = self.planned.iter().filter(is_here);
        let mut scored =
            score::score_run(&self.scorings, solutions, &self.records, &mut self.requirements, ask_grader);
        self.scores.append(&mut scored.scores);
        scored.errors
    }

    pub fn finish(mut self, wall: Duration) -> (Report, Exit) {
        if self.is_whole {
            for requirement in &mut self.requirements {
                requirement.met.get_or_insert(false);
            }
        }
        let passed = self.unlisted + self.records.iter().filter(|record| record.allowed).count();
        let failed = self.records.iter().filter(|record| record.is_failure()).count();
        let unmet = self.requirements.iter().filter(|requirement| requirement.met == Some(false)).count();
        let judge_failed = self.records.iter().any(|record| record.verdict == Verdict::JudgeError);
        // A run with fewer cases than shards leaves some shards empty.
        let has_run = passed + failed > 0 || (self.shard.is_some() && self.has_work);
        let lacks_work = self.class.iter().flat_map(ClassList::incomplete).next().is_some();
        let exit = match self.interrupted {
            Some(signal) => Exit::Interrupted(signal),
            None if !self.errors.is_empty() || !(has_run || lacks_work) || judge_failed => Exit::Untrusted,
            None if failed > 0 || unmet > 0 || lacks_work => Exit::Failed,
            None => Exit::Passed,
        };
        let summary = Summary {
            total: self.total(),
            passed,
            failed,
            skipped: self.total() - passed - failed,
            errors: self.errors.len(),
            unmet,
            wall_ms: milliseconds(wall),
            exit_code: exit.code(),
        };
        // `merge` can run no grader, so a shard's own score stands where it takes one.
        self.scorings.retain(|_, whole| self.shard.is_some() && !whole.has_custom_grader());
        let report = Report {
            version: Report::VERSION,
            summary,
            results: self.records,
            errors: self.errors,
            expectations: self.requirements,
            planned: self.planned,
            scores: self.scores,
            class: self.class,
            inputs: self.inputs,
            scoring: self.scorings,
            shard: self.shard,
        };
        (report, exit)
    }
}

impl From<&Diagnostic> for ReportedError {
    fn from(diagnostic: &Diagnostic) -> Self {
        Self {
            file: diagnostic.file.as_ref().map(|file| file.to_string_lossy().into_owned()),
            line: diagnostic.line(),
            column: diagnostic.place.as_ref().map(|place| place.column),
            message: diagnostic.summary(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::diag::Source;
    use crate::model::{Aggregation, Case, Expectation, GroupMember, GroupScoring, Input, ListedStudent};

    /// Verdicts by their codes, for a solution that is meant to get `declared`.
    fn tally(codes: &str, declared: &[Verdict]) -> Tally {
        let case = Case::new(Path::new("a").into(), Input::Args(Vec::new()), None);
        let expectation =
            if declared.is_empty() { Expectation::default() } else { Expectation::any_of(declared.to_vec()) };
        let records = codes.split_whitespace().map(|code| {
            let allowed = expectation.permits(&case, code.parse().unwrap());
            let record = serde_json::json!({
                "problem": "P", "solution": "s", "author": "s", "file": "a", "verdict": code, "allowed": allowed,
                "points": 1.0, "time_limit_ms": 1000.0, "index": 0,
            });
            serde_json::from_value(record).unwrap()
        });
        Tally { records: records.collect(), is_whole: true, ..Tally::default() }
    }

    fn second_shard() -> ShardStamp {
        ShardStamp { number: 2, count: 2, total: 1, run: String::new(), undivided: Vec::new() }
    }

    fn code(tally: Tally) -> u8 {
        let (report, exit) = tally.finish(Duration::ZERO);
        assert_eq!(report.summary.exit_code, exit.code());
        exit.code()
    }

    #[test]
    fn only_a_run_with_a_pass_and_nothing_wrong_exits_zero() {
        for (codes, expected) in [("AC", 0), ("AC SKIP", 0), ("", 2), ("SKIP", 2), ("AC JE", 2), ("WA JE", 2)]
        {
            assert_eq!(code(tally(codes, &[])), expected, "{codes}");
        }
        for failure in ["WA", "TLE", "MLE", "OLE", "RE", "CE"] {
            assert_eq!(code(tally(failure, &[])), 1);
            assert_eq!(code(tally(&format!("AC {failure} AC"), &[])), 1);
        }
    }

    #[test]
    fn an_error_outranks_a_failure_and_a_signal_outranks_both() {
        let noted = |codes, diagnostic| {
            let mut tally = tally(codes, &[]);
            tally.note(&diagnostic);
            tally
        };
        assert_eq!(code(noted("AC", Diagnostic::warning(""))), 0);
        assert_eq!(code(noted("AC", Diagnostic::error(""))), 2);
        assert_eq!(code(noted("WA", Diagnostic::error(""))), 2);
        assert_eq!(code(Tally { interrupted: Some(2), ..noted("WA", Diagnostic::error("")) }), 130);
        assert_eq!(code(Tally { interrupted: Some(15), ..tally("AC", &[]) }), 143);
    }

    #[test]
    fn a_declared_verdict_passes_and_must_occur() {
        assert_eq!(code(tally("AC WA", &[Verdict::WrongAnswer])), 0);
        assert_eq!(code(tally("WA RE", &[Verdict::WrongAnswer])), 1);
        assert_eq!(code(tally("JE", &[Verdict::JudgeError])), 2);
        let requiring = |met, is_whole| {
            let requirement = Requirement { expected: "WA".into(), met, ..Requirement::default() };
            code(Tally { requirements: vec![requirement], is_whole, ..tally("AC", &[]) })
        };
        assert_eq!([requiring(Some(true), true), requiring(None, true), requiring(None, false)], [0, 1, 0]);
    }

    #[test]
    fn a_student_whose_work_is_missing_or_refused_fails_the_run() {
        let with_student = |codes, missing: &[&str], refused| {
            let missing = missing.iter().map(|&problem| problem.into()).collect();
            let students = vec![ListedStudent { name: "s".into(), missing, refused, notes: Vec::new() }];
            code(Tally { class: Some(ClassList { problems: Vec::new(), students }), ..tally(codes, &[]) })
        };
        assert_eq!([with_student("AC", &[], false), with_student("AC", &["P"], false)], [0, 1]);
        assert_eq!([with_student("AC", &[], true), with_student("", &["P"], false)], [1, 1]);
        assert_eq!([with_student("JE", &["P"], false), with_student("", &[], false)], [2, 2]);
    }

    #[test]
    fn an_empty_shard_passes_only_if_the_run_has_work() {
        let shard = Some(second_shard());
        assert_eq!(code(Tally { shard: shard.clone(), has_work: true, ..Tally::default() }), 0);
        assert_eq!(code(Tally { shard, ..Tally::default() }), 2);
        assert_eq!(code(Tally { has_work: true, ..Tally::default() }), 2);
    }

    #[test]
    fn a_shard_scores_only_what_it_judged_and_hands_on_the_rules() {
        let planned = |solution: &str| Workload {
            problem: "P".into(),
            solution: solution.into(),
            author: solution.into(),
            cases: 1,
            points: 1.0,
        };
        let members = vec![GroupMember::Cases(1)];
        let whole = GroupScoring {
            members,
            range: (None, Some(0.5)),
            ..GroupScoring::new("", None, Aggregation::Sum)
        };
        let scored = |shard| {
            let (planned, scorings) = (["s", "t"].map(planned).into(), [("P".into(), whole.clone())].into());
            let mut tally = Tally { planned, scorings, shard, ..tally("AC", &[]) };
            assert_eq!(tally.score(&mut |_| Err(Vec::new())).len(), 1);
            let (report, _) = tally.finish(Duration::ZERO);
            (Vec::from_iter(report.scores.iter().map(|score| score.score)), report.scoring.len())
        };
        assert_eq!(scored(None), (vec![1.0, 0.0], 0));
        assert_eq!(scored(Some(second_shard())), (vec![1.0], 1));
    }

    #[test]
    fn the_report_tells_what_went_wrong_to_those_who_read_it() {
        let requirement = |met| Requirement { expected: format!("{met:?}"), met, ..Requirement::default() };
        let mut tally =
            Tally { requirements: [Some(true), None].map(requirement).into(), ..tally("AC", &[]) };
        tally.note(&Diagnostic::error("").at_line(&Source::new("a.toml", "\n\n".into()), 2));
        let (mut report, _) = tally.finish(Duration::ZERO);
        assert_eq!(Vec::from_iter(report.unmet().map(|unmet| &unmet.expected)), ["None"]);
        assert_eq!(report.errors[0].place().unwrap(), "a.toml:2:1");
        for (code, is_interrupted) in [(0, false), (2, false), (130, true)] {
            report.summary.exit_code = code;
            assert_eq!(report.is_interrupted(), is_interrupted);
        }
    }

    #[test]
    fn the_counts_add_up() {
        let (whole, mut brief) = (tally("AC AC AC WA JE AC SKIP", &[]), Tally::default());
        for (record, time) in whole.records.iter().cloned().zip([1.0, 3.0, 2.0, 0.0, 0.0, 0.0, 0.0]) {
            brief.add_briefly(Record { time_ms: Some(time), ..record });
        }
        assert_eq!((brief.records.len(), brief.records[0].time_ms), (5, Some(3.0)));
        for summary in [whole, brief].map(|tally| tally.finish(Duration::ZERO).0.summary) {
            assert_eq!((summary.total, summary.passed, summary.failed, summary.skipped), (7, 4, 2, 1));
        }
    }
}
