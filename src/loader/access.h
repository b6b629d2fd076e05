// Access control (JVMS 5.4.4).
#pragma once

#include "runtime/thread.h"

// Never throws or collects.
bool access_allows_class(const Class *user, const Class *class);
// The same, but throws IllegalAccessError. It also asks the security manager, if there is one.
bool access_check_class(Thread *thread, const Class *user, const Class *class);
// Whether a security manager is installed, which JDK 17 and 21 allow.
bool access_is_managed(void);
// If so, it may forbid code of `domain` (null for the system's) the package of a class that `loader` has
// found. This runs Java code, and throws what the manager throws.
bool access_check_package(Thread *thread, const ClassLoader *loader, Ref domain, const Class *class);
// The same for a class that `user` names.
bool access_check_package_for(Thread *thread, const Class *user, const Class *class);
// Why the modules of the two keep `user` from a public class.
const char *access_describe_module_fault(Arena *arena, const Class *user, const Class *class);
// For NestMembers and PermittedSubclasses.
bool class_list_contains(const ClassFile *file, Attribute list, Symbol name);

// The next three may load a nest host, and so collect. A host that fails to load or to list its member leaves
// the class as its own host; only a VirtualMachineError is thrown, with a result of NULL or false.
Class *class_nest_host(Thread *thread, Class *class);
bool access_are_nestmates(Thread *thread, Class *first, Class *second);
// A member with `flags`, declared in `owner` and named through `named`.
bool access_allows_member(Thread *thread, Class *user, const Class *named, Class *owner, uint16_t flags);
// The same, but it never loads or collects, and says false where it would have to.
bool access_peek_member(Class *user, const Class *named, Class *owner, uint16_t flags);
