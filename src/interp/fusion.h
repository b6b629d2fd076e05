// Fusion: a run of operations that has a handler of its own is dispatched once.
#pragma once

#include "interp/operation.h"
#include "runtime/frame.h"

typedef struct {
    uint32_t offset;
    Variant variant;
} PlacedOperation;

// Only handler words change. Each operation gets the best run that starts with it, so a jump or a retry may
// land anywhere.
void fuse_operations(Arena *scratch, Code *code, const PlacedOperation *operations, uint32_t count);
