// Any class that the verifier accepts has a sound flow analysis, and translates in both forms.
#include "fuzz.h"

#include "launcher/boot.h"
#include "loader/class_loader.h"
#include "loader/loader.h"
#include "optimizer/quick.h"
#include "support/flow_audit.h"
#include "tools/inspect/check/library.h"

static ClassLibrary library = {.arena.scratch = true};

// The translator looks at a few of the JDK's classes, so a VM is booted for it.
int LLVMFuzzerInitialize(int *argument_count, char ***arguments) // NOLINT(readability-non-const-parameter)
{
    (void)argument_count;
    static Options options;
    const char *error = NULL;
    if (!options_parse(&options, 3, (char *[]){**arguments, "-Xshare:off", "Main", NULL}) ||
        !jdk_home_find(&options.arena, NULL, &options.jdk, &error) || boot_vm(&options) == NULL)
        fatal("cannot boot: %s", error != NULL ? error : "see above");
    library.image = loader_options.image;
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

static void translate(Arena *arena, const ClassFile *file)
{
    ClassLoader *loader = class_loader_for_hidden_class(&bootstrap_loader);
    Class *class = ARENA_NEW(&loader->arena, Class, 1);
    *class = (Class){.loader = loader, .file = file, .resolved = ARENA_NEW(arena, void *, file->pool_count)};
    for (const MethodInfo *info = file->methods; info < file->methods + file->method_count; info++) {
        const Flow *flow = info->code != NULL ? flow_analyze(arena, file, info) : NULL;
        if (flow == NULL)
            continue;
        if (flow_audit(flow) != NULL)
            fatal("%s: %s", info->name->text, flow_audit(flow));
        Method *method = ARENA_NEW(&loader->arena, Method, 1);
        *method = (Method){.class = class,
                           .name = info->name,
                           .descriptor = info->descriptor,
                           .info = info,
                           .flags = info->flags};
        quick_translate(method, TIER_QUICK, false, false);
        quick_translate(method, TIER_PLAIN, false, false);
    }
    class_loader_discard(loader);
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
            translate(&arena, file);
    }
    arena_release(&arena);
    return 0;
}
