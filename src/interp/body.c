// Gets a method ready for its first call.
#include "interp/body.h"

#include "classfile/descriptor.h"
#include "interp/interpreter.h"
#include "runtime/call.h"
#include "runtime/observer.h"
#include "runtime/second_tier.h"

#include <string.h>

bool interpreter_skips_intrinsics;

// Threads may race to make something that never changes afterwards. The first one's stands.
#define PUBLISH(place, made) (__sync_bool_compare_and_swap(&(place), NULL, made), (place))

static Link *links_of(Class *class)
{
    Link *links = __atomic_load_n(&class->links, __ATOMIC_ACQUIRE);
    return links != NULL
               ? links
               : PUBLISH(class->links, ARENA_NEW(&class->loader->arena, Link, class->file->pool_count));
}

// JVMS 4.9.1: only old class files can have subroutines. A byte that looks like a jsr may be an operand.
static bool may_have_subroutines(const Method *method)
{
    const CodeAttribute *code = method->info->code;
    return method->class->file->major_version < JAVA_VERSION(7) &&
           (memchr(code->bytes, BC_jsr, code->length) != NULL ||
            memchr(code->bytes, BC_jsr_w, code->length) != NULL);
}

// The collector will want the flow analysis, at a moment when nothing can be thrown. So a method on which
// the analysis might give up is analysed now. Its work is less than 64 times this product.
static void check_complexity(Method *method, MethodBody *body)
{
    const CodeAttribute *code = method->info->code;
    double work = (double)code->length * body->frame_slots * body->frame_slots * (code->handler_count + 1);
    if (!may_have_subroutines(method) && (work < (1 << 27) || method->class->trusted))
        return;
    Arena scratch = {.scratch = true};
    const Flow *flow = flow_analyze(&scratch, method->class->file, method->info);
    body->too_complex = flow == NULL;
    if (flow != NULL && flow->subroutine_count > 1)
        body->flow = flow_analyze(&method->class->loader->arena, method->class->file, method->info);
    arena_release(&scratch);
}

// Decides what a call of the method runs.
static void choose_way_in(const Method *method, MethodBody *body)
{
    body->watched = observer_watches(method);
    body->patience = second_tier.first_patience;
    body->runs_native = (method->flags & ACC_NATIVE) || method->native != NULL;
    body->intrinsic = body->watched || interpreter_skips_intrinsics ? NULL : method->intrinsic;
    body->has_prelude =
        body->code == NULL || body->too_complex || body->runs_native || body->intrinsic != NULL;
}

MethodBody *body_prepare(Thread *thread, Method *method)
{
    if (method_body(method) != NULL)
        return method->body;
    const CodeAttribute *code = method->info != NULL ? method->info->code : NULL;
    if (method->info != NULL && method->native == NULL)
        runtime_hooks.bind_native(thread, method);
    MethodBody *body = ARENA_NEW(&method->class->loader->arena, MethodBody, 1);
    body->result_type = *descriptor_return_type(method->descriptor);
    method->result_slots = kind_slots(body->result_type);
    if (code != NULL) {
        body->code = code->bytes;
        body->links = links_of(method->class);
        body->max_locals = code->max_locals;
        body->frame_slots = code->max_locals + code->max_stack;
        check_complexity(method, body);
    }
    choose_way_in(method, body);
    return PUBLISH(method->body, body);
}

static bool decline(UNUSED Thread *thread, UNUSED Slot *arguments)
{
    return false;
}

void body_rebind(Thread *thread, Method *method)
{
    if (!(method->flags & ACC_NATIVE)) {
        method->native = NULL;
        method->intrinsic = method->intrinsic != NULL ? decline : NULL; // optimised code may still try it
        runtime_hooks.bind_native(thread, method);
    }
    if (method->body != NULL)
        choose_way_in(method, method->body);
}

// A method that is never to be optimised gets all the patience there is.
static bool renews_patience(MethodBody *body)
{
    bool stays_here = second_tier.note_call == NULL || body->watched;
    if (stays_here)
        body->patience = INT32_MAX;
    return stays_here;
}

void body_note_call(Method *method)
{
    if (!renews_patience(method->body))
        second_tier.note_call(method);
}

bool body_note_loop(Thread *thread)
{
    return !renews_patience(thread->frame->method->body) && second_tier.note_loop(thread);
}

void interpreter_prepare_ahead(Thread *thread, Method *method)
{
    if (body_prepare(thread, method)->code != NULL)
        link_ahead(method);
}
