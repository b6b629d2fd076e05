// Where in the history the stepper is, and how it gets elsewhere. A move forward only sets a goal, since a
// live program reaches it between calls of stepper_pause.
#pragma once

#include "tools/watch/stepper/view.h"

typedef enum {
    GOAL_NONE,
    GOAL_BYTECODE,
    GOAL_OVER,
    GOAL_LINE,
    GOAL_OVER_LINE,
    GOAL_OUT,
    GOAL_STEP,
    GOAL_BREAKPOINT
} GoalKind;

// A history that has a file is a saved trace's; any other is a live program's.
void moves_start(History *history, Buffer *out, bool color);
// See stepper_pause.
void moves_note_pause(int64_t thread);
void moves_note_end(void);

// The selected frame of the thread that runs next.
View moves_view(void);
// Selects the frame that is `levels` further out, or further in if that is negative, until the next move.
void moves_select_frame(int64_t levels);
// Draws the selected frame, under what the latest step has done.
void moves_show(void);

// `number` says how many times; for GOAL_STEP, which step.
void moves_set_goal(GoalKind kind, int64_t number);
bool moves_have_goal(void);
// Returns false if the goal lies beyond what a live program has done so far.
bool moves_pursue_goal(void);
// To the first stop that is no earlier than both `stop` and `step`.
void moves_go_back_to(int64_t stop, int64_t step);
void moves_continue_backwards(void);
