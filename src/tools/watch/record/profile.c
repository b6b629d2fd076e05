// Keeps the tree of calls, and writes the tables or the folded stacks at the end.
#include "tools/watch/record/profile.h"

#include "tools/watch/output/output.h"
#include "tools/watch/output/phrases.h"
#include "util/c_string.h"

// A flame graph's line names every frame, so its size grows with the square of the depth.
enum { DEEPEST_PATH = 256, ROWS_ON_STDERR = 20 };

typedef struct {
    uint64_t count;
    char *label;
} Row;
typedef LIST(Row) Rows;

static Output output;
static CallPath root;
static LIST(const WatchedMethod *) methods;

bool profile_open(const char *path)
{
    return output_open(&output, path);
}

CallPath *profile_enter(CallPath *caller, WatchedMethod *method)
{
    if (method->calls++ == 0)
        LIST_ADD(methods) = method;
    if (caller == NULL)
        caller = &root;
    else if (caller->depth == DEEPEST_PATH)
        caller = caller->caller;
    CallPath **link = &caller->first_callee;
    while (*link != NULL && (*link)->method != method)
        link = &(*link)->sibling;
    if (*link == NULL) {
        *link = MEMORY_NEW(CallPath, 1);
        **link = (CallPath){.method = method, .depth = caller->depth + 1, .caller = caller};
    }
    return *link;
}

static void write_folded(const CallPath *caller, Buffer *line)
{
    size_t start = line->length;
    for (const CallPath *path = caller->first_callee; path != NULL; path = path->sibling) {
        const ListedMethod *method = path->method->listed;
        buffer_format(line, "%s%s.%s", start > 0 ? ";" : "", method->class->name, method->name);
        if (path->count > 0)
            fprintf(output.stream, "%s %llu\n", line->bytes, (unsigned long long)path->count);
        write_folded(path, line);
        buffer_truncate(line, start);
    }
}

static void add_row(Rows *rows, uint64_t count, Buffer *label)
{
    if (count > 0)
        LIST_ADD(*rows) = (Row){count, memory_copy_text(label->bytes)};
    label->length = 0;
}

static int by_label(const void *left, const void *right)
{
    return strverscmp(((const Row *)left)->label, ((const Row *)right)->label);
}

static int by_count(const void *left, const void *right)
{
    uint64_t a = ((const Row *)left)->count;
    uint64_t b = ((const Row *)right)->count;
    return a != b ? (a < b) - (a > b) : by_label(left, right);
}

// Adds up the rows that have the same label, and frees them all.
static void write_table(const char *heading, Rows *rows, uint64_t total)
{
    if (rows->count == 0)
        return;
    qsort(rows->items, rows->count, sizeof(Row), by_label);
    size_t count = 1;
    for (size_t i = 1; i < rows->count; i++) {
        if (text_equals(rows->items[i].label, rows->items[count - 1].label)) {
            rows->items[count - 1].count += rows->items[i].count;
            free(rows->items[i].label);
        } else {
            rows->items[count++] = rows->items[i];
        }
    }
    qsort(rows->items, count, sizeof(Row), by_count);
    size_t shown = output.path == NULL && count > ROWS_ON_STDERR ? ROWS_ON_STDERR : count;
    fprintf(output.stream, "\n%12s %6s  %s\n", "bytecodes", "%", heading);
    for (size_t i = 0; i < count; i++) {
        if (i < shown)
            fprintf(output.stream, "%12llu %6.1f  %s\n", (unsigned long long)rows->items[i].count,
                    100.0 * (double)rows->items[i].count / (double)total, rows->items[i].label);
        free(rows->items[i].label);
    }
    if (shown < count)
        fprintf(output.stream, "%21s... and %zu more, which --profile=FILE lists\n", "", count - shown);
    free(rows->items);
}

static void write_tables(void)
{
    Rows by_method = {0}, by_line = {0}, by_opcode = {0};
    Buffer label = {0};
    uint64_t total = 0;
    for (size_t i = 0; i < methods.count; i++) {
        const WatchedMethod *method = methods.items[i];
        const ListedMethod *listed = method->listed;
        uint64_t sum = 0;
        for (size_t at = 0; at < listed->instruction_count; at++) {
            const ListedInstruction *instruction = &listed->instructions[at];
            sum += method->counts[at];
            append_text(&label, instruction->op);
            add_row(&by_opcode, method->counts[at], &label);
            buffer_format(&label, "%s:%d",
                          *listed->class->file != '\0' ? listed->class->file : listed->class->name,
                          instruction->line);
            add_row(&by_line, instruction->line > 0 ? method->counts[at] : 0, &label);
        }
        buffer_format(&label, "%10llu  %s", (unsigned long long)method->calls, listed->title);
        add_row(&by_method, sum, &label);
        total += sum;
    }
    buffer_free(&label);
    fprintf(output.stream, "%llu bytecodes ran in watched methods.\n", (unsigned long long)total);
    write_table("     calls  method", &by_method, total);
    write_table("line", &by_line, total);
    write_table("opcode", &by_opcode, total);
}

bool profile_close(void)
{
    Buffer line = {0};
    if (output.path != NULL && path_has_extension(output.path, ".folded"))
        write_folded(&root, &line);
    else
        write_tables();
    buffer_free(&line);
    return output_close(&output);
}
