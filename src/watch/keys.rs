//! The keys that are pressed while the judge watches.
//!
//! A terminal hands over whole lines unless it is told otherwise, and only the job in its foreground may tell it.
//! That job changes with Ctrl-Z and `fg`, so the judge asks each time that it looks for a key.

use std::io;

use rustix::process::getpgrp;
use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcsetattr,
};

/// What a key asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NextStep {
    RunAgain,
    Quit,
}

/// The terminal on standard input, if there is one. It gets its own modes back when this is dropped.
#[derive(Default)]
pub struct Keyboard {
    modes_before: Option<Termios>,
}

impl Keyboard {
    /// Makes keys arrive one by one and unseen, and says whether they do.
    pub fn listen(&mut self) -> bool {
        let Some(mut modes) = modes_of_own_terminal() else { return false };
        self.modes_before.get_or_insert_with(|| modes.clone());
        modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        // A read then returns at once, with a key or with none.
        modes.special_codes[SpecialCodeIndex::VMIN] = 0;
        modes.special_codes[SpecialCodeIndex::VTIME] = 0;
        tcsetattr(io::stdin(), OptionalActions::Now, &modes).is_ok()
    }

    /// What the keys since the last call ask for. It does not wait.
    pub fn pressed(&mut self) -> Option<NextStep> {
        const CTRL_D: u8 = 4;
        if !self.listen() {
            return None;
        }
        let mut keys = [0; 256];
        let count = rustix::io::read(io::stdin(), &mut keys).ok()?;
        let has_any_of = |wanted: &[u8]| keys[..count].iter().any(|key| wanted.contains(key));
        if has_any_of(&[b'q', CTRL_D]) {
            Some(NextStep::Quit)
        } else if has_any_of(b"r\n") {
            Some(NextStep::RunAgain)
        } else {
            None
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        if let Some(modes) = &self.modes_before
            && modes_of_own_terminal().is_some()
        {
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, modes);
        }
    }
}

/// `None` for a job in the background, which would be stopped for touching the terminal.
fn modes_of_own_terminal() -> Option<Termios> {
    if tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp()) {
        return None;
    }
    tcgetattr(io::stdin()).ok()
}
