// What libFuzzer calls. Each NAME_fuzzer.c is one target; see docs/verification.md.
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerInitialize(int *argument_count, char ***arguments); // NOLINT(readability-identifier-naming)
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);  // NOLINT(readability-identifier-naming)
