// The VMs that are timed.
#pragma once

#include "tools/conform/lasting_strings.h"

typedef struct {
    const char *label;
    Words command;
    bool trains;       // an AOT cache for each workload, and counts as the better of two settings
    const char *cache; // a folder that is removed after each run, or NULL
} Contender;

// `name` is one that --help lists for --vms.
Contender contender_named(const char *name);
// minijvm, then what it is measured against on this machine.
Words contender_default_names(bool for_start_up, bool only_newest);
