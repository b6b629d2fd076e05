// The natives of Throwable, StackTraceElement and NullPointerException.
#include "native/native.h"
#include "native/null_message.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/stack_trace.h"

static Slot fill_in_stack_trace(Thread *thread, Slot *args)
{
    stack_trace_fill(thread, &args[0].ref);
    return args[0];
}

static Slot describe_frames(Thread *thread, const Ref *elements, const Ref *backtrace)
{
    if (*elements == 0)
        return THROWN(throw_null_pointer(thread));
    Handle element = handle_new(thread, 0);
    for (int32_t i = 0; i < array_length(*elements) && thread->exception == 0; i++) {
        size_t count;
        const TraceFrame *frames = stack_trace_frames(*backtrace, &count);
        *element = ARRAY_ELEMENTS(Ref, *elements)[i];
        if ((size_t)i >= count)
            return THROWN(throw_new(thread, "java/lang/IndexOutOfBoundsException", NULL));
        stack_trace_describe(thread, element, frames[i]);
    }
    return NO_RESULT;
}

static Slot describe_throwable(Thread *thread, Slot *args)
{
    return describe_frames(thread, &args[0].ref,
                           handle_new(thread, object_get_ref(args[1].ref, jdk.throwable_backtrace)));
}

static Slot describe_backtrace(Thread *thread, Slot *args)
{
    return describe_frames(thread, &args[0].ref, &args[1].ref);
}

static Slot get_null_message(Thread *thread, Slot *args)
{
    size_t count;
    const TraceFrame *top = stack_trace_frames(object_get_ref(args[0].ref, jdk.throwable_backtrace), &count);
    if (count == 0 || native_options.plain_null_messages || top->under_hidden || top->bci < 0)
        return NO_RESULT;
    Buffer text = {0};
    null_message_append(&text, widen(top->method), (uint32_t)top->bci);
    Ref message = text.length == 0 ? 0 : string_from_utf8(thread, text.bytes, text.length);
    buffer_free(&text);
    return ref_result(message);
}

NATIVES(throwable, "java/lang/Throwable",
        {"fillInStackTrace", "(I)Ljava/lang/Throwable;", .function = fill_in_stack_trace});

NATIVES(element, "java/lang/StackTraceElement",
        {"initStackTraceElements", "([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V",
         .function = describe_throwable},
        {"initStackTraceElements", "([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V",
         .function = describe_backtrace});

NATIVES(null_pointer, "java/lang/NullPointerException",
        {"getExtendedNPEMessage", NULL, .function = get_null_message});
