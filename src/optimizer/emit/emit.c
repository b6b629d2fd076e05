// Lays a graph's nodes out as words, picks their handlers, and records their sites.
#include "optimizer/emit/emit.h"

#include "optimizer/run/deoptimize.h"
#include "optimizer/run/execute.h"
#include "optimizer/run/run_counts.h"
#include "optimizer/run/switch_table.h"

#include <float.h>
#include <string.h>

// A word that needs an address which is not known until the code has its place.
typedef struct {
    enum { TO_BLOCK, TO_SITE, TO_EXIT, TO_TABLE, AS_ROOT } kind;
    uint32_t word;
    union {
        const Block *block;
        Node *test;
        uint32_t index; // of a site; of an exit's word, once that is emitted
    };
} Patch;

typedef struct {
    const Node *node;
    uint32_t operation; // the index of the one that follows it
    uint32_t exit;
} LeavePoint;

typedef struct {
    Graph *graph;
    LIST(uint32_t) words;
    LIST(Site) sites;
    LIST(Patch) patches;
    LIST(PlacedOperation) operations;
    LIST(LeavePoint) leave_points;
} Emitter;

static void add_word(Emitter *emitter, uint32_t word)
{
    LIST_ADD_IN(emitter->graph->arena, emitter->words) = word;
}

// For the next word.
static void add_patch(Emitter *emitter, Patch patch)
{
    patch.word = emitter->words.count;
    LIST_ADD_IN(emitter->graph->arena, emitter->patches) = patch;
}

static void add_site(Emitter *emitter, const Node *node, bool with_state)
{
    Narrow state =
        with_state && node->state != NULL ? narrow(frame_state_save(emitter->graph, node->state)) : 0;
    LIST_ADD_IN(emitter->graph->arena, emitter->sites) =
        (Site){emitter->words.count, node->scope, node->bci, node->references, state};
}

static void add_counter(Emitter *emitter)
{
    if (run_counts_wanted) {
        add_word(emitter, plain_handler(OP_count));
        add_word(emitter, 0);
    }
}

static void add_inputs(Emitter *emitter, const Node *node, const OperationInfo *info, const uint8_t *sources)
{
    for (unsigned i = 0; i < info->input_count; i++) {
        const Node *input = node->inputs[i];
        if (sources[i] == FROM_SLOT)
            add_word(emitter, input->slot * sizeof(Slot));
        if (sources[i] != FROM_CONSTANT)
            continue;
        if (input->kind == 'A' && input->constant.ref != 0)
            add_patch(emitter, (Patch){.kind = AS_ROOT});
        add_word(emitter, input->constant.ref);
        if (info->input_types[i] == 'j' || info->input_types[i] == 'd')
            add_word(emitter, (uint64_t)input->constant.j >> 32);
    }
}

// The ints from `first` upwards, round the end if need be, for which a test against a constant jumps.
typedef struct {
    uint32_t first;
    uint64_t count;
} Range;

static Range range_of_test(Operation test, bool constant_is_first, int64_t constant)
{
    Range range = {(uint32_t)constant, 1};
    if (test == OP_if_ilt || test == OP_if_ige)
        range = constant_is_first ? (Range){(uint32_t)(constant + 1), (uint64_t)(INT32_MAX - constant)}
                                  : (Range){(uint32_t)INT32_MIN, (uint64_t)(constant - INT32_MIN)};
    return operation_is(test, OPPOSITE)
               ? (Range){range.first + (uint32_t)range.count, ((uint64_t)1 << 32) - range.count}
               : range;
}

// With one operation in the place of eight, a fused run fits far more code. A constant object may move, so a
// test against one stays as it is.
static Node as_range_test(const Node *node, Operation operation)
{
    Node test = *node;
    test.operation = operation;
    bool is_unary = operation == OP_if_zero || operation == OP_if_nonzero;
    if (!is_unary && (operation < OP_if_ieq || operation > OP_if_ige))
        return test;
    bool is_first = !is_unary && node_is_constant(node->inputs[0]);
    const Node *bound = is_unary ? NULL : node->inputs[!is_first];
    if (bound != NULL && (!node_is_constant(bound) || bound->kind != 'I'))
        return test;
    Range range = range_of_test(operation, is_first, bound != NULL ? bound->constant.i : 0);
    if (range.count == 0)
        return test;
    test.operation = OP_if_within;
    test.inputs += is_first;
    test.accumulator_inputs >>= is_first;
    test.immediates[0] = range.first;
    test.immediates[1] = (uint32_t)(range.count - 1);
    return test;
}

// Everything but a branch's target. A branch that `polls` is one that may close a loop.
static void add_operation(Emitter *emitter, const Node *given, Operation wanted, bool polls)
{
    const Node rewritten = as_range_test(given, wanted), *node = &rewritten;
    Operation operation = node->operation;
    const OperationInfo *info = &operation_info[operation];
    uint8_t sources[MAX_INPUTS] = {FROM_SLOT};
    for (unsigned i = 0; i < info->input_count; i++)
        sources[i] = node_is_constant(node->inputs[i])   ? FROM_CONSTANT
                     : node->accumulator_inputs >> i & 1 ? FROM_ACCUMULATOR
                                                         : FROM_SLOT;
    bool stays_in_accumulator = node->accumulator_only && info->result_type != '*';
    Variant variant = operation_variants[operation][operation_form(sources, stays_in_accumulator)];
    if (variant >= variant_count)
        fatal("operation %d has no handler for its operands in %s", operation,
              emitter->graph->method->name->text);

    add_counter(emitter);
    LIST_ADD_IN(emitter->graph->arena, emitter->operations) = (PlacedOperation){
        .variant = variant, .offset = emitter->words.count, .goes_on = !(info->flags & (ENDS | RUNS_JAVA))};
    if (polls || (info->flags & (FAULTS | CALLS_OUT)))
        add_site(emitter, node, !polls);
    add_word(emitter, narrow(handler_addresses[variant]));
    add_inputs(emitter, node, info, sources);
    for (unsigned i = 0; i < info->immediate_count; i++) {
        if (i == 2 && (info->flags & RUNS_JAVA))
            add_patch(emitter, (Patch){.kind = TO_SITE, .index = emitter->sites.count - 1});
        if (info->flags & SWITCHES)
            add_patch(emitter, (Patch){.kind = TO_TABLE, .block = node->block});
        add_word(emitter, i < COUNT_OF(node->immediates) ? node->immediates[i] : 0);
    }
    // A call always has a place for its result. If none is wanted, it is the first argument's.
    if (info->result_type == '*' && (node->kind == '\0' || node->accumulator_only))
        add_word(emitter, node->immediates[1]);
    else if (info->result_type != '\0' && !stays_in_accumulator)
        add_word(emitter, node->slot * sizeof(Slot));
    if (!(info->flags & BRANCHES))
        add_counter(emitter);
}

static void add_branch(Emitter *emitter, Node *node, Operation operation, const Block *target)
{
    add_operation(emitter, node, operation, target->emitted);
    add_patch(emitter, (Patch){.kind = TO_BLOCK, .block = target});
    add_word(emitter, 0);
    add_counter(emitter);
}

static int64_t key_span(const Block *block)
{
    return (int64_t)block->last->keys[block->successors.count - 2] - block->last->keys[0] + 1;
}

// Whether the switch that ends the block is to index a table.
static bool is_dense(const Block *block)
{
    return key_span(block) < 4 * (int64_t)block->successors.count + 256;
}

static void add_ending(Emitter *emitter, const Block *block, const Block *next)
{
    Node *last = block->last;
    Block *const *successors = block->successors.items;
    if (operation_is(last->operation, SWITCHES)) {
        last->operation = is_dense(block) ? OP_table_switch : OP_lookup_switch;
        bool polls = false;
        for (uint32_t i = 0; i < block->successors.count; i++)
            polls |= successors[i]->emitted;
        add_operation(emitter, last, last->operation, polls);
        return;
    }
    const Block *otherwise = successors[block->successors.count - 1];
    if (block->successors.count == 2) {
        // Where neither way is next, the likelier one gets the single dispatch.
        bool inverts =
            otherwise != next && (successors[0] == next || otherwise->frequency > successors[0]->frequency);
        add_branch(emitter, last, inverts ? operation_opposite(last->operation) : last->operation,
                   successors[inverts]);
        otherwise = successors[!inverts];
        emitter->operations.items[emitter->operations.count - 1].goes_on =
            otherwise->frequency / (otherwise->frequency + successors[inverts]->frequency + FLT_MIN);
    }
    if (otherwise != next)
        add_branch(emitter, last, OP_jump, otherwise);
}

// A leave point takes no code, and borrows the handler word of the next operation. That must be one to which
// nothing else leads, and a call may run twice. Otherwise it gets an operation of its own.
static void add_leave_point(Emitter *emitter, Node *point)
{
    LIST_ADD_IN(emitter->graph->arena, emitter->leave_points) =
        (LeavePoint){point, emitter->operations.count, 0};
    const Node *next = point->next;
    if (next->operation >= OP_constant || next->operation == OP_jump ||
        operation_is(next->operation, RUNS_JAVA))
        add_operation(emitter, point, OP_nop, false);
}

static void add_block(Emitter *emitter, Block *block, const Block *next)
{
    block->offset = emitter->words.count;
    block->emitted = true;
    for (Node *node = block->first; node != NULL; node = node->next) {
        if (node == block->last && block->successors.count > 0) {
            add_ending(emitter, block, next);
        } else if (node->operation == OP_leave_point) {
            add_leave_point(emitter, node);
        } else if (node->operation < OP_constant) {
            add_operation(emitter, node, node->operation, false);
            if (operation_is(node->operation, BRANCHES)) {
                add_patch(emitter, (Patch){.kind = TO_EXIT, .test = node});
                add_word(emitter, 0);
                add_counter(emitter);
            }
        }
    }
}

static uint32_t add_exit(Emitter *emitter, const Node *node)
{
    add_site(emitter, node, true);
    add_word(emitter, plain_handler(OP_deoptimize));
    return emitter->words.count - 1;
}

// Out of line, each test that leaves the optimised code has an operation that does so, as has each leave
// point.
static void add_exits(Emitter *emitter)
{
    for (size_t i = 0; i < emitter->patches.count; i++) {
        Patch *patch = &emitter->patches.items[i];
        if (patch->kind == TO_EXIT)
            patch->index = add_exit(emitter, patch->test);
    }
    for (size_t i = 0; i < emitter->leave_points.count; i++)
        emitter->leave_points.items[i].exit = add_exit(emitter, emitter->leave_points.items[i].node);
}

static SwitchTable *make_switch_table(Arena *arena, const Code *code, const Block *block)
{
    const int32_t *keys = block->last->keys;
    uint32_t case_count = block->successors.count - 1;
    bool searches = block->last->operation == OP_lookup_switch;
    uint32_t count = searches ? case_count : key_span(block);
    size_t key_size = searches ? count * sizeof *keys : 0;
    SwitchTable *table = arena_allocate(arena, sizeof *table + (count + 1) * sizeof(Narrow) + key_size);
    *table = (SwitchTable){keys[0], count};
    for (uint32_t i = 0; i <= count; i++)
        table->targets[i] = narrow(code->words + block->successors.items[case_count]->offset);
    for (uint32_t i = 0; i < case_count; i++)
        table->targets[searches ? i : (uint32_t)(keys[i] - keys[0])] =
            narrow(code->words + block->successors.items[i]->offset);
    memcpy(&table->targets[count + 1], keys, key_size);
    return table;
}

static void apply_patch(ClassLoader *loader, Code *code, const Patch *patch)
{
    uint32_t *word = &code->words[patch->word];
    switch (patch->kind) {
    case TO_BLOCK:
        *word = narrow(code->words + patch->block->offset);
        break;
    case TO_SITE:
        *word = narrow(&code->sites[patch->index]);
        break;
    case TO_EXIT:
        *word = narrow(code->words + patch->index);
        break;
    case TO_TABLE:
        *word = narrow(make_switch_table(&loader->arena, code, patch->block));
        break;
    case AS_ROOT:
        root_set_add(&loader->roots, word);
        break;
    }
}

static void list_rewrites(const Emitter *emitter, Code *code, Arena *arena)
{
    const PlacedOperation *operations = emitter->operations.items;
    LIST(Rewrite) rewrites = {0};
    for (uint32_t i = 0, done = 0; i < emitter->leave_points.count; i++) {
        const LeavePoint *point = &emitter->leave_points.items[i];
        for (; done < point->operation; done++) {
            if (done + operations[done].run_length > point->operation)
                LIST_ADD_IN(emitter->graph->arena, rewrites) = (Rewrite){
                    operations[done].offset, narrow(handler_addresses[operations[done].variant]), 0};
        }
        LIST_ADD_IN(emitter->graph->arena, rewrites) =
            (Rewrite){operations[done++].offset, plain_handler(OP_leave), point->exit};
    }
    code->rewrite_count = rewrites.count;
    code->rewrites =
        rewrites.count == 0 ? NULL : arena_copy(arena, rewrites.items, rewrites.count * sizeof(Rewrite));
}

// Only handler words change. Each operation gets the best run that starts with it, so a jump or a retry may
// land anywhere.
static void fuse_operations(Code *code, PlacedOperation *operations, uint32_t count)
{
    run_table_cover(&run_table, operations, count);
    for (uint32_t i = 0; i < count; i++)
        code->words[operations[i].offset] = narrow(handler_addresses[operations[i].handler]);
}

Code *emit_code(Graph *graph)
{
    Emitter emitter = {.graph = graph};
    for (uint32_t i = 0; i < graph->blocks.count; i++)
        add_block(&emitter, graph->blocks.items[i],
                  i + 1 < graph->blocks.count ? graph->blocks.items[i + 1] : NULL);
    add_exits(&emitter);

    ClassLoader *loader = graph->method->class->loader;
    size_t word_size = emitter.words.count * sizeof(uint32_t);
    size_t site_size = emitter.sites.count * sizeof(Site);
    Code *code = arena_allocate(&loader->arena,
                                sizeof *code + word_size + site_size + graph->scopes.count * sizeof(Scope));
    char *tables = (char *)code->words + word_size;
    *code =
        (Code){.scopes = memcpy(tables + site_size, graph->scopes.items, graph->scopes.count * sizeof(Scope)),
               .sites = site_size == 0 ? NULL : memcpy(tables, emitter.sites.items, site_size),
               .scope_count = graph->scopes.count,
               .site_count = emitter.sites.count,
               .word_count = emitter.words.count,
               .frame_slots = graph->frame_slots,
               .entry_bci = graph->entry_bci};
    if (word_size > 0)
        memcpy(code->words, emitter.words.items, word_size);
    for (uint32_t i = 0; i < emitter.patches.count; i++)
        apply_patch(loader, code, &emitter.patches.items[i]);
    if (run_counts_wanted)
        run_counts_add(code, emitter.operations.items, emitter.operations.count);
    else
        fuse_operations(code, emitter.operations.items, emitter.operations.count);
    list_rewrites(&emitter, code, &loader->arena);
    return code;
}
