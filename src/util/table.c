// Open addressing. A key never leaves its slot, and an outgrown array stays in the arena for its readers.
#include "util/table.h"

#include "util/hash.h"

typedef struct {
    const void *key;
    void *value;
} Entry;

typedef struct TableSlots {
    size_t mask;
    size_t count;
    Entry entries[];
} TableSlots;

// The entry that has the key, or the empty one where it would go.
static inline Entry *probe(TableSlots *slots, const void *key, const void **found)
{
    for (size_t i = hash_mix(0, (uintptr_t)key);; i++) {
        Entry *entry = &slots->entries[i & slots->mask];
        *found = __atomic_load_n(&entry->key, __ATOMIC_ACQUIRE);
        if (*found == key || *found == NULL)
            return entry;
    }
}

void *table_get(const Table *table, const void *key)
{
    TableSlots *slots = __atomic_load_n(&table->slots, __ATOMIC_ACQUIRE);
    if (slots == NULL)
        return NULL;
    const void *found;
    Entry *entry = probe(slots, key, &found);
    return found != NULL ? __atomic_load_n(&entry->value, __ATOMIC_ACQUIRE) : NULL;
}

static void put(TableSlots *slots, const void *key, void *value)
{
    const void *found;
    Entry *entry = probe(slots, key, &found);
    __atomic_store_n(&entry->value, value, __ATOMIC_RELEASE);
    if (found == NULL) {
        __atomic_store_n(&entry->key, key, __ATOMIC_RELEASE);
        slots->count++;
    }
}

// Keys whose value is NULL are left behind.
static void rebuild(Table *table, Arena *arena)
{
    const void *key;
    void *value;
    size_t live = 0;
    for (size_t position = 0; table_next(table, &position, &key, &value);)
        live++;
    size_t capacity = 8;
    while (capacity < 2 * (live + 1))
        capacity *= 2;
    TableSlots *slots = arena_allocate(arena, sizeof *slots + capacity * sizeof(Entry));
    slots->mask = capacity - 1;
    for (size_t position = 0; table_next(table, &position, &key, &value);)
        put(slots, key, value);
    __atomic_store_n(&table->slots, slots, __ATOMIC_RELEASE);
}

void table_put(Table *table, Arena *arena, const void *key, void *value)
{
    if (table->slots == NULL || table->slots->count > table->slots->mask / 4 * 3)
        rebuild(table, arena);
    put(table->slots, key, value);
}

bool table_next(const Table *table, size_t *position, const void **key, void **value)
{
    TableSlots *slots = __atomic_load_n(&table->slots, __ATOMIC_ACQUIRE);
    while (slots != NULL && *position <= slots->mask) {
        Entry *entry = &slots->entries[(*position)++];
        *key = __atomic_load_n(&entry->key, __ATOMIC_ACQUIRE);
        *value = __atomic_load_n(&entry->value, __ATOMIC_ACQUIRE);
        if (*key != NULL && *value != NULL)
            return true;
    }
    return false;
}
