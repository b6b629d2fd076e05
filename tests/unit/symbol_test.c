// Symbols that last for ever, and those that arenas hold.
#include "unit.h"

#include "util/memory/arena_space.h"
#include "util/symbol.h"

#include <stdio.h>
#include <string.h>

enum { NAME_COUNT = 60000, ARENA_COUNT = 8 };

// The lengths reach every kind of free list.
static Symbol name_in(Arena *arena, uint64_t number)
{
    char text[600];
    int length = snprintf(text, sizeof text, "%0*d", (int)(number % 50 == 0 ? number % 590 : 1), (int)number);
    Symbol symbol = symbol_in(arena, text, (size_t)length);
    if (symbol->length != (uint32_t)length || strcmp(symbol->text, text) != 0)
        ck_abort_msg("%s came back as %s", text, symbol->text);
    return symbol;
}

TEST(a_symbol_stays_the_same_while_any_arena_holds_it)
{
    static Symbol held[ARENA_COUNT][NAME_COUNT];
    Arena arenas[ARENA_COUNT] = {0};
    for (int round = 0; round < 100; round++) {
        size_t chosen = unit_random_below(ARENA_COUNT);
        arena_release(&arenas[chosen]);
        memset(held[chosen], 0, sizeof held[chosen]);
        arenas[chosen].scratch = true;
        for (int i = 0; i < NAME_COUNT / 4; i++) {
            uint64_t number = unit_random_below(NAME_COUNT);
            Symbol symbol = name_in(i % 500 == 0 ? &permanent_arena : &arenas[chosen], number);
            for (size_t other = 0; other < ARENA_COUNT; other++) {
                if (held[other][number] != NULL && held[other][number] != symbol)
                    ck_abort_msg("%s has two symbols", symbol->text);
            }
            held[chosen][number] = symbol;
        }
    }
}

TEST(released_symbols_take_no_room)
{
    size_t used_at_first = 0;
    for (uint64_t round = 0; round < 100; round++) {
        Arena arena = {.is_mortal = true};
        for (uint64_t i = 0; i < 10000; i++)
            name_in(&arena, 1000000 + round * 10000 + i);
        arena_release(&arena);
        used_at_first = round == 0 ? arena_space_used() : used_at_first;
    }
    ck_assert_uint_le(arena_space_used(), used_at_first + (512 << 10));
}
