// Verification by type inference (JVMS 4.10.2), for class files with no stack maps: frames are carried along
// every path, and merged where paths meet, until none changes.
#include "loader/verify/method.h"

#include "classfile/descriptor.h"
#include "classfile/flow.h"

// JVMS 4.10.2.5: a subroutine that every path to here has entered, and none has left. Never changed once
// made.
typedef struct ActiveSubroutine {
    const struct ActiveSubroutine *outer;
    uint32_t entry;
    uint32_t level;
    uint64_t used[]; // a bit for each local that has been read or written since the jsr
} ActiveSubroutine;

typedef struct {
    int32_t arrived_from; // the first instruction to lead here
    int32_t first_caller; // at a subroutine's entry: a jsr to it, or NO_PC
    int32_t ret;          // at a subroutine's entry: its ret, or NO_PC
    int32_t next_caller;  // at a jsr: another to the same subroutine
} Place;

typedef struct Inference {
    Place *places;    // by pc
    uint8_t *pending; // by pc: the frame here has changed
    uint32_t lowest_pending;
    size_t used_words;
    bool has_subroutines;
} Inference;

static void schedule(Inference *inference, uint32_t pc)
{
    inference->pending[pc] = true;
    if (pc < inference->lowest_pending)
        inference->lowest_pending = pc;
}

static const ActiveSubroutine *find_subroutine(const ActiveSubroutine *active, uint32_t entry)
{
    while (active != NULL && active->entry != entry)
        active = active->outer;
    return active;
}

// `active` on top of `outer`, with the locals in `more` used too. It is `active` itself if that says the
// same.
static const ActiveSubroutine *revise(Verifier *verifier, const ActiveSubroutine *active,
                                      const ActiveSubroutine *outer, const uint64_t *more)
{
    size_t words = verifier->inference->used_words;
    bool changed = outer != active->outer;
    for (size_t i = 0; i < words; i++)
        changed |= (more[i] & ~active->used[i]) != 0;
    verifier->space.work += words;
    if (!changed)
        return active;
    ActiveSubroutine *revised =
        frame_space_allocate(&verifier->space, sizeof *revised + words * sizeof(uint64_t));
    *revised = (ActiveSubroutine){outer, active->entry, outer != NULL ? outer->level + 1 : 1};
    for (size_t i = 0; i < words; i++)
        revised->used[i] = active->used[i] | more[i];
    return revised;
}

static const ActiveSubroutine *add_used(Verifier *verifier, const ActiveSubroutine *active,
                                        const uint64_t *used)
{
    return active == NULL ? NULL : revise(verifier, active, add_used(verifier, active->outer, used), used);
}

// Those that are active on both paths.
static const ActiveSubroutine *merge_subroutines(Verifier *verifier, const ActiveSubroutine *old,
                                                 const ActiveSubroutine *arriving)
{
    if (old == NULL || old == arriving)
        return old;
    const ActiveSubroutine *same = find_subroutine(arriving, old->entry);
    const ActiveSubroutine *outer =
        merge_subroutines(verifier, old->outer, same != NULL ? same->outer : arriving);
    return same != NULL ? revise(verifier, old, outer, same->used) : outer;
}

static void note_local_use(Verifier *verifier, const Instruction *instruction)
{
    const BytecodeInfo *info = &bytecode_info[instruction->opcode];
    if (verifier->frame.subroutines == NULL || info->operands < OPERANDS_LOCAL ||
        info->operands > OPERANDS_INCREMENT)
        return;
    uint64_t *used = frame_space_allocate(&verifier->space, verifier->inference->used_words * sizeof *used);
    int size = kind_slots(*(bytecode_is_store(instruction->opcode) ? info->pops : info->pushes));
    for (int slot = instruction->index; slot < instruction->index + size; slot++)
        used[slot / 64] |= (uint64_t)1 << (slot % 64);
    verifier->frame.subroutines = add_used(verifier, verifier->frame.subroutines, used);
}

static Type merge_local(void *types, uint32_t slot, Type old, Type arriving)
{
    (void)slot;
    return type_merge(types, old, arriving);
}

static bool stacks_differ(Verifier *verifier, Rule rule, uint32_t target, const Stack *arriving)
{
    Arena *arena = &verifier->space.arena;
    int32_t other = verifier->inference->places[target].arrived_from;
    verify_fail(verifier, rule, "paths meet at pc %u with %s", target,
                rule == RULE_STACK_HEIGHT ? "stacks of different heights"
                                          : "different kinds of value on the stack");
    const char *source = other == NO_PC ? "the method's entry" : arena_format(arena, "pc %d", other);
    return verify_contrast(
        verifier,
        arena_format(arena, "%s, as from %s",
                     verify_describe_stack(verifier, verifier->frames[target]->stack), source),
        arena_format(arena, "%s, from pc %d", verify_describe_stack(verifier, arriving), verifier->pc));
}

static bool merge_stack(Verifier *verifier, uint32_t target, const Stack *arriving, const Stack **merged)
{
    const Stack *old = *merged;
    if (stack_depth(old) != stack_depth(arriving))
        return stacks_differ(verifier, RULE_STACK_HEIGHT, target, arriving);
    size_t count = 0; // of the slots that they do not share
    for (const Stack *first = old, *second = arriving; first != second;
         first = first->below, second = second->below)
        count++;
    Type *types = frame_space_allocate(&verifier->space, count * sizeof *types);
    bool changed = false;
    const Stack *other = arriving;
    for (size_t i = 0; old != other; i++, old = old->below, other = other->below) {
        types[i] = type_merge(verifier->types, old->type, other->type);
        if (types[i].base == TYPE_TOP && !type_equals(old->type, other->type))
            return stacks_differ(verifier, RULE_STACK_MERGE, target, arriving);
        changed |= !type_equals(types[i], old->type);
    }
    if (changed)
        *merged = stack_push_reversed(&verifier->space, old, types, count);
    return true;
}

static bool merge_frame(Verifier *verifier, uint32_t target, const TypeFrame *arriving)
{
    if (target == verifier->code->length)
        return verify_falls_off(verifier);
    if (stack_depth(arriving->stack) > verifier->code->max_stack) {
        verify_fail(verifier, RULE_MAX_STACK,
                    "max_stack is 0, but the handler at pc %u is given an exception", target);
        return verify_advise_limits(verifier);
    }
    verifier->space.work += stack_depth(arriving->stack); // the translator's cost, which shares less
    TypeFrame *old = verifier->frames[target];
    TypeFrame merged = *arriving;
    if (old == NULL) {
        old = verifier->frames[target] = frame_space_allocate(&verifier->space, sizeof *old);
        verifier->inference->places[target].arrived_from = verifier->pc;
    } else {
        merged.stack = old->stack;
        if (!merge_stack(verifier, target, arriving->stack, &merged.stack))
            return false;
        merged.locals =
            locals_combine(&verifier->space, old->locals, arriving->locals, merge_local, verifier->types);
        merged.subroutines = merge_subroutines(verifier, old->subroutines, arriving->subroutines);
        merged.this_uninitialized |= old->this_uninitialized;
        verifier->space.work++;
        if (merged.stack == old->stack && merged.locals == old->locals &&
            merged.subroutines == old->subroutines && merged.this_uninitialized == old->this_uninitialized)
            return verify_within_budget(verifier);
    }
    *old = merged;
    schedule(verifier->inference, target);
    return !verifier->types->load_failed && verify_within_budget(verifier);
}

// JVMS 4.10.2.4: an uninitialised object can neither enter a subroutine nor leave one.
static void forget_uninitialized(Verifier *verifier)
{
    frame_replace_uninitialized(&verifier->space, &verifier->frame, type_simple(TYPE_TOP),
                                type_simple(TYPE_TOP));
}

// The locals that the subroutine used are as it left them, and the others as they were at the jsr.
static bool return_to_caller(Verifier *verifier, const ActiveSubroutine *left, uint32_t jsr_pc)
{
    FrameSpace *space = &verifier->space;
    const TypeFrame *caller = verifier->frames[jsr_pc];
    TypeFrame frame = verifier->frame;
    frame.locals = caller->locals;
    frame.subroutines = add_used(verifier, caller->subroutines, left->used);
    for (uint32_t word = 0; word < verifier->inference->used_words; word++, space->work++) {
        for (uint64_t bits = left->used[word]; bits != 0; bits &= bits - 1, space->work++) {
            uint32_t slot = 64 * word + __builtin_ctzll(bits);
            frame.locals =
                locals_set(space, frame.locals, slot, locals_get(space, verifier->frame.locals, slot));
        }
    }
    return merge_frame(verifier, jsr_pc + bytecode_decode(verifier->code->bytes, jsr_pc).length, &frame);
}

// The jsr in hand has a new frame, so the return to it must be worked out again, though not those to the
// others.
static bool return_again(Verifier *verifier, uint32_t entry, int32_t ret_pc)
{
    uint32_t jsr_pc = verifier->pc;
    Instruction ret = bytecode_decode(verifier->code->bytes, ret_pc);
    verifier->pc = ret_pc;
    verifier->before = verifier->frame = *verifier->frames[ret_pc];
    note_local_use(verifier, &ret);
    forget_uninitialized(verifier);
    const ActiveSubroutine *left = find_subroutine(verifier->frame.subroutines, entry);
    return left == NULL ||
           return_to_caller(verifier, left, jsr_pc); // if NULL, the ret is pending, and will fail
}

static bool enter_subroutine(Verifier *verifier, uint32_t entry)
{
    Inference *inference = verifier->inference;
    const ActiveSubroutine *outer = verifier->frame.subroutines;
    if (find_subroutine(outer, entry) != NULL)
        return verify_fail(verifier, RULE_BAD_SUBROUTINE, "the subroutine at pc %u calls itself", entry);
    if (outer != NULL && outer->level == MAX_SUBROUTINE_NESTING)
        return verify_fail(verifier, RULE_TOO_COMPLEX, "subroutines nest more than %d deep",
                           MAX_SUBROUTINE_NESTING);
    ActiveSubroutine *entered =
        frame_space_allocate(&verifier->space, sizeof *entered + inference->used_words * sizeof(uint64_t));
    *entered = (ActiveSubroutine){outer, entry, outer != NULL ? outer->level + 1 : 1};
    verifier->frame.subroutines = entered;
    forget_uninitialized(verifier);
    int32_t ret_pc = inference->places[entry].ret;
    return merge_frame(verifier, entry, &verifier->frame) &&
           (ret_pc == NO_PC || return_again(verifier, entry, ret_pc));
}

static bool leave_subroutine(Verifier *verifier, uint32_t slot)
{
    Type address = locals_get(&verifier->space, verifier->frame.locals, slot);
    if (address.base != TYPE_RETURN_ADDRESS) {
        verify_fail(verifier, RULE_BAD_SUBROUTINE, "local %u does not hold a return address", slot);
        return verify_contrast(verifier, "a return address", verify_describe_type(verifier, address));
    }
    const ActiveSubroutine *left = find_subroutine(verifier->frame.subroutines, address.pc);
    if (left == NULL)
        return verify_fail(verifier, RULE_BAD_SUBROUTINE,
                           "the subroutine at pc %d is not running on every path to here", address.pc);
    Place *places = verifier->inference->places;
    Place *entry = &places[address.pc];
    if (entry->ret != NO_PC && entry->ret != verifier->pc)
        return verify_fail(verifier, RULE_BAD_SUBROUTINE, "the subroutine already returns at pc %d",
                           entry->ret);
    entry->ret = verifier->pc;
    forget_uninitialized(verifier);
    for (int32_t jsr = entry->first_caller; jsr != NO_PC; jsr = places[jsr].next_caller) {
        if (verifier->frames[jsr] != NULL && !return_to_caller(verifier, left, jsr))
            return false;
    }
    return true;
}

// From a place where paths meet to the next.
static bool follow(Verifier *verifier, uint32_t pc)
{
    verifier->frame = *verifier->frames[pc];
    do {
        Instruction instruction = bytecode_decode(verifier->code->bytes, pc);
        verifier->pc = (int32_t)pc;
        verifier->before = verifier->frame;
        verifier->space.work++;
        if (!verify_instruction(verifier, &instruction))
            return false;
        note_local_use(verifier, &instruction);
        if (instruction.general == BC_jsr)
            return enter_subroutine(verifier, instruction.target);
        if (instruction.opcode == BC_ret)
            return leave_subroutine(verifier, instruction.index);
        if (!bytecode_falls_through(instruction.opcode))
            return true;
        pc += instruction.length;
    } while (!(verifier->marks[pc] & MARK_JOIN));
    return merge_frame(verifier, pc, &verifier->frame);
}

// Code that nothing reaches has to meet the static constraints too.
static bool find_joins(Verifier *verifier)
{
    const CodeAttribute *code = verifier->code;
    Inference *inference = verifier->inference;
    uint8_t *marks = verifier->marks;
    marks[0] |= MARK_JOIN;
    marks[code->length] |= MARK_JOIN;
    for (uint32_t pc = 0; pc < code->length;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        verifier->pc = (int32_t)pc;
        if (!verify_operands(verifier, &instruction))
            return false;
        if (bytecode_branches(instruction.opcode))
            marks[instruction.target] |= MARK_JOIN;
        for (uint32_t i = 0; i < instruction.case_count; i++)
            marks[switch_target(&instruction, i)] |= MARK_JOIN;
        if (instruction.general == BC_jsr) {
            inference->has_subroutines = true;
            inference->places[pc].next_caller = inference->places[instruction.target].first_caller;
            inference->places[instruction.target].first_caller = (int32_t)pc;
            marks[pc + instruction.length] |= MARK_JOIN;
        }
        if (instruction.general == BC_jsr || instruction.opcode == BC_ret)
            marks[pc] |= MARK_JOIN;
        pc += instruction.length;
    }
    verifier->pc = NO_PC;
    return true;
}

// The translator makes a copy of a subroutine for each way into it. There must not be too many, and each
// copy's ret must go back along a path that was verified.
static bool check_translatable(Verifier *verifier)
{
    const Place *places = verifier->inference->places;
    const Flow *flow = flow_analyze(&verifier->space.arena, verifier->file, verifier->method);
    verifier->pc = NO_PC;
    verifier->has_frame = false;
    if (flow == NULL)
        return verify_fail(verifier, RULE_TOO_COMPLEX,
                           "there are too many ways into the method's subroutines");
    for (uint32_t i = 0; i < flow->block_count; i++) {
        const FlowBlock *block = flow->blocks[i];
        uint32_t last = block->end - 1;
        while (!verify_is_instruction(verifier, last))
            last--;
        if (block->leads_to == NULL || bytecode_decode(verifier->code->bytes, last).opcode != BC_ret)
            continue;
        const Subroutine *left = block->subroutine;
        while (left->caller != NULL && left->caller != block->leads_to->subroutine)
            left = left->caller;
        if (left->caller == NULL || places[left->entry_pc].ret != (int32_t)last)
            return verify_fail(verifier, RULE_TOO_COMPLEX, "the subroutines around pc %u do not nest", last);
    }
    return true;
}

bool verify_by_type_inference(Verifier *verifier)
{
    uint32_t length = verifier->code->length;
    Inference *inference = verifier->inference = ARENA_NEW(&verifier->space.arena, Inference, 1);
    inference->places = ARENA_NEW(&verifier->space.arena, Place, length);
    inference->pending = ARENA_NEW(&verifier->space.arena, uint8_t, length);
    inference->used_words = verifier->code->max_locals / 64 + 1;
    for (uint32_t pc = 0; pc < length; pc++)
        inference->places[pc] = (Place){NO_PC, NO_PC, NO_PC, NO_PC};
    verifier->transfer = merge_frame;
    verify_enter_method(verifier);
    if (!find_joins(verifier) || !verify_exception_table(verifier) ||
        !merge_frame(verifier, 0, &verifier->frame))
        return false;

    verifier->has_frame = true;
    for (;;) {
        uint8_t *next =
            memchr(inference->pending + inference->lowest_pending, true, length - inference->lowest_pending);
        if (next == NULL)
            return !inference->has_subroutines || check_translatable(verifier);
        *next = false;
        inference->lowest_pending = (uint32_t)(next - inference->pending);
        if (!follow(verifier, inference->lowest_pending))
            return false;
    }
}
