// Classes for the verifier when no VM runs: read from the JDK and a class path as they are asked for, and
// kept.
#pragma once

#include "archive/targets.h"
#include "loader/verify.h"
#include "util/table.h"

typedef struct {
    const Image *image; // may be NULL
    ClassPath *class_path;
    const char *last_resort; // a folder to look in after those, or NULL
    Arena arena;             // a scratch one
    Table classes;
    int depth; // of the superclasses being read
} ClassLibrary;

// NULL if it is absent or unreadable. A class whose superclass is so, or is the class itself, has a NULL
// `super`.
const KnownClass *library_find(ClassLibrary *library, Symbol name);
// For a class that was read elsewhere.
KnownClass library_describe(ClassLibrary *library, const ClassFile *file, const char *location);
