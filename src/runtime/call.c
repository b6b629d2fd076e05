// Calling Java methods by name.
#include "runtime/call.h"

#include "classfile/descriptor.h"
#include "runtime/exception.h"
#include "runtime/lookup.h"
#include "runtime/object.h"

#include <assert.h>
#include <stdarg.h>

enum { MAX_SLOTS = 20 };

typedef enum { CALL_STATIC, CALL_INSTANCE, CALL_NEW } CallKind;

// Loading the class may collect, so until the call each reference is held by a handle.
typedef struct {
    Slot slots[MAX_SLOTS];
    Handle handles[MAX_SLOTS];
    int count;
} Arguments;

static void add_reference(Thread *thread, Arguments *arguments, Ref value)
{
    arguments->handles[arguments->count++] = handle_new(thread, value);
}

static void read_arguments(Thread *thread, Arguments *arguments, const char *descriptor, va_list values)
{
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        assert(arguments->count + 2 <= MAX_SLOTS);
        char kind = descriptor_kind(type);
        Slot *slot = &arguments->slots[arguments->count];
        if (kind == 'A') {
            add_reference(thread, arguments, va_arg(values, Ref));
            continue;
        }
        if (kind == 'I')
            slot->i = va_arg(values, int);
        else if (kind == 'J')
            slot->j = va_arg(values, int64_t);
        else if (kind == 'F')
            slot->f = (float)va_arg(values, double);
        else
            slot->d = va_arg(values, double);
        arguments->count += kind_slots(kind);
    }
}

static bool call_by_name(Thread *thread, CallKind kind, const char *class_name, const char *name,
                         const char *descriptor, Slot *result, va_list values)
{
    HANDLE_SCOPE(thread);
    Arguments arguments = {0};
    if (kind != CALL_STATIC)
        add_reference(thread, &arguments, kind == CALL_INSTANCE ? va_arg(values, Ref) : 0);
    read_arguments(thread, &arguments, descriptor, values);

    Class *class = call_class(thread, class_name);
    if (class == NULL)
        return false;
    Method *method = lookup_method(class, symbol_of(name), symbol_of(descriptor));
    if (method != NULL && kind == CALL_INSTANCE)
        method = lookup_selected_method(object_class(*arguments.handles[0]), method);
    if (method == NULL || (method->flags & ACC_ABSTRACT) || (kind == CALL_NEW && method->class != class))
        return throw_new(thread, "java/lang/NoSuchMethodError", "%s.%s%s", class_name, name, descriptor);
    if (kind == CALL_NEW && (*arguments.handles[0] = object_new(thread, class)) == 0)
        return false;

    for (int i = 0; i < arguments.count; i++) {
        if (arguments.handles[i] != NULL)
            arguments.slots[i].ref = *arguments.handles[i];
    }
    if (!call_method(thread, method, arguments.slots, result))
        return false;
    if (kind == CALL_NEW)
        result->ref = *arguments.handles[0];
    return true;
}

bool call_static(Thread *thread, const char *class_name, const char *name, const char *descriptor,
                 Slot *result, ...)
{
    va_list values;
    va_start(values, result);
    bool done = call_by_name(thread, CALL_STATIC, class_name, name, descriptor, result, values);
    va_end(values);
    return done;
}

bool call_instance(Thread *thread, const char *class_name, const char *name, const char *descriptor,
                   Slot *result, ...)
{
    va_list values;
    va_start(values, result);
    bool done = call_by_name(thread, CALL_INSTANCE, class_name, name, descriptor, result, values);
    va_end(values);
    return done;
}

Ref call_new(Thread *thread, const char *class_name, const char *descriptor, ...)
{
    va_list values;
    va_start(values, descriptor);
    Slot result;
    bool done = call_by_name(thread, CALL_NEW, class_name, "<init>", descriptor, &result, values);
    va_end(values);
    return done ? result.ref : 0;
}
