// The bytecode verifier (JVMS 4.9, 4.10). It needs no running VM: other classes come through a callback.
// verifier.c connects it to the VM, and tools/inspect/check to --check.
#pragma once

#include "classfile/class_file.h"

// What the rules need to know of a class. They read the members only of the class being verified and of its
// superclasses. Of any other file they read the flags and the names, which is all that a kept verdict checks.
typedef struct KnownClass {
    Symbol name; // a hidden class has another than its file gives
    const ClassFile *file;
    const struct KnownClass *super;
    const void *loader; // only compared, to tell run-time packages apart
} KnownClass;

typedef struct {
    const char *error_class; // "java/lang/VerifyError" or "java/lang/ClassFormatError"
    const char *code;        // stable, such as "unset-local"
    const char *message;     // several lines, safe for a terminal, with no newline at the end
    const MethodInfo *method;
    int32_t pc;      // of the instruction, or -1 if the fault is in none
    uint32_t offset; // in the file: of the instruction, the handler's entry, the frame, or else the code
} VerifyFault;

typedef struct {
    // The class that `name` stands for in the loader of the class being verified, or NULL.
    const KnownClass *(*load)(void *context, Symbol name);
    // Called for each faulty method; false stops the verification. The fault lasts until it returns.
    bool (*report)(void *context, const VerifyFault *fault);
    void *context;
    // Whether a class that cannot be loaded is given the benefit of the doubt. If not, it ends the
    // verification.
    bool trust_missing_classes;
    // If it is set, it is told in words the types that each instruction finds. Type inference may come to an
    // instruction again, and its last word holds. The texts last until it returns.
    void (*note_types)(void *context, const MethodInfo *method, uint32_t pc, const char *stack,
                       const char *locals);
} VerifyClient;

// The class has passed the format checks. False if a fault was reported, or a class failed to load.
bool verify_methods(const KnownClass *class, const VerifyClient *client);
// The max_locals that the method's arguments and instructions call for. Its descriptor is well formed.
uint32_t verify_locals_needed(const MethodInfo *method);
// The superclass at which a class's ancestry breaks off, or NULL. In a running VM it never does.
Symbol verify_missing_ancestor(const KnownClass *class);
bool verify_same_package(const KnownClass *first, const KnownClass *second);
// NULL if the class declares none.
const MemberInfo *verify_find_member(const ClassFile *file, Symbol name, Symbol descriptor);
