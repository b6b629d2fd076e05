// Runs the playground's program in a child process, and watches over it.
#include "tools/watch/serve/trial.h"

#include "archive/contents.h"
#include "archive/folder.h"
#include "tools/watch/settings.h"
#include "util/basics.h"
#include "util/buffer.h"
#include "util/c_string.h"
#include "util/user_path.h"

#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    TIME_LIMIT_SECONDS = 10,
    GRACE_SECONDS = 2, // for a program that has been stopped to complete its page
    MEMORY_LIMIT = 1 << 30,
    OUTPUT_LIMIT = 256 << 10,
    FILE_LIMIT = 256 << 20,
    NEIGHBOUR_LIMIT = 1 << 20,
    OPEN_FOLDERS = 16,
};

#define INPUT_FILE ".input"
#define PAGE_FILE ".page.html"

static volatile sig_atomic_t interrupted;

static void note_signal(UNUSED int number)
{
    interrupted = true;
}

void trials_catch_signals(void)
{
    signal(SIGINT, note_signal);
    signal(SIGTERM, note_signal);
    if (signal(SIGHUP, note_signal) == SIG_IGN) // as under nohup
        signal(SIGHUP, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); // if it were ignored, the child's status would be lost
}

bool trials_are_interrupted(void)
{
    return interrupted;
}

static bool write_file(Arena *arena, const char *folder, const char *name, const void *bytes, size_t length)
{
    FILE *file = fopen(arena_format(arena, "%s/%s", folder, name), "we");
    if (file == NULL)
        return false;
    bool written = fwrite(bytes, 1, length, file) == length;
    return fclose(file) == 0 && written;
}

// The program gets copies of the sources and data beside the user's file, so that it can spoil none.
static void copy_neighbours(Arena *arena, const char *original, const char *folder)
{
    const char *home = dirname(arena_format(arena, "%s", original));
    StringList names = {0};
    folder_list(arena, home, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(arena, home, names.items[i]);
        struct stat status;
        if ((path_has_extension(path, ".java") || path_has_extension(path, ".txt") ||
             path_has_extension(path, ".csv")) &&
            stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= NEIGHBOUR_LIMIT) {
            Contents contents = contents_of_file(arena, path);
            if (contents.bytes != NULL)
                write_file(arena, folder, names.items[i], contents.bytes, contents.length);
        }
    }
}

// In the child. It leads a process group, so that whatever it starts can be ended with it.
static _Noreturn void become_minijvm(Arena *arena, const Trial *trial, const char *folder, int output)
{
    char *home = arena_format(arena, "--java-home=%s", trial->java_home);
    char *name = (char *)trial->name;
    char *page = arena_format(arena, "%s=%s", trial->wants_trace ? "--trace" : "--hex", PAGE_FILE);
    // With --quantum, threads take turns, and a race shows every time.
    // clang-format off
    char *tracing[] = {"minijvm", home, page, "-Xmx256m", "--quantum=3", "--max-steps=5000000",
                       "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8", name, NULL};
    // clang-format on
    char *listing[] = {"minijvm", home, page, name, NULL};
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){FILE_LIMIT, FILE_LIMIT});
    setenv("TMPDIR", folder, true);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    if (chdir(folder) == 0 && freopen(INPUT_FILE, "r", stdin) != NULL)
        execv("/proc/self/exe", trial->wants_trace ? tracing : listing);
    perror("minijvm cannot be started");
    _exit(1);
}

// -Xmx limits the heap; this also counts the stacks of threads, and memory outside the heap.
static long resident_bytes(pid_t child)
{
    Arena arena = {.scratch = true};
    Contents sizes = contents_of_file(&arena, arena_format(&arena, "/proc/%d/statm", child));
    const char *second = sizes.bytes != NULL ? strchr((const char *)sizes.bytes, ' ') : NULL;
    long pages = second != NULL ? strtol(second, NULL, 10) : 0;
    arena_release(&arena);
    return pages * sysconf(_SC_PAGESIZE);
}

static const char *limit_passed(pid_t child, const Buffer *output, time_t deadline)
{
    if (output->length > OUTPUT_LIMIT)
        return "The program was stopped, because it printed more than 256 KB.";
    if (strstr(buffer_text(output), "minijvm: deadlock") != NULL)
        return "The program was stopped, because its threads wait for each other.";
    if (time(NULL) > deadline)
        return "The program was stopped, because it ran for more than 10 seconds.";
    return resident_bytes(child) > MEMORY_LIMIT
               ? "The program was stopped, because it took more than 1 GB of memory."
               : "";
}

// Leaves the child unreaped, so that its number still names its group.
static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Returns false if there was nothing to read within that time.
static bool take_output(struct pollfd *pipe, Buffer *output, int milliseconds)
{
    char chunk[1 << 16];
    if (poll(pipe, 1, milliseconds) <= 0)
        return false;
    ssize_t length = read(pipe->fd, chunk, sizeof chunk);
    if (length <= 0)
        pipe->fd = -1; // which poll passes over
    for (ssize_t i = 0; i < length && output->length <= OUTPUT_LIMIT; i++)
        buffer_append_byte(output, chunk[i] != '\0' ? chunk[i] : ' ');
    return length > 0;
}

// A program that passes a limit is first asked to end, which completes its page.
static void supervise(Arena *arena, pid_t child, int output_pipe, TrialResult *result)
{
    struct pollfd pipe = {.fd = output_pipe, .events = POLLIN};
    Buffer output = {0};
    time_t deadline = time(NULL) + TIME_LIMIT_SECONDS;
    while (!has_ended(child) && !interrupted && (*result->problem == '\0' || time(NULL) <= deadline)) {
        take_output(&pipe, &output, 5);
        if (*result->problem == '\0' && *(result->problem = limit_passed(child, &output, deadline)) != '\0') {
            kill(child, SIGTERM);
            deadline = time(NULL) + GRACE_SECONDS;
        }
    }
    kill(-child, SIGKILL);
    int status;
    waitpid(child, &status, 0);
    while (output.length <= OUTPUT_LIMIT && take_output(&pipe, &output, 0))
        continue;
    result->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    result->output = arena_format(arena, "%s", buffer_text(&output));
    buffer_free(&output);
    if (result->status == STATUS_MAX_STEPS && strstr(result->output, "--max-steps") != NULL)
        result->problem = "The program was stopped after 5 million steps.";
}

// False if it could not be started, with errno set.
static bool run_in(Arena *arena, const Trial *trial, const char *folder, TrialResult *result)
{
    if (*trial->original != '\0')
        copy_neighbours(arena, trial->original, folder);
    int ends[2];
    if (!write_file(arena, folder, trial->name, trial->source, strlen(trial->source)) ||
        !write_file(arena, folder, INPUT_FILE, trial->input, strlen(trial->input)) ||
        pipe2(ends, O_CLOEXEC) != 0)
        return false;
    pid_t child = fork();
    if (child == 0)
        become_minijvm(arena, trial, folder, ends[1]);
    close(ends[1]);
    if (child > 0) {
        setpgid(child, 0); // the child may not have got that far when it is to be ended
        supervise(arena, child, ends[0], result);
    }
    close(ends[0]);
    Contents page = contents_of_file(arena, arena_format(arena, "%s/" PAGE_FILE, folder));
    if (page.bytes != NULL && text_ends_with((const char *)page.bytes, "</html>\n"))
        result->page = (const char *)page.bytes;
    return child > 0;
}

static int remove_entry(const char *path, UNUSED const struct stat *status, UNUSED int kind,
                        UNUSED struct FTW *place)
{
    remove(path);
    return 0;
}

TrialResult trial_run(Arena *arena, const Trial *trial)
{
    TrialResult result = {"", "", "", 1};
    const char *temporary = getenv("TMPDIR");
    char *folder = arena_format(arena, "%s/minijvm-playground-XXXXXX",
                                temporary != NULL && *temporary == '/' ? temporary : "/tmp");
    bool has_folder = mkdtemp(folder) != NULL;
    if (!has_folder || !run_in(arena, trial, folder, &result))
        result.problem = arena_format(arena, "The program could not be started in %s: %m.", folder);
    if (has_folder)
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return result;
}
