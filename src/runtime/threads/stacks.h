// The stacks of a thread: its handles, its Java frames, their slots, and the C stack.
//
// Their sizes are generous, since a page costs nothing until it is touched. But `ulimit -v` and `-d` count
// every page that is mapped. Under such a limit all but the last start small and grow, and the C stack is
// lean.
#pragma once

#include "runtime/thread.h"

// For a call that has met the end of a stack: makes `frame` lie below `last_frame`, and `end` within
// `stack_end`, if the stacks may grow so far. On false they have overflowed. Never collects or throws.
bool stacks_grow(Thread *thread, const Frame *frame, const Slot *end);
// Makes room for that many more handles, and some to spare. On false there is none. Never collects or throws.
bool stacks_reserve_handles(Thread *thread, size_t count);
// For handle_new, at `handle_end`. Gives up if there is no room.
void stacks_add_handles(Thread *thread);

// The rest is for thread_store.c.
// Once, before any thread has stacks.
void stacks_start(void);
// Maps all but the C stack for the thread's `stack_size`, unless it has them, and empties them. Needs the
// world's lock. False if the system has no room.
bool stacks_map(Thread *thread);
void stacks_unmap(Thread *thread);
// Gives the pages of a deep Java stack back to the system.
void stacks_trim(const Thread *thread);
// How large a C stack suits that -Xss.
size_t stacks_c_size(size_t stack_size);

enum { C_STACK_RESERVE = 256 << 10 }; // for throwing StackOverflowError, and for foreign code
