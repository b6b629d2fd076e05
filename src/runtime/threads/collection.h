// What ties the collector to the threads. thread_allocate and thread_collect are declared in thread.h.
#pragma once

#include "runtime/frame.h"

// The launcher fills these in.
typedef struct {
    bool ignores_requests; // -XX:+DisableExplicitGC, which Runtime.gc heeds
    // What to do when the heap first runs out.
    void (*examine)(Thread *thread, const char *message); // writes a heap dump; or NULL
    const char *commands;                                 // -XX:OnOutOfMemoryError, or NULL
    bool exits;                                           // -XX:+ExitOnOutOfMemoryError, through `halt`
    bool crashes;                                         // -XX:+CrashOnOutOfMemoryError
    void (*halt)(int status);
} CollectionOptions;

extern CollectionOptions collection_options;

// A thread that gets a thread_wake after each collection, or NULL.
extern Thread *collection_listener;

// Before heap_allocate_old: makes a full collection if one is due. Throws OutOfMemoryError if `size` bytes
// would not fit even then.
bool thread_make_room(Thread *thread, size_t size);
// Throws OutOfMemoryError for an object that the heap cannot hold, after doing what the options ask.
bool collection_fail(Thread *thread, const char *message);

// Makes a full collection, and leaves the world stopped: heap_visit_old_objects then shows all that is alive,
// and nothing else. Call world_resume.
void collection_stop_with_all_old(Thread *thread);
// Shows every root of a thread that is stopped.
void collection_visit_thread(Thread *thread, const FrameVisitor *visitor);

// Whether collections have left references that the Reference Handler has yet to take. Objects may move.
bool collection_has_references(Thread *thread);
// Blocks until collections have left references for the Reference Handler.
void collection_await_references(Thread *thread);
