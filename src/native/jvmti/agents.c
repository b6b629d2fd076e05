// Loads agents' libraries, and takes them through the phases of the VM's life.
#include "native/jvmti/agents.h"

#include "native/jni/libraries.h"
#include "native/jvmti/debug.h"
#include "native/native.h"
#include "runtime/describe.h"

#include <dlfcn.h>

typedef jint AgentEntry(JavaVM *vm, char *options, void *reserved);

static LIST(void *) libraries;
static Lock libraries_lock;

// A name is looked for among the JDK's libraries first, and then wherever the system looks.
static void *open_library(AgentRequest request)
{
    SCRATCH_ARENA(scratch);
    const char *name =
        request.is_path ? request.library : arena_format(&scratch, "lib%s.so", request.library);
    void *library =
        request.is_path
            ? NULL
            : dlopen(arena_format(&scratch, "%s/lib/%s", native_options.java_home, name), RTLD_LAZY);
    libraries_have_foreign_code |= library == NULL;
    return library != NULL ? library : dlopen(name, RTLD_LAZY);
}

// Returns what the function returns, or -1 with a complaint.
static int run_entry(AgentRequest request, const char *function_name, Buffer *complaint)
{
    void *library = open_library(request);
    AgentEntry *entry = library != NULL ? dlsym(library, function_name) : NULL;
    if (library == NULL)
        buffer_format(complaint, "Could not find agent library %s: %s", request.library, dlerror());
    else if (entry == NULL)
        buffer_format(complaint, "Could not find %s function in the agent library: %s", function_name,
                      request.library);
    if (entry == NULL)
        return -1;
    // The agent may keep its options, and write to them.
    int result = entry(&jni_vm, request.options != NULL ? jvmti_copy_text(request.options) : NULL, NULL);
    if (result == JNI_OK) {
        lock_acquire(&libraries_lock);
        LIST_ADD(libraries) = library;
        lock_release(&libraries_lock);
    }
    return result;
}

bool agents_load(AgentRequest request, Buffer *complaint)
{
    jvmti_phase = JVMTI_PHASE_ONLOAD;
    bool loaded = run_entry(request, "Agent_OnLoad", complaint) == JNI_OK;
    jvmti_phase = JVMTI_PHASE_PRIMORDIAL;
    if (!loaded && complaint->length == 0)
        buffer_format(complaint, "agent library failed to init: %s", request.library);
    return loaded;
}

void agents_start(Thread *thread)
{
    // An agent's library may call into libjava, which has yet to be set up after a start from a snapshot.
    libraries_wake(thread);
    jvmti_extend_class_path(thread);
    {
        STOP_WORLD;
        jvmti_invalidate(jvmti_any_method); // the snapshot's code was not made with agents in mind
        debug_rewatch(thread);
    }
    jvmti_phase = JVMTI_PHASE_START;
    POST(thread, VMStart);
    jvmti_phase = JVMTI_PHASE_LIVE;
    POST_IN(thread, VMInit);
    POST_IN(thread, ThreadStart);
}

int agents_load_live(Thread *thread, AgentRequest request, Buffer *complaint)
{
    libraries_wake(thread);
    Callback callback;
    jvmti_callback_begin(&callback, thread);
    int result = run_entry(request, "Agent_OnAttach", complaint);
    jvmti_callback_end(&callback);
    return result;
}

void agents_finish(void)
{
    static bool is_finishing;
    Thread *thread = thread_current();
    if (jvmti_environment_count + libraries.count == 0 || jvmti_phase != JVMTI_PHASE_LIVE || thread == NULL ||
        thread->state != THREAD_RUNNING || __atomic_exchange_n(&is_finishing, true, __ATOMIC_SEQ_CST))
        return;
    POST(thread, VMDeath);
    jvmti_phase = JVMTI_PHASE_DEAD;
    Callback callback;
    jvmti_callback_begin(&callback, thread);
    for (size_t i = 0; i < libraries.count; i++) {
        void (*unload)(JavaVM *) = dlsym(libraries.items[i], "Agent_OnUnload");
        if (unload != NULL)
            unload(&jni_vm);
    }
    jvmti_callback_end(&callback);
}
