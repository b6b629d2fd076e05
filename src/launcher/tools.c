// Hands the command line to the tools, or stands in for them in a build that has none.
#include "launcher/tools.h"

#include "launcher/messages.h"
#include "util/c_string.h"

#if MINIJVM_TOOLS

#include "launcher/hints.h"
#include "launcher/source_launch.h"
#include "launcher/source_tools.h"
#include "loader/loader.h"
#include "runtime/stack_trace.h"
#include "tools/inspect/check/checker.h"
#include "tools/inspect/check/references.h"
#include "tools/inspect/check/targets.h"
#include "tools/inspect/inspect.h"
#include "tools/watch/serve/serve.h"
#include "tools/watch/watch.h"

static WatchOptions watch_options;
static const char *linkage_hint;
static bool serves;
static ListOptions list_options;
static bool lists_everything;        // one of javap's options asks for more than -c shows
static const Options *source_launch; // if the JDK's own launcher runs a source file

const char *tools_help(void)
{
    return watch_help;
}

bool tools_take_option(const char *argument)
{
    return watch_take_option(&watch_options, argument);
}

static bool is_either(const char *argument, const char *name, const char *other)
{
    return text_equals(argument, name) || text_equals(argument, other);
}

bool tools_take_action_option(Options *options, const char *argument)
{
    bool lists = options->action == ACTION_LIST;
    if (text_equals(argument, "--serve"))
        serves = true;
    else if (text_starts_with(argument, "--method="))
        list_options.method = argument + strlen("--method=");
    else if (text_equals(argument, "--types"))
        list_options.types = true;
    else if (lists && text_equals(argument, "-c"))
        list_options.code_only = true;
    else if (lists && is_either(argument, "-p", "-private"))
        list_options.private_members = true;
    else if (lists && (is_either(argument, "-v", "-verbose") || is_either(argument, "-l", "-s")))
        lists_everything = true;
    else
        return false;
    return true;
}

static bool list(const Targets *targets)
{
    bool narrowed = list_options.types || list_options.method != NULL;
    list_options.private_members |= narrowed;
    list_options.code_only = (list_options.code_only || narrowed) && !lists_everything;
    return inspect_list(targets, &list_options);
}

static bool check(Options *options, const Targets *targets)
{
    int needed_release;
    bool sound = check_targets(targets, &needed_release);
    fflush(stdout);
    if (needed_release != 0)
        hint_too_new(options, &options->arena, needed_release);
    return sound;
}

// Files can be read with no JDK, but verifying needs its classes.
static bool inspect(Options *options)
{
    if (options->arguments.count == 0)
        return complain("Error: name a class, a .class file, a folder or a jar to read");
    const char *first = options->arguments.items[0];
    if (options->action == ACTION_HEX && options->hex_file == NULL && text_ends_with(first, ".html"))
        return complain("Error: to write a page, join its name to the option: --hex=%s", first);
    const char *error = NULL;
    const Image *image = jdk_home_find(&options->arena, options->java_home, &options->jdk, &error)
                             ? image_open(&options->arena, options->jdk.path, &error)
                             : NULL;
    if (image == NULL && (options->action == ACTION_CHECK || options->java_home != NULL))
        return complain("Error: %s", error);
    if (!source_tools_compile_targets(options))
        return false;
    Targets targets = {options->arguments.items, options->arguments.count, options->class_path, image,
                       options->jdk.release};
    if (options->action == ACTION_CHECK)
        return check(options, &targets);
    if (options->action == ACTION_LIST)
        return list(&targets);
    return options->hex_file != NULL ? inspect_hex_page(&targets, options->hex_file) : inspect_hex(&targets);
}

static int serve(Options *options)
{
    if (watch_is_wanted(&watch_options) || options->action != ACTION_RUN || options->arguments.count > 0)
        return !complain("Error: --serve takes one source file, and no other tool's options");
    return source_tools_find_compiler(options) ? serve_playground(options->program, options->jdk.path) : 1;
}

bool tools_run_alone(Options *options, int *status)
{
    if ((list_options.types || list_options.method != NULL) && options->action != ACTION_LIST)
        *status = !complain("Error: --types and --method go with --list");
    else if (!watch_has_input(&watch_options))
        *status = 1;
    else if (serves && options->action != ACTION_HELP)
        *status = serve(options);
    else if (watch_is_replay(&watch_options))
        *status = watch_replay(&watch_options, options->program);
    else if (options_ask_for_inspection(options))
        *status = inspect(options) ? 0 : 1;
    else
        return false;
    return true;
}

bool tools_prepare(Options *options)
{
    const char *program = options->program;
    if (options->mode == LAUNCH_SOURCE && watch_is_wanted(&watch_options) &&
        !source_tools_compile_program(options))
        return false;
    source_launch = options->mode == LAUNCH_SOURCE ? options : NULL;
    return watch_prepare(&watch_options, program, options->class_path);
}

bool tools_watch_program(void)
{
    return watch_is_wanted(&watch_options);
}

bool tools_need_fresh_boot(void)
{
    return watch_needs_fresh_boot();
}

void tools_start(Thread *thread)
{
    watch_start(thread);
}

void tools_note_uncaught(Options *options, Ref exception)
{
    if (exception == 0 || !class_is_subclass(object_class(exception), jdk.linkage_error_class))
        return;
    Ref backtrace = object_get_ref(exception, jdk.throwable_backtrace);
    size_t count = 0;
    const TraceFrame *top = backtrace != 0 ? stack_trace_frames(backtrace, &count) : NULL;
    const Method *method = count > 0 ? widen(top->method) : NULL;
    Targets where = {NULL, 0, options->class_path, loader_options.image, options->jdk.release};
    // Only the class path's classes can be looked up as --check does.
    if (method != NULL && top->bci >= 0 && method->class->loader == application_loader)
        linkage_hint =
            references_explain(&where, &options->arena, method->class->file, method->info, top->bci);
}

const char *tools_explain_format(Arena *arena, Contents class_file)
{
    return checker_explain_format_fault(&(TargetClass){"", class_file.bytes, class_file.length, arena});
}

int tools_finish(int status)
{
    if (source_launch != NULL && status == 1 && !source_launch_has_loaded_a_class())
        source_tools_explain_launch(source_launch);
    if (linkage_hint != NULL)
        fprintf(stderr, "Hint: %s\n", linkage_hint);
    return watch_finish(status);
}

#else

#define MISSING "this minijvm was built without its tools (-DMINIJVM_TOOLS=OFF)"

static const char *wanted_option;

const char *tools_help(void)
{
    return "  --trace, --step and the above are refused: " MISSING "\n";
}

bool tools_take_option(const char *argument)
{
    static const char *const names[] = {"--trace",     "--step",     "--profile",     "--only",
                                        "--max-steps", "--quantum",  "--source-path", "--count-steps",
                                        "--detail",    "--quiet-vm", "--worksheet"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_starts_with(argument, names[i])) {
            wanted_option = argument;
            return true;
        }
    }
    return false;
}

bool tools_take_action_option(UNUSED Options *options, const char *argument)
{
    if (text_equals(argument, "--serve"))
        wanted_option = argument;
    return wanted_option == argument;
}

bool tools_run_alone(Options *options, int *status)
{
    if (wanted_option == NULL && !options_ask_for_inspection(options))
        return false;
    remark("Error: %s: " MISSING, wanted_option != NULL ? wanted_option : "--list, --hex and --check");
    *status = 1;
    return true;
}

bool tools_prepare(UNUSED Options *options)
{
    return true;
}

bool tools_watch_program(void)
{
    return false;
}

bool tools_need_fresh_boot(void)
{
    return false;
}

void tools_start(UNUSED Thread *thread)
{
}

void tools_note_uncaught(UNUSED Options *options, UNUSED Ref exception)
{
}

const char *tools_explain_format(UNUSED Arena *arena, UNUSED Contents class_file)
{
    return NULL;
}

int tools_finish(int status)
{
    return status;
}

#endif
