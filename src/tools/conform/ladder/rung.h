// The rungs of the ladder, as rungs.txt describes them, and the programs that they become.
#pragma once

#include "tools/conform/compile.h"

typedef enum { SHOWS_INT, SHOWS_LONG, SHOWS_DOUBLE } Shows;

typedef struct {
    const char *code;
    const char *operands; // set if the check is one call of `run`, and so stands alone
} RungCheck;

typedef struct {
    const char *name;    // of its class: Iadd, then IaddPart2
    const char *subject; // an instruction's mnemonic, or a topic
    const char *note;    // empty if it has none
    const char *section; // of the JVMS
    Shows shows;
    Words members;
    LIST(RungCheck) checks;
    bool is_assembled;
} Rung;

typedef LIST(Rung) Rungs;

// From the bottom up.
Rungs rungs_read(void);
// Writes out each [[3 TEXT]].
const char *rung_expand_repeats(const char *text);

typedef struct {
    const Case *test_case;
    Compiled compiled;
    const char *source; // the file to read; NULL if the rung is assembled
} RungProgram;

// A program, in the cache, of the checks from `first` to just before `end`.
RungProgram rung_build(const Rung *rung, size_t first, size_t end);
// The values that some lines of a rung's output stand for, with commas between them.
const char *rung_decode(const Rung *rung, const char *const *lines, size_t count);
// What a program needs of a JVM: its instructions, the library's classes and methods that it uses, and
// "handlers" and "<clinit>" if it has those.
Words rung_needs(const RungProgram *program);
