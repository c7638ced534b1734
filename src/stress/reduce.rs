//! Shrinks a finding with real runs, within a time budget.

use std::time::{Duration, Instant};

use super::generator::Generator;
use super::panel::{Culprit, Finding, Hearing, Outcome, Panel, Seat, case_of};
use super::schedule::Ticket;
use super::search::Found;
use super::shrink::{Halted, Probe, shrink_args, shrink_text};
use super::source::{Source, text_of};
use super::tree;
use crate::model::{Input, Status, Value, Verdict};
use crate::process;

pub struct Reduced {
    pub finding: Finding,
    /// Whether every step was tried; if not, time ran out or the user interrupted.
    pub is_complete: bool,
}

/// `progress` sees each smaller input that still fails.
pub fn reduce(
    panel: &Panel,
    source: &Source,
    seat: &mut Seat,
    found: &Found,
    budget: Duration,
    progress: &dyn Fn(&Input),
) -> Reduced {
    let first = &found.finding;
    let hearing =
        if first.evaluation.verdict == Verdict::TimeLimit { Hearing::Stretched } else { Hearing::Quick };
    let mut reducer = Reducer {
        panel,
        seat,
        hearing,
        best: first.clone(),
        has_shrunk: false,
        deadline: Instant::now() + budget,
        progress,
    };
    let is_complete = reducer.shrink(source, found.ticket).is_ok();
    if hearing == Hearing::Stretched && reducer.has_shrunk {
        // What is shown and saved needs the real limit, and the reference's answer.
        match panel.judge(reducer.seat, case_of(reducer.best.case.input.clone()), None, Hearing::Full) {
            Ok(Outcome::Failed(finding)) if finding.culprit == Culprit::Solution => reducer.best = *finding,
            Ok(_) => reducer.best = first.clone(),
            Err(_interrupted) => {}
        }
    }
    Reduced { finding: reducer.best, is_complete }
}

struct Reducer<'a, 'r> {
    panel: &'a Panel<'a>,
    seat: &'a mut Seat<'r>,
    hearing: Hearing,
    best: Finding,
    has_shrunk: bool,
    deadline: Instant,
    progress: &'a dyn Fn(&Input),
}

impl Reducer<'_, '_> {
    fn shrink(&mut self, source: &Source, ticket: Ticket) -> Result<(), Halted> {
        let space = match source {
            Source::Drawn(space) => Some(space),
            Source::Generated(generator, space) => {
                self.regenerate(generator, ticket)?;
                space.as_ref()
            }
        };
        match (self.best.case.input.clone(), space) {
            (Input::Args(args), Some(space)) => shrink_args(space, args, self),
            (text @ Input::Text(_), _) if self.panel.has_validator() => shrink_text(text_of(&text), self),
            _ => Ok(()),
        }
    }

    /// Asks the generator for small sizes, under several seeds each, until one of them fails.
    fn regenerate(&mut self, generator: &Generator, found: Ticket) -> Result<(), Halted> {
        let cost = |input: &Input| (text_of(input).len(), tree::cost(input.args()));
        let mut size = 1;
        while size <= found.size && !self.has_shrunk {
            let seeds = if size <= 8 { 12 } else { 4 };
            for seed in (0..seeds).map(|offset| found.seed ^ offset) {
                self.check_time()?;
                if let Ok(input) = generator.generate(self.seat.runner, Ticket { seed, size })
                    && cost(&input) < cost(&self.best.case.input)
                {
                    self.take_if_failing(input);
                }
            }
            size += size.div_ceil(4);
        }
        Ok(())
    }

    /// A candidate that troubles the validator, the reference or the checker is just not taken.
    fn take_if_failing(&mut self, input: Input) -> bool {
        if !matches!(self.panel.objection(self.seat, &input), Ok(None)) {
            return false;
        }
        match self.panel.judge(self.seat, case_of(input), None, self.hearing) {
            Ok(Outcome::Failed(finding)) if manner(&finding) == manner(&self.best) => {
                (self.progress)(&finding.case.input);
                (self.best, self.has_shrunk) = (*finding, true);
                true
            }
            _ => false,
        }
    }

    fn check_time(&self) -> Result<(), Halted> {
        if Instant::now() < self.deadline && process::interrupted().is_none() { Ok(()) } else { Err(Halted) }
    }
}

/// What two findings share if they fail in the same way.
fn manner(finding: &Finding) -> (Culprit, Verdict, Option<Status>) {
    let evaluation = &finding.evaluation;
    let crash = evaluation.run.as_ref().filter(|_| evaluation.verdict == Verdict::RuntimeError);
    (finding.culprit, evaluation.verdict, crash.map(|run| run.status))
}

impl Probe<[Value]> for Reducer<'_, '_> {
    fn fails(&mut self, args: &[Value]) -> bool {
        self.take_if_failing(Input::Args(args.to_vec()))
    }

    fn proceed(&self) -> Result<(), Halted> {
        self.check_time()
    }
}

impl Probe<str> for Reducer<'_, '_> {
    fn fails(&mut self, text: &str) -> bool {
        self.take_if_failing(Input::Text(text.to_owned().into()))
    }

    fn proceed(&self) -> Result<(), Halted> {
        self.check_time()
    }
}
