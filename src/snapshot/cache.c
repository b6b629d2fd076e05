// Finds, checks, writes and prunes the files in the cache.
#include "snapshot/cache.h"

#include "archive/folder.h"
#include "runtime/describe.h"
#include "util/c_string.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#define DRAFT_SUFFIX ".draft"

enum {
    SECONDS_KEPT = 30 * 24 * 60 * 60,
    FREE_BYTES_NEEDED = 32 << 20,
    PRIVATE_FOLDER = 0700,
    PRIVATE_FILE = 0600
};

static const struct {
    const char *suffix;
    size_t files_kept;
} kinds[] = {[CACHE_SNAPSHOT] = {".snapshot", 12},
             [CACHE_VERDICTS] = {".verdicts", 48},
             [CACHE_READING_LIST] = {".readings", 48}};

static bool is_private(const struct stat *status)
{
    return status->st_uid == geteuid() && (status->st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

static int open_folder(const char *path)
{
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static int find_folder(void)
{
    SCRATCH_ARENA(scratch);
    const char *cache = user_folder(&scratch, "XDG_CACHE_HOME", ".cache");
    if (cache == NULL)
        return -1;
    const char *path = path_join(&scratch, cache, "minijvm");
    int folder = open_folder(path);
    return folder < 0 && errno == ENOENT && folder_make(&scratch, path, PRIVATE_FOLDER) ? open_folder(path)
                                                                                        : folder;
}

bool cache_open(CacheEntry *entry, CacheKind kind, uint32_t id)
{
    *entry = (CacheEntry){.kind = kind, .folder = find_folder(), .draft = -1};
    (void)snprintf(entry->name, sizeof entry->name, "%08x%s", id, kinds[kind].suffix);
    struct stat status;
    if (entry->folder >= 0 && fstat(entry->folder, &status) == 0 && is_private(&status))
        return true;
    cache_close(entry);
    return false;
}

typedef struct {
    char text[sizeof((CacheEntry *)0)->name + sizeof DRAFT_SUFFIX];
} DraftName;

static DraftName draft_name(const CacheEntry *entry)
{
    DraftName name;
    stpcpy(stpcpy(name.text, entry->name), DRAFT_SUFFIX);
    return name;
}

void cache_close(CacheEntry *entry)
{
    if (entry->draft >= 0) {
        (void)unlinkat(entry->folder, draft_name(entry).text, 0);
        close(entry->draft);
    }
    if (entry->folder >= 0)
        close(entry->folder);
    entry->folder = entry->draft = -1;
}

// Follows no link, and does not wait for a pipe.
static int open_private(const CacheEntry *entry, const char *name, int flags, struct stat *status)
{
    int file = openat(entry->folder, name, flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, PRIVATE_FILE);
    if (file < 0 || (fstat(file, status) == 0 && S_ISREG(status->st_mode) && is_private(status)))
        return file;
    close(file);
    return -1;
}

int cache_read(const CacheEntry *entry, struct stat *status)
{
    return open_private(entry, entry->name, O_RDONLY, status);
}

// False if the process has a limit on the size of its files, past which a write would raise SIGXFSZ.
static bool may_write_large_files(void)
{
    enum { LARGEST_SNAPSHOT = 64 << 20 };
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur >= LARGEST_SNAPSHOT;
}

static bool has_room(const CacheEntry *entry)
{
    struct statvfs disk;
    return may_write_large_files() && fstatvfs(entry->folder, &disk) == 0 &&
           disk.f_bavail * disk.f_frsize >= FREE_BYTES_NEEDED;
}

// The lock lets one of many first runs write, and dies with a writer that is killed.
bool cache_begin_draft(CacheEntry *entry)
{
    struct stat opened, named;
    int draft =
        has_room(entry) ? open_private(entry, draft_name(entry).text, O_WRONLY | O_CREAT, &opened) : -1;
    if (draft < 0)
        return false;
    // The writer before may have published this very file meanwhile.
    if (flock(draft, LOCK_EX | LOCK_NB) == 0 &&
        fstatat(entry->folder, draft_name(entry).text, &named, 0) == 0 && named.st_ino == opened.st_ino &&
        (named.st_size == 0 || ftruncate(draft, 0) == 0)) {
        entry->draft = draft;
        return true;
    }
    close(draft);
    return false;
}

bool cache_write_draft(const CacheEntry *entry, const void *bytes, size_t size, size_t offset)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = pwrite(entry->draft, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

typedef struct {
    const char *name;
    struct timespec written;
} CachedFile;

static int newest_first(const void *first, const void *second)
{
    struct timespec a = ((const CachedFile *)first)->written, b = ((const CachedFile *)second)->written;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec > b.tv_sec ? -1 : 1;
    return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

// A process that is using a removed file keeps its pages: see file.c.
static void prune(const CacheEntry *entry)
{
    SCRATCH_ARENA(scratch);
    StringList names = {0};
    folder_list(&scratch, arena_format(&scratch, "/proc/self/fd/%d", entry->folder), &names);
    CachedFile *files = ARENA_NEW(&scratch, CachedFile, names.count);
    size_t count = 0;
    const char *suffix = kinds[entry->kind].suffix,
               *draft_suffix = arena_format(&scratch, "%s" DRAFT_SUFFIX, suffix);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        struct stat status;
        if ((text_ends_with(name, suffix) || text_ends_with(name, draft_suffix)) &&
            !text_equals(name, entry->name) &&
            fstatat(entry->folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            files[count++] = (CachedFile){name, status.st_mtim};
    }
    qsort(files, count, sizeof *files, newest_first);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 >= kinds[entry->kind].files_kept || files[i].written.tv_sec < time(NULL) - SECONDS_KEPT)
            (void)unlinkat(entry->folder, files[i].name, 0);
    }
}

void cache_publish_draft(CacheEntry *entry)
{
    if (renameat(entry->folder, draft_name(entry).text, entry->folder, entry->name) != 0)
        return;
    close(entry->draft);
    entry->draft = -1;
    prune(entry);
}
