// The one place that knows whether the optimiser is built.
#include "launcher/tiers.h"

#include "interp/interpreter.h"
#include "launcher/messages.h"

#if MINIJVM_OPTIMIZER

#include "optimizer/optimizer.h"

static const char *count_file;

bool tiers_start(const Options *options)
{
    interpreter_skips_intrinsics = options->plain;
    count_file = options->count_file;
    if (!options->plain)
        optimizer_start(options->hot_threshold, count_file != NULL);
    return true;
}

void tiers_allow_optimizing(Foresight foresight)
{
    optimizer_allow(foresight.spare_work, foresight.forecast, foresight.forecast_size);
}

const void *tiers_forecast(size_t *size)
{
    return optimizer_forecast(size);
}

void tiers_finish(void)
{
    if (count_file != NULL)
        optimizer_write_counts(count_file);
}

#else

// -Xhot only tunes, and so is accepted.
bool tiers_start(const Options *options)
{
    interpreter_skips_intrinsics = options->plain;
    return options->count_file == NULL ||
           complain("Error: -Xcount needs the optimiser, and this minijvm was built without it");
}

void tiers_allow_optimizing(UNUSED Foresight foresight)
{
}

const void *tiers_forecast(size_t *size)
{
    *size = 0;
    return "";
}

void tiers_finish(void)
{
}

#endif
