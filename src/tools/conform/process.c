// Child processes and worker threads.
#include "tools/conform/process.h"

#include "tools/conform/options.h"
#include "util/basics.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// A child for each job, and the compile servers.
static _Atomic pid_t live_groups[2 * MAX_JOBS];

static void replace_live_group(pid_t old, pid_t new)
{
    for (size_t i = 0; i < COUNT_OF(live_groups); i++) {
        pid_t expected = old;
        if (atomic_compare_exchange_strong(&live_groups[i], &expected, new))
            return;
    }
}

static void end_live_groups(void)
{
    for (size_t i = 0; i < COUNT_OF(live_groups); i++) {
        pid_t group = live_groups[i];
        if (group != 0)
            kill(-group, SIGKILL);
    }
}

static void die_of_signal(int number)
{
    end_live_groups();
    raise(number);
}

void process_set_up(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        sigaction(signals[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) // as under nohup
            sigaction(signals[i], &(struct sigaction){.sa_handler = die_of_signal, .sa_flags = SA_RESETHAND},
                      NULL);
    }
    // If the caller ignores SIGCHLD, the kernel reaps our children and their exit status is lost.
    signal(SIGCHLD, SIG_DFL);
    atexit(end_live_groups);
}

pid_t process_start(Words command, int in, int out, int err)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    pid_t child;
    int error =
        posix_spawnp(&child, command.items[0], &actions, &attributes, (char **)command.items, environ);
    if (error != 0)
        give_up("cannot run %s: %s", command.items[0], strerror(error));
    replace_live_group(0, child);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

// posix_spawn is quicker, but cannot run code of ours in the child.
static pid_t start_in(Words command, const Surroundings *surroundings, const int streams[3])
{
    pid_t child = fork();
    if (child < 0)
        give_up("cannot run %s: %m", command.items[0]);
    setpgid(child, 0); // in both, since either may come first
    if (child > 0) {
        replace_live_group(0, child);
        return child;
    }
    for (int i = 0; i < 3; i++)
        dup2(streams[i], i);
    closefrom(3);
    if (surroundings->environment.count > 0)
        environ = (char **)surroundings->environment.items;
    if (chdir(surroundings->folder) == 0 &&
        (surroundings->confine == NULL || surroundings->confine(surroundings->context))) {
        // A script that was just copied is busy for as long as another new child shares its descriptor.
        for (int tries = 0;
             tries < 100 && execvp(command.items[0], (char **)command.items) < 0 && errno == ETXTBSY; tries++)
            usleep(10000);
    }
    dprintf(STDERR_FILENO, "cannot run %s: %m\n", command.items[0]);
    _exit(127);
}

int process_finish(pid_t child, struct rusage *usage)
{
    kill(-child, SIGKILL);
    replace_live_group(child, 0);
    int status = 0;
    wait4(child, &status, 0, usage);
    return status;
}

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Leaves the child unreaped, so that its number still names its group.
static bool has_exited(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

static void take_output(struct pollfd *pipe, Buffer *output)
{
    if (pipe->revents == 0)
        return;
    char chunk[1 << 16];
    ssize_t length = read(pipe->fd, chunk, sizeof chunk);
    if (length > 0)
        buffer_append(output, chunk, length);
    else if (length == 0 || errno != EINTR)
        pipe->fd = -1;
}

static size_t resident_bytes(pid_t child)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/statm", child);
    size_t pages = 0;
    FILE *file = fopen(path, "re");
    if (file != NULL) {
        if (fscanf(file, "%*u %zu", &pages) != 1)
            pages = 0;
        fclose(file);
    }
    return pages * (size_t)getpagesize();
}

// Closed pipes do not mean that the child has ended, nor open ones that it lives: its children share them.
static RunEnding watch(pid_t child, int out, int err, const Surroundings *limits, Run *run)
{
    struct pollfd pipes[] = {{.fd = out, .events = POLLIN}, {.fd = err, .events = POLLIN}};
    double deadline = clock_seconds() + (limits->timeout != 0 ? limits->timeout : options.timeout);
    size_t output_limit = limits->output_limit != 0 ? limits->output_limit : options.output_limit;
    while (true) {
        bool exited = has_exited(child);
        int patience = exited ? 0 : pipes[0].fd < 0 && pipes[1].fd < 0 ? 1 : 50;
        if (poll(pipes, COUNT_OF(pipes), patience) > 0) {
            take_output(&pipes[0], &run->out);
            take_output(&pipes[1], &run->err);
        } else if (exited) {
            return RUN_EXITED;
        }
        if (run->out.length + run->err.length > output_limit)
            return RUN_FLOODED;
        if (clock_seconds() > deadline)
            return RUN_TIMED_OUT;
        if (limits->memory_limit != 0 && resident_bytes(child) > limits->memory_limit)
            return RUN_OUTGREW;
    }
}

Run process_run(Words command, const char *input)
{
    return process_run_in(command, &(Surroundings){.input = input});
}

Run process_run_in(Words command, const Surroundings *surroundings)
{
    const char *input = surroundings->input != NULL ? surroundings->input : "/dev/null";
    int out[2], err[2];
    int in = open(input, O_RDONLY | O_CLOEXEC);
    if (in < 0)
        give_up("cannot read %s: %m", input);
    if (pipe2(out, O_CLOEXEC) != 0 || pipe2(err, O_CLOEXEC) != 0)
        give_up("cannot make a pipe: %m");
    pid_t child = surroundings->folder != NULL ? start_in(command, surroundings, (int[]){in, out[1], err[1]})
                                               : process_start(command, in, out[1], err[1]);
    close(in);
    close(out[1]);
    close(err[1]);

    Run run = {0};
    run.ending = watch(child, out[0], err[0], surroundings, &run);
    int status = process_finish(child, NULL);
    close(out[0]);
    close(err[0]);
    if (run.ending == RUN_EXITED && WIFSIGNALED(status))
        run.ending = RUN_CRASHED;
    run.status = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    return run;
}

void run_free(Run *run)
{
    buffer_free(&run->out);
    buffer_free(&run->err);
}

typedef struct {
    void (*work)(size_t index);
    size_t count;
    atomic_size_t next;
} WorkQueue;

static void *take_work(void *argument)
{
    WorkQueue *queue = argument;
    for (size_t index; (index = queue->next++) < queue->count;)
        queue->work(index);
    return NULL;
}

void in_parallel(size_t count, void (*work)(size_t index))
{
    WorkQueue queue = {.work = work, .count = count};
    pthread_t helpers[MAX_JOBS];
    int started = 0;
    while (started < options.jobs - 1 && pthread_create(&helpers[started], NULL, take_work, &queue) == 0)
        started++;
    take_work(&queue);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}
