// The interpreter's loop: the generated handlers, and the slow paths that they share.
#include "interp/arithmetic.h"
#include "interp/dispatch_cache.h"
#include "interp/execute.h"
#include "interp/handler_helpers.h"
#include "interp/handler_macros.h"
#include "interp/hot.h"
#include "interp/lazy.h"
#include "interp/translate.h"
#include "interp/unwind.h"
#include "loader/initialize.h"
#include "runtime/jdk.h"
#include "runtime/monitor.h"
#include "runtime/observer.h"

const void *const *handler_addresses;

// The handlers dwarf this file, and are checked by the compiler alone.
void execute(Thread *thread, Slot *frame, uint32_t *pc) // NOLINT
{
#ifndef __clang_analyzer__
    static const void *const addresses[] = {
#include "handler_addresses.inc"
    };
    if (thread == NULL) {
        handler_addresses = addresses;
        return;
    }

    // The latest result of each type. Ints and references share one.
    uint32_t i_accumulator = 0;
    int64_t j_accumulator = 0;
    float f_accumulator = 0;
    double d_accumulator = 0;
    Fault fault;
    DISPATCH();

#include "handlers.inc"

#define op pc
poll_and_jump : {
    uint32_t *target = widen(i_accumulator);
    SAVE_POSITION();
    safepoint_poll(thread);
    RESUME(target);
}
check_stack_and_retry:
    CALL_OUT(check_stack(thread, &SLOT(op[2])));
    DISPATCH();
select_and_retry:
    CALL_OUT(dispatch_cache_select(thread, object_class(SLOT(op[2]).ref), widen(op[1])));
    DISPATCH();

null_fault:
    fault = FAULT_NULL;
    goto raise;
index_fault:
    fault = FAULT_INDEX;
    goto raise;
division_fault:
    fault = FAULT_DIVISION;
    goto raise;
cast_fault:
    fault = FAULT_CAST;
    goto raise;
store_fault:
    fault = FAULT_STORE;
    goto raise;
assumption_fault:
    fault = FAULT_ASSUMPTION;
raise:
    SAVE_POSITION();
    RESUME(raise_fault(thread, fault, i_accumulator, (uint32_t)j_accumulator));
unwind:
    RESUME(unwind_to_handler(thread));
#else
    (void)thread, (void)frame, (void)pc;
#endif
}
