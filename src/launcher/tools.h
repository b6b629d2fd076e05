// The launcher's side of the tools: --list, --hex, --check, and watching. In a build without them
// (-DMINIJVM_TOOLS=OFF) their options are refused, and the rest of these calls do nothing.
#pragma once

#include "archive/contents.h"
#include "launcher/options.h"
#include "runtime/thread.h"

// Their lines of --help.
const char *tools_help(void);
// If `argument` is an option for watching, notes it and returns true.
bool tools_take_option(const char *argument);

// The same for the options of --list, some of which mean other things to java, and for --serve.
bool tools_take_action_option(Options *options, const char *argument);

// Reading class files and replaying a saved trace run no program. If the command line asks for one of those,
// does it and returns true: exit with `*status`.
bool tools_run_alone(Options *options, int *status);

// Before the VM boots: checks the options and opens the files. A source file that is to be watched is
// compiled, and the options then name its class. On false it has said why.
bool tools_prepare(Options *options);
bool tools_watch_program(void);
// Whether the JDK's own methods are to be watched, which rules out a snapshot.
bool tools_need_fresh_boot(void);
// After the boot, and before the main class is loaded.
void tools_start(Thread *thread);
// `exception`, unless it is null, is about to end the main thread. A linkage error will get a hint.
void tools_note_uncaught(Options *options, Ref exception);
// What is wrong with a class file that the JDK's own words say too little about, or NULL. It may have several
// lines, and is safe for a terminal.
const char *tools_explain_format(Arena *arena, Contents class_file);
// On every way out of the process. Returns the status to exit with.
int tools_finish(int status);
