// The thread dump, and the search for deadlocks.
#include "runtime/threads/thread_dump.h"

#include "classfile/bytecode.h"
#include "runtime/describe.h"
#include "runtime/frame.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/stack_trace.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/park.h"
#include "runtime/threads/thread_list.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool is_parked(const Thread *thread)
{
    return thread_status(thread) == STATUS_PARKED || thread_status(thread) == STATUS_PARKED_TIMED;
}

Ref thread_awaited_object(const Thread *thread)
{
    return is_parked(thread) ? object_get_ref(thread_current_object(thread), jdk.thread_park_blocker)
                             : thread->blocker;
}

static Thread *synchronizer_owner(Ref synchronizer)
{
    bool is_ownable = jdk.synchronizer_class != NULL &&
                      class_is_subclass(object_class(synchronizer), jdk.synchronizer_class);
    Ref owner = is_ownable ? object_get_ref(synchronizer, jdk.synchronizer_owner) : 0;
    return owner != 0 ? thread_of_object(owner) : NULL;
}

Thread *thread_awaited_owner(const Thread *thread, bool synchronizers)
{
    Ref object = thread_awaited_object(thread);
    if (object == 0)
        return NULL;
    if (is_parked(thread))
        return synchronizers ? synchronizer_owner(object) : NULL;
    return thread_status(thread) == STATUS_BLOCKED ? monitor_owner(object) : NULL;
}

bool thread_is_deadlocked(const Thread *thread, bool synchronizers)
{
    const Thread *awaited = thread_awaited_owner(thread, synchronizers);
    for (uint32_t steps = threads_count().with_virtual; awaited != NULL && awaited != thread && steps > 0;
         steps--)
        awaited = thread_awaited_owner(awaited, synchronizers);
    return awaited == thread;
}

// Compilers guard a synchronized block with a handler for anything, which begins: astore, aload, monitorexit.
static bool releases_monitor(const CodeAttribute *code, uint32_t pc)
{
    for (int i = 0; i < 3 && pc < code->length; i++) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        if (instruction.opcode == BC_monitorexit)
            return true;
        pc += instruction.length;
    }
    return false;
}

static size_t locks_taken_by(const Method *method, int bci)
{
    size_t count = (method->flags & ACC_SYNCHRONIZED) != 0;
    const CodeAttribute *code = method->info != NULL && bci >= 0 ? method->info->code : NULL;
    for (size_t i = 0; code != NULL && i < code->handler_count; i++) {
        ExceptionHandler handler = code_handler(code, i);
        count += handler.catch_type == 0 && handler.start_pc <= bci && bci < handler.end_pc &&
                 releases_monitor(code, handler.handler_pc);
    }
    return count;
}

// Frames and locks are matched from the bottom, since the top frame may still be waiting for its lock.
int32_t *thread_lock_depths(Arena *arena, const Thread *thread)
{
    size_t held = (size_t)(thread->lock_top - thread->locks), taken = 0;
    int32_t *depths = ARENA_NEW(arena, int32_t, held + 1);
    memset(depths, -1, held * sizeof(int32_t));
    for (FrameWalk walk = frame_walk(thread); held > 0 && frame_walk_next(&walk);)
        taken += locks_taken_by(walk.method, walk.bci);
    int32_t depth = 0;
    for (FrameWalk walk = frame_walk(thread); taken > 0 && frame_walk_next(&walk);) {
        for (size_t count = locks_taken_by(walk.method, walk.bci); count > 0; count--) {
            if (--taken < held)
                depths[taken] = depth;
        }
        depth += stack_trace_shows(walk.method);
    }
    return depths;
}

static void append_name(Buffer *text, const Thread *thread)
{
    Ref name = thread->object != 0 ? object_get_ref(thread->object, jdk.thread_name) : 0;
    buffer_append_byte(text, '"');
    if (name != 0)
        string_append_utf8(text, name);
    buffer_append_byte(text, '"');
}

static void append_object(Buffer *text, const char *before, Ref object, const char *after)
{
    SCRATCH_ARENA(scratch);
    buffer_format(text, "%s <0x%016" PRIxPTR "> (a %s)%s", before, (uintptr_t)ref_address(object),
                  describe_class(&scratch, object_class(object)), after);
}

static const char *status_text(ThreadStatus status)
{
    switch (status) {
    case STATUS_SLEEPING:
        return "TIMED_WAITING (sleeping)";
    case STATUS_WAITING:
        return "WAITING (on object monitor)";
    case STATUS_WAITING_TIMED:
        return "TIMED_WAITING (on object monitor)";
    case STATUS_PARKED:
        return "WAITING (parking)";
    case STATUS_PARKED_TIMED:
        return "TIMED_WAITING (parking)";
    case STATUS_BLOCKED:
        return "BLOCKED (on object monitor)";
    default:
        return "RUNNABLE";
    }
}

static const char *awaiting_text(const Thread *thread)
{
    if (is_parked(thread))
        return "\t- parking to wait for";
    return thread_status(thread) == STATUS_BLOCKED ? "\t- waiting to lock" : "\t- waiting on";
}

void thread_describe(Buffer *text, const Thread *thread)
{
    append_name(text, thread);
    if (thread->object != 0)
        buffer_format(text, " #%" PRId64, OBJECT_FIELD(int64_t, thread->object, jdk.thread_id));
    buffer_format(text, "%s nid=%d\n   java.lang.Thread.State: %s\n", thread->daemon ? " daemon" : "",
                  thread->os_id, status_text(thread_status(thread)));
    if (thread->floor != NULL)
        buffer_format(text, "   Mounted virtual thread #%" PRId64 "\n",
                      OBJECT_FIELD(int64_t, thread->mounted, jdk.thread_id));
    SCRATCH_ARENA(scratch);
    const int32_t *lock_depths = thread_lock_depths(&scratch, thread);
    const HeldLock *held = thread->lock_top;
    int32_t depth = 0;
    for (FrameWalk walk = frame_walk(thread); depth < STACK_TRACE_LIMIT && frame_walk_next(&walk);) {
        if (!stack_trace_shows(walk.method))
            continue;
        buffer_append_text(text, "\tat ");
        stack_trace_format_frame(text, walk.method, walk.bci);
        buffer_append_byte(text, '\n');
        if (depth == 0 && thread_awaited_object(thread) != 0)
            append_object(text, awaiting_text(thread), thread_awaited_object(thread), "\n");
        for (; held > thread->locks && lock_depths[held - thread->locks - 1] <= depth; held--) {
            if (held[-1].object != thread->blocker || thread_status(thread) != STATUS_BLOCKED)
                append_object(text, "\t- locked", held[-1].object, "\n");
        }
        depth++;
    }
}

// Each cycle is reported once, from its member with the lowest address.
static bool leads_deadlock(const Thread *thread)
{
    if (!thread_is_deadlocked(thread, true))
        return false;
    const Thread *member = thread_awaited_owner(thread, true);
    while (member > thread)
        member = thread_awaited_owner(member, true);
    return member == thread;
}

static void describe_deadlock(Buffer *text, const Thread *first)
{
    buffer_append_text(text, "Found one Java-level deadlock:\n=============================\n");
    const Thread *member = first;
    do {
        append_name(text, member);
        append_object(text,
                      is_parked(member) ? ":\n  waiting for ownable synchronizer"
                                        : ":\n  waiting to lock monitor",
                      thread_awaited_object(member), ",\n  which is held by ");
        member = thread_awaited_owner(member, true);
        append_name(text, member);
        buffer_append_text(text, "\n\n");
    } while (member != first);
}

void threads_describe(Thread *thread, Buffer *text)
{
    buffer_append_text(text, "Full thread dump minijvm (" MINIJVM_VERSION " interpreted mode):\n\n");
    int deadlocks = 0;
    world_stop(thread);
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        thread_describe(text, each);
        buffer_append_byte(text, '\n');
    }
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        if (leads_deadlock(each)) {
            describe_deadlock(text, each);
            deadlocks++;
        }
    }
    world_resume(thread);
    if (deadlocks > 0)
        buffer_format(text, "Found %d deadlock%s.\n\n", deadlocks, deadlocks == 1 ? "" : "s");
}

void threads_dump(Thread *thread)
{
    Buffer text = {0};
    threads_describe(thread, &text);
    thread_enter_safe(thread);
    (void)fwrite(text.bytes, 1, text.length, stdout);
    (void)fflush(stdout);
    thread_leave_safe(thread);
    buffer_free(&text);
}
