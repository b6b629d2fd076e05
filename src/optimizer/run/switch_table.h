// The tables of the switch operations.
#pragma once

#include "util/address_space.h"

// After `count` targets comes the default one; then, for a search, the keys in order.
typedef struct {
    int32_t lowest_key;
    uint32_t count;
    Narrow targets[];
} SwitchTable;

static inline Narrow switch_by_index(const SwitchTable *table, int32_t key)
{
    uint32_t index = key - table->lowest_key;
    return table->targets[index < table->count ? index : table->count];
}

static inline Narrow switch_by_search(const SwitchTable *table, int32_t key)
{
    const int32_t *keys = (const int32_t *)&table->targets[table->count + 1];
    uint32_t index = 0;
    for (uint32_t count = table->count; count > 1; count -= count / 2)
        index += keys[index + count / 2] <= key ? count / 2 : 0;
    return table->targets[keys[index] == key ? index : table->count];
}
