// Writes the list of the classes and methods that a run has used since the boot.
#include "snapshot/code_list.h"

#include "runtime/class.h"

#include <stdio.h>

static Table used_by_boot; // classes and methods

void code_list_begin(void)
{
    for (Class *class = bootstrap_loader.last_defined; class != NULL; class = class->defined_before) {
        table_put(&used_by_boot, &permanent_arena, class, class);
        for (Method *method = class->methods; method < class->methods + class->method_count; method++) {
            if (method->body != NULL)
                table_put(&used_by_boot, &permanent_arena, method, method);
        }
    }
}

static void write_class(FILE *file, const Class *class)
{
    bool listed = table_get(&used_by_boot, class) == NULL;
    if (listed)
        (void)fputs(class->name->text, file);
    for (const Method *method = class->methods; method < class->methods + class->method_count; method++) {
        if (method->body == NULL || table_get(&used_by_boot, method) != NULL)
            continue;
        (void)fprintf(file, "%s %s/%d", listed ? "" : class->name->text, method->name->text,
                      method->argument_slots);
        listed = true;
    }
    if (listed)
        (void)fputc('\n', file);
}

bool code_list_write(const char *path)
{
    FILE *file = fopen(path, "we");
    if (file == NULL)
        return false;
    for (const Class *class = bootstrap_loader.last_defined; class != NULL; class = class->defined_before) {
        if (class->file != NULL && !class->hidden && class->trusted)
            write_class(file, class);
    }
    return fclose(file) == 0;
}
