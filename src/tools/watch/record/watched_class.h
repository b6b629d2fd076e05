// What the recorder keeps for each class that it has met. The caller holds the stream's lock. Nothing here
// collects.
#pragma once

#include "heap/global_handle.h"
#include "runtime/class.h"
#include "tools/watch/events/listing.h"
#include "util/buffer.h"
#include "util/list.h"

// A field that an object shows.
typedef struct {
    const char *name;
    uint32_t offset;
    char type;
} ShownField;

typedef LIST(ShownField) ShownFields;

typedef struct {
    const ListedMethod *listed; // NULL if the method is not watched
    uint16_t *position_at;      // by pc: where the instruction is in `listed`
    uint64_t *counts;           // by position: how often it has run
    uint64_t calls;
} WatchedMethod;

// Never freed, so that a profile outlasts the classes in it.
typedef struct {
    GlobalHandle mirror; // weak: once it is null, another class may have the same address
    const char *name;    // Point, int[]
    ShownFields fields, statics;
    bool has_own_fields;    // some of `fields` are declared by the user's classes or by watched ones
    const Listing *listing; // the rest is NULL until one of its methods is entered
    WatchedMethod *methods; // beside the class's own
    bool *reported;         // by pool index: the trace has told of its resolution
} WatchedClass;

WatchedClass *watched_class(const Class *class);
// Makes the listing, and what goes with it.
void watched_class_list(WatchedClass *watched, const Class *class);

// These append safe text.
void append_safe(Buffer *out, const char *text);
// Point, int[]
void append_class_name(Buffer *out, const char *name);
// java.util.ArrayList
void append_full_class_name(Buffer *out, const char *name);
// Fact.fact(int)
void append_method_title(Buffer *out, const Method *method);
