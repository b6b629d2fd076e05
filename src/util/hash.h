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
    } else if (length >= 4) {
        uint32_t first, last;
        memcpy(&first, bytes, 4);
        memcpy(&last, bytes + length - 4, 4);
        word = (uint64_t)first << 32 | last;
    } else if (length > 0) {
        word = bytes[0] << 16 | bytes[length / 2] << 8 | bytes[length - 1];
    }
    return (uint32_t)hash_mix(hash, word);
}
