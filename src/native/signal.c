// jdk.internal.misc.Signal.
#include "native/native.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "runtime/threads/signals.h"

#include <signal.h>

static Slot find_signal(UNUSED Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    return int_result(signals_find(string_to_symbol(&scratch, args[0].ref)->text));
}

static Slot handle_signal(UNUSED Thread *thread, Slot *args)
{
    return long_result(signals_set_handler(args[0].i, args[1].j));
}

static Slot raise_signal(UNUSED Thread *thread, Slot *args)
{
    (void)raise(args[0].i);
    return NO_RESULT;
}

// clang-format off
NATIVES(signal, "jdk/internal/misc/Signal",
        {"findSignal0", NULL, .function = find_signal},
        {"handle0", NULL, .function = handle_signal},
        {"raise0", NULL, .function = raise_signal});
// clang-format on
