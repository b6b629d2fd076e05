// Files and folders.
#include "tools/conform/files.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_join(const char *folder, const char *name)
{
    return text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_parent(const char *path)
{
    return dirname(text_format("%s", path));
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_program(const char *path)
{
    return path_is_file(path) && access(path, X_OK) == 0;
}

const char *path_find_program(const char *name)
{
    if (strchr(name, '/') != NULL)
        return is_program(name) ? name : NULL;
    const char *search_path = getenv("PATH");
    Words folders = words_split(search_path != NULL ? search_path : "", ":");
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = path_join(folders.items[i], name);
        if (is_program(path))
            return path;
    }
    return NULL;
}

bool file_append_to(Buffer *contents, const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL && errno == ENOENT)
        return false;
    char chunk[1 << 14];
    for (size_t length; file != NULL && (length = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_append(contents, chunk, length);
    if (file == NULL || ferror(file))
        give_up("cannot read %s: %m", path);
    fclose(file);
    return true;
}

size_t byte_order_mark_length(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return text_starts_with(text, mark) ? strlen(mark) : 0;
}

const char *file_text(const char *path)
{
    Buffer contents = {0};
    if (!file_append_to(&contents, path))
        return NULL;
    const char *text = text_from_buffer(&contents);
    return text + byte_order_mark_length(text);
}

void file_store(const char *path, const char *bytes, size_t length)
{
    FILE *file = fopen(path, "wbe");
    if (file == NULL || fwrite(bytes, 1, length, file) != length || fclose(file) != 0)
        give_up("cannot write %s: %m", path);
}

void folder_create(const char *path)
{
    if (path_is_folder(path))
        return;
    folder_create(path_parent(path));
    if (mkdir(path, 0700) != 0 && !path_is_folder(path))
        give_up("cannot create the folder %s: %m", path);
}

static int is_shown(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static bool leads_back(const char *folder, const char *name)
{
    struct stat target, above;
    if (stat(path_join(folder, name), &target) != 0 || !S_ISDIR(target.st_mode))
        return false;
    for (const char *below = ""; strcmp(folder, below) != 0; below = folder, folder = path_parent(folder)) {
        if (stat(folder, &above) == 0 && above.st_dev == target.st_dev && above.st_ino == target.st_ino)
            return true;
    }
    return false;
}

Words folder_list(const char *folder)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_shown, alphasort);
    if (count < 0)
        give_up("cannot read the folder %s: %m", folder);
    Words names = {0};
    for (int i = 0; i < count; i++) {
        bool may_be_link = entries[i]->d_type == DT_LNK || entries[i]->d_type == DT_UNKNOWN;
        if (!may_be_link || !leads_back(folder, entries[i]->d_name))
            words_add(&names, text_format("%s", entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return names;
}

Words folder_files(const char *folder)
{
    Words names = folder_list(folder);
    Words files = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(folder, names.items[i]);
        if (path_is_file(path)) {
            words_add(&files, names.items[i]);
        } else if (path_is_folder(path)) {
            Words inner = folder_files(path);
            for (size_t j = 0; j < inner.count; j++)
                words_add(&files, path_join(names.items[i], inner.items[j]));
        }
    }
    return files;
}

void folder_copy_file(const char *from, const char *name, const char *to)
{
    Buffer contents = {0};
    file_append_to(&contents, path_join(from, name));
    const char *path = path_join(to, name);
    folder_create(path_parent(path));
    file_store(path, buffer_text(&contents), contents.length);
    buffer_free(&contents);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status, (void)type, (void)position;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
