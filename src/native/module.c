// java.lang.Module: the JDK tells the VM of modules, and of what they read and export.
#include "loader/loader.h"
#include "native/native.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"

#include <string.h>

static Symbol optional_symbol(ClassLoader *loader, Ref string)
{
    return string != 0 ? string_to_symbol(&loader->arena, string) : NULL;
}

static ClassLoader *loader_of_module(Ref object)
{
    return loader_of_object(object_get_ref(object, jdk.module_loader));
}

static Module *module_of(Ref object)
{
    ClassLoader *loader = loader_of_module(object);
    Module *module = module_of_object(object);
    return module != NULL ? module : loader->unnamed_module;
}

static bool check_package(Thread *thread, const ClassLoader *loader, Symbol module_name, Symbol name)
{
    SCRATCH_ARENA(scratch);
    if (!loader->privileged && (strcmp(name->text, "java") == 0 || strncmp(name->text, "java/", 5) == 0))
        return throw_new(thread, "java/lang/IllegalArgumentException",
                         "Class loader (instance of): %s tried to define prohibited package name: %s",
                         describe_loader(&scratch, loader), describe_name(&scratch, name));
    const Package *known = table_get(&loader->packages, name);
    if (known == NULL)
        return true;
    if (known->module->name == NULL)
        return throw_new(
            thread, "java/lang/IllegalStateException",
            "Package %s for module %s is already in the unnamed module defined to the class loader",
            name->text, module_name->text);
    return throw_new(thread, "java/lang/IllegalStateException",
                     "Package %s for module %s is already in another module, %s, defined to the class loader",
                     name->text, module_name->text, known->module->name->text);
}

// (Module, boolean open, String version, String location, Object[] packages)
static Slot define_module(Thread *thread, Slot *args)
{
    ClassLoader *loader = loader_of_module(args[0].ref);
    Symbol name = string_to_symbol(&loader->arena, object_get_ref(args[0].ref, jdk.module_name));
    bool is_base = loader == &bootstrap_loader && name == base_module.name;
    SCRATCH_ARENA(scratch);
    size_t count = args[4].ref != 0 ? (size_t)array_length(args[4].ref) : 0;
    Symbol *packages = ARENA_NEW(&scratch, Symbol, count + 1);
    for (size_t i = 0; i < count; i++) {
        packages[i] = string_to_internal_name(&scratch, ARRAY_ELEMENTS(Ref, args[4].ref)[i]);
        if (!is_base && !check_package(thread, loader, name, packages[i]))
            return NO_RESULT;
    }
    Module *module = is_base ? &base_module : ARENA_NEW(&loader->arena, Module, 1);
    if (!is_base)
        module_start(module, loader);
    module->name = name;
    if (!module_enlist(module))
        return THROWN(
            throw_new(thread, "java/lang/IllegalStateException", "Module %s is already defined", name->text));
    module->open = args[1].i;
    module->version = optional_symbol(loader, args[2].ref);
    module->location = optional_symbol(loader, args[3].ref);
    for (size_t i = 0; i < count; i++)
        package_in(loader, packages[i], module);
    module_set_object(module, args[0].ref);
    return NO_RESULT;
}

static Slot add_reads(Thread *thread UNUSED, Slot *args)
{
    if (args[1].ref == 0)
        module_of(args[0].ref)->reads_all_unnamed = true;
    else
        module_add_reads(module_of(args[0].ref), module_of(args[1].ref));
    return NO_RESULT;
}

// `args` are a module and the name of a package. NULL if there is nothing to export, or it has thrown.
static Package *package_to_export(Thread *thread, const Slot *args)
{
    const Module *module = module_of(args[0].ref);
    if (module->name == NULL)
        return NULL;
    SCRATCH_ARENA(scratch);
    Symbol name = string_to_internal_name(&scratch, args[1].ref);
    Package *package = table_get(&module->loader->packages, name);
    if (package != NULL && package->module == module)
        return package;
    throw_new(thread, "java/lang/IllegalArgumentException", "Package %s not found in from_module %s",
              name->text, module->name->text);
    return NULL;
}

static Slot add_exports(Thread *thread, Slot *args)
{
    Package *package = package_to_export(thread, args);
    if (package != NULL)
        package_export_to(package, module_of(args[2].ref));
    return NO_RESULT;
}

static Slot add_exports_to_all(Thread *thread, Slot *args)
{
    Package *package = package_to_export(thread, args);
    if (package != NULL)
        package->exported_to_all = true;
    return NO_RESULT;
}

static Slot add_exports_to_unnamed(Thread *thread, Slot *args)
{
    Package *package = package_to_export(thread, args);
    if (package != NULL)
        package->exported_to_unnamed = true;
    return NO_RESULT;
}

// clang-format off
NATIVES(module, "java/lang/Module",
        {"defineModule0", NULL, .function = define_module},
        {"addReads0", NULL, .function = add_reads},
        {"addExports0", NULL, .function = add_exports},
        {"addExportsToAll0", NULL, .function = add_exports_to_all},
        {"addExportsToAllUnnamed0", NULL, .function = add_exports_to_unnamed});
// clang-format on
