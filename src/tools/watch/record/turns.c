// A thread that is outside watched code may be blocked, or may be just about to come back. To repeat a run
// exactly the two must be told apart without a clock, so where the VM does not know, the kernel is asked.
#include "tools/watch/record/turns.h"

#include "heap/lock.h"
#include "runtime/threads/park.h"
#include "tools/watch/events/memory.h"
#include "tools/watch/settings.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
    POLL_NANOSECONDS = 200 * 1000,
    IDLE_POLL_NANOSECONDS = 5 * NANOSECONDS_PER_MILLISECOND,
    // A thread that computes in the library for this long loses its turn, in case it is waiting busily.
    PATIENCE_NANOSECONDS = 2000 * NANOSECONDS_PER_MILLISECOND,
};

struct Turn {
    Thread *thread; // NULL once it has ended
    int os_id;      // only from then on
    uint32_t calls; // what it sleeps on
    int64_t steps_left;
    bool waiting;
    bool overdue;
    bool in_hook; // where it may sleep without being blocked, as at the stepper's prompt
};

static struct {
    Lock lock;
    LIST(Turn *) ring;
    Turn *current;
    Turn *keeper;    // the waiting thread that looks whether the current one has blocked
    uint64_t events; // steps and arrivals
    uint64_t events_seen;
    int knocking; // threads that may be asleep, or keep others so, for the watchers' own reasons
    int64_t seen_at;
} turns;

void turn_hold_all(void)
{
    __atomic_fetch_add(&turns.knocking, 1, __ATOMIC_SEQ_CST);
}

void turn_release_all(void)
{
    __atomic_fetch_sub(&turns.knocking, 1, __ATOMIC_SEQ_CST);
}

static void lock_from_program(void)
{
    turn_hold_all();
    lock_acquire(&turns.lock);
    turn_release_all();
}

Turn *turn_join(Thread *thread)
{
    Turn *turn = MEMORY_NEW(Turn, 1);
    *turn = (Turn){.thread = thread, .steps_left = watch_settings.quantum};
    lock_from_program();
    turns.events++;
    LIST_ADD(turns.ring) = turn;
    if (turns.current == NULL)
        turns.current = turn;
    lock_release(&turns.lock);
    return turn;
}

void turn_leave(Turn *turn)
{
    lock_acquire(&turns.lock);
    turn->os_id = turn->thread->os_id;
    turn->thread = NULL;
    turn->in_hook = false;
    lock_release(&turns.lock);
}

// Whether the thread is on its way to somewhere. One that has no OS thread yet is about to get it.
static bool is_busy(const Turn *turn)
{
    if (turn->waiting || turn->overdue || (turn->thread != NULL && thread_is_blocked(turn->thread)))
        return false;

    int id = turn->thread != NULL ? __atomic_load_n(&turn->thread->os_id, __ATOMIC_RELAXED) : turn->os_id;
    char text[128] = "";
    snprintf(text, sizeof text, "/proc/self/task/%d/stat", id);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return id == 0;
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    const char *name_end = length > 0 ? memrchr(text, ')', (size_t)length) : NULL;
    return (name_end != NULL && (name_end[2] == 'R' || name_end[2] == 'D')) ||
           __atomic_load_n(&turn->in_hook, __ATOMIC_SEQ_CST);
}

// A busy thread may yet wake a sleeping one, so only two quiet rounds in a row are proof.
static bool is_quiet(void)
{
    int64_t now = monotonic_nanoseconds();
    if (turns.events != turns.events_seen) {
        turns.events_seen = turns.events;
        turns.seen_at = now;
    }
    for (size_t i = 0; i < 2 * turns.ring.count; i++) {
        Turn *turn = turns.ring.items[i % turns.ring.count];
        if (!is_busy(turn))
            continue;
        if (now - turns.seen_at < PATIENCE_NANOSECONDS)
            return false;
        turn->overdue = true;
    }
    return __atomic_load_n(&turns.knocking, __ATOMIC_SEQ_CST) == 0;
}

static void wake(Turn *turn)
{
    turn->calls++;
    futex_wake(&turn->calls, 1);
}

// Those who wait for the others to settle need not wait for their next look.
static void wake_onlookers(void)
{
    if (turns.keeper != NULL && !turns.current->waiting)
        wake(turns.keeper);
    if (turns.current->waiting)
        wake(turns.current);
}

void turn_note_blocking(UNUSED Thread *thread)
{
    lock_from_program();
    wake_onlookers();
    lock_release(&turns.lock);
}

// To the next thread that waits, which may be the current one itself.
static void pass_on(void)
{
    size_t position = 0;
    while (turns.ring.items[position] != turns.current)
        position++;
    do
        position = (position + 1) % turns.ring.count;
    while (!turns.ring.items[position]->waiting);
    turns.current = turns.ring.items[position];
    turns.current->steps_left = watch_settings.quantum;
    wake(turns.current);
    for (size_t i = turns.ring.count; i-- > 0;) {
        if (turns.ring.items[i]->thread == NULL) {
            free(turns.ring.items[i]);
            LIST_REMOVE(turns.ring, i);
        }
    }
}

static void sleep_unlocked(Turn *turn, int64_t deadline)
{
    uint32_t calls = turn->calls;
    lock_release(&turns.lock);
    futex_wait(&turn->calls, calls, deadline);
    lock_acquire(&turns.lock);
}

static bool is_away(const Turn *turn)
{
    return !__atomic_load_n(&turn->in_hook, __ATOMIC_SEQ_CST);
}

static void wait_for_turn(Turn *turn)
{
    for (int polls = 0; turns.current != turn; polls++) {
        if (turns.keeper == NULL)
            turns.keeper = turn;
        int64_t pause = polls < 50 ? POLL_NANOSECONDS : IDLE_POLL_NANOSECONDS;
        if (turns.keeper == turn && is_away(turns.current) && is_quiet() && is_away(turns.current))
            pass_on();
        else
            sleep_unlocked(turn, turns.keeper == turn ? monotonic_nanoseconds() + pause : NO_DEADLINE);
    }
    if (turns.keeper != turn && turns.keeper != NULL)
        return;
    turns.keeper = NULL;
    for (size_t i = 0; turns.keeper == NULL && i < turns.ring.count; i++) {
        if (turns.ring.items[i]->waiting && turns.ring.items[i] != turn)
            wake(turns.keeper = turns.ring.items[i]);
    }
}

// With `settle`, first lets the threads that have been woken or started get as far as they can.
static void stand_in_line(Turn *turn, bool settle, bool pass)
{
    Thread *thread = turn->thread;
    thread_enter_safe(thread);
    lock_acquire(&turns.lock);
    turn->waiting = true;
    turn->overdue = false;
    turns.events++;
    if (turns.current != turn)
        wake_onlookers();
    while (settle && !is_quiet())
        sleep_unlocked(turn, monotonic_nanoseconds() + POLL_NANOSECONDS);
    if (pass && turns.current == turn)
        pass_on();
    wait_for_turn(turn);
    turn->waiting = false;
    lock_release(&turns.lock);
    thread_leave_safe(thread);
}

void turn_await(Turn *turn)
{
    __atomic_store_n(&turn->in_hook, true, __ATOMIC_SEQ_CST);
    stand_in_line(turn, false, false);
}

void turn_take_step(Turn *turn, bool may_race)
{
    if (turn->steps_left <= 0 || may_race)
        stand_in_line(turn, true, turn->steps_left <= 0);
    turn->steps_left--;
}

void turn_resume(Turn *turn)
{
    __atomic_store_n(&turn->in_hook, false, __ATOMIC_SEQ_CST);
}
