// Lets a part remember which class files have passed the format checks and the verifier, so that a later run
// need not check the very same bytes again. The minimal JVM remembers nothing.
#pragma once

#include "loader/verify/verify.h"

typedef struct {
    // Does what class_file_load does.
    ClassFile *(*load)(Arena *arena, const uint8_t *bytes, size_t length, const ClassFileOptions *options,
                       ClassFileError *error);
    // Does what verify_methods does, and asks the client for the same classes in the same order.
    bool (*verify)(const KnownClass *class, const VerifyClient *client);
} VerdictHooks;

// At first, those two functions themselves.
extern VerdictHooks verdict_hooks;
