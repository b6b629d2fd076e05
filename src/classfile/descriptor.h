// Field and method descriptors (JVMS 4.3). These take well-formed ones; names.h tells which are.
//
// A type is given by a pointer to its first character, which is one of BCDFIJSZ, L, [ or V. Its kind is what
// it is on the operand stack: 'I', 'J', 'F', 'D', 'A' for a reference, or 'V' for nothing.
//
//     for (const char *type = descriptor->text + 1; *type != ')'; type = descriptor_skip(type))
#pragma once

#include "util/buffer.h"
#include "util/symbol.h"

// Where the type ends.
static inline const char *descriptor_skip(const char *type)
{
    while (*type == '[')
        type++;
    if (*type == 'L') {
        while (*type != ';')
            type++;
    }
    return type + 1;
}

static inline char descriptor_kind(const char *type)
{
    switch (*type) {
    case 'L':
    case '[':
        return 'A';
    case 'B':
    case 'C':
    case 'S':
    case 'Z':
        return 'I';
    default:
        return *type;
    }
}

// How many slots a value takes. A type's first character will do for its kind.
static inline int kind_slots(char kind)
{
    return kind == 'J' || kind == 'D' ? 2 : kind != 'V';
}

// These leave out the receiver.
int descriptor_argument_count(Symbol method_descriptor);
int descriptor_argument_slots(Symbol method_descriptor);
const char *descriptor_return_type(Symbol method_descriptor);

// The name that a Class entry would have for a reference type: "java/lang/String" or "[I". It lasts as long
// as the arena.
Symbol descriptor_class_name(Arena *arena, const char *type);
// "int" for 'I', "void" for 'V'; NULL if the letter is no primitive type.
const char *descriptor_primitive_name(char letter);

typedef enum {
    NAMES_QUALIFIED, // java.lang.String[]
    NAMES_SIMPLE,    // String[]
} NameStyle;

// These append what Java source would say. The first returns where the type ends.
const char *descriptor_format_type(Buffer *out, const char *type, NameStyle style);
// From a Class entry's name.
void descriptor_format_class(Buffer *out, const char *class_name, NameStyle style);
// "(int, String[])"
void descriptor_format_arguments(Buffer *out, Symbol method_descriptor, NameStyle style);
