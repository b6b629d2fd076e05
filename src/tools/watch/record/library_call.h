// What a call into unwatched code may have changed. The frame's instruction is the call, and the caller holds
// the stream's lock.
#pragma once

#include "tools/watch/record/recorder.h"

// The call has come back, or has called back: finds the objects that are no longer as they were told.
void library_call_refresh(const Thread *thread, const WatchedFrame *frame);
// The call has returned. What it made may be a way to change what it was given, as an iterator or a view is.
void library_call_note_result(const WatchedFrame *frame);
