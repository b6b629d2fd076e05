// Resolves what an instruction names, and patches its operation.
#include "optimizer/lazy.h"

#include "classfile/bytecode.h"
#include "classfile/descriptor.h"
#include "loader/initialize.h"
#include "loader/resolve.h"
#include "optimizer/build/binding.h"
#include "optimizer/graph.h"
#include "optimizer/run/execute.h"
#include "runtime/describe.h"
#include "runtime/exception.h"

typedef struct {
    Binding binding;
    unsigned immediate_count; // how many of the binding's to write
    char constant_kind;       // of the first input, if that is a constant
    Slot constant;
    Class *initialized; // the class that had to be initialised, if any
} Completion;

static bool complete_ldc(Thread *thread, Class *user, uint16_t index, Completion *completion)
{
    completion->constant_kind = pool_loadable_kind(user->file, index);
    completion->binding.operation = operation_for_kind(OP_move_i, completion->constant_kind);
    if (pool_tag(user->file, index) == CONSTANT_Class) {
        const Class *class = resolve_class(thread, user, index);
        completion->constant.ref = class == NULL ? 0 : class->mirror;
        return class != NULL;
    }
    const Slot *value = resolve_constant(thread, user, index);
    if (value != NULL)
        completion->constant = *value;
    return value != NULL;
}

static bool initialize(Thread *thread, Class *class, Completion *completion)
{
    completion->initialized = class;
    return class_initialize(thread, class);
}

static bool complete_field(Thread *thread, const Method *user, const Instruction *access,
                           Completion *completion)
{
    const Field *field = resolve_field_for(thread, user, access->opcode, access->index);
    if (field == NULL)
        return false;
    completion->binding = bind_field(field, access->opcode == BC_putstatic || access->opcode == BC_putfield);
    if (field->flags & ACC_STATIC) {
        if (!initialize(thread, field->class, completion))
            return false;
        completion->constant_kind = 'A';
        completion->constant.ref = field->class->mirror;
    }
    return true;
}

static bool complete_call(Thread *thread, Method *user, const Instruction *invoke, Completion *completion)
{
    if (invoke_has_call_site(user, invoke->opcode, invoke->index)) {
        const CallSite *site = call_site_link(thread, user, (int)invoke->pc);
        completion->binding = bind_call_site(site, invoke->opcode);
        return site != NULL;
    }
    const Method *method = resolve_method_for(thread, user, invoke->opcode, invoke->index);
    if (method == NULL)
        return false;
    completion->binding = bind_call(method, invoke->opcode);
    return invoke->opcode != BC_invokestatic || initialize(thread, method->class, completion);
}

static bool complete_class_use(Thread *thread, Class *user, const Instruction *use, Completion *completion)
{
    Class *class = resolve_class(thread, user, use->index);
    if (class == NULL)
        return false;
    if (use->opcode == BC_new) {
        SCRATCH_ARENA(scratch);
        if (class->flags & (ACC_ABSTRACT | ACC_INTERFACE))
            return throw_new(thread, "java/lang/InstantiationError", "%s", describe_class(&scratch, class));
        if (!initialize(thread, class, completion))
            return false;
    }
    completion->binding = bind_class(class, use->opcode);
    completion->immediate_count = use->opcode == BC_multianewarray ? 1 : 2;
    return true;
}

static bool complete(Thread *thread, Method *user, const Instruction *instruction, Completion *completion)
{
    Opcode opcode = instruction->general;
    if (opcode == BC_ldc)
        return complete_ldc(thread, user->class, instruction->index, completion);
    completion->immediate_count = 1;
    if (opcode >= BC_getstatic && opcode <= BC_putfield)
        return complete_field(thread, user, instruction, completion);
    if (bytecode_is_invoke(opcode))
        return complete_call(thread, user, instruction, completion);
    return complete_class_use(thread, user->class, instruction, completion);
}

// A reference becomes a root once, and from then on only the collector writes it.
static void write_constant(ClassLoader *loader, uint32_t *words, char kind, Slot value)
{
    if (kind != 'A')
        words[0] = value.ref;
    else if (value.ref != 0 && __sync_bool_compare_and_swap(&words[0], 0, value.ref))
        root_set_add(&loader->roots, words);
    if (kind_slots(kind) == 2)
        words[1] = (uint64_t)value.j >> 32;
}

Narrow resolve_operation(Thread *thread)
{
    uint32_t *words = thread->pc;
    FrameWalk walk = frame_walk(thread);
    frame_walk_next(&walk);
    Instruction instruction = bytecode_decode(walk.method->info->code->bytes, walk.bci);

    // JVMS 6.5: checkcast and instanceof resolve their class only for an object that is not null.
    bool tests_type = instruction.opcode == BC_checkcast || instruction.opcode == BC_instanceof;
    if (tests_type && walk.frame[words[1] / sizeof(Slot)].ref == 0)
        return plain_handler(instruction.opcode == BC_checkcast ? OP_cast_class : OP_is_class, FROM_SLOT);

    Completion completion = {0};
    if (!complete(thread, walk.method, &instruction, &completion))
        return 0;
    if (completion.constant_kind != '\0')
        write_constant(((Method *)widen(walk.code->scopes[0].method))->class->loader, words + 1,
                       completion.constant_kind, completion.constant);
    uint32_t *immediates = words + 1 + operation_info[completion.binding.operation].input_count;
    if (completion.immediate_count > 0)
        immediates[0] = completion.binding.x;
    if (completion.immediate_count > 1)
        immediates[1] = completion.binding.y;
    Narrow handler = plain_handler(completion.binding.operation,
                                   completion.constant_kind != '\0' ? FROM_CONSTANT : FROM_SLOT);
    // While a class is being initialised, other threads must still stop here and wait for it.
    if (completion.initialized == NULL || class_is_initialized(completion.initialized))
        __atomic_store_n(words, handler, __ATOMIC_RELEASE);
    return handler;
}
