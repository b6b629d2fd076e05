// Sets up the bytecode interpreter, and the optimiser if this build has it and the options allow.
#pragma once

#include "launcher/options.h"

// Before any method runs. On false it has said why.
bool tiers_start(const Options *options);

// What earlier runs of the program have left for the optimiser's thread: see optimizer_allow.
typedef struct {
    bool (*spare_work)(void);
    const void *forecast;
    size_t forecast_size;
} Foresight;

// Not until any snapshot has been saved. It may be called again, once there is foresight.
void tiers_allow_optimizing(Foresight foresight);
// optimizer_forecast, or nothing.
const void *tiers_forecast(size_t *size);
// Before the process ends. Writes what -Xcount asked for.
void tiers_finish(void);
