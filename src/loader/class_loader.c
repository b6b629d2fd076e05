// Making class loaders, and freeing the dead ones (JLS 12.7).
#include "loader/class_loader.h"

#include "loader/constraint.h"
#include "loader/loader.h"
#include "runtime/jdk/jdk.h"

VM_STATE ClassLoader *platform_loader;
VM_STATE ClassLoader *application_loader;
static VM_STATE uint64_t unloaded_count;

static Lock list_lock;
static Lock creation_lock = {.rank = RANK_OUTER};

static void add_unnamed_module(ClassLoader *loader)
{
    loader->unnamed_module = ARENA_NEW(&loader->arena, Module, 1);
    module_start(loader->unnamed_module, loader);
}

void class_loader_create_bootstrap(void)
{
    ClassLoader *loader = &bootstrap_loader;
    loader->roots = (RootSet){.arena = &loader->arena, .permanent = true};
    loader->definer = loader;
    loader->privileged = true;
    add_unnamed_module(loader);
    module_start(&base_module, loader);
    base_module.name = symbol_of("java.base");
}

// Once for each collection that unloads, however many loaders die in it.
static void forget_dispatch_caches(void)
{
    static uint64_t done_for = UINT64_MAX;
    uint64_t collection = heap_usage().full_count;
    if (done_for == collection)
        return;
    done_for = collection;
    for (ClassLoader *loader = &bootstrap_loader; loader != NULL; loader = loader->next) {
        for (Class *class = loader->last_defined; class != NULL; class = class->defined_before) {
            if (class->dispatch_cache != 0)
                class->dispatch_cache = 0;
        }
    }
}

void class_loader_discard(ClassLoader *loader)
{
    Arena arena = loader->arena; // the loader itself lies in it
    arena_release(&arena);
}

static void unload(RootSet *roots)
{
    ClassLoader *loader = loader_of_roots(roots);
    forget_dispatch_caches();
    constraints_forget_loader(loader);
    for (const Class *class = loader->last_defined; class != NULL; class = class->defined_before)
        unloaded_count += class->file != NULL;
    loader->previous->next = loader->next;
    if (loader->next != NULL)
        loader->next->previous = loader->previous;
    class_loader_discard(loader);
}

uint64_t loader_unloaded_count(void)
{
    return unloaded_count;
}

static ClassLoader *new_loader(ClassLoader *parent)
{
    Arena arena = {.is_mortal = true};
    ClassLoader *loader = ARENA_NEW(&arena, ClassLoader, 1);
    loader->arena = arena;
    loader->roots = (RootSet){.arena = &loader->arena, .died = unload};
    loader->parent = parent;
    loader->definer = loader;
    return loader;
}

void class_loader_enlist(ClassLoader *loader, Ref object)
{
    loader->object = object;
    root_set_add(&loader->roots, &loader->object);
    lock_acquire(&list_lock);
    loader->previous = &bootstrap_loader;
    loader->next = bootstrap_loader.next;
    if (loader->next != NULL)
        loader->next->previous = loader;
    bootstrap_loader.next = loader;
    lock_release(&list_lock);
}

ClassLoader *class_loader_for_hidden_class(ClassLoader *definer)
{
    ClassLoader *loader = new_loader(definer);
    loader->definer = definer;
    loader->privileged = definer->privileged;
    return loader;
}

static ClassLoader *create_loader(Ref object, ClassLoader *parent)
{
    ClassLoader *loader = new_loader(parent);
    if (platform_loader == NULL && object_class(object) == jdk.platform_loader_class)
        platform_loader = loader;
    if (application_loader == NULL && object_class(object) == jdk.application_loader_class)
        application_loader = loader;
    loader->privileged = loader == platform_loader;
    loader->roots.permanent = loader == platform_loader || loader == application_loader;
    loader->arena.is_mortal = !loader->roots.permanent;
    loader->makes_accessors = object_class(object) == jdk.accessor_loader_class;
    class_loader_enlist(loader, object);
    add_unnamed_module(loader);
    Ref module = object_get_ref(object, jdk.loader_unnamed_module);
    if (module != 0)
        module_set_object(loader->unnamed_module, module);
    return loader;
}

static ClassLoader *known_loader(Ref object)
{
    if (object == 0)
        return &bootstrap_loader;
    RootSet *roots =
        widen(__atomic_load_n(&OBJECT_FIELD(Narrow, object, jdk.loader_roots), __ATOMIC_ACQUIRE));
    return roots == NULL ? NULL : loader_of_roots(roots);
}

ClassLoader *loader_of_object(Ref object)
{
    // Its ancestors come first, the eldest first.
    while (known_loader(object) == NULL) {
        lock_acquire(&creation_lock);
        Ref eldest = object;
        while (eldest != 0 && known_loader(object_get_ref(eldest, jdk.loader_parent)) == NULL)
            eldest = object_get_ref(eldest, jdk.loader_parent);
        if (known_loader(eldest) == NULL) {
            ClassLoader *loader =
                create_loader(eldest, known_loader(object_get_ref(eldest, jdk.loader_parent)));
            __atomic_store_n(&OBJECT_FIELD(Narrow, eldest, jdk.loader_roots), narrow(&loader->roots),
                             __ATOMIC_RELEASE);
        }
        lock_release(&creation_lock);
    }
    return known_loader(object);
}
