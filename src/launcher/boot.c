#include "launcher/boot.h"

#include "interp/interpreter.h"
#include "launcher/hints.h"
#include "launcher/messages.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk.h"
#include "runtime/stack_trace.h"
#include "runtime/thread_list.h"
#include "util/text.h"

#include <stdio.h>
#include <unistd.h>

#define SYSTEM "java/lang/System"

enum { CLASS_VERSION_OF_RELEASE_0 = 44 };

void exit_vm(int status)
{
    hint_at_exit(status);
    interpreter_finish();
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
                                     .vm_arguments = options->vm_arguments,
                                     .plain_null_messages = options->plain_null_messages,
                                     .halt = exit_vm};
    native_start(options->jdk.path);
}

static bool initialize_all(Thread *thread, const char *const *names)
{
    for (; *names != NULL; names++) {
        if (call_class(thread, *names) == NULL)
            return false;
    }
    return true;
}

#define INITIALIZE(thread, ...) initialize_all(thread, (const char *const[]){__VA_ARGS__, NULL})

// The class's own initialiser writes only placeholders.
static bool set_unsafe_constants(Thread *thread)
{
    const Class *class = call_class(thread, "jdk/internal/misc/UnsafeConstants");
    if (class == NULL)
        return false;
    Ref statics = class->mirror;
    OBJECT_FIELD(int32_t, statics, jdk_field_offset(class, "ADDRESS_SIZE0")) = sizeof(void *);
    OBJECT_FIELD(int32_t, statics, jdk_field_offset(class, "PAGE_SIZE")) = getpagesize();
    OBJECT_FIELD(bool, statics, jdk_field_offset(class, "BIG_ENDIAN")) =
        __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    OBJECT_FIELD(bool, statics, jdk_field_offset(class, "UNALIGNED_ACCESS")) = true;
    return true;
}

static bool boot_base_classes(Thread *thread)
{
    return INITIALIZE(thread, "java/lang/String", SYSTEM, "java/lang/Class") &&
           set_unsafe_constants(thread) && thread_create_main_object(thread) && exceptions_prepare(thread) &&
           INITIALIZE(thread, "java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Finalizer") &&
           call_static(thread, SYSTEM, "initPhase1", "()V", NULL) &&
           // So that throwing one of these with little stack left cannot leave its class erroneous.
           INITIALIZE(thread, "java/lang/NullPointerException", "java/lang/ClassCastException",
                      "java/lang/ArrayStoreException", "java/lang/ArithmeticException",
                      "java/lang/ArrayIndexOutOfBoundsException", "java/lang/IllegalMonitorStateException",
                      "java/lang/IllegalArgumentException", "java/lang/invoke/MethodHandle",
                      "java/lang/invoke/MemberName", "java/lang/invoke/MethodHandleNatives");
}

// On false the JDK may have said why itself.
static bool boot_modules(Thread *thread)
{
    Slot status;
    return call_static(thread, SYSTEM, "initPhase2", "(ZZ)I", &status, false, false) && status.i == 0;
}

static void print_throwable(const char *heading, Ref throwable)
{
    SCRATCH_ARENA(scratch);
    Ref message = object_get_ref(throwable, jdk.throwable_message);
    remark("%s%s%s%s", heading, describe_class(&scratch, object_class(throwable)), message != 0 ? ": " : "",
           message != 0 ? describe_string(&scratch, message) : "");
    Ref backtrace = object_get_ref(throwable, jdk.throwable_backtrace);
    size_t count = 0;
    const TraceFrame *frames = backtrace != 0 ? stack_trace_frames(backtrace, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        Buffer line = {0};
        stack_trace_format_frame(&line, widen(frames[i].method), frames[i].bci);
        remark("    at %s", buffer_text(&line));
        buffer_free(&line);
    }
}

// It runs no Java code, as System.err may not exist yet.
static void report_failed_boot(Thread *thread)
{
    if (thread->exception == 0)
        return;
    remark("Error occurred during initialization of VM");
    const char *heading = "";
    for (Ref throwable = exception_take(thread); throwable != 0; heading = "Caused by: ") {
        print_throwable(heading, throwable);
        Ref cause = object_get_ref(throwable, jdk.throwable_cause);
        throwable = cause != throwable ? cause : 0;
    }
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

    Thread *thread = threads_start(options->stack_size);
    jdk.class_version = (uint16_t)(options->jdk.release + CLASS_VERSION_OF_RELEASE_0);
    jdk.preview = options->preview;
    loader_load_well_known(thread);
    if (boot_base_classes(thread) && boot_modules(thread)) {
        threads_finish_boot(thread);
        if (call_static(thread, SYSTEM, "initPhase3", "()V", NULL))
            return thread;
    }
    report_failed_boot(thread);
    return NULL;
}
