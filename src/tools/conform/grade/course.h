// What grading reads: the teacher's tests, and the students' submissions.
#pragma once

#include "tools/conform/check.h"

typedef struct {
    const char *name;
    Buffer expected;   // with plain line ends
    const char *input; // a file with plain line ends, or NULL
    Words arguments;
    int status;  // -1 if any will do
    Words files; // which each run finds a copy of in its folder; the source for --compiler is the first
} GradeTest;

typedef LIST(GradeTest) GradeTests;

typedef struct {
    Outcome outcome;
    const char *summary; // one line
    long long steps;     // -1 if they were not counted
    const char *trace;   // of the steps before it went wrong, or NULL
} Mark;

typedef struct {
    const char *name;
    const char *path;
    Mark *marks; // one for each test
    size_t passed;
} Submission;

typedef LIST(Submission) Submissions;

// Both keep files in `workspace`, and give up if they find nothing.
GradeTests course_read_tests(const char *workspace);
Submissions course_list_submissions(const char *workspace);
// Copies a folder, a file or an archive to the new folder `to`: without links, hidden files and the folders
// that only wrap the rest, and with the archives inside it unpacked. Returns NULL, or why that could not be
// done.
const char *course_unpack(const char *path, const char *to);
