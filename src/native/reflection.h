// Between the objects of java.lang.reflect and the VM's own members.
#pragma once

#include "runtime/object.h"

// These two never throw or move objects. An executable is a Method or a Constructor.
Method *reflection_method_of(Ref executable);
Field *reflection_field_of(Ref field);

// These load the classes that the member's descriptor names. They return null with an exception pending.
Ref reflection_new_executable(Thread *thread, Method *method);
Ref reflection_new_field(Thread *thread, Field *field);
