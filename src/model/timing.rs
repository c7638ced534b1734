//! How a problem's time limit stands to the times of its own submissions.
//!
//! A limit in seconds is right for one machine only. A problem may say instead, or as well, how much room it must
//! leave the right submissions and how far the too-slow ones must overrun it.

use std::sync::Arc;
use std::time::Duration;

use super::Case;

#[derive(Debug, Clone)]
pub struct Timing {
    /// If the problem states no limit, the cases that one is inferred from: all, whichever a run chooses.
    pub inferred_from: Option<Arc<[Case]>>,
    /// The limit is at least this many times the slowest run that must be in time.
    pub headroom: f64,
    /// A submission that must be too slow takes at least this many times the limit.
    pub overrun: f64,
    /// Whether both margins are required, and not only advised.
    pub demands_margins: bool,
    /// An inferred limit is a multiple of this.
    pub resolution: Duration,
}

impl Timing {
    /// The limit that follows from the slowest run that must be in time.
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = (slowest.mul_f64(self.headroom).as_nanos()).div_ceil(self.resolution.as_nanos());
        self.resolution.saturating_mul(u32::try_from(steps.max(1)).unwrap_or(u32::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inferred_limit_is_the_least_multiple_with_enough_headroom() {
        for (slowest, headroom, resolution, limit) in
            [(0, 5.0, 1000, 1000), (200, 5.0, 1000, 1000), (201, 5.0, 1000, 2000), (130, 2.0, 100, 300)]
        {
            let timing = Timing {
                inferred_from: None,
                headroom,
                overrun: 1.5,
                demands_margins: true,
                resolution: Duration::from_millis(resolution),
            };
            assert_eq!(timing.limit_for(Duration::from_millis(slowest)), Duration::from_millis(limit));
        }
    }
}
