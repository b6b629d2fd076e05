// Hands a source file to the JDK's source launcher.
#include "launcher/source_launch.h"

#include "launcher/messages.h"
#include "launcher/options/option_table.h"
#include "loader/loader.h"

SourceLauncher source_launcher_of(const Options *options)
{
    SourceLauncher launcher = jdk_source_launcher(options->image);
    if (launcher.program == NULL)
        remark("Error: running a source file needs a full JDK, but %s has no compiler (jdk.compiler)",
               options->jdk.path);
    return launcher;
}

bool source_launch_prepare(Options *options)
{
    static const char all_modules[] = "--add-modules=ALL-DEFAULT";
    Arena *arena = &options->arena;
    SourceLauncher launcher = source_launcher_of(options);
    if (launcher.program == NULL || !option_apply(options, option_find(all_modules), all_modules, NULL))
        return false;
    if (launcher.property != NULL)
        string_list_add(&options->properties, arena, launcher.property);
    StringList arguments = {0};
    string_list_add(&arguments, arena, options->program);
    for (size_t i = 0; i < options->arguments.count; i++)
        string_list_add(&arguments, arena, options->arguments.items[i]);
    options_set_program(options, launcher.program, arguments);
    return true;
}

// The launcher defines the program's classes in a loader of its own, a child of the application's.
bool source_launch_has_loaded_a_class(void)
{
    for (const ClassLoader *loader = &bootstrap_loader; loader != NULL; loader = loader->next) {
        if (loader->parent == application_loader && loader->definer == loader && !loader->makes_accessors &&
            loader->last_defined != NULL)
            return true;
    }
    return false;
}
