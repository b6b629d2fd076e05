// An object's size, and the cells in it that hold references.
#pragma once

#include "heap/shape.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

static inline const Shape *shape_of(const Object *object)
{
    return widen(object->shape);
}

static inline Ref *cell_at(const Object *object, size_t offset)
{
    return (Ref *)((char *)object + offset);
}

// The shape whose statics a mirror holds, or NULL.
static inline const Shape *mirrored_shape(const Object *mirror)
{
    return widen(*cell_at(mirror, heap_layout.mirror_shape));
}

ALWAYS_INLINE size_t size_of(const Object *object, const Shape *shape)
{
    if (LIKELY(shape->kind == SHAPE_INSTANCE))
        return shape->size;
    if (shape->kind == SHAPE_PRIMITIVE_ARRAY || shape->kind == SHAPE_REFERENCE_ARRAY)
        return array_size(shape->element_shift, (uint32_t)((const Array *)object)->length);
    if (shape->kind == SHAPE_MIRROR && mirrored_shape(object) != NULL)
        return mirrored_shape(object)->mirror_size;
    return shape->size;
}

typedef void CellVisitor(Ref *cell);

// With `low` NULL, there are no bounds.
ALWAYS_INLINE void visit_run(Ref *first, size_t count, Ref *low, Ref *high, CellVisitor *visit)
{
    Ref *end = first + count;
    if (low != NULL) {
        first = first < low ? low : first;
        end = end > high ? high : end;
    }
    for (Ref *cell = first; cell < end; cell++)
        visit(cell);
}

ALWAYS_INLINE void visit_cells_between(Object *object, const Shape *shape, Ref *low, Ref *high,
                                       CellVisitor *visit)
{
    if (UNLIKELY(shape->kind != SHAPE_INSTANCE)) {
        if (shape->kind == SHAPE_PRIMITIVE_ARRAY)
            return;
        if (shape->kind == SHAPE_REFERENCE_ARRAY) {
            visit_run(cell_at(object, sizeof(Array)), (size_t)((Array *)object)->length, low, high, visit);
            return;
        }
        if (shape->kind == SHAPE_MIRROR && mirrored_shape(object) != NULL) {
            RefRun statics = mirrored_shape(object)->statics;
            visit_run(cell_at(object, statics.offset), statics.count, low, high, visit);
        }
    }
    for (const RefRun *run = shape->runs, *end = run + shape->run_count; run != end; run++)
        visit_run(cell_at(object, run->offset), run->count, low, high, visit);
}

ALWAYS_INLINE void visit_cells(Object *object, const Shape *shape, CellVisitor *visit)
{
    visit_cells_between(object, shape, NULL, NULL, visit);
}

// Most objects are a few words, which a loop copies sooner than a call does. `to` is not within the source.
ALWAYS_INLINE void move_object(void *to, const void *from, size_t size)
{
    enum { FEW_WORDS = 64 };
    if (size > FEW_WORDS) {
        __builtin_memmove(to, from, size);
        return;
    }
    for (size_t i = 0; i < size / sizeof(uint64_t); i++)
        ((volatile uint64_t *)to)[i] = ((const uint64_t *)from)[i];
}
