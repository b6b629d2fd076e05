// Resolution of fields and methods (JVMS 5.4.3.2 to 5.4.3.4), the linking checks of the instructions that use
// them, and selection (5.4.6). Once the class is resolved, a failure here repeats by itself, so none is kept.
#include "classfile/bytecode.h"
#include "loader/access.h"
#include "loader/constraint.h"
#include "loader/resolve.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/lookup.h"

#include <string.h>

// The same rules serve a thread that resolves a reference, and a peek at what it would get.
typedef struct {
    bool peeks;     // then nothing is loaded or thrown, and where that would be needed, the result is NULL
    Thread *thread; // otherwise
} Attempt;

#define BY_THREAD ((Attempt){.thread = thread})
#define PEEK ((Attempt){.peeks = true})

// Throws, unless this is a peek, and gives NULL. The arguments may use `scratch`.
#define FAIL(attempt, error, ...)                                                                            \
    ({                                                                                                       \
        SCRATCH_ARENA(scratch);                                                                              \
        if (!(attempt).peeks && (attempt).thread->exception == 0)                                            \
            throw_new((attempt).thread, "java/lang/" error, __VA_ARGS__);                                    \
        NULL;                                                                                                \
    })

static Class *named_class(Attempt attempt, Class *class, uint16_t index)
{
    uint16_t class_index = pool_operand(class->file, index, 0);
    return attempt.peeks ? peek_class(class, class_index) : resolve_class(attempt.thread, class, class_index);
}

static bool may_access(Attempt attempt, Class *user, const Class *named, Class *owner, uint16_t flags)
{
    return attempt.peeks ? access_peek_member(user, named, owner, flags)
                         : access_allows_member(attempt.thread, user, named, owner, flags);
}

static const char *describe_access(uint16_t flags)
{
    return flags & ACC_PRIVATE ? "private " : flags & ACC_PROTECTED ? "protected " : "";
}

static Field *find_field(Attempt attempt, const Class *named, Symbol name, Symbol descriptor)
{
    Field *field = lookup_field(named, name, descriptor);
    if (field != NULL)
        return field;
    if (jdk.class_version < JAVA_VERSION(21))
        return FAIL(attempt, "NoSuchFieldError", "%s", name->text);
    return FAIL(attempt, "NoSuchFieldError", "Class %s does not have member field '%s %s'",
                describe_class(&scratch, named), describe_type(&scratch, descriptor->text), name->text);
}

static Field *accessible_field(Attempt attempt, Class *class, uint16_t index)
{
    Field *field = resolved_entry(class, index);
    if (field != NULL)
        return field;
    const Class *named = named_class(attempt, class, index);
    if (named == NULL)
        return NULL;
    MemberRef member = pool_member(class->file, index);
    field = find_field(attempt, named, member.name, member.descriptor);
    if (field == NULL)
        return NULL;
    Class *owner = field->class;
    if (!may_access(attempt, class, named, owner, field->flags)) {
        return FAIL(attempt, "IllegalAccessError", "class %s tried to access %sfield %s.%s (%s)",
                    describe_class(&scratch, class), describe_access(field->flags),
                    describe_class(&scratch, owner), field->name->text,
                    describe_homes(&scratch, class, owner));
    }
    Symbol disputed = constraints_check(class->loader, owner->loader, field->descriptor, !attempt.peeks);
    if (disputed != NULL) {
        return FAIL(
            attempt, "LinkageError",
            "loader constraint violation: when resolving field \"%s\" of type %s, the class loader %s of the "
            "current class, %s, and the class loader %s for the field's defining %s, %s, have different "
            "Class "
            "objects for type %s (%s; %s)",
            field->name->text, describe_name(&scratch, disputed), describe_loader(&scratch, class->loader),
            describe_class(&scratch, class), describe_loader(&scratch, owner->loader), describe_kind(owner),
            describe_class(&scratch, owner), describe_name(&scratch, disputed),
            describe_home_and_parent(&scratch, class), describe_home_and_parent(&scratch, owner));
    }
    __atomic_store_n(&class->resolved[index], narrow(field), __ATOMIC_RELEASE);
    return field;
}

static Field *field_for(Attempt attempt, const Method *user, int opcode, uint16_t index)
{
    Field *field = accessible_field(attempt, user->class, index);
    if (field == NULL)
        return NULL;
    bool is_static = opcode == BC_getstatic || opcode == BC_putstatic;
    const char *kind = is_static ? "static" : "non-static";
    if (is_static != ((field->flags & ACC_STATIC) != 0)) {
        return FAIL(attempt, "IncompatibleClassChangeError", "Expected %s field %s.%s", kind,
                    describe_class(&scratch, named_class(attempt, user->class, index)), field->name->text);
    }
    if (!(field->flags & ACC_FINAL) || (opcode != BC_putfield && opcode != BC_putstatic))
        return field;
    if (field->class != class_current(user->class)) {
        return FAIL(attempt, "IllegalAccessError",
                    "Update to %s final field %s.%s attempted from a different class (%s) than the field's "
                    "declaring class",
                    kind, describe_class(&scratch, field->class), field->name->text,
                    describe_class(&scratch, user->class));
    }
    Symbol initializer = is_static ? jdk.initializer_name : jdk.constructor_name;
    if (user->name != initializer && user->class->file->major_version >= JAVA_VERSION(9)) {
        return FAIL(attempt, "IllegalAccessError",
                    "Update to %s final field %s.%s attempted from a different method (%s) than the "
                    "initializer method %s ",
                    kind, describe_class(&scratch, field->class), field->name->text, user->name->text,
                    initializer->text);
    }
    return field;
}

static Method *check_method_use(Attempt attempt, Class *class, const Class *named, Method *method)
{
    Class *owner = method->class;
    // JLS 10.7: an array's clone method is public.
    bool is_array_clone = named->component != NULL && strcmp(method->name->text, "clone") == 0;
    if (!is_array_clone && !may_access(attempt, class, named, owner, method->flags)) {
        return FAIL(attempt, "IllegalAccessError", "class %s tried to access %s%smethod '%s' (%s)",
                    describe_class(&scratch, class), method->flags & ACC_ABSTRACT ? "abstract " : "",
                    describe_access(method->flags), describe_method(&scratch, method),
                    describe_homes(&scratch, class, owner));
    }
    Symbol disputed = constraints_check(class->loader, owner->loader, method->descriptor, !attempt.peeks);
    if (disputed != NULL) {
        return FAIL(
            attempt, "LinkageError",
            "loader constraint violation: when resolving %smethod '%s' the class loader %s of the current "
            "class, %s, and the class loader %s for the method's defining class, %s, have different Class "
            "objects for the type %s used in the signature (%s; %s)",
            class_is_interface(named) ? "interface " : "",
            describe_signature(&scratch, named, method->name, method->descriptor),
            describe_loader(&scratch, class->loader), class->name->text,
            describe_loader(&scratch, owner->loader), owner->name->text, disputed->text,
            describe_home_and_parent(&scratch, class), describe_home_and_parent(&scratch, owner));
    }
    return method;
}

// java words this error one way for calls that dispatch, and another way for the rest.
static Method *wrong_kind_of_class(Attempt attempt, const Class *named, MemberRef member, bool dispatches)
{
    bool is_interface = class_is_interface(named);
    if (dispatches) {
        return FAIL(attempt, "IncompatibleClassChangeError", "Found %s %s, but %s was expected",
                    is_interface ? "interface" : "class", describe_class(&scratch, named),
                    is_interface ? "class" : "interface");
    }
    return FAIL(attempt, "IncompatibleClassChangeError", "Method '%s' must be %sMethodref constant",
                describe_signature(&scratch, named, member.name, member.descriptor),
                is_interface ? "Interface" : "");
}

static Method *resolve_called_method(Attempt attempt, Class *class, uint16_t index, bool dispatches)
{
    Method *method = resolved_entry(class, index);
    if (method != NULL)
        return method;
    const Class *named = named_class(attempt, class, index);
    if (named == NULL)
        return NULL;
    MemberRef member = pool_member(class->file, index);
    if (class_is_interface(named) != (pool_tag(class->file, index) == CONSTANT_InterfaceMethodref))
        return wrong_kind_of_class(attempt, named, member, dispatches);
    method = lookup_method(named, member.name, member.descriptor);
    if (method == NULL)
        return FAIL(attempt, "NoSuchMethodError", "'%s'",
                    describe_signature(&scratch, named, member.name, member.descriptor));
    if (member.name == jdk.constructor_name && method->class != named) {
        return FAIL(attempt, "NoSuchMethodError", "%s: method '%s' not found",
                    describe_class(&scratch, named),
                    describe_signature(&scratch, NULL, member.name, member.descriptor));
    }
    if (check_method_use(attempt, class, named, method) == NULL)
        return NULL;
    __atomic_store_n(&class->resolved[index], narrow(method), __ATOMIC_RELEASE);
    return method;
}

// NULL, with IncompatibleClassChangeError if that is because of conflicting defaults.
static Method *check_for_conflict(Attempt attempt, const Class *class, const Method *resolved)
{
    Method *conflict[2] = {NULL, NULL};
    lookup_default_method(class, resolved->name, resolved->descriptor, conflict);
    if (conflict[0] == NULL)
        return NULL;
    return FAIL(attempt, "IncompatibleClassChangeError", "Conflicting default methods: %s.%s %s.%s",
                conflict[0]->class->name->text, resolved->name->text, conflict[1]->class->name->text,
                resolved->name->text);
}

// JVMS 6.5, invokespecial: a call of a superclass's method searches from the direct superclass.
static Method *select_special(Attempt attempt, const Class *user, const Class *named, Method *resolved)
{
    if (resolved->name == jdk.constructor_name)
        return resolved;
    bool is_super_call = named != user && !class_is_interface(named) && class_is_subclass(user, named);
    const Class *start = is_super_call ? user->super : named;
    Method *selected =
        start == named ? resolved : lookup_instance_method(start, resolved->name, resolved->descriptor);
    if (selected != NULL && class_is_interface(selected->class) && selected->class != start) {
        selected = lookup_default_method(start, resolved->name, resolved->descriptor, NULL);
        if (selected == NULL)
            check_for_conflict(attempt, start, resolved);
    }
    if (selected == NULL || (selected->flags & ACC_ABSTRACT))
        return FAIL(attempt, "AbstractMethodError", "'%s'",
                    describe_signature(&scratch, named, resolved->name, resolved->descriptor));
    return selected;
}

// JVMS 6.5, invokeinterface: the receiver must implement the interface that the call names. Where the
// resolved method is another class's, or private, selecting it would not check that. So the call gets this in
// its place, which passes for an abstract method of the named interface. So does an invokespecial in an
// interface, whose receiver the verifier has taken on trust.
typedef struct {
    Method method;
    Method *resolved;
    bool is_special; // the receiver has no say in which method runs
} StandIn;

static bool is_stand_in(const Method *method)
{
    return method->info == NULL && class_is_interface(method->class);
}

static Method *stand_in_for(Class *named, Method *resolved, bool is_special)
{
    ClassLoader *loader = named->loader;
    const void *key = (const char *)resolved + is_special;
    StandIn *stand_in = table_get(&named->call_sites, key);
    if (stand_in == NULL) {
        stand_in = ARENA_NEW(&loader->arena, StandIn, 1);
        *stand_in = (StandIn){{.vtable_index = NOT_VIRTUAL,
                               .class = named,
                               .name = resolved->name,
                               .descriptor = resolved->descriptor,
                               .flags = ACC_PUBLIC | ACC_ABSTRACT,
                               .argument_slots = resolved->argument_slots},
                              resolved,
                              is_special};
        lock_acquire(&loader->lock);
        table_put(&named->call_sites, &loader->arena, key, stand_in);
        lock_release(&loader->lock);
    }
    return &stand_in->method;
}

static Method *method_for(Attempt attempt, const Method *user, int opcode, uint16_t index)
{
    Method *method = resolve_called_method(attempt, user->class, index,
                                           opcode == BC_invokevirtual || opcode == BC_invokeinterface);
    if (method == NULL)
        return NULL;
    if ((opcode == BC_invokestatic) != ((method->flags & ACC_STATIC) != 0)) {
        const char *expected = opcode == BC_invokestatic    ? "Expected static"
                               : opcode == BC_invokevirtual ? "Expecting non-static"
                                                            : "Expected instance not static";
        return FAIL(attempt, "IncompatibleClassChangeError", "%s method '%s'", expected,
                    describe_method(&scratch, method));
    }
    Class *named = named_class(attempt, user->class, index);
    if (opcode == BC_invokespecial) {
        method = select_special(attempt, user->class, named, method);
        bool is_checked = method != NULL && class_is_interface(user->class) && !user->class->trusted &&
                          method->name != jdk.constructor_name;
        return is_checked ? stand_in_for(class_current(user->class), method, true) : method;
    }
    // Object.getClass is too hot to dispatch.
    bool is_checked = opcode == BC_invokeinterface && !user->class->trusted && !(method->flags & ACC_FINAL) &&
                      (method->class != named || (method->flags & ACC_PRIVATE));
    return is_checked ? stand_in_for(named, method, false) : method;
}

static Method *no_implementation(Attempt attempt, const Class *receiver, const Method *resolved,
                                 const Method *selected)
{
    return FAIL(attempt, "AbstractMethodError",
                "Receiver class %s does not define or inherit an implementation of the resolved method "
                "'%s%s' of %s %s.%s",
                describe_class(&scratch, receiver), resolved->flags & ACC_ABSTRACT ? "abstract " : "",
                describe_signature(&scratch, NULL, resolved->name, resolved->descriptor),
                describe_kind(resolved->class), describe_class(&scratch, resolved->class),
                selected == NULL || selected == resolved
                    ? ""
                    : arena_format(&scratch, " Selected method is 'abstract %s'.",
                                   describe_method(&scratch, selected)));
}

static Method *selected_method(Attempt attempt, Class *receiver, Method *resolved)
{
    bool through_interface = class_is_interface(resolved->class);
    if (is_stand_in(resolved) && ((const StandIn *)resolved)->is_special) {
        return class_is_assignable(receiver, resolved->class)
                   ? ((const StandIn *)resolved)->resolved
                   : FAIL(attempt, "IllegalAccessError",
                          "Receiver class %s must be the current class or a subtype of interface %s",
                          describe_class(&scratch, receiver), describe_class(&scratch, resolved->class));
    }
    if (!class_is_assignable(receiver, resolved->class)) {
        return FAIL(attempt, "IncompatibleClassChangeError",
                    "Class %s does not implement the requested interface %s",
                    describe_class(&scratch, receiver), describe_class(&scratch, resolved->class));
    }
    if (is_stand_in(resolved))
        resolved = ((const StandIn *)resolved)->resolved;
    if (class_is_interface(receiver))
        return NULL; // only a peek can ask, since no object has such a class
    Method *selected = lookup_selected_method(receiver, resolved);
    if (selected == NULL)
        check_for_conflict(attempt, receiver, resolved);
    if (selected != NULL && through_interface && !(selected->flags & (ACC_PUBLIC | ACC_PRIVATE)))
        return FAIL(attempt, "IllegalAccessError", "'%s'",
                    describe_signature(&scratch, receiver, selected->name, selected->descriptor));
    if (selected == NULL || (selected->flags & ACC_ABSTRACT))
        return no_implementation(attempt, receiver, resolved, selected);
    return selected;
}

Field *resolve_field_named(Thread *thread, const Class *named, Symbol name, Symbol descriptor)
{
    return find_field(BY_THREAD, named, name, descriptor);
}

Field *resolve_field(Thread *thread, Class *class, uint16_t index)
{
    return accessible_field(BY_THREAD, class, index);
}

Field *resolve_field_for(Thread *thread, const Method *user, int opcode, uint16_t index)
{
    return field_for(BY_THREAD, user, opcode, index);
}

Field *peek_field_for(const Method *user, int opcode, uint16_t index)
{
    return field_for(PEEK, user, opcode, index);
}

Method *resolve_method(Thread *thread, Class *class, uint16_t index)
{
    return resolve_called_method(BY_THREAD, class, index, false);
}

Method *resolve_method_for(Thread *thread, const Method *user, int opcode, uint16_t index)
{
    return method_for(BY_THREAD, user, opcode, index);
}

Method *peek_method_for(const Method *user, int opcode, uint16_t index)
{
    return method_for(PEEK, user, opcode, index);
}

Method *select_method(Thread *thread, Class *receiver, Method *resolved)
{
    return selected_method(BY_THREAD, receiver, resolved);
}

Method *peek_selected_method(Class *receiver, Method *resolved)
{
    return selected_method(PEEK, receiver, resolved);
}
