// Finds the parts of a class file (JVMS 4.1), checking only that each lies within the bytes.
#include "classfile/class_file.h"

#include "util/basics.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    ClassFile *file;
    Arena *arena;
    ClassFileError *error;
    uint32_t offset;
    uint16_t code_name_index; // the entry last seen to spell "Code"
} Parser;

__attribute__((format(printf, 3, 4))) static bool fail(Parser *parser, uint32_t offset, const char *format,
                                                       ...)
{
    ClassFileError *error = parser->error;
    error->class_name = "java/lang/ClassFormatError";
    error->offset = offset;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

static inline bool need(Parser *parser, uint64_t size)
{
    return LIKELY(size <= parser->file->length - parser->offset) ||
           fail(parser, parser->offset, "Truncated class file");
}

static inline uint16_t take_u2(Parser *parser)
{
    parser->offset += 2;
    return read_u2(parser->file->bytes + parser->offset - 2);
}

static bool parse_version(Parser *parser)
{
    if (!need(parser, 8))
        return false;
    uint32_t magic = read_u4(parser->file->bytes);
    if (magic != 0xCAFEBABE)
        return fail(parser, 0, "Incompatible magic value %u in class file", magic);
    parser->offset = 4;
    parser->file->minor_version = take_u2(parser);
    parser->file->major_version = take_u2(parser);
    return true;
}

static bool parse_pool(Parser *parser)
{
    static const uint8_t entry_sizes[UINT8_MAX + 1] = {
#define X(name, tag, size, version) [tag] = 1 + (size),
        CONSTANT_KINDS(X)
#undef X
    };
    ClassFile *file = parser->file;
    if (!need(parser, 2))
        return false;
    uint32_t count = take_u2(parser);
    if (count == 0)
        return fail(parser, parser->offset - 2, "Illegal constant pool size 0 in class file");
    file->pool_offsets = ARENA_NEW(parser->arena, uint32_t, 2 * (size_t)count);
    file->pool_memos = file->pool_offsets + count;
    file->pool_count = 1;

    for (uint32_t index = 1; index < count; file->pool_count = (uint16_t)index) {
        if (!need(parser, 3))
            return false;
        const uint8_t *entry = file->bytes + parser->offset;
        uint32_t size = entry_sizes[*entry] + (*entry == CONSTANT_Utf8 ? read_u2(entry + 1) : 0);
        uint32_t width = *entry == CONSTANT_Long || *entry == CONSTANT_Double ? 2 : 1;
        if (size == 0)
            return fail(parser, parser->offset, "Unknown constant tag %u in class file", *entry);
        if (index + width > count)
            return fail(parser, parser->offset, "Invalid constant pool entry %u in class file", index);
        if (!need(parser, size))
            return false;
        file->pool_offsets[index] = parser->offset;
        parser->offset += size;
        index += width;
    }
    return true;
}

static bool parse_names(Parser *parser)
{
    ClassFile *file = parser->file;
    if (!need(parser, 8))
        return false;
    file->flags_offset = parser->offset;
    file->flags = take_u2(parser);
    file->this_class = take_u2(parser);
    file->super_class = take_u2(parser);
    file->name = pool_class_name(file, file->this_class);
    file->super_name = pool_class_name(file, file->super_class);
    for (uint16_t count = take_u2(parser); file->interface_count < count; file->interface_count++) {
        if (!need(parser, 2))
            return false;
        parser->offset += 2;
    }
    return true;
}

// Counts in `attributes` those that are whole.
static bool parse_attributes(Parser *parser, Attributes *attributes)
{
    if (!need(parser, 2))
        return false;
    uint16_t count = take_u2(parser);
    for (attributes->offset = parser->offset; attributes->count < count; attributes->count++) {
        if (!need(parser, 6))
            return false;
        uint64_t size = 6 + (uint64_t)read_u4(parser->file->bytes + parser->offset + 2);
        if (!need(parser, size))
            return false;
        parser->offset += (uint32_t)size;
    }
    return true;
}

static bool parse_code_contents(Parser *parser, CodeAttribute *code)
{
    if (!need(parser, 8))
        return false;
    code->max_stack = take_u2(parser);
    code->max_locals = take_u2(parser);
    code->length = read_u4(parser->file->bytes + parser->offset);
    parser->offset += 4;
    code->bytes = parser->file->bytes + parser->offset;
    if (!need(parser, (uint64_t)code->length + 2))
        return false;
    parser->offset += code->length;
    code->handler_count = take_u2(parser);
    if (!need(parser, 8 * (uint64_t)code->handler_count))
        return false;
    parser->offset += 8 * code->handler_count;
    return parse_attributes(parser, &code->attributes);
}

static bool parse_code(Parser *parser, MethodInfo *method)
{
    Attribute attribute;
    for (Attributes rest = method->attributes; attribute_next(parser->file, &rest, &attribute);) {
        bool known = attribute.name_index == parser->code_name_index && attribute.name_index != 0;
        if (!known && attribute_kind(parser->file, attribute) != ATTRIBUTE_Code)
            continue;
        parser->code_name_index = attribute.name_index;
        Parser inside = *parser;
        inside.offset = rest.offset - attribute.length;
        CodeAttribute *code = ARENA_NEW(parser->arena, CodeAttribute, 1);
        if (!parse_code_contents(&inside, code))
            return false;
        if (inside.offset != rest.offset)
            return fail(parser, rest.offset - attribute.length - 4,
                        "Code segment has wrong length in class file");
        method->code = code;
        break;
    }
    return true;
}

static bool parse_members(Parser *parser, bool methods)
{
    ClassFile *file = parser->file;
    if (!need(parser, 2))
        return false;
    *(methods ? &file->methods_offset : &file->fields_offset) = parser->offset;
    uint16_t count = take_u2(parser);
    MemberInfo *member = ARENA_NEW(parser->arena, MemberInfo, count);
    *(methods ? &file->methods : &file->fields) = member;
    for (uint16_t *done = methods ? &file->method_count : &file->field_count; *done < count;
         ++*done, member++) {
        if (!need(parser, 6))
            return false;
        member->offset = parser->offset;
        member->flags = take_u2(parser);
        member->name = pool_utf8(file, take_u2(parser));
        member->descriptor = pool_utf8(file, take_u2(parser));
        if (!parse_attributes(parser, &member->attributes) || (methods && !parse_code(parser, member)))
            return false;
    }
    return true;
}

// Indexes the bootstrap methods that are whole. Whether that is all of them is for the format checks to say.
static void index_bootstrap_methods(Parser *parser)
{
    ClassFile *file = parser->file;
    Attribute attribute = attribute_find(file, file->attributes, ATTRIBUTE_BootstrapMethods);
    if (attribute.length < 2)
        return;
    uint16_t count = read_u2(attribute.bytes);
    file->bootstrap_offsets = ARENA_NEW(parser->arena, uint32_t, count);
    for (uint32_t at = 2; file->bootstrap_count < count && attribute.length - at >= 4;) {
        uint32_t size = 4 + 2 * read_u2(attribute.bytes + at + 2);
        if (attribute.length - at < size)
            return;
        file->bootstrap_offsets[file->bootstrap_count++] = (uint32_t)(attribute.bytes - file->bytes) + at;
        at += size;
    }
}

ClassFile *class_file_parse(Arena *arena, const uint8_t *bytes, size_t length, ClassFileError *error)
{
    ClassFile *file = ARENA_NEW(arena, ClassFile, 1);
    file->symbol_holder = arena->is_mortal ? arena : &permanent_arena;
    file->bytes = bytes;
    file->length = length < INT32_MAX ? (uint32_t)length : INT32_MAX;
    error->class_name = NULL;
    Parser parser = {.file = file, .arena = arena, .error = error};
    bool whole = parse_version(&parser) && parse_pool(&parser) && parse_names(&parser) &&
                 parse_members(&parser, false) && parse_members(&parser, true) &&
                 parse_attributes(&parser, &file->attributes);
    index_bootstrap_methods(&parser);
    if (whole && parser.offset != length)
        fail(&parser, parser.offset, "Extra bytes at the end of class file");
    return file;
}
