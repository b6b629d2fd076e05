// What a thread is asked to do at its next call or loop: throw an exception that is not of its own making, or
// stand still. Asking zeroes its `stack_limit`, as a safepoint does, so a thread that is asked nothing pays
// nothing.
#pragma once

#include "runtime/thread.h"

// What Java code calls when it finds `stack_limit` zeroed: safepoint_poll, and then whatever has been asked.
// On false an exception is pending. Objects may move.
bool thread_heed_requests(Thread *thread);

// Whether that would find anything to do besides the poll.
bool thread_has_requests(Thread *thread);

// Thread.stop, suspend and resume, which JDK 17 still has. `target` is a java.lang.Thread, and nothing
// happens unless it is alive. Objects may move.
void thread_ask_to_throw(Thread *thread, Ref target, Ref throwable);
void thread_ask_to_suspend(Thread *thread, Ref target);
void thread_resume(Thread *thread, Ref target);
bool thread_is_suspended(const Thread *thread);
// Stands still for as long as the thread is suspended. Objects may move.
void thread_await_resume(Thread *thread);

// For the handler of SIGBUS: the running thread has touched a mapped file past its end. Lets that access
// finish on a page of zeros, and asks the thread to throw InternalError. False if that cannot be done.
bool thread_survive_bus_error(Thread *thread, void *address);
