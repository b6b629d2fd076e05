// Reads whole files and pipes, up to a limit.
#include "archive/contents.h"

#include "util/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool contents_read_at(int descriptor, void *bytes, size_t length, uint64_t offset)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = pread(descriptor, (char *)bytes + done, length - done, (off_t)(offset + done));
        if (count == 0)
            errno = ENODATA;
        if (count <= 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool read_stream(int descriptor, Arena *arena, Contents *contents)
{
    Buffer all = {0};
    char piece[4096];
    ssize_t count;
    while ((count = read(descriptor, piece, sizeof piece)) > 0 && all.length <= CONTENTS_SIZE_LIMIT)
        buffer_append(&all, piece, (size_t)count);
    int error = count > 0 ? EFBIG : errno;
    if (count == 0)
        *contents = (Contents){(uint8_t *)arena_copy_text(arena, all.bytes, all.length), all.length, NULL};
    buffer_free(&all);
    errno = error;
    return count == 0;
}

static bool read_whole(int descriptor, Arena *arena, Contents *contents)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return read_stream(descriptor, arena, contents);
    if (status.st_size > CONTENTS_SIZE_LIMIT) {
        errno = EFBIG;
        return false;
    }
    uint8_t *bytes = arena_allocate(arena, (size_t)status.st_size + 1);
    *contents = (Contents){bytes, (size_t)status.st_size, NULL};
    return contents_read_at(descriptor, bytes, contents->length, 0);
}

Contents contents_of_file(Arena *arena, const char *path)
{
    Contents contents = {0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool succeeded = descriptor >= 0 && read_whole(descriptor, arena, &contents);
    int error = errno;
    if (descriptor >= 0)
        close(descriptor);
    if (succeeded)
        return contents;
    if (error == ENOENT || error == ENOTDIR || error == EISDIR || error == ENAMETOOLONG)
        return (Contents){0};
    if (error == EFBIG)
        return (Contents){.error = arena_format(arena, "%s: larger than the limit of %d MB", path,
                                                CONTENTS_SIZE_LIMIT >> 20)};
    return (Contents){.error = arena_format(arena, "%s: %s", path, strerror(error))};
}
