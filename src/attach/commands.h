// The diagnostic commands, which jcmd and the DiagnosticCommand bean run. Each appends its output, in
// modified UTF-8. On false an exception is pending.
#pragma once

#include "runtime/thread.h"
#include "util/buffer.h"
#include "util/string_list.h"

// A command's name, and its arguments.
bool diagnostic_run(Thread *thread, StringList words, Buffer *output);
// One command in each line of the text.
bool diagnostic_run_lines(Thread *thread, const char *text, Buffer *output);

// Starts the JDK's management agent as the system properties describe it.
bool management_agent_start(Thread *thread);
