// What the files that serve debuggers share.
//
// All of it rests on watched methods (see runtime/observer.h), which run in the interpreter and tell of each
// step. A method is watched only while something needs it to be: a breakpoint, a field that it uses, a
// request about one of its frames, or a thread that is stepping. All other methods stay optimised.
#pragma once

#include "heap/global_handle.h"
#include "native/jvmti/transform.h"

// These events can come from any method, so that every method is watched while a thread has one enabled.
#define EVENTS_OF_ALL_CODE                                                                                   \
    (EVENT_BIT(JVMTI_EVENT_SINGLE_STEP) | EVENT_BIT(JVMTI_EVENT_METHOD_ENTRY) |                              \
     EVENT_BIT(JVMTI_EVENT_METHOD_EXIT))

// A value that waits to be put into a frame.
typedef struct {
    Slot primitive;
    GlobalHandle reference; // NULL for a primitive value
} KeptValue;

// Something to do for a frame when it runs again, or ends.
typedef struct {
    jint height;                    // how many frames there are up to this one
    const Environment *environment; // which wants its FramePop event; NULL if this is a write to a local
    jint slot;
    char kind;
    KeptValue value;
} FrameNote;

typedef struct Debuggee {
    LIST(FrameNote) notes;
    // A frame that is to end before its next instruction, or NULL. It either returns `result`, or is popped.
    const Frame *ending;
    bool returns;
    KeptValue result;
    int32_t thrown_hash; // of the exception that has been reported and not yet caught
} Debuggee;

Debuggee *debuggee_of(Thread *thread);

// debug_events.c
void debug_install_hooks(void);
bool debug_is_on(void);
// Whether the thread is in a callback that began with that frame on top, and not in the middle of linking.
bool debug_holds_frame(const Thread *thread, const Frame *frame);

// watchpoints.c. The world is stopped for all but the first four.
bool debug_watches(const Method *method);
bool debug_has_breakpoint(const Environment *environment, const Method *method, jlocation location);
// `event` is that of an access or of a modification.
bool debug_watches_field(const Environment *environment, const Field *field, int event);
bool debug_watches_fields(void);
// Starts and stops the watching of methods, after any change in what needs it.
void debug_rewatch(Thread *thread);
void debug_clear_breakpoints_in(const Class *class);
void debug_forget_environment(Thread *thread, const Environment *environment);

// frames.c. The first three concern the top frame of the running thread, which is a FRAME_BYTECODE.
// Writes the locals that were set while it was optimised.
void debug_write_locals(Thread *thread);
// It is about to return `*result`, or with NULL to throw. Posts MethodExit and FramePop.
void debug_post_exit(Thread *thread, const Slot *result);
// Pops it or makes it return, if a debugger has asked for that.
bool debug_end_frame(Thread *thread, Handover *next);
// These drop notes: about the frames from that height up, of one environment, and all.
void debug_drop_notes(Thread *thread, jint lowest_height);
void debug_drop_notes_of(Thread *thread, const Environment *environment);
void debug_forget_thread(Thread *thread);
// A value as callbacks take it. A reference gets a handle.
jvalue debug_argument(Thread *thread, Slot value, char type);

// stacks.c
jint jvmti_frame_count(const Thread *subject);
jvmtiError jvmti_find_frame(const Thread *subject, jint depth, FrameWalk *walk);
jvmtiFrameInfo jvmti_describe_frame(const FrameWalk *walk);
