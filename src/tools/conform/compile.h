// Turns a case into a folder of classes, through the cache.
#pragma once

#include "tools/conform/cache.h"
#include "tools/conform/case.h"
#include "tools/conform/options.h"

typedef struct {
    const char *classes; // NULL if there are none, for one of these reasons:
    const char *skip;
    const char *errors;
    const char *command; // that repeats the errors
    Key key;
} Compiled;

Compiled compile_case(const Case *test_case, Variant variant);
// The classes, and then the case's jars.
const char *compile_class_path(const Case *test_case, const char *classes);
