// Global handles, in blocks that are never freed.
#include "heap/global_handle.h"

#include "heap/lock.h"
#include "heap/space.h"
#include "heap/tracing.h"
#include "heap/word_list.h"

typedef enum { HANDLE_FREE, HANDLE_STRONG, HANDLE_WEAK } HandleKind;

typedef struct {
    Ref object;        // in a free one, a Narrow to the next free one
    uint8_t kind;      // HandleKind
    bool listed_young; // it is in young_handles
} HandleCell;

enum { BLOCK_HANDLES = 254 };

typedef struct HandleBlock {
    struct HandleBlock *next;
    size_t count;
    HandleCell cells[BLOCK_HANDLES];
} HandleBlock;

VM_STATE static HandleBlock *blocks;
VM_STATE static HandleCell *free_cells;
static Lock handles_lock = {.rank = RANK_HEAP};
static WordList young_handles;

static HandleCell *take_cell(void)
{
    HandleCell *cell = free_cells;
    if (cell != NULL) {
        free_cells = widen(cell->object);
        return cell;
    }
    if (blocks == NULL || blocks->count == BLOCK_HANDLES) {
        HandleBlock *block = ARENA_NEW(&permanent_arena, HandleBlock, 1);
        block->next = blocks;
        blocks = block;
    }
    return &blocks->cells[blocks->count++];
}

static void store(HandleCell *cell, Ref object)
{
    cell->object = object;
    if (is_young(object) && !cell->listed_young) {
        cell->listed_young = true;
        LIST_ADD(young_handles) = (uintptr_t)cell;
    }
}

static GlobalHandle handle_of_kind(HandleKind kind, Ref object)
{
    lock_acquire(&handles_lock);
    HandleCell *cell = take_cell();
    cell->kind = kind;
    store(cell, object);
    lock_release(&handles_lock);
    return &cell->object;
}

GlobalHandle global_handle_new(Ref object)
{
    return handle_of_kind(HANDLE_STRONG, object);
}

GlobalHandle global_handle_new_weak(Ref object)
{
    return handle_of_kind(HANDLE_WEAK, object);
}

void global_handle_set(GlobalHandle handle, Ref object)
{
    lock_acquire(&handles_lock);
    store((HandleCell *)handle, object);
    lock_release(&handles_lock);
}

void global_handle_free(GlobalHandle handle)
{
    HandleCell *cell = (HandleCell *)handle;
    lock_acquire(&handles_lock);
    if (cell->kind != HANDLE_FREE) {
        cell->kind = HANDLE_FREE;
        cell->object = narrow(free_cells);
        free_cells = cell;
    }
    lock_release(&handles_lock);
}

void global_handles_visit_strong(void (*visit)(Ref *cell, void *context), void *context)
{
    for (HandleBlock *block = blocks; block != NULL; block = block->next) {
        for (HandleCell *cell = block->cells; cell < block->cells + block->count; cell++) {
            if (cell->kind == HANDLE_STRONG && cell->object != 0)
                visit(&cell->object, context);
        }
    }
}

static void trace_cell(const Tracer *tracer, HandleCell *cell, HandleKind kind)
{
    if (cell->kind != kind || cell->object == 0)
        return;
    if (kind == HANDLE_STRONG || tracer->is_reached(cell->object))
        tracer->reach_root(&cell->object);
    else
        cell->object = 0;
}

static void trace_kind(const Tracer *tracer, HandleKind kind, bool young_only)
{
    if (young_only) {
        for (size_t i = 0; i < young_handles.count; i++)
            trace_cell(tracer, (HandleCell *)young_handles.items[i], kind);
        return;
    }
    for (HandleBlock *block = blocks; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->count; i++)
            trace_cell(tracer, &block->cells[i], kind);
    }
}

void global_handles_reach_strong(const Tracer *tracer, bool young_only)
{
    trace_kind(tracer, HANDLE_STRONG, young_only);
}

void global_handles_clear_weak(const Tracer *tracer, bool young_only)
{
    trace_kind(tracer, HANDLE_WEAK, young_only);
    // A full collection leaves nothing young.
    size_t kept = 0;
    for (size_t i = 0; i < young_handles.count; i++) {
        HandleCell *cell = (HandleCell *)young_handles.items[i];
        cell->listed_young = young_only && cell->kind != HANDLE_FREE && is_young(cell->object);
        if (cell->listed_young)
            young_handles.items[kept++] = (uintptr_t)cell;
    }
    young_handles.count = kept;
}
