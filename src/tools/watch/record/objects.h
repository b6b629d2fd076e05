// The objects that watched code has met: their names, which survive collections. A class's static fields
// count as the contents of its java.lang.Class. The caller holds the stream's lock, and is running. Nothing
// here collects.
#pragma once

#include "tools/watch/record/watched_class.h"

typedef struct Shown {
    GlobalHandle handle; // weak
    Ref address;         // as of the latest collection
    int64_t id;          // negative for a class; 0 for a string that needs no number
    char *name;
    bool lacks_text; // a string whose constructor has yet to run

    // The rest belongs to contents.c.
    struct Shown *source; // the object that a library call made it from, as a list makes its iterator
    const ShownField *fields;
    const char *shape; // of a collection
    char element_type; // of an array or a collection; 0 if it has fields instead
    char *told_cells;  // a copy of its contents as they were last told; NULL until it has been opened
    size_t told_count;
    int64_t told_length;
    bool told, queued;
    bool has_strays; // elements past those in `told_cells` have been told
} Shown;

typedef LIST(Shown *) ShownList;

// In the order in which they were met.
extern ShownList all_objects;

// Call it whenever objects may have moved, before anything else here. Tells of those that have died.
void objects_follow_collection(void);

// A record takes more memory than a small object does, so the heap may fill too slowly to bound them. True if
// it is time for a collection, to learn which are dead.
bool objects_are_crowded(void);

// The object's record, which lasts until the next collection. Its name is Point#1, int[3]#2, Race.class or
// "hi". No two objects have the same name, so a second string with the same text is "hi"#7.
Shown *objects_find(Ref object);
// NULL if watched code has not met the object.
Shown *objects_peek(Ref object);
