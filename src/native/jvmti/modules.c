// Lets agents find modules and widen them. The JDK's own code makes each change, and tells the VM of it.
#include "loader/loader.h"
#include "native/jvmti/env.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"

// A named module is found through its packages.
static void add_modules(Thread *thread, const ClassLoader *loader, ObjectList *modules)
{
    size_t first = modules->count;
    if (loader->unnamed_module != NULL && loader->unnamed_module->object != 0)
        LIST_ADD(*modules) = jni_local(thread, loader->unnamed_module->object);
    const void *name;
    void *package;
    for (size_t position = 0; table_next(&loader->packages, &position, &name, &package);) {
        Ref module = ((const Package *)package)->module->object;
        size_t index = first;
        while (index < modules->count && jni_ref(modules->items[index]) != module)
            index++;
        if (index == modules->count && module != 0)
            LIST_ADD(*modules) = jni_local(thread, module);
    }
}

JVMTI_FUNCTION(GetAllModules, jint *count, jobject **result)
{
    NOT_NULL(count && result);
    JVMTI_ENTRY;
    STOP_WORLD;
    ObjectList modules = {0};
    for (const ClassLoader *loader = &bootstrap_loader; loader != NULL; loader = loader->next)
        add_modules(thread, loader, &modules);
    return jvmti_give_objects(modules, count, result);
}

JVMTI_FUNCTION(GetNamedModule, jobject loader, const char *package_name, jobject *result)
{
    NOT_NULL(package_name && result);
    JVMTI_ENTRY;
    REQUIRE(jni_ref(loader) == 0 || jvmti_is_instance(loader, jdk.loader_class), ILLEGAL_ARGUMENT);
    SCRATCH_ARENA(scratch);
    const Package *package =
        table_get(&loader_of_object(jni_ref(loader))->packages, symbol_of_in(&scratch, package_name));
    *result =
        package != NULL && package->module->name != NULL ? jni_local(thread, package->module->object) : NULL;
    return OK;
}

#define CHECK_MODULE(module)                                                                                 \
    NOT_NULL(module);                                                                                        \
    REQUIRE(jvmti_is_instance(module, jdk.module_class), INVALID_MODULE)

JVMTI_FUNCTION(IsModifiableModule, jobject module, jboolean *result)
{
    NOT_NULL(result);
    JVMTI_ENTRY;
    CHECK_MODULE(module);
    *result = true;
    return OK;
}

static jvmtiError outcome(const Thread *thread)
{
    REQUIRE(!exception_is(thread, "java/lang/IllegalArgumentException"), ILLEGAL_ARGUMENT);
    return thread->exception == 0 ? OK : JVMTI_ERROR_INTERNAL;
}

JVMTI_FUNCTION(AddModuleReads, jobject module, jobject other)
{
    JVMTI_ENTRY;
    CHECK_MODULE(module);
    CHECK_MODULE(other);
    call_static(thread, JDK_ADD_READS, NULL, jni_ref(module), jni_ref(other));
    return outcome(thread);
}

static jvmtiError share_package(const char *class_name, const char *name, const char *descriptor,
                                jobject module, const char *package_name, jobject other)
{
    NOT_NULL(package_name);
    JVMTI_ENTRY;
    CHECK_MODULE(module);
    CHECK_MODULE(other);
    Ref package = string_from_text(thread, package_name);
    if (package != 0)
        call_static(thread, class_name, name, descriptor, NULL, jni_ref(module), package, jni_ref(other));
    return outcome(thread);
}

JVMTI_FUNCTION(AddModuleExports, jobject module, const char *package_name, jobject other)
{
    return share_package(JDK_ADD_EXPORTS, module, package_name, other);
}

JVMTI_FUNCTION(AddModuleOpens, jobject module, const char *package_name, jobject other)
{
    return share_package(JDK_ADD_OPENS, module, package_name, other);
}

JVMTI_FUNCTION(AddModuleUses, jobject module, jclass service)
{
    JVMTI_ENTRY;
    CHECK_MODULE(module);
    TAKE_CLASS(service);
    call_static(thread, JDK_ADD_USES, NULL, jni_ref(module), class->mirror);
    return outcome(thread);
}

JVMTI_FUNCTION(AddModuleProvides, jobject module, jclass service, jclass provider)
{
    JVMTI_ENTRY;
    CHECK_MODULE(module);
    TAKE_CLASS(service);
    REQUIRE(jvmti_is_instance(provider, jdk.class_class), INVALID_CLASS);
    call_static(thread, JDK_ADD_PROVIDES, NULL, jni_ref(module), class->mirror, jni_ref(provider));
    return outcome(thread);
}
