// Decides what a method's first code is: a translation of its bytecode, or a stub.
#include "optimizer/translate.h"

#include "classfile/descriptor.h"
#include "optimizer/emit/emit.h"
#include "optimizer/quick.h"
#include "optimizer/run/execute.h"
#include "runtime/call.h"
#include "runtime/observer.h"

static uint32_t argument_references(Graph *graph)
{
    const Method *method = graph->method;
    uint32_t bits[(UINT8_MAX + 2) / 32 + 1] = {!(method->flags & ACC_STATIC)};
    uint32_t slot = bits[0];
    for (const char *type = method->descriptor->text + 1; *type != ')'; type = descriptor_skip(type)) {
        bits[slot / 32] |= (uint32_t)(descriptor_kind(type) == 'A') << slot % 32;
        slot += kind_slots(*type);
    }
    return graph_encode_references(graph, bits, slot + 1);
}

static void add_to_stub(Graph *graph, Operation operation)
{
    Node *node = node_new(graph, operation, '\0', NULL, NULL, NULL);
    node->immediates[0] = narrow(graph->method);
    node->references = argument_references(graph);
    block_append(graph->blocks[0], node);
}

static Code *make_stub(Method *method, Operation operation)
{
    Arena scratch = {.scratch = true};
    Scope scope = {.method = narrow(method)};
    Graph graph = {&scratch,         method,           TIER_STUB,
                   .scopes = &scope, .scope_count = 1, .frame_slots = method->argument_slots + 1};
    block_new(&graph);
    if (operation == OP_native && !interpreter_options.plain)
        add_to_stub(&graph, OP_try_intrinsic);
    add_to_stub(&graph, operation);
    Code *code = emit_code(&graph);
    arena_release(&scratch);
    return code;
}

static Code *first_code(Method *method, bool peeks)
{
    if (method->linker != LINKER_NONE)
        return make_stub(method, OP_link);
    if (method->flags & ACC_NATIVE)
        return make_stub(method, OP_native);
    if (method->flags & ACC_ABSTRACT)
        return make_stub(method, OP_refuse);
    runtime_hooks.bind_native(thread_current(), method);
    bool watched = observer.watches != NULL && observer.watches(method);
    Code *code = quick_translate(method, watched || interpreter_options.plain ? TIER_PLAIN : TIER_QUICK,
                                 watched, peeks && !watched);
    return code != NULL ? code : make_stub(method, OP_refuse);
}

// Threads may translate a method at the same time. One translation wins, and the others are never run.
static void install_first_code(Method *method, bool peeks)
{
    Narrow untranslated = interpreter_untranslated_entry();
    if (__atomic_load_n(&method->entry, __ATOMIC_ACQUIRE) != untranslated)
        return;
    __sync_bool_compare_and_swap(&method->code, NULL, first_code(method, peeks));
    __sync_bool_compare_and_swap(&method->entry, untranslated, narrow(method->code->words));
}

Method *translate_method(Method *method)
{
    install_first_code(method, false);
    return method;
}

void translate_method_ahead(Method *method)
{
    install_first_code(method, true);
}
