// Changing classes: as they are loaded (transform.c), and afterwards (redefine.c and versions.c).
//
// Redefinition leaves a Class and its Methods where they are, and gives them the new class file. So every
// vtable, link, method handle and jmethodID leads to the new code without being touched. Frames that are
// running the old code get a copy of the old Method, which belongs to a copy of the old Class.
#pragma once

#include "native/jvmti/env.h"

typedef struct ClassBytes {
    const uint8_t *bytes;
    size_t length;
} ClassBytes;

// transform.c
void transform_install_hooks(void);

// A class file on its way through the agents. Its bytes lie in `arena` once any of them has changed it.
typedef struct {
    Arena *arena;
    const Class *redefined; // NULL for a class that is being loaded
    const ClassLoader *loader;
    Symbol name; // NULL if the loader has not said
    Handle protection_domain;
    ClassBytes current;
    ClassBytes base; // what the agents that can retransform were given
} Transformation;

// A retransformation leaves out the agents that cannot retransform.
void transform(Thread *thread, Transformation *work, bool is_retransformation);
// Keeps with the class what its next retransformation is to start from.
void transform_keep_base(Class *class, const Transformation *work);
// Lets a named module read the unnamed ones in which an agent's own classes may lie.
void transform_open_module(Thread *thread, const Class *class);

// redefine.c. An agent has gained the power to redefine, so optimised code must be able to leave at any call.
jvmtiError redefine_expect(void);
// Gives up the optimised code that contains a chosen method. The world is stopped.
void jvmti_invalidate(bool (*is_chosen)(const Method *method));
bool jvmti_any_method(const Method *method);

static inline bool class_is_modifiable(const Class *class)
{
    return class->file != NULL && !class->hidden;
}

// versions.c. Whether the new file keeps all that a redefinition may not change.
jvmtiError versions_check(const ClassFile *old, const ClassFile *new);
// Whether two versions of a method differ in nothing but the numbering of their constant pools.
bool versions_are_equivalent(const ClassFile *old_file, const MethodInfo *old, const ClassFile *new_file,
                             const MethodInfo *new);

// A method of a class's earlier version, which some frames may still run.
typedef struct OldMethod {
    Method method;
    // The class's present method, if every version since has been equivalent; else NULL.
    Method *equivalent;
    struct OldMethod *earlier; // the last copy made before this one, of any method of the class
} OldMethod;

// What agents keep with a class that they have changed.
typedef struct ClassHistory {
    ClassBytes base; // with no bytes, the class's own file
    OldMethod *old_methods;
} ClassHistory;

ClassHistory *class_history(Class *class);

// classes.c. Calls `visit` for each method that has run, old ones included, while the world is stopped.
void jvmti_visit_bodies(void (*visit)(Method *method, void *context), void *context);

static inline bool method_is_old(const Method *method)
{
    return method->class != class_current(method->class);
}

// The method as agents know it: an old one counts as the present one, unless it has become obsolete.
static inline Method *jvmti_method(Method *method)
{
    return method_is_old(method) && ((OldMethod *)method)->equivalent != NULL
               ? ((OldMethod *)method)->equivalent
               : method;
}

// classes.c. NULL if the attributes have no Signature.
char *jvmti_generic_signature(const ClassFile *file, Attributes attributes);
