// Jars and images, whole and damaged. Each fault must name the file and its cause.
#include "unit.h"

#include "archive/class_path.h"
#include "archive/image.h"
#include "util/buffer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { ZLIB_HEADER = 2, ZLIB_TRAILER = 4, STORED = 0, DEFLATED = 8 };

typedef struct {
    const char *name;
    const char *text;
    int method;
    int flags;
    uint32_t claimed_size; // 0 for the true one
} Member;

static Arena arena = {.scratch = true};

static void put(Buffer *out, uint64_t value, int size)
{
    for (; size > 0; size--, value >>= 8)
        buffer_append_byte(out, (uint8_t)value);
}

// What a local header and a directory record have in common.
static void put_description(Buffer *out, const Member *member, size_t packed_size)
{
    put(out, 20, 2);
    put(out, member->flags, 2);
    put(out, member->method, 2);
    put(out, 0, 8); // the time and the checksum
    put(out, packed_size, 4);
    put(out, member->claimed_size != 0 ? member->claimed_size : strlen(member->text), 4);
    put(out, strlen(member->name), 4);
}

static void put_member(Buffer *zip, Buffer *directory, const Member *member)
{
    const void *data = member->text;
    uLongf size = strlen(member->text);
    if (member->method == DEFLATED) {
        uLongf room = compressBound(size);
        uint8_t *packed = arena_allocate(&arena, room);
        ck_assert_int_eq(compress(packed, &room, data, size), Z_OK);
        data = packed + ZLIB_HEADER;
        size = room - ZLIB_HEADER - ZLIB_TRAILER;
    }
    buffer_append(directory, "PK\1\2\0\0", 6);
    put_description(directory, member, size);
    put(directory, 0, 10);
    put(directory, zip->length, 4);
    buffer_append_text(directory, member->name);
    buffer_append_text(zip, "PK\3\4");
    put_description(zip, member, size);
    buffer_append_text(zip, member->name);
    buffer_append(zip, data, size);
}

// Zip64, in which the end record leaves everything to the larger one before it.
static void put_large_end(Buffer *zip, size_t count, size_t directory_size, size_t directory_offset)
{
    size_t start = zip->length;
    buffer_append_text(zip, "PK\6\6");
    put(zip, 44, 8);
    put(zip, 0, 12);
    put(zip, count, 8);
    put(zip, count, 8);
    put(zip, directory_size, 8);
    put(zip, directory_offset, 8);
    buffer_append(zip, "PK\6\7\0\0\0\0", 8);
    put(zip, start, 8);
    put(zip, 1, 4);
}

static Buffer zip_of(const Member *members, bool large)
{
    Buffer zip = {0};
    Buffer directory = {0};
    size_t count = 0;
    for (; members[count].name != NULL; count++)
        put_member(&zip, &directory, &members[count]);
    size_t offset = zip.length;
    buffer_append(&zip, directory.bytes, directory.length);
    if (large)
        put_large_end(&zip, count, directory.length, offset);
    buffer_append(&zip, "PK\5\6\0\0\0\0", 8);
    put(&zip, count << 16 | count, 4);
    put(&zip, large ? UINT64_MAX : offset << 32 | directory.length, 8);
    put(&zip, 0, 2);
    buffer_free(&directory);
    return zip;
}

#define ZIP(...) zip_of((const Member[]){__VA_ARGS__, {0}}, false)
#define MEMBER(name_, text_, ...)                                                                            \
    {                                                                                                        \
        .name = (name_), .text = (text_), __VA_ARGS__                                                        \
    }

// A file that goes away with the test's process.
static const char *file_of(const char *prefix, Buffer contents)
{
    int descriptor = memfd_create("jar", 0);
    if (write(descriptor, prefix, strlen(prefix)) < 0 ||
        write(descriptor, contents.bytes, contents.length) < 0)
        ck_abort_msg("cannot write a jar");
    return arena_format(&arena, "/proc/self/fd/%d", descriptor);
}

// The member's text, or the error after the file's name.
static const char *read_from(const char *path, const char *name, int release)
{
    Contents contents = {0};
    Jar *jar = jar_open(&arena, path, &contents.error);
    if (jar != NULL) {
        contents = jar_read(jar, &arena, name, release);
        jar_close(jar);
    }
    close((int)strtol(basename(path), NULL, 10));
    if (contents.error != NULL && strncmp(contents.error, path, strlen(path)) != 0)
        ck_abort_msg("the file is not named in: %s", contents.error);
    return contents.error != NULL ? contents.error + strlen(path) : (const char *)contents.bytes;
}

static const char *read_a(Buffer zip)
{
    return read_from(file_of("", zip), "a", 0);
}

TEST(members_are_read_in_every_form_of_zip)
{
    const Member members[] = {MEMBER("a", "stored"), MEMBER("b", "deflated", .method = DEFLATED), {0}};
    for (int form = 0; form < 4; form++) {
        Buffer zip = zip_of(members, form % 2);
        const char *prefix = form / 2 ? "#!/bin/sh\nexec java -jar $0\n" : "";
        ck_assert_str_eq(read_from(file_of(prefix, zip), "a", 0), "stored");
        ck_assert_str_eq(read_from(file_of(prefix, zip), "b", 0), "deflated");
        ck_assert_ptr_null(read_from(file_of(prefix, zip), "c", 0));
    }
}

TEST(a_multi_release_jar_gives_the_newest_version_that_fits)
{
    Buffer zip = ZIP(MEMBER("META-INF/MANIFEST.MF", "Multi-Rel\r\n ease: true\r\n"), MEMBER("a", "base"),
                     MEMBER("META-INF/versions/11/a", "11"), MEMBER("META-INF/versions/21/a", "21"));
    ck_assert_str_eq(read_from(file_of("", zip), "a", 9), "base");
    ck_assert_str_eq(read_from(file_of("", zip), "a", 17), "11");
    ck_assert_str_eq(read_from(file_of("", zip), "a", 25), "21");
}

TEST(a_member_that_cannot_be_read_says_why)
{
    ck_assert_str_eq(read_a(ZIP(MEMBER("a", "x", .flags = 1))), "!/a: it is encrypted");
    ck_assert_str_eq(read_a(ZIP(MEMBER("a", "x", .method = 12))),
                     "!/a: it is compressed by a method other than deflate");
    for (uint32_t size = 2; size <= 4; size += 2) {
        ck_assert_str_eq(read_a(ZIP(MEMBER("a", "xyz", .method = DEFLATED, .claimed_size = size))),
                         "!/a: its data does not have the size that the zip directory gives");
    }
}

TEST(a_huge_member_is_refused_before_it_is_inflated)
{
    ck_assert_str_eq(read_a(ZIP(MEMBER("a", "x", .method = DEFLATED, .claimed_size = 1 << 30))),
                     "!/a: larger than the limit of 256 MB");
    ck_assert_str_eq(read_a(ZIP(MEMBER("a", "x", .method = DEFLATED, .claimed_size = 1 << 27))),
                     "!/a: the zip directory gives it an impossible size");
}

TEST(a_jar_that_is_cut_short_says_so)
{
    Buffer zip = ZIP(MEMBER("a", "text", .method = DEFLATED));
    while (--zip.length > 0)
        ck_assert_str_eq(read_a(zip), ": not a jar, or cut short: it has no zip directory at its end");
    ck_assert_str_eq(read_a(zip), ": the file is empty");
}

TEST(every_damaged_jar_is_read_or_refused_by_name)
{
    const Member members[] = {MEMBER("META-INF/MANIFEST.MF", "Multi-Release: true\n", .method = DEFLATED),
                              MEMBER("a", "some text, and some text again", .method = DEFLATED),
                              {0}};
    int refused = 0;
    for (int round = 0; round < 4000; round++) {
        Buffer zip = zip_of(members, round % 2);
        zip.bytes[unit_random_below(zip.length)] = (char)unit_random();
        const char *result = read_a(zip);
        refused += result != NULL && strstr(result, ": ") != NULL;
        buffer_free(&zip);
    }
    ck_assert_int_gt(refused, 400);
}

// Opens the first `length` bytes of the JDK's image, and returns the error that reading a late class gives.
static const char *read_from_cut_image(size_t length)
{
    const char *error = NULL;
    size_t size;
    const void *whole = image_mapping(image_open(&arena, JAVA_HOME, &error), &size);
    char home[] = BUILD_DIR "/image-XXXXXX";
    const char *folder = arena_format(&arena, "%s/lib", mkdtemp(home));
    const char *path = arena_format(&arena, "%s/modules", folder);
    ck_assert_int_eq(mkdir(folder, 0700), 0);
    ck_assert_int_eq(write(creat(path, 0600), whole, length), length);
    const Image *image = image_open(&arena, home, &error);
    if (image != NULL)
        error = image_read_class(image, &arena, "java.sql", "java/sql/Date").error;
    ck_assert_int_eq(unlink(path) | rmdir(folder) | rmdir(home), 0);
    ck_assert_ptr_eq(strstr(error, path), error);
    return error + strlen(path);
}

TEST(a_damaged_image_says_so)
{
    ck_assert_str_eq(read_from_cut_image(10), ": not a JDK image for this kind of machine");
    ck_assert_str_eq(read_from_cut_image(1000), ": the image is damaged: its index is cut short");
    ck_assert_str_eq(read_from_cut_image(3 << 20),
                     ": /java.sql/java/sql/Date.class: the image is damaged: this lies past its end");
}
