//! Where a set of tests is weak: inputs that stand twice, bounds that no input reaches, and blank answers.
//!
//! A duplicate is nearly always a slip, such as a generator that ignores its seed. A bound that is never reached
//! lets a solution pass whose array or integer type is too small.

use std::collections::{BTreeMap, HashMap};

use crate::diag::Diagnostic;
use crate::engine::{any_has_answer, input_bytes};
use crate::model::{Case, Input, Problem, TestGroup};
use crate::parallel;
use crate::schema::{Extreme, Schema};
use crate::text::listed;

/// What is kept of one input.
struct CaseFacts {
    hash: blake3::Hash,
    reached: Vec<Extreme>,
}

/// Bounds are left out unless these cases are all of the problem's.
pub fn coverage(problem: &Problem, cases: &[Case], is_all: bool, jobs: usize) -> Vec<Diagnostic> {
    // Nobody is setting a built-in problem.
    let schema = if is_all && !problem.has_built_in { problem.schema.as_deref() } else { None };
    let own = schema.map(Schema::extremes).unwrap_or_default();
    let narrowed = |group: &TestGroup| {
        let mut extremes = schema.and(group.schema.as_deref()).map(Schema::extremes).unwrap_or_default();
        extremes.retain(|extreme| !own.contains(extreme));
        extremes
    };
    let of_groups: Vec<_> = problem.groups.iter().map(|group| (&**group, narrowed(group))).collect();
    let all: Vec<_> = own.iter().chain(of_groups.iter().flat_map(|(_, extremes)| extremes)).collect();

    let facts = parallel::map(&mut vec![(); jobs], cases, |(), case| facts_of(case, problem, schema, &all));
    let read: Vec<_> = cases.iter().zip(facts).filter_map(|(case, facts)| Some((case, facts?))).collect();
    let mut warnings = duplicates(problem, &read);
    warnings.extend(blank_answers(problem, cases));
    warnings.extend(unreached(&problem.name, &own, read.iter().map(|(_, facts)| facts)));
    for (group, extremes) in &of_groups {
        let counted = groups_that_count_for(problem, &group.name);
        let cases = read.iter().filter(|(case, _)| counted.contains(&problem.group_of(case).name.as_str()));
        let subject = format!("the group `{}` of {}", group.name, problem.name);
        warnings.extend(unreached(&subject, extremes, cases.map(|(_, facts)| facts)));
    }
    warnings
}

/// A warning if a program that prints nothing would pass, as it does after a reference that printed nothing.
pub fn blank_answers(problem: &Problem, cases: &[Case]) -> Option<Diagnostic> {
    let are_compared = problem.interface.needs_answer() && problem.checker.programs().is_empty();
    if !are_compared || cases.iter().all(|case| case.expected.is_none()) || any_has_answer(cases, problem) {
        return None;
    }
    let message =
        format!("every answer of {} is blank, so a program that prints nothing passes", problem.name);
    Some(Diagnostic::warning(message))
}

/// An input that cannot be read is reported elsewhere.
fn facts_of(
    case: &Case,
    problem: &Problem,
    schema: Option<&Schema>,
    extremes: &[&Extreme],
) -> Option<CaseFacts> {
    if case.skip.is_some() {
        return None;
    }
    let bytes = input_bytes(&case.input, problem).ok()?;
    let mut reached = Vec::new();
    if let Some(schema) = schema
        && !extremes.is_empty()
    {
        let instance = match &case.input {
            Input::Args(args) => schema.instance_of(args).ok()?,
            Input::Text(_) => schema.read(&bytes).ok()?,
        };
        reached
            .extend(extremes.iter().copied().filter(|extreme| schema.reaches(&instance, extreme)).cloned());
    }
    Some(CaseFacts { hash: blake3::hash(bytes.trim_ascii_end()), reached })
}

/// Two groups may well share a test, since each is scored by its own.
fn duplicates(problem: &Problem, read: &[(&Case, CaseFacts)]) -> Vec<Diagnostic> {
    let (mut firsts, mut copies) = (HashMap::new(), BTreeMap::<_, Vec<_>>::new());
    for (position, (case, facts)) in read.iter().enumerate() {
        let group = problem.group_of(case);
        let how_it_runs = (&group.name, &group.checker_args, &group.solution_args, &group.files);
        let first = *firsts.entry((how_it_runs, facts.hash)).or_insert(position);
        if first != position {
            copies.entry(first).or_default().push(place_of(case));
        }
    }
    let warning = |(first, copies): (usize, Vec<String>)| {
        let (case, _) = read[first];
        let this = case.line().map_or("this test".to_owned(), |line| format!("the case on line {line}"));
        Diagnostic::warning(format!("{this} has the same input as {}", listed(copies.into_iter())))
            .in_file(&case.file)
    };
    copies.into_iter().map(warning).collect()
}

fn unreached<'f>(
    subject: &str,
    extremes: &[Extreme],
    cases: impl Iterator<Item = &'f CaseFacts>,
) -> Option<Diagnostic> {
    let mut left: Vec<_> = extremes.iter().collect();
    for facts in cases {
        left.retain(|extreme| !facts.reached.contains(extreme));
    }
    if left.is_empty() {
        return None;
    }
    let bounds: Vec<_> = left.iter().map(|extreme| format!("`{extreme}`")).collect();
    let warning = Diagnostic::warning(format!("no test of {subject} has {}", bounds.join(" or ")));
    Some(warning.help("add such a test, or have `judge generate` draw some"))
}

/// The group, and those that it needs at any remove.
fn groups_that_count_for<'p>(problem: &'p Problem, name: &'p str) -> Vec<&'p str> {
    let mut names = vec![name];
    let scorings: Vec<_> = problem.scoring.iter().flat_map(|scoring| scoring.whole.groups()).collect();
    let mut next = 0;
    while let Some(&name) = names.get(next) {
        for needed in scorings.iter().filter(|group| group.name == name).flat_map(|group| &group.needs) {
            if !names.contains(&needed.as_str()) {
                names.push(needed);
            }
        }
        next += 1;
    }
    names
}

fn place_of(case: &Case) -> String {
    let file = case.file.display();
    case.line().map_or(file.to_string(), |line| format!("{file}:{line}"))
}
