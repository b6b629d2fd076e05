// Starts javac, Jasmin and minijvm for grading. The two compilers run on minijvm too: it starts so quickly
// that each submission can have a compiler of its own.
#include "tools/conform/grade/workshop.h"

#include "tools/conform/files.h"

#include <unistd.h>

// A compiler is ours, so the limits that the teacher sets for programs do not hold for it.
enum { COMPILER_HEAP = 1 << 30, COMPILER_SECONDS = 120, COMPILER_OUTPUT = 16 << 20 };

static const char javac_class[] = "com.sun.tools.javac.Main";
static const char *snapshots, *search_path, *java_folder;

Words workshop_vm(size_t heap)
{
    Words command = {0};
    words_add_all(&command, WORDS(options.minijvm, text_format("-Xmx%zu", heap), "-Djava.io.tmpdir=."));
    return command;
}

Run workshop_run(Words command, Surroundings surroundings, const char *own, Rights rights)
{
    // A snapshot depends on HOME, so that is the same in every run. Of two variables with one name the first
    // counts.
    Words environment = {0};
    words_add_all(&environment, surroundings.environment);
    words_add_all(&environment, WORDS(text_format("PATH=%s", search_path), "HOME=.", "LANG=C.UTF-8",
                                      text_format("JAVA_HOME=%s", options.java_home),
                                      text_format("XDG_CACHE_HOME=%s", snapshots),
                                      text_format("TMPDIR=%s", rights.writable.items[0])));
    surroundings.environment = environment;
    rights.readable = WORDS(own);
    return sandbox_run(command, surroundings, &rights);
}

static Run run_compiler(Words command, const char *own, const char *folder, Rights rights)
{
    Surroundings surroundings = {
        .folder = folder, .timeout = COMPILER_SECONDS, .output_limit = COMPILER_OUTPUT};
    return workshop_run(command, surroundings, own, rights);
}

// Frees the run.
static const char *messages_of(Run *run, const char *compiler)
{
    const char *messages = text_format("%.8000s%.8000s", buffer_text(&run->err), buffer_text(&run->out));
    if (run->ending != RUN_EXITED || *messages == '\0')
        messages = text_format("%s did not finish its work\n%s", compiler, messages);
    run_free(run);
    return messages;
}

// "./" keeps a file's name from being taken for an option.
static void add_sources(Words *command, Words sources)
{
    for (size_t i = 0; i < sources.count; i++)
        words_add(command, path_join(".", sources.items[i]));
}

const char *workshop_assemble(const char *own, const char *folder, Words sources, const char *to)
{
    if (path_find_program("jasmin") == NULL)
        give_up(
            "a submission has .j files, but there is no jasmin on PATH (Debian's package is jasmin-sable)");
    Words command = {0};
    words_add_all(&command,
                  WORDS("env", text_format("PATH=%s:%s", java_folder, search_path), "jasmin", "-d", to));
    add_sources(&command, sources);
    Run run =
        run_compiler(command, own, folder, (Rights){.writable = WORDS(to), .may_start_processes = true});
    // Jasmin exits with 0 whatever happens, but writes no class for a file with errors.
    bool assembled = run.ending == RUN_EXITED && folder_plain_files(to).count == sources.count;
    const char *messages = messages_of(&run, "Jasmin");
    return assembled ? NULL : messages;
}

const char *workshop_compile(const char *own, const char *folder, Words sources, const char *class_path,
                             const char *to)
{
    Words command = workshop_vm(COMPILER_HEAP);
    words_add_all(&command, WORDS("-cp", "/dev/null", javac_class, "-g", "-encoding", "UTF-8", "-nowarn",
                                  "-proc:none", "-cp", class_path, "-d", to));
    if (options.variants[0].release != 0)
        words_add_all(&command, WORDS("--release", text_format("%d", options.variants[0].release)));
    add_sources(&command, sources);
    Run run = run_compiler(command, own, folder, (Rights){.writable = WORDS(to)});
    bool compiled = run.ending == RUN_EXITED && run.status == 0;
    const char *messages = messages_of(&run, "javac");
    return compiled ? NULL : messages;
}

static Words secrets_of(Submissions submissions)
{
    Words paths = {0}, secrets = {0}, test_files = folder_files(options.grade);
    words_add_all(&paths, WORDS(options.grade, options.paths.items[0], options.cache, options.csv,
                                options.junit, options.feedback));
    // Any of these may be a link to somewhere else.
    for (size_t i = 0; i < test_files.count; i++) {
        if (text_ends_with(test_files.items[i], ".expected"))
            words_add(&paths, path_join(options.grade, test_files.items[i]));
    }
    for (size_t i = 0; i < submissions.count; i++)
        words_add(&paths, submissions.items[i].path);
    for (size_t i = 0; i < paths.count; i++) {
        if (paths.items[i] != NULL)
            words_add(&secrets, path_real(paths.items[i]));
    }
    return secrets;
}

static Words tools_needed(void)
{
    Words tools = {0};
    words_add_all(&tools, WORDS(options.minijvm, options.java_home, snapshots));
    words_add_all(&tools, options.readable);
    for (size_t i = 0; i < options.compiler.count; i++) {
        Words parts = words_split(options.compiler.items[i], ":");
        for (size_t j = 0; j < parts.count; j++) {
            const char *path = i == 0 ? path_find_program(parts.items[j]) : parts.items[j];
            if (path != NULL && *path == '/' && path_is_file(path))
                words_add(&tools, path);
        }
    }
    return tools;
}

void workshop_open(const char *workspace, Submissions submissions)
{
    // A compiler's `java` must be that of the JDK that compiled it.
    search_path = text_format("%s/bin:%s", options.java_home,
                              getenv("PATH") != NULL ? getenv("PATH") : "/usr/bin:/bin");
    snapshots = path_absolute(path_join(options.cache, "grading"));
    folder_create(snapshots);
    sandbox_prepare(tools_needed(), secrets_of(submissions));
    java_folder = path_join(workspace, "bin");
    folder_create(java_folder);
    if (symlink(options.minijvm, path_join(java_folder, "java")) != 0)
        give_up("cannot write in %s: %m", java_folder);

    // The first two runs have nothing of a student's, and go unconfined so that they can write the snapshots
    // that later runs only read: one for Jasmin, and one for the options of workshop_vm. The third tries the
    // sandbox.
    Words trials[] = {WORDS(options.minijvm), workshop_vm(COMPILER_HEAP), workshop_vm(COMPILER_HEAP)};
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        Words command = {0};
        words_add_all(&command, trials[i]);
        words_add_all(&command, WORDS(javac_class, "-version"));
        Rights rights = {.writable = WORDS(java_folder), .unconfined = i < 2};
        Run run = run_compiler(command, java_folder, java_folder, rights);
        if (run.ending != RUN_EXITED || run.status != 0)
            give_up("minijvm and javac do not run%s: %s",
                    rights.unconfined
                        ? ""
                        : " in the sandbox (--allow-read widens it, and --no-sandbox does without)",
                    messages_of(&run, "javac"));
        run_free(&run);
    }
}
