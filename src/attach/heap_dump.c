// Writes the heap as HPROF 1.0.2: big-endian records, each with a tag, a time and a length. Names, classes
// and stacks come first, and then segments that hold the roots and the objects. An address serves as an id.
#include "attach/heap_dump.h"

#include "heap/collector.h"
#include "heap/global_handle.h"
#include "runtime/describe.h"
#include "runtime/frame.h"
#include "runtime/jdk/jdk.h"
#include "runtime/mirror.h"
#include "runtime/stack_trace.h"
#include "runtime/threads/collection.h"
#include "runtime/threads/thread_list.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { TAG_TEXT = 1, TAG_CLASS, TAG_FRAME = 4, TAG_TRACE, TAG_SEGMENT = 0x1c, TAG_END = 0x2c };
enum { ROOT_GLOBAL = 1, ROOT_FRAME = 3, ROOT_CLASS = 5, ROOT_THREAD = 8 };
enum { DUMP_CLASS = 0x20, DUMP_INSTANCE, DUMP_OBJECT_ARRAY, DUMP_PRIMITIVE_ARRAY };
enum { ID_SIZE = 8, TYPE_OBJECT = 2, EMPTY_TRACE = 1, PRIVATE_MODE = 0600 };
// A segment's length has 32 bits. One is closed after the first size, and an array is cut at the second.
enum { FULL_SEGMENT = 1 << 20 };
#define LARGEST_ARRAY ((size_t)UINT32_MAX - (size_t)2 * FULL_SEGMENT)

typedef struct {
    FILE *file;
    Arena *arena;
    Table written_texts;
    uint64_t written, segment_start; // in bytes
    uint32_t thread_serial;
    uint64_t frame_count;
} Dump;

static void put(Dump *dump, uint64_t value, size_t size)
{
    dump->written += size;
    while (size-- > 0)
        putc_unlocked((int)(value >> 8 * size & 0xff), dump->file);
}

static void put_id(Dump *dump, const void *address)
{
    put(dump, (uintptr_t)address, ID_SIZE);
}

static void put_ref(Dump *dump, Ref object)
{
    put_id(dump, object != 0 ? ref_address(object) : NULL);
}

static void begin_record(Dump *dump, int tag, size_t length)
{
    put(dump, (uint64_t)tag, 1);
    put(dump, length, 8); // the time, which is 0, and the length
}

static void put_bytes(Dump *dump, const void *bytes, size_t length)
{
    dump->written += fwrite(bytes, 1, length, dump->file);
}

static void write_text(Dump *dump, Symbol text)
{
    if (text == NULL || table_get(&dump->written_texts, text) != NULL)
        return;
    table_put(&dump->written_texts, dump->arena, text, dump);
    begin_record(dump, TAG_TEXT, ID_SIZE + text->length);
    put_id(dump, text);
    put_bytes(dump, text->text, text->length);
}

// NULL for any other object, and for int.class and its like, which the format has as plain instances.
static const Class *mirrored_class(Ref object)
{
    const Class *class = object_class(object) == jdk.class_class ? class_of_mirror(object) : NULL;
    return class != NULL && class->primitive == 0 ? class : NULL;
}

static void write_class_name(Ref object, void *context)
{
    Dump *dump = context;
    const Class *class = mirrored_class(object);
    if (class == NULL)
        return;
    write_text(dump, class->name);
    for (size_t i = 0; i < class->field_count; i++)
        write_text(dump, class->fields[i].name);
    begin_record(dump, TAG_CLASS, 8 + 2 * ID_SIZE);
    put(dump, narrow(class), 4); // its serial number
    put_ref(dump, object);
    put(dump, EMPTY_TRACE, 4);
    put_id(dump, class->name);
}

static void write_frame(Dump *dump, const Method *method, int bci)
{
    enum { NATIVE_LINE = -3 };
    Symbol source = class_file_source_name(method->class->file);
    source = source != NULL ? source : symbol_of("Unknown Source");
    write_text(dump, method->name);
    write_text(dump, method->descriptor);
    write_text(dump, source);
    begin_record(dump, TAG_FRAME, 4 * ID_SIZE + 8);
    put(dump, ++dump->frame_count, ID_SIZE);
    put_id(dump, method->name);
    put_id(dump, method->descriptor);
    put_id(dump, source);
    put(dump, narrow(method->class), 4);
    int line =
        bci < 0 ? NATIVE_LINE : code_line_number(method->class->file, method->info->code, (uint32_t)bci);
    put(dump, (uint64_t)line, 4);
}

// Its frames are the last `count` that were written.
static void write_trace(Dump *dump, uint64_t count)
{
    begin_record(dump, TAG_TRACE, 12 + count * ID_SIZE);
    put(dump, EMPTY_TRACE + dump->thread_serial, 4);
    put(dump, dump->thread_serial, 4);
    put(dump, count, 4);
    for (uint64_t left = count; left > 0; left--)
        put(dump, dump->frame_count + 1 - left, ID_SIZE);
}

static void write_stack(Dump *dump, const Thread *thread)
{
    uint64_t before = dump->frame_count;
    for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);) {
        if (stack_trace_shows(walk.method))
            write_frame(dump, walk.method, walk.bci);
    }
    write_trace(dump, dump->frame_count - before);
}

static void begin_segment(Dump *dump)
{
    begin_record(dump, TAG_SEGMENT, 0);
    dump->segment_start = dump->written;
}

// Only now is its length known.
static void end_segment(Dump *dump)
{
    uint64_t end = dump->written;
    (void)fseeko(dump->file, (off_t)(dump->segment_start - 4), SEEK_SET);
    put(dump, end - dump->segment_start, 4);
    (void)fseeko(dump->file, (off_t)end, SEEK_SET);
    dump->written = end;
}

static void begin_entry(Dump *dump, int tag, Ref object)
{
    if (dump->written - dump->segment_start > FULL_SEGMENT) {
        end_segment(dump);
        begin_segment(dump);
    }
    put(dump, (uint64_t)tag, 1);
    put_ref(dump, object);
}

// `letter` begins a descriptor.
static int type_of(char letter)
{
    static const char primitives[] = "ZCFDBSIJ";
    const char *found = strchr(primitives, letter);
    return found != NULL ? 4 + (int)(found - primitives) : TYPE_OBJECT;
}

static size_t value_size(char letter)
{
    return type_of(letter) == TYPE_OBJECT ? ID_SIZE : (size_t)1 << type_size_shift(letter);
}

static void put_value(Dump *dump, const char *address, char letter)
{
    uint64_t value = 0;
    if (type_of(letter) == TYPE_OBJECT) {
        put_ref(dump, *(const Ref *)address);
    } else {
        memcpy(&value, address, value_size(letter));
        put(dump, value, value_size(letter));
    }
}

static bool is_static(const Field *field)
{
    return field->flags & ACC_STATIC;
}

// A static field comes with its value.
static void put_field_list(Dump *dump, const Class *class, bool statics)
{
    const Field *end = class->fields + class->field_count;
    size_t count = 0;
    for (const Field *field = class->fields; field < end; field++)
        count += is_static(field) == statics;
    put(dump, count, 2);
    for (const Field *field = class->fields; field < end; field++) {
        if (is_static(field) != statics)
            continue;
        put_id(dump, field->name);
        put(dump, (uint64_t)type_of(field->descriptor->text[0]), 1);
        if (statics)
            put_value(dump, &OBJECT_FIELD(char, class->mirror, field->offset), field->descriptor->text[0]);
    }
}

static size_t values_size(const Class *class)
{
    size_t size = 0;
    for (; class != NULL; class = class->super) {
        for (const Field *field = class->fields; field < class->fields + class->field_count; field++)
            size += is_static(field) ? 0 : value_size(field->descriptor->text[0]);
    }
    return size;
}

static void write_class(Dump *dump, const Class *class)
{
    if (class->loader->roots.permanent)
        begin_entry(dump, ROOT_CLASS, class->mirror);
    begin_entry(dump, DUMP_CLASS, class->mirror);
    put(dump, EMPTY_TRACE, 4);
    put_ref(dump, class->super != NULL ? class->super->mirror : 0);
    put_ref(dump, class->loader->definer->object);
    put_ref(dump, object_get_ref(class->mirror, jdk.class_signers));
    put_ref(dump, object_get_ref(class->mirror, jdk.class_protection_domain));
    put_id(dump, NULL); // two reserved ids
    put_id(dump, NULL);
    put(dump, class->shape.size, 4);
    put(dump, 0, 2); // of its constants, none is listed
    put_field_list(dump, class, true);
    put_field_list(dump, class, false);
}

static void write_instance(Dump *dump, Ref object, const Class *class)
{
    begin_entry(dump, DUMP_INSTANCE, object);
    put(dump, EMPTY_TRACE, 4);
    put_ref(dump, class->mirror);
    put(dump, values_size(class), 4);
    for (; class != NULL; class = class->super) {
        for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
            if (!is_static(field))
                put_value(dump, &OBJECT_FIELD(char, object, field->offset), field->descriptor->text[0]);
        }
    }
}

static void write_array(Dump *dump, Ref array, const Class *class)
{
    char letter = class->name->text[1];
    size_t length = (size_t)array_length(array), most = LARGEST_ARRAY / value_size(letter);
    length = length < most ? length : most;
    begin_entry(dump, type_of(letter) == TYPE_OBJECT ? DUMP_OBJECT_ARRAY : DUMP_PRIMITIVE_ARRAY, array);
    put(dump, EMPTY_TRACE, 4);
    put(dump, length, 4);
    if (type_of(letter) == TYPE_OBJECT)
        put_ref(dump, class->mirror);
    else
        put(dump, (uint64_t)type_of(letter), 1);
    if (letter == 'B')
        put_bytes(dump, ARRAY_ELEMENTS(char, array), length);
    for (size_t i = 0; letter != 'B' && i < length; i++)
        put_value(dump, ARRAY_ELEMENTS(char, array) + (i << class->shape.element_shift), letter);
}

// Some readers want every class before the first instance.
static void write_if_class(Ref object, void *dump)
{
    if (mirrored_class(object) != NULL)
        write_class(dump, mirrored_class(object));
}

static void write_unless_class(Ref object, void *dump)
{
    const Class *class = object_class(object);
    if (class->component != NULL)
        write_array(dump, object, class);
    else if (mirrored_class(object) == NULL)
        write_instance(dump, object, class);
}

static void write_global_root(Ref *cell, void *dump) // NOLINT(readability-non-const-parameter): a visitor
{
    begin_entry(dump, ROOT_GLOBAL, *cell);
    put_id(dump, cell);
}

static void write_local_root(Ref *cell, void *context) // NOLINT(readability-non-const-parameter)
{
    Dump *dump = context;
    if (*cell == 0)
        return;
    begin_entry(dump, ROOT_FRAME, *cell);
    put(dump, dump->thread_serial, 4);
    put(dump, UINT32_MAX, 4); // in which of the frames is not told
}

static void write_thread_roots(Dump *dump, const Thread *thread)
{
    begin_entry(dump, ROOT_THREAD, thread->object);
    put(dump, dump->thread_serial, 4);
    put(dump, EMPTY_TRACE + dump->thread_serial, 4);
    collection_visit_thread((Thread *)thread, &(FrameVisitor){write_local_root, NULL, dump});
}

static void for_each_thread(Dump *dump, void (*write)(Dump *dump, const Thread *thread))
{
    dump->thread_serial = 0;
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        dump->thread_serial++;
        if (each->object != 0)
            write(dump, each);
    }
}

static void write_all(Dump *dump)
{
    static const char signature[] = "JAVA PROFILE 1.0.2";
    put_bytes(dump, signature, sizeof signature);
    put(dump, ID_SIZE, 4);
    put(dump, (uint64_t)time(NULL) * 1000, 8);
    heap_visit_old_objects(write_class_name, dump);
    write_trace(dump, 0);
    for_each_thread(dump, write_stack);
    begin_segment(dump);
    heap_visit_old_objects(write_if_class, dump);
    heap_visit_old_objects(write_unless_class, dump);
    for_each_thread(dump, write_thread_roots);
    global_handles_visit_strong(write_global_root, dump);
    end_segment(dump);
    begin_record(dump, TAG_END, 0);
}

bool heap_dump(Thread *thread, const char *path, bool overwrites)
{
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (overwrites ? O_TRUNC : O_EXCL), PRIVATE_MODE);
    SCRATCH_ARENA(scratch);
    Dump dump = {.file = file >= 0 ? fdopen(file, "w") : NULL, .arena = &scratch};
    if (dump.file == NULL)
        return false;
    collection_stop_with_all_old(thread);
    write_all(&dump);
    int error = errno;
    world_resume(thread);
    errno = error;
    bool failed = ferror(dump.file);
    return fclose(dump.file) == 0 && !failed;
}
