// The types in a frame. Locals and stacks never change once made: a change makes a new version that shares
// the rest with the old. So a frame is kept by copying a few pointers, two frames are compared only where
// they differ, and a method with 65,535 locals and thousands of branches costs little more than its size.
#pragma once

#include "loader/verify/types.h"

// A tree of types by slot. NULL is one in which all are TYPE_TOP.
typedef struct Locals Locals;

typedef struct Stack {
    const struct Stack *below;
    Type type;
    uint32_t depth;
    bool has_uninitialized; // here or below
} Stack;

typedef struct {
    const Locals *locals;
    const Stack *stack;                         // its top slot; NULL if it is empty
    const struct ActiveSubroutine *subroutines; // see inference.c
    bool this_uninitialized;
} TypeFrame;

// Where one method's frames live.
typedef struct {
    Arena arena;
    int root_shift;
    uint64_t work; // slots visited and bytes allocated
} FrameSpace;

void frame_space_start(FrameSpace *space, uint32_t local_count);
void *frame_space_allocate(FrameSpace *space, size_t size);

const Locals *locals_from_array(FrameSpace *space, const Type *types, uint32_t count);
Type locals_get(const FrameSpace *space, const Locals *locals, uint32_t slot);
const Locals *locals_set(FrameSpace *space, const Locals *locals, uint32_t slot, Type type);

typedef Type LocalCombiner(void *context, uint32_t slot, Type old, Type arriving);
// Gives each slot of `old` that is usable, and differs in `arriving`, the type that `combine` returns.
// The result is `old` itself if none changed.
const Locals *locals_combine(FrameSpace *space, const Locals *old, const Locals *arriving,
                             LocalCombiner *combine, void *context);

static inline uint32_t stack_depth(const Stack *stack)
{
    return stack != NULL ? stack->depth : 0;
}

// One slot.
const Stack *stack_push(FrameSpace *space, const Stack *stack, Type type);
// Pushes `count` slots, given top first.
const Stack *stack_push_reversed(FrameSpace *space, const Stack *stack, const Type *types, size_t count);

// Replaces an uninitialised type wherever it is. A `which` of TYPE_TOP means all that `new` has made.
void frame_replace_uninitialized(FrameSpace *space, TypeFrame *frame, Type which, Type replacement);
