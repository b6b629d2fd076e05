// How C functions become the bodies of Java methods. Each file of this folder ends with a table for its
// class:
//
//     NATIVES(object, "java/lang/Object",
//             {"hashCode", "()I", .function = object_hash_code},
//             {"clone", "()Ljava/lang/Object;", .function = object_clone, .intrinsic = try_clone});
//
// A class may have several tables, and entries that the JDK in use lacks are ignored.
#pragma once

#include "runtime/frame.h"
#include "runtime/object.h"
#include "util/string_list.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *descriptor; // NULL for every overload
    // The body of a native method. A JDK that writes the method in Java ignores the whole entry.
    NativeFunction *function;
    // An override runs in the frame of a method that has bytecode, and may decline, so that the bytecode
    // runs. This kind only saves time. It is left out if the method is watched, or if its fingerprint is
    // unknown.
    NativeFunction *override;
    // This kind gives a result that the bytecode would not, so it always runs.
    NativeFunction *required_override;
    // Tried before any of those, unless the method is watched or -Xplain is given. Where it stands in for
    // bytecode, that must have a known fingerprint.
    Intrinsic *intrinsic;
} NativeEntry;

typedef struct {
    const char *class_name;
    const NativeEntry *entries;
    size_t count;
} NativeTable;

// The linker gathers the tables, so there is no list of them to keep.
#define NATIVES(id, class_name, ...)                                                                         \
    static const NativeEntry id##_entries[] = {__VA_ARGS__};                                                 \
    static const NativeTable id##_table = {class_name, id##_entries, COUNT_OF(id##_entries)};                \
    __attribute__((section("native_tables"), used)) static const NativeTable *const id##_pointer = &id##_table

extern const NativeTable *const native_tables_start[] __asm__("__start_native_tables");
extern const NativeTable *const native_tables_end[] __asm__("__stop_native_tables");

// The method whose C body is running.
static inline Method *native_running(const Thread *thread)
{
    return thread->frame->method;
}

// What a native returns when it is void, or has thrown.
#define NO_RESULT ((Slot){.j = 0})

// For `return THROWN(throw_new(...));`.
#define THROWN(call) ((void)(call), NO_RESULT)

// An override returns this to have the method's own bytecode run after all, on the same arguments.
static inline Slot native_decline(Thread *thread)
{
    thread->declined = true;
    return NO_RESULT;
}

static inline Slot int_result(int32_t value)
{
    return (Slot){.i = value};
}

static inline Slot long_result(int64_t value)
{
    return (Slot){.j = value};
}

static inline Slot ref_result(Ref value)
{
    return (Slot){.ref = value};
}

// Defines a native that is one expression.
#define NATIVE_ANSWER(name, result)                                                                          \
    static Slot name(Thread *thread UNUSED, Slot *args UNUSED)                                               \
    {                                                                                                        \
        return result;                                                                                       \
    }

// Bodies for the many natives that need do nothing, or give a constant answer.
NativeFunction native_nothing; // void, 0, false or null
NativeFunction native_true;
Intrinsic intrinsic_nothing; // for a void method

// The body of a native whose intrinsic does everything, and fails only for a null argument.
NativeFunction native_from_intrinsic;
#define ONLY_INTRINSIC(intrinsic_function)                                                                   \
    .function = native_from_intrinsic, .intrinsic = (intrinsic_function)

// Answers that several classes ask for.
NativeFunction native_vm_arguments;
NativeFunction native_available_processors;
// In nanoseconds, or -1. The thread is the caller or is stopped.
int64_t thread_cpu_time(const Thread *thread);

// Throws UnsupportedOperationException, naming the method.
NativeFunction native_unsupported;

// The launcher fills these in, once in each process.
typedef struct {
    const char *java_home;   // set by native_start
    StringList properties;   // "key=value": system properties beyond the VM's own. A later one wins.
    StringList vm_arguments; // for RuntimeMXBean.getInputArguments
    int processors;          // -XX:ActiveProcessorCount, or 0
    bool plain_null_messages;
    void (*report_class)(const char *name, const char *source); // for when a bean turns -verbose:class on
    void (*halt)(int status);                                   // ends the process
} NativeOptions;

extern NativeOptions native_options;

// The system properties that the VM supplies: keys and values in turn. A later one wins.
StringList native_properties(Arena *arena, int release);
// The default for java.library.path.
const char *native_library_path(Arena *arena);

// Once in each process, before any Java code runs. Keeps the path, and loads nothing.
void native_start(const char *java_home);
// When that was, by monotonic_nanoseconds.
extern int64_t native_start_time;

static inline bool native_entry_matches(const NativeEntry *entry, const MethodInfo *method)
{
    return entry->name[0] == method->name->text[0] && strcmp(entry->name, method->name->text) == 0 &&
           (entry->descriptor == NULL || strcmp(entry->descriptor, method->descriptor->text) == 0) &&
           (entry->function == NULL || (method->flags & ACC_NATIVE));
}

// The body that the tables give a native method, or NULL.
NativeFunction *native_find_body(const Method *method);

// runtime_hooks.bind_native. A native method that no table has is looked for in libraries when it is called.
// It never throws, collects or loads a class.
bool native_bind(Thread *thread, Method *method);
