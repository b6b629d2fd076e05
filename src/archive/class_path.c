// Searches a class path in the order of the JDK's URLClassPath.
#include "archive/class_path.h"

#include "archive/folder.h"
#include "util/basics.h"
#include "util/c_string.h"
#include "util/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

struct ClassPath {
    Arena arena;
    pthread_mutex_t lock; // held while an entry is opened
    ClassPathEntry *first;
    int given_count;
    int release;
    bool is_exact;
};

// Returns the link after the new entry.
static ClassPathEntry **insert_entry(ClassPath *class_path, ClassPathEntry **link, const char *path,
                                     bool from_manifest)
{
    ClassPathEntry entry = {.next = *link, .path = path, .given = path, .from_manifest = from_manifest};
    *link = arena_copy(&class_path->arena, &entry, sizeof entry);
    return &(*link)->next;
}

ClassPath *class_path_new(const char *text, int release)
{
    ClassPath *class_path = checked_realloc(NULL, sizeof *class_path);
    *class_path = (ClassPath){.arena.scratch = true, .lock = PTHREAD_MUTEX_INITIALIZER, .release = release};
    StringList paths = string_list_split(&class_path->arena, text, ':');
    ClassPathEntry **link = &class_path->first;
    for (size_t i = 0; i < paths.count; i++)
        link = insert_entry(class_path, link, *paths.items[i] != '\0' ? paths.items[i] : ".", false);
    class_path->given_count = (int)paths.count;
    return class_path;
}

int class_path_given_count(const ClassPath *class_path)
{
    return class_path->given_count;
}

ClassPath *class_path_new_exact(const char *text, int release)
{
    ClassPath *class_path = class_path_new(text, release);
    class_path->is_exact = true;
    return class_path;
}

void class_path_free(ClassPath *class_path)
{
    for (ClassPathEntry *entry = class_path->first; entry != NULL; entry = entry->next) {
        if (entry->jar != NULL)
            jar_close(entry->jar);
    }
    arena_release(&class_path->arena);
    free(class_path);
}

void url_decode(char *url)
{
    char *out = url;
    for (const char *in = url; *in != '\0'; out++) {
        bool escaped = in[0] == '%' && isxdigit((uint8_t)in[1]) && isxdigit((uint8_t)in[2]);
        *out = escaped ? (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16) : *in;
        in += escaped ? 3 : 1;
    }
    *out = '\0';
}

// As in a URL, ".." removes the name before it, even if that is a link.
static const char *remove_dot_segments(Arena *arena, const char *path)
{
    StringList segments = string_list_split(arena, path, '/');
    size_t kept = 1; // the empty one before the first slash
    for (size_t i = 1; i < segments.count; i++) {
        if (text_equals(segments.items[i], ".."))
            kept -= kept > 1;
        else if (!text_equals(segments.items[i], ".") && *segments.items[i] != '\0')
            segments.items[kept++] = segments.items[i];
    }
    segments.count = kept;
    return kept > 1 ? string_list_join(&segments, arena, '/') : "/";
}

// Whether it is just a path: it has no host, query or fragment, and no escape but that of a space.
static bool is_plain_url(const char *url)
{
    if (strstr(url + (text_starts_with(url, "///") ? 2 : 0), "//") != NULL ||
        (*url == '/' && strstr(url, "/.") != NULL)) // java keeps the ".." of an absolute one
        return false;
    for (; *url != '\0'; url++) {
        if (!isalnum((uint8_t)*url) && strchr("/._-+~@$,", *url) == NULL && !text_starts_with(url, "%20"))
            return false;
    }
    return true;
}

// Class-Path holds URLs, relative to the jar. One that ends in a slash is a folder.
static void insert_manifest_entries(ClassPath *class_path, ClassPathEntry *entry)
{
    Arena *arena = &class_path->arena;
    const char *value = manifest_value(jar_manifest(entry->jar), NULL, "Class-Path");
    if (value == NULL)
        return;
    ClassPathEntry **link = &entry->next;
    char *rest = arena_copy_text(arena, value, strlen(value));
    for (char *url; (url = strsep(&rest, " \t\f")) != NULL;) {
        if (strncasecmp(url, "file:", strlen("file:")) == 0)
            url += strlen("file:");
        else if (url[strcspn(url, ":/")] == ':')
            continue;
        if (*url == '\0')
            continue;
        bool is_plain = is_plain_url(url);
        url_decode(url);
        const char *path = *url == '/' ? url : arena_format(arena, "%s/../%s", entry->path, url);
        ClassPathEntry **added = link;
        link = insert_entry(class_path, link, remove_dot_segments(arena, path), true);
        (*added)->is_unusual = !is_plain;
        (*added)->is_folder =
            text_ends_with(url, "/") || text_ends_with(path, "/.") || text_ends_with(path, "/..");
    }
}

static bool is_repeated(const ClassPath *class_path, const ClassPathEntry *entry)
{
    for (const ClassPathEntry *earlier = class_path->first; earlier != entry; earlier = earlier->next) {
        if (earlier->is_folder == entry->is_folder && text_equals(earlier->path, entry->path))
            return true;
    }
    return false;
}

static void open_entry(ClassPath *class_path, ClassPathEntry *entry)
{
    char canonical[PATH_MAX];
    if (!entry->from_manifest) {
        if (realpath(entry->path, canonical) == NULL) {
            // java tidies a path before it looks: it drops a last slash, and a missing folder before "..".
            entry->is_unusual = errno != ENOENT || strstr(entry->path, "..") != NULL;
            return;
        }
        entry->path = arena_copy_text(&class_path->arena, canonical, strlen(canonical));
        entry->is_folder = is_folder(canonical);
    }
    if (is_repeated(class_path, entry)) {
        entry->is_folder = false;
        return;
    }
    if (entry->is_folder || (entry->from_manifest && access(entry->path, F_OK) != 0))
        return;
    entry->jar = jar_open(&class_path->arena, entry->path, &entry->error);
    entry->is_unusual |= entry->jar == NULL || jar_is_unusual(entry->jar, class_path->release);
    if (entry->jar != NULL)
        insert_manifest_entries(class_path, entry);
}

const ClassPathEntry *class_path_next(ClassPath *class_path, const ClassPathEntry *entry)
{
    ClassPathEntry *next = entry == NULL ? class_path->first : entry->next;
    if (next != NULL && !__atomic_load_n(&next->opened, __ATOMIC_ACQUIRE)) {
        pthread_mutex_lock(&class_path->lock);
        if (!next->opened)
            open_entry(class_path, next);
        __atomic_store_n(&next->opened, true, __ATOMIC_RELEASE);
        pthread_mutex_unlock(&class_path->lock);
    }
    return next;
}

static Contents read_from_folder(Arena *arena, const char *folder, const char *name)
{
    char path[PATH_MAX];
    if (strlen(folder) + strlen(name) + 2 > sizeof path)
        return (Contents){0};
    strcpy(stpcpy(stpcpy(path, folder), "/"), name);
    return contents_of_file(arena, path);
}

Contents class_path_read(ClassPath *class_path, Arena *arena, const char *file_name,
                         const ClassPathEntry **found_in)
{
    Contents contents = {0};
    const ClassPathEntry *entry = NULL;
    while (contents.bytes == NULL && contents.error == NULL &&
           (entry = class_path_next(class_path, entry)) != NULL) {
        if (entry->is_unusual && class_path->is_exact)
            contents.error = "the class path is unusual";
        else if (entry->is_folder)
            contents = read_from_folder(arena, entry->path, file_name);
        else if (entry->jar != NULL)
            contents = jar_read(entry->jar, arena, file_name, class_path->release);
    }
    if (found_in != NULL)
        *found_in = entry;
    return contents;
}

Contents class_path_read_class(ClassPath *class_path, Arena *arena, const char *name,
                               const ClassPathEntry **found_in)
{
    Contents contents = {0};
    Buffer file_name = {0};
    utf8_append_standard(&file_name, name, strlen(name));
    buffer_append_text(&file_name, ".class");
    // No class has a dot in its name, so none leads out of a folder.
    if (strchr(name, '.') == NULL && strlen(file_name.bytes) == file_name.length)
        contents = class_path_read(class_path, arena, file_name.bytes, found_in);
    else if (found_in != NULL)
        *found_in = NULL;
    buffer_free(&file_name);
    return contents;
}

static void add_jars(Arena *arena, StringList *paths, const char *wildcard)
{
    char *folder = arena_copy_text(arena, wildcard, strlen(wildcard) - 1);
    StringList names = {0};
    folder_list(arena, *folder != '\0' ? folder : ".", &names);
    size_t count_before = paths->count;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if ((text_ends_with(name, ".jar") || text_ends_with(name, ".JAR")) && strchr(name, ':') == NULL)
            string_list_add(paths, arena, path_join(arena, folder, name));
    }
    if (paths->count == count_before)
        string_list_add(paths, arena, wildcard);
}

const char *class_path_expand_wildcards(Arena *arena, const char *text)
{
    if (strchr(text, '*') == NULL)
        return text;
    StringList given = string_list_split(arena, text, ':');
    StringList paths = {0};
    for (size_t i = 0; i < given.count; i++) {
        const char *path = given.items[i];
        if ((text_equals(path, "*") || text_ends_with(path, "/*")) && access(path, F_OK) != 0)
            add_jars(arena, &paths, path);
        else
            string_list_add(&paths, arena, path);
    }
    return string_list_join(&paths, arena, ':');
}
