// Makes a failing program smaller. A step that leaves the program ill-formed is simply refused by the
// compiler.
#include "tools/conform/random/shrink.h"

#include "tools/conform/process.h"
#include "tools/conform/random/grammar.h"

typedef struct {
    Arena *arena;
    bool (*still_fails)(void *context);
    void *context;
    double deadline;
    bool with_expressions;
    bool progressed;
} Shrinker;

static bool keep_step(Shrinker *shrinker)
{
    bool kept = clock_seconds() < shrinker->deadline && shrinker->still_fails(shrinker->context);
    shrinker->progressed |= kept;
    return kept;
}

static Syntax *current(Syntax *node)
{
    while (node->stand_in != NULL)
        node = node->stand_in;
    return node;
}

// Removes all of these if it can, and else tries each half: users come after what they use, so they go first.
static void remove_some(Shrinker *shrinker, Syntax **nodes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        nodes[i]->removed = true;
    if (count == 0 || keep_step(shrinker))
        return;
    for (size_t i = 0; i < count; i++)
        nodes[i]->removed = false;
    if (count > 1) {
        remove_some(shrinker, nodes + count / 2, count - count / 2);
        remove_some(shrinker, nodes, count / 2);
    }
}

static void remove_children(Shrinker *shrinker, Syntax *parent)
{
    size_t count = 0;
    for (Syntax *child = parent->first; child != NULL; child = child->next)
        count++;
    Syntax **nodes = ARENA_NEW(shrinker->arena, Syntax *, count);
    count = 0;
    for (Syntax *child = parent->first; child != NULL; child = child->next) {
        if (child->role == ROLE_OPTIONAL && !child->removed)
            nodes[count++] = child;
    }
    remove_some(shrinker, nodes, count);
}

static bool try_stand_in(Shrinker *shrinker, Syntax *node, Syntax *stand_in)
{
    node->stand_in = stand_in;
    if (keep_step(shrinker))
        return true;
    node->stand_in = NULL;
    return false;
}

// Replaces a statement by one of its blocks, or an expression by one of its operands.
static bool try_hoisting(Shrinker *shrinker, Syntax *node, Syntax *within)
{
    for (Syntax *child = within->first; child != NULL; child = child->next) {
        Syntax *part = current(child);
        bool is_operand = node->role == ROLE_EXPRESSION && child->role == ROLE_EXPRESSION;
        if (is_operand ? child->type == node->type : child->role == ROLE_BLOCK) {
            if (try_stand_in(shrinker, node, part))
                return true;
        } else if (is_operand && try_hoisting(shrinker, node, part)) {
            return true;
        }
    }
    return false;
}

static bool try_simplest(Shrinker *shrinker, Syntax *expression)
{
    Syntax *simplest = syntax_add(shrinker->arena, NULL, ROLE_FIXED);
    simplest->text = grammar_simplest(expression->type);
    return try_stand_in(shrinker, expression, simplest);
}

static void simplify(Shrinker *shrinker, Syntax *node)
{
    if (node->removed)
        return;
    node = current(node);
    if (node->role == ROLE_EXPRESSION && (!shrinker->with_expressions || try_simplest(shrinker, node)))
        return;
    if ((node->role == ROLE_EXPRESSION || node->role == ROLE_OPTIONAL) &&
        try_hoisting(shrinker, node, node)) {
        simplify(shrinker, node);
        return;
    }
    remove_children(shrinker, node);
    for (Syntax *child = node->last; child != NULL; child = child->previous)
        simplify(shrinker, child);
}

void shrink(Arena *arena, Syntax *tree, bool (*still_fails)(void *context), void *context, double deadline)
{
    Shrinker shrinker = {arena, still_fails, context, deadline, false, false};
    // Whole statements first: there are far fewer of them than of expressions.
    simplify(&shrinker, tree);
    shrinker.with_expressions = true;
    do {
        shrinker.progressed = false;
        simplify(&shrinker, tree);
    } while (shrinker.progressed);
}
