// The two ways in which watching ends the program. The caller is running, and holds the stream's lock.
#pragma once

_Noreturn void session_stop_at_limit(void);
// The user has left the stepper.
_Noreturn void session_quit(void);
