// The locales whose numbers look like -1,234.5. Knowing them spares a small program the loading of the JDK's
// locale data, which takes longer than all the rest.
#pragma once

#include "runtime/object.h"

// May collect. False with an exception pending, too.
bool locale_is_plain(Thread *thread, Ref locale);
// Locale.getDefault(FORMAT), or null with an exception pending.
Ref locale_for_formats(Thread *thread);
