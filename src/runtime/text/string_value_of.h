// What String.valueOf gives for a primitive value, its wrapper, an enum constant, a string or null.
#pragma once

#include "runtime/box.h"
#include "runtime/text/characters.h"
#include "runtime/text/number_text.h"

typedef struct {
    Text text;
    Ref string; // that holds the text, or null if it does not lie in the heap
    uint8_t digits[NUMBER_TEXT_SIZE];
} ValueText;

static inline bool prints_as_its_name(const Class *class)
{
    static VM_STATE const Method *to_string;
    if (class->super != jdk.enum_class)
        return false;
    if (UNLIKELY(to_string == NULL))
        to_string = jdk_find_method("java/lang/Enum", "toString", "()Ljava/lang/String;");
    return class->vtable[to_string->vtable_index] == to_string;
}

// `type` is a primitive type's letter, or 'L'. False where only Java code can tell. Never collects.
static inline bool string_value_of(ValueText *out, char type, Slot value)
{
    out->string = 0;
    if (type == 'L') {
        if (LIKELY(is_string(value.ref)) || value.ref == 0) {
            out->string = value.ref;
            out->text = value.ref != 0 ? text_of(value.ref) : TEXT_LITERAL("null");
            return true;
        }
        if (prints_as_its_name(object_class(value.ref))) {
            out->string = object_get_ref(value.ref, jdk.enum_name);
            out->text = text_of(out->string);
            return out->string != 0;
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
