// Run-time modules and packages.
#include "runtime/module.h"

#include "runtime/describe.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"

#include <string.h>

VM_STATE Module base_module;
static VM_STATE uint64_t last_module_id;

void module_start(Module *module, ClassLoader *loader)
{
    module->loader = loader;
    module->id = __atomic_add_fetch(&last_module_id, 1, __ATOMIC_RELAXED);
}

bool module_enlist(Module *module)
{
    lock_acquire(&module->loader->lock);
    Module *last = module->loader->unnamed_module;
    while (last->name != module->name && last->next != NULL)
        last = last->next;
    bool is_new = last->name != module->name;
    if (is_new)
        last->next = module;
    lock_release(&module->loader->lock);
    return is_new;
}

void module_set_object(Module *module, Ref object)
{
    module->object = object;
    root_set_add(&module->loader->roots, &module->object);
    OBJECT_FIELD(Narrow, object, jdk.module_target) = narrow(module);
    if (module != &base_module && module != bootstrap_loader.unnamed_module)
        return;
    // Only these two have classes before they have an object.
    for (Class *class = bootstrap_loader.last_defined; class != NULL; class = class->defined_before) {
        if (class_module(class) == module)
            object_set_ref(class->mirror, jdk.class_module, object);
    }
}

Module *module_of_object(Ref object)
{
    return widen(OBJECT_FIELD(Narrow, object, jdk.module_target));
}

Package *package_in(ClassLoader *loader, Symbol name, Module *module)
{
    Package *package = table_get(&loader->packages, name);
    if (package != NULL)
        return package;
    lock_acquire(&loader->lock);
    package = table_get(&loader->packages, name);
    if (package == NULL) {
        package = ARENA_NEW(&loader->arena, Package, 1);
        *package = (Package){.name = symbol_in(&loader->arena, name->text, name->length), .module = module};
        table_put(&loader->packages, &loader->arena, name, package);
    }
    lock_release(&loader->lock);
    return package;
}

static size_t package_name_length(Symbol class_name)
{
    const char *slash = memrchr(class_name->text, '/', class_name->length);
    return slash == NULL ? 0 : (size_t)(slash - class_name->text);
}

Symbol package_name_of(Arena *arena, Symbol class_name)
{
    return symbol_in(arena, class_name->text, package_name_length(class_name));
}

Package *package_for_class(const ClassLoader *loader, Symbol class_name)
{
    SCRATCH_ARENA(scratch);
    return table_get(&loader->packages, package_name_of(&scratch, class_name));
}

static const void *key_of(const Module *module)
{
    return (const void *)(uintptr_t)(module->id * 8);
}

static void add_to_set(Table *set, ClassLoader *owner, const Module *module)
{
    lock_acquire(&owner->lock);
    table_put(set, &owner->arena, key_of(module), set);
    lock_release(&owner->lock);
}

void module_add_reads(Module *reader, const Module *read)
{
    if (!module_reads(reader, read))
        add_to_set(&reader->reads, reader->loader, read);
}

void package_export_to(Package *package, const Module *module)
{
    if (!package_is_exported_to(package, module))
        add_to_set(&package->exported_to, package->module->loader, module);
}

bool module_reads(const Module *reader, const Module *read)
{
    return reader == read || reader->name == NULL || read == &base_module ||
           (read->name == NULL && reader->reads_all_unnamed) ||
           table_get(&reader->reads, key_of(read)) != NULL;
}

bool package_is_exported_to(const Package *package, const Module *module)
{
    const Module *owner = package->module;
    return owner == module || owner->name == NULL || owner->open || package->exported_to_all ||
           (module->name == NULL && package->exported_to_unnamed) ||
           table_get(&package->exported_to, key_of(module)) != NULL;
}
