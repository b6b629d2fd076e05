// Goes through optimised frames, from the innermost outward.
#include "optimizer/run/frames.h"

#include "interp/call.h"
#include "interp/unwind.h"
#include "optimizer/run/deoptimize.h"

static const Site *innermost_site(const Frame *record)
{
    return code_site_at(frame_code(record->innermost), (const uint32_t *)record->pc);
}

// A call keeps its site among its own words, which spares a search.
static const Site *site_of_caller(const Slot *frame)
{
    return widen(((const uint32_t *)widen(frame_header(frame)->return_pc))[-CALL_SITE_FROM_END]);
}

static void walk_to(FrameWalk *walk, Slot *frame, const Site *site)
{
    walk->frame = frame;
    walk->site = site;
    walk->scope = site->scope;
    walk->bci = site->bci;
}

bool frames_walk(FrameWalk *walk)
{
    if (walk->site == NULL) {
        walk_to(walk, walk->record->innermost, innermost_site(walk->record));
    } else if (walk->scope != 0) {
        const Scope *inlined = &frame_code(walk->frame)->scopes[walk->scope];
        walk->scope = inlined->caller;
        walk->bci = inlined->caller_bci;
    } else if (frame_is_outermost(walk->record, walk->frame)) {
        return false;
    } else {
        walk_to(walk, frame_header(walk->frame)->caller, site_of_caller(walk->frame));
    }
    walk->method = widen(frame_code(walk->frame)->scopes[walk->scope].method);
    return true;
}

static void visit_slots(Slot *frame, const Site *site, const Slot *end, const FrameVisitor *visitor)
{
    uint32_t inline_bits = site->references >> 1;
    const uint32_t *bits = &inline_bits;
    uint32_t word_count = 1;
    if (!(site->references & 1)) {
        bits = widen(site->references);
        word_count = *bits++;
    }
    for (uint32_t word = 0; word < word_count; word++) {
        for (uint32_t rest = bits[word]; rest != 0; rest &= rest - 1) {
            Slot *slot = &frame[32 * word + __builtin_ctz(rest)];
            if (slot < end)
                visitor->visit_ref(&slot->ref, visitor->context);
        }
    }
}

void frames_visit(const Frame *record, const Slot *end, const FrameVisitor *visitor)
{
    Slot *frame = record->innermost;
    for (const Site *site = innermost_site(record);;) {
        visit_slots(frame, site, end, visitor);
        // What is inlined lives at least as long as what it is inlined into.
        if (visitor->visit_class != NULL)
            visitor->visit_class(code_method(frame_code(frame))->class, visitor->context);
        if (frame_is_outermost(record, frame))
            return;
        end = frame;
        site = site_of_caller(frame);
        frame = frame_header(frame)->caller;
    }
}

Slot *frames_end(const Frame *record)
{
    return record->innermost + frame_code(record->innermost)->frame_slots;
}

// The record's `locals` has been corrected already.
void frames_move(Frame *record, ptrdiff_t slots)
{
    for (Slot *frame = record->innermost += slots; frame != record->locals;)
        frame = frame_header(frame)->caller += slots;
}

// Only a jump leads to a handler in optimised code. So the method that catches, and its callers, get their
// bytecode frames back.
static int catch_in_innermost(Thread *thread, const Site *site)
{
    for (const SavedFrame *state = saved_top_frame(widen(site->state)); state != NULL;
         state = state->caller) {
        ExceptionHandler handler;
        int handler_pc = unwind_find_handler(thread, state->method, state->bci, &handler);
        if (handler_pc != NO_HANDLER) {
            deoptimize_frames(thread, widen(site->state), state);
            return handler_pc;
        }
        if (state->method->flags & ACC_SYNCHRONIZED)
            unwind_release_lock(thread, saved_frame_lock(state, thread->frame->innermost));
    }
    return NO_HANDLER;
}

int frames_unwind(Thread *thread)
{
    Frame *record = thread->frame;
    for (const Site *site = innermost_site(record);;) {
        Slot *frame = record->innermost;
        int handler_pc = catch_in_innermost(thread, site);
        if (handler_pc != NO_HANDLER || frame_is_outermost(record, frame))
            return handler_pc;
        site = site_of_caller(frame);
        frames_pop(record);
        call_abandon(thread, frame);
    }
}

// While a synchronized method takes or releases its lock, the state is only that of its callers.
static const SavedFrame *state_of_scope(const Code *code, const Site *site, uint32_t wanted)
{
    int depth = 0, missing = 1;
    for (uint32_t scope = site->scope; scope != 0; scope = code->scopes[scope].caller) {
        depth += scope > wanted;
        missing++;
    }
    const SavedFrame *state = saved_top_frame(widen(site->state));
    for (const SavedFrame *each = state; each != NULL; each = each->caller)
        missing--;
    for (int i = missing; i < depth && state != NULL; i++)
        state = state->caller;
    return depth >= missing ? state : NULL;
}

bool frames_read_local(const FrameWalk *walk, uint32_t slot, Slot *value)
{
    // Only while it makes an exception or is being left can a frame be seen with a dissolved object in use.
    const SavedFrame *first = widen(((const Site *)walk->site)->state);
    if (first != saved_top_frame(first))
        return false;
    const SavedFrame *state = state_of_scope(frame_code(walk->frame), walk->site, walk->scope);
    for (uint32_t i = 0; state != NULL && i < state->value_count; i++) {
        if (state->values[i].to == slot) {
            *value = *saved_value(&state->values[i], walk->frame);
            return true;
        }
    }
    return false;
}

Slot *frames_leave(Thread *thread)
{
    const Site *site = innermost_site(thread->frame);
    const SavedFrame *state = state_of_scope(frame_code(thread->frame->innermost), site, site->scope);
    return state != NULL ? deoptimize_frames(thread, widen(site->state), state) : NULL;
}
