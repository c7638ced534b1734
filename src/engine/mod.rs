//! From a plan to verdicts.
//!
//! The engine knows only plain problems, whatever files they were read from. [`Engine::run`] carries out a whole
//! plan on every core, and every command gets each of its verdicts from one [`Evaluator`].

mod admission;
mod audit;
mod bless;
mod built_in;
mod built_plan;
mod causes;
mod checking;
mod data;
mod demands;
mod digest;
mod evaluation;
mod evaluator;
mod event;
mod graders;
mod halt;
mod hints;
mod interactive;
mod named_files;
mod passes;
mod reply;
mod schedule;
mod solution;
mod stamp;
mod tool;
mod validator;
mod verdict;
mod whole_inputs;

pub use audit::{illegal_files, missing_programs, test_tools, validate_cases};
pub use bless::Bless;
pub use built_in::serve_if_worker;
pub use built_plan::BuiltPlan;
pub use data::{any_has_answer, input_bytes};
pub use demands::{DemandId, MetDemands};
pub use evaluation::{Evaluation, RecordContext};
pub use evaluator::Evaluator;
pub use event::{Event, Judged};
pub use graders::CustomGraders;
pub use halt::Halt;
pub use interactive::judges_logs;
pub use schedule::KnownResults;
pub use solution::BuiltSolution;
pub use stamp::{fingerprint, stamp};
pub use tool::BuiltTool;
pub use validator::Validator;
pub use verdict::{Failure, failure_of};
pub use whole_inputs::WholeInputs;

use crate::process::Runner;
use crate::program::Builder;

/// What builds and runs programs: one runner for each job.
pub struct Engine {
    pub builder: Builder,
    pub runners: Vec<Runner>,
}

impl Engine {
    pub fn new(builder: Builder, jobs: usize) -> Self {
        Self { builder, runners: std::iter::repeat_with(Runner::new).take(jobs).collect() }
    }
}

/// How a plan is carried out.
#[derive(Debug, Clone, Copy, Default)]
pub struct Policy {
    /// Stop at the first failure.
    pub fail_fast: bool,
    /// Give each case a process of its own.
    pub fresh: bool,
    /// Show a solution's own output as it comes.
    pub echo: bool,
    pub bless: Option<Bless>,
}
