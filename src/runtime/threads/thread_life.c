// The life of a java.lang.Thread: its start, its end, and the end of the program.
#include "heap/global_handle.h"
#include "runtime/agent_hooks.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/observer.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/park.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/signals.h"
#include "runtime/threads/stacks.h"
#include "runtime/threads/thread_list.h"
#include "runtime/threads/thread_store.h"

#include <stdio.h>
#include <string.h>

#define THREAD "java/lang/Thread"
#define THREAD_GROUP "java/lang/ThreadGroup"

enum {
    NORMAL_PRIORITY = 5,
    FIRST_HASH_SEED = 0x2545f491, // so that identity hashes do not depend on how the VM was booted
};

// The JDK's threads that only ever serve the collector. Java sees them alive from the start, but each gets an
// OS thread only when a collection first leaves a reference of its kinds.
static const struct {
    const char *class_name;
    const char *name;
    unsigned kinds;
    ThreadStatus idle_status;
} helper_kinds[] = {
    {"java/lang/ref/Reference$ReferenceHandler", "Reference Handler", ~0U, STATUS_RUNNABLE},
    {"java/lang/ref/Finalizer$FinalizerThread", "Finalizer", 1U << SHAPE_FINAL, STATUS_WAITING},
    {"jdk/internal/misc/InnocuousThread", "Common-Cleaner", 1U << SHAPE_PHANTOM, STATUS_WAITING_TIMED},
};

VM_STATE static Thread *dormant_helpers[COUNT_OF(helper_kinds)];
VM_STATE static GlobalHandle system_group, main_group;
static bool booted;

static void set_vm_thread(Ref object, const Thread *thread)
{
    __atomic_store_n(&OBJECT_FIELD(int64_t, object, jdk.thread_eetop), (intptr_t)thread, __ATOMIC_SEQ_CST);
}

Thread *thread_of_object(Ref object)
{
    return (Thread *)__atomic_load_n(&OBJECT_FIELD(int64_t, object, jdk.thread_eetop), __ATOMIC_SEQ_CST);
}

// The constructor asks for the current thread, and tells from getting itself that it has no parent.
static bool create_own_object(Thread *thread, const Ref *group, const char *name)
{
    HANDLE_SCOPE(thread);
    Handle text = handle_new(thread, name != NULL ? string_from_text(thread, name) : 0);
    Class *class = thread->exception == 0 ? call_class(thread, THREAD) : NULL;
    Ref object = class != NULL ? object_new(thread, class) : 0;
    if (object == 0)
        return false;
    thread->object = object;
    set_vm_thread(object, thread);
    if (jdk_thread_holder(object) != 0)
        OBJECT_FIELD(int32_t, object, jdk.holder_priority) = NORMAL_PRIORITY;
    const char *descriptor = name != NULL ? "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"
                                          : "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V";
    if (!call_instance(thread, THREAD, "<init>", descriptor, NULL, object, *group, *text))
        return false;
    OBJECT_FIELD(uint8_t, jdk_thread_holder(thread->object), jdk.holder_daemon) = thread->daemon;
    thread_set_status(thread, STATUS_RUNNABLE);
    return true;
}

bool thread_create_main_object(Thread *thread)
{
    system_group = global_handle_new(call_new(thread, JDK_NEW_SYSTEM_GROUP));
    Ref name = *system_group != 0 ? string_from_text(thread, "main") : 0;
    if (name == 0)
        return false;
    main_group = global_handle_new(
        call_new(thread, THREAD_GROUP, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", *system_group, name));
    return *main_group != 0 && create_own_object(thread, main_group, "main");
}

// On JDK 17 a group lists its threads. Thread.start and the boot add theirs; the VM must add any other.
static bool create_attached_object(Thread *thread, const Ref *group, const char *name)
{
    return create_own_object(thread, group, name) &&
           (jdk_find_method(JDK_ADD_TO_GROUP_17) == NULL ||
            call_instance(thread, JDK_ADD_TO_GROUP_17, NULL, *group, thread->object));
}

static void report_uncaught(Thread *thread)
{
    if (thread->exception == 0 ||
        call_instance(thread, JDK_DISPATCH_UNCAUGHT, NULL, thread->object, exception_take(thread)))
        return;
    SCRATCH_ARENA(scratch);
    Buffer name = {0};
    string_append_utf8(&name, object_get_ref(thread->object, jdk.thread_name));
    (void)fprintf(stderr, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
                  describe_class(&scratch, object_class(exception_take(thread))), buffer_text(&name));
    buffer_free(&name);
}

// Thread.join waits on the thread's own monitor.
static void end_object(Thread *thread)
{
    report_uncaught(thread);
    call_instance(thread, JDK_EXIT_THREAD, NULL, thread->object);
    thread->exception = 0;
    OBSERVE(thread_ended, thread);
    TELL_AGENTS(thread_ended, thread);
    monitor_enter(thread, thread->object);
    thread_set_status(thread, STATUS_TERMINATED);
    set_vm_thread(thread->object, NULL);
    monitor_notify(thread, thread->object, true);
    monitor_exit_all(thread);
    thread->object = 0;
}

static void retire(Thread *thread)
{
    world_lock(thread);
    thread_bind(NULL, 0);
    thread_remove(thread);
    world_unlock();
}

void thread_detach(Thread *thread)
{
    end_object(thread);
    retire(thread);
}

static void *run_thread(void *argument)
{
    Thread *thread = argument;
    thread_bind(thread, stacks_c_size(thread->stack_size));
    thread_leave_safe(thread);
    thread_set_status(thread, STATUS_RUNNABLE);
    if (agent_hooks.thread_started == NULL || !agent_hooks.thread_started(thread))
        call_instance(thread, THREAD, "run", "()V", NULL, thread->object);
    thread_detach(thread);
    return NULL;
}

static bool keep_dormant(Thread *started)
{
    const Class *class = object_class(started->object);
    for (size_t i = 0; class->loader == &bootstrap_loader && i < COUNT_OF(helper_kinds); i++) {
        if (dormant_helpers[i] == NULL && strcmp(class->name->text, helper_kinds[i].class_name) == 0 &&
            string_to_symbol(&permanent_arena, object_get_ref(started->object, jdk.thread_name)) ==
                symbol_of(helper_kinds[i].name)) {
            dormant_helpers[i] = started;
            thread_set_status(started, helper_kinds[i].idle_status);
            return true;
        }
    }
    return false;
}

// One that the system refuses now is tried again after the next collection.
void threads_wake_helpers(unsigned pending_kinds)
{
    for (size_t i = 0; booted && i < COUNT_OF(helper_kinds); i++) {
        if (dormant_helpers[i] != NULL && (pending_kinds & helper_kinds[i].kinds) != 0 &&
            thread_launch(dormant_helpers[i], run_thread))
            dormant_helpers[i] = NULL;
    }
}

bool thread_start(Thread *thread, Ref object)
{
    HANDLE_SCOPE(thread);
    Handle handle = handle_new(thread, object);
    bool is_virtual = object_class(object) == jdk.bound_thread_class;
    world_lock(thread);
    Ref holder = jdk_thread_holder(*handle);
    int64_t stack_size = OBJECT_FIELD(int64_t, holder, jdk.holder_stack_size);
    Thread *started = thread_add(OBJECT_FIELD(uint8_t, holder, jdk.holder_daemon), is_virtual,
                                 stack_size > 0 ? (size_t)stack_size : 0);
    started->object = *handle;
    set_vm_thread(*handle, started);
    thread_set_status(started, STATUS_RUNNABLE);
    OBSERVE(thread_starting, thread, started);
    bool alive = keep_dormant(started) || thread_launch(started, run_thread);
    if (!alive) {
        OBJECT_FIELD(int32_t, holder, jdk.holder_status) = 0;
        set_vm_thread(*handle, NULL);
        thread_remove(started);
    }
    world_unlock();
    return alive || throw_new(thread, "java/lang/OutOfMemoryError",
                              "unable to create native thread: possibly out of memory or process/resource "
                              "limits reached");
}

static size_t c_stack_left(void)
{
    pthread_attr_t attributes;
    void *lowest = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    return (size_t)((char *)__builtin_frame_address(0) - (char *)lowest);
}

Thread *thread_attach(const char *name, const Ref *group, bool daemon)
{
    world_lock_from_outside();
    Thread *thread = thread_add(daemon, false, 0);
    bool has_stacks = thread_map_stacks(thread);
    if (!has_stacks)
        thread_remove(thread);
    world_unlock();
    if (!has_stacks)
        return NULL;
    thread_bind(thread, c_stack_left());
    thread_leave_safe(thread);
    if (create_attached_object(thread, group != NULL ? group : main_group, name))
        return thread;
    if (thread->object != 0)
        set_vm_thread(thread->object, NULL);
    monitor_exit_all(thread);
    retire(thread);
    return NULL;
}

Ref threads_system_group(void)
{
    return *system_group;
}

Thread *thread_attach_system(const char *name)
{
    return thread_attach(name, system_group, true);
}

Ref threads_as_array(Thread *thread)
{
    HANDLE_SCOPE(thread);
    world_stop(thread);
    Handle first = thread->handle_top;
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        if (each->object != 0 && !each->is_virtual && object_get_ref(each->object, jdk.thread_name) != 0)
            handle_new(thread, each->object);
    }
    int32_t count = (int32_t)(thread->handle_top - first);
    world_resume(thread);
    Ref array = array_new(thread, class_array_of(jdk.thread_class), count);
    for (int32_t i = 0; array != 0 && i < count; i++)
        array_set_ref(array, i, first[i]);
    return array;
}

bool threads_prepare_snapshot(Thread *thread)
{
    thread_collect(thread);
    return threads_only_main_has_run();
}

void threads_finish_boot(Thread *thread)
{
    booted = true;
    thread->hash_seed = FIRST_HASH_SEED;
    signals_start();
    if (heap_begin_stress())
        heap_empty_buffer(&thread->buffer);
}

static bool has_shutdown_hooks(void)
{
    const Class *class = jdk.shutdown_class;
    if (class == NULL || !class_is_initialized(class))
        return false;
    Ref hooks = object_get_ref(class->mirror, jdk.shutdown_hooks);
    for (int32_t i = 0; i < array_length(hooks); i++) {
        if (ARRAY_ELEMENTS(Ref, hooks)[i] != 0)
            return true;
    }
    return false;
}

void threads_shut_down(Thread *thread)
{
    report_uncaught(thread);
    if (threads_only_main_has_run() && !has_shutdown_hooks()) { // so no code is left that could see it end
        OBSERVE(thread_ended, thread);
        TELL_AGENTS(thread_ended, thread);
        return;
    }
    end_object(thread);
    if (create_attached_object(thread, main_group, "DestroyJavaVM")) {
        TELL_AGENTS(thread_started, thread);
        threads_await_others(thread);
        call_static(thread, JDK_SHUT_DOWN, NULL);
    } else {
        threads_await_others(thread);
    }
    thread->exception = 0;
}
