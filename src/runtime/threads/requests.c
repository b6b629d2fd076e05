// Asynchronous exceptions (JLS 11.1.3), and suspended threads.
#include "runtime/threads/requests.h"

#include "heap/global_handle.h"
#include "runtime/exception.h"
#include "runtime/handle.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "runtime/threads/park.h"
#include "runtime/threads/thread_store.h"
#include "util/list.h"
#include "util/memory/mapping.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ASKED_TO_THROW = 1, ASKED_TO_SUSPEND = 2, TOUCHED_LOST_PAGE = 4 };

// The pages of files that zeros stand in for, until this thread throws.
static _Thread_local LIST(char *) covered_pages;

static void ask(Thread *target, uint32_t request)
{
    __atomic_fetch_or(&thread_record(target)->requests, request, __ATOMIC_SEQ_CST);
    __atomic_store_n(&target->stack_limit, 0, __ATOMIC_SEQ_CST);
}

// Returns whether it had been asked.
static bool withdraw(Thread *target, uint32_t request)
{
    return __atomic_fetch_and(&thread_record(target)->requests, ~request, __ATOMIC_SEQ_CST) & request;
}

// Until the world resumes, the Thread that this returns stays that object's.
static Thread *stop_world_for(Thread *thread, Ref target)
{
    HANDLE_SCOPE(thread);
    Handle kept = handle_new(thread, target);
    world_stop(thread);
    return thread_of_object(*kept);
}

// The interrupt ends a sleep or a wait.
void thread_ask_to_throw(Thread *thread, Ref target, Ref throwable)
{
    HANDLE_SCOPE(thread);
    Handle kept = handle_new(thread, throwable);
    Thread *other = stop_world_for(thread, target);
    if (other != NULL) {
        ThreadRecord *record = thread_record(other);
        if (record->thrown_in != NULL)
            global_handle_free(record->thrown_in);
        record->thrown_in = global_handle_new(*kept);
        ask(other, ASKED_TO_THROW);
        OBJECT_FIELD(uint8_t, other->object, jdk.thread_interrupted) = true;
        thread_wake(other);
    }
    world_resume(thread);
}

void thread_ask_to_suspend(Thread *thread, Ref target)
{
    Thread *other = stop_world_for(thread, target);
    if (other != NULL)
        ask(other, ASKED_TO_SUSPEND);
    world_resume(thread);
    if (other == thread)
        thread_heed_requests(thread);
}

void thread_resume(Thread *thread, Ref target)
{
    Thread *other = stop_world_for(thread, target);
    if (other != NULL && withdraw(other, ASKED_TO_SUSPEND))
        thread_wake(other);
    world_resume(thread);
}

bool thread_is_suspended(const Thread *thread)
{
    return __atomic_load_n(&thread_record((Thread *)thread)->requests, __ATOMIC_SEQ_CST) & ASKED_TO_SUSPEND;
}

void thread_await_resume(Thread *thread)
{
    while (UNLIKELY(thread_is_suspended(thread)))
        thread_block(thread, NO_DEADLINE);
}

// Where a file's page waits while it is covered: far below all that the system maps. Neighbours stay
// neighbours, so a long run of them is still one mapping.
static char *hiding_place(char *page)
{
    return page - ((uintptr_t)1 << (61 - __builtin_clzl((uintptr_t)page)));
}

static bool move_page(char *from, char *to, int flags)
{
    size_t size = (size_t)getpagesize();
    return mremap(from, size, size, MREMAP_MAYMOVE | MREMAP_FIXED | flags, to) == to;
}

// C cannot skip the instruction that faulted, so it is given something to touch. The fault comes from a load
// or a store of the thread's own, never from within malloc, so the list may grow here.
bool thread_survive_bus_error(Thread *thread, void *address)
{
    size_t size = (size_t)getpagesize();
    char *page = (char *)address - (uintptr_t)address % size;
    char *hidden = hiding_place(page);
    if (mapping_try(hidden, size)) {
        // The first way leaves no gap for another thread to fall into, but needs Linux 5.13.
        if ((!move_page(page, hidden, MREMAP_DONTUNMAP) && !move_page(page, hidden, 0)) ||
            mmap(page, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != page)
            return false;
        LIST_ADD(covered_pages) = page;
    } else if (errno != EEXIST) { // which means that another thread is covering it
        return false;
    }
    ask(thread, TOUCHED_LOST_PAGE);
    return true;
}

// The file may grow again, and until then each access must throw.
static void uncover_pages(void)
{
    for (size_t i = 0; i < covered_pages.count; i++)
        move_page(hiding_place(covered_pages.items[i]), covered_pages.items[i], 0);
    LIST_FREE(covered_pages);
}

bool thread_has_requests(Thread *thread)
{
    return __atomic_load_n(&thread_record(thread)->requests, __ATOMIC_SEQ_CST) != 0;
}

bool thread_heed_requests(Thread *thread)
{
    ThreadRecord *record = thread_record(thread);
    safepoint_poll(thread);
    if (LIKELY(!thread_has_requests(thread)))
        return true;
    thread_await_resume(thread);
    if (withdraw(thread, TOUCHED_LOST_PAGE)) {
        uncover_pages();
        return throw_new(thread, "java/lang/InternalError",
                         "a fault occurred in a recent unsafe memory access operation");
    }
    if (!withdraw(thread, ASKED_TO_THROW))
        return true;
    thread->exception = *record->thrown_in;
    global_handle_free(record->thrown_in);
    record->thrown_in = NULL;
    return false;
}
