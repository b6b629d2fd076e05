// Gathers all that a snapshot depends on into one run of bytes.
#include "snapshot/key.h"

#include "loader/loader.h"
#include "native/native.h"
#include "snapshot/properties.h"
#include "util/c_string.h"
#include "util/hash.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXECUTABLE "/proc/self/exe"

static void add(SnapshotKey *key, const void *bytes, size_t length)
{
    if (key->length + length <= KEY_CAPACITY)
        memcpy(key->bytes + key->length, bytes, length);
    key->length += (uint32_t)length;
}

static void add_text(SnapshotKey *key, const char *text)
{
    add(key, text, strlen(text) + 1);
}

static void add_number(SnapshotKey *key, int64_t number)
{
    add(key, &number, sizeof number);
}

// Writing to a file, or putting another in its place, changes these.
static bool add_file(SnapshotKey *key, const char *path)
{
    struct stat status = {0};
    bool exists = stat(path, &status) == 0;
    add_number(key, (int64_t)status.st_ino);
    add_number(key, status.st_size);
    add(key, &status.st_mtim, sizeof status.st_mtim);
    add(key, &status.st_ctim, sizeof status.st_ctim);
    return exists;
}

// Empty if unknown.
static const char *executable_path(void)
{
    static char path[KEY_CAPACITY];
    if (*path == '\0' && readlink(EXECUTABLE, path, sizeof path - 1) < 0)
        return "";
    return path;
}

// What setlocale reads. The JDK turns to HOME for a user that the system does not know.
static void add_environment(SnapshotKey *key)
{
    for (char **variable = environ; *variable != NULL; variable++) {
        if (text_starts_with(*variable, "LC_") || text_starts_with(*variable, "LANG=") ||
            text_starts_with(*variable, "LOCPATH=") || text_starts_with(*variable, "HOME="))
            add_text(key, *variable);
    }
}

// The file is never synced, so none is trusted that the system may have gone down over. This also covers a
// change of kernel.
static bool add_system_boot(SnapshotKey *key)
{
    char id[40];
    int file = open("/proc/sys/kernel/random/boot_id", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t length = read(file, id, sizeof id);
    close(file);
    add(key, id, length > 0 ? (size_t)length : 0);
    return length > 0;
}

bool key_make(SnapshotKey *key, const char *java_home, const char *variant, const StringList *properties)
{
    key->length = 0;
    add_text(key, executable_path());
    add_text(key, java_home);
    add_text(key, variant);
    for (size_t i = 0; i < properties->count; i++) {
        if (property_role(properties->items[i]) == PROPERTY_KEYED)
            add_text(key, properties->items[i]);
    }
    add_environment(key);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        add_number(key, isatty(stream));
    add_number(key, native_available_processors(NULL, NULL).i);
    // Machines that share a home folder would otherwise keep replacing each other's files.
    bool known = add_system_boot(key) && *executable_path() != '\0';
    key->name_length = key->length;

    size_t image_size;
    add_number(key, (intptr_t)image_mapping(loader_options.image, &image_size));
    add_number(key, getuid());
    add_file(key, "/etc/passwd");
    add_file(key, "/usr/lib/locale"); // localedef replaces a file in it, or adds one
    add_file(key, "/usr/lib/locale/locale-archive");
    return known && add_file(key, EXECUTABLE) && add_file(key, image_path(loader_options.image)) &&
           key->length <= KEY_CAPACITY;
}

static uint64_t hash_of(const SnapshotKey *key)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < key->length; i++)
        hash = hash_mix(hash, (uint8_t)key->bytes[i] + 1U);
    return hash;
}

uint32_t key_of_program(const char *java_home, const char *class_path, const char *command)
{
    uint64_t hash = hash_mix(hash_bytes(java_home, strlen(java_home)),
                             hash_bytes(executable_path(), strlen(executable_path())));
    hash = hash_mix(hash, hash_bytes(class_path, strlen(class_path)));
    return (uint32_t)hash_mix(hash, hash_bytes(command, strcspn(command, " ")));
}

uint64_t key_of_build(void)
{
    SnapshotKey key = {0};
    return add_file(&key, EXECUTABLE) ? hash_of(&key) : 0;
}

bool key_equals(const SnapshotKey *key, const SnapshotKey *other)
{
    return key->length == other->length && memcmp(key->bytes, other->bytes, key->length) == 0;
}
