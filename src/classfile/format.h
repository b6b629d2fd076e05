// What the files that apply the format checks (JVMS 4.8) share. Others call class_file_load.
// Where java is stricter or laxer than the specification, the checks follow java.
#pragma once

#include "classfile/class_file.h"

typedef struct {
    const ClassFile *file;
    const ClassFileOptions *options;
    ClassFileError *error;
    const char *name; // of the class, for messages
    int version;
    uint32_t offset; // of the part being checked
    uint8_t *passed; // for each Utf8 entry, a bit for each TextRule that it is known to meet
    Arena scratch;
} FormatCheck;

typedef enum {
    TEXT_CLASS_NAME,
    TEXT_FIELD_NAME,
    TEXT_METHOD_NAME,
    TEXT_FIELD_DESCRIPTOR,
    TEXT_METHOD_DESCRIPTOR,
} TextRule;

// Reports a ClassFormatError whose message is the given text, then " in class file NAME". Returns false.
bool format_fail(FormatCheck *check, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Reports any error with exactly this message. Returns false.
bool format_throw(FormatCheck *check, const char *error_class, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Each returns false after reporting a fault. `what` names the index in the message.
bool format_check_index(FormatCheck *check, uint16_t index, ConstantTag tag, const char *what);
bool format_check_text(FormatCheck *check, uint16_t index, TextRule rule);
// A field's or method's name and descriptor, by the indexes of their Utf8 entries.
bool format_check_field(FormatCheck *check, uint16_t name, uint16_t descriptor);
bool format_check_method(FormatCheck *check, uint16_t name, uint16_t descriptor);
bool format_check_class_flags(FormatCheck *check, uint16_t flags);
bool format_check_pool(FormatCheck *check);
// `place` is a letter from the table of attributes; `member` is the field or method that they are in, if any.
bool format_check_attributes(FormatCheck *check, Attributes attributes, char place, const MemberInfo *member);

// Sorts the keys, and returns one that occurs twice, or NULL.
const uint64_t *format_find_duplicate(uint64_t *keys, size_t count);
int format_compare_keys(const void *left, const void *right);

#define CLASS_FORMAT_ERROR "java/lang/ClassFormatError"
