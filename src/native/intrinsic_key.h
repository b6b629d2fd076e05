// hashCode, equals and compareTo for the commonest keys of collections, without running Java code.
#pragma once

#include "native/intrinsic.h"
#include "runtime/monitor.h"

typedef enum {
    KEY_OTHER, // only Java code can tell
    KEY_STRING,
    KEY_INTEGER,
    KEY_LONG,
    KEY_CHARACTER,
    KEY_IDENTITY, // with Object's equals and hashCode, or an enum
} KeyKind;

// A wrapper's one field follows its header.
enum { BOX_VALUE_OFFSET = sizeof(Object) };

typedef struct {
    const Class *integer_class, *long_class, *character_class;
    const Method *identity_equals[2], *identity_hash[2]; // Object's and Enum's
    int32_t equals_index, hash_index;                    // in a vtable
    bool ready;
} KeyClasses;

extern KeyClasses key_classes;

// False early in the boot.
bool key_classes_find(void);

static inline KeyKind key_kind(Ref key)
{
    const Class *class = object_class(key);
    if (class == jdk.string_class)
        return KEY_STRING;
    if (UNLIKELY(key == 0 || (!__atomic_load_n(&key_classes.ready, __ATOMIC_ACQUIRE) && !key_classes_find())))
        return KEY_OTHER;
    if (class == key_classes.integer_class)
        return KEY_INTEGER;
    if (class == key_classes.long_class)
        return KEY_LONG;
    if (class == key_classes.character_class)
        return KEY_CHARACTER;
    const Method *equals = class->vtable[key_classes.equals_index],
                 *hash = class->vtable[key_classes.hash_index];
    bool is_enum = equals == key_classes.identity_equals[1];
    return equals == key_classes.identity_equals[is_enum] && hash == key_classes.identity_hash[is_enum]
               ? KEY_IDENTITY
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

static inline bool key_equals(KeyKind kind, Ref key, Ref other)
{
    if (key == other)
        return true;
    if (kind == KEY_IDENTITY || object_class(other) != object_class(key))
        return false;
    return kind == KEY_STRING ? string_equals(key, other) : key_number(kind, key) == key_number(kind, other);
}

// Only the sign counts. The kind is not KEY_IDENTITY, and the keys are of one class.
static inline int key_compare(KeyKind kind, Ref key, Ref other)
{
    if (kind == KEY_STRING)
        return text_compare(text_of(key), text_of(other));
    int64_t a = key_number(kind, key), b = key_number(kind, other);
    return (a > b) - (a < b);
}
