//! Running a package's own grader, which turns the results of a group's members into the group's.
//!
//! It runs after the cases, on the calling thread, so it is built only when it is first asked.

use std::collections::HashMap;

use super::Engine;
use super::halt::Halt;
use super::tool::BuiltTool;
use super::verdict::failure_of;
use crate::model::{Plan, Problem};
use crate::score::GraderCall;
use crate::text::cut_middle;

/// The custom graders of a plan's problems.
pub struct CustomGraders<'a> {
    engine: &'a mut Engine,
    plan: &'a Plan,
    /// By the problem's name; `None` for one that could not be built, which has been reported.
    built: HashMap<&'a str, Option<BuiltTool<'a>>>,
}

impl<'a> CustomGraders<'a> {
    pub fn new(engine: &'a mut Engine, plan: &'a Plan) -> Self {
        Self { engine, plan, built: HashMap::new() }
    }

    /// What the grader prints.
    pub fn ask(&mut self, call: GraderCall) -> Result<String, Halt> {
        let reported = || Halt::Errors(Vec::new());
        let mut problems = self.plan.suites.iter().map(|suite| &suite.problem);
        let problem = problems.find(|problem| problem.name == call.problem).ok_or_else(reported)?;
        self.build(problem)?;
        let grader = self.built[call.problem].as_ref().ok_or_else(reported)?;
        let limits = problem.limits_of(grader.tool);
        let run = grader.ask(&mut self.engine.runners[0], call.args, call.input.as_bytes(), limits)?;
        match failure_of(&run, &limits) {
            None => Ok(String::from_utf8_lossy(&run.stdout).into_owned()),
            Some(failure) => {
                let did = format!("{}\n{}", failure.message, cut_middle(&run.stderr, 1000));
                Err(grader.error(did.trim_end()))
            }
        }
    }

    fn build(&mut self, problem: &'a Problem) -> Result<(), Halt> {
        if self.built.contains_key(&*problem.name) {
            return Ok(());
        }
        let built = self.built.entry(&problem.name).or_default();
        if let Some(tool) = problem.custom_grader() {
            let Engine { builder, runners } = &mut *self.engine;
            *built = Some(BuiltTool::build(builder, &mut runners[0], tool, "grader")?);
        }
        Ok(())
    }
}
