// Writes the class of a java.lang.reflect.Proxy, as that class's specification describes it. Every annotation
// is a proxy, and from JDK 22 on the JDK's own writer loads some 200 classes to make the first.
#include "classfile/descriptor.h"
#include "intrinsics/call_sites/class_writer.h"
#include "intrinsics/intrinsic.h"
#include "loader/resolve.h"
#include "native/reflect/reflection.h"
#include "runtime/agent_hooks.h"
#include "runtime/box.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "runtime/lookup.h"
#include "util/c_string.h"

#define GENERATOR "java/lang/reflect/ProxyGenerator"
#define PROXY "java/lang/reflect/Proxy"
#define HANDLER "java/lang/reflect/InvocationHandler"
#define UNDECLARED "java/lang/reflect/UndeclaredThrowableException"
#define LOOKUP "java/lang/invoke/MethodHandles$Lookup"
#define REFUSAL "java/lang/IllegalAccessException"
#define METHOD "Ljava/lang/reflect/Method;"
#define CLASS "Ljava/lang/Class;"

// JDK 17 and 21 have no field of this name, so they keep their own writer, which is a light one.
LAYOUT(generator, GENERATOR, "Z", SAVE_GENERATED_FILES);

enum { MOST_METHODS = 200, MOST_STACK = 8 };

typedef struct {
    ClassWriter writer;
    Arena *arena;
    const Class *interface;
    const Method *methods[MOST_METHODS]; // those of Object come first
    uint16_t fields[MOST_METHODS];       // each holds the method as a java.lang.reflect.Method
    int count;
} Proxy;

// False if two methods differ at most in their results, since the JDK then has rules to apply.
static bool add_method(Proxy *proxy, const Method *method)
{
    size_t parameters_length =
        (size_t)(descriptor_return_type(method->descriptor) - method->descriptor->text);
    for (int i = 0; i < proxy->count; i++) {
        const Method *other = proxy->methods[i];
        if (other->name == method->name &&
            strncmp(other->descriptor->text, method->descriptor->text, parameters_length) == 0)
            return other->class == jdk.object_class && other->descriptor == method->descriptor;
    }
    if (proxy->count < MOST_METHODS)
        proxy->methods[proxy->count++] = method;
    return proxy->count < MOST_METHODS;
}

static bool find_methods(Thread *thread, Proxy *proxy)
{
    static const char *const of_object[][2] = {
        {"hashCode", "()I"}, {"equals", "(" OBJECT ")Z"}, {"toString", "()" STRING}};
    for (size_t i = 0; i < COUNT_OF(of_object); i++)
        add_method(proxy,
                   lookup_method(jdk.object_class, symbol_of(of_object[i][0]), symbol_of(of_object[i][1])));
    Slot all;
    if (!call_instance(thread, "java/lang/Class", "getMethods", "()[" METHOD, &all, proxy->interface->mirror))
        return false;
    for (int32_t i = 0; i < array_length(all.ref); i++) {
        const Method *method = reflection_method_of(ARRAY_ELEMENTS(Ref, all.ref)[i]);
        if (!(method->flags & ACC_STATIC) && !add_method(proxy, method))
            return false;
    }
    return true;
}

static const char *class_name_of(const Proxy *proxy, const char *type)
{
    return descriptor_class_name(proxy->arena, type)->text;
}

static void emit_arguments(Proxy *proxy, Symbol descriptor)
{
    ClassWriter *writer = &proxy->writer;
    if (descriptor_argument_count(descriptor) == 0) {
        emit(writer, BC_aconst_null);
        return;
    }
    emit_int(writer, descriptor_argument_count(descriptor));
    emit_with_class(writer, BC_anewarray, "java/lang/Object");
    int position = 0, slot = 1;
    for (const char *type = descriptor->text + 1; *type != ')'; type = descriptor_skip(type)) {
        emit(writer, BC_dup);
        emit_int(writer, position++);
        emit_load(writer, *type, slot);
        if (wrapper_class(*type) != NULL)
            emit_box(writer, *type);
        emit(writer, BC_aastore);
        slot += kind_slots(*type);
    }
}

// What the method may throw passes through, and anything else is wrapped.
static void emit_handlers(Thread *thread, ClassWriter *writer, const Method *method)
{
    size_t end = writer->code.length;
    const ClassFile *file = method->class->file;
    Attribute declared = attribute_find(file, method->info->attributes, ATTRIBUTE_Exceptions);
    for (uint32_t at = 2; at < declared.length; at += 2) {
        const Class *class = resolved_entry(method->class, read_u2(declared.bytes + at));
        writer->abandoned |=
            class == NULL || !class_is_subclass(class, call_class(thread, "java/lang/Throwable"));
        writer_declare_exception(writer, pool_class_name(file, read_u2(declared.bytes + at))->text);
        writer_catch(writer, end, pool_class_name(file, read_u2(declared.bytes + at))->text);
    }
    writer_catch(writer, end, "java/lang/Error");
    writer_catch(writer, end, "java/lang/RuntimeException");
    emit(writer, BC_athrow);
    writer_catch(writer, end, "java/lang/Throwable");
    emit_with_class(writer, BC_new, UNDECLARED);
    emit(writer, BC_dup_x1);
    emit(writer, BC_swap);
    emit_call(writer, BC_invokespecial, UNDECLARED, "<init>", "(Ljava/lang/Throwable;)V");
    emit(writer, BC_athrow);
}

static void write_method(Thread *thread, Proxy *proxy, int number, const Class *handler)
{
    ClassWriter *writer = &proxy->writer;
    const Method *method = proxy->methods[number];
    proxy->fields[number] = writer_add_field(writer, ACC_PRIVATE | ACC_STATIC | ACC_FINAL,
                                             arena_format(proxy->arena, "m%d", number), METHOD);
    emit_load(writer, 'L', 0);
    emit_with(writer, BC_getfield,
              writer_field_ref(writer, writer_class(writer, PROXY), "h", "L" HANDLER ";"));
    emit_load(writer, 'L', 0);
    emit_with(writer, BC_getstatic, proxy->fields[number]);
    emit_arguments(proxy, method->descriptor);
    emit_call_of(
        writer, BC_invokeinterface, handler,
        lookup_method(handler, symbol_of("invoke"), symbol_of("(" OBJECT METHOD "[" OBJECT ")" OBJECT)));
    const char *result = descriptor_return_type(method->descriptor);
    const Class *wrapper = wrapper_class(*result);
    if (*result != 'V')
        emit_with_class(writer, BC_checkcast,
                        wrapper != NULL ? wrapper->name->text : class_name_of(proxy, result));
    if (wrapper != NULL)
        emit_unbox(writer, wrapper->name->text, *result);
    emit_return(writer, *result);
    emit_handlers(thread, writer, method);
    writer_end_method(writer, ACC_PUBLIC | ACC_FINAL | (method->flags & ACC_VARARGS), method->name->text,
                      method->descriptor->text, MOST_STACK);
}

// By name, since the proxy may have no access to the class.
static void emit_class_named(Proxy *proxy, const char *name)
{
    ClassWriter *writer = &proxy->writer;
    emit_string(writer, text_replace(arena_format(proxy->arena, "%s", name), '/', '.'), strlen(name));
    emit_int(writer, false);
    emit_with(writer, BC_ldc_w, writer->this_class);
    emit_call(writer, BC_invokevirtual, "java/lang/Class", "getClassLoader", "()Ljava/lang/ClassLoader;");
    emit_call(writer, BC_invokestatic, "java/lang/Class", "forName",
              "(" STRING "ZLjava/lang/ClassLoader;)" CLASS);
}

// The JDK has made sure that the proxy's loader sees all these classes, so nothing here fails.
static void write_initializer(Proxy *proxy)
{
    ClassWriter *writer = &proxy->writer;
    for (int i = 0; i < proxy->count; i++) {
        const Method *method = proxy->methods[i];
        if (method->class == jdk.object_class)
            emit_with_class(writer, BC_ldc_w, "java/lang/Object");
        else
            emit_class_named(proxy, proxy->interface->name->text);
        emit_string(writer, method->name->text, method->name->length);
        emit_int(writer, descriptor_argument_count(method->descriptor));
        emit_with_class(writer, BC_anewarray, "java/lang/Class");
        int position = 0;
        for (const char *type = method->descriptor->text + 1; *type != ')'; type = descriptor_skip(type)) {
            emit(writer, BC_dup);
            emit_int(writer, position++);
            if (wrapper_class(*type) != NULL)
                emit_with(writer, BC_getstatic,
                          writer_field_ref(writer, writer_class(writer, wrapper_class(*type)->name->text),
                                           "TYPE", CLASS));
            else if (text_starts_with(type, OBJECT))
                emit_with_class(writer, BC_ldc_w, "java/lang/Object");
            else
                emit_class_named(proxy, class_name_of(proxy, type));
            emit(writer, BC_aastore);
        }
        emit_call(writer, BC_invokevirtual, "java/lang/Class", "getMethod", "(" STRING "[" CLASS ")" METHOD);
        emit_with(writer, BC_putstatic, proxy->fields[i]);
    }
    emit(writer, BC_return);
    writer_end_method(writer, ACC_STATIC, "<clinit>", "()V", MOST_STACK);
}

// Proxy asks for this lookup in order to call default methods. Nobody else may have it.
static void write_lookup_method(ClassWriter *writer)
{
    emit_load(writer, 'L', 0);
    emit_call(writer, BC_invokevirtual, LOOKUP, "lookupClass", "()" CLASS);
    emit_with_class(writer, BC_ldc_w, PROXY);
    size_t if_another_class = emit_jump(writer, BC_if_acmpne);
    emit_load(writer, 'L', 0);
    emit_call(writer, BC_invokevirtual, LOOKUP, "hasFullPrivilegeAccess", "()Z");
    size_t if_limited = emit_jump(writer, BC_ifeq);
    emit_call(writer, BC_invokestatic, "java/lang/invoke/MethodHandles", "lookup", "()L" LOOKUP ";");
    emit(writer, BC_areturn);
    writer_land(writer, if_another_class);
    writer_land(writer, if_limited);
    emit_with_class(writer, BC_new, REFUSAL);
    emit(writer, BC_dup);
    emit_load(writer, 'L', 0);
    emit_call(writer, BC_invokevirtual, LOOKUP, "toString", "()" STRING);
    emit_call(writer, BC_invokespecial, REFUSAL, "<init>", "(" STRING ")V");
    emit(writer, BC_athrow);
    writer_declare_exception(writer, REFUSAL);
    writer_end_method(writer, ACC_PRIVATE | ACC_STATIC, "proxyClassLookup", "(L" LOOKUP ";)L" LOOKUP ";",
                      MOST_STACK);
}

// (ClassLoader, String name, List<Class<?>> interfaces, int flags). It takes only proxies of one interface.
// An agent may want to add code to the class, and so must get one with stack maps.
static Slot generate(Thread *thread, Slot *args)
{
    Slot count, first;
    const Class *handler = call_class(thread, HANDLER);
    if (!generator_known() || OBJECT_FIELD(bool, generator.class->mirror, generator.SAVE_GENERATED_FILES) ||
        agent_hooks.define != NULL || args[2].ref == 0 || handler == NULL ||
        !call_instance(thread, "java/util/List", "size", "()I", &count, args[2].ref) || count.i != 1 ||
        !call_instance(thread, "java/util/List", "get", "(I)" OBJECT, &first, args[2].ref, 0))
        return native_decline(thread);
    SCRATCH_ARENA(scratch);
    Proxy proxy = {.arena = &scratch, .interface = class_of_mirror(first.ref)};
    if (!find_methods(thread, &proxy))
        return native_decline(thread);

    ClassWriter *writer = &proxy.writer;
    *writer = writer_begin_class(string_to_internal_name(&scratch, args[1].ref), PROXY);
    writer_add_interface(writer, proxy.interface);
    emit_load(writer, 'L', 0);
    emit_load(writer, 'L', 1);
    emit_call(writer, BC_invokespecial, PROXY, "<init>", "(L" HANDLER ";)V");
    emit(writer, BC_return);
    writer_end_method(writer, ACC_PUBLIC, "<init>", "(L" HANDLER ";)V", MOST_STACK);
    for (int i = 0; i < proxy.count; i++)
        write_method(thread, &proxy, i, handler);
    write_initializer(&proxy);
    write_lookup_method(writer);

    Buffer file =
        writer_finish(writer, (uint16_t)args[3].i, JAVA_VERSION(5)); // the last to need no stack maps
    Ref bytes = writer->abandoned ? 0 : array_new(thread, jdk.byte_array_class, (int32_t)file.length);
    if (bytes != 0)
        memcpy(ARRAY_ELEMENTS(char, bytes), file.bytes, file.length);
    buffer_free(&file);
    return bytes != 0 ? ref_result(bytes) : native_decline(thread);
}

NATIVES(proxy, GENERATOR,
        {"generateProxyClass", "(Ljava/lang/ClassLoader;" STRING "Ljava/util/List;I)[B",
         .override = generate});
