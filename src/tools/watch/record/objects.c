// Objects are found by their address, in a table that is rebuilt after each collection. An identity hash
// would be simpler, but taking one changes the hashes that the program sees.
#include "tools/watch/record/objects.h"

#include "tools/watch/output/phrases.h"
#include "tools/watch/record/contents.h"
#include "tools/watch/record/stream.h"
#include "tools/watch/record/values.h"

enum { SMALLEST_TABLE = 1024, SMALLEST_CROWD = 20000, HEAP_BYTES_FOR_EACH = 256 };

ShownList all_objects;

static struct {
    Shown **slots;
    size_t capacity; // a power of two
    size_t crowd;    // see objects_are_crowded
    uint64_t collections;
    int64_t last_object, last_class;
    json_t *plain_strings; // as a set: the names of the strings that have no number
} objects;

static Shown **slot_for(Ref object)
{
    size_t position = (size_t)(object * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (;; position++) {
        Shown **slot = &objects.slots[position & (objects.capacity - 1)];
        if (*slot == NULL || (*slot)->address == object)
            return slot;
    }
}

static void rebuild_table(void)
{
    for (objects.capacity = SMALLEST_TABLE; objects.capacity < 3 * all_objects.count;)
        objects.capacity *= 2;
    free(objects.slots);
    objects.slots = MEMORY_NEW(Shown *, objects.capacity);
    for (size_t i = 0; i < all_objects.count; i++)
        *slot_for(all_objects.items[i]->address) = all_objects.items[i];
}

static void forget(Shown *shown)
{
    if (shown->id > 0 && shown->told) // the views count on the classes' numbers having no gaps
        stream_emit(&(Event){EVENT_FREE, .object = shown->id});
    if (shown->id == 0)
        json_object_del(objects.plain_strings, shown->name);
    global_handle_free(shown->handle);
    free(shown->told_cells);
    free(shown->name);
    free(shown);
}

void objects_follow_collection(void)
{
    uint64_t collections = heap_collection_count();
    if (collections == objects.collections && objects.slots != NULL)
        return;
    for (size_t i = 0; i < all_objects.count; i++) {
        if (*all_objects.items[i]->handle != 0)
            contents_follow_collection(all_objects.items[i]);
    }
    size_t alive = 0;
    for (size_t i = 0; i < all_objects.count; i++) {
        Shown *shown = all_objects.items[i];
        shown->address = *shown->handle;
        if (shown->address != 0)
            all_objects.items[alive++] = shown;
        else
            forget(shown);
    }
    all_objects.count = alive;
    rebuild_table();
    objects.collections = collections;
    // A collection's cost grows with the heap, so a large heap must wait for more.
    objects.crowd = SMALLEST_CROWD + 2 * alive + heap_usage().used / HEAP_BYTES_FOR_EACH;
}

bool objects_are_crowded(void)
{
    return all_objects.count > objects.crowd;
}

// True for the first string that asks for this name, until that string dies.
static bool claim_plain_name(const char *name)
{
    if (objects.plain_strings == NULL)
        objects.plain_strings = json_object();
    return json_object_get(objects.plain_strings, name) == NULL &&
           json_object_set_new_nocheck(objects.plain_strings, name, json_true()) == 0;
}

// An array's length goes into the first pair of brackets: int[3][].
static void append_type(Buffer *out, Ref object)
{
    const Class *class = object_class(object);
    const char *name = watched_class(class)->name;
    const char *brackets = class->component != NULL ? strchr(name, '[') + 1 : strchr(name, '\0');
    buffer_append(out, name, (size_t)(brackets - name));
    if (class->component != NULL)
        append_number(out, array_length(object), 0);
    append_text(out, brackets);
}

static void give_name(Shown *shown)
{
    static Buffer name;
    Ref object = shown->address;
    name.length = 0;
    shown->lacks_text = is_string(object) && object_get_ref(object, STRING_VALUE_OFFSET) == 0;
    bool has_text = is_string(object) && !shown->lacks_text;
    if (object_class(object) == jdk.class_class) {
        shown->id = --objects.last_class;
        buffer_format(&name, "%s.class", watched_class(class_of_mirror(object))->name);
    } else {
        if (has_text)
            append_quoted(&name, text_of(object), '"');
        else
            append_type(&name, object);
        if (shown->id == 0 && !(has_text && claim_plain_name(name.bytes)))
            shown->id = ++objects.last_object;
    }
    if (shown->id > 0) {
        append_byte(&name, '#');
        append_number(&name, shown->id, 0);
    }
    free(shown->name);
    shown->name = memory_copy_text(name.bytes);
}

Shown *objects_peek(Ref object)
{
    return *slot_for(object);
}

Shown *objects_find(Ref object)
{
    Shown **slot = slot_for(object);
    Shown *shown = *slot;
    if (shown == NULL) {
        shown = memory_resize(NULL, sizeof(Shown));
        *shown = (Shown){.handle = global_handle_new_weak(object), .address = object};
        LIST_ADD(all_objects) = *slot = shown;
        give_name(shown);
        if (2 * all_objects.count >= objects.capacity)
            rebuild_table();
    } else if (shown->lacks_text) {
        give_name(shown);
    }
    return shown;
}
