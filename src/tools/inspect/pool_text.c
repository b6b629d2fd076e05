#include "tools/inspect/pool_text.h"

#include "tools/inspect/hex/grammar.h"
#include "tools/inspect/java_text.h"
#include "util/terminal.h"
#include "util/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#define UNKNOWN "???"

static bool is_control(uint32_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0);
}

// A backslash goes before each character that is in `special`.
static void append_escaped(Buffer *out, Utf8 text, const char *special)
{
    if (text.bytes == NULL) {
        buffer_append_text(out, UNKNOWN);
        return;
    }
    for (const char *next = text.bytes, *end = next + text.length; next < end;) {
        const char *start = next;
        while (next<end && * next> '\'' && *next < 0x7f && *next != '\\')
            next++;
        buffer_append(out, start, (size_t)(next - start));
        if (next == end)
            break;
        start = next;
        uint32_t character = utf8_next(&next, end);
        if (is_control(character)) {
            terminal_append_escaped(out, start, (size_t)(next - start));
            continue;
        }
        if (character < 0x80 && strchr(special, (int)character) != NULL)
            buffer_append_byte(out, '\\');
        utf8_append_character(out, character);
    }
}

void pool_text_append_plain(Buffer *out, Utf8 text)
{
    append_escaped(out, text, "");
}

// Close to Character.isJavaIdentifierStart and isJavaIdentifierPart: letters and currency signs, and after
// the first also digits and marks.
static bool is_identifier_character(uint32_t character, bool is_first)
{
    static locale_t unicode;
    if (character < 0x80)
        return isalpha((int)character) || character == '_' || character == '$' ||
               (!is_first && isdigit((int)character));
    if (unicode == NULL)
        unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(unicode);
    bool is_mark = wcwidth((wchar_t)character) == 0;
    bool is_letter = iswalpha(character);
    uselocale(before);
    return is_mark ? !is_first
                   : is_letter || (character >= 0xa2 && character <= 0xa5) ||
                         (character >= 0x20a0 && character < 0x20c0);
}

// A name that is not identifiers with slashes between them goes in quotes.
static void append_name(Buffer *out, Utf8 name)
{
    bool is_plain = name.length > 0 || name.bytes == NULL;
    bool is_first = true;
    for (const char *next = name.bytes; is_plain && next != NULL && next < name.bytes + name.length;) {
        uint32_t character =
            *next > 0 && *next < 0x7f ? (uint32_t)*next++ : utf8_next(&next, name.bytes + name.length);
        is_plain = (character == '/' && !is_first) || is_identifier_character(character, is_first);
        is_first = character == '/';
    }
    buffer_append_text(out, is_plain ? "" : "\"");
    append_escaped(out, name, "\\\"");
    buffer_append_text(out, is_plain ? "" : "\"");
}

// Following only entries of the right kinds, no cycle can be met.
static void append_if(Buffer *out, const ClassFile *file, uint32_t index, ConstantTag first, ConstantTag last)
{
    ConstantTag tag = pool_tag(file, index);
    pool_text_append(out, file, tag >= first && tag <= last ? index : 0);
}

void pool_text_append(Buffer *out, const ClassFile *file, uint32_t index)
{
    uint16_t first = pool_operand(file, index, 0);
    uint16_t second = pool_operand(file, index, 1);
    switch (pool_tag(file, index)) {
    case CONSTANT_Utf8:
        append_escaped(out, pool_utf8_bytes(file, index), "\\\"'");
        break;
    case CONSTANT_Integer:
        buffer_format(out, "%" PRId32, pool_int(file, index));
        break;
    case CONSTANT_Long:
        buffer_format(out, "%" PRId64 "l", pool_long(file, index));
        break;
    case CONSTANT_Float:
        java_text_float(out, pool_float(file, index));
        buffer_append_byte(out, 'f');
        break;
    case CONSTANT_Double:
        java_text_double(out, pool_double(file, index));
        buffer_append_byte(out, 'd');
        break;
    case CONSTANT_String:
        append_if(out, file, first, CONSTANT_Utf8, CONSTANT_Utf8);
        break;
    case CONSTANT_Class:
    case CONSTANT_Module:
    case CONSTANT_Package:
        append_name(out, pool_utf8_bytes(file, first));
        break;
    case CONSTANT_Fieldref:
    case CONSTANT_Methodref:
    case CONSTANT_InterfaceMethodref:
        append_if(out, file, first, CONSTANT_Class, CONSTANT_Class);
        buffer_append_byte(out, '.');
        append_if(out, file, second, CONSTANT_NameAndType, CONSTANT_NameAndType);
        break;
    case CONSTANT_NameAndType:
        append_name(out, pool_utf8_bytes(file, first));
        buffer_append_byte(out, ':');
        pool_text_append_plain(out, pool_utf8_bytes(file, second));
        break;
    case CONSTANT_MethodHandle:
        buffer_format(out, "%s ", grammar_reference_kind_name(first));
        append_if(out, file, second, CONSTANT_Fieldref, CONSTANT_InterfaceMethodref);
        break;
    case CONSTANT_MethodType:
        pool_text_append_plain(out, pool_utf8_bytes(file, first));
        break;
    case CONSTANT_Dynamic:
    case CONSTANT_InvokeDynamic:
        buffer_format(out, "#%d:", first);
        append_if(out, file, second, CONSTANT_NameAndType, CONSTANT_NameAndType);
        break;
    default:
        buffer_append_text(out, UNKNOWN);
    }
}

void pool_text_append_typed(Buffer *out, const ClassFile *file, uint32_t index)
{
    static const char *const words[CONSTANT_TAG_LIMIT] = {
        [CONSTANT_Integer] = "int",      [CONSTANT_Float] = "float",
        [CONSTANT_Long] = "long",        [CONSTANT_Double] = "double",
        [CONSTANT_Class] = "class",      [CONSTANT_Fieldref] = "Field",
        [CONSTANT_Methodref] = "Method", [CONSTANT_InterfaceMethodref] = "InterfaceMethod"};
    ConstantTag tag = pool_tag(file, index);
    if (tag == CONSTANT_None) {
        buffer_format(out, "#%" PRIu32, index);
        return;
    }
    buffer_append_text(out, words[tag] != NULL ? words[tag] : pool_tag_name(tag));
    buffer_append_byte(out, ' ');
    bool is_own_member = tag >= CONSTANT_Fieldref && tag <= CONSTANT_InterfaceMethodref &&
                         pool_operand(file, index, 0) == file->this_class;
    pool_text_append(out, file, is_own_member ? pool_operand(file, index, 1) : index);
}
