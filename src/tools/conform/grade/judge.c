// Runs a program in a fresh folder, and tells from how it ended what kind of failure that was.
#include "tools/conform/grade/judge.h"

#include "tools/conform/excerpt.h"
#include "tools/conform/files.h"
#include "tools/conform/grade/workshop.h"

#include <stdio.h>

enum {
    DETAIL_LINES = 20,
    TRACED_STEPS = 40,
    LATEST_TRACED_STEP = 20000000, // to reach a step with a trace takes far longer than to count it
    TRACED_STEP_OF_ENDLESS_RUN = 1000000,
    MEMORY_BESIDE_HEAP = 512 << 20,
};

typedef struct {
    const Program *program;
    const GradeTest *test;
    const char *own;
} Trial;

// The VM's report goes to a file that the program can write to but cannot replace. `*report` is its text.
static Run run_program(const Trial *trial, Words vm_options, const char *report_option, Buffer *report)
{
    const char *place = folder_create_unique(trial->own), *folder = path_join(place, "run");
    const char *report_file = path_join(place, "report.txt"), *files = path_join(trial->own, "files");
    folder_create(folder);
    file_store(report_file, "", 0);
    // It finds the data that came with the submission, and then the test's.
    Words data = folder_plain_files(files);
    for (size_t i = 0; i < data.count; i++) {
        const char *name = data.items[i];
        if (!text_ends_with(name, ".class") && !text_ends_with(name, ".java") &&
            !text_ends_with(name, ".j") && !text_ends_with(name, ".jar"))
            file_copy(path_join(files, name), path_join(folder, name));
    }
    for (size_t i = 0; i < trial->test->files.count; i++)
        file_copy(trial->test->files.items[i], path_join(folder, basename(trial->test->files.items[i])));

    Words command = workshop_vm(options.memory);
    words_add_all(&command, vm_options);
    words_add_all(&command, WORDS(text_format("%s=%s", report_option, report_file), "-cp",
                                  trial->program->class_path, trial->program->main_class));
    words_add_all(&command, trial->test->arguments);
    Surroundings surroundings = {
        .input = trial->test->input, .folder = folder, .memory_limit = options.memory + MEMORY_BESIDE_HEAP};
    Run run =
        workshop_run(command, surroundings, trial->own, (Rights){.writable = WORDS(folder, report_file)});
    file_append_to(report, report_file);
    folder_remove(place);
    return run;
}

static const char *trace_before(const Trial *trial, long long step)
{
    if (step > LATEST_TRACED_STEP)
        return text_format("Step %lld is too far into the run to be traced.\n", step);
    Words vm_options = WORDS(
        "--quiet-vm",
        text_format("--steps=%lld..%lld", step > TRACED_STEPS ? step - TRACED_STEPS + 1 : 1, step),
        text_format("--max-steps=%lld", step), text_format("--source-path=%s", trial->program->sources));
    Buffer trace = {0}, shown = {0};
    Run run = run_program(trial, vm_options, "--trace", &trace);
    excerpt_lines(&shown, "", buffer_text(&trace), trace.length, 10 * TRACED_STEPS);
    run_free(&run);
    buffer_free(&trace);
    return text_from_buffer(&shown);
}

// --count-steps writes "out STEPS BYTES" for each write to stdout, and last "end STEPS REASON".
typedef struct {
    long long total; // -1 if the VM was killed
    long long at_difference;
    bool reached_limit;
} Steps;

static Steps read_steps(const char *report, size_t right_bytes)
{
    Steps steps = {.total = -1, .at_difference = -1};
    for (const char *end; (end = strchr(report, '\n')) != NULL && end - report > 4; report = end + 1) {
        char *rest;
        long long count = strtoll(report + strlen("out "), &rest, 10);
        if (text_starts_with(report, "end ")) {
            steps.total = count;
            steps.reached_limit = text_starts_with(rest, " max-steps");
        } else if (steps.at_difference < 0 && strtoull(rest, NULL, 10) > right_bytes) {
            steps.at_difference = count;
        }
    }
    return steps;
}

// Line ends at the very end do not count: editors add and drop them.
static void drop_final_line_ends(Buffer *text)
{
    while (text->length > 0 && text->bytes[text->length - 1] == '\n')
        buffer_truncate(text, text->length - 1);
    if (text->length > 0)
        buffer_append_byte(text, '\n');
}

// Describes the first difference in `details`, and returns its summary; NULL if there is none. `*right_bytes`
// is how much of the output came before it.
static const char *compare_output(const GradeTest *test, const Buffer *output, Buffer *details,
                                  size_t *right_bytes)
{
    Buffer expected = {0}, actual = {0};
    buffer_append(&expected, buffer_text(&test->expected), test->expected.length);
    text_append_plain(&actual, buffer_text(output), output->length);
    drop_final_line_ends(&expected);
    drop_final_line_ends(&actual);
    const char *wanted = buffer_text(&expected), *got = buffer_text(&actual), *summary = NULL;
    size_t same = 0, line = 1, line_start = 0;
    for (*right_bytes = 0; same < expected.length && same < actual.length && wanted[same] == got[same];
         same++) {
        if (*right_bytes < output->length)
            *right_bytes += text_starts_with(output->bytes + *right_bytes, "\r\n") ? 2 : 1;
        if (wanted[same] == '\n') {
            line++;
            line_start = same + 1;
        }
    }
    if (same < expected.length || same < actual.length) {
        excerpt_difference(details, &expected, &actual);
        summary = text_format("line %zu: expected %s, got %s", line, excerpt_quoted(wanted + line_start),
                              excerpt_quoted(got + line_start));
    }
    buffer_free(&expected);
    buffer_free(&actual);
    return summary;
}

// Where stderr names what was thrown and not caught, or what kept the main class from starting; NULL if
// nowhere.
static const char *find_uncaught(const char *errors)
{
    const char *report = strstr(errors, "Exception in thread \"main\" ");
    if (report == NULL)
        report = strstr(errors, "Exception in thread \"");
    if (report != NULL && (report = strstr(report, "\" ")) != NULL)
        return report + strlen("\" ");
    if (!text_starts_with(errors, "Error: ") || strstr(errors, " class ") == NULL ||
        strcasestr(errors, "main") == NULL)
        return NULL;
    return strstr(errors, "java.lang.") != NULL ? strstr(errors, "java.lang.") : errors;
}

static Verdict verdict_for_uncaught(const char *report)
{
    static const struct {
        Verdict verdict;
        const char *classes;
    } kinds[] = {
        {VERIFY_ERROR, " VerifyError ClassFormatError "},
        {OUT_OF_MEMORY, " OutOfMemoryError "},
        {LINK_ERROR,
         " AbstractMethodError BootstrapMethodError ClassCircularityError IllegalAccessError "
         "IncompatibleClassChangeError "
         "InstantiationError LinkageError NoClassDefFoundError NoSuchFieldError NoSuchMethodError "
         "UnsatisfiedLinkError UnsupportedClassVersionError "},
    };
    const char *name = text_after(report, "java.lang.");
    for (size_t i = 0; name != NULL && i < COUNT_OF(kinds); i++) {
        if (strstr(kinds[i].classes, text_format(" %.*s ", (int)strcspn(name, ":\n"), name)) != NULL)
            return kinds[i].verdict;
    }
    return text_starts_with(report, "Error: ") ? LINK_ERROR : EXCEPTION;
}

static const char *first_line(const char *text)
{
    enum { LONGEST = 300 };
    int length = (int)strcspn(text, "\n");
    return text_visible(text_format("%.*s", length < LONGEST ? length : LONGEST, text));
}

// The gravest cause decides. `*cause` says it in a line.
static Verdict decide(const GradeTest *test, const Run *run, Steps steps, const char *difference,
                      const char **cause)
{
    if (run->ending != RUN_EXITED) {
        Buffer ending = {0};
        Verdict verdict = check_describe_ending(&ending, run);
        *cause = text_from_buffer(&ending);
        return verdict == CRASHED ? EXCEPTION : verdict;
    }
    if (steps.reached_limit) {
        *cause = text_format("still running after %lld steps (--max-steps)", options.max_steps);
        return STEP_LIMIT;
    }
    // Without NAME.status, any status will do but that of an uncaught exception.
    bool is_status_right = test->status >= 0 ? run->status == test->status : run->status == 0;
    *cause = find_uncaught(buffer_text(&run->err));
    if (*cause != NULL && (!is_status_right || (difference != NULL && run->status == 0)))
        return verdict_for_uncaught(*cause);
    *cause = difference != NULL ? difference
                                : text_format("exit status %d, expected %d", run->status, test->status);
    return difference != NULL || (test->status >= 0 && !is_status_right) ? WRONG_OUTPUT : PASSED;
}

static Mark mark_of_unbuilt(const Program *program)
{
    Buffer details = {0};
    excerpt_lines(&details, "", program->problem, strlen(program->problem), 3 * DETAIL_LINES);
    return (Mark){
        {program->verdict, .details = text_from_buffer(&details)}, first_line(program->problem), .steps = -1};
}

Mark judge_test(const Program *program, const GradeTest *test, const char *own)
{
    if (program->main_class == NULL)
        return mark_of_unbuilt(program);
    Trial trial = {program, test, own};
    Buffer report = {0}, difference = {0};
    double start = clock_seconds();
    Run run = run_program(&trial, WORDS(text_format("--max-steps=%lld", options.max_steps)), "--count-steps",
                          &report);
    size_t right_bytes;
    const char *summary = compare_output(test, &run.out, &difference, &right_bytes), *cause;
    Steps steps = read_steps(buffer_text(&report), summary != NULL ? right_bytes : SIZE_MAX);
    Mark mark = {{decide(test, &run, steps, summary, &cause), .seconds = clock_seconds() - start},
                 "",
                 .steps = steps.total};
    if (mark.outcome.verdict != PASSED) {
        Buffer details = {0};
        mark.summary = first_line(cause);
        buffer_format(&details, "%s\n%s%s", mark.summary, buffer_text(&difference),
                      run.err.length > 0 ? "stderr:\n" : "");
        excerpt_lines(&details, "  ", buffer_text(&run.err), run.err.length, DETAIL_LINES);
        mark.outcome.details = text_from_buffer(&details);

        // With no wrong byte to look for, the trace is of the end; any late steps show an endless loop.
        long long step = steps.at_difference >= 0 ? steps.at_difference : steps.total;
        if (steps.at_difference < 0 && steps.reached_limit && step > TRACED_STEP_OF_ENDLESS_RUN)
            step = TRACED_STEP_OF_ENDLESS_RUN;
        if (options.feedback != NULL && step > 0)
            mark.trace = trace_before(&trial, step);
    }
    run_free(&run);
    buffer_free(&report);
    buffer_free(&difference);
    return mark;
}
