//! What the judge talks about: values, problems, cases and verdicts. No I/O.

mod case;
mod constants;
mod contest;
mod define;
mod execution;
mod expectation;
mod grader;
mod group;
mod interface;
mod language;
mod limits;
pub mod literal;
mod name;
mod named_files;
mod native;
mod plan;
mod problem;
mod record;
mod report;
mod score;
mod scoring;
mod signature;
mod signature_values;
mod solver;
mod source_rules;
mod student;
mod timing;
mod tool;
mod unshipped;
mod verdict;
pub mod wire;

pub use case::{Answer, Case, Input, Slot, Text};
pub use constants::{Constants, SubmissionSettings};
pub use contest::ContestEntry;
pub use define::Define;
pub use execution::{Execution, Output, OutputFile, Status, Stop};
pub use expectation::{Demand, Expectation, TimeBound};
pub use grader::Graders;
pub use group::{Credit, TestGroup};
pub use interface::Interface;
pub use language::{LanguageSettings, LanguageTables};
pub use limits::{Limits, parse_duration, parse_size};
pub use name::{is_common_name, is_letter, name_key, slug, snake_case};
pub use named_files::NamedFiles;
pub use plan::{Plan, PlannedSolution, Shard, Task};
pub use problem::{
    AnswerOrder, Checker, Comparison, DeclaredSolution, Mode, Problem, Suite, parse_tolerance,
};
pub use record::{Detail, DiffLine, Record, Requirement, Side, Span, Streams, SubTest, milliseconds};
pub use report::{CaseKey, Exit, Report, ReportedError, ShardStamp, Summary, WholeInput, Workload};
pub use score::{
    GroupScore, SCORE_TOLERANCE, ScoreDemand, SolutionScore, WantedScore, parse_points, round_points,
};
pub use scoring::{
    Aggregation, GraderFlags, Grading, GroupGrader, GroupMember, GroupScoring, ScoreMode, Scoring, Scorings,
    VerdictMode,
};
pub use signature::{Param, Signature};
pub use signature_values::MethodCall;
pub use solver::{Rule, Solver};
pub use source_rules::{LanguageRule, RuledLanguage, SourceRules};
pub use student::{AssignedProblem, ClassList, ListedStudent, Makefile, StudentFile, StudentProgram};
pub use timing::Timing;
pub use tool::{Protocol, Tool, ToolExpectation, ToolTest, WorkingFolder};
pub use unshipped::{GeneratorCall, UnshippedTests};
pub use verdict::Verdict;

pub use crate::schema::{MAX_NESTING, Type, Value};
