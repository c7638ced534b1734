//! Finds and measures a keeper's descendants in `/proc`.
//!
//! Processes come and go while it is read, so whatever cannot be read is passed over.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::os::unix::fs::{DirEntryExt, FileExt, MetadataExt};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rustix::fs::Stat;
use rustix::process::Pid;

use crate::process::keeper::{Footprint, ProcessSample};

/// More new process ids than this are not tried one by one.
const FEW: i32 = 64;

pub struct ProcessTable {
    /// Processes known not to descend from the keeper, with the inodes of their folders, which tell
    /// them from later ones of the same id. It spares reading about each of them in every sample.
    unrelated: HashMap<i32, u64>,
    load: Option<File>,
}

impl Default for ProcessTable {
    fn default() -> Self {
        Self { unrelated: HashMap::new(), load: File::open("/proc/loadavg").ok() }
    }
}

impl ProcessTable {
    /// Every descendant, living or not yet reaped, each after its parent.
    pub fn descendants(&mut self) -> Vec<ProcessSample> {
        let keeper = rustix::process::getpid().as_raw_pid();
        let known = std::mem::take(&mut self.unrelated);
        let mut children = HashMap::<i32, Vec<(ProcessSample, u64)>>::new();
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let Some(pid) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else { continue };
            if known.get(&pid) == Some(&entry.ino()) {
                self.unrelated.insert(pid, entry.ino());
            } else if pid != keeper
                && let Some((parent, process)) = read_process(pid)
            {
                children.entry(parent).or_default().push((process, entry.ino()));
            }
        }
        let mut below = |mut parents: Vec<i32>| {
            let mut found = Vec::new();
            while let Some(parent) = parents.pop() {
                for (process, inode) in children.remove(&parent).unwrap_or_default() {
                    parents.push(process.pid.as_raw_pid());
                    found.push((process, inode));
                }
            }
            found
        };
        let descendants = below(vec![keeper]);
        // One whose parent went while the folder was read is neither, until the next reading.
        let unrelated = below(self.unrelated.keys().copied().chain([0]).collect());
        self.unrelated
            .extend(unrelated.into_iter().map(|(process, inode)| (process.pid.as_raw_pid(), inode)));
        descendants.into_iter().map(|(process, _)| process).collect()
    }

    /// The ids given out since this one, if they are few.
    pub fn started_after(&self, pid: Pid) -> Option<impl Iterator<Item = Pid> + use<>> {
        let mut line = [0; 128];
        let length = self.load.as_ref()?.read_at(&mut line, 0).ok()?;
        let last: i32 = str::from_utf8(&line[..length]).ok()?.split_whitespace().nth(4)?.parse().ok()?;
        let pid = pid.as_raw_pid();
        if !(pid..pid + FEW).contains(&last) {
            return None;
        }
        Some((pid + 1..=last).filter_map(Pid::from_raw))
    }
}

/// Whether this process has itself held about as much memory.
pub fn could_be_own_peak(memory: u64) -> bool {
    /// The kernel counts resident pages in batches.
    const SLACK: u64 = bytesize::MIB;
    static PEAK: AtomicU64 = AtomicU64::new(0);
    if memory > PEAK.load(Ordering::Relaxed) + SLACK {
        let peak = read_text("/proc/self/status").and_then(|status| bytes(&status, "VmHWM:"));
        PEAK.fetch_max(peak.unwrap_or(0), Ordering::Relaxed);
    }
    memory <= PEAK.load(Ordering::Relaxed) + SLACK
}

pub fn threads_on_the_system() -> Option<u64> {
    fs::read_to_string("/proc/loadavg").ok()?.split([' ', '/']).nth(4)?.parse().ok()
}

/// A process, after its parent's id.
fn read_process(pid: i32) -> Option<(i32, ProcessSample)> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The name comes second, in brackets, and may hold any byte. Fields are numbered as in proc(5).
    let after_name = str::from_utf8(&stat[memchr::memrchr(b')', &stat)? + 1..]).ok()?;
    let fields: Vec<_> = after_name.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let time = |ticks: u64| Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    let process = ProcessSample {
        pid: Pid::from_raw(pid)?,
        threads: field(20)?,
        cpu: time(field(14)? + field(15)?),
        children_cpu: time(field(16)? + field(17)?),
    };
    Some((field(4)? as i32, process))
}

/// What the processes hold, with pages that they share counted once, and without their input.
pub fn footprint(processes: &[ProcessSample], input: &Stat) -> Footprint {
    let mut seen = HashSet::from([(input.st_dev, input.st_ino)]);
    let (mut resident, mut mapped_files, mut memory_files, mut nameless_files) = (0, 0, 0, 0);
    for process in processes {
        let Some((folder, status)) = living_thread(process.pid) else { continue };
        if number(&status, "PPid:").is_some_and(|parent| borrows_memory(process.pid, parent)) {
            continue;
        }
        // Shares are costly to read, and one process has all of its pages to itself.
        let shares = if processes.len() > 1 { read_text(&format!("{folder}/smaps_rollup")) } else { None };
        let measure =
            |share, whole| shares.as_ref().and_then(|it| bytes(it, share)).or(bytes(&status, whole));
        resident += measure("Pss:", "VmRSS:").unwrap_or(0);
        mapped_files += measure("Pss_Shmem:", "RssShmem:").unwrap_or(0);

        for fd in fs::read_dir(format!("{folder}/fd")).into_iter().flatten().flatten() {
            let Ok(file) = fs::metadata(fd.path()) else { continue };
            if file.is_file() && file.nlink() == 0 && seen.insert((file.dev(), file.ino())) {
                let is_memory =
                    fs::read_link(fd.path()).is_ok_and(|to| to.to_string_lossy().starts_with("/memfd:"));
                let size = file.blocks() * 512;
                if is_memory {
                    memory_files += size;
                } else {
                    nameless_files += size;
                }
            }
        }
    }
    Footprint { memory: resident + u64::saturating_sub(memory_files, mapped_files), nameless_files }
}

/// The longest that one of their threads has been ready to run and had no core.
pub fn time_queued(processes: &[ProcessSample]) -> Duration {
    let threads = processes.iter().flat_map(|process| fs::read_dir(format!("/proc/{}/task", process.pid)));
    let nanoseconds = threads.flatten().flatten().filter_map(|thread| {
        fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok()
    });
    Duration::from_nanos(nanoseconds.max().unwrap_or(0))
}

/// Whether it lives in its parent's memory, as a child does between `vfork` and `exec`.
fn borrows_memory(pid: Pid, parent: u64) -> bool {
    const KCMP_VM: i32 = 1;
    // SAFETY: the call takes no pointers.
    unsafe { libc::syscall(libc::SYS_kcmp, pid.as_raw_pid(), parent, KCMP_VM, 0, 0) == 0 }
}

/// The folder and status of a thread that still has the process's memory: the first may have ended.
fn living_thread(pid: Pid) -> Option<(String, String)> {
    let with_status = |folder: String| {
        let status = read_text(&format!("{folder}/status")).filter(|status| status.contains("\nVmRSS:"))?;
        Some((folder, status))
    };
    with_status(format!("/proc/{pid}")).or_else(|| {
        let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?;
        threads.flatten().find_map(|thread| with_status(thread.path().display().to_string()))
    })
}

fn read_text(path: &str) -> Option<String> {
    fs::read(path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// The value of a line such as `VmRSS:  1024 kB`.
fn bytes(text: &str, key: &str) -> Option<u64> {
    number(text, key).map(|kibibytes| kibibytes * 1024)
}

fn number(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}
