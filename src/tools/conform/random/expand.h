// Expands the grammar's patterns into well-typed code that ends: loops have counters that nothing assigns to,
// a method calls only earlier ones, and an estimate of the work done bounds the calls and the loops.
#pragma once

#include "tools/conform/random/grammar.h"
#include "tools/conform/random/syntax.h"

#include <stdint.h>

enum { MAX_VARIABLES = 200, MAX_METHODS = 24, MAX_PARAMETERS = 5, MAX_LOOPS = 3 };

typedef struct {
    const char *name;
    char type;
    bool assignable;
    bool is_index; // always within 0 to 7
} Variable;

typedef enum { CALL_STATIC, CALL_RECURSIVE, CALL_VIRTUAL, CALL_INTERFACE } CallKind;

typedef struct {
    const char *name;
    CallKind kind; // a recursive method takes its depth before the other parameters
    char result;
    char parameters[MAX_PARAMETERS + 1];
    long cost;
} Method;

typedef struct {
    Arena *arena;
    unsigned short random[3];
    Method methods[MAX_METHODS]; // that may be called
    int method_count;

    // The method being written:
    const Production *expressions;
    char result; // 0 in main
    long cost;   // roughly, the operations in one call of it
    long budget;
    Variable variables[MAX_VARIABLES];
    int variable_count;
    int name_count;
    const char *loops[MAX_LOOPS];
    int loop_count;
    long repeats; // of this point in it
    int try_depth;
    int block_depth;
} Generator;

int generator_below(Generator *generator, int limit);
char generator_pick(Generator *generator, const char *letters);
void generator_declare(Generator *generator, Variable variable);
void generator_write(Generator *generator, Syntax *parent, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// `type` is the pattern's T, and `depth` bounds the nesting of the expressions in its holes.
void expand_pattern(Generator *generator, Syntax *parent, const char *pattern, char type, int depth);
void expand_statements(Generator *generator, Syntax *parent, int count);
// The arguments of a call, without brackets.
void expand_arguments(Generator *generator, Syntax *parent, const Method *method, int depth);
void expand_call(Generator *generator, Syntax *parent, const Method *method, int depth);
