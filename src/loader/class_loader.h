// The life of the VM's class loaders: the first one, those of the program, and their unloading.
#pragma once

#include "runtime/class.h"

// Once, in a VM that boots from nothing.
void class_loader_create_bootstrap(void);

// Memory of its own for one hidden class of `definer`. Until class_loader_enlist, the collector does not know
// of it, and class_loader_discard frees it.
ClassLoader *class_loader_for_hidden_class(ClassLoader *definer);
void class_loader_enlist(ClassLoader *loader, Ref object);
void class_loader_discard(ClassLoader *loader);
