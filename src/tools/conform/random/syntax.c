// A generated Java program as a tree of text.
#include "tools/conform/random/syntax.h"

Syntax *syntax_add(Arena *arena, Syntax *parent, Role role)
{
    Syntax *child = ARENA_NEW(arena, Syntax, 1);
    child->role = role;
    if (parent != NULL) {
        child->previous = parent->last;
        *(parent->last != NULL ? &parent->last->next : &parent->first) = child;
        parent->last = child;
    }
    return child;
}

void syntax_add_text(Arena *arena, Syntax *parent, const char *text)
{
    syntax_add(arena, parent, ROLE_FIXED)->text = text;
}

static void print(Buffer *out, const Syntax *tree, int *depth)
{
    while (tree->stand_in != NULL && !tree->removed)
        tree = tree->stand_in;
    if (tree->removed)
        return;
    for (const char *next = tree->text; next != NULL && *next != '\0'; next++) {
        *depth -= *next == '}';
        if (out->length > 0 && out->bytes[out->length - 1] == '\n')
            buffer_format(out, "%*s", 4 * *depth, "");
        buffer_append_byte(out, *next);
        *depth += *next == '{';
    }
    for (const Syntax *child = tree->first; child != NULL; child = child->next)
        print(out, child, depth);
}

void syntax_print(Buffer *out, const Syntax *tree)
{
    int depth = 0;
    print(out, tree, &depth);
}
