// The names of flag bits, which depend on what has them.
#pragma once

#include "util/buffer.h"

#include <stdint.h>

typedef enum {
    FLAGS_CLASS,
    FLAGS_INNER_CLASS,
    FLAGS_FIELD,
    FLAGS_METHOD,
    FLAGS_PARAMETER,
    FLAGS_MODULE,
    FLAGS_REQUIRES,
    FLAGS_EXPORTS,
    FLAGS_RESOLUTION,
} FlagsOwner;

// "ACC_PUBLIC", `separator`, "ACC_SUPER". Bits that have no name come last, in hexadecimal.
void flags_append_names(Buffer *out, FlagsOwner owner, uint32_t flags, const char *separator);
// "public static ", as in source code.
void flags_append_modifiers(Buffer *out, FlagsOwner owner, uint32_t flags);
