// Making and throwing the exceptions that the VM itself raises.
#include "runtime/exception.h"

#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/stack_trace.h"

#include <string.h>

static VM_STATE Class *stack_overflow_class;
static VM_STATE Class *out_of_memory_class;
// For when there is no room even for the error.
static VM_STATE Ref spare_out_of_memory;

Ref exception_take(Thread *thread)
{
    Ref exception = thread->exception;
    thread->exception = 0;
    return exception;
}

bool exception_is(const Thread *thread, const char *class_name)
{
    if (thread->exception == 0)
        return false;
    for (const Class *class = object_class(thread->exception); class != NULL; class = class->super) {
        if (class->loader == &bootstrap_loader && strcmp(class->name->text, class_name) == 0)
            return true;
    }
    return false;
}

// `message` may be NULL.
static Ref make_exception(Thread *thread, const char *class_name, const char *message)
{
    if (out_of_memory_class == NULL)
        vm_give_up("the JDK failed to boot: %s: %s", class_name, message != NULL ? message : "");
    if (message == NULL)
        return call_new(thread, class_name, "()V");
    Ref text = string_from_text(thread, message);
    return text == 0 ? 0 : call_new(thread, class_name, "(Ljava/lang/String;)V", text);
}

static void throw_formatted(Thread *thread, const char *class_name, Ref cause, const char *format,
                            va_list values)
{
    HANDLE_SCOPE(thread);
    Handle kept_cause = handle_new(thread, cause);
    Buffer message = {0};
    if (format != NULL)
        buffer_vformat(&message, format, values);
    thread->exception = 0;
    Ref exception = make_exception(thread, class_name, format != NULL ? buffer_text(&message) : NULL);
    buffer_free(&message);
    if (exception == 0)
        return;
    if (*kept_cause != 0)
        object_set_ref(exception, jdk.throwable_cause, *kept_cause);
    thread->exception = exception;
}

bool throw_new(Thread *thread, const char *class_name, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    throw_formatted(thread, class_name, 0, format, values);
    va_end(values);
    return false;
}

bool throw_with_cause(Thread *thread, const char *class_name, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    throw_formatted(thread, class_name, thread->exception, format, values);
    va_end(values);
    return false;
}

bool throw_null_pointer(Thread *thread)
{
    return throw_new(thread, "java/lang/NullPointerException", NULL);
}

bool throw_array_index(Thread *thread, int32_t index, int32_t length)
{
    return throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException",
                     "Index %d out of bounds for length %d", index, length);
}

bool throw_class_cast(Thread *thread, const Class *from, const Class *to)
{
    SCRATCH_ARENA(scratch);
    return throw_new(thread, "java/lang/ClassCastException", "class %s cannot be cast to class %s (%s)",
                     describe_class(&scratch, from), describe_class(&scratch, to),
                     describe_homes(&scratch, from, to));
}

bool throw_array_store(Thread *thread, const Class *value_class)
{
    SCRATCH_ARENA(scratch);
    return throw_new(thread, "java/lang/ArrayStoreException", "%s", describe_class(&scratch, value_class));
}

// Runs no constructor. Throwable allows for that: such an error has no cause and suppresses nothing.
static Ref make_bare_error(Thread *thread, Class *class, const char *message)
{
    if (class == NULL)
        vm_give_up("the JDK failed to boot: %s", message != NULL ? message : "the stack is too small");
    HANDLE_SCOPE(thread);
    thread->exception = 0;
    Handle error = handle_new(thread, object_new(thread, class));
    if (*error != 0 && message != NULL) {
        Ref text = string_from_text(thread, message);
        if (text == 0)
            return 0;
        object_set_ref(*error, jdk.throwable_message, text);
    }
    if (*error != 0)
        stack_trace_fill(thread, error);
    return *error;
}

bool throw_stack_overflow(Thread *thread)
{
    Ref error = make_bare_error(thread, stack_overflow_class, NULL);
    if (error != 0)
        thread->exception = error;
    return false;
}

bool throw_out_of_memory(Thread *thread, const char *message)
{
    static _Thread_local bool making_error;
    Ref error = 0;
    if (!making_error) {
        making_error = true;
        error = make_bare_error(thread, out_of_memory_class, message);
        making_error = false;
    }
    thread->exception = error != 0 ? error : spare_out_of_memory;
    return false;
}

bool exceptions_prepare(Thread *thread)
{
    stack_overflow_class = call_class(thread, "java/lang/StackOverflowError");
    out_of_memory_class = call_class(thread, "java/lang/OutOfMemoryError");
    if (thread->exception != 0)
        return false;
    spare_out_of_memory = make_bare_error(thread, out_of_memory_class, "Java heap space");
    root_set_add(&bootstrap_loader.roots, &spare_out_of_memory);
    return spare_out_of_memory != 0;
}
