// Chooses the linker for an invokedynamic instruction by its bootstrap method.
#include "intrinsics/call_sites/linkers.h"

#include "loader/resolve.h"
#include "runtime/exception.h"

#include <string.h>

#define LOOKUP_AND_NAME "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;"
#define METHOD_TYPE "Ljava/lang/invoke/MethodType;"
#define METHOD_HANDLE "Ljava/lang/invoke/MethodHandle;"
#define GIVES_CALL_SITE ")Ljava/lang/invoke/CallSite;"
#define WITH_VARARGS "[Ljava/lang/Object;" GIVES_CALL_SITE

static const struct {
    const char *class_name, *name, *descriptor;
    SiteLinker *link;
} linkers[] = {
    {"java/lang/invoke/LambdaMetafactory", "metafactory",
     LOOKUP_AND_NAME METHOD_TYPE METHOD_TYPE METHOD_HANDLE METHOD_TYPE GIVES_CALL_SITE,
     call_site_link_lambda},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory", LOOKUP_AND_NAME METHOD_TYPE WITH_VARARGS,
     call_site_link_flagged_lambda},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
     LOOKUP_AND_NAME METHOD_TYPE "Ljava/lang/String;" WITH_VARARGS, call_site_link_concat},
    {"java/lang/runtime/ObjectMethods", "bootstrap",
     LOOKUP_AND_NAME "Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;[" METHOD_HANDLE
                     ")Ljava/lang/Object;",
     call_site_link_record_method},
    {"java/lang/runtime/SwitchBootstraps", "typeSwitch", LOOKUP_AND_NAME METHOD_TYPE WITH_VARARGS,
     call_site_link_type_switch},
    {"java/lang/runtime/SwitchBootstraps", "enumSwitch", LOOKUP_AND_NAME METHOD_TYPE WITH_VARARGS,
     call_site_link_enum_switch},
};

// A loader of the program's own may log the bootstrap method's class, or withhold it.
static bool sees_jdk_class(Thread *thread, Class *user, uint16_t index)
{
    if (user->loader->roots.permanent)
        return true;
    const Class *class = resolve_class(thread, user, index);
    return class != NULL && class->loader == &bootstrap_loader;
}

static SiteLinker *linker_for(Thread *thread, const DynamicSite *site)
{
    MethodHandleRef handle = pool_method_handle(site->user->file, site->bootstrap.method_handle_index);
    MemberRef method = pool_member(site->user->file, handle.member_index);
    if (handle.kind != REF_invokeStatic ||
        pool_tag(site->user->file, handle.member_index) != CONSTANT_Methodref)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(linkers); i++)
        if (strcmp(method.name->text, linkers[i].name) == 0 &&
            strcmp(method.class_name->text, linkers[i].class_name) == 0 &&
            strcmp(method.descriptor->text, linkers[i].descriptor) == 0)
            return sees_jdk_class(thread, site->user, method.class_index) ? linkers[i].link : NULL;
    return NULL;
}

static Method *link_in_c(Thread *thread, Class *user, uint16_t index, Handle appendix)
{
    DynamicRef entry = pool_dynamic(user->file, index);
    DynamicSite site = {user, entry.name, entry.descriptor,
                        class_file_bootstrap_method(user->file, entry.bootstrap_index)};
    SiteLinker *link = linker_for(thread, &site);
    Method *target = link == NULL ? NULL : link(thread, &site, appendix);
    if (exception_is(thread, "java/lang/LinkageError"))
        exception_take(thread);
    return target;
}

// Being linked into the program is all that it takes to switch this part on.
CallSiteHook *call_site_hook = link_in_c;
