// Finds the members of a jar by name, in the version that suits the JDK.
#include "archive/jar.h"

#include "archive/zip.h"
#include "util/basics.h"
#include "util/buffer.h"
#include "util/c_string.h"
#include "util/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

enum { FIRST_VERSIONED_RELEASE = 8, ABSENT = -1 };
// A class is sought in many jars that lack it. The bits of the hash spare those searches a look at any name.
enum { MEMBER_BITS = 23, MEMBER_MASK = (1 << MEMBER_BITS) - 1 };

#define VERSIONS "META-INF/versions/"

struct Jar {
    const char *path;
    Zip zip;
    uint32_t *slots; // a hash table of members, each plus one, and with some bits of its name's hash
    size_t mask;
    const Manifest *manifest;
    bool is_signed;
    bool is_multi_release;
    uint64_t releases; // a bit for each that has members of its own
};

static uint32_t *slot_for(const Jar *jar, ZipName name, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        uint32_t *slot = &jar->slots[i & jar->mask];
        if (*slot == 0)
            return slot;
        if ((*slot ^ hash) > MEMBER_MASK)
            continue;
        ZipName other = zip_member_name(&jar->zip, (*slot & MEMBER_MASK) - 1);
        if (other.length == name.length && memcmp(other.bytes, name.bytes, name.length) == 0)
            return slot;
    }
}

static ptrdiff_t find_member(const Jar *jar, const char *name)
{
    size_t length = strlen(name);
    return (ptrdiff_t)(*slot_for(jar, (ZipName){name, length}, hash_bytes(name, length)) & MEMBER_MASK) - 1;
}

// Releases may share a bit.
static uint64_t release_bit(unsigned release)
{
    return (uint64_t)1 << release % 64;
}

static uint64_t release_bit_of(ZipName name)
{
    size_t at = strlen(VERSIONS);
    if (name.length <= at || memcmp(name.bytes, VERSIONS, at) != 0)
        return 0;
    unsigned release = 0;
    while (at < name.length && name.bytes[at] != '/')
        release = 10 * release + (name.bytes[at++] - '0');
    return release_bit(release);
}

// META-INF's own files are matched in any letter case.
static bool is_meta_file(ZipName name, const char *suffix)
{
    size_t prefix_length = strlen("META-INF/");
    size_t suffix_length = strlen(suffix);
    return name.length >= prefix_length + suffix_length && (name.bytes[0] | 0x20) == 'm' &&
           strncasecmp(name.bytes, "META-INF/", prefix_length) == 0 &&
           strncasecmp(name.bytes + name.length - suffix_length, suffix, suffix_length) == 0;
}

// Of two members with one name the later wins, as under java. Returns the manifest's member.
static ptrdiff_t index_members(Jar *jar, Arena *arena)
{
    ptrdiff_t manifest = ABSENT;
    while (jar->mask < 2 * jar->zip.member_count)
        jar->mask = 2 * jar->mask + 1;
    jar->slots = ARENA_NEW(arena, uint32_t, jar->mask + 1);
    for (size_t member = 0; member < jar->zip.member_count; member++) {
        ZipName name = zip_member_name(&jar->zip, member);
        uint32_t hash = hash_bytes(name.bytes, name.length);
        *slot_for(jar, name, hash) = (hash & ~MEMBER_MASK) | ((uint32_t)member + 1);
        jar->releases |= release_bit_of(name);
        if (name.length == strlen("META-INF/MANIFEST.MF") && is_meta_file(name, "MANIFEST.MF"))
            manifest = (ptrdiff_t)member;
        jar->is_signed |= is_meta_file(name, ".SF");
    }
    return manifest;
}

static const char *read_index(Jar *jar, Arena *arena)
{
    int descriptor = open(jar->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const char *fault = descriptor < 0 ? strerror(errno) : zip_read_directory(&jar->zip, arena, descriptor);
    if (fault != NULL)
        return arena_format(arena, "%s: %s", jar->path, fault);
    ptrdiff_t member = index_members(jar, arena);
    if (member == ABSENT)
        return NULL;
    Contents text = jar_read_member(jar, arena, (size_t)member);
    if (text.error != NULL)
        return text.error;
    Manifest manifest = manifest_parse(arena, (const char *)text.bytes, text.length);
    jar->manifest = arena_copy(arena, &manifest, sizeof manifest);
    const char *multi_release = manifest_value(&manifest, NULL, "Multi-Release");
    jar->is_multi_release = multi_release != NULL && strcasecmp(multi_release, "true") == 0;
    return NULL;
}

Jar *jar_open(Arena *arena, const char *path, const char **error)
{
    Jar *jar = ARENA_NEW(arena, Jar, 1);
    *jar = (Jar){.path = arena_copy_text(arena, path, strlen(path)), .zip.descriptor = -1};
    const char *fault = read_index(jar, arena);
    if (fault == NULL)
        return jar;
    *error = fault;
    jar_close(jar);
    return NULL;
}

void jar_close(Jar *jar)
{
    if (jar->zip.descriptor >= 0)
        close(jar->zip.descriptor);
}

static ptrdiff_t find_versioned_member(const Jar *jar, const char *name, int release)
{
    ptrdiff_t member = ABSENT;
    Buffer versioned = {0};
    for (; member == ABSENT && release >= FIRST_VERSIONED_RELEASE; release--) {
        if (!(jar->releases & release_bit((unsigned)release)))
            continue;
        buffer_truncate(&versioned, 0);
        buffer_format(&versioned, VERSIONS "%d/%s", release, name);
        member = find_member(jar, versioned.bytes);
    }
    buffer_free(&versioned);
    return member;
}

static ptrdiff_t find_member_for(const Jar *jar, const char *name, int release)
{
    ptrdiff_t member = ABSENT;
    if (jar->is_multi_release && !text_starts_with(name, "META-INF/"))
        member = find_versioned_member(jar, name, release);
    return member != ABSENT ? member : find_member(jar, name);
}

bool jar_has(const Jar *jar, const char *name, int release)
{
    return find_member_for(jar, name, release) != ABSENT;
}

Contents jar_read(const Jar *jar, Arena *arena, const char *name, int release)
{
    ptrdiff_t member = find_member_for(jar, name, release);
    return member == ABSENT ? (Contents){0} : jar_read_member(jar, arena, (size_t)member);
}

size_t jar_member_count(const Jar *jar)
{
    return jar->zip.member_count;
}

const char *jar_member_name(const Jar *jar, Arena *arena, size_t member)
{
    ZipName name = zip_member_name(&jar->zip, member);
    return arena_copy_text(arena, name.bytes, name.length);
}

Contents jar_read_member(const Jar *jar, Arena *arena, size_t member)
{
    Contents contents = {0};
    const char *fault = zip_read_member(&jar->zip, arena, member, &contents.bytes, &contents.length);
    if (fault == NULL)
        return contents;
    return (Contents){
        .error = arena_format(arena, "%s!/%s: %s", jar->path, jar_member_name(jar, arena, member), fault)};
}

const Manifest *jar_manifest(const Jar *jar)
{
    return jar->manifest;
}

bool jar_is_signed(const Jar *jar)
{
    return jar->is_signed;
}

// Up to JDK 17, an index replaces Class-Path, and sends the search to the jars that it names. Most indexes
// name only their own jar.
static bool has_telling_index(const Jar *jar)
{
    ptrdiff_t member = find_member(jar, "META-INF/INDEX.LIST");
    if (member == ABSENT)
        return false;
    Arena arena = {.scratch = true};
    char *rest = (char *)jar_read_member(jar, &arena, (size_t)member).bytes;
    bool tells = rest == NULL || manifest_value(jar->manifest, NULL, "Class-Path") != NULL;
    for (const char *line; !tells && (line = strsep(&rest, "\r\n")) != NULL;)
        tells = text_ends_with(line, ".jar") && !text_equals(line, basename(jar->path));
    arena_release(&arena);
    return tells;
}

bool jar_is_unusual(const Jar *jar, int release)
{
    return jar->zip.is_unusual || (release <= 17 && has_telling_index(jar)) ||
           (jar->manifest != NULL && (jar->manifest->malformed || jar->manifest->is_unusual));
}
