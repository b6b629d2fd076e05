// What the parts of the verifier share while they work on one method. Each check returns false after it has
// called verify_fail, or a class has failed to load.
#pragma once

#include "classfile/bytecode.h"
#include "loader/verify/frame.h"

typedef enum {
#define RULE(name, code, fix) RULE_##name,
#include "loader/verify/rules.def"
#undef RULE
} Rule;

// The rest of the explanation is worked out from the Verifier.
typedef struct {
    Rule rule;
    const char *cause;  // NULL while all is well
    const char *needed; // these three may be NULL
    const char *found;
    const char *fix;
    int32_t unset_slot;   // the path that is shown avoids the stores to this local, unless it is -1
    bool is_format_error; // java throws ClassFormatError
    bool is_final;        // even in version 50, type inference gets no turn
} Fault;

enum { NO_PC = -1 };

enum {
    MARK_INSTRUCTION = 1,
    MARK_HANDLER_START = 2, // the range of a handler starts here
    MARK_JOIN = 4,          // type inference keeps a frame here
};

typedef struct Verifier Verifier;

// Control passes to `target` with `frame`. Type checking compares it with the frame there; inference merges
// it in.
typedef bool Transfer(Verifier *verifier, uint32_t target, const TypeFrame *frame);

struct Verifier {
    TypeSystem *types;
    const ClassFile *file;
    const MethodInfo *method;
    const CodeAttribute *code;
    const TypeSignature *signature;
    FrameSpace space;
    uint8_t *marks;              // by pc, the code's length included
    TypeFrame **frames;          // by pc: those declared, or those inferred so far
    struct Cover *covers;        // see handlers.c
    struct Inference *inference; // NULL when checking types
    Transfer *transfer;

    int32_t pc; // of the instruction being checked, or NO_PC
    TypeFrame frame;
    TypeFrame before; // the frame as that instruction found it
    bool has_frame;
    TypeFrame last_thrown; // the frame that the handlers were last given
    const uint8_t *entry;  // of the exception table or the stack map, while one is being checked
    uint32_t deepest;      // the most slots that the stack has held
    Fault fault;
};

// static.c: the constraints that need no types (JVMS 4.9.1).
bool verify_find_instructions(Verifier *verifier);
bool verify_operands(Verifier *verifier, const Instruction *instruction);
bool verify_variable_ranges(Verifier *verifier);

static inline bool verify_is_instruction(const Verifier *verifier, uint32_t pc)
{
    return pc < verifier->code->length && (verifier->marks[pc] & MARK_INSTRUCTION);
}

// handlers.c
bool verify_exception_table(Verifier *verifier);
// Transfers the current locals to each handler that covers the current instruction.
bool verify_reach_handlers(Verifier *verifier, bool this_uninitialized);

// instruction.c and member.c: what an instruction does to `frame` (JVMS 4.10.1.9).
// Includes the transfers to its handlers and its targets, apart from those of jsr and ret.
bool verify_instruction(Verifier *verifier, const Instruction *instruction);
bool verify_field_access(Verifier *verifier, const Instruction *instruction);
bool verify_invocation(Verifier *verifier, const Instruction *instruction);
bool verify_push(Verifier *verifier, Type type);
// `role` says what the value is for, such as "the index". `found` may be NULL.
bool verify_pop(Verifier *verifier, Type needed, const char *role, Type *found);

// verify.c
// Sets `frame` to that on entry, and returns how many locals it uses.
uint32_t verify_enter_method(Verifier *verifier);
bool verify_within_budget(Verifier *verifier);
bool verify_falls_off(Verifier *verifier);
// For a fault that max_stack or max_locals is to blame for: advises the values that the whole method needs.
bool verify_advise_limits(Verifier *verifier);

// stack_map.c and inference.c
bool verify_by_type_checking(Verifier *verifier);
bool verify_by_type_inference(Verifier *verifier);

// report.c. The failures all return false.
bool verify_fail(Verifier *verifier, Rule rule, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Add to the fault that was just found.
bool verify_contrast(Verifier *verifier, const char *needed, const char *found);
bool verify_advise(Verifier *verifier, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool verify_as_format_error(Verifier *verifier);
const char *verify_describe_type(Verifier *verifier, Type type);
const char *verify_describe_stack(Verifier *verifier, const Stack *stack);
// Tells the client of the types at the current instruction.
void verify_note_types(Verifier *verifier);
// Tells the client of the fault, and returns its answer.
bool verify_report(Verifier *verifier);

// path.c: the jumps of a shortest way to the current instruction, in words; NULL if there is none.
// Unless `avoided_slot` is -1, no instruction on the way stores to that local.
const char *verify_describe_path(Verifier *verifier, int32_t avoided_slot);
