// A class file (JVMS 4), read-only. It points into the bytes it was parsed from, which the caller keeps for
// as long as the arena, and holds no pointer into malloc memory. Offsets count from the start of the file.
#pragma once

#include "classfile/attribute.h"
#include "classfile/bytes.h"
#include "classfile/constant_pool.h"
#include "util/address_space.h"
#include "util/arena.h"
#include "util/symbol.h"

enum {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SUPER = 0x0020,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_VOLATILE = 0x0040,
    ACC_BRIDGE = 0x0040,
    ACC_TRANSIENT = 0x0080,
    ACC_VARARGS = 0x0080,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_STRICT = 0x0800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
    ACC_MODULE = 0x8000,
};

// The major version of the class files of a release: JAVA_VERSION(8) is 52.
#define JAVA_VERSION(release) ((release) + 44)

typedef struct {
    uint16_t start_pc;
    uint16_t end_pc; // exclusive
    uint16_t handler_pc;
    uint16_t catch_type; // a Class entry, or 0 for anything
} ExceptionHandler;

typedef struct {
    const uint8_t *bytes; // the instructions
    uint32_t length;
    uint16_t max_stack;
    uint16_t max_locals;
    Attributes attributes;
    uint16_t handler_count; // see code_handler
} CodeAttribute;

// Fields and methods have one form in the file.
typedef struct {
    Symbol name; // NULL, like the descriptor, only in a damaged file whose index names no Utf8 entry
    Symbol descriptor;
    const CodeAttribute *code; // NULL for fields, and for abstract and native methods
    Attributes attributes;
    uint32_t offset;
    uint16_t flags;
} MemberInfo;
typedef MemberInfo FieldInfo;
typedef MemberInfo MethodInfo;

struct ClassFile {
    const uint8_t *bytes;
    uint32_t length;
    uint16_t minor_version;
    uint16_t major_version;

    uint16_t pool_count;    // entries are 1 .. pool_count - 1
    uint32_t *pool_offsets; // of each entry's tag; 0 for entry 0 and the one after a long or double
    uint32_t *pool_memos;   // 0, or a Utf8 entry's symbol, or a member's stack effect
    Arena *symbol_holder;   // what those symbols last as long as

    uint32_t flags_offset; // where the pool ends
    uint16_t flags;
    uint16_t this_class;
    uint16_t super_class;
    uint16_t interface_count; // see class_file_interface
    Symbol name;
    Symbol super_name; // NULL for java/lang/Object and modules

    uint32_t fields_offset; // of fields_count
    uint32_t methods_offset;
    uint16_t field_count;
    uint16_t method_count;
    FieldInfo *fields;
    MethodInfo *methods;
    Attributes attributes;

    uint16_t bootstrap_count;
    uint32_t *bootstrap_offsets;

    uint64_t digest_memo[2]; // zeros, or a hash of the bytes that the snapshot part has worked out
};

typedef struct {
    const char *class_name; // the error to throw, such as "java/lang/ClassFormatError"; NULL if all is well
    uint32_t offset;        // where the fault is
    char message[512];      // as java words it
} ClassFileError;

typedef struct {
    const char *name;        // the class that was asked for, which the file must define; NULL for any
    const char *label;       // what messages call the file if `name` is NULL; may be NULL too
    uint16_t newest_version; // the newest major version to accept
    bool preview;            // whether --enable-preview was given
    bool trusted;            // the JDK's own classes skip the format checks
    bool well_formed;        // so do bytes that are known to have passed them
} ClassFileOptions;

// For running: parses, then applies the format checks of JVMS 4.8. Returns NULL and fills `error` if they
// fail. Flags come out as the VM must see them: unassigned bits are cleared, old interfaces are abstract, and
// <clinit> is static.
ClassFile *class_file_load(Arena *arena, const uint8_t *bytes, size_t length, const ClassFileOptions *options,
                           ClassFileError *error);

// For showing: finds the parts of a file of any version, and checks only that they lie within it. Never
// returns NULL. After a fault, `error->class_name` is set, the counts tell how many parts were read whole,
// and the offsets of the parts that were not reached are 0. Every accessor is safe on the result.
ClassFile *class_file_parse(Arena *arena, const uint8_t *bytes, size_t length, ClassFileError *error);

static inline ConstantTag pool_tag(const ClassFile *file, uint32_t index)
{
    if (index >= file->pool_count || file->pool_offsets[index] == 0)
        return CONSTANT_None;
    return file->bytes[file->pool_offsets[index]];
}

// The Class entry that names a direct superinterface.
static inline uint16_t class_file_interface(const ClassFile *file, size_t position)
{
    return read_u2(file->bytes + file->flags_offset + 8 + 2 * position);
}

static inline ExceptionHandler code_handler(const CodeAttribute *code, size_t position)
{
    const uint8_t *entry = code->bytes + code->length + 2 + 8 * position;
    return (ExceptionHandler){read_u2(entry), read_u2(entry + 2), read_u2(entry + 4), read_u2(entry + 6)};
}

// The source line of the instruction at `pc`, or -1.
int code_line_number(const ClassFile *file, const CodeAttribute *code, uint32_t pc);

typedef struct {
    Symbol name; // NULL if the class does not say
    Symbol descriptor;
} LocalVariable;

// The variable that lives in `slot` at `pc`. Its range starts after the store that first sets it.
LocalVariable code_local_variable(const ClassFile *file, const CodeAttribute *code, uint32_t slot,
                                  uint32_t pc);

// NULL if the class does not say.
Symbol class_file_source_name(const ClassFile *file);
