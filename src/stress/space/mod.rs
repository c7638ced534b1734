//! The legal inputs of a problem with a signature, and how to come by one.

mod assume;
mod draw;
mod grow;
mod mend;
mod mutate;
mod param;
mod scalar;
#[cfg(test)]
pub mod tests;

use fastrand::Rng;

pub use param::Param;

use super::schedule::{InputRequest, LARGEST};
use super::tree;
use crate::model::{Constraints, Problem, Signature, Value};
use draw::Maker;

/// The most numbers or characters that one drawn parameter holds, at all depths together.
pub const MAX_ELEMENTS: usize = 250_000;

/// What a problem asks of an input beyond its constraints. It sees only inputs that keep those.
pub type Rule<'a> = Box<dyn Fn(&[Value]) -> Result<(), String> + Sync + 'a>;

/// The legal inputs of one problem.
pub struct Space<'a> {
    pub signature: &'a Signature,
    /// In the signature's order.
    pub params: Vec<Param>,
    /// The parameters whose constraints had gaps that were filled with guesses.
    pub assumed: Vec<String>,
    /// The problem's own, with those guesses.
    pub constraints: Constraints,
    rule: Option<Rule<'a>>,
    /// Positions of the parameters, each after those that it names, as far as cycles allow.
    order: Vec<usize>,
    /// Legal inputs to mutate, the smallest first; never empty.
    known: Vec<Vec<Value>>,
}

impl<'a> Space<'a> {
    /// `None` for a problem on standard input.
    pub fn of(problem: &'a Problem, cases: &[&[Value]]) -> Option<Result<Self, String>> {
        // Growing under a rule checks thousands of inputs, so nothing is checked twice where that can be helped.
        let rule: Option<Rule> = match &problem.rule {
            _ if problem.constraints.iter().any(|constraints| *constraints != problem.generated) => {
                Some(Box::new(|args| problem.check(args).map_err(|broken| broken.message)))
            }
            Some(rule) => Some(Box::new(|args| rule.check(args))),
            None => None,
        };
        Some(Self::new(problem.interface.signature()?, &problem.generated, rule, cases))
    }

    /// Fails, with an obstacle that it met, if it can find no legal input at all.
    pub fn new(
        signature: &'a Signature,
        constraints: &Constraints,
        rule: Option<Rule<'a>>,
        cases: &[&[Value]],
    ) -> Result<Self, String> {
        const MOST_KNOWN: usize = 200;
        let (constraints, assumed) = assume::fill_gaps(signature, constraints, cases);
        let (params, order) = param::analyse(signature, &constraints);
        let mut space = Self { signature, params, assumed, constraints, rule, order, known: Vec::new() };
        let legal = cases.iter().filter_map(|case| space.settle(case.to_vec()));
        space.known = legal.take(MOST_KNOWN).collect();
        space.known.sort_by_key(|case| tree::size(case));
        if space.known.is_empty() {
            space.known.push(space.first_legal()?);
        }
        Ok(space)
    }

    /// A legal input, always the same for one ticket.
    pub fn draw(&self, ticket: InputRequest) -> Vec<Value> {
        const ATTEMPTS: u32 = 12;
        let mut rng = Rng::with_seed(ticket.seed.into());
        let is_mutation = (10..LARGEST).contains(&ticket.size) && rng.u32(..5) == 0;
        if !is_mutation {
            // What cannot be met at one size often can at the next.
            let mut sizes = (0..ATTEMPTS).map(|attempt| (ticket.size + attempt * attempt / 4).min(LARGEST));
            if let Some(args) = sizes.find_map(|size| self.attempt(size, &mut rng, &mut 0).ok()) {
                return args;
            }
        }
        let within_size = (self.known.len() * 2 * ticket.size as usize).div_ceil(LARGEST as usize);
        let start = &self.known[rng.usize(..within_size.clamp(1, self.known.len()))];
        let steps = if is_mutation { rng.u32(1..=4) } else { 4 * ticket.size };
        mutate::walk(self, start.clone(), steps, &mut rng)
    }

    /// The legal input that is nearest to these arguments, if one is near.
    pub fn settle(&self, mut args: Vec<Value>) -> Option<Vec<Value>> {
        Maker::new(self, 1, Rng::with_seed(0)).mend(&mut args).ok()?;
        self.obeys_rule(&args).is_ok().then_some(args)
    }

    fn is_legal(&self, args: &[Value]) -> bool {
        self.constraints.check(self.signature, args).is_ok() && self.obeys_rule(args).is_ok()
    }

    fn obeys_rule(&self, args: &[Value]) -> Result<(), String> {
        self.rule.as_ref().map_or(Ok(()), |rule| rule(args))
    }

    /// One try at a legal input. It adds the number of elements that it made to `work`.
    fn attempt(&self, size: u32, rng: &mut Rng, work: &mut usize) -> Result<Vec<Value>, String> {
        let mut maker = Maker::new(self, size, rng.fork());
        let mut args = maker.draft();
        let mended = maker.mend(&mut args);
        *work += tree::size(&args);
        mended?;
        match self.obeys_rule(&args) {
            Ok(()) => Ok(args),
            Err(obstacle) => grow::toward(self, &args, rng).ok_or(obstacle),
        }
    }

    fn first_legal(&self) -> Result<Vec<Value>, String> {
        const ATTEMPTS: u32 = 2000;
        let (mut rng, mut work, mut obstacle) = (Rng::with_seed(0), 0, None);
        for attempt in 0..ATTEMPTS {
            match self.attempt(1 + attempt % LARGEST, &mut rng, &mut work) {
                Ok(args) => return Ok(args),
                // The first is about the smallest input, and so the easiest to read.
                Err(cause) => obstacle = obstacle.or(Some(cause)),
            }
            if work > 8 * MAX_ELEMENTS {
                break;
            }
        }
        Err(obstacle.unwrap_or_default())
    }
}
