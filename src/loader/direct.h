// Direct loading: what the application and platform loaders would do, done without waking the JDK's readers
// of jars and of its image. Loader, package and code source come out the same. All of it may run Java code.
#pragma once

#include "runtime/thread.h"

// Returns NULL with no exception for a class that the JDK's loader must look for itself.
Class *direct_load(Thread *thread, ClassLoader *loader, Symbol name);

// The same for a class of a module in the JDK's image, which `loader` is about to define. It has taken the
// lock.
Class *direct_define(Thread *thread, const ClassLoader *loader, Symbol name);
// The same for a class on the class path, once `loader` has asked its parents. `dotted` is the name as a
// String.
Class *direct_define_from_class_path(Thread *thread, const ClassLoader *loader, Symbol name, Ref *dotted);

// The URL that the JDK gives an element of the class path, or null. `canonical` is an existing path.
Ref direct_file_url(Thread *thread, const char *canonical, bool is_folder);
// The same for any element, by the JDK's own code, which needs libjava. Null also if it is left out.
Ref direct_element_url(Thread *thread, const char *element);

// A class's ProtectionDomain, or null. That of a directly loaded class may be made only now, and so may
// throw.
Ref class_protection_domain(Thread *thread, const Class *class);
// The same from the `protection_domain` of a class that `loader` is still defining.
Ref domain_completed(Thread *thread, const ClassLoader *loader, Ref domain);
