// System properties, for C code that must know how the library is configured.
#pragma once

#include "runtime/call.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"

// False with an exception pending, too. It goes past System.getProperty, where a security manager would take
// the question for the program's.
static inline bool property_is_set(Thread *thread, const char *key)
{
    Ref name = string_from_text(thread, key);
    Slot value;
    return name != 0 &&
           call_instance(thread, "java/util/Properties", "getProperty",
                         "(Ljava/lang/String;)Ljava/lang/String;", &value,
                         object_get_ref(jdk.system_class->mirror, jdk.system_properties), name) &&
           value.ref != 0;
}
