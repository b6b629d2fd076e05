// The operations of operations.def, and how each is laid out in code:
//
//     handler, inputs, immediates, branch target, result slot
//
// Every part is a 32-bit word, but for a long or double constant, which takes two. An input or a result that
// is in the accumulator takes none. A slot is given by its offset from the frame, in bytes.
#pragma once

#include "optimizer/emit/run_table.h"
#include "runtime/slot.h"

typedef enum {
#define OPERATION(name, ...) OP_##name,
#include "optimizer/emit/operations.def"
#undef OPERATION
    // Only the optimiser knows these. They take no code.
    OP_constant,
    OP_in_slot, // a value that is in its slot already
    OP_phi,
    OP_keep_alive,
    OP_loop_entry,  // holds the state in which a loop is entered
    OP_leave_point, // holds a state for code that has been invalidated: see Rewrite
    OPERATION_COUNT
} Operation;

enum {
    PURE = 1 << 0,      // depends on its inputs alone, and has no effect
    COMMUTES = 1 << 1,  // in its two inputs
    KEEPS = 1 << 2,     // its result goes only to a slot
    FAULTS = 1 << 3,    // may throw
    CALLS_OUT = 1 << 4, // may call C code that collects or throws
    CLOBBERS = 1 << 5,  // may call C code that does neither
    READS = 1 << 6,     // a field or an element
    WRITES = 1 << 7,
    ORDERS = 1 << 8, // what was read before it must be read again
    BRANCHES = 1 << 9,
    OPPOSITE = 1 << 10,
    SWITCHES = 1 << 11,
    ENDS = 1 << 12, // never goes on to the next operation
    RUNS_JAVA = 1 << 13,
    INDEXES = 1 << 14, // an array
    TESTS_TYPE = 1 << 15,
    CALLS = RUNS_JAVA | CALLS_OUT | ORDERS | WRITES,
};

typedef enum { FROM_SLOT, FROM_ACCUMULATOR, FROM_CONSTANT, SOURCE_COUNT } Source;

enum { MAX_INPUTS = 3, FORMS_PER_OPERATION = SOURCE_COUNT * SOURCE_COUNT * SOURCE_COUNT * 2 };

typedef struct {
    uint16_t flags;
    uint8_t input_count;
    uint8_t immediate_count;
    char input_types[MAX_INPUTS];
    uint8_t input_sources[MAX_INPUTS]; // a bit for each Source
    char result_type;
} OperationInfo;

// Generated from operations.def and fused_runs.def.
extern const OperationInfo operation_info[OPERATION_COUNT];
extern const Variant operation_variants[OPERATION_COUNT][FORMS_PER_OPERATION];
extern const char *const variant_names[];
extern const uint16_t variant_operations[];
extern const uint32_t variant_count;
extern const RunTable run_table;

// An `unstored` result stays in the accumulator only.
static inline unsigned operation_form(const uint8_t sources[MAX_INPUTS], bool unstored)
{
    return ((sources[0] * SOURCE_COUNT + sources[1]) * SOURCE_COUNT + sources[2]) * 2 + unstored;
}

// Whether its own result can be an input again, as in a running sum.
static inline bool operation_can_reduce(const OperationInfo *info)
{
    return info->input_count == 2 && info->immediate_count == 0 &&
           info->input_types[0] == info->result_type && info->input_types[1] == info->result_type;
}

static inline bool operation_is(Operation operation, unsigned flags)
{
    return (operation_info[operation].flags & flags) != 0;
}

static inline Operation operation_opposite(Operation test)
{
    return operation_is(test, OPPOSITE) ? test - 1 : test + 1;
}

// What a PURE operation gives. For a test, `i` says whether it jumps.
Slot operation_fold(Operation operation, const Slot *inputs, const uint32_t *immediates);
