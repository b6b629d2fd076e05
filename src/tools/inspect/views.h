// The views of one class file. Each shows a damaged file up to its fault. `location` is as in TargetClass.
#pragma once

#include "tools/inspect/check/checker.h"
#include "tools/inspect/hex/anatomy.h"
#include "tools/inspect/inspect.h"
#include "util/buffer.h"

#include <stdio.h>

typedef struct {
    FILE *out;
    bool on_terminal; // so marks that reorder a line are escaped too
    ListOptions options;
    const MethodFindings *findings; // NULL unless types are shown
} ListRequest;

// As javap does. If one method is asked for, returns how many have that name.
size_t list_class(const ListRequest *request, Arena *arena, const char *location, const Anatomy *anatomy);
// A line for each field, with its offset and bytes.
void hex_print(FILE *out, bool in_color, const char *location, const Anatomy *anatomy);
// The page holds any number of classes: gather them in `data`, then write it.
void hex_page_add(Buffer *data, const char *location, const Anatomy *anatomy);
void hex_page_write(FILE *out, const char *title, const Buffer *data);
