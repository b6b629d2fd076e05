// Reads the directory of a zip file, and its members.
#include "archive/zip.h"

#include "archive/contents.h"
#include "util/basics.h"
#include "util/utf8.h"

#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The records, with their sizes and the offsets of the fields that matter.
#define END_SIGNATURE "PK\5\6"
enum { END_SIZE = 22, END_DIRECTORY_SIZE = 12, END_DIRECTORY_OFFSET = 16, END_COMMENT_LENGTH = 20 };
#define LOCATOR_SIGNATURE "PK\6\7"
enum { LOCATOR_SIZE = 20, LOCATOR_END64_OFFSET = 8 };
#define END64_SIGNATURE "PK\6\6"
enum { END64_SIZE = 56, END64_DIRECTORY_SIZE = 40, END64_DIRECTORY_OFFSET = 48 };
#define LOCAL_SIGNATURE "PK\3\4"
enum { LOCAL_SIZE = 30, LOCAL_NAME_LENGTH = 26, LOCAL_EXTRA_LENGTH = 28 };
#define RECORD_SIGNATURE "PK\1\2"
enum {
    RECORD_SIZE = 46,
    RECORD_FLAGS = 8,
    RECORD_METHOD = 10,
    RECORD_PACKED_SIZE = 20,
    RECORD_FULL_SIZE = 24,
    RECORD_NAME_LENGTH = 28,
    RECORD_EXTRA_LENGTH = 30,
    RECORD_COMMENT_LENGTH = 32,
    RECORD_LOCAL_OFFSET = 42,
};

enum { METHOD_STORED = 0, METHOD_DEFLATED = 8, FLAG_ENCRYPTED = 1, EXTRA_ZIP64 = 1 };
enum { LONGEST_COMMENT = 0xffff, BEST_DEFLATE_RATIO = 1032, DIRECTORY_SIZE_LIMIT = 256 << 20 };

#define IMPOSSIBLE_SIZE "the zip directory gives it an impossible size"

static inline uint64_t little_endian(const uint8_t *bytes, int length)
{
    uint64_t value = 0;
    while (length-- > 0)
        value = value << 8 | bytes[length];
    return value;
}

static bool read_signed_record(int descriptor, uint64_t offset, const char *signature, uint8_t *record,
                               size_t size)
{
    return contents_read_at(descriptor, record, size, offset) && memcmp(record, signature, 4) == 0;
}

typedef struct {
    uint64_t end; // in the file
    uint64_t size;
    uint64_t offset; // from the start of the zip data
} DirectoryPlace;

static void apply_zip64_end(int descriptor, DirectoryPlace *place)
{
    uint8_t locator[LOCATOR_SIZE];
    uint8_t end[END64_SIZE];
    if (place->end < LOCATOR_SIZE + END64_SIZE ||
        !read_signed_record(descriptor, place->end - LOCATOR_SIZE, LOCATOR_SIGNATURE, locator,
                            sizeof locator))
        return;
    // The locator's offset is wrong by the length of anything in front; the record is then just before it.
    const uint64_t candidates[] = {little_endian(locator + LOCATOR_END64_OFFSET, 8),
                                   place->end - LOCATOR_SIZE - END64_SIZE};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (read_signed_record(descriptor, candidates[i], END64_SIGNATURE, end, sizeof end)) {
            *place = (DirectoryPlace){candidates[i], little_endian(end + END64_DIRECTORY_SIZE, 8),
                                      little_endian(end + END64_DIRECTORY_OFFSET, 8)};
            return;
        }
    }
}

// Looks in the last `span` bytes. A comment may hold the signature too, and bytes may follow the comment.
static bool find_end(int descriptor, uint64_t file_size, size_t span, DirectoryPlace *place)
{
    span = span < file_size ? span : file_size;
    uint8_t *tail = checked_realloc(NULL, span);
    bool found = false;
    bool readable = contents_read_at(descriptor, tail, span, file_size - span);
    for (size_t rest = END_SIZE; readable && !found && rest <= span; rest++) {
        const uint8_t *end = tail + span - rest;
        if (memcmp(end, END_SIGNATURE, 4) != 0)
            continue;
        *place = (DirectoryPlace){file_size - rest, little_endian(end + END_DIRECTORY_SIZE, 4),
                                  little_endian(end + END_DIRECTORY_OFFSET, 4)};
        apply_zip64_end(descriptor, place);
        uint8_t signature[4];
        found = END_SIZE + little_endian(end + END_COMMENT_LENGTH, 2) == rest ||
                (place->size <= place->end &&
                 read_signed_record(descriptor, place->end - place->size, RECORD_SIGNATURE, signature, 4));
    }
    free(tail);
    return found;
}

// Strictly: the bytes 0xc0 and 0xed begin the forms that only modified UTF-8 has, and some harmless ones.
static bool is_surely_utf8(const uint8_t *bytes, size_t length)
{
    const char *text = (const char *)bytes, *end = text + length;
    if (utf8_is_ascii(text, length))
        return true;
    while (text < end) {
        if (*text == '\xc0' || *text == '\xed' || utf8_next(&text, end) == REPLACEMENT_CHARACTER)
            return false;
    }
    return true;
}

// java checks every record as it opens a jar. This passes none that it would refuse.
static bool is_usual_record(const uint8_t *record)
{
    uint64_t method = little_endian(record + RECORD_METHOD, 2);
    size_t name_length = little_endian(record + RECORD_NAME_LENGTH, 2);
    size_t extra_length = little_endian(record + RECORD_EXTRA_LENGTH, 2), at = 0;
    const uint8_t *extra = record + RECORD_SIZE + name_length;
    while (at + 4 <= extra_length &&
           (little_endian(extra + at, 2) != EXTRA_ZIP64 || little_endian(extra + at + 2, 2) % 8 == 0))
        at += 4 + little_endian(extra + at + 2, 2);
    return at == extra_length && (method == METHOD_STORED || method == METHOD_DEFLATED) &&
           !(little_endian(record + RECORD_FLAGS, 2) & FLAG_ENCRYPTED) &&
           is_surely_utf8(record + RECORD_SIZE, name_length) &&
           is_surely_utf8(extra + extra_length, little_endian(record + RECORD_COMMENT_LENGTH, 2));
}

static const char *index_records(Zip *zip, Arena *arena, size_t size)
{
    zip->records = ARENA_NEW(arena, uint32_t, size / RECORD_SIZE);
    for (size_t at = 0; at < size;) {
        const uint8_t *record = zip->directory + at;
        if (size - at < RECORD_SIZE || memcmp(record, RECORD_SIGNATURE, 4) != 0)
            return "the zip directory is damaged: a record has no signature";
        zip->records[zip->member_count++] = (uint32_t)at;
        at += RECORD_SIZE + little_endian(record + RECORD_NAME_LENGTH, 2) +
              little_endian(record + RECORD_EXTRA_LENGTH, 2) +
              little_endian(record + RECORD_COMMENT_LENGTH, 2);
        if (at > size)
            return "the zip directory is damaged: its last record is cut short";
        zip->is_unusual |= !is_usual_record(record);
    }
    return NULL;
}

const char *zip_read_directory(Zip *zip, Arena *arena, int descriptor)
{
    *zip = (Zip){.descriptor = descriptor};
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "not a regular file";
    if (status.st_size == 0)
        return "the file is empty";
    DirectoryPlace place;
    if (!find_end(descriptor, (uint64_t)status.st_size, END_SIZE, &place) &&
        !find_end(descriptor, (uint64_t)status.st_size, END_SIZE + LONGEST_COMMENT, &place))
        return "not a jar, or cut short: it has no zip directory at its end";
    if (place.size > place.end || place.offset > place.end - place.size)
        return "the zip directory is damaged: it claims to start before the file does";
    if (place.size > DIRECTORY_SIZE_LIMIT)
        return "the zip directory is larger than the limit of 256 MB";
    zip->directory_at = place.end - place.size;
    zip->start = zip->directory_at - place.offset;
    uint8_t *directory = arena_allocate(arena, place.size);
    zip->directory = directory;
    if (!contents_read_at(descriptor, directory, place.size, zip->directory_at))
        return strerror(errno);
    return index_records(zip, arena, place.size);
}

ZipName zip_member_name(const Zip *zip, size_t member)
{
    const uint8_t *record = zip->directory + zip->records[member];
    return (ZipName){(const char *)record + RECORD_SIZE, little_endian(record + RECORD_NAME_LENGTH, 2)};
}

// In the order that the zip64 extra field has them.
enum { FULL_SIZE, PACKED_SIZE, LOCAL_OFFSET, EXTENT_COUNT };

static void read_extents(const uint8_t *record, uint64_t extents[EXTENT_COUNT])
{
    extents[FULL_SIZE] = little_endian(record + RECORD_FULL_SIZE, 4);
    extents[PACKED_SIZE] = little_endian(record + RECORD_PACKED_SIZE, 4);
    extents[LOCAL_OFFSET] = little_endian(record + RECORD_LOCAL_OFFSET, 4);
    const uint8_t *extra = record + RECORD_SIZE + little_endian(record + RECORD_NAME_LENGTH, 2);
    size_t size = little_endian(record + RECORD_EXTRA_LENGTH, 2);
    size_t at = 0;
    while (at + 4 <= size && little_endian(extra + at, 2) != EXTRA_ZIP64)
        at += 4 + little_endian(extra + at + 2, 2);
    at += 4;
    for (int i = 0; i < EXTENT_COUNT && at + 8 <= size; i++) {
        if (extents[i] == UINT32_MAX) {
            extents[i] = little_endian(extra + at, 8);
            at += 8;
        }
    }
}

const char *zip_inflate(Arena *arena, const uint8_t *packed, size_t packed_size, size_t size,
                        const uint8_t **bytes)
{
    if (size / BEST_DEFLATE_RATIO > packed_size)
        return IMPOSSIBLE_SIZE;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (inflater == NULL)
        return strerror(errno);
    uint8_t *data = arena_allocate(arena, size + 1);
    enum libdeflate_result result =
        libdeflate_deflate_decompress(inflater, packed, packed_size, data, size, NULL);
    libdeflate_free_decompressor(inflater);
    *bytes = data;
    return result == LIBDEFLATE_SUCCESS    ? NULL
           : result == LIBDEFLATE_BAD_DATA ? "its compressed data is damaged"
                                           : "its data does not have the size that the zip directory gives";
}

ZipInflater *zip_inflater = zip_inflate;

// The data follows a header, whose length only it can tell. To spare a system call, both are read at once on
// the guess that the header is like the member's record, but for a few more extra bytes.
static const char *read_packed(const Zip *zip, Arena *arena, const uint8_t *record, uint64_t offset,
                               uint64_t size, const uint8_t **packed)
{
    enum { SPARE_BYTES = 64 };
    uint64_t room = offset < zip->directory_at ? zip->directory_at - offset : 0;
    uint64_t guess = LOCAL_SIZE + little_endian(record + RECORD_NAME_LENGTH, 2) + SPARE_BYTES + size;
    guess = guess < room ? guess : room;
    uint8_t *local = arena_allocate(arena, guess);
    if (guess < LOCAL_SIZE || !read_signed_record(zip->descriptor, offset, LOCAL_SIGNATURE, local, guess))
        return "its header is not where the zip directory says";
    uint64_t header_size = LOCAL_SIZE + little_endian(local + LOCAL_NAME_LENGTH, 2) +
                           little_endian(local + LOCAL_EXTRA_LENGTH, 2);
    if (header_size + size > room)
        return IMPOSSIBLE_SIZE;
    *packed = local + header_size;
    if (header_size + size <= guess)
        return NULL;
    *packed = local = arena_allocate(arena, size);
    return contents_read_at(zip->descriptor, local, size, offset + header_size) ? NULL : strerror(errno);
}

const char *zip_read_member(const Zip *zip, Arena *arena, size_t member, const uint8_t **bytes,
                            size_t *length)
{
    const uint8_t *record = zip->directory + zip->records[member];
    uint64_t method = little_endian(record + RECORD_METHOD, 2);
    uint64_t extents[EXTENT_COUNT];
    read_extents(record, extents);
    uint64_t packed_size = extents[PACKED_SIZE];
    uint64_t size = method == METHOD_STORED ? packed_size : extents[FULL_SIZE];
    if (little_endian(record + RECORD_FLAGS, 2) & FLAG_ENCRYPTED)
        return "it is encrypted";
    if (method != METHOD_STORED && method != METHOD_DEFLATED)
        return "it is compressed by a method other than deflate";
    if (size > CONTENTS_SIZE_LIMIT || packed_size > CONTENTS_SIZE_LIMIT)
        return "larger than the limit of 256 MB";

    Arena scratch = {.scratch = true};
    const uint8_t *packed = NULL;
    const char *fault =
        read_packed(zip, &scratch, record, zip->start + extents[LOCAL_OFFSET], packed_size, &packed);
    *length = size;
    if (fault == NULL && method == METHOD_DEFLATED)
        fault = zip_inflater(arena, packed, packed_size, size, bytes);
    else if (fault == NULL)
        *bytes = (const uint8_t *)arena_copy_text(arena, (const char *)packed, size);
    arena_release(&scratch);
    return fault;
}
