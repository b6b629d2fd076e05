// The big-endian numbers that class files are made of. The caller has checked that the bytes are there.
#pragma once

#include <stdint.h>

static inline uint16_t read_u2(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t read_u4(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline uint64_t read_u8(const uint8_t *bytes)
{
    return (uint64_t)read_u4(bytes) << 32 | read_u4(bytes + 4);
}
