// Finds a way from a method's entry to its faulty instruction, to show how the fault comes about.
#include "loader/verify/method.h"

#include "classfile/descriptor.h"
#include "util/buffer.h"

enum { MOST_JUMPS_SHOWN = 12 };

typedef struct {
    int32_t from; // the instruction before, or NO_PC
    bool seen;
    bool thrown;
} Arrival;

// Breadth first.
typedef struct {
    Verifier *verifier;
    Arrival *arrivals; // by pc
    uint32_t *queue;
    uint32_t queued;
    ExceptionHandler *handlers; // those not yet reached
    uint32_t handler_count;
} Search;

static void arrive(Search *search, int32_t from, uint32_t pc, bool thrown)
{
    if (!verify_is_instruction(search->verifier, pc) || search->arrivals[pc].seen)
        return;
    search->arrivals[pc] = (Arrival){from, true, thrown};
    search->queue[search->queued++] = pc;
}

static bool stores_to(const Instruction *instruction, int32_t slot)
{
    return bytecode_is_store(instruction->opcode) && slot >= instruction->index &&
           slot < instruction->index + kind_slots(bytecode_info[instruction->opcode].pops[0]);
}

static void leave(Search *search, int32_t pc, int32_t avoided_slot)
{
    // Only where a range starts, or control has jumped, can there be new handlers.
    const Arrival *arrival = &search->arrivals[pc];
    const uint8_t *bytes = search->verifier->code->bytes;
    bool in_line =
        arrival->from != NO_PC && arrival->from + (int32_t)bytecode_decode(bytes, arrival->from).length == pc;
    if (!in_line || (search->verifier->marks[pc] & MARK_HANDLER_START)) {
        for (uint32_t i = search->handler_count; i-- > 0;) {
            ExceptionHandler handler = search->handlers[i];
            if (handler.start_pc <= pc && pc < handler.end_pc) {
                arrive(search, pc, handler.handler_pc, true);
                search->handlers[i] = search->handlers[--search->handler_count];
            }
        }
    }
    Instruction instruction = bytecode_decode(bytes, pc);
    if (stores_to(&instruction, avoided_slot))
        return;
    if (bytecode_falls_through(instruction.opcode) || instruction.general == BC_jsr)
        arrive(search, pc, pc + instruction.length, false);
    if (bytecode_branches(instruction.opcode))
        arrive(search, pc, instruction.target, false);
    for (uint32_t i = 0; i < instruction.case_count; i++)
        arrive(search, pc, switch_target(&instruction, i), false);
}

// What happens on the way to `pc` from the instruction before; NULL if nothing worth telling.
static const char *describe_step(const Search *search, uint32_t pc)
{
    Verifier *verifier = search->verifier;
    Arrival arrival = search->arrivals[pc];
    Instruction from = bytecode_decode(verifier->code->bytes, arrival.from);
    const char *name = bytecode_info[from.opcode].name;
    if (arrival.thrown)
        return arena_format(&verifier->space.arena, "%u throws to %u", from.pc, pc);
    if (!bytecode_branches(from.opcode))
        return NULL;
    if (pc == from.pc + from.length && bytecode_falls_through(from.opcode))
        return arena_format(&verifier->space.arena, "%u %s does not jump", from.pc, name);
    bool returned = from.general == BC_jsr && (int32_t)pc != from.target;
    return arena_format(&verifier->space.arena, "%u %s %s to %u", from.pc, name,
                        returned ? "returns" : "jumps", pc);
}

static const char *describe(const Search *search)
{
    Verifier *verifier = search->verifier;
    Arena *arena = &verifier->space.arena;
    const char *path = arena_format(arena, "%d", verifier->pc);
    int shown = 0;
    for (int32_t pc = verifier->pc; pc != 0; pc = search->arrivals[pc].from) {
        const char *step = describe_step(search, pc);
        if (step != NULL && shown++ == MOST_JUMPS_SHOWN)
            return arena_format(arena, "entry -> ... -> %s", path);
        if (step != NULL)
            path = arena_format(arena, "%s -> %s", step, path);
    }
    return arena_format(arena, shown == 0 ? "entry -> %s, with no branch on the way" : "entry -> %s", path);
}

const char *verify_describe_path(Verifier *verifier, int32_t avoided_slot)
{
    const CodeAttribute *code = verifier->code;
    Arena *arena = &verifier->space.arena;
    Search search = {
        .verifier = verifier,
        .arrivals = ARENA_NEW(arena, Arrival, code->length),
        .queue = ARENA_NEW(arena, uint32_t, code->length),
        .handlers = ARENA_NEW(arena, ExceptionHandler, code->handler_count),
    };
    for (; search.handler_count < code->handler_count; search.handler_count++)
        search.handlers[search.handler_count] = code_handler(code, search.handler_count);
    arrive(&search, NO_PC, 0, false);
    for (uint32_t i = 0; i < search.queued && !search.arrivals[verifier->pc].seen; i++)
        leave(&search, (int32_t)search.queue[i], avoided_slot);
    return search.arrivals[verifier->pc].seen ? describe(&search) : NULL;
}
