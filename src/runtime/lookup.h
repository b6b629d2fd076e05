// The searches of the class hierarchy that resolution and selection make. They check no access, never throw
// or collect, and return NULL for nothing found.
#pragma once

#include "runtime/class.h"

// JVMS 5.4.3.2.
Field *lookup_field(const Class *class, Symbol name, Symbol descriptor);
// JVMS 5.4.3.3 for a class and 5.4.3.4 for an interface. Finds a signature-polymorphic method for any
// descriptor.
Method *lookup_method(const Class *class, Symbol name, Symbol descriptor);

// JVMS 6.5, invokespecial: the same search, but it passes over static methods.
Method *lookup_instance_method(const Class *class, Symbol name, Symbol descriptor);

// JVMS 5.4.3.3: the one maximally-specific superinterface method that is not abstract. Where there are
// several, it returns NULL and, unless `conflict` is NULL, writes two of them there.
Method *lookup_default_method(const Class *class, Symbol name, Symbol descriptor, Method *conflict[2]);
// JVMS 5.4.6, for a receiver that is a subtype of the method's class. The result may be abstract.
Method *lookup_selected_method(const Class *receiver, Method *resolved);

// JVMS 2.9.3.
bool method_is_signature_polymorphic(const Method *method);
