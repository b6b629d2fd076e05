// Finds places in unoptimised code by the pc of their bytecode.
#include "interp/code_detail.h"

const CallStart *code_call_at(const Code *code, uint32_t bci)
{
    const CallStart *call = code->detail->calls;
    for (uint32_t count = code->detail->call_count; count > 1; count -= count / 2)
        call += call[count / 2].bci <= bci ? count / 2 : 0;
    return call;
}

const BlockStart *code_block_at(const Code *code, uint32_t bci, uint32_t subroutine)
{
    // The body's blocks are in order, and the subroutines' copies follow them.
    const BlockStart *block = code->detail->blocks;
    for (uint32_t count = code->detail->block_count; count > 1; count -= count / 2)
        block += block[count / 2].subroutine == 0 && block[count / 2].bci <= bci ? count / 2 : 0;
    while (block->bci != bci || block->subroutine != subroutine)
        block++;
    return block;
}
