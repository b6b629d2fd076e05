// Finds an ordinary main method in C, making every check that the JDK's launcher would.
#include "launcher/quick_main.h"

#include "loader/direct.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "loader/resolve.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/observer.h"
#include "util/c_string.h"
#include "util/utf8.h"

static bool add_exports_or_opens(Thread *thread, const char *packages, bool opens)
{
    if (packages == NULL)
        return true;
    Ref text = utf8_is_ascii(packages, strlen(packages)) ? string_from_text(thread, packages) : 0;
    return text != 0 && call_static(thread, JDK_ADD_EXPORTS_OR_OPENS, NULL, text, opens);
}

// No harm is done if the JDK's launcher then grants it all again.
static bool grant_access(Thread *thread, const Manifest *manifest, int release)
{
    const char *native_access = release >= 22 ? manifest_value(manifest, NULL, "Enable-Native-Access") : NULL;
    return add_exports_or_opens(thread, manifest_value(manifest, NULL, "Add-Exports"), false) &&
           add_exports_or_opens(thread, manifest_value(manifest, NULL, "Add-Opens"), true) &&
           (native_access == NULL || (text_equals(native_access, "ALL-UNNAMED") &&
                                      call_static(thread, JDK_ENABLE_NATIVE_ACCESS, NULL)));
}

static const char *main_class_of_jar(Thread *thread, int release)
{
    const ClassPathEntry *entry = class_path_next(loader_options.class_path, NULL);
    const Manifest *manifest = entry->jar != NULL ? jar_manifest(entry->jar) : NULL;
    bool is_ordinary = !entry->is_unusual && manifest_value(manifest, NULL, "Launcher-Agent-Class") == NULL &&
                       manifest_value(manifest, NULL, "JavaFX-Application-Class") == NULL;
    return is_ordinary && grant_access(thread, manifest, release)
               ? manifest_value(manifest, NULL, "Main-Class")
               : NULL;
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
    const char *name =
        options->mode == LAUNCH_JAR ? main_class_of_jar(thread, options->jdk.release) : options->program;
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
