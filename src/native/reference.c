// java.lang.ref: what the Reference Handler and the Finalizer need of the collector.
#include "heap/collector.h"
#include "native/native.h"
#include "runtime/jdk/jdk.h"
#include "runtime/threads/collection.h"

static Slot wait_for_pending(Thread *thread, UNUSED Slot *args)
{
    collection_await_references(thread);
    return NO_RESULT;
}

static Slot has_pending(Thread *thread, UNUSED Slot *args)
{
    return int_result(collection_has_references(thread));
}

static Slot take_pending(UNUSED Thread *thread, UNUSED Slot *args)
{
    return ref_result(heap_take_pending_references());
}

static Slot refers_to(UNUSED Thread *thread, Slot *args)
{
    return int_result(object_get_ref(args[0].ref, jdk.reference_referent) == args[1].ref);
}

static bool try_refers_to(Thread *thread, Slot *args)
{
    args[0] = refers_to(thread, args);
    return true;
}

static Slot clear(UNUSED Thread *thread, Slot *args)
{
    object_set_ref(args[0].ref, jdk.reference_referent, 0);
    return NO_RESULT;
}

// clang-format off
NATIVES(reference, "java/lang/ref/Reference",
        {"waitForReferencePendingList", NULL, .function = wait_for_pending},
        {"hasReferencePendingList", NULL, .function = has_pending},
        {"getAndClearReferencePendingList", NULL, .function = take_pending},
        {"refersTo0", NULL, .function = refers_to, .intrinsic = try_refers_to},
        {"clear0", NULL, .function = clear});

NATIVES(phantom_reference, "java/lang/ref/PhantomReference",
        {"refersTo0", NULL, .function = refers_to, .intrinsic = try_refers_to},
        {"clear0", NULL, .function = clear});

NATIVES(finalizer, "java/lang/ref/Finalizer",
        {"isFinalizationEnabled", NULL, .function = native_true},
        {"reportComplete", NULL, .function = native_nothing});
// clang-format on
