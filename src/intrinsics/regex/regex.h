// A backtracking machine for regular expressions on Latin-1 text. The JDK parses a pattern into nodes, and
// those are translated to the machine's code. Whatever it cannot answer exactly as the nodes would, it
// leaves to them.
#pragma once

#include "runtime/text/characters.h"

typedef enum {
    REGEX_FAIL, // the first instruction of all code, for the others to name
    REGEX_ACCEPT,
    REGEX_CHARACTER, // `operand`, or `alternative`
    REGEX_SET,       // a member of the set numbered `operand`
    REGEX_RUN,       // from `least` to `most` members of that set, as many as can be
    REGEX_SAVE,      // notes the position as bound `operand` of the groups
    REGEX_JUMP,      // to `alternative`
    REGEX_TRY,       // goes on, and after a failure resumes at `alternative`
    REGEX_POSTPONE,  // goes to `alternative`, and after a failure resumes here
    REGEX_ENTER,     // a TRY that begins an atomic part
    REGEX_COMMIT,    // ends it, and forgets its choices. With `operand`, goes back to where it began.
    REGEX_REPEATED,  // a group has gone round once more
    REGEX_LOOK,      // a lookahead follows, which with `operand` is negative
    REGEX_TEXT_START,
    REGEX_TEXT_END,
    REGEX_LINE_START,
    REGEX_LINE_END,      // with `operand`, of any line; else of the last
    REGEX_WORD_BOUNDARY, // with `operand`, the lack of one
} RegexOperation;

// The `alternative` of a RUN.
enum { RUN_MOVES_LAST = 1, RUN_POSSESSIVE = 2 };

typedef struct {
    int16_t operation;
    int16_t alternative;
    int32_t operand, least, most;
} RegexInstruction;

// A set is a table that the JDK's predicate fills, a block at a time, as characters turn up.
enum { SET_UNKNOWN, SET_OUTSIDE, SET_INSIDE };
enum { SET_SIZE = 256, SET_BLOCK = 32 };

enum { LONGEST_LITERAL = 61 };

typedef struct {
    int32_t length;
    int32_t bound_count;
    int32_t shortest; // a search tries no start that is nearer the end; negative if it tries only the first
    int32_t wanted;   // the entry of the sets that a run found unknown, or negative
    bool has_atomic_group;
    bool retired; // it has backtracked far more than the JDK would
    uint8_t literal_length;
    uint8_t literal[LONGEST_LITERAL]; // how each match begins, where the JDK would skip ahead to that
} RegexSummary;

// The contents of a byte[]. The sets follow the code.
typedef struct {
    RegexSummary summary;
    RegexInstruction code[];
} Regex;

static inline uint8_t *regex_sets(Regex *regex)
{
    return (uint8_t *)(regex->code + regex->summary.length);
}

// A program is an Object[]: a Regex, and then the predicate of each set.
static inline Regex *regex_of(Ref program)
{
    return ARRAY_ELEMENTS(Regex, ARRAY_ELEMENTS(Ref, program)[0]);
}

// The program for a Pattern. Null if it has none, or with an exception pending. Collects.
Ref regex_compile(Thread *thread, Ref pattern);

// The fields are a Matcher's.
typedef struct {
    Text text;
    int32_t from, to;
    bool anchoring_bounds, transparent_bounds;
    bool searches, must_reach_end;
    int32_t *groups;
    int32_t first; // where to begin, and then where the match began
    int32_t last;  // where it ended. A failure leaves the end of the latest atom that matched.
    bool hit_end, require_end;
} RegexMatch;

typedef enum { REGEX_UNDECIDED, REGEX_NO_MATCH, REGEX_MATCH } RegexOutcome;

// Never blocks or collects.
RegexOutcome regex_run(Regex *regex, RegexMatch *match);
