//! A description as it grows. It takes a constraint only if it stays well formed and every sample keeps it.

use super::constraint::FieldConstraint;
use super::input::TypedInput;
use super::params::{self, WrittenDraft};
use crate::import::prose::Sample;
use crate::import::statement::StatedInput;
use crate::schema::Schema;

/// More than any real statement has. Each is weighed against all the others, many times.
const MAX_CONSTRAINTS: usize = 200;
/// Each check reads all samples. What is offered after so many is refused, and so is left unread.
const MAX_CHECKS: usize = 100;

#[derive(Clone)]
pub struct DescriptionDraft<'a> {
    pub input: TypedInput,
    pub constraints: Vec<FieldConstraint>,
    samples: &'a [Sample],
    checks: usize,
}

impl<'a> DescriptionDraft<'a> {
    /// `None` if the format alone does not read the samples.
    pub fn new(input: TypedInput, samples: &'a [Sample]) -> Option<Self> {
        Some(Self { input, constraints: Vec::new(), samples, checks: 0 }).filter(Self::is_sound)
    }

    /// Takes all of the constraints or none, and tells which.
    pub fn add(&mut self, constraints: &[FieldConstraint]) -> bool {
        if constraints.iter().all(|constraint| self.constraints.contains(constraint)) {
            return true;
        }
        let known = self.constraints.len();
        self.constraints.extend_from_slice(constraints);
        self.checks += 1;
        let is_sound =
            self.constraints.len() <= MAX_CONSTRAINTS && self.checks <= MAX_CHECKS && self.is_sound();
        if !is_sound {
            self.constraints.truncate(known);
        }
        is_sound
    }

    /// [`DescriptionDraft::add`] for each group. Nearly always they fit together, and one check does.
    pub fn add_each(&mut self, groups: &[&[FieldConstraint]]) -> Vec<bool> {
        if self.add(&groups.concat()) {
            return vec![true; groups.len()];
        }
        groups.iter().map(|group| self.add(group)).collect()
    }

    pub fn write(&self) -> WrittenDraft {
        params::write(&self.constraints, &self.input)
    }

    pub fn is_sound(&self) -> bool {
        accepts(&self.write().description, self.samples)
    }
}

/// Whether a description loads, and finds each sample legal.
pub fn accepts(description: &StatedInput, samples: &[Sample]) -> bool {
    let params: String =
        description.params.iter().map(|(name, table)| format!("{name} = {table}\n")).collect();
    let rules: Vec<&str> = description.rules.iter().map(String::as_str).collect();
    let schema = Schema::parse(description.format.as_deref().unwrap_or_default(), &params, &rules);
    schema.is_ok_and(|schema| samples.iter().all(|it| schema.check_text(it.input.as_bytes()).is_ok()))
}
