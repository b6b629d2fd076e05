// Finds the limits that control groups and `ulimit` set on this process.
//
// /proc/self/cgroup gives the path of the process's group below /sys/fs/cgroup: in a line "0::PATH" for
// version 2, and in a line for each controller for version 1. The limit of each group on that path binds, so
// the least one counts. A container may see only the last groups of the path, in the root's place.
#include "util/machine.h"

#include "util/c_string.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum { LONGEST_PATH = 1024 };

MachineOptions machine_options;

// Gives "" if there is no such file. These files do not tell their size.
static char *read_text(const char *folder, const char *name, char *text, size_t room)
{
    char path[2 * LONGEST_PATH];
    stpcpy(stpcpy(path, folder), name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file >= 0 ? read(file, text, room - 1) : 0;
    if (file >= 0)
        close(file);
    text[length > 0 ? length : 0] = '\0';
    return text;
}

// A missing number, or "max", gives 0.
static long long read_number(const char *folder, const char *name, int position)
{
    char text[64];
    char *next = read_text(folder, name, text, sizeof text);
    long long number = 0;
    for (int i = 0; i <= position; i++)
        number = strtoll(next, &next, 10);
    return number;
}

static void lower_to(long long *limit, long long found)
{
    if (found > 0 && (*limit == 0 || found < *limit))
        *limit = found;
}

static void read_processors(const char *folder, const char *quota_file, const char *period_file, int position,
                            GroupLimits *limits)
{
    long long quota = read_number(folder, quota_file, 0);
    long long period = quota > 0 ? read_number(folder, period_file, position) : 0;
    if (period > 0)
        lower_to(&limits->processors, (quota + period - 1) / period);
}

static void read_group(const char *folder, const char *hierarchy, GroupLimits *limits)
{
    if (text_equals(hierarchy, "memory")) {
        lower_to(&limits->memory, read_number(folder, "/memory.limit_in_bytes", 0));
    } else if (text_equals(hierarchy, "cpu")) {
        read_processors(folder, "/cpu.cfs_quota_us", "/cpu.cfs_period_us", 0, limits);
    } else {
        lower_to(&limits->memory, read_number(folder, "/memory.max", 0));
        read_processors(folder, "/cpu.max", "/cpu.max", 1, limits);
    }
}

// Version 1 has a folder for each controller. NULL for one that sets neither limit.
static const char *hierarchy_of(char *controllers)
{
    if (*controllers == '\0')
        return "";
    for (const char *name; (name = strsep(&controllers, ",")) != NULL;) {
        if (text_equals(name, "memory") || text_equals(name, "cpu"))
            return name;
    }
    return NULL;
}

GroupLimits machine_read_groups(const char *root)
{
    GroupLimits limits = {0};
    char text[2 * LONGEST_PATH], folder[LONGEST_PATH];
    char *lines = read_text(root, "/proc/self/cgroup", text, sizeof text);
    for (char *path; (path = strsep(&lines, "\n")) != NULL;) {
        strsep(&path, ":");
        char *controllers = strsep(&path, ":");
        const char *hierarchy = path != NULL ? hierarchy_of(controllers) : NULL;
        if (hierarchy == NULL)
            continue;
        (void)snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, hierarchy,
                       text_equals(path, "/") ? "" : path);
        const char *top = folder + strlen(root) + strlen("/sys/fs/cgroup/") + strlen(hierarchy);
        for (char *end = strchr(folder, '\0'); end != NULL && end >= top; end = strrchr(folder, '/')) {
            *end = '\0';
            read_group(folder, hierarchy, &limits);
        }
    }
    return limits;
}

// The first call comes before there is a second thread.
static const GroupLimits *group_limits(void)
{
    static GroupLimits limits;
    static bool known;
    if (!known && !machine_options.ignores_containers)
        limits = machine_read_groups("");
    known = true;
    return &limits;
}

static size_t installed_memory(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize();
}

size_t machine_memory(void)
{
    long long memory = (long long)installed_memory();
    lower_to(&memory, group_limits()->memory);
    return (size_t)memory;
}

int machine_processors(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : get_nprocs();
}

int machine_processor_share(void)
{
    long long count = machine_processors();
    lower_to(&count, group_limits()->processors);
    return (int)count;
}

bool machine_is_rationed(void)
{
    return group_limits()->processors > 0 || machine_memory() < installed_memory();
}

static size_t resource_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

size_t machine_address_space(void)
{
    return resource_limit(RLIMIT_AS);
}

bool machine_counts_mappings(void)
{
    return resource_limit(RLIMIT_AS) != SIZE_MAX || resource_limit(RLIMIT_DATA) != SIZE_MAX;
}

void machine_allow_many_files(void)
{
    struct rlimit limit;
    if (!machine_options.keeps_file_limit && getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
        limit.rlim_cur < limit.rlim_max) {
        limit.rlim_cur = limit.rlim_max;
        (void)setrlimit(RLIMIT_NOFILE, &limit);
    }
}
