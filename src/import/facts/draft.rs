//! A description as it grows. It takes a constraint only if it stays well formed and every sample keeps it.

use super::constraint::Constraint;
use super::input::Input;
use super::params::{self, Written};
use crate::import::prose::Sample;
use crate::import::statement::Description;
use crate::schema::Schema;

/// More than any real statement has. Each is weighed against all the others, many times.
const MAX_CONSTRAINTS: usize = 300;

#[derive(Clone)]
pub struct Draft<'a> {
    pub input: Input,
    pub constraints: Vec<Constraint>,
    samples: &'a [Sample],
}

impl<'a> Draft<'a> {
    /// `None` if the format alone does not read the samples.
    pub fn new(input: Input, samples: &'a [Sample]) -> Option<Self> {
        Some(Self { input, constraints: Vec::new(), samples }).filter(Self::is_sound)
    }

    /// Takes all of the constraints or none, and tells which.
    pub fn add(&mut self, constraints: &[Constraint]) -> bool {
        if constraints.iter().all(|constraint| self.constraints.contains(constraint)) {
            return true;
        }
        let known = self.constraints.len();
        self.constraints.extend_from_slice(constraints);
        let is_sound = self.constraints.len() <= MAX_CONSTRAINTS && self.is_sound();
        if !is_sound {
            self.constraints.truncate(known);
        }
        is_sound
    }

    /// [`Draft::add`] for each group. Nearly always they fit together, and one check does.
    pub fn add_each(&mut self, groups: &[&[Constraint]]) -> Vec<bool> {
        if self.add(&groups.concat()) {
            return vec![true; groups.len()];
        }
        groups.iter().map(|group| self.add(group)).collect()
    }

    pub fn write(&self) -> Written {
        params::write(&self.constraints, &self.input)
    }

    pub fn is_sound(&self) -> bool {
        accepts(&self.write().description, self.samples)
    }
}

/// Whether a description loads, and finds each sample legal.
pub fn accepts(description: &Description, samples: &[Sample]) -> bool {
    let params: String =
        description.params.iter().map(|(name, table)| format!("{name} = {table}\n")).collect();
    let rules: Vec<&str> = description.rules.iter().map(String::as_str).collect();
    let schema = Schema::parse(description.format.as_deref().unwrap_or_default(), &params, &rules);
    schema.is_ok_and(|schema| samples.iter().all(|it| schema.check_text(it.input.as_bytes()).is_ok()))
}
