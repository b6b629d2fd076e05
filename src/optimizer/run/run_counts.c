// Keeps and writes the counts of -Xcount.
#include "optimizer/run/run_counts.h"

#include "util/spin_lock.h"

#include <stdio.h>

enum { COUNT_WORDS = 2 };

typedef struct Counted {
    struct Counted *next;
    const Code *code;
    const PlacedOperation *operations;
    uint32_t count;
} Counted;

bool run_counts_wanted;

static Counted *all_counted;
static int list_lock;

void run_counts_add(const Code *code, const PlacedOperation *operations, uint32_t count)
{
    const Method *method = code_method(code);
    if (!method->class->loader->roots.permanent)
        return;
    Counted *counted = ARENA_NEW(&permanent_arena, Counted, 1);
    *counted =
        (Counted){NULL, code, arena_copy(&permanent_arena, operations, count * sizeof *operations), count};
    spin_lock(&list_lock);
    counted->next = all_counted;
    all_counted = counted;
    spin_unlock(&list_lock);
}

// For a reader: what a call calls, and which method an operation that can be seen stopped came from.
static void write_details(FILE *file, const Code *code, const PlacedOperation *placed)
{
    Operation operation = variant_operations[placed->variant];
    if (operation_is(operation, RUNS_JAVA) && operation != OP_call_virtual)
        (void)fprintf(file, " %s", ((const Method *)widen(code->words[placed->offset + 1]))->name->text);
    const Site *site = code->site_count == 0 ? NULL : code_site_at(code, code->words + placed->offset);
    if (site != NULL && site->offset == placed->offset && !operation_is(operation, BRANCHES)) {
        const Method *method = widen(code->scopes[site->scope].method);
        (void)fprintf(file, " in %s.%s@%u", method->class->name->text, method->name->text, site->bci);
    }
    (void)fputc('\n', file);
}

void run_counts_write(const char *path)
{
    FILE *file = fopen(path, "w");
    for (const Counted *counted = all_counted; file != NULL && counted != NULL; counted = counted->next) {
        const Method *method = code_method(counted->code);
        const uint32_t *words = counted->code->words;
        (void)fprintf(file, "# %s.%s%s\n", method->class->name->text, method->name->text,
                      method->descriptor->text);
        for (uint32_t i = 0; i < counted->count; i++) {
            const PlacedOperation *operation = &counted->operations[i];
            bool may_fuse = i + 1 < counted->count &&
                            !operation_is(variant_operations[operation->variant], ENDS | RUNS_JAVA);
            (void)fprintf(file, "%u %u %u %s", words[operation->offset - 1],
                          may_fuse ? words[operation[1].offset - COUNT_WORDS - 1] : 0, operation->variant,
                          variant_names[operation->variant]);
            write_details(file, counted->code, operation);
        }
    }
    if (file == NULL || fclose(file) != 0)
        perror(path);
}
