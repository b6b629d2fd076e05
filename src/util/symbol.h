// Symbols: interned names and descriptors in modified UTF-8. Equal text is the same pointer, for as long as
// anything holds it. Any thread may call these functions, and they never wait for a collection.
#pragma once

#include "util/arena.h"

#include <stddef.h>
#include <stdint.h>

typedef const struct SymbolData {
    uint32_t hash;
    uint32_t length;
    uint32_t holds; // how often arenas hold it, or 0 if it lasts for ever
    char text[];    // ends with a zero byte
} * Symbol;

// These symbols last for ever, so they are for text that the VM or the JDK has chosen.
Symbol symbol_intern(const char *text, size_t length);
Symbol symbol_of(const char *text);

// This one lasts at least as long as the arena. So the names that a program only asks for, and those of its
// unloaded classes, do not pile up. Text that is too long for a class file gives a symbol equal to no other.
Symbol symbol_in(Arena *arena, const char *text, size_t length);
Symbol symbol_of_in(Arena *arena, const char *text);
