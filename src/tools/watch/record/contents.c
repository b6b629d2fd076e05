// Reads the fields, elements or members of an object as a row of cells, and tells how that differs from the
// row that was last told.
#include "tools/watch/record/contents.h"

#include "runtime/box.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/record/collections.h"
#include "tools/watch/record/stream.h"
#include "tools/watch/record/values.h"

enum {
    MOST_OPENED = 5000, // in one step. The others show only their names until code touches them.
    LONGEST_SOURCE_CHAIN = 4,
    MOVED_AWAY = 1, // in a told cell, for an object that has died. No reference is equal to it.
};

// What contents_refresh_all may spend at first, and what it earns by each call. One unit is about a
// nanosecond.
enum { FIRST_CREDIT = 50 * 1000 * 1000, CREDIT_FOR_CALL = 200, COST_OF_OBJECT = 20, COST_OF_CELL = 4 };

static ShownList queue;
static TextsBuilder names, values;

// An array's own elements, or a copy of other contents that lasts until the next call.
typedef struct {
    const char *bytes;
    size_t count;
    int64_t length; // -1 for an object with fields
} Cells;

static char cell_type(const Shown *shown, size_t position)
{
    return shown->element_type != '\0' ? shown->element_type : shown->fields[position].type;
}

// A field of any type gets a whole slot.
static int cell_shift(const Shown *shown)
{
    return type_size_shift(shown->element_type != '\0' ? shown->element_type : 'J');
}

static bool is_array(const Shown *shown)
{
    return shown->element_type != '\0' && shown->shape == NULL;
}

// It differs whenever the text that is shown does.
static uint64_t digest_of(Text text)
{
    uint64_t digest = (uint64_t)text.length;
    for (int32_t i = 0; i < text.length && i < QUOTED_CHARS; i++)
        digest = (digest ^ text_at(text, i)) * UINT64_C(0x100000001b3) + 1;
    return digest;
}

static uint64_t field_bits(Ref object, const ShownField *field)
{
    switch (field->type == TYPE_BUILDER ? -1 : type_size_shift(field->type)) {
    case -1:
        return digest_of(chars_of(object));
    case 0:
        return OBJECT_FIELD(uint8_t, object, field->offset);
    case 1:
        return OBJECT_FIELD(uint16_t, object, field->offset);
    case 2:
        return OBJECT_FIELD(uint32_t, object, field->offset);
    default:
        return OBJECT_FIELD(uint64_t, object, field->offset);
    }
}

static Cells cells_of(const Shown *shown)
{
    static Members members;
    static LIST(uint64_t) fields;
    Ref object = shown->address;
    if (shown->shape != NULL) {
        collection_read(object, &members);
        return (Cells){(const char *)members.items, members.count, members.size};
    }
    if (is_array(shown))
        return (Cells){ARRAY_ELEMENTS(char, object), shown->told_count, array_length(object)};
    fields.count = 0;
    for (size_t i = 0; i < shown->told_count; i++)
        LIST_ADD(fields) = field_bits(object, &shown->fields[i]);
    return (Cells){(const char *)fields.items, fields.count, -1};
}

// Settles which cells the object shows. A collection shows fields instead of members if it is of the user's
// own subclass that has some, or if its methods are watched.
static void open_object(Shown *shown)
{
    const Class *class = object_class(shown->address);
    const WatchedClass *watched = watched_class(shown->id < 0 ? class_of_mirror(shown->address) : class);
    const ShownFields *fields = shown->id < 0 ? &watched->statics : &watched->fields;
    shown->fields = fields->items;
    shown->told_count = fields->count;
    if (class->component != NULL) {
        size_t length = (size_t)array_length(shown->address);
        shown->element_type = class->name->text[1];
        shown->told_count = length <= WHOLE_ARRAY ? length : SHOWN_ELEMENTS;
    } else if (!watched->has_own_fields) {
        shown->shape = collection_shape(shown->address);
        shown->element_type = shown->shape != NULL ? 'L' : '\0';
    }
    shown->told_cells = MEMORY_NEW(char, shown->told_count << cell_shift(shown));
}

static void enqueue(Shown *shown)
{
    if (!shown->queued)
        LIST_ADD(queue) = shown;
    shown->queued = true;
}

const char *contents_name(Ref object)
{
    Shown *shown = objects_find(object);
    // A string's name says all that there is to say.
    if (shown->told_cells == NULL && (shown->lacks_text || !is_string(object)))
        enqueue(shown);
    return shown->name;
}

// Another thread may be writing to an array, so the text is made from the copy.
static Texts told_texts(const Shown *shown, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        char type = cell_type(shown, i);
        const char *cell = shown->told_cells + (i << cell_shift(shown));
        append_slot(&values.text, type,
                    type == TYPE_BUILDER ? (Slot){.ref = shown->address} : value_load(cell, type));
        texts_end_item(&values);
    }
    return texts_take(&values);
}

static void copy_cells(Shown *shown, Cells cells, size_t first, size_t end)
{
    int shift = cell_shift(shown);
    if (cells.count != shown->told_count)
        shown->told_cells = memory_resize(shown->told_cells, cells.count << shift);
    if (end > first)
        memcpy(shown->told_cells + (first << shift), cells.bytes + (first << shift), (end - first) << shift);
    shown->told_count = cells.count;
    shown->told_length = cells.length;
}

static bool is_as_told(const Shown *shown, Cells cells, size_t first, size_t end)
{
    int shift = cell_shift(shown);
    return first == end || memcmp(shown->told_cells + (first << shift), cells.bytes + (first << shift),
                                  (end - first) << shift) == 0;
}

// Each event has the changed stretch of one block of elements.
static void tell_changed_elements(Shown *shown, Cells cells)
{
    for (size_t block = 0; block < cells.count; block += SHOWN_ELEMENTS) {
        size_t first = block;
        size_t end = block + SHOWN_ELEMENTS < cells.count ? block + SHOWN_ELEMENTS : cells.count;
        if (is_as_told(shown, cells, first, end))
            continue;
        while (first + 1 < end && is_as_told(shown, cells, first, first + 1))
            first++;
        while (end - 1 > first && is_as_told(shown, cells, end - 1, end))
            end--;
        copy_cells(shown, cells, first, end);
        stream_emit(&(Event){EVENT_ELEMENTS, .object = shown->id, .from = (int64_t)first, .removed = -1,
                             .values = told_texts(shown, first, end), .number = -1});
    }
}

static void tell_splice(Shown *shown, size_t from, size_t removed, size_t added)
{
    stream_emit(&(Event){EVENT_ELEMENTS, .object = shown->id, .from = (int64_t)from,
                         .removed = (int64_t)removed, .values = told_texts(shown, from, from + added),
                         .number = shown->told_length});
}

// How many members the two rows have in common, going from `a` and `b` in steps of `direction`.
static size_t count_equal(const Ref *a, const Ref *b, size_t most, ptrdiff_t direction)
{
    size_t count = 0;
    for (; count < most && *a == *b; a += direction, b += direction)
        count++;
    return count;
}

static void tell_changed_members(Shown *shown, Cells cells)
{
    const Ref *old = (const Ref *)shown->told_cells, *new = (const Ref *)cells.bytes;
    size_t old_count = shown->told_count, count = cells.count;
    size_t common = old_count < count ? old_count : count;
    size_t head = is_as_told(shown, cells, 0, common) ? common : count_equal(old, new, common, 1);
    size_t tail = head == common ? 0 : count_equal(old + old_count - 1, new + count - 1, common - head, -1);
    // Where only the first members are shown, one that comes or goes shifts the rest, and another goes or
    // comes at the end.
    size_t width = *shown->shape == 'm' ? 2 : 1;
    size_t rest = count > head + width && count == old_count ? count - head - width : 0;
    bool came = rest > 0 && tail == 0 && count_equal(old + head, new + head + width, rest, 1) == rest;
    bool went = rest > 0 && tail == 0 && count_equal(old + head + width, new + head, rest, 1) == rest;
    copy_cells(shown, cells, head, count);
    if (came || went) {
        tell_splice(shown, head, came ? 0 : width, came ? width : 0);
        tell_splice(shown, came ? count : count - width, came ? width : 0, came ? 0 : width);
    } else {
        tell_splice(shown, head, old_count - head - tail, count - head - tail);
    }
}

static void tell_whole(Shown *shown)
{
    static Buffer value, rest;
    value.length = rest.length = 0;
    append_text(&value, "A:");
    append_text(&value, shown->name);
    Ref object = shown->address;
    Event event = {EVENT_OBJECT, .object = shown->id, .value = value.bytes, .state = shown->shape,
                   .number = object_class(object)->component != NULL ? array_length(object) : -1};
    Cells cells = shown->told_cells != NULL ? cells_of(shown) : (Cells){.length = event.number};
    size_t count = is_array(shown) && cells.count > SHOWN_ELEMENTS ? SHOWN_ELEMENTS : cells.count;
    if (shown->told_cells != NULL)
        copy_cells(shown, cells, 0, count);
    event.number = cells.length;
    if (count > 0)
        event.values = told_texts(shown, 0, count);
    for (size_t i = 0; shown->element_type == '\0' && i < count; i++) {
        append_text(&names.text, shown->fields[i].name);
        texts_end_item(&names);
    }
    if (names.count > 0)
        event.names = texts_take(&names);
    if (count < cells.count) { // the copy of the others is still zero
        append_slot(&rest, shown->element_type, (Slot){.j = 0});
        event.text = rest.bytes;
    }
    shown->told = true;
    shown->has_strays = false;
    stream_emit(&event);
    if (count < cells.count)
        tell_changed_elements(shown, cells);
}

void contents_describe(void)
{
    for (size_t i = 0; i < queue.count; i++) {
        Shown *shown = queue.items[i];
        bool was_open = shown->told_cells != NULL;
        if (!was_open && i < MOST_OPENED)
            open_object(shown);
        if (was_open && shown->shape != NULL)
            tell_changed_members(shown, cells_of(shown));
        else if (was_open && is_array(shown) && shown->told_count > SHOWN_ELEMENTS)
            tell_changed_elements(shown, cells_of(shown));
        else if (shown->told_cells != NULL || !shown->told)
            tell_whole(shown);
        shown->queued = false;
    }
    queue.count = 0;
}

// Returns what that has cost. Strays cannot be compared, so telling of the array afresh takes them back.
static int64_t compare(Shown *shown)
{
    if (shown->told_cells == NULL || shown->queued)
        return 1;
    Cells cells = cells_of(shown);
    if (shown->has_strays || cells.count != shown->told_count || cells.length != shown->told_length ||
        !is_as_told(shown, cells, 0, cells.count))
        enqueue(shown);
    size_t cost = is_array(shown) ? (cells.count << cell_shift(shown)) / 16 : cells.count * COST_OF_CELL;
    return COST_OF_OBJECT + (int64_t)(shown->has_strays ? cells.count * COST_OF_OBJECT : cost);
}

void contents_refresh(Ref object)
{
    Shown *shown = objects_peek(object);
    for (int i = 0; shown != NULL && i < LONGEST_SOURCE_CHAIN; i++, shown = shown->source)
        compare(shown);
}

void contents_refresh_all(void)
{
    static int64_t credit = FIRST_CREDIT;
    credit += CREDIT_FOR_CALL;
    for (size_t i = 0, count = credit > 0 ? all_objects.count : 0; i < count; i++)
        credit -= compare(all_objects.items[i]);
}

void contents_note_source(Ref made, Ref source)
{
    Shown *shown = objects_find(made);
    if (shown->source == NULL && made != source)
        shown->source = objects_peek(source);
}

// It may be past those that are shown.
static size_t cell_position(const Shown *shown, size_t offset)
{
    if (is_array(shown))
        return (offset - sizeof(Array)) >> cell_shift(shown);
    size_t position = shown->shape != NULL ? shown->told_count : 0;
    while (position < shown->told_count && shown->fields[position].offset != offset)
        position++;
    return position;
}

static Shown *find_opened(Ref object)
{
    Shown *shown = objects_find(object);
    if (shown->told_cells == NULL) {
        enqueue(shown);
        contents_describe();
    }
    return shown;
}

void contents_refresh_at(Ref object, size_t offset)
{
    Shown *shown = find_opened(object);
    size_t position = cell_position(shown, offset);
    const char *cell = (const char *)ref_address(object) + offset;
    if (position < shown->told_count) {
        size_t size = (size_t)1 << type_size_shift(cell_type(shown, position));
        if (memcmp(shown->told_cells + (position << cell_shift(shown)), cell, size) != 0)
            enqueue(shown);
    } else if (is_array(shown)) {
        append_slot(&values.text, shown->element_type, value_load(cell, shown->element_type));
        texts_end_item(&values);
        shown->has_strays = true;
        stream_emit(&(Event){EVENT_ELEMENTS, .object = shown->id, .from = (int64_t)position, .removed = -1,
                             .values = texts_take(&values), .number = -1});
    }
}

void contents_report_write(int64_t thread, Ref object, size_t offset, const Field *field)
{
    static Buffer name, value;
    Shown *shown = find_opened(object);
    size_t position = cell_position(shown, offset);
    name.length = value.length = 0;
    append_text(&name, field != NULL && (field->flags & ACC_STATIC) ? watched_class(field->class)->name
                                                                    : shown->name);
    append_byte(&name, field != NULL ? '.' : '[');
    if (field != NULL) {
        append_safe(&name, field->name->text);
    } else {
        append_number(&name, (int64_t)position, 0);
        append_byte(&name, ']');
    }
    char type = field != NULL ? field->descriptor->text[0] : shown->element_type;
    const char *cell = (const char *)ref_address(object) + offset;
    if (position < shown->told_count)
        cell = memcpy(shown->told_cells + (position << cell_shift(shown)), cell,
                      (size_t)1 << type_size_shift(type));
    else
        shown->has_strays = field == NULL;
    append_slot(&value, type, value_load(cell, type));
    stream_emit(&(Event){EVENT_SET, .thread = thread, .object = shown->id, .name = name.bytes,
                         .value = value.bytes,
                         .number = field == NULL || position < shown->told_count ? (int64_t)position : -1});
    contents_describe();
}

void contents_follow_collection(Shown *shown)
{
    for (int i = 0; shown->source != NULL && *shown->source->handle == 0; i++)
        shown->source = i < LONGEST_SOURCE_CHAIN ? shown->source->source : NULL;
    bool has_references =
        shown->element_type == '\0' || shown->element_type == 'L' || shown->element_type == '[';
    for (size_t i = 0; shown->told_cells != NULL && has_references && i < shown->told_count; i++) {
        Ref *cell = (Ref *)(shown->told_cells + (i << cell_shift(shown)));
        char type = cell_type(shown, i);
        if ((type != 'L' && type != '[') || *cell == 0)
            continue;
        const Shown *target = objects_peek(*cell);
        *cell = target != NULL && *target->handle != 0 ? *target->handle : MOVED_AWAY;
    }
}
