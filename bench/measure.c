// Times one workload on several VMs, in turns.
#include "measure.h"

#include "tools/conform/cache.h"
#include "tools/conform/files.h"
#include "tools/conform/options.h"
#include "tools/conform/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void wake(int signal_number)
{
    (void)signal_number;
}

// Output goes to a file in memory, so that this process sleeps while the VM runs.
static Measurement run_once(Words command, Key *printed)
{
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    int out = memfd_create("stdout", MFD_CLOEXEC);
    if (nothing < 0 || out < 0)
        give_up("cannot make a file for the output: %m");
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = wake}, NULL);
    alarm((unsigned)options.timeout);

    double start = clock_seconds();
    pid_t child = process_start(command, nothing, out, nothing);
    bool ended = waitid(P_PID, child, &(siginfo_t){0}, WEXITED | WNOWAIT) == 0;
    Measurement measurement = {.seconds = clock_seconds() - start};

    alarm(0);
    struct rusage usage = {0};
    int status = process_finish(child, &usage);
    measurement.peak_megabytes = (double)usage.ru_maxrss / 1024;
    if (status != 0)
        measurement.fault = !ended ? "time-out" : WIFSIGNALED(status) ? "crash" : "wrong exit status";
    // Only a digest is kept: a child's peak memory counts from its parent's.
    char chunk[1 << 14];
    lseek(out, 0, SEEK_SET);
    for (ssize_t length; (length = read(out, chunk, sizeof chunk)) > 0;)
        key_add_bytes(printed, chunk, length);
    close(nothing);
    close(out);
    return measurement;
}

static int compare_doubles(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median(double *values, int count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[count / 2] + values[(count - 1) / 2]) / 2;
}

static Words joined(Words vm, Words arguments)
{
    Words command = {0};
    words_add_all(&command, vm);
    words_add_all(&command, arguments);
    return command;
}

// Returns the option that makes java use the cache, which is kept for later benchmarks.
static const char *train(Words java, Words arguments)
{
    Key key = {0};
    key_add_tool(&key, java.items[0]);
    key_add_words(&key, arguments);
    key_add_tool(&key, "/var/lib/dpkg/status"); // java refuses a cache once a package has replaced a jar
    const char *entry;
    if (!cache_find(key, &entry)) {
        const char *draft = cache_draft();
        Words command =
            joined(joined(java, WORDS(text_format("-XX:AOTCacheOutput=%s/aot", draft))), arguments);
        if (run_once(command, &(Key){0}).fault != NULL)
            give_up("this fails: %s", words_quote(command));
        cache_commit(draft, entry);
    }
    return text_format("-XX:AOTCache=%s/aot", entry);
}

// One way to run a workload.
typedef struct {
    size_t column;
    Words command;
} Series;

static size_t plan_series(Series *series, const Row *row, const Contender *contenders, size_t contender_count)
{
    size_t count = 0;
    for (size_t i = 0; i < contender_count; i++) {
        Words vm = contenders[i].command;
        if (contenders[i].trains) {
            // With AOTMode=on, java fails where it would silently do without the cache.
            vm = joined(vm, WORDS(train(vm, row->arguments), "-XX:AOTMode=on"));
            Words quick_vm = joined(vm, WORDS("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
            series[count++] = (Series){.column = i, .command = joined(quick_vm, row->arguments)};
        }
        series[count++] = (Series){.column = i, .command = joined(vm, row->arguments)};
    }
    return count;
}

void measure_row(Row *row, const Contender *contenders, size_t contender_count, int repeats, int warm_ups)
{
    Key expected = {0};
    if (run_once(joined(options.reference, row->arguments), &expected).fault != NULL)
        give_up("this fails: %s", words_quote(joined(options.reference, row->arguments)));

    Series all[2 * MAX_CONTENDERS];
    size_t count = plan_series(all, row, contenders, contender_count);
    double seconds[count][repeats], megabytes[count][repeats];
    for (int round = -warm_ups; round < repeats; round++) {
        for (size_t i = 0; i < count; i++) {
            Measurement *result = &row->measurements[all[i].column];
            if (result->fault != NULL)
                continue;
            Key printed = {0};
            Measurement run = run_once(all[i].command, &printed);
            if (contenders[all[i].column].cache != NULL)
                folder_remove(contenders[all[i].column].cache);
            if (run.fault == NULL && printed.digest != expected.digest)
                run.fault = "wrong output";
            if (run.fault != NULL) {
                fprintf(stderr, "%s: %s\n", run.fault, words_quote(all[i].command));
                result->fault = run.fault;
            } else if (round >= 0) {
                seconds[i][round] = run.seconds;
                megabytes[i][round] = run.peak_megabytes;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        Measurement *result = &row->measurements[all[i].column];
        if (result->fault == NULL && (result->seconds == 0 || median(seconds[i], repeats) < result->seconds))
            *result = (Measurement){median(seconds[i], repeats), median(megabytes[i], repeats), NULL};
    }
}
