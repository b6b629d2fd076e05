// Runs collections: stops the world, shows the collector the threads' roots, and passes on what it has
// cleared.
#include "runtime/threads/collection.h"

#include "heap/collector.h"
#include "runtime/agent_hooks.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "runtime/threads/park.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread_list.h"
#include "util/buffer.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OUT_OF_MEMORY_STATUS = 3 };

CollectionOptions collection_options;
Thread *collection_listener;
static uint32_t reference_batches; // counts the collections that have left references pending

static void visit_running_class(Class *class, void *visitor)
{
    ((const RootVisitor *)visitor)->visit_set(class->shape.roots);
}

void collection_visit_thread(Thread *thread, const FrameVisitor *visitor)
{
    Ref *cells[] = {&thread->exception, &thread->object, &thread->mounted, &thread->scoped_value_cache,
                    &thread->blocker};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        visitor->visit_ref(cells[i], visitor->context);
    for (Ref *handle = thread->handle_start; handle < thread->handle_top; handle++)
        visitor->visit_ref(handle, visitor->context);
    for (HeldLock *held = thread->locks; held < thread->lock_top; held++)
        visitor->visit_ref(&held->object, visitor->context);
    if (thread->frame != NULL)
        runtime_hooks.visit_frames(thread->first_frame, thread->frame, frame_end(thread->frame), visitor);
}

static void find_roots(const RootVisitor *roots)
{
    FrameVisitor visitor = {roots->visit_cell, roots->visit_set != NULL ? visit_running_class : NULL,
                            (void *)roots};
    for (Thread *each = threads_first(); each != NULL; each = each->next) {
        collection_visit_thread(each, &visitor);
        heap_empty_buffer(&each->buffer);
    }
}

static void set_soft_clock(void)
{
    const Class *class = jdk.soft_reference_class;
    if (class == NULL || !class_is_initialized(class))
        return;
    OBJECT_FIELD(int64_t, class->mirror, jdk.soft_reference_clock) = heap_soft_clock();
}

// Returns whether all the other threads were idle.
static bool begin_collection(Thread *thread)
{
    bool others_were_idle = world_stop_others(thread);
    TELL_AGENTS(collecting, false);
    return others_were_idle;
}

static void finish_collection(Thread *thread, bool others_were_idle)
{
    TELL_AGENTS(collecting, true);
    set_soft_clock();
    if (collection_listener != NULL)
        thread_wake(collection_listener);
    unsigned pending_kinds = heap_pending_kinds();
    if (pending_kinds != 0) {
        threads_wake_helpers(pending_kinds);
        __atomic_fetch_add(&reference_batches, 1, __ATOMIC_SEQ_CST);
        futex_wake(&reference_batches, INT_MAX);
    } else if (others_were_idle) {
        world_set_alone(thread);
    }
}

// As under java, %p in the commands is the process's id.
static void run_commands(Thread *thread, const char *commands)
{
    Buffer line = {0};
    for (const char *mark; (mark = strstr(commands, "%p")) != NULL; commands = mark + strlen("%p"))
        buffer_format(&line, "%.*s%d", (int)(mark - commands), commands, getpid());
    buffer_append_text(&line, commands);
    (void)fprintf(stderr, "minijvm: out of memory, so running: %s\n", line.bytes);
    thread_enter_safe(thread);
    if (system(line.bytes) == -1) // NOLINT(cert-env33-c): a shell's command is what the option takes
        perror("minijvm: -XX:OnOutOfMemoryError");
    thread_leave_safe(thread);
    buffer_free(&line);
}

bool collection_fail(Thread *thread, const char *message)
{
    static bool has_failed;
    throw_out_of_memory(thread, message); // first, while there is room for it
    if (!__atomic_exchange_n(&has_failed, true, __ATOMIC_RELAXED)) {
        if (collection_options.examine != NULL)
            collection_options.examine(thread, message);
        if (collection_options.commands != NULL)
            run_commands(thread, collection_options.commands);
        if (collection_options.crashes)
            fatal("Aborting due to java.lang.OutOfMemoryError: %s", message);
        if (collection_options.exits) {
            (void)dprintf(STDOUT_FILENO, "Terminating due to java.lang.OutOfMemoryError: %s\n", message);
            collection_options.halt(OUT_OF_MEMORY_STATUS);
        }
    }
    return false;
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

static bool finish_making_room(Thread *thread, bool others_were_idle, bool has_room)
{
    if (!has_room)
        heap_lend_room_for_error(&thread->buffer);
    finish_collection(thread, others_were_idle);
    world_resume(thread);
    return has_room || collection_fail(thread, "Java heap space");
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
    bool others_were_idle = begin_collection(thread);
    memory = heap_collect_and_allocate(find_roots, size);
    if (!finish_making_room(thread, others_were_idle, memory != NULL))
        return NULL;
    thread->buffer.taken += size;
    return memory;
}

bool thread_make_room(Thread *thread, size_t size)
{
    check_may_collect();
    if (LIKELY(heap_has_old_room(size)))
        return true;
    world_lock(thread);
    bool others_were_idle = begin_collection(thread);
    return finish_making_room(thread, others_were_idle,
                              heap_has_old_room(size) || heap_collect_for_old_room(find_roots, size));
}

void collection_stop_with_all_old(Thread *thread)
{
    world_lock(thread);
    bool others_were_idle = begin_collection(thread);
    heap_collect_all(find_roots);
    finish_collection(thread, others_were_idle);
}

void thread_collect(Thread *thread)
{
    collection_stop_with_all_old(thread);
    world_resume(thread);
}
