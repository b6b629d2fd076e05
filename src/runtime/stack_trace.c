// A throwable's `backtrace` is an int[] of TraceFrames. If some of their classes could be unloaded, it is an
// Object[] that holds that array first, and then mirrors that keep those classes alive.
#include "runtime/stack_trace.h"

#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/frame.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/module.h"

#include <string.h>

enum { LINE_OF_NATIVE_METHOD = -2, LINE_UNKNOWN = -1 };

size_t stack_trace_depth = STACK_TRACE_LIMIT;

// Makes a handle to a mirror for each loader that could be unloaded; those from `kept` on exist already.
static void keep_loaded(Thread *thread, const Ref *kept, const Class *class)
{
    if (class->loader->roots.permanent)
        return;
    for (const Ref *mirror = thread->handle_top; mirror > kept; mirror--) {
        if (class_of_mirror(mirror[-1])->loader == class->loader)
            return;
    }
    handle_new(thread, class->mirror);
}

// Starts with the frame that `walk` is at.
static size_t collect(Thread *thread, FrameWalk *walk, TraceFrame *frames, size_t limit)
{
    const Ref *kept = thread->handle_top;
    size_t count = 0;
    bool under_hidden = false;
    do {
        if (stack_trace_shows(walk->method)) {
            frames[count++] = (TraceFrame){narrow(walk->method), walk->bci, under_hidden};
            keep_loaded(thread, kept, walk->method->class);
        }
        under_hidden = !stack_trace_shows(walk->method);
    } while (count < limit && frame_walk_next(walk));
    return count;
}

size_t stack_trace_collect(Thread *thread, const Thread *subject, TraceFrame *frames, size_t limit)
{
    FrameWalk walk = frame_walk(subject);
    return limit > 0 && frame_walk_next(&walk) ? collect(thread, &walk, frames, limit) : 0;
}

// Moves past the throwable's fillInStackTrace methods and then its constructors. False if no frame is left.
static bool skip_own_frames(FrameWalk *walk, const Class *throwable)
{
    static VM_STATE Symbol fill_name;
    if (UNLIKELY(fill_name == NULL))
        fill_name = symbol_of("fillInStackTrace");
    bool more = frame_walk_next(walk);
    while (more && walk->method->name == fill_name && class_is_subclass(throwable, walk->method->class))
        more = frame_walk_next(walk);
    while (more && walk->method->name == jdk.constructor_name &&
           class_is_subclass(throwable, walk->method->class))
        more = frame_walk_next(walk);
    return more;
}

// The handles from `kept` on are the mirrors to keep.
static Ref new_backtrace(Thread *thread, const TraceFrame *frames, size_t count, const Ref *kept)
{
    int32_t kept_count = (int32_t)(thread->handle_top - kept);
    size_t size = count * sizeof(TraceFrame);
    Ref records = array_new(thread, class_array_of(class_primitive('I')), (int32_t)(size / sizeof(int32_t)));
    if (records != 0)
        memcpy(ARRAY_ELEMENTS(char, records), frames, size);
    if (records == 0 || kept_count == 0)
        return records;
    Handle first = handle_new(thread, records);
    Ref backtrace = array_new(thread, jdk.object_array_class, kept_count + 1);
    for (int32_t i = 0; backtrace != 0 && i <= kept_count; i++)
        array_set_ref(backtrace, i, i == 0 ? *first : kept[i - 1]);
    return backtrace;
}

void stack_trace_fill(Thread *thread, Handle throwable)
{
    // Running out of memory below fills in an OutOfMemoryError, which must not try again.
    static _Thread_local bool filling;
    if (filling)
        return;
    HANDLE_SCOPE(thread);
    Handle pending = handle_new(thread, thread->exception);
    const Ref *kept = thread->handle_top;
    SCRATCH_ARENA(scratch);
    TraceFrame usual[STACK_TRACE_LIMIT], *frames = usual;
    size_t limit = stack_trace_depth;
    if (UNLIKELY(limit > COUNT_OF(usual))) {
        limit = 0;
        for (FrameWalk all = frame_walk(thread); limit < stack_trace_depth && frame_walk_next(&all);)
            limit++;
        frames = ARENA_NEW(&scratch, TraceFrame, limit);
    }
    FrameWalk walk = frame_walk(thread);
    size_t count = 0;
    if (limit > 0 && skip_own_frames(&walk, object_class(*throwable)))
        count = collect(thread, &walk, frames, limit);
    filling = true;
    Ref backtrace = new_backtrace(thread, frames, count, kept);
    filling = false;
    object_set_ref(*throwable, jdk.throwable_backtrace, backtrace);
    OBJECT_FIELD(int32_t, *throwable, jdk.throwable_depth) = backtrace == 0 ? 0 : (int32_t)count;
    thread->exception = *pending;
}

const TraceFrame *stack_trace_frames(Ref backtrace, size_t *count)
{
    *count = 0;
    if (backtrace == 0)
        return NULL;
    if (object_class(backtrace) == jdk.object_array_class)
        backtrace = ARRAY_ELEMENTS(Ref, backtrace)[0];
    *count = (size_t)array_length(backtrace) * sizeof(int32_t) / sizeof(TraceFrame);
    return ARRAY_ELEMENTS(TraceFrame, backtrace);
}

static int line_number(const Method *method, int bci)
{
    if (method->flags & ACC_NATIVE)
        return LINE_OF_NATIVE_METHOD;
    if (method->info == NULL || method->info->code == NULL)
        return LINE_UNKNOWN;
    // An override in C has no bci, and counts as being at the start of the method.
    return code_line_number(method->class->file, method->info->code, bci < 0 ? 0 : (uint32_t)bci);
}

static Symbol source_name(const Class *class)
{
    return class->file == NULL ? NULL : class_file_source_name(class->file);
}

Ref stack_trace_class_name(Thread *thread, const Class *class)
{
    Ref name = object_get_ref(class->mirror, jdk.class_name);
    if (name != 0)
        return name;
    SCRATCH_ARENA(scratch);
    name = string_from_text(thread, describe_class(&scratch, class));
    name = name == 0 ? 0 : string_intern(thread, name);
    object_set_ref(class->mirror, jdk.class_name, name);
    return name;
}

static bool set_text(Thread *thread, Handle element, uint32_t offset, Symbol text)
{
    Ref string = text == NULL ? 0 : string_intern_symbol(thread, text);
    object_set_ref(*element, offset, string);
    return thread->exception == 0;
}

bool stack_trace_describe(Thread *thread, Handle element, TraceFrame frame)
{
    const Method *method = widen(frame.method);
    const Class *class = method->class;
    Ref class_name = stack_trace_class_name(thread, class);
    if (class_name == 0)
        return false;
    object_set_ref(*element, jdk.trace_element_class_name, class_name);
    object_set_ref(*element, jdk.trace_element_class_object, class->mirror);
    OBJECT_FIELD(int32_t, *element, jdk.trace_element_line_number) = line_number(method, frame.bci);
    Ref loader = class->loader->definer->object;
    if (loader != 0)
        object_set_ref(*element, jdk.trace_element_loader_name, object_get_ref(loader, jdk.loader_name));
    return set_text(thread, element, jdk.trace_element_method_name, method->name) &&
           set_text(thread, element, jdk.trace_element_file_name, source_name(class)) &&
           set_text(thread, element, jdk.trace_element_module_name, class_module(class)->name) &&
           set_text(thread, element, jdk.trace_element_module_version, class_module(class)->version);
}

Ref stack_trace_to_elements(Thread *thread, const TraceFrame *frames, size_t count)
{
    if (call_class(thread, jdk.trace_element_class->name->text) == NULL)
        return 0;
    HANDLE_SCOPE(thread);
    Handle array =
        handle_new(thread, array_new(thread, class_array_of(jdk.trace_element_class), (int32_t)count));
    Handle element = handle_new(thread, 0);
    for (size_t i = 0; *array != 0 && i < count; i++) {
        *element = object_new(thread, jdk.trace_element_class);
        if (*element == 0 || !stack_trace_describe(thread, element, frames[i]))
            return 0;
        array_set_ref(*array, (int32_t)i, *element);
    }
    return *array;
}

void stack_trace_format_frame(Buffer *text, const Method *method, int bci)
{
    SCRATCH_ARENA(scratch);
    buffer_format(text, "%s.%s(", describe_class(&scratch, method->class), method->name->text);
    Symbol source = source_name(method->class);
    int line = line_number(method, bci);
    if (line == LINE_OF_NATIVE_METHOD)
        buffer_append_text(text, "Native Method)");
    else if (source == NULL)
        buffer_append_text(text, "Unknown Source)");
    else if (line == LINE_UNKNOWN)
        buffer_format(text, "%s)", source->text);
    else
        buffer_format(text, "%s:%d)", source->text, line);
}
