// Making a neutrally booted VM this run's own. See snapshot_adapt.
#pragma once

#include <stdbool.h>

// Finds out the working folder. False if there is none.
bool adapt_prepare(void);
