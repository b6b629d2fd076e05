// Boxing, unboxing and widening.
#include "runtime/box.h"

#include "runtime/call.h"
#include "runtime/jdk/jdk.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char type;
    Class *const *class;
    const char *widens_to;
} Wrapper;

static const Wrapper wrappers[] = {
    {'I', &jdk.integer_class, "JFD"}, {'J', &jdk.long_class, "FD"},        {'D', &jdk.double_class, ""},
    {'Z', &jdk.boolean_class, ""},    {'C', &jdk.character_class, "IJFD"}, {'F', &jdk.float_class, "D"},
    {'B', &jdk.byte_class, "SIJFD"},  {'S', &jdk.short_class, "IJFD"},
};

static VM_STATE Method *value_of_methods[COUNT_OF(wrappers)];

static const Wrapper *wrapper_of(char type)
{
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        if (wrappers[i].type == type)
            return &wrappers[i];
    }
    return NULL;
}

Class *wrapper_class(char type)
{
    const Wrapper *wrapper = wrapper_of(type);
    return wrapper == NULL ? NULL : *wrapper->class;
}

char wrapped_type(const Class *class)
{
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        if (*wrappers[i].class == class)
            return wrappers[i].type;
    }
    return 0;
}

Method *wrapper_value_of(char type)
{
    const Class *class = wrapper_class(type);
    char descriptor[32];
    (void)snprintf(descriptor, sizeof descriptor, "(%c)L%s;", type, class->name->text);
    return jdk_find_method(class->name->text, "valueOf", descriptor);
}

Ref box_value(Thread *thread, char type, Slot value)
{
    const Wrapper *wrapper = wrapper_of(type);
    if (wrapper == NULL)
        return type == 'V' ? 0 : value.ref;
    Method **known = &value_of_methods[wrapper - wrappers];
    Method *value_of = __atomic_load_n(known, __ATOMIC_ACQUIRE);
    if (value_of == NULL) {
        if (call_class(thread, (*wrapper->class)->name->text) == NULL)
            return 0;
        value_of = wrapper_value_of(type);
        __atomic_store_n(known, value_of, __ATOMIC_RELEASE);
    }
    Slot result;
    return call_method(thread, value_of, (Slot[2]){value}, &result) ? result.ref : 0;
}

char unbox_value(Ref object, Slot *value)
{
    char type = wrapped_type(object_class(object));
    if (type != 0)
        *value = value_load((char *)ref_address(object) + BOX_VALUE_OFFSET, type);
    return type;
}

bool widen_value(char from, char to, Slot *value)
{
    if (from == to)
        return true;
    const Wrapper *wrapper = wrapper_of(from);
    if (wrapper == NULL || to == 0 || strchr(wrapper->widens_to, to) == NULL)
        return false;
    int64_t integer = from == 'J' ? value->j : value->i;
    if (to == 'J')
        value->j = integer;
    else if (to == 'F')
        value->f = (float)integer;
    else if (to == 'D')
        value->d = from == 'F' ? (double)value->f : (double)integer;
    return true;
}

Slot value_load(const void *address, char type)
{
    switch (type) {
    case 'Z':
        return (Slot){.i = *(const uint8_t *)address != 0};
    case 'B':
        return (Slot){.i = *(const int8_t *)address};
    case 'C':
        return (Slot){.i = *(const uint16_t *)address};
    case 'S':
        return (Slot){.i = *(const int16_t *)address};
    case 'J':
    case 'D':
        return (Slot){.j = *(const int64_t *)address};
    default:
        return (Slot){.i = *(const int32_t *)address};
    }
}

void value_store(void *address, char type, Slot value)
{
    switch (type) {
    case 'Z':
        *(uint8_t *)address = value.i & 1;
        break;
    case 'B':
        *(int8_t *)address = (int8_t)value.i;
        break;
    case 'C':
    case 'S':
        *(int16_t *)address = (int16_t)value.i;
        break;
    case 'J':
    case 'D':
        *(int64_t *)address = value.j;
        break;
    case 'L':
    case '[':
        __atomic_store_n((Ref *)address, value.ref, __ATOMIC_RELEASE);
        heap_write_barrier(address);
        break;
    default:
        *(int32_t *)address = value.i;
    }
}
