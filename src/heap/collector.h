// How the runtime asks for a collection, and what it learns from one.
#pragma once

#include "heap/heap.h"

// How the runtime shows its roots. A cell may be shown twice, and may hold null.
typedef struct {
    void (*visit_cell)(Ref *cell, void *unused);
    // Keeps a RootSet alive. NULL in a minor collection, where none dies.
    void (*visit_set)(RootSet *set);
} RootVisitor;

typedef void RootFinder(const RootVisitor *visitor);

// Zeroed memory in the nursery or, if it is large, in the old space. NULL if that needs a collection.
void *heap_allocate(AllocationBuffer *buffer, size_t size);

// Whether that much more may go into the old space before a full collection is due.
bool heap_has_old_room(size_t size);

// These four need every other thread stopped, and every AllocationBuffer emptied.
// Collects as little as will make room. NULL if the limit leaves none.
void *heap_collect_and_allocate(RootFinder *find_roots, size_t size);
// Makes a full collection. False if the limit leaves no room for that much, even without soft references.
bool heap_collect_for_old_room(RootFinder *find_roots, size_t size);
// After either has failed: fills the buffer with enough for the OutOfMemoryError and its stack trace.
void heap_lend_room_for_error(AllocationBuffer *buffer);
// A full collection, which also gives all spare memory back to the system.
void heap_collect_all(RootFinder *find_roots);

// The time of the last collection in milliseconds since the first, which soft references take as their
// timestamp.
int64_t heap_soft_clock(void);

// The references that collections have cleared, chained through `discovered`. Running threads call these.
Ref heap_take_pending_references(void);
// Bit (1 << kind) is set for each ShapeKind among them.
unsigned heap_pending_kinds(void);

// Shows each object of the old space, dead or alive, while every other thread is stopped.
void heap_visit_old_objects(void (*visit)(Ref object, void *context), void *context);
