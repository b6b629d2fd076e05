// A thread waits for another if it wants that one's monitor or java.util.concurrent lock, or joins it, with
// no time limit. The program is left as it is: under java it would hang too.
#include "tools/watch/record/deadlock.h"

#include "runtime/frame.h"
#include "runtime/threads/park.h"
#include "runtime/threads/thread_dump.h"
#include "runtime/threads/thread_list.h"
#include "tools/watch/output/output.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/record/contents.h"
#include "tools/watch/record/recorder.h"
#include "tools/watch/record/stream.h"
#include "tools/watch/record/values.h"
#include "tools/watch/settings.h"
#include "util/c_string.h"

// Looking stops the world, so it is done only for a wait that has lasted this long.
enum { PATIENCE_NANOSECONDS = 100 * NANOSECONDS_PER_MILLISECOND, LONGEST_NAME = 60 };

static LIST(const Thread *) reported; // under the stream's lock

// Thread.join waits on the monitor of the thread's object, but so may any other code.
static bool is_joining(const Thread *thread)
{
    FrameWalk walk = frame_walk(thread);
    while (frame_walk_next(&walk) && walk.method->class == jdk.object_class)
        continue;
    return walk.method != NULL && walk.method->class == jdk.thread_class &&
           text_equals(walk.method->name->text, "join");
}

// With the world stopped.
static const Thread *awaited_by(const Thread *thread)
{
    ThreadStatus status = thread_status(thread);
    if (!thread_is_blocked(thread))
        return NULL;
    if (status == STATUS_WAITING)
        return is_joining(thread) ? thread_of_object(thread->blocker) : NULL;
    return status == STATUS_BLOCKED || status == STATUS_PARKED ? thread_awaited_owner(thread, true) : NULL;
}

static bool is_in_circle(const Thread *thread)
{
    const Thread *awaited = awaited_by(thread);
    for (uint32_t left = threads_count().with_virtual; awaited != NULL && awaited != thread && left > 0;
         left--)
        awaited = awaited_by(awaited);
    return awaited == thread;
}

static void append_thread(Buffer *out, const Thread *thread)
{
    append_text(out, "thread ");
    append_java_string(out, object_get_ref(thread->object, jdk.thread_name), LONGEST_NAME);
}

static void append_wait(Buffer *out, const Thread *thread)
{
    bool joins = thread_status(thread) == STATUS_WAITING;
    append_thread(out, thread);
    FrameWalk walk = frame_walk(thread);
    while (frame_walk_next(&walk)) {
        if (settings_is_users(walk.method->class) && walk.bci >= 0) {
            append_text(out, ", in ");
            append_method_title(out, walk.method);
            int line =
                code_line_number(walk.method->class->file, walk.method->info->code, (uint32_t)walk.bci);
            buffer_format(out, line > 0 ? " at line %d," : ",", line);
            break;
        }
    }
    append_text(out, " waits for ");
    if (!joins)
        buffer_format(out, "%s, which ", contents_name(thread_awaited_object(thread)));
    append_thread(out, awaited_by(thread));
    append_text(out, joins ? " to end" : " holds");
}

// With the stream's lock, and the world stopped.
static void report_circle(const Thread *first)
{
    for (size_t i = 0; i < reported.count; i++) {
        if (reported.items[i] == first)
            return;
    }
    objects_follow_collection();
    stream_flush();
    const Thread *thread = first;
    do {
        Buffer text = {0};
        append_wait(&text, thread);
        contents_describe();
        stream_emit(&(Event){EVENT_DEADLOCK, .thread = thread->watched != NULL ? thread->watched->id : 0,
                             .text = text.bytes});
        if (watch_settings.options.step == NULL)
            watch_say("deadlock: %s", text.bytes);
        buffer_free(&text);
        LIST_ADD(reported) = thread;
        thread = awaited_by(thread);
    } while (thread != first);
}

static bool look(Thread *thread, bool reports)
{
    world_stop(thread);
    bool found = is_in_circle(thread);
    if (found && reports)
        report_circle(thread);
    world_resume(thread);
    return found;
}

// Sleeps as thread_block is about to. True if the thread has not been woken in that time.
static bool stays_asleep(Thread *thread)
{
    uint32_t asleep = __atomic_load_n(&thread->wakeups, __ATOMIC_SEQ_CST);
    if (thread_is_blocked(thread))
        futex_wait(&thread->wakeups, asleep, monotonic_nanoseconds() + PATIENCE_NANOSECONDS);
    return thread_is_blocked(thread);
}

void deadlock_check(Thread *thread)
{
    thread_leave_safe(thread);
    ThreadStatus status = thread_status(thread);
    thread_enter_safe(thread);
    if ((status != STATUS_BLOCKED && status != STATUS_PARKED && status != STATUS_WAITING) ||
        !stays_asleep(thread))
        return;
    turn_hold_all();
    thread_leave_safe(thread);
    // The lock may be held for long, at the stepper's prompt, so only a thread that is stuck waits for it.
    if (look(thread, false)) {
        stream_lock(thread);
        look(thread, true);
        stream_unlock();
    }
    thread_enter_safe(thread);
    turn_release_all();
}

bool deadlock_was_found(void)
{
    return reported.count > 0;
}
