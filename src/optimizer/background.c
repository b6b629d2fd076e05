// The optimiser's thread and its queue. It is no Java thread: it holds no monitor and runs no Java code, so a
// program with one thread still needs no atomic instructions for its locks.
#include "optimizer/background.h"

#include "runtime/threads/safepoint.h"
#include "util/machine.h"
#include "util/memory/mapping.h"
#include "util/spin_lock.h"

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

enum { QUEUE_SIZE = 512, STACK_SIZE = 1 << 20 };
// Waking a thread costs the waker more than optimising a small method would, and requests come in bursts.
enum { NANOSECONDS_AWAKE = 200000 };

typedef struct {
    void (*work)(Method *method, int32_t place);
    Method *method;
    int32_t place;
    bool can_be_unloaded;
    uint64_t full_collections; // so far; only a full one unloads classes
} Request;

static enum { FORBIDDEN, ALLOWED, RUNNING } state;
static Request queue[QUEUE_SIZE];
static uint32_t added, taken; // the queue holds the requests between these
static uint32_t is_asleep;
static int adding_lock;
static bool (*spare_work)(void);
static void *fresh_pages[8]; // a request that is overwritten is only lost
static uint32_t pages_added, pages_taken;

static bool has_request(void)
{
    return __atomic_load_n(&added, __ATOMIC_SEQ_CST) != taken;
}

static bool has_page(void)
{
    return __atomic_load_n(&pages_added, __ATOMIC_SEQ_CST) != pages_taken;
}

static void wake(void)
{
    if (__atomic_exchange_n(&is_asleep, false, __ATOMIC_SEQ_CST))
        futex_wake(&is_asleep, 1);
}

// The system takes up to a millisecond to clear a huge page.
static void expect_page(void *page)
{
    uint32_t place = __atomic_fetch_add(&pages_added, 1, __ATOMIC_SEQ_CST) % COUNT_OF(fresh_pages);
    __atomic_store_n(&fresh_pages[place], page, __ATOMIC_RELAXED);
    wake();
}

static void touch_pages(void)
{
    while (has_page()) {
        void *page = __atomic_load_n(&fresh_pages[pages_taken++ % COUNT_OF(fresh_pages)], __ATOMIC_RELAXED);
        (void)madvise(page, 1, MADV_POPULATE_WRITE);
    }
}

static void wait_for_work(void)
{
    for (int64_t end = monotonic_nanoseconds() + NANOSECONDS_AWAKE; monotonic_nanoseconds() < end;
         spin_pause()) {
        if (has_request() || has_page())
            return;
    }
    __atomic_store_n(&is_asleep, true, __ATOMIC_SEQ_CST);
    if (!has_request() && !has_page())
        futex_wait(&is_asleep, true, NO_DEADLINE);
    __atomic_store_n(&is_asleep, false, __ATOMIC_SEQ_CST);
}

// The kinds of work take turns.
static void *serve(UNUSED void *nothing)
{
    for (;;) {
        touch_pages();
        bool (*work)(void) = __atomic_load_n(&spare_work, __ATOMIC_ACQUIRE);
        if (work == NULL || !work())
            wait_for_work();
        if (!has_request())
            continue;
        Request request = queue[taken % QUEUE_SIZE];
        __atomic_store_n(&taken, taken + 1, __ATOMIC_RELEASE);
        world_lock_aside();
        if (!request.can_be_unloaded || request.full_collections == heap_usage().full_count)
            request.work(request.method, request.place);
        world_unlock();
    }
    return NULL;
}

// Signals are for the program's threads.
static bool start_thread(void)
{
    if (machine_processor_share() < 2)
        return false;
    pthread_attr_t attributes;
    sigset_t all;
    sigfillset(&all);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_attr_setsigmask_np(&attributes, &all);
    pthread_t started;
    bool runs = pthread_create(&started, &attributes, serve, NULL) == 0;
    pthread_attr_destroy(&attributes);
    mapping_expect = runs ? expect_page : NULL;
    return runs;
}

void background_allow(bool (*work)(void))
{
    __atomic_store_n(&spare_work, work, __ATOMIC_RELEASE);
    if (state != RUNNING)
        state = work == NULL ? ALLOWED : start_thread() ? RUNNING : FORBIDDEN;
}

bool background_request(void (*work)(Method *method, int32_t place), Method *method, int32_t place)
{
    // A program that is over at once optimises a few small methods, and a thread would cost it more.
    enum { REFUSED_AT_FIRST = 32 };
    static int refused;
    spin_lock(&adding_lock);
    if (state == ALLOWED && ++refused > REFUSED_AT_FIRST)
        state = start_thread() ? RUNNING : FORBIDDEN;
    bool fits = state == RUNNING && added - __atomic_load_n(&taken, __ATOMIC_ACQUIRE) < QUEUE_SIZE;
    if (fits) {
        bool can_be_unloaded = !method->class->loader->roots.permanent;
        queue[added % QUEUE_SIZE] =
            (Request){work, method, place, can_be_unloaded, can_be_unloaded ? heap_usage().full_count : 0};
        __atomic_store_n(&added, added + 1, __ATOMIC_SEQ_CST);
    }
    spin_unlock(&adding_lock);
    if (fits)
        wake();
    return fits;
}
