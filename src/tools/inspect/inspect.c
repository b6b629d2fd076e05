// Visits the targets of --list and --hex, and reports what goes wrong.
#include "tools/inspect/inspect.h"

#include "tools/inspect/hex/diagnosis.h"
#include "tools/inspect/views.h"
#include "util/terminal.h"
#include "util/user_path.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { PAGE_DATA_LIMIT = 250 << 20 }; // browsers refuse a text of twice that

typedef struct {
    ClassLibrary library;
    ListRequest list;
    size_t methods_listed;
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
    Output *output = context;
    Anatomy anatomy = anatomy_of(target->arena, target->bytes, target->length);
    bool with_types = output->list.options.types;
    output->list.findings = with_types ? checker_verify(&output->library, target) : NULL;
    output->methods_listed += list_class(&output->list, target->arena, target->location, &anatomy);
    return report_fault(target, &anatomy) &&
           (!with_types || output->list.findings != NULL ||
            report("%s: a class that fails the format checks has no types: --check tells the fault",
                   target->location));
}

static bool show_hex(const TargetClass *target, void *context)
{
    Output *output = context;
    Anatomy anatomy = diagnosis_of(&output->library, target);
    hex_print(stdout, output->in_color, target->location, &anatomy);
    return report_fault(target, &anatomy);
}

static bool add_to_page(const TargetClass *target, void *context)
{
    Output *output = context;
    if (output->page_data.length > PAGE_DATA_LIMIT)
        return false;
    Anatomy anatomy = diagnosis_of(&output->library, target);
    hex_page_add(&output->page_data, target->location, &anatomy);
    return report_fault(target, &anatomy);
}

static bool visit(const Targets *targets, TargetVisitor *show, Output *output)
{
    output->library = library_open(targets);
    bool all_well = targets_visit(targets, show, output);
    library_close(&output->library);
    return finish_stream(stdout, "the output") && all_well;
}

bool inspect_list(const Targets *targets, const ListOptions *options)
{
    Output output = {.list = {.out = stdout, .on_terminal = isatty(STDOUT_FILENO), .options = *options}};
    return visit(targets, show_listing, &output) &&
           (options->method == NULL || output.methods_listed > 0 ||
            report("there is no method %s. Give a name such as main or '<init>', or one with its descriptor: "
                   "'f(I)V'",
                   options->method));
}

bool inspect_hex(const Targets *targets)
{
    return visit(targets, show_hex, &(Output){.in_color = terminal_wants_color(stdout)});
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
    bool all_well = visit(targets, add_to_page, &output);
    bool written = output.page_data.length > 0 && write_page(path, targets->names[0], &output.page_data);
    buffer_free(&output.page_data);
    return written && all_well;
}
