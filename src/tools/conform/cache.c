// The cache of compiled classes and reference results.
#include "tools/conform/cache.h"

#include "tools/conform/files.h"
#include "tools/conform/options.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { KEEP_SECONDS = 30 * 24 * 60 * 60 };

// A folder of our own inside the cache folder: pruning must not touch whatever else --cache may hold.
static const char *entries;
static _Thread_local const char *aside;

// FNV-1a in 128 bits.
static void mix(Key *key, const void *bytes, size_t length)
{
    const unsigned __int128 prime = ((unsigned __int128)1 << 88) + 0x13b;
    for (size_t i = 0; i < length; i++)
        key->digest = (key->digest ^ ((const unsigned char *)bytes)[i]) * prime;
}

void key_add_bytes(Key *key, const char *bytes, size_t length)
{
    size_t mark = length + 1;
    mix(key, &mark, sizeof mark);
    mix(key, bytes, length);
}

void key_add_text(Key *key, const char *text)
{
    key_add_bytes(key, text, strlen(text));
}

void key_add_words(Key *key, Words words)
{
    key_add_text(key, words_quote(words));
}

void key_add_file(Key *key, const char *path)
{
    Buffer contents = {0};
    file_append_to(&contents, path);
    key_add_bytes(key, contents.bytes, contents.length);
    buffer_free(&contents);
}

void key_add_tool(Key *key, const char *path)
{
    char resolved[PATH_MAX];
    struct stat status;
    if (realpath(path, resolved) == NULL || stat(resolved, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    key_add_text(key, resolved);
    mix(key, &status.st_size, sizeof status.st_size);
    mix(key, &status.st_mtim, sizeof status.st_mtim);
}

// The entry moves first, so that nobody finds half of it.
static void drop(const char *entry)
{
    const char *doomed = cache_draft();
    rename(entry, doomed);
    folder_remove(doomed);
}

void cache_open(void)
{
    char resolved[PATH_MAX];
    const char *folder = path_join(options.cache, "conform-entries");
    folder_create(folder);
    if (realpath(folder, resolved) == NULL)
        give_up("cannot use the cache %s: %m", folder);
    if (strchr(resolved, ':') != NULL)
        give_up("the cache %s cannot be on a class path, as its name has a colon: give --cache=DIR", folder);
    entries = text_format("%s", resolved);

    Words names = folder_list(entries);
    for (size_t i = 0; i < names.count; i++) {
        const char *entry = path_join(entries, names.items[i]);
        struct stat status;
        if (stat(entry, &status) == 0 && status.st_mtime < time(NULL) - KEEP_SECONDS)
            drop(entry);
    }
}

bool cache_find(Key key, const char **entry)
{
    key_add_text(&key, MINIJVM_VERSION);
    *entry = text_format("%s/%016" PRIx64 "%016" PRIx64, aside != NULL ? aside : entries,
                         (uint64_t)(key.digest >> 64), (uint64_t)key.digest);
    return utimensat(AT_FDCWD, *entry, NULL, 0) == 0;
}

const char *cache_draft(void)
{
    return folder_create_unique(entries);
}

void cache_commit(const char *draft, const char *entry)
{
    if (rename(draft, entry) == 0)
        return;
    if (errno != ENOTEMPTY && errno != EEXIST)
        give_up("cannot write %s: %m", entry);
    folder_remove(draft); // another job was first
}

const char *cache_file(const char *name, const char *bytes, size_t length)
{
    Key key = {0};
    key_add_text(&key, name);
    key_add_bytes(&key, bytes, length);
    const char *entry;
    if (!cache_find(key, &entry)) {
        const char *draft = cache_draft();
        file_store(path_join(draft, name), bytes, length);
        cache_commit(draft, entry);
    }
    return path_join(entry, name);
}

void cache_set_aside(const char *folder)
{
    aside = folder;
    if (folder != NULL)
        folder_create(folder);
}
