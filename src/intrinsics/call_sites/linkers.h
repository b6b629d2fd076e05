// Some of the JDK's bootstrap methods have a linker in C, which gives the same behaviour in microseconds,
// where the JDK's own takes millions of bytecodes.
#pragma once

#include "loader/invoke/linking.h"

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
