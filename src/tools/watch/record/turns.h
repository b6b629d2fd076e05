// --quantum: watched threads take turns, in the order in which they were started. A turn ends after so many
// steps, or when its thread blocks.
#pragma once

#include "runtime/thread.h"

typedef struct Turn Turn;

// Gives the thread the last place. Never blocks or collects.
Turn *turn_join(Thread *thread);
// The thread has run its last Java code.
void turn_leave(Turn *turn);

// These are for the turn's own thread, without the stream's lock. Objects may move.
// Returns when it is this thread's turn.
void turn_await(Turn *turn);
// Before each step: passes the turn on if it is used up, and waits for the next. `may_race` says that the
// step may compete for a lock with threads that have just been woken.
void turn_take_step(Turn *turn, bool may_race);
// The thread goes back to the program, where it may block.
void turn_resume(Turn *turn);
// Between these two, no turn passes for want of progress. The caller may make threads wait that are not
// blocked.
void turn_hold_all(void);
void turn_release_all(void);
// For the observer.
void turn_note_blocking(Thread *thread);
