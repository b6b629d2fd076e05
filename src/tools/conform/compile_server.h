// Long-lived JVMs that run javac and ecj on request. They start when they are first needed.
#pragma once

#include "tools/conform/lasting_strings.h"

// `request` is a compiler (javac, or the path of ecj's jar) and its arguments. Returns NULL if all went well,
// and otherwise the compiler's messages. Any thread may call it.
const char *compile_server_run(Words request);
