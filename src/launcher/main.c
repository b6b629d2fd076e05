// minijvm's entry point.
#include "launcher/boot.h"
#include "launcher/home.h"
#include "launcher/messages.h"
#include "launcher/program.h"
#include "launcher/queries.h"
#include "launcher/source_launch.h"
#include "launcher/tools.h"
#include "launcher/trial_boot.h"
#include "runtime/threads/thread_list.h"

static int run(Options *options)
{
    Thread *thread = boot_vm(options);
    int status = 1;
    if (thread == NULL || (queries_are_asked(options) && queries_answer(thread, options, &status)))
        return status;
    tools_start(thread);
    return program_run(thread, options);
}

static void *run_and_exit(void *options)
{
    exit_vm(run(options));
}

int main(int argc, char **argv)
{
    static Options options;
    if (!options_parse(&options, argc, argv))
        return 1;
    int status;
    if (tools_run_alone(&options, &status))
        return status;
    bool lacks_program =
        options.action == ACTION_RUN && options.mode == LAUNCH_NOTHING && !queries_are_asked(&options);
    if (options.action == ACTION_HELP || lacks_program) {
        print_help(options.to_stdout ? stdout : stderr);
        return lacks_program;
    }
    const char *error = NULL;
    if (!jdk_home_find(&options.arena, options.java_home, &options.jdk, &error)) {
        complain("Error: %s", error);
        return 1;
    }
    if (options.action == ACTION_HOME)
        return home_make(&options) ? 0 : 1;
    if (options.show_version || (options.action == ACTION_VERSION && !queries_are_asked(&options)))
        print_version(&options);
    if (options.action == ACTION_VERSION && !queries_are_asked(&options))
        return 0;
    if (!trial_boot_passes(&options.jdk) || !options_open_image(&options) || !tools_prepare(&options) ||
        (options.mode == LAUNCH_SOURCE && !source_launch_prepare(&options)))
        return 1;
    threads_run_main(options.stack_size, run_and_exit, &options);
}
