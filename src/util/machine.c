// A container sees its own control group at the root of /sys/fs/cgroup, in version 2's files or in version
// 1's.
#include "util/machine.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#define GROUP "/sys/fs/cgroup/"

// Reads up to two numbers. A missing one, or "max", gives 0. False if there is no such file.
static bool read_numbers(const char *path, long long numbers[2])
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    char text[64] = {0};
    bool was_read = read(file, text, sizeof text - 1) > 0;
    close(file);
    char *rest;
    numbers[0] = strtoll(text, &rest, 10);
    numbers[1] = strtoll(rest, NULL, 10);
    return was_read;
}

static size_t installed_memory(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize();
}

size_t machine_memory(void)
{
    size_t memory = installed_memory();
    long long limit[2] = {0};
    if (!read_numbers(GROUP "memory.max", limit))
        read_numbers(GROUP "memory/memory.limit_in_bytes", limit);
    return limit[0] > 0 && (size_t)limit[0] < memory ? (size_t)limit[0] : memory;
}

int machine_processors(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : get_nprocs();
}

// In processors, rounded up; -1 for none.
static long long read_quota(void)
{
    long long quota[2] = {0}, period[2] = {0};
    if (read_numbers(GROUP "cpu.max", quota))
        period[0] = quota[1];
    else if (read_numbers(GROUP "cpu/cpu.cfs_quota_us", quota) && quota[0] > 0)
        read_numbers(GROUP "cpu/cpu.cfs_period_us", period);
    return quota[0] > 0 && period[0] > 0 ? (quota[0] + period[0] - 1) / period[0] : -1;
}

int machine_processor_share(void)
{
    static _Atomic long long quota;
    if (quota == 0)
        quota = read_quota();
    int count = machine_processors();
    return quota > 0 && quota < count ? (int)quota : count;
}

bool machine_is_rationed(void)
{
    return read_quota() > 0 || machine_memory() < installed_memory();
}

void machine_allow_many_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < limit.rlim_max) {
        limit.rlim_cur = limit.rlim_max;
        (void)setrlimit(RLIMIT_NOFILE, &limit);
    }
}
