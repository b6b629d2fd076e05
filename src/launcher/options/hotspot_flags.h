// HotSpot's own options, which scripts carry, and which have nothing to act on here. Those that do have an
// effect are in option_table.c.
#pragma once

#include <stdbool.h>

// Whether it is one of them.
bool hotspot_flag_is_known(const char *argument);
// What the user goes without because it is ignored. NULL if it only tunes HotSpot, so that nothing is missed.
const char *hotspot_flag_loss(const char *argument);
