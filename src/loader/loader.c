// Finding the class that a name stands for (JVMS 5.3.1 to 5.3.3).
#include "loader/loader.h"

#include "classfile/descriptor.h"
#include "classfile/names.h"
#include "loader/access.h"
#include "loader/class_loader.h"
#include "loader/constraint.h"
#include "loader/direct.h"
#include "loader/resolve.h"
#include "loader/shortcuts.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/mirror.h"
#include "runtime/threads/monitor.h"

#include <string.h>

LoaderOptions loader_options;

ClassPath *loader_patch_of(const Module *module)
{
    for (const ModulePatch *patch = loader_options.patches; patch != NULL; patch = patch->next) {
        if (strcmp(patch->module, module->name->text) == 0)
            return patch->path;
    }
    return NULL;
}

// The bytes of a bootstrap class (JVMS 5.3.1). They come from a module's patch, from the JDK's image or from
// -Xbootclasspath/a. `*entry` is left NULL for the image.
static Contents read_bootstrap_class(Arena *arena, Symbol name, const ClassPathEntry **entry)
{
    const Package *package = package_for_class(&bootstrap_loader, name);
    const Module *module = package != NULL ? package->module : NULL;
    if (base_module.object == 0)
        module = &base_module; // the only one so far, and its packages are not known yet
    bool is_named = module != NULL && module->name != NULL;
    ClassPath *path = is_named ? loader_patch_of(module) : loader_options.boot_class_path;
    Contents contents = path != NULL ? class_path_read_class(path, arena, name->text, entry) : (Contents){0};
    if (!is_named || contents.bytes != NULL || contents.error != NULL)
        return contents;
    *entry = NULL;
    return (loader_options.maps_classes ? image_map_class : loader_steps.read_from_image)(
        loader_options.image, arena, module->name->text, name->text);
}

Class *loader_find_bootstrap(Thread *thread, Symbol name)
{
    Class *class = table_get(&bootstrap_loader.classes, name);
    if (class != NULL) {
        package_note_use(class->package);
        return class;
    }
    const ClassPathEntry *entry = NULL;
    Contents contents = read_bootstrap_class(&bootstrap_loader.arena, name, &entry);
    if (contents.error != NULL)
        throw_new(thread, "java/lang/ClassFormatError", "%s", contents.error);
    if (contents.bytes == NULL)
        return NULL;
    unsigned flags = DEFINE_BORROW_BYTES | DEFINE_OR_FIND | (entry == NULL ? DEFINE_TRUSTED : 0);
    return loader_define(thread, &(ClassDefinition){&bootstrap_loader, name, contents.bytes, contents.length,
                                                    flags, .source = entry != NULL ? entry->path : NULL});
}

const ClassFile *loader_peek_bootstrap_file(Arena *arena, Symbol name)
{
    const Class *class = table_get(&bootstrap_loader.classes, name);
    if (class != NULL)
        return class->file;
    const ClassPathEntry *entry = NULL;
    Contents contents = read_bootstrap_class(arena, name, &entry);
    ClassFileOptions options = {.newest_version = UINT16_MAX, .preview = true, .trusted = true};
    ClassFileError error;
    return contents.bytes != NULL ? class_file_load(arena, contents.bytes, contents.length, &options, &error)
                                  : NULL;
}

// The built-in loaders hand the packages of the bootstrap loader's modules straight to it.
static bool leaves_to_bootstrap(const ClassLoader *loader, Symbol name)
{
    if (loader != application_loader && loader != platform_loader)
        return false;
    const Package *package = package_for_class(&bootstrap_loader, name);
    return package != NULL && package->module->name != NULL;
}

// Returns NULL with no exception if the loader gives null, or a class of another name.
static Class *call_load_class(Thread *thread, const ClassLoader *loader, Symbol name)
{
    SCRATCH_ARENA(scratch);
    Ref dotted = string_from_text(thread, describe_name(&scratch, name));
    Slot result;
    if (dotted == 0 ||
        !call_instance(thread, JDK_LOADER, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", &result,
                       loader->object, dotted) ||
        result.ref == 0)
        return NULL;
    Class *class = class_of_mirror(result.ref);
    return !class->primitive && class->name == name ? class : NULL;
}

// What this thread has asked of loaders that it has locked, the latest first.
typedef struct Request {
    const ClassLoader *loader;
    Symbol name;
    const struct Request *outer;
} Request;

static _Thread_local const Request *requests;

// A loader that has not registered as parallel capable counts on the VM to lock it, and never to ask it for a
// class that it is in the middle of loading.
static Class *ask_serial_loader(Thread *thread, const ClassLoader *loader, Symbol name)
{
    for (const Request *each = requests; each != NULL; each = each->outer) {
        if (each->loader == loader && each->name == name) {
            throw_new(thread, "java/lang/ClassCircularityError", "%s", name->text);
            return NULL;
        }
    }
    Request request = {loader, name, requests};
    requests = &request;
    monitor_enter(thread, loader->object);
    Class *class = table_get(&loader->classes, name);
    if (class == NULL)
        class = call_load_class(thread, loader, name);
    requests = request.outer;
    return monitor_exit(thread, loader->object) ? class : NULL;
}

static Class *find_named_class(Thread *thread, ClassLoader *loader, Symbol name)
{
    if (loader == &bootstrap_loader)
        return loader_find_bootstrap(thread, name);
    Class *class = table_get(&loader->classes, name);
    if (class != NULL)
        return class;
    // The application loader's own code asks the security manager about each package.
    bool takes_short_cuts = loader != application_loader || !access_is_managed();
    if (takes_short_cuts && leaves_to_bootstrap(loader, name))
        class = loader_find_bootstrap(thread, name);
    if (takes_short_cuts && class == NULL && thread->exception == 0)
        class = direct_load(thread, loader, name);
    if (class == NULL && thread->exception == 0)
        class = object_get_ref(loader->object, jdk.loader_parallel_locks) != 0
                    ? call_load_class(thread, loader, name)
                    : ask_serial_loader(thread, loader, name);
    if (class == NULL)
        return NULL;
    Class *recorded = constraints_record_class(loader, class);
    if (recorded == NULL)
        constraints_throw_refusal(thread, loader, class);
    return recorded;
}

static Class *peek_named_class(ClassLoader *loader, Symbol name)
{
    Class *class = table_get(&loader->classes, name);
    if (class == NULL && (loader == application_loader || loader == platform_loader)) {
        class = table_get(&bootstrap_loader.classes, name);
        if (class != NULL && class_module(class)->name == NULL)
            return NULL;
    }
    return class;
}

// JVMS 5.3.3: an array class is made from the class of its elements, which is all that a loader is asked for.
typedef struct {
    size_t dimensions;
    Symbol element;   // NULL for a primitive type, and in a malformed name
    Class *primitive; // or NULL
} ClassName;

static ClassName split_name(Arena *arena, Symbol name)
{
    size_t dimensions = strspn(name->text, "[");
    const char *element = name->text + dimensions;
    if (dimensions == 0)
        return (ClassName){.element = name};
    if (!is_field_descriptor((Utf8){name->text, name->length}, jdk.class_version))
        return (ClassName){0};
    if (*element != 'L')
        return (ClassName){dimensions, .primitive = class_primitive(*element)};
    return (ClassName){dimensions, .element = symbol_in(arena, element + 1, name->length - dimensions - 2)};
}

static Class *with_dimensions(Class *class, size_t dimensions)
{
    for (; class != NULL && dimensions > 0; dimensions--)
        class = class_array_of(class);
    return class;
}

// Returns NULL with no exception for a name that nobody can find.
static Class *find_class(Thread *thread, const ClassLoader *loader, Symbol name)
{
    SCRATCH_ARENA(scratch);
    ClassName parts = split_name(&scratch, name);
    return with_dimensions(parts.element != NULL ? find_named_class(thread, loader->definer, parts.element)
                                                 : parts.primitive,
                           parts.dimensions);
}

Class *peek_loaded_class(ClassLoader *loader, Symbol name)
{
    SCRATCH_ARENA(scratch);
    ClassName parts = split_name(&scratch, name);
    return with_dimensions(parts.element != NULL ? peek_named_class(loader->definer, parts.element)
                                                 : parts.primitive,
                           parts.dimensions);
}

Class *loader_load(Thread *thread, ClassLoader *loader, Symbol name)
{
    Class *class = find_class(thread, loader, name);
    if (class == NULL && (thread->exception == 0 || exception_is(thread, "java/lang/ClassNotFoundException")))
        throw_with_cause(thread, "java/lang/NoClassDefFoundError", "%s", name->text);
    return class;
}

Class *loader_load_for_name(Thread *thread, ClassLoader *loader, Symbol name)
{
    Class *class = find_class(thread, loader, name);
    if (class == NULL && thread->exception == 0)
        throw_new(thread, "java/lang/ClassNotFoundException", "%s", name->text);
    return class;
}

Class *loader_load_type(Thread *thread, ClassLoader *loader, const char **descriptor)
{
    const char *type = *descriptor;
    *descriptor = descriptor_skip(type);
    if (*type != 'L' && *type != '[')
        return class_primitive(*type);
    SCRATCH_ARENA(scratch);
    return loader_load(thread, loader, descriptor_class_name(&scratch, type));
}

void loader_load_well_known(Thread *thread)
{
    class_loader_create_bootstrap();
    jdk_start();
    size_t position = 0;
    for (Symbol name; (name = jdk_next_early_class(&position)) != NULL;)
        loader_find_bootstrap(thread, name);
    if (jdk.object_class == NULL || jdk.class_class == NULL || jdk.string_class == NULL)
        vm_give_up("%s lacks the classes of java.lang", image_path(loader_options.image));
    jdk.complete = true;
    loader_add_early_mirrors(thread);
    primitive_classes_create();
}
