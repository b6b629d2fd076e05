// The bytecode interpreter, as the rest of the VM sees it. To see it work, read instructions.inc.
#pragma once

#include "runtime/second_tier.h"

// -Xplain: every method runs its own bytecode, though it may have an intrinsic. Set before any method runs.
extern bool interpreter_skips_intrinsics;

// runtime_hooks.run_method: see call_method.
bool interpreter_run(Thread *thread, Method *method, const Slot *args, Slot *result);

// runtime_hooks.run_frames: does what `handover` says, and goes on until control reaches a FRAME_FROM_C.
void interpreter_run_frames(Thread *thread, Handover handover);

// runtime_hooks.visit_frames: shows the collector every slot of those frames that holds a reference. The
// slots of the last one end at `last_end`.
void interpreter_visit_frames(Frame *first, const Frame *last, const Slot *last_end,
                              const FrameVisitor *visitor);

// For a snapshot: does now all that the method's first run would do and that no program can notice.
void interpreter_prepare_ahead(Thread *thread, Method *method);
