// What a debugger does to frames: reads and writes their locals, hears of their end, and ends them early.
//
// An optimised frame can be read, as the optimiser has noted where each local is. But it cannot be changed,
// as its code may count on the values. So a write is noted and the method is watched, which sends the frame
// back to the interpreter before it runs again, and its first step there makes the write.
#include "classfile/descriptor.h"
#include "interp/arithmetic.h"
#include "interp/body.h"
#include "loader/resolve.h"
#include "native/jvmti/debug.h"
#include "runtime/describe.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/requests.h"

Debuggee *debuggee_of(Thread *thread)
{
    AgentThread *state = jvmti_thread(thread);
    if (state->debuggee == NULL)
        state->debuggee = memset(NEW_RESULT(Debuggee, 1), 0, sizeof(Debuggee));
    return state->debuggee;
}

static KeptValue keep_value(jvalue value, char kind)
{
    return kind == 'A' ? (KeptValue){.reference = global_handle_new(jni_ref(value.l))}
                       : (KeptValue){.primitive.j = value.j};
}

static Slot kept_value(const KeptValue *value)
{
    return value->reference != NULL ? (Slot){.j = *value->reference} : value->primitive;
}

static Slot take_value(KeptValue *value)
{
    Slot slot = kept_value(value);
    if (value->reference != NULL)
        global_handle_free(value->reference);
    value->reference = NULL;
    return slot;
}

jvalue debug_argument(Thread *thread, Slot value, char type)
{
    if (descriptor_kind(&type) == 'A')
        return (jvalue){.l = jvmti_argument(handle_new(thread, value.ref))};
    return (jvalue){.j = type == 'V' ? 0 : value.j};
}

static void drop_note(Debuggee *debuggee, size_t position)
{
    take_value(&debuggee->notes.items[position].value);
    LIST_REMOVE(debuggee->notes, position);
}

void debug_drop_notes(Thread *thread, jint lowest_height)
{
    Debuggee *debuggee = debuggee_of(thread);
    for (size_t i = debuggee->notes.count; i-- > 0;) {
        if (debuggee->notes.items[i].height >= lowest_height)
            drop_note(debuggee, i);
    }
}

void debug_drop_notes_of(Thread *thread, const Environment *environment)
{
    Debuggee *debuggee = debuggee_of(thread);
    for (size_t i = debuggee->notes.count; i-- > 0;) {
        if (debuggee->notes.items[i].environment == environment)
            drop_note(debuggee, i);
    }
}

void debug_forget_thread(Thread *thread)
{
    if (thread->agents != NULL && thread->agents->debuggee != NULL) {
        debug_drop_notes(thread, 0);
        LIST_FREE(thread->agents->debuggee->notes);
        free(thread->agents->debuggee);
    }
}

static FrameNote *find_note(Thread *subject, jint height, const Environment *environment, jint slot)
{
    Debuggee *debuggee = debuggee_of(subject);
    for (FrameNote *note = debuggee->notes.items; note < debuggee->notes.items + debuggee->notes.count;
         note++) {
        if (note->height == height && note->environment == environment && note->slot == slot)
            return note;
    }
    return NULL;
}

// The kinds of the locals, as the verifier would have found them.
static const char *kinds_of_locals(Arena *arena, const Method *method, int bci)
{
    const CodeAttribute *code = method->info->code;
    char *kinds = ARENA_NEW(arena, char, code->max_locals + code->max_stack + 2);
    const Flow *flow = flow_analyze(arena, method->class->file, method->info);
    if (flow != NULL)
        flow_kinds_at(flow, bci < 0 ? 0 : (uint32_t)bci, kinds);
    return kinds;
}

static jvmtiError find_local(const Thread *subject, jint depth, jint slot, char kind, FrameWalk *walk)
{
    TRY(jvmti_find_frame(subject, depth, walk));
    REQUIRE(!(walk->method->flags & ACC_NATIVE), OPAQUE_FRAME);
    REQUIRE(slot >= 0 && slot < walk->method->info->code->max_locals, INVALID_SLOT);
    SCRATCH_ARENA(scratch);
    char found = kinds_of_locals(&scratch, walk->method, walk->bci)[slot];
    REQUIRE(found != KIND_NONE, INVALID_SLOT);
    REQUIRE(found == kind, TYPE_MISMATCH);
    return OK;
}

static jvmtiError get_local(jvmtiEnv *env, jthread object, jint depth, jint slot, char kind, void *result)
{
    NEEDS(can_access_local_variables);
    NOT_NULL(result);
    JVMTI_ENTRY;
    TAKE_THREAD(object);
    FrameWalk walk;
    TRY(find_local(subject, depth, slot, kind, &walk));
    const FrameNote *write = find_note(subject, jvmti_frame_count(subject) - depth, NULL, slot);
    Slot value;
    if (write != NULL)
        value = kept_value(&write->value);
    else if (walk.record->kind != FRAME_OPTIMIZED)
        value = walk.frame[slot];
    else
        REQUIRE(second_tier.read_local(&walk, (uint32_t)slot, &value), OPAQUE_FRAME);
    if (kind == 'A')
        *(jobject *)result = jni_local(thread, value.ref);
    else
        memcpy(result, &value, kind_slots(kind) * sizeof(jint));
    return OK;
}

// A type that the method's loader has never been asked for can only be told by its name.
static bool has_type(Ref object, const Method *method, const char *descriptor)
{
    if (object == 0)
        return true;
    SCRATCH_ARENA(scratch);
    Symbol name = descriptor_class_name(&scratch, descriptor);
    const Class *class = object_class(object), *wanted = peek_loaded_class(method->class->loader, name);
    if (wanted != NULL)
        return class_is_assignable(class, wanted);
    bool found = false;
    for (size_t i = 0; i < class->all_interface_count; i++)
        found |= class->all_interfaces[i]->name == name;
    for (; class != NULL; class = class->super)
        found |= class->name == name;
    return found;
}

static jvmtiError set_local(jvmtiEnv *env, jthread object, jint depth, jint slot, char kind, jvalue value)
{
    NEEDS(can_access_local_variables);
    JVMTI_ENTRY;
    STOP_WORLD;
    Thread *subject;
    TRY(jvmti_find_thread(thread, object, &subject));
    FrameWalk walk;
    TRY(find_local(subject, depth, slot, kind, &walk));
    const Method *method = walk.method;
    Symbol type = code_local_variable(method->class->file, method->info->code, slot, walk.bci).descriptor;
    REQUIRE(kind != 'A' || type == NULL || has_type(jni_ref(value.l), method, type->text), TYPE_MISMATCH);
    FrameNote note = {jvmti_frame_count(subject) - depth, NULL, slot, kind, keep_value(value, kind)};
    FrameNote *earlier = find_note(subject, note.height, NULL, slot);
    if (earlier != NULL) {
        take_value(&earlier->value);
        *earlier = note;
    } else if (walk.record->kind != FRAME_OPTIMIZED) {
        walk.frame[slot] = take_value(&note.value);
    } else {
        LIST_ADD(debuggee_of(subject)->notes) = note;
        debug_rewatch(thread);
    }
    return OK;
}

#define LOCAL_FUNCTIONS(Type, type, kind, member)                                                            \
    JVMTI_FUNCTION(GetLocal##Type, jthread object, jint depth, jint slot, type *result)                      \
    {                                                                                                        \
        return get_local(env, object, depth, slot, kind, result);                                            \
    }                                                                                                        \
    JVMTI_FUNCTION(SetLocal##Type, jthread object, jint depth, jint slot, type value)                        \
    {                                                                                                        \
        return set_local(env, object, depth, slot, kind, (jvalue){.member = value});                         \
    }                                                                                                        \
    JVMTI_FUNCTION(ForceEarlyReturn##Type, jthread object, type value)                                       \
    {                                                                                                        \
        return force_return(env, object, kind, (jvalue){.member = value});                                   \
    }

JVMTI_FUNCTION(GetLocalInstance, jthread object, jint depth, jobject *result)
{
    NEEDS(can_access_local_variables);
    NOT_NULL(result);
    {
        JVMTI_ENTRY;
        TAKE_THREAD(object);
        FrameWalk walk;
        TRY(jvmti_find_frame(subject, depth, &walk));
        REQUIRE(!(walk.method->flags & ACC_STATIC), INVALID_SLOT);
        if (walk.record->kind == FRAME_NATIVE) {
            *result = jni_local(thread, walk.frame[0].ref);
            return OK;
        }
    }
    return get_local(env, object, depth, 0, 'A', result);
}

// Stops watching the methods whose frames no longer have notes.
static void rewatch(Thread *thread)
{
    STOP_WORLD;
    debug_rewatch(thread);
}

void debug_write_locals(Thread *thread)
{
    Debuggee *debuggee = debuggee_of(thread);
    size_t count = debuggee->notes.count;
    for (size_t i = count; i-- > 0;) {
        FrameNote *note = &debuggee->notes.items[i];
        if (note->environment != NULL || note->height != jvmti_frame_count(thread))
            continue;
        // A frame that was waiting for a monitor has run on since, and may use the slot for something else.
        FrameWalk top;
        if (find_local(thread, 0, note->slot, note->kind, &top) == OK)
            top.frame[note->slot] = kept_value(&note->value);
        drop_note(debuggee, i);
    }
    if (debuggee->notes.count != count)
        rewatch(thread);
}

JVMTI_FUNCTION(NotifyFramePop, jthread object, jint depth)
{
    NEEDS(can_generate_frame_pop_events);
    JVMTI_ENTRY;
    STOP_WORLD;
    Thread *subject;
    TRY(jvmti_find_thread(thread, object, &subject));
    REQUIRE(subject == thread || thread_is_suspended(subject), THREAD_NOT_SUSPENDED);
    FrameWalk walk;
    TRY(jvmti_find_frame(subject, depth, &walk));
    REQUIRE(walk.record->kind != FRAME_NATIVE, OPAQUE_FRAME);
    jint height = jvmti_frame_count(subject) - depth;
    REQUIRE(find_note(subject, height, SELF, 0) == NULL, DUPLICATE);
    LIST_ADD(debuggee_of(subject)->notes) = (FrameNote){.height = height, .environment = SELF};
    debug_rewatch(thread);
    return OK;
}

// This came with JDK 25, as number 67.
JVMTI_FUNCTION_AT(66 * sizeof(void *), ClearAllFramePops, jthread object)
{
    NEEDS(can_generate_frame_pop_events);
    JVMTI_ENTRY;
    STOP_WORLD;
    Thread *subject;
    TRY(jvmti_find_thread(thread, object, &subject));
    debug_drop_notes_of(subject, SELF);
    debug_rewatch(thread);
    return OK;
}

void debug_post_exit(Thread *thread, const Slot *result)
{
    HANDLE_SCOPE(thread);
    Method *method = jvmti_method(thread->frame->method);
    bool threw = result == NULL;
    jvalue value = threw ? (jvalue){.j = 0}
                         : debug_argument(thread, *result, *descriptor_return_type(method->descriptor));
    POST_IN(thread, MethodExit, (jmethodID)method, threw, value);
    Debuggee *debuggee = debuggee_of(thread);
    if (debuggee->notes.count == 0 || (debuggee->ending == thread->frame && !debuggee->returns))
        return;
    jint height = jvmti_frame_count(thread);
    POST_IF(find_note(thread, height, each, 0) != NULL, thread, FramePop, (jthread)&thread->object,
            (jmethodID)method, threw);
    size_t count = debuggee->notes.count;
    debug_drop_notes(thread, height);
    if (debuggee->notes.count != count)
        rewatch(thread);
}

// Declares `subject`, a thread whose top frame a debugger may end.
#define TAKE_THREAD_TO_END_FRAME(object)                                                                     \
    JVMTI_ENTRY;                                                                                             \
    STOP_WORLD;                                                                                              \
    Thread *subject;                                                                                         \
    TRY(jvmti_find_thread(thread, object, &subject));                                                        \
    REQUIRE(subject == thread || thread_is_suspended(subject), THREAD_NOT_SUSPENDED);                        \
    REQUIRE(frame_top_method(subject) != NULL, NO_MORE_FRAMES);                                              \
    REQUIRE(subject->frame->kind == FRAME_BYTECODE && debuggee_of(subject)->ending == NULL, OPAQUE_FRAME)

static jvmtiError force_return(jvmtiEnv *env, jthread object, char kind, jvalue value)
{
    NEEDS(can_force_early_return);
    TAKE_THREAD_TO_END_FRAME(object);
    const Method *method = subject->frame->method;
    const char *type = descriptor_return_type(method->descriptor);
    REQUIRE(descriptor_kind(type) == kind && (kind != 'A' || has_type(jni_ref(value.l), method, type)),
            TYPE_MISMATCH);
    if (kind == 'I')
        value.i = int_narrow(value.i, *type);
    Debuggee *debuggee = debuggee_of(subject);
    debuggee->ending = subject->frame;
    debuggee->returns = true;
    debuggee->result = keep_value(value, kind);
    debug_rewatch(thread);
    return OK;
}

LOCAL_FUNCTIONS(Object, jobject, 'A', l)
LOCAL_FUNCTIONS(Int, jint, 'I', i)
LOCAL_FUNCTIONS(Long, jlong, 'J', j)
LOCAL_FUNCTIONS(Float, jfloat, 'F', f)
LOCAL_FUNCTIONS(Double, jdouble, 'D', d)

JVMTI_FUNCTION(ForceEarlyReturnVoid, jthread object)
{
    return force_return(env, object, 'V', (jvalue){.j = 0});
}

// How many slots the invoke takes off its operand stack.
static int slots_passed_at(const Method *caller, int bci)
{
    Instruction invoke = bytecode_decode(caller->info->code->bytes, bci);
    return pool_stack_effect(caller->class->file, invoke.index).slots +
           (invoke.opcode != BC_invokestatic && invoke.opcode != BC_invokedynamic);
}

// The caller will make its call again, on what the first locals hold now. So they must still be of the kinds
// that it passed, and must be all that it passed, which they are not after a method handle's linkTo.
JVMTI_FUNCTION(PopFrame, jthread object)
{
    NEEDS(can_pop_frame);
    TAKE_THREAD_TO_END_FRAME(object);
    const Frame *frame = subject->frame;
    FrameWalk caller;
    TRY(jvmti_find_frame(subject, 1, &caller));
    REQUIRE(frame[-1].kind != FRAME_FROM_C, OPAQUE_FRAME);
    int slots = slots_passed_at(caller.method, caller.bci);
    SCRATCH_ARENA(scratch);
    REQUIRE(slots <= frame->method->argument_slots &&
                memcmp(kinds_of_locals(&scratch, frame->method, 0),
                       kinds_of_locals(&scratch, frame->method, (int)frame_bci(frame)), (size_t)slots) == 0,
            OPAQUE_FRAME);
    debuggee_of(subject)->ending = frame;
    debuggee_of(subject)->returns = false;
    debug_rewatch(thread);
    return OK;
}

static void release_monitors(Thread *thread, Frame *frame)
{
    for (; frame->monitors > 0 && thread->lock_top > thread->locks; frame->monitors--)
        monitor_exit(thread, thread->lock_top[-1].object);
    if (frame->lock != 0 && monitor_is_held(thread, frame->lock))
        monitor_exit(thread, frame->lock);
}

bool debug_end_frame(Thread *thread, Handover *next)
{
    Debuggee *debuggee = debuggee_of(thread);
    Frame *frame = thread->frame;
    if (debuggee->ending != frame)
        return false;
    thread->exception = 0;
    if (debuggee->returns) {
        Slot result = kept_value(&debuggee->result);
        debug_post_exit(thread, &result);
    }
    debug_drop_notes(thread, jvmti_frame_count(thread));
    debuggee->ending = NULL;
    rewatch(thread);
    release_monitors(thread, frame);
    thread->frame--;
    if (debuggee->returns) {
        frame->locals[0] = take_value(&debuggee->result);
        *next = (Handover){HANDOVER_RETURN, .top = frame->locals + frame->method->result_slots};
        return true;
    }
    FrameWalk caller = frame_walk(thread);
    frame_walk_next(&caller);
    int slots = slots_passed_at(caller.method, caller.bci);
    Slot arguments[UINT8_MAX + 1], *top = frame->locals;
    memcpy(arguments, top, slots * sizeof(Slot));
    if (thread->frame->kind == FRAME_OPTIMIZED)
        top = second_tier.leave(thread);
    *next = (Handover){HANDOVER_RESUME, .top = (Slot *)memcpy(top, arguments, slots * sizeof(Slot)) + slots};
    return true;
}
