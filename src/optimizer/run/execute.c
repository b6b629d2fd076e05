// The ways into the handlers and back to the interpreter, and the slow paths that the handlers share.
#include "optimizer/run/handler_macros.h"

#include "interp/call.h"
#include "optimizer/hot.h"
#include "runtime/threads/requests.h"

#include "handler_table.inc"

enum { OFFSET = 0 };

// A handler that returns, and does not jump, has left here what the interpreter is to do.
static _Thread_local Handover handover;

// The outermost optimised frame returns as if to a call that ends here and wants its result in slot 0.
static uint32_t end_of_call[2];

// The target is in the accumulator. A branch has no saved state, so a request that may end in an exception is
// left to the interpreter, which gets the frame at the loop's head.
HANDLER(poll_and_jump)
{
    SAVE_POSITION();
    pc = widen(i_accumulator);
    safepoint_poll(thread);
    if (UNLIKELY(thread_has_requests(thread)))
        hot_invalidate(frame_code(frame));
    FORGET_ACCUMULATORS();
    DISPATCH();
}

// The method is in the accumulator. A debugger can change only bytecode frames, so a thread that it has
// suspended makes the call, and stops in the interpreter.
HANDLER(check_stack_and_retry)
{
    Slot *arguments = &SLOT(op[CALL_ARGUMENTS_WORD]);
    Narrow method = i_accumulator;
    if (!frame_fits(thread, thread->first_frame, arguments)) {
        CALL_OUT(call_overflows(thread, arguments));
    } else if (!second_tier_needs.locals) {
        CALL_OUT(thread_heed_requests(thread));
    } else if (CALL_OUT((safepoint_poll(thread), thread_has_requests(thread)))) {
        hot_invalidate(frame_code(frame));
        FORGET_ACCUMULATORS();
        i_accumulator = method;
        GO_TO(call_without_entry);
    }
    DISPATCH();
}

HANDLER(select_and_retry)
{
    CALL_OUT(dispatch_cache_select(thread, object_class(SLOT(op[CALL_ARGUMENTS_WORD]).ref), widen(op[1])));
    DISPATCH();
}

// The method is in the accumulator.
HANDLER(call_without_entry)
{
    Method *method = widen(i_accumulator);
    Slot *arguments = &SLOT(op[CALL_ARGUMENTS_WORD]);
    const MethodBody *body = method_body(method);
    SAVE_POSITION();
    if (body == NULL || body->has_prelude) {
        method = CALL_OUT(call_prelude(thread, method, arguments));
        if (method == NULL)
            DELIVER(arguments, op + CALL_WORDS);
    }
    Narrow entry = __atomic_load_n(&method->body->optimized, __ATOMIC_ACQUIRE);
    if (entry != 0)
        ENTER(arguments, entry);
    handover = (Handover){HANDOVER_CALL, narrow(method), arguments};
}

static HANDLER(deliver_result)
{
    DELIVER(&SLOT(op[CALL_ARGUMENTS_WORD]), op + CALL_WORDS);
}

static HANDLER(return_to_interpreter)
{
    const Frame *record = thread->frame--;
    handover = (Handover){HANDOVER_RETURN, .top = frame + record->method->result_slots};
}

HANDLER(fault)
{
    SAVE_POSITION();
    const SavedFrame *state = widen(code_site_at(frame_code(frame), pc)->state);
    if (state != NULL && state->resumes) {
        Slot *top = deoptimize_to_resume(thread, state);
        handover = (Handover){HANDOVER_RESUME, .top = top};
        return;
    }
    Fault kind = (Fault)(j_accumulator >> 32);
    Ref object = i_accumulator;
    if (kind == FAULT_NULL)
        throw_null_pointer(thread);
    else if (kind == FAULT_INDEX)
        throw_bad_index(thread, object, (int32_t)j_accumulator);
    else if (kind == FAULT_DIVISION)
        throw_division_by_zero(thread);
    else if (kind == FAULT_CAST)
        throw_class_cast(thread, object_class(object), widen((Narrow)j_accumulator));
    else
        throw_array_store(thread, object_class(object));
    handover = (Handover){.action = HANDOVER_THROW};
}

HANDLER(hand_over_exception)
{
    handover = (Handover){.action = HANDOVER_THROW};
}

#ifdef POSITION_IS_GLOBAL
static Handover execute(Thread *runner, Slot *slots, const void *position, Handler *handler)
{
    // The caller expects to find these registers as it left them.
    Thread *outer_thread = thread;
    Slot *outer_frame = frame;
    uint32_t *outer_pc = pc;
    thread = runner;
    frame = slots;
    pc = (uint32_t *)position;
    handler(0, 0, 0, 0);
    thread = outer_thread;
    frame = outer_frame;
    pc = outer_pc;
    return handover;
}
#else
static Handover execute(Thread *runner, Slot *slots, const void *position, Handler *handler)
{
    handler(runner, slots, (uint32_t *)position, 0, 0, 0, 0);
    return handover;
}
#endif

void execute_start(void)
{
    end_of_call[1] = narrow(return_to_interpreter);
}

// Makes `record` an optimised frame, whose first `count` slots are what the record's were.
static Handover enter(Thread *runner, Frame *record, uint32_t count, Narrow entry)
{
    Slot *slots = record->locals + FRAME_HEADER_SLOTS;
    // As few as these are, a loop moves them sooner than memmove would; `volatile` keeps it one.
    for (volatile int64_t *slot = &slots[count].j; slot-- > &slots->j;)
        *slot = slot[-FRAME_HEADER_SLOTS];
    *frame_header(slots) = (FrameHeader){record->locals, narrow(&end_of_call[1]), entry};
    record->kind = FRAME_OPTIMIZED;
    return execute(runner, slots, widen(entry), HANDLER_AT((uint32_t *)widen(entry)));
}

Handover execute_call(Thread *runner, Method *method, Slot *arguments)
{
    Narrow entry = __atomic_load_n(&method->entry, __ATOMIC_ACQUIRE);
    if (entry == 0)
        entry = __atomic_load_n(&method->body->optimized, __ATOMIC_ACQUIRE);
    if (UNLIKELY(entry == 0)) // another thread has just dropped it
        return (Handover){HANDOVER_CALL, narrow(method), arguments};
    if (!frame_fits(runner, runner->frame + 1, arguments)) {
        call_overflows(runner, arguments);
        return (Handover){.action = HANDOVER_THROW};
    }
    Frame *record = ++runner->frame;
    record->method = method;
    record->locals = arguments;
    return enter(runner, record, method->argument_slots, entry);
}

Handover execute_loop(Thread *runner, Slot *top)
{
    Frame *record = runner->frame;
    Narrow entry = hot_loop_entry(record->method, frame_bci(record));
    if (entry == 0 || !frame_fits(runner, record, record->locals))
        return (Handover){HANDOVER_RESUME, .top = top};
    // The code finds a synchronized method's lock just past the operands.
    top->ref = record->lock;
    return enter(runner, record, top + 1 - record->locals, entry);
}

Handover execute_after_call(Thread *runner)
{
    return execute(runner, runner->frame->innermost, runner->frame->pc, deliver_result);
}

Handover execute_at_pc(Thread *runner)
{
    const Frame *record = runner->frame;
    return execute(runner, record->innermost, record->pc, HANDLER_AT((const uint32_t *)record->pc));
}
