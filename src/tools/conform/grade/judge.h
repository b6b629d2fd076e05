// Runs one program on one test, and gives the verdict.
#pragma once

#include "tools/conform/grade/build.h"

// `own` is as for build_programs. The mark has a trace only if --feedback asks for one.
Mark judge_test(const Program *program, const GradeTest *test, const char *own);
