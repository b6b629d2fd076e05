// Copies a continuation's frames into the heap and back.
//
// The collector knows nothing of this. The frames go into an int[], and the references in them into an
// Object[], from which they are put back in their places afterwards. Both arrays serve again for the next
// yield.
#include "runtime/threads/continuation.h"

#include "runtime/agent_hooks.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/virtual_thread.h"
#include "util/list.h"

// The start of the int[]. Then come the places of the references, the frames, their slots and the held locks.
// A place is an offset in bytes from the first frame.
typedef struct {
    const Slot *first_slot; // where the slots lay
    Resumption resumption;
    struct Waiter *waiter;
    uint32_t reference_count, frame_count, slot_count, lock_count;
} Frozen;

// For a mirror that is only there to keep a running class loaded.
enum { NO_PLACE = UINT32_MAX };

// The next carrier's own frames may reach a little higher than this one's, and the continuation must still
// fit.
enum { FRAME_MARGIN = 64, SLOT_MARGIN = 4096 };

// Between the two steps of a yield: the cells that hold references. A collection changes what they hold, but
// moves none of them.
static _Thread_local LIST(Ref *) cells;

static size_t places_size(const Frozen *frozen)
{
    return align_up(frozen->reference_count * sizeof(uint32_t), sizeof(Slot));
}

static size_t contents_size(const Frozen *frozen)
{
    return frozen->frame_count * sizeof(Frame) + frozen->slot_count * sizeof(Slot) +
           frozen->lock_count * sizeof(HeldLock);
}

static Ref chunk_of(Ref continuation)
{
    return object_get_ref(continuation, jdk.continuation_chunk);
}

// NULL while the frames are on a stack, or before there are any.
static const Frozen *frozen_in(Ref chunk)
{
    bool is_full = chunk != 0 && OBJECT_FIELD(int32_t, chunk, jdk.chunk_size) != 0;
    return is_full ? ARRAY_ELEMENTS(const Frozen, object_get_ref(chunk, jdk.chunk_frames)) : NULL;
}

Pinning continuation_pinning(const Thread *thread, const Continuation *continuation, const Frame *top)
{
    if (continuation->pins > 0)
        return PINNED_BY_REQUEST;
    if (thread->lock_top > thread->locks + continuation->lock_count &&
        !(continuation->is_virtual_thread && virtual_threads_take_monitors()))
        return PINNED_BY_MONITOR;
    // C code is on the C stack, which cannot be copied.
    for (const Frame *frame = top; frame > continuation->base; frame--) {
        if (frame->kind == FRAME_NATIVE || frame->kind == FRAME_FROM_C)
            return PINNED_BY_NATIVE;
    }
    return NOT_PINNED;
}

static void note_cell(Ref *cell, UNUSED void *context)
{
    if (*cell != 0)
        LIST_ADD(cells) = cell;
}

static void note_class(Class *class, UNUSED void *context)
{
    if (!class->loader->roots.permanent)
        LIST_ADD(cells) = &class->mirror;
}

static Frame *top_frame(const Thread *thread, Resumption resumption)
{
    return resumption.pc == NULL ? thread->frame - 1 : thread->frame;
}

static Frozen measure(const Thread *thread, Resumption resumption)
{
    const Continuation *continuation = thread->continuation;
    const Frame *top = top_frame(thread, resumption);
    uint32_t lock_count = thread->lock_top - thread->locks - continuation->lock_count;
    return (Frozen){continuation->base->locals,
                    resumption,
                    .reference_count = cells.count + lock_count,
                    .frame_count = top - continuation->base,
                    .slot_count = frame_end(top) - continuation->base->locals,
                    .lock_count = lock_count};
}

// Gives the chunk's field an array of at least that length.
static bool provide(Thread *thread, const Ref *continuation, uint32_t field, Class *class, size_t length)
{
    Ref array = object_get_ref(chunk_of(*continuation), field);
    if (array == 0 || (size_t)array_length(array) < length) {
        array = array_new(thread, class, (int32_t)length);
        object_set_ref(chunk_of(*continuation), field, array);
    }
    return array != 0;
}

bool continuation_make_room(Thread *thread, Resumption resumption)
{
    const Continuation *continuation = thread->continuation;
    Frame *top = top_frame(thread, resumption);
    if (!frame_fits(thread, top + FRAME_MARGIN, frame_end(top) + SLOT_MARGIN))
        return throw_stack_overflow(thread);
    if (chunk_of(*continuation->object) == 0) {
        Ref chunk = object_new(thread, jdk.chunk_class);
        object_set_ref(*continuation->object, jdk.continuation_chunk, chunk);
        if (chunk == 0)
            return false;
    }
    cells.count = 0;
    runtime_hooks.visit_frames(continuation->base + 1, top,
                               resumption.pc == NULL ? resumption.top : frame_end(top),
                               &(FrameVisitor){note_cell, note_class, NULL});
    Frozen frozen = measure(thread, resumption);
    size_t size = sizeof frozen + places_size(&frozen) + contents_size(&frozen);
    return provide(thread, continuation->object, jdk.chunk_frames, class_array_of(class_primitive('I')),
                   size / sizeof(int32_t)) &&
           provide(thread, continuation->object, jdk.chunk_references, jdk.object_array_class,
                   frozen.reference_count);
}

// The three stretches of a stack that a continuation takes up.
typedef struct {
    char *start;
    size_t size;
} Stretch;

enum { STRETCH_COUNT = 3 };

static void find_stretches(Stretch *stretches, const Frozen *frozen, Frame *frames, Slot *slots,
                           HeldLock *locks)
{
    stretches[0] = (Stretch){(char *)frames, frozen->frame_count * sizeof(Frame)};
    stretches[1] = (Stretch){(char *)slots, frozen->slot_count * sizeof(Slot)};
    stretches[2] = (Stretch){(char *)locks, frozen->lock_count * sizeof(HeldLock)};
}

static uint32_t place_of(const Stretch *stretches, const Ref *cell)
{
    for (size_t i = 0, before = 0; i < STRETCH_COUNT; before += stretches[i++].size) {
        if ((uintptr_t)cell - (uintptr_t)stretches[i].start < stretches[i].size)
            return before + ((const char *)cell - stretches[i].start);
    }
    return NO_PLACE;
}

static Ref *cell_at_place(const Stretch *stretch, uint32_t place)
{
    while (place >= stretch->size)
        place -= stretch++->size;
    return (Ref *)(stretch->start + place);
}

void continuation_yield(Thread *thread, Resumption resumption, struct Waiter *waiter)
{
    Continuation *continuation = thread->continuation;
    Ref chunk = chunk_of(*continuation->object);
    Frozen *frozen = ARRAY_ELEMENTS(Frozen, object_get_ref(chunk, jdk.chunk_frames));
    *frozen = measure(thread, resumption);
    frozen->waiter = waiter;
    HeldLock *locks = thread->lock_top = thread->locks + continuation->lock_count;
    for (uint32_t i = 0; i < frozen->lock_count; i++)
        LIST_ADD(cells) = &locks[i].object;

    Stretch stretches[STRETCH_COUNT];
    find_stretches(stretches, frozen, continuation->base + 1, continuation->base->locals, locks);
    char *to = (char *)(frozen + 1) + places_size(frozen);
    for (int i = 0; i < STRETCH_COUNT; i++)
        to = mempcpy(to, stretches[i].start, stretches[i].size);
    Ref *references = ARRAY_ELEMENTS(Ref, object_get_ref(chunk, jdk.chunk_references));
    for (uint32_t i = 0; i < cells.count; i++) {
        ((uint32_t *)(frozen + 1))[i] = place_of(stretches, cells.items[i]);
        references[i] = *cells.items[i];
    }
    heap_write_barrier_range(references, cells.count);
    OBJECT_FIELD(int32_t, chunk, jdk.chunk_size) = (int32_t)frozen->frame_count;
    continuation->is_leaving = true;
    thread->exception = *continuation->object;
}

// Copies the chunk's contents to those places. Returns by how many slots they have moved.
static ptrdiff_t thaw(Ref chunk, Frame *frames, Slot *slots, HeldLock *locks)
{
    const Frozen *frozen = frozen_in(chunk);
    Stretch stretches[STRETCH_COUNT];
    find_stretches(stretches, frozen, frames, slots, locks);
    const char *from = (const char *)(frozen + 1) + places_size(frozen);
    for (int i = 0; i < STRETCH_COUNT; from += stretches[i++].size)
        memcpy(stretches[i].start, from, stretches[i].size);
    const uint32_t *places = (const uint32_t *)(frozen + 1);
    const Ref *references = ARRAY_ELEMENTS(Ref, object_get_ref(chunk, jdk.chunk_references));
    for (uint32_t i = 0; i < frozen->reference_count; i++) {
        if (places[i] != NO_PLACE)
            *cell_at_place(stretches, places[i]) = references[i];
    }
    ptrdiff_t distance = ((intptr_t)slots - (intptr_t)frozen->first_slot) / (intptr_t)sizeof(Slot);
    for (Frame *frame = frames; distance != 0 && frame < frames + frozen->frame_count; frame++) {
        frame->locals += distance;
        if (frame->kind == FRAME_OPTIMIZED)
            second_tier.move(frame, distance);
    }
    for (Frame *frame = frames; agent_hooks.thawed != NULL && frame < frames + frozen->frame_count; frame++)
        agent_hooks.thawed(frame);
    return distance;
}

// Puts the frames back on top of the thread's, and says what the interpreter is to do with them.
static Handover take_back(Thread *thread, Ref chunk)
{
    Frozen frozen = *frozen_in(chunk);
    Frame *base = thread->frame;
    monitor_reserve_locks(thread, frozen.lock_count);
    ptrdiff_t distance = thaw(chunk, base + 1, base->locals, thread->lock_top);
    Slot *top = frozen.resumption.top != NULL ? frozen.resumption.top + distance : NULL;
    thread->lock_top += frozen.lock_count;
    thread->frame += frozen.frame_count;
    OBJECT_FIELD(int32_t, chunk, jdk.chunk_size) = 0;
    memset(ARRAY_ELEMENTS(Ref, object_get_ref(chunk, jdk.chunk_references)), 0,
           frozen.reference_count * sizeof(Ref));

    if (frozen.resumption.pc != NULL) {
        thread->frame->pc = frozen.resumption.pc;
        return thread->frame->kind == FRAME_OPTIMIZED ? second_tier.go_on(thread)
                                                      : (Handover){HANDOVER_RESUME, .top = top};
    }
    // The native's arguments were left out, and may be references that have moved since.
    memset(top, 0, (frame_end(thread->frame) - top) * sizeof(Slot));
    // doYield has a result, and Object.wait has none.
    return (Handover){HANDOVER_RETURN, .top = frozen.waiter == NULL ? top + 1 : top};
}

static void resume(Thread *thread, Continuation *continuation, Method *enter)
{
    const Frozen *frozen = frozen_in(chunk_of(*continuation->object));
    Frame *below = thread->frame;
    Slot *slots = frame_end(below);
    if (!frame_fits(thread, continuation->base + frozen->frame_count, slots + frozen->slot_count)) {
        throw_stack_overflow(thread);
        return;
    }
    bool was_interrupted = false;
    if (frozen->waiter != NULL && !monitor_try_to_go_on(thread, frozen->waiter, &was_interrupted))
        return;
    *++thread->frame = (Frame){.method = enter, .locals = slots, .kind = FRAME_FROM_C};
    Handover handover = take_back(thread, chunk_of(*continuation->object));
    if (was_interrupted) {
        throw_new(thread, "java/lang/InterruptedException", NULL);
        handover.action = HANDOVER_THROW;
    }
    runtime_hooks.run_frames(thread, handover);
    thread->frame = below;
}

bool continuation_run(Thread *thread, Handle object, bool is_virtual_thread)
{
    static VM_STATE Method *enter;
    if (enter == NULL && (enter = jdk_find_method(JDK_ENTER_CONTINUATION)) == NULL)
        return call_static(thread, JDK_ENTER_CONTINUATION, NULL, *object,
                           false); // which says what is missing
    Continuation continuation = {thread->continuation, object, thread->frame + 1,
                                 thread->lock_top - thread->locks, .is_virtual_thread = is_virtual_thread};
    const Frame *outer_floor = thread->floor;
    thread->continuation = &continuation;
    thread->floor = is_virtual_thread ? continuation.base : outer_floor;
    if (frozen_in(chunk_of(*object)) == NULL)
        call_method(thread, enter, (Slot[]){{.ref = *object}, {.i = false}}, NULL);
    else
        resume(thread, &continuation, enter);
    thread->floor = outer_floor;
    thread->continuation = continuation.outer;
    if (continuation.is_leaving)
        thread->exception = 0;
    return thread->exception == 0;
}

Thread *continuation_view(Arena *arena, Ref object)
{
    Thread *view = ARENA_NEW(arena, Thread, 1);
    const Frozen *frozen = frozen_in(chunk_of(object));
    if (frozen == NULL)
        return view;
    view->first_frame = ARENA_NEW(arena, Frame, frozen->frame_count);
    view->frame = view->first_frame + frozen->frame_count - 1;
    view->locks = ARENA_NEW(arena, HeldLock, frozen->lock_count + 1);
    view->lock_top = view->locks + frozen->lock_count;
    view->blocker = frozen->waiter != NULL ? *frozen->waiter->object : 0;
    thaw(chunk_of(object), view->first_frame, ARENA_NEW(arena, Slot, frozen->slot_count + 1), view->locks);
    return view;
}
