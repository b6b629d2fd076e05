// Finds places in unoptimised code by the pc of their bytecode.
#include "optimizer/code_detail.h"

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

uint32_t code_block_count(const Code *code, uint32_t index)
{
    uint32_t offset = code->detail->blocks[index].offset;
    return offset == 0 && index > 0 ? 0 : counter_at(code, offset)->count;
}

uint32_t code_call_count(const Code *code)
{
    return counter_at(code, code->detail->entry_counter)->count;
}

uint32_t code_bytes_run(const Code *code, uint32_t bytecode_length)
{
    uint32_t bytes = 0;
    uint32_t end = bytecode_length;
    for (uint32_t i = code->detail->block_count; i-- > 0; end = code->detail->blocks[i].bci)
        bytes += code_block_count(code, i) > 0 ? end - code->detail->blocks[i].bci : 0;
    return bytes;
}

ReceiverProfile code_receivers_at(const Code *code, uint32_t bci)
{
    const CallStart *call = code_call_at(code, bci);
    return call->profiled ? ((const ReceiverProfile *)&code->words[call->offset])[-1] : (ReceiverProfile){0};
}
