// Hashes a method together with the helpers that it calls, and theirs. The walk stops at the public API of
// other classes, whose behaviour is specified, and at the borders of the method's package.
#include "native/fingerprint.h"

#include "classfile/bytecode.h"
#include "loader/loader.h"
#include "runtime/describe.h"
#include "runtime/jdk/methods.h"
#include "util/c_string.h"
#include "util/hash.h"
#include "util/list.h"

typedef struct {
    const ClassFile *file;
    const MethodInfo *method;
} Member;

typedef struct {
    Arena *arena;
    Table files;          // by name, so that each class is read once
    LIST(Member) members; // the replaced method, and then its helpers in the order in which they were met
    uint64_t hash;
} Walk;

static const ClassFile *file_named(Walk *walk, Symbol name)
{
    const ClassFile *file = table_get(&walk->files, name);
    if (file == NULL && (file = loader_peek_bootstrap_file(walk->arena, name)) != NULL)
        table_put(&walk->files, walk->arena, name, (void *)file);
    return file;
}

static const MethodInfo *declared_method(const ClassFile *file, Symbol name, Symbol descriptor)
{
    for (size_t i = 0; file != NULL && i < file->method_count; i++) {
        if (file->methods[i].name == name && file->methods[i].descriptor == descriptor)
            return &file->methods[i];
    }
    return NULL;
}

// False if the method is there already, or has no bytecode.
static bool add_member(Walk *walk, const ClassFile *file, const MethodInfo *method)
{
    if (method == NULL || method->code == NULL)
        return false;
    for (size_t i = 0; i < walk->members.count; i++) {
        if (walk->members.items[i].method == method)
            return false;
    }
    LIST_ADD_IN(walk->arena, walk->members) = (Member){file, method};
    return true;
}

// A virtual call to a nested class may end in any class of its nest, as it does among the nodes of a Pattern.
static void add_overriders(Walk *walk, const ClassFile *file, const MethodInfo *method)
{
    Symbol host_name = pool_class_name(file, attribute_index(file, file->attributes, ATTRIBUTE_NestHost));
    const ClassFile *host = host_name != NULL ? file_named(walk, host_name) : NULL;
    if (host == NULL || (file->flags & ACC_FINAL) || (method->flags & (ACC_FINAL | ACC_PRIVATE)))
        return;
    Attribute nest = attribute_find(host, host->attributes, ATTRIBUTE_NestMembers);
    for (uint32_t at = 2; at < nest.length; at += 2) {
        const ClassFile *mate = file_named(walk, pool_class_name(host, read_u2(nest.bytes + at)));
        add_member(walk, mate, declared_method(mate, method->name, method->descriptor));
    }
}

// Errors are always left to the bytecode, so it does not matter how exceptions are made.
static bool may_hold_helpers(const Walk *walk, Symbol class_name)
{
    const char *own = walk->members.items[0].file->name->text;
    size_t package_length = (size_t)(strrchr(own, '/') + 1 - own);
    bool shares_package = strncmp(own, class_name->text, package_length) == 0 &&
                          strchr(class_name->text + package_length, '/') == NULL;
    return (shares_package || text_starts_with(class_name->text, JDK_HELPER_PACKAGE)) &&
           !text_ends_with(class_name->text, "Exception") && !text_ends_with(class_name->text, "Error");
}

static bool is_public_api(const ClassFile *file, const MethodInfo *method)
{
    return text_starts_with(file->name->text, "java/") && (file->flags & ACC_PUBLIC) &&
           (method->flags & (ACC_PUBLIC | ACC_PROTECTED));
}

static void follow_call(Walk *walk, Opcode opcode, MemberRef callee)
{
    const ClassFile *file = NULL;
    const MethodInfo *method = NULL;
    for (Symbol name = callee.class_name; method == NULL; name = file->super_name) {
        if (name == NULL || !may_hold_helpers(walk, name) || (file = file_named(walk, name)) == NULL)
            return;
        method = declared_method(file, callee.name, callee.descriptor);
    }
    bool is_helper = file == walk->members.items[0].file || !is_public_api(file, method);
    if (is_helper && add_member(walk, file, method) && opcode == BC_invokevirtual)
        add_overriders(walk, file, method);
}

static void mix(Walk *walk, uint64_t word)
{
    walk->hash = hash_mix(walk->hash + 1, word);
}

static void mix_bytes(Walk *walk, const void *bytes, size_t length)
{
    mix(walk, hash_bytes(bytes, length));
}

// A pool index changes with any other method of the class, so what the entry says counts in its place.
static void mix_constant(Walk *walk, const ClassFile *file, uint16_t index)
{
    ConstantTag tag = pool_tag(file, index);
    mix(walk, tag);
    switch (tag) {
    case CONSTANT_Utf8: {
        Utf8 text = pool_utf8_bytes(file, index);
        mix_bytes(walk, text.bytes, text.length);
        break;
    }
    case CONSTANT_Class:
    case CONSTANT_String:
        mix_constant(walk, file, pool_operand(file, index, 0));
        break;
    case CONSTANT_Fieldref:
    case CONSTANT_Methodref:
    case CONSTANT_InterfaceMethodref:
    case CONSTANT_NameAndType:
        mix_constant(walk, file, pool_operand(file, index, 0));
        mix_constant(walk, file, pool_operand(file, index, 1));
        break;
    case CONSTANT_InvokeDynamic:
        mix_constant(walk, file, pool_operand(file, index, 1));
        break;
    default:
        mix(walk, pool_number_bits(file, index));
    }
}

static void mix_member(Walk *walk, Member member)
{
    const CodeAttribute *code = member.method->code;
    mix_bytes(walk, member.file->name->text, member.file->name->length);
    mix_bytes(walk, member.method->name->text, member.method->name->length);
    mix_bytes(walk, member.method->descriptor->text, member.method->descriptor->length);
    mix(walk, member.method->flags & (ACC_STATIC | ACC_SYNCHRONIZED));
    for (uint32_t pc = 0; pc < code->length;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        OperandFormat format = opcode_forms[instruction.opcode].operands;
        if (format >= OPERANDS_POOL_BYTE && format <= OPERANDS_DIMENSIONS) {
            mix(walk, instruction.opcode);
            mix_constant(walk, member.file, instruction.index);
        } else {
            mix_bytes(walk, code->bytes + pc, instruction.length);
        }
        if (bytecode_is_invoke(instruction.opcode) && instruction.opcode != BC_invokedynamic)
            follow_call(walk, instruction.opcode, pool_member(member.file, instruction.index));
        pc += instruction.length;
    }
    for (size_t i = 0; i < code->handler_count; i++) {
        ExceptionHandler handler = code_handler(code, i);
        mix(walk, (uint64_t)handler.start_pc << 32 | (uint64_t)handler.end_pc << 16 | handler.handler_pc);
        mix_constant(walk, member.file, handler.catch_type);
    }
}

uint32_t fingerprint_of(const ClassFile *file, const MethodInfo *method)
{
    SCRATCH_ARENA(scratch);
    Walk walk = {.arena = &scratch};
    table_put(&walk.files, &scratch, file->name, (void *)file);
    add_member(&walk, file, method);
    for (size_t i = 0; i < walk.members.count; i++)
        mix_member(&walk, walk.members.items[i]);
    return (uint32_t)walk.hash;
}

bool fingerprint_is_listed(uint32_t fingerprint)
{
    static const uint32_t listed[] = {
#include "runtime/jdk/fingerprints.inc"
    };
    for (size_t i = 0; i < COUNT_OF(listed); i++) {
        if (listed[i] == fingerprint)
            return true;
    }
    return false;
}

static VM_STATE Table verdicts; // by method: one of these two
static const bool answers[] = {false, true};

bool method_has_fingerprint(const Method *method)
{
    return table_get(&verdicts, method) != NULL;
}

bool method_recheck_fingerprint(const Method *method)
{
    const bool *before = table_get(&verdicts, method);
    if (before == NULL)
        return false;
    table_put(&verdicts, &permanent_arena, method, NULL);
    return method_may_be_replaced(method) != *before;
}

bool method_may_be_replaced(const Method *method)
{
    if (method->flags & ACC_NATIVE)
        return true;
    const bool *verdict = table_get(&verdicts, method);
    if (verdict == NULL) {
        verdict = &answers[fingerprint_is_listed(fingerprint_of(method->class->file, method->info))];
        lock_acquire(&bootstrap_loader.lock);
        table_put(&verdicts, &permanent_arena, method, (void *)verdict);
        lock_release(&bootstrap_loader.lock);
    }
    return *verdict;
}
