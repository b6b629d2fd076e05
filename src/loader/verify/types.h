// The verifier's types (JVMS 4.10.1.2), and the rules that relate them.
#pragma once

#include "loader/verify/verify.h"
#include "util/table.h"

// Besides these, a type's base may be a descriptor's letter for a primitive type.
enum {
    TYPE_TOP = 0,           // unusable
    TYPE_SECOND_HALF = 'H', // of a long or a double
    TYPE_CLASS = 'L',
    TYPE_NULL = 'N',
    TYPE_RETURN_ADDRESS = 'R',
    TYPE_UNINITIALIZED_THIS = 'T',
    TYPE_UNINITIALIZED = 'U',
};

typedef struct {
    char base; // of an array: that of its innermost elements
    uint8_t dimensions;
    uint16_t pc; // of the `new` that made an uninitialised object, or of a return address's subroutine
    Narrow name; // the Symbol of a class
} Type;

// A descriptor taken apart. A field's has only a result.
typedef struct {
    Type result; // its base is 'V' for void
    uint32_t argument_count;
    uint32_t argument_slots;
    Type arguments[];
} TypeSignature;

// The class being verified, and what has been learnt of others.
typedef struct {
    const KnownClass *class;
    const ClassFile *file;
    const VerifyClient *client;
    Arena arena;
    Table classes;    // by name
    Table signatures; // by descriptor
    Type this_type;
    Type object_type;
    Type throwable_type;
    bool inferring;
    bool load_failed; // so every answer since is meaningless
} TypeSystem;

static inline bool type_equals(Type first, Type second)
{
    return memcmp(&first, &second, sizeof first) == 0;
}

static inline Type type_simple(char base)
{
    return (Type){.base = base};
}

static inline bool type_is(Type type, char base)
{
    return type.base == base && type.dimensions == 0;
}

static inline bool type_is_wide(Type type)
{
    return type_is(type, 'J') || type_is(type, 'D');
}

static inline bool type_is_uninitialized(Type type)
{
    return type.base == TYPE_UNINITIALIZED || type.base == TYPE_UNINITIALIZED_THIS;
}

// An initialised object, an array or null.
static inline bool type_is_object(Type type)
{
    return type.dimensions > 0 || type.base == TYPE_CLASS || type.base == TYPE_NULL;
}

// From the name of a class that is no array.
Type type_of_class(Symbol name);
// From the Class entry itself. A hidden class can name itself only by this_class.
Type type_of_entry(const TypeSystem *types, uint16_t index);
// What an array's elements are on the stack.
Type type_of_elements(Type array);
const TypeSignature *type_signature(TypeSystem *types, Symbol descriptor);

// These may load classes.
bool type_is_assignable(TypeSystem *types, Type from, Type to);
// The most specific type that both are assignable to. It is `old` itself if that will do.
Type type_merge(TypeSystem *types, Type old, Type arriving);
// Whether the member is protected, and declared by a superclass in another run-time package (JVMS 4.10.1.8).
bool type_is_protected_elsewhere(TypeSystem *types, MemberRef member);
// The named class, if it is a superclass of the one being verified.
const KnownClass *type_find_superclass(const TypeSystem *types, Symbol name);
