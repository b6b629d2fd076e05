// Compiles the source files that the tools are given, and explains why one does not compile.
#include "launcher/source_tools.h"

#if MINIJVM_TOOLS

#include "archive/folder.h"
#include "launcher/hints.h"
#include "launcher/messages.h"
#include "launcher/source_launch.h"
#include "util/c_string.h"

#include <unistd.h>

// Gives javac those of the VM's options that concern it, as the JDK's source launcher does.
static Compiler compiler_for(Arena *arena, const Options *options)
{
    static const char *const shared[] = {"--module-path=",   "--upgrade-module-path=", "--add-modules=",
                                         "--limit-modules=", "--add-exports=",         "--enable-preview"};
    Compiler compiler = {.java_home = options->jdk.path};
    string_list_add(&compiler.options, arena, arena_format(arena, "--class-path=%s", options->class_path));
    for (size_t i = 0; i < options->vm_arguments.count; i++) {
        for (size_t k = 0; k < COUNT_OF(shared); k++) {
            const char *value = text_after(options->vm_arguments.items[i], shared[k]);
            if (value != NULL && !text_equals(value, "ALL-DEFAULT"))
                string_list_add(&compiler.options, arena, options->vm_arguments.items[i]);
        }
    }
    const char *release = options->preview ? arena_format(arena, "%d", options->jdk.release) : NULL;
    for (size_t i = 0; i < options->properties.count; i++) {
        const char *asked = text_after(options->properties.items[i], "jdk.internal.javac.source=");
        release = asked != NULL ? asked : release;
    }
    if (release != NULL)
        string_list_add(&compiler.options, arena, arena_format(arena, "--source=%s", release));
    return compiler;
}

// Whether a source that does not compile needs a newer Java is a question for the newest compiler.
static void try_newer_jdk(Arena *arena, const Options *options, const char *source)
{
    JdkHome newest = options->jdk;
    for (JdkHome home; jdk_home_find_release(arena, newest.release + 1, &home);)
        newest = home;
    Compiler compiler = compiler_for(arena, options);
    compiler.java_home = newest.path;
    compiler.silent = true;
    if (newest.release > options->jdk.release && source_compile(arena, &compiler, source, &(Compiled){0}))
        hint_newer_syntax(options, arena, source, &newest);
}

bool source_tools_find_compiler(Options *options)
{
    const char *error = NULL;
    if (options->jdk.path == NULL &&
        !jdk_home_find(&options->arena, options->java_home, &options->jdk, &error))
        return complain("Error: %s", error);
    if (options->image == NULL &&
        (options->image = image_open(&options->arena, options->jdk.path, &error)) == NULL)
        return complain("Error: %s", error);
    return source_launcher_of(options).program != NULL;
}

// Puts the classes on the class path, and the sources too, since the watchers look for them there.
static bool compile(Options *options, const char *source, Compiled *compiled)
{
    Arena *arena = &options->arena;
    if (!source_tools_find_compiler(options))
        return false;
    Compiler compiler = compiler_for(arena, options);
    if (!source_compile(arena, &compiler, source, compiled)) {
        try_newer_jdk(arena, options, source);
        return false;
    }
    options->class_path =
        arena_format(arena, "%s:%s:%s", compiled->folder, compiled->root, options->class_path);
    return true;
}

bool source_tools_compile_program(Options *options)
{
    Compiled compiled;
    if (!compile(options, options->program, &compiled))
        return false;
    options->mode = LAUNCH_CLASS;
    options_set_program(options, compiled.classes.items[0], options->arguments);
    return true;
}

// The classes are named by their files only where there are other targets, which may have the same names.
bool source_tools_compile_targets(Options *options)
{
    Arena *arena = &options->arena;
    StringList targets = {0};
    for (size_t i = 0; i < options->arguments.count; i++) {
        const char *target = options->arguments.items[i];
        Compiled compiled = {0};
        if (!text_ends_with(target, ".java") || is_folder(target)) {
            string_list_add(&targets, arena, target);
        } else if (access(target, F_OK) != 0) {
            remark("Error: file not found: %s", target);
            hint_missing_source(options, arena, target);
            return false;
        } else if (!compile(options, target, &compiled)) {
            return false;
        }
        for (size_t k = 0; k < compiled.classes.count; k++) {
            const char *name = compiled.classes.items[k];
            const char *path = text_replace(arena_format(arena, "%s", name), '.', '/');
            string_list_add(&targets, arena,
                            options->arguments.count == 1
                                ? name
                                : arena_format(arena, "%s/%s.class", compiled.folder, path));
        }
    }
    options->arguments = targets;
    return true;
}

// The tools' compiler accepts more than the JDK's source launcher does, so trying it tells what is wrong.
void source_tools_explain_launch(const Options *options)
{
    Arena arena = {.scratch = true};
    const char *source = options->arguments.items[0];
    Compiler compiler = compiler_for(&arena, options);
    compiler.silent = true;
    Compiled compiled;
    if (source_compile(&arena, &compiler, source, &compiled))
        hint_source_launcher_limits(options, &arena, source, &compiled);
    else
        try_newer_jdk(&arena, options, source);
    arena_release(&arena);
}

#endif
