// The natives of StackWalker. Java takes the frames in batches, while the walk waits in callStackWalk's C
// frame.
#include "loader/invoke/member_name.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/frame.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/stack_trace.h"
#include "runtime/threads/continuation.h"

#include <string.h>

enum { MODE_CLASSES_ONLY = 0x2, MODE_CALLER_CLASS = 0x4, MODE_SHOW_HIDDEN = 0x20, MODE_LIVE_FRAMES = 0x100 };
enum { MEMBER_FLAGS = 0x00ffffff };

typedef struct {
    FrameWalk frames;
    bool more; // `frames` is at one that Java has not had yet
    int mode;
    Arena *arena; // for views of continuations
} Walk;

// From JDK 22 on, a frame holds its class or its ResolvedMethodName. Before, it has a MemberName.
static bool describe_frame(Thread *thread, const Walk *walk, Ref frame_object)
{
    HANDLE_SCOPE(thread);
    Handle frame = handle_new(thread, frame_object);
    Method *method = walk->frames.method;
    bool classes_only = walk->mode & MODE_CLASSES_ONLY;
    if (!classes_only)
        OBJECT_FIELD(int32_t, *frame, jdk.frame_bci) = walk->frames.bci < 0 ? 0 : walk->frames.bci;
    if (jdk.frame_member_name != 0) {
        member_name_set_method(object_get_ref(*frame, jdk.frame_member_name), method);
        return true;
    }
    int32_t *flags = &OBJECT_FIELD(int32_t, *frame, jdk.class_frame_flags);
    *flags = (*flags & ~MEMBER_FLAGS) | (member_name_method_flags(method) & MEMBER_FLAGS);
    Ref member = classes_only ? method->class->mirror : resolved_method_name_new(thread, method);
    object_set_ref(*frame, jdk.class_frame_member, member);
    return member != 0;
}

// Fills `*frames` from `start` up to `limit`, and returns where it stopped.
static int32_t fill_batch(Thread *thread, Walk *walk, const Ref *frames, int32_t start, int32_t limit)
{
    bool shows_hidden = (walk->mode & (MODE_SHOW_HIDDEN | MODE_CALLER_CLASS)) == MODE_SHOW_HIDDEN;
    int32_t end = start;
    for (; walk->more && end < limit && end < array_length(*frames);
         walk->more = frame_walk_next(&walk->frames)) {
        const Method *method = walk->frames.method;
        if (method->linker != LINKER_NONE || (method->hidden && !shows_hidden))
            continue;
        if ((walk->mode & MODE_CALLER_CLASS) && end == start && method->caller_sensitive) {
            return throw_new(thread, "java/lang/UnsupportedOperationException",
                             "StackWalker::getCallerClass called from @CallerSensitive '%s' method",
                             describe_method(walk->arena, method));
        }
        if (object_class(*frames)->component == jdk.class_class)
            array_set_ref(*frames, end, method->class->mirror);
        else if (!describe_frame(thread, walk, ARRAY_ELEMENTS(Ref, *frames)[end]))
            break;
        end++;
    }
    return end;
}

static bool is_walker_class(const Class *class, const Class *walker)
{
    return class_is_subclass(class, walker) ||
           (class->loader == &bootstrap_loader && strcmp(class->name->text, "java/lang/StackWalker") == 0);
}

// The arguments begin with the mode and the frames to skip, and end with the batch size, the start index and
// the array. The JDKs whose mode is an int count the reserved start in the size, and want a count back.
static Slot call_stack_walk(Thread *thread, Slot *args)
{
    const Method *self = frame_top_method(thread);
    bool counts = self->descriptor->text[1] == 'I';
    int32_t skip = args[counts ? 2 : 3].i;
    const Slot *last = args + self->argument_slots - 1;
    int32_t size = last[-2].i;
    int32_t start = last[-1].i;

    SCRATCH_ARENA(scratch);
    // From JDK 21 on, the argument before those three is a continuation to walk in the thread's place, or
    // null.
    Ref continuation = jdk.chunk_class != NULL ? last[-3].ref : 0;
    Walk walk = {frame_walk(continuation != 0 ? continuation_view(&scratch, continuation) : thread),
                 .mode = counts ? args[1].i : (int)args[1].j, .arena = &scratch};
    if (walk.mode & MODE_LIVE_FRAMES)
        return THROWN(throw_new(thread, "java/lang/UnsupportedOperationException",
                                "minijvm does not implement LiveStackFrame"));
    do
        walk.more = frame_walk_next(&walk.frames);
    while (walk.more && is_walker_class(walk.frames.method->class, self->class));
    for (int32_t i = 0; i < skip && walk.more; i++)
        walk.more = frame_walk_next(&walk.frames);
    int32_t end = fill_batch(thread, &walk, &last->ref, start, counts ? size : start + size);

    Slot result = NO_RESULT;
    if (thread->exception == 0)
        call_instance(thread, JDK_DO_STACK_WALK, &result, args[0].ref, (int64_t)&walk, skip,
                      counts ? end - start : size, start, end);
    return result;
}

// Java makes sure that the anchor is of a walk that this thread still has open.
static Slot fetch_to_end_index(Thread *thread, Slot *args)
{
    return int_result(fill_batch(thread, (Walk *)args[3].j, &args[7].ref, args[6].i, args[6].i + args[5].i));
}

static Slot fetch_and_count(Thread *thread, Slot *args)
{
    return int_result(fill_batch(thread, (Walk *)args[2].j, &args[7].ref, args[6].i, args[5].i) - args[6].i);
}

// The walk has come to the bottom of one continuation, and goes on in the one that it was nested in.
static Slot set_continuation(UNUSED Thread *thread, Slot *args)
{
    Walk *walk = (Walk *)args[1].j;
    walk->frames = frame_walk(continuation_view(walk->arena, args[4].ref));
    walk->more = frame_walk_next(&walk->frames);
    return NO_RESULT;
}

static Method *method_of_frame(Ref frame)
{
    if (jdk.frame_member_name != 0)
        return member_name_method(object_get_ref(frame, jdk.frame_member_name));
    return resolved_method_name_method(object_get_ref(frame, jdk.class_frame_member));
}

static Slot describe_element(Thread *thread, Slot *args)
{
    TraceFrame frame = {.method = narrow(method_of_frame(args[1].ref)),
                        .bci = OBJECT_FIELD(int32_t, args[1].ref, jdk.frame_bci)};
    stack_trace_describe(thread, &args[0].ref, frame);
    return NO_RESULT;
}

static bool set_text_if_null(Thread *thread, const Ref *object, uint32_t offset, Symbol text)
{
    Ref string = object_get_ref(*object, offset);
    string = string != 0 ? string : string_intern_symbol(thread, text);
    object_set_ref(*object, offset, string);
    return string != 0;
}

static Slot expand_frame(Thread *thread, Slot *args)
{
    if (jdk.frame_name == 0 || jdk.frame_type == 0)
        return native_unsupported(thread, args);
    const Method *method = method_of_frame(args[0].ref);
    if (set_text_if_null(thread, &args[0].ref, jdk.frame_name, method->name))
        set_text_if_null(thread, &args[0].ref, jdk.frame_type, method->descriptor);
    return NO_RESULT;
}

NATIVES(factory, "java/lang/StackStreamFactory", {"checkStackWalkModes", NULL, .function = native_true});

NATIVES(walker, JDK_WALKER, {"callStackWalk", NULL, .function = call_stack_walk},
        {"fetchStackFrames", "(JJII[Ljava/lang/Object;)I", .function = fetch_to_end_index},
        {"fetchStackFrames", "(IJIII[Ljava/lang/Object;)I", .function = fetch_and_count},
        {"setContinuation", NULL, .function = set_continuation});

NATIVES(frame_info, "java/lang/StackFrameInfo", {"expandStackFrameInfo", NULL, .function = expand_frame});

NATIVES(element, "java/lang/StackTraceElement",
        {"initStackTraceElement", NULL, .function = describe_element});
