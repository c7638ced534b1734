//! One JVM that tries many inputs, each under a new class loader.
//!
//! Starting a JVM costs as much as thousands of small inputs, so a search shares one.

use std::time::Duration;

use crate::model::Limits;
use crate::process::{Command, RunError, Session};

/// How long a JVM may take to start, which no input is charged for.
const START_TIMEOUT: Duration = Duration::from_secs(10);

/// A class loader resets only static fields, so anything but a right answer is run again in a fresh JVM.
pub struct Searcher {
    command: Command,
    limits: Limits,
    session: Option<Session>,
}

impl Searcher {
    pub(super) fn new(command: Command, limits: Limits) -> Self {
        Self { command, limits, session: None }
    }

    /// The reply to these arguments, both in wire form; `None` if the method threw, exited or was slow.
    pub fn ask(&mut self, wire_args: &[u8]) -> Result<Option<Vec<u8>>, RunError> {
        let mut session = match self.session.take() {
            Some(session) => session,
            None => {
                let mut session = Session::start(&self.command, self.limits)?;
                session.ask(&self.limits.output.to_be_bytes(), START_TIMEOUT)?;
                session
            }
        };
        // Code that is already compiled runs faster, so a near miss is left to a fresh JVM too.
        let reply = session.ask(wire_args, self.limits.time / 2)?;
        let Some(reply) = reply else { return Ok(None) };
        self.session = Some(session);
        Ok(if reply.is_empty() { None } else { Some(reply) })
    }
}
