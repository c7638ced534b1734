//! Turns the signals that ask the judge to end into a flag, which also ends every wait.
//!
//! The judge can then stop its programs, remove their folders and write its reports before it exits.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Instant;

use libc::{SIGHUP, SIGINT, SIGTERM};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

use super::RunError;

pub(super) const ENDING_SIGNALS: [i32; 3] = [SIGINT, SIGTERM, SIGHUP];

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Readable from the first signal on, since nobody drains it.
static WAKE_UP: OnceLock<UnixStream> = OnceLock::new();

/// From now on SIGINT, SIGTERM and SIGHUP make running and later jobs end as interrupted.
pub fn catch_interrupts() -> io::Result<()> {
    let (reader, writer) = UnixStream::pair()?;
    if WAKE_UP.set(reader).is_err() {
        return Ok(());
    }
    for signal in ENDING_SIGNALS {
        if signal == SIGHUP && is_ignored(signal) {
            continue; // Started by `nohup`.
        }
        signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(())
}

/// The number of the signal that interrupted the judge.
pub fn interrupted() -> Option<i32> {
    match SIGNAL.load(Ordering::SeqCst) {
        0 => None,
        signal => Some(signal as i32),
    }
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

pub(super) fn check() -> Result<(), RunError> {
    if interrupted().is_some() { Err(RunError::Interrupted) } else { Ok(()) }
}

/// Something to wait for; `None` is never ready.
pub(super) type Interest<'a> = Option<(BorrowedFd<'a>, PollFlags)>;

pub(super) fn readable(fd: &impl AsFd) -> Interest<'_> {
    Some((fd.as_fd(), PollFlags::IN))
}

/// An interest that counts only while the condition holds.
pub(super) fn only_if(condition: bool, interest: Interest<'_>) -> Interest<'_> {
    if condition { interest } else { None }
}

/// Waits until something is ready, the deadline passes or a signal comes, and says what is ready.
pub(super) fn wait<const N: usize>(interests: [Interest; N], deadline: Instant) -> io::Result<[bool; N]> {
    let all = interests.iter().copied().chain([WAKE_UP.get().and_then(readable)]).flatten();
    let mut fds: Vec<_> = all.map(|(fd, flags)| PollFd::from_borrowed_fd(fd, flags)).collect();
    let timeout = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok();
    match rustix::event::poll(&mut fds, timeout.as_ref()) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut ready = fds.iter().map(|fd| !fd.revents().is_empty());
    Ok(interests.map(|interest| interest.is_some() && ready.next() == Some(true)))
}
