// Finds the main method, calls it, and waits for the end of the program.
#include "launcher/program.h"

#include "archive/jar.h"
#include "launcher/hints.h"
#include "launcher/messages.h"
#include "launcher/quick_main.h"
#include "launcher/tools.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/lookup.h"
#include "runtime/threads/thread_list.h"

#include <string.h>
#include <unistd.h>

#define WITH_ARGUMENTS "([Ljava/lang/String;)V"

static bool is_ascii(const char *text)
{
    for (; *text != '\0'; text++) {
        if ((unsigned char)*text > 127)
            return false;
    }
    return true;
}

// The command line is in the locale's encoding.
static Ref platform_string(Thread *thread, const char *text)
{
    if (is_ascii(text))
        return string_from_text(thread, text);
    size_t length = strlen(text);
    Ref bytes = array_new(thread, jdk.byte_array_class, (int32_t)length);
    if (bytes == 0)
        return 0;
    memcpy(ARRAY_ELEMENTS(char, bytes), text, length);
    Slot string;
    return call_static(thread, JDK_PLATFORM_STRING, &string, true, bytes) ? string.ref : 0;
}

// Where a main method may lack parameters, the JDK has chosen one and noted which.
static bool main_takes_arguments(const Class *helper)
{
    enum { MAIN_TYPE_NO_ARGUMENTS = 1 };
    uint32_t no_arguments = jdk.launcher_main_has_no_arguments;
    uint32_t type = jdk.launcher_main_type;
    if (no_arguments != 0)
        return !OBJECT_FIELD(bool, helper->mirror, no_arguments);
    return type == 0 || !(OBJECT_FIELD(int32_t, helper->mirror, type) & MAIN_TYPE_NO_ARGUMENTS);
}

// java's launcher looks at the jar before the JDK does, and has its own words for what is wrong.
static bool check_jar(const char *path)
{
    if (access(path, R_OK) != 0)
        return complain("Error: Unable to access jarfile %s", path);
    Arena arena = {.scratch = true};
    const char *error = NULL;
    Jar *jar = jar_open(&arena, path, &error);
    bool is_sound = jar != NULL && jar_manifest(jar) != NULL && !jar_manifest(jar)->malformed;
    if (jar != NULL)
        jar_close(jar);
    arena_release(&arena);
    return is_sound || complain("Error: Invalid or corrupt jarfile %s", path);
}

// If there is no such class or method, the JDK says so and exits.
static bool ask_jdk_for_main(Thread *thread, const Options *options, Main *main)
{
    Ref program = platform_string(thread, options->program);
    Slot mirror;
    hint_if_launch_fails(options);
    if (options->mode == LAUNCH_JAR && !check_jar(options->program))
        return false;
    if (program == 0 || !call_static(thread, JDK_LOAD_MAIN, &mirror, true, (int)options->mode, program))
        return false;
    hint_if_launch_fails(NULL);
    main->class = class_of_mirror(mirror.ref);
    bool takes_arguments = main_takes_arguments(jdk.launcher_class);
    main->method =
        lookup_method(main->class, symbol_of("main"), symbol_of(takes_arguments ? WITH_ARGUMENTS : "()V"));
    return main->method != NULL || throw_new(thread, "java/lang/NoSuchMethodError", "main");
}

static Ref instantiate(Thread *thread, Class *class)
{
    HANDLE_SCOPE(thread);
    Handle instance = handle_new(thread, object_new(thread, class));
    Method *constructor = class_declared_method(class, jdk.constructor_name, jdk.no_arguments);
    return *instance != 0 && call_method(thread, constructor, &(Slot){.ref = *instance}, NULL) ? *instance
                                                                                               : 0;
}

static bool call_main(Thread *thread, const Options *options, Main main)
{
    HANDLE_SCOPE(thread);
    Handle arguments = handle_new(thread, string_array_from_texts(thread, options->arguments.items,
                                                                  options->arguments.count, platform_string));
    if (*arguments == 0 || !class_initialize(thread, main.class))
        return false;
    if (main.method->flags & ACC_STATIC)
        return call_method(thread, main.method, &(Slot){.ref = *arguments}, NULL);
    Ref instance = instantiate(thread, main.class);
    return instance != 0 &&
           call_method(thread, main.method, (Slot[]){{.ref = instance}, {.ref = *arguments}}, NULL);
}

int program_run(Thread *thread, Options *options)
{
    Main main;
    bool succeeded = (quick_main_find(thread, options, &main) || ask_jdk_for_main(thread, options, &main)) &&
                     (options->dry_run || call_main(thread, options, main));
    tools_note_uncaught(options, thread->exception);
    threads_shut_down(thread);
    return succeeded ? 0 : 1;
}
