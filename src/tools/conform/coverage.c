// Which instructions, kinds of pool entry and attributes occur in the compiled cases.
#include "tools/conform/coverage.h"

#include "classfile/bytecode.h"
#include "classfile/class_file.h"
#include "tools/conform/files.h"
#include "util/basics.h"

#include <stdatomic.h>
#include <stdio.h>

static atomic_size_t instructions[BYTECODE_COUNT], constants[CONSTANT_TAG_LIMIT],
    attributes[ATTRIBUTE_KIND_COUNT];

static void count_attributes(const ClassFile *file, Attributes rest)
{
    for (Attribute attribute; attribute_next(file, &rest, &attribute);)
        attributes[attribute_kind(file, attribute)]++;
}

static void count_member(const ClassFile *file, const MemberInfo *member)
{
    count_attributes(file, member->attributes);
    const CodeAttribute *code = member->code;
    if (code == NULL)
        return;
    count_attributes(file, code->attributes);
    for (uint32_t pc = 0; pc < code->length && bytecode_checked_length(code->bytes, code->length, pc) > 0;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        instructions[instruction.opcode]++;
        instructions[BC_wide] += instruction.wide;
        pc += instruction.length;
    }
}

static void count_class(const char *path)
{
    Arena arena = {.scratch = true};
    const ClassFile *file = class_file_read(&arena, path);
    for (size_t i = 1; i < file->pool_count; i++) {
        if (file->pool_offsets[i] != 0)
            constants[file->bytes[file->pool_offsets[i]]]++;
    }
    for (size_t i = 0; i < file->field_count; i++)
        count_member(file, &file->fields[i]);
    for (size_t i = 0; i < file->method_count; i++)
        count_member(file, &file->methods[i]);
    count_attributes(file, file->attributes);
    arena_release(&arena);
}

void coverage_add(const char *classes)
{
    Words files = folder_files(classes);
    for (size_t i = 0; i < files.count; i++) {
        if (text_ends_with(files.items[i], ".class"))
            count_class(path_join(classes, files.items[i]));
    }
}

static void print_wrapped(const char *label, Words words)
{
    enum { WIDTH = 100 };
    int column = printf("  %s:%s", label, words.count == 0 ? " none" : "");
    for (size_t i = 0; i < words.count; i++) {
        if (column > WIDTH - 20)
            column = printf("\n   ");
        column += printf(" %s%s", words.items[i], i + 1 < words.count ? "," : "");
    }
    putchar('\n');
}

// A number that means nothing has no name.
static void print_group(const char *title, const char *const *names, atomic_size_t *counts, size_t limit)
{
    Words present = {0}, missing = {0};
    for (size_t i = 0; i < limit; i++) {
        if (names[i] != NULL && counts[i] > 0)
            words_add(&present, text_format("%s %zu", names[i], (size_t)counts[i]));
        else if (names[i] != NULL)
            words_add(&missing, names[i]);
    }
    printf("%s: %zu of %zu\n", title, present.count, present.count + missing.count);
    print_wrapped("present", present);
    print_wrapped("missing", missing);
}

void coverage_print(void)
{
    const char *instruction_names[BYTECODE_COUNT];
    for (size_t i = 0; i < BYTECODE_COUNT; i++)
        instruction_names[i] = bytecode_info[i].name;
#define CONSTANT_NAME(name, tag, size, version) [tag] = #name,
    static const char *const constant_names[CONSTANT_TAG_LIMIT] = {CONSTANT_KINDS(CONSTANT_NAME)};
#define ATTRIBUTE_NAME(name, places, version) [ATTRIBUTE_##name] = #name,
    static const char *const attribute_names[ATTRIBUTE_KIND_COUNT] = {ATTRIBUTE_KINDS(ATTRIBUTE_NAME)};

    print_group("Instructions", instruction_names, instructions, COUNT_OF(instructions));
    print_group("Pool entry kinds", constant_names, constants, COUNT_OF(constants));
    print_group("Attributes", attribute_names, attributes, COUNT_OF(attributes));
}
