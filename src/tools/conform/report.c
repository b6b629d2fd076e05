// Tells the results: to people, as TAP, and as JUnit XML.
#include "tools/conform/report.h"

#include "tools/conform/files.h"
#include "tools/conform/html.h"

#include <fnmatch.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *name; // with its place in the matrix
    Outcome outcome;
    bool listed; // among the known failures
} Test;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static size_t planned, passed, failed, skipped, known_failures, unexpected_passes;
static bool shows_progress;
static FILE *junit_file;
static Buffer junit_cases;
static double junit_seconds;

static const char *test_name(const char *case_name, Variant variant, const char *mode)
{
    Buffer place = {0};
    if (variant.release != 0)
        buffer_format(&place, ", release %d", variant.release);
    if (variant.debug_info)
        buffer_append_text(&place, ", -g");
    if (variant.ecj)
        buffer_append_text(&place, ", ecj");
    if (*mode != '\0')
        buffer_format(&place, ", %s", mode);
    return place.length == 0 ? case_name : text_format("%s (%s)", case_name, text_from_buffer(&place) + 2);
}

static bool is_listed(const char *name)
{
    for (size_t i = 0; i < options.known_failures.count; i++) {
        const char *pattern = options.known_failures.items[i];
        if (fnmatch(pattern, name, 0) == 0 || fnmatch(pattern, text_format("%s.java", name), 0) == 0)
            return true;
    }
    return false;
}

void report_print_details(const char *prefix, const char *details)
{
    for (const char *end; (end = strchr(details, '\n')) != NULL; details = end + 1)
        printf("%s%.*s\n", prefix, (int)(end - details), details);
}

static void print_plain(const Test *test)
{
    Outcome outcome = test->outcome;
    if (outcome_failed(outcome) && !test->listed) {
        printf("FAIL %s: %s\n", test->name, verdict_name(outcome.verdict));
        report_print_details("    ", outcome.details);
    } else if (outcome.verdict == PASSED && test->listed) {
        printf("UNEXPECTED PASS %s: take it off the known failures\n", test->name);
    } else if (options.verbose && outcome.verdict == PASSED) {
        printf("PASS %s: %.2f s\n", test->name, outcome.seconds);
    } else if (options.verbose && outcome.verdict == SKIPPED) {
        printf("SKIP %s: %s\n", test->name, outcome.details);
    } else if (options.verbose) {
        printf("KNOWN FAILURE %s: %s\n", test->name, verdict_name(outcome.verdict));
    }
}

static void print_tap(const Test *test)
{
    Outcome outcome = test->outcome;
    printf("%s %zu - ", outcome_failed(outcome) ? "not ok" : "ok", passed + failed + skipped);
    for (const char *next = test->name; *next != '\0'; next++)
        printf("%s%c", *next == '#' || *next == '\\' ? "\\" : "", *next);
    if (outcome.verdict == SKIPPED)
        printf(" # SKIP %s", outcome.details);
    else if (test->listed)
        printf(" # TODO %s", outcome_failed(outcome) ? "known failure" : "unexpected pass");
    putchar('\n');
    if (outcome_failed(outcome)) {
        printf("# %s\n", verdict_name(outcome.verdict));
        report_print_details("#   ", outcome.details);
    }
}

static void add_junit(const Test *test)
{
    Outcome outcome = test->outcome;
    const char *topic = text_format("%.*s", (int)strcspn(test->name, "/"), test->name);
    junit_seconds += outcome.seconds;
    buffer_format(&junit_cases, "  <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\">", html_text(topic),
                  html_text(test->name), outcome.seconds);
    const char *kind = verdict_name(outcome.verdict);
    if (outcome.verdict == SKIPPED)
        buffer_format(&junit_cases, "<skipped message=\"%s\"/>", html_text(outcome.details));
    else if (outcome_failed(outcome) && test->listed)
        buffer_format(&junit_cases, "<skipped message=\"known failure: %s\"/>", kind);
    else if (outcome_failed(outcome))
        buffer_format(&junit_cases, "<failure type=\"%s\" message=\"%s\">%s</failure>", kind, kind,
                      html_text(outcome.details));
    else if (test->listed)
        buffer_append_text(&junit_cases, "<system-out>unexpected pass</system-out>");
    buffer_append_text(&junit_cases, "</testcase>\n");
}

static void write_junit(void)
{
    fprintf(junit_file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuite name=\"minijvm-conform\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" "
            "time=\"%.3f\">\n%s</testsuite>\n",
            passed + failed + skipped, failed, skipped, junit_seconds, buffer_text(&junit_cases));
    if (ferror(junit_file) || fclose(junit_file) != 0)
        give_up("cannot write %s: %m", options.junit);
}

void report_pause(void)
{
    if (shows_progress)
        fputs("\r\033[K", stderr);
}

static void show_progress(void)
{
    fflush(stdout);
    if (shows_progress)
        fprintf(stderr, "%zu of %zu done, %zu failed", passed + failed + skipped, planned, failed);
}

bool report_progress(const char *text)
{
    if (shows_progress)
        fprintf(stderr, "\r\033[K%s", text);
    return shows_progress;
}

void report_guard_output(const char *option, const char *path, const char *signature)
{
    const char *old = path_is_file(path) ? file_text(path) : "";
    if (path_is_folder(path) || (*old != '\0' && strstr(old, signature) == NULL))
        give_up("%s would overwrite %s, which is not a report", option, path);
    folder_create(path_parent(path));
}

void report_begin(size_t test_count)
{
    planned = test_count;
    const char *terminal = getenv("TERM");
    shows_progress = isatty(STDERR_FILENO) && (terminal == NULL || strcmp(terminal, "dumb") != 0);
    if (options.junit != NULL) {
        report_guard_output("--junit", options.junit, "<testsuite");
        junit_file = fopen(options.junit, "we");
        if (junit_file == NULL)
            give_up("cannot write %s: %m", options.junit);
    }
    if (options.tap)
        printf("TAP version 13\n1..%zu\n", planned);
    show_progress();
}

void report_test(const char *case_name, Variant variant, const char *mode, Outcome outcome)
{
    const char *name = test_name(case_name, variant, mode);
    Test test = {text_visible(name), outcome, is_listed(case_name) || is_listed(name)};
    pthread_mutex_lock(&lock);
    if (outcome.verdict == PASSED)
        passed++;
    else if (outcome.verdict == SKIPPED || test.listed)
        skipped++;
    else
        failed++;
    known_failures += test.listed && outcome_failed(outcome);
    unexpected_passes += test.listed && outcome.verdict == PASSED;

    report_pause();
    if (options.tap)
        print_tap(&test);
    else if (options.grade == NULL || options.verbose)
        print_plain(&test);
    if (junit_file != NULL)
        add_junit(&test);
    show_progress();
    pthread_mutex_unlock(&lock);
}

bool report_should_stop(void)
{
    pthread_mutex_lock(&lock);
    bool has_failed = failed > 0;
    pthread_mutex_unlock(&lock);
    return options.fail_fast && has_failed;
}

int report_end(void)
{
    report_pause();
    if (junit_file != NULL)
        write_junit();
    const char *prefix = options.tap ? "# " : "";
    if (known_failures + unexpected_passes > 0)
        printf("%sKnown failures: %zu (counted as skipped). Unexpected passes: %zu.\n", prefix,
               known_failures, unexpected_passes);
    printf("%s%zu passed, %zu failed, %zu skipped\n", prefix, passed, failed, skipped);
    if (fflush(stdout) != 0 || ferror(stdout))
        give_up("cannot write the results: %m");
    return failed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
