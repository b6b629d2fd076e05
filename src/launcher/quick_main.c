// Finds an ordinary main method in C, making every check that the JDK's launcher would.
#include "launcher/quick_main.h"

#include "loader/direct.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "loader/resolve.h"
#include "runtime/describe.h"
#include "runtime/observer.h"
#include "util/c_string.h"
#include "util/utf8.h"

static const char *main_class_of_jar(void)
{
    static const char *const launch_attributes[] = {"Add-Exports", "Add-Opens", "Enable-Native-Access",
                                                    "Launcher-Agent-Class", "JavaFX-Application-Class"};
    const ClassPathEntry *entry = class_path_next(loader_options.class_path, NULL);
    const Manifest *manifest = entry->jar != NULL ? jar_manifest(entry->jar) : NULL;
    for (size_t i = 0; i < COUNT_OF(launch_attributes); i++) {
        if (manifest_value(manifest, NULL, launch_attributes[i]) != NULL)
            return NULL;
    }
    return !entry->is_unusual ? manifest_value(manifest, NULL, "Main-Class") : NULL;
}

static bool load_signature(Thread *thread, const Method *method)
{
    Class *class = method->class;
    for (const char *type = method->descriptor->text + 1; *type != '\0';) {
        type += *type == ')';
        if (loader_load_type(thread, class->loader, &type) == NULL)
            return false;
    }
    Attribute thrown = attribute_find(class->file, method->info->attributes, ATTRIBUTE_Exceptions);
    for (uint32_t at = 2; at < thrown.length; at += 2) {
        if (resolve_class(thread, class, read_u2(thrown.bytes + at)) == NULL)
            return false;
    }
    return true;
}

// The JDK's launcher reflects on the public methods, and so refuses a class if one names a missing type.
static bool can_be_reflected(Thread *thread, Class *class)
{
    if (!class_link(thread, class))
        return false;
    for (const Method *method = class->methods; method < class->methods + class->method_count; method++) {
        if ((method->flags & ACC_PUBLIC) && method->name->text[0] != '<' && !load_signature(thread, method))
            return false;
    }
    return true;
}

static bool is_javafx_application(const Class *class)
{
    for (; class != NULL; class = class->super) {
        if (text_equals(class->name->text, "javafx/application/Application"))
            return true;
    }
    return false;
}

static Class *load_main_class(Thread *thread, const Options *options)
{
    const char *name = options->mode == LAUNCH_JAR ? main_class_of_jar() : options->program;
    if (name == NULL || !utf8_is_ascii(name, strlen(name)))
        return NULL;
    SCRATCH_ARENA(scratch);
    char *internal = text_replace(arena_copy_text(&scratch, name, strlen(name)), '.', '/');
    return direct_load(thread, application_loader, symbol_of(internal));
}

bool quick_main_find(Thread *thread, const Options *options, Main *main)
{
    // A watcher would see a faulty class rejected twice.
    if ((options->mode != LAUNCH_CLASS && options->mode != LAUNCH_JAR) || loader_options.class_path == NULL ||
        observer.rejected != NULL)
        return false;
    Class *class = load_main_class(thread, options);
    Method *method =
        class == NULL ? NULL
                      : class_declared_method(class, symbol_of("main"), symbol_of("([Ljava/lang/String;)V"));
    bool found = method != NULL && (method->flags & (ACC_PUBLIC | ACC_STATIC)) == (ACC_PUBLIC | ACC_STATIC) &&
                 !is_javafx_application(class) && can_be_reflected(thread, class);
    thread->exception = 0;
    *main = (Main){class, method};
    return found;
}
