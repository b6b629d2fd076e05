// Reads the entries of the constant pool (JVMS 4.4) where they lie in the file.
#include "classfile/class_file.h"

#include "classfile/descriptor.h"
#include "util/basics.h"

#include <string.h>

// A memo with this bit is no symbol. The kind and the slots are above it.
enum { IS_EFFECT = 1 };

const char *pool_tag_name(ConstantTag tag)
{
    static const char *const names[CONSTANT_TAG_LIMIT] = {
#define X(name, tag, size, version) [tag] = #name,
        CONSTANT_KINDS(X)
#undef X
    };
    return tag < CONSTANT_TAG_LIMIT ? names[tag] : NULL;
}

// What follows the tag.
static const uint8_t *contents(const ClassFile *file, uint32_t index)
{
    return file->bytes + file->pool_offsets[index] + 1;
}

static bool is_member(ConstantTag tag)
{
    return tag == CONSTANT_Fieldref || tag == CONSTANT_Methodref || tag == CONSTANT_InterfaceMethodref;
}

static bool is_dynamic(ConstantTag tag)
{
    return tag == CONSTANT_Dynamic || tag == CONSTANT_InvokeDynamic;
}

uint16_t pool_operand(const ClassFile *file, uint32_t index, int position)
{
    ConstantTag tag = pool_tag(file, index);
    if (tag < CONSTANT_Class)
        return 0;
    const uint8_t *entry = contents(file, index);
    if (tag == CONSTANT_MethodHandle)
        return position == 0 ? *entry : read_u2(entry + 1);
    if (position == 0)
        return read_u2(entry);
    return is_member(tag) || is_dynamic(tag) || tag == CONSTANT_NameAndType ? read_u2(entry + 2) : 0;
}

Utf8 pool_utf8_bytes(const ClassFile *file, uint32_t index)
{
    if (pool_tag(file, index) != CONSTANT_Utf8)
        return (Utf8){0};
    const uint8_t *entry = contents(file, index);
    return (Utf8){(const char *)entry + 2, read_u2(entry)};
}

Symbol pool_utf8(const ClassFile *file, uint32_t index)
{
    if (index >= file->pool_count)
        return NULL;
    uint32_t memo = __atomic_load_n(&file->pool_memos[index], __ATOMIC_ACQUIRE);
    if (LIKELY(memo != 0))
        return memo & IS_EFFECT ? NULL : widen(memo);
    Utf8 text = pool_utf8_bytes(file, index);
    if (text.bytes == NULL)
        return NULL;
    // Threads that race here store the same symbol.
    Symbol symbol = symbol_in(file->symbol_holder, text.bytes, text.length);
    __atomic_store_n(&file->pool_memos[index], narrow(symbol), __ATOMIC_RELEASE);
    return symbol;
}

Utf8 pool_string(const ClassFile *file, uint32_t index)
{
    if (pool_tag(file, index) != CONSTANT_String)
        return (Utf8){0};
    return pool_utf8_bytes(file, read_u2(contents(file, index)));
}

Symbol pool_class_name(const ClassFile *file, uint32_t index)
{
    ConstantTag tag = pool_tag(file, index);
    if (tag != CONSTANT_Class && tag != CONSTANT_Module && tag != CONSTANT_Package)
        return NULL;
    return pool_utf8(file, read_u2(contents(file, index)));
}

Symbol pool_method_type(const ClassFile *file, uint32_t index)
{
    return pool_tag(file, index) == CONSTANT_MethodType ? pool_utf8(file, read_u2(contents(file, index)))
                                                        : NULL;
}

uint64_t pool_number_bits(const ClassFile *file, uint32_t index)
{
    ConstantTag tag = pool_tag(file, index);
    if (tag == CONSTANT_Integer || tag == CONSTANT_Float)
        return read_u4(contents(file, index));
    return tag == CONSTANT_Long || tag == CONSTANT_Double ? read_u8(contents(file, index)) : 0;
}

int32_t pool_int(const ClassFile *file, uint32_t index)
{
    return (int32_t)pool_number_bits(file, index);
}

int64_t pool_long(const ClassFile *file, uint32_t index)
{
    return (int64_t)pool_number_bits(file, index);
}

float pool_float(const ClassFile *file, uint32_t index)
{
    int32_t bits = pool_int(file, index);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double pool_double(const ClassFile *file, uint32_t index)
{
    int64_t bits = pool_long(file, index);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

NameAndType pool_name_and_type(const ClassFile *file, uint32_t index)
{
    if (pool_tag(file, index) != CONSTANT_NameAndType)
        return (NameAndType){0};
    const uint8_t *entry = contents(file, index);
    return (NameAndType){pool_utf8(file, read_u2(entry)), pool_utf8(file, read_u2(entry + 2))};
}

MemberRef pool_member(const ClassFile *file, uint32_t index)
{
    if (!is_member(pool_tag(file, index)))
        return (MemberRef){0};
    const uint8_t *entry = contents(file, index);
    NameAndType member = pool_name_and_type(file, read_u2(entry + 2));
    return (MemberRef){read_u2(entry), pool_class_name(file, read_u2(entry)), member.name, member.descriptor};
}

MethodHandleRef pool_method_handle(const ClassFile *file, uint32_t index)
{
    if (pool_tag(file, index) != CONSTANT_MethodHandle)
        return (MethodHandleRef){0};
    return (MethodHandleRef){pool_operand(file, index, 0), pool_operand(file, index, 1)};
}

DynamicRef pool_dynamic(const ClassFile *file, uint32_t index)
{
    if (!is_dynamic(pool_tag(file, index)))
        return (DynamicRef){0};
    const uint8_t *entry = contents(file, index);
    NameAndType site = pool_name_and_type(file, read_u2(entry + 2));
    return (DynamicRef){read_u2(entry), site.name, site.descriptor};
}

Symbol pool_descriptor(const ClassFile *file, uint32_t index)
{
    ConstantTag tag = pool_tag(file, index);
    if (!is_member(tag) && !is_dynamic(tag))
        return NULL;
    uint16_t name_and_type = read_u2(contents(file, index) + 2);
    if (pool_tag(file, name_and_type) != CONSTANT_NameAndType)
        return NULL;
    return pool_utf8(file, read_u2(contents(file, name_and_type) + 2));
}

static uint32_t find_stack_effect(const ClassFile *file, uint32_t index)
{
    uint16_t name_and_type = read_u2(contents(file, index) + 2);
    const char *type = (const char *)contents(file, read_u2(contents(file, name_and_type) + 2)) + 2;
    uint32_t slots = *type == '(' ? 0 : kind_slots(*type);
    if (*type == '(') {
        for (type++; *type != ')'; type = descriptor_skip(type))
            slots += kind_slots(*type);
        type++;
    }
    // No stack is deep enough for more.
    return (slots < UINT16_MAX ? slots : UINT16_MAX) << 16 | (uint32_t)descriptor_kind(type) << 8 | IS_EFFECT;
}

StackEffect pool_stack_effect(const ClassFile *file, uint32_t index)
{
    uint32_t memo = __atomic_load_n(&file->pool_memos[index], __ATOMIC_RELAXED);
    if (memo == 0) {
        memo = find_stack_effect(file, index);
        __atomic_store_n(&file->pool_memos[index], memo, __ATOMIC_RELAXED);
    }
    return (StackEffect){(uint16_t)(memo >> 16), (char)(memo >> 8)};
}

char pool_loadable_kind(const ClassFile *file, uint32_t index)
{
    static const char kinds[CONSTANT_TAG_LIMIT] = {
        [CONSTANT_Integer] = 'I',      [CONSTANT_Float] = 'F',      [CONSTANT_Long] = 'J',
        [CONSTANT_Double] = 'D',       [CONSTANT_Class] = 'A',      [CONSTANT_String] = 'A',
        [CONSTANT_MethodHandle] = 'A', [CONSTANT_MethodType] = 'A',
    };
    ConstantTag tag = pool_tag(file, index);
    if (tag != CONSTANT_Dynamic)
        return kinds[tag];
    Symbol descriptor = pool_descriptor(file, index);
    return descriptor != NULL ? descriptor_kind(descriptor->text) : '\0';
}

BootstrapMethod class_file_bootstrap_method(const ClassFile *file, uint32_t bootstrap_index)
{
    if (bootstrap_index >= file->bootstrap_count)
        return (BootstrapMethod){0};
    const uint8_t *entry = file->bytes + file->bootstrap_offsets[bootstrap_index];
    return (BootstrapMethod){read_u2(entry), read_u2(entry + 2), entry + 4};
}

uint16_t bootstrap_argument(BootstrapMethod method, size_t position)
{
    return read_u2(method.arguments + 2 * position);
}
