// Reads the lists of real tools, and makes the folder that they run in.
#include "tools.h"

#include "tools/conform/cache.h"
#include "tools/conform/files.h"
#include "tools/conform/options.h"

#include <fnmatch.h>
#include <unistd.h>

static const char *first_folder, *work_folder;

static bool is_wanted(const char *name)
{
    bool wanted = options.filters.count == 0;
    for (size_t i = 0; i < options.filters.count; i++)
        wanted |= fnmatch(options.filters.items[i], name, 0) == 0;
    return wanted;
}

static const char *with_jar_folder(const char *line)
{
    for (const char *mark; (mark = strchr(line, '%')) != NULL;)
        line = text_format("%.*s/usr/share/java/%s", (int)(mark - line), line, mark + 1);
    return line;
}

Row *tools_read(const char *list, size_t *count)
{
    Words lines = words_split(file_text(text_format("%s/bench/tools/%s.txt", SOURCE_DIR, list)), "\n");
    Row *rows = lasting_allocate(lines.count * sizeof *rows);
    *count = 0;
    for (size_t i = 0; i < lines.count; i++) {
        Words words = words_split(with_jar_folder(lines.items[i]), " ");
        if (words.items[0][0] != '#' && is_wanted(words.items[0]))
            rows[(*count)++] =
                (Row){.name = words.items[0], .arguments = {words.items + 1, words.count - 1, 0}};
    }
    return rows;
}

void tools_enter_folder(void)
{
    first_folder = path_absolute(".");
    work_folder = cache_draft();
    folder_create(path_join(work_folder, "out"));
    if (chdir(work_folder) != 0 || symlink(SOURCE_DIR "/bench/tools", "inputs") != 0 ||
        symlink(SOURCE_DIR "/bench/workloads/programs", "programs") != 0 ||
        symlink(SOURCE_DIR "/tests/applications/sources", "scripts") != 0 ||
        symlink(SOURCE_DIR "/build/tools", "fetched") != 0)
        give_up("cannot prepare %s: %m", work_folder);
}

void tools_leave_folder(void)
{
    if (chdir(first_folder) != 0)
        give_up("cannot return to %s: %m", first_folder);
    folder_remove(work_folder);
}
