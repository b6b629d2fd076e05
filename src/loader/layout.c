// Where fields lie: a class's references side by side, then its other fields from the largest down, with
// small ones in the gaps that alignment leaves.
#include "loader/members.h"
#include "runtime/jdk/jdk.h"

#include <string.h>

// The first four are the sizes of primitive fields, as shifts.
enum { GROUP_BYTES, GROUP_SHORTS, GROUP_INTS, GROUP_LONGS, GROUP_REFERENCES, GROUP_COUNT };

typedef struct {
    Class *class;
    uint16_t static_flag;
    uint32_t offset;
    size_t next[GROUP_COUNT]; // each group's fields before this one are placed
} Layout;

static int group_of(const Field *field)
{
    char type = field->descriptor->text[0];
    return type == 'L' || type == '[' ? GROUP_REFERENCES : type_size_shift(type);
}

static uint32_t size_of(int group)
{
    return group == GROUP_REFERENCES ? sizeof(Ref) : 1U << group;
}

static Field *next_field(Layout *layout, int group)
{
    const Class *class = layout->class;
    for (size_t *next = &layout->next[group]; *next < (size_t) class->field_count + class->injected_count;
         ++*next) {
        Field *field = &class->fields[*next];
        if ((field->flags & ACC_STATIC) == layout->static_flag && group_of(field) == group)
            return field;
    }
    return NULL;
}

static bool place_one(Layout *layout, int group)
{
    Field *field = next_field(layout, group);
    if (field == NULL)
        return false;
    field->offset = layout->offset;
    layout->offset += size_of(group);
    layout->next[group]++;
    return true;
}

static void fill_gap(Layout *layout, uint32_t alignment)
{
    while (layout->offset % alignment != 0) {
        int group = __builtin_ctz(layout->offset);
        while (group >= GROUP_BYTES && !place_one(layout, group))
            group--;
        if (group < GROUP_BYTES)
            layout->offset++;
    }
}

// Returns where the references lie.
static RefRun place_all(Layout *layout)
{
    RefRun references = {0};
    for (int group = GROUP_REFERENCES; group >= GROUP_BYTES; group--) {
        if (next_field(layout, group) == NULL)
            continue;
        fill_gap(layout, size_of(group));
        RefRun run = {.offset = layout->offset};
        while (place_one(layout, group))
            run.count++;
        if (group == GROUP_REFERENCES)
            references = run;
    }
    return references;
}

static void add_run(Shape *shape, Arena *arena, RefRun added)
{
    RefRun *runs = ARENA_NEW(arena, RefRun, shape->run_count + 1);
    RefRun *last = NULL;
    if (shape->run_count > 0) {
        memcpy(runs, shape->runs, shape->run_count * sizeof *runs);
        last = &runs[shape->run_count - 1];
    }
    if (last != NULL && last->offset + last->count * sizeof(Ref) == added.offset)
        last->count += added.count;
    else
        runs[shape->run_count++] = added;
    shape->runs = runs;
}

void layout_instance_fields(Class *class)
{
    const Class *super = class->super;
    Layout layout = {.class = class, .offset = super != NULL ? super->fields_end : sizeof(Object)};
    RefRun references = place_all(&layout);
    if (super != NULL)
        class->shape = (Shape){
            .kind = super->shape.kind, .run_count = super->shape.run_count, .runs = super->shape.runs};
    if (references.count > 0)
        add_run(&class->shape, &class->loader->arena, references);
    class->fields_end = layout.offset;
    class->shape.size = (uint32_t)align_up(layout.offset, 8);
    class->shape.roots = &class->loader->roots;
}

void layout_static_fields(Class *class)
{
    Layout layout = {.class = class, .static_flag = ACC_STATIC, .offset = jdk.class_class->shape.size};
    class->shape.statics = place_all(&layout);
    class->shape.mirror_size = (uint32_t)align_up(layout.offset, 8);
}
