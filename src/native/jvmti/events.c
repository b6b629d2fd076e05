// Which events each environment wants, the passage to its callbacks, and the events of classes, threads,
// monitors and collections. Those of running code are in debug_events.c.
#include "native/jvmti/debug.h"
#include "runtime/threads/requests.h"

AgentThread *jvmti_thread(Thread *thread)
{
    if (thread->agents == NULL)
        thread->agents = memset(NEW_RESULT(AgentThread, 1), 0, sizeof(AgentThread));
    return thread->agents;
}

bool jvmti_is_enabled(const Environment *environment, const Thread *thread, int event)
{
    uint64_t enabled = environment->enabled;
    if (thread->agents != NULL)
        enabled |= thread->agents->settings[environment - jvmti_environments].enabled;
    return (enabled & EVENT_BIT(event)) &&
           (jvmti_phase == JVMTI_PHASE_LIVE || jvmti_phase == JVMTI_PHASE_START);
}

bool jvmti_is_wanted(const Thread *thread, int event)
{
    FOR_EACH_ENVIRONMENT (each) {
        if (jvmti_is_enabled(each, thread, event))
            return true;
    }
    return false;
}

JNIEnv *jvmti_callback_begin(Callback *callback, Thread *thread)
{
    AgentThread *state = jvmti_thread(thread);
    *callback = (Callback){.thread = thread,
                           .exception = handle_new(thread, exception_take(thread)),
                           .was_in_callback = state->in_callback,
                           .outer_frame = state->callback_frame};
    state->in_callback = true;
    state->callback_frame = thread->frame;
    JNIEnv *jni = jni_frame_open(thread, &callback->frame, NULL);
    thread_enter_safe(thread);
    return jni;
}

// An exception that the callback has left behind is dropped.
void jvmti_callback_end(Callback *callback)
{
    Thread *thread = callback->thread;
    jni_return_to_vm(thread);
    jni_frame_close(thread, &callback->frame);
    thread_await_resume(thread);
    thread->exception = *callback->exception;
    thread->handle_top = callback->exception;
    thread->agents->in_callback = callback->was_in_callback;
    thread->agents->callback_frame = callback->outer_frame;
}

JVMTI_FUNCTION(SetEventCallbacks, const jvmtiEventCallbacks *callbacks, jint size)
{
    REQUIRE(size >= 0, ILLEGAL_ARGUMENT);
    // One by one, so that a thread that is posting never misses a callback that stays.
    for (size_t i = 0; i < EVENT_COUNT; i++) {
        bool is_given = callbacks != NULL && i < size / sizeof(void *);
        SELF->callbacks.by_number[i] = is_given ? ((void *const *)callbacks)[i] : NULL;
    }
    return OK;
}

static bool may_enable(const Environment *environment, int event)
{
    const jvmtiCapabilities *has = &environment->capabilities.named;
    switch (event) {
    case JVMTI_EVENT_EXCEPTION:
    case JVMTI_EVENT_EXCEPTION_CATCH:
        return has->can_generate_exception_events;
    case JVMTI_EVENT_SINGLE_STEP:
        return has->can_generate_single_step_events;
    case JVMTI_EVENT_FRAME_POP:
        return has->can_generate_frame_pop_events;
    case JVMTI_EVENT_BREAKPOINT:
        return has->can_generate_breakpoint_events;
    case JVMTI_EVENT_FIELD_ACCESS:
        return has->can_generate_field_access_events;
    case JVMTI_EVENT_FIELD_MODIFICATION:
        return has->can_generate_field_modification_events;
    case JVMTI_EVENT_METHOD_ENTRY:
        return has->can_generate_method_entry_events;
    case JVMTI_EVENT_METHOD_EXIT:
        return has->can_generate_method_exit_events;
    case JVMTI_EVENT_MONITOR_WAIT ... JVMTI_EVENT_MONITOR_CONTENDED_ENTERED:
        return has->can_generate_monitor_events;
    case JVMTI_EVENT_GARBAGE_COLLECTION_START:
    case JVMTI_EVENT_GARBAGE_COLLECTION_FINISH:
        return has->can_generate_garbage_collection_events;
    case JVMTI_EVENT_OBJECT_FREE:
        return has->can_generate_object_free_events;
    case EVENT_VIRTUAL_THREAD_START:
    case EVENT_VIRTUAL_THREAD_END:
        return environment->capabilities.bits >> CAN_SUPPORT_VIRTUAL_THREADS & 1;
    default: // the rest need either no capability, or one that is never offered
        return event <= JVMTI_EVENT_VM_START || event == JVMTI_EVENT_DYNAMIC_CODE_GENERATED ||
               event == JVMTI_EVENT_DATA_DUMP_REQUEST;
    }
}

static void set_mode(uint64_t *enabled, jvmtiEventMode mode, int event)
{
    *enabled = mode == JVMTI_ENABLE ? *enabled | EVENT_BIT(event) : *enabled & ~EVENT_BIT(event);
}

JVMTI_FUNCTION(SetEventNotificationMode, jvmtiEventMode mode, jvmtiEvent event, jthread object, ...)
{
    REQUIRE(event >= JVMTI_MIN_EVENT_TYPE_VAL && (int)event <= EVENT_VIRTUAL_THREAD_END, INVALID_EVENT_TYPE);
    REQUIRE(mode != JVMTI_ENABLE || may_enable(SELF, (int)event), MUST_POSSESS_CAPABILITY);
    if (jvmti_phase == JVMTI_PHASE_ONLOAD) {
        set_mode(&SELF->enabled, mode, (int)event);
        return OK;
    }
    JVMTI_ENTRY;
    STOP_WORLD;
    Thread *subject;
    TRY(jvmti_find_thread(thread, object, &subject));
    uint64_t *of_thread = &jvmti_thread(subject)->settings[SELF - jvmti_environments].enabled;
    set_mode(object != NULL ? of_thread : &SELF->enabled, mode, (int)event);
    if (EVENT_BIT(event) & EVENTS_OF_ALL_CODE)
        debug_rewatch(thread);
    return OK;
}

static void class_changed(Thread *thread, Class *class, ClassState state)
{
    HANDLE_SCOPE(thread);
    jclass mirror = (jclass)handle_new(thread, class->mirror);
    if (state == CLASS_LOADED) {
        POST_IN(thread, ClassLoad, mirror);
    } else {
        POST_IN(thread, ClassPrepare, mirror);
    }
}

// The four events of a thread's start and end have callbacks of one type.
static void post_thread_event(Thread *thread, int event)
{
    FOR_EACH_ENVIRONMENT (each) {
        jvmtiEventThreadStart function = each->callbacks.by_number[event - JVMTI_MIN_EVENT_TYPE_VAL];
        if (function != NULL && jvmti_is_enabled(each, thread, event)) {
            Callback callback;
            function(&each->functions, jvmti_callback_begin(&callback, thread), (jthread)&thread->object);
            jvmti_callback_end(&callback);
        }
    }
}

static bool thread_started(Thread *thread)
{
    post_thread_event(thread, thread->is_virtual ? EVENT_VIRTUAL_THREAD_START : JVMTI_EVENT_THREAD_START);
    return jvmti_run_agent_thread(thread);
}

static void thread_ended(Thread *thread)
{
    post_thread_event(thread, thread->is_virtual ? EVENT_VIRTUAL_THREAD_END : JVMTI_EVENT_THREAD_END);
    debug_forget_thread(thread);
    free(thread->agents);
    thread->agents = NULL;
}

static Ref monitor_changed(Thread *thread, MonitorEvent event, Ref object, int64_t detail)
{
    HANDLE_SCOPE(thread);
    jobject monitor = (jobject)handle_new(thread, object);
    if (event == MONITOR_ENTERING) {
        POST_IN(thread, MonitorContendedEnter, monitor);
    } else if (event == MONITOR_ENTERED) {
        POST_IN(thread, MonitorContendedEntered, monitor);
    } else if (event == MONITOR_WAITING) {
        POST_IN(thread, MonitorWait, monitor, detail);
    } else {
        POST_IN(thread, MonitorWaited, monitor, detail != 0);
    }
    return jni_ref(monitor);
}

// These callbacks may not use JNI, so the thread goes on running.
static void collecting(bool is_over)
{
    int event = is_over ? JVMTI_EVENT_GARBAGE_COLLECTION_FINISH : JVMTI_EVENT_GARBAGE_COLLECTION_START;
    FOR_EACH_ENVIRONMENT (each) {
        void (*function)(jvmtiEnv *) = each->callbacks.by_number[event - JVMTI_MIN_EVENT_TYPE_VAL];
        if (function != NULL && jvmti_is_enabled(each, thread_current(), event))
            function(&each->functions);
    }
    if (is_over)
        jvmti_note_collection();
}

void jvmti_install_event_hooks(void)
{
    agent_hooks.class_changed = class_changed;
    agent_hooks.thread_started = thread_started;
    agent_hooks.thread_ended = thread_ended;
    agent_hooks.monitor = monitor_changed;
    agent_hooks.collecting = collecting;
}
