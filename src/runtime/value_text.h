// What String.valueOf gives for a primitive value, its wrapper, a string or null.
#pragma once

#include "runtime/box.h"
#include "runtime/number_text.h"
#include "runtime/text.h"

typedef struct {
    Text text; // lies in `digits`, or in the string that was given
    uint8_t digits[NUMBER_TEXT_SIZE];
} ValueText;

// `type` is a primitive type's letter, or 'L'. False where only Java code can tell. Never collects.
static inline bool value_text(ValueText *out, char type, Slot value)
{
    if (type == 'L') {
        if (LIKELY(is_string(value.ref)) || value.ref == 0) {
            out->text = value.ref != 0 ? text_of(value.ref) : TEXT_LITERAL("null");
            return true;
        }
        type = unbox_value(value.ref, &value);
    }
    int length = 0;
    if (type == 'I' || type == 'J' || type == 'B' || type == 'S') {
        length = number_text_long(out->digits, type == 'J' ? value.j : value.i);
    } else if (type == 'C') {
        uint16_t unit = (uint16_t)value.i;
        memcpy(out->digits, &unit, sizeof unit);
        if (unit <= 0xff)
            out->digits[0] = (uint8_t)unit;
        out->text = (Text){out->digits, 1, unit > 0xff ? STRING_UTF16 : STRING_LATIN1};
        return true;
    } else if (type == 'Z') {
        out->text = value.i ? TEXT_LITERAL("true") : TEXT_LITERAL("false");
        return true;
    } else if (type == 'D') {
        length = number_text_double(out->digits, value.d);
    } else if (type == 'F') {
        length = number_text_float(out->digits, value.f);
    }
    out->text = text_latin1(out->digits, length);
    return length != 0;
}
