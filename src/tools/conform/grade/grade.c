// Grades the submissions side by side, each in a folder of its own, and then reports them in order.
#include "tools/conform/grade/grade.h"

#include "tools/conform/files.h"
#include "tools/conform/grade/judge.h"
#include "tools/conform/grade/sheets.h"
#include "tools/conform/grade/workshop.h"
#include "tools/conform/report.h"

#include <stdatomic.h>
#include <stdio.h>

static const char *workspace;
static GradeTests tests;
static Submissions submissions;

static void grade_submission(size_t index)
{
    static atomic_size_t done;
    Submission *submission = &submissions.items[index];
    const char *own = folder_create_unique(workspace);
    const Program *programs = build_programs(submission, tests, own);
    submission->marks = lasting_allocate(tests.count * sizeof(Mark));
    for (size_t i = 0; i < tests.count; i++) {
        submission->marks[i] = judge_test(&programs[i], &tests.items[i], own);
        submission->passed += submission->marks[i].outcome.verdict == PASSED;
    }
    folder_remove(own);

    // A log gets a line for each tenth of the work.
    size_t count = ++done;
    const char *progress = text_format("%zu of %zu submissions graded", count, submissions.count);
    if (!report_progress(progress) && count * 10 / submissions.count > (count - 1) * 10 / submissions.count)
        fprintf(stderr, "%s\n", progress);
}

static void remove_workspace(void)
{
    folder_remove(workspace);
}

int grade_run(void)
{
    workspace = cache_draft();
    atexit(remove_workspace);
    tests = course_read_tests(workspace);
    submissions = course_list_submissions(workspace);
    sheets_prepare();
    workshop_open(workspace, submissions);
    report_begin(submissions.count * tests.count);
    in_parallel(submissions.count, grade_submission);

    for (const Submission *submission = submissions.items; submission < submissions.items + submissions.count;
         submission++) {
        for (size_t i = 0; i < tests.count; i++)
            report_test(path_join(submission->name, tests.items[i].name), (Variant){0}, "",
                        submission->marks[i].outcome);
    }
    report_pause();
    sheets_write(submissions, tests);
    return report_end();
}
