// Numbers as the JDK writes them. Each function fills `digits` from its start, and returns the length.
#pragma once

#include <stdint.h>

enum { NUMBER_TEXT_SIZE = 24, NUMBER_BITS_SIZE = 64 };

int number_text_long(uint8_t digits[NUMBER_TEXT_SIZE], int64_t value);
// In binary, octal or hexadecimal, with small letters.
int number_text_bits(uint8_t digits[NUMBER_BITS_SIZE], uint64_t value, int bits_per_digit);
// These give 0 outside the range that toString writes with no exponent, and for a tie between two shortest
// forms: JDK 17 and later ones disagree on some of those.
int number_text_double(uint8_t digits[NUMBER_TEXT_SIZE], double value);
int number_text_float(uint8_t digits[NUMBER_TEXT_SIZE], float value);
// Like number_text_double, but goes on without an exponent up to 15 whole digits.
int number_text_plain(uint8_t digits[NUMBER_TEXT_SIZE], double value);
