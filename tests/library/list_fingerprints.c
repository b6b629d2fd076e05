// Usage: list_fingerprints --all|--unlisted JAVA_HOME
// Prints the fingerprint of each method of that JDK that C code could stand in for, or of those that
// fingerprints.inc lacks. It fails if there are any of those.
#include "loader/loader.h"
#include "native/fingerprint.h"
#include "native/native.h"
#include "runtime/describe.h"
#if MINIJVM_OPTIMIZER
#include "optimizer/build/ssa.h"
#endif

#include <stdio.h>

static bool has_replacement(const ClassFile *file, const MethodInfo *info)
{
    for (const NativeTable *const *table = native_tables_start; table != native_tables_end; table++) {
        for (size_t i = 0; i < (*table)->count && strcmp((*table)->class_name, file->name->text) == 0; i++) {
            if (native_entry_matches(&(*table)->entries[i], info) &&
                (*table)->entries[i].required_override == NULL)
                return true;
        }
    }
#if MINIJVM_OPTIMIZER
    Class class = {.name = file->name, .loader = &bootstrap_loader};
    return is_known_method(&(Method){.class = &class, .name = info->name, .descriptor = info->descriptor});
#else
    return false;
#endif
}

static int list_class(const char *name, bool all)
{
    SCRATCH_ARENA(scratch);
    int count = 0;
    const ClassFile *file = loader_peek_bootstrap_file(&scratch, symbol_of(name));
    for (size_t i = 0; file != NULL && i < file->method_count; i++) {
        const MethodInfo *method = &file->methods[i];
        if (method->code == NULL || !has_replacement(file, method))
            continue;
        uint32_t fingerprint = fingerprint_of(file, method);
        if (!all && fingerprint_is_listed(fingerprint))
            continue;
        printf("0x%08x, // %s.%s%s\n", fingerprint, name, method->name->text, method->descriptor->text);
        count++;
    }
    return count;
}

int main(int count, char **arguments)
{
    SCRATCH_ARENA(scratch);
    const char *error = "usage: list_fingerprints --all|--unlisted JAVA_HOME";
    loader_options.image = count == 3 ? image_open(&scratch, arguments[2], &error) : NULL;
    if (loader_options.image == NULL) {
        (void)fprintf(stderr, "%s\n", error);
        return 2;
    }
    base_module.name = symbol_of("java.base");
    bool all = strcmp(arguments[1], "--all") == 0;
    int printed = 0;
    const char *module, *name;
    for (size_t position = 0; image_next_class(loader_options.image, &scratch, &position, &module, &name);) {
        if (strcmp(module, "java.base") == 0)
            printed += list_class(name, all);
    }
    return !all && printed != 0;
}
