//! The legal inputs of one problem, and how to come by one.

use fastrand::Rng;

use super::draft::{InputDraft, TooManyRows};
use super::goal::DrawGoal;
use super::limit::{self, most_rows};
use super::plan::DrawPlan;
use super::sampler::{Constants, LARGEST, Sampler};
use super::static_bounds::StaticBounds;
use super::{assume, grow, mutate};
use crate::schema::dimension::Dimension;
use crate::schema::expr::Term;
use crate::schema::node::NodeId;
use crate::schema::{Constraint, Constraints, Instance, Schema, Value, Violation};

/// What a problem asks of its arguments beyond its description. It sees only arguments that keep that.
pub type ExtraRule = Box<dyn Fn(&[Value]) -> Result<(), String> + Send + Sync>;

/// The legal inputs of one problem.
pub struct Space {
    /// The problem's own, with the guesses.
    pub(in crate::schema) schema: Schema,
    pub(in crate::schema) dimensions: Vec<Dimension>,
    pub(super) constants: Constants,
    /// For fresh drafts, which keep the limits on size.
    drawing: DrawPlan,
    /// For inputs that were edited, which may be as large as a generator made them.
    pub(super) mending: DrawPlan,
    rule: Option<ExtraRule>,
    guesses: Vec<(String, Constraint)>,
    capped: Vec<String>,
    /// Legal inputs to mutate, the smallest first; never empty.
    known: Vec<Instance>,
}

/// Why an attempt gave no legal input.
enum Obstacle {
    TooManyRows(TooManyRows),
    Broken(Violation),
}

impl Space {
    /// `cases` fill the gaps in the description, and are mutated. Fails, with an obstacle that it met, if it can
    /// find no legal input at all.
    pub fn new(schema: &Schema, rule: Option<ExtraRule>, cases: &[Instance]) -> Result<Self, Violation> {
        const MOST_KNOWN: usize = 200;
        let guesses = assume::fill_gaps(schema, cases);
        let schema = schema.narrowed(Constraints(guesses.iter().cloned().collect()));
        let schema = schema.map_err(|mistakes| Violation::new(mistakes[0].to_string()))?;

        let mut bounds = StaticBounds::of(&schema);
        let mending = DrawPlan::new(&schema, bounds.clone());
        limit::close_open_ends(&mut bounds, &schema);
        let capped = limit::capped(&bounds, &schema);
        bounds.require(limit::conditions(&schema.nodes), &schema);
        let (drawing, dimensions) =
            (DrawPlan::new(&schema, bounds), Dimension::all(&schema, &mending.conditions));
        let constants = Constants { numbers: constants_of(&schema), words: Vec::new() };
        let mut space = Self {
            schema,
            dimensions,
            constants,
            drawing,
            mending,
            rule,
            guesses,
            capped,
            known: Vec::new(),
        };

        space.known = cases.iter().filter_map(|case| space.settle(case.clone())).take(MOST_KNOWN).collect();
        space.known.sort_by_cached_key(Instance::cell_count);
        if space.known.is_empty() {
            space.known.push(space.first_legal()?);
        }
        Ok(space)
    }

    /// Draws these now and then too.
    #[must_use]
    pub fn with_constants(mut self, Constants { numbers, words }: Constants) -> Self {
        self.constants.numbers.extend(numbers);
        self.constants.words.extend(words.into_iter().filter(|word| !word.is_empty()));
        self
    }

    /// The schema that its inputs keep.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The names whose bounds had gaps, each with the keys that were guessed.
    pub fn guesses(&self) -> &[(String, Constraint)] {
        &self.guesses
    }

    /// The names that may be larger than is ever drawn.
    pub fn capped(&self) -> &[String] {
        &self.capped
    }

    /// A legal input, always the same for one seed and one size from 1 to [`LARGEST`].
    pub fn draw(&self, seed: u64, size: u32) -> Instance {
        let size = size.clamp(1, LARGEST);
        let mut rng = Rng::with_seed(seed ^ u64::from(size) << 48);
        let is_mutation = (10..LARGEST).contains(&size) && rng.u32(..6) == 0;
        if !is_mutation && let Some(instance) = self.construct(size, &mut rng) {
            return instance;
        }
        let within_size = (self.known.len() * 2 * size as usize).div_ceil(LARGEST as usize);
        let start = &self.known[rng.usize(..within_size.clamp(1, self.known.len()))];
        let steps = if is_mutation { rng.u32(1..=4) } else { 4 * size };
        mutate::walk(self, start.clone(), steps, &mut rng)
    }

    /// A legal input that is as like the goal as can be, always the same for one seed. `None` if a few tries
    /// give none, as they may where a rule holds only by chance.
    pub fn draw_toward(&self, goal: DrawGoal, seed: u64) -> Option<Instance> {
        const ATTEMPTS: usize = 3;
        let mut rng = Rng::with_seed(seed);
        (0..ATTEMPTS).find_map(|_| self.attempt(LARGEST, goal, &mut rng, &mut 0).ok())
    }

    fn construct(&self, mut size: u32, rng: &mut Rng) -> Option<Instance> {
        const ATTEMPTS: u32 = 40;
        /// After so many cells were drawn in vain, only smaller inputs are tried.
        const PATIENCE: usize = 20_000;
        let mut work = 0;
        for attempt in 0..ATTEMPTS {
            size = match self.attempt(size, DrawGoal::default(), rng, &mut work) {
                Ok(instance) => return Some(instance),
                Err(Obstacle::TooManyRows(_)) => size * 15 / 16,
                Err(Obstacle::Broken(_)) if work > PATIENCE && attempt > 0 => size * 7 / 8,
                // What cannot be met at a tiny size often can at the next.
                Err(Obstacle::Broken(_)) => (size + attempt / 4).min(LARGEST),
            };
            size = size.max(1);
        }
        None
    }

    /// One try at a legal input. It adds the number of cells that it made to `work`.
    fn attempt(
        &self,
        size: u32,
        goal: DrawGoal,
        rng: &mut Rng,
        work: &mut usize,
    ) -> Result<Instance, Obstacle> {
        let (size, own_size) = self.share_size(size, goal, rng);
        let sampler = Sampler { goal, ..Sampler::new(rng.fork(), size, &self.constants) };
        let draft = InputDraft::fresh(&self.schema, &self.drawing, sampler, own_size)
            .finish()
            .map_err(Obstacle::TooManyRows)?;
        *work += draft.cell_count();
        if let Err(violation) = self.schema.check(&draft) {
            return self.legal_sub_tests(&draft).ok_or(Obstacle::Broken(violation));
        }
        match self.obeys_rule(&draft) {
            Ok(()) => Ok(draft),
            Err(obstacle) => {
                grow::toward(self, &draft, rng).ok_or(Obstacle::Broken(Violation::new(obstacle)))
            }
        }
    }

    /// Whether a draft is legal as it is made, with no second attempt.
    #[cfg(test)]
    pub fn first_draft(&self, seed: u64, size: u32) -> Result<Instance, Violation> {
        let sampler = Sampler::new(Rng::with_seed(seed), size, &self.constants);
        let draft = InputDraft::fresh(&self.schema, &self.drawing, sampler, None)
            .finish()
            .map_err(|_| Violation::new("too large"))?;
        self.schema.check(&draft).map(|()| draft)
    }

    /// The size within the sub-tests, and that of their number: one large, many tiny, or both alike.
    fn share_size(&self, size: u32, goal: DrawGoal, rng: &mut Rng) -> (u32, Option<(NodeId, u32)>) {
        let nodes = &self.schema.nodes;
        let holds_sizes =
            |tests: &NodeId| nodes.children(*tests).any(|node| self.drawing.nodes[node].is_size);
        let Some(tests) = self.schema.sub_tests().filter(holds_sizes) else { return (size, None) };
        let count = nodes[tests].count.as_ref().and_then(|count| count.term.as_node()).unwrap_or(tests);
        match rng.u32(..8) {
            roll if roll < 3 || goal.sets_sizes() => (size, Some((count, 0))),
            3..6 if size > 2 => {
                (size.min(rng.u32(2..=10)), Some((count, (3 * size).min(size + 20).min(LARGEST))))
            }
            _ => (size, None),
        }
    }

    /// A rule that holds only by chance never holds in all of many sub-tests. Those in which it does are kept.
    fn legal_sub_tests(&self, draft: &Instance) -> Option<Instance> {
        let schema = &self.schema;
        let is_legal = |round: &usize| {
            schema.with_rounds(draft, &[*round]).is_some_and(|alone| schema.check(&alone).is_ok())
        };
        let legal: Vec<_> = (0..draft.row_count(schema.sub_tests()?)).filter(is_legal).collect();
        schema.with_rounds(draft, &legal).filter(|kept| !legal.is_empty() && self.is_legal(kept))
    }

    fn first_legal(&self) -> Result<Instance, Violation> {
        // Most rules that a fuzzer writes contradict each other, and it would spend its time here.
        const ATTEMPTS: u32 = if cfg!(fuzzing) { 40 } else { 2000 };
        const MOST_WORK: usize = 2_000_000;
        let (mut rng, mut work, mut first) = (Rng::with_seed(0), 0, None);
        for attempt in 0..ATTEMPTS {
            // Chance does best on small inputs.
            let size = 1 + if attempt % 4 == 3 { attempt / 4 % LARGEST } else { attempt % 10 };
            match self.attempt(size, DrawGoal::default(), &mut rng, &mut work) {
                Ok(instance) => return Ok(instance),
                // The first is about the smallest input, and so the easiest to read.
                Err(obstacle) => first = first.or(Some(obstacle)),
            }
            if work > MOST_WORK {
                break;
            }
        }
        Err(match first.expect("there was an attempt") {
            Obstacle::Broken(violation) => violation,
            Obstacle::TooManyRows(TooManyRows(node)) => {
                let (name, most) = (&self.schema.nodes[node].name, most_rows(node, &self.schema.nodes));
                Violation::new(format!(
                    "the length of `{name}` must be more than {most}, which is the most that is drawn"
                ))
            }
        })
    }

    /// The legal input that is nearest to this one, if one is near.
    pub(in crate::schema) fn settle(&self, mut instance: Instance) -> Option<Instance> {
        if self.schema.check(&instance).is_err() || !self.fits_types(&instance) {
            let sampler = Sampler::new(Rng::with_seed(0), 1, &self.constants);
            instance = InputDraft::of(instance, &self.schema, &self.mending, sampler).finish().ok()?;
            self.schema.check(&instance).ok()?;
        }
        self.obeys_rule(&instance).ok().map(|()| instance)
    }

    /// What reading sees to, and an edit may not have: each cell is of its type, and 0 where its branch is not taken.
    fn fits_types(&self, instance: &Instance) -> bool {
        let (nodes, cursor) = (&self.schema.nodes, self.schema.cursor(instance));
        nodes.ids().all(|node| {
            cursor.groups(node).all(|row| match nodes[node].scalar() {
                _ if !cursor.is_in_branch(node, row) => cursor.cell(node, row) == 0,
                Some(scalar) => scalar.holds(cursor.cell(node, row)),
                None => true,
            })
        })
    }

    pub(super) fn is_legal(&self, instance: &Instance) -> bool {
        self.schema.check(instance).is_ok() && self.obeys_rule(instance).is_ok()
    }

    fn obeys_rule(&self, instance: &Instance) -> Result<(), String> {
        self.rule.as_ref().map_or(Ok(()), |rule| rule(&self.schema.args(instance)))
    }

    /// The greatest value that an integer may have anywhere.
    pub(in crate::schema) fn greatest(&self, node: NodeId) -> i64 {
        let plan = &self.mending.nodes[node];
        plan.scale.cell(*plan.window.end())
    }

    /// The cells that a node may take, the simplest first, where they are few enough to list.
    pub(in crate::schema) fn simplest_choices(&self, node: NodeId) -> Vec<i64> {
        let super::Scale::Listed(scalar, cells) = &self.mending.nodes[node].scale else { return Vec::new() };
        let mut cells = cells.clone();
        cells.sort_by_key(|cell| scalar.complexity(*cell));
        cells
    }
}

/// The integers that the description itself mentions. One name's bound is often another's threshold.
fn constants_of(schema: &Schema) -> Vec<i64> {
    let mut constants = Vec::new();
    for condition in schema.conditions() {
        for term in condition.term.walk() {
            if let Term::Constant(number) = term {
                constants.extend(number.whole().and_then(|whole| i64::try_from(whole).ok()));
            }
        }
    }
    constants.sort_unstable();
    constants.dedup();
    constants
}
