// minijvm-conform: compiles Java cases, and checks that a JVM runs them as the reference does.
#include "tools/conform/coverage.h"
#include "tools/conform/grade/grade.h"
#include "tools/conform/ladder/ladder.h"
#include "tools/conform/process.h"
#include "tools/conform/random/random_run.h"
#include "tools/conform/report.h"

#include <locale.h>

// A case in one variant, which is then run in every mode.
typedef struct {
    const Case *test_case;
    Variant variant;
} Job;

static Job *jobs;
static size_t job_count;

static void plan_jobs(const Case *cases)
{
    size_t case_count = 0;
    for (const Case *test_case = cases; test_case != NULL; test_case = test_case->next)
        case_count++;
    jobs = lasting_allocate((case_count + 1) * options.variant_count * sizeof *jobs);
    // One variant after another, so that two jobs seldom want the same new cache entry at once.
    for (size_t i = 0; i < options.variant_count; i++) {
        size_t position = i;
        for (const Case *test_case = cases; test_case != NULL; test_case = test_case->next) {
            if (position++ % options.shard_count == (size_t)options.shard)
                jobs[job_count++] = (Job){test_case, options.variants[i]};
        }
    }
}

static void run_job(size_t index)
{
    const Case *test_case = jobs[index].test_case;
    Variant variant = jobs[index].variant;
    Compiled compiled = report_should_stop() ? (Compiled){.skip = "an earlier case has failed"}
                                             : compile_case(test_case, variant);
    if (options.record) {
        report_test(test_case->name, variant, "", check_record(test_case, &compiled));
    } else if (options.coverage) {
        if (compiled.classes != NULL)
            coverage_add(compiled.classes);
        report_test(test_case->name, variant, "", check_compiled(&compiled));
    } else {
        for (size_t i = 0; i < options.modes.count; i++) {
            const char *mode = options.modes.items[i];
            report_test(test_case->name, variant, mode, check_case(test_case, &compiled, mode));
        }
    }
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    options_parse(argc, argv);
    process_set_up();
    cache_open();
    if (options.ladder)
        return ladder_run();
    if (options.grade != NULL)
        return grade_run();

    const Case *cases = cases_find();
    if (cases == NULL && options.paths.count > 0)
        give_up("found no case in %s%s", words_quote(options.paths),
                options.filters.count > 0 ? " that passes --filter" : "");
    plan_jobs(cases);
    size_t runs = options.record || options.coverage ? 1 : options.modes.count;
    report_begin((job_count + random_program_count() * options.variant_count) * runs);
    in_parallel(job_count, run_job);
    random_run();
    if (options.coverage) {
        report_pause();
        coverage_print();
    }
    return report_end();
}
