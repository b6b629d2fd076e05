// An open-addressed table that only grows. A reader may still be in an outgrown one, so those are kept.
#include "util/symbol.h"

#include "util/address_space.h"
#include "util/arena.h"
#include "util/hash.h"
#include "util/memory/arena_space.h"
#include "util/spin_lock.h"

enum { FIRST_CAPACITY = 1 << 16 }; // booting interns about half as many

static VM_STATE Arena symbol_arena;
static VM_STATE Narrow *slots;
static VM_STATE uint32_t
    mask; // published after `slots`: a reader may pair it with a larger table, no smaller
static VM_STATE uint32_t count;
static int lock;

// Symbols are aligned, so a slot has room for some bits of the hash. They spare most probes a cache miss.
enum { TAG_BITS = 3, TAG_MASK = (1 << TAG_BITS) - 1 };

static inline uint32_t tag_of(uint32_t hash)
{
    return hash >> (32 - TAG_BITS);
}

// Returns the slot that holds the symbol, or an empty one. Without the lock, it may miss a symbol.
static inline Narrow *probe(const char *text, size_t length, uint32_t hash, Symbol *found)
{
    uint32_t last = __atomic_load_n(&mask, __ATOMIC_ACQUIRE);
    Narrow *table = __atomic_load_n(&slots, __ATOMIC_ACQUIRE);
    *found = NULL;
    for (uint32_t step = 0, i = hash & last; step < last; step++, i = (i + 1) & last) {
        Narrow slot = __atomic_load_n(&table[i], __ATOMIC_ACQUIRE);
        Symbol symbol = widen(slot & ~TAG_MASK);
        if (symbol == NULL || ((slot & TAG_MASK) == tag_of(hash) && symbol->hash == hash &&
                               symbol->length == length && memcmp(symbol->text, text, length) == 0)) {
            *found = symbol;
            return &table[i];
        }
    }
    return NULL;
}

static void grow(void)
{
    uint32_t last = slots == NULL ? FIRST_CAPACITY - 1 : 2 * mask + 1;
    Narrow *table = arena_space_take(sizeof(Narrow) * ((size_t)last + 1));
    for (uint32_t old = 0; slots != NULL && old <= mask; old++) {
        Symbol symbol = widen(slots[old] & ~TAG_MASK);
        if (symbol == NULL)
            continue;
        uint32_t i = symbol->hash & last;
        while (table[i] != 0)
            i = (i + 1) & last;
        table[i] = slots[old];
    }
    __atomic_store_n(&slots, table, __ATOMIC_RELEASE);
    __atomic_store_n(&mask, last, __ATOMIC_RELEASE);
}

static Symbol make_symbol(Arena *arena, const char *text, size_t length, uint32_t hash)
{
    struct SymbolData *data = arena_allocate(arena, sizeof *data + length + 1);
    data->hash = hash;
    data->length = (uint32_t)length;
    memcpy(data->text, text, length);
    return data;
}

static __attribute__((noinline)) Symbol add(const char *text, size_t length, uint32_t hash)
{
    spin_lock(&lock);
    if (count >= mask / 4 * 3)
        grow();
    Symbol symbol;
    Narrow *slot = probe(text, length, hash, &symbol);
    if (symbol == NULL) {
        symbol = make_symbol(&symbol_arena, text, length, hash);
        __atomic_store_n(slot, narrow(symbol) | tag_of(hash), __ATOMIC_RELEASE);
        count++;
    }
    spin_unlock(&lock);
    return symbol;
}

Symbol symbol_intern(const char *text, size_t length)
{
    uint32_t hash = hash_bytes(text, length);
    Symbol symbol;
    probe(text, length, hash, &symbol);
    return symbol != NULL ? symbol : add(text, length, hash);
}

Symbol symbol_of(const char *text)
{
    return symbol_intern(text, strlen(text));
}

Symbol symbol_find(const char *text, size_t length)
{
    uint32_t hash = hash_bytes(text, length);
    Symbol symbol;
    probe(text, length, hash, &symbol);
    if (symbol != NULL)
        return symbol;
    spin_lock(&lock);
    probe(text, length, hash, &symbol);
    spin_unlock(&lock);
    return symbol;
}

Symbol symbol_for_search(Arena *arena, const char *text, size_t length)
{
    Symbol symbol = symbol_find(text, length);
    return symbol != NULL ? symbol : make_symbol(arena, text, length, 0);
}
