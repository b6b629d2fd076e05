// Looking into a VM that is running: jps, jcmd, jstack and jmap, heap dumps, and the JDK's management agent.
// See docs/monitoring.md. A run that nobody looks into pays nothing at its start.
#pragma once

#include "runtime/thread.h"
#include "util/buffer.h"

// Loads an agent into the running VM, and returns what its Agent_OnAttach does; or -1, with a complaint.
typedef int AgentLoader(Thread *thread, const char *library, bool is_path, const char *options,
                        Buffer *complaint);

typedef struct {
    AgentLoader *load_agent; // NULL in a build that has no agents
    bool is_disabled;        // -XX:+DisableAttachMechanism
    bool is_unlisted;        // -XX:-UsePerfData
    bool dumps_heap;         // -XX:+HeapDumpOnOutOfMemoryError
    const char *dump_path;   // -XX:HeapDumpPath, a file or a folder; or NULL
} AttachOptions;

// Before the boot, once native_options and collection_options are filled in.
void attach_prepare(const AttachOptions *given);
// After the boot: starts the management agent, if a system property asks for it. May throw.
bool attach_start_management(Thread *thread);
// On every way out of the process: removes this process's files from /tmp.
void attach_finish(void);
