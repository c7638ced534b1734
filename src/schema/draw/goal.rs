//! What one drawn input is meant to be like.
//!
//! A search draws thousands of inputs, and meets the extremes and the shapes by chance. A set of tests has twenty,
//! so each of those is drawn toward a goal. A goal only steers the wishes: the input is as legal as any other.

use super::extreme::{Extreme, RangeEnd};
use crate::schema::node::NodeId;

/// The shapes in the order of their worth. Each kind numbers its own, with plain random as the last. So
/// these are that one, then a path or a sorted array, a star or a constant array, a reversed array, and so on.
const SHAPES: [u32; 9] = [u32::MAX, 0, 2, 1, 5, 3, 4, 6, 7];

/// What is `None` is left to chance.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DrawGoal {
    sizes: Option<RangeEnd>,
    values: Option<RangeEnd>,
    /// Outranks both.
    target: Option<(NodeId, RangeEnd)>,
    pub(super) shape: Option<u32>,
}

impl DrawGoal {
    /// Every size at one end of its range, and every value at one.
    pub fn ends(sizes: RangeEnd, values: RangeEnd) -> Self {
        Self { sizes: Some(sizes), values: Some(values), ..Self::default() }
    }

    /// The largest input of each shape.
    pub fn shapes() -> impl Iterator<Item = Self> {
        let largest = Self { sizes: Some(RangeEnd::Largest), ..Self::default() };
        SHAPES.into_iter().map(move |shape| Self { shape: Some(shape), ..largest })
    }

    /// Ways to reach an extreme, the best test first. The later ones leave it more room, as `h * w <= 1e6` needs.
    pub fn toward(extreme: &Extreme) -> [Self; 5] {
        let (least, largest) = (Some(RangeEnd::Least), Some(RangeEnd::Largest));
        [(largest, None), (least, None), (None, None), (least, least), (least, largest)].map(
            |(sizes, values)| Self { sizes, values, target: Some((extreme.node, extreme.end)), shape: None },
        )
    }

    pub(super) fn sets_sizes(self) -> bool {
        self.sizes.is_some()
    }

    pub(super) fn end_of_target(self, node: NodeId) -> Option<RangeEnd> {
        let (target, end) = self.target?;
        if target == node { Some(end) } else { None }
    }

    pub(super) fn end_of_others(self, is_size: bool) -> Option<RangeEnd> {
        if is_size { self.sizes } else { self.values }
    }
}
