// Follows the watched frames of each thread, and turns the interpreter's hooks into events.
#pragma once

#include "classfile/flow.h"
#include "heap/global_handle.h"
#include "tools/watch/events/event.h"
#include "tools/watch/events/memory.h"
#include "tools/watch/record/profile.h"
#include "tools/watch/record/turns.h"

typedef enum {
    FRAME_IDLE,    // between instructions
    FRAME_RUNNING, // in one that has not been counted yet
    FRAME_CALLING, // in a call that has been, since it led to watched code
} FramePhase;

enum { HELD_OBJECTS = 4 };

typedef struct {
    int64_t id;
    Method *method;
    WatchedClass *class;
    WatchedMethod *watched;
    CallPath *path;
    const Frame *record;
    Slot *slots;
    FlowState kinds; // of the slots. During a call its arguments are still counted.
    size_t kind_capacity;
    FramePhase phase;
    bool direct; // the frame below called it with no other between
    Instruction instruction;
    const ListedInstruction *at;
    // The objects that the instruction touches, which are gone from the stack by the time that it is
    // reported. The handles are weak, so that watching keeps nothing alive.
    GlobalHandle held[HELD_OBJECTS];
    size_t held_count;
    int32_t element; // the index, in an instruction on an array
    char *lock;      // of a synchronized method, as a value
} WatchedFrame;

// The slot just above the operand stack. A call that is under way has taken its arguments.
static inline int watched_stack_end(const WatchedFrame *frame)
{
    return frame->watched->listed->max_locals + (int)frame->kinds.depth -
           (frame->phase == FRAME_CALLING ? frame->at->pops : 0);
}

typedef struct Watched {
    Thread *thread;
    int64_t id; // 0 until it enters a watched method
    char *name;
    Turn *turn;
    LIST(WatchedFrame) frames; // those past `depth` are spare, and keep their memory
    size_t depth;
    GlobalHandle thrown; // weak: the exception that is on its way out of frames, if any
} Watched;

// Sets the hooks, before the boot. They do nothing until recorder_start.
void recorder_install(void);
void recorder_start(Thread *thread);
void recorder_stop(void);
// At the end of the program. A call that never came back, such as that of System.exit, has still been made.
// This takes the stream's lock, and keeps it.
void recorder_count_open_calls(Thread *thread);

// The thread is about to write `length` bytes to a standard stream. Objects may move.
void recorder_report_output(Thread *thread, const Event *output, size_t length);

// The events that the recorder sends, in report.c. Each needs the stream's lock.
void report_thread(Watched *watched, const char *state);
// The top frame is new, and the thread is in its hook.
void report_call(const Watched *watched);
// Notes the operands of the instruction that is about to run. True if it reads or writes a field or an
// element, and can neither throw nor block.
bool report_prepare(WatchedFrame *frame);
// The frame's instruction has run as far as `outcome` says. Its kinds are up to date.
typedef enum { OUTCOME_DONE, OUTCOME_CALLING, OUTCOME_THREW } Outcome;
void report_step(const Watched *watched, WatchedFrame *frame, int64_t number, Outcome outcome, int next_pc);
// The call that the frame was waiting for has come back through unwatched code.
void report_resumed(const Watched *watched, WatchedFrame *frame);
// If the instruction's pool entry has been resolved, and that has not been said yet.
void report_resolution(const Watched *watched, const WatchedFrame *frame);
// The frame's instruction returns, and has been reported.
void report_return(const Watched *watched, WatchedFrame *frame);
void report_exception(Watched *watched, WatchedFrame *frame, int handler_pc);
