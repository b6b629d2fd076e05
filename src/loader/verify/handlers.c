// Exception handlers (JVMS 4.10.1.6): any instruction in a handler's range may pass control to it.
//
// The ranges are filed in a segment tree, so that thousands of them cost an instruction little: cover `length
// + pc` stands for one pc, and cover `i` for covers `2i` and `2i + 1` together.
#include "loader/verify/method.h"

typedef struct Catcher {
    const struct Catcher *next;
    const Stack *stack; // just the exception
    uint32_t handler_pc;
} Catcher;

typedef struct Cover {
    const Catcher *catchers;
    TypeFrame *last_thrown; // what they were last given, which they need not see again
} Cover;

static void add_catcher(Verifier *verifier, uint32_t cover, const Stack *stack, uint32_t handler_pc)
{
    const Catcher *next = verifier->covers[cover].catchers;
    if (next != NULL && next->handler_pc == handler_pc && type_equals(next->stack->type, stack->type))
        return;
    Catcher *catcher = frame_space_allocate(&verifier->space, sizeof *catcher);
    *catcher = (Catcher){next, stack, handler_pc};
    verifier->covers[cover].catchers = catcher;
}

static bool add_handler(Verifier *verifier, ExceptionHandler handler)
{
    uint32_t length = verifier->code->length;
    if (!verify_is_instruction(verifier, handler.start_pc) ||
        !(handler.end_pc == length || verify_is_instruction(verifier, handler.end_pc)) ||
        !verify_is_instruction(verifier, handler.handler_pc) ||
        (verifier->types->inferring && handler.handler_pc == 0)) {
        verify_fail(verifier, RULE_BAD_HANDLER, "the handler at pc %d, for pcs %d..%d, %s",
                    handler.handler_pc, handler.start_pc, handler.end_pc,
                    handler.handler_pc == 0 ? "is also the method's entry" : "splits an instruction");
        return verify_as_format_error(verifier);
    }
    Type caught = verifier->types->throwable_type;
    if (handler.catch_type != 0)
        caught = type_of_entry(verifier->types, handler.catch_type);
    if (!type_is_assignable(verifier->types, caught, verifier->types->throwable_type)) {
        verify_fail(verifier, RULE_BAD_CATCH_TYPE, "the handler at pc %d catches what cannot be thrown",
                    handler.handler_pc);
        return verify_contrast(verifier, "java.lang.Throwable", verify_describe_type(verifier, caught));
    }

    verifier->deepest = 1; // for the exception
    verifier->marks[handler.start_pc] |= MARK_HANDLER_START;
    verifier->marks[handler.handler_pc] |= MARK_JOIN;
    const Stack *stack = stack_push(&verifier->space, NULL, caught);
    for (uint32_t low = length + handler.start_pc, high = length + handler.end_pc; low < high;
         low /= 2, high /= 2) {
        if (low % 2 == 1)
            add_catcher(verifier, low++, stack, handler.handler_pc);
        if (high % 2 == 1)
            add_catcher(verifier, --high, stack, handler.handler_pc);
    }
    return true;
}

bool verify_exception_table(Verifier *verifier)
{
    const CodeAttribute *code = verifier->code;
    if (code->handler_count > 0)
        verifier->covers = ARENA_NEW(&verifier->space.arena, Cover, 2 * (size_t)code->length);
    for (size_t i = 0; i < code->handler_count; i++) {
        verifier->entry = code->bytes + code->length + 2 + 8 * i;
        if (!add_handler(verifier, code_handler(code, i)))
            return false;
    }
    verifier->entry = NULL;
    return true;
}

static bool throw_alike(const TypeFrame *first, const TypeFrame *second)
{
    return first->locals == second->locals && first->subroutines == second->subroutines &&
           first->this_uninitialized == second->this_uninitialized;
}

bool verify_reach_handlers(Verifier *verifier, bool this_uninitialized)
{
    if (verifier->covers == NULL)
        return true;
    TypeFrame thrown = verifier->frame;
    thrown.this_uninitialized |= this_uninitialized;
    if (!(verifier->marks[verifier->pc] & (MARK_HANDLER_START | MARK_JOIN)) &&
        throw_alike(&thrown, &verifier->last_thrown))
        return true;
    verifier->last_thrown = thrown;

    for (uint32_t i = verifier->code->length + verifier->pc; i > 0; i /= 2) {
        Cover *cover = &verifier->covers[i];
        if (cover->catchers == NULL ||
            (cover->last_thrown != NULL && throw_alike(&thrown, cover->last_thrown)))
            continue;
        if (cover->last_thrown == NULL)
            cover->last_thrown = frame_space_allocate(&verifier->space, sizeof thrown);
        *cover->last_thrown = thrown;
        for (const Catcher *catcher = cover->catchers; catcher != NULL; catcher = catcher->next) {
            thrown.stack = catcher->stack;
            if (!verifier->transfer(verifier, catcher->handler_pc, &thrown))
                return false;
        }
    }
    return true;
}
