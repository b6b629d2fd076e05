// Preparation (JVMS 5.4.2): a new class's fields and methods, where its fields lie, and its vtable.
#pragma once

#include "runtime/thread.h"

// Makes the fields and the methods from the class file. The class has its supertypes.
void members_create(Class *class, bool heed_annotations);

// Gives each instance field its offset, and the class its shape.
void layout_instance_fields(Class *class);
// Gives each static field its offset in the mirror. java.lang.Class must have been laid out.
void layout_static_fields(Class *class);

// Sets each method's `vtable_index` and the class's `vtable_length`, and fills `vtable`, which has room for
// the superclass's entries and one for each method. Throws if a final method is overridden.
bool vtable_build(Thread *thread, Class *class, Method **vtable);
