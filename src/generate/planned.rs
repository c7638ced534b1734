//! The tests that a problem's groups ask for: the name of each, and where its input comes from.
//!
//! A test's name and seed follow from its own line, and not from that line's place among all the group's. So
//! a line that is added to the end, or one for another generator, changes no other test.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::drawing::{self, Draw};
use super::maker::{TestMaker, hash_of};
use super::progress::{MakingEvent, Tell};
use crate::diag::Diagnostic;
use crate::edit::{GeneratedFiles, SeenFile};
use crate::engine::{Engine, Halt};
use crate::model::{GeneratorCall, Problem, TestGroup, Tool, name_key};
use crate::parallel;
use crate::schema::Space;
use crate::stress::{self, InputSupply};

pub const SEED: &str = "{seed}";

pub struct PlannedTest {
    pub input: SeenFile,
    pub answer: SeenFile,
    pub group: Arc<TestGroup>,
    pub origin: InputOrigin,
    /// Of all that its input depends on.
    pub input_hash: String,
}

pub enum InputOrigin {
    Generator(GeneratorCall),
    /// `None` where none of the group's drawn inputs has to be made.
    Drawn(Option<(Arc<Space>, Draw)>),
}

/// The group's tests, with their files as they are now.
pub fn plan_group(
    engine: &mut Engine,
    maker: &TestMaker,
    problem: &Problem,
    group: &Arc<TestGroup>,
    (folder, files): (&Path, &GeneratedFiles),
    tell: Tell,
) -> Result<Vec<PlannedTest>, Halt> {
    let mut origins = Vec::new();
    for number in 0..group.draw {
        let how = (env!("CARGO_PKG_VERSION"), maker.validation_hash(group), &problem.constants);
        origins.push((hash_of((how, &group.name, number)), InputOrigin::Drawn(None)));
    }
    for call in seeded_calls(group) {
        origins.push((maker.input_hash(&call), InputOrigin::Generator(call)));
    }

    let folder = folder_named(folder, &group.name, &group.name);
    let inputs: Vec<_> = group.planned_inputs().iter().map(|name| folder.join(name)).collect();
    let look =
        |_: &mut _, input: &PathBuf| (files.look_at(input), files.look_at(&input.with_extension("ans")));
    let seen = parallel::map(&mut engine.runners, &inputs, look);
    let planned = |((input, answer), (input_hash, origin))| PlannedTest {
        input,
        answer,
        group: Arc::clone(group),
        origin,
        input_hash,
    };
    let mut tests: Vec<_> = seen.into_iter().zip(origins).map(planned).collect();

    if tests[..group.draw].iter().any(PlannedTest::needs_input) {
        tell(MakingEvent::Step(&format!("drawing inputs for {}", group.name), None));
        let space = Arc::new(space_of(engine, problem, group, tell)?);
        let (draws, shortfall) =
            drawing::choose(&mut engine.runners, maker, &space, group, seed_of(&group.name))?;
        shortfall.into_iter().for_each(|shortfall| tell(MakingEvent::Diagnostic(shortfall)));
        tests.drain(draws.len()..group.draw);
        for (test, draw) in tests.iter_mut().zip(draws) {
            test.origin = InputOrigin::Drawn(Some((Arc::clone(&space), draw)));
        }
    }
    Ok(tests)
}

impl PlannedTest {
    pub fn is_edited(&self) -> bool {
        self.input.is_users() && self.input.last_made.is_some()
    }

    /// An input that the journal does not know may still be the very one, as in a copy of the folder.
    pub fn needs_input(&self) -> bool {
        !self.input.is_made_from(&self.input_hash) && !self.is_edited()
    }
}

/// The problem as it is within one group, for code that knows no groups.
pub fn narrowed_to(problem: &Problem, group: &Arc<TestGroup>) -> Problem {
    let schema = group.schema.clone().or(problem.schema.clone());
    Problem { schema, default_group: Arc::clone(group), generator: None, ..problem.clone() }
}

/// The folder in `parent` that is named after a problem or a group, however it is spelled there.
pub fn folder_named(parent: &Path, name: &str, if_new: &str) -> PathBuf {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let named = entries.filter(|entry| name_key(&entry.file_name().to_string_lossy()) == name_key(name));
    let folders = named.map(|entry| parent.join(entry.file_name())).filter(|path| path.is_dir());
    folders.min().unwrap_or_else(|| parent.join(if_new))
}

/// Fits a 32-bit `int`, for a generator's sake.
pub fn seed_of(ingredients: &str) -> u64 {
    let [a, b, c, d, ..] = *blake3::hash(ingredients.as_bytes()).as_bytes();
    (u32::from_le_bytes([a, b, c, d]) >> 1).into()
}

/// The problem's own cases are not drawn on, so that adding one changes no other.
fn space_of(
    engine: &mut Engine,
    problem: &Problem,
    group: &Arc<TestGroup>,
    tell: Tell,
) -> Result<Space, Halt> {
    let narrowed = narrowed_to(problem, group);
    let in_group = |diagnostic: Diagnostic| Diagnostic {
        message: format!("in the group `{}`: {}", group.name, diagnostic.message),
        ..diagnostic
    };
    let supply = match InputSupply::build(engine, &narrowed, &[], stress::constants(problem, [])) {
        Ok(supply) => supply,
        Err(halt) => return Err(Halt::Errors(halt.into_diagnostics().into_iter().map(in_group).collect())),
    };
    for caveat in supply.caveats() {
        tell(MakingEvent::Diagnostic(in_group(caveat)));
    }
    Ok(supply.into_space().expect("with no generator, inputs are drawn"))
}

/// Each line with its seed filled in. A line that stands twice gets two seeds.
fn seeded_calls(group: &TestGroup) -> Vec<GeneratorCall> {
    let (mut calls, mut repeats) = (Vec::new(), HashMap::new());
    for tool in &group.generate {
        let line = format!("{} {}", tool.test_stem(), tool.args.join(" "));
        let repeat: &mut usize = repeats.entry(line.clone()).or_default();
        *repeat += 1;
        let seed = seed_of(&format!("{} {repeat} {line}", group.name)).to_string();
        let args = tool.args.iter().map(|arg| arg.replace(SEED, &seed)).collect();
        calls.push(GeneratorCall { tool: Tool { args, ..tool.clone() }, file: None });
    }
    calls
}
