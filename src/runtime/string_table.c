// The interned strings. The table holds them weakly, and drops the dead ones whenever it fills.
#include "heap/global_handle.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "util/hash.h"

#include <string.h>

enum { MIN_CAPACITY = 4096 };

typedef struct {
    uint32_t hash;
    Narrow string; // a weak GlobalHandle; 0 in a free entry
} Entry;

static VM_STATE struct {
    Arena arena; // holds only the entries, so that outgrown ones are given back
    Entry *entries;
    uint32_t capacity;
    uint32_t count;
    Lock lock;
} interned;

static Ref string_of(Entry entry)
{
    return *(const Ref *)widen(entry.string);
}

static uint32_t hash_of(Ref string)
{
    Ref value = object_get_ref(string, STRING_VALUE_OFFSET);
    const uint8_t *bytes = ARRAY_ELEMENTS(uint8_t, value);
    return hash_bytes(bytes, (size_t)array_length(value));
}

static bool are_equal(Ref first, Ref second)
{
    Ref first_value = object_get_ref(first, STRING_VALUE_OFFSET);
    Ref second_value = object_get_ref(second, STRING_VALUE_OFFSET);
    return OBJECT_FIELD(uint8_t, first, STRING_CODER_OFFSET) ==
               OBJECT_FIELD(uint8_t, second, STRING_CODER_OFFSET) &&
           array_length(first_value) == array_length(second_value) &&
           memcmp(ARRAY_ELEMENTS(char, first_value), ARRAY_ELEMENTS(char, second_value),
                  (size_t)array_length(first_value)) == 0;
}

static void rebuild(void)
{
    uint32_t alive = 0;
    for (uint32_t i = 0; i < interned.capacity; i++)
        alive += interned.entries[i].string != 0 && string_of(interned.entries[i]) != 0;
    uint32_t capacity = MIN_CAPACITY;
    while (capacity < 2 * alive)
        capacity *= 2;

    Arena arena = {0};
    Entry *entries = ARENA_NEW(&arena, Entry, capacity);
    for (uint32_t i = 0; i < interned.capacity; i++) {
        Entry entry = interned.entries[i];
        if (entry.string == 0)
            continue;
        if (string_of(entry) == 0) {
            global_handle_free(widen(entry.string));
            continue;
        }
        uint32_t place = entry.hash & (capacity - 1);
        while (entries[place].string != 0)
            place = (place + 1) & (capacity - 1);
        entries[place] = entry;
    }
    arena_release(&interned.arena);
    interned.arena = arena;
    interned.entries = entries;
    interned.capacity = capacity;
    interned.count = alive;
}

static Entry *find_entry(Ref string, uint32_t hash)
{
    for (uint32_t place = hash;; place++) {
        Entry *entry = &interned.entries[place & (interned.capacity - 1)];
        if (entry->string == 0 ||
            (entry->hash == hash && string_of(*entry) != 0 && are_equal(string_of(*entry), string)))
            return entry;
    }
}

Ref string_intern(UNUSED Thread *thread, Ref string)
{
    uint32_t hash = hash_of(string);
    lock_acquire(&interned.lock);
    if (interned.count >= interned.capacity / 4 * 3)
        rebuild();
    Entry *entry = find_entry(string, hash);
    if (entry->string == 0) {
        *entry = (Entry){hash, narrow(global_handle_new_weak(string))};
        interned.count++;
    }
    Ref result = string_of(*entry);
    lock_release(&interned.lock);
    return result;
}

Ref string_intern_symbol(Thread *thread, Symbol symbol)
{
    Ref string = string_from_utf8(thread, symbol->text, symbol->length);
    return string == 0 ? 0 : string_intern(thread, string);
}
