// The socket through which the JDK's tools attach. Only the user who runs the VM, and root, may use it. The
// caller lets one thread at a time call these.
#pragma once

#include "attach/attach.h"

// Whether a tool has left its request, as it does before it sends SIGQUIT.
bool listener_is_wanted(void);
// Makes the socket and a thread that answers on it, unless both are there. False if the system refuses.
bool listener_start(AgentLoader *loader);
void listener_remove_socket(void);
// One that an earlier process of the same id has left would mislead the tools.
void listener_remove_stale_socket(void);
