// Raises exceptions and takes them to their handlers.
#include "optimizer/unwind.h"

#include "loader/resolve.h"
#include "optimizer/build/lock_balance.h"
#include "optimizer/code_detail.h"
#include "optimizer/run/deoptimize.h"
#include "runtime/exception.h"
#include "runtime/object.h"
#include "runtime/observer.h"
#include "runtime/threads/monitor.h"

enum { NO_HANDLER = -1 };

uint32_t *raise_fault(Thread *thread, Fault fault, Ref object, uint32_t detail)
{
    const Code *code = code_at_entry(frame_header(thread->frame)->entry);
    const SavedFrame *state = widen(code_site_at(code, thread->pc)->state);
    if (state != NULL && state->resumes)
        return deoptimize_and_resume(thread, state);
    if (fault == FAULT_NULL || (fault == FAULT_INDEX && object == 0))
        throw_null_pointer(thread);
    else if (fault == FAULT_INDEX)
        throw_array_index(thread, (int32_t)detail, array_length(object));
    else if (fault == FAULT_DIVISION)
        throw_new(thread, "java/lang/ArithmeticException", "/ by zero");
    else if (fault == FAULT_CAST)
        throw_class_cast(thread, object_class(object), widen(detail));
    else
        throw_array_store(thread, object_class(object));
    return unwind_to_handler(thread);
}

// If the class cannot be resolved, that error takes the exception's place.
static bool catches(Thread *thread, Class *user, uint16_t catch_type)
{
    if (catch_type == 0)
        return true;
    const Class *caught = resolved_entry(user, catch_type);
    if (caught == NULL) {
        HANDLE_SCOPE(thread);
        Handle exception = handle_new(thread, thread->exception);
        thread->exception = 0;
        caught = resolve_class(thread, user, catch_type);
        if (caught == NULL)
            return false;
        thread->exception = *exception;
    }
    return class_is_subclass(object_class(thread->exception), caught);
}

static bool covers(ExceptionHandler handler, uint32_t bci)
{
    return handler.start_pc <= bci && bci < handler.end_pc;
}

static int find_handler(Thread *thread, const Method *method, uint32_t bci, ExceptionHandler *handler)
{
    const CodeAttribute *code = method->info->code;
    for (size_t i = 0; i < code->handler_count; i++) {
        *handler = code_handler(code, i);
        if (covers(*handler, bci) && catches(thread, method->class, handler->catch_type))
            return handler->handler_pc;
    }
    return NO_HANDLER;
}

// A method that no longer holds its lock throws IllegalMonitorStateException instead.
static void release_lock(Thread *thread, Ref lock)
{
    if (monitor_is_held(thread, lock)) {
        monitor_exit(thread, lock);
    } else {
        thread->exception = 0;
        throw_new(thread, "java/lang/IllegalMonitorStateException", NULL);
    }
}

// In unoptimised code.
static uint32_t *enter_handler(Thread *thread, const Method *method, uint32_t bci, uint32_t subroutine)
{
    thread->frame[method->info->code->max_locals].ref = thread->exception;
    thread->exception = 0;
    return method->code->words + code_block_at(method->code, bci, subroutine)->offset;
}

static uint32_t *catch_in_unoptimized(Thread *thread, const Code *code, const Site *site)
{
    Method *method = widen(code->scopes[0].method);
    ExceptionHandler handler = {0};
    int bci = find_handler(thread, method, site->bci, &handler);
    if (code->detail->watched)
        OBSERVE(exception, thread, method, thread->frame, site->bci, bci);
    if (bci == NO_HANDLER) {
        if (code->detail->counts_locks)
            locks_release_surplus(thread, thread->frame[code->detail->lock_slot + 1].i);
        if (method->flags & ACC_SYNCHRONIZED)
            release_lock(thread, thread->frame[code->detail->lock_slot].ref);
        return NULL;
    }
    // As in the flow analysis, a handler that also covers a subroutine's jsr belongs to its caller.
    uint32_t subroutine = site->scope;
    while (subroutine != 0 && covers(handler, code->scopes[subroutine].caller_bci))
        subroutine = code->scopes[subroutine].caller;
    return enter_handler(thread, method, bci, subroutine);
}

// Optimised code has no handlers. The frames up to the one that catches are rebuilt, and it goes on
// unoptimised.
static uint32_t *catch_in_optimized(Thread *thread, const Site *site)
{
    for (const SavedFrame *state = saved_top_frame(widen(site->state)); state != NULL;
         state = state->caller) {
        ExceptionHandler handler;
        int bci = find_handler(thread, state->method, state->bci, &handler);
        if (bci != NO_HANDLER) {
            deoptimize_frames(thread, widen(site->state), state);
            return enter_handler(thread, state->method, bci, 0);
        }
        if (state->method->flags & ACC_SYNCHRONIZED)
            release_lock(thread, saved_frame_lock(state, thread->frame));
    }
    return NULL;
}

uint32_t *unwind_to_handler(Thread *thread)
{
    // A loop may consist of nothing but a throw and its handler.
    if (thread->stack_limit == 0)
        safepoint_poll(thread);
    const Site *site = NULL;
    for (;;) {
        const FrameHeader *header = frame_header(thread->frame);
        Code *code = code_at_entry(header->entry);
        if (code->tier == TIER_FROM_C)
            return code->words + CALL_WORDS;
        if (site == NULL)
            site = code_site_at(code, thread->pc);
        uint32_t *handler = code->tier == TIER_OPTIMIZED ? catch_in_optimized(thread, site)
                            : code->tier == TIER_STUB    ? NULL
                                                         : catch_in_unoptimized(thread, code, site);
        if (handler != NULL)
            return handler;
        uint32_t *return_pc = widen(header->return_pc);
        site = widen(return_pc[-CALL_SITE_FROM_END]);
        thread->frame = header->caller;
        thread->pc = return_pc - CALL_WORDS;
        // The callee has used its arguments' slots as it pleased, yet the caller's site names them.
        const Code *caller = code_at_entry(frame_header(thread->frame)->entry);
        for (Slot *slot = (Slot *)(header + 1); slot < thread->frame + caller->frame_slots; slot++)
            slot->ref = 0;
    }
}
