// Cases, and finding them on disk.
#pragma once

#include "tools/conform/lasting_strings.h"

typedef struct Case {
    const char *name;       // such as bytecode/Shifts
    const char *stem;       // the path to which .stdin, .expected and .status are added
    const char *folder;     // that its files are relative to
    Words files;            // Java sources, Jasmin sources and resources
    const char *main_class; // NULL if `problem` says why there is none
    const char *problem;
    Words vm_options;
    Words jars;
    Words compiler_options;
    int least_release;
    bool
        runs_in_place; // in the caller's folder, not a scratch one: for a case that is known to write nothing
    struct Case *next;
} Case;

// The cases under the paths of the command line that pass its filters, in order.
Case *cases_find(void);
// The case that is this one Java file.
Case *case_of_file(const char *name, const char *path);
// The case's file with this ending, or NULL.
const char *case_companion(const Case *test_case, const char *ending);
// Whether Java source declares a method `void main`.
bool source_has_main(const char *source);
