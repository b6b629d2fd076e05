// The last steps in making any class: its java.lang.Class, and its place in its loader's list.
#pragma once

#include "runtime/class.h"

// Makes the mirror, with room for the statics. Never throws or collects.
void mirror_create(Class *class);
// Never throws or collects.
void class_enlist(Class *class);

// Once, when Object, Class, Cloneable and Serializable have their mirrors.
void primitive_classes_create(void);
