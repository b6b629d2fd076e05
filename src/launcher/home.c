// Makes homes, and turns the commands in them into command lines for minijvm.
#include "launcher/home.h"

#include "archive/class_path.h"
#include "archive/folder.h"
#include "archive/image.h"
#include "launcher/messages.h"
#include "util/c_string.h"
#include "util/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

// The link to the real JDK. It also marks the folder as ours to write in.
#define JDK_LINK "minijvm-jdk"

enum { LONGEST_INTERPRETER_LINE = 127, SHARED_MODE = 0755 };

typedef struct {
    const char *name;
    const char *module;
    const char *main_class;
    // Most tools' modules are among those that every run has, so they can start from the snapshot.
    bool needs_own_module;
} Tool;

static const Tool tools[] = {
    {"java", "java.base", "java.lang.Object", false},
    {"jar", "jdk.jartool", "sun.tools.jar.Main", false},
    {"jarsigner", "jdk.jartool", "sun.security.tools.jarsigner.Main", false},
    {"javac", "jdk.compiler", "com.sun.tools.javac.Main", false},
    {"javadoc", "jdk.javadoc", "jdk.javadoc.internal.tool.Main", false},
    {"javap", "jdk.jdeps", "com.sun.tools.javap.Main", false},
    {"jcmd", "jdk.jcmd", "sun.tools.jcmd.JCmd", true},
    {"jconsole", "jdk.jconsole", "sun.tools.jconsole.JConsole", false},
    {"jdb", "jdk.jdi", "com.sun.tools.example.debug.tty.TTY", false},
    {"jdeprscan", "jdk.jdeps", "com.sun.tools.jdeprscan.Main", false},
    {"jdeps", "jdk.jdeps", "com.sun.tools.jdeps.Main", false},
    {"jfr", "jdk.jfr", "jdk.jfr.internal.tool.Main", false},
    {"jhsdb", "jdk.hotspot.agent", "sun.jvm.hotspot.SALauncher", true},
    {"jimage", "jdk.jlink", "jdk.tools.jimage.Main", false},
    {"jinfo", "jdk.jcmd", "sun.tools.jinfo.JInfo", true},
    {"jlink", "jdk.jlink", "jdk.tools.jlink.internal.Main", false},
    {"jmap", "jdk.jcmd", "sun.tools.jmap.JMap", true},
    {"jmod", "jdk.jlink", "jdk.tools.jmod.Main", false},
    {"jnativescan", "jdk.jdeps", "com.sun.tools.jnativescan.Main", false},
    {"jpackage", "jdk.jpackage", "jdk.jpackage.main.Main", false},
    {"jps", "jdk.jcmd", "sun.tools.jps.Jps", true},
    {"jrunscript", "java.scripting", "com.sun.tools.script.shell.Main", false},
    {"jshell", "jdk.jshell", "jdk.internal.jshell.tool.JShellToolProvider", false},
    {"jstack", "jdk.jcmd", "sun.tools.jstack.JStack", true},
    {"jstat", "jdk.jcmd", "sun.tools.jstat.Jstat", true},
    {"jstatd", "jdk.jstatd", "sun.tools.jstatd.Jstatd", true},
    {"jwebserver", "jdk.httpserver", "sun.net.httpserver.simpleserver.JWebServer", false},
    {"keytool", "java.base", "sun.security.tools.keytool.Main", false},
    {"rmiregistry", "java.rmi", "sun.rmi.registry.RegistryImpl", false},
    {"serialver", "jdk.compiler", "sun.tools.serialver.SerialVer", false},
};

// NULL if there is no such file.
static char *canonical_path(Arena *arena, const char *path)
{
    char canonical[PATH_MAX];
    return realpath(path, canonical) != NULL ? arena_copy_text(arena, canonical, strlen(canonical)) : NULL;
}

static bool cannot_write(const char *path)
{
    return complain("Error: cannot write %s: %s", path, strerror(errno));
}

// A file is replaced in one step, as another process may be running from this home, or making it too.
static const char *draft_of(Arena *arena, const char *path)
{
    return arena_format(arena, "%s.%d", path, getpid());
}

static bool put_link(Arena *arena, const char *path, const char *target)
{
    char old[PATH_MAX] = "";
    if (symlink(target, path) == 0 || (readlink(path, old, sizeof old - 1) > 0 && text_equals(old, target)))
        return true;
    const char *draft = draft_of(arena, path);
    if (symlink(target, draft) == 0 && rename(draft, path) == 0)
        return true;
    cannot_write(path);
    unlink(draft);
    return false;
}

static bool put_file(Arena *arena, const char *path, const char *text)
{
    Contents old = contents_of_file(arena, path);
    if (old.bytes != NULL && text_equals((const char *)old.bytes, text))
        return true;
    const char *draft = draft_of(arena, path);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, SHARED_MODE);
    bool written = file >= 0 && dprintf(file, "%s", text) >= 0;
    if (file >= 0 && close(file) == 0 && written && rename(draft, path) == 0)
        return true;
    cannot_write(path);
    unlink(draft);
    return false;
}

// The system cuts a script's first line at a blank, and at a length. Only such a path needs a shell.
static const char *script_text(Arena *arena, const char *executable)
{
    const char *line = arena_format(arena, "#!%s " HOME_COMMAND_OPTION "\n", executable);
    if (strlen(line) <= LONGEST_INTERPRETER_LINE && strpbrk(executable, " \t\n") == NULL)
        return line;
    StringList pieces = string_list_split(arena, executable, '\'');
    const char *quoted = pieces.items[0];
    for (size_t i = 1; i < pieces.count; i++)
        quoted = arena_format(arena, "%s'\\''%s", quoted, pieces.items[i]);
    return arena_format(arena, "#!/bin/sh\nexec '%s' " HOME_COMMAND_OPTION " \"$0\" \"$@\"\n", quoted);
}

// A home has the commands whose classes its JDK has.
static bool put_commands(Arena *arena, const char *home, const char *executable)
{
    const char *bin = path_join(arena, home, "bin");
    struct stat status;
    if ((mkdir(bin, SHARED_MODE) != 0 && errno != EEXIST) || lstat(bin, &status) != 0)
        return cannot_write(bin);
    if (!S_ISDIR(status.st_mode))
        return complain("Error: %s is not a folder that minijvm has made", bin);
    const char *error = NULL;
    Image *image = image_open(arena, home, &error);
    if (image == NULL)
        return complain("Error: %s", error);
    const char *script = script_text(arena, executable);
    bool done = true;
    for (const Tool *tool = tools; done && tool < tools + COUNT_OF(tools); tool++) {
        const char *class = text_replace(arena_format(arena, "%s", tool->main_class), '.', '/');
        const char *path = path_join(arena, bin, tool->name);
        if (image_map_class(image, arena, tool->module, class).bytes != NULL)
            done = put_file(arena, path, script);
        else
            unlink(path);
    }
    image_close(image);
    return done;
}

static bool put_links(Arena *arena, const char *home, const JdkHome *jdk)
{
    static const char *const shared[] = {"conf", "include", "jmods", "legal", "lib", "man", "release"};
    if (!put_link(arena, path_join(arena, home, JDK_LINK), jdk->path))
        return false;
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        const char *path = path_join(arena, home, shared[i]);
        if (access(path_join(arena, jdk->path, shared[i]), F_OK) != 0)
            unlink(path);
        else if (!put_link(arena, path, path_join(arena, JDK_LINK, shared[i])))
            return false;
    }
    return true;
}

// Among the user's data and not in the cache, as an IDE keeps the path. Each pair of a minijvm and a JDK has
// its own. NULL if the user has no place for data.
static const char *usual_place(Arena *arena, const JdkHome *jdk, const char *executable)
{
    const char *data = user_folder(arena, "XDG_DATA_HOME", ".local/share");
    const char *pair = arena_format(arena, "%s\n%s", executable, jdk->path);
    return data == NULL ? NULL
                        : arena_format(arena, "%s/minijvm/jdk-%d-%08x", data, jdk->release,
                                       hash_bytes(pair, strlen(pair)));
}

static bool is_home(Arena *arena, const char *folder)
{
    struct stat status;
    return lstat(path_join(arena, folder, JDK_LINK), &status) == 0 && S_ISLNK(status.st_mode);
}

// Makes the JDK in use the one that `home` was made from.
static bool follow_home(Options *options, const char *home)
{
    const char *error = NULL;
    return jdk_home_find(&options->arena, path_join(&options->arena, home, JDK_LINK), &options->jdk,
                         &error) ||
           complain("Error: %s", error);
}

bool home_make(Options *options)
{
    Arena *arena = &options->arena;
    if (options->mode != LAUNCH_NOTHING)
        return complain("Error: to choose the folder, join its name to the option: --home=%s",
                        options->program);
    const char *place = options->home_folder;
    if (place != NULL && options->java_home == NULL && is_home(arena, place)) {
        if (!follow_home(options, place))
            return false;
    } else if (is_home(arena, options->jdk.path) && !follow_home(options, options->jdk.path)) {
        return false;
    }
    const char *executable = canonical_path(arena, "/proc/self/exe");
    if (executable == NULL)
        return complain("Error: cannot tell where minijvm is: /proc/self/exe: %s", strerror(errno));
    if (place == NULL && (place = usual_place(arena, &options->jdk, executable)) == NULL)
        return complain("Error: HOME is not a folder of yours. Name one: --home=DIR");

    StringList names = {0};
    const char *home = folder_make(arena, place, SHARED_MODE) ? canonical_path(arena, place) : NULL;
    if (home == NULL || !folder_list(arena, home, &names))
        return cannot_write(place);
    if (names.count > 0 && !is_home(arena, home))
        return complain("Error: %s is neither empty nor a home that minijvm has made", place);
    return put_links(arena, home, &options->jdk) && put_commands(arena, home, executable) &&
           (puts(home) >= 0 && fflush(stdout) == 0 ? true : cannot_write("the home's path"));
}

// The JDK's launcher expands lib/* for a tool, in these options and in CLASSPATH.
static void add_tool_arguments(Arena *arena, StringList given, StringList *arguments)
{
    bool is_class_path = false;
    for (size_t i = 0; i < given.count; i++) {
        const char *argument = given.items[i];
        const char *joined = text_after(argument, "--class-path=");
        if (is_class_path)
            argument = class_path_expand_wildcards(arena, argument);
        else if (joined != NULL)
            argument = arena_format(arena, "--class-path=%s", class_path_expand_wildcards(arena, joined));
        if (!text_starts_with(argument, "-J"))
            string_list_add(arguments, arena, argument);
        is_class_path = text_equals(argument, "-cp") || text_equals(argument, "-classpath") ||
                        text_equals(argument, "--class-path");
    }
}

static bool read_tool_command(Arena *arena, const Tool *tool, StringList given, HomeCommand *command)
{
    StringList *arguments = &command->arguments;
    const char *class_path = getenv("CLASSPATH");
    if (class_path != NULL)
        string_list_add(
            arguments, arena,
            arena_format(arena, "-Denv.class.path=%s", class_path_expand_wildcards(arena, class_path)));
    string_list_add(arguments, arena, arena_format(arena, "-Dapplication.home=%s", command->home));
    // The tool itself has no class path. This folder holds no classes, where "" would be the current one.
    string_list_add(arguments, arena, arena_format(arena, "-Djava.class.path=%s/bin", command->home));
    for (size_t i = 0; i < given.count; i++) {
        const char *option = text_after(given.items[i], "-J");
        if (option != NULL && *option == '\0')
            return complain("Error: The -J option should not be followed by a space.");
        if (option != NULL)
            string_list_add(arguments, arena, option);
    }
    string_list_add(arguments, arena,
                    tool->needs_own_module
                        ? arena_format(arena, "--module=%s/%s", tool->module, tool->main_class)
                        : tool->main_class);
    add_tool_arguments(arena, given, arguments);
    return true;
}

bool home_read_command(Arena *arena, const char *script, StringList given, HomeCommand *command)
{
    char *path = canonical_path(arena, script); // the script may have been started through a link
    for (const Tool *tool = tools; path != NULL && tool < tools + COUNT_OF(tools); tool++) {
        const char *ending = arena_format(arena, "/bin/%s", tool->name);
        if (!text_ends_with(path, ending))
            continue;
        path[strlen(path) - strlen(ending)] = '\0';
        *command = (HomeCommand){.home = path, .is_java = tool == tools};
        if (!command->is_java)
            return read_tool_command(arena, tool, given, command);
        command->arguments = given;
        return true;
    }
    return complain("Error: %s is not a command in the bin folder of a home; link to it, do not copy it",
                    script);
}
