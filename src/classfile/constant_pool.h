// The entries of a class file's constant pool (JVMS 4.4). Any thread may call these, with any index: where
// the index does not name an entry of the right kind, the result is NULL or zero.
#pragma once

#include "util/symbol.h"

#include <stdbool.h>
#include <string.h>

typedef struct ClassFile ClassFile;

// The size is what follows the tag; a Utf8 entry's text comes after that.
#define CONSTANT_KINDS(X)                                                                                    \
    /* name, tag, size, first major version */                                                               \
    X(Utf8, 1, 2, 45)                                                                                        \
    X(Integer, 3, 4, 45)                                                                                     \
    X(Float, 4, 4, 45)                                                                                       \
    X(Long, 5, 8, 45)                                                                                        \
    X(Double, 6, 8, 45)                                                                                      \
    X(Class, 7, 2, 45)                                                                                       \
    X(String, 8, 2, 45)                                                                                      \
    X(Fieldref, 9, 4, 45)                                                                                    \
    X(Methodref, 10, 4, 45)                                                                                  \
    X(InterfaceMethodref, 11, 4, 45)                                                                         \
    X(NameAndType, 12, 4, 45)                                                                                \
    X(MethodHandle, 15, 3, 51)                                                                               \
    X(MethodType, 16, 2, 51)                                                                                 \
    X(Dynamic, 17, 4, 55)                                                                                    \
    X(InvokeDynamic, 18, 4, 51)                                                                              \
    X(Module, 19, 2, 53)                                                                                     \
    X(Package, 20, 2, 53)

typedef enum {
    CONSTANT_None = 0, // entry 0, the one after a long or double, or out of range
#define X(name, tag, size, version) CONSTANT_##name = (tag),
    CONSTANT_KINDS(X)
#undef X
        CONSTANT_TAG_LIMIT
} ConstantTag;

typedef enum {
    REF_getField = 1,
    REF_getStatic,
    REF_putField,
    REF_putStatic,
    REF_invokeVirtual,
    REF_invokeStatic,
    REF_invokeSpecial,
    REF_newInvokeSpecial,
    REF_invokeInterface,
} ReferenceKind;

typedef struct {
    const char *bytes; // modified UTF-8, with no zero at the end
    size_t length;
} Utf8;

static inline bool utf8_equals(Utf8 text, const char *other)
{
    return text.bytes != NULL && text.length == strlen(other) && memcmp(text.bytes, other, text.length) == 0;
}

typedef struct {
    Symbol name;
    Symbol descriptor;
} NameAndType;

typedef struct {
    uint16_t class_index;
    Symbol class_name;
    Symbol name;
    Symbol descriptor;
} MemberRef;

typedef struct {
    ReferenceKind kind;
    uint16_t member_index;
} MethodHandleRef;

typedef struct {
    uint16_t bootstrap_index; // for class_file_bootstrap_method
    Symbol name;
    Symbol descriptor;
} DynamicRef;

typedef struct {
    uint16_t method_handle_index;
    uint16_t argument_count;
    const uint8_t *arguments; // see bootstrap_argument
} BootstrapMethod;

// pool_tag is in class_file.h.
// "Methodref", as the specification spells it; NULL if it is no tag.
const char *pool_tag_name(ConstantTag tag);
// The first (0) or second (1) index that an entry holds. Of a MethodHandle: its kind, then its member.
uint16_t pool_operand(const ClassFile *file, uint32_t index, int position);

// Interns the text on first use.
Symbol pool_utf8(const ClassFile *file, uint32_t index);
// The same text where it lies in the file, not interned.
Utf8 pool_utf8_bytes(const ClassFile *file, uint32_t index);
// The text of a String entry.
Utf8 pool_string(const ClassFile *file, uint32_t index);
// "java/lang/String" or "[I". Also gives the name in a Module or Package entry.
Symbol pool_class_name(const ClassFile *file, uint32_t index);
// The descriptor in a MethodType entry.
Symbol pool_method_type(const ClassFile *file, uint32_t index);

int32_t pool_int(const ClassFile *file, uint32_t index);
int64_t pool_long(const ClassFile *file, uint32_t index);
float pool_float(const ClassFile *file, uint32_t index);
double pool_double(const ClassFile *file, uint32_t index);
// The bits of any of those four.
uint64_t pool_number_bits(const ClassFile *file, uint32_t index);

NameAndType pool_name_and_type(const ClassFile *file, uint32_t index);
// Of a Fieldref, Methodref or InterfaceMethodref.
MemberRef pool_member(const ClassFile *file, uint32_t index);
MethodHandleRef pool_method_handle(const ClassFile *file, uint32_t index);
// Of a Dynamic or InvokeDynamic.
DynamicRef pool_dynamic(const ClassFile *file, uint32_t index);
// Only the descriptor of a member or a dynamic entry: all that an instruction's stack effect depends on.
Symbol pool_descriptor(const ClassFile *file, uint32_t index);
// The same without interning anything, in a class that has passed the format checks.
typedef struct {
    uint16_t slots; // of a method's arguments, or of a field's value
    char kind;      // of the result or the value
} StackEffect;

StackEffect pool_stack_effect(const ClassFile *file, uint32_t index);
// What ldc pushes for this entry: 'I', 'J', 'F', 'D' or 'A'; 0 if it is not loadable.
char pool_loadable_kind(const ClassFile *file, uint32_t index);

BootstrapMethod class_file_bootstrap_method(const ClassFile *file, uint32_t bootstrap_index);
// The pool index of a static argument.
uint16_t bootstrap_argument(BootstrapMethod method, size_t position);
