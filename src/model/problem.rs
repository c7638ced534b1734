//! A problem: what its inputs are, and how its answers are judged.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{
    Case, ContestEntry, Define, Expectation, Graders, Interface, Limits, NamedFiles, Rule, Scoring,
    SourceRules, SubmissionSettings, TestGroup, Timing, Tool, UnshippedTests, Value, WorkingFolder, name_key,
};
use crate::schema::{Constraints, ExtraRule, Instance, Schema, Space, Violation};

/// A problem with every setting resolved.
#[derive(Debug, Clone, Default)]
pub struct Problem {
    pub name: String,
    pub interface: Interface,
    /// What stands in for standard input and output. No other interface has a use for it.
    pub named_files: NamedFiles,
    /// What a legal input is. A call always has one, and standard input where it has a `format`.
    pub schema: Option<Arc<Schema>>,
    pub rule: Option<Rule>,
    /// Narrower `params`, for drawn inputs only.
    pub generated: Constraints,
    /// Sentences of its statement that no constraint stands for.
    pub unread: Vec<String>,
    /// Integers and strings that its statement mentions, which are worth drawing.
    pub constants: Vec<Value>,
    pub has_built_in: bool,
    /// It comes with the judge, and this project has neither a table nor cases of its name.
    pub is_unused_built_in: bool,
    pub contest_entry: ContestEntry,
    /// Nothing declares it: it is only the name of a folder of cases.
    pub is_undeclared: bool,
    /// The file that declares it, if that is in a package.
    pub manifest: Option<PathBuf>,
    /// Set if its package lacks some of its tests.
    pub unshipped: Option<Arc<UnshippedTests>>,

    pub limits: Limits,
    pub comparison: Comparison,
    pub checker: Checker,
    /// How many more times a Kattis validator may have a solution run on one case.
    pub extra_passes: usize,
    /// Other answers than a case's own may be right.
    pub has_several_answers: bool,
    /// A setting gave it an interactor, though it is a call. That is an error only once this problem is
    /// judged, since a flag reaches every problem.
    pub has_misplaced_interactor: bool,
    /// How its time limit stands to its declared solutions' times, if it says.
    pub timing: Option<Timing>,
    /// The group of a case that names none, and of an input that is no case.
    pub default_group: Arc<TestGroup>,
    /// The groups that `judge.toml` declares, in its order.
    pub groups: Vec<Arc<TestGroup>>,
    /// Without one, a solution's points are those of the cases that it passes.
    pub scoring: Option<Scoring>,

    /// What runs when no `--solution` is given, in place of the built-in solver.
    pub solution: Option<PathBuf>,
    /// More solutions that run beside it.
    pub declared_solutions: Vec<DeclaredSolution>,
    pub reference: Option<PathBuf>,
    pub generator: Option<Tool>,
    /// An input is legal only if all of them accept it.
    pub validators: Vec<Tool>,

    pub source_rules: SourceRules,
    /// For its solutions, and not for its tools.
    pub defines: Vec<Define>,
    /// Holds a folder of files for each language, which are laid over a solution's own.
    pub include: Option<PathBuf>,
    pub submission_settings: SubmissionSettings,
    pub graders: Graders,
    /// What a solution finds in its working folder.
    pub working_folder: WorkingFolder,
}

impl Problem {
    /// The first constraint that the arguments break.
    pub fn check(&self, args: &[Value]) -> Result<(), Violation> {
        let Some(schema) = self.schema.as_ref().filter(|schema| !schema.is_text()) else { return Ok(()) };
        schema.check_args(args)?;
        self.rule.as_ref().map_or(Ok(()), |rule| rule.check(args).map_err(Violation::new))
    }

    /// The inputs that are drawn for it, if it has a schema. `cases` fill the gaps in that, and are mutated.
    pub fn space(&self, cases: &[Instance]) -> Option<Result<Space, Violation>> {
        let drawn = self.schema.as_ref()?.narrowed(self.generated.clone());
        let rule =
            self.rule.clone().map(|rule| Box::new(move |args: &[Value]| rule.check(args)) as ExtraRule);
        Some(match drawn {
            Ok(schema) => Space::new(&schema, rule, cases),
            Err(mistakes) => Err(Violation::new(mistakes[0].to_string())),
        })
    }

    /// The description of its standard input, if it has one.
    pub fn format(&self) -> Option<&Schema> {
        self.schema.as_deref().filter(|schema| schema.is_text())
    }

    /// The first thing that is wrong with this standard input.
    pub fn check_text(&self, text: &[u8]) -> Result<(), Violation> {
        self.format().map_or(Ok(()), |schema| schema.check_text(text).map(drop))
    }

    /// Whether a `WA` proves nothing, since other answers may be right and no program tells which.
    pub fn may_reject_right_answers(&self) -> bool {
        self.has_several_answers && self.checker.programs().is_empty() && self.interface.needs_answer()
    }

    /// The limits of a trusted program: generous, so that only a broken one meets them.
    pub fn tool_limits(&self) -> Limits {
        let time = (self.limits.time * 5).max(Duration::from_secs(3));
        let output = self.limits.output.max(Limits::default().output);
        Limits { time, memory: self.limits.memory.max(Some(2 << 30)), output }
    }

    /// A tool's own limits, or else the usual ones.
    pub fn limits_of(&self, tool: &Tool) -> Limits {
        tool.limits.unwrap_or_else(|| self.tool_limits())
    }

    /// Whether its time limit is to be worked out from its declared solutions' times.
    pub fn infers_time_limit(&self) -> bool {
        self.timing.as_ref().is_some_and(|timing| timing.inferred_from.is_some())
    }

    pub fn group_of<'a>(&'a self, case: &'a Case) -> &'a TestGroup {
        case.group.as_ref().unwrap_or(&self.default_group)
    }

    /// The declared group that a folder of this name holds.
    pub fn group_named(&self, name: &str) -> Option<&Arc<TestGroup>> {
        self.groups.iter().find(|group| name_key(&group.name) == name_key(name))
    }

    /// What a legal input of this group is.
    pub fn schema_of<'a>(&'a self, group: &'a TestGroup) -> Option<&'a Arc<Schema>> {
        group.schema.as_ref().or(self.schema.as_ref())
    }

    pub fn asks_for_tests(&self) -> bool {
        self.groups.iter().any(|group| group.asks_for_tests())
    }

    /// Whether it has groups with points, or a solution that is declared to get a score.
    pub fn is_scored(&self) -> bool {
        let mut demands = self.declared_solutions.iter().flat_map(|declared| &declared.expectation.0);
        self.scoring.is_some() || demands.any(|demand| demand.score.is_some())
    }

    pub fn custom_grader(&self) -> Option<&Tool> {
        self.scoring.as_ref()?.custom_grader.as_ref()
    }

    /// Every program that its settings name.
    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        let tools =
            self.checker.programs().iter().chain(self.interface.interactor()).chain(self.custom_grader());
        let generators = self.groups.iter().flat_map(|group| &group.generate).chain(&self.generator);
        let tools = tools.chain(generators).chain(&self.validators).map(|tool| &tool.path);
        let declared_solutions = self.declared_solutions.iter().map(|declared| &declared.path);
        let programs = tools.chain(declared_solutions).chain(&self.solution).chain(&self.reference);
        programs.map(PathBuf::as_path).chain(self.graders.files())
    }
}

/// A problem with its cases.
#[derive(Debug, Clone)]
pub struct Suite {
    pub problem: Problem,
    pub cases: Vec<Case>,
}

/// A solution whose verdicts are declared.
#[derive(Debug, Clone)]
pub struct DeclaredSolution {
    pub path: PathBuf,
    pub expectation: Expectation,
}

/// Who decides whether an answer is right.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Checker {
    /// The problem's [`Comparison`].
    #[default]
    Compare,
    /// Kattis's default validator, with the arguments of the case's group.
    Kattis,
    /// Programs that must all accept.
    Programs(Vec<Tool>),
}

impl Checker {
    pub fn programs(&self) -> &[Tool] {
        match self {
            Self::Programs(tools) => tools,
            _ => &[],
        }
    }
}

/// Which differences between two answers are forgiven.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    /// Absolute or relative, whichever is wider.
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    pub order: AnswerOrder,
    /// Only LeetCode has a signature like the problem's, so the site's tolerance holds where none is set.
    pub is_leetcodes: bool,
}

/// Whether the elements of a call's answer may come in another order than the expected one's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum AnswerOrder {
    #[default]
    Exact,
    Any,
    /// So may those of each element.
    AnyNested,
}

impl AnswerOrder {
    /// How many levels of arrays, from the outermost, have no order.
    pub fn free_levels(self) -> usize {
        match self {
            Self::Exact => 0,
            Self::Any => 1,
            Self::AnyNested => 2,
        }
    }
}

/// Which white space in text matters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    /// None.
    #[default]
    Tokens,
    /// All but that at the ends of lines and of the text.
    Lines,
    /// All.
    Exact,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Tokens, Self::Lines, Self::Exact];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tokens => "tokens",
            Self::Lines => "lines",
            Self::Exact => "exact",
        }
    }
}

/// Reads a tolerance. One of 1 or more would pass nearly anything, so it is taken for a slip.
pub fn parse_tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.trim().parse().ok().filter(|tolerance| (0.0..1.0).contains(tolerance));
    tolerance.ok_or_else(|| "expected a tolerance from 0 to below 1, such as `1e-6`".into())
}
