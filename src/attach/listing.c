// Writes this VM's listing, and maps those of others for a jps that runs on minijvm. HotSpot keeps hundreds
// of counters in such a file. Ours has only the texts that the tools show.
#include "attach/listing.h"

#include "archive/folder.h"
#include "native/jni/env.h"
#include "native/management/management.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <pwd.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER_PREFIX "/tmp/hsperfdata_"

enum { FILE_SIZE = 64 << 10, LONGEST_TEXT = 8 << 10, FOLDER_MODE = 0755, FILE_MODE = 0600 };

// Version 2.0 of the format: this header, and then entries.
typedef struct {
    uint8_t magic[4];
    uint8_t is_little_endian, major_version, minor_version, is_ready;
    int32_t used, overflow;
    int64_t changed_at;
    int32_t first_entry, entry_count;
} Header;

// Its name and its value follow.
typedef struct {
    int32_t size, name_offset, value_length;
    uint8_t type, flags, units, variability;
    int32_t value_offset;
} Entry;

static char *published; // the file's path

static void add_text(Header *header, const char *name, const char *text)
{
    enum { SUPPORTED = 1, UNITS_OF_TEXT = 5, CONSTANT = 1 };
    char *start = (char *)header + header->used;
    size_t value_offset = sizeof(Entry) + strlen(name) + 1, length = strnlen(text, LONGEST_TEXT);
    Entry entry = {(int32_t)align_up(value_offset + length + 1, 8),
                   sizeof entry,
                   (int32_t)length + 1,
                   'B',
                   SUPPORTED,
                   UNITS_OF_TEXT,
                   CONSTANT,
                   (int32_t)value_offset};
    memcpy(stpcpy(mempcpy(start, &entry, sizeof entry), name) + 1, text, length);
    header->used += entry.size;
    header->entry_count++;
}

static Header *make_contents(Arena *arena, bool is_attachable)
{
    Header *header = arena_allocate(arena, FILE_SIZE);
    *header = (Header){{0xca, 0xfe, 0xc0, 0xc0},     true, 2, 0, true, .used = sizeof *header,
                       .first_entry = sizeof *header};
    add_text(header, "sun.rt.javaCommand", native_property("sun.java.command"));
    add_text(header, "java.rt.vmArgs", string_list_join(&native_options.vm_arguments, arena, ' '));
    add_text(header, "java.rt.vmFlags", "");
    add_text(header, "sun.rt.jvmCapabilities", is_attachable ? "10" : "00");
    add_text(header, "java.property.java.vm.name", "minijvm");
    add_text(header, "java.property.java.vm.version", MINIJVM_VERSION);
    return header;
}

// A VM that was killed has left its file. One in another container may look dead, but holds a lock on its
// own.
static void remove_stale_files(Arena *arena, const char *folder)
{
    StringList names = {0};
    folder_list(arena, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *end;
        pid_t process = (pid_t)strtol(names.items[i], &end, 10);
        if (*end != '\0' || process <= 0 ||
            (process != getpid() && (kill(process, 0) == 0 || errno != ESRCH)))
            continue;
        const char *path = path_join(arena, folder, names.items[i]);
        int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0)
            unlink(path);
        if (file >= 0)
            close(file);
    }
}

// Anybody may make a folder of that name in /tmp, so it must prove to be this user's alone. NULL if it is
// not.
static const char *own_folder(Arena *arena)
{
    struct passwd entry, *user = NULL;
    char room[4096];
    if (getpwuid_r(geteuid(), &entry, room, sizeof room, &user) != 0 || user == NULL)
        return NULL;
    const char *folder = arena_format(arena, FOLDER_PREFIX "%s", user->pw_name);
    (void)mkdir(folder, FOLDER_MODE);
    struct stat status;
    bool is_own = lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
                  (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
    return is_own ? folder : NULL;
}

void listing_publish(bool is_attachable)
{
    SCRATCH_ARENA(scratch);
    const char *folder = own_folder(&scratch);
    if (folder == NULL)
        return;
    remove_stale_files(&scratch, folder);
    const char *path = arena_format(&scratch, "%s/%d", folder, getpid());
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE);
    if (file < 0)
        return;
    const Header *contents = make_contents(&scratch, is_attachable);
    size_t size = align_up((size_t)contents->used, (size_t)getpagesize());
    // The mapping keeps the lock, and takes none of the program's descriptors.
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && write(file, contents, size) == (ssize_t)size &&
        mmap(NULL, size, PROT_NONE, MAP_SHARED, file, 0) != MAP_FAILED)
        published = strdup(path);
    else
        unlink(path);
    close(file);
}

void listing_withdraw(void)
{
    if (published != NULL)
        unlink(published);
}

static Slot map_listing(Thread *thread, int process)
{
    SCRATCH_ARENA(scratch);
    glob_t found = {0};
    bool exists = glob(arena_format(&scratch, FOLDER_PREFIX "*/%d", process), 0, NULL, &found) == 0;
    int file = exists ? open(found.gl_pathv[0], O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC) : -1;
    globfree(&found);
    struct stat status = {0};
    void *bytes = file >= 0 && fstat(file, &status) == 0 && status.st_size <= INT32_MAX
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, file, 0)
                      : MAP_FAILED;
    if (file >= 0)
        close(file);
    if (bytes == MAP_FAILED)
        return THROWN(throw_new(thread, "java/lang/IllegalArgumentException", "Process not found"));
    return ref_result(direct_buffer_new(thread, bytes, status.st_size));
}

NATIVE_ANSWER(attach_by_user, map_listing(thread, args[2].i))
NATIVE_ANSWER(attach_by_process, map_listing(thread, args[1].i))

static Slot detach(Thread *thread UNUSED, Slot *args)
{
    munmap((void *)OBJECT_FIELD(int64_t, args[1].ref, jdk.buffer_address),
           (size_t)OBJECT_FIELD(int32_t, args[1].ref, jdk.buffer_capacity));
    return NO_RESULT;
}

// The management agent publishes its address so. A tool that finds none in the listing attaches and asks.
static Slot create_byte_array(Thread *thread, Slot *args)
{
    Slot result = NO_RESULT;
    if (call_static(thread, "java/util/Arrays", "copyOf", "([BI)[B", &result, args[4].ref, args[5].i))
        call_static(thread, "java/nio/ByteBuffer", "wrap", "([B)Ljava/nio/ByteBuffer;", &result, result.ref);
    return result;
}

NATIVES(perf, "jdk/internal/perf/Perf", {"createByteArray", NULL, .function = create_byte_array},
        {"attach", "(Ljava/lang/String;II)Ljava/nio/ByteBuffer;", .function = attach_by_user},
        {"attach0", "(I)Ljava/nio/ByteBuffer;", .function = attach_by_process},
        {"detach", NULL, .function = detach});
