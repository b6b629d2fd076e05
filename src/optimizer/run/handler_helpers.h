// The C functions that the bodies in operations.def call.
#pragma once

#include "loader/invoke/call_site.h"
#include "runtime/frame.h"
#include "runtime/object.h"

// For bastore, which also serves boolean arrays. Set before the first one is translated.
extern Narrow boolean_array_shape;

// After `count` targets comes the default one; then, for a search, the keys in order.
typedef struct {
    int32_t lowest_key;
    uint32_t count;
    Narrow targets[];
} SwitchTable;

static inline Narrow switch_by_index(const SwitchTable *table, int32_t key)
{
    uint32_t index = key - table->lowest_key;
    return table->targets[index < table->count ? index : table->count];
}

static inline Narrow switch_by_search(const SwitchTable *table, int32_t key)
{
    const int32_t *keys = (const int32_t *)&table->targets[table->count + 1];
    uint32_t index = 0;
    for (uint32_t count = table->count; count > 1; count -= count / 2)
        index += keys[index + count / 2] <= key ? count / 2 : 0;
    return table->targets[keys[index] == key ? index : table->count];
}

// JVMS 5.5: the thread that is initialising a class may use it meanwhile.
static inline bool class_is_usable(const Class *class, const Thread *thread)
{
    return class_is_initialized(class) ||
           (class->state == CLASS_INITIALIZING && class->initializing_thread == thread);
}

// The immediate of get_volatile and put_volatile: a field's offset, and its descriptor's first letter.
static inline uint32_t volatile_access(const Field *field)
{
    return field->offset << 8 | (uint8_t)field->descriptor->text[0];
}

static inline __attribute__((always_inline)) int64_t read_volatile(Ref object, uint32_t access)
{
    const void *field = &OBJECT_FIELD(char, object, access >> 8);
    switch (access & 0xff) {
    case 'Z':
    case 'B':
        return __atomic_load_n((const int8_t *)field, __ATOMIC_SEQ_CST);
    case 'C':
        return __atomic_load_n((const uint16_t *)field, __ATOMIC_SEQ_CST);
    case 'S':
        return __atomic_load_n((const int16_t *)field, __ATOMIC_SEQ_CST);
    case 'J':
    case 'D':
        return __atomic_load_n((const int64_t *)field, __ATOMIC_SEQ_CST);
    default:
        return __atomic_load_n((const int32_t *)field, __ATOMIC_SEQ_CST);
    }
}

static inline __attribute__((always_inline)) void write_volatile(Ref object, uint32_t access, int64_t bits)
{
    void *field = &OBJECT_FIELD(char, object, access >> 8);
    switch (access & 0xff) {
    case 'Z':
    case 'B':
        __atomic_store_n((int8_t *)field, (access & 0xff) == 'Z' ? bits & 1 : bits, __ATOMIC_SEQ_CST);
        break;
    case 'C':
    case 'S':
        __atomic_store_n((int16_t *)field, bits, __ATOMIC_SEQ_CST);
        break;
    case 'J':
    case 'D':
        __atomic_store_n((int64_t *)field, bits, __ATOMIC_SEQ_CST);
        break;
    case 'I':
    case 'F':
        __atomic_store_n((int32_t *)field, bits, __ATOMIC_SEQ_CST);
        break;
    default:
        __atomic_store_n((Ref *)field, bits, __ATOMIC_SEQ_CST);
        heap_write_barrier(field);
    }
}

// Returns the method to call.
static inline Method *add_appendix(const CallSite *site, Slot *arguments)
{
    if (site->appendix != 0)
        arguments[site->target->argument_slots - 1].ref = site->appendix;
    return site->target;
}

// All of these work on the thread's top frame, and may collect or throw.
bool check_stack(Thread *thread, const Slot *callee);
Ref new_nested_array(Thread *thread, Class *class, const Slot *lengths, int dimensions);
// Leaves the result in the frame's first slot. False if the method threw, or is an override that declined.
bool run_native(Thread *thread, Method *method);
// The method that a call of invokeBasic or of the linkTo family stands for.
Method *find_linked_method(Thread *thread, const Method *linker);
// Throws, for a method that is abstract or cannot be translated.
void refuse_to_run(Thread *thread, Method *method);
