// Classes for the verifier when no VM runs: read from the JDK and a class path as they are asked for, and
// kept.
#pragma once

#include "archive/targets.h"
#include "loader/verify/verify.h"
#include "util/table.h"

typedef struct {
    const Image *image; // may be NULL
    ClassPath *class_path;
    int release;
    const char *home; // see library_set_home
    Jar *home_jar;    // if that is in one
    Arena arena;      // a scratch one
    Table classes;
    int depth; // of the superclasses being read
} ClassLibrary;

// NULL if it is absent or unreadable. A class whose superclass is so, or is the class itself, has a NULL
// `super`.
const KnownClass *library_find(ClassLibrary *library, Symbol name);
// Names the root of the packages of the class in hand, such as "out/" or "a.jar!/", or NULL for none. It is
// searched before the class path. What was read under another home is forgotten.
void library_set_home(ClassLibrary *library, const char *home);
void library_release(ClassLibrary *library);
// For a class that was read elsewhere.
KnownClass library_describe(ClassLibrary *library, const ClassFile *file, const char *location);
