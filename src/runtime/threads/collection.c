// Runs collections: stops the world, shows the collector the threads' roots, and passes on what it has
// cleared.
#include "runtime/threads/collection.h"

#include "heap/collector.h"
#include "runtime/exception.h"
#include "runtime/frame.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "runtime/threads/park.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread_list.h"

#include <limits.h>

static uint32_t reference_batches; // counts the collections that have left references pending

static void visit_running_class(Class *class, void *visitor)
{
    ((const RootVisitor *)visitor)->visit_set(class->shape.roots);
}

static void visit_thread(Thread *thread, const RootVisitor *visitor)
{
    Ref *cells[] = {&thread->exception, &thread->object, &thread->scoped_value_cache, &thread->blocker};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        visitor->visit_cell(cells[i], NULL);
    for (Ref *handle = thread->handle_start; handle < thread->handle_top; handle++)
        visitor->visit_cell(handle, NULL);
    for (HeldLock *held = thread->locks; held < thread->lock_top; held++)
        visitor->visit_cell(&held->object, NULL);
    if (thread->frame != NULL)
        frame_visit_roots(thread, visitor->visit_cell,
                          visitor->visit_set != NULL ? visit_running_class : NULL, (void *)visitor);
    heap_empty_buffer(&thread->buffer);
}

static void find_roots(const RootVisitor *visitor)
{
    for (Thread *each = threads_first(); each != NULL; each = each->next)
        visit_thread(each, visitor);
}

static void set_soft_clock(void)
{
    static uint32_t offset;
    const Class *class = jdk.soft_reference_class;
    if (class == NULL || !class_is_initialized(class))
        return;
    if (offset == 0)
        offset = jdk_field_offset(class, "clock");
    OBJECT_FIELD(int64_t, class->mirror, offset) = heap_soft_clock();
}

static void finish_collection(Thread *thread, bool others_were_idle)
{
    set_soft_clock();
    unsigned pending_kinds = heap_pending_kinds();
    if (pending_kinds != 0) {
        threads_wake_helpers(pending_kinds);
        __atomic_fetch_add(&reference_batches, 1, __ATOMIC_SEQ_CST);
        futex_wake(&reference_batches, INT_MAX);
    } else if (others_were_idle) {
        world_set_alone(thread);
    }
    world_resume(thread);
}

// A collection during the boot leaves its references with no helper started.
bool collection_has_references(Thread *thread)
{
    if (heap_pending_kinds() == 0)
        return false;
    world_lock(thread);
    threads_wake_helpers(heap_pending_kinds());
    world_unlock();
    return heap_pending_kinds() != 0;
}

void collection_await_references(Thread *thread)
{
    while (heap_pending_kinds() == 0) {
        uint32_t seen = __atomic_load_n(&reference_batches, __ATOMIC_SEQ_CST);
        thread_enter_safe(thread);
        futex_wait(&reference_batches, seen, NO_DEADLINE);
        thread_leave_safe(thread);
    }
}

void *thread_allocate(Thread *thread, size_t size)
{
    check_may_collect();
    void *memory = heap_allocate(&thread->buffer, size);
    if (LIKELY(memory != NULL))
        return memory;
    world_lock(thread);
    memory = heap_allocate(&thread->buffer, size); // another thread may have collected meanwhile
    if (memory != NULL) {
        world_unlock();
        return memory;
    }
    bool others_were_idle = world_stop_others(thread);
    memory = heap_collect_and_allocate(find_roots, size);
    finish_collection(thread, others_were_idle);
    if (memory == NULL)
        throw_out_of_memory(thread, "Java heap space");
    else
        thread->buffer.taken += size;
    return memory;
}

void thread_collect(Thread *thread)
{
    world_lock(thread);
    bool others_were_idle = world_stop_others(thread);
    heap_collect_all(find_roots);
    finish_collection(thread, others_were_idle);
}
