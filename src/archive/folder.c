// Lists, walks and makes folders.
#include "archive/folder.h"

#include "util/c_string.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_list(Arena *arena, const char *path, StringList *names)
{
    DIR *folder = opendir(path);
    if (folder == NULL)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        if (!text_equals(entry->d_name, ".") && !text_equals(entry->d_name, ".."))
            string_list_add(names, arena, arena_copy_text(arena, entry->d_name, strlen(entry->d_name)));
    }
    closedir(folder);
    return true;
}

// Breadth first, so that a limit cuts off the deepest files.
const char *folder_find_files(Arena *arena, const char *root, const char *suffix, size_t limit,
                              StringList *paths)
{
    const char *error = NULL;
    StringList folders = {0};
    string_list_add(&folders, arena, "");
    for (size_t next = 0; next < folders.count && limit > 0; next++) {
        const char *folder = path_join(arena, root, folders.items[next]);
        StringList names = {0};
        if (!folder_list(arena, folder, &names))
            error = arena_format(arena, "%s: %s", folder, strerror(errno));
        for (size_t i = 0; i < names.count && limit > 0; i++, limit--) {
            const char *relative = path_join(arena, folders.items[next], names.items[i]);
            struct stat status;
            if (lstat(path_join(arena, root, relative), &status) == 0 && S_ISDIR(status.st_mode))
                string_list_add(&folders, arena, relative);
            else if (text_ends_with(relative, suffix))
                string_list_add(paths, arena, relative);
        }
    }
    string_list_sort(paths);
    return error;
}

bool folder_make(Arena *arena, const char *path, mode_t mode)
{
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/'))
        (void)mkdir(arena_copy_text(arena, path, (size_t)(slash - path)), mode);
    return mkdir(path, mode) == 0 || errno == EEXIST;
}

// The specification has a relative path ignored.
static const char *absolute_variable(const char *name)
{
    const char *path = secure_getenv(name);
    return path != NULL && *path == '/' ? path : NULL;
}

const char *user_folder(Arena *arena, const char *variable, const char *usual)
{
    const char *chosen = absolute_variable(variable), *home = absolute_variable("HOME");
    if (chosen != NULL)
        return chosen;
    // Under sudo the home folder may be another user's, who could not use the folders that root had made.
    struct stat status;
    bool is_own = home != NULL && stat(home, &status) == 0 && status.st_uid == geteuid();
    return is_own ? path_join(arena, home, usual) : NULL;
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *path_join(Arena *arena, const char *folder, const char *name)
{
    bool separate = *folder != '\0' && !text_ends_with(folder, "/");
    char *path = arena_allocate(arena, strlen(folder) + strlen(name) + 2);
    strcpy(stpcpy(stpcpy(path, folder), separate ? "/" : ""), name);
    return path;
}
