#include "classfile/descriptor.h"

#include <string.h>

int descriptor_argument_count(Symbol method_descriptor)
{
    int count = 0;
    for (const char *type = method_descriptor->text + 1; *type != ')'; type = descriptor_skip(type))
        count++;
    return count;
}

int descriptor_argument_slots(Symbol method_descriptor)
{
    int slots = 0;
    for (const char *type = method_descriptor->text + 1; *type != ')'; type = descriptor_skip(type))
        slots += kind_slots(*type);
    return slots;
}

const char *descriptor_return_type(Symbol method_descriptor)
{
    // A class name may itself hold a parenthesis, so searching for one will not do.
    const char *type = method_descriptor->text + 1;
    while (*type != ')')
        type = descriptor_skip(type);
    return type + 1;
}

Symbol descriptor_class_name(Arena *arena, const char *type)
{
    size_t length = (size_t)(descriptor_skip(type) - type);
    return *type == 'L' ? symbol_in(arena, type + 1, length - 2) : symbol_in(arena, type, length);
}

const char *descriptor_primitive_name(char letter)
{
    static const char *const names['Z' + 1] = {
        ['B'] = "byte", ['C'] = "char",  ['D'] = "double", ['F'] = "float",   ['I'] = "int",
        ['J'] = "long", ['S'] = "short", ['V'] = "void",   ['Z'] = "boolean",
    };
    return letter >= 'A' && letter <= 'Z' ? names[(int)letter] : NULL;
}

static void format_binary_name(Buffer *out, const char *name, size_t length, NameStyle style)
{
    const char *last_slash = style == NAMES_SIMPLE ? memrchr(name, '/', length) : NULL;
    for (const char *at = last_slash != NULL ? last_slash + 1 : name; at < name + length; at++)
        buffer_append_byte(out, *at == '/' ? '.' : *at);
}

const char *descriptor_format_type(Buffer *out, const char *type, NameStyle style)
{
    size_t dimensions = strspn(type, "[");
    const char *element = type + dimensions;
    const char *end = descriptor_skip(element);
    if (*element == 'L')
        format_binary_name(out, element + 1, (size_t)(end - element) - 2, style);
    else
        buffer_append_text(out, descriptor_primitive_name(*element));
    while (dimensions-- > 0)
        buffer_append_text(out, "[]");
    return end;
}

void descriptor_format_class(Buffer *out, const char *class_name, NameStyle style)
{
    if (*class_name == '[')
        descriptor_format_type(out, class_name, style);
    else
        format_binary_name(out, class_name, strlen(class_name), style);
}

void descriptor_format_arguments(Buffer *out, Symbol method_descriptor, NameStyle style)
{
    buffer_append_byte(out, '(');
    for (const char *type = method_descriptor->text + 1; *type != ')';) {
        type = descriptor_format_type(out, type, style);
        if (*type != ')')
            buffer_append_text(out, ", ");
    }
    buffer_append_byte(out, ')');
}
