// What the bodies in operations.def are written with. All of it expands inside a handler, where `pc` is the
// first operation of the fused run, and `op` the one in hand.
#pragma once

#include "loader/initialize.h"
#include "optimizer/arithmetic.h"
#include "optimizer/build/lock_balance.h"
#include "optimizer/dispatch_cache.h"
#include "optimizer/hot.h"
#include "optimizer/lazy.h"
#include "optimizer/run/execute.h"
#include "optimizer/run/handler_helpers.h"
#include "optimizer/translate.h"
#include "optimizer/unwind.h"
#include "runtime/jdk/jdk.h"
#include "runtime/observer.h"
#include "runtime/threads/monitor.h"

#include "optimizer/run/handler.h"

#define op (pc + OFFSET)
#define SLOT(offset) (*(Slot *)((char *)frame + (offset)))
#define CONSTANT(Type, word) (((const struct __attribute__((packed)) { Type value; } *)&(word))->value)
#define SHAPE(object) (((const Object *)ref_address(object))->shape)
#define ELEMENT(Type, array, index) ARRAY_ELEMENTS(Type, array)[(uint32_t)(index)]
#define VTABLE_ENTRY(object, offset) (*(Method **)((char *)object_class(object) + (offset)))
#define STRING_VALUE(string) OBJECT_FIELD(Ref, string, STRING_VALUE_OFFSET)
#define STRING_CODER(string) OBJECT_FIELD(uint8_t, string, STRING_CODER_OFFSET)

// Another thread may fill in an operation, and writes its handler last.
#ifdef __x86_64__
#define HANDLER_AT(pc) ((Handler *)widen(*(pc)))
#else
#define HANDLER_AT(pc) ((Handler *)widen(__atomic_load_n(pc, __ATOMIC_ACQUIRE)))
#endif

#define DISPATCH() GO_TO(HANDLER_AT(pc))
#define NEXT(words)                                                                                          \
    pc += (words);                                                                                           \
    DISPATCH()

#define SAVE_POSITION() (thread->frame = frame, thread->pc = op)
// After any call to C. Otherwise the compiler would have to save them.
#define FORGET_ACCUMULATORS() (i_accumulator = 0, j_accumulator = 0, f_accumulator = 0, d_accumulator = 0)

// For C code that may collect or throw.
#define CALL_OUT(call)                                                                                       \
    ({                                                                                                       \
        SAVE_POSITION();                                                                                     \
        __auto_type outcome = (call);                                                                        \
        FORGET_ACCUMULATORS();                                                                               \
        if (UNLIKELY(thread->exception != 0))                                                                \
            GO_TO(unwind);                                                                                   \
        outcome;                                                                                             \
    })

// Goes on at `position`, in the frame that C code has left on top.
#define RESUME(position)                                                                                     \
    do {                                                                                                     \
        pc = (position);                                                                                     \
        frame = thread->frame;                                                                               \
        FORGET_ACCUMULATORS();                                                                               \
        DISPATCH();                                                                                          \
    } while (0)

// The accumulators carry the culprits to the shared code that throws.
#define FAULT(kind, object, detail)                                                                          \
    do {                                                                                                     \
        i_accumulator = (object);                                                                            \
        j_accumulator = (int64_t)FAULT_##kind << 32 | (uint32_t)(detail);                                    \
        pc = op;                                                                                             \
        GO_TO(fault);                                                                                        \
    } while (0)

#define CHECK_NULL(object)                                                                                   \
    if (UNLIKELY((object) == 0))                                                                             \
    FAULT(NULL, 0, 0)
#define CHECK_DIVISOR(divisor)                                                                               \
    if (UNLIKELY((divisor) == 0))                                                                            \
    FAULT(DIVISION, 0, 0)
#define CHECK_INDEX(array, at)                                                                               \
    if (UNLIKELY((uint32_t)(at) >= (uint32_t)array_length(array)))                                           \
    FAULT(INDEX, array, at)
#define DEOPTIMIZE() FAULT(ASSUMPTION, 0, 0)

#define IS_SUBTYPE(from, to)                                                                                 \
    ({                                                                                                       \
        uint32_t known = dispatch_cache_find(widen(from), to);                                               \
        if (UNLIKELY(known == 0)) {                                                                          \
            known = dispatch_cache_test(widen(from), widen(to));                                             \
            FORGET_ACCUMULATORS();                                                                           \
        }                                                                                                    \
        known == SUBTYPE_YES;                                                                                \
    })

// Yields `passes`. A class that can be unloaded is not remembered, since another could take its address.
#define REMEMBER_IF(passes, word, object)                                                                    \
    ((passes) &&                                                                                             \
     ((word) != 0 || !object_class(object)->loader->roots.permanent || ((word) = SHAPE(object)) != 0))

// Yields the value.
#define CHECK_STORE(array, value)                                                                            \
    ({                                                                                                       \
        const Class *component = object_class(array)->component;                                             \
        if (SHAPE(value) != narrow(component) && component != jdk.object_class && (value) != 0 &&            \
            !IS_SUBTYPE(SHAPE(value), narrow(component)))                                                    \
            FAULT(STORE, value, 0);                                                                          \
        value;                                                                                               \
    })

#define WRITE_VALUE(place, value) (place) = (value)
#define WRITE_REFERENCE(place, value)                                                                        \
    do {                                                                                                     \
        Ref *written = &(place);                                                                             \
        __atomic_store_n(written, value, __ATOMIC_RELEASE);                                                  \
        heap_write_barrier(written);                                                                         \
    } while (0)
#define SWAP_IF(Type, address, expected, value)                                                              \
    __sync_bool_compare_and_swap((Type *)(address), expected, value)

#define JUMP_TO(target)                                                                                      \
    do {                                                                                                     \
        if (POLLS && UNLIKELY(thread->stack_limit == 0)) {                                                   \
            i_accumulator = (target);                                                                        \
            pc = op;                                                                                         \
            GO_TO(poll_and_jump);                                                                            \
        }                                                                                                    \
        pc = widen(target);                                                                                  \
        DISPATCH();                                                                                          \
    } while (0)
#define JUMP() JUMP_TO(op[TARGET])

#define INTERFACE_METHOD(self, resolved)                                                                     \
    ({                                                                                                       \
        Method *selected = widen(dispatch_cache_find(object_class(self), resolved));                         \
        if (UNLIKELY(selected == NULL)) {                                                                    \
            pc = op;                                                                                         \
            GO_TO(select_and_retry);                                                                         \
        }                                                                                                    \
        selected;                                                                                            \
    })

// Runs `method` in the frame at hand.
#define BECOME(method)                                                                                       \
    do {                                                                                                     \
        const Method *entered = (method);                                                                    \
        Narrow entry = __atomic_load_n(&entered->entry, __ATOMIC_ACQUIRE);                                   \
        frame_header(frame)->entry = entry;                                                                  \
        pc = widen(entry);                                                                                   \
        FORGET_ACCUMULATORS();                                                                               \
        i_accumulator = narrow(entered);                                                                     \
        DISPATCH();                                                                                          \
    } while (0)

// One comparison is both the stack check and the safepoint poll.
#define CALL(method)                                                                                         \
    do {                                                                                                     \
        const Method *called = (method);                                                                     \
        Slot *callee = &SLOT(op[2]);                                                                         \
        if (UNLIKELY((uintptr_t)callee > thread->stack_limit)) {                                             \
            pc = op;                                                                                         \
            GO_TO(check_stack_and_retry);                                                                    \
        }                                                                                                    \
        Narrow entry = __atomic_load_n(&called->entry, __ATOMIC_ACQUIRE);                                    \
        *frame_header(callee) = (FrameHeader){frame, narrow(op + CALL_WORDS), entry};                        \
        frame = callee;                                                                                      \
        pc = widen(entry);                                                                                   \
        i_accumulator = narrow(called);                                                                      \
        DISPATCH();                                                                                          \
    } while (0)

#define POP_FRAME() (pc = widen(frame_header(frame)->return_pc), frame = frame_header(frame)->caller)

#define RETURN(type, value)                                                                                  \
    do {                                                                                                     \
        POP_FRAME();                                                                                         \
        SLOT(pc[-1]).type = (value);                                                                         \
        type##_accumulator = (value);                                                                        \
        DISPATCH();                                                                                          \
    } while (0)

// Hands a result of unknown type to the call that ends at `position`. It is read in halves because the
// processor stalls on a wide read of a narrow write.
#define DELIVER(result, position)                                                                            \
    do {                                                                                                     \
        const volatile uint32_t *halves = (const uint32_t *)(result);                                        \
        i_accumulator = halves[0];                                                                           \
        j_accumulator = (int64_t)((uint64_t)halves[1] << 32 | i_accumulator);                                \
        f_accumulator = (Slot){.ref = i_accumulator}.f;                                                      \
        d_accumulator = (Slot){.j = j_accumulator}.d;                                                        \
        pc = (position);                                                                                     \
        SLOT(pc[-1]).j = j_accumulator;                                                                      \
        DISPATCH();                                                                                          \
    } while (0)

#define RETURN_SLOT(result)                                                                                  \
    do {                                                                                                     \
        const Slot *returned = (result);                                                                     \
        POP_FRAME();                                                                                         \
        DELIVER(returned, pc);                                                                               \
    } while (0)
