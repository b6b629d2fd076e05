// Lays out a random program: a small class hierarchy, methods that each call earlier ones, and a main method
// that calls them until they are hot.
#include "tools/conform/random/program.h"

#include "tools/conform/random/expand.h"
#include "tools/conform/random/grammar.h"
#include "util/basics.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { PROGRAM_BUDGET = 1500000, RECURSION_DEPTH = 4 };

// Late is first used in the last rounds, when code has been optimised without it.
static const char *const class_headings[] = {
    "Base implements Face", "Left extends Base", "Right extends Base",
    "Leaf extends Left",    "Late extends Left",
};

typedef struct {
    Generator generator;
    Syntax *members;
    Syntax *face;
    Syntax *classes[COUNT_OF(class_headings)];
    long round_budget;
} Program;

static Syntax *add_optional(Program *program, Syntax *parent)
{
    return syntax_add(program->generator.arena, parent, ROLE_OPTIONAL);
}

static void add_pattern(Program *program, Syntax *parent, const char *pattern, char type, int depth)
{
    expand_pattern(&program->generator, add_optional(program, parent), pattern, type, depth);
}

static void add_for_each_type(Program *program, Syntax *parent, const char *pattern, const char *types)
{
    for (; *types != '\0'; types++)
        add_pattern(program, parent, pattern, *types, 0);
}

static void add_lines(Program *program, Syntax *parent, const char *lines)
{
    for (const char *end; (end = strchr(lines, '\n')) != NULL; lines = end + 1)
        generator_write(&program->generator, add_optional(program, parent), "%.*s\n", (int)(end - lines),
                        lines);
}

// Returns the place for its members.
static Syntax *add_class(Program *program, const char *kind, const char *heading)
{
    Syntax *class = add_optional(program, program->members);
    generator_write(&program->generator, class, "%s %s {\n", kind, heading);
    Syntax *members = syntax_add(program->generator.arena, class, ROLE_FIXED);
    generator_write(&program->generator, class, "}\n");
    return members;
}

static void add_classes(Program *program)
{
    add_lines(program, add_class(program, "static final class", "Pair"),
              "int i; long j; double d;\n"
              "Pair(int i, long j, double d) { this.i = i; this.j = j; this.d = d; }\n"
              "Pair plus(Pair other) { return new Pair(i + other.i, j - other.j, d + other.i); }\n"
              "Pair bump(int step) { j += i; i += step; return this; }\n");
    program->face = add_class(program, "interface", "Face");
    for (size_t i = 0; i < COUNT_OF(class_headings); i++) {
        program->classes[i] = add_class(program, "static class", class_headings[i]);
        generator_write(&program->generator, add_optional(program, program->classes[i]),
                        "int kind() { return %zu; }\n", i);
    }
    add_for_each_type(program, program->classes[0], "%(public public public volatile) #T %f = %l;\n",
                      PRIMITIVE_TYPES);
    add_lines(program, program->classes[0],
              "Base next;\n"
              "long[] load;\n"
              "Pair pair = new Pair(3, 4, 5);\n"
              "Base nextOrSelf() { return next != null ? next : this; }\n");
}

static void add_fields(Program *program)
{
    add_lines(program, program->members, grammar_common_members);
    add_for_each_type(program, program->members, "static #T %s = %l;\n", PRIMITIVE_TYPES);
    add_for_each_type(program, program->members, "static #T %s = {%l, %l, %l, %l, %l, %l, %l, %l};\n",
                      "zbcsijfd");
    add_pattern(program, program->members, "static Base theBase = new %(Base Left Leaf)();\n", 0, 0);
    add_lines(program, program->members, "static Pair thePair = new Pair(1, 2, 3);\n");
}

static void begin_method(Generator *generator, char result, long budget)
{
    generator->expressions = grammar_expressions;
    generator->result = result;
    generator->budget = budget;
    generator->cost = generator->variable_count = generator->name_count = 0;
    generator->repeats = 1;
}

static void write_signature(Generator *generator, Syntax *parent, const Method *method)
{
    generator_write(generator, parent, "%s %s(%s", grammar_type_name(method->result), method->name,
                    method->kind == CALL_RECURSIVE ? "int depth, " : "");
    for (int i = 0; method->parameters[i] != '\0'; i++) {
        const char *name = arena_format(generator->arena, "p%d", i);
        generator_write(generator, parent, "%s%s %s", i > 0 ? ", " : "",
                        grammar_type_name(method->parameters[i]), name);
        generator_declare(generator, (Variable){name, method->parameters[i], true, false});
    }
    generator_write(generator, parent, ")");
}

// Writes `start`, arguments for the method, and the end of a statement that notes the result.
static void add_own_call(Program *program, Syntax *body, const Method *method, const char *start)
{
    Syntax *statement = add_optional(program, body);
    generator_write(&program->generator, statement, start, method->name);
    expand_arguments(&program->generator, statement, method, 1);
    generator_write(&program->generator, statement, "));\n");
}

// Only some, so that others may be dead or never escape.
static void note_variables(Program *program, Syntax *body)
{
    Generator *generator = &program->generator;
    for (int i = 0; i < generator->variable_count; i++) {
        const Variable *variable = &generator->variables[i];
        if (generator_below(generator, 3) > 0)
            generator_write(generator, add_optional(program, body),
                            islower(variable->type) ? "note(%s[1]);\n" : "note(%s);\n", variable->name);
    }
}

// Returns the cost of one call. A method of no statements is one expression, small enough to be inlined.
static long add_method_body(Program *program, Syntax *parent, const Method *method, int statements)
{
    Generator *generator = &program->generator;
    bool is_static = parent == program->members;
    long calls = method->kind == CALL_RECURSIVE ? RECURSION_DEPTH : 1;
    begin_method(generator, method->result, program->round_budget / calls / (statements > 2 ? 3 : 10));
    Syntax *member = add_optional(program, parent);
    generator_write(generator, member, "%s %s", is_static ? "static" : "public",
                    generator_below(generator, 12) == 0 ? "synchronized " : "");
    write_signature(generator, member, method);
    generator_write(generator, member, " {\n");
    if (!is_static)
        generator_declare(generator, (Variable){"this", 'N', false, false});
    if (!is_static && parent != program->classes[0] && generator_below(generator, 4) == 0) {
        add_own_call(program, member, method, "note(super.%s(");
        generator->cost += method->cost;
    }
    for (const char *type = "IIJDNPPi"; statements > 2 && *type != '\0'; type++) {
        if (generator_below(generator, 3) > 0)
            add_pattern(program, member, "#T %n = $T;\n", *type, 2 + generator_below(generator, 2));
    }
    expand_statements(generator, member, statements / 2);
    if (method->kind == CALL_RECURSIVE)
        add_own_call(program, member, method, "if (depth > 0) note(%s(depth - 1, ");
    expand_statements(generator, member, statements - statements / 2);
    if (statements > 2)
        note_variables(program, member);
    expand_pattern(generator, member, "return $T;\n}\n", method->result, 3 + generator_below(generator, 2));
    return calls * (generator->cost + 2);
}

static void add_method(Program *program, int statements)
{
    static const CallKind kinds[] = {CALL_STATIC,  CALL_STATIC,  CALL_STATIC,    CALL_STATIC,
                                     CALL_VIRTUAL, CALL_VIRTUAL, CALL_INTERFACE, CALL_RECURSIVE};
    Generator *generator = &program->generator;
    Method method = {.name = arena_format(generator->arena, "m%d", generator->method_count)};
    method.kind = statements > 2 ? CALL_STATIC : kinds[generator_below(generator, COUNT_OF(kinds))];
    method.result = generator_pick(generator, VALUE_TYPES);
    for (int i = generator_below(generator, MAX_PARAMETERS); i >= 0; i--)
        method.parameters[i] = generator_pick(generator, VALUE_TYPES VALUE_TYPES ARRAY_TYPES);

    if (method.kind == CALL_STATIC || method.kind == CALL_RECURSIVE) {
        method.cost = add_method_body(program, program->members, &method, statements);
    } else {
        for (size_t i = 0; i < COUNT_OF(program->classes); i++) {
            if (i > 0 && generator_below(generator, 3) > 0)
                continue;
            long cost = add_method_body(program, program->classes[i], &method, statements);
            method.cost = cost > method.cost ? cost : method.cost;
        }
    }
    if (method.kind == CALL_INTERFACE) {
        Syntax *declaration = add_optional(program, program->face);
        write_signature(generator, declaration, &method);
        generator_write(generator, declaration, ";\n");
    }
    generator->methods[generator->method_count++] = method;
}

// A method of an int and a Pair whose expressions are pure. Its Pairs may be dissolved, and are live to its
// end.
static Syntax *begin_pure_method(Program *program, const char *name)
{
    Generator *generator = &program->generator;
    begin_method(generator, 'J', program->round_budget);
    generator->expressions = grammar_pure_expressions;
    Syntax *member = add_optional(program, program->members);
    generator_write(generator, member, "static ");
    write_signature(generator, member, &(Method){.name = name, .result = 'J', .parameters = "IP"});
    generator_write(generator, member, " {\n");
    for (int i = generator_below(generator, 3); i >= 0; i--)
        add_pattern(program, member, "#T %n = $T;\n", generator_pick(generator, "PPPJD"), 2);
    return member;
}

// `storm` catches one shared exception again and again, while an iterator and other new objects are live.
static void add_storm(Program *program)
{
    expand_pattern(&program->generator, begin_pure_method(program, "storm"),
                   "long sum = 0;\nfor (int item : theList) {\nPair pair = $P;\n"
                   "try {\nsum += screen(item %(+ ^ |) p0) + pair.j;\n} catch (Refusal e) {\n"
                   "sum %(+= ^=) pair.i + $J;\n} %( finally{sum++;})\n}\nreturn sum + $P.j;\n}\n",
                   0, 2);
}

// `brink` recurses until the stack ends, and there calls `link0` from each frame on the way back until one
// has room. The links have only ever been given a positive p0, so optimised code must give way at the very
// end of the stack. They are pure, so the result does not depend on where that end is.
static void add_brink(Program *program)
{
    Generator *generator = &program->generator;
    int links = 1 + generator_below(generator, 8);
    for (int i = 0; i < links; i++) {
        Syntax *method = begin_pure_method(program, arena_format(generator->arena, "link%d", i));
        if (i == links - 1 || generator_below(generator, 3) == 0)
            add_pattern(program, method, "if (p0 < 0) p1 = $P;\n", 0, 2);
        if (i < links - 1)
            generator_write(generator, add_optional(program, method),
                            "p1 = new Pair(p0, link%d(p0, p1), p1.d);\n", i + 1);
        expand_pattern(generator, method, "return p1.j + $J;\n}\n", 0, 2);
    }
    add_lines(program, program->members, "static int depth;\n");
    add_pattern(program, program->members,
                "static %( synchronized) long brink(int p0, Pair p1) {\ndepth++;\ntry {\n"
                "return brink(p0, p1) %( +p1.i-p1.i);\n} catch (StackOverflowError e) {\n"
                "return link0(p0, p1);\n} finally {\ndepth--;\n}\n}\n",
                0, 0);
}

// After the rounds, the program presses on the heap and on the stack.
static void add_pressure(Program *program, Syntax *body)
{
    static const char *const patterns[] = {
        "for (int i = 0; i < %(3000 3000 20000 100000); i++) note(storm(i, thePair));\n",
        // Old objects get new ones, and die in their turn.
        "for (int i = 0; i < 3000; i++) {\nBase kept = theBases[i & 7];\nkept.next = new Leaf();\n"
        "kept.load = new long[%(30 500 3000) + (i & 63)];\nnote(kept.pair);\nkept.pair = $P;\n"
        "if (i % %(7 100) == 0) theBases[i >> 3 & 7] = new Left();\n}\n",
        "for (int i = 0; i < %(300 5000 20000); i++) note(link0(i, thePair));\n",
        "note(brink(-1, $P) + depth);\n",
    };
    program->generator.expressions = grammar_pure_expressions;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        add_pattern(program, body, patterns[i], 0, 2);
}

static void add_round(Program *program, Syntax *body, int rounds, int first_large)
{
    Generator *generator = &program->generator;
    generator_declare(generator, (Variable){"round", 'I', false, false});
    generator_write(generator, add_optional(program, body), "late = round > %d;\n", rounds * 7 / 8);
    // Fresh values keep the state from settling at zero or NaN.
    for (const char *type = "IJFD"; *type != '\0'; type++)
        add_pattern(program, body, "%(theBase theBases[round&7]).%f = %s = $A[round & 7] = next();\n", *type,
                    0);
    for (int i = first_large; i < generator->method_count; i++) {
        Syntax *statement = add_optional(program, body);
        generator_write(generator, statement, "try {\nnote(");
        expand_call(generator, statement, &generator->methods[i], 3);
        generator_write(generator, statement,
                        ");\n} catch (RuntimeException e) {\nnote(e.getClass().getName().hashCode());\n}\n");
    }
    generator->budget = generator->cost + program->round_budget / 4;
    Syntax *statement = add_optional(program, body);
    expand_pattern(generator, statement, "try %t catch (RuntimeException e) {\nnote(-1);\n}\n", 0, 3);
    generator_write(generator, add_optional(program, body),
                    "if (round %% %d == 0) System.out.println(checksum);\n", rounds / 4);
}

// Its variables live across the main loop, which the VM can only optimise by entering in the middle.
static void add_main(Program *program, int rounds, int first_large)
{
    Generator *generator = &program->generator;
    begin_method(generator, 0, program->round_budget);
    Syntax *method = syntax_add(generator->arena, program->members, ROLE_FIXED);
    generator_write(generator, method, "public static void main(String[] args) {\n");
    for (int i = 0; i < 5; i++)
        add_pattern(program, method, "#T %n = $T;\n", generator_pick(generator, VALUE_TYPES), 0);
    int outer_variables = generator->variable_count;

    Syntax *loop = add_optional(program, method);
    generator_write(generator, loop, "for (int round = 0; round < %d; round++) {\n", rounds);
    add_round(program, syntax_add(generator->arena, loop, ROLE_BLOCK), rounds, first_large);
    generator_write(generator, loop, "}\n");

    generator->variable_count = outer_variables;
    add_pressure(program, method);
    note_variables(program, method);
    add_for_each_type(program, method, "note(%s);\n", PRIMITIVE_TYPES "NP");
    add_for_each_type(program, method, "note(theBase.%f);\n", PRIMITIVE_TYPES);
    add_for_each_type(program, method, "note(java.util.Arrays.hashCode(%s));\n", "zbcsijfd");
    add_lines(program, method,
              "note(java.util.Arrays.deepHashCode(theGrid));\nSystem.out.println(checksum);\n");
    generator_write(generator, method, "}\n");
}

Syntax *program_generate(Arena *arena, uint64_t number)
{
    static const int round_counts[] = {40, 300, 300, 1200, 3000};
    Program program = {.generator = {.arena = arena, .expressions = grammar_expressions}};
    Generator *generator = &program.generator;
    uint64_t seed = (number + 1) * 0x9e3779b97f4a7c15;
    for (size_t i = 0; i < COUNT_OF(generator->random); i++)
        generator->random[i] = (unsigned short)(seed >> (48 - 16 * i));
    int rounds = round_counts[generator_below(generator, COUNT_OF(round_counts))];
    program.round_budget = PROGRAM_BUDGET / rounds;

    Syntax *tree = syntax_add(arena, NULL, ROLE_FIXED);
    generator_write(generator, tree, PROGRAM_HEADER "public class Random%" PRIu64 " {\n", number);
    program.members = syntax_add(arena, tree, ROLE_FIXED);
    generator_write(generator, tree, "}\n");

    add_fields(&program);
    add_classes(&program);
    for (int small = 5 + generator_below(generator, 6); small > 0; small--)
        add_method(&program, generator_below(generator, 3));
    int first_large = generator->method_count;
    for (int large = 2 + generator_below(generator, 2); large > 0; large--)
        add_method(&program, 4 + generator_below(generator, 7));
    add_storm(&program);
    add_brink(&program);
    add_main(&program, rounds, first_large);
    return tree;
}
