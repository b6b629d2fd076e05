// Loads the classes of the application and platform loaders in C, and tells the JDK what its own code would
// have.
#include "loader/direct.h"

#include "loader/access.h"
#include "loader/shortcuts.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/threads/monitor.h"
#include "util/c_string.h"
#include "util/utf8.h"

#include <strings.h>

#define STRING "Ljava/lang/String;"

// A folder, a jar or a module of the JDK's image. Its references are roots, made when first needed.
typedef struct {
    Ref url;
    Ref domain;
    Ref manifest;
    const char *source; // for ClassDefinition
} Origin;

static VM_STATE Table origins; // by ClassPathEntry or Module
static Lock origins_lock;

static Origin *origin_of(const void *place)
{
    lock_acquire(&origins_lock);
    Origin *origin = table_get(&origins, place);
    if (origin == NULL) {
        origin = ARENA_NEW(&permanent_arena, Origin, 1);
        table_put(&origins, &permanent_arena, place, origin);
    }
    lock_release(&origins_lock);
    return origin;
}

// The first of several threads wins. False for null.
static bool keep(Ref *cell, Ref value)
{
    if (value != 0 && __sync_bool_compare_and_swap(cell, 0, value))
        root_set_add(&bootstrap_loader.roots, cell);
    return value != 0;
}

Ref direct_element_url(Thread *thread, const char *element)
{
    Ref text = string_from_text(thread, element);
    Slot url = {0};
    if (text != 0)
        call_static(thread, JDK_FILE_URL, &url, text);
    return url.ref;
}

Ref direct_file_url(Thread *thread, const char *canonical, bool is_folder)
{
    if (!utf8_is_ascii(canonical, strlen(canonical)))
        return direct_element_url(thread, canonical);
    HANDLE_SCOPE(thread);
    SCRATCH_ARENA(scratch);
    Handle protocol = handle_new(thread, string_from_text(thread, "file"));
    Handle host = handle_new(thread, string_from_text(thread, ""));
    bool needs_slash = is_folder && !text_ends_with(canonical, "/");
    Slot path = {
        .ref = string_from_text(thread, needs_slash ? arena_format(&scratch, "%s/", canonical) : canonical)};
    if (thread->exception != 0 || !call_static(thread, JDK_ENCODE_PATH, &path, path.ref))
        return 0;
    return call_new(thread, "java/net/URL", "(" STRING STRING STRING ")V", *protocol, *host, path.ref);
}

static Ref module_url(Thread *thread, const Module *module)
{
    Ref location = string_from_text(thread, module->location->text);
    return location != 0 ? call_new(thread, "java/net/URL", "(" STRING ")V", location) : 0;
}

static Ref make_domain(Thread *thread, const ClassLoader *loader, Ref url)
{
    Ref source =
        call_new(thread, "java/security/CodeSource", "(Ljava/net/URL;[Ljava/security/CodeSigner;)V", url, 0);
    Slot domain = {0};
    if (source != 0)
        call_instance(thread, JDK_DOMAIN_OF_SOURCE, &domain, loader->object, source);
    return domain.ref;
}

// A domain with permissions takes the whole of java.nio.file to make, and few programs ever ask for one. So
// where only the VM can read the mirror's field, the URL stands in for it.
static bool domains_can_wait(void)
{
    return jdk_find_method(JDK_DOMAIN_OF_CLASS_17) != NULL;
}

Ref domain_completed(Thread *thread, const ClassLoader *loader, Ref domain)
{
    if (domain == 0 || !text_equals(object_class(domain)->name->text, "java/net/URL"))
        return domain;
    // A security manager would ask for the domains on the stack while this one is made. The loader is
    // privileged.
    static _Thread_local bool making;
    if (making)
        return 0;
    making = true;
    domain = make_domain(thread, loader->definer, domain);
    making = false;
    return domain;
}

Ref class_protection_domain(Thread *thread, const Class *class)
{
    Ref domain =
        domain_completed(thread, class->loader, object_get_ref(class->mirror, jdk.class_protection_domain));
    if (domain != 0)
        object_set_ref(class->mirror, jdk.class_protection_domain, domain);
    return domain;
}

static Class *define_from(Thread *thread, Origin *origin, ClassDefinition definition)
{
    if (origin->domain == 0 &&
        !keep(&origin->domain,
              domains_can_wait() ? origin->url : make_domain(thread, definition.loader, origin->url)))
        return NULL;
    definition.protection_domain = &origin->domain;
    definition.flags |= DEFINE_OR_FIND;
    return loader_define(thread, &definition);
}

static Ref dotted_string(Thread *thread, Symbol name)
{
    SCRATCH_ARENA(scratch);
    return string_from_text(thread, describe_name(&scratch, name));
}

// What ClassLoader.postDefineClass does.
static bool note_package(Thread *thread, const Package *package)
{
    Ref name = dotted_string(thread, package->name);
    return name != 0 && call_instance(thread, JDK_NAMED_PACKAGE, NULL, package->module->loader->object, name,
                                      package->module->object);
}

static Class *load_from_image(Thread *thread, Package *package, Symbol name)
{
    const Module *module = package->module;
    SCRATCH_ARENA(scratch);
    Contents contents =
        loader_steps.read_from_image(loader_options.image, &scratch, module->name->text, name->text);
    Origin *origin = origin_of(module);
    if (contents.bytes == NULL || (origin->url == 0 && !keep(&origin->url, module_url(thread, module))) ||
        (package->known_origin == NULL && !note_package(thread, package)))
        return NULL;
    package->known_origin = origin;
    return define_from(
        thread, origin,
        (ClassDefinition){module->loader, name, contents.bytes, contents.length, .flags = DEFINE_TRUSTED});
}

static bool describes_packages(const ManifestAttribute *attribute)
{
    static const char *const prefixes[] = {"Sealed", "Specification-", "Implementation-"};
    for (; attribute != NULL; attribute = attribute->earlier) {
        for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
            if (strncasecmp(attribute->name, prefixes[i], strlen(prefixes[i])) == 0)
                return true;
        }
    }
    return false;
}

// Leaves it null for a manifest that says nothing of packages.
static bool read_manifest(Thread *thread, const ClassPathEntry *entry, Origin *origin)
{
    const Manifest *manifest = entry->jar != NULL ? jar_manifest(entry->jar) : NULL;
    if (origin->manifest != 0 || manifest == NULL ||
        !(describes_packages(manifest->main) || describes_packages(manifest->others)))
        return true;
    SCRATCH_ARENA(scratch);
    Contents text = jar_read(entry->jar, &scratch, "META-INF/MANIFEST.MF", 0);
    Ref bytes = text.bytes != NULL ? array_new(thread, jdk.byte_array_class, (int32_t)text.length) : 0;
    if (bytes == 0)
        return false;
    memcpy(ARRAY_ELEMENTS(char, bytes), text.bytes, text.length);
    Ref stream = call_new(thread, "java/io/ByteArrayInputStream", "([B)V", bytes);
    return stream != 0 && keep(&origin->manifest, call_new(thread, "java/util/jar/Manifest",
                                                           "(Ljava/io/InputStream;)V", stream));
}

// The JDK defines the package, or checks that it is neither sealed against this origin nor signed.
static bool admit_package(Thread *thread, const Package *package, const ClassPathEntry *entry, Origin *origin,
                          Handle class_name)
{
    if (package->name->length != 0) {
        Ref name = read_manifest(thread, entry, origin) ? dotted_string(thread, package->name) : 0;
        if (name == 0 || !call_instance(thread, JDK_DEFINE_PACKAGE, NULL, application_loader->object, name,
                                        origin->manifest, origin->url))
            return false;
    }
    return call_instance(thread, JDK_CHECK_CERTIFICATES, NULL, application_loader->object, *class_name, 0) &&
           note_package(thread, package);
}

static bool needs_the_jdk(const ClassPathEntry *entry)
{
    const Manifest *manifest = entry->jar != NULL ? jar_manifest(entry->jar) : NULL;
    return (entry->jar != NULL && jar_is_signed(entry->jar)) || (manifest != NULL && manifest->malformed);
}

static Class *load_from_class_path(Thread *thread, Symbol name, Handle dotted)
{
    SCRATCH_ARENA(scratch);
    const ClassPathEntry *entry = NULL;
    Contents contents = class_path_read_class(loader_options.class_path, &scratch, name->text, &entry);
    if (contents.bytes == NULL || needs_the_jdk(entry))
        return NULL;
    Origin *origin = origin_of(entry);
    Package *package =
        package_in(application_loader, package_name_of(&scratch, name), application_loader->unnamed_module);
    if ((origin->url == 0 && !keep(&origin->url, direct_file_url(thread, entry->path, entry->is_folder))) ||
        (package->known_origin != origin && !admit_package(thread, package, entry, origin, dotted)))
        return NULL;
    package->known_origin = origin;
    if (origin->source == NULL)
        origin->source =
            arena_format(&permanent_arena, "file:%s%s", entry->path, entry->is_folder ? "/" : "");
    return define_from(thread, origin,
                       (ClassDefinition){application_loader, name, contents.bytes, contents.length,
                                         .source = origin->source});
}

// The package of a class, if a named module of a built-in loader has it; else NULL.
static Package *package_of_module(Symbol class_name)
{
    const ClassLoader *loaders[] = {&bootstrap_loader, platform_loader, application_loader};
    for (size_t i = 0; i < COUNT_OF(loaders); i++) {
        Package *package = loaders[i] != NULL ? package_for_class(loaders[i], class_name) : NULL;
        if (package != NULL && package->module->name != NULL)
            return package;
    }
    return NULL;
}

static bool lies_in_image(const Module *module)
{
    return module->loader != &bootstrap_loader && module->location != NULL &&
           text_starts_with(module->location->text, "jrt:/") && loader_patch_of(module) == NULL;
}

// It takes the lock that the JDK's loader takes, which would otherwise define the class a second time.
static Class *load_under_lock(Thread *thread, ClassLoader *definer, Package *package, Symbol name)
{
    HANDLE_SCOPE(thread);
    Handle dotted = handle_new(thread, dotted_string(thread, name));
    Slot result;
    if (*dotted == 0 || !call_instance(thread, JDK_LOADER, "getClassLoadingLock",
                                       "(" STRING ")Ljava/lang/Object;", &result, definer->object, *dotted))
        return NULL;
    Handle lock = handle_new(thread, result.ref);
    monitor_enter(thread, *lock);
    Class *class = table_get(&definer->classes, name);
    if (class == NULL)
        class = package != NULL ? load_from_image(thread, package, name)
                                : load_from_class_path(thread, name, dotted);
    return monitor_exit(thread, *lock) ? class : NULL;
}

static bool searches_class_path(const ClassLoader *loader, Symbol name)
{
    return loader == application_loader && loader_options.class_path != NULL &&
           !text_starts_with(name->text, "java/");
}

Class *direct_load(Thread *thread, ClassLoader *loader, Symbol name)
{
    if (loader != application_loader && loader != platform_loader)
        return NULL;
    Package *package = package_of_module(name);
    if (package != NULL)
        return lies_in_image(package->module)
                   ? load_under_lock(thread, package->module->loader, package, name)
                   : NULL;
    bool searches = searches_class_path(loader, name);
    // The parents come first, and an agent may have given the bootstrap loader more places to look.
    if (searches && loader_options.boot_class_path != NULL)
        searches = loader_find_bootstrap(thread, name) == NULL && thread->exception == 0;
    return searches ? load_under_lock(thread, loader, NULL, name) : NULL;
}

Class *direct_define_from_class_path(Thread *thread, const ClassLoader *loader, Symbol name, Handle dotted)
{
    return searches_class_path(loader, name) && !access_is_managed()
               ? load_from_class_path(thread, name, dotted)
               : NULL;
}

Class *direct_define(Thread *thread, const ClassLoader *loader, Symbol name)
{
    Package *package = package_of_module(name);
    bool is_direct = package != NULL && package->module->loader == loader && lies_in_image(package->module);
    return is_direct ? load_from_image(thread, package, name) : NULL;
}
