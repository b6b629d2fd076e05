// The library's methods that optimised code replaces by a few operations.
#include "classfile/descriptor.h"
#include "native/fingerprint.h"
#include "optimizer/build/ssa.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "util/c_string.h"

#include <string.h>

typedef struct KnownMethod KnownMethod;

typedef struct {
    Activation *activation;
    const Method *method;
    Operation operation;
    Node *const *arguments; // as they lie in slots
    Node *result;
} Use;

struct KnownMethod {
    const char *name;
    const char *descriptor; // how it begins
    Operation operation;
    bool (*add)(Use *use); // may decline
};

static char result_kind(const Method *method)
{
    char kind = descriptor_kind(descriptor_return_type(method->descriptor));
    return (char)(kind == 'V' ? KIND_NONE : kind);
}

static Node *node_for(const Use *use, Operation operation, char kind, Node *a, Node *b, Node *c)
{
    return parser_node(&use->activation->parser, operation, kind, a, b, c);
}

static Node *add(const Use *use, Operation operation, char kind, Node *a, Node *b, Node *c)
{
    return simplify_and_add(use->activation, node_for(use, operation, kind, a, b, c));
}

static Node *node_on_arguments(const Use *use, char kind)
{
    unsigned count = operation_info[use->operation].input_count;
    Node *a = count > 0 ? use->arguments[0] : NULL;
    Node *b = count > 1 ? use->arguments[kind_slots(a->kind)] : NULL;
    return node_for(use, use->operation, kind, a, b, NULL);
}

static bool add_directly(Use *use)
{
    use->result = simplify_and_add(use->activation, node_on_arguments(use, result_kind(use->method)));
    return true;
}

// The operation leaves the optimised code where the method would throw.
static bool add_with_exit(Use *use)
{
    bool gives_result = operation_info[use->operation].result_type != '\0';
    Node *node = node_on_arguments(use, gives_result ? 'I' : KIND_NONE);
    if (guessing_has_failed(use->activation))
        return false;
    node->state = state_before_instruction(use->activation, BEFORE_CALL);
    node = simplify_and_add(use->activation, node);
    use->result = gives_result ? node : use->arguments[0];
    return true;
}

static bool add_keep_alive(Use *use)
{
    add(use, OP_keep_alive, KIND_NONE, use->arguments[0], NULL, NULL);
    return true;
}

static bool add_whether_constant(Use *use)
{
    use->result = node_int(use->activation->parser.graph, node_is_constant(use->arguments[0]));
    return true;
}

// Object's constructor has work to do only for a class that has a finalizer.
static bool add_construction(Use *use)
{
    bool exact;
    const Class *class = known_class(use->activation->builder, use->arguments[0], &exact);
    return exact && !class->has_finalizer;
}

static bool add_instance_test(Use *use)
{
    const Node *mirror = use->arguments[0];
    if (!node_is_constant(mirror) || object_class(mirror->constant.ref) != jdk.class_class ||
        class_of_mirror(mirror->constant.ref)->primitive != 0)
        return false;
    Binding binding = bind_class(class_of_mirror(mirror->constant.ref), BC_instanceof);
    use->result = parser_add_bound(&use->activation->parser, binding, 'I', use->arguments[1], NULL);
    return true;
}

// A char of a byte array. Its callers have checked the index.
static bool add_char_access(Use *use)
{
    bool writes = use->operation == OP_store_s;
    Node *access = node_for(use, use->operation, writes ? KIND_NONE : 'I', use->arguments[0],
                            use->arguments[1], writes ? use->arguments[2] : NULL);
    access->location = element_location('B');
    access->opaque = true;
    use->result = simplify_and_add(use->activation, access);
    return true;
}

// Unsafe's methods take a base and an offset, and then values from this slot.
enum { UNSAFE_VALUE = 4 };

static Node *add_unsafe_access(const Use *use, Operation operation, Node *b, Node *c)
{
    Node *address = add(use, OP_address, 'J', use->arguments[1], use->arguments[2], NULL);
    return add(use, operation, result_kind(use->method), address, b, c);
}

static bool add_atomic(Use *use)
{
    Node *const *values = use->arguments + UNSAFE_VALUE;
    bool swaps = operation_info[use->operation].input_count == 3;
    // Only a reference in an object has a card to mark.
    if (use->operation == OP_swap_if_r)
        add(use, OP_check_null, KIND_NONE, use->arguments[1], NULL, NULL);
    use->result =
        add_unsafe_access(use, use->operation, values[0], swaps ? values[kind_slots(values[0]->kind)] : NULL);
    return true;
}

// getInt, getIntVolatile, getIntAcquire, getIntOpaque and the like; getIntUnaligned without a byte order.
static bool add_get(Use *use)
{
    const char *name = use->method->name->text;
    use->result = add_unsafe_access(
        use, read_operation(OP_peek_b, *descriptor_return_type(use->method->descriptor)), NULL, NULL);
    // Any byte but 0 reads as true. A comparison with 0 gives -1, 0 or 1.
    if (*descriptor_return_type(use->method->descriptor) == 'Z') {
        Graph *graph = use->activation->parser.graph;
        Node *sign = add(use, OP_icmp, 'I', use->result, node_int(graph, 0), NULL);
        use->result = add(use, OP_iand, 'I', sign, node_int(graph, 1), NULL);
    }
    if (text_ends_with(name, "Volatile") || text_ends_with(name, "Acquire"))
        add(use, OP_acquire_fence, KIND_NONE, NULL, NULL, NULL);
    return true;
}

static bool add_put(Use *use)
{
    const char *name = use->method->name->text;
    const char *type = use->method->descriptor->text + strlen("(Ljava/lang/Object;J");
    if (use->method->argument_slots != UNSAFE_VALUE + kind_slots(*type))
        return false;
    if (*type == 'L')
        add(use, OP_check_null, KIND_NONE, use->arguments[1], NULL, NULL);
    if (text_ends_with(name, "Volatile") || text_ends_with(name, "Release"))
        add(use, OP_release_fence, KIND_NONE, NULL, NULL, NULL);
    add_unsafe_access(use, write_operation(OP_poke_b, *type), use->arguments[UNSAFE_VALUE], NULL);
    if (text_ends_with(name, "Volatile"))
        add(use, OP_full_fence, KIND_NONE, NULL, NULL, NULL);
    return true;
}

// clang-format off
#define FOR_NUMBERS(name) \
    {#name, "(I", OP_i##name, add_directly}, {#name, "(J", OP_l##name, add_directly}, \
    {#name, "(F", OP_f##name, add_directly}, {#name, "(D", OP_d##name, add_directly}
#define FOR_BITS(p) \
    {"compare", "(", OP_##p##cmp, add_directly}, \
    {"bitCount", "(", OP_##p##bit_count, add_directly}, \
    {"rotateLeft", "(", OP_##p##rotl, add_directly}, \
    {"numberOfLeadingZeros", "(", OP_##p##leading_zeros, add_directly}, \
    {"numberOfTrailingZeros", "(", OP_##p##trailing_zeros, add_directly}
#define METHODS(...) (const KnownMethod[]){__VA_ARGS__, {NULL, NULL, 0, NULL}}
#define AT_OFFSET "(Ljava/lang/Object;J"

// A name that ends in * stands for all that begin so.
static const struct {
    const char *name;
    const KnownMethod *methods;
} known_classes[] = {
    {"java/lang/String", METHODS(
        {"charAt", "(I)", OP_string_char_at, add_with_exit},
        {"equals", "(", OP_string_equals, add_directly},
        {"hashCode", "()", OP_string_hash, add_directly},
        {"length", "()", OP_string_length, add_directly})},
    {"java/lang/StringUTF16", METHODS(
        {"getChar", "([BI)", OP_load_c, add_char_access},
        {"putChar", "([BII)", OP_store_s, add_char_access})},
    {"java/lang/Object", METHODS(
        {"<init>", "()", 0, add_construction},
        {"getClass", "()", OP_class_of, add_directly})},
    {"java/lang/Class", METHODS({"isInstance", "(", 0, add_instance_test})},
    {"java/lang/Thread", METHODS({"currentThread", "()", OP_current_thread, add_directly})},
    {"java/lang/Math", METHODS(
        FOR_NUMBERS(abs), FOR_NUMBERS(min), FOR_NUMBERS(max),
        {"sqrt", "(D)", OP_dsqrt, add_directly},
        {"floor", "(D)", OP_dfloor, add_directly},
        {"ceil", "(D)", OP_dceil, add_directly},
        {"multiplyHigh", "(JJ)", OP_lmul_high, add_directly})},
    {"java/lang/StrictMath", METHODS({"sqrt", "(D)", OP_dsqrt, add_directly})},
    {"java/lang/Integer", METHODS(FOR_BITS(i))},
    {"java/lang/Long", METHODS(FOR_BITS(l))},
    {"java/lang/Float", METHODS(
        {"floatToRawIntBits", "(F)", OP_f_to_bits, add_directly},
        {"intBitsToFloat", "(I)", OP_f_from_bits, add_directly})},
    {"java/lang/Double", METHODS(
        {"doubleToRawLongBits", "(D)", OP_d_to_bits, add_directly},
        {"longBitsToDouble", "(J)", OP_d_from_bits, add_directly})},
    {"java/lang/ref/Reference", METHODS({"reachabilityFence", "(", 0, add_keep_alive})},
    {"java/lang/invoke/MethodHandleImpl", METHODS({"isCompileConstant", "(", 0, add_whether_constant})},
    {"jdk/internal/util/Preconditions", METHODS({"checkIndex", "(II", OP_check_index, add_with_exit})},
    {"jdk/internal/misc/Unsafe", METHODS(
        {"compareAndSetInt", AT_OFFSET, OP_swap_if_i, add_atomic},
        {"compareAndSetLong", AT_OFFSET, OP_swap_if_j, add_atomic},
        {"compareAndSetReference", AT_OFFSET, OP_swap_if_r, add_atomic},
        {"getAndAddInt", AT_OFFSET "I)", OP_fetch_add_i, add_atomic},
        {"getAndAddLong", AT_OFFSET "J)", OP_fetch_add_j, add_atomic},
        {"get*", AT_OFFSET ")", 0, add_get},
        {"put*", AT_OFFSET, 0, add_put},
        {"loadFence", "()", OP_acquire_fence, add_directly},
        {"storeFence", "()", OP_release_fence, add_directly},
        {"storeStoreFence", "()", OP_release_fence, add_directly},
        {"fullFence", "()", OP_full_fence, add_directly})},
};
// clang-format on

static bool matches(const KnownMethod *known, const Method *method)
{
    size_t length = strlen(known->name);
    return strncmp(method->name->text, known->name,
                   known->name[length - 1] == '*' ? length - 1 : length + 1) == 0 &&
           strncmp(method->descriptor->text, known->descriptor, strlen(known->descriptor)) == 0;
}

static const KnownMethod *find_known(const Method *method)
{
    for (size_t i = 0; method->class->loader == &bootstrap_loader && i < COUNT_OF(known_classes); i++) {
        if (strcmp(known_classes[i].name, method->class->name->text) != 0)
            continue;
        for (const KnownMethod *known = known_classes[i].methods; known->name != NULL; known++) {
            if (matches(known, method))
                return known;
        }
    }
    return NULL;
}

bool is_known_method(const Method *method)
{
    return find_known(method) != NULL;
}

bool known_method_add(Activation *activation, const Method *method, Node *const *arguments, Node **result)
{
    const KnownMethod *known = find_known(method);
    if (known == NULL || !method_may_be_replaced(method))
        return false;
    Use use = {activation, method, known->operation, arguments, NULL};
    // String's operations and getClass notice a null receiver themselves.
    if (!(method->flags & ACC_STATIC) && !operation_is(known->operation, FAULTS))
        add(&use, OP_check_null, KIND_NONE, arguments[0], NULL, NULL);
    if (!known->add(&use))
        return false;
    *result = use.result;
    return true;
}
