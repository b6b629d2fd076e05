// What the minor and the full collection share: the roots that this folder keeps, and weak references.
#pragma once

#include "heap/collector.h"
#include "heap/object_cells.h"

// A collection in progress. A minor one takes every old object to have been reached.
typedef struct {
    bool (*is_reached)(Ref ref);
    // Each reaches the object that the cell holds, and sees to it that the cell follows when that moves.
    CellVisitor *reach_field;
    CellVisitor *reach_root;
    // Reaches all that the objects reached so far lead to.
    void (*drain)(void);
} Tracer;

// minor.c. Returns its cost, as a number of bytes copied would.
size_t collect_minor(RootFinder *find_roots, size_t survivor_capacity);
// mark.c and compact.c. A soft reference that has not been used since `soft_cutoff` is treated as weak.
void collect_full(RootFinder *find_roots, int64_t soft_cutoff);

// references.c
void references_begin(const Tracer *tracer, int64_t soft_cutoff);
// Called once for a Reference, before its cells are visited. It may hide the referent until
// references_finish.
void reference_discover(Object *reference);
// Follows the drain of the strong roots. Also clears the weak global handles.
void references_finish(const Tracer *tracer, bool young_only);

// global_handle.c
void global_handles_reach_strong(const Tracer *tracer, bool young_only);
void global_handles_clear_weak(const Tracer *tracer, bool young_only);

// root_set.c
void root_sets_reach_young(const Tracer *tracer);
// These four, in this order, serve a full collection.
void root_sets_mark_permanent(void);
void root_set_mark(RootSet *set);
// Reaches the cells of the sets marked since the last call. False if there were none.
bool root_sets_reach_marked(const Tracer *tracer);
void root_sets_sweep(void);
