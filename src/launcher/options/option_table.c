// The table of options, and what each kind of option does with its value.
#include "launcher/options/option_table.h"

#include "archive/class_path.h"
#include "launcher/messages.h"
#include "launcher/options/argument_text.h"
#include "launcher/options/hotspot_flags.h"
#include "launcher/tools.h"
#include "util/basics.h"
#include "util/c_string.h"
#include "util/spelling.h"
#include "util/user_path.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>

typedef enum {
    BARE,     // -server
    JOINED,   // -Xmx64m: the value is the rest of the argument
    SEPARATE, // -cp PATH; with two dashes, also --class-path=PATH
    SWITCH,   // -XX:+Name or -XX:-Name: the rule has the bare name, and the value is "+" or "-"
} OptionForm;

typedef struct {
    Options *options;
    const OptionRule *rule;
    const char *argument;
    const char *value;
} Given;

struct OptionRule {
    const char *name;
    OptionForm form;
    bool (*apply)(const Given *given);
    size_t number; // what `apply` makes of it: often the offset of a member of Options
    const char *text;
    bool for_launcher; // and so not among the VM's input arguments
};

#define MEMBER(name) offsetof(Options, name)

static void *member_of(const Given *given)
{
    return (char *)given->options + given->rule->number;
}

static bool set_flag(const Given *given)
{
    *(bool *)member_of(given) = true;
    return true;
}

static bool clear_flag(const Given *given)
{
    *(bool *)member_of(given) = false;
    return true;
}

static bool set_if_on(const Given *given)
{
    return *given->value == '+' ? set_flag(given) : clear_flag(given);
}

static bool set_if_off(const Given *given)
{
    return *given->value == '-' ? set_flag(given) : clear_flag(given);
}

static bool set_text(const Given *given)
{
    *(const char **)member_of(given) = given->value;
    return *given->value != '\0' || complain("Error: %s needs a value", given->rule->name);
}

static const char *given_path(const Given *given)
{
    char *expanded = path_expand_home(given->value);
    const char *path = arena_copy_text(&given->options->arena, expanded, strlen(expanded));
    free(expanded);
    return path;
}

static bool set_path(const Given *given)
{
    Given expanded = *given;
    expanded.value = given_path(given);
    return set_text(&expanded);
}

static bool set_output_path(const Given *given)
{
    if (path_is_program(given_path(given)))
        return complain("Error: %s would overwrite that file", given->argument);
    return set_path(given);
}

static bool parse_size(const char *text, size_t *size)
{
    static const char units[] = "kmgt";
    char *end;
    errno = 0;
    unsigned long long number = strtoull(text, &end, text_starts_with(text, "0x") ? 16 : 10);
    const char *unit = *end != '\0' ? strchr(units, tolower((uint8_t)*end)) : NULL;
    int shift = unit != NULL ? 10 * (int)(unit - units + 1) : 0;
    *size = (size_t)number << shift;
    return isdigit((uint8_t)*text) && errno == 0 && end[unit != NULL] == '\0' && *size >> shift == number;
}

static bool set_code_list_file(const Given *given)
{
    return MINIJVM_SNAPSHOT ? set_output_path(given)
                            : complain("Error: %s: this minijvm was built without its start-up snapshot "
                                       "(-DMINIJVM_SNAPSHOT=OFF)",
                                       given->argument);
}

static bool set_size(const Given *given)
{
    size_t *size = member_of(given);
    if (parse_size(given->value, size) && (*size > 0 || given->rule->number != MEMBER(heap.limit)))
        return true;
    return complain("Invalid %s size: %s", given->rule->text, given->argument);
}

static bool set_number(const Given *given)
{
    return parse_size(given->value, member_of(given)) ||
           complain("Error: %s needs a whole number, 0 or more", given->argument);
}

static bool set_stack_kilobytes(const Given *given)
{
    bool is_number = set_number(given);
    given->options->stack_size <<= 10;
    return is_number;
}

// 0 stands for no limit.
static bool set_trace_depth(const Given *given)
{
    bool is_number = set_number(given);
    if (given->options->trace_depth == 0)
        given->options->trace_depth = SIZE_MAX;
    return is_number;
}

static bool set_soft_patience(const Given *given)
{
    bool is_number = set_number(given);
    given->options->heap.soft_patience++;
    return is_number;
}

// A rule with a text takes the older form, in which 4 means a quarter.
static bool set_percentage(const Given *given)
{
    char *end;
    double number = strtod(given->value, &end);
    double percentage = given->rule->text != NULL ? 100 / number : number;
    *(double *)member_of(given) = percentage;
    return (isdigit((uint8_t)*given->value) && *end == '\0' && percentage <= 100) ||
           complain("Error: %s needs %s", given->argument,
                    given->rule->text != NULL ? given->rule->text : "a percentage from 0 to 100");
}

static bool add_out_of_memory_command(const Given *given)
{
    const char **commands = &given->options->collection.commands;
    *commands = *commands != NULL ? arena_format(&given->options->arena, "%s\n%s", *commands, given->value)
                                  : given->value;
    return true;
}

static bool set_hot_threshold(const Given *given)
{
    size_t count;
    if (!parse_size(given->value, &count) || count == 0 || count > INT32_MAX)
        return complain("Error: %s needs a number of runs, 1 or more", given->argument);
    given->options->hot_threshold = (uint32_t)count;
    return true;
}

static bool set_class_path(const Given *given)
{
    given->options->class_path = class_path_expand_wildcards(&given->options->arena, given->value);
    return true;
}

static bool set_class_path_property(const Given *given)
{
    given->options->class_path = given->value;
    return true;
}

static bool append_boot_class_path(const Given *given)
{
    Options *options = given->options;
    const char *before = options->boot_class_path;
    options->boot_class_path =
        before != NULL ? arena_format(&options->arena, "%s:%s", before, given->value) : given->value;
    return true;
}

// The rule's text comes before the value.
static bool add_property(const Given *given)
{
    Options *options = given->options;
    const char *property = arena_format(&options->arena, "%s%s", given->rule->text,
                                        argument_in_utf8(&options->arena, given->value));
    if (strchr(property, '=') == NULL)
        property = arena_format(&options->arena, "%s=", property);
    string_list_add(&options->properties, &options->arena, property);
    return true;
}

// The properties that carry the module options to the JDK cannot be given directly.
static bool add_unless_reserved(const Given *given)
{
    if (fnmatch("@(add@(exports|reads|opens|mods)|patch|limitmods|?(upgrade.)path|@(enable|illegal).native."
                "access)?([.=]*)",
                given->value, FNM_EXTMATCH) != 0)
        return add_property(given);
    if (!given->options->is_read_again)
        remark(
            "Warning: Ignoring system property option(s) whose names match the '-Djdk.module.*'. names that "
            "are reserved for internal use.");
    return true;
}

// Java 9 dropped these folders of extra jars.
static bool refuse_unless_empty(const Given *given)
{
    if (*given->value == '\0' || text_equals(given->value, "\"\""))
        return add_property(given);
    remark("%s is not supported. Use -classpath or --upgrade-module-path instead.", given->argument);
    return complain("Error: Could not create the Java Virtual Machine.");
}

static bool set_processors(const Given *given)
{
    char *end;
    long count = strtol(given->value, &end, 10);
    if (end == given->value || *end != '\0' || count != (int)count)
        return complain("Invalid processor count: %s", given->argument);
    given->options->processors = (int)count;
    return true;
}

static bool limit_direct_memory(const Given *given)
{
    Options *options = given->options;
    size_t size;
    if (!parse_size(given->value, &size))
        return complain("Invalid direct memory size: %s", given->argument);
    string_list_add(&options->properties, &options->arena,
                    arena_format(&options->arena, "sun.nio.MaxDirectMemorySize=%zu", size));
    return true;
}

static bool set_module_property(const Given *given)
{
    Options *options = given->options;
    const char *value = given->rule->form == BARE ? "true" : given->value;
    string_list_add(&options->module_properties, &options->arena,
                    arena_format(&options->arena, "jdk.module.%s=%s", given->rule->text, value));
    return true;
}

// An option that may be repeated is numbered from 0.
static bool add_module_property(const Given *given)
{
    Options *options = given->options;
    const char *prefix = arena_format(&options->arena, "jdk.module.%s.", given->rule->text);
    size_t number = 0;
    for (size_t i = 0; i < options->module_properties.count; i++)
        number += text_starts_with(options->module_properties.items[i], prefix);
    string_list_add(&options->module_properties, &options->arena,
                    arena_format(&options->arena, "%s%zu=%s", prefix, number, given->value));
    return true;
}

// The JDK notices this for every module but the one that it needs before it can look.
static bool patch_module(const Given *given)
{
    const StringList *properties = &given->options->module_properties;
    for (size_t i = 0; text_starts_with(given->value, "java.base=") && i < properties->count; i++) {
        if (fnmatch("jdk.module.patch.+([0-9])=java.base=*", properties->items[i], FNM_EXTMATCH) == 0)
            return complain("Error: Cannot specify java.base more than once to --patch-module");
    }
    return add_module_property(given);
}

static bool add_agent(const Given *given)
{
    string_list_add(&given->options->agents, &given->options->arena, given->argument);
    return true;
}

static bool validate_modules(const Given *given)
{
    return set_flag(given) && set_module_property(given);
}

static bool show_settings(const Given *given)
{
    given->options->show_settings = given->argument;
    return true;
}

static bool add_assertion(const Given *given)
{
    Options *options = given->options;
    if (*given->value != '\0' && *given->value != ':')
        return option_refuse_unknown(options, given->argument);
    string_list_add(
        &options->assertions, &options->arena,
        arena_format(&options->arena, "%s%s", given->rule->text, given->value + (*given->value == ':')));
    return true;
}

static bool set_mode(const Given *given)
{
    Options *options = given->options;
    if (options->mode == LAUNCH_SOURCE && given->rule->number != LAUNCH_SOURCE)
        return complain("Error: Option %s is not allowed with --source", given->rule->name);
    options->mode = (LaunchMode)given->rule->number;
    if (options->mode == LAUNCH_MODULE)
        options->program = given->value;
    return options->mode != LAUNCH_SOURCE || add_property(given);
}

static bool set_action(const Given *given)
{
    Options *options = given->options;
    Action action = (Action)given->rule->number;
    if (options->action != ACTION_RUN && options->action != action && action < ACTION_HELP)
        return complain("Error: choose one of --list, --hex, --check and --home");
    options->action = action;
    options->to_stdout = text_starts_with(given->argument, "--");
    return true;
}

static bool set_hex_file(const Given *given)
{
    given->options->hex_file = given_path(given);
    return *given->value != '\0' ? set_action(given) : complain("Error: --hex= needs the name of a file");
}

static bool set_home_folder(const Given *given)
{
    given->options->home_folder = given_path(given);
    return *given->value != '\0' ? set_action(given) : complain("Error: --home= needs the name of a folder");
}

static bool show_version(const Given *given)
{
    given->options->to_stdout = text_starts_with(given->argument, "--");
    given->options->show_version = true;
    return true;
}

static bool ignore(const Given *given)
{
    const char *loss = hotspot_flag_loss(given->argument);
    if (loss != NULL && !given->options->is_read_again)
        remark("Warning: %s is ignored: %s", given->argument, loss);
    return true;
}

static bool refuse(const Given *given)
{
    return complain("Error: %s: minijvm does not support %s", given->argument, given->rule->text);
}

#define DIVISOR "a number to divide by, 1 or more"
// clang-format off
// The first rule that matches is taken.
static const OptionRule rules[] = {
    {"-cp",                      SEPARATE, set_class_path, 0, "class path specification", true},
    {"-classpath",               SEPARATE, set_class_path, 0, "class path specification", true},
    {"--class-path",             SEPARATE, set_class_path, 0, "class path specification", true},
    {"-Djava.class.path=",       JOINED,   set_class_path_property, 0, NULL, true},
    {"-Djdk.module.",            JOINED,   add_unless_reserved, 0, "jdk.module.", false},
    {"-Djava.ext.dirs=",         JOINED,   refuse_unless_empty, 0, "java.ext.dirs=", false},
    {"-Djava.endorsed.dirs=",    JOINED,   refuse_unless_empty, 0, "java.endorsed.dirs=", false},
    {"-D",                       JOINED,   add_property, 0, "", false},
    {"-jar",                     BARE,     set_mode, LAUNCH_JAR, NULL, true},
    {"-m",                       SEPARATE, set_mode, LAUNCH_MODULE, NULL, true},
    {"--module",                 SEPARATE, set_mode, LAUNCH_MODULE, NULL, true},
    {"--source",                 SEPARATE, set_mode, LAUNCH_SOURCE, "jdk.internal.javac.source=", true},
    {"--java-home",              SEPARATE, set_path, MEMBER(java_home), NULL, true},
    {"--enable-preview",         BARE,     set_flag, MEMBER(preview), NULL, false},
    {"--dry-run",                BARE,     set_flag, MEMBER(dry_run), NULL, true},
    {"--disable-@files",         BARE,     set_flag, MEMBER(no_argument_files), NULL, true},

    {"--list",                   BARE,     set_action, ACTION_LIST, NULL, true},
    {"--hex",                    BARE,     set_action, ACTION_HEX, NULL, true},
    {"--hex=",                   JOINED,   set_hex_file, ACTION_HEX, NULL, true},
    {"--check",                  BARE,     set_action, ACTION_CHECK, NULL, true},
    {"--home",                   BARE,     set_action, ACTION_HOME, NULL, true},
    {"--home=",                  JOINED,   set_home_folder, ACTION_HOME, NULL, true},
    {"--help",                   BARE,     set_action, ACTION_HELP, NULL, true},
    {"--help-extra",             BARE,     set_action, ACTION_HELP, NULL, true},
    {"-help",                    BARE,     set_action, ACTION_HELP, NULL, true},
    {"-h",                       BARE,     set_action, ACTION_HELP, NULL, true},
    {"-?",                       BARE,     set_action, ACTION_HELP, NULL, true},
    {"-X",                       BARE,     set_action, ACTION_HELP, NULL, true},
    {"--version",                BARE,     set_action, ACTION_VERSION, NULL, true},
    {"--full-version",           BARE,     set_action, ACTION_VERSION, NULL, true},
    {"-version",                 BARE,     set_action, ACTION_VERSION, NULL, true},
    {"-fullversion",             BARE,     set_action, ACTION_VERSION, NULL, true},
    {"-Xinternalversion",        BARE,     set_action, ACTION_VERSION, NULL, true},
    {"--show-version",           BARE,     show_version, 0, NULL, true},
    {"-showversion",             BARE,     show_version, 0, NULL, true},
    {"-XshowSettings",           JOINED,   show_settings, 0, NULL, true},

    {"--module-path",            SEPARATE, set_module_property, 0, "path", false},
    {"--upgrade-module-path",    SEPARATE, set_module_property, 0, "upgrade.path", false},
    {"--limit-modules",          SEPARATE, set_module_property, 0, "limitmods", false},
    {"--illegal-native-access=", JOINED,   set_module_property, 0, "illegal.native.access", false},
    {"--show-module-resolution", BARE,     set_module_property, 0, "showModuleResolution", true},
    {"--add-modules",            SEPARATE, add_module_property, 0, "addmods", false},
    {"--add-reads",              SEPARATE, add_module_property, 0, "addreads", false},
    {"--add-exports",            SEPARATE, add_module_property, 0, "addexports", false},
    {"--add-opens",              SEPARATE, add_module_property, 0, "addopens", false},
    {"--patch-module",           SEPARATE, patch_module, 0, "patch", false},
    {"--enable-native-access",   SEPARATE, add_module_property, 0, "enable.native.access", false},
    {"--validate-modules",       BARE,     validate_modules, MEMBER(validate_modules), "validation", true},
    {"--list-modules",           BARE,     set_flag, MEMBER(list_modules), NULL, true},
    {"--describe-module",        SEPARATE, set_text, MEMBER(describe_module), NULL, true},
    {"--sun-misc-unsafe-memory-access=", JOINED, add_property, 0, "sun.misc.unsafe.memory.access=", false},

    {"-esa",                     BARE,     set_flag, MEMBER(system_assertions), NULL, false},
    {"-enablesystemassertions",  BARE,     set_flag, MEMBER(system_assertions), NULL, false},
    {"-dsa",                     BARE,     clear_flag, MEMBER(system_assertions), NULL, false},
    {"-disablesystemassertions", BARE,     clear_flag, MEMBER(system_assertions), NULL, false},
    {"-ea",                      JOINED,   add_assertion, 0, "+", false},
    {"-enableassertions",        JOINED,   add_assertion, 0, "+", false},
    {"-da",                      JOINED,   add_assertion, 0, "-", false},
    {"-disableassertions",       JOINED,   add_assertion, 0, "-", false},

    {"-Xmx",                     JOINED,   set_size, MEMBER(heap.limit), "maximum heap", false},
    {"-XX:MaxHeapSize=",         JOINED,   set_size, MEMBER(heap.limit), "maximum heap", false},
    {"-Xms",                     JOINED,   set_size, MEMBER(heap.initial), "initial heap", false},
    {"-Xss",                     JOINED,   set_size, MEMBER(stack_size), "thread stack", false},
    {"-mx",                      JOINED,   set_size, MEMBER(heap.limit), "maximum heap", false},
    {"-ms",                      JOINED,   set_size, MEMBER(heap.initial), "initial heap", false},
    {"-ss",                      JOINED,   set_size, MEMBER(stack_size), "thread stack", false},
    {"-XX:InitialHeapSize=",     JOINED,   set_size, MEMBER(heap.initial), "initial heap", false},
    {"-XX:ThreadStackSize=",     JOINED,   set_stack_kilobytes, MEMBER(stack_size), NULL, false},
    {"-XX:MaxRAM=",              JOINED,   set_size, MEMBER(heap.memory), "memory", false},
    {"-XX:MaxRAMPercentage=",    JOINED,   set_percentage, MEMBER(heap.limit_percentage), NULL, false},
    {"-XX:MinRAMPercentage=",    JOINED,   set_percentage, MEMBER(heap.small_machine_percentage), NULL, false},
    {"-XX:InitialRAMPercentage=", JOINED,  set_percentage, MEMBER(heap.initial_percentage), NULL, false},
    {"-XX:MaxRAMFraction=",      JOINED,   set_percentage, MEMBER(heap.limit_percentage), DIVISOR, false},
    {"-XX:MinRAMFraction=",      JOINED,   set_percentage, MEMBER(heap.small_machine_percentage), DIVISOR, false},
    {"-XX:InitialRAMFraction=",  JOINED,   set_percentage, MEMBER(heap.initial_percentage), DIVISOR, false},
    {"-XX:SoftRefLRUPolicyMSPerMB=", JOINED, set_soft_patience, MEMBER(heap.soft_patience), NULL, false},
    {"-XX:OnOutOfMemoryError=",  JOINED,   add_out_of_memory_command, 0, NULL, false},
    {"ExitOnOutOfMemoryError",   SWITCH,   set_if_on, MEMBER(collection.exits), NULL, false},
    {"CrashOnOutOfMemoryError",  SWITCH,   set_if_on, MEMBER(collection.crashes), NULL, false},
    {"HeapDumpOnOutOfMemoryError", SWITCH, set_if_on, MEMBER(attach.dumps_heap), NULL, false},
    {"-XX:HeapDumpPath=",        JOINED,   set_path, MEMBER(attach.dump_path), NULL, false},
    {"DisableAttachMechanism",   SWITCH,   set_if_on, MEMBER(attach.is_disabled), NULL, false},
    {"UsePerfData",              SWITCH,   set_if_off, MEMBER(attach.is_unlisted), NULL, false},
    {"PerfDisableSharedMem",     SWITCH,   set_if_on, MEMBER(attach.is_unlisted), NULL, false},
    {"DisableExplicitGC",        SWITCH,   set_if_on, MEMBER(collection.ignores_requests), NULL, false},
    {"UseContainerSupport",      SWITCH,   set_if_off, MEMBER(machine.ignores_containers), NULL, false},
    {"MaxFDLimit",               SWITCH,   set_if_off, MEMBER(machine.keeps_file_limit), NULL, false},
    {"IgnoreUnrecognizedVMOptions", SWITCH, set_if_on, MEMBER(ignores_unknown), NULL, false},
    {"ReduceSignalUsage",        SWITCH,   set_if_on, MEMBER(reduces_signals), NULL, false},
    {"-Xrs",                     BARE,     set_flag, MEMBER(reduces_signals), NULL, false},
    {"-XX:AutoBoxCacheMax=",     JOINED,   add_property, 0, "java.lang.Integer.IntegerCache.high=", false},
    {"-XX:MaxJavaStackTraceDepth=", JOINED, set_trace_depth, MEMBER(trace_depth), NULL, false},
    {"StackTraceInThrowable",    SWITCH,   set_if_off, MEMBER(omits_traces), NULL, false},
    {"-XX:ActiveProcessorCount=", JOINED,  set_processors, 0, NULL, false},
    {"-XX:MaxDirectMemorySize=", JOINED,   limit_direct_memory, 0, NULL, false},
    {"-Xbootclasspath/a:",       JOINED,   append_boot_class_path, 0, NULL, false},
    {"-verbose",                 BARE,     set_flag, MEMBER(verbose_class), NULL, false},
    {"-verbose:class",           BARE,     set_flag, MEMBER(verbose_class), NULL, false},
    {"-verbose:gc",              BARE,     set_flag, MEMBER(heap.verbose), NULL, false},
    {"-verbosegc",               BARE,     set_flag, MEMBER(heap.verbose), NULL, false},
    {"-Xdiag",                   BARE,     add_property, 0, "sun.java.launcher.diag=true", true},
    {"ShowCodeDetailsInExceptionMessages", SWITCH, set_if_off, MEMBER(plain_null_messages), NULL, false},

    {"-Xplain",                  BARE,     set_flag, MEMBER(plain), NULL, false},
    {"-Xhot=",                   JOINED,   set_hot_threshold, 0, NULL, false},
    {"-Xcount=",                 JOINED,   set_output_path, MEMBER(count_file), NULL, false},
    {"-Xgcstress",               BARE,     set_flag, MEMBER(heap.stress), NULL, false},
    {"-Xshare:off",              BARE,     set_flag, MEMBER(no_snapshot), NULL, false},
    {"-Xshare:list=",            JOINED,   set_code_list_file, MEMBER(code_list_file), NULL, false},
    {"-Xshare:auto",             BARE,     clear_flag, MEMBER(no_snapshot), NULL, false},
    {"-Xshare:on",               BARE,     clear_flag, MEMBER(no_snapshot), NULL, false},

    {"EnableDynamicAgentLoading", SWITCH,  set_if_off, MEMBER(refuses_late_agents), NULL, false},
    {"-javaagent:",              JOINED,   add_agent, 0, NULL, false},
    {"-agentlib:",               JOINED,   add_agent, 0, NULL, false},
    {"-agentpath:",              JOINED,   add_agent, 0, NULL, false},
    {"-Xrun",                    JOINED,   add_agent, 0, NULL, false},
    {"-XX:StartFlightRecording", JOINED,   refuse, 0, "Flight Recorder; --profile counts what runs", false},
    {"-XX:FlightRecorderOptions", JOINED,  refuse, 0, "Flight Recorder; --profile counts what runs", false},
};
// clang-format on
static const OptionRule ignored_rule = {.name = "", .form = JOINED, .apply = ignore};

const OptionRule *option_find(const char *argument)
{
    if (text_equals(argument, "-p"))
        argument = "--module-path";
    else if (text_equals(argument, "-d"))
        argument = "--describe-module";
    bool is_switch = text_starts_with(argument, "-XX:+") || text_starts_with(argument, "-XX:-");
    for (const OptionRule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        const char *rest = text_after(argument + (is_switch ? strlen("-XX:+") : 0), rule->name);
        if (rest != NULL && (*rest == '\0' || rule->form == JOINED ||
                             (rule->form == SEPARATE && *rest == '=' && argument[1] == '-')))
            return rule;
    }
    return hotspot_flag_is_known(argument) ? &ignored_rule : NULL;
}

bool option_needs_value(const OptionRule *rule, const char *argument)
{
    return rule->form == SEPARATE && strchr(argument, '=') == NULL;
}

bool option_apply(Options *options, const OptionRule *rule, const char *argument, const char *next)
{
    Given given = {options, rule, argument, next};
    bool is_class_path = rule->apply == set_class_path;
    if (rule->form == SWITCH)
        given.value = argument[strlen("-XX:")] == '+' ? "+" : "-";
    else if (!option_needs_value(rule, argument))
        given.value = argument + strlen(rule->name) + (rule->form == SEPARATE);
    if (given.value == NULL || (rule->form == SEPARATE && *given.value == '\0' && !is_class_path) ||
        (next != NULL && *next == '-'))
        return complain("Error: %s requires %s", argument, is_class_path ? rule->text : "a value");
    if (!rule->for_launcher)
        string_list_add(&options->vm_arguments, &options->arena,
                        next != NULL ? arena_format(&options->arena, "%s=%s", rule->name, next) : argument);
    return rule->apply(&given);
}

static void add_spelling(StringList *names, Arena *arena, const char *name)
{
    string_list_add(names, arena, arena_copy_text(arena, name, strcspn(name, "=[ ,\n")));
}

bool option_refuse_unknown(Options *options, const char *argument)
{
    Arena *arena = &options->arena;
    StringList names = {0};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        add_spelling(&names, arena, rules[i].name);
    for (const char *help = tools_help(); (help = strstr(help, " --")) != NULL; help++)
        add_spelling(&names, arena, help + 1);
    // The value of an option such as -Xmx starts at its first digit.
    const char *word = arena_copy_text(arena, argument, strcspn(argument, "=0123456789"));
    const char *meant = spelling_nearest(word, &names);
    if (text_starts_with(argument, "-XX:"))
        remark("Unrecognized VM option '%s'", argument + strlen("-XX:"));
    else
        remark("Unrecognized option: %s", argument);
    const char *value = argument + strlen(word);
    if (meant == NULL || (text_equals(meant, word) && isdigit((uint8_t)*value)))
        return complain("Try `minijvm --help`.");
    if (!text_equals(meant, word))
        return complain("Did you mean %s%s?", meant, value);
    if (*value == '\0')
        return complain("Did you mean %s=VALUE?", meant);
    return complain("Did you mean %s, without the = sign?", meant);
}
