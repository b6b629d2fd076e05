// The TARGETs of --list, --hex and --check: class names, .class files, folders, jars, and `jrt:/MODULE` or
// `jrt:/` for the classes of the JDK.
#pragma once

#include "archive/class_path.h"
#include "archive/image.h"

typedef struct {
    const char *const *names;
    size_t count;
    const char *class_path; // the user's, never NULL
    const Image *image;     // NULL if there is no JDK
    int release;            // the JDK's, such as 17; 0 if there is none
} Targets;

// It lasts until the visitor returns, as does all that the visitor puts in `arena`, a scratch arena.
typedef struct {
    const char *location; // "build/A.class", "lib/a.jar!/p/A.class", "jrt:/java.base/java/lang/Object.class"
    const uint8_t *bytes;
    size_t length;
    Arena *arena;
} TargetClass;

// Returns false if the class is faulty. The visit goes on either way.
typedef bool TargetVisitor(const TargetClass *target, void *context);

// Visits each class of each target, in order. What cannot be found or read is reported on stderr. True if
// there was no such trouble, and the visitor always returned true.
bool targets_visit(const Targets *targets, TargetVisitor *visitor, void *context);

// Reads a class ("p/Main") as the application's loader would: from the JDK, else from the class path.
// `location` may be NULL.
Contents targets_read_class(const Image *image, ClassPath *class_path, Arena *arena, const char *name,
                            const char **location);
