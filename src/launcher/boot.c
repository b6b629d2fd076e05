#include "launcher/boot.h"

#include "launcher/hints.h"
#include "launcher/jdk_boot.h"
#include "launcher/messages.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "native/native.h"
#include "optimizer/run/interpreter.h"
#include "runtime/call.h"
#include "runtime/threads/thread_list.h"
#include "snapshot/code_list.h"
#include "snapshot/snapshot.h"
#include "util/c_string.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { SMALLEST_HEAP_FOR_SNAPSHOT = 4 << 20 };

static const char *code_list_file;

void exit_vm(int status)
{
    hint_at_exit(status);
    interpreter_finish();
    if (code_list_file != NULL && !code_list_write(code_list_file))
        complain("Error: cannot write %s: %s", code_list_file, strerror(errno));
    status = watch_finish(status);
    (void)fflush(NULL);
    _exit(status); // other threads are still running, so no library may tear itself down
}

static void report_class(const char *name, const char *source)
{
    remark("[class,load] %s source: %s", name, source);
}

static const ModulePatch *module_patches(Options *options)
{
    ModulePatch *patches = NULL;
    for (size_t i = 0; i < options->module_properties.count; i++) {
        const char *numbered = text_after(options->module_properties.items[i], "jdk.module.patch.");
        if (numbered == NULL)
            continue;
        const char *module = strchr(numbered, '=') + 1;
        const char *path = strchr(module, '=');
        if (path == NULL) // the JDK will complain
            continue;
        ModulePatch *patch = ARENA_NEW(&options->arena, ModulePatch, 1);
        *patch = (ModulePatch){arena_copy_text(&options->arena, module, (size_t)(path - module)),
                               class_path_new(path + 1, 0), patches};
        patches = patch;
    }
    return patches;
}

static bool configure_loader(Options *options)
{
    const char *error = NULL;
    loader_options = (LoaderOptions){
        .image = image_open(&options->arena, options->jdk.path, &error),
        .boot_class_path =
            options->boot_class_path != NULL ? class_path_new(options->boot_class_path, 0) : NULL,
        .maps_classes = true,
        .patches = module_patches(options),
        .assertions = options->assertions,
        .system_assertions = options->system_assertions,
        .report_class = options->verbose_class ? report_class : NULL,
    };
    return loader_options.image != NULL || complain("Error: %s", error);
}

static void configure_natives(Options *options)
{
    Arena *arena = &options->arena;
    StringList properties = {0};
    if (options->boot_class_path != NULL)
        string_list_add(&properties, arena,
                        arena_format(arena, "jdk.boot.class.path.append=%s", options->boot_class_path));
    for (size_t i = 0; i < options->properties.count; i++)
        string_list_add(&properties, arena, options->properties.items[i]);
    for (size_t i = 0; i < options->module_properties.count; i++)
        string_list_add(&properties, arena, options->module_properties.items[i]);
    string_list_add(&properties, arena, arena_format(arena, "java.class.path=%s", options->class_path));
    string_list_add(&properties, arena, arena_format(arena, "sun.java.command=%s", options->command));
    native_options = (NativeOptions){.properties = properties,
                                     .report_class = report_class,
                                     .processors = options->processors,
                                     .vm_arguments = options->vm_arguments,
                                     .plain_null_messages = options->plain_null_messages,
                                     .halt = exit_vm};
    native_start(options->jdk.path);
}

// Such a rule reaches classes that a snapshot holds initialised.
static bool asserts_in_the_jdk(const Options *options)
{
    static const char *const roots[] = {"java.", "jdk.", "sun."};
    for (size_t i = 0; i < options->assertions.count; i++) {
        for (size_t root = 0; root < COUNT_OF(roots); root++) {
            if (text_starts_with(options->assertions.items[i] + 1, roots[root]))
                return true;
        }
    }
    return options->system_assertions;
}

// Whether the boot itself is to be seen or counted.
static bool watches_the_boot(const Options *options)
{
    return options->verbose_class || options->heap.verbose || options->interpreter.count_file != NULL ||
           watch_needs_fresh_boot();
}

static SnapshotStatus open_snapshot(Options *options)
{
    if (code_list_file != NULL)
        return SNAPSHOT_WANTED;
    if (options->no_snapshot || watches_the_boot(options) || asserts_in_the_jdk(options) ||
        heap_usage().limit < SMALLEST_HEAP_FOR_SNAPSHOT)
        return SNAPSHOT_UNAVAILABLE;
    const char *variant =
        arena_format(&options->arena, "plain %d, hot %u, preview %d", options->interpreter.plain,
                     options->interpreter.hot_threshold, options->preview);
    return snapshot_open(options->jdk.path, variant, &native_options.properties);
}

static bool make_snapshot(Thread *thread, Options *options)
{
    StringList own = native_options.properties;
    native_options.properties = snapshot_neutral_properties(&options->arena, &own);
    bool booted = jdk_boot_base(thread, options) && jdk_boot_application(thread);
    native_options.properties = own;
    if (booted && code_list_file != NULL)
        code_list_begin();
    else if (booted)
        snapshot_save(thread);
    return booted;
}

static bool start_jdk(Thread *thread, Options *options, SnapshotStatus snapshot)
{
    if (snapshot == SNAPSHOT_WANTED && !make_snapshot(thread, options))
        return false;
    if (snapshot == SNAPSHOT_WANTED) // making it has read far more classes than a program will
        image_drop_pages(loader_options.image);
    if (snapshot != SNAPSHOT_UNAVAILABLE ? !snapshot_adapt(thread, &native_options.properties)
                                         : !jdk_boot_base(thread, options))
        return false;
    loader_options.maps_classes = false;
    threads_finish_boot(thread);
    return snapshot != SNAPSHOT_UNAVAILABLE || jdk_boot_application(thread);
}

Thread *boot_vm(Options *options)
{
    if (!configure_loader(options))
        return NULL;
    heap_start(&options->heap);
    interpreter_start(&options->interpreter);
    runtime_hooks = (RuntimeHooks){.run_method = interpreter_run,
                                   .untranslated_entry = interpreter_untranslated_entry(),
                                   .bind_native = native_bind,
                                   .initialized_class = class_initialize_named};
    configure_natives(options);
    code_list_file = options->code_list_file;

    // The JDK's own properties can also change how it searches the class path.
    bool is_ordinary = !snapshot_is_ruled_out_by(&native_options.properties);
    if (is_ordinary)
        loader_options.class_path = class_path_new(options->class_path, options->jdk.release);
    SnapshotStatus snapshot = is_ordinary ? open_snapshot(options) : SNAPSHOT_UNAVAILABLE;
    Thread *thread = threads_start();
    if (start_jdk(thread, options, snapshot))
        return thread;
    jdk_boot_report_failure(thread);
    return NULL;
}
