// Numbers as JDK 17's toString writes them: 1.0, 0.001, 1.0E7, NaN, -Infinity.
#pragma once

#include "util/buffer.h"

void java_text_float(Buffer *out, float value);
void java_text_double(Buffer *out, double value);
