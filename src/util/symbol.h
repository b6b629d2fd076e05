// Symbols: interned names and descriptors in modified UTF-8. Equal text is the same pointer, for ever.
#pragma once

#include "util/arena.h"

#include <stddef.h>
#include <stdint.h>

typedef const struct SymbolData {
    uint32_t hash;
    uint32_t length;
    char text[]; // ends with a zero byte
} * Symbol;

// Any thread may call these. They never wait for a collection.
Symbol symbol_intern(const char *text, size_t length);
Symbol symbol_of(const char *text);
// For a name that a program asks for, which may be any text and must not stay for ever. It is the symbol, if
// there is one. Otherwise it is a stand-in in `arena`, which equals no other and must not be kept.
Symbol symbol_for_search(Arena *arena, const char *text, size_t length);
// NULL if the text was never interned, so that no class or member has that name.
Symbol symbol_find(const char *text, size_t length);
