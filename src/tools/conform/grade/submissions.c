// Finds the submissions, and unpacks them as course sites export them. Nothing in one may stop the others
// from being graded, or lead a copy out of its folder.
#include "archive/contents.h"
#include "archive/zip.h"
#include "tools/conform/files.h"
#include "tools/conform/grade/course.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
    MOST_FILES = 20000,
    MOST_MEGABYTES = 512,
    LONGEST_NAME = 1000,
    DEEPEST_FOLDER = 50,
    DEEPEST_ARCHIVE = 3
};

typedef struct {
    long long files_left;
    long long bytes_left;
    int archives_left; // how many more may be opened, one inside another
} Allowance;

static const char *extension_of(const char *name)
{
    const char *dot = strrchr(basename(name), '.');
    return dot != NULL ? dot : "";
}

static bool is_archive(const char *name)
{
    return strcasecmp(extension_of(name), ".zip") == 0 || strcasecmp(extension_of(name), ".jar") == 0;
}

// A relative path in UTF-8, which is all that Java can open. NULL for what is hidden, which includes "..".
static const char *clean_name(const char *name)
{
    Words parts = words_split(name, "/\\");
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.items[i][0] == '.' ? parts.items[i][1] != '\0' : text_equals(parts.items[i], "__MACOSX"))
            return NULL;
        parts.items[i] = text_replace(text_format("%s", text_visible(parts.items[i])), '\\', '_');
    }
    return parts.count > 0 ? string_list_join(&parts, &permanent_arena, '/') : NULL;
}

static const char *unpack_archive(const char *path, const char *to, Allowance *allowance);

static const char *store(const char *to, const char *name, const uint8_t *bytes, size_t length,
                         Allowance *allowance)
{
    if (--allowance->files_left < 0 || (allowance->bytes_left -= (long long)length) < 0)
        return text_format("it has more than %d files or %d MB", MOST_FILES, MOST_MEGABYTES);
    if (strlen(name) > LONGEST_NAME || words_split(name, "/").count > DEEPEST_FOLDER)
        return text_format("a file's name has more than %d bytes or %d folders", LONGEST_NAME,
                           DEEPEST_FOLDER);
    // The compilers refuse a byte order mark, and Jasmin a last line with no end.
    Buffer plain = {0};
    if (text_ends_with(name, ".java") || text_ends_with(name, ".j")) {
        text_append_plain(&plain, (const char *)bytes, length);
        buffer_append_byte(&plain, '\n');
    }
    const char *path = path_join(to, name);
    bool stored =
        plain.length > 0 ? file_place(path, plain.bytes, plain.length) : file_place(path, bytes, length);
    const char *problem = stored ? NULL : text_format("cannot unpack %s: %m", name);
    buffer_free(&plain);
    if (!stored || !is_archive(name) || allowance->archives_left == 0)
        return problem;
    problem = unpack_archive(path, text_format("%s.files", path), allowance);
    if (strcasecmp(extension_of(name), ".zip") == 0) // a jar stays, since a compiler's command may name it
        unlink(path);
    return problem;
}

static const char *unpack_archive(const char *path, const char *to, Allowance *allowance)
{
    Arena directory = {.scratch = true};
    Zip zip = {0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const char *problem =
        descriptor < 0 ? text_format("%m") : zip_read_directory(&zip, &directory, descriptor);
    allowance->archives_left--;
    for (size_t i = 0; problem == NULL && i < zip.member_count; i++) {
        ZipName stored = zip_member_name(&zip, i);
        const char *name = text_format("%.*s", (int)stored.length, stored.bytes);
        if (text_ends_with(name, "/") || text_ends_with(name, "\\") || clean_name(name) == NULL)
            continue;
        Arena arena = {.scratch = true};
        const uint8_t *bytes;
        size_t length;
        problem = zip_read_member(&zip, &arena, i, &bytes, &length);
        problem = problem != NULL ? text_format("%s: %s", name, problem)
                                  : store(to, clean_name(name), bytes, length, allowance);
        arena_release(&arena);
    }
    allowance->archives_left++;
    problem = problem != NULL ? text_format("%s: %s", basename(path), problem) : NULL;
    if (descriptor >= 0)
        close(descriptor);
    arena_release(&directory);
    return problem;
}

static const char *copy_file(const char *path, const char *name, const char *to, Allowance *allowance)
{
    if (clean_name(name) == NULL)
        return NULL;
    Arena arena = {.scratch = true};
    Contents contents = contents_of_file(&arena, path);
    const char *problem =
        contents.bytes != NULL
            ? store(to, clean_name(name), contents.bytes, contents.length, allowance)
            : text_format("%s", contents.error != NULL ? contents.error : "a file has gone");
    arena_release(&arena);
    return problem;
}

static const char *below_wrappers(const char *folder)
{
    Words names = folder_list(folder);
    return names.count == 1 && path_is_folder(path_join(folder, names.items[0]))
               ? below_wrappers(path_join(folder, names.items[0]))
               : folder;
}

const char *course_unpack(const char *path, const char *to)
{
    Allowance allowance = {MOST_FILES, (long long)MOST_MEGABYTES << 20, DEEPEST_ARCHIVE};
    const char *wrapped = text_format("%s.wrapped", to), *problem = NULL;
    folder_create(wrapped);
    if (path_is_folder(path)) {
        Words files = folder_plain_files(path);
        for (size_t i = 0; problem == NULL && i < files.count; i++)
            problem = copy_file(path_join(path, files.items[i]), files.items[i], wrapped, &allowance);
    } else {
        problem = is_archive(path) ? unpack_archive(path, wrapped, &allowance)
                                   : copy_file(path, basename(path), wrapped, &allowance);
    }
    if (rename(below_wrappers(wrapped), to) != 0)
        give_up("cannot write %s: %m", to);
    return problem;
}

// The teacher may keep the tests and the results among the submissions.
static bool is_the_teachers(const char *path)
{
    const char *own[] = {options.grade, options.feedback, options.csv, options.junit, options.cache};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (own[i] != NULL && path_exists(own[i]) && text_equals(path_real(own[i]), path_real(path)))
            return true;
    }
    return text_equals(basename(path), "__MACOSX");
}

static const char *without_extension(const char *name)
{
    return text_format("%.*s", (int)(strlen(name) - strlen(extension_of(name))), name);
}

// A file's extension is left out of its name, unless that would make two names the same.
static const char *name_of(const char *folder, Words names, size_t position)
{
    const char *name = names.items[position], *stem = without_extension(name);
    bool needs_whole = path_is_folder(path_join(folder, name));
    for (size_t i = 0; i < names.count; i++) {
        const char *rest = text_after(names.items[i], stem);
        needs_whole |= i != position && rest != NULL && (*rest == '\0' || *rest == '.');
    }
    return text_visible(needs_whole ? name : stem);
}

Submissions course_list_submissions(const char *workspace)
{
    const char *folder = options.paths.items[0];
    if (path_is_file(folder)) { // the course site's own zip
        const char *to = path_join(workspace, "export");
        const char *problem = unpack_archive(folder, to, &(Allowance){INT64_MAX, INT64_MAX, 1});
        if (problem != NULL)
            give_up("SUBMISSIONS is a folder or a zip: %s", problem);
        folder_create(to);
        folder = below_wrappers(to);
    }
    Words names = folder_list(folder);
    Submissions submissions = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(folder, names.items[i]);
        if (is_the_teachers(path))
            continue;
        if (path_is_folder(path) ||
            (path_is_file(path) &&
             (is_archive(path) || words_contain(WORDS(".java", ".j", ".class"), extension_of(path)))))
            LIST_ADD(submissions) = (Submission){.name = name_of(folder, names, i), .path = path};
        else
            fprintf(stderr, "Not graded, since it is no folder, zip, jar or program: %s\n",
                    text_visible(names.items[i]));
    }
    if (submissions.count == 0)
        give_up("found no submission in %s", options.paths.items[0]);
    return submissions;
}
