// Calls of methods that do not simply start at their first bytecode, and the locks of synchronized methods.
#include "interp/call.h"

#include "interp/rules.h"
#include "loader/invoke/member_name.h"
#include "loader/resolve.h"
#include "runtime/agent_hooks.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/observer.h"
#include "runtime/threads/requests.h"

void call_abandon(const Thread *thread, Slot *arguments)
{
    for (const Slot *end = frame_end(thread->frame); arguments < end; arguments++)
        arguments->ref = 0;
}

bool call_overflows(Thread *thread, Slot *arguments)
{
    call_abandon(thread, arguments);
    return throw_stack_overflow(thread);
}

// JVMS 2.11.10. Returns whether the frame's lock was free.
static bool try_lock(Thread *thread, Frame *frame)
{
    frame->lock = frame->method->flags & ACC_STATIC ? frame->method->class->mirror : frame->locals[0].ref;
    return monitor_try_enter(thread, frame->lock);
}

void call_begin(Thread *thread, Slot *top)
{
    Frame *frame = thread->frame;
    Method *method = frame->method;
    if (method->body->patience < 0)
        body_note_call(method);
    if ((method->flags & ACC_SYNCHRONIZED) && !try_lock(thread, frame) &&
        !monitor_enter_or_yield(thread, frame->lock, (Resumption){frame->pc, top}))
        return;
    if (method->body->watched)
        OBSERVE(enter, thread, method, frame->locals);
    if (thread->stack_limit == 0)
        thread_heed_requests(thread);
}

bool call_release_locks(Thread *thread)
{
    Frame *frame = thread->frame;
    if (frame->monitors > 0)
        return throw_new(thread, "java/lang/IllegalMonitorStateException", NULL);
    return frame->lock == 0 || monitor_try_exit(thread, frame->lock) || monitor_exit(thread, frame->lock);
}

// A body in C gets a frame too, so that stack traces show it and the collector finds its arguments.
// Returns false for an override that has declined.
static bool run_native(Thread *thread, Method *method, Slot *arguments)
{
    if (!frame_fits(thread, thread->frame + 1, arguments))
        return !throw_stack_overflow(thread);
    HANDLE_SCOPE(thread);
    *++thread->frame = (Frame){.method = method, .locals = arguments, .kind = FRAME_NATIVE};
    Slot result = {0};
    if (LIKELY(method->native != NULL) || runtime_hooks.bind_native(thread, method)) {
        // An override leaves the lock to the bytecode.
        bool locks = (method->flags & (ACC_SYNCHRONIZED | ACC_NATIVE)) == (ACC_SYNCHRONIZED | ACC_NATIVE);
        if (locks && !try_lock(thread, thread->frame))
            monitor_enter(thread, thread->frame->lock);
        result = (UNLIKELY(agent_hooks.call_native != NULL) ? agent_hooks.call_native
                                                            : method->native)(thread, arguments);
        if (locks)
            call_release_locks(thread);
    }
    thread->frame--;
    if (UNLIKELY(thread->declined)) {
        thread->declined = false;
        return thread->exception != 0;
    }
    arguments[0] = result;
    return true;
}

// The method that a call of MethodHandle.invokeBasic or of the linkTo family stands for. The linkTo methods
// have it named by their last argument, which that method never looks at.
static Method *find_linked_method(Thread *thread, const Method *linker, const Slot *arguments)
{
    if (linker->linker != LINKER_STATIC && arguments[0].ref == 0) {
        throw_null_pointer(thread);
        return NULL;
    }
    if (linker->linker == LINKER_INVOKE_BASIC)
        return method_handle_entry(arguments[0].ref);
    Method *named = member_name_method(arguments[linker->argument_slots - 1].ref);
    if (linker->linker == LINKER_STATIC || linker->linker == LINKER_SPECIAL)
        return named;
    return method_select(thread, object_class(arguments[0].ref), named);
}

// The method that the top frame's invokevirtual or invokeinterface names; for any other call, `selected`.
static Method *method_being_invoked(const Thread *thread, Method *selected)
{
    FrameWalk walk = frame_walk(thread);
    if (!frame_walk_next(&walk) || walk.bci < 0)
        return selected;
    Instruction invoke = bytecode_decode(walk.method->info->code->bytes, walk.bci);
    bool dispatches = invoke.opcode == BC_invokevirtual || invoke.opcode == BC_invokeinterface;
    Method *resolved = dispatches ? peek_method_for(walk.method, invoke.opcode, invoke.index) : NULL;
    return resolved != NULL ? resolved : selected;
}

static void refuse_to_run(Thread *thread, Method *method, const Slot *arguments)
{
    const char *class_name = method->class->name->text;
    if (method->body->too_complex) {
        throw_new(thread, "java/lang/InternalError",
                  "%s.%s%s is too complex: it has too many live slots or handlers at too many branches",
                  class_name, method->name->text, method->descriptor->text);
    } else if (select_method(thread, object_class(arguments[0].ref), method_being_invoked(thread, method))) {
        // A vtable holds an abstract method where selection fails, and selecting again says why.
        throw_new(thread, "java/lang/AbstractMethodError", "%s.%s%s", class_name, method->name->text,
                  method->descriptor->text);
    }
}

Method *call_prelude(Thread *thread, Method *method, Slot *arguments)
{
    while (method != NULL) {
        const MethodBody *body =
            LIKELY(method_body(method) != NULL) ? method->body : body_prepare(thread, method);
        if (body->intrinsic != NULL && intrinsic_try(body->intrinsic, thread, arguments))
            return NULL;
        if (method->linker != LINKER_NONE) {
            method = find_linked_method(thread, method, arguments);
            continue;
        }
        if (body->runs_native && run_native(thread, method, arguments))
            break;
        if (LIKELY(body->code != NULL && !body->too_complex))
            return method;
        refuse_to_run(thread, method, arguments);
        break;
    }
    if (UNLIKELY(thread->exception != 0))
        call_abandon(thread, arguments);
    return NULL;
}
