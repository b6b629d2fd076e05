// Opens the files that watching writes, and reports each failure once.
#include "tools/watch/output/output.h"

#include "tools/watch/events/memory.h"
#include "util/c_string.h"
#include "util/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static FILE *open_copy(FILE *stream, const char *mode)
{
    return fdopen(fcntl(fileno(stream), F_DUPFD_CLOEXEC, STDERR_FILENO + 1), mode);
}

FILE *output_copy_stream(FILE *stream, const char *mode)
{
    FILE *copy = open_copy(stream, mode);
    return copy != NULL ? copy : stream;
}

FILE *output_console(void)
{
    static FILE *console;
    if (console == NULL) {
        console = output_copy_stream(stderr, "w");
        setvbuf(console, NULL, _IONBF, 0);
    }
    return console;
}

bool watch_say(const char *format, ...)
{
    Buffer message = {0};
    Buffer safe = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&message, format, arguments);
    va_end(arguments);
    terminal_append_escaped(&safe, message.bytes, message.length);
    fprintf(output_console(), "minijvm: %s\n", buffer_text(&safe));
    buffer_free(&message);
    buffer_free(&safe);
    return false;
}

bool path_is_stream(const char *path, FILE *stream)
{
    struct stat named;
    struct stat open;
    return stream != NULL && stat(path, &named) == 0 && fstat(fileno(stream), &open) == 0 &&
           S_ISREG(open.st_mode) && named.st_dev == open.st_dev && named.st_ino == open.st_ino;
}

static bool fail(Output *output)
{
    if (!output->failed)
        watch_say("cannot write %s: %s", output->path != NULL ? output->path : "to standard error",
                  strerror(errno));
    output->failed = true;
    return false;
}

// Text under such a name would be a file that no program opens.
static bool names_binary_format(const char *path)
{
    static const char *const extensions[] = {".png",  ".pdf", ".jpg", ".jpeg", ".gif", ".webp",
                                             ".bmp",  ".eps", ".doc", ".docx", ".odt", ".xls",
                                             ".xlsx", ".ods", ".ppt", ".pptx", ".odp"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i]))
            return true;
    }
    return false;
}

bool output_open(Output *output, const char *path)
{
    *output = (Output){0};
    if (path_is_program(path))
        return watch_say("will not write to %s: that names a class file, an archive or a source file", path);
    if (names_binary_format(path))
        return watch_say(
            "cannot write a %s file. A trace may be .svg for a picture, .md, .tex or .csv for a table, "
            ".html for a page, or text.",
            strrchr(path, '.'));

    output->path = *path == '\0' ? NULL : memory_copy_text(path);
    if (*path == '\0' || text_equals(path, "-"))
        output->stream = open_copy(*path == '\0' ? output_console() : stdout, "w");
    else
        output->stream = fopen(path, "we");
    if (output->stream != NULL)
        return true;
    fail(output);
    free(output->path);
    return false;
}

bool output_flush(Output *output)
{
    return (fflush(output->stream) == 0 && !ferror(output->stream) && !output->failed) || fail(output);
}

bool output_close(Output *output)
{
    bool good = output_flush(output);
    good = (fclose(output->stream) == 0 || fail(output)) && good;
    free(output->path);
    *output = (Output){0};
    return good;
}
