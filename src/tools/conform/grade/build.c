// Decides which of a submission's files make the program for each test, builds it, and finds its main class.
#include "tools/conform/grade/build.h"

#include "tools/conform/files.h"
#include "tools/conform/grade/workshop.h"

static Program failed(Verdict verdict, const char *problem)
{
    return (Program){.verdict = verdict, .problem = problem};
}

static Words ending_with(Words files, const char *ending)
{
    Words chosen = {0};
    for (size_t i = 0; i < files.count; i++) {
        // A module's descriptor, which IDEs add unasked, would only keep the rest off the class path.
        if (text_ends_with(files.items[i], ending) &&
            !text_starts_with(basename(files.items[i]), "module-info."))
            words_add(&chosen, files.items[i]);
    }
    return chosen;
}

static bool has_program(Words files)
{
    return ending_with(files, ".java").count + ending_with(files, ".j").count +
               ending_with(files, ".class").count >
           0;
}

// Each goes where its own name says, wherever it lay. A damaged one keeps its file's name, and the VM will
// say what is wrong with it.
static void place_classes(const char *folder, Words files, const char *to)
{
    for (size_t i = 0; i < files.count; i++) {
        Arena arena = {.scratch = true};
        const ClassFile *file = class_file_read(&arena, path_join(folder, files.items[i]));
        bool is_named = file->name != NULL && strchr(file->name->text, '.') == NULL;
        file_place(
            path_join(to, is_named ? text_format("%s.class", file->name->text) : basename(files.items[i])),
            file->bytes, file->length);
        arena_release(&arena);
    }
}

// A damaged class may have had one.
static bool class_has_main(const char *path)
{
    Arena arena = {.scratch = true};
    const ClassFile *file = class_file_read(&arena, path);
    bool found = file->attributes.offset == 0;
    for (size_t i = 0; i < file->method_count; i++)
        found |= file->methods[i].name == symbol_of("main");
    arena_release(&arena);
    return found;
}

static Words main_classes(const char *classes)
{
    Words files = ending_with(folder_plain_files(classes), ".class"), mains = {0};
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (strchr("-@", *file) == NULL && class_has_main(path_join(classes, file))) // those would be options
            words_add(&mains, text_replace(text_format("%.*s", (int)(strlen(file) - strlen(".class")), file),
                                           '/', '.'));
    }
    return mains;
}

static const char *manifest_main(const char *folder, Words files)
{
    Words manifests = ending_with(files, "MANIFEST.MF");
    for (size_t i = 0; i < manifests.count; i++) {
        const char *line = strstr(file_text(path_join(folder, manifests.items[i])), "Main-Class: ");
        Words words = words_split(line != NULL ? line : "", " \r\n");
        if (words.count > 1)
            return words.items[1];
    }
    return "";
}

// A name may be given without its package.
static const char *class_named(Words classes, const char *name)
{
    for (size_t i = 0; !words_contain(classes, name) && i < classes.count; i++) {
        if (text_ends_with(classes.items[i], text_format(".%s", name)))
            return classes.items[i];
    }
    return words_contain(classes, name) ? name : NULL;
}

static void choose_main(Program *program, Words mains, Words likely_names)
{
    Words names = options.main_class != NULL ? WORDS(options.main_class) : likely_names;
    for (size_t i = 0; program->main_class == NULL && i < names.count; i++)
        program->main_class = class_named(mains, names.items[i]);
    if (program->main_class == NULL && options.main_class == NULL && mains.count == 1)
        program->main_class = mains.items[0];
    program->verdict = LINK_ERROR;
    if (options.main_class != NULL)
        program->problem = text_format("there is no class %s with a main method", options.main_class);
    else if (mains.count == 0)
        program->problem = "no class has a main method";
    else
        program->problem =
            text_format("several classes have a main method, and none is called Main (--main chooses): %s",
                        words_quote(mains));
}

// What is compiled comes first on the class path, before the class files that came with it, which may be
// stale. `test_name` is empty for a program that serves all the tests.
static Program build(const char *own, const char *folder, Words files, const char *libraries,
                     const char *test_name)
{
    const char *place = folder_create_unique(own);
    const char *built = path_join(place, "built"), *given = path_join(place, "given");
    folder_create(built);
    folder_create(given);
    place_classes(folder, ending_with(files, ".class"), given);
    Words assembly = ending_with(files, ".j"), sources = ending_with(files, ".java");
    const char *classes = text_format("%s:%s", built, given), *errors = NULL;
    if (assembly.count > 0)
        errors = workshop_assemble(own, folder, assembly, built);
    if (errors == NULL && sources.count > 0)
        errors = workshop_compile(own, folder, sources, classes, built);
    Program program = {.class_path = text_format("%s:%s", classes, libraries),
                       .sources = folder,
                       .verdict = COMPILE_ERROR,
                       .problem = errors};
    if (errors == NULL) {
        Words mains = main_classes(built);
        choose_main(&program, mains.count > 0 ? mains : main_classes(given),
                    WORDS(test_name, manifest_main(folder, files), "Main"));
    }
    return program;
}

// Whether the file is NAME.j or the like, or lies in a folder called NAME.
static bool is_for_test(const char *file, const GradeTest *test)
{
    Words parts = words_split(file, "/");
    for (size_t i = 0; i < parts.count; i++) {
        const char *rest = text_after(parts.items[i], basename(test->name));
        if (rest != NULL &&
            (*rest == '$' ||
             words_contain(WORDS("", ".j", ".class", ".java", ".jar.files", ".zip.files"), rest)))
            return true;
    }
    return false;
}

static bool file_has_main(const char *folder, const char *file)
{
    const char *path = path_join(folder, file);
    if (text_ends_with(file, ".class"))
        return class_has_main(path);
    return text_ends_with(file, ".java")
               ? source_has_main(file_text(path))
               : text_ends_with(file, ".j") && strstr(file_text(path), " main(") != NULL;
}

// The files that are no test's own. `*is_per_test` is set if the tests' files have a main method and there is
// no Main among the rest: a helper class may happen to have the name of a test.
static Words shared_files(const char *folder, Words files, GradeTests tests, bool *is_per_test)
{
    Words shared = {0};
    bool tests_have_main = false, has_shared_main = false;
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        bool is_shared = true;
        for (size_t j = 0; j < tests.count; j++)
            is_shared &= !is_for_test(file, &tests.items[j]);
        if (is_shared)
            words_add(&shared, file);
        tests_have_main |= !is_shared && file_has_main(folder, file);
        has_shared_main |=
            is_shared && text_starts_with(basename(file), "Main.") && file_has_main(folder, file);
    }
    *is_per_test = tests_have_main && !has_shared_main;
    return shared;
}

static Program build_own_program(const char *own, const char *folder, Words files, Words shared,
                                 const GradeTest *test)
{
    Words chosen = {0};
    for (size_t i = 0; i < files.count; i++) {
        if (is_for_test(files.items[i], test))
            words_add(&chosen, files.items[i]);
    }
    if (!has_program(chosen))
        return failed(
            COMPILE_ERROR,
            text_format("there is no program for this test: no %1$s.j, %1$s.class, %1$s.java or folder %1$s",
                        basename(test->name)));
    words_add_all(&chosen, shared);
    return build(own, folder, chosen, folder, basename(test->name));
}

static Words compiler_command(const char *source)
{
    Words command = {0};
    for (size_t i = 0; i < options.compiler.count; i++) {
        const char *word = options.compiler.items[i];
        for (const char *mark; (mark = strstr(word, SOURCE_MARK)) != NULL;)
            word = text_format("%.*s%s%s", (int)(mark - word), word, source, mark + strlen(SOURCE_MARK));
        words_add(&command, word);
    }
    return command;
}

// The compiler runs in a copy of the submission. Its program is the files that it adds, or else Jasmin on
// stdout.
static Program run_compiler(const char *own, const Program *compiler, Words files, const GradeTest *test)
{
    const char *folder = folder_create_unique(own), *source = basename(test->files.items[0]);
    Words before = {0}, made = {0};
    for (size_t i = 0; i < files.count; i++) {
        if (!is_for_test(files.items[i], test) || strchr(files.items[i], '/') != NULL) { // not an old result
            words_add(&before, files.items[i]);
            file_copy(path_join(compiler->sources, files.items[i]), path_join(folder, files.items[i]));
        }
    }
    words_add(&before, source);
    file_copy(test->files.items[0], path_join(folder, source));
    Surroundings surroundings = {.folder = folder,
                                 .environment = WORDS(text_format("CLASSPATH=%s", compiler->class_path))};
    Run run = workshop_run(compiler_command(source), surroundings, own,
                           (Rights){.writable = WORDS(folder), .may_start_processes = true});

    Words after = folder_plain_files(folder);
    for (size_t i = 0; i < after.count; i++) {
        if (!words_contain(before, after.items[i]))
            words_add(&made, after.items[i]);
    }
    const char *printed = text_format("%s.j", basename(test->name));
    if (!has_program(made) && strstr(buffer_text(&run.out), ".class ") != NULL &&
        file_place(path_join(folder, printed), run.out.bytes, run.out.length))
        words_add(&made, printed);
    Buffer problem = {0};
    if (run.ending != RUN_EXITED || run.status != 0 || !has_program(made)) {
        buffer_format(&problem, "%sthe compiler ",
                      compiler->verdict == COMPILE_ERROR ? compiler->problem : "");
        if (run.ending != RUN_EXITED)
            check_describe_ending(&problem, &run);
        else
            buffer_format(&problem, "exited with status %d%s\n", run.status,
                          run.status == 0 ? ", but made no .j, .class or .java file" : "");
        buffer_format(&problem, "%.8000s%.8000s", buffer_text(&run.err), buffer_text(&run.out));
    }
    run_free(&run);
    return problem.length > 0 ? failed(COMPILE_ERROR, text_from_buffer(&problem))
                              : build(own, folder, made, compiler->class_path, basename(test->name));
}

Program *build_programs(const Submission *submission, GradeTests tests, const char *own)
{
    const char *folder = path_join(own, "files");
    const char *problem = course_unpack(submission->path, folder);
    Words files = folder_plain_files(folder);
    bool is_compiler = options.compiler.count > 0, is_per_test = false;
    if (problem == NULL && !is_compiler && !has_program(files))
        problem = "it has no .java, .j or .class file";
    Words shared = problem == NULL && !is_compiler ? shared_files(folder, files, tests, &is_per_test) : files;

    Program whole = problem != NULL || is_per_test ? failed(COMPILE_ERROR, problem)
                                                   : build(own, folder, files, folder, "");
    Program *programs = lasting_allocate(tests.count * sizeof *programs);
    for (size_t i = 0; i < tests.count; i++) {
        if (is_per_test)
            programs[i] = build_own_program(own, folder, files, shared, &tests.items[i]);
        else
            programs[i] =
                is_compiler && problem == NULL ? run_compiler(own, &whole, files, &tests.items[i]) : whole;
    }
    return programs;
}
