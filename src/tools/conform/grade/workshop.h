// The tools that build and run submissions, each in the sandbox and with a plain environment.
#pragma once

#include "tools/conform/grade/course.h"
#include "tools/conform/grade/sandbox.h"

// `workspace` holds all that grading makes. Gives up unless a trial run works.
void workshop_open(const char *workspace, Submissions submissions);
// minijvm with a heap of this size; the caller adds the rest.
Words workshop_vm(size_t heap);
// The run may read `own`, the folder of all that belongs to its submission. The first of `rights.writable` is
// its place for temporary files, and `surroundings.environment` is added to the usual variables.
Run workshop_run(Words command, Surroundings surroundings, const char *own, Rights rights);
// These write classes to `to`, and return NULL or the messages. `sources` are relative to `folder`.
const char *workshop_assemble(const char *own, const char *folder, Words sources, const char *to);
const char *workshop_compile(const char *own, const char *folder, Words sources, const char *class_path,
                             const char *to);
