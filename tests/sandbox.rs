//! What the sandbox refuses. Each act aims at something that the test made, and most are also tried
//! with `--no-sandbox`, to show that it was the sandbox that refused.

#![cfg(target_os = "linux")]

#[path = "fixtures/process/mod.rs"]
mod acts;
mod support;

use std::fs;
use std::io::Write;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use acts::{AMPLE_TIME, expect};
use support::{Project, Run};

/// Whether there are compilers, and a kernel that can do all that the sandbox asks of it. The kernel
/// is asked and not the judge, so that a judge that wrongly reports a gap cannot turn these tests off.
fn can_confine() -> bool {
    /// The first version of Landlock that keeps signals inside.
    const LANDLOCK_NEEDED: libc::c_long = 6;
    const ASK_VERSION: u32 = 1;
    #[allow(unsafe_code, reason = "no library asks for the version")]
    // SAFETY: with these arguments neither call reads or writes memory.
    let (landlock, seccomp) = unsafe {
        let landlock = libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_VERSION);
        (landlock, libc::prctl(libc::PR_GET_SECCOMP))
    };
    if landlock < LANDLOCK_NEEDED || seccomp < 0 {
        let lack = format!("the sandbox's tests need seccomp and Landlock {LANDLOCK_NEEDED} (Linux 6.12)");
        assert!(std::env::var_os("CI").is_none(), "{lack}");
        // Unlike `eprintln!`, this is not swallowed by the test harness.
        let _ = writeln!(std::io::stderr(), "SKIPPED a test: {lack}");
        return false;
    }
    acts::have_compilers()
}

fn each(verdict: &str, count: usize) -> String {
    vec![verdict; count].join(" ")
}

#[track_caller]
fn refused(orders: &[impl AsRef<str>]) {
    expect(AMPLE_TIME, &orders.iter().map(|order| (order.as_ref(), "AC")).collect::<Vec<_>>());
}

#[track_caller]
fn allowed_outside(orders: &[impl AsRef<str>]) {
    let run = acts::project(orders).report(&acts::plain(&format!("{AMPLE_TIME} -j 1 --no-sandbox")));
    run.gives(&each("WA", orders.len())).never_says("unknown order");
}

#[test]
fn files_outside_cannot_be_read_or_changed() {
    if !can_confine() {
        return;
    }
    let outside = Project::with(&[("file", "secret")]);
    let (root, file) = (outside.root().display(), outside.path("file"));
    let before = fs::metadata(&file).unwrap();
    let verbs = ["read", "symlink", "link", "write", "chmod", "chown", "utime", "truncate", "remove"];
    let mut orders = verbs.map(|verb| format!("{verb} {}", file.display())).to_vec();
    orders.extend([format!("list {root}"), format!("create {root}/new")]);
    refused(&orders);
    refused(&[format!("xattr {}", file.display()), format!("read /proc/self/root{}", file.display())]);

    let after = fs::metadata(&file).unwrap();
    assert_eq!(
        (after.permissions(), after.modified().unwrap()),
        (before.permissions(), before.modified().unwrap())
    );
    assert_eq!(outside.read("file"), "secret");
    allowed_outside(&orders);
}

#[test]
fn a_solution_reads_its_headers_but_no_case_answer_rival_or_build() {
    if !can_confine() {
        return;
    }
    let project =
        Project::with(&[("text/pair.in", "nothing"), ("text/pair.ans", "ok"), ("rival.c", "int main;")]);
    project.copy("tests/fixtures/process/acts.c", "acts.c").copy("tests/fixtures/process/acts.h", "acts.h");
    project.write("reference.c", "int main() {}").write("rival.c", "int main() { return 0; }");
    let judge = |orders: &[String], flags: &str| {
        acts::write_orders(&project, orders);
        project.write("judge.toml", "[problems.text]\nreference = 'reference.c'\n");
        let mut command = project.command(&format!("text {flags} {AMPLE_TIME} --json -"));
        Run::of(command.env("XDG_CACHE_HOME", project.path("cache")))
    };
    judge(&["nothing".into()], "-s rival.c").gives("WA WA");
    let cached =
        walkdir::WalkDir::new(project.path("cache")).into_iter().map(|entry| entry.unwrap().into_path());
    let builds: Vec<_> =
        cached.filter(|path| fs::read(path).is_ok_and(|it| it.starts_with(b"\x7fELF"))).collect();
    assert!(!builds.is_empty());

    let secrets = ["text/orders.toml", "text/pair.in", "text/pair.ans", "reference.c", "rival.c"];
    let secrets = secrets.map(|name| project.path(name)).into_iter().chain(builds);
    let orders: Vec<_> = secrets.map(|path| format!("read {}", path.display())).collect();
    let count = orders.len();
    let verdicts_of_acts = |run: Run| {
        let report = run.json();
        let own =
            report["results"].as_array().unwrap().iter().filter(|result| result["solution"] == "acts.c");
        own.map(|result| result["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(verdicts_of_acts(judge(&orders, "-s acts.c -s rival.c")), each("AC", count + 1));
    let unconfined = judge(&orders, "-s acts.c --no-sandbox");
    assert_eq!(verdicts_of_acts(unconfined), format!("{} AC", each("WA", count)));
}

#[test]
fn a_compiler_cannot_read_an_answer_or_the_reference() {
    if !can_confine() {
        return;
    }
    let project = Project::with(&[
        ("sum/1.in", ""),
        ("sum/1.ans", "42"),
        ("judge.toml", "[problems.sum]\nreference = 'right.c'\n"),
        ("right.c", "#include <stdio.h>\nint main() { puts(\"42\"); }"),
        ("copies.c", "#include \"right.c\""),
        ("peeks.c", "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"sum/1.ans\"\n); }"),
    ]);
    project.report("sum -s copies.c -s peeks.c").gives("CE CE").says("--no-sandbox");
    project.report("sum -s copies.c -s peeks.c --no-sandbox").gives("AC AC");
}

#[test]
fn a_readable_file_is_still_not_to_be_changed() {
    if !can_confine() {
        return;
    }
    refused(&["may-read /proc/self/exe", "flags /proc/self/exe", "utime /proc/self/exe"]);
}

#[test]
fn what_runtimes_need_is_there() {
    if !can_confine() {
        return;
    }
    let read = ["/dev/stdin", "/dev/urandom", "/dev/null", "/proc/self/maps", "/proc/meminfo"];
    let written = ["/dev/stdout", "/dev/stderr", "/dev/fd/3", "/dev/null"];
    let orders = read.map(|path| format!("may-read {path}")).into_iter();
    refused(&orders.chain(written.map(|path| format!("may-write {path}"))).collect::<Vec<_>>());
}

#[test]
fn the_judges_environment_and_files_are_hidden() {
    if !can_confine() {
        return;
    }
    let through_proc = ["judge-file environ", "judge-file cwd/judge.toml"];
    refused(&through_proc);
    allowed_outside(&through_proc);
    let project = acts::project(&["getenv JUDGE_SECRET"]);
    let mut command = project.command(&acts::plain(&format!("{AMPLE_TIME} --json -")));
    Run::of(command.env("JUDGE_SECRET", "1")).gives("AC");
}

#[test]
fn no_socket_reaches_out() {
    if !can_confine() {
        return;
    }
    let outside = Project::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _named = UnixDatagram::bind(outside.path("socket")).unwrap();
    let orders = [
        format!("tcp {}", tcp.local_addr().unwrap().port()),
        format!("udp {}", udp.local_addr().unwrap().port()),
        format!("datagram {}", outside.path("socket").display()),
    ];
    refused(&orders);
    allowed_outside(&orders);
}

#[test]
fn other_processes_are_out_of_reach() {
    if !can_confine() {
        return;
    }
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let orders = ["signal", "limit", "renice", "pin"].map(|verb| format!("{verb} {}", bystander.id()));
    refused(&orders);
    refused(&[&format!("trace {}", bystander.id()), "signal-keeper", "signal-server", "server-memory"]);
    allowed_outside(&orders);
    allowed_outside(&["signal-keeper"]);
    assert!(bystander.wait().unwrap().success());
}

#[test]
fn the_ways_round_the_guards_are_closed() {
    if !can_confine() {
        return;
    }
    let rows = [
        ("shm", "AC"),
        ("io-uring", "AC"),
        ("namespace", "AC"),
        ("raise-limit", "AC"),
        ("foreign-call", "RE"),
    ];
    expect(AMPLE_TIME, &rows);
}

#[test]
fn a_refusal_that_an_ordinary_program_meets_is_named() {
    if !can_confine() || !support::have(&["python3"]) {
        return;
    }
    let chmod = "#include <stdio.h>\n#include <sys/stat.h>
        int main() { fclose(fopen(\"f\", \"w\")); puts(chmod(\"f\", 0700) ? \"no\" : \"ok\"); }";
    let caught = "import multiprocessing\ntry: multiprocessing.Lock()\nexcept OSError: exit()\nprint('ok')";
    for (file, source, named) in [
        ("silent.c", chmod, "`chmod`"),
        ("loud.py", "import multiprocessing\nmultiprocessing.Lock()\nprint('ok')", "/dev/shm"),
        ("caught.py", caught, "/dev/shm"),
    ] {
        let project = Project::with(&[("t/1.in", ""), ("t/1.ans", "ok"), (file, source)]);
        project.judge(&format!("t -s {file} {AMPLE_TIME}")).exits(1).says(named).says("--no-sandbox");
        project.judge(&format!("t -s {file} {AMPLE_TIME} --no-sandbox")).exits(0);
    }
}

/// Has the judge meet a kernel without Landlock, by a filter that hides the call.
#[allow(unsafe_code, reason = "the filter is installed between fork and exec")]
fn without_landlock(command: &mut Command) -> &mut Command {
    let instruction = |code: u32, jf, k| libc::sock_filter { code: code as u16, jt: 0, jf, k };
    let mut filter = [
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        instruction(libc::BPF_JMP | libc::BPF_JEQ, 1, libc::SYS_landlock_create_ruleset as u32),
        instruction(libc::BPF_RET, 0, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
        instruction(libc::BPF_RET, 0, libc::SECCOMP_RET_ALLOW),
    ];
    let install = move || {
        rustix::thread::set_no_new_privs(true)?;
        let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
        // SAFETY: `program` points at `filter`, and both outlive the call.
        match unsafe { libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &program) } {
            0 => Ok(()),
            _ => Err(std::io::Error::last_os_error()),
        }
    };
    // SAFETY: `install` makes only system calls.
    unsafe { command.pre_exec(install) }
}

#[test]
fn an_old_kernel_is_warned_of_once_and_always_listed() {
    if !can_confine() {
        return;
    }
    let project = Project::with(&[("t/1.in", "ok"), ("t/1.ans", "ok")]);
    let command = |args| {
        let mut command = project.command(args);
        command.env("XDG_CACHE_HOME", project.path("cache"));
        command
    };
    let on_old_kernel = |args| Run::of(without_landlock(&mut command(args)));
    Run::of(&mut command("t -s /bin/cat")).exits(0).never_says("warning");
    Run::of(&mut command("list t -v")).says("supports all");
    on_old_kernel("t -s /bin/cat --no-sandbox").exits(0).never_says("warning");
    on_old_kernel("t -s /bin/cat").exits(0).says("warning: this kernel has no Landlock");
    on_old_kernel("t -s /bin/cat").exits(0).never_says("Landlock");
    on_old_kernel("list t -v").says("no Landlock");
}

#[test]
fn sanitizers_run_inside() {
    if !can_confine() {
        return;
    }
    expect(&format!("{AMPLE_TIME} --sanitize"), &[("nothing", "AC"), ("main-thread", "AC")]);
}

#[test]
fn a_user_who_is_not_root_is_confined_and_cleared_up_after() {
    if !can_confine() {
        return;
    }
    let project =
        acts::project(&["lock-folder", "litter", "judge-file environ", "signal-keeper", "fill-memfd 40"]);
    project.copy("tests/fixtures/process/acts.c", "acts.c").copy("tests/fixtures/process/acts.h", "acts.h");
    // The checkout may lie where only its owner can go.
    let judge = project.path("judge");
    fs::hard_link(support::JUDGE, &judge).or_else(|_| fs::copy(support::JUDGE, &judge).map(drop)).unwrap();
    fs::create_dir(project.path("tmp")).unwrap();
    for folder in ["", "tmp"] {
        fs::set_permissions(project.path(folder), fs::Permissions::from_mode(0o777)).unwrap();
    }
    let mut command = Command::new(judge);
    command.args("text -s acts.c -t 30s -m 32MiB -j 1 --json -".split(' ')).current_dir(project.root());
    command
        .env("XDG_CACHE_HOME", project.path("cache"))
        .env("TMPDIR", project.path("tmp"))
        .env_remove("XDG_CONFIG_HOME")
        .env_remove("HOME");
    if rustix::process::geteuid().is_root() {
        const NOBODY: u32 = 65534;
        command.uid(NOBODY).gid(NOBODY);
    }
    // A folder that cannot be measured counts as too large.
    Run::of(&mut command).gives("OLE AC AC AC MLE");
    assert_eq!(fs::read_dir(project.path("tmp")).unwrap().count(), 0);
}
