// Spares a run the format checks and the verification of class files that passed them in an earlier run.
// These two take the places of their namesakes in `loader_steps`, once verdict_file_choose has been called.
#pragma once

#include "loader/shortcuts.h"
#include "snapshot/verdict_file.h"

ClassFile *verdicts_parse(Arena *arena, const ClassDefinition *definition, const ClassFileOptions *options,
                          ClassFileError *error);
bool verdicts_verify(const KnownClass *class, const VerifyClient *client);

// Nobody can make two runs of bytes with the same digest: see verdict_file_seed.
Digest digest_of(const void *bytes, size_t length);
Digest digest_of_file(const ClassFile *file);
