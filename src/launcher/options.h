// The command line, parsed. All of it is per-process memory that lasts until exit.
#pragma once

#include "archive/image.h"
#include "attach/attach.h"
#include "heap/heap.h"
#include "launcher/jdk_home.h"
#include "runtime/threads/collection.h"
#include "util/machine.h"
#include "util/string_list.h"

// The numbers are LauncherHelper's.
typedef enum { LAUNCH_NOTHING, LAUNCH_CLASS, LAUNCH_JAR, LAUNCH_MODULE, LAUNCH_SOURCE } LaunchMode;

typedef enum {
    ACTION_RUN,
    ACTION_LIST,
    ACTION_HEX,
    ACTION_CHECK,
    ACTION_HOME,
    ACTION_HELP,
    ACTION_VERSION
} Action;

typedef struct {
    Arena arena;
    Action action;
    const char *java_home;   // as given by --java-home, or NULL
    JdkHome jdk;             // filled in before the VM boots
    Image *image;            // that JDK's, likewise
    StringList command_line; // as it was given

    LaunchMode mode;
    const char *program;  // for LauncherHelper.checkAndLoadMain: a class, a jar, MODULE[/CLASS], or the JDK's
                          // source launcher, whose first argument is then the source file
    StringList arguments; // for main; or the targets of --list, --hex and --check
    const char *class_path; // java.class.path, with wildcards expanded; never NULL
    const char *command;    // sun.java.command

    // "key=value", in order, so that a later one wins. Without java.class.path and sun.java.command.
    StringList properties;        // from -D
    StringList module_properties; // jdk.module.*, numbered as the JDK wants them; none in most runs
    StringList vm_arguments;      // for RuntimeMXBean.getInputArguments
    StringList agents;            // -javaagent, -agentlib, -agentpath and -Xrun, each whole
    StringList typed_options;     // those of the command line, less the class path, for a hint to repeat

    // In order: "+" for -ea and "-" for -da, then "" for all, "p.Main" for a class, "p..." for a package or
    // "..." for the unnamed one.
    StringList assertions;
    bool system_assertions; // -esa

    const char *boot_class_path; // -Xbootclasspath/a, or NULL
    size_t stack_size;           // -Xss; 0 for the default
    int processors;              // -XX:ActiveProcessorCount; 0 for the default
    bool preview;                // --enable-preview
    bool verbose_class;          // -verbose:class
    bool no_snapshot;            // -Xshare:off
    bool plain_null_messages;    // -XX:-ShowCodeDetailsInExceptionMessages
    bool refuses_late_agents;    // -XX:-EnableDynamicAgentLoading
    bool dry_run;                // --dry-run: load the main class, but do not run it
    bool no_argument_files;      // --disable-@files
    const char *code_list_file;  // -Xshare:list=FILE, or NULL
    bool reduces_signals;        // -Xrs
    bool ignores_unknown;        // -XX:+IgnoreUnrecognizedVMOptions
    bool is_read_again;          // so the warnings have been given already
    size_t trace_depth;          // -XX:MaxJavaStackTraceDepth
    bool omits_traces;           // -XX:-StackTraceInThrowable
    HeapOptions heap;
    CollectionOptions collection;
    MachineOptions machine;
    AttachOptions attach;
    bool plain;             // -Xplain
    uint32_t hot_threshold; // -Xhot; 0 for the default
    const char *count_file; // -Xcount, or NULL

    // Questions that the JDK answers, after boot and before main.
    const char *show_settings;   // -XshowSettings, whole, or NULL
    const char *describe_module; // or NULL
    bool list_modules;
    bool validate_modules;

    bool show_version;       // before running; with ACTION_VERSION, instead of it
    bool to_stdout;          // the two-dash spellings of help and version print there
    const char *home_folder; // --home=DIR, or NULL
    const char *hex_file;    // --hex=FILE, or NULL
} Options;

// Also reads @argfiles, JDK_JAVA_OPTIONS, JAVA_TOOL_OPTIONS, _JAVA_OPTIONS and CLASSPATH. On false it has
// said why on stderr; exit with status 1.
bool options_parse(Options *options, int argc, char **argv);
// Opens the image of `jdk`. If jlink has put options in it, reads all again with those first. On false it has
// said why.
bool options_open_image(Options *options);
// Sets those two members, and `command`.
void options_set_program(Options *options, const char *program, StringList arguments);
// Whether the action is --list, --hex or --check, which run nothing.
bool options_ask_for_inspection(const Options *options);
