// Throwing from C. Each leaves an exception pending on the thread, may collect, and returns false.
#pragma once

#include "runtime/thread.h"

// `class_name` is a bootstrap class, such as "java/lang/ArithmeticException". A NULL format gives no message.
bool throw_new(Thread *thread, const char *class_name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// With no message of its own: the helpful one is worked out from the top frame when asked for.
bool throw_null_pointer(Thread *thread);
// With java's messages.
bool throw_array_index(Thread *thread, int32_t index, int32_t length);
bool throw_class_cast(Thread *thread, const Class *from, const Class *to);
bool throw_array_store(Thread *thread, const Class *value_class);
// These two run no Java code.
bool throw_stack_overflow(Thread *thread);

// For C code that recurses as deep as a class file asks: throws that if the C stack is nearly used up.
static inline bool check_c_stack(Thread *thread)
{
    return (uintptr_t)__builtin_frame_address(0) >= thread->c_stack_limit || throw_stack_overflow(thread);
}

bool throw_out_of_memory(Thread *thread, const char *message);

// Throws as throw_new does, with the pending exception as the cause.
bool throw_with_cause(Thread *thread, const char *class_name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Whether an exception is pending that is an instance of that bootstrap class. Never loads or collects.
bool exception_is(const Thread *thread, const char *class_name);
// Clears the pending exception, and returns it.
Ref exception_take(Thread *thread);

// During the boot: initialises the errors that are thrown without running Java code.
bool exceptions_prepare(Thread *thread);
