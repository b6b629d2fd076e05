// Hands the command line to the tools, or stands in for them in a build that has none.
#include "launcher/tools.h"

#include "launcher/messages.h"
#include "util/c_string.h"

#if MINIJVM_TOOLS

#include "launcher/hints.h"
#include "tools/inspect/check/targets.h"
#include "tools/inspect/inspect.h"
#include "tools/watch/watch.h"

static WatchOptions watch_options;

const char *tools_help(void)
{
    return watch_help;
}

bool tools_take_option(const char *argument)
{
    return watch_take_option(&watch_options, argument);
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
    Targets targets = {options->arguments.items, options->arguments.count, options->class_path, image,
                       options->jdk.release};
    if (options->action == ACTION_CHECK)
        return check(options, &targets);
    if (options->action == ACTION_LIST)
        return inspect_list(&targets);
    return options->hex_file != NULL ? inspect_hex_page(&targets, options->hex_file) : inspect_hex(&targets);
}

bool tools_run_alone(Options *options, int *status)
{
    if (watch_is_replay(&watch_options))
        *status = watch_replay(&watch_options, options->program);
    else if (options_ask_for_inspection(options))
        *status = inspect(options) ? 0 : 1;
    else
        return false;
    return true;
}

bool tools_prepare(const Options *options)
{
    return watch_prepare(&watch_options, options->program, options->class_path);
}

bool tools_need_fresh_boot(void)
{
    return watch_needs_fresh_boot();
}

void tools_start(Thread *thread)
{
    watch_start(thread);
}

int tools_finish(int status)
{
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

bool tools_run_alone(Options *options, int *status)
{
    if (wanted_option == NULL && !options_ask_for_inspection(options))
        return false;
    remark("Error: %s: " MISSING, wanted_option != NULL ? wanted_option : "--list, --hex and --check");
    *status = 1;
    return true;
}

bool tools_prepare(UNUSED const Options *options)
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
