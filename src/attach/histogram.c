// Counts the heap's objects by class.
#include "attach/heap_dump.h"

#include "heap/collector.h"
#include "heap/object_cells.h"
#include "runtime/describe.h"
#include "runtime/module.h"
#include "runtime/object.h"
#include "runtime/threads/collection.h"
#include "util/list.h"

typedef struct {
    const Class *class;
    size_t instances, bytes;
} Row;

typedef struct {
    Arena *arena;
    Table by_class;
    LIST(Row *) rows;
} Histogram;

static void count_object(Ref object, void *context)
{
    Histogram *histogram = context;
    const Class *class = object_class(object);
    Row *row = table_get(&histogram->by_class, class);
    if (row == NULL) {
        row = arena_copy(histogram->arena, &(Row){.class = class}, sizeof *row);
        table_put(&histogram->by_class, histogram->arena, class, row);
        LIST_ADD_IN(histogram->arena, histogram->rows) = row;
    }
    row->instances++;
    row->bytes += size_of(ref_address(object), &class->shape);
}

static int most_bytes_first(const void *first, const void *second)
{
    size_t a = (*(Row *const *)first)->bytes, b = (*(Row *const *)second)->bytes;
    return (a < b) - (a > b);
}

void heap_histogram(Thread *thread, Buffer *text)
{
    SCRATCH_ARENA(scratch);
    Histogram histogram = {.arena = &scratch};
    collection_stop_with_all_old(thread);
    heap_visit_old_objects(count_object, &histogram);
    qsort(histogram.rows.items, histogram.rows.count, sizeof(Row *), most_bytes_first);
    buffer_append_text(text, " num     #instances         #bytes  class name (module)\n"
                             "-------------------------------------------------------\n");
    Row total = {0};
    for (size_t i = 0; i < histogram.rows.count; i++) {
        const Row *row = histogram.rows.items[i];
        Symbol module = class_module(row->class)->name;
        buffer_format(text, "%4zu: %13zu %14zu  %s", i + 1, row->instances, row->bytes,
                      describe_class(&scratch, row->class));
        buffer_format(text, module != NULL ? " (%s)\n" : "\n", module != NULL ? module->text : "");
        total.instances += row->instances;
        total.bytes += row->bytes;
    }
    world_resume(thread);
    buffer_format(text, "Total %13zu %14zu\n", total.instances, total.bytes);
}
