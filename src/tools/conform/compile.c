// Turns a case into classes with javac or ecj, and with Jasmin.
#include "tools/conform/compile.h"

#include "tools/conform/compile_server.h"
#include "tools/conform/files.h"
#include "tools/conform/process.h"

#include <string.h>

// A cache entry holds one of these two.
static const char classes_name[] = "classes", errors_name[] = "errors";

static Words files_ending(const Case *test_case, const char *ending)
{
    Words paths = {0};
    for (size_t i = 0; i < test_case->files.count; i++) {
        if (text_ends_with(test_case->files.items[i], ending))
            words_add(&paths, path_join(test_case->folder, test_case->files.items[i]));
    }
    return paths;
}

static void key_add_sources(Key *key, const Case *test_case, const char *ending)
{
    for (size_t i = 0; i < test_case->files.count; i++) {
        const char *file = test_case->files.items[i];
        if (text_ends_with(file, ending)) {
            key_add_text(key, file);
            key_add_file(key, path_join(test_case->folder, file));
        }
    }
}

static void commit(const char *draft, const char *entry, const char *errors)
{
    if (errors != NULL)
        file_store(path_join(draft, errors_name), errors, strlen(errors));
    cache_commit(draft, entry);
}

static void read_entry(Compiled *compiled, const char *entry)
{
    compiled->errors = file_text(path_join(entry, errors_name));
    if (compiled->errors == NULL)
        compiled->classes = path_join(entry, classes_name);
}

static Words jasmin_command(const Case *test_case, const char *classes)
{
    Words command = {0};
    words_add_all(&command, WORDS("jasmin", "-d", classes));
    words_add_all(&command, files_ending(test_case, ".j"));
    return command;
}

// Has an entry of its own, as it is the same in every variant.
static Compiled assemble(const Case *test_case)
{
    const char *jasmin = path_find_program("jasmin");
    if (jasmin == NULL)
        return (Compiled){.skip = "needs jasmin, which is not on PATH (Debian's package is jasmin-sable)"};
    Compiled assembled = {.command = words_quote(jasmin_command(test_case, "classes"))};
    key_add_tool(&assembled.key, jasmin);
    key_add_sources(&assembled.key, test_case, ".j");
    const char *entry;
    if (!cache_find(assembled.key, &entry)) {
        const char *draft = cache_draft();
        const char *classes = path_join(draft, classes_name);
        folder_create(classes);
        Run run = process_run(jasmin_command(test_case, classes), NULL);
        // Jasmin exits with 0 whatever happens, but writes no class for a file with errors.
        if (run.ending != RUN_EXITED || folder_files(classes).count != files_ending(test_case, ".j").count)
            assembled.errors = text_format("%s%s", buffer_text(&run.out), buffer_text(&run.err));
        run_free(&run);
        if (assembled.errors != NULL) {
            folder_remove(draft);
            return assembled;
        }
        commit(draft, entry, NULL);
    }
    read_entry(&assembled, entry);
    return assembled;
}

const char *compile_class_path(const Case *test_case, const char *classes)
{
    for (size_t i = 0; i < test_case->jars.count; i++)
        classes = text_format("%s:%s", classes, test_case->jars.items[i]);
    return classes;
}

static Words compiler_flags(const Case *test_case, Variant variant)
{
    Words flags = {0};
    words_add_all(&flags, WORDS("-encoding", "UTF-8", "-nowarn", "-proc:none"));
    // Left alone, ecj would choose an old release.
    int release = variant.release == 0 && variant.ecj ? options.java_release : variant.release;
    if (variant.ecj && release == options.java_release)
        words_add(&flags, text_format("-%d", release));
    else if (release != 0)
        words_add_all(&flags, WORDS("--release", text_format("%d", release)));
    if (variant.debug_info)
        words_add(&flags, "-g");
    words_add_all(&flags, test_case->compiler_options);
    return flags;
}

static Words compiler_command(const Case *test_case, Variant variant, Words compiler, const char *classes)
{
    Words command = {0};
    words_add_all(&command, compiler);
    words_add_all(&command, compiler_flags(test_case, variant));
    words_add_all(&command, WORDS("-cp", compile_class_path(test_case, classes), "-d", classes));
    words_add_all(&command, files_ending(test_case, ".java"));
    return command;
}

static void fill_entry(const Case *test_case, Variant variant, const char *assembled, const char *entry)
{
    const char *draft = cache_draft();
    const char *classes = path_join(draft, classes_name);
    folder_create(classes);
    for (size_t i = 0; i < test_case->files.count; i++) {
        const char *file = test_case->files.items[i];
        if (!text_ends_with(file, ".java") && !text_ends_with(file, ".j") && !text_ends_with(file, ".class"))
            file_copy(path_join(test_case->folder, file), path_join(classes, file));
    }
    Words extra = assembled != NULL ? folder_files(assembled) : (Words){0};
    for (size_t i = 0; i < extra.count; i++)
        file_copy(path_join(assembled, extra.items[i]), path_join(classes, extra.items[i]));
    Words compiler = WORDS(variant.ecj ? options.ecj_jar : "javac");
    commit(draft, entry, compile_server_run(compiler_command(test_case, variant, compiler, classes)));
}

static Compiled compile(const Case *test_case, Variant variant)
{
    Compiled assembled = {0};
    if (files_ending(test_case, ".j").count > 0) {
        assembled = assemble(test_case);
        if (assembled.classes == NULL)
            return assembled;
    }
    Compiled compiled = {.key = assembled.key};
    key_add_tool(&compiled.key, path_join(options.java_home, "lib/modules"));
    if (variant.ecj)
        key_add_tool(&compiled.key, options.ecj_jar);
    for (size_t i = 0; i < test_case->jars.count; i++)
        key_add_tool(&compiled.key, test_case->jars.items[i]);
    key_add_words(&compiled.key, compiler_flags(test_case, variant));
    key_add_sources(&compiled.key, test_case, "");

    const char *entry;
    if (!cache_find(compiled.key, &entry))
        fill_entry(test_case, variant, assembled.classes, entry);
    read_entry(&compiled, entry);
    Words compiler = variant.ecj ? WORDS("ecj") : WORDS(path_join(options.java_home, "bin/javac"));
    compiled.command = words_quote(compiler_command(test_case, variant, compiler, "classes"));
    return compiled;
}

Compiled compile_case(const Case *test_case, Variant variant)
{
    int release = variant.release != 0 ? variant.release : options.java_release;
    if (test_case->least_release > release)
        return (Compiled){.skip = text_format("needs release %d", test_case->least_release)};
    if (test_case->problem != NULL)
        return (Compiled){.errors = test_case->problem};
    for (size_t i = 0; i < test_case->jars.count; i++) {
        if (!path_is_file(test_case->jars.items[i]))
            return (Compiled){.skip = text_format("needs %s", test_case->jars.items[i])};
    }
    Compiled compiled = compile(test_case, variant);
    if (compiled.errors != NULL && release < options.java_release &&
        compile(test_case, (Variant){0}).classes != NULL)
        return (Compiled){.skip = text_format("needs a release after %d", release)};
    return compiled;
}
