// The natives that define and find classes: ClassLoader's, BootLoader's, and Unsafe.defineClass0.
#include "loader/direct.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "loader/resolve.h"
#include "native/native.h"
#include "native/reflect/reflection.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"

#include <string.h>

// `range` is a byte[], an offset and a length.
static bool copy_class_bytes(Thread *thread, Arena *arena, const Slot *range, ClassDefinition *definition)
{
    int32_t offset = range[1].i, length = range[2].i;
    if (range[0].ref == 0)
        return throw_null_pointer(thread);
    if (length < 0)
        return throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", NULL);
    if (offset < 0 || length > array_length(range[0].ref) - offset)
        return throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException",
                         "Array region %d..%lld out of bounds for length %d", offset,
                         (long long)offset + length, array_length(range[0].ref));
    definition->length = (size_t)length;
    definition->bytes = arena_copy(arena, ARRAY_ELEMENTS(char, range[0].ref) + offset, (size_t)length);
    return true;
}

static Class *define(Thread *thread, ClassDefinition *definition, Ref loader, Ref name, Ref source)
{
    SCRATCH_ARENA(scratch);
    definition->loader = loader_of_object(loader);
    definition->name = name != 0 ? string_to_internal_name(&scratch, name) : NULL;
    definition->source = source != 0 ? describe_string(&scratch, source) : NULL;
    Class *class = loader_define(thread, definition);
    definition->source = NULL;
    return class;
}

static Slot mirror_result(const Class *class)
{
    return ref_result(class != NULL ? class->mirror : 0);
}

// (ClassLoader, String name, byte[], int offset, int length, ProtectionDomain, String source)
static Slot define_from_array(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    ClassDefinition definition = {.protection_domain = &args[5].ref};
    if (!copy_class_bytes(thread, &scratch, &args[2], &definition))
        return NO_RESULT;
    return mirror_result(define(thread, &definition, args[0].ref, args[1].ref, args[6].ref));
}

// The same, with a direct ByteBuffer for the array.
static Slot define_from_buffer(Thread *thread, Slot *args)
{
    Ref buffer = args[2].ref;
    const char *address = OBJECT_FIELD(char *, buffer, jdk.buffer_address);
    ClassDefinition definition = {
        .bytes = address + args[3].i, .length = (size_t)args[4].i, .protection_domain = &args[5].ref};
    return mirror_result(define(thread, &definition, args[0].ref, args[1].ref, args[6].ref));
}

// (ClassLoader, Class lookup, String name, byte[], int offset, int length, ProtectionDomain,
//  boolean initialize, int flags, Object classData)
static Slot define_with_lookup(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    ClassDefinition definition = {.lookup = class_of_mirror(args[1].ref),
                                  .protection_domain = &args[6].ref,
                                  .flags = (unsigned)args[8].i & (DEFINE_TRUSTED - 1),
                                  .class_data = &args[9].ref};
    if (!copy_class_bytes(thread, &scratch, &args[3], &definition))
        return NO_RESULT;
    Class *class = define(thread, &definition, args[0].ref, args[2].ref, 0);
    if (class == NULL)
        return NO_RESULT;
    handle_new(thread, class->mirror); // nothing else keeps a hidden class yet
    bool ready = args[7].i ? class_initialize(thread, class) : class_link(thread, class);
    return mirror_result(ready ? class : NULL);
}

// (Unsafe, String name, byte[], int offset, int length, ClassLoader, ProtectionDomain)
static Slot define_unsafely(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    ClassDefinition definition = {.protection_domain = &args[6].ref};
    if (!copy_class_bytes(thread, &scratch, &args[2], &definition))
        return NO_RESULT;
    return mirror_result(define(thread, &definition, args[5].ref, args[1].ref, 0));
}

static Slot find_bootstrap_class(Thread *thread, Slot *args)
{
    if (args[0].ref == 0 || string_length(args[0].ref) > UINT16_MAX)
        return NO_RESULT;
    SCRATCH_ARENA(scratch);
    return mirror_result(loader_find_bootstrap(thread, string_to_internal_name(&scratch, args[0].ref)));
}

static Slot find_loaded_class(Thread *thread UNUSED, Slot *args)
{
    if (args[1].ref == 0)
        return NO_RESULT;
    SCRATCH_ARENA(scratch);
    return mirror_result(
        table_get(&loader_of_object(args[0].ref)->classes, string_to_internal_name(&scratch, args[1].ref)));
}

// Sets two fields of an AssertionStatusDirectives from the rules of one scope, the last rule last.
static bool set_directives(Thread *thread, const Ref *directives, int scope, uint32_t names_field,
                           uint32_t enabled_field)
{
    SCRATCH_ARENA(scratch);
    StringList names = {0};
    bool *enabled = ARENA_NEW(&scratch, bool, loader_options.assertions.count + 1);
    for (size_t i = 0; i < loader_options.assertions.count; i++) {
        AssertionRule rule = assertion_rule_parse(loader_options.assertions.items[i]);
        if ((int)rule.scope != scope)
            continue;
        enabled[names.count] = rule.enables;
        string_list_add(&names, &scratch, arena_copy_text(&scratch, rule.name, rule.length));
    }
    Ref array = string_array_from_texts(thread, names.items, names.count, string_from_text);
    if (array == 0)
        return false;
    object_set_ref(*directives, names_field, array);
    array = array_new(thread, class_array_of(class_primitive('Z')), (int32_t)names.count);
    if (array == 0)
        return false;
    memcpy(ARRAY_ELEMENTS(bool, array), enabled, names.count);
    object_set_ref(*directives, enabled_field, array);
    return true;
}

static Slot retrieve_directives(Thread *thread, Slot *args UNUSED)
{
    Class *class = call_class(thread, "java/lang/AssertionStatusDirectives");
    Handle directives = handle_new(thread, class == NULL ? 0 : object_new(thread, class));
    if (*directives == 0 ||
        !set_directives(thread, directives, ASSERTIONS_IN_CLASS, jdk.directives_classes,
                        jdk.directives_class_enabled) ||
        !set_directives(thread, directives, ASSERTIONS_IN_PACKAGE, jdk.directives_packages,
                        jdk.directives_package_enabled))
        return NO_RESULT;
    for (size_t i = 0; i < loader_options.assertions.count; i++) {
        AssertionRule rule = assertion_rule_parse(loader_options.assertions.items[i]);
        if (rule.scope == ASSERTIONS_EVERYWHERE)
            OBJECT_FIELD(bool, *directives, jdk.directives_default) = rule.enables;
    }
    return ref_result(*directives);
}

// clang-format off
NATIVES(class_loader, "java/lang/ClassLoader",
        {"registerNatives", NULL, .function = native_nothing},
        {"defineClass0", NULL, .function = define_with_lookup},
        {"defineClass1", NULL, .function = define_from_array},
        {"defineClass2", NULL, .function = define_from_buffer},
        {"findBootstrapClass", NULL, .function = find_bootstrap_class},
        {"findLoadedClass0", NULL, .function = find_loaded_class},
        {"retrieveDirectives", NULL, .function = retrieve_directives});
// clang-format on

NATIVES(unsafe, "jdk/internal/misc/Unsafe", {"defineClass0", NULL, .function = define_unsafely});

// Class.forName(Module, String) and ServiceLoader come this way, past the VM's own search.
static Slot define_in_module(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    const Class *class =
        direct_define(thread, loader_of_object(args[0].ref), string_to_internal_name(&scratch, args[1].ref));
    return class != NULL || thread->exception != 0 ? mirror_result(class) : native_decline(thread);
}

// A class loader of the program's own comes this way when it asks its parent.
static Slot find_on_class_path(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    if (args[1].ref == 0 || strpbrk(describe_string(&scratch, args[1].ref), "/[") != NULL)
        return native_decline(thread);
    const Class *class = direct_define_from_class_path(
        thread, loader_of_object(args[0].ref), string_to_internal_name(&scratch, args[1].ref), &args[1].ref);
    return class != NULL || thread->exception != 0 ? mirror_result(class) : native_decline(thread);
}

NATIVES(built_in_loader, "jdk/internal/loader/BuiltinClassLoader",
        {"defineClass",
         "(Ljava/lang/String;Ljdk/internal/loader/BuiltinClassLoader$LoadedModule;)Ljava/lang/Class;",
         .override = define_in_module},
        {"findClassOnClassPathOrNull", "(Ljava/lang/String;)Ljava/lang/Class;",
         .override = find_on_class_path});

// The element of -Xbootclasspath/a that one of the package's classes came from.
static const char *boot_path_location(const Package *package)
{
    const Class *class = bootstrap_loader.last_defined;
    while (class != NULL && (class->package != package || class->file == NULL || class->hidden))
        class = class->defined_before;
    if (class == NULL || loader_options.boot_class_path == NULL)
        return NULL;
    SCRATCH_ARENA(scratch);
    const ClassPathEntry *entry = NULL;
    class_path_read_class(loader_options.boot_class_path, &scratch, class->name->text, &entry);
    return entry != NULL ? entry->given : NULL;
}

// NULL for a package that has no classes yet, or only generated ones such as proxies.
static const char *location_of(const Package *package)
{
    if (package == NULL || !package->has_classes || package->name->length == 0)
        return NULL;
    const Module *module = package->module;
    if (module->name == NULL)
        return boot_path_location(package);
    return module->location != NULL ? module->location->text : NULL;
}

static Slot get_package_names(Thread *thread, Slot *args UNUSED)
{
    SCRATCH_ARENA(scratch);
    StringList names = {0};
    const void *name;
    void *value;
    for (size_t position = 0; table_next(&bootstrap_loader.packages, &position, &name, &value);) {
        const Package *package = value;
        if (location_of(package) != NULL)
            string_list_add(&names, &scratch, package->name->text);
    }
    return ref_result(string_array_from_texts(thread, names.items, names.count, string_from_text));
}

static Slot get_package_location(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    const char *location =
        location_of(table_get(&bootstrap_loader.packages, string_to_internal_name(&scratch, args[0].ref)));
    return ref_result(location != NULL ? string_from_text(thread, location) : 0);
}

static Slot set_unnamed_module(Thread *thread UNUSED, Slot *args)
{
    module_set_object(bootstrap_loader.unnamed_module, args[0].ref);
    return NO_RESULT;
}

NATIVES(boot_loader, "jdk/internal/loader/BootLoader",
        {"getSystemPackageNames", NULL, .function = get_package_names},
        {"getSystemPackageLocation", NULL, .function = get_package_location},
        {"setBootLoaderUnnamedModule0", NULL, .function = set_unnamed_module});
