// The type of each slot of a running frame. It is followed as the frame runs, rather than taken from the flow
// analysis, which knows a char or a boolean only as an int.
#pragma once

#include "classfile/bytecode.h"
#include "runtime/class.h"

typedef struct {
    char type;          // one of ZCIJFDAR; 0 for the second half of a long or a double
    uint16_t return_pc; // of an R, which translated code keeps nowhere
} SlotType;

typedef struct {
    SlotType *locals; // the stack follows them
    SlotType *stack;
    int depth; // in slots
} SlotTypes;

// A descriptor's first letter as one of ZCIJFDA, or V.
char slot_type_of(char letter);
// How many slots the instruction takes from the stack.
int slots_popped(const ClassFile *file, const Instruction *instruction);

// For a frame that has just been entered. `types->locals` has room for it.
void slot_types_start(SlotTypes *types, const Method *method);
// Pushes what the instruction gives, once the caller has taken its operands off `depth`.
void slot_types_push(SlotTypes *types, const ClassFile *file, const Instruction *instruction);
