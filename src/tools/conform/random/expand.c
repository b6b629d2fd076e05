// Expands the grammar's patterns into code.
#include "tools/conform/random/expand.h"

#include "tools/conform/random/grammar.h"
#include "util/basics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { ARRAY_LENGTH = 8, MAX_BLOCK_DEPTH = 3, COSTLY_COST = 400 };

// What one use of a pattern has chosen.
typedef struct {
    char type;
    char other; // U
    int depth;
    const char *counter;
    int trips;
    bool counter_is_index;
    const char *new_variable;
} Use;

int generator_below(Generator *generator, int limit)
{
    return (int)(nrand48(generator->random) >> 8) % limit;
}

char generator_pick(Generator *generator, const char *letters)
{
    return letters[generator_below(generator, (int)strlen(letters))];
}

void generator_declare(Generator *generator, Variable variable)
{
    if (generator->variable_count < MAX_VARIABLES)
        generator->variables[generator->variable_count++] = variable;
}

void generator_write(Generator *generator, Syntax *parent, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    syntax_add_text(generator->arena, parent,
                    arena_copy(generator->arena, buffer_text(&text), text.length + 1));
    buffer_free(&text);
}

static const char *pick_word(Generator *generator, const char *words, size_t length)
{
    const char *chosen = words;
    int seen = 1;
    for (size_t i = 0; i < length; i++) {
        if (words[i] == ' ' && generator_below(generator, ++seen) == 0)
            chosen = words + i + 1;
    }
    return arena_format(generator->arena, "%.*s", (int)strcspn(chosen, " )"), chosen);
}

// NULL if there is none.
static const Variable *pick_variable(Generator *generator, char type, bool assignable)
{
    const Variable *chosen = NULL;
    for (int i = 0, seen = 0; i < generator->variable_count; i++) {
        const Variable *variable = &generator->variables[i];
        if (variable->type == type && (variable->assignable || !assignable) &&
            generator_below(generator, ++seen) == 0)
            chosen = variable;
    }
    return chosen;
}

static bool can_afford(const Generator *generator, long cost)
{
    return generator->cost + generator->repeats * cost <= generator->budget;
}

// NULL if there is none.
static const Method *pick_method(Generator *generator, char type)
{
    const Method *chosen = NULL;
    for (int i = 0, seen = 0; i < generator->method_count; i++) {
        const Method *method = &generator->methods[i];
        if (method->result == type && can_afford(generator, method->cost) &&
            generator_below(generator, ++seen) == 0)
            chosen = method;
    }
    return chosen;
}

static bool has_hole(const Production *production, const char *hole)
{
    return strstr(production->pattern, hole) != NULL;
}

static bool applies(Generator *generator, const Production *production, char type, int depth)
{
    if (strchr(production->types, type) == NULL)
        return false;
    if (depth <= 0 && (has_hole(production, "$") || has_hole(production, "@") || has_hole(production, "%c")))
        return false;
    if (production->risk == THROWS && generator->try_depth == 0 && generator_below(generator, 24) != 0)
        return false;
    if (production->risk == COSTLY && !can_afford(generator, COSTLY_COST))
        return false;
    if (has_hole(production, "%L") &&
        (generator->loop_count == MAX_LOOPS || !can_afford(generator, 20 * ARRAY_LENGTH)))
        return false;
    if (has_hole(production, "%b") || has_hole(production, "%t") || has_hole(production, "%L"))
        return generator->block_depth < MAX_BLOCK_DEPTH &&
               generator_below(generator, generator->block_depth + 1) == 0;
    return (!has_hole(production, "%v") || pick_variable(generator, type, false) != NULL) &&
           (!has_hole(production, "%a") || pick_variable(generator, type, true) != NULL) &&
           (!has_hole(production, "%c") || pick_method(generator, type) != NULL) &&
           (!has_hole(production, "%j") || generator->loop_count > 0) &&
           (!has_hole(production, "%r") || generator->result != 0);
}

static const Production *pick_production(Generator *generator, const Production *list)
{
    int total = 0;
    for (const Production *production = list; production->types != NULL; production++)
        total += production->weight;
    for (int rest = generator_below(generator, total); rest >= list->weight; list++)
        rest -= list->weight;
    return list;
}

// A `type` of 0 leaves the choice to the production.
static void expand_from(Generator *generator, Syntax *node, const Production *list, char type, int depth)
{
    while (true) {
        const Production *production = pick_production(generator, list);
        char chosen = type != 0 ? type : generator_pick(generator, production->types);
        if (applies(generator, production, chosen, depth)) {
            expand_pattern(generator, node, production->pattern, chosen, depth);
            generator->cost += generator->repeats * (production->risk == COSTLY ? COSTLY_COST : 1);
            return;
        }
    }
}

static void expand_expression(Generator *generator, Syntax *parent, char type, int depth)
{
    Syntax *node = syntax_add(generator->arena, parent, ROLE_EXPRESSION);
    node->type = type;
    expand_from(generator, node, generator->expressions, type, depth);
}

void expand_statements(Generator *generator, Syntax *parent, int count)
{
    for (int i = 0; i < count; i++) {
        Syntax *statement = syntax_add(generator->arena, parent, ROLE_OPTIONAL);
        expand_from(generator, statement, grammar_statements, 0, 2 + generator_below(generator, 3));
    }
}

static void expand_block(Generator *generator, Syntax *parent, int least_statements)
{
    int outer_variables = generator->variable_count;
    generator->block_depth++;
    generator_write(generator, parent, "{\n");
    Syntax *block = syntax_add(generator->arena, parent, ROLE_BLOCK);
    expand_statements(generator, block, least_statements + generator_below(generator, 3));
    generator_write(generator, parent, "}");
    generator->block_depth--;
    generator->variable_count = outer_variables;
}

static void expand_loop_body(Generator *generator, Syntax *parent, const Use *use)
{
    int outer_variables = generator->variable_count;
    generator_declare(generator, (Variable){use->counter, use->type, false, use->counter_is_index});
    generator->loops[generator->loop_count++] = use->counter;
    generator->repeats *= use->trips;
    expand_block(generator, parent, 2);
    generator->repeats /= use->trips;
    generator->loop_count--;
    generator->variable_count = outer_variables;
}

static int pick_trips(Generator *generator)
{
    static const int choices[] = {1, 2, 3, 4, 5, 7, 8, 8, 13, 40, 300, 3000};
    int trips = choices[generator_below(generator, COUNT_OF(choices))];
    return can_afford(generator, 30L * trips) ? trips : 3;
}

void expand_arguments(Generator *generator, Syntax *parent, const Method *method, int depth)
{
    for (const char *type = method->parameters; *type != '\0'; type++) {
        if (type != method->parameters)
            generator_write(generator, parent, ", ");
        expand_expression(generator, parent, *type, depth);
    }
}

void expand_call(Generator *generator, Syntax *parent, const Method *method, int depth)
{
    static const char *const receivers[] = {
        [CALL_STATIC] = "", [CALL_RECURSIVE] = "", [CALL_VIRTUAL] = "$N.", [CALL_INTERFACE] = "((Face) $N)."};
    generator->cost += generator->repeats * method->cost;
    expand_pattern(generator, parent, receivers[method->kind], 0, depth);
    generator_write(generator, parent, "%s(", method->name);
    if (method->kind == CALL_RECURSIVE)
        expand_pattern(generator, parent, "$I & 3, ", 0, depth);
    expand_arguments(generator, parent, method, depth - 1);
    generator_write(generator, parent, ")");
}

static void write_literal(Generator *generator, Syntax *parent, char type)
{
    const char *literals = grammar_literals(type);
    const char *literal = pick_word(generator, literals, strlen(literals));
    if (strchr("BCS", type) != NULL)
        generator_write(generator, parent, "((%s) %s)", grammar_type_name(type), literal);
    else
        generator_write(generator, parent, *literal == '-' ? "(%s)" : "%s", literal);
}

static void expand_index(Generator *generator, Syntax *parent, int depth)
{
    const Variable *variable = pick_variable(generator, 'I', false);
    if (variable != NULL && variable->is_index)
        generator_write(generator, parent, "%s", variable->name);
    else
        expand_pattern(generator, parent, generator_below(generator, 3) == 0 ? "%(0 0 1 2 7)" : "$I & 7", 0,
                       depth);
}

static void fill_hole(Generator *generator, Syntax *parent, char hole, Use *use)
{
    char type = use->type;
    switch (hole) {
    case 'l':
        return write_literal(generator, parent, (char)toupper(type));
    case 'f':
        return generator_write(generator, parent, "%c", tolower(type));
    case 's': {
        const char *name = grammar_type_name((char)toupper(type));
        return generator_write(generator, parent, "the%c%s%s", toupper(*name), name + 1,
                               islower(type) ? "s" : "");
    }
    case 'v':
    case 'a':
        return generator_write(generator, parent, "%s", pick_variable(generator, type, hole == 'a')->name);
    case 'n':
        use->new_variable = arena_format(generator->arena, "v%d", generator->name_count++);
        return generator_write(generator, parent, "%s", use->new_variable);
    case 'x':
        return expand_index(generator, parent, use->depth);
    case 'c':
        return expand_call(generator, parent, pick_method(generator, type), use->depth);
    case 'r':
        return expand_expression(generator, parent, generator->result, use->depth - 1);
    case 'b':
        return expand_block(generator, parent, 1);
    case 't':
        generator->try_depth++;
        expand_block(generator, parent, 2);
        generator->try_depth--;
        return;
    case 'L':
        return expand_loop_body(generator, parent, use);
    case 'i':
        if (use->counter == NULL)
            use->counter = arena_format(generator->arena, "k%d", generator->name_count++);
        return generator_write(generator, parent, "%s", use->counter);
    case 'k':
        return generator_write(generator, parent, "%d", use->trips);
    case 'j':
        return generator_write(generator, parent, "%s",
                               generator->loops[generator_below(generator, generator->loop_count)]);
    default: // the remainder operator
        return generator_write(generator, parent, "%%%c", hole);
    }
}

static char resolve_type(const Use *use, char letter)
{
    return (char)(letter == 'T'   ? use->type
                  : letter == 'U' ? use->other
                  : letter == 'E' ? toupper(use->type)
                  : letter == 'A' ? tolower(use->type)
                                  : letter);
}

// Objects and arrays are mostly plain variables, so that the same ones are read and written again.
static int operand_depth(Generator *generator, char type, int depth)
{
    bool is_reference = strchr(PRIMITIVE_TYPES, type) == NULL;
    return generator_below(generator, is_reference ? 2 : 5) == 0 ? 0 : depth - 1;
}

void expand_pattern(Generator *generator, Syntax *parent, const char *pattern, char type, int depth)
{
    Use use = {.type = type, .other = generator_pick(generator, NUMERIC_TYPES), .depth = depth};
    if (strstr(pattern, "%L") != NULL) {
        use.trips = strstr(pattern, "%k") != NULL ? pick_trips(generator) : ARRAY_LENGTH;
        use.counter_is_index =
            use.trips < ARRAY_LENGTH || (use.trips == ARRAY_LENGTH && strstr(pattern, "while") == NULL);
    }
    while (*pattern != '\0') {
        size_t length = strcspn(pattern, "$@#%");
        if (length > 0) {
            generator_write(generator, parent, "%.*s", (int)length, pattern);
            pattern += length;
            continue;
        }
        char hole_type = resolve_type(&use, pattern[1]);
        if (pattern[0] == '$') {
            expand_expression(generator, parent, hole_type, operand_depth(generator, hole_type, depth));
        } else if (pattern[0] == '@') {
            expand_from(generator, parent, grammar_places, hole_type, depth - 1);
        } else if (pattern[0] == '#') {
            generator_write(generator, parent, "%s", grammar_type_name(hole_type));
        } else if (pattern[1] == '(') {
            length = strcspn(pattern + 2, ")");
            syntax_add_text(generator->arena, parent, pick_word(generator, pattern + 2, length));
            pattern += length + 1;
        } else {
            fill_hole(generator, parent, pattern[1], &use);
        }
        pattern += 2;
    }
    if (use.new_variable != NULL)
        generator_declare(generator, (Variable){use.new_variable, type, true, false});
}
