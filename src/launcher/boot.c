// Configures each layer of the VM from the options, starts the JDK on it, and ends the process.
#include "launcher/boot.h"

#include "interp/interpreter.h"
#include "launcher/agents.h"
#include "launcher/attaching.h"
#include "launcher/hints.h"
#include "launcher/jdk_boot.h"
#include "launcher/messages.h"
#include "launcher/tiers.h"
#include "launcher/tools.h"
#include "launcher/warm_start.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "native/jni/libraries.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/stack_trace.h"
#include "runtime/threads/signals.h"
#include "runtime/threads/thread_list.h"
#include "util/c_string.h"

void exit_vm(int status)
{
    launcher_finish_agents();
    hint_at_exit(status);
    tiers_finish();
    warm_start_finish();
    attaching_finish();
    libraries_exit(tools_finish(status));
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

static void configure_loader(Options *options)
{
    loader_options = (LoaderOptions){
        .image = options->image,
        .boot_class_path =
            options->boot_class_path != NULL ? class_path_new(options->boot_class_path, 0) : NULL,
        .maps_classes = true,
        .patches = module_patches(options),
        .assertions = options->assertions,
        .system_assertions = options->system_assertions,
        .report_class = options->verbose_class ? report_class : NULL,
    };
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

static bool start_jdk(Thread *thread, Options *options, bool is_warm)
{
    // A boot that makes no snapshot can have much to do, such as scanning a module path.
    if (!is_warm)
        tiers_allow_optimizing((Foresight){0});
    if (is_warm ? !warm_start_boot(thread, options) : !jdk_boot_base(thread, options))
        return false;
    loader_options.maps_classes = false;
    threads_finish_boot(thread);
    if (!is_warm && !jdk_boot_application(thread))
        return false;
    tiers_allow_optimizing(warm_start_take_shortcuts(options));
    launcher_start_agents(thread, options);
    return attaching_start(thread);
}

Thread *boot_vm(Options *options)
{
    if (options->image == NULL && !options_open_image(options))
        return NULL;
    configure_loader(options);
    machine_options = options->machine;
    collection_options = options->collection;
    collection_options.halt = exit_vm;
    signals_are_reduced = options->reduces_signals;
    stack_trace_depth = options->omits_traces ? 0 : options->trace_depth;
    heap_start(&options->heap);
    if (!tiers_start(options))
        return NULL;
    runtime_hooks = (RuntimeHooks){.run_method = interpreter_run,
                                   .run_frames = interpreter_run_frames,
                                   .visit_frames = interpreter_visit_frames,
                                   .bind_native = native_bind,
                                   .initialized_class = class_initialize_named};
    configure_natives(options);
    if (!launcher_load_agents(options) || !attaching_prepare(options))
        return NULL;

    // The JDK's own properties can also change how it searches the class path.
    bool is_ordinary = warm_start_is_ordinary(options);
    if (is_ordinary && (options->mode != LAUNCH_MODULE || *options->class_path != '\0'))
        loader_options.class_path = class_path_new_exact(options->class_path, options->jdk.release);
    warm_start_choose_program(options, is_ordinary);
    bool is_warm = is_ordinary && warm_start_open(options);
    Thread *thread = threads_start();
    if (start_jdk(thread, options, is_warm))
        return thread;
    jdk_boot_report_failure(thread);
    return NULL;
}
