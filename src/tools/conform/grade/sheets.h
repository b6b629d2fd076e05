// What grading writes: the sheet, the table of scores, and the pages of feedback.
#pragma once

#include "tools/conform/grade/course.h"

// Gives up, before any work is done, if an output would replace a file that is no earlier result.
void sheets_prepare(void);
// Prints the scores, and writes what the options ask for.
void sheets_write(Submissions submissions, GradeTests tests);
