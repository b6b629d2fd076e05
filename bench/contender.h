// The VMs that are timed.
#pragma once

#include "tools/conform/lasting_strings.h"

typedef struct {
    const char *label;
    Words command;
} Contender;

// `name` is minijvm, noshare, java or xint, with a JDK's release at its end or without; or LABEL=COMMAND.
Contender contender_named(const char *name);
// minijvm, then what it is measured against on this machine.
Words contender_default_names(bool for_start_up, bool only_newest);
