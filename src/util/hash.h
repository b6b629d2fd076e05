// A quick hash of a run of bytes, eight at a time.
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    __uint128_t product = (__uint128_t)(hash ^ word) * 0x9e3779b97f4a7c15U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint32_t hash_bytes(const void *start, size_t length)
{
    const uint8_t *bytes = start;
    uint64_t hash = (uint64_t)length * 0xff51afd7ed558ccdU;
    uint64_t word = 0;
    if (length >= 8) {
        for (size_t i = 0; i + 8 < length; i += 8) {
            memcpy(&word, bytes + i, 8);
            hash = hash_mix(hash, word);
        }
        memcpy(&word, bytes + length - 8, 8); // overlaps the word before
    } else {
        for (size_t i = 0; i < length; i++)
            word = word << 8 | bytes[i];
    }
    return (uint32_t)hash_mix(hash, word);
}
