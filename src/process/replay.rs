//! Finding out whether a program asks for more input than it is given.
//!
//! A read that meets the end of a pipe leaves no trace. So once the program has taken all of its input, one
//! more byte is offered, and whether that is still in the pipe when the program has ended tells whether it read
//! again. The byte may change what the program does next, so nothing else about such a run counts.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::thread;
use std::time::Duration;

use super::keeper_handle::KeeperHandle;
use super::runner::run_reading;
use super::{Job, RunError};

const POLL: Duration = Duration::from_millis(1);

pub fn reads_past_input(keeper: &mut KeeperHandle, job: &Job) -> Result<bool, RunError> {
    let (reader, writer) = io::pipe()?;
    let theirs = reader.try_clone()?;
    thread::scope(|scope| {
        let feeder = thread::Builder::new().spawn_scoped(scope, || feed(writer, &reader, job.stdin))?;
        let run = run_reading(keeper, job, theirs.into());
        // Emptying the pipe also lets the feeder finish, however early the program ended.
        let unread = io::copy(&mut &reader, &mut io::sink())?;
        feeder.join().unwrap_or_else(|_| Err(io::Error::other("the feeding thread panicked")))?;
        run.map(|_| unread == 0)
    })
}

fn feed(mut writer: PipeWriter, reader: &PipeReader, input: &[u8]) -> io::Result<()> {
    writer.write_all(input)?;
    // A buffered reader takes whatever is there, so the last byte must not arrive with the others.
    while rustix::io::ioctl_fionread(reader)? > 0 {
        thread::sleep(POLL);
    }
    writer.write_all(b"\n")
}
