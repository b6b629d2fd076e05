// Makes the programs that a submission's tests will run.
#pragma once

#include "tools/conform/grade/course.h"

typedef struct {
    const char *class_path;
    const char *main_class; // NULL if there is nothing to run, and then these two say why:
    Verdict verdict;
    const char *problem;
    const char *sources; // the folder that has them
} Program;

// One for each test; often they are all the same. Everything is made in `own`, a new folder, in which `files`
// is the unpacked submission.
Program *build_programs(const Submission *submission, GradeTests tests, const char *own);
