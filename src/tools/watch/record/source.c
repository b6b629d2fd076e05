// Searches the likely folders for a source file, and splits it into lines.
#include "tools/watch/record/source.h"

#include "archive/contents.h"
#include "tools/watch/output/output.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/settings.h"
#include "util/c_string.h"

#include <sys/stat.h>

enum { LARGEST_SOURCE = 4 << 20 };

// JLS 3.4: a line ends in LF, CR or both.
static json_t *split_lines(const char *text, size_t length)
{
    const char *end = text + length;
    json_t *lines = json_array();
    Buffer safe = {0};
    for (const char *line = text_starts_with(text, "\xef\xbb\xbf") ? text + 3 : text; line < end;) {
        const char *stop = line;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        buffer_truncate(&safe, 0);
        append_safe_lines(&safe, line, (size_t)(stop - line));
        json_array_append_new(lines, json_string(buffer_text(&safe)));
        line = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
    }
    buffer_free(&safe);
    return lines;
}

static json_t *read_lines(Arena *arena, const char *folder, const char *file)
{
    const char *path = arena_format(arena, "%s/%s", *folder == '\0' ? "." : folder, file);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > LARGEST_SOURCE)
        return NULL;
    Contents contents = contents_of_file(arena, path);
    bool is_text = contents.bytes != NULL && memchr(contents.bytes, '\0', contents.length) == NULL;
    return is_text ? split_lines((const char *)contents.bytes, contents.length) : NULL;
}

json_t *source_take_lines(const char *file)
{
    static json_t *asked;
    if (asked == NULL)
        asked = json_object();
    // The name comes from a class file, and must not bring just any file into a page that gets mailed. So it
    // has an extension, though any will do, and leads neither upwards nor to anything hidden.
    if (json_object_get(asked, file) != NULL || strchr(file, '.') == NULL || *file == '.' ||
        strstr(file, "/.") != NULL)
        return NULL;
    json_object_set_new_nocheck(asked, file, json_true());

    const WatchSettings *settings = &watch_settings;
    const char *bare = strrchr(file, '/');
    Arena scratch = {.scratch = true};
    const char *named = settings->options.source_path;
    char *folders = arena_format(&scratch, "%s%s%s:.:src:src/main/java", named != NULL ? named : "",
                                 named != NULL ? ":" : "", settings->class_path);
    json_t *lines = NULL;
    for (char *folder; lines == NULL && (folder = strsep(&folders, ":")) != NULL;) {
        lines = read_lines(&scratch, folder, file);
        if (lines == NULL && bare != NULL)
            lines = read_lines(&scratch, folder, bare + 1);
    }
    arena_release(&scratch);
    return lines;
}
