// The start-up snapshot: a booted VM, kept in the user's cache and mapped by later runs. See docs/startup.md.
//
// A snapshot is made by a neutral boot, which is told nothing of the run that makes it. That run and every
// later one then adapt it. Whatever goes wrong with the cache, nothing is reported, and the VM boots as
// usual.
#pragma once

#include "runtime/thread.h"
#include "util/string_list.h"

typedef enum {
    SNAPSHOT_UNAVAILABLE, // boot with the run's own properties
    SNAPSHOT_RESTORED,    // call snapshot_adapt
    SNAPSHOT_WANTED,      // boot with snapshot_neutral_properties; call snapshot_save, and snapshot_adapt
} SnapshotStatus;

// Whether the boot would act on one of these "key=value" properties, in a way that no snapshot provides for.
bool snapshot_is_ruled_out_by(const StringList *properties);
// An empty class path stands for the working folder, except beside a main module.
bool snapshot_has_class_path(const StringList *properties);

// After heap_start, and before anything is allocated in the heap or in an arena. `variant` describes the
// options that shape the booted VM. A large program touches so much of the snapshot that it gets a copy in
// huge pages, which costs less than the faults of a mapping.
SnapshotStatus snapshot_open(const char *java_home, const char *variant, const StringList *properties,
                             bool is_large);

StringList snapshot_neutral_properties(Arena *arena, const StringList *properties);
// The boot is complete, and the thread has no frames.
void snapshot_save(Thread *thread, bool with_common_code);
// Before saving: runs the code that snapshot_adapt will, to no effect, so that no later run has to link it.
bool snapshot_rehearse(Thread *thread);
// Tells the JDK what is particular to this run. May throw.
bool snapshot_adapt(Thread *thread, const StringList *properties);
