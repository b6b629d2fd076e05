// Reads lib/modules. The file has a header, a perfect hash table of names, a location for each name, the
// strings that the locations refer to, and then the data. Scattered classes are read, as mapping would make
// their neighbours resident too.
#include "archive/image.h"

#include "archive/image_compression.h"
#include "util/address_space.h"
#include "util/basics.h"
#include "util/c_string.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define IMAGE_MAGIC 0xcafedadaU
#define IMAGE_VERSION 0x00010000U
#define HASH_MULTIPLIER 0x01000193U

typedef struct {
    uint32_t magic, version, flags, resource_count, table_length, locations_size, strings_size;
} Header;

struct Image {
    const char *path;
    int descriptor;
    Header header;
    const uint8_t *mapping;
    size_t size;
    const int32_t *redirects;
    const uint32_t *location_offsets;
    const uint8_t *locations;
    ImageStrings strings;
    uint64_t data_start;
};

// The first four are offsets of strings, which make the name /MODULE/PARENT/BASE.EXTENSION.
enum { MODULE = 1, PARENT, BASE, EXTENSION, DATA_OFFSET, COMPRESSED_SIZE, SIZE, LOCATION_FIELD_COUNT };

typedef struct {
    uint64_t fields[LOCATION_FIELD_COUNT];
} Location;

// Returns the fault, or NULL.
static const char *map_index(Image *image)
{
    const Header *header = &image->header;
    struct stat status;
    if (image->descriptor < 0 || fstat(image->descriptor, &status) != 0)
        return strerror(errno);
    if (!contents_read_at(image->descriptor, &image->header, sizeof *header, 0) ||
        header->magic != IMAGE_MAGIC)
        return "not a JDK image for this kind of machine";
    if (header->version != IMAGE_VERSION)
        return "the image's format is newer than this minijvm knows";
    image->size = (size_t)status.st_size;
    image->data_start =
        sizeof *header + 8 * (uint64_t)header->table_length + header->locations_size + header->strings_size;
    if (header->table_length == 0 || header->strings_size == 0 || image->data_start > image->size)
        return "the image is damaged: its index is cut short";
    void *mapping = mmap((void *)IMAGE_START, image->size, PROT_READ, MAP_SHARED, image->descriptor, 0);
    if (mapping == MAP_FAILED)
        return strerror(errno);
    image->mapping = mapping;
    image->redirects = (const int32_t *)(image->mapping + sizeof *header);
    image->location_offsets = (const uint32_t *)(image->redirects + header->table_length);
    image->locations = (const uint8_t *)(image->location_offsets + header->table_length);
    image->strings =
        (ImageStrings){(const char *)image->locations + header->locations_size, header->strings_size};
    char last;
    if (!contents_read_at(image->descriptor, &last, 1, image->data_start - 1) || last != '\0')
        return "the image is damaged: its last name has no end";
    return NULL;
}

Image *image_open(Arena *arena, const char *java_home, const char **error)
{
    Image *image = checked_realloc(NULL, sizeof *image + strlen(java_home) + sizeof "/lib/modules");
    char *path = (char *)(image + 1);
    strcpy(stpcpy(path, java_home), "/lib/modules");
    *image = (Image){.path = path, .descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    const char *fault = map_index(image);
    if (fault == NULL)
        return image;
    *error = arena_format(arena, "%s: %s", path, fault);
    image_close(image);
    return NULL;
}

void image_close(Image *image)
{
    if (image->mapping != NULL)
        munmap((void *)image->mapping, image->size);
    if (image->descriptor >= 0)
        close(image->descriptor);
    free(image);
}

static const char *string_at(const Image *image, uint64_t offset)
{
    return image_string(image->strings, offset);
}

// Each field is a byte with its kind and length, then a big-endian value.
static Location parse_location(const uint8_t *bytes, size_t at, size_t end)
{
    Location location = {0};
    while (at < end) {
        unsigned kind = bytes[at] >> 3;
        size_t length = (bytes[at++] & 7U) + 1;
        if (kind == 0 || kind >= LOCATION_FIELD_COUNT || length > end - at)
            break;
        for (; length > 0; length--)
            location.fields[kind] = location.fields[kind] << 8 | bytes[at++];
    }
    return location;
}

static Location location_at(const Image *image, uint32_t index)
{
    return parse_location(image->locations, image->location_offsets[index], image->header.locations_size);
}

static uint32_t hash_name(const char *name, uint32_t seed)
{
    for (; *name != '\0'; name++)
        seed = seed * HASH_MULTIPLIER ^ (uint8_t)*name;
    return seed & 0x7fffffff;
}

static bool has_name(const Image *image, const Location *location, const char *name)
{
    static const char separators[] = {[MODULE] = '/', [PARENT] = '/', [BASE] = '/', [EXTENSION] = '.'};
    for (int field = MODULE; field <= EXTENSION && name != NULL; field++) {
        const char *part = string_at(image, location->fields[field]);
        if (*part != '\0')
            name = *name == separators[field] ? text_after(name + 1, part) : NULL;
    }
    return name != NULL && *name == '\0';
}

static const int32_t *redirect_for(const Image *image, const char *name)
{
    return &image->redirects[hash_name(name, HASH_MULTIPLIER) % image->header.table_length];
}

// The only entry that can have this name, or a number past the table's end.
static uint32_t entry_for(const Image *image, const char *name, int32_t redirect)
{
    if (redirect <= 0)
        return (uint32_t)(-1 - redirect);
    return hash_name(name, (uint32_t)redirect) % image->header.table_length;
}

static bool find(const Image *image, const char *name, Location *location)
{
    uint32_t index = entry_for(image, name, *redirect_for(image, name));
    if (index >= image->header.table_length)
        return false;
    *location = location_at(image, index);
    return has_name(image, location, name); // an absent name lands on another's entry
}

static bool peek(const Image *image, const void *mapped, void *copy, size_t size)
{
    return contents_read_at(image->descriptor, copy, size,
                            (uint64_t)((const uint8_t *)mapped - image->mapping));
}

// Every run asks for a resource that few images have. Three reads cost far less than the page faults of
// `find`, and the entry that an absent name lands on is nearly always a class, which has an extension.
static bool may_have_bare_name(const Image *image, const char *name)
{
    int32_t redirect = 0;
    uint32_t index = 0, offset = 0;
    uint8_t bytes[LOCATION_FIELD_COUNT * 9];
    return peek(image, redirect_for(image, name), &redirect, sizeof redirect) &&
           (index = entry_for(image, name, redirect)) < image->header.table_length &&
           peek(image, &image->location_offsets[index], &offset, sizeof offset) &&
           peek(image, image->locations + offset, bytes, sizeof bytes) &&
           parse_location(bytes, 0, sizeof bytes).fields[EXTENSION] == 0;
}

static uint64_t stored_size(const Location *location)
{
    return location->fields[location->fields[COMPRESSED_SIZE] != 0 ? COMPRESSED_SIZE : SIZE];
}

static bool has_data(const Image *image, const Location *location)
{
    uint64_t available = image->size - image->data_start;
    return location->fields[DATA_OFFSET] <= available &&
           stored_size(location) <= available - location->fields[DATA_OFFSET];
}

enum { LONGEST_NAME = 1024 };

const char *image_module_of_package(const Image *image, const char *package, size_t length)
{
    char name[LONGEST_NAME] = "/packages/";
    size_t prefix_length = strlen(name);
    if (length == 0 || length >= sizeof name - prefix_length || memchr(package, '.', length) != NULL)
        return NULL;
    memcpy(name + prefix_length, package, length);
    text_replace(name + prefix_length, '/', '.');
    Location location;
    if (!find(image, name, &location) || !has_data(image, &location) || location.fields[COMPRESSED_SIZE] != 0)
        return NULL;
    // Modules that only have packages below this one are listed too, as empty.
    const uint8_t *pairs = image->mapping + image->data_start + location.fields[DATA_OFFSET];
    for (uint64_t at = 0; at + 8 <= location.fields[SIZE]; at += 8) {
        struct {
            uint32_t is_empty, module;
        } pair;
        memcpy(&pair, pairs + at, sizeof pair);
        if (!pair.is_empty)
            return string_at(image, pair.module);
    }
    return NULL;
}

static Contents read_stored(const Image *image, Arena *arena, const Location *location, bool copies)
{
    uint64_t start = image->data_start + location->fields[DATA_OFFSET], size = stored_size(location);
    if (!has_data(image, location))
        return (Contents){.error = "the image is damaged: this lies past its end"};
    if (location->fields[COMPRESSED_SIZE] != 0)
        return image_unpack(arena, (Contents){image->mapping + start, size, NULL}, image->strings);
    if (!copies)
        return (Contents){image->mapping + start, size, NULL};
    uint8_t *bytes = arena_allocate(arena, size + 1);
    return contents_read_at(image->descriptor, bytes, size, start) ? (Contents){bytes, size, NULL}
                                                                   : (Contents){.error = strerror(errno)};
}

static Contents read_resource(const Image *image, Arena *arena, const char *path, bool copies)
{
    Location location;
    if (!find(image, path, &location))
        return (Contents){0};
    Contents contents = read_stored(image, arena, &location, copies);
    if (contents.error != NULL)
        contents.error = arena_format(arena, "%s: %s: %s", image->path, path, contents.error);
    return contents;
}

static Contents find_class(const Image *image, Arena *arena, const char *module, const char *name,
                           bool copies)
{
    const char *last_slash = strrchr(name, '/');
    if (module == NULL && last_slash != NULL)
        module = image_module_of_package(image, name, (size_t)(last_slash - name));
    char path[LONGEST_NAME];
    if (module == NULL || strlen(module) + strlen(name) + sizeof "//.class" > sizeof path)
        return (Contents){0};
    strcpy(stpcpy(stpcpy(stpcpy(stpcpy(path, "/"), module), "/"), name), ".class");
    return read_resource(image, arena, path, copies);
}

bool image_contains(const Image *image, const char *path)
{
    Location location;
    return find(image, path, &location);
}

Contents image_read_options(const Image *image, Arena *arena)
{
    const char *name = "/java.base/jdk/internal/vm/options";
    return may_have_bare_name(image, name) ? read_resource(image, arena, name, true) : (Contents){0};
}

Contents image_read_class(const Image *image, Arena *arena, const char *module, const char *name)
{
    return find_class(image, arena, module, name, true);
}

Contents image_map_class(const Image *image, Arena *arena, const char *module, const char *name)
{
    return find_class(image, arena, module, name, false);
}

bool image_next_class(const Image *image, Arena *arena, size_t *position, const char **module,
                      const char **name)
{
    while (*position < image->header.table_length) {
        Location location = location_at(image, (uint32_t)(*position)++);
        *module = string_at(image, location.fields[MODULE]);
        if (!text_equals(string_at(image, location.fields[EXTENSION]), "class") ||
            text_equals(*module, "modules") || text_equals(*module, "packages"))
            continue;
        const char *parent = string_at(image, location.fields[PARENT]);
        *name = arena_format(arena, "%s%s%s", parent, *parent != '\0' ? "/" : "",
                             string_at(image, location.fields[BASE]));
        return true;
    }
    return false;
}

const void *image_mapping(const Image *image, size_t *size)
{
    *size = image->size;
    return image->mapping;
}

const char *image_path(const Image *image)
{
    return image->path;
}
