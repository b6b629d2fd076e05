#include "loader/verify/frame.h"

enum { BRANCH_BITS = 3, BRANCHES = 1 << BRANCH_BITS };

// A node `shift` bits above the leaves; a leaf has types, and the others children.
struct Locals {
    union {
        Type types[BRANCHES];
        const Locals *children[BRANCHES];
    };
    bool has_uninitialized; // may be true needlessly
};

static const Locals all_top;

void frame_space_start(FrameSpace *space, uint32_t local_count)
{
    *space = (FrameSpace){.arena = {.scratch = true}};
    while (local_count > (uint32_t)BRANCHES << space->root_shift)
        space->root_shift += BRANCH_BITS;
}

void *frame_space_allocate(FrameSpace *space, size_t size)
{
    space->work += size;
    return arena_allocate(&space->arena, size);
}

static const Locals *or_all_top(const Locals *node)
{
    return node != NULL ? node : &all_top;
}

// `changed` as a node of its own, or `original` if they are the same.
static const Locals *keep(FrameSpace *space, const Locals *original, const Locals *changed, int shift)
{
    if (memcmp(changed->types, or_all_top(original)->types, sizeof changed->types) == 0)
        return original;
    Locals *node = frame_space_allocate(space, sizeof *node);
    memcpy(node->types, changed->types, sizeof node->types);
    for (int i = 0; i < BRANCHES; i++) {
        node->has_uninitialized |= shift == 0 ? type_is_uninitialized(node->types[i])
                                              : or_all_top(node->children[i])->has_uninitialized;
    }
    return node;
}

static const Locals *build(FrameSpace *space, const Type *types, uint32_t count, int shift)
{
    Locals node = all_top;
    for (uint32_t i = 0; i < BRANCHES && i << shift < count; i++) {
        if (shift == 0)
            node.types[i] = types[i];
        else
            node.children[i] = build(space, types + (i << shift), count - (i << shift), shift - BRANCH_BITS);
    }
    return keep(space, NULL, &node, shift);
}

const Locals *locals_from_array(FrameSpace *space, const Type *types, uint32_t count)
{
    return build(space, types, count, space->root_shift);
}

Type locals_get(const FrameSpace *space, const Locals *locals, uint32_t slot)
{
    for (int shift = space->root_shift; shift > 0; shift -= BRANCH_BITS)
        locals = or_all_top(locals)->children[(slot >> shift) % BRANCHES];
    return or_all_top(locals)->types[slot % BRANCHES];
}

static const Locals *set(FrameSpace *space, const Locals *old, uint32_t slot, Type type, int shift)
{
    Locals node = *or_all_top(old);
    uint32_t i = (slot >> shift) % BRANCHES;
    if (shift == 0)
        node.types[i] = type;
    else
        node.children[i] = set(space, node.children[i], slot, type, shift - BRANCH_BITS);
    return keep(space, old, &node, shift);
}

const Locals *locals_set(FrameSpace *space, const Locals *locals, uint32_t slot, Type type)
{
    if (type_equals(locals_get(space, locals, slot), type))
        return locals;
    return set(space, locals, slot, type, space->root_shift);
}

typedef struct {
    FrameSpace *space;
    LocalCombiner *combine;
    void *context;
} Combination;

static const Locals *combine_nodes(const Combination *how, const Locals *old, const Locals *arriving,
                                   uint32_t first, int shift)
{
    if (old == NULL || old == arriving)
        return old;
    how->space->work += BRANCHES;
    arriving = or_all_top(arriving);
    Locals node = *old;
    for (uint32_t i = 0; i < BRANCHES; i++) {
        uint32_t slot = first + (i << shift);
        if (shift > 0)
            node.children[i] =
                combine_nodes(how, old->children[i], arriving->children[i], slot, shift - BRANCH_BITS);
        else if (old->types[i].base != TYPE_TOP && !type_equals(old->types[i], arriving->types[i]))
            node.types[i] = how->combine(how->context, slot, old->types[i], arriving->types[i]);
    }
    return keep(how->space, old, &node, shift);
}

const Locals *locals_combine(FrameSpace *space, const Locals *old, const Locals *arriving,
                             LocalCombiner *combine, void *context)
{
    return combine_nodes(&(Combination){space, combine, context}, old, arriving, 0, space->root_shift);
}

const Stack *stack_push(FrameSpace *space, const Stack *stack, Type type)
{
    Stack *top = frame_space_allocate(space, sizeof *top);
    bool below = stack != NULL && stack->has_uninitialized;
    *top = (Stack){stack, type, stack_depth(stack) + 1, below || type_is_uninitialized(type)};
    return top;
}

const Stack *stack_push_reversed(FrameSpace *space, const Stack *stack, const Type *types, size_t count)
{
    while (count > 0)
        stack = stack_push(space, stack, types[--count]);
    return stack;
}

static bool is_meant(Type type, Type which)
{
    return which.base == TYPE_TOP ? type.base == TYPE_UNINITIALIZED : type_equals(type, which);
}

static const Locals *replace_in_locals(FrameSpace *space, const Locals *old, Type which, Type replacement,
                                       int shift)
{
    if (old == NULL || !old->has_uninitialized)
        return old;
    space->work += BRANCHES;
    Locals node = *old;
    for (int i = 0; i < BRANCHES; i++) {
        if (shift > 0)
            node.children[i] =
                replace_in_locals(space, old->children[i], which, replacement, shift - BRANCH_BITS);
        else if (is_meant(old->types[i], which))
            node.types[i] = replacement;
    }
    return keep(space, old, &node, shift);
}

void frame_replace_uninitialized(FrameSpace *space, TypeFrame *frame, Type which, Type replacement)
{
    frame->locals = replace_in_locals(space, frame->locals, which, replacement, space->root_shift);

    uint32_t count = 0; // of the slots down to the deepest that changes
    for (const Stack *slot = frame->stack; slot != NULL && slot->has_uninitialized; slot = slot->below) {
        space->work++;
        if (is_meant(slot->type, which))
            count = frame->stack->depth - slot->depth + 1;
    }
    Type *types = frame_space_allocate(space, count * sizeof *types);
    for (uint32_t i = 0; i < count && frame->stack != NULL; i++, frame->stack = frame->stack->below)
        types[i] = is_meant(frame->stack->type, which) ? replacement : frame->stack->type;
    frame->stack = stack_push_reversed(space, frame->stack, types, count);
}
