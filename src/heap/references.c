// Soft, weak, final and phantom references. While the strong references are traced their referents are
// hidden, and afterwards each is put back or stays cleared, in the order of strength that java.lang.ref lays
// down.
#include "heap/tracing.h"
#include "heap/word_list.h"

typedef struct {
    Ref head;
    uint32_t kinds;
} __attribute__((aligned(8))) PendingList;

VM_STATE static PendingList pending;

// Each word holds a Reference in its upper half, and the hidden referent in its lower.
static WordList weak, final, phantom;
static const Tracer *discovering; // NULL when referents are to be traced as any field is
static int64_t soft_used_since;

Ref heap_take_pending_references(void)
{
    PendingList empty = {0};
    PendingList taken;
    __atomic_exchange(&pending, &empty, &taken, __ATOMIC_ACQ_REL);
    return taken.head;
}

unsigned heap_pending_kinds(void)
{
    return __atomic_load_n(&pending.kinds, __ATOMIC_ACQUIRE);
}

void references_begin(const Tracer *tracer, int64_t soft_cutoff)
{
    discovering = tracer;
    soft_used_since = soft_cutoff;
    tracer->reach_root(&pending.head);
}

// NULL if the reference holds its referent strongly for now.
static WordList *list_for(const Object *reference)
{
    if (*cell_at(reference, heap_layout.queue) == 0) // still in its constructor
        return NULL;
    switch (shape_of(reference)->kind) {
    case SHAPE_SOFT:
        return *(const int64_t *)cell_at(reference, heap_layout.timestamp) >= soft_used_since ? NULL : &weak;
    case SHAPE_WEAK:
        return &weak;
    case SHAPE_FINAL: // `next` is set once it is on its way to the finalizer
        return *cell_at(reference, heap_layout.next) != 0 ? NULL : &final;
    default:
        return &phantom;
    }
}

void reference_discover(Object *reference)
{
    Ref *cell = cell_at(reference, heap_layout.referent);
    if (discovering == NULL || *cell == 0 || discovering->is_reached(*cell))
        return;
    WordList *list = list_for(reference);
    if (list == NULL)
        return;
    LIST_ADD(*list) = (uint64_t)ref_at(reference) << 32 | *cell;
    *cell = 0;
}

static Object *reference_in(uint64_t word)
{
    return ref_address((Ref)(word >> 32));
}

static void store_field(Object *object, size_t offset, Ref value)
{
    *cell_at(object, offset) = value;
    heap_write_barrier(cell_at(object, offset));
}

static void make_pending(Object *reference)
{
    const Object *queue = ref_address(*cell_at(reference, heap_layout.queue));
    if (queue->shape == heap_layout.null_queue)
        return;
    store_field(reference, heap_layout.discovered, pending.head);
    pending.head = ref_at(reference);
    pending.kinds |= 1U << shape_of(reference)->kind;
}

static void restore_referent(const Tracer *tracer, uint64_t word)
{
    Ref *cell = cell_at(reference_in(word), heap_layout.referent);
    *cell = (Ref)word;
    tracer->reach_field(cell);
}

static void clear_unreached(const Tracer *tracer, WordList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (tracer->is_reached((Ref)list->items[i]))
            restore_referent(tracer, list->items[i]);
        else
            make_pending(reference_in(list->items[i]));
    }
    word_list_clear(list);
}

// All are judged before any is revived, so objects that reach only each other are finalized together.
static void revive_finalizable(const Tracer *tracer)
{
    for (size_t i = 0; i < final.count; i++) {
        Object *reference = reference_in(final.items[i]);
        if (!tracer->is_reached((Ref) final.items[i])) {
            store_field(reference, heap_layout.next, ref_at(reference));
            make_pending(reference);
        }
    }
    for (size_t i = 0; i < final.count; i++)
        restore_referent(tracer, final.items[i]);
    word_list_clear(&final);
    tracer->drain();
}

void references_finish(const Tracer *tracer, bool young_only)
{
    discovering = NULL;
    clear_unreached(tracer, &weak);
    revive_finalizable(tracer);
    clear_unreached(tracer, &phantom);
    global_handles_clear_weak(tracer, young_only);
    tracer->reach_root(&pending.head);
}
