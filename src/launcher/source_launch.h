// `minijvm Main.java`: as under java, the JDK's own source launcher compiles the file in memory and runs it.
#pragma once

#include "launcher/options.h"
#include "runtime/jdk/jdk.h"

// If the JDK has no compiler, this says so, and the launcher's `program` is NULL.
SourceLauncher source_launcher_of(const Options *options);
// Makes the launcher the program, and the source file its first argument. On false it has said why.
bool source_launch_prepare(Options *options);
// False until the source has compiled. The caller is a running thread.
bool source_launch_has_loaded_a_class(void);
