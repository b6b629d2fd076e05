// Looks for a JDK in each of the places where users have one.
#include "launcher/jdk_home.h"

#include "archive/contents.h"
#include "archive/folder.h"
#include "archive/image.h"
#include "classfile/class_file.h"
#include "util/basics.h"
#include "util/c_string.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    int oldest;
    JdkHome too_old; // the first that was passed over
} Search;

// Some of conda's builds have no file "release", but their classes tell it too.
static bool read_image(Arena *arena, const char *path, JdkHome *home)
{
    enum { MAJOR_VERSION_OFFSET = 6 };
    const char *error = NULL;
    Image *image = image_open(arena, path, &error);
    if (image == NULL)
        return false;
    Contents object = image_read_class(image, arena, "java.base", "java/lang/Object");
    image_close(image);
    if (object.bytes == NULL || object.length < MAJOR_VERSION_OFFSET + 2)
        return false;
    int release = read_u2(object.bytes + MAJOR_VERSION_OFFSET) - JAVA_VERSION(0);
    *home = (JdkHome){.path = path, .version = arena_format(arena, "%d", release), .release = release};
    return true;
}

// A JDK has a file "release", with a line such as JAVA_VERSION="17.0.21", or "1.8.0_402" before 9.
static bool read_home(Arena *arena, const char *path, JdkHome *home)
{
    static const char key[] = "JAVA_VERSION=\"";
    Contents file = contents_of_file(arena, path_join(arena, path, "release"));
    const char *version = file.bytes != NULL ? strstr((const char *)file.bytes, key) : NULL;
    if (version == NULL)
        return read_image(arena, path, home);
    version += strlen(key);
    home->path = path;
    home->version = arena_copy_text(arena, version, strcspn(version, "\"\n"));
    home->release = (int)strtol(text_starts_with(version, "1.") ? version + 2 : version, NULL, 10);
    return true;
}

// A conda environment has the JDK one level down.
static bool try_canonical_folder(Search *search, const char *path, JdkHome *home)
{
    Arena *arena = search->arena;
    if (!read_home(arena, path, home) && !read_home(arena, path_join(arena, path, "lib/jvm"), home))
        return false;
    if (home->release < search->oldest && search->too_old.path == NULL)
        search->too_old = *home;
    return home->release >= search->oldest &&
           access(path_join(arena, home->path, "lib/libjava.so"), R_OK) == 0;
}

// Follows links, then goes up.
static bool try_above(Search *search, const char *path, int levels, JdkHome *home)
{
    char canonical[PATH_MAX];
    if (path == NULL || realpath(path, canonical) == NULL)
        return false;
    for (char *slash; levels > 0 && (slash = strrchr(canonical, '/')) != NULL; levels--)
        *slash = '\0';
    return try_canonical_folder(search, arena_copy_text(search->arena, canonical, strlen(canonical)), home);
}

// The self-contained archive has bin/minijvm and lib/minijvm/runtime.
static bool try_packed(Search *search, JdkHome *home)
{
    char program[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", program, sizeof program);
    for (int levels = 2; length > 0 && levels > 0;)
        levels -= program[--length] == '/';
    if (length < 0)
        return false;
    program[length] = '\0';
    const char *runtime = path_join(search->arena, length > 0 ? program : "/", "lib/minijvm/runtime");
    return is_folder(runtime) && read_home(search->arena, runtime, home);
}

static bool try_path_variable(Search *search, const char *program, JdkHome *home)
{
    const char *variable = getenv("PATH");
    StringList folders = string_list_split(search->arena, variable != NULL ? variable : "", ':');
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = path_join(search->arena, folders.items[i], program);
        if (*folders.items[i] == '/' && access(path, X_OK) == 0 && try_above(search, path, 2, home))
            return true;
    }
    return false;
}

static void try_each_in(Search *search, const char *folder, JdkHome *best)
{
    StringList names = {0};
    folder_list(search->arena, folder, &names);
    string_list_sort(&names);
    for (size_t i = 0; i < names.count; i++) {
        JdkHome home;
        if (try_above(search, path_join(search->arena, folder, names.items[i]), 0, &home) &&
            (best->path == NULL || home.release < best->release))
            *best = home;
    }
}

// Where distributions, vendors' packages, SDKMAN and IntelliJ put them.
static bool try_usual_folders(Search *search, JdkHome *home)
{
    static const char *const shared[] = {"/usr/lib/jvm", "/usr/lib64/jvm", "/usr/java", "/opt/java"};
    static const char *const personal[] = {".sdkman/candidates/java", ".jdks"};
    const char *user_home = getenv("HOME");
    *home = (JdkHome){0};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        try_each_in(search, shared[i], home);
    for (size_t i = 0; i < COUNT_OF(personal) && user_home != NULL; i++)
        try_each_in(search, path_join(search->arena, user_home, personal[i]), home);
    return home->path != NULL;
}

static const char *explain_failure(const Search *search, const char *chosen)
{
    const char *advice = chosen != NULL
                             ? "Give --java-home the folder that holds bin/javac and lib/modules."
                             : "Install one (Debian, Ubuntu: sudo apt install default-jdk-headless; "
                               "Fedora: sudo dnf install java-latest-openjdk-devel), or set JAVA_HOME.";
    if (search->too_old.path != NULL)
        return arena_format(search->arena, "minijvm needs JDK %d or later, but %s is JDK %d. %s",
                            OLDEST_RELEASE, search->too_old.path, search->too_old.release, advice);
    if (chosen != NULL)
        return arena_format(search->arena, "%s is not a JDK. %s", chosen, advice);
    return arena_format(search->arena,
                        "minijvm needs the class library of JDK %d or later, and found none. %s",
                        OLDEST_RELEASE, advice);
}

bool jdk_home_find(Arena *arena, const char *chosen, JdkHome *home, const char **error)
{
    Search search = {.arena = arena, .oldest = OLDEST_RELEASE};
    if (chosen != NULL ? try_above(&search, chosen, 0, home)
                       : try_above(&search, getenv("JAVA_HOME"), 0, home) || try_packed(&search, home) ||
                             try_path_variable(&search, "javac", home) ||
                             try_path_variable(&search, "java", home) || try_usual_folders(&search, home))
        return true;
    *home = (JdkHome){0};
    *error = explain_failure(&search, chosen);
    return false;
}

bool jdk_home_find_release(Arena *arena, int release, JdkHome *home)
{
    Search search = {.arena = arena, .oldest = release};
    return try_usual_folders(&search, home) || try_above(&search, getenv("JAVA_HOME"), 0, home) ||
           try_path_variable(&search, "javac", home);
}
