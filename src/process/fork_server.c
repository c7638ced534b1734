/* The fork server for C and C++: the program starts once, and each case is a fork of it.
 *
 * Compile this file on its own, as C, link it into the program, and set `Command::forks`.
 * It exports nothing. It takes over before any static initialiser, and returns in each case with
 * that case's descriptors 0 to 3, folder, arguments and limits. In a program that was not started as
 * a server, in one with sanitizers, and on other systems, it does nothing. A case ends as any program
 * does, except that it leaves out the finalisers that are known to do nothing for it.
 *
 * It calls the kernel directly, because a solution may well have a global named `read` or `close`.
 * `keeper/fork_server.rs` describes the protocol. */

#if defined(__linux__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))

#define _GNU_SOURCE
#include <link.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

enum {
    JUDGE_STREAMS = 4,
    JUDGE_SOCKET = 4,
    JUDGE_MAX_PACKET = 4096,
    JUDGE_LANDLOCK_RESTRICT_SELF = 446,
    /* CLONE_PARENT | CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID */
    JUDGE_FORK_A_SIBLING = 0x8000 | 0x200000 | 0x1000000
};

static long judge_call(long number, long a, long b, long c, long d, long e) {
#ifdef __x86_64__
    register long r10 __asm__("r10") = d;
    register long r8 __asm__("r8") = e;
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8) : "rcx", "r11", "memory");
    return number;
#else
    register long x8 __asm__("x8") = number;
    register long x0 __asm__("x0") = a;
    register long x1 __asm__("x1") = b;
    register long x2 __asm__("x2") = c;
    register long x3 __asm__("x3") = d;
    register long x4 __asm__("x4") = e;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4) : "memory");
    return x0;
#endif
}

static void judge_close(long fd) { judge_call(SYS_close, fd, 0, 0, 0, 0); }

static void judge_require(int condition) {
    if (!condition) judge_call(SYS_exit_group, 1, 0, 0, 0, 0);
}

static int judge_is_server(void) {
    int type = 0;
    socklen_t size = sizeof type;
    judge_call(SYS_getsockopt, JUDGE_SOCKET, SOL_SOCKET, SO_TYPE, (long)&type, (long)&size);
    return type == SOCK_SEQPACKET;
}

/* Where the C library keeps this thread's id, which a fork has to renew; null if it is not known. */
static int *judge_thread_id(void) {
    int *address = 0;
    judge_call(SYS_prctl, PR_GET_TID_ADDRESS, (long)&address, 0, 0, 0);
    return address && *address == judge_call(SYS_gettid, 0, 0, 0, 0, 0) ? address : 0;
}

/* A zero byte, then a case's arguments, each ended by another. */
static char judge_packet[JUDGE_MAX_PACKET];
static long judge_packet_size;

/* Waits for a case. Its streams land on 0 to 3, the lowest free numbers. Returns its rules, or -1. */
static int judge_receive(void) {
    static struct {
        long header[sizeof(struct cmsghdr) / sizeof(long)];
        int fds[JUDGE_STREAMS + 2];
    } attached;
    static struct msghdr message;
    static struct iovec data;
    data.iov_base = judge_packet;
    data.iov_len = sizeof judge_packet;
    message.msg_iov = &data;
    message.msg_iovlen = 1;
    message.msg_control = &attached;
    message.msg_controllen = sizeof attached;
    attached.fds[JUDGE_STREAMS] = -1;
    judge_packet_size = judge_call(SYS_recvmsg, JUDGE_SOCKET, (long)&message, 0, 0, 0);
    judge_require(judge_packet_size > 0 && !(message.msg_flags & MSG_CTRUNC));
    return attached.fds[JUDGE_STREAMS];
}

/* Puts the packet's arguments in place of the last ones that `main` will be given. */
static void judge_take_arguments(int argc, char **argv) {
    long at;
    for (at = judge_packet_size - 2; at >= 0; at--) {
        if (judge_packet[at] != 0) continue;
#ifdef __GLIBC__
        argv[--argc] = &judge_packet[at + 1];
#else
        judge_require(0); /* Only glibc hands the arguments to an initialiser. */
#endif
    }
}

static void judge_become_case(int rules) {
    int pid = (int)judge_call(SYS_getpid, 0, 0, 0, 0, 0);
    judge_call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    judge_call(SYS_setpgid, 0, 0, 0, 0, 0);
    if (rules >= 0) {
        judge_require(judge_call(JUDGE_LANDLOCK_RESTRICT_SELF, rules, 0, 0, 0, 0) == 0);
        judge_close(rules);
    }
    judge_require(judge_call(SYS_write, JUDGE_SOCKET, (long)&pid, sizeof pid, 0, 0) == (long)sizeof pid);
}

static void judge_close_streams(void) {
    int fd;
    for (fd = 0; fd < JUDGE_STREAMS; fd++) judge_close(fd);
}

/* libstdc++'s `cout`, and the constructor and the destructor of its `std::ios_base::Init`; null in other programs. */
extern void *judge_cout __asm__("_ZSt4cout") __attribute__((weak));
extern void judge_open_iostreams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void judge_flush_iostreams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));
extern int __cxa_atexit(void (*)(void *), void *, void *);

static char judge_iostreams;
/* From GCC 13 on, the library sets its streams up as it is loaded, and flushes them in its finaliser. */
static int judge_library_opened_iostreams;

/* Sets `cin` and `cout` up once for all cases. */
static void judge_prepare_iostreams(void) {
    if (!judge_open_iostreams || !judge_flush_iostreams) return;
    judge_library_opened_iostreams = &judge_cout && judge_cout;
    judge_open_iostreams(&judge_iostreams);
    __cxa_atexit(judge_flush_iostreams, &judge_iostreams, 0);
}

#ifdef __GLIBC__

extern char __executable_start[] __attribute__((weak)), _end[], __fini_array_start[], __fini_array_end[];
extern void _fini(void) __attribute__((weak)), __gmon_start__(void) __attribute__((weak));
extern ElfW(Dyn) _DYNAMIC[] __attribute__((weak));
/* In glibc this is the very function with which `exit` flushes the C streams. */
extern int fcloseall(void);

/* Whether the program defines it, in place of the C library or by being linked statically. */
static int judge_is_programs_own(unsigned long function) {
    return function >= (unsigned long)__executable_start && function < (unsigned long)_end;
}

/* Whether it has any besides the compiler's one: a destructor function, coverage or a profile. */
static int judge_program_has_finalisers(ElfW(Addr) load_address) {
    volatile long size = (long)__fini_array_end - (long)__fini_array_start;
    const ElfW(Dyn) *entry;
    for (entry = _DYNAMIC; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_FINI && load_address + entry->d_un.d_ptr != (ElfW(Addr))_fini) return 1;
    }
    return size != sizeof(void *) || __gmon_start__;
}

static int judge_file_is_named(const char *path, const char *name) {
    const char *file = path;
    for (; *path; path++) {
        if (*path == '/') file = path + 1;
    }
    for (; *file == *name; file++, name++) {
        if (!*name) return 1;
    }
    return 0;
}

static int judge_is_standard_library(const char *path) {
    static const char names[][24] = {
        "libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "libstdc++.so.6", "libgcc_s.so.1",
        "linux-vdso.so.1", "ld-linux-x86-64.so.2", "ld-linux-aarch64.so.1",
    };
    unsigned long index;
    for (index = 0; index < sizeof names / sizeof *names; index++) {
        if (judge_file_is_named(path, names[index])) return 1;
    }
    return 0;
}

/* Of the program and its libraries: how many were ever loaded, and how many need no finalising. */
struct judge_objects {
    unsigned long loaded, needless;
};

/* The program comes first. The count stops at an object that has to be finalised. */
static int judge_count_object(struct dl_phdr_info *object, size_t size, void *counts) {
    struct judge_objects *objects = counts;
    int is_program = objects->needless == 0;
    (void)size;
    objects->loaded = object->dlpi_adds;
    if (is_program && judge_program_has_finalisers(object->dlpi_addr)) return 1;
    if (!is_program && !judge_is_standard_library(object->dlpi_name)) return 1;
    objects->needless++;
    return 0;
}

/* Runs after all of a case's destructors and `atexit` functions, when only finalisers are left. Those
 * of the standard libraries cost a third of a small case's page faults, and only flush the streams.
 * If anything else was ever loaded, or the program has finalisers of its own, `exit` goes on as usual. */
static void judge_exit_early(void *unused, int status) {
    struct judge_objects objects = {0, 0};
    (void)unused;
    dl_iterate_phdr(judge_count_object, &objects);
    if (objects.needless != objects.loaded) return;
    if (judge_library_opened_iostreams) judge_flush_iostreams(&judge_iostreams);
    fcloseall();
    judge_call(SYS_exit_group, status, 0, 0, 0, 0);
}

static void judge_prepare_exit(void) {
    if (judge_is_programs_own((unsigned long)fcloseall)) return;
    if (judge_is_programs_own((unsigned long)dl_iterate_phdr)) return;
    /* glibc passes the exit status as a second argument. */
    __cxa_atexit((void (*)(void *))(void (*)(void))judge_exit_early, 0, 0);
}

#else

static void judge_prepare_exit(void) {}

#endif

typedef void (*judge_initialiser)(int, char **);
extern judge_initialiser __preinit_array_start[], __preinit_array_end[], __init_array_start[];

static void judge_serve(int argc, char **argv);

/* What ran before the server, a sanitizer's set-up for one, would be shared by every case. */
static int judge_runs_first(void) {
    volatile long earlier = (long)__preinit_array_end - (long)__preinit_array_start;
    return !earlier && __init_array_start[0] == judge_serve;
}

static void judge_serve(int argc, char **argv) {
    long thread_id;
    if (!judge_is_server()) return;
    thread_id = (long)judge_thread_id();
    if (thread_id && judge_runs_first()) {
        judge_prepare_exit();
        judge_prepare_iostreams();
        judge_close_streams();
        judge_call(SYS_write, JUDGE_SOCKET, (long)"", 1, 0, 0);
        for (;;) {
            int rules = judge_receive();
            /* The two processors take the id's address in different places, and ignore the other. */
            long child = judge_call(SYS_clone, JUDGE_FORK_A_SIBLING | SIGCHLD, 0, 0, thread_id, thread_id);
            judge_require(child >= 0);
            if (child == 0) {
                judge_take_arguments(argc, argv);
                judge_become_case(rules);
                break;
            }
            judge_close_streams();
            if (rules >= 0) judge_close(rules);
        }
    }
    judge_close(JUDGE_SOCKET);
}

/* The linker sorts initialisers by this number; a program's own start at 101. */
__attribute__((section(".init_array.00000"), used)) static judge_initialiser judge_entry = judge_serve;

#endif
