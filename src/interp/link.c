// Resolves what an instruction names, makes the instruction's linking checks, and remembers the result.
#include "interp/link.h"

#include "interp/body.h"
#include "interp/rules.h"
#include "loader/initialize.h"
#include "loader/invoke/call_site.h"
#include "loader/resolve.h"
#include "runtime/describe.h"
#include "runtime/exception.h"

static void remember(const Method *user, const Instruction *instruction, int opcode, Link link)
{
    Link *place = &user->body->links[instruction->index];
    Link known = link_read(place);
    // A race can lose a bit, which only sends that instruction here again.
    link.users =
        (known.target == link.target && known.kind == link.kind ? known.users : 0) | 1 << opcode % 16;
    __atomic_store(place, &link, __ATOMIC_RELEASE);
}

// JVMS 5.5: getstatic, putstatic, invokestatic and new initialise a class. Until that is over their links are
// not kept, because other threads must still stop at them and wait.
static bool initializes(Opcode opcode)
{
    return opcode == BC_getstatic || opcode == BC_putstatic || opcode == BC_invokestatic || opcode == BC_new;
}

static Link keep(const Method *user, const Instruction *instruction, const Class *owner, Link link)
{
    if (!initializes(instruction->opcode) || class_is_initialized(owner))
        remember(user, instruction, instruction->opcode, link);
    return link;
}

static Link keep_field(const Method *user, const Instruction *access, const Field *field)
{
    Link link = {field->flags & ACC_STATIC ? narrow(field) : field->offset, .kind = field_access(field)};
    // Whether a final field may be written depends on the method, and a link serves the whole class.
    if (!(field->flags & ACC_FINAL) || access->opcode == BC_getfield || access->opcode == BC_getstatic)
        return keep(user, access, field->class, link);
    if (access->opcode == BC_putfield)
        remember(user, access, PUTFIELD_IN_CONSTRUCTOR, link);
    return link;
}

static Link keep_method(const Method *user, const Instruction *invoke, const Method *method)
{
    Link link = {narrow(method), .kind = method->flags & ACC_ABSTRACT ? LINK_ABSTRACT : LINK_ORDINARY,
                 .argument_slots = method->argument_slots};
    if (invoke->opcode != BC_invokespecial && method->vtable_index != NOT_VIRTUAL)
        link = (Link){method->vtable_index, .kind = LINK_VTABLE, .argument_slots = method->argument_slots};
    return keep(user, invoke, method->class, link);
}

static Link keep_class(const Method *user, const Instruction *use, const Class *class)
{
    return keep(user, use, class, (Link){narrow(class), .kind = LINK_CLASS});
}

static bool may_use(Thread *thread, const Instruction *instruction, Class *owner)
{
    return !initializes(instruction->opcode) || class_is_usable(owner, thread) ||
           class_initialize(thread, owner);
}

static Link link_field(Thread *thread, const Method *user, const Instruction *access)
{
    const Field *field = resolve_field_for(thread, user, access->opcode, access->index);
    return field != NULL && may_use(thread, access, field->class) ? keep_field(user, access, field)
                                                                  : (Link){0};
}

bool invoke_has_call_site(const Method *user, int opcode, uint16_t index)
{
    if (opcode != BC_invokevirtual && opcode != BC_invokestatic)
        return opcode == BC_invokedynamic;
    // JVMS 2.9.3: a method that is signature polymorphic is native, which spares most calls a look at the
    // names.
    const Method *resolved = resolved_entry(user->class, index);
    if (resolved != NULL && !(resolved->flags & ACC_NATIVE))
        return false;
    MemberRef member = pool_member(user->class->file, index);
    return call_site_is_polymorphic(member.class_name, member.name);
}

static Link link_call(Thread *thread, const Method *user, const Instruction *invoke)
{
    if (invoke_has_call_site(user, invoke->opcode, invoke->index)) {
        int slots =
            pool_stack_effect(user->class->file, invoke->index).slots + (invoke->opcode == BC_invokevirtual);
        Link link = {.kind = LINK_CALL_SITE, .argument_slots = slots};
        remember(user, invoke, invoke->opcode, link);
        return link;
    }
    const Method *method = resolve_method_for(thread, user, invoke->opcode, invoke->index);
    return method != NULL && may_use(thread, invoke, method->class) ? keep_method(user, invoke, method)
                                                                    : (Link){0};
}

static Link link_class(Thread *thread, const Method *user, const Instruction *use)
{
    Class *class = resolve_class(thread, user->class, use->index);
    if (class != NULL && use->opcode == BC_new && !class_can_be_instantiated(class)) {
        SCRATCH_ARENA(scratch);
        throw_new(thread, "java/lang/InstantiationError", "%s", describe_class(&scratch, class));
        return (Link){0};
    }
    return class != NULL && may_use(thread, use, class) ? keep_class(user, use, class) : (Link){0};
}

static Link link_constant(Thread *thread, const Method *user, const Instruction *ldc)
{
    Class *class = user->class;
    ConstantTag tag = pool_tag(class->file, ldc->index);
    if (tag == CONSTANT_Class)
        return link_class(thread, user, ldc);
    const Slot *value;
    if (tag >= CONSTANT_Integer && tag <= CONSTANT_Double) {
        Slot number = {.j = (int64_t)pool_number_bits(class->file, ldc->index)};
        value = arena_copy(&class->loader->arena, &number, sizeof number);
        // Both forms of ldc may name the number, and neither must make another copy.
        remember(user, ldc, BC_ldc, (Link){.target = narrow(value)});
        remember(user, ldc, BC_ldc_w, (Link){.target = narrow(value)});
    } else {
        value = resolve_constant(thread, class, ldc->index);
    }
    return value != NULL ? keep(user, ldc, class, (Link){.target = narrow(value)}) : (Link){0};
}

static bool accesses_field(Opcode opcode)
{
    return opcode >= BC_getstatic && opcode <= BC_putfield;
}

Link link_instruction(Thread *thread)
{
    const Method *user =
        &(Method[]){*thread->frame->method}[0]; // an agent may give the method new code meanwhile
    Instruction instruction = bytecode_decode(user->body->code, frame_bci(thread->frame));
    if (accesses_field(instruction.opcode))
        return link_field(thread, user, &instruction);
    if (bytecode_is_invoke(instruction.opcode))
        return link_call(thread, user, &instruction);
    return instruction.general == BC_ldc ? link_constant(thread, user, &instruction)
                                         : link_class(thread, user, &instruction);
}

static void link_instruction_ahead(Method *user, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    if (accesses_field(opcode)) {
        const Field *field = peek_field_for(user, opcode, instruction->index);
        if (field != NULL)
            keep_field(user, instruction, field);
    } else if (bytecode_is_invoke(opcode) && !invoke_has_call_site(user, opcode, instruction->index)) {
        const Method *method = peek_method_for(user, opcode, instruction->index);
        if (method != NULL)
            keep_method(user, instruction, method);
    } else if (opcode == BC_new || opcode == BC_anewarray || opcode == BC_checkcast ||
               opcode == BC_instanceof) {
        const Class *class = peek_class(user->class, instruction->index);
        if (class != NULL && (opcode != BC_new || class_can_be_instantiated(class)))
            keep_class(user, instruction, class);
    }
}

void link_ahead(Method *method)
{
    const CodeAttribute *code = method->info->code;
    for (uint32_t bci = 0; bci < code->length;) {
        Instruction instruction = bytecode_decode(code->bytes, bci);
        link_instruction_ahead(method, &instruction);
        bci += instruction.length;
    }
}
