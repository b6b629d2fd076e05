// Nothing is loaded ahead: the program's loaders still find, read and define each class, when they would
// have. Only then is the work that has been done looked up, by a digest of the very bytes that they have
// read. So a jar that has changed, or a wrong list, can waste the work but cannot change the outcome.
#include "snapshot/read_ahead.h"

#include "archive/zip.h"
#include "runtime/describe.h"
#include "runtime/jdk/jdk.h"
#include "snapshot/reading_list.h"
#include "snapshot/verdicts.h"
#include "util/c_string.h"

#include <limits.h>

// A jar stays open, since closing any descriptor of a file would release the program's own locks on it.
enum { MOST_JARS = 256 };

typedef struct {
    Digest source; // of the packed bytes, or of the module and the name: the image cannot change in a run
    Contents contents;
    ClassFile *file;
    bool is_trusted;
    bool is_taken; // each class has a ClassFile of its own
} Ready;

static int release;
static bool is_reading;
// Only the thread that reads ahead writes these.
static Arena ahead_arena;
static Table by_source, by_contents, jars;
static size_t jar_count;

// What this thread has last read. It is nearly always what the thread defines next.
static _Thread_local Digest last_source;
static _Thread_local Ready *last_found;

static Ready *find_by_source(Digest source)
{
    Ready *ready = table_get(&by_source, digest_key(source));
    last_source = source;
    return last_found = ready != NULL && digest_equals(ready->source, source) ? ready : NULL;
}

static Ready *find_in_image(const char *module, const char *name)
{
    Digest source = digest_of(name, strlen(name));
    source.high ^= digest_of(module, strlen(module)).high;
    return find_by_source(source);
}

static const char *inflate(Arena *arena, const uint8_t *packed, size_t packed_size, size_t size,
                           const uint8_t **bytes)
{
    const Ready *ready = find_by_source(digest_of(packed, packed_size));
    if (ready == NULL || ready->contents.length != size)
        return zip_inflate(arena, packed, packed_size, size, bytes);
    *bytes = ready->contents.bytes;
    return NULL;
}

static Contents read_from_image(const Image *image, Arena *arena, const char *module, const char *name)
{
    const Ready *ready = is_reading ? find_in_image(module, name) : NULL;
    Contents contents = ready != NULL ? ready->contents : image_read_class(image, arena, module, name);
    if (contents.bytes != NULL)
        reading_list_add((Reading){module, name}, contents.length, ready != NULL);
    return contents;
}

static Ready *find_by_contents(const ClassDefinition *definition, bool is_in_jar)
{
    if (last_found != NULL && last_found->contents.bytes == definition->bytes)
        return last_found;
    if (!is_in_jar || !is_reading)
        return NULL;
    Digest digest = digest_of(definition->bytes, definition->length);
    Ready *ready = table_get(&by_contents, digest_key(digest));
    return ready != NULL && digest_equals(digest_of_file(ready->file), digest) ? ready : NULL;
}

static ClassFile *parse(Arena *arena, const ClassDefinition *definition, const ClassFileOptions *options,
                        ClassFileError *error)
{
    const char *source = definition->source;
    bool is_in_jar = source != NULL && text_starts_with(source, "file:") && !text_ends_with(source, "/");
    Ready *ready = find_by_contents(definition, is_in_jar);
    bool fits = ready != NULL && ready->is_trusted == options->trusted && options->name != NULL &&
                text_equals(options->name, ready->file->name->text) &&
                !__atomic_exchange_n(&ready->is_taken, true, __ATOMIC_RELAXED);
    if (is_in_jar && options->name != NULL)
        reading_list_add((Reading){source, options->name}, definition->length, ready != NULL);
    return fits ? ready->file : verdicts_parse(arena, definition, options, error);
}

void read_ahead_start(int jdk_release, bool has_list)
{
    release = jdk_release;
    loader_steps = (struct LoaderSteps){read_from_image, parse, verdicts_verify};
    is_reading = has_list;
    if (has_list)
        zip_inflater = inflate;
}

// NULL if it cannot be opened.
static const Jar *jar_at(const char *url)
{
    Symbol key = symbol_of(url);
    Jar **jar = table_get(&jars, key);
    if (jar == NULL && jar_count++ < MOST_JARS) {
        char *path = arena_format(&ahead_arena, "%s", url + strlen("file:"));
        const char *error;
        url_decode(path);
        jar = ARENA_NEW(&ahead_arena, Jar *, 1);
        *jar = jar_open(&ahead_arena, path, &error);
        table_put(&jars, &ahead_arena, key, jar);
    }
    return jar != NULL ? *jar : NULL;
}

// Linking will ask for these.
static void intern_names(const ClassFile *file)
{
    for (uint32_t index = 1; index < file->pool_count; index++) {
        (void)pool_class_name(file, index);
        (void)pool_name_and_type(file, index);
    }
}

bool read_ahead_step(void)
{
    Reading reading;
    if (!reading_list_next(&reading))
        return false;
    Ready ready = {.is_trusted = !text_starts_with(reading.origin, "file:")};
    const Jar *jar = ready.is_trusted ? NULL : jar_at(reading.origin);
    SCRATCH_ARENA(scratch);
    last_source = (Digest){0}; // a member that is stored is never inflated
    last_found = NULL;
    if (jar != NULL)
        ready.contents =
            jar_read(jar, &ahead_arena, arena_format(&scratch, "%s.class", reading.name), release);
    else if (ready.is_trusted && find_in_image(reading.origin, reading.name) == NULL)
        ready.contents = image_read_class(loader_options.image, &ahead_arena, reading.origin, reading.name);
    if (ready.contents.bytes == NULL || last_found != NULL)
        return true;

    ClassDefinition definition = {.name = symbol_of(reading.name),
                                  .bytes = ready.contents.bytes,
                                  .length = ready.contents.length,
                                  .flags = DEFINE_BORROW_BYTES | (ready.is_trusted ? DEFINE_TRUSTED : 0)};
    ClassFileOptions options = loader_file_options(&definition);
    ClassFileError error;
    ready.source = last_source;
    ready.file = verdicts_parse(&ahead_arena, &definition, &options, &error);
    if (ready.file == NULL)
        return true;
    intern_names(ready.file);
    Ready *kept = arena_copy(&ahead_arena, &ready, sizeof ready);
    if (!ready.is_trusted)
        table_put(&by_contents, &ahead_arena, digest_key(digest_of_file(ready.file)), kept);
    if (ready.source.low != 0)
        table_put(&by_source, &ahead_arena, digest_key(ready.source), kept);
    return true;
}
