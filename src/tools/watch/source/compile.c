// Runs CompileSource.java in a child process, with a temporary folder for what it makes.
#include "tools/watch/source/compile.h"

#include "archive/contents.h"
#include "tools/watch/output/output.h"
#include "util/c_string.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

__asm__(".pushsection .rodata\n"
        "driver_start: .incbin \"" COMPILE_SOURCE_CLASS "\"\n"
        "driver_end:\n"
        ".popsection");
extern const char driver_start[], driver_end[];

// A shell removes the folder when a pipe from this process closes, which it does even if this process is
// killed. The shell has a session of its own, so that Ctrl-C does not reach it.
static void remove_at_exit(const char *folder)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const char *command[] = {"sh", "-c", "read -r line; command -p rm -rf -- \"$0\"", folder, NULL};
    posix_spawn(NULL, "/bin/sh", &actions, &attributes, (char **)command, (char *[]){NULL});
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    close(ends[0]);
}

static bool write_driver(const char *path)
{
    FILE *file = fopen(path, "we");
    bool written = file != NULL && fwrite(driver_start, (size_t)(driver_end - driver_start), 1, file) == 1;
    return (file != NULL && fclose(file) == 0 && written) ||
           watch_say("cannot write %s: %s", path, strerror(errno));
}

// Options in the environment are meant for the user's program, not for the compiler.
static char **plain_environment(Arena *arena)
{
    StringList kept = {0};
    for (char **variable = environ; *variable != NULL; variable++) {
        if (!text_starts_with(*variable, "JAVA_TOOL_OPTIONS=") &&
            !text_starts_with(*variable, "JDK_JAVA_OPTIONS=") &&
            !text_starts_with(*variable, "_JAVA_OPTIONS="))
            string_list_add(&kept, arena, *variable);
    }
    string_list_add(&kept, arena, NULL);
    return (char **)kept.items;
}

static bool run_minijvm(Arena *arena, const StringList *command, bool silent)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (silent)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int error = posix_spawn(&child, "/proc/self/exe", &actions, NULL, (char **)command->items,
                            plain_environment(arena));
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        return watch_say("cannot start the compiler: %s", strerror(error));
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFSIGNALED(status) ? watch_say("the compiler was ended by signal %d", WTERMSIG(status))
                               : status == 0;
}

bool source_compile(Arena *arena, const Compiler *compiler, const char *path, Compiled *compiled)
{
    const char *temporary = getenv("TMPDIR");
    temporary = temporary != NULL && *temporary != '\0' ? temporary : "/tmp";
    char *folder = arena_format(arena, "%s/minijvm-XXXXXX", temporary);
    if (mkdtemp(folder) == NULL)
        return watch_say("cannot make a folder for class files in %s: %s", temporary, strerror(errno));
    remove_at_exit(folder);
    if (!write_driver(arena_format(arena, "%s/CompileSource.class", folder)))
        return false;

    const char *result = arena_format(arena, "%s/result", folder);
    compiled->folder = arena_format(arena, "%s/classes", folder);
    const char *words[] = {"minijvm",
                           "--java-home",
                           compiler->java_home,
                           "-cp",
                           folder,
                           "CompileSource",
                           path,
                           result,
                           "-d",
                           compiled->folder,
                           "-g",
                           "-proc:none",
                           "-Xprefer:source",
                           "-Xlint:-options"};
    StringList command = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        string_list_add(&command, arena, words[i]);
    for (size_t i = 0; i < compiler->options.count; i++)
        string_list_add(&command, arena, compiler->options.items[i]);
    string_list_add(&command, arena, NULL);
    if (!run_minijvm(arena, &command, compiler->silent))
        return false;

    // The root, the classes, and nothing after the last line's end.
    Contents text = contents_of_file(arena, result);
    StringList lines = string_list_split(arena, text.bytes != NULL ? (const char *)text.bytes : "", '\n');
    if (lines.count < 3)
        return !compiler->silent && watch_say("%s declares no class", path);
    compiled->root = lines.items[0];
    compiled->classes = (StringList){lines.items + 1, lines.count - 2, 0};
    return true;
}
