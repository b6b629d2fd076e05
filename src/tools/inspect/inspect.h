// --list and --hex: class files shown to people. Nothing is executed, and no VM is needed.
#pragma once

#include "archive/targets.h"

// All false, and NULL, is the whole listing of javap -v -p.
typedef struct {
    bool code_only;       // as javap -c
    bool private_members; // which `code_only` otherwise leaves out
    bool types;           // those that the verifier finds at each instruction, and its faults
    const char *method;   // only the methods with this name, or name and descriptor; NULL for the whole class
} ListOptions;

// Each returns false if a target is missing or damaged, or the output could not be written. The cause is
// then on stderr.
bool inspect_list(const Targets *targets, const ListOptions *options);
bool inspect_hex(const Targets *targets);
bool inspect_hex_page(const Targets *targets, const char *path);
