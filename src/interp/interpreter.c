// The bytecode loop. Each instruction is a labelled block in instructions.inc, and ends by fetching the next
// opcode and jumping through a table of those labels: a "computed goto". This file has the loop's variables,
// the macros that the instructions are written with, and what follows an invoke, a return or a throw.
//
// A Java call is no C call: it pushes a Frame, and the same loop goes on in the callee's code.
#include "interp/interpreter.h"

#include "interp/arithmetic.h"
#include "interp/call.h"
#include "interp/counts.h"
#include "interp/operand_stack.h"
#include "interp/subroutine.h"
#include "interp/switch.h"
#include "interp/unwind.h"
#include "loader/invoke/call_site.h"
#include "runtime/agent_hooks.h"
#include "runtime/exception.h"
#include "runtime/observer.h"
#include "runtime/threads/requests.h"
#include "util/lock_order.h"

#define INSTRUCTION(name) run_##name:

// Runs the instruction at `pc`. The empty `asm` only keeps gcc from holding second copies of those variables.
#define DISPATCH()                                                                                           \
    do {                                                                                                     \
        __asm__("" : "+r"(frame), "+r"(body), "+r"(locals), "+r"(table));                                    \
        goto *table[*pc];                                                                                    \
    } while (0)
// Goes on to the next instruction; this one is `length` bytes long.
#define NEXT(length)                                                                                         \
    do {                                                                                                     \
        pc += (length);                                                                                      \
        DISPATCH();                                                                                          \
    } while (0)

// The operands that follow the opcode.
#define byte_operand() (pc[1])
#define short_operand() read_u2(pc + 1)

// A debugger may start watching a method whenever the thread is outside the loop.
#define CHOOSE_TABLE() (table = body->watched ? watching : ordinary)

// Lets stack traces and the collector see where the thread is.
#define SAVE_POSITION() (frame->pc = pc, thread->frame = frame)

// Yields the result of a call of C code that may collect or throw. A collection moves objects and corrects
// the frame's slots, but not C's variables. So an instruction pops no reference before such a call that it
// needs after it.
#define CALL_OUT(...)                                                                                        \
    ({                                                                                                       \
        SAVE_POSITION();                                                                                     \
        __auto_type outcome = (__VA_ARGS__);                                                                 \
        CHOOSE_TABLE();                                                                                      \
        if (UNLIKELY(thread->exception != 0))                                                                \
            goto thrown;                                                                                     \
        outcome;                                                                                             \
    })

#define THROW_IF(condition, throw_call)                                                                      \
    if (UNLIKELY(condition)) {                                                                               \
        SAVE_POSITION();                                                                                     \
        throw_call;                                                                                          \
        goto thrown;                                                                                         \
    }
#define CHECK_NULL(object) THROW_IF((object) == 0, throw_null_pointer(thread))
#define CHECK_DIVISOR(divisor) THROW_IF((divisor) == 0, throw_division_by_zero(thread))
#define CHECK_INDEX(array, index)                                                                            \
    THROW_IF(!array_has_index(array, index), throw_bad_index(thread, array, index))

// The direct reference for a pool index. Only the first use of an entry has to resolve it.
#define LINK_AT(opcode, index)                                                                               \
    ({                                                                                                       \
        Link known = link_read(&body->links[index]);                                                         \
        LIKELY(link_serves(known, BC_##opcode)) ? known : CALL_OUT(link_instruction(thread));                \
    })
#define LINK(opcode) LINK_AT(opcode, short_operand())
#define LINKED_CLASS(opcode) ((Class *)widen(LINK(opcode).target))

// Only a backward branch can make a loop. So only there need the thread look whether a collection is waiting
// for it (which sets `stack_limit` to 0), and whether the second tier wants to hear of the method.
#define JUMP(distance)                                                                                       \
    do {                                                                                                     \
        int32_t offset = (distance);                                                                         \
        pc += offset;                                                                                        \
        count_arrival(body, pc);                                                                             \
        if (offset <= 0 && UNLIKELY(--body->patience < 0 || thread->stack_limit == 0))                       \
            goto pause_in_loop;                                                                              \
        DISPATCH();                                                                                          \
    } while (0)

#define BRANCH_IF(condition)                                                                                 \
    do {                                                                                                     \
        if (condition)                                                                                       \
            JUMP((int16_t)short_operand());                                                                  \
        count_arrival(body, pc + 3);                                                                         \
        NEXT(3);                                                                                             \
    } while (0)

// JVMS 5.4.6: the method that an instance of `class` has in place of the one that the instruction names.
#define SELECT(class, link)                                                                                  \
    ({                                                                                                       \
        count_receiver(body, frame, pc, class);                                                              \
        LIKELY(link.kind == LINK_VTABLE) ? class->vtable[link.target]                                        \
                                         : CALL_OUT(method_select(thread, class, widen(link.target)));       \
    })

// Calls a method whose arguments are the top `slots` of the operand stack.
#define CALL(method, slots)                                                                                  \
    do {                                                                                                     \
        callee = (method);                                                                                   \
        top -= (slots);                                                                                      \
        frame->pc = pc;                                                                                      \
        goto call;                                                                                           \
    } while (0)

// The callee's locals began where the caller's arguments lay, so that is where the result goes.
#define RETURN(push_result)                                                                                  \
    do {                                                                                                     \
        if (UNLIKELY(frame_has_locks(frame)))                                                                \
            CALL_OUT(call_release_locks(thread));                                                            \
        top = locals;                                                                                        \
        push_result;                                                                                         \
        frame--;                                                                                             \
        goto returned;                                                                                       \
    } while (0)

// Makes the loop's variables those of `frame`, which is running `method_body`.
#define TAKE_UP_FRAME(method_body) (body = (method_body), locals = frame->locals, CHOOSE_TABLE())

void interpreter_run_frames(Thread *thread, Handover handover)
{
    // clang-format off
    static const void *const ordinary[BYTECODE_COUNT] = {
#define BYTECODE(name, opcode, ...) [opcode] = &&run_##name,
#include "classfile/bytecodes.def"
#undef BYTECODE
    };
    // A watched method runs on this table, so that other methods pay nothing for watching.
    static const void *const watching[BYTECODE_COUNT] = {[0 ... BYTECODE_COUNT - 1] = &&show_step};
    // clang-format on

    Frame *frame;
    MethodBody *body;  // of the frame's method
    const uint8_t *pc; // the instruction in hand
    Slot *locals;      // the frame's local variables; its operand stack follows them, up to `top`
    const void *const *table;
    Slot *top;
    Method *callee;
    const CallSite *site;
    goto take_over;

#include "interp/instructions.inc"

show_step:
    SAVE_POSITION();
    OBSERVE(step, thread, frame->method, locals, (int)(pc - body->code));
    if (agent_hooks.step != NULL && agent_hooks.step(thread, top, &handover))
        goto take_over;
    CHOOSE_TABLE();
    goto *ordinary[*pc];

    // invokedynamic and the calls of method handles. Their target may want one more argument, the appendix.
call_through_site:
    site = CALL_OUT(call_site_link(thread, frame->method, (int)(pc - body->code)));
    if (site->appendix != 0)
        push_reference(site->appendix);
    if (*pc == BC_invokevirtual)
        CHECK_NULL(top[-site->target->argument_slots].ref);
    CALL(site->target, site->target->argument_slots);

    // `top` points to the first of the arguments.
call:
    if (callee->entry != 0)
        goto call_optimized;
    body = method_body(callee);
    if (UNLIKELY(body == NULL || body->has_prelude)) {
        thread->frame = frame;
        Method *with_bytecode = call_prelude(thread, callee, top);
        if (UNLIKELY(thread->exception != 0))
            goto thrown;
        if (with_bytecode == NULL) {
            top += callee->result_slots;
            goto returned;
        }
        callee = with_bytecode;
    call_bytecode:
        body = callee->body;
    }
    if (UNLIKELY(body->optimized != 0)) {
    call_optimized:
        thread->frame = frame;
        handover = second_tier.call(thread, callee, top);
        goto take_over;
    }
    if (!frame_fits(thread, frame + 1, top + body->frame_slots)) {
        thread->frame = frame;
        call_overflows(thread, top);
        goto thrown;
    }
    *++frame = (Frame){.method = callee, .locals = top, .kind = FRAME_BYTECODE};
    TAKE_UP_FRAME(body);
    pc = body->code;
    top = locals + body->max_locals;
    body->call_count++;
    // Recursion can go on as long as any loop, so a call makes the same checks as a backward branch.
    if (UNLIKELY(--body->patience < 0 || thread->stack_limit == 0 || (callee->flags & ACC_SYNCHRONIZED) ||
                 body->watched))
        CALL_OUT((call_begin(thread, top), 0));
    DISPATCH();

    // `frame` is the caller again, and the result has been pushed.
returned:
    if (LIKELY(frame->kind == FRAME_BYTECODE)) {
        TAKE_UP_FRAME(frame->method->body);
        pc = frame->pc;
        NEXT(*pc >= BC_invokeinterface ? 5 : 3);
    }
    thread->frame = frame;
    if (frame->kind == FRAME_FROM_C)
        return;
    handover = second_tier.resume(thread);
    goto take_over;

    // An exception is pending, and `thread->frame` is where it was thrown.
thrown:
    if (agent_hooks.thrown != NULL && agent_hooks.thrown(thread, &handover))
        goto take_over;
    if (!unwind(thread))
        return;
    frame = thread->frame;
    TAKE_UP_FRAME(frame->method->body);
    pc = frame->pc;
    top = locals + body->max_locals + 1;
    DISPATCH();

pause_in_loop:
    if (thread->stack_limit == 0)
        CALL_OUT(thread_heed_requests(thread));
    SAVE_POSITION();
    if (body->patience >= 0 || !body_note_loop(thread))
        DISPATCH();
    handover = second_tier.enter_loop(thread, top);

    // The loop starts here, and comes here when the second tier has run or a debugger has changed the frames.
take_over:
    frame = thread->frame;
    top = handover.top;
    if (handover.action == HANDOVER_RETURN)
        goto returned;
    if (handover.action == HANDOVER_THROW)
        goto thrown;
    callee = widen(handover.callee);
    if (handover.action == HANDOVER_CALL)
        goto call_bytecode;
    if (handover.action == HANDOVER_INVOKE)
        goto call;
    TAKE_UP_FRAME(frame->method->body);
    pc = frame->pc;
    DISPATCH();
}

bool interpreter_run(Thread *thread, Method *method, const Slot *args, Slot *result)
{
    check_may_collect();
    Frame *below = thread->frame;
    Frame *frame = below == NULL ? thread->first_frame : below + 1;
    Slot *slots = below == NULL ? thread->stack_start : frame_end(below);
    if (!frame_fits(thread, frame, slots + method->argument_slots))
        return throw_stack_overflow(thread);
    if (!check_c_stack(thread))
        return false;
    *frame = (Frame){.method = method, .locals = slots, .kind = FRAME_FROM_C};
    for (unsigned i = 0; i < method->argument_slots; i++)
        slots[i] = args[i];
    thread->frame = frame;
    interpreter_run_frames(thread, (Handover){HANDOVER_INVOKE, narrow(method), slots});
    thread->frame = below;
    if (thread->exception != 0)
        return false;
    if (result != NULL)
        *result = slots[0];
    return true;
}
