// Writes the results of grading. All that a student chose, from a folder's name to a program's output, stays
// text.
#include "tools/conform/grade/sheets.h"

#include "tools/conform/files.h"
#include "tools/conform/html.h"
#include "tools/conform/report.h"

#include <ctype.h>
#include <stdio.h>

static const char marks_heading[] = "submission,test,verdict,steps,detail",
                  scores_heading[] = "submission,passed,tests";

void sheets_prepare(void)
{
    if (options.csv != NULL)
        report_guard_output("--csv", options.csv, marks_heading);
    if (options.feedback != NULL) {
        report_guard_output("--feedback", path_join(options.feedback, "index.html"), html_signature);
        report_guard_output("--feedback", path_join(options.feedback, "scores.csv"), scores_heading);
        folder_create(path_join(options.feedback, "pages"));
    }
}

// RFC 4180. A spreadsheet takes a cell that starts with one of = + - @ for a formula, so an apostrophe goes
// before that. In some languages it also starts a cell at each semicolon.
static void add_cell(Buffer *sheet, const char *text, char end)
{
    const char *quote = strpbrk(text, ",;\"") != NULL ? "\"" : "";
    buffer_append_text(sheet, quote);
    for (const char *next = text; *next != '\0'; next++) {
        char first = next[strspn(next, " \"")];
        if ((next == text || next[-1] == ';') && first != '\0' && strchr("=+-@", first) != NULL)
            buffer_append_byte(sheet, '\'');
        if (*next == '"')
            buffer_append_byte(sheet, '"');
        buffer_append_byte(sheet, *next);
    }
    buffer_format(sheet, "%s%c", quote, end);
}

static const char *steps_text(const Mark *mark)
{
    return mark->steps >= 0 ? text_format("%lld", mark->steps) : "";
}

static void write_marks(Submissions submissions, GradeTests tests)
{
    Buffer sheet = {0};
    buffer_format(&sheet, "%s\n", marks_heading);
    for (const Submission *submission = submissions.items; submission < submissions.items + submissions.count;
         submission++) {
        for (size_t i = 0; i < tests.count; i++) {
            const Mark *mark = &submission->marks[i];
            add_cell(&sheet, submission->name, ',');
            add_cell(&sheet, text_visible(tests.items[i].name), ',');
            buffer_format(&sheet, "%s,%s,", verdict_name(mark->outcome.verdict), steps_text(mark));
            add_cell(&sheet, mark->summary, '\n');
        }
    }
    file_store(options.csv, sheet.bytes, sheet.length);
    buffer_free(&sheet);
}

static void write_scores(Submissions submissions, GradeTests tests)
{
    Buffer sheet = {0};
    buffer_format(&sheet, "%s,", scores_heading);
    for (size_t i = 0; i < tests.count; i++)
        add_cell(&sheet, text_visible(tests.items[i].name), i + 1 < tests.count ? ',' : '\n');
    for (const Submission *submission = submissions.items; submission < submissions.items + submissions.count;
         submission++) {
        add_cell(&sheet, submission->name, ',');
        buffer_format(&sheet, "%zu,%zu", submission->passed, tests.count);
        for (size_t i = 0; i < tests.count; i++)
            buffer_format(&sheet, ",%d", submission->marks[i].outcome.verdict == PASSED);
        buffer_append_byte(&sheet, '\n');
    }
    file_store(path_join(options.feedback, "scores.csv"), sheet.bytes, sheet.length);
    buffer_free(&sheet);
}

// The name is cut short where ".html" would make it too long for a file.
static const char *page_of(const Submission *submission)
{
    return text_format("pages/%.250s.html", submission->name);
}

static const char *link_to(const Submission *submission)
{
    Buffer link = {0};
    for (const unsigned char *next = (const unsigned char *)page_of(submission); *next != '\0'; next++)
        buffer_format(&link,
                      (*next < 0x80 && isalnum(*next)) || strchr("/.-_", *next) != NULL ? "%c" : "%%%02X",
                      *next);
    return text_from_buffer(&link);
}

static const char *style_of(const Mark *mark)
{
    return mark->outcome.verdict == PASSED ? "good" : "bad";
}

static void write_feedback(const Submission *submission, GradeTests tests)
{
    Buffer page = html_begin(
        text_format("%s: %zu of %zu tests passed", submission->name, submission->passed, tests.count));
    html_add(&page, "<table>\n<tr><th>Test<th>Verdict<th>Steps<th>Detail\n");
    for (size_t i = 0; i < tests.count; i++) {
        const Mark *mark = &submission->marks[i];
        html_add(&page, "<tr><td>%s<td class=%s>%s<td>%s<td>%s\n", tests.items[i].name, style_of(mark),
                 verdict_name(mark->outcome.verdict), steps_text(mark), mark->summary);
    }
    html_add(&page, "</table>\n");
    const char *previous = "";
    for (size_t i = 0; i < tests.count; i++) {
        const Mark *mark = &submission->marks[i];
        if (mark->outcome.verdict == PASSED)
            continue;
        html_add(&page, "<h2 id=test%s>%s: %s</h2>\n", text_format("%zu", i + 1), tests.items[i].name,
                 verdict_name(mark->outcome.verdict));
        html_add(&page,
                 text_equals(mark->outcome.details, previous) ? "<p>The same as above.</p>\n"
                                                              : "<pre>%s</pre>\n",
                 mark->outcome.details);
        if (mark->trace != NULL)
            html_add(&page,
                     "<p>The steps that led there. Each line has the step, the pc, the instruction, and the "
                     "operand stack after it.</p>\n<pre>%s</pre>\n",
                     mark->trace);
        previous = mark->outcome.details;
    }
    html_store(&page, path_join(options.feedback, page_of(submission)));
}

static void write_index(Submissions submissions, GradeTests tests)
{
    Buffer page = html_begin("Scores");
    html_add(&page, "<table>\n<tr><th>Submission<th>Passed");
    for (size_t i = 0; i < tests.count; i++)
        html_add(&page, "<th>%s", tests.items[i].name);
    for (const Submission *submission = submissions.items; submission < submissions.items + submissions.count;
         submission++) {
        const char *link = link_to(submission);
        html_add(&page, "\n<tr><td><a href=\"%s\">%s</a><td>%s", link, submission->name,
                 text_format("%zu of %zu", submission->passed, tests.count));
        for (size_t i = 0; i < tests.count; i++) {
            const Mark *mark = &submission->marks[i];
            html_add(&page, "<td class=%s><a href=\"%s#test%s\">%s</a>", style_of(mark), link,
                     text_format("%zu", i + 1), verdict_name(mark->outcome.verdict));
        }
    }
    html_add(&page, "\n</table>\n");
    html_store(&page, path_join(options.feedback, "index.html"));
}

static void print_score(const Submission *submission, GradeTests tests)
{
    size_t counts[OUT_OF_MEMORY + 1] = {0};
    for (size_t i = 0; i < tests.count; i++)
        counts[submission->marks[i].outcome.verdict]++;
    printf("%s%3zu of %zu  %s", options.tap ? "# " : "", submission->passed, tests.count, submission->name);
    const char *joint = ": ";
    for (Verdict verdict = COMPILE_ERROR; verdict < COUNT_OF(counts); verdict++) {
        if (counts[verdict] > 0) {
            printf("%s%zu %s", joint, counts[verdict], verdict_name(verdict));
            joint = ", ";
        }
    }
    putchar('\n');
}

void sheets_write(Submissions submissions, GradeTests tests)
{
    if (options.csv != NULL)
        write_marks(submissions, tests);
    if (options.feedback != NULL) {
        write_scores(submissions, tests);
        write_index(submissions, tests);
        for (size_t i = 0; i < submissions.count; i++)
            write_feedback(&submissions.items[i], tests);
    }
    for (size_t i = 0; i < submissions.count; i++)
        print_score(&submissions.items[i], tests);
}
