// Adds nodes to the open block, unless what is known there makes them needless.
#include "classfile/descriptor.h"
#include "optimizer/build/fold.h"
#include "optimizer/build/ssa.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "util/c_string.h"

#include <string.h>

typedef enum { IS_NOT, IS, MAY_BE } Membership;

// Of an object that is not null.
static Membership membership(const Builder *builder, Node *object, const Class *class)
{
    bool exact;
    const Class *known = known_class(builder, object, &exact);
    if (class == jdk.object_class || (known != NULL && class_is_assignable(known, class)))
        return IS;
    return exact ? IS_NOT : MAY_BE;
}

static Node *read_constant(Graph *graph, const void *place, char type)
{
    Slot value = {.j = 0};
    memcpy(&value, place, (size_t)1 << type_size_shift(type));
    if (type == 'B' || type == 'S')
        value.i = type == 'B' ? (int8_t)value.i : (int16_t)value.i;
    return node_constant(graph, descriptor_kind(&type), value);
}

// An element of a @Stable array never changes once it is set.
static Node *fold_stable_element(Graph *graph, const Node *read)
{
    const Node *array = read->inputs[0];
    const Node *index = read->inputs[1];
    if (!node_is_constant(array) || !array->steady || !node_is_constant(index))
        return NULL;
    const Class *component = object_class(array->constant.ref)->component;
    if (component == NULL || (uint32_t)index->constant.i >= (uint32_t)array_length(array->constant.ref) ||
        read->location != element_location(component->primitive != 0 ? component->primitive : 'A'))
        return NULL;
    char type = (char)(component->primitive != 0 ? component->primitive : 'L');
    Node *element = read_constant(graph,
                                  ARRAY_ELEMENTS(char, array->constant.ref) +
                                      ((size_t)index->constant.i << type_size_shift(type)),
                                  type);
    element->steady = component->component != NULL;
    return element->constant.j != 0 ? element : NULL;
}

// For a check that cannot fail, the result is just not NULL.
static Node *fold_by_facts(Activation *activation, Node *node)
{
    Builder *builder = activation->builder;
    Node *object = node->inputs[0];
    if (node->operation == OP_check_null)
        return known_non_null(builder, object) ? object : NULL;
    if (node->kind == 'I' && object != NULL && bounds_make_needless(node, known_bounds(builder, object)))
        return object;
    if (node->operation == OP_class_of) {
        bool exact;
        const Class *class = known_class(builder, object, &exact);
        return exact && known_non_null(builder, object) ? node_reference(builder->graph, class->mirror)
                                                        : NULL;
    }
    if (node_is_cast(node))
        return node_is_null(object) || membership(builder, object, widen(node->immediates[0])) == IS ? object
                                                                                                     : NULL;
    if (node_is_instance_test(node)) {
        Membership known =
            node_is_null(object) ? IS_NOT : membership(builder, object, widen(node->immediates[0]));
        bool decided = known == IS_NOT || (known == IS && known_non_null(builder, object));
        return decided ? node_int(builder->graph, known == IS) : NULL;
    }
    if (!operation_is(node->operation, READS) || node->opaque)
        return NULL;
    Node *value = node_accesses_element(node) ? fold_stable_element(builder->graph, node) : NULL;
    return value != NULL ? value : load_find(builder, node);
}

static void locate_element(Node *node)
{
    if (node->location == 0 && node_accesses_element(node)) {
        bool writes = operation_is(node->operation, WRITES);
        char kind = (char)(writes ? node->inputs[2]->kind : node->kind);
        bool is_byte = node->operation == OP_load_b || node->operation == OP_store_b;
        bool is_short =
            node->operation == OP_load_c || node->operation == OP_load_s || node->operation == OP_store_s;
        node->location = element_location((char)(is_byte ? 'B' : is_short ? 'S' : kind));
    }
}

static void learn_from_write(Builder *builder, Node *write)
{
    Node *value = write->inputs[write->input_count - 1];
    loads_forget(builder, write->location);
    // A narrow place may hold less than was written to it.
    bool is_narrow = write->operation == OP_put_b || write->operation == OP_put_s ||
                     write->operation == OP_put_z || write->operation == OP_store_b ||
                     write->operation == OP_store_s;
    if (!write->opaque && (!is_narrow || bounds_within(value->bounds, bounds_of_type('Z'))))
        load_add(builder, write, value);
    // Null needs no card mark and fits every array.
    if (node_is_null(value))
        write->operation = node_accesses_element(write) ? OP_store_i : OP_put_i;
}

static void learn_from_node(Builder *builder, Node *node)
{
    unsigned flags = node_flags(node);
    if ((flags & ORDERS) || ((flags & WRITES) && node->location == 0))
        loads_forget(builder, 0);
    else if (flags & WRITES)
        learn_from_write(builder, node);
    else if ((flags & READS) && !node->opaque)
        load_add(builder, node, node);
    if (node_is_repeatable(node))
        fact_add(builder, node, node);
    if (node_is_cast(node)) {
        learn_class(builder, node->inputs[0], widen(node->immediates[0]), false);
    } else if ((flags & (FAULTS | CALLS_OUT)) && node->input_count > 0 && node->inputs[0]->kind == 'A' &&
               node->operation != OP_call_direct && node->operation != OP_call_intrinsic) {
        learn_non_null(builder, node->inputs[0]);
    }
    if (node->operation == OP_new || node->operation == OP_new_array || node->operation == OP_new_nested) {
        node->type = widen(node->immediates[0]);
        node->exact = true;
    }
    if (node->kind == 'I')
        node->bounds = bounds_of_result(node);
    node->non_null |= node->exact || node->operation == OP_class_of;
}

static bool faults_only_on_null(const Node *node)
{
    return node->operation == OP_array_length || node->operation == OP_string_length ||
           node->operation == OP_string_hash || node->operation == OP_string_equals ||
           node->operation == OP_class_of || (node->location != 0 && !node_accesses_element(node));
}

Node *simplify_and_add(Activation *activation, Node *node)
{
    Builder *builder = activation->builder;
    locate_element(node);
    Node *known = fold_node(builder->graph, node);
    if (known == NULL)
        known = fold_by_facts(activation, node);
    if (known == NULL && node_is_repeatable(node))
        known = fact_find(builder, node);
    if (known != NULL)
        return known;
    node->cannot_fault = faults_only_on_null(node) && known_non_null(builder, node->inputs[0]);
    if (node->state == NULL && !node->cannot_fault && (node_flags(node) & (FAULTS | CALLS_OUT)))
        node->state = state_for_exception(activation);
    block_append(builder->block, node);
    learn_from_node(builder, node);
    return node;
}

static void rewrite_test(Node *test, Operation operation, bool opposite, Node *subject)
{
    test->operation = operation + opposite;
    test->inputs[0] = subject;
    test->input_count = 1;
}

// Whether a remainder by a power of two is zero shows in the low bits, whatever the sign.
static void test_low_bits(Activation *activation, Node *test)
{
    const Node *remainder = test->inputs[0];
    bool is_long = remainder->operation == OP_lrem_by &&
                   (test->operation == OP_if_leq || test->operation == OP_if_lne) &&
                   node_is_constant(test->inputs[1]) && test->inputs[1]->constant.j == 0;
    if (!is_long && (remainder->operation != OP_irem_by || test->input_count != 1))
        return;
    int64_t divisor = is_long ? remainder->inputs[2]->constant.j : remainder->immediates[2];
    Parser *parser = &activation->parser;
    if ((divisor & (divisor - 1)) == 0)
        test->inputs[0] =
            parser_add(parser, is_long ? OP_land : OP_iand, remainder->kind, remainder->inputs[0],
                       node_constant(parser->graph, remainder->kind, (Slot){.j = divisor - 1}), NULL);
}

static void test_class_directly(Node *test)
{
    const Node *subject = test->inputs[0];
    bool opposite = operation_is(test->operation, OPPOSITE);
    if (subject->operation == OP_is_class && test->input_count == 1) {
        test->immediates[0] = subject->immediates[0];
        rewrite_test(test, OP_if_class, !opposite, subject->inputs[0]);
    } else if (subject->operation == OP_class_of &&
               (test->operation == OP_if_ieq || test->operation == OP_if_ine) &&
               node_is_constant(test->inputs[1]) &&
               object_class(test->inputs[1]->constant.ref) == jdk.class_class &&
               class_of_mirror(test->inputs[1]->constant.ref)->loader->roots.permanent) {
        test->immediates[0] = narrow(class_of_mirror(test->inputs[1]->constant.ref));
        rewrite_test(test, OP_if_class, opposite, subject->inputs[0]);
    }
}

Node *simplify_test(Activation *activation, Node *test)
{
    Builder *builder = activation->builder;
    Node *outcome = fold_node(builder->graph, test);
    if (outcome != NULL)
        return outcome;
    test_low_bits(activation, test);
    test_class_directly(test);
    Node *subject = test->inputs[0];
    bool opposite = operation_is(test->operation, OPPOSITE);
    Operation plain = test->operation - opposite;
    if (plain == OP_if_zero && subject->kind == 'A' && known_non_null(builder, subject))
        return node_int(builder->graph, opposite);
    if (plain == OP_if_class) {
        bool exact;
        const Class *class = known_class(builder, subject, &exact);
        if (node_is_null(subject) || (exact && narrow(class) != test->immediates[0]))
            return node_int(builder->graph, opposite);
        if (exact && known_non_null(builder, subject))
            return node_int(builder->graph, !opposite);
    }
    return known_outcome(builder, test);
}

// Reflection can write other final fields, and the library itself writes those of System and CallSite.
static bool never_changes(const Field *field)
{
    const Class *class = field->class;
    if (!(field->flags & ACC_FINAL))
        return false;
    if (field->flags & ACC_STATIC)
        return class_is_initialized(class) && strcmp(class->name->text, "java/lang/System") != 0;
    if (class->loader != &bootstrap_loader)
        return field->trusted_final;
    return class != jdk.call_site_class && class != jdk.class_class &&
           (field->trusted_final || text_starts_with(class->name->text, "java/lang/") ||
            text_starts_with(class->name->text, "java/util/concurrent/atomic/Atomic") ||
            text_starts_with(class->name->text, "jdk/internal/foreign/"));
}

static Node *fold_field(Graph *graph, const Field *field, Ref object)
{
    // Code that a failing cast cuts off is still read, so the object may be of any class.
    if (object == 0 ||
        (!(field->flags & ACC_STATIC) && !class_is_subclass(object_class(object), field->class)))
        return NULL;
    bool is_final = never_changes(field);
    if (!is_final && !field->stable)
        return NULL;
    Node *value =
        read_constant(graph, &OBJECT_FIELD(char, object, field->offset), field->descriptor->text[0]);
    bool is_set = value->constant.j != 0;
    value->steady = field->stable && is_set && field->descriptor->text[0] == '[';
    return is_set || is_final ? value : NULL;
}

static void add_fence(Activation *activation, Operation fence)
{
    parser_add(&activation->parser, fence, KIND_NONE, NULL, NULL, NULL);
}

Node *simplify_field_access(Activation *activation, const Field *field, Node *object, Node *value)
{
    Parser *parser = &activation->parser;
    if (field->flags & ACC_STATIC)
        ssa_need_class(activation, field->class);
    Node *constant = value == NULL && node_is_constant(object)
                         ? fold_field(parser->graph, field, object->constant.ref)
                         : NULL;
    if (constant != NULL)
        return constant;
    Binding binding = bind_field(field, value != NULL);
    char kind = (char)(value == NULL ? descriptor_kind(field->descriptor->text) : KIND_NONE);
    Node *access = parser_node(parser, binding.operation, kind, object, value, NULL);
    bool is_volatile = field->flags & ACC_VOLATILE;
    access->immediates[0] = binding.x;
    access->location = (uintptr_t)field;
    // The collector writes the fields of a Reference.
    access->opaque = is_volatile || field->class == jdk.reference_class;
    access->steady = !(field->flags & ACC_STATIC) && never_changes(field);
    if (is_volatile && value != NULL)
        add_fence(activation, OP_release_fence);
    Node *result = simplify_and_add(activation, access);
    if (is_volatile)
        add_fence(activation, value != NULL ? OP_full_fence : OP_acquire_fence);
    return result;
}
