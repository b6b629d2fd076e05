// The one stream of events, and its way to the trace and the stepper. One lock orders it, and guards all of
// the recorder's state.
#pragma once

#include "runtime/thread.h"
#include "tools/watch/events/event.h"

// Opens the trace, if there is one. On false it has said why.
bool stream_open(void);
bool stream_writes_to(const char *path);
void stream_start(void);

// Objects may move. The holder may lock again, and one unlock undoes all.
void stream_lock(Thread *thread);
// The same, for a caller that is not a running Java thread.
void stream_lock_from_outside(void);
void stream_unlock(void);
// For callers that may not wait for the lock: the event is sent before the next that is emitted.
void stream_post(const Event *event);

// Whether anything is still listening.
bool stream_wants_events(void);

// The rest need the lock.
void stream_emit(const Event *event);
// Makes what has been emitted visible. Call it only between steps.
void stream_flush(void);
// The thread is about to run an instruction; 0 if it is elsewhere. False if the user has quit the stepper. It
// may block, so the caller is safe.
bool stream_pause(int64_t thread);
// Ends the trace, and lets the stepper look at the end. False if the trace could not be written.
bool stream_close(int64_t steps, const char *reason, int status);
