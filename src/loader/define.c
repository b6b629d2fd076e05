// Deriving a class from a class file (JVMS 5.3.5).
#include "loader/access.h"
#include "loader/class_loader.h"
#include "loader/constraint.h"
#include "loader/direct.h"
#include "loader/loader.h"
#include "loader/members.h"
#include "loader/shortcuts.h"
#include "loader/supertypes.h"
#include "runtime/agent_hooks.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/mirror.h"
#include "runtime/observer.h"
#include "runtime/threads/collection.h"

#include <stdio.h>
#include <string.h>

// About how much memory a class takes for each byte of its file, its translated code included.
enum { MEMORY_PER_FILE_BYTE = 6 };

static VM_STATE uint64_t loaded_count;

struct LoaderSteps loader_steps = {image_read_class, loader_parse, verify_methods};

ClassFileOptions loader_file_options(const ClassDefinition *definition)
{
    bool is_named = definition->name != NULL && !(definition->flags & DEFINE_HIDDEN);
    return (ClassFileOptions){.name = is_named ? definition->name->text : NULL,
                              .newest_version = jdk.class_version,
                              .preview = jdk.preview || (definition->flags & DEFINE_TRUSTED),
                              .trusted = definition->flags & DEFINE_TRUSTED};
}

ClassFile *loader_parse(Arena *arena, const ClassDefinition *definition, const ClassFileOptions *options,
                        ClassFileError *error)
{
    const uint8_t *bytes = definition->flags & DEFINE_BORROW_BYTES
                               ? definition->bytes
                               : arena_copy(arena, definition->bytes, definition->length);
    return class_file_load(arena, bytes, definition->length, options, error);
}

static const ClassFile *parse(Thread *thread, Arena *arena, const ClassDefinition *definition)
{
    ClassFileOptions options = loader_file_options(definition);
    ClassFileError error;
    const ClassFile *file = loader_steps.parse(arena, definition, &options, &error);
    if (file == NULL)
        throw_new(thread, error.class_name, "%s", error.message);
    return file;
}

// A nested class's own flags are in the InnerClasses attribute (JVMS 4.7.6).
static uint16_t source_modifiers(const ClassFile *file)
{
    enum { MODIFIERS = 0x761f };
    Nesting nesting = nesting_find(file, file->name);
    return (nesting.inner != 0 ? nesting.flags : file->flags) & MODIFIERS;
}

static bool name_class(Thread *thread, Class *class, const ClassDefinition *definition)
{
    SCRATCH_ARENA(scratch);
    ClassLoader *definer = class->loader->definer;
    class->name = class->hidden && definition->name != NULL ? definition->name : class->file->name;
    Symbol package = package_name_of(&scratch, class->name);
    if (!definer->privileged && strncmp(class->name->text, "java/", strlen("java/")) == 0)
        return throw_new(thread, "java/lang/SecurityException",
                         "Class loader (instance of): %s tried to load prohibited package name: %s",
                         describe_loader(&scratch, definer), describe_name(&scratch, package));
    class->package =
        package_in(definer, package, base_module.object == 0 ? &base_module : definer->unnamed_module);
    if (class->hidden)
        class->name =
            symbol_of_in(&class->loader->arena,
                         arena_format(&scratch, "%s+0x%016x", class->name->text, narrow(class->file)));
    return true;
}

// The size of a Class depends on its vtable, so it is drafted first and then moved to its place.
static Class *move_to_arena(const Class *draft, Method *const *vtable)
{
    size_t vtable_size = draft->vtable_length * sizeof(Method *);
    Class *class = arena_allocate(&draft->loader->arena, sizeof(Class) + vtable_size);
    *class = *draft;
    memcpy(class->vtable, vtable, vtable_size);
    for (size_t i = 0; i < (size_t) class->field_count + class->injected_count; i++)
        class->fields[i].class = class;
    for (size_t i = 0; i < class->method_count; i++)
        class->methods[i].class = class;
    if (!class_is_interface(class) && class->depth < DISPLAY_SIZE)
        class->display[class->depth] = narrow(class);
    class->resolved[class->file->this_class] = narrow(class);
    return class;
}

static bool check_supertype_packages(Thread *thread, const Class *class, const ClassDefinition *definition)
{
    HANDLE_SCOPE(thread);
    Handle domain =
        handle_new(thread, definition->protection_domain != NULL
                               ? domain_completed(thread, class->loader, *definition->protection_domain)
                               : 0);
    bool allowed = access_check_package(thread, class->loader, *domain, class->super);
    for (size_t i = 0; allowed && i < class->interface_count; i++)
        allowed = access_check_package(thread, class->loader, *domain, class->interfaces[i]);
    return allowed;
}

static Class *derive_class(Thread *thread, ClassLoader *loader, const ClassDefinition *definition)
{
    const ClassFile *file = parse(thread, &loader->arena, definition);
    if (file == NULL)
        return NULL;
    Class draft = {.loader = loader,
                   .file = file,
                   .flags = file->flags,
                   .modifiers = source_modifiers(file),
                   .hidden = definition->flags & DEFINE_HIDDEN,
                   .trusted = (definition->flags & DEFINE_TRUSTED) || loader->makes_accessors,
                   .resolved = ARENA_NEW(&loader->arena, Narrow, file->pool_count)};
    if (!name_class(thread, &draft, definition) || !supertypes_resolve(thread, &draft))
        return NULL;
    if (jdk.complete && access_is_managed() && !check_supertype_packages(thread, &draft, definition))
        return NULL;
    if (definition->flags & DEFINE_NESTMATE) {
        draft.nest_host = class_nest_host(thread, definition->lookup);
        if (draft.nest_host == NULL)
            return NULL;
    }
    draft.is_record = draft.super != NULL && draft.super == jdk.record_class && (draft.flags & ACC_FINAL) &&
                      attribute_find(file, file->attributes, ATTRIBUTE_Record).bytes != NULL;
    members_create(&draft, loader->privileged || (definition->flags & DEFINE_ANNOTATIONS));
    layout_instance_fields(&draft);

    SCRATCH_ARENA(scratch);
    Method **vtable = ARENA_NEW(
        &scratch, Method *, (draft.super != NULL ? draft.super->vtable_length : 0) + draft.method_count + 1);
    return vtable_build(thread, &draft, vtable) ? move_to_arena(&draft, vtable) : NULL;
}

// A mirror is made in the old space, where allocating cannot collect. A static field takes at most 8 bytes.
static bool make_room_for_mirror(Thread *thread, const Class *class)
{
    return !jdk.complete ||
           thread_make_room(thread, jdk.class_class->shape.size + class->field_count * sizeof(int64_t));
}

static void add_mirror(Class *class)
{
    layout_static_fields(class);
    mirror_create(class);
}

// A JDK that lacks a field which the VM relies on is refused here, before anything is read or written in its
// place. During the boot nothing can be thrown yet, and the program could not run anyway.
static bool note_jdk_fields(Thread *thread, const Class *class)
{
    Field missing;
    if (class->loader != &bootstrap_loader || jdk_note_fields(class, &missing))
        return true;
    SCRATCH_ARENA(scratch);
    const char *message =
        arena_format(&scratch, "the VM needs the field %s:%s, which this JDK's %s lacks", missing.name->text,
                     missing.descriptor->text, describe_class(&scratch, class));
    if (application_loader != NULL)
        return throw_new(thread, "java/lang/InternalError", "%s", message);
    vm_give_up("%s", message);
}

// Static fields get their offsets only with the mirror, so these classes' fields are noted a second time.
void loader_add_early_mirrors(Thread *thread)
{
    for (Class *class = bootstrap_loader.last_defined; class != NULL; class = class->defined_before) {
        add_mirror(class);
        note_jdk_fields(thread, class);
    }
}

static void fill_mirror(const Class *class, const ClassDefinition *definition)
{
    Ref domain = definition->protection_domain != NULL ? *definition->protection_domain : 0;
    if (definition->protection_domain == NULL && definition->lookup != NULL)
        domain = object_get_ref(definition->lookup->mirror, jdk.class_protection_domain);
    object_set_ref(class->mirror, jdk.class_protection_domain, domain);
    if (definition->class_data != NULL)
        object_set_ref(class->mirror, jdk.class_data, *definition->class_data);
}

static void report(const Class *class, const ClassDefinition *definition)
{
    SCRATCH_ARENA(scratch);
    const char *source = definition->source;
    if (source == NULL && definition->lookup != NULL)
        source = describe_class(&scratch, definition->lookup);
    else if (source == NULL && class->trusted && class_module(class)->name != NULL)
        source = arena_format(&scratch, "jrt:/%s", class_module(class)->name->text);
    else if (source == NULL)
        source = arena_format(&scratch, "loader %s", describe_loader(&scratch, class->loader));
    loader_options.report_class(describe_class(&scratch, class), source);
}

static Class *publish(Thread *thread, Class *class, const ClassDefinition *definition)
{
    ClassLoader *loader = class->loader;
    Class *recorded = class->hidden ? class : constraints_record_class(loader, class);
    if (recorded == NULL) {
        constraints_throw_refusal(thread, loader, class);
        return NULL;
    }
    if (recorded != class && !(definition->flags & DEFINE_OR_FIND)) {
        SCRATCH_ARENA(scratch);
        throw_new(thread, "java/lang/LinkageError",
                  "loader %s attempted duplicate %s definition for %s. (%s)",
                  describe_loader(&scratch, loader), describe_kind(class), describe_class(&scratch, class),
                  describe_home_and_parent(&scratch, recorded));
        return NULL;
    }
    if (recorded != class)
        return recorded;

    if (loader == &bootstrap_loader)
        jdk_note_class(class);
    class_enlist(class);
    package_note_use(class->package);
    __atomic_add_fetch(&loaded_count, 1, __ATOMIC_RELAXED);
    if (!loader->roots.permanent)
        heap_note_external(&loader->roots, definition->length * MEMORY_PER_FILE_BYTE);
    if (loader_options.report_class != NULL)
        report(class, definition);
    OBSERVE(class_changed, thread, class, CLASS_LOADED);
    TELL_AGENTS(class_changed, thread, class, CLASS_LOADED);
    return class;
}

Class *loader_define(Thread *thread, const ClassDefinition *definition)
{
    if (UNLIKELY(agent_hooks.define != NULL) && !(definition->flags & DEFINE_TRANSFORMED))
        return agent_hooks.define(thread, definition);
    ClassLoader *definer =
        (definition->loader != NULL ? definition->loader : definition->lookup->loader)->definer;
    bool stands_alone = (definition->flags & (DEFINE_HIDDEN | DEFINE_STRONG)) == DEFINE_HIDDEN;
    ClassLoader *loader = stands_alone ? class_loader_for_hidden_class(definer) : definer;
    Class *class = derive_class(thread, loader, definition);
    if (class == NULL || !make_room_for_mirror(thread, class)) {
        if (stands_alone)
            class_loader_discard(loader);
        return NULL;
    }
    if (stands_alone)
        class_loader_enlist(loader, definer->object);
    if (class->nest_host != NULL)
        loader_keep_alive(loader, class->nest_host);
    if (jdk.complete) {
        add_mirror(class);
        fill_mirror(class, definition);
    }
    return note_jdk_fields(thread, class) ? publish(thread, class, definition) : NULL;
}

uint64_t loader_loaded_count(void)
{
    return __atomic_load_n(&loaded_count, __ATOMIC_RELAXED);
}
