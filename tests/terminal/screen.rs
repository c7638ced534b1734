//! The judge in a pseudo-terminal of 24 rows by 80 columns, and what a user would see there.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::ptr::null_mut;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::support::Project;

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;
/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Screen {
    judge: Child,
    user_side: File,
    judge_side: OwnedFd,
    emulator: vt100::Parser,
}

impl Screen {
    #[expect(unsafe_code, reason = "a new session is started between fork and exec")]
    pub fn start(project: &Project, args: &str) -> Self {
        let (user_side, judge_side) = open_terminal();
        let mut command = project.command(args);
        let stream = || judge_side.try_clone().unwrap();
        command.env("TERM", "xterm").stdin(stream()).stdout(stream()).stderr(stream());
        let take_terminal = || {
            rustix::process::setsid()?;
            Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
        };
        // SAFETY: it only makes two system calls.
        let judge = unsafe { command.pre_exec(take_terminal) }.spawn().unwrap();
        Self {
            judge,
            user_side: user_side.into(),
            judge_side,
            emulator: vt100::Parser::new(ROWS, COLUMNS, 0),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.user_side.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The screen, as soon as it shows all of these.
    #[track_caller]
    pub fn once_it_shows(&mut self, texts: &[&str]) -> String {
        let start = Instant::now();
        while !texts.iter().all(|text| self.contents().contains(text)) {
            assert!(start.elapsed() < PATIENCE, "missing some of {texts:?} in:\n{}", self.contents());
            self.read();
        }
        self.contents()
    }

    /// The exit code, and the screen as the judge left it.
    #[track_caller]
    pub fn at_the_end(&mut self) -> (Option<i32>, String) {
        let start = Instant::now();
        while self.judge.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "still running:\n{}", self.contents());
            self.read();
        }
        while self.read() {}
        (self.judge.wait().unwrap().code(), self.contents())
    }

    /// Makes the screen blank, so that only new output can be seen on it.
    pub fn wipe(&mut self) -> &mut Self {
        self.emulator.process(b"\x1b[2J");
        self
    }

    pub fn is_as_a_shell_needs_it(&self) -> bool {
        tcgetattr(&self.judge_side).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON)
    }

    fn contents(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Says whether anything came within a moment.
    fn read(&mut self) -> bool {
        let moment = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
        if poll(&mut [PollFd::new(&self.user_side, PollFlags::IN)], Some(&moment)) != Ok(1) {
            return false;
        }
        let mut bytes = [0; 4096];
        let count = self.user_side.read(&mut bytes).unwrap_or(0);
        self.emulator.process(&bytes[..count]);
        count > 0
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.judge.kill();
        let _ = self.judge.wait();
    }
}

#[expect(unsafe_code, reason = "only libc opens a pseudo-terminal")]
fn open_terminal() -> (OwnedFd, OwnedFd) {
    let (mut user_side, mut judge_side) = (0, 0);
    // SAFETY: the other pointers may be null, and on success both descriptors are new and ours.
    let sides = unsafe {
        assert_eq!(libc::openpty(&mut user_side, &mut judge_side, null_mut(), null_mut(), null_mut()), 0);
        (OwnedFd::from_raw_fd(user_side), OwnedFd::from_raw_fd(judge_side))
    };
    for side in [&sides.0, &sides.1] {
        fcntl_setfd(side, FdFlags::CLOEXEC).unwrap();
    }
    tcsetwinsize(&sides.1, Winsize { ws_row: ROWS, ws_col: COLUMNS, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    sides
}
