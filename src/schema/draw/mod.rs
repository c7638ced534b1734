//! Draws legal inputs by construction.
//!
//! The kinds state what they ask as conditions. From those come a [`DrawPlan`], once, and then a [`InputDraft`] for each
//! input: node by node, the `propagator` tells which values leave room for the rest, the `sampler` wishes for one, and
//! the `chooser` takes the nearest that is legal. `totals` then shares out the sums, and the kinds arrange what no
//! condition can say, such as a tree.

mod assume;
mod chooser;
mod draft;
mod extreme;
mod goal;
mod grow;

mod interval;
mod inverse;
mod limit;
mod mutate;
mod order;
mod plan;
mod propagator;
mod sampler;
mod scale;
mod space;
mod static_bounds;
mod totals;

pub use draft::InputDraft;
pub use extreme::{Extreme, RangeEnd};
pub use goal::DrawGoal;
pub use limit::{MAX_CHARS, MAX_ROWS};
pub use sampler::{Constants, Crowd, LARGEST, Sampler};
pub use scale::{Scale, Window, nearest};
pub use space::{ExtraRule, Space};
