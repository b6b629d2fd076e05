// The tools take .java files as well as classes. A build without the tools has none of this.
#pragma once

#include "launcher/options.h"

// Finds the JDK, unless that has been done. False, and it has said why, if that has no compiler.
bool source_tools_find_compiler(Options *options);

// These two change the options so that they name classes. On false they have said why.
// Compiles the source file that is to be watched.
bool source_tools_compile_program(Options *options);
// Compiles each .java file among the targets of --list, --hex or --check.
bool source_tools_compile_targets(Options *options);

// The JDK's source launcher could not compile its file. Gives a hint, if there is one to give.
void source_tools_explain_launch(const Options *options);
