// Finds out what a call runs, and either reads that method in the call's place or makes the call.
#include "classfile/descriptor.h"
#include "loader/resolve.h"
#include "optimizer/build/ssa.h"
#include "optimizer/profile.h"
#include "runtime/observer.h"

// Sizes count only the bytecode that has run.
enum {
    TRIVIAL_BYTES = 16,
    SMALL_BYTES = 40,
    WARM_BYTES = 120,
    HOT_BYTES = 330,
    LARGE_BUDGET = 1200, // past this, only small methods are inlined
    BUDGET = 3000,
    FORCED_BUDGET = 8000,
    MOST_DEPTH = 12,
    MOST_FORCED_DEPTH = SPARE_FRAMES - 8,
    MOST_NODES = 20000,
};

typedef struct {
    Activation *activation;
    Node **arguments; // as they lie in slots
    uint32_t slot_count;
    char kind;
    Bounds bounds; // of the result
    Path *results;
} Invocation;

static bool is_worth_inlining(const Activation *activation, const Method *method)
{
    if (method_profile(method) == NULL || profile_call_count(method) == 0 || method->body->has_prelude ||
        method->body->watched || method->dont_inline ||
        activation->frame_slots + method->body->frame_slots > MOST_FRAME_SLOTS)
        return false;
    const Builder *builder = activation->builder;
    uint32_t size =
        profile_bytes_run(method, method->force_inline || method->lambda_form ? FORCED_BUDGET : HOT_BYTES);
    uint32_t total = builder->inlined_bytes + size;
    if (activation->depth >= MOST_FORCED_DEPTH || total > FORCED_BUDGET ||
        builder->graph->node_count > MOST_NODES)
        return false;
    if (method->force_inline || method->lambda_form)
        return true;
    uint32_t depth = 0;
    uint32_t recursion = 0;
    for (const Activation *outer = activation; outer != NULL; outer = outer->caller) {
        depth += !outer->parser.method->force_inline && !outer->parser.method->lambda_form;
        recursion += outer->parser.method == method;
    }
    if (size <= TRIVIAL_BYTES && recursion == 0)
        return true;
    float frequency = builder->block->frequency;
    uint32_t limit = frequency >= 2       ? HOT_BYTES
                     : frequency >= 0.25F ? WARM_BYTES
                     : frequency >= 0.03F ? SMALL_BYTES
                                          : 0;
    return size <= limit && depth < MOST_DEPTH && recursion <= (size <= SMALL_BYTES ? 2U : 1U) &&
           total <= (size <= SMALL_BYTES ? BUDGET : LARGE_BUDGET);
}

static const Survey *survey_of(Builder *builder, Method *method)
{
    for (uint32_t i = 0; i < builder->surveys.count; i++) {
        if (builder->surveys.items[i]->method == method)
            return builder->surveys.items[i];
    }
    const Survey *survey = survey_method(builder->graph->arena, method, 0);
    return LIST_ADD_IN(builder->graph->arena, builder->surveys) = survey;
}

static void add_result(Invocation *invocation, Node *result)
{
    invocation->results = path_save(invocation->activation->builder, invocation->results, &result, 1);
}

static void add_call(Invocation *invocation, Binding binding)
{
    Parser *parser = &invocation->activation->parser;
    Node *call = parser_node(parser, binding.operation, invocation->kind, NULL, NULL, NULL);
    call->immediates[0] = binding.x;
    call->bounds = invocation->bounds;
    node_set_arguments(parser->graph, call, invocation->arguments, invocation->slot_count);
    simplify_and_add(invocation->activation, call);
    Node *result = invocation->kind == KIND_NONE ? NULL : call;
    if (second_tier_needs.leaving) {
        Node *point = parser_node(parser, OP_leave_point, KIND_NONE, NULL, NULL, NULL);
        point->state = state_after_call(invocation->activation, result);
        block_append(invocation->activation->builder->block, point);
    }
    add_result(invocation, result);
}

static void check_receiver(const Invocation *invocation)
{
    parser_add(&invocation->activation->parser, OP_check_null, KIND_NONE, invocation->arguments[0], NULL,
               NULL);
}

static void call_exact(Invocation *invocation, Method *method);

// Once a method handle or a MemberName is a constant, the call is one of the method that it names.
static bool call_through_linker(Invocation *invocation, const Method *linker)
{
    bool is_basic = linker->linker == LINKER_INVOKE_BASIC;
    const Node *named = invocation->arguments[is_basic ? 0 : invocation->slot_count - 1];
    if (!node_is_constant(named) || named->constant.ref == 0 ||
        !class_is_subclass(object_class(named->constant.ref),
                           is_basic ? jdk.method_handle_class : jdk.member_name_class))
        return false;
    Method *method =
        is_basic ? method_handle_entry(named->constant.ref) : member_name_method(named->constant.ref);

    if (linker->linker == LINKER_VIRTUAL || linker->linker == LINKER_INTERFACE) {
        bool exact;
        Class *class = known_class(invocation->activation->builder, invocation->arguments[0], &exact);
        Binding binding = bind_call(method, BC_invokevirtual);
        if (binding.operation != OP_call_checked)
            method = exact ? peek_selected_method(class, method) : NULL;
        if (method == NULL) {
            invocation->slot_count--;
            add_call(invocation, binding);
            return true;
        }
    }
    invocation->slot_count -= !is_basic;
    call_exact(invocation, method);
    return true;
}

static void call_exact(Invocation *invocation, Method *method)
{
    Activation *activation = invocation->activation;
    Builder *builder = activation->builder;
    const Class *user = builder->graph->method->class;
    if (!class_outlives(method->class, user))
        loader_keep_alive(user->loader, method->class);
    if (method->linker != LINKER_NONE && call_through_linker(invocation, method))
        return;
    Node *result = NULL;
    bool watched = observer_watches(method);
    if (!watched && known_method_add(activation, method, invocation->arguments, &result)) {
        add_result(invocation, result);
        return;
    }
    bool may_be_null = !(method->flags & ACC_STATIC) && !known_non_null(builder, invocation->arguments[0]);
    bool inlines = is_worth_inlining(activation, method);
    bool has_intrinsic = method->intrinsic != NULL && !watched;
    if (may_be_null && (inlines || has_intrinsic))
        check_receiver(invocation);
    if (!inlines) {
        Operation operation = has_intrinsic ? OP_call_intrinsic
                              : may_be_null ? OP_call_checked
                                            : OP_call_direct;
        add_call(invocation, (Binding){operation, narrow(method), 0});
        return;
    }
    builder->inlined_bytes += profile_bytes_run(method, FORCED_BUDGET);
    Path *returns =
        ssa_inline(activation, survey_of(builder, method), invocation->arguments, invocation->slot_count);
    while (returns != NULL) {
        Path *path = returns;
        returns = path->next;
        path->next = invocation->results;
        invocation->results = path;
    }
}

static bool gains_from_a_guess(const Activation *activation, const Method *method)
{
    return method != NULL &&
           (method->intrinsic != NULL || is_known_method(method) || is_worth_inlining(activation, method));
}

static Node *receiver_test(const Invocation *invocation, Operation operation, uint32_t x, uint32_t y)
{
    Node *test = parser_node(&invocation->activation->parser, operation, KIND_NONE, invocation->arguments[0],
                             NULL, NULL);
    test->immediates[0] = x;
    test->immediates[1] = y;
    return test;
}

static void call_guarded(Invocation *invocation, Node *failure, Method *method)
{
    Activation *activation = invocation->activation;
    const Node *fails = simplify_test(activation, failure);
    failure->is_check = true;
    if (fails == NULL || fails->constant.i != 0)
        branch_out_if(activation, failure, state_before_instruction(activation, BEFORE_CALL));
    call_exact(invocation, method);
}

// Calls `method` if the receiver is of `class`, which it is for `share` of the calls; leaves the other way
// open.
static void call_if_class(Invocation *invocation, Narrow class, Method *method, float share)
{
    Builder *builder = invocation->activation->builder;
    float frequency = builder->block->frequency;
    const Path *other = path_split(builder, receiver_test(invocation, OP_if_class, class, 0),
                                   frequency * share, frequency * (1 - share));
    call_exact(invocation, method);
    path_resume(builder, other);
}

// The classes that the profile has, the commoner first, without those that the receiver cannot have here.
static Receivers likely_receivers(const Invocation *invocation, const Class *bound)
{
    const Parser *parser = &invocation->activation->parser;
    Receivers seen = profile_receivers(parser->method, parser->instruction.pc);
    Receivers likely = {.other_count = seen.other_count};
    int count = 0;
    for (int i = 0; i < 2; i++) {
        int place = i ^ (seen.counts[1] > seen.counts[0]);
        if (seen.classes[place] != 0 &&
            (bound == NULL || class_is_assignable(widen(seen.classes[place]), bound))) {
            likely.classes[count] = seen.classes[place];
            likely.counts[count++] = seen.counts[place];
        }
    }
    return likely;
}

static void call_virtual(Invocation *invocation, Method *resolved, Binding binding)
{
    Activation *activation = invocation->activation;
    bool exact;
    Class *bound = known_class(activation->builder, invocation->arguments[0], &exact);
    Method *selected = exact ? peek_selected_method(bound, resolved) : NULL;
    if (selected != NULL) {
        call_exact(invocation, selected);
        return;
    }
    Receivers seen = likely_receivers(invocation, bound);
    Method *first = seen.classes[0] == 0 ? NULL : peek_selected_method(widen(seen.classes[0]), resolved);
    Method *second = seen.classes[1] == 0 ? NULL : peek_selected_method(widen(seen.classes[1]), resolved);
    bool in_vtable = binding.operation == OP_call_virtual;
    bool is_complete = first != NULL && seen.other_count == 0 && (second != NULL || seen.classes[1] == 0);
    float share =
        (float)seen.counts[0] / ((float)seen.counts[0] + (float)seen.counts[1] + (float)seen.other_count + 1);
    Method *only = is_complete && first == second ? first : !resolved->overridden ? resolved : NULL;
    if (is_complete && second == NULL && (!in_vtable || gains_from_a_guess(activation, first))) {
        call_guarded(invocation, receiver_test(invocation, OP_unless_class, seen.classes[0], 0), first);
    } else if (in_vtable && gains_from_a_guess(activation, only) && !guessing_has_failed(activation)) {
        call_guarded(invocation, receiver_test(invocation, OP_unless_method, binding.x, narrow(only)), only);
    } else if (is_complete && second != NULL &&
               (gains_from_a_guess(activation, first) || gains_from_a_guess(activation, second))) {
        call_if_class(invocation, seen.classes[0], first, share);
        call_guarded(invocation, receiver_test(invocation, OP_unless_class, seen.classes[1], 0), second);
    } else {
        if (share >= 0.5F && gains_from_a_guess(activation, first))
            call_if_class(invocation, seen.classes[0], first, share);
        add_call(invocation, binding);
    }
}

static void call_linked(Invocation *invocation)
{
    Parser *parser = &invocation->activation->parser;
    const CallSite *site = call_site_peek(parser->method, (int)parser->instruction.pc);
    if (site == NULL) {
        parser_leave_unlinked(parser);
        return;
    }
    if (parser->instruction.opcode == BC_invokevirtual)
        check_receiver(invocation);
    if (site->appendix != 0)
        invocation->arguments[invocation->slot_count++] = node_reference(parser->graph, site->appendix);
    call_exact(invocation, site->target);
}

static void call_named(Invocation *invocation)
{
    Parser *parser = &invocation->activation->parser;
    Opcode opcode = parser->instruction.opcode;
    if (invoke_has_call_site(parser->method, opcode, parser->instruction.index)) {
        call_linked(invocation);
        return;
    }
    Method *method = peek_method_for(parser->method, opcode, parser->instruction.index);
    if (method == NULL || (opcode == BC_invokestatic && !parser_may_use(parser, method->class))) {
        parser_leave_unlinked(parser);
        return;
    }
    invocation->bounds = bounds_of_type(*descriptor_return_type(method->descriptor));
    if (opcode == BC_invokestatic)
        ssa_need_class(invocation->activation, method->class);
    Binding binding = bind_call(method, opcode);
    if (binding.operation == OP_call_direct || binding.operation == OP_call_checked)
        call_exact(invocation, method);
    else
        call_virtual(invocation, method, binding);
}

void inline_or_call(Activation *activation)
{
    Parser *parser = &activation->parser;
    Invocation invocation = {.activation = activation, .bounds = ANY_INT};
    invocation.slot_count = parser_call_shape(parser, &invocation.kind);
    parser->depth -= invocation.slot_count;
    // One more for an appendix.
    invocation.arguments = ARENA_NEW(parser->graph->arena, Node *, invocation.slot_count + 1);
    for (uint32_t i = 0; i < invocation.slot_count; i++)
        invocation.arguments[i] = parser->stack[parser->depth + i];
    call_named(&invocation);
    parser->ended = invocation.results == NULL;
    if (parser->ended)
        return;
    Node *result;
    paths_merge(activation->builder, invocation.results, &result, invocation.kind != KIND_NONE,
                parser->scope);
    if (invocation.kind != KIND_NONE)
        parser_push(parser, result);
}
