// jdk.internal.misc.Unsafe: reading and writing memory. In hot code the interpreter does the single accesses
// itself. After the receiver, most take a base and an offset, which with a null base is an address.
#include "native/native.h"
#include "runtime/frame.h"
#include "runtime/threads/thread_list.h"
#include "runtime/volatile.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { BASE = 1, VALUE = 4, SLOTS_PER_ADDRESS = 3 };

static void *address_in(const Slot *base_and_offset)
{
    uintptr_t base = base_and_offset[0].ref != 0 ? (uintptr_t)ref_address(base_and_offset[0].ref) : 0;
    return (void *)(base + (uintptr_t)base_and_offset[1].j);
}

static void after_store(const Slot *args, bool is_reference)
{
    if (is_reference && args[BASE].ref != 0)
        heap_write_barrier(address_in(&args[BASE]));
}

// A float or a double travels as its bits.
#define ACCESS_TYPES(TYPE)                                                                                   \
    TYPE(Boolean, "Z", uint8_t, i, false)                                                                    \
    TYPE(Byte, "B", int8_t, i, false)                                                                        \
    TYPE(Char, "C", uint16_t, i, false)                                                                      \
    TYPE(Short, "S", int16_t, i, false)                                                                      \
    TYPE(Float, "F", int32_t, i, false)                                                                      \
    TYPE(Double, "D", int64_t, j, false)                                                                     \
    ATOMIC_TYPES(TYPE)

#define ATOMIC_TYPES(TYPE)                                                                                   \
    TYPE(Int, "I", int32_t, i, false)                                                                        \
    TYPE(Long, "J", int64_t, j, false)                                                                       \
    TYPE(Reference, "Ljava/lang/Object;", Ref, ref, true)

// Any byte but 0 reads as true.
#define NORMAL(descriptor, value) (*(descriptor) == 'Z' ? (value) != 0 : (value))

// Only a plain access may be unaligned.
#define DEFINE_ACCESSES(Name, descriptor, type, member, is_reference)                                        \
    static Slot get_##Name(UNUSED Thread *thread, Slot *args)                                                \
    {                                                                                                        \
        type value = 0;                                                                                      \
        memcpy(&value, address_in(&args[BASE]), sizeof value);                                               \
        return (Slot){.member = NORMAL(descriptor, value)};                                                  \
    }                                                                                                        \
    static Slot put_##Name(UNUSED Thread *thread, Slot *args)                                                \
    {                                                                                                        \
        memcpy(address_in(&args[BASE]), &(type){(type)args[VALUE].member}, sizeof(type));                    \
        after_store(args, is_reference);                                                                     \
        return NO_RESULT;                                                                                    \
    }                                                                                                        \
    static Slot get_volatile_##Name(UNUSED Thread *thread, Slot *args)                                       \
    {                                                                                                        \
        type value = __atomic_load_n((type *)address_in(&args[BASE]), __ATOMIC_RELAXED);                     \
        volatile_after_read();                                                                               \
        return (Slot){.member = NORMAL(descriptor, value)};                                                  \
    }                                                                                                        \
    static Slot put_volatile_##Name(Thread *thread, Slot *args)                                              \
    {                                                                                                        \
        volatile_before_write();                                                                             \
        __atomic_store_n((type *)address_in(&args[BASE]), (type)args[VALUE].member, __ATOMIC_RELAXED);       \
        volatile_after_write(thread);                                                                        \
        after_store(args, is_reference);                                                                     \
        return NO_RESULT;                                                                                    \
    }

#define DEFINE_ATOMICS(Name, descriptor, type, member, is_reference)                                         \
    static Slot exchange_##Name(UNUSED Thread *thread, Slot *args)                                           \
    {                                                                                                        \
        type wanted = args[VALUE + sizeof(type) / sizeof(int32_t)].member;                                   \
        type seen =                                                                                          \
            __sync_val_compare_and_swap((type *)address_in(&args[BASE]), args[VALUE].member, wanted);        \
        after_store(args, is_reference);                                                                     \
        return (Slot){.member = seen};                                                                       \
    }                                                                                                        \
    static Slot set_##Name(Thread *thread, Slot *args)                                                       \
    {                                                                                                        \
        return int_result(exchange_##Name(thread, args).member == args[VALUE].member);                       \
    }

ACCESS_TYPES(DEFINE_ACCESSES)
ATOMIC_TYPES(DEFINE_ATOMICS)

static Slot fence(UNUSED Thread *thread, UNUSED Slot *args)
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    return NO_RESULT;
}

static Slot allocate_memory(UNUSED Thread *thread, Slot *args)
{
    return long_result((intptr_t)malloc((size_t)args[1].j));
}

static Slot reallocate_memory(UNUSED Thread *thread, Slot *args)
{
    return long_result((intptr_t)realloc((void *)args[1].j, (size_t)args[3].j));
}

static Slot free_memory(UNUSED Thread *thread, Slot *args)
{
    free((void *)args[1].j);
    return NO_RESULT;
}

static Slot set_memory(UNUSED Thread *thread, Slot *args)
{
    memset(address_in(&args[BASE]), args[VALUE + 2].i, (size_t)args[VALUE].j);
    return NO_RESULT;
}

static Slot copy_memory(UNUSED Thread *thread, Slot *args)
{
    size_t size = (size_t)args[BASE + 2 * SLOTS_PER_ADDRESS].j;
    memmove(address_in(&args[BASE + SLOTS_PER_ADDRESS]), address_in(&args[BASE]), size);
    return NO_RESULT;
}

static inline void swap_elements(char *bytes, size_t size, size_t width)
{
    for (char *element = bytes; element < bytes + size; element += width) {
        uint64_t value = 0;
        memcpy(&value, element, width);
        value = __builtin_bswap64(value);
        memcpy(element, (char *)&value + sizeof value - width, width);
    }
}

static Slot copy_swap_memory(Thread *thread, Slot *args)
{
    char *bytes = address_in(&args[BASE + SLOTS_PER_ADDRESS]);
    size_t size = (size_t)args[BASE + 2 * SLOTS_PER_ADDRESS].j;
    size_t width = (size_t)args[BASE + 2 * SLOTS_PER_ADDRESS + 2].j;
    copy_memory(thread, args);
    if (width == sizeof(uint16_t))
        swap_elements(bytes, size, sizeof(uint16_t));
    else if (width == sizeof(uint32_t))
        swap_elements(bytes, size, sizeof(uint32_t));
    else
        swap_elements(bytes, size, sizeof(uint64_t));
    return NO_RESULT;
}

static bool is_within(const Thread *thread, const Class *accessor)
{
    enum { ACCESS_DEPTH = 16 }; // an access makes only a few calls of its own
    FrameWalk walk = frame_walk(thread);
    for (int depth = 0; depth < ACCESS_DEPTH && frame_walk_next(&walk); depth++) {
        if (walk.method->class == accessor)
            return (walk.method->flags & ACC_NATIVE) == 0; // the native one is another thread's close
    }
    return false;
}

// Closing a shared arena: it is marked closed already, so its memory may go once each other thread has been
// seen outside the accesses that may have passed their check before.
static Slot close_scope(Thread *thread, Slot *args)
{
    const Class *accessor = object_class(args[0].ref);
    for (;;) {
        world_stop(thread);
        const Thread *each = threads_first();
        while (each != NULL && (each == thread || !is_within(each, accessor)))
            each = each->next;
        world_resume(thread);
        if (each == NULL)
            return int_result(true);
        sched_yield();
    }
}

#define ACCESS_ENTRIES(Name, descriptor, type, member, is_reference)                                         \
    {"get" #Name, "(Ljava/lang/Object;J)" descriptor, .function = get_##Name},                               \
        {"put" #Name, "(Ljava/lang/Object;J" descriptor ")V", .function = put_##Name},                       \
        {"get" #Name "Volatile", NULL, .function = get_volatile_##Name},                                     \
        {"put" #Name "Volatile", NULL, .function = put_volatile_##Name},

#define ATOMIC_ENTRIES(Name, descriptor, type, member, is_reference)                                         \
    {"compareAndExchange" #Name, NULL, .function = exchange_##Name},                                         \
        {"compareAndSet" #Name, NULL, .function = set_##Name},

// clang-format off
NATIVES(unsafe_memory, "jdk/internal/misc/Unsafe",
        ACCESS_TYPES(ACCESS_ENTRIES)
        ATOMIC_TYPES(ATOMIC_ENTRIES)
        {"fullFence", NULL, .function = fence},
        {"loadFence", NULL, .function = fence},
        {"storeFence", NULL, .function = fence},
        {"allocateMemory0", NULL, .function = allocate_memory},
        {"reallocateMemory0", NULL, .function = reallocate_memory},
        {"freeMemory0", NULL, .function = free_memory},
        {"setMemory0", NULL, .function = set_memory},
        {"copyMemory0", NULL, .function = copy_memory},
        {"copySwapMemory0", NULL, .function = copy_swap_memory});

NATIVES(scoped_memory, "jdk/internal/misc/ScopedMemoryAccess",
        {"registerNatives", NULL, .function = native_nothing},
        {"closeScope0", NULL, .function = close_scope});
// clang-format on
