// Tags: a number that each environment may attach to any object, without keeping it alive. The caller is a
// running thread, and nothing here collects.
#pragma once

#include "native/jvmti/env.h"

// 0 if it has none.
jlong tag_get(const Environment *environment, Ref object);
void tag_set(Environment *environment, Ref object, jlong value);
