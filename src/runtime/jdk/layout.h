// The optional look-up, for C code that stands in for a library method. It reads private fields that the VM
// itself can do without, and leaves the work to the method's bytecode if this JDK lacks them.
//
//     LAYOUT(atomic, "java/util/concurrent/atomic/AtomicLong", "J", value);
//     if (atomic_known()) use(atomic.class, OBJECT_FIELD(int64_t, object, atomic.value));
//
// Nothing here loads a class, throws, blocks or collects.
#pragma once

#include "runtime/object.h"

typedef struct {
    Symbol class_name;
    bool lacks_field;
} LayoutSearch;

// Defines `id`, which has the class and an offset for each field (a static one lies in the mirror), and
// `id_known()`, which is true once the bootstrap class is initialised and has or inherits them all.
// `descriptors` are those of the fields, one after the other.
#define LAYOUT(id, class_name, descriptors, ...)                                                             \
    static VM_STATE struct {                                                                                 \
        Class *class;                                                                                        \
        uint32_t __VA_ARGS__;                                                                                \
    } id;                                                                                                    \
    static inline bool id##_known(void)                                                                      \
    {                                                                                                        \
        static VM_STATE LayoutSearch search;                                                                 \
        return LIKELY(__atomic_load_n(&id.class, __ATOMIC_ACQUIRE) != NULL) ||                               \
               layout_find(&search, class_name, #__VA_ARGS__, descriptors, &id.class);                       \
    }                                                                                                        \
    _Static_assert(true, "takes the semicolon")

// For LAYOUT. The offsets lie after `*class`.
bool layout_find(LayoutSearch *search, const char *class_name, const char *names, const char *descriptors,
                 Class **class);

// The offset of a field that the class declares or inherits, or 0 if it has none with that descriptor.
uint32_t layout_field(const Class *class, const char *name, const char *descriptor);
