// The steps of loading that a part can shorten, by what it remembers of an earlier run or has done ahead of
// time. The outcome is always the same. The minimal JVM takes no shortcut, and a first reading can skip them.
#pragma once

#include "loader/loader.h"
#include "loader/verify/verify.h"

ClassFileOptions loader_file_options(const ClassDefinition *definition);
// class_file_load, on a copy of the definition's bytes unless they can be borrowed.
ClassFile *loader_parse(Arena *arena, const ClassDefinition *definition, const ClassFileOptions *options,
                        ClassFileError *error);

// At first these are image_read_class, loader_parse and verify_methods themselves.
extern struct LoaderSteps {
    Contents (*read_from_image)(const Image *image, Arena *arena, const char *module, const char *name);
    ClassFile *(*parse)(Arena *arena, const ClassDefinition *definition, const ClassFileOptions *options,
                        ClassFileError *error);
    // It asks the client for the same classes in the same order as verify_methods would.
    bool (*verify)(const KnownClass *class, const VerifyClient *client);
} loader_steps;
