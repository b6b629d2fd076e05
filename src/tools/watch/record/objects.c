// Objects are found by their address, in a table that is rebuilt after each collection. An identity hash
// would be simpler, but taking one changes the hashes that the program sees.
#include "tools/watch/record/objects.h"

#include "runtime/box.h"
#include "runtime/text/characters.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/record/stream.h"
#include "tools/watch/record/values.h"
#include "tools/watch/record/watched_class.h"

// One step opens at most so many objects. The others show only their names until code touches them.
enum { MOST_OPENED = 300, SMALLEST_TABLE = 1024 };

enum { SMALLEST_CROWD = 20000, HEAP_BYTES_FOR_EACH = 256 };

typedef struct {
    GlobalHandle handle; // weak
    int64_t id;
    uint64_t *digests; // of its cells as they were last told; NULL until it has been opened
    bool told;
    bool queued;
    char name[];
} Shown;

static struct {
    Shown **slots;
    size_t capacity; // a power of two
    size_t count;
    size_t crowd; // see objects_are_crowded
    uint64_t collections;
    int64_t last_object, last_class;
    LIST(Shown *) queue;
    TextsBuilder names, values;
} objects;

// The fields or elements that an object shows.
typedef struct {
    Ref object;
    size_t count;
    const ShownField *fields; // NULL for an array
    char element_type;
} Cells;

static Cells cells_of(Ref object)
{
    const Class *class = object_class(object);
    if (class->component != NULL) {
        size_t length = (size_t)array_length(object);
        return (Cells){object, length < SHOWN_ELEMENTS ? length : SHOWN_ELEMENTS, NULL, class->name->text[1]};
    }
    ShownFields fields = class == jdk.class_class ? watched_class(class_of_mirror(object))->statics
                                                  : watched_class(class)->fields;
    return (Cells){object, fields.count, fields.items, '\0'};
}

static char cell_type(const Cells *cells, size_t position)
{
    return cells->element_type != '\0' ? cells->element_type : cells->fields[position].type;
}

static Slot cell_value(const Cells *cells, size_t position)
{
    char type = cell_type(cells, position);
    if (type == TYPE_BUILDER)
        return (Slot){.ref = cells->object};
    size_t offset = cells->element_type != '\0' ? sizeof(Array) + (position << type_size_shift(type))
                                                : cells->fields[position].offset;
    return value_load((char *)ref_address(cells->object) + offset, type);
}

// It may be past those that are shown.
static size_t cell_position(const Cells *cells, size_t offset)
{
    if (cells->element_type != '\0')
        return (offset - sizeof(Array)) >> type_size_shift(cells->element_type);
    size_t position = 0;
    while (position < cells->count && cells->fields[position].offset != offset)
        position++;
    return position;
}

static Shown **slot_for(Ref object)
{
    size_t position = (size_t)(object * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (;; position++) {
        Shown **slot = &objects.slots[position & (objects.capacity - 1)];
        if (*slot == NULL || *(*slot)->handle == object)
            return slot;
    }
}

static int compare_ids(const void *left, const void *right)
{
    int64_t difference = (*(Shown *const *)left)->id - (*(Shown *const *)right)->id;
    return (difference > 0) - (difference < 0);
}

static void rebuild_table(void)
{
    Shown **old = objects.slots;
    size_t old_capacity = objects.capacity;
    size_t dead = 0;
    for (objects.capacity = SMALLEST_TABLE; objects.capacity < 3 * objects.count;)
        objects.capacity *= 2;
    objects.slots = MEMORY_NEW(Shown *, objects.capacity);
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i] != NULL && *old[i]->handle != 0)
            *slot_for(*old[i]->handle) = old[i];
        else if (old[i] != NULL)
            old[dead++] = old[i];
    }
    if (dead > 0)
        qsort(old, dead, sizeof *old, compare_ids);
    for (size_t i = 0; i < dead; i++) {
        if (old[i]->id > 0) // the views count on the classes' numbers having no gaps
            stream_emit(&(Event){EVENT_FREE, .object = old[i]->id});
        global_handle_free(old[i]->handle);
        free(old[i]->digests);
        free(old[i]);
    }
    objects.count -= dead;
    free(old);
}

void objects_follow_collection(void)
{
    uint64_t collections = heap_collection_count();
    if (collections == objects.collections && objects.slots != NULL)
        return;
    rebuild_table();
    objects.collections = collections;
    // A collection's cost grows with the heap, so a large heap must wait for more.
    objects.crowd = SMALLEST_CROWD + 2 * objects.count + heap_usage().used / HEAP_BYTES_FOR_EACH;
}

bool objects_are_crowded(void)
{
    return objects.count > objects.crowd;
}

static Shown *new_shown(Ref object)
{
    static Buffer name;
    const Class *class = object_class(object);
    bool is_class = class == jdk.class_class;
    int64_t id = is_class ? --objects.last_class : ++objects.last_object;
    const char *class_name = watched_class(is_class ? class_of_mirror(object) : class)->name;
    const char *brackets = class->component != NULL ? strchr(class_name, '[') + 1 : strchr(class_name, '\0');
    name.length = 0;
    buffer_append(&name, class_name, (size_t)(brackets - class_name));
    if (class->component != NULL)
        append_number(&name, array_length(object), 0);
    append_text(&name, brackets);
    append_text(&name, is_class ? ".class" : "#");
    if (!is_class)
        append_number(&name, id, 0);

    Shown *shown = memory_resize(NULL, sizeof(Shown) + name.length + 1);
    *shown = (Shown){.handle = global_handle_new_weak(object), .id = id};
    memcpy(shown->name, name.bytes, name.length + 1);
    return shown;
}

static Shown *shown_for(Ref object)
{
    if (2 * objects.count >= objects.capacity)
        rebuild_table();
    Shown **slot = slot_for(object);
    if (*slot == NULL) {
        *slot = new_shown(object);
        objects.count++;
    }
    return *slot;
}

static void enqueue(Shown *shown)
{
    if (!shown->queued)
        LIST_ADD(objects.queue) = shown;
    shown->queued = true;
}

const char *objects_name(Ref object)
{
    Shown *shown = shown_for(object);
    if (shown->digests == NULL)
        enqueue(shown);
    return shown->name;
}

// Differs whenever the text of the cell does. An address would not do, since objects move.
static uint64_t digest_cell(const Cells *cells, size_t position)
{
    Slot value = cell_value(cells, position);
    char type = cell_type(cells, position);
    if (type != 'L' && type != '[' && type != TYPE_BUILDER)
        return type == 'J' || type == 'D' ? (uint64_t)value.j : (uint32_t)value.i;
    if (value.ref == 0)
        return 0;
    if (type != TYPE_BUILDER && !is_string(value.ref)) {
        const Shown *shown = *slot_for(value.ref);
        return shown == NULL ? UINT64_MAX : (uint64_t)shown->id;
    }
    Text text = chars_of(value.ref);
    uint64_t digest = (uint64_t)text.length + 1;
    for (int32_t i = 0; i < text.length && i < QUOTED_CHARS; i++)
        digest = (digest ^ text_at(text, i)) * UINT64_C(0x100000001b3) + 1;
    return digest | UINT64_C(1) << 62;
}

static void tell(Shown *shown, bool opened)
{
    static Buffer value;
    Cells cells = cells_of(*shown->handle);
    value.length = 0;
    append_text(&value, "A:");
    append_text(&value, shown->name);
    Event event = {EVENT_OBJECT, .object = shown->id, .value = value.bytes,
                   .number = cells.element_type != '\0' ? array_length(cells.object) : -1};
    if (opened && shown->digests == NULL)
        shown->digests = MEMORY_NEW(uint64_t, cells.count);
    for (size_t i = 0; opened && i < cells.count; i++) {
        append_slot(&objects.values.text, cell_type(&cells, i), cell_value(&cells, i));
        texts_end_item(&objects.values);
        shown->digests[i] = digest_cell(&cells, i);
        if (cells.element_type == '\0') {
            append_text(&objects.names.text, cells.fields[i].name);
            texts_end_item(&objects.names);
        }
    }
    if (objects.names.count > 0)
        event.names = texts_take(&objects.names);
    if (objects.values.count > 0)
        event.values = texts_take(&objects.values);
    shown->told = true;
    stream_emit(&event);
}

void objects_describe(void)
{
    for (size_t i = 0; i < objects.queue.count; i++) {
        Shown *shown = objects.queue.items[i];
        if (i < MOST_OPENED || !shown->told)
            tell(shown, i < MOST_OPENED);
        shown->queued = false;
    }
    objects.queue.count = 0;
}

static void refresh_range(Shown *shown, const Cells *cells, size_t first, size_t end)
{
    for (size_t i = first; i < end && i < cells->count; i++) {
        if (shown->digests == NULL || shown->digests[i] != digest_cell(cells, i)) {
            enqueue(shown);
            return;
        }
    }
}

void objects_refresh(Ref object)
{
    if (is_string(object))
        return;
    Cells cells = cells_of(object);
    if (cells.count > 0)
        refresh_range(shown_for(object), &cells, 0, cells.count);
    // An array inside one of the library's objects is as much a part of it as its fields are.
    for (size_t i = 0; cells.fields != NULL && object_class(object)->trusted && i < cells.count; i++) {
        Ref inner = cells.fields[i].type == '[' ? cell_value(&cells, i).ref : 0;
        if (inner != 0)
            objects_refresh(inner);
    }
}

void objects_refresh_at(Ref object, size_t offset)
{
    Cells cells = cells_of(object);
    size_t position = cell_position(&cells, offset);
    if (position < cells.count && !is_string(object))
        refresh_range(shown_for(object), &cells, position, position + 1);
}

void objects_report_write(int64_t thread, Ref object, size_t offset, const Field *field)
{
    static Buffer name, value;
    Cells cells = cells_of(object);
    size_t position = cell_position(&cells, offset);
    Shown *shown = shown_for(object);
    name.length = value.length = 0;
    append_text(&name, field != NULL && (field->flags & ACC_STATIC) ? watched_class(field->class)->name
                                                                    : objects_name(object));
    append_byte(&name, field != NULL ? '.' : '[');
    if (field != NULL) {
        append_safe(&name, field->name->text);
    } else {
        append_number(&name, (int64_t)position, 0);
        append_byte(&name, ']');
    }
    char type = field != NULL ? field->descriptor->text[0] : cells.element_type;
    append_slot(&value, type, value_load((char *)ref_address(object) + offset, type));
    if (position < cells.count && shown->digests != NULL)
        shown->digests[position] = digest_cell(&cells, position);
    stream_emit(&(Event){EVENT_SET, .thread = thread, .object = shown->id, .name = name.bytes,
                         .value = value.bytes,
                         .number = field == NULL || position < cells.count ? (int64_t)position : -1});
    objects_describe();
}
