//! The long inputs of the cases that failed, for the pages.
//!
//! A result shows only the start of its input, and the line that matters may come later. Each such input is kept once
//! for the whole run, so memory does not grow with the number of solutions.

use std::collections::BTreeSet;

use super::data::input_bytes;
use crate::explain;
use crate::model::{Case, Input, Interface, Output, Plan, Problem, Record, Task, WholeInput};
use crate::text::lossless;

/// How many bytes are kept of one input, and of all. The least is kept of each however many there are.
const MOST_OF_ONE: usize = 1 << 20;
const MOST_IN_ALL: usize = 16 << 20;
const LEAST_OF_ONE: usize = 8 << 10;

/// The positions of the suites and the cases whose inputs were cut.
#[derive(Default)]
pub struct WholeInputs(BTreeSet<(usize, usize)>);

impl WholeInputs {
    pub fn add(&mut self, plan: &Plan, task: Task, record: &Record) {
        // Every cut is marked so. An input that has the mark by itself is merely kept twice.
        if record.detail.iter().flat_map(|detail| &detail.input).any(|line| line.contains('…')) {
            self.0.insert((plan.solutions[task.solution].suite, task.case));
        }
    }

    pub fn read(self, plan: &Plan) -> Vec<WholeInput> {
        let limit = (MOST_IN_ALL / self.0.len().max(1)).clamp(LEAST_OF_ONE, MOST_OF_ONE);
        let read = |&(suite, case): &(usize, usize)| {
            whole_input(&plan.suites[suite].problem, &plan.suites[suite].cases[case], limit)
        };
        self.0.iter().filter_map(read).collect()
    }
}

fn whole_input(problem: &Problem, case: &Case, limit: usize) -> Option<WholeInput> {
    let bytes = match (&case.input, &problem.interface) {
        (Input::Args(args), Interface::Call(signature)) => Output::new(explain::spell_args(signature, args)),
        (input, _) => input_bytes(input, problem).ok()?,
    };
    let kept = &bytes[..bytes.len().min(limit)];
    Some(WholeInput {
        problem: problem.name.as_str().into(),
        file: case.file.to_string_lossy().into_owned(),
        line: case.line(),
        name: case.name.clone(),
        hidden: case.is_hidden,
        text: lossless(kept).into_owned(),
        left_out: bytes.len() - kept.len(),
    })
}
