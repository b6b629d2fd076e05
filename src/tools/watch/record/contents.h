// What the trace says that objects hold. A write by watched code is reported as it happens. What other code
// writes is found afterwards, by comparing objects with copies of what was last told of them. The caller
// holds the stream's lock, and is running. Nothing here collects.
#pragma once

#include "tools/watch/record/objects.h"

// The object's name, which lasts until the next collection. If it is new, contents_describe will tell of it.
const char *contents_name(Ref object);
// Tells of the objects that are new or have changed, and of what they lead to.
void contents_describe(void);

// Unwatched code was given the object, and may have written to it or to what it was made from.
void contents_refresh(Ref object);
// Unwatched code has run, and may have written anywhere. Every object is compared, for as long as that is
// cheap. Once a run has many objects and many such calls, it is done only at every so many of them.
void contents_refresh_all(void);
// Watched code has just read the field or element that is `offset` bytes into the object.
void contents_refresh_at(Ref object, size_t offset);
// A library call that was given `source` has returned or constructed `made`.
void contents_note_source(Ref made, Ref source);
// Tells that watched code has just written there. `field` is NULL for an array.
void contents_report_write(int64_t thread, Ref object, size_t offset, const Field *field);

// For objects_follow_collection, while records can still be found by their old addresses.
void contents_follow_collection(Shown *shown);
