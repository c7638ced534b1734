//! A local judge for programming contests.
//!
//! Most people want the `judge` command. This library lets a crate register its own Rust functions as
//! problems, and get that whole command line for them:
//!
//! ```no_run
//! use casejudge::{Judge, Solver};
//!
//! fn sum(values: Vec<i32>) -> i64 {
//!     values.into_iter().map(i64::from).sum()
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Judge::new().solver(Solver::new("Sum", "long sum(int[] values)", sum)).main()
//! }
//! ```

mod bless;
mod check;
mod cli;
mod diag;
mod edit;
mod engine;
mod explain;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod generate;
mod import;
mod listen;
mod load;
mod model;
mod package;
mod parallel;
mod paths;
mod plan;
#[allow(unsafe_code, reason = "starting and confining processes takes system calls")]
mod process;
mod program;
mod report;
mod schema;
mod score;
mod solvers;
mod stress;
mod students;
mod text;
mod time_limit;
mod watch;
mod workspace;

use std::path::Path;
use std::process::ExitCode;

pub use model::Solver;

/// The judge, with the problems that it solves by itself.
///
/// It runs solvers and solutions by starting its own executable again, so call [`Judge::main`] or
/// [`Judge::test`] first thing in `main`, and register the same solvers every time.
#[derive(Debug, Default)]
#[must_use]
pub struct Judge {
    solvers: Vec<Solver>,
}

impl Judge {
    /// A judge with no solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// A judge that solves SkipStones, FoxAndGo3 and SlideGame.
    pub fn with_built_ins() -> Self {
        Self { solvers: solvers::all() }
    }

    /// Adds a problem with its solver.
    pub fn solver(mut self, solver: Solver) -> Self {
        self.solvers.push(solver);
        self
    }

    /// Runs the `judge` command line on this process's arguments.
    #[must_use]
    pub fn main(self) -> ExitCode {
        self.serve_if_started_by_a_judge();
        cli::main(&self.solvers)
    }

    /// Judges the cases under a path, as the `main` of a test that has `harness = false`.
    ///
    /// To `cargo test` and cargo-nextest this is one test, named `cases`.
    #[must_use]
    pub fn test(self, cases: impl AsRef<Path>) -> ExitCode {
        self.serve_if_started_by_a_judge();
        cli::test(&self.solvers, cases.as_ref())
    }

    fn serve_if_started_by_a_judge(&self) {
        process::serve_if_keeper();
        engine::serve_if_worker(&self.solvers);
    }
}
