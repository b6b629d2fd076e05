// Confines a child process with Landlock and seccomp.
#include "tools/conform/grade/sandbox.h"

#include "tools/conform/files.h"
#include "tools/conform/options.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LARGEST_FILE = 64 << 20 };

// Landlock's rights. Its later versions added two, which older headers lack.
enum {
    FIRST_RIGHTS = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
    MOVE_RIGHT = 1 << 13,     // from version 2
    TRUNCATE_RIGHT = 1 << 14, // from version 3
    READ_RIGHTS = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    // No symbolic links and no pipes, so the runner can read what a run leaves without being led astray.
    WRITE_RIGHTS = READ_RIGHTS | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                   LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                   LANDLOCK_ACCESS_FS_MAKE_REG | MOVE_RIGHT | TRUNCATE_RIGHT,
    FILE_RIGHTS = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE |
                  TRUNCATE_RIGHT,
};

// Shell patterns. Of /etc and /proc, only what a JVM asks about the machine.
static const char system_paths[] =
    "/usr /bin /sbin /lib* /nix/store /etc/ld.so.cache /etc/passwd /etc/group /etc/nsswitch.conf "
    "/etc/localtime /etc/timezone /etc/java* /dev/zero /dev/random /dev/urandom /proc/cpuinfo "
    "/proc/meminfo /proc/stat /proc/cgroups /proc/sys/kernel/random/boot_id /proc/sys/vm "
    "/sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm";

// These act on the process itself, or on files under Landlock's eye. A file's mode, owner and times are not
// under it, so they cannot be changed at all.
static const char harmless_calls[] =
    "access alarm arch_prctl brk chdir clock_getres clock_gettime clock_nanosleep close close_range "
    "copy_file_range creat dup dup2 dup3 epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd2 execve "
    "exit exit_group faccessat faccessat2 fadvise64 fchdir fdatasync flock fstat fstatfs fsync ftruncate "
    "futex getcpu getcwd getdents64 getegid geteuid getgid getgroups getpgrp getpid getppid getrandom "
    "getresgid getresuid getrlimit getrusage gettid gettimeofday getuid lseek lstat madvise membarrier "
    "mincore mkdir mkdirat mmap mprotect mremap msync munmap nanosleep newfstatat pause pipe pipe2 poll "
    "ppoll prctl pread64 pselect6 pwrite64 read readlink readlinkat readv rename renameat renameat2 "
    "restart_syscall rmdir rseq rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait "
    "sched_getaffinity sched_yield select sendfile set_robust_list set_tid_address sigaltstack stat "
    "statfs statx sysinfo time times umask uname unlink unlinkat wait4 waitid write writev";

static Words always_readable;
static struct sock_fprog call_filters[2]; // by whether processes may be started
static uint64_t known_rights;

// A folder that holds a secret is not given whole: each of its other entries is.
static void add_readable(const char *path, Words secrets)
{
    bool holds_secret = false;
    for (size_t i = 0; i < secrets.count; i++)
        holds_secret |= path_lies_within(secrets.items[i], path);
    if (!holds_secret) {
        words_add(&always_readable, path);
    } else if (!words_contain(secrets, path) && access(path, R_OK) == 0) {
        Words names = folder_list(path);
        for (size_t i = 0; i < names.count; i++) {
            const char *entry = path_join(path, names.items[i]);
            if (text_equals(path_real(entry), entry)) // a link needs no right, and may lead anywhere
                add_readable(entry, secrets);
        }
    }
}

// A path that cannot be opened needs no right.
static bool grant(int ruleset, Words paths, uint64_t rights)
{
    for (size_t i = 0; i < paths.count; i++) {
        struct landlock_path_beneath_attr rule = {
            .allowed_access =
                rights & known_rights & (path_is_folder(paths.items[i]) ? UINT64_MAX : FILE_RIGHTS),
            .parent_fd = open(paths.items[i], O_PATH | O_CLOEXEC),
        };
        if (rule.parent_fd < 0)
            continue;
        if (syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0)
            return false;
        close(rule.parent_fd);
    }
    return true;
}

static bool restrict_files(const Rights *rights)
{
    struct landlock_ruleset_attr attributes = {.handled_access_fs = known_rights};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
    return ruleset >= 0 && grant(ruleset, always_readable, READ_RIGHTS) &&
           grant(ruleset, rights->readable, READ_RIGHTS) &&
           grant(ruleset, WORDS("/proc/self"), READ_RIGHTS) &&
           grant(ruleset, rights->writable, WRITE_RIGHTS) &&
           grant(ruleset, WORDS("/dev/null"), WRITE_RIGHTS) &&
           syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}

// The call is allowed if these bits of one argument have this value.
static void allow_if(scmp_filter_ctx filter, const char *call, unsigned argument, uint64_t mask,
                     uint64_t value)
{
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(call), 1,
                     SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value));
}

// Before version 3, Landlock lets O_TRUNC empty a file that may only be read.
static void allow_opening(scmp_filter_ctx filter, const char *call, unsigned flags)
{
    allow_if(filter, call, flags, O_TRUNC, 0);
    allow_if(filter, call, flags, O_ACCMODE, O_WRONLY);
    allow_if(filter, call, flags, O_ACCMODE, O_RDWR);
}

// What is not allowed seems not to exist, which makes the C library fall back on older calls. So a rule that
// cannot be added, for a call that this processor lacks, does no harm.
// Compiling takes longer than a short run does, so it is done once.
static struct sock_fprog compile_filter(bool may_start_processes)
{
    // None of these can make the kernel send a signal, as F_SETOWN can.
    static const int controls[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL,
                                   F_SETFL, F_GETLK,         F_SETLK, F_SETLKW};
    static const int requests[] = {FIONREAD, FIONBIO, FIOCLEX, TCGETS, TIOCGWINSZ};
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    Words calls = words_split(harmless_calls, " ");
    for (size_t i = 0; i < calls.count; i++)
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(calls.items[i]), 0);
    for (size_t i = 0; i < COUNT_OF(controls); i++)
        allow_if(filter, "fcntl", 1, UINT32_MAX, controls[i]);
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        allow_if(filter, "ioctl", 1, UINT32_MAX, requests[i]);
    allow_opening(filter, "open", 1);
    allow_opening(filter, "openat", 2);
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(kill), 0); // see restrict_calls
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 0);
    allow_if(filter, "prlimit64", 2, UINT64_MAX, 0);     // to read a limit, not to set one
    allow_if(filter, "socketpair", 1, 0xf, SOCK_STREAM); // the JDK makes one for its files; it leads nowhere
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket), 0);
    allow_if(filter, "clone", 0, CLONE_THREAD, CLONE_THREAD);
    // No process can leave its group, so all of them end with the run.
    if (may_start_processes) {
        allow_if(filter, "clone", 0, CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT,
                 0);
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(fork), 0);
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(vfork), 0);
    }

    size_t room = BPF_MAXINSNS * sizeof(struct sock_filter);
    struct sock_filter *code = lasting_allocate(room);
    int file = memfd_create("filter", MFD_CLOEXEC);
    ssize_t size = seccomp_export_bpf(filter, file) == 0 ? pread(file, code, room, 0) : -1;
    if (size <= 0)
        give_up("cannot make the sandbox's filter of system calls: %m");
    close(file);
    seccomp_release(filter);
    return (struct sock_fprog){(unsigned short)(size / sizeof *code), code};
}

void sandbox_prepare(Words tools, Words secrets)
{
    if (options.no_sandbox)
        return;
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 1)
        give_up("submissions cannot be confined, since this kernel does not offer Landlock (%m). Use Linux "
                "5.13 or "
                "later with Landlock enabled, or give --no-sandbox to run them with all your rights");
    known_rights = FIRST_RIGHTS | (version >= 2 ? MOVE_RIGHT : 0) | (version >= 3 ? TRUNCATE_RIGHT : 0);
    call_filters[false] = compile_filter(false);
    call_filters[true] = compile_filter(true);

    Words patterns = words_split(system_paths, " ");
    glob_t found;
    for (size_t i = 0; i < patterns.count; i++)
        glob(patterns.items[i], i > 0 ? GLOB_APPEND : 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_readable(path_real(found.gl_pathv[i]), secrets);
    globfree(&found);
    for (size_t i = 0; i < tools.count; i++)
        add_readable(path_real(tools.items[i]), secrets);
}

// The compiled filters cannot know the child's number, so a second, small one keeps its signals to itself.
static bool restrict_calls(const Rights *rights)
{
    scmp_filter_ctx signals = seccomp_init(SCMP_ACT_ALLOW);
    struct scmp_arg_cmp is_other = {.arg = 0, .op = SCMP_CMP_NE, .datum_a = getpid()};
    return seccomp_rule_add(signals, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(kill), 1, is_other) == 0 &&
           seccomp_rule_add(signals, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(tgkill), 1, is_other) == 0 &&
           seccomp_load(signals) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &call_filters[rights->may_start_processes]) == 0;
}

static bool confine(const void *rights)
{
    signal(SIGXFSZ, SIG_IGN); // so that the write fails instead
    return setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_FILE, LARGEST_FILE}) == 0 &&
           setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && restrict_files(rights) && restrict_calls(rights);
}

Run sandbox_run(Words command, Surroundings surroundings, const Rights *rights)
{
    surroundings.confine = options.no_sandbox || rights->unconfined ? NULL : confine;
    surroundings.context = rights;
    return process_run_in(command, &surroundings);
}
