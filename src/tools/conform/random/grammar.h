// The grammar of the random programs.
//
// A type is a letter: ZBCSIJFD as in descriptors, N for the class Base and its subclasses, P for the small
// final class Pair, and the lower case of a primitive's letter for an array of eight of them. No value of
// these types is null, though a Base's `next` may be.
//
// A pattern is Java with holes. T stands for the production's type, E for the element type of an array T, A
// for an array of T, and U for a numeric type chosen for this use.
//
//   $X      an expression of type X      %x  an index
//   @X      a place to assign to         %c  a call
//   #X      the name of the type         %r  a result for the current method
//   %(a b)  one of the words             %b  a block
//   %l      a literal                    %t  the block of a try
//   %f      a field of type T            %L  the body of a loop
//   %s      the static field of type T   %i  the loop's counter and label
//   %v      a variable                   %k  its number of trips
//   %a      one that may be assigned     %j  the label of a loop around here
//   %n      a new one, for later statements
#pragma once

#include <stddef.h>

typedef enum {
    SAFE,
    THROWS, // now and then; so it is used mostly inside a try
    COSTLY, // so it stays out of inner loops
} Risk;

typedef struct {
    const char *types; // that T may be
    int weight;
    Risk risk;
    const char *pattern;
} Production;

// Each list ends with a zeroed production.
extern const Production grammar_expressions[];
// Of the types I, J, D, Z and P. These change nothing and load no class, so they may be cut short and
// retried.
extern const Production grammar_pure_expressions[];
extern const Production grammar_places[];
extern const Production grammar_statements[];

#define PRIMITIVE_TYPES "ZBCSIJFD"
#define NUMERIC_TYPES "BCSIIJJFD"
// With the commonest types repeated.
#define VALUE_TYPES "ZBCSIIIIIIJJJFDDNNPP"
#define ARRAY_TYPES "zbcsiiijfd"

const char *grammar_type_name(char type);
// The interesting literals of a primitive type, between spaces.
const char *grammar_literals(char type);
// The least expression of any type.
const char *grammar_simplest(char type);
// The members that every program has, each on a line.
extern const char grammar_common_members[];
