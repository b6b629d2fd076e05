// Generic signatures (JVMS 4.7.9.1) as Java source would say them. Descriptors are signatures too. The text
// may be anything; each function returns NULL or false if it is not well formed. `brief` leaves out
// "extends java.lang.Object", as javap does without -v.
#pragma once

#include "classfile/constant_pool.h"
#include "util/arena.h"

// "java.util.List<? extends T>[]"
const char *signature_of_field(Arena *arena, Utf8 text);
// What follows the class's name: "<T extends java.lang.Object> extends A<T> implements B, C".
const char *signature_of_class(Arena *arena, Utf8 text, bool is_interface, bool brief);

// The texts are empty where there is nothing to say.
typedef struct {
    const char *type_parameters; // "<T extends A>"
    const char *parameters;      // "int, T[]"
    const char *result;
    const char *exceptions; // "E, java/io/IOException": javap leaves the slashes in these
    int parameter_count;
} MethodSignature;

bool signature_of_method(Arena *arena, Utf8 text, bool brief, MethodSignature *signature);
