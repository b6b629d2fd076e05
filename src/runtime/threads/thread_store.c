// The memory, stacks and list of threads. It is all in the snapshot but for the stacks, which only the main
// thread has by then.
#include "runtime/threads/thread_store.h"

#include "heap/global_handle.h"
#include "heap/lock.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/park.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/signals.h"
#include "runtime/threads/stacks.h"
#include "runtime/threads/thread_list.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    DEFAULT_STACK_SIZE = 1 << 20,
    SMALLEST_STACK_SIZE = 128 << 10,
    LARGEST_STACK_SIZE = 1 << 30,
    STACK_SIZE_UNIT = 64 << 10,
    SPARE_STACKS = 64, // so many ended threads keep their stacks, for the next to start
};

VM_STATE static Thread *first_thread;
VM_STATE static Thread *last_thread;
VM_STATE static ThreadCounts counts;
VM_STATE static uint32_t listed, listed_ever; // bound virtual threads too
VM_STATE static uint32_t user_threads;        // those that are not daemons
static Thread *spare_with_stacks, *spare_without_stacks;
static size_t spare_stack_count;
static size_t default_stack_size = DEFAULT_STACK_SIZE;
static size_t main_c_stack_size;
static size_t threads_given_stacks;
static _Thread_local Thread *current_thread;

Thread *thread_current(void)
{
    return current_thread;
}

Thread *threads_first(void)
{
    return first_thread;
}

ThreadCounts threads_count(void)
{
    ThreadCounts all = counts;
    all.with_virtual = listed;
    return all;
}

void threads_reset_peak(void)
{
    counts.peak = counts.live;
}

bool threads_only_main_has_run(void)
{
    return threads_given_stacks == 1;
}

static size_t usable_stack_size(size_t asked)
{
    if (asked == 0)
        return default_stack_size;
    asked = asked < SMALLEST_STACK_SIZE ? SMALLEST_STACK_SIZE : asked;
    return asked > LARGEST_STACK_SIZE ? LARGEST_STACK_SIZE : align_up(asked, STACK_SIZE_UNIT);
}

static Thread *take_spare(size_t stack_size)
{
    bool with_stacks = spare_with_stacks != NULL && stack_size == default_stack_size;
    Thread **list = with_stacks ? &spare_with_stacks : &spare_without_stacks;
    Thread *thread = *list;
    if (thread == NULL)
        return &ARENA_NEW(&permanent_arena, ThreadRecord, 1)->thread;
    *list = thread->next;
    spare_stack_count -= with_stacks;
    return thread;
}

Thread *thread_add(bool daemon, bool is_virtual, size_t stack_size)
{
    const uint32_t golden_ratio = 0x9e3779b9;
    stack_size = usable_stack_size(stack_size);
    Thread *thread = take_spare(stack_size);
    listed_ever++;
    listed++;
    *thread = (Thread){.state = THREAD_SAFE,
                       .daemon = daemon,
                       .is_virtual = is_virtual,
                       .stack_size = stack_size,
                       .handle_start = thread->handle_start,
                       .handle_top = thread->handle_start,
                       .handle_end = thread->handle_end,
                       .first_frame = thread->first_frame,
                       .last_frame = thread->last_frame,
                       .stack_start = thread->stack_start,
                       .stack_end = thread->stack_end,
                       .hash_seed = listed_ever * golden_ratio | 1,
                       .previous = last_thread};
    thread_record(thread)->requests = 0;
    thread_reset_delays(thread);
    monitor_reset_locks(thread);
    *(last_thread != NULL ? &last_thread->next : &first_thread) = thread;
    last_thread = thread;
    if (!is_virtual) {
        counts.started++;
        counts.daemons += daemon;
        if (++counts.live > counts.peak)
            counts.peak = counts.live;
    }
    __atomic_fetch_add(&user_threads, !daemon, __ATOMIC_SEQ_CST);
    return thread;
}

bool thread_map_stacks(Thread *thread)
{
    bool mapped = stacks_map(thread);
    threads_given_stacks += mapped;
    return mapped;
}

static void keep_as_spare(Thread *thread)
{
    Thread **list = &spare_without_stacks;
    if (thread->handle_start != NULL && thread->stack_size == default_stack_size &&
        spare_stack_count < SPARE_STACKS) {
        stacks_trim(thread);
        spare_stack_count++;
        list = &spare_with_stacks;
    } else if (thread->handle_start != NULL) {
        stacks_unmap(thread);
    }
    thread->next = *list;
    *list = thread;
}

void thread_remove(Thread *thread)
{
    *(thread->previous != NULL ? &thread->previous->next : &first_thread) = thread->next;
    *(thread->next != NULL ? &thread->next->previous : &last_thread) = thread->previous;
    listed--;
    counts.live -= !thread->is_virtual;
    counts.daemons -= thread->daemon && !thread->is_virtual;
    if (thread->alone)
        world_set_alone(NULL);
    if (!thread->daemon && __atomic_sub_fetch(&user_threads, 1, __ATOMIC_SEQ_CST) == 1)
        futex_wake(&user_threads, 1);
    free(thread->agents);
    if (thread_record(thread)->thrown_in != NULL)
        global_handle_free(thread_record(thread)->thrown_in);
    thread_record(thread)->thrown_in = NULL;
    keep_as_spare(thread);
}

void threads_await_others(Thread *thread)
{
    thread_enter_safe(thread);
    for (uint32_t count = 0; (count = __atomic_load_n(&user_threads, __ATOMIC_SEQ_CST)) > 1;)
        futex_wait(&user_threads, count, NO_DEADLINE);
    thread_leave_safe(thread);
}

static bool create_os_thread(size_t c_stack_size, void *(*body)(void *argument), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, c_stack_size);
    pthread_t unused = 0;
    bool started = pthread_create(&unused, &attributes, body, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

bool thread_launch(Thread *thread, void *(*body)(void *thread))
{
    if (!thread_map_stacks(thread))
        return false;
    world_set_alone(NULL);
    return create_os_thread(stacks_c_size(thread->stack_size), body, thread);
}

void thread_bind(Thread *thread, size_t c_stack_left)
{
    current_thread = thread;
    if (thread == NULL)
        return;
    size_t reserve = c_stack_left / 2 < C_STACK_RESERVE ? c_stack_left / 2 : C_STACK_RESERVE;
    thread->c_stack_limit = (uintptr_t)__builtin_frame_address(0) - c_stack_left + reserve;
    thread->os_id = gettid();
}

// The arguments and the environment may take a quarter of the first stack.
static size_t first_c_stack_left(void)
{
    struct rlimit limit = {.rlim_cur = DEFAULT_STACK_SIZE};
    getrlimit(RLIMIT_STACK, &limit);
    return (limit.rlim_cur < LARGEST_STACK_SIZE ? limit.rlim_cur : LARGEST_STACK_SIZE) / 4 * 3;
}

void threads_run_main(size_t stack_size, void *(*body)(void *argument), void *argument)
{
    safepoints_start(); // takes milliseconds once there is a second OS thread
    stacks_start();
    default_stack_size = usable_stack_size(stack_size);
    main_c_stack_size = stacks_c_size(default_stack_size);
    size_t left = first_c_stack_left();
    if (main_c_stack_size > left && create_os_thread(main_c_stack_size, body, argument)) {
        for (;;)
            pause();
    }
    main_c_stack_size = main_c_stack_size < left ? main_c_stack_size : left;
    body(argument);
    abort();
}

Thread *threads_start(void)
{
    Thread *thread = first_thread != NULL ? first_thread : thread_add(false, false, 0);
    for (Thread *each = thread; each != NULL; each = each->next) // a snapshot has its dormant helpers too
        each->stack_size = default_stack_size;
    thread->handle_start = NULL;
    thread_record(thread)->range_size = 0;
    thread->state = THREAD_RUNNING;
    monitor_reset_locks(thread);
    if (!thread_map_stacks(thread))
        vm_give_up("there is no room for a stack of %zu bytes", default_stack_size);
    // A program that embeds the VM, as a fuzz target does, boots it without threads_run_main.
    thread_bind(thread, main_c_stack_size != 0 ? main_c_stack_size : first_c_stack_left());
    world_set_alone(thread);
    signals_report_faults();
    return thread;
}
