// The table of diagnostic commands, and the bean that offers them. Their names and the shape of their output
// are HotSpot's, which tools parse.
#include "attach/commands.h"

#include "attach/heap_dump.h"
#include "native/management/management.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/threads/thread_dump.h"
#include "util/c_string.h"
#include "util/utf8.h"

#include <errno.h>

#define ILLEGAL_ARGUMENT "java/lang/IllegalArgumentException"

typedef struct {
    Thread *thread;
    Arena *arena;
    StringList arguments;
    Buffer *output;
} Request;

typedef struct {
    const char *name;
    bool (*run)(const Request *request);
    const char *description;
    const char *syntax; // of its arguments; NULL if it has none
    bool is_in_bean;    // as under java, a remote client may not write files or start agents
} Command;

// NULL if there is no argument `name` or `name=value`. The first gives "true".
static const char *option_value(const Request *request, const char *name)
{
    for (size_t i = 0; i < request->arguments.count; i++) {
        const char *rest = text_after(request->arguments.items[i], name);
        if (rest != NULL && (*rest == '\0' || *rest == '='))
            return *rest == '=' ? rest + 1 : "true";
    }
    return NULL;
}

static bool has_option(const Request *request, const char *name, const char *value)
{
    return option_value(request, name) != NULL && text_equals(option_value(request, name), value);
}

// The first argument that is no option. Throws if there is none.
static const char *file_argument(const Request *request)
{
    for (size_t i = 0; i < request->arguments.count; i++) {
        const char *argument = request->arguments.items[i];
        if (*argument != '-' && *argument != '\0')
            return text_starts_with(argument, "filename=") ? argument + strlen("filename=") : argument;
    }
    throw_new(request->thread, ILLEGAL_ARGUMENT, "The command needs the name of a file");
    return NULL;
}

static bool append_bytes(const Request *request, Ref bytes)
{
    buffer_append(request->output, ARRAY_ELEMENTS(char, bytes), (size_t)array_length(bytes));
    return true;
}

static bool print_threads(const Request *request)
{
    threads_describe(request->thread, request->output);
    return true;
}

static bool dump_threads_to_file(const Request *request)
{
    Thread *thread = request->thread;
    const char *path = file_argument(request);
    Ref name = path != NULL ? string_from_text(thread, path) : 0;
    bool overwrites = has_option(request, "-overwrite", "true");
    Slot reply;
    return name != 0 &&
           (has_option(request, "-format", "json")
                ? call_static(thread, JDK_DUMP_THREADS_AS_JSON_21, &reply, name, overwrites)
                : call_static(thread, JDK_DUMP_THREADS_21, &reply, name, overwrites)) &&
           append_bytes(request, reply.ref);
}

static bool print_version(const Request *request)
{
    buffer_format(request->output, "minijvm version " MINIJVM_VERSION "\nJDK %d\n",
                  jdk.class_version - JAVA_VERSION(0));
    return true;
}

static bool print_uptime(const Request *request)
{
    buffer_format(request->output, "%.3f s\n", (double)(monotonic_nanoseconds() - native_start_time) / 1e9);
    return true;
}

static bool print_command_line(const Request *request)
{
    buffer_format(request->output,
                  "VM Arguments:\njvm_args: %s\njava_command: %s\njava_class_path (initial): %s\n",
                  string_list_join(&native_options.vm_arguments, request->arena, ' '),
                  native_property("sun.java.command"), native_property("java.class.path"));
    return true;
}

static bool print_flags(const Request *request)
{
    buffer_format(request->output, "-XX:MaxHeapSize=%zu -XX:+UseCompressedOops\n", heap_usage().limit);
    return true;
}

static bool print_system_properties(const Request *request)
{
    Slot text;
    return call_static(request->thread, JDK_SYSTEM_PROPERTIES_TEXT, &text) && append_bytes(request, text.ref);
}

static bool print_agent_properties(const Request *request)
{
    Slot text;
    return call_static(request->thread, JDK_AGENT_PROPERTIES_TEXT, &text) && append_bytes(request, text.ref);
}

static bool collect(const Request *request)
{
    thread_collect(request->thread);
    return true;
}

static bool run_finalization(const Request *request)
{
    return call_static(request->thread, "java/lang/System", "runFinalization", "()V", NULL);
}

static bool print_heap_info(const Request *request)
{
    HeapUsage usage = heap_usage();
    buffer_format(request->output, "heap total %zuK, used %zuK, limit %zuK\n", usage.committed >> 10,
                  usage.used >> 10, usage.limit >> 10);
    return true;
}

static bool print_histogram(const Request *request)
{
    heap_histogram(request->thread, request->output);
    return true;
}

static bool write_heap_dump(Thread *thread, const char *path, bool overwrites)
{
    Buffer name = {0};
    utf8_append_standard(&name, path, strlen(path));
    bool written = heap_dump(thread, buffer_text(&name), overwrites) ||
                   throw_new(thread, "java/io/IOException", "%s: %s", path, strerror(errno));
    buffer_free(&name);
    return written;
}

static bool dump_heap(const Request *request)
{
    const char *path = file_argument(request);
    if (option_value(request, "-gz") != NULL)
        return throw_new(request->thread, ILLEGAL_ARGUMENT,
                         "minijvm does not compress a heap dump: omit -gz");
    if (path == NULL || !write_heap_dump(request->thread, path, has_option(request, "-overwrite", "true")))
        return false;
    buffer_format(request->output, "Dumping heap to %s ...\nHeap dump file created\n", path);
    return true;
}

// Its module is not among those that a run starts with.
static bool load_management_agent(Thread *thread)
{
    Ref name = string_from_text(thread, "jdk.management.agent");
    return name != 0 && call_static(thread, JDK_LOAD_MODULE, NULL, name);
}

bool management_agent_start(Thread *thread)
{
    return load_management_agent(thread) && call_static(thread, JDK_START_MANAGEMENT, NULL);
}

// The agent takes its settings as properties, with commas between them.
static bool start_agent(const Request *request)
{
    StringList settings = {0};
    for (size_t i = 0; i < request->arguments.count; i++)
        string_list_add(&settings, request->arena,
                        arena_format(request->arena, "com.sun.management.%s", request->arguments.items[i]));
    Thread *thread = request->thread;
    Ref text = load_management_agent(thread)
                   ? string_from_text(thread, string_list_join(&settings, request->arena, ','))
                   : 0;
    return text != 0 && call_static(thread, JDK_START_REMOTE_MANAGEMENT, NULL, text);
}

static bool start_local_agent(const Request *request)
{
    return load_management_agent(request->thread) &&
           call_static(request->thread, JDK_START_LOCAL_MANAGEMENT, NULL);
}

static bool stop_agent(const Request *request)
{
    return load_management_agent(request->thread) &&
           call_static(request->thread, JDK_STOP_REMOTE_MANAGEMENT, NULL);
}

static bool print_agent_status(const Request *request)
{
    Slot text;
    if (!load_management_agent(request->thread) ||
        !call_static(request->thread, JDK_MANAGEMENT_STATUS, &text))
        return false;
    string_append_utf8(request->output, text.ref);
    return true;
}

static bool print_help(const Request *request);

static const Command commands[] = {
    {"GC.class_histogram", print_histogram, "Count the live objects of each class.", "[-all]", true},
    {"GC.heap_dump", dump_heap, "Write the live objects to a file, as HPROF.", "[-overwrite] FILE", false},
    {"GC.heap_info", print_heap_info, "Print the heap's size.", NULL, true},
    {"GC.run", collect, "Make a full collection.", NULL, true},
    {"GC.run_finalization", run_finalization, "Call System.runFinalization.", NULL, true},
    {"ManagementAgent.start", start_agent, "Start remote JMX.", "jmxremote.port=PORT [SETTING]...", false},
    {"ManagementAgent.start_local", start_local_agent, "Start JMX for this machine alone.", NULL, false},
    {"ManagementAgent.status", print_agent_status, "Print the state of JMX.", NULL, false},
    {"ManagementAgent.stop", stop_agent, "Stop remote JMX.", NULL, false},
    {"Thread.dump_to_file", dump_threads_to_file, "Write all threads to a file; needs JDK 21.",
     "[-overwrite] [-format=json] FILE", false},
    {"Thread.print", print_threads, "Print each thread's stack and locks, and any deadlock.", "[-l]", true},
    {"VM.agent_properties", print_agent_properties, "Print the properties that agents have set.", NULL,
     false},
    {"VM.command_line", print_command_line, "Print the command that started the VM.", NULL, true},
    {"VM.flags", print_flags, "Print the heap's settings.", "[-all]", true},
    {"VM.system_properties", print_system_properties, "Print the system properties.", NULL, true},
    {"VM.uptime", print_uptime, "Print how long the VM has run.", NULL, true},
    {"VM.version", print_version, "Print the versions of minijvm and the JDK.", NULL, true},
    {"help", print_help, "List the commands, or describe one.", "[COMMAND]", true},
};

static const Command *find_command(Thread *thread, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (text_equals(commands[i].name, name))
            return &commands[i];
    }
    throw_new(thread, ILLEGAL_ARGUMENT, "Unknown diagnostic command %s; 'help' lists those of minijvm", name);
    return NULL;
}

static bool print_help(const Request *request)
{
    if (request->arguments.count == 0) {
        buffer_append_text(request->output, "The following commands are available:\n");
        for (size_t i = 0; i < COUNT_OF(commands); i++)
            buffer_format(request->output, "%s\n", commands[i].name);
        return true;
    }
    const Command *command = find_command(request->thread, request->arguments.items[0]);
    if (command != NULL)
        buffer_format(request->output, "%s\n%s\n\nSyntax: %s %s\n", command->name, command->description,
                      command->name, command->syntax != NULL ? command->syntax : "");
    return command != NULL;
}

bool diagnostic_run(Thread *thread, StringList words, Buffer *output)
{
    SCRATCH_ARENA(scratch);
    const Command *command = find_command(thread, words.items[0]);
    return command != NULL &&
           command->run(&(Request){thread, &scratch, {words.items + 1, words.count - 1, 0}, output});
}

static bool run_line(Thread *thread, const char *line, Buffer *output)
{
    SCRATCH_ARENA(scratch);
    StringList words = {0};
    if (!string_list_add_words(&words, &scratch, line))
        return throw_new(thread, ILLEGAL_ARGUMENT, "A quote is not closed");
    return words.count == 0 || diagnostic_run(thread, words, output);
}

bool diagnostic_run_lines(Thread *thread, const char *text, Buffer *output)
{
    SCRATCH_ARENA(scratch);
    StringList lines = string_list_split(&scratch, text, '\n');
    for (size_t i = 0; i < lines.count && thread->exception == 0; i++)
        run_line(thread, lines.items[i], output);
    return thread->exception == 0;
}

static Slot list_commands(Thread *thread, Slot *args UNUSED)
{
    const char *names[COUNT_OF(commands)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (commands[i].is_in_bean)
            names[count++] = commands[i].name;
    }
    return ref_result(string_array_from_texts(thread, names, count, string_from_text));
}

static Handle new_text(Thread *thread, const char *text)
{
    return handle_new(thread, thread->exception == 0 ? string_from_text(thread, text) : 0);
}

// An operation of the bean takes arguments if this list is not empty.
static Ref new_argument_list(Thread *thread, const Command *command)
{
    Slot list = NO_RESULT;
    if (command->syntax == NULL) {
        call_static(thread, "java/util/Collections", "emptyList", "()Ljava/util/List;", &list);
        return list.ref;
    }
    Handle name = new_text(thread, "arguments"), syntax = new_text(thread, command->syntax);
    Handle type = new_text(thread, "STRING SET");
    Ref argument = *type == 0 ? 0
                              : call_new(thread, JDK_NEW_COMMAND_ARGUMENT, *name, *syntax, *type, 0, false,
                                         false, true, 0);
    if (argument != 0)
        call_static(thread, "java/util/Collections", "singletonList", "(Ljava/lang/Object;)Ljava/util/List;",
                    &list, argument);
    return list.ref;
}

static Ref new_command_info(Thread *thread, const Command *command)
{
    HANDLE_SCOPE(thread);
    Handle arguments = handle_new(thread, new_argument_list(thread, command));
    Handle name = new_text(thread, command->name), description = new_text(thread, command->description);
    Handle impact = new_text(thread, "Unrated");
    if (*impact == 0)
        return 0;
    return jdk_find_method(JDK_COMMAND_INFO, "<init>", JDK_COMMAND_INFO_25) != NULL
               ? call_new(thread, JDK_COMMAND_INFO, JDK_COMMAND_INFO_25, *name, *description, *impact, true,
                          *arguments)
               : call_new(thread, JDK_COMMAND_INFO, JDK_COMMAND_INFO_17, *name, *description, *impact, 0, 0,
                          0, true, *arguments);
}

static Slot describe_commands(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    Class *class = call_class(thread, JDK_COMMAND_INFO);
    int32_t count = array_length(args[1].ref);
    Handle infos = handle_new(thread, class != NULL ? array_new(thread, class_array_of(class), count) : 0);
    for (int32_t i = 0; i < count && thread->exception == 0; i++) {
        const Command *command =
            find_command(thread, describe_string(&scratch, ARRAY_ELEMENTS(Ref, args[1].ref)[i]));
        Ref info = command != NULL ? new_command_info(thread, command) : 0;
        array_set_ref(*infos, i, info);
    }
    return ref_result(*infos);
}

// The bean puts the command's name first, and its client's arguments cannot begin a second command.
static Slot execute_command(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    Buffer output = {0};
    bool succeeded = run_line(thread, describe_string(&scratch, args[1].ref), &output);
    Ref text = succeeded ? string_from_utf8(thread, buffer_text(&output), output.length) : 0;
    buffer_free(&output);
    return ref_result(text);
}

static Slot dump_heap_for_bean(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    write_heap_dump(thread, describe_string(&scratch, args[1].ref), false);
    return NO_RESULT;
}

NATIVES(support, "sun/management/VMManagementImpl",
        {"isRemoteDiagnosticCommandsSupported", NULL, .required_override = native_true});
NATIVES(bean, "com/sun/management/internal/DiagnosticCommandImpl",
        {"setNotificationEnabled", NULL, .function = native_nothing},
        {"getDiagnosticCommands", NULL, .function = list_commands},
        {"getDiagnosticCommandInfo", NULL, .function = describe_commands},
        {"executeDiagnosticCommand", NULL, .function = execute_command});
NATIVES(diagnostic, "com/sun/management/internal/HotSpotDiagnostic",
        {"dumpHeap0", NULL, .function = dump_heap_for_bean});
