// hashCode and equals for the commonest keys of collections, without running Java code.
#pragma once

#include "intrinsics/intrinsic.h"
#include "runtime/box.h"
#include "runtime/threads/monitor.h"

typedef enum {
    KEY_OTHER, // only Java code can tell
    KEY_STRING,
    KEY_INTEGER,
    KEY_LONG,
    KEY_CHARACTER,
    KEY_IDENTITY, // with Object's equals and hashCode, or an enum
} KeyKind;

// The entries of every vtable begin with Object's.
static inline bool inherits_identity(const Class *class)
{
    static VM_STATE const Method *identity[2];
    static const char *const names[][2] = {{"hashCode", "()I"}, {"equals", "(" OBJECT ")Z"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (UNLIKELY(identity[i] == NULL))
            identity[i] = jdk_find_method("java/lang/Object", names[i][0], names[i][1]);
        const Class *declarer = class->vtable[identity[i]->vtable_index]->class;
        if (declarer != jdk.object_class && declarer != jdk.enum_class)
            return false;
    }
    return true;
}

static inline KeyKind key_kind(Ref key)
{
    const Class *class = object_class(key);
    return class == jdk.string_class              ? KEY_STRING
           : class == jdk.integer_class           ? KEY_INTEGER
           : class == jdk.long_class              ? KEY_LONG
           : class == jdk.character_class         ? KEY_CHARACTER
           : key != 0 && inherits_identity(class) ? KEY_IDENTITY
                                                  : KEY_OTHER;
}

static inline int64_t key_number(KeyKind kind, Ref key)
{
    return kind == KEY_INTEGER ? OBJECT_FIELD(int32_t, key, BOX_VALUE_OFFSET)
           : kind == KEY_LONG  ? OBJECT_FIELD(int64_t, key, BOX_VALUE_OFFSET)
                               : OBJECT_FIELD(uint16_t, key, BOX_VALUE_OFFSET);
}

// The kind is not KEY_OTHER, here and below.
static inline int32_t key_hash(Thread *thread, KeyKind kind, Ref key)
{
    if (kind == KEY_STRING)
        return string_hash(key);
    if (kind == KEY_IDENTITY)
        return monitor_identity_hash(thread, key);
    int64_t number = key_number(kind, key);
    return (int32_t)(kind == KEY_LONG ? number ^ number >> 32 : number);
}

static inline __attribute__((always_inline)) bool key_equals(KeyKind kind, Ref key, Ref other)
{
    if (key == other)
        return true;
    if (kind == KEY_IDENTITY || object_class(other) != object_class(key))
        return false;
    return kind == KEY_STRING ? string_equals(key, other) : key_number(kind, key) == key_number(kind, other);
}
