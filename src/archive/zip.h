// The zip format (PKWARE's APPNOTE), as far as java reads it: the central directory says everything, so data
// descriptors and checksums are not looked at. Functions that can fail return the fault in words, or NULL.
#pragma once

#include "util/arena.h"

#include <stdint.h>

typedef struct {
    int descriptor;
    uint64_t start;        // of the zip data in the file; a shell script may come first
    uint64_t directory_at; // where the members' data must have ended
    const uint8_t *directory;
    uint32_t *records; // the offset of each member in the directory
    size_t member_count;
    bool is_unusual; // java may refuse the whole file for one of its records
} Zip;

typedef struct {
    const char *bytes;
    size_t length;
} ZipName;

const char *zip_read_directory(Zip *zip, Arena *arena, int descriptor);
ZipName zip_member_name(const Zip *zip, size_t member);
// The bytes are in the arena, followed by a zero.
const char *zip_read_member(const Zip *zip, Arena *arena, size_t member, const uint8_t **bytes,
                            size_t *length);

// From a member's deflated data to its `size` bytes, which last as long as the arena and are followed by a
// zero.
typedef const char *ZipInflater(Arena *arena, const uint8_t *packed, size_t packed_size, size_t size,
                                const uint8_t **bytes);
ZipInflater zip_inflate;
// What members are inflated by: zip_inflate, or a part's function that may know the answer already.
extern ZipInflater *zip_inflater;
