// Which class each name stands for in each loader, and the loading constraints on that (JVMS 5.3.4).
#pragma once

#include "runtime/thread.h"

// Records `loader` as an initiating loader of `class`. Returns the class that the name now stands for, which
// is an earlier one if there was one; or NULL, where a constraint forbids it. Never throws or collects.
Class *constraints_record_class(ClassLoader *loader, Class *class);
// Throws the LinkageError for that NULL.
bool constraints_throw_refusal(Thread *thread, ClassLoader *loader, const Class *class);

// Requires that each class in the descriptor is the same in both loaders. Returns the name of one that cannot
// be, or NULL. With `impose` false it changes nothing, and also returns a name that is not settled yet. Never
// throws or collects.
Symbol constraints_check(ClassLoader *first, ClassLoader *second, Symbol descriptor, bool impose);
// Whether the descriptor names any class on which two loaders could disagree.
bool constraints_concern(Symbol descriptor);

// While the world is stopped.
void constraints_forget_loader(ClassLoader *loader);
