// Gathers the arguments from where they come, and tells options from the program and its own arguments.
#include "launcher/options.h"

#include "archive/class_path.h"
#include "launcher/home.h"
#include "launcher/messages.h"
#include "launcher/options/argument_text.h"
#include "launcher/options/option_table.h"
#include "launcher/tools.h"
#include "runtime/stack_trace.h"
#include "util/basics.h"
#include "util/c_string.h"

#include <stdlib.h>
#include <unistd.h>

#define OPTIONS_FILE "-XX:VMOptionsFile="
#define FLAGS_FILE "-XX:Flags="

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

static bool take_options_file(Options *options, const char *argument);

// -XX:+IgnoreUnrecognizedVMOptions counts wherever it stands.
static bool ignores_unknown(const ArgumentReader *reader)
{
    bool ignores = reader->options->ignores_unknown;
    for (size_t i = reader->next_given; i < reader->given.count; i++)
        ignores |= text_equals(reader->given.items[i], "-XX:+IgnoreUnrecognizedVMOptions");
    return ignores;
}

static bool take_option(ArgumentReader *reader, const char *argument)
{
    Options *options = reader->options;
    if (text_starts_with(argument, OPTIONS_FILE) || text_starts_with(argument, FLAGS_FILE))
        return take_options_file(options, argument);
    const OptionRule *rule = option_find(argument);
    const char *class_path = options->class_path;
    const char *value = rule != NULL && option_needs_value(rule, argument) ? next_argument(reader) : NULL;
    if (rule == NULL && !tools_take_option(argument))
        return ignores_unknown(reader) || option_refuse_unknown(options, argument);
    if (rule != NULL && (reader->failed || !option_apply(options, rule, argument, value)))
        return false;
    if (reader->is_command_line && options->class_path == class_path) {
        string_list_add(&options->typed_options, &options->arena, argument);
        if (value != NULL)
            string_list_add(&options->typed_options, &options->arena, value);
    }
    return true;
}

static void announce_variable(const Options *options, const char *prefix, const char *name)
{
    const char *text = getenv(name);
    if (text != NULL && !options->is_read_again)
        remark("%sPicked up %s: %s", prefix, name, text);
}

// Options that do not come from the command line, and so may not choose what runs. `source` names their
// place.
static bool take_list(Options *options, StringList list, const char *source)
{
    ArgumentReader reader = {.options = options, .given = list};
    for (const char *argument; (argument = next_argument(&reader)) != NULL;) {
        Options before = *options;
        if (*argument != '-')
            return complain("Error: Cannot specify main class in %s", source);
        if (!take_option(&reader, argument))
            return false;
        if (options->action != before.action ||
            (options->mode != before.mode && options->mode != LAUNCH_SOURCE))
            return complain("Error: Option %s is not allowed in %s", argument, source);
    }
    return !reader.failed;
}

static bool take_text(Options *options, const char *text, const char *source)
{
    StringList list = {0};
    return string_list_add_words(&list, &options->arena, text)
               ? take_list(options, list, source)
               : complain("Error: Unmatched quote in %s", source);
}

static bool take_variable(Options *options, const char *name)
{
    const char *text = getenv(name);
    return text == NULL ||
           take_text(options, text, arena_format(&options->arena, "environment variable %s", name));
}

// A file of flags may have comments, and leaves out each one's "-XX:".
static bool take_flags(Options *options, Contents file, const char *path)
{
    StringList flags = {0};
    arguments_from_file_text(&options->arena, (const char *)file.bytes, file.length, &flags);
    for (size_t i = 0; i < flags.count; i++)
        flags.items[i] = arena_format(&options->arena, "-XX:%s", flags.items[i]);
    return take_list(options, flags, path);
}

static bool take_options_file(Options *options, const char *argument)
{
    enum { DEEPEST_NESTING = 2 }; // a file of options may name a file of flags
    static int depth;
    const char *path = strchr(argument, '=') + 1;
    Contents file = contents_of_file(&options->arena, path);
    if (file.bytes == NULL)
        return complain("Error: Could not open options file '%s'", path);
    if (memchr(file.bytes, '\0', file.length) != NULL)
        return complain("Error: %s has zero bytes, as UTF-16 has. Save it as UTF-8.", path);
    if (depth == DEEPEST_NESTING)
        return complain("Error: %s: a file of options may not name another", argument);
    depth++;
    bool taken = text_starts_with(argument, FLAGS_FILE) ? take_flags(options, file, path)
                                                        : take_text(options, (const char *)file.bytes, path);
    depth--;
    return taken;
}

bool options_ask_for_inspection(const Options *options)
{
    return options->action == ACTION_LIST || options->action == ACTION_HEX || options->action == ACTION_CHECK;
}

// Options end at the program, but may follow the targets of an inspection.
static bool take_command_line(Options *options, StringList given)
{
    ArgumentReader reader = {.options = options, .given = given, .is_command_line = true};
    const char *argument;
    while (options->program == NULL && options->action < ACTION_HELP &&
           (argument = next_argument(&reader)) != NULL) {
        if (tools_take_action_option(options, argument))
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
        !string_list_add_words(&arguments, arena, given.items[0]))
        return given;
    for (size_t i = 1; i < given.count; i++)
        string_list_add(&arguments, arena, given.items[i]);
    return arguments;
}

static StringList arguments_after(StringList list, size_t count)
{
    return (StringList){list.items + count, list.count > count ? list.count - count : 0, 0};
}

// `built_in` are the options that jlink has put in the JDK's image. All others override them.
static bool take_all(Options *options, const char *built_in)
{
    options->trace_depth = STACK_TRACE_LIMIT;
    StringList given = options->command_line;
    HomeCommand command = {.is_java = true, .arguments = arguments_after(given, 1)};
    if (given.count > 2 && text_equals(given.items[1], HOME_COMMAND_OPTION) &&
        !home_read_command(&options->arena, given.items[2], arguments_after(given, 3), &command))
        return false;
    if (command.is_java)
        announce_variable(options, "NOTE: ", "JDK_JAVA_OPTIONS");
    announce_variable(options, "", "JAVA_TOOL_OPTIONS");
    announce_variable(options, "", "_JAVA_OPTIONS");
    if (!take_text(options, built_in, "the options of this runtime") ||
        !take_variable(options, "JAVA_TOOL_OPTIONS") ||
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

bool options_parse(Options *options, int argc, char **argv)
{
    *options = (Options){.arena.scratch = true, .command_line = {(const char **)argv, (size_t)argc, 0}};
    return take_all(options, "");
}

bool options_open_image(Options *options)
{
    const char *error = NULL;
    if ((options->image = image_open(&options->arena, options->jdk.path, &error)) == NULL)
        return complain("Error: %s", error);
    Contents built_in = image_read_options(options->image, &options->arena);
    if (built_in.bytes == NULL)
        return built_in.error == NULL || complain("Error: %s", built_in.error);
    *options = (Options){.arena = options->arena,
                         .jdk = options->jdk,
                         .image = options->image,
                         .command_line = options->command_line,
                         .is_read_again = true};
    return take_all(options, (const char *)built_in.bytes);
}
