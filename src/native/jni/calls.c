// JNI: calls of methods and constructors, in the three ways of passing arguments. A jmethodID is a Method.
#include "native/jni/env.h"

#include "classfile/descriptor.h"
#include "classfile/names.h"
#include "loader/resolve.h"
#include "runtime/box.h"
#include "runtime/call.h"
#include "runtime/exception.h"

// One of the two is NULL.
typedef struct {
    va_list *list;
    const jvalue *array;
} Arguments;

typedef enum { CALL_VIRTUAL, CALL_EXACT } Dispatch;

static Slot next_argument(Arguments *arguments, char type)
{
    bool reference = type == 'L' || type == '[';
    if (arguments->list == NULL) {
        const jvalue *value = arguments->array++;
        return reference ? (Slot){.ref = jni_ref(value->l)} : value_load(value, type);
    }
    // NOLINTBEGIN(clang-analyzer-valist.Uninitialized): the caller has started the list.
    if (reference)
        return (Slot){.ref = jni_ref(va_arg(*arguments->list, jobject))};
    if (type == 'J')
        return (Slot){.j = va_arg(*arguments->list, jlong)};
    if (type == 'D')
        return (Slot){.d = va_arg(*arguments->list, double)};
    if (type == 'F')
        return (Slot){.f = (float)va_arg(*arguments->list, double)};
    return jni_narrow((Slot){.i = va_arg(*arguments->list, int)}, type);
    // NOLINTEND(clang-analyzer-valist.Uninitialized)
}

static Slot run(Thread *thread, jobject receiver, Method *method, Dispatch dispatch, Arguments arguments)
{
    Slot slots[MAX_ARGUMENT_SLOTS + 1];
    Slot *next = slots;
    Slot result = {.j = 0};
    if (!(method->flags & ACC_STATIC)) {
        if (jni_ref(receiver) == 0) {
            throw_null_pointer(thread);
            return result;
        }
        if (dispatch == CALL_VIRTUAL && method->name->text[0] != '<')
            method = select_method(thread, object_class(jni_ref(receiver)), method);
        if (method == NULL)
            return result;
        next++->ref = jni_ref(receiver);
    }
    if (method->flags & ACC_ABSTRACT) {
        throw_new(thread, "java/lang/AbstractMethodError", "%s", method->name->text);
        return result;
    }
    for (const char *type = method->descriptor->text + 1; *type != ')'; type = descriptor_skip(type)) {
        *next = next_argument(&arguments, *type);
        next += kind_slots(*type);
    }
    return call_method(thread, method, slots, &result) ? result : (Slot){.j = 0};
}

static Slot call_for_value(jobject receiver, jmethodID id, Dispatch dispatch, Arguments arguments)
{
    JNI_ENTRY;
    return run(thread, receiver, (Method *)id, dispatch, arguments);
}

static jobject call_for_object(jobject receiver, jmethodID id, Dispatch dispatch, Arguments arguments)
{
    JNI_ENTRY;
    return jni_local(thread, run(thread, receiver, (Method *)id, dispatch, arguments).ref);
}

static jobject construct(jclass class, jmethodID id, Arguments arguments)
{
    jobject object = jni_allocate_object(NULL, class);
    if (object == NULL)
        return NULL;
    JNI_ENTRY;
    run(thread, object, (Method *)id, CALL_EXACT, arguments);
    return thread->exception == 0 ? object : NULL;
}

// Defines `name`, `name`_v and `name`_a. Each has the parameters given last, then `id` and the arguments.
// `statement` leaves the outcome in `result`, which `finish` returns.
// NOLINTBEGIN(bugprone-macro-parentheses): some arguments are types and statements.
#define DEFINE_THREE_FORMS(type, name, statement, finish, ...)                                               \
    static type name##_a(JNIEnv *env UNUSED, __VA_ARGS__, jmethodID id, const jvalue *array)                 \
    {                                                                                                        \
        Arguments arguments = {.array = array};                                                              \
        statement;                                                                                           \
        finish;                                                                                              \
    }                                                                                                        \
    static type name##_v(JNIEnv *env UNUSED, __VA_ARGS__, jmethodID id, va_list given)                       \
    {                                                                                                        \
        va_list list;                                                                                        \
        va_copy(list, given);                                                                                \
        Arguments arguments = {.list = &list};                                                               \
        statement;                                                                                           \
        va_end(list);                                                                                        \
        finish;                                                                                              \
    }                                                                                                        \
    static type name(JNIEnv *env UNUSED, __VA_ARGS__, jmethodID id, ...)                                     \
    {                                                                                                        \
        va_list list;                                                                                        \
        va_start(list, id);                                                                                  \
        Arguments arguments = {.list = &list};                                                               \
        statement;                                                                                           \
        va_end(list);                                                                                        \
        finish;                                                                                              \
    }

// A static method ignores the receiver, so the virtual forms serve for it too.
#define DEFINE_CALLS(type, call, finish)                                                                     \
    DEFINE_THREE_FORMS(type, call_##type, call(object, id, CALL_VIRTUAL, arguments), finish, jobject object) \
    DEFINE_THREE_FORMS(type, call_exact_##type, call(object, id, CALL_EXACT, arguments), finish,             \
                       jobject object, jclass class UNUSED)

#define DEFINE_PRIMITIVE_CALLS(Name, type, letter, member)                                                   \
    DEFINE_CALLS(type, Slot result = call_for_value, return (type)result.member)
// NOLINTEND(bugprone-macro-parentheses)

JNI_PRIMITIVE_TYPES(DEFINE_PRIMITIVE_CALLS)
DEFINE_CALLS(jobject, jobject result = call_for_object, return result)
DEFINE_CALLS(void, call_for_value, )
DEFINE_THREE_FORMS(jobject, new_object, jobject result = construct(class, id, arguments), return result,
                   jclass class)

#define ADD_THREE_FORMS(Slot, name)                                                                          \
    functions->Slot = name;                                                                                  \
    functions->Slot##V = name##_v;                                                                           \
    functions->Slot##A = name##_a;

#define ADD_CALLS(Name, type, ...)                                                                           \
    ADD_THREE_FORMS(Call##Name##Method, call_##type)                                                         \
    ADD_THREE_FORMS(CallStatic##Name##Method, call_##type)                                                   \
    ADD_THREE_FORMS(CallNonvirtual##Name##Method, call_exact_##type)

void jni_add_calls(JniTable *table)
{
    JniFunctions *functions = &table->functions;
    JNI_PRIMITIVE_TYPES(ADD_CALLS)
    ADD_CALLS(Object, jobject, )
    ADD_CALLS(Void, void, )
    ADD_THREE_FORMS(NewObject, new_object)
}
