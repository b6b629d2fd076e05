// Compiles a .java file for the tools, with debug tables, and with the other sources that it needs. The JDK's
// compiler runs on another minijvm, so that nothing of it is left in the VM that will be watched.
#pragma once

#include "util/string_list.h"

typedef struct {
    const char *java_home;
    StringList options; // for javac
    bool silent;        // the errors are not shown
} Compiler;

typedef struct {
    const char *folder; // with the class files. It is removed when this process has ended.
    const char *root;   // the folder where the sources' packages begin
    StringList classes; // of this file alone, as p.Main$Node. The first is the one to run.
} Compiled;

// All text is in `arena`. On false, the reason is on standard error.
bool source_compile(Arena *arena, const Compiler *compiler, const char *path, Compiled *compiled);
