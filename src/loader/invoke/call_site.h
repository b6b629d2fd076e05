// Linking of invokedynamic instructions and of calls to signature-polymorphic methods
// (JVMS 5.4.3.3, 5.4.3.6).
#pragma once

#include "loader/invoke/member_name.h"
#include "runtime/thread.h"

// The instruction calls `target` directly, with its own arguments (the receiver first, if it has one) and
// then the appendix, if that is not null. The target's class is initialised, and lives as long as the user's.
typedef struct {
    Method *target;
    Ref appendix; // a root
} CallSite;

// JVMS 2.9.3, from the Methodref's own class name and method name. Never loads.
bool call_site_is_polymorphic(Symbol class_name, Symbol method_name);

// Links the invokedynamic, or the invoke of a signature-polymorphic method, at `bci` of `user`, once. For
// invokeBasic and the linkTo family, the target is a made-up method with that descriptor and a `linker`.
// May run Java code; returns NULL with an exception pending.
const CallSite *call_site_link(Thread *thread, Method *user, int bci);
// NULL until it has been linked. Never blocks or collects.
const CallSite *call_site_peek(const Method *user, int bci);

// What ldc pushes for a MethodType, MethodHandle or Dynamic entry; resolve_constant remembers it.
bool call_site_make_constant(Thread *thread, Class *class, uint16_t index, Slot *result);
