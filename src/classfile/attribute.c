// Finding attributes, and reading those that map code back to its source.
#include "classfile/class_file.h"

#include <string.h>

static const struct {
    const char *name;
    const char *places;
    uint8_t name_length;
    uint8_t first_version;
} kinds[ATTRIBUTE_KIND_COUNT] = {{"", "", 0, 0},
#define X(name, places, version) {#name, places, sizeof #name - 1, version},
                                 ATTRIBUTE_KINDS(X)
#undef X
};

static bool is_name_of(Utf8 name, AttributeKind kind)
{
    return name.length == kinds[kind].name_length && memcmp(name.bytes, kinds[kind].name, name.length) == 0;
}

bool attribute_next(const ClassFile *file, Attributes *rest, Attribute *attribute)
{
    if (rest->count == 0)
        return false;
    const uint8_t *start = file->bytes + rest->offset;
    *attribute = (Attribute){start + 6, read_u4(start + 2), read_u2(start)};
    rest->offset += 6 + attribute->length;
    rest->count--;
    return true;
}

// Takes attributes off `rest` up to and including the next of this kind.
static bool next_of_kind(const ClassFile *file, Attributes *rest, AttributeKind kind, Attribute *attribute)
{
    while (attribute_next(file, rest, attribute)) {
        if (is_name_of(pool_utf8_bytes(file, attribute->name_index), kind))
            return true;
    }
    return false;
}

Attribute attribute_find(const ClassFile *file, Attributes attributes, AttributeKind kind)
{
    Attribute attribute;
    if (file->major_version >= kinds[kind].first_version && next_of_kind(file, &attributes, kind, &attribute))
        return attribute;
    return (Attribute){0};
}

AttributeKind attribute_kind(const ClassFile *file, Attribute attribute)
{
    Utf8 name = pool_utf8_bytes(file, attribute.name_index);
    for (AttributeKind kind = ATTRIBUTE_Unknown + 1; kind < ATTRIBUTE_KIND_COUNT; kind++) {
        if (is_name_of(name, kind))
            return kind;
    }
    return ATTRIBUTE_Unknown;
}

const char *attribute_kind_name(AttributeKind kind)
{
    return kinds[kind].name;
}

bool attribute_applies(const ClassFile *file, AttributeKind kind, char place)
{
    return file->major_version >= kinds[kind].first_version && strchr(kinds[kind].places, place) != NULL;
}

uint16_t attribute_index(const ClassFile *file, Attributes attributes, AttributeKind kind)
{
    Attribute attribute = attribute_find(file, attributes, kind);
    return attribute.length >= 2 ? read_u2(attribute.bytes) : 0;
}

Symbol class_file_source_name(const ClassFile *file)
{
    return pool_utf8(file, attribute_index(file, file->attributes, ATTRIBUTE_SourceFile));
}

// JVMS 4.7.12: there may be several tables, with their entries in any order.
int code_line_number(const ClassFile *file, const CodeAttribute *code, uint32_t pc)
{
    int line = -1;
    uint32_t best_start = 0;
    Attribute table;
    for (Attributes rest = code->attributes; next_of_kind(file, &rest, ATTRIBUTE_LineNumberTable, &table);) {
        for (uint32_t at = 2; at + 4 <= table.length; at += 4) {
            uint32_t start = read_u2(table.bytes + at);
            if (start == pc)
                return read_u2(table.bytes + at + 2);
            if (start < pc && start >= best_start) {
                best_start = start;
                line = read_u2(table.bytes + at + 2);
            }
        }
    }
    return line;
}

LocalVariable code_local_variable(const ClassFile *file, const CodeAttribute *code, uint32_t slot,
                                  uint32_t pc)
{
    Attribute table;
    for (Attributes rest = code->attributes;
         next_of_kind(file, &rest, ATTRIBUTE_LocalVariableTable, &table);) {
        for (uint32_t at = 2; at + 10 <= table.length; at += 10) {
            const uint8_t *entry = table.bytes + at;
            if (read_u2(entry + 8) == slot && pc - read_u2(entry) < read_u2(entry + 2))
                return (LocalVariable){pool_utf8(file, read_u2(entry + 4)),
                                       pool_utf8(file, read_u2(entry + 6))};
        }
    }
    return (LocalVariable){0};
}

Nesting nesting_at(Attribute inner_classes, size_t position)
{
    enum { COUNT_SIZE = 2, ENTRY_SIZE = 8 };
    if (COUNT_SIZE + ENTRY_SIZE * (position + 1) > inner_classes.length)
        return (Nesting){0};
    const uint8_t *entry = inner_classes.bytes + COUNT_SIZE + ENTRY_SIZE * position;
    return (Nesting){read_u2(entry), read_u2(entry + 2), read_u2(entry + 4), read_u2(entry + 6)};
}

Nesting nesting_find(const ClassFile *file, Symbol name)
{
    Attribute list = attribute_find(file, file->attributes, ATTRIBUTE_InnerClasses);
    Nesting nesting;
    for (size_t i = 0; (nesting = nesting_at(list, i)).inner != 0; i++) {
        // The lengths are compared first, because asking for a name makes a symbol of it.
        if (pool_utf8_bytes(file, pool_operand(file, nesting.inner, 0)).length == name->length &&
            pool_class_name(file, nesting.inner) == name)
            break;
    }
    return nesting;
}
