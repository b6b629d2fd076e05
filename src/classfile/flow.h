// The flow analysis: a verified method's basic blocks, and the kind of every slot at every pc.
//
// A kind is 'I', 'J', 'F', 'D' or 'A'; a return address (see kind_is_return_address); or KIND_NONE for a slot
// that is unset, holds different kinds on different paths, or is the second half of a long or a double.
//
// A subroutine gets a copy of its blocks for each jsr that reaches it. So kinds are exact inside it too, and
// a ret is a plain jump.
#pragma once

#include "classfile/bytecode.h"
#include "classfile/class_file.h"
#include "util/table.h"

enum {
    KIND_NONE = 0,
    MAX_SUBROUTINE_NESTING = 60, // a return address's kind is its subroutine's level, from 1 to this
    MAX_SUBROUTINE_BLOCKS = 60000,
};

static inline bool kind_is_return_address(char kind)
{
    return kind > 0 && kind <= MAX_SUBROUTINE_NESTING;
}

// One way into a subroutine.
typedef struct Subroutine {
    struct Subroutine *caller; // NULL for the method's own body
    Table copies;              // its blocks, by their originals
    Table callees;             // the subroutines that it calls, by the address of the jsr
    uint32_t jsr_pc;
    uint32_t entry_pc;
    uint32_t return_pc;
    uint32_t number; // 0 for the body
    char level;
} Subroutine;

// The same exception handlers cover all of a block.
typedef struct FlowBlock {
    uint32_t start;
    uint32_t end;
    uint32_t index; // in Flow.blocks
    uint32_t depth; // of the stack on entry, in slots
    // On entry: Flow.local_count locals, then the stack. NULL if nothing reaches the block.
    const char *kinds;
    Subroutine *subroutine;
    struct FlowBlock *leads_to; // after a jsr or a ret
    struct FlowBlock *copy;     // the next block with the same bytecodes
    struct FlowBlock *next_to_visit;
    char *own_kinds; // `kinds`, while no other block shares them
    bool queued;
    bool is_loop_target; // a backward branch leads here
} FlowBlock;

typedef struct {
    Arena *arena;
    const ClassFile *file;
    const CodeAttribute *code;
    FlowBlock **blocks; // in the order of the code, then the copies
    uint32_t block_count;
    size_t block_capacity;
    FlowBlock **block_at;      // by pc; NULL inside a block
    uint32_t subroutine_count; // the body included
    // In a method with many locals, only those that it uses are followed: see flow_local.
    uint32_t local_count;
    uint16_t *local_numbers;
    uint16_t *local_slots;
    const char
        *entry_kinds; // of the locals when the method is called; a loop may make the first block's differ
    FlowBlock *to_visit;
    uint64_t work; // in bytes compared
    bool too_complex;
} Flow;

// The kinds part-way through a block.
typedef struct {
    char *kinds; // locals, then the stack
    uint32_t depth;
} FlowState;

// Everything is allocated in `arena`. NULL if the method passes the limits above, or would take over
// a second or 256 MB, which takes tens of thousands of live slots at each of thousands of branches.
Flow *flow_analyze(Arena *arena, const ClassFile *file, const MethodInfo *method);

// Where the local variable in `slot` comes among a block's kinds, and back.
static inline uint32_t flow_local(const Flow *flow, uint32_t slot)
{
    return flow->local_numbers == NULL ? slot : flow->local_numbers[slot];
}

static inline uint32_t flow_local_slot(const Flow *flow, uint32_t local)
{
    return flow->local_slots == NULL ? local : flow->local_slots[local];
}

static inline bool flow_is_covered(const FlowBlock *block, ExceptionHandler handler)
{
    return handler.start_pc <= block->start && block->start < handler.end_pc;
}

// Where a branch to `pc`, or falling through to it, leads from `from`.
FlowBlock *flow_target(const Flow *flow, const FlowBlock *from, uint32_t pc);

// Applies one instruction to the kinds. A jsr's address is pushed by the analysis, not here.
void flow_step(const Flow *flow, FlowState *state, const Instruction *instruction);

// Fills `kinds` (max_locals + max_stack of them, laid out as in a frame) with those before the instruction at
// `pc`, and returns the stack's depth in slots. In a subroutine, they are what all its callers agree on.
uint32_t flow_kinds_at(const Flow *flow, uint32_t pc, char *kinds);

// A watcher applies the same rules along the one path that a frame really takes. Nothing is merged there, so
// its kinds can say more: 'C' and 'Z' for an int that a descriptor calls a char or a boolean, and 'R' for any
// return address. `path->kinds` is laid out as the frame is, with max_locals + max_stack of them.
void flow_path_start(FlowState *path, const MethodInfo *method);
void flow_path_step(FlowState *path, const ClassFile *file, const CodeAttribute *code,
                    const Instruction *instruction);
// The kind that a path gives to a value with this field descriptor.
char flow_exact_kind(const char *type);
