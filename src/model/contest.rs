//! A problem's place in a contest, by which a file such as `c.cpp` finds it.

use std::time::SystemTime;

/// What a problem's table says of its contest.
#[derive(Debug, Clone, Default)]
pub struct ContestEntry {
    pub contest: Option<String>,
    /// As a [key](super::name_key).
    pub letter: Option<String>,
    /// When the browser last sent it.
    pub received: Option<SystemTime>,
    /// Where the table starts. New tables go to the end, so this tells the age of one that was never received.
    pub line: usize,
}

impl ContestEntry {
    /// The one that was received last. Its contest is the latest.
    pub fn latest<'a>(entries: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let received = entries.into_iter().filter(|entry| entry.received.is_some());
        received.max_by_key(|entry| (entry.received, entry.line))
    }
}
