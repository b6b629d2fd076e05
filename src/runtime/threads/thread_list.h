// The life of threads, from the first one to the end of the program, and the list of those alive.
#pragma once

#include "runtime/thread.h"

// Runs `body`, which ends the process, on a C stack that suits `stack_size`, which is -Xss or 0: on the first
// OS thread if its stack is large enough, and else on a new one.
_Noreturn void threads_run_main(size_t stack_size, void *(*body)(void *argument), void *argument);

// Within that, makes the calling OS thread the main thread, running. Once in each process, after heap_start
// and after any snapshot is restored, in which case it is the same Thread with the same object.
Thread *threads_start(void);

// Steps 2 and 3 of the boot: makes the system and main groups and the main thread's java.lang.Thread.
bool thread_create_main_object(Thread *thread);

// Collects, so that nothing but VM_STATE, the arenas and heap_regions() describes the heap and the threads.
// False if a second OS thread has been started, which no snapshot can hold. The thread has no frames or
// handles.
bool threads_prepare_snapshot(Thread *thread);

// Once in each process, after the snapshot is written or restored and before the program's code runs. From
// here on the JDK's helper threads start when they have work, signals are handled, and -Xgcstress is in
// force.
void threads_finish_boot(Thread *thread);

// Ends the main thread as any thread ends, reporting its pending exception if it has one; waits for the other
// non-daemon threads; and runs the shutdown hooks. The caller then exits, as a running thread.
void threads_shut_down(Thread *thread);

// For JNI: makes the calling OS thread a running Java thread, or returns NULL. `name` may be NULL; `group` is
// NULL for the main group, or the address of a root.
Thread *thread_attach(const char *name, const Ref *group, bool daemon);
// The same, for a daemon of the VM's own.
Thread *thread_attach_system(const char *name);
// The ThreadGroup of such threads, which is above all others.
Ref threads_system_group(void);
// Ends a running thread with no frames, and frees it.
void thread_detach(Thread *thread);

// Thread.start0. May throw OutOfMemoryError.
bool thread_start(Thread *thread, Ref object);

// With the world's lock: starts the helper threads that references of these kinds need (see
// heap_pending_kinds).
void threads_wake_helpers(unsigned pending_kinds);

// Walks the threads while the world is stopped. One that is being attached has a null `object`.
//
//     for (Thread *each = threads_first(); each != NULL; each = each->next)
Thread *threads_first(void);
// A Thread[] of the platform threads alive. Collects, and returns null with an exception pending.
Ref threads_as_array(Thread *thread);
// NULL unless that java.lang.Thread is alive. It stays that object's only while the world is stopped.
Thread *thread_of_object(Ref object);

// Of platform threads.
typedef struct {
    uint32_t live, daemons, peak;
    uint32_t with_virtual; // alive, of either kind
    uint64_t started;
} ThreadCounts;

ThreadCounts threads_count(void);
void threads_reset_peak(void);
