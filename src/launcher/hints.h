// Beginners' slips: after java's own error, the command that was probably meant.
#pragma once

#include "launcher/options.h"
#include "tools/watch/source/compile.h"

// The JDK exits by itself if it finds no main class or method. So pass the options before it looks, and NULL
// once it has found them.
void hint_if_launch_fails(const Options *options);
// On the way out of the process. Prints on stderr, or nothing.
void hint_at_exit(int status);
// For a class of a later release than the JDK in use.
void hint_too_new(const Options *options, Arena *arena, int release);
// For a .java file that is not there.
void hint_missing_source(const Options *options, Arena *arena, const char *source);
// For a source that does not compile, but does with that JDK.
void hint_newer_syntax(const Options *options, Arena *arena, const char *source, const JdkHome *newer);
// For a source that javac can compile, although the JDK's source launcher could not.
void hint_source_launcher_limits(const Options *options, Arena *arena, const char *source,
                                 const Compiled *compiled);
