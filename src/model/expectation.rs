//! Which verdicts a solution is meant to get.

use globset::GlobSet;

use super::{Case, ScoreDemand, Verdict, WantedScore};

/// Demands that must all hold. With none, every case must be accepted.
#[derive(Debug, Clone, Default)]
pub struct Expectation(pub Vec<Demand>);

/// What some cases of a solution must get.
#[derive(Debug, Clone, Default)]
pub struct Demand {
    /// A pattern's text and the names of cases that it takes; `None` is every case.
    pub scope: Option<(String, GlobSet)>,
    /// Each case gets one of these.
    pub permitted: Vec<Verdict>,
    /// At least one case gets one of these, if there are any.
    pub required: Vec<Verdict>,
    /// The checker writes this for the jury on at least one case.
    pub message: Option<String>,
    pub bound: Option<TimeBound>,
    /// The score of the whole run, which no single case can show.
    pub score: Option<ScoreDemand>,
}

/// Which way the times of some runs bound a package's time limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeBound {
    /// All must be well within it.
    Lower,
    /// One must be well over it.
    Upper,
}

impl Expectation {
    /// At least one case gets one of these verdicts, and the rest are accepted.
    pub fn any_of(required: Vec<Verdict>) -> Self {
        let permitted = required.iter().copied().chain([Verdict::Accepted]).collect();
        Self(vec![Demand { permitted, required, ..Demand::default() }])
    }

    pub fn requires(&self, verdict: Verdict) -> bool {
        self.0.iter().any(|demand| demand.required.contains(&verdict))
    }

    pub fn bounds(&self, case: &Case, bound: TimeBound) -> bool {
        self.0.iter().any(|demand| demand.bound == Some(bound) && demand.covers(case))
    }

    /// Only an accepted case needs no demand to permit it, and nothing permits the judge's own failure.
    pub fn permits(&self, case: &Case, verdict: Verdict) -> bool {
        let mut demands = self.0.iter().filter(|demand| demand.covers(case)).peekable();
        match demands.peek() {
            _ if verdict == Verdict::JudgeError => false,
            Some(_) => demands.all(|demand| demand.permitted.contains(&verdict)),
            None => verdict == Verdict::Accepted,
        }
    }
}

impl Demand {
    /// The solution gets this score, by any verdicts of a program that runs.
    pub fn of_score(wanted: WantedScore) -> Self {
        let has_run = |verdict: &Verdict| {
            !matches!(verdict, Verdict::CompileError | Verdict::Skipped | Verdict::JudgeError)
        };
        let permitted = Verdict::ALL.into_iter().filter(has_run).collect();
        Self { permitted, score: Some(ScoreDemand::of_whole(wanted)), ..Self::default() }
    }

    pub fn covers(&self, case: &Case) -> bool {
        let name = case.name.as_deref().unwrap_or_default();
        self.scope.as_ref().is_none_or(|(_, names)| names.is_match(name))
    }

    /// The score, or what at least one case must show, in words; `None` if nothing is required.
    pub fn requirement(&self) -> Option<String> {
        if let Some(score) = &self.score {
            return Some(score.to_string());
        }
        let codes: Vec<_> = self.required.iter().map(|verdict| verdict.code()).collect();
        let what = match &self.message {
            Some(message) => format!("the checker's message `{message}`"),
            None if codes.is_empty() => return None,
            None => codes.join(" or "),
        };
        Some(format!("{what} {}", self.extent()))
    }

    /// Where a requirement must show, in words.
    pub fn extent(&self) -> String {
        let scope = self.scope.as_ref().map(|(pattern, _)| format!(" of {pattern}")).unwrap_or_default();
        format!("on at least one case{scope}")
    }

    pub fn is_met_by(&self, case: &Case, verdict: Verdict, judge_message: Option<&str>) -> bool {
        self.covers(case)
            && match &self.message {
                Some(message) => judge_message.is_some_and(|written| written.contains(message)),
                None => self.required.contains(&verdict),
            }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use globset::Glob;

    use super::*;
    use crate::model::Input;
    use Verdict::{Accepted, RuntimeError, TimeLimit, WrongAnswer};

    fn case(name: &str) -> Case {
        Case { name: Some(name.into()), ..Case::new(Path::new("").into(), Input::Args(Vec::new()), None) }
    }

    fn too_slow_on_large() -> Demand {
        let names = GlobSet::builder().add(Glob::new("large*").unwrap()).build().unwrap();
        Demand { scope: Some(("large*".into(), names)), ..Expectation::any_of(vec![TimeLimit]).0.remove(0) }
    }

    #[test]
    fn a_verdict_needs_every_demand_on_its_case_to_permit_it() {
        let scoped = Expectation(vec![too_slow_on_large()]);
        assert!(scoped.permits(&case("large"), TimeLimit) && scoped.permits(&case("small"), Accepted));
        assert!(!scoped.permits(&case("small"), TimeLimit) && !scoped.permits(&case("large"), WrongAnswer));
        assert!(scoped.requires(TimeLimit) && !scoped.requires(WrongAnswer));
        let both = Expectation([scoped.0, Expectation::any_of(vec![RuntimeError]).0].concat());
        assert!(!both.permits(&case("large"), TimeLimit) && both.permits(&case("small"), RuntimeError));
    }

    #[test]
    fn nothing_permits_the_judges_own_failure() {
        assert!(!Expectation::any_of(vec![Verdict::JudgeError]).permits(&case(""), Verdict::JudgeError));
    }

    #[test]
    fn a_demand_bounds_the_time_limit_on_its_own_side_and_cases() {
        let upper = Expectation(vec![Demand { bound: Some(TimeBound::Upper), ..too_slow_on_large() }]);
        assert!(upper.bounds(&case("large"), TimeBound::Upper));
        assert!(
            !upper.bounds(&case("large"), TimeBound::Lower)
                && !upper.bounds(&case("small"), TimeBound::Upper)
        );
    }

    #[test]
    fn only_a_case_in_scope_meets_a_requirement() {
        let demand = too_slow_on_large();
        assert_eq!(demand.requirement().unwrap(), "TLE on at least one case of large*");
        assert!(demand.is_met_by(&case("large"), TimeLimit, None));
        assert!(
            !demand.is_met_by(&case("large"), Accepted, None)
                && !demand.is_met_by(&case("small"), TimeLimit, None)
        );
        assert_eq!(Demand::default().requirement(), None);

        let message = Demand { message: Some("odd".into()), ..Demand::default() };
        assert!(
            message.requirement().is_some() && message.is_met_by(&case(""), WrongAnswer, Some("too odd"))
        );
        assert!(
            !message.is_met_by(&case(""), WrongAnswer, Some("even"))
                && !message.is_met_by(&case(""), Accepted, None)
        );
    }
}
