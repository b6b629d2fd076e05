// The list of the classes that a program loaded from jars and from the JDK's image, in order, kept from one
// run to the next. It is only a hint: whatever it says, no harm is done.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *origin; // the name of a module of the image, or the URL of a jar
    const char *name;
} Reading;

// Reads the list of the last run, and says whether there is one. Only large programs have one.
bool reading_list_open(uint32_t program);
// What was saved with that list, for whatever else wants to remember something of a run. It lasts for ever.
const void *reading_list_notes(size_t *size);
// The next class of that list, for one thread alone. False at the end, and while it is far ahead of the run.
bool reading_list_next(Reading *reading);

// Any thread notes here a class of this run, with the length of its file, and whether it had been read ahead.
void reading_list_add(Reading reading, size_t length, bool was_ready);
// Writes this run's list, if it will serve much better than the last.
void reading_list_save(uint32_t program, const void *notes, size_t notes_size);
