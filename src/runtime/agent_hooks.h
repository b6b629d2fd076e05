// All that the minimal JVM knows of agents and debuggers (native/jvmti). Until one is loaded, every hook but
// the first is NULL; a first reading can skip each use of them. Unless it says otherwise, a hook may block,
// run Java code and collect, and keeps any pending exception.
#pragma once

#include "runtime/second_tier.h"

struct ClassDefinition;

typedef enum {
    MONITOR_ENTERING, // another thread holds it
    MONITOR_ENTERED,  // after that
    MONITOR_WAITING,  // the detail is the time limit
    MONITOR_WAITED,   // the detail says whether the time ran out
} MonitorEvent;

typedef struct {
    // JNI's GetEnv, for a version of JVMTI. The caller is foreign code.
    int32_t (*new_environment)(void **environment, int32_t version);

    // Lets agents change the bytes, and then calls loader_define again, with DEFINE_TRANSFORMED.
    Class *(*define)(Thread *thread, const struct ClassDefinition *definition);
    // `class` has just been loaded, or linked.
    void (*class_changed)(Thread *thread, Class *class, ClassState state);
    // The name by which libraries know a native method, which an agent may have renamed. Never collects.
    Symbol (*native_name)(const Method *method);
    // The frame is back from a continuation, and its method may have been redefined meanwhile. Never
    // collects.
    void (*thawed)(Frame *frame);

    // Returns true for an agent's own thread, whose whole work it has then done.
    bool (*thread_started)(Thread *thread);
    void (*thread_ended)(Thread *thread);
    // Returns the object, which may have moved.
    Ref (*monitor)(Thread *thread, MonitorEvent event, Ref object, int64_t detail);
    // Before and after a collection, with the world stopped.
    void (*collecting)(bool is_over);

    // The rest are for debuggers, which also take the observer's place. This runs the top frame's C body.
    Slot (*call_native)(Thread *thread, Slot *arguments);
    // The top frame is watched, and about to run an instruction; or it has thrown an exception. These two
    // return true if the interpreter is to do `*instead`.
    bool (*step)(Thread *thread, Slot *top, Handover *instead);
    bool (*thrown)(Thread *thread, Handover *instead);
    // The top frame has come to a handler.
    void (*caught)(Thread *thread);
} AgentHooks;

extern AgentHooks agent_hooks;

#define TELL_AGENTS(hook, ...)                                                                               \
    do {                                                                                                     \
        if (UNLIKELY(agent_hooks.hook != NULL))                                                              \
            agent_hooks.hook(__VA_ARGS__);                                                                   \
    } while (0)

static inline Symbol native_name_of(const Method *method)
{
    bool may_be_renamed = agent_hooks.native_name != NULL && (method->flags & ACC_NATIVE);
    return may_be_renamed ? agent_hooks.native_name(method) : method->name;
}
