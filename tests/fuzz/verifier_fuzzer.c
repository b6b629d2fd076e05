// Any class that the verifier accepts has a sound flow analysis.
#include "fuzz.h"

#include "launcher/jdk_home.h"
#include "support/flow_audit.h"
#include "tools/inspect/check/library.h"
#include "util/basics.h"

static ClassLibrary library = {.arena.scratch = true};

// NOLINTNEXTLINE(readability-non-const-parameter)
int LLVMFuzzerInitialize(UNUSED int *argument_count, UNUSED char ***arguments)
{
    JdkHome jdk;
    const char *error = NULL;
    if (!jdk_home_find(&library.arena, NULL, &jdk, &error) ||
        (library.image = image_open(&library.arena, jdk.path, &error)) == NULL)
        fatal("%s", error);
    library.class_path = class_path_new("/nonexistent", 0);
    return 0;
}

static const KnownClass *load(void *context, Symbol name)
{
    (void)context;
    return library_find(&library, name);
}

static bool go_on(void *context, const VerifyFault *fault)
{
    (void)context;
    return fault->message != NULL;
}

static void analyze(Arena *arena, const ClassFile *file)
{
    for (const MethodInfo *info = file->methods; info < file->methods + file->method_count; info++) {
        const Flow *flow = info->code != NULL ? flow_analyze(arena, file, info) : NULL;
        if (flow != NULL && flow_audit(flow) != NULL)
            fatal("%s: %s", info->name->text, flow_audit(flow));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    Arena arena = {.scratch = true};
    ClassFileError error;
    ClassFileOptions options = {.newest_version = JAVA_VERSION(25)};
    const ClassFile *file = class_file_load(&arena, bytes, length, &options, &error);
    if (file != NULL) {
        KnownClass class = library_describe(&library, file, "");
        if (verify_methods(&class, &(VerifyClient){load, go_on, .trust_missing_classes = true}))
            analyze(&arena, file);
    }
    arena_release(&arena);
    return 0;
}
