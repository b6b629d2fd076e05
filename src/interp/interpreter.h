// The bytecode interpreter, as the rest of the VM sees it. To see it work, read instructions.inc.
#pragma once

#include "runtime/frame.h"

// -Xplain: every method runs its own bytecode, though it may have an intrinsic. Set before any method runs.
extern bool interpreter_skips_intrinsics;

// runtime_hooks.run_method: see call_method.
bool interpreter_run(Thread *thread, Method *method, const Slot *args, Slot *result);

// runtime_hooks.visit_frames: shows the collector every slot of the thread's frames that holds a reference.
void interpreter_visit_frames(const Thread *thread, const FrameVisitor *visitor);

// For a snapshot: does now all that the method's first run would do and that no program can notice.
void interpreter_prepare_ahead(Thread *thread, Method *method);
