// An open-addressed table. The symbols that last for ever never change, so they are found without the lock.
// Such a reader may still be in an outgrown table, or be looking at a freed symbol, so the memory of both is
// never put to another use.
#include "util/symbol.h"

#include "util/address_space.h"
#include "util/basics.h"
#include "util/hash.h"
#include "util/memory/arena_space.h"
#include "util/spin_lock.h"

enum { FIRST_CAPACITY = 1 << 16 }; // booting interns about half as many
enum { FOR_EVER = 0 };

static VM_STATE Arena symbol_arena;
static VM_STATE Narrow *slots;
// It is published after `slots`, so a reader may pair it with a larger table, but with no smaller one.
static VM_STATE uint32_t mask;
static VM_STATE uint32_t count;
static int lock;

// Symbols are aligned, so a slot has room for some bits of the hash. They spare most probes a cache miss.
enum { TAG_BITS = 3, TAG_MASK = (1 << TAG_BITS) - 1 };

static inline uint32_t tag_of(uint32_t hash)
{
    return hash >> (32 - TAG_BITS);
}

static inline struct SymbolData *symbol_at(Narrow slot)
{
    return widen(slot & ~TAG_MASK);
}

// Returns the slot that holds the symbol, or an empty one. Without the lock, it may miss a symbol.
static inline Narrow *probe(const char *text, size_t length, uint32_t hash, bool has_lock,
                            struct SymbolData **found)
{
    uint32_t last = __atomic_load_n(&mask, __ATOMIC_ACQUIRE);
    Narrow *table = __atomic_load_n(&slots, __ATOMIC_ACQUIRE);
    *found = NULL;
    for (uint32_t step = 0, i = hash & last; step < last; step++, i = (i + 1) & last) {
        Narrow slot = __atomic_load_n(&table[i], __ATOMIC_ACQUIRE);
        struct SymbolData *symbol = symbol_at(slot);
        if (symbol == NULL ||
            ((slot & TAG_MASK) == tag_of(hash) &&
             (has_lock || __atomic_load_n(&symbol->holds, __ATOMIC_ACQUIRE) == FOR_EVER) &&
             symbol->hash == hash && symbol->length == length && memcmp(symbol->text, text, length) == 0)) {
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
        if (slots[old] == 0)
            continue;
        uint32_t i = symbol_at(slots[old])->hash & last;
        while (table[i] != 0)
            i = (i + 1) & last;
        table[i] = slots[old];
    }
    __atomic_store_n(&slots, table, __ATOMIC_RELEASE);
    __atomic_store_n(&mask, last, __ATOMIC_RELEASE);
}

// Freed symbols wait in lists by size, linked through `hash`. Small sizes go in steps of 8 and the rest
// double.
enum { SIZE_STEP = 8, STEPPED_LISTS = 32 };
static VM_STATE Narrow free_lists[STEPPED_LISTS + 64];

static Narrow *free_list_for(size_t length, size_t *size)
{
    *size = align_up(sizeof(struct SymbolData) + length + 1, SIZE_STEP);
    if (*size < (size_t)STEPPED_LISTS * SIZE_STEP)
        return &free_lists[*size / SIZE_STEP];
    int bits = 64 - __builtin_clzl(*size - 1);
    *size = (size_t)1 << bits;
    return &free_lists[STEPPED_LISTS + bits];
}

static struct SymbolData *fill(struct SymbolData *symbol, const char *text, size_t length, uint32_t hash)
{
    symbol->hash = hash;
    symbol->length = (uint32_t)length;
    memcpy(symbol->text, text, length);
    symbol->text[length] = '\0';
    return symbol;
}

static struct SymbolData *allocate(size_t length)
{
    size_t size;
    Narrow *list = free_list_for(length, &size);
    struct SymbolData *symbol = widen(*list);
    if (symbol == NULL)
        return arena_allocate(&symbol_arena, size);
    *list = symbol->hash;
    return symbol;
}

// A search stops at an empty slot, so the later symbols that had to pass this one move up into the gap.
static void empty_slot(uint32_t gap)
{
    for (uint32_t i = (gap + 1) & mask; slots[i] != 0; i = (i + 1) & mask) {
        uint32_t distance_from_home = (i - symbol_at(slots[i])->hash) & mask;
        if (distance_from_home >= ((i - gap) & mask)) {
            __atomic_store_n(&slots[gap], slots[i], __ATOMIC_RELEASE);
            gap = i;
        }
    }
    __atomic_store_n(&slots[gap], 0, __ATOMIC_RELEASE);
    count--;
}

// A freed symbol keeps its last hold, so that no reader without the lock takes it for one that lasts.
static void let_go(void *held)
{
    struct SymbolData *symbol = held, *same;
    spin_lock(&lock);
    if (symbol->holds > 1) {
        __atomic_store_n(&symbol->holds, symbol->holds - 1, __ATOMIC_RELAXED);
    } else if (symbol->holds == 1) {
        empty_slot((uint32_t)(probe(symbol->text, symbol->length, symbol->hash, true, &same) - slots));
        size_t size;
        Narrow *list = free_list_for(symbol->length, &size);
        symbol->hash = *list;
        *list = narrow(symbol);
    }
    spin_unlock(&lock);
}

// With no `holder`, the symbol is to last for ever.
static __attribute__((noinline)) Symbol add_or_hold(Arena *holder, const char *text, size_t length,
                                                    uint32_t hash)
{
    spin_lock(&lock);
    if (count >= mask / 4 * 3)
        grow();
    struct SymbolData *symbol;
    Narrow *slot = probe(text, length, hash, true, &symbol);
    bool is_new = symbol == NULL;
    if (is_new)
        symbol = fill(allocate(length), text, length, hash);
    bool is_held = holder != NULL && (is_new || symbol->holds != FOR_EVER);
    __atomic_store_n(&symbol->holds, !is_held ? FOR_EVER : is_new ? 1 : symbol->holds + 1, __ATOMIC_RELEASE);
    if (is_held)
        arena_on_release(holder, let_go, symbol);
    if (is_new) {
        __atomic_store_n(slot, narrow(symbol) | tag_of(hash), __ATOMIC_RELEASE);
        count++;
    }
    spin_unlock(&lock);
    return symbol;
}

Symbol symbol_in(Arena *arena, const char *text, size_t length)
{
    uint32_t hash = hash_bytes(text, length);
    struct SymbolData *symbol;
    probe(text, length, hash, false, &symbol);
    if (symbol != NULL)
        return symbol;
    if (length > UINT16_MAX)
        return fill(arena_allocate(arena, sizeof *symbol + length + 1), text, length, hash);
    return add_or_hold(arena->scratch || arena->is_mortal ? arena : NULL, text, length, hash);
}

Symbol symbol_of_in(Arena *arena, const char *text)
{
    return symbol_in(arena, text, strlen(text));
}

Symbol symbol_intern(const char *text, size_t length)
{
    return symbol_in(&permanent_arena, text, length);
}

Symbol symbol_of(const char *text)
{
    return symbol_intern(text, strlen(text));
}
