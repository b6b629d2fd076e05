// The collector, on made-up shapes and with no VM around it.
#include "unit.h"

#include "heap/collector.h"
#include "heap/global_handle.h"

#include <stdlib.h>
#include <string.h>

enum { MEGABYTE = 1 << 20, ROOT_COUNT = 64, NODE_LINKS = 3 };

typedef struct {
    Object header;
    uint32_t id;
    Ref links[NODE_LINKS];
} Node;

typedef struct {
    Object header;
    Ref referent, queue, next, discovered;
    int64_t timestamp;
} Reference;

typedef struct {
    Object header;
    Narrow target;
    Ref statics[3];
} Mirror;

static const RefRun node_run = {offsetof(Node, links), NODE_LINKS};
static const RefRun reference_run = {offsetof(Reference, referent), 4};

#define REFERENCE_SHAPE(of)                                                                                  \
    {                                                                                                        \
        .size = sizeof(Reference), .kind = (of), .run_count = 1, .runs = &reference_run                      \
    }

static const Shape node_shape = {.size = sizeof(Node), .run_count = 1, .runs = &node_run};
static const Shape bytes_shape = {.kind = SHAPE_PRIMITIVE_ARRAY};
static const Shape array_shape = {.kind = SHAPE_REFERENCE_ARRAY, .element_shift = 2};
static const Shape mirror_shape = {.size = 16, .kind = SHAPE_MIRROR};
static const Shape soft_shape = REFERENCE_SHAPE(SHAPE_SOFT);
static const Shape weak_shape = REFERENCE_SHAPE(SHAPE_WEAK);
static const Shape final_shape = REFERENCE_SHAPE(SHAPE_FINAL);
static const Shape phantom_shape = REFERENCE_SHAPE(SHAPE_PHANTOM);

static AllocationBuffer buffer;
static Ref roots[ROOT_COUNT];

static void find_roots(const RootVisitor *visitor)
{
    buffer = (AllocationBuffer){0};
    for (size_t i = 0; i < ROOT_COUNT; i++)
        visitor->visit_cell(&roots[i], NULL);
    visitor->visit_cell(&roots[0], NULL); // a cell may be shown twice
}

static void start(size_t limit)
{
    heap_start(&(HeapOptions){.limit = limit});
    heap_layout = (HeapLayout){.mirror_shape = offsetof(Mirror, target),
                               .referent = offsetof(Reference, referent),
                               .queue = offsetof(Reference, queue),
                               .next = offsetof(Reference, next),
                               .discovered = offsetof(Reference, discovered),
                               .timestamp = offsetof(Reference, timestamp)};
}

static Ref allocate(const Shape *shape, size_t size)
{
    Object *object = heap_allocate(&buffer, size);
    if (object == NULL)
        object = heap_collect_and_allocate(find_roots, size);
    if (object == NULL)
        return 0;
    const char *bytes = (const char *)object;
    if (bytes[0] != 0 || memcmp(bytes, bytes + 1, size - 1) != 0)
        ck_abort_msg("new memory is not zeroed");
    object->shape = narrow(shape);
    return ref_at(object);
}

static Node *node(Ref ref)
{
    return ref_address(ref);
}

static Reference *reference(Ref ref)
{
    return ref_address(ref);
}

static Ref new_node(uint32_t id)
{
    Ref ref = allocate(&node_shape, sizeof(Node));
    if (ref != 0)
        node(ref)->id = id;
    return ref;
}

static Ref new_array(const Shape *shape, uint32_t length)
{
    Ref ref = allocate(shape, array_size(shape->element_shift, length));
    if (ref != 0)
        ((Array *)ref_address(ref))->length = (int32_t)length;
    return ref;
}

static void store(Ref *cell, Ref value)
{
    *cell = value;
    heap_write_barrier(cell);
}

// To the object in roots[0]. Any object serves as its queue.
static Ref new_reference(const Shape *shape)
{
    Ref ref = allocate(shape, sizeof(Reference));
    store(&reference(ref)->referent, roots[0]);
    store(&reference(ref)->queue, ref);
    return ref;
}

static void collect_minor(void)
{
    uint64_t before = heap_usage().minor_count;
    heap_collect_and_allocate(find_roots, sizeof(Object));
    ck_assert_uint_eq(heap_usage().minor_count, before + 1);
}

static void collect_all(void)
{
    heap_collect_all(find_roots);
}

static size_t take_pending_count(void)
{
    size_t count = 0;
    for (Ref ref = heap_take_pending_references(); ref != 0; ref = reference(ref)->discovered)
        count++;
    return count;
}

// The model knows each object by its id, which an array keeps in its padding.
typedef struct {
    uint32_t *links;
    uint32_t link_count;
    uint32_t last_check;
    Ref found_at;
} Model;

static Model *models;
static uint32_t root_ids[ROOT_COUNT];

static bool is_node(Ref ref)
{
    return node(ref)->header.shape == narrow(&node_shape);
}

static uint32_t *id_of(Ref ref)
{
    return is_node(ref) ? &node(ref)->id : &((Array *)ref_address(ref))->padding;
}

static Ref *links_of(Ref ref)
{
    return is_node(ref) ? node(ref)->links : (Ref *)((Array *)ref_address(ref))->elements;
}

static void check_link(Ref ref, uint32_t id, uint32_t check, uint32_t *unchecked, size_t *count)
{
    if ((ref == 0 ? 0 : *id_of(ref)) != id)
        ck_abort_msg("a link to object %u leads elsewhere", id);
    if (id == 0 || (models[id].last_check == check && models[id].found_at == ref))
        return;
    if (models[id].last_check == check || node(ref)->header.lock != id)
        ck_abort_msg("object %u has been split in two, or has lost its header", id);
    models[id].last_check = check;
    models[id].found_at = ref;
    unchecked[(*count)++] = id;
}

static void check_against_model(uint32_t check)
{
    uint32_t *unchecked = malloc(check * sizeof(uint32_t));
    size_t count = 0;
    for (size_t i = 0; i < ROOT_COUNT; i++)
        check_link(roots[i], root_ids[i], check, unchecked, &count);
    while (count > 0) {
        const Model *model = &models[unchecked[--count]];
        for (uint32_t i = 0; i < model->link_count; i++)
            check_link(links_of(model->found_at)[i], model->links[i], check, unchecked, &count);
    }
    free(unchecked);
}

static Ref new_random_object(uint32_t id)
{
    uint64_t choice = unit_random_below(10000);
    uint32_t length = (uint32_t)unit_random_below(choice % 3000 == 0 ? 300000 : 300);
    const Shape *shape = choice < 1000 ? &array_shape : &bytes_shape;
    Ref ref = choice < 4000 ? new_array(shape, length) : new_node(id);
    uint32_t link_count = choice < 1000 ? length : 0;
    models[id].link_count = choice < 4000 ? link_count : NODE_LINKS;
    models[id].links = calloc(models[id].link_count + 1, sizeof(uint32_t));
    node(ref)->header.lock = *id_of(ref) = id;
    return ref;
}

// Links the new object from somewhere that the roots reach, and to one of the roots.
static void change_at_random(uint32_t id)
{
    Ref fresh = new_random_object(id);
    size_t root = unit_random_below(ROOT_COUNT);
    if (models[id].link_count > 0) {
        store(&links_of(fresh)[0], roots[root]);
        models[id].links[0] = root_ids[root];
    }
    root = unit_random_below(ROOT_COUNT);
    Ref *cell = &roots[root];
    uint32_t *model_cell = &root_ids[root];
    bool is_root = true;
    for (; *cell != 0 && models[*model_cell].link_count > 0 && unit_random_below(16) != 0; is_root = false) {
        size_t link = unit_random_below(models[*model_cell].link_count);
        cell = &links_of(*cell)[link];
        model_cell = &models[*model_cell].links[link];
    }
    *cell = fresh;
    *model_cell = id;
    if (!is_root)
        heap_write_barrier(cell);
}

static void run_random_program(uint32_t steps)
{
    models = calloc(steps, sizeof(Model));
    for (uint32_t id = 1; id < steps; id++) {
        change_at_random(id);
        if (id % (steps / 20) == 0)
            check_against_model(id + 1);
        if (id % (steps / 3) == 0)
            collect_all();
    }
    check_against_model(steps + 1);
    ck_assert_uint_gt(heap_usage().minor_count, 5);
}

TEST(a_random_graph_keeps_its_form_through_collections)
{
    start(256 * (size_t)MEGABYTE);
    run_random_program(500000);
}

TEST(a_random_graph_keeps_its_form_under_stress)
{
    heap_start(&(HeapOptions){.stress = true});
    heap_begin_stress();
    run_random_program(20000);
}

TEST(a_very_long_list_needs_no_c_stack)
{
    enum { LENGTH = 2000000 };
    start(256 * (size_t)MEGABYTE);
    for (uint32_t id = 1; id <= LENGTH; id++) {
        Ref ref = new_node(id);
        store(&node(ref)->links[1], roots[0]);
        roots[0] = ref;
    }
    collect_all();
    uint32_t expected = LENGTH;
    for (Ref ref = roots[0]; ref != 0 && node(ref)->id == expected; ref = node(ref)->links[1])
        expected--;
    ck_assert_uint_eq(expected, 0);
    ck_assert_uint_eq(heap_usage().used, LENGTH * sizeof(Node));
}

TEST(the_limit_is_nearly_all_usable_and_is_survived)
{
    const size_t limit = 16 * (size_t)MEGABYTE;
    start(limit);
    size_t live = 0;
    for (Ref ref = new_node(0); ref != 0; ref = new_node(0), live += sizeof(Node)) {
        store(&node(ref)->links[0], roots[0]);
        roots[0] = ref;
    }
    ck_assert_uint_le(live, limit);
    ck_assert_uint_gt(live, limit / 10 * 9);
    roots[0] = 0;
    ck_assert_uint_ne(new_array(&bytes_shape, limit / 10 * 9), 0);
    ck_assert_uint_eq(new_array(&bytes_shape, INT32_MAX), 0);
}

static void check_order_of_references(void (*collect)(void))
{
    start(0);
    roots[0] = new_node(7);
    roots[1] = new_reference(&weak_shape);
    roots[2] = new_reference(&final_shape);
    roots[3] = new_reference(&phantom_shape);
    GlobalHandle handle = global_handle_new_weak(roots[0]);
    roots[0] = 0;

    collect();
    ck_assert_uint_eq(reference(roots[1])->referent, 0);
    ck_assert_uint_eq(node(reference(roots[2])->referent)->id, 7);
    ck_assert_uint_eq(reference(roots[3])->referent, reference(roots[2])->referent);
    ck_assert_uint_eq(*handle, reference(roots[2])->referent);
    ck_assert_uint_eq(heap_pending_kinds(), 1U << SHAPE_WEAK | 1U << SHAPE_FINAL);
    ck_assert_uint_eq(take_pending_count(), 2);

    reference(roots[2])->referent = 0; // as the finalizer does
    collect();
    ck_assert_uint_eq(reference(roots[3])->referent, 0);
    ck_assert_uint_eq(*handle, 0);
    ck_assert_uint_eq(heap_take_pending_references(), roots[3]);
}

TEST(a_minor_collection_clears_weak_then_final_then_phantom)
{
    check_order_of_references(collect_minor);
}

TEST(a_full_collection_clears_weak_then_final_then_phantom)
{
    check_order_of_references(collect_all);
}

TEST(references_and_handles_follow_a_live_object)
{
    start(0);
    roots[0] = new_node(7);
    roots[1] = new_reference(&weak_shape);
    GlobalHandle weak = global_handle_new_weak(roots[0]);
    GlobalHandle strong = global_handle_new(roots[0]);
    roots[0] = 0;
    for (int i = 0; i < 4; i++) {
        (i < 3 ? collect_minor : collect_all)();
        ck_assert_uint_eq(node(*strong)->id, 7);
        ck_assert_uint_eq(*weak, *strong);
        ck_assert_uint_eq(reference(roots[1])->referent, *strong);
    }
    global_handle_free(strong);
    collect_all();
    ck_assert_uint_eq(*weak, 0);
}

TEST(a_soft_referent_goes_only_when_memory_is_short)
{
    start(16 * (size_t)MEGABYTE);
    roots[0] = new_array(&bytes_shape, 10 * MEGABYTE);
    roots[1] = new_reference(&soft_shape);
    roots[0] = 0;
    collect_all();
    ck_assert_uint_ne(reference(roots[1])->referent, 0);
    ck_assert_uint_ne(new_array(&bytes_shape, 10 * MEGABYTE), 0);
    ck_assert_uint_eq(reference(roots[1])->referent, 0);
}

static int deaths;

static void count_death(RootSet *set)
{
    deaths++;
    arena_release(set->arena);
}

TEST(a_root_set_lives_exactly_as_long_as_an_instance_of_its_shape)
{
    static Arena arena;
    static RootSet set = {.arena = &arena, .died = count_death};
    static const Shape shape = {.size = sizeof(Object),
                                .mirror_size = sizeof(Mirror),
                                .statics = {offsetof(Mirror, statics), 3},
                                .roots = &set};
    start(0);
    roots[0] = allocate(&shape, shape.size);
    roots[1] = new_node(7);
    Ref *cell = ARENA_NEW(&arena, Ref, 1);
    *cell = allocate(&mirror_shape, sizeof(Mirror));
    root_set_add(&set, cell);
    Mirror *mirror = ref_address(*cell);
    mirror->target = narrow(&shape);
    mirror->statics[2] = roots[1];
    roots[1] = 0;
    for (int i = 0; i < 4; i++) {
        (i < 3 ? collect_minor : collect_all)();
        ck_assert_uint_eq(node(((Mirror *)ref_address(*cell))->statics[2])->id, 7);
    }
    ck_assert_int_eq(deaths, 0);
    roots[0] = 0;
    collect_all();
    ck_assert_int_eq(deaths, 1);
    ck_assert_uint_eq(heap_usage().used, 0);
}
