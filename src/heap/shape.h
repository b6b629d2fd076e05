// What the collector knows of an object: its header, and the shape that the header names.
#pragma once

#include "util/address_space.h"
#include "util/basics.h"

// A reference to a heap object. 0 is null. A collection changes it: see handle.h.
typedef uint32_t Ref;

typedef struct {
    Narrow shape;  // a Shape, which is the first member of a Class
    uint32_t lock; // the lock and the identity hash; 0 in a new object. See monitor.h.
} Object;

typedef struct {
    Object header;
    int32_t length;
    uint32_t padding;
    char elements[];
} Array;

typedef enum {
    SHAPE_INSTANCE,
    SHAPE_PRIMITIVE_ARRAY,
    SHAPE_REFERENCE_ARRAY,
    SHAPE_MIRROR, // an instance followed by the statics of the shape that it stands for
    SHAPE_LOADER, // an instance that keeps a RootSet alive
    SHAPE_SOFT,
    SHAPE_WEAK,
    SHAPE_FINAL,
    SHAPE_PHANTOM,
} ShapeKind;

// `count` references side by side, `offset` bytes into an object.
typedef struct {
    uint32_t offset;
    uint32_t count;
} RefRun;

typedef struct Shape {
    uint32_t size;         // of an instance, in bytes, a multiple of 8
    uint8_t kind;          // ShapeKind
    uint8_t element_shift; // of an array: log2 of an element's size
    uint16_t run_count;
    const RefRun *runs;    // all reference fields, inherited ones and a Reference's referent included
    uint32_t mirror_size;  // of the mirror that stands for this shape, statics included
    RefRun statics;        // the static references in that mirror
    struct RootSet *roots; // stays alive while an instance or the mirror does
} Shape;

// Where the collector finds the fields that it understands. The runtime fills in each offset before the first
// object of that kind exists.
typedef struct {
    uint32_t mirror_shape; // in a SHAPE_MIRROR: a Narrow to the Shape that it stands for, set with the header
    uint32_t loader_roots; // in a SHAPE_LOADER: a Narrow to its RootSet, or 0
    uint32_t referent;     // these four: the fields of java.lang.ref.Reference
    uint32_t queue;
    uint32_t next;
    uint32_t discovered;
    uint32_t timestamp; // of a SoftReference
    Narrow null_queue;  // the shape of ReferenceQueue.NULL, or 0: nobody waits for its references
} HeapLayout;

extern HeapLayout heap_layout;

static inline void *ref_address(Ref ref)
{
    return (void *)(REFERENCE_BASE + ((uintptr_t)ref << 3));
}

static inline Ref ref_at(const void *address)
{
    return (Ref)(((uintptr_t)address - REFERENCE_BASE) >> 3);
}

static inline size_t array_size(unsigned element_shift, uint32_t length)
{
    return align_up(sizeof(Array) + ((size_t)length << element_shift), 8);
}
