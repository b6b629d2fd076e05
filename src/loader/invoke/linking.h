// What the code that links call sites shares.
#pragma once

#include "classfile/descriptor.h"
#include "loader/invoke/call_site.h"

// Where a part may link the InvokeDynamic entry `index` of `user` itself. It returns the site's target, and
// may set its appendix. With NULL and no exception pending, the JDK's bootstrap method does the work.
typedef Method *CallSiteHook(Thread *thread, Class *user, uint16_t index, Handle appendix);
extern CallSiteHook *call_site_hook; // NULL in the minimal JVM

// A hidden native method that no class lists, in the arena of `class`.
Method *call_site_make_method(Class *class, Symbol name, Symbol descriptor, uint16_t flags);
// The made-up method for invokeBasic or one of the linkTo family; NULL for any other name.
Method *call_site_linker_method(Symbol name, Symbol descriptor);

// The classes in a method descriptor.
typedef struct {
    int count;
    Class *result;
    Class *parameters[256];
} Signature;

// Loads them for `user`, and checks its access to each (JVMS 5.4.3.5).
bool call_site_load_signature(Thread *thread, Class *user, Symbol descriptor, Signature *signature);
// A MethodType, or null with an exception pending.
Ref call_site_method_type(Thread *thread, Class *user, Symbol descriptor);

// Resolves a Dynamic or InvokeDynamic entry and has the JDK call its bootstrap method. The result is the
// constant, boxed, or the MemberName of the call site's invoker.
bool call_site_bootstrap(Thread *thread, Class *user, uint16_t index, Handle appendix_box, Slot *result);
