//! A keeper's signals, as a descriptor.
//!
//! One `poll` can then wait for a child's end and for the judge's next request.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};

use crate::process::interrupt::ENDING_SIGNALS;

/// Readable when a child has ended, or when the keeper is asked to.
pub struct Signals(OwnedFd);

impl Signals {
    /// Blocks every signal, and forgets which were ignored so that no program inherits that.
    /// To be called while there is one thread.
    pub fn take_over() -> io::Result<Self> {
        // SAFETY: each set is initialised before it is read, no handler is installed, and the new
        // descriptor has no other owner.
        unsafe {
            let mut set = std::mem::zeroed();
            libc::sigfillset(&mut set);
            libc::sigprocmask(libc::SIG_SETMASK, &set, std::ptr::null_mut());
            for signal in 1..=libc::SIGRTMAX() {
                libc::signal(signal, libc::SIG_DFL);
            }
            libc::sigemptyset(&mut set);
            for signal in ENDING_SIGNALS.into_iter().chain([libc::SIGCHLD]) {
                libc::sigaddset(&mut set, signal);
            }
            match libc::signalfd(-1, &set, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK) {
                -1 => Err(io::Error::last_os_error()),
                fd => Ok(Self(OwnedFd::from_raw_fd(fd))),
            }
        }
    }

    /// Takes one signal that has come. It is an error if that asks the keeper to end.
    pub fn check(&self) -> io::Result<()> {
        let mut info = [0; size_of::<libc::signalfd_siginfo>()];
        let came = rustix::io::read(&self.0, &mut info).is_ok();
        if came && !info.starts_with(&libc::SIGCHLD.to_ne_bytes()) {
            return Err(io::Error::other("the keeper process was told to end"));
        }
        Ok(())
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
