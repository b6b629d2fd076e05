// Files and folders.
#include "tools/conform/files.h"

#include "archive/contents.h"

#include <dirent.h>
#include <errno.h>
#include <fts.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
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

const char *path_absolute(const char *path)
{
    char folder[PATH_MAX];
    return *path != '/' && getcwd(folder, sizeof folder) != NULL ? path_join(folder, path) : path;
}

const char *path_real(const char *path)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved) != NULL)
        return text_format("%s", resolved);
    return text_equals(path_parent(path), path)
               ? path
               : path_join(path_real(path_parent(path)), basename(text_format("%s", path)));
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_lies_within(const char *path, const char *folder)
{
    const char *rest = text_after(path, folder);
    return rest != NULL && (*rest == '\0' || *rest == '/' || text_ends_with(folder, "/"));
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

static size_t byte_order_mark_length(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return text_starts_with(text, mark) ? strlen(mark) : 0;
}

void text_append_plain(Buffer *out, const char *text, size_t length)
{
    for (size_t i = byte_order_mark_length(text); i < length; i++) {
        if (text[i] != '\r' || text[i + 1] != '\n')
            buffer_append_byte(out, text[i]);
    }
}

const char *file_text(const char *path)
{
    Buffer contents = {0};
    if (!file_append_to(&contents, path))
        return NULL;
    const char *text = text_from_buffer(&contents);
    return text + byte_order_mark_length(text);
}

static bool try_store(const char *path, const void *bytes, size_t length)
{
    FILE *file = fopen(path, "wbe");
    if (file == NULL)
        return false;
    bool written = fwrite(bytes, 1, length, file) == length;
    return fclose(file) == 0 && written;
}

void file_store(const char *path, const char *bytes, size_t length)
{
    if (!try_store(path, bytes, length))
        give_up("cannot write %s: %m", path);
}

static bool try_create(const char *folder)
{
    return path_is_folder(folder) ||
           (strlen(folder) < PATH_MAX && !text_equals(path_parent(folder), folder) &&
            try_create(path_parent(folder)) && (mkdir(folder, 0700) == 0 || path_is_folder(folder)));
}

bool file_place(const char *path, const void *bytes, size_t length)
{
    if (try_create(path_parent(path)) && try_store(path, bytes, length) && chmod(path, 0700) == 0)
        return true;
    if (errno == ENOSPC || errno == EDQUOT)
        give_up("cannot write %s: %m", path);
    return false;
}

bool file_copy(const char *from, const char *to)
{
    Buffer contents = {0};
    bool copied = file_append_to(&contents, from) && file_place(to, buffer_text(&contents), contents.length);
    buffer_free(&contents);
    return copied;
}

const ClassFile *class_file_read(Arena *arena, const char *path)
{
    Contents contents = contents_of_file(arena, path);
    return class_file_parse(arena, contents.bytes != NULL ? contents.bytes : (const uint8_t *)"",
                            contents.length, &(ClassFileError){0});
}

void folder_create(const char *path)
{
    if (!try_create(path))
        give_up("cannot create the folder %s: %m", path);
}

const char *folder_create_unique(const char *parent)
{
    char *folder = text_format("%s/draft-XXXXXX", parent);
    if (mkdtemp(folder) == NULL)
        give_up("cannot write in %s: %m", parent);
    return folder;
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

Words folder_plain_files(const char *folder)
{
    Words files = {0};
    char *root = text_format("%s/.", folder);
    FTS *walk = fts_open((char *[]){root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *entry; walk != NULL && (entry = fts_read(walk)) != NULL;) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F && access(entry->fts_path, R_OK) == 0)
            words_add(&files, text_format("%s", entry->fts_path + strlen(root) + 1));
    }
    if (walk != NULL)
        fts_close(walk);
    string_list_sort(&files);
    return files;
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
