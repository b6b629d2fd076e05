// The meaning of each bytecode, in operations.
#include "classfile/descriptor.h"
#include "interp/rules.h"
#include "loader/resolve.h"
#include "optimizer/build/ssa.h"

// The bytecodes that are one operation on the values that they pop. 0 stands for none.
#define SAME(name) [BC_##name] = OP_##name
#define FOR_INTEGERS(name) SAME(i##name), SAME(l##name)
#define FOR_NUMBERS(name) FOR_INTEGERS(name), SAME(f##name), SAME(d##name)
// clang-format off
static const uint16_t simple_operations[BYTECODE_COUNT] = {
    FOR_NUMBERS(add), FOR_NUMBERS(sub), FOR_NUMBERS(mul), FOR_NUMBERS(div), FOR_NUMBERS(rem), FOR_NUMBERS(neg),
    FOR_INTEGERS(shl), FOR_INTEGERS(shr), FOR_INTEGERS(ushr), FOR_INTEGERS(and), FOR_INTEGERS(or), FOR_INTEGERS(xor),
    SAME(i2l), SAME(i2f), SAME(i2d), SAME(l2i), SAME(l2f), SAME(l2d), SAME(f2i), SAME(f2l), SAME(f2d),
    SAME(d2i), SAME(d2l), SAME(d2f), SAME(i2b), SAME(i2c), SAME(i2s),
    SAME(lcmp), SAME(fcmpl), SAME(fcmpg), SAME(dcmpl), SAME(dcmpg),
    [BC_iaload] = OP_load_i, [BC_laload] = OP_load_j, [BC_faload] = OP_load_f, [BC_daload] = OP_load_d,
    [BC_aaload] = OP_load_i, [BC_baload] = OP_load_b, [BC_caload] = OP_load_c, [BC_saload] = OP_load_s,
    [BC_iastore] = OP_store_i, [BC_lastore] = OP_store_j, [BC_fastore] = OP_store_f, [BC_dastore] = OP_store_d,
    [BC_aastore] = OP_store_r, [BC_bastore] = OP_store_b, [BC_castore] = OP_store_s, [BC_sastore] = OP_store_s,
    [BC_arraylength] = OP_array_length, [BC_athrow] = OP_throw,
    [BC_monitorenter] = OP_monitor_enter, [BC_monitorexit] = OP_monitor_exit,
};
// clang-format on

// In the order of the if<cond> instructions.
typedef enum { EQUAL, NOT_EQUAL, LESS, NOT_LESS, GREATER, NOT_GREATER } Condition;

void parser_push(Parser *parser, Node *value)
{
    parser->stack[parser->depth++] = value;
    if (kind_slots(value->kind) == 2)
        parser->stack[parser->depth++] = NULL;
}

Node *parser_pop(Parser *parser)
{
    parser->depth -= parser->stack[parser->depth - 1] == NULL ? 2 : 1;
    return parser->stack[parser->depth];
}

Node *parser_node(const Parser *parser, Operation operation, char kind, Node *a, Node *b, Node *c)
{
    Node *node = node_new(parser->graph, operation, kind, a, b, c);
    node->scope = parser->scope;
    node->bci = parser->instruction.pc;
    return node;
}

Node *parser_add(Parser *parser, Operation operation, char kind, Node *a, Node *b, Node *c)
{
    return simplify_and_add(activation_of(parser), parser_node(parser, operation, kind, a, b, c));
}

Node *parser_add_bound(Parser *parser, Binding binding, char kind, Node *a, Node *b)
{
    Node *node = parser_node(parser, binding.operation, kind, a, b, NULL);
    node->immediates[0] = binding.x;
    node->immediates[1] = binding.y;
    return simplify_and_add(activation_of(parser), node);
}

void parser_leave_unlinked(Parser *parser)
{
    Node *exit = parser_node(parser, OP_deoptimize, KIND_NONE, NULL, NULL, NULL);
    exit->state = state_before_instruction(activation_of(parser), AT_UNLINKED);
    block_append(activation_of(parser)->builder->block, exit);
    parser->ended = true;
}

// A static method is only ever reached through a check of its class.
bool parser_is_sure_of(const Parser *parser, const Class *class)
{
    return class_is_initialized(class) ||
           (class == parser->method->class && (parser->method->flags & ACC_STATIC));
}

// For a class that is being initialised, ssa_need_class adds a check.
bool parser_may_use(const Parser *parser, const Class *class)
{
    return parser_is_sure_of(parser, class) || class->state == CLASS_INITIALIZING;
}

uint32_t parser_call_shape(const Parser *parser, char *result_kind)
{
    Opcode opcode = parser->instruction.opcode;
    StackEffect effect = pool_stack_effect(parser->flow->file, parser->instruction.index);
    *result_kind = (char)(effect.kind == 'V' ? KIND_NONE : effect.kind);
    return effect.slots + (opcode != BC_invokestatic && opcode != BC_invokedynamic);
}

static Class *named_class(const Parser *parser)
{
    return peek_class(parser->method->class, parser->instruction.index);
}

// NULL if it has not been resolved.
static Node *named_constant(const Parser *parser)
{
    const ClassFile *file = parser->flow->file;
    uint16_t index = parser->instruction.index;
    ConstantTag tag = pool_tag(file, index);
    char kind = pool_loadable_kind(file, index);
    if (tag >= CONSTANT_Integer && tag <= CONSTANT_Double)
        return node_constant(parser->graph, kind, (Slot){.j = (int64_t)pool_number_bits(file, index)});
    if (tag == CONSTANT_Class) {
        const Class *class = named_class(parser);
        return class == NULL || class->mirror == 0 ? NULL : node_reference(parser->graph, class->mirror);
    }
    const Slot *value = resolved_entry(parser->method->class, index);
    return value == NULL ? NULL : node_constant(parser->graph, kind, *value);
}

static void parse_ldc(Parser *parser)
{
    Node *value = named_constant(parser);
    if (value != NULL)
        parser_push(parser, value);
    else
        parser_leave_unlinked(parser);
}

static void parse_small_constant(Parser *parser)
{
    char kind = bytecode_info[parser->instruction.opcode].pushes[0];
    Slot value = {.j = kind == 'A' ? 0 : parser->instruction.immediate};
    if (kind == 'F')
        value.f = (float)parser->instruction.immediate;
    if (kind == 'D')
        value.d = parser->instruction.immediate;
    parser_push(parser, node_constant(parser->graph, kind, value));
}

static void parse_field_access(Parser *parser)
{
    Opcode opcode = parser->instruction.opcode;
    bool is_static = opcode == BC_getstatic || opcode == BC_putstatic;
    const Field *field = peek_field_for(parser->method, opcode, parser->instruction.index);
    if (field == NULL || (is_static && !parser_may_use(parser, field->class))) {
        parser_leave_unlinked(parser);
        return;
    }
    Node *value = opcode == BC_putstatic || opcode == BC_putfield ? parser_pop(parser) : NULL;
    Node *object = is_static ? node_reference(parser->graph, field->class->mirror) : parser_pop(parser);
    Node *result = simplify_field_access(activation_of(parser), field, object, value);
    if (value == NULL)
        parser_push(parser, result);
}

static void parse_new(Parser *parser)
{
    Class *class = named_class(parser);
    if (class == NULL || !class_can_be_instantiated(class) || !parser_may_use(parser, class)) {
        parser_leave_unlinked(parser);
        return;
    }
    ssa_need_class(activation_of(parser), class);
    parser_push(parser, parser_add_bound(parser, bind_class(class, BC_new), 'A', NULL, NULL));
}

static void parse_new_array(Parser *parser)
{
    Opcode opcode = parser->instruction.opcode;
    Class *class = opcode == BC_newarray ? class_primitive(bytecode_array_type(parser->instruction.immediate))
                                         : named_class(parser);
    if (class != NULL)
        parser_push(parser,
                    parser_add_bound(parser, bind_class(class, opcode), 'A', parser_pop(parser), NULL));
    else
        parser_leave_unlinked(parser);
}

static void parse_type_test(Parser *parser)
{
    Opcode opcode = parser->instruction.opcode;
    Class *class = named_class(parser);
    Node *object = parser_pop(parser);
    Node *result;
    if (class != NULL) {
        result = parser_add_bound(parser, bind_class(class, opcode),
                                  opcode == BC_instanceof ? 'I' : KIND_NONE, object, NULL);
    } else {
        // JVMS 6.5: null does not make these resolve their class, and it may be all that they ever see.
        branch_out_if(activation_of(parser),
                      parser_node(parser, OP_if_nonzero, KIND_NONE, object, NULL, NULL),
                      state_before_instruction(activation_of(parser), AT_UNLINKED));
        result = node_int(parser->graph, 0);
    }
    parser_push(parser, opcode == BC_instanceof ? result : object);
}

static void parse_multianewarray(Parser *parser)
{
    const Class *class = named_class(parser);
    if (class == NULL) {
        parser_leave_unlinked(parser);
        return;
    }
    uint32_t dimensions = parser->instruction.immediate;
    Node *node = parser_node(parser, OP_new_nested, 'A', NULL, NULL, NULL);
    node->immediates[0] = narrow(class);
    node->immediates[2] = dimensions;
    parser->depth -= dimensions;
    node_set_arguments(parser->graph, node, parser->stack + parser->depth, dimensions);
    parser_push(parser, simplify_and_add(activation_of(parser), node));
}

static void parse_shuffle(Parser *parser)
{
    Opcode opcode = parser->instruction.opcode;
    Node *popped[4];
    parser->depth -= opcode_forms[opcode].popped_slots;
    for (uint32_t i = 0; i < opcode_forms[opcode].popped_slots; i++)
        popped[i] = parser->stack[parser->depth + i];
    for (const char *push = bytecode_info[opcode].pushes; *push != '\0'; push++)
        parser->stack[parser->depth++] = popped[*push - 'a'];
}

// `comparison` is the instruction that would order a and b; for floats it says which way NaN goes.
static void parse_test(Parser *parser, Opcode comparison, Condition condition, Node *a, Node *b)
{
    static const uint16_t tests[] = {OP_if_ieq, OP_if_leq, OP_if_feq, OP_if_deq};
    enum { TO_LESS = OP_if_flt - OP_if_feq, TO_LESS_OR_EQUAL = OP_if_fle - OP_if_feq };
    Operation test = tests[operation_for_kind(0, a->kind)];
    bool opposite = condition % 2;
    bool greater = condition >= GREATER;
    if (condition >= LESS) {
        bool holds_for_nan = greater ? comparison == BC_fcmpg || comparison == BC_dcmpg
                                     : comparison == BC_fcmpl || comparison == BC_dcmpl;
        test += holds_for_nan ? TO_LESS_OR_EQUAL : TO_LESS;
        opposite ^= holds_for_nan;
        if (greater != holds_for_nan) {
            Node *first = b;
            b = a;
            a = first;
        }
    }
    Node *node = parser_node(parser, test + opposite, KIND_NONE, a, b, NULL);
    branch_to(parser, node, flow_target(parser->flow, parser->block, parser->instruction.target));
}

static void parse_conditional(Parser *parser)
{
    Opcode opcode = parser->instruction.opcode;
    bool with_zero = opcode <= BC_ifle || opcode >= BC_ifnull;
    Node *b = with_zero ? node_int(parser->graph, 0) : parser_pop(parser);
    Node *a = parser_pop(parser);
    parse_test(parser, BC_nop, opcode >= BC_ifnull ? opcode - BC_ifnull : (opcode - BC_ifeq) % 6, a, b);
}

// A comparison and the branch on its result are one operation.
static bool parse_compare_and_branch(Parser *parser)
{
    Instruction comparison = parser->instruction;
    uint32_t next_pc = comparison.pc + 1;
    if (next_pc == parser->block->end)
        return false;
    Instruction branch = bytecode_decode(parser->flow->code->bytes, next_pc);
    if (branch.opcode < BC_ifeq || branch.opcode > BC_ifle)
        return false;
    Node *b = parser_pop(parser);
    Node *a = parser_pop(parser);
    parser->instruction = branch;
    parse_test(parser, comparison.opcode, branch.opcode - BC_ifeq, a, b);
    return true;
}

static void parse_switch(Parser *parser)
{
    const Instruction *instruction = &parser->instruction;
    Node *key = parser_pop(parser);
    if (instruction->case_count == 0) {
        branch_to(parser, NULL, flow_target(parser->flow, parser->block, instruction->target));
        return;
    }
    int32_t *keys = ARENA_NEW(parser->graph->arena, int32_t, instruction->case_count);
    for (uint32_t i = 0; i < instruction->case_count; i++)
        keys[i] = switch_key(instruction, i);
    Node *choice = parser_node(parser, OP_lookup_switch, KIND_NONE, key, NULL, NULL);
    choice->keys = keys;
    branch_by_key(parser, choice);
}

// JVMS 6.5, ireturn: the value is cut down to the method's return type. The JDK's own classes never need
// that.
static Node *narrow_result(Parser *parser, Node *value)
{
    Symbol descriptor = parser->method->descriptor;
    char type = descriptor->text[descriptor->length - 1];
    if (value->kind != 'I' || type == 'I' || parser->method->class->trusted)
        return value;
    if (type == 'Z')
        return parser_add(parser, OP_iand, 'I', value, node_int(parser->graph, 1), NULL);
    return parser_add(parser, type == 'B' ? OP_i2b : type == 'C' ? OP_i2c : OP_i2s, 'I', value, NULL, NULL);
}

static void parse_simple(Parser *parser)
{
    Opcode opcode = parser->instruction.opcode;
    Operation operation = simple_operations[opcode];
    Node *inputs[MAX_INPUTS] = {NULL};
    for (int i = operation_info[operation].input_count - 1; i >= 0; i--)
        inputs[i] = parser_pop(parser);
    if (opcode == BC_athrow && throw_to_handler(activation_of(parser), inputs[0]))
        return;
    throw_spare_exception(activation_of(parser), operation, inputs);
    char kind = (char)(opcode == BC_athrow ? KIND_NONE : bytecode_info[opcode].pushes[0]);
    Node *result = parser_add(parser, operation, kind, inputs[0], inputs[1], inputs[2]);
    if (kind != KIND_NONE)
        parser_push(parser, result);
    parser->ended |= opcode == BC_athrow;
}

static Node **local_in_hand(Parser *parser)
{
    return &activation_of(parser)->locals[flow_local(parser->flow, parser->instruction.index)];
}

static void parse_other(Parser *parser)
{
    const Instruction *instruction = &parser->instruction;
    switch (instruction->general) {
    case BC_ldc:
        parse_ldc(parser);
        break;
    case BC_iinc: {
        Node *value = *local_in_hand(parser);
        Node *step = node_int(parser->graph, instruction->immediate);
        *local_in_hand(parser) = parser_add(parser, OP_iadd, 'I', value, step, NULL);
        break;
    }
    case BC_goto:
        branch_to(parser, NULL, flow_target(parser->flow, parser->block, instruction->target));
        break;
    case BC_tableswitch:
    case BC_lookupswitch:
        parse_switch(parser);
        break;
    case BC_getstatic:
    case BC_putstatic:
    case BC_getfield:
    case BC_putfield:
        parse_field_access(parser);
        break;
    case BC_new:
        parse_new(parser);
        break;
    case BC_newarray:
    case BC_anewarray:
        parse_new_array(parser);
        break;
    case BC_checkcast:
    case BC_instanceof:
        parse_type_test(parser);
        break;
    case BC_multianewarray:
        parse_multianewarray(parser);
        break;
    case BC_nop:
        break;
    default: // the interpreter knows every instruction, though the optimiser may not
        parser_leave_unlinked(parser);
    }
}

static void parse_instruction(Parser *parser)
{
    Opcode opcode = parser->instruction.opcode;
    if (bytecode_is_load(opcode))
        parser_push(parser, *local_in_hand(parser));
    else if (bytecode_is_store(opcode))
        *local_in_hand(parser) = parser_pop(parser);
    else if (opcode >= BC_aconst_null && opcode <= BC_sipush)
        parse_small_constant(parser);
    else if (opcode >= BC_lcmp && opcode <= BC_dcmpg && parse_compare_and_branch(parser))
        return;
    else if (simple_operations[opcode] != 0)
        parse_simple(parser);
    else if (opcode_forms[opcode].operands == OPERANDS_BRANCH && bytecode_falls_through(opcode))
        parse_conditional(parser);
    else if (bytecode_is_invoke(opcode))
        inline_or_call(activation_of(parser));
    else if (bytecode_is_shuffle(opcode))
        parse_shuffle(parser);
    else if (bytecode_is_return(opcode))
        ssa_return(activation_of(parser),
                   opcode == BC_return ? NULL : narrow_result(parser, parser_pop(parser)));
    else
        parse_other(parser);
}

void parse_block(Parser *parser)
{
    uint32_t pc = parser->block->start;
    parser->ended = false;
    while (!parser->ended && pc < parser->block->end) {
        parser->instruction = bytecode_decode(parser->flow->code->bytes, pc);
        parser->depth_before = parser->depth;
        pc += parser->instruction.length;
        activation_of(parser)->waiting = activation_of(parser)->catching = NULL;
        parse_instruction(parser);
    }
    if (!parser->ended) {
        parser->depth_before = parser->depth;
        branch_to(parser, NULL, flow_target(parser->flow, parser->block, pc));
    }
}
