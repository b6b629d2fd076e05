// The options for watching, and which methods they select.
#include "tools/watch/settings.h"

#include "runtime/module.h"
#include "tools/watch/events/listing.h"
#include "tools/watch/events/memory.h"
#include "tools/watch/output/trace.h"
#include "util/buffer.h"
#include "util/c_string.h"

#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

WatchSettings watch_settings;

static LIST(char *) patterns;

const char watch_help[] =
    "    --trace[=FILE]       a line for each bytecode, on stderr or in FILE: .html for a page,\n"
    "                         .md, .tex or .csv for a table, .svg for a picture of the last step,\n"
    "                         .jsonl for tools, anything else as text\n"
    "    --detail=LEVEL       how much a trace shows: calls, lines or bytecodes\n"
    "    --quiet-vm           leave out the lines on loading and resolution\n"
    "    --worksheet          leave a table's answers blank, and write them in a key beside it\n"
    "    --serve [FILE.java]  edit, run and step through a program in the browser\n"
    "    --step[=FILE.jsonl]  step forwards and backwards, through the program or a saved trace\n"
    "    --profile[=FILE]     count bytecodes by method, line and opcode; .folded for flame graphs\n"
    "    --only=PATTERNS      the methods to watch, such as Fact.fact,java.util.ArrayList.*\n"
    "    --steps=A..B         the steps that the trace records (1..100000)\n"
    "    --max-steps=N        stop the program after N watched steps, with status 124\n"
    "    --count-steps=FILE   write how many watched steps there were, and after which each output came\n"
    "    --quantum=N          run watched threads in turns of N steps, so that a race repeats\n"
    "    --source-path=DIRS   where the sources are, if not beside the classes or in this folder\n";

// clang-format off
#define OPTION(name, member, example) {name, offsetof(WatchOptions, member), example}
static const struct {
    const char *name;
    size_t offset;
    const char *example; // NULL if the value may be left out, and "" if there is none
} option_rules[] = {
    OPTION("--trace", trace, NULL),
    OPTION("--step", step, NULL),
    OPTION("--profile", profile, NULL),
    OPTION("--only", only, "Fact.fact"),
    OPTION("--steps", steps, "1..500"),
    OPTION("--max-steps", max_steps, "1000000"),
    OPTION("--count-steps", count_steps, "steps.txt"),
    OPTION("--quantum", quantum, "3"),
    OPTION("--source-path", source_path, "src"),
    OPTION("--detail", detail, "lines"),
    OPTION("--quiet-vm", quiet_vm, ""),
    OPTION("--worksheet", worksheet, ""),
};
// clang-format on

static const char **option_value(const WatchOptions *options, size_t rule)
{
    return (const char **)((const char *)options + option_rules[rule].offset);
}

bool watch_take_option(WatchOptions *options, const char *argument)
{
    for (size_t i = 0; i < COUNT_OF(option_rules); i++) {
        const char *rest = text_after(argument, option_rules[i].name);
        if (rest != NULL && (*rest == '\0' || *rest == '=')) {
            *option_value(options, i) = path_expand_home(rest + (*rest == '='));
            return true;
        }
    }
    return false;
}

bool watch_is_wanted(const WatchOptions *options)
{
    for (size_t i = 0; i < COUNT_OF(option_rules); i++) {
        if (*option_value(options, i) != NULL)
            return true;
    }
    return false;
}

// Returns what follows the digits, or NULL if they are no count.
static const char *read_count(const char *text, int64_t *count)
{
    char *end;
    errno = 0;
    *count = strtoll(text, &end, 10);
    return *text >= '0' && *text <= '9' && errno == 0 && *count > 0 ? end : NULL;
}

static bool read_count_option(const char *name, const char *text, int64_t *count)
{
    const char *end = text == NULL ? "" : read_count(text, count);
    return (end != NULL && *end == '\0') || watch_say("%s needs a number from 1 up, not '%s'", name, text);
}

// A..B, A.., ..B, or B alone.
static bool read_range(const char *text, int64_t *first, int64_t *last)
{
    const char *dots = strstr(text, "..");
    const char *second = dots == NULL ? text : dots + 2;
    *last = INT64_MAX;
    const char *end = *second == '\0' ? second : read_count(second, last);
    if ((dots == NULL || dots == text || read_count(text, first) == dots) && end != NULL && *end == '\0' &&
        *first <= *last)
        return true;
    return watch_say("--steps needs a range that counts from 1, such as 1..500 or 2000.., not '%s'", text);
}

static void read_patterns(const char *text)
{
    char *rest = listing_plain_name(text);
    for (char *pattern; (pattern = strsep(&rest, ", ")) != NULL;) {
        if (*pattern != '\0')
            LIST_ADD(patterns) = pattern;
    }
}

static bool check_source_path(const char *text)
{
    char *copy = memory_copy_text(text);
    char *rest = copy;
    bool good = true;
    struct stat status;
    for (char *folder; good && (folder = strsep(&rest, ":")) != NULL;)
        good = *folder == '\0' || (stat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
               watch_say("--source-path names %s, which is not a folder", folder);
    free(copy);
    return good;
}

// In `--trace run.html` the file has been taken for the main class.
static bool check_program(const WatchOptions *options, const char *program)
{
    if (!path_is_report(program) && !trace_has_format(program))
        return true;
    for (size_t i = 0; i < COUNT_OF(option_rules); i++) {
        const char *value = *option_value(options, i);
        if (value != NULL && *value == '\0' && option_rules[i].example == NULL)
            return watch_say("an option takes its file after an = sign, as in %s=%s", option_rules[i].name,
                             program);
    }
    return true;
}

static bool check_values(const WatchOptions *options)
{
    for (size_t i = 0; i < COUNT_OF(option_rules); i++) {
        const char *value = *option_value(options, i);
        const char *name = option_rules[i].name;
        const char *example = option_rules[i].example;
        if (value != NULL && example != NULL && *value == '\0' && *example != '\0')
            return watch_say("%s needs a value, as in %s=%s", name, name, example);
        if (value != NULL && example != NULL && *value != '\0' && *example == '\0')
            return watch_say("%s takes no value", name);
    }
    return true;
}

static bool read_detail(const char *text, Detail *detail)
{
    static const char *const names[] = {
        [DETAIL_BYTECODES] = "bytecodes", [DETAIL_LINES] = "lines", [DETAIL_CALLS] = "calls"};
    for (*detail = 0; text != NULL && *detail < COUNT_OF(names); ++*detail) {
        if (text_equals(text, names[*detail]))
            return true;
    }
    return text == NULL || watch_say("--detail is calls, lines or bytecodes, not '%s'", text);
}

bool settings_read(const WatchOptions *options, const char *program, const char *class_path)
{
    WatchSettings *settings = &watch_settings;
    *settings =
        (WatchSettings){*options, program, class_path, 1, DEFAULT_LAST_STEP, INT64_MAX, 0, DETAIL_BYTECODES};
    if (!check_values(options) || !read_detail(options->detail, &settings->detail))
        return false;
    const char *style = options->worksheet != NULL  ? "--worksheet"
                        : options->detail != NULL   ? "--detail"
                        : options->quiet_vm != NULL ? "--quiet-vm"
                                                    : NULL;
    if (style != NULL && options->trace == NULL && options->step == NULL)
        return watch_say("%s says how a trace is shown: add --trace", style);
    bool shows = options->trace != NULL || options->step != NULL || options->profile != NULL;
    if (options->steps != NULL && options->trace == NULL)
        return watch_say("--steps says which steps --trace records: add --trace. The stepper is --step.");
    if (!check_program(options, program))
        return false;
    if (!shows && options->max_steps == NULL && options->quantum == NULL && options->count_steps == NULL)
        return watch_say("%s needs --trace, --step or --profile",
                         options->only != NULL ? "--only" : "--source-path");
    if (options->only != NULL)
        read_patterns(options->only);
    return read_count_option("--max-steps", options->max_steps, &settings->max_steps) &&
           read_count_option("--quantum", options->quantum, &settings->quantum) &&
           (options->steps == NULL ||
            read_range(options->steps, &settings->first_step, &settings->last_step)) &&
           check_source_path(options->source_path);
}

// So that `*` or `*.size` does not bring in the whole library.
static bool may_name_the_jdk(const char *pattern)
{
    static const char *const packages[] = {"java.", "javax.", "jdk.", "sun.", "com.sun."};
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        if (text_starts_with(pattern, packages[i]))
            return true;
    }
    return false;
}

bool watch_needs_fresh_boot(void)
{
    for (size_t i = 0; i < patterns.count; i++) {
        if (may_name_the_jdk(patterns.items[i]))
            return true;
    }
    return false;
}

static bool is_generated(const Class *class)
{
    return (class->hidden && (class->trusted || strstr(class->name->text, "$$") != NULL)) ||
           (class->super != NULL && text_equals(class->super->name->text, "java/lang/reflect/Proxy"));
}

bool settings_is_users(const Class *class)
{
    if (class->file == NULL || class->trusted || is_generated(class))
        return false;
    Symbol location = class_module(class)->location;
    return location == NULL || !text_starts_with(location->text, "jrt:");
}

// A user's class also answers to its name without the package or the outer classes.
static bool is_named(const char *name, bool is_users)
{
    for (size_t i = 0; i < patterns.count; i++) {
        const char *pattern = patterns.items[i];
        for (const char *tail = name; (is_users || may_name_the_jdk(pattern)) && *tail != '\0'; tail++) {
            if ((tail == name || (is_users && strchr(".$", tail[-1]) != NULL)) &&
                fnmatch(pattern, tail, 0) == 0)
                return true;
        }
    }
    return false;
}

// Outer$Inner also answers to Outer.Inner, which needs no quotes in a shell.
static bool is_method_named(const Method *method, char nesting, bool is_users)
{
    Buffer name = {0};
    buffer_append_text(&name, method->class->name->text);
    bool named = is_named(text_replace(text_replace(name.bytes, '/', '.'), '$', nesting), is_users);
    buffer_format(&name, ".%s", method->name->text);
    named = named || is_named(name.bytes, is_users);
    buffer_free(&name);
    return named;
}

bool settings_select(const Method *method)
{
    const Class *class = method->class;
    if (method->info == NULL || method->info->code == NULL || is_generated(class))
        return false;
    bool is_users = settings_is_users(class);
    if (patterns.count == 0)
        return is_users;
    return is_method_named(method, '$', is_users) ||
           (strchr(class->name->text, '$') != NULL && is_method_named(method, '.', is_users));
}
