// The rules for field access and calls (JVMS 4.10.1.9), with those for constructors and protected members.
#include "loader/verify/method.h"

// JVMS 4.10.1.8: a subclass in another package may use a protected member only on its own kind of object.
static bool check_protected(Verifier *verifier, MemberRef member, Type object)
{
    TypeSystem *types = verifier->types;
    if (type_equals(object, types->this_type) || !type_is_protected_elsewhere(types, member))
        return true;
    // An array's clone is public.
    if (object.dimensions > 0 && narrow(member.class_name) == types->object_type.name &&
        strcmp(member.name->text, "clone") == 0)
        return true;
    // Anything passes for an interface, but an Object is not let through on that ground.
    if (!type_equals(object, types->object_type) && type_is_assignable(types, object, types->this_type))
        return true;
    verify_fail(verifier, RULE_PROTECTED_ACCESS, "%s is protected, and belongs to another package",
                member.name->text);
    return verify_contrast(verifier, verify_describe_type(verifier, types->this_type),
                           verify_describe_type(verifier, object));
}

bool verify_field_access(Verifier *verifier, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    MemberRef field = pool_member(verifier->file, instruction->index);
    Type type = type_signature(verifier->types, field.descriptor)->result;
    Type owner = type_of_entry(verifier->types, field.class_index);
    bool put = opcode == BC_putstatic || opcode == BC_putfield;
    if (put && !verify_pop(verifier, type, "the value", NULL))
        return false;
    if (opcode == BC_getfield || opcode == BC_putfield) {
        // A constructor may set its class's own fields before it calls super().
        const Stack *top = verifier->frame.stack;
        bool early = put && top != NULL && top->type.base == TYPE_UNINITIALIZED_THIS &&
                     type_equals(owner, verifier->types->this_type) &&
                     verify_find_member(verifier->file, field.name, field.descriptor) != NULL;
        Type object = {0};
        if (!verify_pop(verifier, early ? top->type : owner, "the object", &object) ||
            !check_protected(verifier, field, object))
            return false;
    }
    return put || verify_push(verifier, type);
}

static bool construct(Verifier *verifier, MemberRef constructor)
{
    const ClassFile *file = verifier->file;
    Type object = {0};
    if (!verify_pop(verifier, type_simple(TYPE_TOP), "the object to construct", &object))
        return false;
    if (!type_is_uninitialized(object)) {
        verify_fail(verifier, RULE_BAD_CONSTRUCTOR,
                    "the receiver is not an object that awaits its constructor");
        return verify_contrast(verifier, "the result of new", verify_describe_type(verifier, object));
    }
    bool own = object.base == TYPE_UNINITIALIZED_THIS;
    uint16_t made = own ? file->this_class : read_u2(verifier->code->bytes + object.pc + 1);
    // A stack map may speak of a `new` further on, whose operand has not been checked yet.
    Type constructed = pool_tag(file, made) == CONSTANT_Class ? type_of_entry(verifier->types, made) : object;
    Type owner = type_of_entry(verifier->types, constructor.class_index);
    if (!type_equals(owner, constructed) && !(own && constructor.class_name == file->super_name)) {
        verify_fail(verifier, RULE_BAD_CONSTRUCTOR, "the constructor is of another class than the object");
        if (own)
            verify_advise(verifier, "Call a constructor of this class or of its direct superclass.");
        return verify_contrast(verifier, verify_describe_type(verifier, owner),
                               verify_describe_type(verifier, object));
    }
    if (!own && !check_protected(verifier, constructor, constructed))
        return false;
    frame_replace_uninitialized(&verifier->space, &verifier->frame, object, constructed);
    verifier->frame.this_uninitialized &= !own;
    // A handler must do for both states of the object, so it can use neither.
    return verify_reach_handlers(verifier, own);
}

static bool is_direct_supertype(const ClassFile *file, Symbol name)
{
    for (size_t i = 0; i < file->interface_count; i++) {
        if (pool_class_name(file, class_file_interface(file, i)) == name)
            return true;
    }
    return name == file->super_name;
}

// JVMS 4.9.2: invokespecial names this class, a superclass or a direct superinterface.
static bool check_special_callee(Verifier *verifier, const Instruction *instruction, MemberRef method)
{
    const ClassFile *file = verifier->file;
    TypeSystem *types = verifier->types;
    Type owner = type_of_entry(types, method.class_index);
    if (type_equals(owner, types->this_type) || type_find_superclass(types, method.class_name) != NULL ||
        verify_missing_ancestor(types->class) != NULL)
        return true;
    if (!verifier->types->inferring && (is_direct_supertype(file, method.class_name) ||
                                        (type_is_assignable(types, types->this_type, owner) &&
                                         pool_tag(file, instruction->index) == CONSTANT_Methodref)))
        return true;
    return verify_fail(verifier, RULE_BAD_SPECIAL_CALL,
                       "%s is not this class, a superclass or a direct superinterface",
                       verify_describe_type(verifier, owner));
}

static bool pop_arguments(Verifier *verifier, const TypeSignature *signature)
{
    for (uint32_t i = signature->argument_count; i > 0; i--) {
        if (!verify_pop(verifier, signature->arguments[i - 1], "", NULL)) {
            Fault *fault = &verifier->fault;
            fault->cause = arena_format(&verifier->space.arena, "argument %u%s", i, fault->cause);
            return false;
        }
    }
    return true;
}

bool verify_invocation(Verifier *verifier, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    MemberRef method = pool_member(verifier->file, instruction->index);
    const TypeSignature *signature =
        type_signature(verifier->types, pool_descriptor(verifier->file, instruction->index));
    bool constructor = opcode == BC_invokespecial && method.name->text[0] == '<';
    if (opcode == BC_invokespecial && !constructor && !check_special_callee(verifier, instruction, method))
        return false;
    if (!pop_arguments(verifier, signature))
        return false;
    if (constructor)
        return construct(verifier, method);
    if (opcode != BC_invokestatic && opcode != BC_invokedynamic) {
        Type needed = opcode == BC_invokespecial ? verifier->types->this_type
                                                 : type_of_entry(verifier->types, method.class_index);
        Type receiver = {0};
        if (!verify_pop(verifier, needed, "the receiver", &receiver) ||
            (opcode == BC_invokevirtual && !check_protected(verifier, method, receiver)))
            return false;
    }
    return signature->result.base == 'V' || verify_push(verifier, signature->result);
}
