// Runs a compiled case on the reference and on the VM, and says how the two differ.
#include "tools/conform/check.h"

#include "tools/conform/excerpt.h"
#include "tools/conform/files.h"
#include "tools/conform/process.h"
#include "util/basics.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COMPILER_LINES = 12, STDERR_LINES = 12 };

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {
        [PASSED] = "passed",
        [SKIPPED] = "skipped",
        [COMPILE_ERROR] = "compile error",
        [REFERENCE_FAILED] = "the reference failed",
        [WRONG_OUTPUT] = "wrong output",
        [WRONG_STATUS] = "wrong exit status",
        [CRASHED] = "crash",
        [TIMED_OUT] = "time-out",
        [TOO_MUCH_OUTPUT] = "too much output",
        [VERIFY_ERROR] = "verify error",
        [LINK_ERROR] = "link error",
        [EXCEPTION] = "exception",
        [STEP_LIMIT] = "step limit",
        [OUT_OF_MEMORY] = "out of memory",
    };
    return names[verdict];
}

static Run run_case(const Case *test_case, Words command, const char *input)
{
    if (test_case->runs_in_place)
        return process_run(command, input);
    const char *folder = cache_draft();
    Run run = process_run_in(command, &(Surroundings){.input = input, .folder = folder});
    folder_remove(folder);
    return run;
}

static Words run_command(Words vm, const char *mode, const Case *test_case, const Compiled *compiled)
{
    Words command = {0};
    words_add_all(&command, vm);
    if (*mode != '\0')
        words_add(&command, mode);
    words_add_all(&command, test_case->vm_options);
    words_add_all(&command,
                  WORDS("-cp", compile_class_path(test_case, compiled->classes), test_case->main_class));
    return command;
}

static Outcome failure(Verdict verdict, Buffer *details, const Run *run, Words command, const char *input)
{
    if (run->err.length > 0) {
        buffer_append_text(details, "stderr:\n");
        excerpt_lines(details, "  ", run->err.bytes, run->err.length, STDERR_LINES);
    }
    buffer_append_text(details, "repeat: ");
    if (options.java_home_given)
        buffer_format(details, "JAVA_HOME=%s ", text_visible(words_quote(WORDS(options.java_home))));
    buffer_format(details, "%s < %s\n", text_visible(words_quote(command)),
                  input != NULL ? text_visible(words_quote(WORDS(input))) : "/dev/null");
    return (Outcome){.verdict = verdict, .details = text_from_buffer(details)};
}

Verdict check_describe_ending(Buffer *details, const Run *run)
{
    if (run->ending == RUN_CRASHED) {
        buffer_format(details, "died of signal %d (%s)\n", run->status, strsignal(run->status));
        return CRASHED;
    }
    if (run->ending == RUN_TIMED_OUT) {
        buffer_format(details, "still running after %g s (--timeout)\n", options.timeout);
        return TIMED_OUT;
    }
    if (run->ending == RUN_OUTGREW) {
        buffer_format(details, "used too much memory outside the heap (--memory)\n");
        return OUT_OF_MEMORY;
    }
    buffer_format(details, "printed more than %zu bytes (--output-limit)\n", options.output_limit);
    return TOO_MUCH_OUTPUT;
}

// A result is stored as STEM.expected, with STEM.status beside it unless the status is 0.
static void store_result(const char *stem, const Run *run)
{
    file_store(text_format("%s.expected", stem), buffer_text(&run->out), run->out.length);
    const char *status_file = text_format("%s.status", stem);
    const char *status = text_format("%d\n", run->status);
    if (run->status != 0)
        file_store(status_file, status, strlen(status));
    else
        unlink(status_file);
}

void check_read_status(const char *stem, int *status)
{
    const char *text = file_text(text_format("%s.status", stem));
    char extra;
    if (text != NULL && sscanf(text, "%9d %c", status, &extra) != 1)
        give_up("%s.status should hold an exit status and nothing else", stem);
}

static bool load_result(const char *stem, Run *run)
{
    if (!file_append_to(&run->out, text_format("%s.expected", stem)))
        return false;
    check_read_status(stem, &run->status);
    return true;
}

// All that a program's output can fairly depend on.
static Key reference_key(const Case *test_case, const Compiled *compiled, const char *input)
{
    static const char *const variables[] = {
        "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "TZ", "LANG", "LC_ALL",
        "LC_CTYPE",          "LC_MESSAGES",      "HOME"};
    Key key = {0};
    key_add_words(&key, run_command(options.reference, "", test_case, compiled));
    char path[PATH_MAX];
    const char *program = path_find_program(options.reference.items[0]);
    if (program != NULL && realpath(program, path) != NULL) {
        key_add_tool(&key, path);
        key_add_tool(&key, path_join(path_parent(path), "../lib/modules"));
    }
    for (size_t i = 1; i < options.reference.count; i++)
        key_add_tool(&key, options.reference.items[i]);
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        key_add_text(&key, value != NULL ? value : "");
    }
    if (input != NULL)
        key_add_file(&key, input);
    return key;
}

static Outcome run_reference(const Case *test_case, const Compiled *compiled, Run *run)
{
    const char *input = case_companion(test_case, ".stdin");
    const char *entry;
    if (cache_find(reference_key(test_case, compiled, input), &entry) && !options.record &&
        load_result(path_join(entry, "run"), run))
        return (Outcome){.verdict = PASSED};

    Words command = run_command(options.reference, "", test_case, compiled);
    *run = run_case(test_case, command, input);
    // If the launcher never reached main, a VM that failed too would seem to agree.
    bool never_ran =
        run->status == 1 && run->out.length == 0 &&
        (strstr(buffer_text(&run->err), "Error: Could not find or load main class") != NULL ||
         strstr(buffer_text(&run->err), "Error: Could not create the Java Virtual Machine") != NULL);
    if (run->ending != RUN_EXITED || never_ran) {
        Buffer details = {0};
        if (run->ending != RUN_EXITED)
            check_describe_ending(&details, run);
        return failure(REFERENCE_FAILED, &details, run, command, input);
    }
    const char *draft = cache_draft();
    store_result(path_join(draft, "run"), run);
    cache_commit(draft, entry);
    return (Outcome){.verdict = PASSED};
}

static bool same_bytes(const Buffer *a, const Buffer *b)
{
    return a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) == 0;
}

// CRLF or a byte order mark in NAME.expected may be an editor's or the program's own. The reference knows.
static void undo_editor(const Case *test_case, const Compiled *compiled, Buffer *expected)
{
    Buffer plain = {0};
    text_append_plain(&plain, buffer_text(expected), expected->length);
    Run reference = {0};
    if (plain.length < expected->length && run_reference(test_case, compiled, &reference).verdict == PASSED &&
        same_bytes(&reference.out, &plain)) {
        buffer_truncate(expected, 0);
        buffer_append(expected, buffer_text(&plain), plain.length);
    }
    run_free(&reference);
    buffer_free(&plain);
}

static Verdict compare(Buffer *details, const Run *expected, const Run *actual)
{
    Verdict verdict = actual->ending != RUN_EXITED ? check_describe_ending(details, actual) : PASSED;
    if (!same_bytes(&expected->out, &actual->out)) {
        excerpt_difference(details, &expected->out, &actual->out);
        verdict = verdict == PASSED ? WRONG_OUTPUT : verdict;
    }
    if (actual->ending == RUN_EXITED && actual->status != expected->status) {
        buffer_format(details, "exit status %d, expected %d\n", actual->status, expected->status);
        verdict = verdict == PASSED ? WRONG_STATUS : verdict;
    }
    return verdict;
}

static Outcome run_vm(const Case *test_case, const Compiled *compiled, const char *mode, const Run *expected,
                      Run *actual)
{
    const char *input = case_companion(test_case, ".stdin");
    Words command = run_command(options.vm, mode, test_case, compiled);
    double start = clock_seconds();
    *actual = run_case(test_case, command, input);
    Buffer details = {0};
    Outcome outcome = {.verdict = compare(&details, expected, actual)};
    if (outcome.verdict != PASSED)
        outcome = failure(outcome.verdict, &details, actual, command, input);
    outcome.seconds = clock_seconds() - start;
    return outcome;
}

Outcome check_compiled(const Compiled *compiled)
{
    if (compiled->classes != NULL)
        return (Outcome){.verdict = PASSED};
    if (compiled->skip != NULL)
        return (Outcome){.verdict = SKIPPED, .details = text_visible(compiled->skip)};
    Buffer details = {0};
    excerpt_lines(&details, "", compiled->errors, strlen(compiled->errors), COMPILER_LINES);
    if (compiled->command != NULL)
        buffer_format(&details, "repeat: %s\n", text_visible(compiled->command));
    return (Outcome){.verdict = COMPILE_ERROR, .details = text_from_buffer(&details)};
}

Outcome check_runs(const Case *test_case, const Compiled *compiled, const char *mode, Run *expected,
                   Run *actual)
{
    Outcome outcome = check_compiled(compiled);
    if (outcome.verdict == PASSED && load_result(test_case->stem, expected))
        undo_editor(test_case, compiled, &expected->out);
    else if (outcome.verdict == PASSED)
        outcome = run_reference(test_case, compiled, expected);
    return outcome.verdict == PASSED ? run_vm(test_case, compiled, mode, expected, actual) : outcome;
}

Outcome check_case(const Case *test_case, const Compiled *compiled, const char *mode)
{
    Run expected = {0}, actual = {0};
    Outcome outcome = check_runs(test_case, compiled, mode, &expected, &actual);
    run_free(&expected);
    run_free(&actual);
    return outcome;
}

Outcome check_record(const Case *test_case, const Compiled *compiled)
{
    Run run = {0};
    Outcome outcome = check_compiled(compiled);
    if (outcome.verdict == PASSED)
        outcome = run_reference(test_case, compiled, &run);
    if (outcome.verdict == PASSED)
        store_result(test_case->stem, &run);
    run_free(&run);
    return outcome;
}
