// A forecast has a bit for each trait, at a place that the method's names hash to. Methods may share a place.
#include "optimizer/forecast.h"

#include "util/hash.h"

const uint8_t *forecast_given;
uint8_t forecast_made[FORECAST_SIZE];

static size_t bit_for(const Method *method, ForecastTrait trait)
{
    uint64_t hash = hash_mix(method->class->file->name->hash, (uint64_t)method->name->hash << 32);
    return (2 * hash_mix(hash, method->descriptor->hash) + trait) % ((size_t)8 * FORECAST_SIZE);
}

bool forecast_says(const Method *method, ForecastTrait trait)
{
    size_t bit = bit_for(method, trait);
    return forecast_given[bit / 8] >> bit % 8 & 1;
}

void forecast_note(const Method *method, ForecastTrait trait)
{
    size_t bit = bit_for(method, trait);
    __atomic_fetch_or(&forecast_made[bit / 8], 1 << bit % 8, __ATOMIC_RELAXED);
}
