// The flow analysis, on small methods with known answers and on all of java.base.
#include "unit.h"

#include "archive/targets.h"
#include "support/flow_audit.h"
#include "util/buffer.h"

#include <string.h>

#define U2(value) (uint8_t)((uint16_t)(value) >> 8), (uint8_t)(value)
#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})
#define HANDLER(start, end, target) U2(start), U2(end), U2(target), U2(0)
#define NO_HANDLERS ((Bytes){0})

enum { MAX_STACK = 6, HANDLER_SIZE = 8 };

typedef struct {
    const uint8_t *start;
    size_t length;
} Bytes;

static Arena arena = {.scratch = true};

// Of a static method that uses no constant pool.
static const Flow *analyze(const char *descriptor, uint16_t max_locals, Bytes code, Bytes handlers)
{
    static const ClassFile file;
    uint8_t *bytes = arena_allocate(&arena, code.length + 4 + handlers.length);
    memcpy(bytes, code.start, code.length);
    if (handlers.length > 0)
        memcpy(bytes + code.length + 2, handlers.start, handlers.length);
    CodeAttribute attribute = {bytes, code.length, MAX_STACK, max_locals,
                               .handler_count = handlers.length / HANDLER_SIZE};
    MethodInfo method = {.descriptor = symbol_of(descriptor),
                         .code = arena_copy(&arena, &attribute, sizeof attribute),
                         .flags = ACC_STATIC};
    const Flow *flow = flow_analyze(&arena, &file, &method);
    if (flow != NULL)
        ck_assert_pstr_eq(flow_audit(flow), NULL);
    return flow;
}

// "locals|stack", with a dot for KIND_NONE and R for a return address.
static const char *kinds_at(const Flow *flow, uint32_t pc)
{
    uint32_t locals = flow->code->max_locals;
    char *kinds = arena_allocate(&arena, locals + MAX_STACK + 1);
    uint32_t depth = flow_kinds_at(flow, pc, kinds);
    for (uint32_t i = 0; i < locals + depth; i++)
        kinds[i] = (char)(kinds[i] == KIND_NONE ? '.' : kind_is_return_address(kinds[i]) ? 'R' : kinds[i]);
    return arena_format(&arena, "%.*s|%.*s", (int)locals, kinds, (int)depth, kinds + locals);
}

TEST(arguments_are_the_first_locals)
{
    const Flow *flow = analyze("(ZJ[ID)V", 7, BYTES(BC_return), NO_HANDLERS);
    ck_assert_str_eq(kinds_at(flow, 0), "IJ.AD..|");
}

TEST(blocks_start_at_targets_and_after_branches)
{
    const Flow *flow =
        analyze("(I)V", 1, BYTES(BC_iinc, 0, 255, BC_iload_0, BC_ifne, U2(-4), BC_return, BC_nop, BC_return),
                NO_HANDLERS);
    ck_assert_uint_eq(flow->block_count, 3);
    ck_assert_uint_eq(flow->blocks[1]->start, 7);
    ck_assert(flow->blocks[0]->is_loop_target && !flow->blocks[1]->is_loop_target);
    ck_assert_ptr_null(flow->blocks[2]->kinds);
}

TEST(a_local_with_two_kinds_holds_no_reference)
{
    const Flow *flow =
        analyze("(Ljava/lang/Object;Ljava/lang/Object;)V", 2,
                BYTES(BC_aload_0, BC_ifnull, U2(5), BC_iconst_0, BC_istore_1, BC_return), NO_HANDLERS);
    ck_assert_str_eq(kinds_at(flow, 4), "AA|");
    ck_assert_str_eq(kinds_at(flow, 6), "A.|");
}

TEST(a_loop_changes_its_head_but_not_the_entry)
{
    const Flow *flow = analyze("([I)V", 1, BYTES(BC_iconst_0, BC_istore_0, BC_goto, U2(-2)), NO_HANDLERS);
    ck_assert_str_eq(kinds_at(flow, 0), ".|");
    ck_assert_int_eq(flow->entry_kinds[0], 'A');
}

TEST(overwriting_half_of_a_long_spoils_it)
{
    const Flow *flow = analyze(
        "(JJ)V", 4, BYTES(BC_aconst_null, BC_astore_1, BC_dconst_0, BC_dstore_1, BC_return), NO_HANDLERS);
    ck_assert_str_eq(kinds_at(flow, 2), ".AJ.|");
    ck_assert_str_eq(kinds_at(flow, 4), ".D..|");
}

TEST(shuffles_move_kinds)
{
    const Flow *flow =
        analyze("()V", 0, BYTES(BC_aconst_null, BC_fconst_0, BC_swap, BC_lconst_0, BC_dup2_x2, BC_return),
                NO_HANDLERS);
    ck_assert_str_eq(kinds_at(flow, 5), "|J.FAJ.");
}

TEST(a_handler_sees_every_store_in_its_range)
{
    Bytes code = BYTES(BC_iconst_0, BC_istore_0, BC_aconst_null, BC_astore_0, BC_iconst_0, BC_istore_1,
                       BC_return, BC_athrow);
    ck_assert_str_eq(kinds_at(analyze("([I[I)V", 2, code, BYTES(HANDLER(0, 6, 7))), 7), ".A|A");
    ck_assert_str_eq(kinds_at(analyze("([I[I)V", 2, code, BYTES(HANDLER(4, 7, 7))), 7), "A.|A");
}

TEST(each_caller_of_a_subroutine_keeps_its_own_kinds)
{
    const Flow *flow = analyze(
        "([I)V", 2,
        BYTES(BC_jsr, U2(9), BC_iconst_0, BC_istore_0, BC_jsr, U2(4), BC_return, BC_astore_1, BC_ret, 1),
        NO_HANDLERS);
    ck_assert_uint_eq(flow->subroutine_count, 3);
    ck_assert_str_eq(kinds_at(flow, 3), "AR|");
    ck_assert_str_eq(kinds_at(flow, 8), "IR|");
    ck_assert_str_eq(kinds_at(flow, 10), ".R|");
    ck_assert_int_eq(flow->blocks[0]->leads_to->kinds[0], 'A');
}

TEST(one_ret_may_leave_two_subroutines)
{
    const Flow *flow = analyze(
        "()V", 2,
        BYTES(BC_jsr, U2(4), BC_return, BC_astore_0, BC_jsr, U2(4), BC_return, BC_astore_1, BC_ret, 0),
        NO_HANDLERS);
    ck_assert_str_eq(kinds_at(flow, 3), "RR|");
    ck_assert_ptr_null(flow->block_at[8]->copy);
}

TEST(a_subroutine_left_by_goto_can_be_called_again)
{
    const Flow *flow =
        analyze("()V", 0, BYTES(BC_jsr, U2(4), BC_return, BC_pop, BC_goto, U2(-5)), NO_HANDLERS);
    ck_assert_uint_eq(flow->subroutine_count, 2);
}

// Each level calls the next twice, so that there are 2^levels ways into the last.
static const Flow *analyze_nest(int levels)
{
    Buffer code = {0};
    Bytes body = BYTES(BC_jsr, U2(4), BC_return);
    buffer_append(&code, body.start, body.length);
    for (int level = 0; level < levels; level++) {
        Bytes calls = BYTES(BC_astore, level, BC_jsr, U2(8), BC_jsr, U2(5), BC_ret, level);
        buffer_append(&code, calls.start, calls.length);
    }
    Bytes last = BYTES(BC_astore, levels, BC_ret, levels);
    buffer_append(&code, last.start, last.length);
    const Flow *flow = analyze("()V", levels + 1, (Bytes){(uint8_t *)code.bytes, code.length}, NO_HANDLERS);
    buffer_free(&code);
    return flow;
}

TEST(copying_subroutines_has_a_limit)
{
    ck_assert_uint_eq(analyze_nest(13)->subroutine_count, 1 << 14);
    ck_assert_ptr_null(analyze_nest(40));
}

TEST(only_the_locals_in_use_are_followed)
{
    const Flow *flow = analyze("()V", UINT16_MAX,
                               BYTES(BC_lconst_0, BC_wide, BC_lstore, U2(65533), BC_aconst_null, BC_wide,
                                     BC_astore, U2(65534), BC_aconst_null, BC_return),
                               NO_HANDLERS);
    ck_assert_uint_lt(flow->local_count, 300);
    ck_assert_str_eq(kinds_at(flow, 5) + 65532, ".J.|");
    ck_assert_str_eq(kinds_at(flow, 11) + 65532, "..A|A");
}

static bool audit_class(const TargetClass *target, void *method_count)
{
    ClassFileError error;
    const ClassFile *file = class_file_parse(target->arena, target->bytes, target->length, &error);
    for (const MethodInfo *method = file->methods; method < file->methods + file->method_count; method++) {
        if (method->code == NULL)
            continue;
        const char *fault = flow_audit(flow_analyze(target->arena, file, method));
        if (fault != NULL)
            ck_abort_msg("%s: %s: %s", target->location, method->name->text, fault);
        ++*(size_t *)method_count;
    }
    return error.class_name == NULL;
}

TEST(every_method_of_java_base_is_described_soundly)
{
    const char *error = NULL;
    Targets targets = {(const char *[]){"jrt:/java.base"}, 1, "", image_open(&arena, JAVA_HOME, &error), 0};
    ck_assert_pstr_eq(error, NULL);
    size_t method_count = 0;
    ck_assert(targets_visit(&targets, audit_class, &method_count));
    ck_assert_uint_gt(method_count, 40000);
}
