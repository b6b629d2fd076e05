// A generated Java program as a tree of text, marked with what the shrinker may do to each part.
#pragma once

#include "util/arena.h"
#include "util/buffer.h"

typedef enum {
    ROLE_FIXED,
    ROLE_OPTIONAL,   // a statement, a member or a class
    ROLE_BLOCK,      // a list of statements, which may replace a statement that holds it
    ROLE_EXPRESSION, // which any other of its type may replace
} Role;

typedef struct Syntax {
    Role role;
    char type; // of an expression
    bool removed;
    const char *text;        // only in a leaf
    struct Syntax *stand_in; // printed instead, if it is set
    struct Syntax *first, *last;
    struct Syntax *next, *previous;
} Syntax;

// Each of these adds a last child to `parent`, unless that is NULL.
Syntax *syntax_add(Arena *arena, Syntax *parent, Role role);
void syntax_add_text(Arena *arena, Syntax *parent, const char *text);
// Indents by the braces.
void syntax_print(Buffer *out, const Syntax *tree);
