// A method's first translation, in one pass. Locals and stack keep the slots that the bytecode gives them:
//
//     locals, operand stack, a spare slot, the locked object, a callee's header, outgoing arguments
//
// A load or a constant only leaves a note on the translator's stack, so the operation that pops it reads the
// local or the constant itself. The plain form settles every such note after each bytecode.
#include "optimizer/quick.h"

#include "classfile/descriptor.h"
#include "optimizer/build/lock_balance.h"
#include "optimizer/build/parser.h"
#include "optimizer/code_detail.h"
#include "optimizer/emit/emit.h"
#include "optimizer/hot.h"
#include "runtime/observer.h"

enum { SCRATCH_SLOTS = 4, MOST_SLOTS_TOUCHED = 6, KIND_COUNT = 5 };

typedef struct {
    const Node *call;
    bool profiled;
} Call;

typedef struct {
    Parser parser;
    Block *block;
    Block **blocks;       // by FlowBlock.index
    uint32_t *references; // a bit for each slot: whether it holds one
    Node *(*slot_values)[KIND_COUNT];
    uint32_t stack_slot;
    uint32_t lock_slot;
    bool holds_lock;
    bool counts_locks;
    bool watched;
    uint32_t
        argument_slots;    // how many outgoing arguments the node in hand has; they were the top of the stack
    uint32_t mapped_depth; // how much of the stack `references` covers
    Call *calls;
    uint32_t call_count;
} Quick;

static inline void set_bit(uint32_t *bits, uint32_t slot, bool value)
{
    bits[slot / 32] = (bits[slot / 32] & ~(1U << slot % 32)) | (uint32_t)value << slot % 32;
}

static bool is_reference(const Node *value)
{
    return value != NULL && value->kind == 'A';
}

// Only the entries that have changed are looked at, since generated code can keep hundreds on the stack.
static void update_stack_references(Quick *quick, uint32_t depth)
{
    Parser *parser = &quick->parser;
    uint32_t first = parser->unchanged_depth < depth ? parser->unchanged_depth : depth;
    for (uint32_t i = first; i < depth || i < quick->mapped_depth; i++) {
        uint32_t slot = quick->stack_slot + i;
        set_bit(quick->references, slot,
                i < depth && is_reference(parser->stack[i]) && node_is_in_slot(parser->stack[i], slot));
    }
    parser->unchanged_depth = quick->mapped_depth = depth;
}

static uint32_t references_now(Quick *quick)
{
    const Parser *parser = &quick->parser;
    uint32_t first_argument = parser->depth_before - quick->argument_slots;
    uint32_t outgoing = parser->graph->outgoing_slot;
    update_stack_references(quick, first_argument);
    for (uint32_t i = 0; i < quick->argument_slots; i++)
        set_bit(quick->references, outgoing + i, is_reference(parser->stack[first_argument + i]));
    uint32_t references =
        graph_encode_references(parser->graph, quick->references, outgoing + quick->argument_slots);
    for (uint32_t word = outgoing / 32; word <= (outgoing + quick->argument_slots) / 32; word++)
        quick->references[word] &= word == outgoing / 32 ? (1U << outgoing % 32) - 1 : 0;
    return references;
}

// Such nodes never change, so each is made once.
static Node *value_in_slot(Quick *quick, char kind, uint32_t slot)
{
    Node **known = &quick->slot_values[slot][kind == 'A' ? 4 : operation_for_kind(0, kind)];
    if (*known == NULL)
        *known = node_in_slot(quick->parser.graph, kind, slot);
    return *known;
}

static Node *add_move(Quick *quick, Node *value, uint32_t slot)
{
    Node *move = node_move(quick->parser.graph, value, slot);
    block_append(quick->block, move);
    return move;
}

// Gives an entry of the stack its own slot.
static Node *settle_entry(Quick *quick, uint32_t position)
{
    Parser *parser = &quick->parser;
    parser_note_change(parser, position);
    return parser->stack[position] = add_move(quick, parser->stack[position], quick->stack_slot + position);
}

// A constant that was on the stack goes to its own slot there, where the collector knows of it.
static Node *constant_to_slot(Quick *quick, Node *constant, unsigned input)
{
    Parser *parser = &quick->parser;
    for (uint32_t i = parser->depth; i < parser->depth_before; i++) {
        if (parser->stack[i] == constant)
            return settle_entry(quick, i);
    }
    return add_move(quick, constant, parser->graph->outgoing_slot + input);
}

static Node *append(Parser *parser, Node *node)
{
    Quick *quick = (Quick *)parser;
    if (!node->unresolved && (parser->graph->tier != TIER_PLAIN || operation_is(node->operation, BRANCHES)))
        node_canonicalize(parser->graph, node);
    for (unsigned i = 0; i < node->input_count; i++) {
        if (node_input_needs_slot(node, i))
            node->inputs[i] = constant_to_slot(quick, node->inputs[i], i);
    }
    node->slot = quick->stack_slot + parser->depth;
    if (node->unresolved || operation_is(node->operation, FAULTS | CALLS_OUT | BRANCHES | SWITCHES))
        node->references = references_now(quick);
    block_append(quick->block, node);
    return node;
}

// Gives the entries from `first` up their own stack slots.
static void settle(Quick *quick, uint32_t first)
{
    Parser *parser = &quick->parser;
    for (uint32_t i = first; i < parser->depth; i++) {
        if (parser->stack[i] != NULL && !node_is_in_slot(parser->stack[i], quick->stack_slot + i))
            settle_entry(quick, i);
    }
}

// Puts a value, which was the stack's entry at `depth`, in `slot`: if it has only just been computed,
// directly.
static void deliver(Quick *quick, Node *value, uint32_t depth, uint32_t slot)
{
    const Parser *parser = &quick->parser;
    bool may_fold = parser->graph->tier != TIER_PLAIN || parser->instruction.opcode == BC_iinc;
    if (may_fold && value == quick->block->last && value->slot == quick->stack_slot + depth)
        value->slot = slot;
    else
        add_move(quick, value, slot);
}

static Node *load(Parser *parser, uint32_t slot, char kind)
{
    return value_in_slot((Quick *)parser, kind, slot);
}

static void store(Parser *parser, uint32_t slot, Node *value)
{
    Quick *quick = (Quick *)parser;
    for (uint32_t i = 0; i < parser->depth; i++) {
        // The second half of a long is never written, but the collector stops looking there.
        if (parser->stack[i] != NULL &&
            (node_is_in_slot(parser->stack[i], slot) ||
             node_is_in_slot(parser->stack[i], slot + kind_slots(value->kind) - 1)))
            settle_entry(quick, i);
    }
    deliver(quick, value, parser->depth, slot);
    set_bit(quick->references, slot + kind_slots(value->kind) - 1, false);
    set_bit(quick->references, slot, value->kind == 'A');
}

static void before_shuffle(Parser *parser, uint32_t count)
{
    Quick *quick = (Quick *)parser;
    Node **values = parser->stack + parser->depth - count;
    for (uint32_t i = 0; i < count; i++) {
        if (values[i] != NULL && !node_is_constant(values[i]))
            values[i] = add_move(quick, values[i], parser->graph->outgoing_slot + i);
    }
}

static void after_shuffle(Parser *parser, uint32_t count)
{
    settle((Quick *)parser, parser->depth - count);
}

static Node *access_field(Parser *parser, const Field *field, Node *object, Node *value)
{
    char kind = (char)(value == NULL ? descriptor_kind(field->descriptor->text) : KIND_NONE);
    return parser_add_bound(parser, bind_field(field, value != NULL), kind, object, value);
}

static void move_arguments(Quick *quick, uint32_t slot_count)
{
    Parser *parser = &quick->parser;
    Graph *graph = parser->graph;
    parser->depth -= slot_count;
    for (uint32_t i = slot_count; i-- > 0;) {
        if (parser->stack[parser->depth + i] != NULL)
            deliver(quick, parser->stack[parser->depth + i], parser->depth + i, graph->outgoing_slot + i);
    }
    // One more for an appendix.
    if (graph->frame_slots < graph->outgoing_slot + slot_count + 1)
        graph->frame_slots = graph->outgoing_slot + slot_count + 1;
}

static Node *append_with_arguments(Quick *quick, Node *node, uint32_t slot_count)
{
    node->immediates[1] = quick->parser.graph->outgoing_slot * sizeof(Slot);
    quick->argument_slots = slot_count;
    append(&quick->parser, node);
    quick->argument_slots = 0;
    return node;
}

static Node *pass_arguments(Parser *parser, Node *node, uint32_t slot_count)
{
    move_arguments((Quick *)parser, slot_count);
    return append_with_arguments((Quick *)parser, node, slot_count);
}

static void invoke(Parser *parser)
{
    Quick *quick = (Quick *)parser;
    Opcode opcode = parser->instruction.opcode;
    char kind;
    uint32_t slot_count = parser_call_shape(parser, &kind);

    Binding binding = {OP_call_direct, 0, 0};
    const Method *method = opcode == BC_invokedynamic ? NULL : parser_method(parser);
    // Only a native method can be signature polymorphic.
    if (method != NULL && (opcode != BC_invokestatic || parser_may_use(parser, method->class)) &&
        !((method->flags & ACC_NATIVE) &&
          invoke_has_call_site(parser->method, opcode, parser->instruction.index)))
        binding = bind_call(method, opcode);

    move_arguments(quick, slot_count);
    bool profiled = parser->graph->tier == TIER_QUICK && binding.operation != OP_call_checked &&
                    (opcode == BC_invokevirtual || opcode == BC_invokeinterface);
    if (profiled)
        parser_add(parser, OP_profile, KIND_NONE, value_in_slot(quick, 'A', parser->graph->outgoing_slot),
                   NULL, NULL);
    Node *call = parser_node(parser, binding.operation, kind, NULL, NULL, NULL);
    call->immediates[0] = binding.x;
    call->unresolved = binding.x == 0;
    append_with_arguments(quick, call, slot_count);
    ARRAY_ADD(parser->graph->arena, quick->calls, quick->call_count) = (Call){call, profiled};
    if (kind != KIND_NONE)
        parser_push(parser, call);
}

static void end_block(Quick *quick, Node *last)
{
    Parser *parser = &quick->parser;
    settle(quick, 0);
    parser->depth_before = parser->depth;
    append(parser, last);
    parser->ended = true;
}

static void add_successor(Quick *quick, const FlowBlock *target)
{
    block_add_successor(quick->parser.graph, quick->block, quick->blocks[target->index]);
}

static void branch(Parser *parser, Node *test, FlowBlock *target)
{
    Quick *quick = (Quick *)parser;
    end_block(quick, test != NULL ? test : parser_node(parser, OP_jump, KIND_NONE, NULL, NULL, NULL));
    add_successor(quick, target);
    if (test != NULL)
        add_successor(quick, flow_target(parser->flow, parser->block, parser->block->end));
}

static void select_case(Parser *parser, Node *choice)
{
    Quick *quick = (Quick *)parser;
    const Instruction *instruction = &parser->instruction;
    end_block(quick, choice);
    for (uint32_t i = 0; i < instruction->case_count; i++)
        add_successor(quick, flow_target(parser->flow, parser->block, switch_target(instruction, i)));
    add_successor(quick, flow_target(parser->flow, parser->block, instruction->target));
}

static void add_lock_count(Quick *quick, Operation operation)
{
    if (quick->counts_locks)
        parser_add_bound(&quick->parser, (Binding){operation, (quick->lock_slot + 1) * sizeof(Slot), 0},
                         KIND_NONE, NULL, NULL);
}

static void leave(Parser *parser, Node *result)
{
    Quick *quick = (Quick *)parser;
    add_lock_count(quick, OP_check_locks);
    if (quick->holds_lock)
        parser_add(parser, OP_monitor_exit, KIND_NONE, node_in_slot(parser->graph, 'A', quick->lock_slot),
                   NULL, NULL);
    parser_add(parser, result == NULL ? OP_return : operation_for_kind(OP_return_i, result->kind), KIND_NONE,
               result, NULL, NULL);
    parser->ended = true;
}

static void before_plain_instruction(Parser *parser)
{
    if (((Quick *)parser)->watched && observer.step != NULL)
        parser_add_bound(parser, (Binding){OP_observe_step, narrow(parser->method), parser->instruction.pc},
                         KIND_NONE, NULL, NULL);
}

static void after_plain_instruction(Parser *parser)
{
    settle((Quick *)parser, parser->depth < MOST_SLOTS_TOUCHED ? 0 : parser->depth - MOST_SLOTS_TOUCHED);
}

#define SLOTTED_FORM                                                                                         \
    append, load, store, before_shuffle, after_shuffle, access_field, pass_arguments, invoke, branch,        \
        select_case, leave
static const Form quick_form = {SLOTTED_FORM, NULL, NULL};
static const Form plain_form = {SLOTTED_FORM, before_plain_instruction, after_plain_instruction};

static void begin_block(Quick *quick, FlowBlock *block, const char *kinds)
{
    Parser *parser = &quick->parser;
    parser->block = block;
    parser->scope = block->subroutine->number;
    parser->instruction = (Instruction){.pc = block->start};
    parser->depth = parser->depth_before = block->depth;
    parser_note_change(parser, 0);
    for (uint32_t local = 0; local < parser->flow->local_count; local++)
        set_bit(quick->references, flow_local_slot(parser->flow, local), kinds[local] == 'A');
    for (uint32_t i = 0; i < block->depth; i++) {
        char kind = kinds[parser->flow->local_count + i];
        bool second_half =
            i > 0 && parser->stack[i - 1] != NULL && kind_slots(parser->stack[i - 1]->kind) == 2;
        parser->stack[i] = second_half ? NULL : value_in_slot(quick, kind, quick->stack_slot + i);
    }
}

static Node *add_counter(Parser *parser, uint32_t threshold)
{
    if (parser->graph->tier == TIER_PLAIN)
        return NULL;
    return parser_add_bound(parser, (Binding){threshold == 0 ? OP_count : OP_count_hot, 0, threshold},
                            KIND_NONE, NULL, NULL);
}

// Returns the counter of calls, if the first block cannot serve as that.
static Node *translate_prologue(Quick *quick)
{
    Parser *parser = &quick->parser;
    Graph *graph = parser->graph;
    Method *method = parser->method;
    FlowBlock *first = parser->flow->blocks[0];
    begin_block(quick, first, parser->flow->entry_kinds);
    if (method->intrinsic != NULL && graph->tier != TIER_PLAIN)
        parser_add_bound(parser, (Binding){OP_try_intrinsic, narrow(method), 0}, KIND_NONE, NULL, NULL);
    if (method->native != NULL && !quick->watched)
        parser_add_bound(parser, (Binding){OP_native, narrow(method), 0}, KIND_NONE, NULL, NULL);
    if (method->flags & ACC_SYNCHRONIZED) {
        Node *lock =
            method->flags & ACC_STATIC ? node_reference(graph, method->class->mirror) : load(parser, 0, 'A');
        lock = add_move(quick, lock, quick->lock_slot);
        quick->holds_lock = true;
        set_bit(quick->references, quick->lock_slot, true);
        parser_add(parser, OP_monitor_enter, KIND_NONE, lock, NULL, NULL);
    }
    add_lock_count(quick, OP_count_locks);
    if (quick->watched && observer.enter != NULL)
        parser_add_bound(parser, (Binding){OP_observe_enter, narrow(method), 0}, KIND_NONE, NULL, NULL);
    Node *counter = first->is_loop_target ? add_counter(parser, hot_call_threshold()) : NULL;
    branch(parser, NULL, first);
    return counter;
}

static CodeDetail *describe_code(const Quick *quick, const Node *entry_counter)
{
    const Flow *flow = quick->parser.flow;
    Arena *arena = &quick->parser.method->class->loader->arena;
    BlockStart *blocks = ARENA_NEW(arena, BlockStart, flow->block_count);
    for (uint32_t i = 0; i < flow->block_count; i++)
        blocks[i] = (BlockStart){quick->blocks[i] == NULL ? 0 : quick->blocks[i]->offset,
                                 flow->blocks[i]->start, flow->blocks[i]->subroutine->number};
    CallStart *calls = ARENA_NEW(arena, CallStart, quick->call_count);
    for (uint32_t i = 0; i < quick->call_count; i++)
        calls[i] =
            (CallStart){quick->calls[i].call->offset, quick->calls[i].call->bci, quick->calls[i].profiled};
    CodeDetail *detail = ARENA_NEW(arena, CodeDetail, 1);
    *detail = (CodeDetail){.blocks = blocks,
                           .calls = calls,
                           .block_count = flow->block_count,
                           .call_count = quick->call_count,
                           .lock_slot = quick->lock_slot,
                           .outgoing_slot = quick->parser.graph->outgoing_slot,
                           .entry_counter = entry_counter != NULL ? entry_counter->offset : blocks[0].offset,
                           .watched = quick->watched,
                           .counts_locks = quick->counts_locks,
                           .optimizable = quick->parser.graph->tier == TIER_QUICK && !quick->counts_locks &&
                                          flow->subroutine_count == 1 && flow->local_slots == NULL};
    return detail;
}

static Code *translate_flow(Graph *graph, const Flow *flow, bool watched, bool peeks)
{
    Arena *arena = graph->arena;
    Quick quick = {.parser = {graph->tier == TIER_PLAIN ? &plain_form : &quick_form, graph, graph->method,
                              flow, .peeks = peeks},
                   .watched = watched,
                   .counts_locks = !graph->method->class->trusted && !locks_are_balanced(flow),
                   .stack_slot = flow->code->max_locals,
                   .lock_slot = flow->code->max_locals + flow->code->max_stack + 1};
    graph->outgoing_slot = quick.lock_slot + 1 + quick.counts_locks + FRAME_HEADER_SLOTS;
    graph->frame_slots = graph->outgoing_slot + SCRATCH_SLOTS;
    graph->scope_count = flow->subroutine_count;
    graph->scopes = ARENA_NEW(arena, Scope, flow->subroutine_count);
    quick.parser.stack = ARENA_NEW(arena, Node *, flow->code->max_stack + 2);
    quick.slot_values = arena_allocate(arena, (graph->outgoing_slot + 1) * sizeof *quick.slot_values);
    size_t map_words = (graph->outgoing_slot + flow->code->max_stack) / 32 + 1; // arguments were on the stack
    quick.references = ARENA_NEW(arena, uint32_t, map_words);
    quick.blocks = ARENA_NEW(arena, Block *, flow->block_count);
    quick.block = block_new(graph);
    for (uint32_t i = 0; i < flow->block_count; i++) {
        const Subroutine *subroutine = flow->blocks[i]->subroutine;
        graph->scopes[subroutine->number] =
            (Scope){narrow(graph->method), subroutine->caller == NULL ? 0 : subroutine->caller->number,
                    subroutine->jsr_pc};
        if (flow->blocks[i]->kinds != NULL)
            quick.blocks[i] = block_new(graph);
    }

    const Node *entry_counter = translate_prologue(&quick);
    for (uint32_t i = 0; i < flow->block_count; i++) {
        FlowBlock *block = flow->blocks[i];
        if (block->kinds == NULL)
            continue;
        quick.block = quick.blocks[i];
        begin_block(&quick, block, block->kinds);
        add_counter(&quick.parser, block->is_loop_target ? hot_loop_threshold()
                                   : i == 0              ? hot_call_threshold()
                                                         : 0);
        parse_block(&quick.parser, block->start);
    }
    Code *code = emit_code(graph);
    code->detail = describe_code(&quick, entry_counter);
    return code;
}

Code *quick_translate(Method *method, Tier tier, bool watched, bool peeks)
{
    Arena scratch = {.scratch = true};
    Graph graph = {.arena = &scratch, .method = method, .tier = tier};
    const Flow *flow = flow_analyze(&scratch, method->class->file, method->info);
    Code *code = flow == NULL ? NULL : translate_flow(&graph, flow, watched, peeks);
    arena_release(&scratch);
    return code;
}
