// Lays a graph's nodes out as words, picks their handlers, and records their sites.
#include "optimizer/emit/emit.h"

#include "optimizer/run/deoptimize.h"
#include "optimizer/run/execute.h"
#include "optimizer/run/handler_helpers.h"
#include "optimizer/run/run_counts.h"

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
    Graph *graph;
    uint32_t *words;
    uint32_t word_count;
    uint32_t word_capacity;
    Site *sites;
    uint32_t site_count;
    Patch *patches;
    uint32_t patch_count;
    PlacedOperation *operations; // only in optimised code
    uint32_t operation_count;
    bool counts_runs;
} Emitter;

// Most methods need no more than the first guess.
static __attribute__((noinline)) void enlarge_words(Emitter *emitter)
{
    emitter->word_capacity = 2 * emitter->word_count + 4 * emitter->graph->node_count + 1;
    uint32_t *words = ARENA_NEW(emitter->graph->arena, uint32_t, emitter->word_capacity);
    emitter->words =
        emitter->word_count == 0 ? words : memcpy(words, emitter->words, emitter->word_count * sizeof *words);
}

static inline void add_word(Emitter *emitter, uint32_t word)
{
    if (UNLIKELY(emitter->word_count == emitter->word_capacity))
        enlarge_words(emitter);
    emitter->words[emitter->word_count++] = word;
}

// For the next word.
static void add_patch(Emitter *emitter, Patch patch)
{
    patch.word = emitter->word_count;
    ARRAY_ADD(emitter->graph->arena, emitter->patches, emitter->patch_count) = patch;
}

static void add_site(Emitter *emitter, const Node *node, bool with_state)
{
    Narrow state =
        with_state && node->state != NULL ? narrow(frame_state_save(emitter->graph, node->state)) : 0;
    ARRAY_ADD(emitter->graph->arena, emitter->sites, emitter->site_count) =
        (Site){emitter->word_count, node->scope, node->bci, node->references, state};
}

static void add_counter(Emitter *emitter)
{
    if (emitter->counts_runs) {
        add_word(emitter, plain_handler(OP_count, FROM_SLOT));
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

// Everything but a branch's target. A branch that `polls` is one that may close a loop.
static void add_operation(Emitter *emitter, Node *node, Operation operation, bool polls)
{
    const OperationInfo *info = &operation_info[operation];
    uint8_t sources[MAX_INPUTS] = {FROM_SLOT};
    for (unsigned i = 0; i < info->input_count; i++)
        sources[i] = node_is_constant(node->inputs[i])   ? FROM_CONSTANT
                     : node->accumulator_inputs >> i & 1 ? FROM_ACCUMULATOR
                                                         : FROM_SLOT;
    bool stays_in_accumulator = node->accumulator_only && info->result_type != '*';
    Variant variant = operation_variants[operation][operation_form(sources, polls || stays_in_accumulator)];
    if (variant >= variant_count)
        fatal("operation %d has no handler for its operands in %s", operation,
              emitter->graph->method->name->text);

    add_counter(emitter);
    node->offset = emitter->word_count;
    if (emitter->graph->tier == TIER_OPTIMIZED)
        ARRAY_ADD(emitter->graph->arena, emitter->operations, emitter->operation_count) =
            (PlacedOperation){.variant = node->unresolved ? operation_variants[OP_resolve][0] : variant,
                              .offset = node->offset};
    if (polls || node->unresolved || (info->flags & (FAULTS | CALLS_OUT)))
        add_site(emitter, node, !polls);
    add_word(emitter,
             node->unresolved ? plain_handler(OP_resolve, FROM_SLOT) : narrow(handler_addresses[variant]));
    add_inputs(emitter, node, info, sources);
    for (unsigned i = 0; i < info->immediate_count; i++) {
        if (i == 2 && (info->flags & RUNS_JAVA))
            add_patch(emitter, (Patch){.kind = TO_SITE, .index = emitter->site_count - 1});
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
    return (int64_t)block->last->keys[block->successor_count - 2] - block->last->keys[0] + 1;
}

// Whether the switch that ends the block is to index a table. Hot code may spend more memory on that.
static bool is_dense(const Emitter *emitter, const Block *block)
{
    return key_span(block) <
           4 * (int64_t)block->successor_count + (emitter->graph->tier == TIER_OPTIMIZED ? 256 : 0);
}

static void add_ending(Emitter *emitter, const Block *block, const Block *next)
{
    Node *last = block->last;
    Block *const *successors = block->successors;
    if (operation_is(last->operation, SWITCHES)) {
        last->operation = is_dense(emitter, block) ? OP_table_switch : OP_lookup_switch;
        bool polls = false;
        for (uint32_t i = 0; i < block->successor_count; i++)
            polls |= successors[i]->emitted;
        add_operation(emitter, last, last->operation, polls);
        return;
    }
    const Block *otherwise = successors[block->successor_count - 1];
    if (block->successor_count == 2) {
        // Where neither way is next, the likelier one gets the single dispatch.
        bool inverts =
            otherwise != next && (successors[0] == next || otherwise->frequency > successors[0]->frequency);
        add_branch(emitter, last, inverts ? operation_opposite(last->operation) : last->operation,
                   successors[inverts]);
        otherwise = successors[!inverts];
    }
    if (otherwise != next)
        add_branch(emitter, last, OP_jump, otherwise);
}

static void add_block(Emitter *emitter, Block *block, const Block *next)
{
    block->offset = emitter->word_count;
    block->emitted = true;
    for (Node *node = block->first; node != NULL; node = node->next) {
        if (node == block->last && block->successor_count > 0) {
            add_ending(emitter, block, next);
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

// Out of line, each test that leaves the optimised code has an operation that does so.
static void add_exits(Emitter *emitter)
{
    for (uint32_t i = 0, count = emitter->patch_count; i < count; i++) {
        if (emitter->patches[i].kind == TO_EXIT) {
            Node *test = emitter->patches[i].test;
            emitter->patches[i].index = emitter->word_count;
            add_site(emitter, test, true);
            add_word(emitter, plain_handler(OP_deoptimize, FROM_SLOT));
        }
    }
}

static SwitchTable *make_switch_table(Arena *arena, const Code *code, const Block *block)
{
    const int32_t *keys = block->last->keys;
    uint32_t case_count = block->successor_count - 1;
    bool searches = block->last->operation == OP_lookup_switch;
    uint32_t count = searches ? case_count : key_span(block);
    size_t key_size = searches ? count * sizeof *keys : 0;
    SwitchTable *table = arena_allocate(arena, sizeof *table + (count + 1) * sizeof(Narrow) + key_size);
    *table = (SwitchTable){keys[0], count};
    for (uint32_t i = 0; i <= count; i++)
        table->targets[i] = narrow(code->words + block->successors[case_count]->offset);
    for (uint32_t i = 0; i < case_count; i++)
        table->targets[searches ? i : (uint32_t)(keys[i] - keys[0])] =
            narrow(code->words + block->successors[i]->offset);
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
    Emitter emitter = {.graph = graph,
                       .counts_runs =
                           graph->tier == TIER_OPTIMIZED && interpreter_options.count_file != NULL};
    for (uint32_t i = 0; i < graph->block_count; i++)
        add_block(&emitter, graph->blocks[i], i + 1 < graph->block_count ? graph->blocks[i + 1] : NULL);
    add_exits(&emitter);

    ClassLoader *loader = graph->method->class->loader;
    size_t word_size = emitter.word_count * sizeof(uint32_t);
    size_t site_size = emitter.site_count * sizeof(Site);
    Code *code = arena_allocate(&loader->arena,
                                sizeof *code + word_size + site_size + graph->scope_count * sizeof(Scope));
    char *tables = (char *)code->words + word_size;
    *code = (Code){.scopes = memcpy(tables + site_size, graph->scopes, graph->scope_count * sizeof(Scope)),
                   .sites = site_size == 0 ? NULL : memcpy(tables, emitter.sites, site_size),
                   .site_count = emitter.site_count,
                   .word_count = emitter.word_count,
                   .frame_slots = graph->frame_slots,
                   .tier = graph->tier};
    if (word_size > 0)
        memcpy(code->words, emitter.words, word_size);
    for (uint32_t i = 0; i < emitter.patch_count; i++)
        apply_patch(loader, code, &emitter.patches[i]);
    if (emitter.counts_runs)
        run_counts_add(code, emitter.operations, emitter.operation_count);
    else if (graph->tier == TIER_OPTIMIZED)
        fuse_operations(code, emitter.operations, emitter.operation_count);
    return code;
}
