// The stepper's memory: recent events, and the state at one place among them. Going back replays from the
// oldest, so it gives the very state that going forward gave.
//
// The place is always a stop: after a move and the events that belong to it. A move is a step, or the entry
// of a frame that no step has just called, such as an initialiser's or a new thread's.
#pragma once

#include "tools/watch/events/model.h"

#include <stdio.h>

enum { HISTORY_MEGABYTES = 100 };

typedef struct {
    Event *event;
    size_t size;
    int64_t stop;  // how many moves there have been, this event included
    int64_t focus; // the thread that a live program had paused in after this event, or 0
    bool is_move;
} KeptEvent;

// A zeroed History is ready for history_add.
typedef struct {
    Model now;
    Model base; // the state before the oldest event kept
    KeptEvent *ring;
    size_t capacity; // a power of two
    size_t bytes;
    uint64_t first; // these three count events from the start of the run
    uint64_t cursor;
    uint64_t end;
    int64_t moves;      // up to `end`
    int64_t base_stop;  // up to `first`
    bool awaits_callee; // the last step was a call

    // Of a saved trace, which is read as it is needed.
    FILE *file;
    const char *path;
    int64_t line_number;
    bool exhausted;
    bool damaged;
    bool reread; // so what is wrong with it has been said
} History;

// Takes the events from a saved trace. On false it has said why.
bool history_open(History *history, const char *path);
// An EventSink, for a live program.
void history_add(void *context, const Event *event);

bool history_can_move(History *history);
// Moves to the next stop, showing each event to `sink` before it is applied. False if nothing follows.
bool history_forward(History *history, EventSink *sink, void *context);
// The `throw` event that moving forward would pass, or NULL.
const Event *history_next_throw(History *history);
// Moves to the oldest stop, which for a saved trace is no later than `stop`.
void history_restart(History *history, int64_t stop, EventSink *sink, void *context);

// The number of the stop where it is.
int64_t history_stop(const History *history);
// The thread that moves next, or 0 if that is not known. A live program gives the one that it has `paused`.
int64_t history_focus(History *history, int64_t paused);
// Fills `model` with the state just before `step`, and returns the step; NULL if it is no longer kept.
const Event *history_recall(const History *history, int64_t step, Model *model);
// Gives `sink` all that is known of the run, as a whole trace.
void history_export(const History *history, EventSink *sink, void *context);
