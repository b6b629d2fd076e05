// The options one by one: how each is spelled, and what it sets.
#pragma once

#include "launcher/options.h"

typedef struct OptionRule OptionRule;

// `argument` starts with a dash. NULL if it is none of these; it may still be one for watching.
const OptionRule *option_find(const char *argument);
// Whether the next argument is this one's value.
bool option_needs_value(const OptionRule *rule, const char *argument);
// `next` is that value, or NULL if there is none. On false it has said why.
bool option_apply(Options *options, const OptionRule *rule, const char *argument, const char *next);
// Says so, with the option that was probably meant. Returns false.
bool option_refuse_unknown(Options *options, const char *argument);
