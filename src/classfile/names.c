#include "classfile/names.h"

#include "classfile/class_file.h"
#include "classfile/descriptor.h"

#include <string.h>

typedef enum { CLASS_NAME, FIELD_NAME, METHOD_NAME } NameKind;

// JVMS 4.4.7. Old compilers used more bytes for a character than it needs, which java forgives up to
// version 47.
bool is_modified_utf8(Utf8 text, int version)
{
    const uint8_t *at = (const uint8_t *)text.bytes;
    for (const uint8_t *end = at + text.length; at < end;) {
        uint32_t character = *at++;
        if (character >= 0x01 && character <= 0x7F)
            continue;
        if (character < 0xC0 || character > 0xEF)
            return false;
        int more = character < 0xE0 ? 1 : 2;
        character &= more == 1 ? 0x1F : 0x0F;
        for (int i = 0; i < more; i++, at++) {
            if (at == end || (*at & 0xC0) != 0x80)
                return false;
            character = character << 6 | (*at & 0x3F);
        }
        bool shortest = more == 1 ? character == 0 || character >= 0x80 : character >= 0x800;
        if (!shortest && version > JAVA_VERSION(3))
            return false;
    }
    return true;
}

// The rule before version 49. Every character outside ASCII counts as a letter.
static bool is_identifier(Utf8 name, NameKind kind)
{
    for (size_t i = 0; i < name.length; i++) {
        uint8_t byte = (uint8_t)name.bytes[i];
        bool letter =
            ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' || byte == '$' || byte >= 0x80;
        bool digit = byte >= '0' && byte <= '9' && i > 0;
        bool separator = byte == '/' && kind == CLASS_NAME && (i == 0 || name.bytes[i - 1] != '/');
        if (!letter && !digit && !separator)
            return false;
    }
    return name.length > 0;
}

// JVMS 4.2.1 and 4.2.2.
static bool is_name(Utf8 name, NameKind kind, int version)
{
    if (version < JAVA_VERSION(5))
        return is_identifier(name, kind);
    for (size_t i = 0; i < name.length; i++) {
        switch (name.bytes[i]) {
        case '.':
        case ';':
        case '[':
            return false;
        case '/':
            if (kind != CLASS_NAME || i == 0 || i + 1 == name.length || name.bytes[i + 1] == '/')
                return false;
            break;
        case '<':
        case '>':
            if (kind == METHOD_NAME)
                return false;
            break;
        default:
            break;
        }
    }
    return name.length > 0;
}

// JVMS 4.3.2: where the field type that starts at `at` ends, or NULL if there is none.
static const char *skip_field_type(const char *at, const char *end, int version)
{
    const char *start = at;
    while (at < end && *at == '[')
        at++;
    if (at == end || at - start > MAX_ARRAY_DIMENSIONS || *at == 'V')
        return NULL;
    if (*at != 'L')
        return descriptor_primitive_name(*at) != NULL ? at + 1 : NULL;
    at++;
    const char *semicolon = memchr(at, ';', (size_t)(end - at));
    if (semicolon == NULL || !is_name((Utf8){at, (size_t)(semicolon - at)}, CLASS_NAME, version))
        return NULL;
    return semicolon + 1;
}

bool is_field_descriptor(Utf8 text, int version)
{
    return text.length > 0 &&
           skip_field_type(text.bytes, text.bytes + text.length, version) == text.bytes + text.length;
}

bool is_method_descriptor(Utf8 text, int version)
{
    if (text.length < 3 || text.bytes[0] != '(')
        return false;
    const char *at = text.bytes + 1;
    const char *end = text.bytes + text.length;
    while (at != NULL && at < end && *at != ')')
        at = skip_field_type(at, end, version);
    if (at == NULL || at == end)
        return false;
    Utf8 result = {at + 1, (size_t)(end - at) - 1};
    return (result.length == 1 && *result.bytes == 'V') || is_field_descriptor(result, version);
}

bool is_class_name(Utf8 text, int version)
{
    if (text.length > 0 && text.bytes[0] == '[')
        return is_field_descriptor(text, version);
    return is_name(text, CLASS_NAME, version);
}

bool is_field_name(Utf8 text, int version)
{
    return is_name(text, FIELD_NAME, version);
}

bool is_method_name(Utf8 text, int version)
{
    return utf8_equals(text, "<init>") || utf8_equals(text, "<clinit>") ||
           is_name(text, METHOD_NAME, version);
}
