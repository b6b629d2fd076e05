// Gathers the arguments from where they come, and tells options from the program and its own arguments.
#include "launcher/options.h"

#include "archive/class_path.h"
#include "launcher/argument_text.h"
#include "launcher/home.h"
#include "launcher/messages.h"
#include "launcher/option_table.h"
#include "launcher/tools.h"
#include "util/basics.h"
#include "util/c_string.h"

#include <stdlib.h>
#include <unistd.h>

// Arguments in order, each @argfile being read when it is reached: after the main class it is only text.
typedef struct {
    Options *options;
    StringList given;
    size_t next_given;
    StringList from_file;
    size_t next_from_file;
    bool is_command_line;
    bool failed;
} ArgumentReader;

static void read_argument_file(ArgumentReader *reader, const char *path)
{
    Arena *arena = &reader->options->arena;
    Contents file = contents_of_file(arena, path);
    bool is_text = file.bytes != NULL && memchr(file.bytes, '\0', file.length) == NULL;
    if (is_text)
        arguments_from_file_text(arena, (const char *)file.bytes, file.length, &reader->from_file);
    else if (file.bytes != NULL)
        remark("Error: %s has zero bytes, as UTF-16 has. Save an argument file as UTF-8.", path);
    else if (file.error != NULL)
        remark("Error: could not read %s", file.error);
    else
        remark("Error: could not open `%s'", path);
    reader->failed = !is_text;
}

// NULL at the end.
static const char *next_argument(ArgumentReader *reader)
{
    while (!reader->failed) {
        if (reader->next_from_file < reader->from_file.count)
            return reader->from_file.items[reader->next_from_file++];
        if (reader->next_given == reader->given.count)
            break;
        const char *argument = reader->given.items[reader->next_given++];
        if (argument[0] != '@' || argument[1] == '\0' || reader->options->no_argument_files)
            return argument;
        if (argument[1] == '@')
            return argument + 1;
        read_argument_file(reader, argument + 1);
    }
    return NULL;
}

static bool take_option(ArgumentReader *reader, const char *argument)
{
    Options *options = reader->options;
    const OptionRule *rule = option_find(argument);
    const char *class_path = options->class_path;
    const char *value = rule != NULL && option_needs_value(rule, argument) ? next_argument(reader) : NULL;
    if (rule == NULL && !tools_take_option(argument))
        return option_refuse_unknown(options, argument);
    if (rule != NULL && (reader->failed || !option_apply(options, rule, argument, value)))
        return false;
    if (reader->is_command_line && options->class_path == class_path) {
        string_list_add(&options->typed_options, &options->arena, argument);
        if (value != NULL)
            string_list_add(&options->typed_options, &options->arena, value);
    }
    return true;
}

static void announce_variable(const char *prefix, const char *name)
{
    const char *text = getenv(name);
    if (text != NULL)
        remark("%sPicked up %s: %s", prefix, name, text);
}

static bool take_variable(Options *options, const char *name)
{
    const char *text = getenv(name);
    if (text == NULL)
        return true;
    ArgumentReader reader = {.options = options};
    if (!arguments_from_variable(&options->arena, text, &reader.given))
        return complain("Error: Unmatched quote in environment variable %s", name);
    for (const char *argument; (argument = next_argument(&reader)) != NULL;) {
        Options before = *options;
        if (*argument != '-')
            return complain("Error: Cannot specify main class in environment variable %s", name);
        if (!take_option(&reader, argument))
            return false;
        if (options->action != before.action ||
            (options->mode != before.mode && options->mode != LAUNCH_SOURCE))
            return complain("Error: Option %s is not allowed in environment variable %s", argument, name);
    }
    return !reader.failed;
}

bool options_ask_for_inspection(const Options *options)
{
    return options->action == ACTION_LIST || options->action == ACTION_HEX || options->action == ACTION_CHECK;
}

// Tutorials give these to javap, and --list shows all that they ask for.
static bool is_javap_option(const char *argument)
{
    static const char *const names[] = {"-v", "-verbose", "-p", "-private", "-c", "-l", "-s"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_equals(argument, names[i]))
            return true;
    }
    return false;
}

// Options end at the program, but may follow the targets of an inspection.
static bool take_command_line(Options *options, StringList given)
{
    ArgumentReader reader = {.options = options, .given = given, .is_command_line = true};
    const char *argument;
    while (options->program == NULL && options->action < ACTION_HELP &&
           (argument = next_argument(&reader)) != NULL) {
        if (options->action == ACTION_LIST && is_javap_option(argument))
            continue;
        if (*argument == '-' && !take_option(&reader, argument))
            return false;
        if (*argument != '-' && options_ask_for_inspection(options))
            string_list_add(&options->arguments, &options->arena, argument);
        else if (*argument != '-')
            options->program = argument;
    }
    options->no_argument_files = true;
    while ((argument = next_argument(&reader)) != NULL)
        string_list_add(&options->arguments, &options->arena, argument);
    options->no_argument_files = false;
    return !reader.failed;
}

static void add_module_option(Options *options, const char *argument)
{
    option_apply(options, option_find(argument), argument, NULL);
}

static bool settle_mode(Options *options)
{
    Arena *arena = &options->arena;
    const char *program = options->program;
    if (program == NULL) {
        bool lacks_jar = options->mode == LAUNCH_JAR && options->action == ACTION_RUN;
        options->mode = LAUNCH_NOTHING;
        return !lacks_jar || complain("Error: -jar requires jar file specification");
    }
    if (options->mode == LAUNCH_NOTHING)
        options->mode =
            text_ends_with(program, ".java") && access(program, F_OK) == 0 ? LAUNCH_SOURCE : LAUNCH_CLASS;
    if (options->mode == LAUNCH_JAR)
        options->class_path = program;
    if (options->mode == LAUNCH_MODULE)
        string_list_add(&options->module_properties, arena,
                        arena_format(arena, "jdk.module.main=%.*s", (int)strcspn(program, "/"), program));
    if (options->mode == LAUNCH_SOURCE)
        add_module_option(options, "--add-modules=ALL-DEFAULT");
    return true;
}

static bool check_heap_sizes(const HeapOptions *heap)
{
    enum { SMALLEST_HEAP = 2 << 20 };
    if (heap->limit != 0 && heap->limit < SMALLEST_HEAP)
        return complain("Error: Too small maximum heap: -Xmx counts bytes, unless it ends in k, m or g");
    if (heap->limit != 0 && heap->initial > heap->limit)
        return complain("Error: Initial heap size set to a larger value than the maximum heap size");
    return true;
}

static const char *default_class_path(Options *options)
{
    const char *variable = getenv("CLASSPATH");
    if (variable != NULL)
        return class_path_expand_wildcards(&options->arena, variable);
    return options->mode == LAUNCH_CLASS || options->mode == LAUNCH_SOURCE ? "." : "";
}

void options_set_program(Options *options, const char *program, StringList arguments)
{
    Arena *arena = &options->arena;
    options->program = program;
    options->arguments = arguments;
    options->command = arguments.count == 0
                           ? program
                           : arena_format(arena, "%s %s", program, string_list_join(&arguments, arena, ' '));
}

// The system hands over all that follows the interpreter in `#!/path/minijvm --source 17` as one argument.
static StringList split_script_line(Arena *arena, StringList given)
{
    StringList arguments = {0};
    if (given.count == 0 || !text_starts_with(given.items[0], "--source ") ||
        !arguments_from_variable(arena, given.items[0], &arguments))
        return given;
    for (size_t i = 1; i < given.count; i++)
        string_list_add(&arguments, arena, given.items[i]);
    return arguments;
}

static StringList arguments_from(int first, int argc, char **argv)
{
    return (StringList){(const char **)argv + first, argc > first ? (size_t)(argc - first) : 0, 0};
}

bool options_parse(Options *options, int argc, char **argv)
{
    *options = (Options){.arena.scratch = true};
    HomeCommand command = {.is_java = true, .arguments = arguments_from(1, argc, argv)};
    if (argc > 2 && text_equals(argv[1], HOME_COMMAND_OPTION) &&
        !home_read_command(&options->arena, argv[2], arguments_from(3, argc, argv), &command))
        return false;
    if (command.is_java)
        announce_variable("NOTE: ", "JDK_JAVA_OPTIONS");
    announce_variable("", "JAVA_TOOL_OPTIONS");
    announce_variable("", "_JAVA_OPTIONS");
    if (!take_variable(options, "JAVA_TOOL_OPTIONS") ||
        (command.is_java && !take_variable(options, "JDK_JAVA_OPTIONS")) ||
        !take_command_line(options, split_script_line(&options->arena, command.arguments)) ||
        !take_variable(options, "_JAVA_OPTIONS") || !settle_mode(options) ||
        !check_heap_sizes(&options->heap))
        return false;
    if (command.home != NULL)
        options->java_home = command.home;
    if (options->class_path == NULL)
        options->class_path = default_class_path(options);
    options_set_program(options, options->program != NULL ? options->program : "", options->arguments);
    return true;
}
