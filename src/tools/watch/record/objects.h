// The objects that watched code has met: their numbers, which survive collections, and what the trace has
// said of their contents. A class's static fields count as the contents of its java.lang.Class. The caller
// holds the stream's lock, and is running. Nothing here collects.
#pragma once

#include "runtime/thread.h"

// Call it whenever objects may have moved, before anything else here. Tells of those that have died.
void objects_follow_collection(void);

// A record takes more memory than a small object does, so the heap may fill too slowly to bound them. True if
// it is time for a collection, to learn which are dead.
bool objects_are_crowded(void);

// Point#1, int[3]#2, Race.class. It lasts until the next collection.
const char *objects_name(Ref object);
// Tells of the objects that have been named since the last call, and of what they lead to.
void objects_describe(void);

// Unwatched code may have written to the object: tells of it again if it has changed.
void objects_refresh(Ref object);
// The same, but only looks at the field or element that is `offset` bytes in.
void objects_refresh_at(Ref object, size_t offset);
// Tells that watched code has just written there. `field` is NULL for an array.
void objects_report_write(int64_t thread, Ref object, size_t offset, const Field *field);
