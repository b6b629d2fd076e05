// Runs every rung, and blames a failure on its own instruction only if all that the rung rests on has passed.
#include "tools/conform/ladder/ladder.h"

#include "classfile/bytecode.h"
#include "tools/conform/excerpt.h"
#include "tools/conform/files.h"
#include "tools/conform/html.h"
#include "tools/conform/ladder/rung.h"
#include "tools/conform/report.h"

#include <stdatomic.h>
#include <stdio.h>

// An instruction stands as the worst of its rungs does.
typedef enum { PASSES, NOT_REACHED, FAILS, STANDING_COUNT } Standing;

static const char *const standing_names[] = {"passes", "not reached", "fails"};

typedef struct {
    const Rung *rung;
    RungProgram program;
    Words needs;
    Words first_needs; // which no lower rung has, apart from its subject
    Outcome outcome;
    size_t failed_check; // the count of checks, if they all printed the right values
    Standing standing;
} Attempt;

static Attempt *attempts;
static size_t attempt_count;

// A line that the VM did not finish is left out.
static Words lines_of(const Buffer *output)
{
    Words lines = string_list_split(&permanent_arena, text_format("%.100000s", buffer_text(output)), '\n');
    lines.count--;
    return lines;
}

static void describe_failure(Buffer *details, Attempt *attempt, const Run *expected, const Run *actual)
{
    const Rung *rung = attempt->rung;
    Words wanted = lines_of(&expected->out), got = lines_of(&actual->out);
    size_t line = 0;
    while (line < wanted.count && line < got.count && text_equals(wanted.items[line], got.items[line]))
        line++;
    attempt->failed_check = rung->checks.count;
    if (line < wanted.count) {
        size_t size = wanted.count / rung->checks.count, start = line / size * size;
        attempt->failed_check = line / size;
        RungCheck check = rung->checks.items[attempt->failed_check];
        buffer_format(details, "%-10s%s\n", check.operands != NULL ? "operands:" : "code:",
                      check.operands != NULL ? check.operands : check.code);
        buffer_format(details, "expected: %s\n", rung_decode(rung, wanted.items + start, size));
        buffer_format(
            details, "got:      %s\n",
            rung_decode(rung, got.items + start, got.count - start < size ? got.count - start : size));
    } else if (actual->out.length > expected->out.length) {
        excerpt_difference(details, &expected->out, &actual->out);
    }
    if (actual->ending != RUN_EXITED)
        check_describe_ending(details, actual);
    else if (actual->status != 0)
        buffer_format(details, "exit status %d\n", actual->status);
    excerpt_lines(details, "stderr:   ", buffer_text(&actual->err), actual->err.length, 6);
}

static void try_rung(size_t index)
{
    static atomic_size_t done, lowest_failure = SIZE_MAX;
    Attempt *attempt = &attempts[index];
    if (options.fail_fast && index > lowest_failure) {
        attempt->outcome = (Outcome){.verdict = SKIPPED, .details = "not reached: a lower rung has failed"};
        attempt->standing = NOT_REACHED;
        return;
    }
    attempt->program = rung_build(attempt->rung, 0, attempt->rung->checks.count);
    Run expected = {0}, actual = {0};
    attempt->outcome =
        check_runs(attempt->program.test_case, &attempt->program.compiled, "", &expected, &actual);
    if (attempt->outcome.verdict == COMPILE_ERROR || attempt->outcome.verdict == REFERENCE_FAILED ||
        expected.status != 0)
        give_up("the rung %s does not compile, or fails on the reference: %s", attempt->rung->name,
                expected.status != 0 ? buffer_text(&expected.err) : attempt->outcome.details);
    attempt->needs = rung_needs(&attempt->program);
    if (attempt->outcome.verdict != PASSED) {
        if (index > 0 && index < lowest_failure) // see in_order_of_blame
            lowest_failure = index;
        Buffer details = {0};
        describe_failure(&details, attempt, &expected, &actual);
        attempt->outcome.details = text_from_buffer(&details);
    }
    run_free(&expected);
    run_free(&actual);
    report_progress(text_format("%zu of %zu rungs tried", ++done, attempt_count));
}

// The first rung, JavapTest, is judged last, so that smaller ones get the blame for its instructions.
static Attempt *in_order_of_blame(size_t position)
{
    return &attempts[(position + 1) % attempt_count];
}

// Returns the lowest attempt that fails, or NULL.
static const Attempt *assign_blame(void)
{
    const Attempt *lowest = NULL;
    Words seen = {0}, unsound = {0};
    for (size_t i = 0; i < attempt_count; i++) {
        Attempt *attempt = in_order_of_blame(i);
        const char *subject = attempt->rung->subject, *obstacle = NULL;
        for (size_t j = 0; j < attempt->needs.count; j++) {
            const char *need = attempt->needs.items[j];
            if (words_contain(unsound, need))
                obstacle = need;
            if (!words_contain(seen, need) && !text_equals(need, subject))
                words_add(&attempt->first_needs, need);
        }
        words_add_all(&seen, attempt->first_needs);
        words_add(&seen, subject);
        if (!outcome_failed(attempt->outcome))
            continue;
        words_add_all(&unsound, attempt->first_needs);
        words_add(&unsound, subject);
        attempt->standing = obstacle != NULL ? NOT_REACHED : FAILS;
        if (obstacle != NULL)
            attempt->outcome =
                (Outcome){.verdict = SKIPPED, .details = text_format("not reached: it needs %s", obstacle)};
        else if (lowest == NULL)
            lowest = attempt;
    }
    return lowest;
}

static const char *sentence_about(const char *subject)
{
    for (size_t opcode = 0; opcode < BYTECODE_COUNT; opcode++) {
        if (text_equals(bytecode_info[opcode].name, subject))
            return text_format("%s ", bytecode_info[opcode].sentence);
    }
    return "";
}

// The commands run a program that is cut down to the check that failed.
static const char *describe_next(const Attempt *attempt)
{
    const Rung *rung = attempt->rung;
    size_t check = attempt->failed_check;
    RungProgram program =
        check == rung->checks.count
            ? attempt->program
            : rung_build(rung, rung->checks.items[check].operands != NULL ? check : 0, check + 1);
    Words arguments = WORDS("-cp", program.compiled.classes, rung->name);
    Buffer text = {0};
    buffer_format(&text, "rule:     %s%s%s(JVMS %s)\n%s", sentence_about(rung->subject), rung->note,
                  *rung->note != '\0' ? " " : "", rung->section, attempt->outcome.details);
    if (attempt->first_needs.count > 0)
        buffer_format(&text, "also new: %s\n",
                      string_list_join(&attempt->first_needs, &permanent_arena, ' '));
    if (program.source != NULL)
        buffer_format(&text, "source:   %s\n", text_visible(program.source));
    buffer_format(&text, "yours:    %s %s\n", text_visible(words_quote(options.vm)),
                  text_visible(words_quote(arguments)));
    buffer_format(&text, "right:    %s --trace %s%s\n", text_visible(words_quote(WORDS(options.minijvm))),
                  rung->shows != SHOWS_INT ? text_format("--only=%1$s.main,%1$s.run ", rung->name) : "",
                  text_visible(words_quote(arguments)));
    return text_from_buffer(&text);
}

// The instructions by opcode, and then the topics.
static Words table_rows(void)
{
    Words rows = {0};
    for (size_t opcode = 0; opcode < BYTECODE_COUNT; opcode++)
        words_add(&rows, bytecode_info[opcode].name);
    for (size_t i = 0; i < attempt_count; i++) {
        if (!words_contain(rows, attempts[i].rung->subject))
            words_add(&rows, attempts[i].rung->subject);
    }
    return rows;
}

static const Attempt *worst_attempt(const char *subject)
{
    const Attempt *worst = NULL;
    for (const Attempt *attempt = attempts; attempt < attempts + attempt_count; attempt++) {
        if (text_equals(attempt->rung->subject, subject) &&
            (worst == NULL || attempt->standing > worst->standing))
            worst = attempt;
    }
    if (worst == NULL)
        give_up("the ladder has no rung for %s", subject);
    return worst;
}

static const char *describe_totals(Words rows)
{
    size_t totals[STANDING_COUNT] = {0};
    for (size_t opcode = 0; opcode < BYTECODE_COUNT; opcode++)
        totals[worst_attempt(rows.items[opcode])->standing]++;
    return text_format("Of %d instructions: %zu pass, %zu fail, %zu not reached.", BYTECODE_COUNT,
                       totals[PASSES], totals[FAILS], totals[NOT_REACHED]);
}

static void print_table(Words rows, const Attempt *next)
{
    enum { COLUMNS = 4, CELL_WIDTH = 29 };
    const char *prefix = options.tap ? "# " : "";
    size_t height = (rows.count + COLUMNS - 1) / COLUMNS;
    for (size_t line = 0; line < height; line++) {
        int padding = 0;
        fputs(prefix, stdout);
        for (size_t i = line; i < rows.count; i += height) {
            printf("%*s", padding, "");
            padding = CELL_WIDTH - printf("%-16s%s", rows.items[i],
                                          standing_names[worst_attempt(rows.items[i])->standing]);
        }
        putchar('\n');
    }
    printf("%s%s\n", prefix, describe_totals(rows));
    if (next != NULL) {
        printf("%sMend next: %s\n", prefix, next->rung->subject);
        report_print_details(text_format("%s    ", prefix), describe_next(next));
    }
}

static void write_page(Words rows, const Attempt *next)
{
    static const char *const styles[] = {[PASSES] = "good", [NOT_REACHED] = "idle", [FAILS] = "bad"};
    Buffer page = html_begin(text_format("The ladder: %s", words_quote(options.vm)));
    html_add(&page, "<p>%s</p>\n", describe_totals(rows));
    if (next != NULL)
        html_add(&page, "<h2>Mend next: %s</h2>\n<pre>%s</pre>\n", next->rung->subject, describe_next(next));
    html_add(&page, "<h2>By instruction</h2>\n<ul class=grid>\n");
    for (size_t i = 0; i < rows.count; i++) {
        const Attempt *worst = worst_attempt(rows.items[i]);
        html_add(&page,
                 worst->standing == PASSES ? "<li class=%s><b>%s</b> %s\n"
                                           : "<li class=%s><b>%s</b> <a href=#%s>%s</a>\n",
                 styles[worst->standing], rows.items[i],
                 worst->standing == PASSES ? standing_names[PASSES] : worst->rung->name,
                 standing_names[worst->standing]);
    }
    html_add(&page, "</ul>\n");
    for (size_t i = 0; i < attempt_count; i++) {
        const Attempt *attempt = in_order_of_blame(i);
        const Rung *rung = attempt->rung;
        if (attempt->standing != PASSES)
            html_add(&page, "<h3 id=%s>%s</h3>\n<p>%s%s (JVMS %s)</p>\n<pre>%s</pre>\n", rung->name,
                     rung->name, sentence_about(rung->subject), rung->note, rung->section,
                     attempt->outcome.details);
    }
    html_store(&page, options.page);
}

int ladder_run(void)
{
    Rungs rungs = rungs_read();
    attempt_count = rungs.count;
    attempts = lasting_allocate(attempt_count * sizeof *attempts);
    for (size_t i = 0; i < attempt_count; i++)
        attempts[i].rung = &rungs.items[i];
    if (options.page != NULL)
        report_guard_output("--page", options.page, html_signature);
    report_begin(attempt_count);
    in_parallel(attempt_count, try_rung);

    const Attempt *next = assign_blame();
    for (const Attempt *attempt = attempts; attempt < attempts + attempt_count; attempt++) {
        report_test(path_join("ladder", attempt->rung->name), (Variant){0}, "", attempt->outcome);
        if (options.verbose && !options.tap) {
            report_pause();
            printf("    needs: %s\n", string_list_join(&attempt->needs, &permanent_arena, ' '));
        }
    }
    report_pause();
    Words rows = table_rows();
    print_table(rows, next);
    if (options.page != NULL)
        write_page(rows, next);
    return report_end();
}
