// A hash table from pointers (symbols, usually) to pointers, kept in an arena. A zeroed Table is empty.
// Readers need no lock; writers must exclude each other.
#pragma once

#include "util/arena.h"

typedef struct {
    struct TableSlots *slots;
} Table;

// NULL if absent.
void *table_get(const Table *table, const void *key);
void table_put(Table *table, Arena *arena, const void *key, void *value);
// Iterates: start `*position` at 0. Skips NULL values.
bool table_next(const Table *table, size_t *position, const void **key, void **value);
