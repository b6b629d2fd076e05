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
    const char
        *home; // the root of the packages of the class in hand, such as "out/" or "a.jar!/", if it has one
    Jar *home_jar; // if that is in one
    Arena arena;   // a scratch one
    Table classes;
    int depth; // of the superclasses being read
} ClassLibrary;

ClassLibrary library_open(const Targets *targets);
void library_close(ClassLibrary *library);
// Applies the format checks to a target, and makes it the class in hand, whose neighbours are searched before
// the class path. On NULL, `*error` tells the fault.
const KnownClass *library_load_target(ClassLibrary *library, const TargetClass *target,
                                      ClassFileError *error);
// Whether the class would be in one of the JDK's packages, where no class path can add it.
bool library_is_jdk_name(const ClassLibrary *library, Symbol name);
// NULL if it is absent or unreadable. A class whose superclass is so, or is the class itself, has a NULL
// `super`.
const KnownClass *library_find(ClassLibrary *library, Symbol name);
// For a class that was read elsewhere.
KnownClass library_describe(ClassLibrary *library, const ClassFile *file, const char *location);
