// What agents ask of optimised code. Each function is the member of the same name of `second_tier`.
#pragma once

#include "optimizer/code.h"

void revise_invalidate(const Method *method, bool (*is_chosen)(const Method *method));
void revise_rename_methods(const Method *method, Method *(*rename)(Method *method));
