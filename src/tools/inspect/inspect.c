#include "tools/inspect/inspect.h"

#include "tools/inspect/views.h"
#include "util/terminal.h"
#include "util/user_path.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { PAGE_DATA_LIMIT = 250 << 20 }; // browsers refuse a text of twice that

typedef struct {
    bool on_terminal;
    bool in_color;
    Buffer page_data;
} Output;

__attribute__((format(printf, 1, 2))) static bool report(const char *format, ...)
{
    Arena arena = {.scratch = true};
    va_list arguments;
    va_start(arguments, format);
    const char *message = terminal_escaped(&arena, arena_vformat(&arena, format, arguments));
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "Error: %s\n", message);
    arena_release(&arena);
    return false;
}

static bool report_fault(const TargetClass *target, const Anatomy *anatomy)
{
    return anatomy->fault == NULL || report("%s: at offset %u (0x%x): %s", target->location,
                                            anatomy->fault_offset, anatomy->fault_offset, anatomy->fault);
}

static bool finish_stream(FILE *out, const char *name)
{
    return (fflush(out) == 0 && !ferror(out)) || report("cannot write %s: %s", name, strerror(errno));
}

static bool show_listing(const TargetClass *target, void *context)
{
    const Output *output = context;
    Anatomy anatomy = anatomy_of(target->arena, target->bytes, target->length);
    list_class(stdout, output->on_terminal, target->arena, target->location, &anatomy);
    return report_fault(target, &anatomy);
}

static bool show_hex(const TargetClass *target, void *context)
{
    const Output *output = context;
    Anatomy anatomy = anatomy_of(target->arena, target->bytes, target->length);
    hex_print(stdout, output->in_color, target->location, &anatomy);
    return report_fault(target, &anatomy);
}

static bool add_to_page(const TargetClass *target, void *context)
{
    Output *output = context;
    if (output->page_data.length > PAGE_DATA_LIMIT)
        return false;
    Anatomy anatomy = anatomy_of(target->arena, target->bytes, target->length);
    hex_page_add(&output->page_data, target->location, &anatomy);
    return report_fault(target, &anatomy);
}

static bool print_each(const Targets *targets, TargetVisitor *show)
{
    Output output = {.on_terminal = isatty(STDOUT_FILENO), .in_color = terminal_wants_color(stdout)};
    bool all_well = targets_visit(targets, show, &output);
    return finish_stream(stdout, "the output") && all_well;
}

bool inspect_list(const Targets *targets)
{
    return print_each(targets, show_listing);
}

bool inspect_hex(const Targets *targets)
{
    return print_each(targets, show_hex);
}

static bool write_page(const char *path, const char *title, const Buffer *data)
{
    if (data->length > PAGE_DATA_LIMIT)
        return report("the page would be over %d MB: name fewer classes", PAGE_DATA_LIMIT >> 20);
    FILE *out = strcmp(path, "-") == 0 ? stdout : fopen(path, "we");
    if (out == NULL)
        return report("cannot write %s: %s", path, strerror(errno));
    hex_page_write(out, title, data);
    bool written = finish_stream(out, path);
    return fclose(out) == 0 && written;
}

bool inspect_hex_page(const Targets *targets, const char *path)
{
    if (path_is_program(path))
        return report("--hex=%s would overwrite that file with a page. Use --hex=FILE.html TARGET", path);
    Output output = {0};
    bool all_well = targets_visit(targets, add_to_page, &output);
    bool written = output.page_data.length > 0 && write_page(path, targets->names[0], &output.page_data);
    buffer_free(&output.page_data);
    return written && all_well;
}
