// Keeps and writes the counts of -Xcount.
#include "interp/run_counts.h"

#include "util/spin_lock.h"

#include <stdio.h>

enum { COUNT_WORDS = 2 };

typedef struct Counted {
    struct Counted *next;
    const Code *code;
    const PlacedOperation *operations;
    uint32_t count;
} Counted;

static Counted *all_counted;
static int list_lock;

void run_counts_add(const Code *code, const PlacedOperation *operations, uint32_t count)
{
    const Method *method = widen(code->scopes[0].method);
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

void run_counts_write(const char *path)
{
    FILE *file = fopen(path, "w");
    for (const Counted *counted = all_counted; file != NULL && counted != NULL; counted = counted->next) {
        const Method *method = widen(counted->code->scopes[0].method);
        const uint32_t *words = counted->code->words;
        (void)fprintf(file, "# %s.%s%s\n", method->class->name->text, method->name->text,
                      method->descriptor->text);
        for (uint32_t i = 0; i < counted->count; i++) {
            const PlacedOperation *operation = &counted->operations[i];
            uint32_t went_on = i + 1 < counted->count ? words[operation[1].offset - COUNT_WORDS - 1] : 0;
            (void)fprintf(file, "%u %u %s\n", words[operation->offset - 1], went_on,
                          variant_names[operation->variant]);
        }
    }
    if (file == NULL || fclose(file) != 0)
        perror(path);
}
