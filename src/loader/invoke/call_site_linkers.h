// What the call_site*.c files share. Some of the JDK's bootstrap methods have a linker in C, which gives the
// same behaviour in microseconds, where the JDK's own takes millions of bytecodes.
#pragma once

#include "classfile/descriptor.h"
#include "loader/invoke/call_site.h"

// An InvokeDynamic entry of `user`.
typedef struct {
    Class *user;
    Symbol name;
    Symbol descriptor;
    BootstrapMethod bootstrap;
} DynamicSite;

// Returns the site's target, and may set its appendix. A linker takes only well-formed requests of the kinds
// that compilers make. It returns NULL for the rest, perhaps with a LinkageError pending, and the JDK's
// bootstrap method then gives its own result or error.
typedef Method *SiteLinker(Thread *thread, const DynamicSite *site, Handle appendix);

SiteLinker call_site_link_lambda;
SiteLinker call_site_link_flagged_lambda;
SiteLinker call_site_link_concat;
SiteLinker call_site_link_record_method;
SiteLinker call_site_link_type_switch;
SiteLinker call_site_link_enum_switch;

// The pool index of a static argument, if there is one at `position` with that tag; else 0.
static inline uint16_t site_argument(const DynamicSite *site, size_t position, ConstantTag tag)
{
    uint16_t index =
        position < site->bootstrap.argument_count ? bootstrap_argument(site->bootstrap, position) : 0;
    return pool_tag(site->user->file, index) == tag ? index : 0;
}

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
