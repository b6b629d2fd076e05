// The way into the interpreter from C.
#include "optimizer/run/execute.h"
#include "optimizer/run/handler_helpers.h"
#include "optimizer/run/run_counts.h"
#include "optimizer/translate.h"
#include "runtime/exception.h"

#include <string.h>

InterpreterOptions interpreter_options;

// A frame of this code separates a call from C from the Java frames below it. It holds the result, in slot 0,
// and makes one call, which returns to its last word.
static union {
    Code code;
    char room[sizeof(Code) + (CALL_WORDS + 1) * sizeof(uint32_t)];
} from_c;
static const Site from_c_site;

static uint32_t untranslated_entry[1];

void interpreter_start(const InterpreterOptions *options)
{
    interpreter_options = *options;
    untranslated_entry[0] = plain_handler(OP_translate, FROM_SLOT);
    from_c.code = (Code){.tier = TIER_FROM_C, .sites = &from_c_site, .site_count = 1, .frame_slots = 1};
    from_c.code.words[0] = plain_handler(OP_call_direct, FROM_SLOT);
    from_c.code.words[CALL_WORDS - CALL_SITE_FROM_END] = narrow(&from_c_site);
    from_c.code.words[CALL_WORDS] = plain_handler(OP_return_to_c, FROM_SLOT);
}

void interpreter_finish(void)
{
    if (interpreter_options.count_file != NULL)
        run_counts_write(interpreter_options.count_file);
}

Narrow interpreter_untranslated_entry(void)
{
    return narrow(untranslated_entry);
}

bool interpreter_run(Thread *thread, Method *method, const Slot *args, Slot *result)
{
    Slot *below = thread->frame;
    uint32_t *below_pc = thread->pc;
    Slot *top =
        below == NULL ? thread->stack_start : below + code_at_entry(frame_header(below)->entry)->frame_slots;
    Slot *separator = top + FRAME_HEADER_SLOTS;
    Slot *frame = separator + 1 + FRAME_HEADER_SLOTS;
    if ((uintptr_t)frame > thread->stack_end || (uintptr_t)__builtin_frame_address(0) < thread->c_stack_limit)
        return throw_stack_overflow(thread);

    Narrow entry = __atomic_load_n(&translate_method(method)->entry, __ATOMIC_ACQUIRE);
    *frame_header(separator) = (FrameHeader){below, narrow(below_pc), narrow(from_c.code.words)};
    *frame_header(frame) = (FrameHeader){separator, narrow(from_c.code.words + CALL_WORDS), entry};
    for (unsigned i = 0; i < method->argument_slots; i++)
        frame[i] = args[i];
    execute(thread, frame, widen(entry));
    thread->frame = below;
    thread->pc = below_pc;
    if (thread->exception != 0)
        return false;
    if (result != NULL)
        *result = *separator;
    return true;
}
