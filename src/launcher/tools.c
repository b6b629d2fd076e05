// Hands the command line to the tools, or stands in for them in a build that has none.
#include "launcher/tools.h"

#include "launcher/messages.h"
#include "util/c_string.h"

#if MINIJVM_TOOLS

#include "archive/folder.h"
#include "launcher/hints.h"
#include "launcher/source_launch.h"
#include "tools/inspect/check/targets.h"
#include "tools/inspect/inspect.h"
#include "tools/watch/source/compile.h"
#include "tools/watch/watch.h"

#include <unistd.h>

static WatchOptions watch_options;
static ListOptions list_options;
static bool lists_everything; // one of javap's options asks for more than -c shows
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
    if (text_starts_with(argument, "--method="))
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

// Gives javac those of the VM's options that concern it, as the JDK's source launcher does.
static Compiler compiler_for(Arena *arena, const Options *options)
{
    static const char *const shared[] = {"--module-path=",   "--upgrade-module-path=", "--add-modules=",
                                         "--limit-modules=", "--add-exports=",         "--enable-preview"};
    Compiler compiler = {.java_home = options->jdk.path};
    string_list_add(&compiler.options, arena, arena_format(arena, "--class-path=%s", options->class_path));
    for (size_t i = 0; i < options->vm_arguments.count; i++) {
        for (size_t k = 0; k < COUNT_OF(shared); k++) {
            const char *value = text_after(options->vm_arguments.items[i], shared[k]);
            if (value != NULL && !text_equals(value, "ALL-DEFAULT"))
                string_list_add(&compiler.options, arena, options->vm_arguments.items[i]);
        }
    }
    const char *release = options->preview ? arena_format(arena, "%d", options->jdk.release) : NULL;
    for (size_t i = 0; i < options->properties.count; i++) {
        const char *asked = text_after(options->properties.items[i], "jdk.internal.javac.source=");
        release = asked != NULL ? asked : release;
    }
    if (release != NULL)
        string_list_add(&compiler.options, arena, arena_format(arena, "--source=%s", release));
    return compiler;
}

// Whether a source that does not compile needs a newer Java is a question for the newest compiler.
static void try_newer_jdk(Arena *arena, const Options *options, const char *source)
{
    JdkHome newest = options->jdk;
    for (JdkHome home; jdk_home_find_release(arena, newest.release + 1, &home);)
        newest = home;
    Compiler compiler = compiler_for(arena, options);
    compiler.java_home = newest.path;
    compiler.silent = true;
    if (newest.release > options->jdk.release && source_compile(arena, &compiler, source, &(Compiled){0}))
        hint_newer_syntax(options, arena, source, &newest);
}

// Puts the classes on the class path, and the sources too, since the watchers look for them there.
static bool compile(Options *options, const char *source, Compiled *compiled)
{
    Arena *arena = &options->arena;
    const char *error = NULL;
    if (options->jdk.path == NULL && !jdk_home_find(arena, options->java_home, &options->jdk, &error))
        return complain("Error: %s", error);
    if (source_launcher_of(options).program == NULL)
        return false;
    Compiler compiler = compiler_for(arena, options);
    if (!source_compile(arena, &compiler, source, compiled)) {
        try_newer_jdk(arena, options, source);
        return false;
    }
    options->class_path =
        arena_format(arena, "%s:%s:%s", compiled->folder, compiled->root, options->class_path);
    return true;
}

// Replaces each .java file among the targets with its classes. They are named by their files only where there
// are other targets, whose classes may have the same names.
static bool compile_targets(Options *options)
{
    Arena *arena = &options->arena;
    StringList targets = {0};
    for (size_t i = 0; i < options->arguments.count; i++) {
        const char *target = options->arguments.items[i];
        Compiled compiled = {0};
        if (!text_ends_with(target, ".java") || is_folder(target)) {
            string_list_add(&targets, arena, target);
        } else if (access(target, F_OK) != 0) {
            remark("Error: file not found: %s", target);
            hint_missing_source(options, arena, target);
            return false;
        } else if (!compile(options, target, &compiled)) {
            return false;
        }
        for (size_t k = 0; k < compiled.classes.count; k++) {
            const char *name = compiled.classes.items[k];
            const char *path = text_replace(arena_format(arena, "%s", name), '.', '/');
            string_list_add(&targets, arena,
                            options->arguments.count == 1
                                ? name
                                : arena_format(arena, "%s/%s.class", compiled.folder, path));
        }
    }
    options->arguments = targets;
    return true;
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
    if (!compile_targets(options))
        return false;
    Targets targets = {options->arguments.items, options->arguments.count, options->class_path, image,
                       options->jdk.release};
    if (options->action == ACTION_CHECK)
        return check(options, &targets);
    if (options->action == ACTION_LIST)
        return list(&targets);
    return options->hex_file != NULL ? inspect_hex_page(&targets, options->hex_file) : inspect_hex(&targets);
}

bool tools_run_alone(Options *options, int *status)
{
    if ((list_options.types || list_options.method != NULL) && options->action != ACTION_LIST)
        *status = !complain("Error: --types and --method go with --list");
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
    if (options->mode == LAUNCH_SOURCE && watch_is_wanted(&watch_options)) {
        Compiled compiled;
        if (!compile(options, program, &compiled))
            return false;
        options->mode = LAUNCH_CLASS;
        options_set_program(options, compiled.classes.items[0], options->arguments);
    }
    source_launch = options->mode == LAUNCH_SOURCE ? options : NULL;
    return watch_prepare(&watch_options, program, options->class_path);
}

bool tools_need_fresh_boot(void)
{
    return watch_needs_fresh_boot();
}

void tools_start(Thread *thread)
{
    watch_start(thread);
}

// The tools' compiler accepts more than the JDK's source launcher does, so trying it tells what is wrong.
static void explain_source_launch(const Options *options)
{
    Arena arena = {.scratch = true};
    const char *source = options->arguments.items[0];
    Compiler compiler = compiler_for(&arena, options);
    compiler.silent = true;
    Compiled compiled;
    if (source_compile(&arena, &compiler, source, &compiled))
        hint_source_launcher_limits(options, &arena, source, &compiled);
    else
        try_newer_jdk(&arena, options, source);
    arena_release(&arena);
}

int tools_finish(int status)
{
    if (source_launch != NULL && status == 1 && !source_launch_has_loaded_a_class())
        explain_source_launch(source_launch);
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
    static const char *const names[] = {"--trace",     "--step",    "--profile",     "--only",
                                        "--max-steps", "--quantum", "--source-path", "--count-steps"};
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

bool tools_need_fresh_boot(void)
{
    return false;
}

void tools_start(UNUSED Thread *thread)
{
}

int tools_finish(int status)
{
    return status;
}

#endif
