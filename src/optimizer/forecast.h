// Which methods the last run of a program optimised or inlined. They are likely to be so again, and the rest
// are not. A forecast only changes when counting and optimising begin, so it may be wrong in any way.
#pragma once

#include "runtime/class.h"

typedef enum {
    FORECAST_COUNTED, // its counts were of use: it became part of some optimised code
    FORECAST_CALLED,  // it was called so often that it got code of its own
} ForecastTrait;

enum { FORECAST_SIZE = 32 << 10 };

// The last run's, or NULL; and this run's, for the next.
extern const uint8_t *forecast_given;
extern uint8_t forecast_made[FORECAST_SIZE];

// There must be a forecast.
bool forecast_says(const Method *method, ForecastTrait trait);
// Any thread may call this.
void forecast_note(const Method *method, ForecastTrait trait);
