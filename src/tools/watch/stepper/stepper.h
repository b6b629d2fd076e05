// The stepper. It only looks at events, so it is the same for a live program and a saved trace.
#pragma once

#include "tools/watch/events/event.h"

// Steps through a saved trace, and returns the exit status.
int stepper_replay(const char *path);

// For a live program. The caller keeps two threads from calling these at once.
void stepper_start(void);
void stepper_add(const Event *event);
// The thread is about to run an instruction; 0 if the program is stopped elsewhere, or has ended. Prompts if
// it is time to. Returns false if the user has quit.
bool stepper_pause(int64_t thread);
// False once the commands have run out, and the program is left to run by itself.
bool stepper_is_attached(void);
