// Finds the references in a thread's frames, for the collector.
//
// A slot does not say what it holds. But verified code has the same kinds of value in the same slots whenever
// it comes to a given instruction, and the flow analysis tells which. It is asked only when a collection
// finds a frame stopped at that instruction, and most instructions are never found so.
#include "classfile/descriptor.h"
#include "interp/body.h"
#include "interp/interpreter.h"
#include "interp/subroutine.h"
#include "runtime/second_tier.h"

#include <string.h>

enum { MOST_ANALYSES = 8 };

// The slots that hold references just before one instruction, in rising order.
typedef struct ReferenceMap {
    const struct ReferenceMap *next; // for another copy of a subroutine
    const Subroutine *subroutine;
    uint32_t count;
    uint32_t slots[];
} ReferenceMap;

static ReferenceMap *make_map(const Frame *frame, const Flow *flow, Arena *scratch)
{
    const FlowBlock *block = subroutine_block(frame, flow);
    FlowState state = {ARENA_NEW(scratch, char, flow->local_count + flow->code->max_stack + 2), block->depth};
    memcpy(state.kinds, block->kinds, flow->local_count + block->depth);
    for (uint32_t bci = block->start; bci < frame_bci(frame);) {
        Instruction instruction = bytecode_decode(flow->code->bytes, bci);
        flow_step(flow, &state, &instruction);
        bci += instruction.length;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < flow->local_count + state.depth; i++)
        count += state.kinds[i] == 'A';
    ReferenceMap *map =
        arena_allocate(&frame->method->class->loader->arena, sizeof *map + count * sizeof(uint32_t));
    for (uint32_t i = 0; map->count < count; i++) {
        if (state.kinds[i] == 'A')
            map->slots[map->count++] = frame_slot_of_value(flow, i);
    }
    return map;
}

static const Subroutine *subroutine_of(const Frame *frame)
{
    return frame->subroutine != 0 ? frame->method->body->flow->blocks[frame->subroutine]->subroutine : NULL;
}

static const ReferenceMap *find_map(const Frame *frame)
{
    const ReferenceMap *map = table_get(&frame->method->body->reference_maps, frame->pc);
    while (map != NULL && map->subroutine != subroutine_of(frame))
        map = map->next;
    return map;
}

// The collector is not alone here: a virtual thread that yields also asks where its references are.
static const ReferenceMap *add_map(const Frame *frame)
{
    static Lock lock;
    const Method *method = frame->method;
    MethodBody *body = method->body;
    Arena scratch = {.scratch = true};
    lock_acquire(&lock);
    // The analysis is large, and most methods need it once. It is kept only for one that keeps needing it.
    if (body->flow == NULL && ++body->analysis_count == MOST_ANALYSES)
        __atomic_store_n(&body->flow,
                         flow_analyze(&method->class->loader->arena, method->class->file, method->info),
                         __ATOMIC_RELEASE);
    const Flow *flow =
        body->flow != NULL ? body->flow : flow_analyze(&scratch, method->class->file, method->info);
    ReferenceMap *map = make_map(frame, flow, &scratch);
    map->next = table_get(&body->reference_maps, frame->pc);
    map->subroutine = subroutine_of(frame);
    table_put(&body->reference_maps, &method->class->loader->arena, frame->pc, map);
    lock_release(&lock);
    arena_release(&scratch);
    return map;
}

static void visit_locals_and_operands(const Frame *frame, const Slot *end, const FrameVisitor *visitor)
{
    const ReferenceMap *map = find_map(frame);
    if (map == NULL)
        map = add_map(frame);
    for (uint32_t i = 0; i < map->count && &frame->locals[map->slots[i]] < end; i++)
        visitor->visit_ref(&frame->locals[map->slots[i]].ref, visitor->context);
}

static void visit_arguments(const Frame *frame, const FrameVisitor *visitor)
{
    Slot *slot = frame->locals;
    if (!(frame->method->flags & ACC_STATIC))
        visitor->visit_ref(&slot++->ref, visitor->context);
    for (const char *type = frame->method->descriptor->text + 1; *type != ')'; type = descriptor_skip(type)) {
        if (descriptor_kind(type) == 'A')
            visitor->visit_ref(&slot->ref, visitor->context);
        slot += kind_slots(*type);
    }
}

void interpreter_visit_frames(Frame *first, const Frame *last, const Slot *last_end,
                              const FrameVisitor *visitor)
{
    for (Frame *frame = first; frame <= last; frame++) {
        // Once a call has begun, its arguments are the callee's, who may have put anything in their slots.
        const Slot *end = frame < last ? frame[1].locals : last_end;
        if (frame->kind == FRAME_OPTIMIZED) {
            second_tier.visit(frame, end, visitor);
        } else if (frame->kind != FRAME_FROM_C) {
            if (frame->kind == FRAME_BYTECODE)
                visit_locals_and_operands(frame, end, visitor);
            else
                visit_arguments(frame, visitor);
            visitor->visit_ref(&frame->lock, visitor->context);
            if (visitor->visit_class != NULL)
                visitor->visit_class(frame->method->class, visitor->context);
        }
    }
}
