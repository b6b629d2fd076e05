// The members of the JDK's usual lists, sets, queues and maps, read from their private fields. No Java code
// runs, and nothing collects. The caller holds the stream's lock.
#pragma once

#include "runtime/object.h"
#include "tools/watch/events/event.h"

typedef struct {
    int64_t size; // how many members there are in all
    size_t count; // of `items`
    // The first members, in the order of an iterator where that is specified. A map has a key and a value for
    // each.
    Ref items[2 * SHOWN_ELEMENTS];
} Members;

// "list", "set", "queue" or "map". NULL if the object is no collection, or none whose fields are known.
const char *collection_shape(Ref object);
// For an object that has a shape.
void collection_read(Ref object, Members *members);
// Whether looking a key up may change the order of its members, as it does in a LinkedHashMap used as a
// cache.
bool collection_may_reorder(Ref object);
