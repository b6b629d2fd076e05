// Tests the VM on generated programs. They are compiled and run in bundles, since starting a compiler or the
// reference costs more than a program does; only a bundle that fails is taken apart.
#include "tools/conform/random/random_run.h"

#include "tools/conform/files.h"
#include "tools/conform/process.h"
#include "tools/conform/random/program.h"
#include "tools/conform/random/shrink.h"
#include "tools/conform/report.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

enum { BUNDLE_SIZE = 20, SHRINK_SECONDS = 300 };

static atomic_int shrunk_count;

// A program, and where and how it is being tested.
typedef struct {
    uint64_t number;
    Syntax *tree;
    const char *folder;
    Variant variant;
    const char *mode;
    Verdict verdict;
} Trial;

size_t random_program_count(void)
{
    return (options.random_count + options.shard_count - 1 - options.shard) / options.shard_count;
}

static const char *class_name(const Trial *trial)
{
    return text_format("Random%" PRIu64, trial->number);
}

static const char *test_name(const Trial *trial)
{
    return path_join("random", class_name(trial));
}

static const char *write_source(const Trial *trial, const char *folder)
{
    Buffer source = {0};
    syntax_print(&source, trial->tree);
    const char *path = text_format("%s/%s.java", folder, class_name(trial));
    file_store(path, source.bytes, source.length);
    buffer_free(&source);
    return path;
}

static Outcome check_alone(const Trial *trial, const char *folder)
{
    const Case *test_case = case_of_file(test_name(trial), write_source(trial, folder));
    Compiled compiled = compile_case(test_case, trial->variant);
    return check_case(test_case, &compiled, trial->mode);
}

static bool still_fails(void *context)
{
    const Trial *trial = context;
    return check_alone(trial, trial->folder).verdict == trial->verdict;
}

static const char *failures_folder(const char *kind)
{
    const char *folder = text_format("%s/random-failures/%s", options.cache, kind);
    folder_create(folder);
    return folder;
}

// Returns the details of the shrunk program's failure, with its source.
static const char *shrink_failure(Trial trial, const char *details)
{
    Arena arena = {.scratch = true};
    trial.tree = program_generate(&arena, trial.number);
    cache_set_aside(path_join(trial.folder, "cache"));
    shrink(&arena, trial.tree, still_fails, &trial, clock_seconds() + SHRINK_SECONDS);
    cache_set_aside(NULL);

    const char *folder = failures_folder("shrunk");
    Outcome outcome = check_alone(&trial, folder);
    const char *path = write_source(&trial, folder);
    arena_release(&arena);
    return text_format("%sshrunk to %s:\n%s", outcome_failed(outcome) ? outcome.details : details,
                       text_visible(path), file_text(path));
}

static Outcome check_suspect(Trial *trial, bool *shrunk)
{
    Outcome outcome = check_alone(trial, trial->folder);
    if (!outcome_failed(outcome))
        return outcome;
    trial->verdict = outcome.verdict;
    if (!*shrunk && outcome.verdict >= WRONG_OUTPUT && shrunk_count++ < options.shrink_count) {
        outcome.details = shrink_failure(*trial, outcome.details);
        *shrunk = true;
    }
    outcome.details = text_format("%sthe whole program: %s\n", outcome.details,
                                  text_visible(write_source(trial, failures_folder("whole"))));
    return outcome;
}

static Case *write_bundle(const Trial *trials, size_t count, const char *folder)
{
    Buffer driver = {0};
    buffer_append_text(&driver, PROGRAM_HEADER
                       "public class Bundle {\n    public static void main(String[] args) {\n");
    for (size_t i = 0; i < count; i++)
        buffer_format(&driver, "        %s.main(args);\n", class_name(&trials[i]));
    buffer_append_text(&driver, "    }\n}\n");
    const char *path = path_join(folder, "Bundle.java");
    file_store(path, driver.bytes, driver.length);
    buffer_free(&driver);

    Case *bundle = case_of_file("random/Bundle", path);
    for (size_t i = 0; i < count; i++)
        words_add(&bundle->files, basename(write_source(&trials[i], folder)));
    return bundle;
}

static void report_bundle(Trial *trials, size_t count, Outcome whole, bool *shrunk)
{
    bool explained = !outcome_failed(whole);
    whole.seconds /= (double)count;
    for (size_t i = 0; i < count; i++) {
        Outcome outcome = outcome_failed(whole) ? check_suspect(&trials[i], &shrunk[i]) : whole;
        explained |= outcome_failed(outcome);
        if (!explained && i == count - 1) {
            outcome = whole;
            outcome.details =
                text_format("%sonly when run in one JVM with the programs before it\n", whole.details);
        }
        report_test(test_name(&trials[i]), trials[i].variant, trials[i].mode, outcome);
    }
}

static void run_bundle(size_t index)
{
    Arena arena = {.scratch = true};
    const char *folder = cache_draft();
    Trial trials[BUNDLE_SIZE];
    bool shrunk[BUNDLE_SIZE] = {0};
    size_t count = 0;
    for (size_t i = index * BUNDLE_SIZE; count < BUNDLE_SIZE && i < random_program_count(); i++) {
        uint64_t number = options.seed + i * options.shard_count + options.shard;
        trials[count++] =
            (Trial){.number = number, .tree = program_generate(&arena, number), .folder = folder};
    }
    const Case *bundle = write_bundle(trials, count, folder);
    for (size_t variant = 0; variant < options.variant_count; variant++) {
        Compiled compiled = report_should_stop() ? (Compiled){.skip = "an earlier case has failed"}
                                                 : compile_case(bundle, options.variants[variant]);
        for (size_t mode = 0; mode < options.modes.count; mode++) {
            for (size_t i = 0; i < count; i++) {
                trials[i].variant = options.variants[variant];
                trials[i].mode = options.modes.items[mode];
            }
            report_bundle(trials, count, check_case(bundle, &compiled, options.modes.items[mode]), shrunk);
        }
    }
    folder_remove(folder);
    arena_release(&arena);
}

void random_run(void)
{
    in_parallel((random_program_count() + BUNDLE_SIZE - 1) / BUNDLE_SIZE, run_bundle);
}
