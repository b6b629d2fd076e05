// What the parts of an expression do to the model's values, by Java's rules.
#pragma once

#include "tools/watch/events/model.h"

typedef struct {
    Arena *arena;
    const Model *model;
    const char *problem; // the first
} Context;

// Notes the problem, and returns NULL.
const char *context_fail(Context *context, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Each takes values that are not NULL, and gives a value, or else fails.
// Gives I:true or I:false. Without debug tables a boolean is known only as an int, so 0 and 1 will do.
const char *operate_as_boolean(Context *context, const char *value);
const char *operate_unary(Context *context, char sign, const char *value);
// Any operator but && and ||.
const char *operate_binary(Context *context, const char *sign, const char *left, const char *right);
// `type` is a primitive type's descriptor, other than Z.
const char *operate_cast(Context *context, char type, const char *value);
const char *operate_field(Context *context, const char *value, const char *name);
const char *operate_index(Context *context, const char *value, const char *index);
// A few methods of strings and collections. `argument` is "" if there is none.
const char *operate_call(Context *context, const char *value, const char *method, const char *argument);
