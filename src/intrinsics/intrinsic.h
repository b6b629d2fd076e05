// What the files of this folder share. An intrinsic (see class.h) takes the common cases of a library method
// and declines the rest, every error included, so that messages and stack traces stay the JDK's.
#pragma once

#include "native/native.h"
#include "runtime/jdk/layout.h"
#include "runtime/text/characters.h"

#define INTRINSIC(name) static bool name(UNUSED Thread *thread, Slot *args)

#define OBJECT "Ljava/lang/Object;"
#define STRING "Ljava/lang/String;"
#define SEQUENCE "Ljava/lang/CharSequence;"

static inline bool give_int(Slot *args, int32_t value)
{
    args[0].i = value;
    return true;
}

static inline bool give_long(Slot *args, int64_t value)
{
    args[0].j = value;
    return true;
}

static inline bool give_double(Slot *args, double value)
{
    args[0].d = value;
    return true;
}

static inline bool give_ref(Slot *args, Ref value)
{
    args[0].ref = value;
    return true;
}

// For the result of an allocation: declines if it failed.
static inline bool give_new(Slot *args, Ref made)
{
    return LIKELY(made != 0) && give_ref(args, made);
}

// Declines an empty string, for which the JDK gives now a new object, now the literal.
static inline bool give_text(Thread *thread, Slot *args, Text text)
{
    return text.length != 0 && give_new(args, string_try_new(thread, text));
}

static inline bool range_fits(int32_t start, int32_t count, int32_t length)
{
    return (uint64_t)(uint32_t)start + (uint32_t)count <= (uint32_t)length;
}

static inline bool array_has_range(Ref array, int32_t start, int32_t count)
{
    return array != 0 && range_fits(start, count, array_length(array));
}

static inline Class *primitive_array_class(char letter)
{
    return class_array_of(class_primitive(letter));
}

// The characters of a StringBuilder. False if `object` is anything else.
bool text_of_builder(Ref object, Text *text);
