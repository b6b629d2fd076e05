// Counts steps, and writes the file that a grader reads.
#include "tools/watch/record/step_count.h"

#include "tools/watch/output/output.h"
#include "tools/watch/record/stream.h"
#include "tools/watch/session.h"
#include "tools/watch/settings.h"

int64_t step_count;

static Output output;
static size_t bytes_printed;

void step_count_only(Thread *thread, UNUSED Method *method, UNUSED Slot *slots, UNUSED int bci)
{
    int64_t step = thread->alone ? ++step_count : __atomic_add_fetch(&step_count, 1, __ATOMIC_RELAXED);
    if (UNLIKELY(step > watch_settings.max_steps)) {
        stream_lock(thread);
        session_stop_at_limit();
    }
}

// A step past the limit has been counted, but never runs.
static long long within_limit(int64_t step)
{
    return step < watch_settings.max_steps ? step : watch_settings.max_steps;
}

bool step_count_open(const char *path)
{
    return output_open(&output, path);
}

void step_count_note_output(int64_t step, size_t length)
{
    bytes_printed += length;
    if (output.stream != NULL)
        fprintf(output.stream, "out %lld %zu\n", within_limit(step), bytes_printed);
}

bool step_count_close(const char *reason)
{
    fprintf(output.stream, "end %lld %s\n", within_limit(step_count), reason);
    return output_close(&output);
}
