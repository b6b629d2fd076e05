// Options that ask the booted JDK a question: -XshowSettings, --list-modules, --describe-module and
// --validate-modules.
#pragma once

#include "launcher/options.h"

// Whether there is such a question. -version is one too, if options are given that only a boot can check.
bool queries_are_asked(const Options *options);
// Prints the answers. True if there is nothing more to run: exit with `*status`.
bool queries_answer(Thread *thread, const Options *options, int *status);
