// The longer slow paths of single operations.
#include "optimizer/run/handler_helpers.h"

#include "classfile/flow.h"
#include "loader/invoke/member_name.h"
#include "loader/resolve.h"
#include "optimizer/dispatch_cache.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/threads/monitor.h"

VM_STATE Narrow boolean_array_shape;

bool check_stack(Thread *thread, const Slot *callee)
{
    if ((uintptr_t)callee > thread->stack_end)
        return throw_stack_overflow(thread);
    safepoint_poll(thread);
    return true;
}

Ref new_nested_array(Thread *thread, Class *class, const Slot *lengths, int dimensions)
{
    int32_t values[UINT8_MAX];
    for (int i = 0; i < dimensions; i++)
        values[i] = lengths[i].i;
    return array_new_nested(thread, class, values, dimensions);
}

static Slot run_synchronized_native(Thread *thread, const Method *method, Slot *args)
{
    Handle lock = handle_new(thread, method->flags & ACC_STATIC ? method->class->mirror : args[0].ref);
    monitor_enter(thread, *lock);
    Slot result = method->native(thread, args);
    monitor_exit(thread, *lock);
    return result;
}

bool run_native(Thread *thread, Method *method)
{
    HANDLE_SCOPE(thread);
    Slot *args = thread->frame;
    if (UNLIKELY(method->native == NULL) && !runtime_hooks.bind_native(thread, method))
        return false;
    bool locks = (method->flags & (ACC_SYNCHRONIZED | ACC_NATIVE)) == (ACC_SYNCHRONIZED | ACC_NATIVE);
    Slot result = locks ? run_synchronized_native(thread, method, args) : method->native(thread, args);
    if (UNLIKELY(thread->declined || thread->exception != 0)) {
        thread->declined = false;
        return false;
    }
    args[0] = result;
    return true;
}

Method *find_linked_method(Thread *thread, const Method *linker)
{
    const Slot *args = thread->frame;
    if (linker->linker != LINKER_STATIC && args[0].ref == 0) {
        throw_null_pointer(thread);
        return NULL;
    }
    if (linker->linker == LINKER_INVOKE_BASIC)
        return method_handle_entry(args[0].ref);
    Method *named = member_name_method(args[linker->argument_slots - 1].ref);
    if (linker->linker == LINKER_STATIC || linker->linker == LINKER_SPECIAL)
        return named;
    if (named->vtable_index != NOT_VIRTUAL)
        return object_class(args[0].ref)->vtable[named->vtable_index];
    return dispatch_cache_select(thread, object_class(args[0].ref), named);
}

// The method that the top frame's invoke names, or NULL.
static Method *method_being_invoked(const Thread *thread)
{
    FrameWalk walk = frame_walk(thread);
    if (!frame_walk_next(&walk) || walk.bci < 0)
        return NULL;
    Instruction invoke = bytecode_decode(walk.method->info->code->bytes, walk.bci);
    if (invoke.opcode != BC_invokevirtual && invoke.opcode != BC_invokeinterface)
        return NULL;
    return peek_method_for(walk.method, invoke.opcode, invoke.index);
}

void refuse_to_run(Thread *thread, Method *method)
{
    if (!(method->flags & ACC_ABSTRACT)) {
        throw_new(thread, "java/lang/InternalError",
                  "%s.%s%s is too complex: it has too many live slots or handlers at too many branches",
                  method->class->name->text, method->name->text, method->descriptor->text);
        return;
    }
    // The method never began, so the error is its caller's.
    Class *receiver = object_class(thread->frame[0].ref);
    thread->pc = (uint32_t *)widen(frame_header(thread->frame)->return_pc) - CALL_WORDS;
    thread->frame = frame_header(thread->frame)->caller;
    Method *resolved = method_being_invoked(thread);
    if (select_method(thread, receiver, resolved != NULL ? resolved : method) != NULL)
        throw_new(thread, "java/lang/AbstractMethodError", "%s.%s%s", method->class->name->text,
                  method->name->text, method->descriptor->text);
}
