// Finds the handler of an exception, and pops the frames that have none.
#include "interp/unwind.h"

#include "interp/call.h"
#include "interp/counts.h"
#include "interp/subroutine.h"
#include "loader/resolve.h"
#include "runtime/agent_hooks.h"
#include "runtime/exception.h"
#include "runtime/object.h"
#include "runtime/observer.h"
#include "runtime/threads/monitor.h"

static bool catches(Thread *thread, Class *user, uint16_t catch_type)
{
    if (catch_type == 0) // a finally clause
        return true;
    const Class *caught = resolved_entry(user, catch_type);
    if (caught == NULL) {
        // Loading a class runs Java code, which cannot be done with an exception pending.
        HANDLE_SCOPE(thread);
        Handle exception = handle_new(thread, exception_take(thread));
        caught = resolve_class(thread, user, catch_type);
        if (caught == NULL)
            return false;
        thread->exception = *exception;
    }
    return class_is_subclass(object_class(thread->exception), caught);
}

int unwind_find_handler(Thread *thread, const Method *method, uint32_t bci, ExceptionHandler *found)
{
    const CodeAttribute *code = method->info->code;
    for (size_t i = 0; i < code->handler_count; i++) {
        *found = code_handler(code, i);
        if (found->start_pc <= bci && bci < found->end_pc &&
            catches(thread, method->class, found->catch_type))
            return found->handler_pc;
    }
    return NO_HANDLER;
}

// JVMS 2.11.10: a method that ends with its monitors unbalanced throws this in the exception's place.
static void complain_of_monitors(Thread *thread)
{
    thread->exception = 0;
    throw_new(thread, "java/lang/IllegalMonitorStateException", NULL);
}

void unwind_release_lock(Thread *thread, Ref lock)
{
    if (monitor_is_held(thread, lock))
        monitor_exit(thread, lock);
    else
        complain_of_monitors(thread);
}

static void release_locks(Thread *thread, Frame *frame)
{
    if (frame->monitors > 0)
        complain_of_monitors(thread);
    for (; frame->monitors > 0 && thread->lock_top > thread->locks; frame->monitors--)
        monitor_exit(thread, thread->lock_top[-1].object);
    if (frame->lock != 0)
        unwind_release_lock(thread, frame->lock);
}

static int unwind_bytecode_frame(Thread *thread, Frame *frame)
{
    ExceptionHandler handler = {0};
    int handler_pc = unwind_find_handler(thread, frame->method, frame_bci(frame), &handler);
    if (frame->method->body->watched)
        OBSERVE(exception, thread, frame->method, frame->locals, (int)frame_bci(frame), handler_pc);
    if (handler_pc == NO_HANDLER)
        release_locks(thread, frame);
    else if (frame->subroutine != 0)
        subroutine_enter_handler(frame, handler);
    return handler_pc;
}

bool unwind(Thread *thread)
{
    if (continuation_is_leaving(thread)) {
        thread->frame = thread->continuation->base;
        return false;
    }
    // A loop may consist of nothing but a throw and its handler, and must not hold up a collection.
    if (thread->stack_limit == 0)
        safepoint_poll(thread);
    while (thread->frame->kind != FRAME_FROM_C) {
        int handler_pc = thread->frame->kind == FRAME_BYTECODE ? unwind_bytecode_frame(thread, thread->frame)
                                                               : second_tier.unwind(thread);
        if (handler_pc != NO_HANDLER) {
            Frame *frame = thread->frame;
            const MethodBody *body = frame->method->body;
            frame->pc = body->code + handler_pc;
            frame->locals[body->max_locals].ref = exception_take(thread);
            count_arrival(body, frame->pc);
            TELL_AGENTS(caught, thread);
            return true;
        }
        Slot *arguments = thread->frame->locals;
        thread->frame--;
        call_abandon(thread, arguments);
    }
    return false;
}
