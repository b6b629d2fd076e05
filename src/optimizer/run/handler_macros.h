// What the bodies in operations.def are written with. All of it expands inside a handler, where `pc` is the
// first operation of the fused run, and `op` the one in hand.
#pragma once

#include "interp/rules.h"
#include "loader/initialize.h"
#include "optimizer/emit/bit_arithmetic.h"
#include "optimizer/run/execute.h"
#include "optimizer/run/switch_table.h"
#include "optimizer/run/vector.h"
#include "runtime/text/characters.h"

#include "optimizer/run/handler.h"

#define op (pc + OFFSET)
#define SLOT(offset) (*(Slot *)((char *)frame + (offset)))
#define CONSTANT(Type, word) (((const struct __attribute__((packed)) { Type value; } *)&(word))->value)
#define SHAPE(object) (((const Object *)ref_address(object))->shape)
#define ELEMENT(Type, array, index) ARRAY_ELEMENTS(Type, array)[(uint32_t)(index)]
#define VTABLE_ENTRY(object, offset) (*(Method **)((char *)object_class(object) + (offset)))
#define STRING_VALUE(string) OBJECT_FIELD(Ref, string, STRING_VALUE_OFFSET)
#define STRING_CODER(string) OBJECT_FIELD(uint8_t, string, STRING_CODER_OFFSET)

#define HANDLER_AT(pc) ((Handler *)widen(*(pc)))
#define DISPATCH() GO_TO(HANDLER_AT(pc))
#define NEXT(words)                                                                                          \
    pc += (words);                                                                                           \
    DISPATCH()

#define SAVE_POSITION() (thread->frame->innermost = frame, thread->frame->pc = (const uint8_t *)op)
// After any call to C. Otherwise the compiler would have to save them.
#define FORGET_ACCUMULATORS() (i_accumulator = 0, j_accumulator = 0, f_accumulator = 0, d_accumulator = 0)

// For C code that may collect or throw.
#define CALL_OUT(call)                                                                                       \
    ({                                                                                                       \
        SAVE_POSITION();                                                                                     \
        __auto_type outcome = (call);                                                                        \
        FORGET_ACCUMULATORS();                                                                               \
        if (UNLIKELY(thread->exception != 0))                                                                \
            GO_TO(hand_over_exception);                                                                      \
        outcome;                                                                                             \
    })

typedef enum { FAULT_NULL, FAULT_INDEX, FAULT_DIVISION, FAULT_CAST, FAULT_STORE, FAULT_ASSUMPTION } Fault;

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
    if (UNLIKELY(!array_has_index(array, at)))                                                               \
    FAULT(INDEX, array, at)
#define DEOPTIMIZE() FAULT(ASSUMPTION, 0, 0)

#define IS_SUBTYPE(object, class)                                                                            \
    ({                                                                                                       \
        bool is_subtype = class_is_subtype(object_class(object), widen(class));                              \
        FORGET_ACCUMULATORS();                                                                               \
        is_subtype;                                                                                          \
    })

// Yields `passes`. A class that can be unloaded is not remembered, since another could take its address.
#define REMEMBER_IF(passes, word, object)                                                                    \
    ((passes) &&                                                                                             \
     ((word) != 0 || !object_class(object)->loader->roots.permanent || ((word) = SHAPE(object)) != 0))

// Yields the value.
#define CHECK_STORE(array, value)                                                                            \
    ({                                                                                                       \
        if (UNLIKELY(!array_accepts(array, value)))                                                          \
            FAULT(STORE, value, 0);                                                                          \
        FORGET_ACCUMULATORS();                                                                               \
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

// Only a jump backwards can make a loop, and so has a Site at which to stop. But all look for a request, so
// that one handler serves both ways.
#define JUMP_TO(target)                                                                                      \
    do {                                                                                                     \
        Narrow destination = (target);                                                                       \
        if (UNLIKELY(thread->stack_limit == 0) && destination <= narrow(op)) {                               \
            i_accumulator = destination;                                                                     \
            pc = op;                                                                                         \
            GO_TO(poll_and_jump);                                                                            \
        }                                                                                                    \
        pc = widen(destination);                                                                             \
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

// Starts the code at `entry` in a new frame, whose first slots are the `arguments` of the call in hand.
#define ENTER(arguments, entry)                                                                              \
    do {                                                                                                     \
        *frame_header(arguments) = (FrameHeader){frame, narrow(op + CALL_WORDS), entry};                     \
        frame = (arguments);                                                                                 \
        pc = widen(entry);                                                                                   \
        DISPATCH();                                                                                          \
    } while (0)

// One comparison is both the stack check and the safepoint poll.
#define CALL(method)                                                                                         \
    do {                                                                                                     \
        const Method *called = (method);                                                                     \
        Slot *callee = &SLOT(op[CALL_ARGUMENTS_WORD]);                                                       \
        if (UNLIKELY((uintptr_t)callee > thread->stack_limit)) {                                             \
            pc = op;                                                                                         \
            i_accumulator = narrow(called);                                                                  \
            GO_TO(check_stack_and_retry);                                                                    \
        }                                                                                                    \
        Narrow entry = __atomic_load_n(&called->entry, __ATOMIC_ACQUIRE);                                    \
        if (UNLIKELY(entry == 0)) {                                                                          \
            pc = op;                                                                                         \
            i_accumulator = narrow(called);                                                                  \
            GO_TO(call_without_entry);                                                                       \
        }                                                                                                    \
        ENTER(callee, entry);                                                                                \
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
