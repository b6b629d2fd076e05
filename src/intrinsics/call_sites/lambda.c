// Links lambdas and method references as LambdaMetafactory does: to a hidden class that holds the captured
// values, and forwards the interface's method to the implementation.
#include "intrinsics/call_sites/linkers.h"

#include "intrinsics/call_sites/class_writer.h"
#include "loader/loader.h"
#include "loader/resolve.h"
#include "native/native.h"
#include "runtime/box.h"
#include "runtime/describe.h"
#include "runtime/lookup.h"
#include "util/c_string.h"

#include <string.h>

enum { FLAG_SERIALIZABLE = 1, FLAG_MARKERS = 2, FLAG_BRIDGES = 4 };
enum { MAX_INTERFACES = 8, MAX_DESCRIPTORS = 8 };

typedef struct {
    const DynamicSite *site;
    Signature factory; // the captured values, and the interface
    Signature dynamic; // the interface's method, with its type variables filled in
    Symbol dynamic_descriptor;
    Symbol descriptors[MAX_DESCRIPTORS]; // the interface's method, erased, and then its bridges
    int descriptor_count;
    Class *interfaces[MAX_INTERFACES];
    int interface_count;
    bool serializable;

    ReferenceKind kind;
    Class *named; // the class through which the implementation was named
    Method *method;
    Signature implementation; // with the receiver first, and a constructor's class as the result
    uint16_t fields[COUNT_OF(((Signature *)NULL)->parameters)];
} Lambda;

static char letter_of(const Class *type)
{
    return type->primitive != 0 ? type->primitive : 'L';
}

static bool is_subtype(const Class *from, const Class *to)
{
    return from == to || (from->primitive == 0 && to->primitive == 0 && class_is_assignable(from, to));
}

static bool widens(char from, char to)
{
    return widen_value(from, to, &(Slot){0});
}

// The table of adaptations in LambdaMetafactory's specification. A result may also take a cast.
static bool is_adaptable(const Class *from, const Class *to, bool may_cast)
{
    if (from->primitive == 'V' || to->primitive == 'V')
        return to->primitive == 'V';
    if (from->primitive != 0 && to->primitive != 0)
        return widens(from->primitive, to->primitive);
    if (from->primitive != 0)
        return is_subtype(wrapper_class(from->primitive), to);
    if (to->primitive != 0)
        return wrapped_type(from) != 0 ? widens(wrapped_type(from), to->primitive) : may_cast;
    return may_cast || is_subtype(from, to);
}

// Takes only a method that a nestmate can call directly.
static bool find_implementation(Thread *thread, Lambda *lambda, uint16_t index)
{
    Class *user = lambda->site->user;
    MethodHandleRef handle = pool_method_handle(user->file, index);
    if (handle.kind < REF_invokeVirtual)
        return false;
    Class *named = resolve_class(thread, user, pool_member(user->file, handle.member_index).class_index);
    Method *method = named == NULL ? NULL : resolve_method(thread, user, handle.member_index);
    if (method == NULL || named->file == NULL || method_is_signature_polymorphic(method) ||
        (handle.kind == REF_invokeStatic) != ((method->flags & ACC_STATIC) != 0) ||
        ((method->flags & ACC_PROTECTED) && method->class->package != user->package) ||
        (handle.kind == REF_invokeSpecial &&
         !(named == user && method->class == user && (method->flags & ACC_PRIVATE))) ||
        (handle.kind == REF_newInvokeSpecial && (method->class != named || (named->flags & ACC_ABSTRACT))))
        return false;

    Signature *signature = &lambda->implementation;
    if (!call_site_load_signature(thread, user, method->descriptor, signature))
        return false;
    if (handle.kind == REF_newInvokeSpecial) {
        signature->result = named;
    } else if (handle.kind != REF_invokeStatic) {
        memmove(signature->parameters + 1, signature->parameters, signature->count++ * sizeof(Class *));
        signature->parameters[0] = named;
    }
    lambda->kind = handle.kind;
    lambda->named = named;
    lambda->method = method;
    return true;
}

static bool types_agree(const Lambda *lambda)
{
    const Signature *factory = &lambda->factory, *dynamic = &lambda->dynamic,
                    *actual = &lambda->implementation;
    if (actual->count != factory->count + dynamic->count)
        return false;
    bool has_receiver = lambda->kind != REF_invokeStatic && lambda->kind != REF_newInvokeSpecial;
    for (int i = 0; i < actual->count; i++) {
        bool captured = i < factory->count;
        const Class *given = captured ? factory->parameters[i] : dynamic->parameters[i - factory->count];
        const Class *wanted = actual->parameters[i];
        if (!(i == 0 && has_receiver ? is_subtype(given, wanted)
              : captured             ? given == wanted
                                     : is_adaptable(given, wanted, false)))
            return false;
    }
    return is_adaptable(actual->result, dynamic->result, true);
}

static bool is_erasure_of(const Signature *erased, const Signature *dynamic)
{
    bool agrees = erased->count == dynamic->count && is_subtype(dynamic->result, erased->result);
    for (int i = 0; agrees && i < erased->count; i++)
        agrees = is_subtype(dynamic->parameters[i], erased->parameters[i]);
    return agrees;
}

static void emit_widening(ClassWriter *writer, char from, char to)
{
    from = descriptor_kind(&from);
    if (from == descriptor_kind(&to))
        return;
    if (from == 'I')
        emit(writer, to == 'J' ? BC_i2l : to == 'F' ? BC_i2f : BC_i2d);
    else
        emit(writer, from == 'F' ? BC_f2d : to == 'F' ? BC_l2f : BC_l2d);
}

// `from` is adaptable to `to`.
static void emit_conversion(ClassWriter *writer, const Class *from, const Class *to)
{
    if (from == to || to->primitive == 'V')
        return;
    if (from->primitive != 0 && to->primitive != 0) {
        emit_widening(writer, from->primitive, to->primitive);
    } else if (from->primitive != 0) {
        emit_box(writer, from->primitive);
    } else if (to->primitive == 0) {
        if (!is_subtype(from, to))
            emit_with_class(writer, BC_checkcast, to->name->text);
    } else if (wrapped_type(from) != 0) {
        emit_unbox(writer, from->name->text, wrapped_type(from));
        emit_widening(writer, wrapped_type(from), to->primitive);
    } else {
        bool is_number = to->primitive != 'Z' && to->primitive != 'C';
        const char *wrapper = is_number ? "java/lang/Number" : wrapper_class(to->primitive)->name->text;
        emit_with_class(writer, BC_checkcast, wrapper);
        emit_unbox(writer, wrapper, to->primitive);
    }
}

static void emit_captured(ClassWriter *writer, const Lambda *lambda, int position)
{
    emit(writer, BC_aload_0);
    emit_with(writer, BC_getfield, lambda->fields[position]);
}

static void write_forwarder(ClassWriter *writer, const Lambda *lambda, int position, const Signature *erased)
{
    Opcode call = class_is_interface(lambda->named) ? BC_invokeinterface : BC_invokevirtual;
    if (lambda->kind == REF_invokeStatic) {
        call = BC_invokestatic;
    } else if (lambda->kind == REF_newInvokeSpecial) {
        call = BC_invokespecial;
        emit_with_class(writer, BC_new, lambda->named->name->text);
        emit(writer, BC_dup);
    }
    for (int i = 0; i < lambda->factory.count; i++)
        emit_captured(writer, lambda, i);
    for (int i = 0, slot = 1; i < erased->count; i++) {
        const Class *dynamic = lambda->dynamic.parameters[i];
        emit_load(writer, letter_of(dynamic), slot);
        slot += kind_slots(letter_of(dynamic));
        emit_conversion(writer, erased->parameters[i], dynamic);
        emit_conversion(writer, dynamic, lambda->implementation.parameters[lambda->factory.count + i]);
    }
    emit_call_of(writer, call, lambda->named, lambda->method);
    emit_conversion(writer, lambda->implementation.result, erased->result);
    emit_return(writer, letter_of(erased->result));
    writer_end_method(writer, position == 0 ? ACC_PUBLIC : ACC_PUBLIC | ACC_BRIDGE, lambda->site->name->text,
                      lambda->descriptors[position]->text, lambda->method->argument_slots + 2);
}

static void emit_symbol(ClassWriter *writer, Symbol symbol)
{
    emit_string(writer, symbol->text, symbol->length);
}

// writeReplace describes the lambda as the user's $deserializeLambda$ expects it.
static void write_serializer(ClassWriter *writer, const Lambda *lambda)
{
    const char *serialized = "java/lang/invoke/SerializedLambda";
    const Class *owner = member_name_declaring_class(lambda->named, lambda->method);
    ReferenceKind kind = lambda->kind;
    if (kind == REF_invokeInterface && !class_is_interface(owner))
        kind = REF_invokeVirtual;
    emit_with_class(writer, BC_new, serialized);
    emit(writer, BC_dup);
    emit_with_class(writer, BC_ldc_w, lambda->site->user->name->text);
    emit_symbol(writer, lambda->factory.result->name);
    emit_symbol(writer, lambda->site->name);
    emit_symbol(writer, lambda->descriptors[0]);
    emit_int(writer, kind);
    emit_symbol(writer, owner->name);
    emit_symbol(writer, lambda->method->name);
    emit_symbol(writer, lambda->method->descriptor);
    emit_symbol(writer, lambda->dynamic_descriptor);
    emit_int(writer, lambda->factory.count);
    emit_with_class(writer, BC_anewarray, "java/lang/Object");
    for (int i = 0; i < lambda->factory.count; i++) {
        emit(writer, BC_dup);
        emit_int(writer, i);
        emit_captured(writer, lambda, i);
        if (lambda->factory.parameters[i]->primitive != 0)
            emit_box(writer, lambda->factory.parameters[i]->primitive);
        emit(writer, BC_aastore);
    }
    emit_call(writer, BC_invokespecial, serialized, "<init>",
              "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;ILjava/lang/String;"
              "Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V");
    emit(writer, BC_areturn);
    writer_end_method(writer, ACC_PRIVATE | ACC_FINAL, "writeReplace", "()Ljava/lang/Object;", 16);
}

static void write_constructor(ClassWriter *writer, Lambda *lambda, Arena *scratch, const char *descriptor)
{
    emit(writer, BC_aload_0);
    emit_call(writer, BC_invokespecial, "java/lang/Object", "<init>", "()V");
    const char *type = descriptor + 1;
    for (int i = 0, slot = 1; *type != ')'; i++, slot += kind_slots(*type), type = descriptor_skip(type)) {
        lambda->fields[i] =
            writer_add_field(writer, ACC_PRIVATE | ACC_FINAL, arena_format(scratch, "arg$%d", i + 1),
                             arena_format(scratch, "%.*s", (int)(descriptor_skip(type) - type), type));
        emit(writer, BC_aload_0);
        emit_load(writer, *type, slot);
        emit_with(writer, BC_putfield, lambda->fields[i]);
    }
    emit(writer, BC_return);
    writer_end_method(writer, ACC_PRIVATE, "<init>", descriptor, 3);
}

// The site's target. A lambda that captures nothing has one instance, which is the appendix.
static void write_factory(ClassWriter *writer, const Lambda *lambda, const char *constructor)
{
    const char *descriptor = "(Ljava/lang/Object;)Ljava/lang/Object;";
    int slot = 0;
    if (lambda->factory.count == 0) {
        emit(writer, BC_aload_0);
    } else {
        descriptor = lambda->site->descriptor->text;
        emit_with_class(writer, BC_new, writer->name->text);
        emit(writer, BC_dup);
        for (const char *type = descriptor + 1; *type != ')';
             slot += kind_slots(*type), type = descriptor_skip(type))
            emit_load(writer, *type, slot);
        emit_call(writer, BC_invokespecial, writer->name->text, "<init>", constructor);
    }
    emit(writer, BC_areturn);
    writer_end_method(writer, ACC_PRIVATE | ACC_STATIC, "get$Lambda", descriptor, slot + 2);
}

static Method *make_class(Thread *thread, Lambda *lambda, Handle appendix)
{
    static VM_STATE int lambda_count;
    SCRATCH_ARENA(scratch);
    const DynamicSite *site = lambda->site;
    // JDK 17 numbers the classes.
    ClassWriter writer =
        writer_begin(site->user, jdk.class_version >= JAVA_VERSION(21)
                                     ? "$$Lambda"
                                     : arena_format(&scratch, "$$Lambda$%d",
                                                    __atomic_add_fetch(&lambda_count, 1, __ATOMIC_RELAXED)));
    for (int i = 0; i < lambda->interface_count; i++)
        writer_add_interface(&writer, lambda->interfaces[i]);
    int length = (int)(descriptor_return_type(site->descriptor) - site->descriptor->text);
    const char *constructor = arena_format(&scratch, "%.*sV", length, site->descriptor->text);
    write_constructor(&writer, lambda, &scratch, constructor);
    for (int i = 0; i < lambda->descriptor_count && !writer.abandoned; i++) {
        Signature erased;
        if (call_site_load_signature(thread, site->user, lambda->descriptors[i], &erased) &&
            is_erasure_of(&erased, &lambda->dynamic))
            write_forwarder(&writer, lambda, i, &erased);
        else
            writer.abandoned = true;
    }
    if (lambda->serializable)
        write_serializer(&writer, lambda);
    write_factory(&writer, lambda, constructor);

    Method *factory;
    Class *class = writer_define(thread, &writer, &factory);
    if (class != NULL && lambda->factory.count == 0)
        *appendix = object_new(thread, class);
    return class != NULL && thread->exception == 0 ? factory : NULL;
}

static bool add_interface(Lambda *lambda, Class *interface)
{
    for (int i = 0; i < lambda->interface_count; i++)
        if (lambda->interfaces[i] == interface)
            return true;
    if (interface == NULL || !class_is_interface(interface) || lambda->interface_count == MAX_INTERFACES)
        return false;
    lambda->interfaces[lambda->interface_count++] = interface;
    return true;
}

static bool add_descriptor(Lambda *lambda, size_t position)
{
    Symbol descriptor = pool_method_type(lambda->site->user->file,
                                         site_argument(lambda->site, position, CONSTANT_MethodType));
    for (int i = 0; i < lambda->descriptor_count; i++)
        if (lambda->descriptors[i] == descriptor)
            return false;
    if (descriptor == NULL || lambda->descriptor_count == MAX_DESCRIPTORS)
        return false;
    lambda->descriptors[lambda->descriptor_count++] = descriptor;
    return true;
}

static bool inherits_serializable(const Lambda *lambda)
{
    for (int i = 0; i < lambda->interface_count; i++)
        if (class_is_assignable(lambda->interfaces[i], jdk.serializable_class))
            return true;
    return false;
}

// The JDK's own code must make the class for a user who asks to have it dumped, or made in another way.
static bool factory_is_configured(void)
{
    for (size_t i = 0; i < native_options.properties.count; i++) {
        const char *property = native_options.properties.items[i];
        if (text_starts_with(property, "jdk.internal.lambda.") ||
            text_starts_with(property, "jdk.invoke.LambdaMetafactory."))
            return true;
    }
    return false;
}

// The three static arguments that both bootstrap methods start with. The class that is written names the
// user, so that must have a name.
static bool read_request(Thread *thread, const DynamicSite *site, Lambda *lambda)
{
    lambda->site = site;
    lambda->descriptor_count = lambda->interface_count = 0;
    lambda->serializable = false;
    lambda->dynamic_descriptor =
        pool_method_type(site->user->file, site_argument(site, 2, CONSTANT_MethodType));
    return !factory_is_configured() && !site->user->hidden && site->name->text[0] != '<' &&
           lambda->dynamic_descriptor != NULL && add_descriptor(lambda, 0) &&
           call_site_load_signature(thread, site->user, site->descriptor, &lambda->factory) &&
           add_interface(lambda, lambda->factory.result) &&
           find_implementation(thread, lambda, site_argument(site, 1, CONSTANT_MethodHandle)) &&
           call_site_load_signature(thread, site->user, lambda->dynamic_descriptor, &lambda->dynamic) &&
           types_agree(lambda);
}

Method *call_site_link_lambda(Thread *thread, const DynamicSite *site, Handle appendix)
{
    Lambda lambda;
    if (site->bootstrap.argument_count != 3 || !read_request(thread, site, &lambda) ||
        inherits_serializable(&lambda))
        return NULL;
    return make_class(thread, &lambda, appendix);
}

// Negative if the next static argument is not an int.
static int32_t next_int(const DynamicSite *site, size_t *position)
{
    uint16_t index = site_argument(site, (*position)++, CONSTANT_Integer);
    return index == 0 ? -1 : pool_int(site->user->file, index);
}

Method *call_site_link_flagged_lambda(Thread *thread, const DynamicSite *site, Handle appendix)
{
    Lambda lambda;
    size_t position = 3;
    int32_t flags = next_int(site, &position);
    if (flags < 0 || !read_request(thread, site, &lambda))
        return NULL;
    int32_t markers = (flags & FLAG_MARKERS) ? next_int(site, &position) : 0;
    for (int32_t i = 0; i < markers; i++) {
        uint16_t index = site_argument(site, position++, CONSTANT_Class);
        if (index == 0 || !add_interface(&lambda, resolve_class(thread, site->user, index)))
            return NULL;
    }
    int32_t bridges = (flags & FLAG_BRIDGES) ? next_int(site, &position) : 0;
    for (int32_t i = 0; i < bridges; i++)
        if (!add_descriptor(&lambda, position++))
            return NULL;
    if (markers < 0 || bridges < 0 || position != site->bootstrap.argument_count)
        return NULL;
    lambda.serializable = flags & FLAG_SERIALIZABLE;
    if (inherits_serializable(&lambda)
            ? !lambda.serializable
            : lambda.serializable && !add_interface(&lambda, jdk.serializable_class))
        return NULL;
    return make_class(thread, &lambda, appendix);
}
