// What the hex view says of each part, in the terminal and on the page.
#pragma once

#include "tools/inspect/hex/anatomy.h"
#include "util/buffer.h"

// The texts are UTF-8 with no control characters.
typedef struct {
    const Part *part;
    const Part *parent;
    int depth;       // 0 for the items of ClassFile
    Buffer name;     // "this_class", "methods[1]", "#7" in the pool, "pc 4" in code
    Buffer value;    // "#21", "iload_1"; may be empty
    Buffer meaning;  // "JavapTest"; may be empty
    uint32_t target; // the offset of the pool entry, instruction or bootstrap method that it names; or 0
} Caption;

typedef void CaptionVisitor(const Caption *caption, void *context);

// Visits the parts in the file's order, each before its children. Tables with no rows are left out.
void captions_visit(const Anatomy *anatomy, CaptionVisitor *visitor, void *context);
