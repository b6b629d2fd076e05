// Finding what a misspelt word was meant to be.
#pragma once

#include "util/string_list.h"

// The nearest candidate, or NULL if none is near. Letter case costs nothing.
const char *spelling_nearest(const char *word, const StringList *candidates);
