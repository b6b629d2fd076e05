// The limits of control groups, read from a made-up /proc and /sys.
#include "unit.h"

#include "archive/folder.h"
#include "util/machine.h"

#include <ftw.h>
#include <libgen.h>
#include <stdio.h>

static Arena arena = {.scratch = true};

static int remove_entry(const char *path, const struct stat *status UNUSED, int kind UNUSED,
                        struct FTW *place UNUSED)
{
    return remove(path);
}

// `files` are names below /sys/fs/cgroup and their contents, in turn.
static GroupLimits limits_of(const char *groups, const char *const *files)
{
    char root[] = BUILD_DIR "/machine-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(root));
    const char *path = path_join(&arena, root, "proc/self/cgroup");
    for (const char *text = groups; text != NULL; files += 2) {
        ck_assert(folder_make(&arena, dirname(arena_format(&arena, "%s", path)), 0700));
        FILE *file = fopen(path, "w");
        ck_assert(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
        path = files[0] != NULL ? arena_format(&arena, "%s/sys/fs/cgroup/%s", root, files[0]) : NULL;
        text = files[0] != NULL ? files[1] : NULL;
    }
    GroupLimits limits = machine_read_groups(root);
    ck_assert_int_eq(nftw(root, remove_entry, 8, FTW_DEPTH), 0);
    return limits;
}

#define LIMITS(groups, ...) limits_of(groups, (const char *const[]){__VA_ARGS__, NULL, NULL})

TEST(the_tightest_of_nested_groups_binds)
{
    GroupLimits limits = LIMITS("0::/users/ann/job\n", "users/memory.max", "9000\n", "users/ann/memory.max",
                                "5000\n", "users/ann/job/memory.max", "max\n", "users/bob/memory.max", "10\n",
                                "users/cpu.max", "max 100000\n", "users/ann/job/cpu.max", "150000 100000\n");
    ck_assert_int_eq(limits.memory, 5000);
    ck_assert_int_eq(limits.processors, 2);
}

TEST(a_container_sees_its_group_at_the_root)
{
    ck_assert_int_eq(LIMITS("0::/\n", "memory.max", "7000\n").memory, 7000);
    ck_assert_int_eq(LIMITS("4:memory:/docker/1f\n", "memory/memory.limit_in_bytes", "6000\n").memory, 6000);
}

TEST(version_1_has_a_hierarchy_for_each_controller)
{
    GroupLimits limits =
        LIMITS("5:cpuset:/other\n4:cpu,cpuacct:/a/b\n3:memory:/c\n0::/\n", "cpu/a/b/cpu.cfs_quota_us", "-1\n",
               "cpu/a/cpu.cfs_quota_us", "300000\n", "cpu/a/cpu.cfs_period_us", "100000\n",
               "memory/c/memory.limit_in_bytes", "8000\n");
    ck_assert_int_eq(limits.memory, 8000);
    ck_assert_int_eq(limits.processors, 3);
}

TEST(no_group_sets_no_limit)
{
    GroupLimits limits = LIMITS("", "memory.max", "max\n");
    ck_assert_int_eq(limits.memory | limits.processors, 0);
}
