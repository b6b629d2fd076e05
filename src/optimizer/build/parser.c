// The meaning of each bytecode, in operations.
#include "optimizer/build/parser.h"

#include "classfile/descriptor.h"
#include "loader/resolve.h"
#include "optimizer/run/handler_helpers.h"

#include <string.h>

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
    parser_note_change(parser, parser->depth);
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
    return parser->form->append(parser, parser_node(parser, operation, kind, a, b, c));
}

Node *parser_add_bound(Parser *parser, Binding binding, char kind, Node *a, Node *b)
{
    Node *node = parser_node(parser, binding.operation, kind, a, b, NULL);
    node->immediates[0] = binding.x;
    node->immediates[1] = binding.y;
    return parser->form->append(parser, node);
}

static Node *add_unresolved(Parser *parser, Operation layout, char kind, Node *a, Node *b)
{
    Node *node = parser_node(parser, layout, kind, a, b, NULL);
    Opcode opcode = parser->instruction.general;
    node->unresolved = true;
    node->awaits_constant = opcode == BC_ldc || opcode == BC_getstatic || opcode == BC_putstatic;
    return parser->form->append(parser, node);
}

// A static method is only ever reached through a check of its class.
bool parser_is_sure_of(const Parser *parser, const Class *class)
{
    return class_is_initialized(class) ||
           (class == parser->method->class && (parser->method->flags & ACC_STATIC));
}

// Optimised code has an operation that checks.
bool parser_may_use(const Parser *parser, const Class *class)
{
    return parser_is_sure_of(parser, class) ||
           (parser->graph->tier == TIER_OPTIMIZED && class->state == CLASS_INITIALIZING);
}

uint32_t parser_call_shape(const Parser *parser, char *result_kind)
{
    Opcode opcode = parser->instruction.opcode;
    StackEffect effect = pool_stack_effect(parser->flow->file, parser->instruction.index);
    *result_kind = (char)(effect.kind == 'V' ? KIND_NONE : effect.kind);
    return effect.slots + (opcode != BC_invokestatic && opcode != BC_invokedynamic);
}

static bool worth_peeking(const Parser *parser)
{
    return parser->peeks || resolved_entry(parser->method->class, parser->instruction.index) != NULL;
}

Field *parser_field(const Parser *parser)
{
    const Instruction *access = &parser->instruction;
    return worth_peeking(parser) ? peek_field_for(parser->method, access->opcode, access->index) : NULL;
}

Class *parser_class(const Parser *parser)
{
    if (parser->instruction.opcode == BC_newarray)
        return class_primitive(bytecode_array_type(parser->instruction.immediate));
    Class *class =
        worth_peeking(parser) ? peek_class(parser->method->class, parser->instruction.index) : NULL;
    bool cannot_be_made = class != NULL && parser->instruction.opcode == BC_new &&
                          (class->flags & (ACC_ABSTRACT | ACC_INTERFACE));
    return cannot_be_made ? NULL : class;
}

Method *parser_method(const Parser *parser)
{
    const Instruction *invoke = &parser->instruction;
    return worth_peeking(parser) ? peek_method_for(parser->method, invoke->opcode, invoke->index) : NULL;
}

Node *parser_constant(const Parser *parser)
{
    const ClassFile *file = parser->flow->file;
    uint16_t index = parser->instruction.index;
    ConstantTag tag = pool_tag(file, index);
    char kind = pool_loadable_kind(file, index);
    if (tag >= CONSTANT_Integer && tag <= CONSTANT_Double)
        return node_constant(parser->graph, kind, (Slot){.j = (int64_t)pool_number_bits(file, index)});
    if (tag == CONSTANT_Class) {
        const Class *class = parser_class(parser);
        return class == NULL || class->mirror == 0 ? NULL : node_reference(parser->graph, class->mirror);
    }
    const Slot *value = resolved_entry(parser->method->class, index);
    return value == NULL ? NULL : node_constant(parser->graph, kind, *value);
}

static void parse_ldc(Parser *parser)
{
    Node *value = parser_constant(parser);
    if (value == NULL) {
        char kind = pool_loadable_kind(parser->flow->file, parser->instruction.index);
        Node *unknown = node_constant(parser->graph, kind, (Slot){.j = 0});
        value = add_unresolved(parser, operation_for_kind(OP_move_i, kind), kind, unknown, NULL);
    }
    parser_push(parser, value);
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
    Node *value = opcode == BC_putstatic || opcode == BC_putfield ? parser_pop(parser) : NULL;
    Node *object = is_static ? NULL : parser_pop(parser);
    const Field *field = parser_field(parser);
    if (field != NULL && is_static && !parser_may_use(parser, field->class))
        field = NULL;
    if (is_static)
        object = node_reference(parser->graph, field == NULL ? 0 : field->class->mirror);
    Node *result;
    if (field != NULL) {
        result = parser->form->access_field(parser, field, object, value);
    } else {
        char kind = pool_stack_effect(parser->flow->file, parser->instruction.index).kind;
        result = add_unresolved(parser, value == NULL ? OP_get_i : OP_put_i,
                                (char)(value == NULL ? kind : KIND_NONE), object, value);
    }
    if (value == NULL)
        parser_push(parser, result);
}

static void parse_class_use(Parser *parser, Operation layout, char kind, Node *input)
{
    Class *class = parser_class(parser);
    Node *result =
        class != NULL && (layout != OP_new || parser_may_use(parser, class))
            ? parser_add_bound(parser, bind_class(class, parser->instruction.opcode), kind, input, NULL)
            : add_unresolved(parser, layout, kind, input, NULL);
    parser_push(parser, kind == KIND_NONE ? input : result);
}

static void parse_multianewarray(Parser *parser)
{
    Node *node = parser_node(parser, OP_new_nested, 'A', NULL, NULL, NULL);
    node->immediates[0] = narrow(parser_class(parser));
    node->immediates[2] = parser->instruction.immediate;
    node->unresolved = node->immediates[0] == 0;
    parser_push(parser, parser->form->pass_arguments(parser, node, parser->instruction.immediate));
}

static void parse_shuffle(Parser *parser)
{
    const BytecodeInfo *info = &bytecode_info[parser->instruction.opcode];
    uint32_t count = opcode_forms[parser->instruction.opcode].popped_slots;
    bool moves_values = info->pushes[0] > 'a'; // the others only add or remove at the top
    if (moves_values && parser->form->before_shuffle != NULL)
        parser->form->before_shuffle(parser, count);
    Node *popped[4];
    parser->depth -= count;
    parser_note_change(parser, parser->depth);
    for (uint32_t i = 0; i < count; i++)
        popped[i] = parser->stack[parser->depth + i];
    for (const char *push = info->pushes; *push != '\0'; push++)
        parser->stack[parser->depth++] = popped[*push - 'a'];
    if (moves_values && parser->form->after_shuffle != NULL)
        parser->form->after_shuffle(parser, strlen(info->pushes));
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
    parser->form->branch(parser, node, flow_target(parser->flow, parser->block, parser->instruction.target));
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
    if (parser->graph->tier == TIER_PLAIN || next_pc == parser->block->end)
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
        parser->form->branch(parser, NULL, flow_target(parser->flow, parser->block, instruction->target));
        return;
    }
    int32_t *keys = ARENA_NEW(parser->graph->arena, int32_t, instruction->case_count);
    for (uint32_t i = 0; i < instruction->case_count; i++)
        keys[i] = switch_key(instruction, i);
    Node *choice = parser_node(parser, OP_lookup_switch, KIND_NONE, key, NULL, NULL);
    choice->keys = keys;
    parser->form->select(parser, choice);
}

// JVMS 6.5, ireturn: the value is cut down to the method's return type. The JDK's own classes never need
// that.
static Node *narrow_result(Parser *parser, Node *value)
{
    Symbol descriptor = parser->method->descriptor;
    char type = descriptor->text[descriptor->length - 1];
    if (value->kind != 'I' || type == 'I' || parser->method->class->trusted ||
        (node_is_constant(value) && (uint32_t)value->constant.i <= 1))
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
    if (opcode == BC_bastore && boolean_array_shape == 0)
        boolean_array_shape = narrow(class_array_of(class_primitive('Z')));
    char kind = (char)(opcode == BC_athrow ? KIND_NONE : bytecode_info[opcode].pushes[0]);
    Node *result = parser_add(parser, operation, kind, inputs[0], inputs[1], inputs[2]);
    if (kind != KIND_NONE)
        parser_push(parser, result);
    parser->ended |= opcode == BC_athrow;
}

static void parse_other(Parser *parser)
{
    const Form *form = parser->form;
    const Instruction *instruction = &parser->instruction;
    switch (instruction->general) {
    case BC_ldc:
        parse_ldc(parser);
        break;
    case BC_iinc: {
        Node *value = form->load(parser, instruction->index, 'I');
        Node *step = node_int(parser->graph, instruction->immediate);
        form->store(parser, instruction->index, parser_add(parser, OP_iadd, 'I', value, step, NULL));
        break;
    }
    case BC_goto:
        form->branch(parser, NULL, flow_target(parser->flow, parser->block, instruction->target));
        break;
    case BC_jsr:
        parser_push(parser, node_int(parser->graph, (int32_t)(instruction->pc + instruction->length)));
        form->branch(parser, NULL, parser->block->leads_to);
        break;
    case BC_ret:
        form->branch(parser, NULL, parser->block->leads_to);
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
        parse_class_use(parser, OP_new, 'A', NULL);
        break;
    case BC_newarray:
    case BC_anewarray:
        parse_class_use(parser, OP_new_array, 'A', parser_pop(parser));
        break;
    case BC_checkcast:
        parse_class_use(parser, OP_cast_class, KIND_NONE, parser_pop(parser));
        break;
    case BC_instanceof:
        parse_class_use(parser, OP_is_class, 'I', parser_pop(parser));
        break;
    case BC_multianewarray:
        parse_multianewarray(parser);
        break;
    case BC_nop:
        break;
    default:
        parse_conditional(parser);
    }
}

static void parse_instruction(Parser *parser)
{
    const Form *form = parser->form;
    Opcode opcode = parser->instruction.opcode;
    if (bytecode_is_load(opcode))
        parser_push(parser, form->load(parser, parser->instruction.index, opcode_forms[opcode].pushed));
    else if (bytecode_is_store(opcode))
        form->store(parser, parser->instruction.index, parser_pop(parser));
    else if (opcode >= BC_aconst_null && opcode <= BC_sipush)
        parse_small_constant(parser);
    else if (opcode >= BC_lcmp && opcode <= BC_dcmpg && parse_compare_and_branch(parser))
        return;
    else if (simple_operations[opcode] != 0)
        parse_simple(parser);
    else if (bytecode_is_invoke(opcode))
        form->invoke(parser);
    else if (bytecode_is_shuffle(opcode))
        parse_shuffle(parser);
    else if (bytecode_is_return(opcode))
        form->leave(parser, opcode == BC_return ? NULL : narrow_result(parser, parser_pop(parser)));
    else
        parse_other(parser);
}

void parse_block(Parser *parser, uint32_t pc)
{
    const Form *form = parser->form;
    parser->ended = false;
    while (!parser->ended && pc < parser->block->end) {
        parser->instruction = bytecode_decode(parser->flow->code->bytes, pc);
        parser->depth_before = parser->depth;
        pc += parser->instruction.length;
        if (form->before_instruction != NULL)
            form->before_instruction(parser);
        parse_instruction(parser);
        if (form->after_instruction != NULL && !parser->ended)
            form->after_instruction(parser);
    }
    if (!parser->ended) {
        parser->depth_before = parser->depth;
        form->branch(parser, NULL, flow_target(parser->flow, parser->block, pc));
    }
}
