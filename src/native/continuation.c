// jdk.internal.vm.Continuation and java.lang.VirtualThread. runtime/threads/continuation.h has the mechanism.
#include "runtime/threads/continuation.h"
#include "native/native.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/observer.h"
#include "runtime/threads/virtual_thread.h"

// A watcher keeps a record for each OS thread.
NATIVE_ANSWER(is_supported, int_result(!virtual_threads_are_bound && observer.watches == NULL))

static Slot enter(Thread *thread, Slot *args)
{
    continuation_run(thread, &args[0].ref, args[2].i);
    return NO_RESULT;
}

// Gives 0 once the continuation is running again, or at once the reason why it is pinned.
static Slot yield(Thread *thread, UNUSED Slot *args)
{
    Pinning pinning = continuation_pinning(thread, thread->continuation, thread->frame - 1);
    if (pinning == NOT_PINNED && continuation_make_room(thread, resume_after_native(thread)))
        continuation_yield(thread, resume_after_native(thread), NULL);
    return int_result(pinning);
}

// Whether anything pins the continuations from the innermost out to the one with that scope.
static Slot is_pinned(Thread *thread, Slot *args)
{
    const Frame *top = thread->frame - 1;
    for (const Continuation *each = thread->continuation; each != NULL; each = each->outer) {
        Pinning pinning = continuation_pinning(thread, each, top);
        if (pinning != NOT_PINNED || object_get_ref(*each->object, jdk.continuation_scope) == args[0].ref)
            return int_result(pinning);
        top = each->base - 2; // below the frame of `enter`
    }
    return int_result(NOT_PINNED);
}

static bool try_pin(Thread *thread, UNUSED Slot *args)
{
    if (thread->continuation != NULL)
        thread->continuation->pins++;
    return true;
}

static bool try_unpin(Thread *thread, UNUSED Slot *args)
{
    Continuation *continuation = thread->continuation;
    if (continuation != NULL && continuation->pins == 0)
        return false;
    if (continuation != NULL)
        continuation->pins--;
    return true;
}

static Slot unpin(Thread *thread, Slot *args)
{
    return try_unpin(thread, args)
               ? NO_RESULT
               : THROWN(throw_new(thread, "java/lang/IllegalStateException", "Not pinned"));
}

static Slot take_unblocked(Thread *thread, UNUSED Slot *args)
{
    return ref_result(virtual_thread_take_unblocked(thread));
}

NATIVES(support, "jdk/internal/vm/ContinuationSupport", {"isSupported0", NULL, .function = is_supported});

// clang-format off
NATIVES(continuation, JDK_CONTINUATION,
        {"registerNatives", NULL, .function = native_nothing},
        {"enterSpecial", NULL, .function = enter},
        {"doYield", NULL, .function = yield},
        {"isPinned0", NULL, .function = is_pinned},
        {"pin", NULL, ONLY_INTRINSIC(try_pin)},
        {"unpin", NULL, .function = unpin, .intrinsic = try_unpin});

// These tell agents and the Flight Recorder of things that neither needs to know here.
#define UNHEARD(name) {name, NULL, .function = native_nothing, .intrinsic = intrinsic_nothing}
NATIVES(virtual_thread, "java/lang/VirtualThread",
        {"registerNatives", NULL, .function = native_nothing},
        {"takeVirtualThreadListToUnblock", NULL, .function = take_unblocked},
        UNHEARD("notifyJvmtiStart"), UNHEARD("notifyJvmtiEnd"), UNHEARD("notifyJvmtiMount"),
        UNHEARD("notifyJvmtiUnmount"), UNHEARD("notifyJvmtiHideFrames"), UNHEARD("notifyJvmtiDisableSuspend"),
        UNHEARD("postPinnedEvent"));
// clang-format on
