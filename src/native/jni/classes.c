// JNI: finding classes and their members, and registering native methods.
#include "native/jni/env.h"

#include "loader/initialize.h"
#include "loader/loader.h"
#include "native/jni/bridge.h"
#include "native/native.h"
#include "native/reflect/reflection.h"
#include "runtime/agent_hooks.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/lookup.h"

static jclass local_mirror(Thread *thread, const Class *class)
{
    return class == NULL ? NULL : jni_local(thread, class->mirror);
}

static jclass define_class(JNIEnv *env UNUSED, const char *name, jobject loader, const jbyte *bytes,
                           jsize length)
{
    JNI_ENTRY;
    SCRATCH_ARENA(scratch);
    ClassDefinition definition = {.loader = loader_of_object(jni_ref(loader)),
                                  .name = name == NULL ? NULL : symbol_of_in(&scratch, name),
                                  .bytes = bytes,
                                  .length = length < 0 ? 0 : (size_t)length};
    return local_mirror(thread, loader_define(thread, &definition));
}

// An attached thread has no native method to take a loader from, and uses the system class loader.
static ClassLoader *current_loader(Thread *thread)
{
    if (jni_env.frame->loader != NULL)
        return jni_env.frame->loader;
    Slot loader;
    if (!call_static(thread, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;",
                     &loader))
        return NULL;
    return jni_env.frame->loader = loader_of_object(loader.ref);
}

static jclass find_class(JNIEnv *env UNUSED, const char *name)
{
    JNI_ENTRY;
    if (name == NULL) {
        throw_new(thread, "java/lang/NoClassDefFoundError", "No class name given");
        return NULL;
    }
    SCRATCH_ARENA(scratch);
    Symbol symbol = symbol_of_in(&scratch, name);
    // Many libraries pass a descriptor, and java lets them.
    if (symbol->length > 2 && name[0] == 'L' && name[symbol->length - 1] == ';')
        symbol = symbol_in(&scratch, name + 1, symbol->length - 2);
    ClassLoader *loader = current_loader(thread);
    Class *class = loader == NULL ? NULL : loader_load(thread, loader, symbol);
    return class != NULL && class_initialize(thread, class) ? local_mirror(thread, class) : NULL;
}

static jclass get_superclass(JNIEnv *env UNUSED, jclass mirror)
{
    JNI_ENTRY;
    const Class *class = jni_class(mirror);
    return class_is_interface(class) ? NULL : local_mirror(thread, class->super);
}

static jboolean is_assignable_from(JNIEnv *env UNUSED, jclass from, jclass to)
{
    JNI_ENTRY;
    return reflection_is_assignable(jni_class(from), jni_class(to));
}

static jobject get_module(JNIEnv *env UNUSED, jclass class)
{
    JNI_ENTRY;
    if (jni_ref(class) == 0) {
        throw_new(thread, "java/lang/NullPointerException", "class is null");
        return NULL;
    }
    return jni_local(thread, object_get_ref(jni_ref(class), jdk.class_module));
}

static jmethodID find_method(jclass mirror, const char *name, const char *descriptor, int static_flag)
{
    JNI_ENTRY;
    Class *class = jni_class(mirror);
    if (!class_initialize(thread, class))
        return NULL;
    SCRATCH_ARENA(scratch);
    Symbol symbol = name == NULL ? jdk.constructor_name : symbol_of_in(&scratch, name),
           type = symbol_of_in(&scratch, descriptor);
    Method *method = symbol->text[0] == '<' ? class_declared_method(class, symbol, type)
                                            : lookup_method(class, symbol, type);
    if (method != NULL && (method->flags & ACC_STATIC) == static_flag)
        return (jmethodID)method;
    throw_new(thread, "java/lang/NoSuchMethodError", "%s", symbol->text);
    return NULL;
}

static jmethodID get_method_id(JNIEnv *env UNUSED, jclass class, const char *name, const char *descriptor)
{
    return find_method(class, name, descriptor, 0);
}

static jmethodID get_static_method_id(JNIEnv *env UNUSED, jclass class, const char *name,
                                      const char *descriptor)
{
    return find_method(class, name, descriptor, ACC_STATIC);
}

static jfieldID find_field(jclass mirror, const char *name, const char *descriptor, int static_flag)
{
    JNI_ENTRY;
    if (!class_initialize(thread, jni_class(mirror)))
        return NULL;
    // A field of the other kind does not hide one further up.
    for (const Class *class = jni_class(mirror); class != NULL; class = class->super) {
        SCRATCH_ARENA(scratch);
        Field *field = lookup_field(class, symbol_of_in(&scratch, name), symbol_of_in(&scratch, descriptor));
        if (field != NULL && (field->flags & ACC_STATIC) == static_flag)
            return (jfieldID)field;
    }
    throw_new(thread, "java/lang/NoSuchFieldError", "%s", name);
    return NULL;
}

static jfieldID get_field_id(JNIEnv *env UNUSED, jclass class, const char *name, const char *descriptor)
{
    return find_field(class, name, descriptor, 0);
}

static jfieldID get_static_field_id(JNIEnv *env UNUSED, jclass class, const char *name,
                                    const char *descriptor)
{
    return find_field(class, name, descriptor, ACC_STATIC);
}

static jmethodID from_reflected_method(JNIEnv *env UNUSED, jobject executable)
{
    JNI_ENTRY;
    Method *method = reflection_method_of(jni_ref(executable));
    return class_initialize(thread, method->class) ? (jmethodID)method : NULL;
}

static jfieldID from_reflected_field(JNIEnv *env UNUSED, jobject object)
{
    JNI_ENTRY;
    Field *field = reflection_field_of(jni_ref(object));
    return class_initialize(thread, field->class) ? (jfieldID)field : NULL;
}

static jobject to_reflected_method(JNIEnv *env UNUSED, jclass class UNUSED, jmethodID id,
                                   jboolean is_static UNUSED)
{
    JNI_ENTRY;
    return jni_local(thread, reflection_new_executable(thread, (Method *)id));
}

static jobject to_reflected_field(JNIEnv *env UNUSED, jclass class UNUSED, jfieldID id,
                                  jboolean is_static UNUSED)
{
    JNI_ENTRY;
    return jni_local(thread, reflection_new_field(thread, (Field *)id));
}

static bool register_native(Thread *thread, const Class *class, const JNINativeMethod *entry)
{
    SCRATCH_ARENA(scratch);
    Symbol name = symbol_of_in(&scratch, entry->name);
    Symbol descriptor = symbol_of_in(&scratch, entry->signature);
    Method *method = lookup_method(class, name, descriptor);
    for (size_t i = 0; agent_hooks.native_name != NULL && i < class->method_count; i++) {
        Method *renamed = &class->methods[i];
        if (renamed->name != name && renamed->descriptor == descriptor && native_name_of(renamed) == name)
            method = renamed;
    }
    if (method == NULL || !(method->flags & ACC_NATIVE)) {
        return throw_new(thread, "java/lang/NoSuchMethodError", "Method '%s.%s%s' %s",
                         describe_class(&scratch, class), name->text, descriptor->text,
                         method == NULL ? "name or signature does not match" : "is not declared as native");
    }
    if (native_find_body(method) == NULL)
        jni_bridge_register(method, entry->fnPtr);
    return true;
}

static jint register_natives(JNIEnv *env UNUSED, jclass class, const JNINativeMethod *entries, jint count)
{
    JNI_ENTRY;
    for (jint i = 0; i < count; i++) {
        if (!register_native(thread, jni_class(class), &entries[i]))
            return JNI_ERR;
    }
    return JNI_OK;
}

static jint unregister_natives(JNIEnv *env UNUSED, jclass mirror)
{
    JNI_ENTRY;
    Class *class = jni_class(mirror);
    for (Method *method = class->methods; method < class->methods + class->method_count; method++) {
        if ((method->flags & ACC_NATIVE) && native_find_body(method) == NULL)
            jni_bridge_register(method, NULL);
    }
    return JNI_OK;
}

void jni_add_classes(JniTable *table)
{
    JniFunctions *functions = &table->functions;
    functions->DefineClass = define_class;
    functions->FindClass = find_class;
    functions->GetSuperclass = get_superclass;
    functions->IsAssignableFrom = is_assignable_from;
    functions->GetModule = get_module;
    functions->GetMethodID = get_method_id;
    functions->GetStaticMethodID = get_static_method_id;
    functions->GetFieldID = get_field_id;
    functions->GetStaticFieldID = get_static_field_id;
    functions->FromReflectedMethod = from_reflected_method;
    functions->FromReflectedField = from_reflected_field;
    functions->ToReflectedMethod = to_reflected_method;
    functions->ToReflectedField = to_reflected_field;
    functions->RegisterNatives = register_natives;
    functions->UnregisterNatives = unregister_natives;
}
