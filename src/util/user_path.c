// Expands ~, and tells kinds of file by their names.
#include "util/user_path.h"

#include "util/buffer.h"
#include "util/c_string.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

char *path_expand_home(const char *path)
{
    const char *home = getenv("HOME");
    Buffer expanded = {0};
    for (const char *next = path; *next != '\0'; next++) {
        if (home != NULL && text_starts_with(next, "~/") && (next == path || next[-1] == ':'))
            buffer_append_text(&expanded, home);
        else
            buffer_append_byte(&expanded, *next);
    }
    buffer_append_byte(&expanded, '\0');
    return expanded.bytes;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

static bool has_any_extension(const char *path, const char *const *extensions)
{
    while (*extensions != NULL && !path_has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

bool path_is_source(const char *path)
{
    return has_any_extension(path, (const char *[]){".java", ".j", ".jasm", ".jcod", ".kt", ".kts", ".scala",
                                                    ".groovy", ".clj", NULL});
}

bool path_is_report(const char *path)
{
    return has_any_extension(path, (const char *[]){".html", ".jsonl", ".txt", ".log", ".folded", NULL});
}

static bool has_program_extension(const char *path)
{
    return path != NULL &&
           (path_is_source(path) ||
            has_any_extension(path, (const char *[]){".class", ".jar", ".war", ".zip", ".jmod", NULL}));
}

static bool holds_program(const char *path)
{
    struct stat status;
    char start[4] = {0};
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (file == NULL)
        return false;
    bool whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return whole && (memcmp(start, "\xca\xfe\xba\xbe", 4) == 0 || memcmp(start, "PK\3\4", 4) == 0 ||
                     memcmp(start, "#!", 2) == 0);
}

bool path_is_program(const char *path)
{
    char *target = realpath(path, NULL);
    bool is_program = has_program_extension(path) || has_program_extension(target) || holds_program(path);
    free(target);
    return is_program;
}
