// Hands each event to the trace and the stepper. Before the first step of --steps, a model keeps the state
// instead.
#include "tools/watch/record/stream.h"

#include "runtime/threads/mutex.h"
#include "tools/watch/output/trace.h"
#include "tools/watch/settings.h"
#include "tools/watch/stepper/stepper.h"

static struct {
    Mutex mutex;
    Lock posting;
    LIST(Event *) posted;
    Trace *trace;
    bool skipping; // the trace's first step is still to come, and `skipped` keeps the state for it
    Model skipped;
    bool failed;
    bool stepping;
} stream;

static _Thread_local bool holds_lock;

bool stream_open(void)
{
    const char *path = watch_settings.options.trace;
    stream.trace = path == NULL ? NULL : trace_open(path);
    stream.skipping = watch_settings.first_step > 1;
    stream.stepping = watch_settings.options.step != NULL;
    return path == NULL || stream.trace != NULL;
}

bool stream_writes_to(const char *path)
{
    return stream.trace != NULL && path_is_stream(path, stream.trace->output.stream);
}

void stream_start(void)
{
    if (stream.stepping)
        stepper_start();
}

void stream_lock(Thread *thread)
{
    if (!holds_lock)
        mutex_lock(thread, &stream.mutex);
    holds_lock = true;
}

void stream_lock_from_outside(void)
{
    if (!holds_lock)
        lock_acquire(&stream.mutex.lock);
    holds_lock = true;
}

void stream_unlock(void)
{
    if (holds_lock)
        mutex_unlock(&stream.mutex);
    holds_lock = false;
}

bool stream_wants_events(void)
{
    return stream.trace != NULL || stream.stepping;
}

static void stop_skipping(void)
{
    if (stream.skipping)
        model_describe(&stream.skipped, trace_write, stream.trace);
    model_clear(&stream.skipped);
    stream.skipping = false;
}

static void close_trace(const Event *end)
{
    stop_skipping();
    trace_write(stream.trace, end);
    stream.failed = !trace_close(stream.trace);
    stream.trace = NULL;
}

static void record(const Event *event)
{
    bool is_step = event->kind == EVENT_STEP;
    if (is_step && event->step > watch_settings.last_step) {
        close_trace(&(Event){EVENT_END, .step = watch_settings.last_step, .state = "steps", .number = -1});
        watch_say("the trace ends at step %lld, and the program runs on; --steps=A..B records others",
                  (long long)watch_settings.last_step);
        return;
    }
    if (is_step && stream.skipping && event->step >= watch_settings.first_step)
        stop_skipping();
    if (stream.skipping)
        model_apply(&stream.skipped, event);
    else
        trace_write(stream.trace, event);
}

static void send(const Event *event)
{
    if (stream.trace != NULL)
        record(event);
    if (stream.stepping)
        stepper_add(event);
}

void stream_post(const Event *event)
{
    size_t size;
    if (!stream_wants_events())
        return;
    lock_acquire(&stream.posting);
    LIST_ADD(stream.posted) = event_copy(event, &size);
    lock_release(&stream.posting);
}

static void send_posted(void)
{
    if (__atomic_load_n(&stream.posted.count, __ATOMIC_RELAXED) == 0)
        return;
    lock_acquire(&stream.posting);
    for (size_t i = 0; i < stream.posted.count; i++) {
        send(stream.posted.items[i]);
        free(stream.posted.items[i]);
    }
    stream.posted.count = 0;
    lock_release(&stream.posting);
}

void stream_emit(const Event *event)
{
    send_posted();
    send(event);
}

void stream_flush(void)
{
    send_posted();
    if (stream.trace != NULL)
        trace_flush(stream.trace);
}

bool stream_pause(int64_t thread)
{
    if (!stream.stepping)
        return true;
    stream_flush();
    bool goes_on = stepper_pause(thread);
    stream.stepping = goes_on && stepper_is_attached();
    return goes_on;
}

bool stream_close(int64_t steps, const char *reason, int status)
{
    Event end = {EVENT_END, .step = steps, .state = reason, .number = status};
    send_posted();
    if (stream.trace != NULL && stream.skipping)
        watch_say("the program ended at step %lld, before the first that --steps asks for", (long long)steps);
    if (stream.trace != NULL)
        close_trace(&end);
    send(&end);
    stream_pause(0);
    stream.stepping = false;
    return !stream.failed;
}
