// The events of running code: steps, breakpoints, calls, fields and exceptions.
#include "classfile/descriptor.h"
#include "interp/body.h"
#include "interp/unwind.h"
#include "loader/resolve.h"
#include "native/jvmti/debug.h"
#include "runtime/observer.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/requests.h"

bool debug_holds_frame(const Thread *thread, const Frame *frame)
{
    return thread->agents != NULL && thread->agents->in_callback && thread->agents->callback_frame == frame;
}

// The VM itself calls Java code to link an instruction or to make an exception. As under java, a step passes
// over all of that but the initialisation that `new` brings about.
static bool is_working_for_the_vm(const Thread *thread)
{
    for (const Frame *frame = thread->frame;
         frame > thread->first_frame && !debug_holds_frame(thread, frame - 1); frame--) {
        const Frame *below = frame - 1;
        if (frame->kind == FRAME_FROM_C && below->kind == FRAME_BYTECODE &&
            !(*below->pc == BC_new && frame->method->name == jdk.initializer_name))
            return true;
    }
    return false;
}

// If the field cannot be resolved, the instruction will find that out for itself.
static void post_field_event(Thread *thread, const Slot *top, jmethodID id, Instruction access)
{
    HANDLE_SCOPE(thread);
    const Field *field = resolve_field_for(thread, thread->frame->method, access.opcode, access.index);
    thread->exception = 0;
    if (field == NULL)
        return;
    char type = field->descriptor->text[0];
    bool writes = access.opcode == BC_putfield || access.opcode == BC_putstatic;
    const Slot *value = top - (writes ? kind_slots(type) : 0);
    jobject object = field->flags & ACC_STATIC ? NULL : debug_argument(thread, value[-1], 'L').l;
    if (object == NULL && !(field->flags & ACC_STATIC))
        return;
    jthread self = (jthread)&thread->object;
    jclass owner = (jclass)&field->class->mirror;
    if (writes) {
        jvalue new_value = debug_argument(thread, *value, type);
        POST_IF(debug_watches_field(each, field, JVMTI_EVENT_FIELD_MODIFICATION), thread, FieldModification,
                self, id, access.pc, owner, object, (jfieldID)field, type, new_value);
    } else {
        POST_IF(debug_watches_field(each, field, JVMTI_EVENT_FIELD_ACCESS), thread, FieldAccess, self, id,
                access.pc, owner, object, (jfieldID)field);
    }
}

// During any of the events, a debugger may redefine the method or ask for the frame to end.
static bool step(Thread *thread, Slot *top, Handover *instead)
{
    const Frame *frame = thread->frame;
    const Debuggee *debuggee = debuggee_of(thread);
    Instruction next = bytecode_decode(frame->method->body->code, frame_bci(frame));
    debug_write_locals(thread);
    if (debuggee->ending != frame && jvmti_is_wanted(thread, JVMTI_EVENT_SINGLE_STEP) &&
        !is_working_for_the_vm(thread))
        POST_IN(thread, SingleStep, (jmethodID)jvmti_method(frame->method), next.pc);
    POST_IF(debuggee->ending != frame && debug_has_breakpoint(each, jvmti_method(frame->method), next.pc),
            thread, Breakpoint, (jthread)&thread->object, (jmethodID)jvmti_method(frame->method), next.pc);
    if (debuggee->ending != frame && next.opcode >= BC_getstatic && next.opcode <= BC_putfield &&
        debug_watches_fields())
        post_field_event(thread, top, (jmethodID)jvmti_method(frame->method), next);
    if (debuggee->ending != frame && thread->stack_limit == 0 && !thread_heed_requests(thread)) {
        *instead = (Handover){.action = HANDOVER_THROW};
        return true;
    }
    if (debuggee->ending != frame && bytecode_is_return(next.opcode))
        debug_post_exit(thread, top - frame->method->result_slots);
    return debug_end_frame(thread, instead);
}

static void enter(Thread *thread, Method *method, Slot *locals UNUSED)
{
    POST_IN(thread, MethodEntry, (jmethodID)jvmti_method(method));
}

static void pass_exception(Thread *thread, Method *method UNUSED, Slot *locals UNUSED, int bci UNUSED,
                           int handler_bci)
{
    if (handler_bci == NO_HANDLER)
        debug_post_exit(thread, NULL);
}

// An override in C is no call that the program has made, so it has no events.
static Slot call_native(Thread *thread, Slot *arguments)
{
    Method *method = thread->frame->method;
    bool has_events = method->body->watched && (method->flags & ACC_NATIVE);
    if (has_events)
        enter(thread, method, arguments);
    Slot result = method->native(thread, arguments);
    if (LIKELY(!has_events && !thread_is_suspended(thread)) || thread->declined)
        return result;
    bool gives_reference = descriptor_kind(&method->body->result_type) == 'A' && thread->exception == 0;
    Handle kept = handle_new(thread, gives_reference ? result.ref : 0);
    if (has_events)
        debug_post_exit(thread, thread->exception == 0 ? &result : NULL);
    thread_await_resume(thread);
    return gives_reference ? (Slot){.j = *kept} : result;
}

// The method is NULL if nothing will catch the pending exception.
static jvmtiFrameInfo find_catcher(Thread *thread, Handle exception)
{
    for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);) {
        ExceptionHandler handler;
        int bci = walk.bci >= 0 ? unwind_find_handler(thread, walk.method, walk.bci, &handler) : NO_HANDLER;
        thread->exception = *exception;
        if (bci != NO_HANDLER)
            return (jvmtiFrameInfo){(jmethodID)jvmti_method(walk.method), bci};
    }
    return (jvmtiFrameInfo){0};
}

// An exception that passes through C code is thrown again below it, and that is no new event.
static bool thrown(Thread *thread, Handover *instead)
{
    FrameWalk top = frame_walk(thread);
    if (!jvmti_is_wanted(thread, JVMTI_EVENT_EXCEPTION) || !frame_walk_next(&top))
        return false;
    Debuggee *debuggee = debuggee_of(thread);
    int32_t hash = monitor_identity_hash(thread, thread->exception);
    if (hash == debuggee->thrown_hash && (top.bci < 0 || top.method->body->code[top.bci] != BC_athrow))
        return false;
    jvmtiFrameInfo place = jvmti_describe_frame(&top);
    if (thread->frame->kind == FRAME_OPTIMIZED) // so that the debugger can end the frame
        second_tier.leave(thread);
    {
        HANDLE_SCOPE(thread);
        Handle exception = handle_new(thread, thread->exception);
        jvmtiFrameInfo catcher = find_catcher(thread, exception);
        POST_IN(thread, Exception, place.method, place.location, (jobject)exception, catcher.method,
                catcher.location);
    }
    debuggee->thrown_hash = hash;
    return debug_end_frame(thread, instead);
}

// The exception is all that the operand stack holds.
static void caught(Thread *thread)
{
    const Frame *frame = thread->frame;
    Debuggee *debuggee = debuggee_of(thread);
    debuggee->thrown_hash = 0;
    if (debuggee->ending > frame)
        debuggee->ending = NULL;
    if (debuggee->notes.count > 0)
        debug_drop_notes(thread, jvmti_frame_count(thread) + 1);
    POST_IN(thread, ExceptionCatch, (jmethodID)jvmti_method(frame->method), frame_bci(frame),
            (jobject)&frame->locals[frame->method->body->max_locals].ref);
}

bool debug_is_on(void)
{
    return agent_hooks.step != NULL;
}

void debug_install_hooks(void)
{
    observer = (Observer){.watches = debug_watches, .enter = enter, .exception = pass_exception};
    agent_hooks.call_native = call_native;
    agent_hooks.step = step;
    agent_hooks.thrown = thrown;
    agent_hooks.caught = caught;
    second_tier_needs.locals = second_tier_needs.leaving = true;
}
