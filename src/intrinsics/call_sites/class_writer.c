// Lays out a class file (JVMS 4.1). The classes are small, so equal pool entries are not shared.
#include "intrinsics/call_sites/class_writer.h"

#include "classfile/descriptor.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "runtime/box.h"
#include "runtime/describe.h"
#include "runtime/jdk/jdk.h"

#include <stdio.h>
#include <string.h>

enum { THIS_CLASS = 2, SUPERCLASS = 4, CODE_NAME = 5 }; // the entries that writer_begin_class makes

static void put_u2(Buffer *out, uint32_t value)
{
    buffer_append(out, (uint8_t[]){value >> 8, value}, 2);
}

static void put_u4(Buffer *out, uint32_t value)
{
    put_u2(out, value >> 16);
    put_u2(out, value);
}

static uint16_t begin_entry(ClassWriter *writer, ConstantTag tag)
{
    buffer_append_byte(&writer->pool.bytes, tag);
    writer->abandoned |= writer->pool.count >= UINT16_MAX;
    return (uint16_t)writer->pool.count++;
}

static uint16_t add_utf8(ClassWriter *writer, const char *bytes, size_t length)
{
    uint16_t index = begin_entry(writer, CONSTANT_Utf8);
    writer->abandoned |= length > UINT16_MAX;
    put_u2(&writer->pool.bytes, length);
    buffer_append(&writer->pool.bytes, bytes, length);
    return index;
}

static uint16_t add_text(ClassWriter *writer, const char *text)
{
    return add_utf8(writer, text, strlen(text));
}

// An entry that holds one index, or two.
static uint16_t add_entry(ClassWriter *writer, ConstantTag tag, uint16_t first, uint16_t second)
{
    uint16_t index = begin_entry(writer, tag);
    put_u2(&writer->pool.bytes, first);
    if (second != 0)
        put_u2(&writer->pool.bytes, second);
    return index;
}

static uint16_t add_member(ClassWriter *writer, ConstantTag tag, uint16_t class_index, const char *name,
                           const char *descriptor)
{
    uint16_t name_index = add_text(writer, name);
    uint16_t name_and_type =
        add_entry(writer, CONSTANT_NameAndType, name_index, add_text(writer, descriptor));
    return add_entry(writer, tag, class_index, name_and_type);
}

uint16_t writer_class(ClassWriter *writer, const char *name)
{
    if (name == writer->name->text)
        return THIS_CLASS;
    return add_entry(writer, CONSTANT_Class, add_text(writer, name), 0);
}

uint16_t writer_field_ref(ClassWriter *writer, uint16_t class_index, const char *name, const char *type)
{
    return add_member(writer, CONSTANT_Fieldref, class_index, name, type);
}

ClassWriter writer_begin_class(Symbol name, const char *super_name)
{
    ClassWriter writer = {.name = name, .pool.count = 1};
    writer.this_class = add_entry(&writer, CONSTANT_Class, add_text(&writer, name->text), 0);
    writer_class(&writer, super_name);
    add_text(&writer, "Code");
    return writer;
}

ClassWriter writer_begin(Class *host, const char *suffix)
{
    SCRATCH_ARENA(scratch);
    const char *name = arena_format(&scratch, "%s%s", host->name->text, suffix);
    ClassWriter writer = writer_begin_class(symbol_of_in(&host->loader->arena, name), "java/lang/Object");
    writer.host = host;
    return writer;
}

void writer_add_interface(ClassWriter *writer, const Class *interface)
{
    put_u2(&writer->interfaces.bytes, writer_class(writer, interface->name->text));
    writer->interfaces.count++;
}

static void begin_member(ClassWriter *writer, WriterTable *table, uint16_t flags, const char *name,
                         const char *descriptor)
{
    put_u2(&table->bytes, flags);
    put_u2(&table->bytes, add_text(writer, name));
    put_u2(&table->bytes, add_text(writer, descriptor));
    table->count++;
}

uint16_t writer_add_field(ClassWriter *writer, uint16_t flags, const char *name, const char *type)
{
    begin_member(writer, &writer->fields, flags, name, type);
    put_u2(&writer->fields.bytes, 0);
    return writer_field_ref(writer, THIS_CLASS, name, type);
}

void writer_catch(ClassWriter *writer, size_t end, const char *class_name)
{
    put_u4(&writer->handlers.bytes, end);
    put_u2(&writer->handlers.bytes, writer->code.length);
    put_u2(&writer->handlers.bytes, writer_class(writer, class_name));
    writer->handlers.count++;
}

void writer_declare_exception(ClassWriter *writer, const char *class_name)
{
    put_u2(&writer->exceptions.bytes, writer_class(writer, class_name));
    writer->exceptions.count++;
}

// Leaves the table empty.
static void put_table(Buffer *out, WriterTable *table)
{
    put_u2(out, table->count);
    buffer_append(out, buffer_text(&table->bytes), table->bytes.length);
    buffer_free(&table->bytes);
    *table = (WriterTable){0};
}

void writer_end_method(ClassWriter *writer, uint16_t flags, const char *name, const char *descriptor,
                       int max_stack)
{
    SCRATCH_ARENA(scratch);
    Buffer *out = &writer->methods.bytes, *code = &writer->code;
    int max_locals = descriptor_argument_slots(symbol_of_in(&scratch, descriptor)) + !(flags & ACC_STATIC);
    writer->abandoned |= code->length > INT16_MAX || max_locals > UINT8_MAX;
    begin_member(writer, &writer->methods, flags, name, descriptor);
    put_u2(out, 1 + (writer->exceptions.count != 0));
    put_u2(out, CODE_NAME);
    put_u4(out, 12 + code->length + writer->handlers.bytes.length);
    put_u2(out, max_stack);
    put_u2(out, max_locals);
    put_u4(out, code->length);
    buffer_append(out, code->bytes, code->length);
    put_table(out, &writer->handlers);
    put_u2(out, 0); // no attributes
    code->length = 0;
    if (writer->exceptions.count != 0) {
        put_u2(out, add_text(writer, "Exceptions"));
        put_u4(out, 2 + writer->exceptions.bytes.length);
        put_table(out, &writer->exceptions);
    }
}

Buffer writer_finish(ClassWriter *writer, uint16_t flags, uint16_t version)
{
    Buffer file = {0};
    put_u4(&file, 0xcafebabe);
    put_u4(&file, version);
    put_table(&file, &writer->pool);
    put_u2(&file, ACC_SUPER | flags);
    put_u2(&file, THIS_CLASS);
    put_u2(&file, SUPERCLASS);
    put_table(&file, &writer->interfaces);
    put_table(&file, &writer->fields);
    put_table(&file, &writer->methods);
    put_u2(&file, 0);
    buffer_free(&writer->code);
    return file;
}

Class *writer_define(Thread *thread, ClassWriter *writer, Method **entry)
{
    Buffer file = writer_finish(writer, ACC_FINAL | ACC_SYNTHETIC, jdk.class_version);
    ClassDefinition definition = {.name = writer->name,
                                  .bytes = file.bytes,
                                  .length = file.length,
                                  .flags = DEFINE_HIDDEN | DEFINE_NESTMATE | DEFINE_STRONG | DEFINE_TRUSTED,
                                  .lookup = writer->host,
                                  .source = writer->host->name->text};
    Class *class = writer->abandoned ? NULL : loader_define(thread, &definition);
    buffer_free(&file);
    if (class == NULL || !class_initialize(thread, class))
        return NULL;
    *entry = &class->methods[--class->method_count];
    return class;
}

void emit(ClassWriter *writer, Opcode opcode)
{
    buffer_append_byte(&writer->code, opcode);
}

void emit_with(ClassWriter *writer, Opcode opcode, uint16_t operand)
{
    emit(writer, opcode);
    put_u2(&writer->code, operand);
}

void emit_with_class(ClassWriter *writer, Opcode opcode, const char *class_name)
{
    emit_with(writer, opcode, writer_class(writer, class_name));
}

void emit_call(ClassWriter *writer, Opcode opcode, const char *class_name, const char *name,
               const char *descriptor)
{
    emit_with(writer, opcode,
              add_member(writer, CONSTANT_Methodref, writer_class(writer, class_name), name, descriptor));
}

void emit_call_of(ClassWriter *writer, Opcode opcode, const Class *named, const Method *method)
{
    ConstantTag tag = class_is_interface(named) ? CONSTANT_InterfaceMethodref : CONSTANT_Methodref;
    uint16_t class_index = writer_class(writer, named->name->text);
    emit_with(writer, opcode,
              add_member(writer, tag, class_index, method->name->text, method->descriptor->text));
    if (opcode == BC_invokeinterface)
        put_u2(&writer->code, method->argument_slots << 8);
}

// The typed instructions come in this order.
static int type_order(char type)
{
    static const char order[] = "IJFDAV";
    return (int)(strchr(order, descriptor_kind(&type)) - order);
}

void emit_load(ClassWriter *writer, char type, int slot)
{
    if (slot <= 3) {
        emit(writer, BC_iload_0 + 4 * type_order(type) + slot);
    } else {
        emit(writer, BC_iload + type_order(type));
        buffer_append_byte(&writer->code, slot);
    }
}

void emit_return(ClassWriter *writer, char type)
{
    emit(writer, BC_ireturn + type_order(type));
}

void emit_int(ClassWriter *writer, int32_t value)
{
    if (value >= -1 && value <= 5) {
        emit(writer, BC_iconst_0 + value);
    } else {
        emit_with(writer, BC_ldc_w, begin_entry(writer, CONSTANT_Integer));
        put_u4(&writer->pool.bytes, value);
    }
}

void emit_string(ClassWriter *writer, const char *bytes, size_t length)
{
    emit_with(writer, BC_ldc_w, add_entry(writer, CONSTANT_String, add_utf8(writer, bytes, length), 0));
}

void emit_box(ClassWriter *writer, char type)
{
    emit_call_of(writer, BC_invokestatic, wrapper_class(type), wrapper_value_of(type));
}

void emit_unbox(ClassWriter *writer, const char *class_name, char type)
{
    char name[16];
    (void)snprintf(name, sizeof name, "%sValue", descriptor_primitive_name(type));
    emit_call(writer, BC_invokevirtual, class_name, name, (char[]){'(', ')', type, '\0'});
}

size_t emit_jump(ClassWriter *writer, Opcode opcode)
{
    emit_with(writer, opcode, 0);
    return writer->code.length - 3;
}

// Writes the distance from `instruction` to here, which fits in the two bytes at `position`.
static void patch(ClassWriter *writer, size_t position, size_t instruction)
{
    size_t distance = writer->code.length - instruction;
    writer->code.bytes[position] = (char)(distance >> 8);
    writer->code.bytes[position + 1] = (char)distance;
}

void writer_land(ClassWriter *writer, size_t jump)
{
    patch(writer, jump + 1, jump);
}

size_t emit_switch(ClassWriter *writer, int count)
{
    size_t table = writer->code.length;
    emit(writer, BC_tableswitch);
    while (writer->code.length % 4 != 0)
        buffer_append_byte(&writer->code, 0);
    for (int word = 0; word < 3 + count; word++) // the default, the lowest key, the highest, and the cases
        put_u4(&writer->code, word == 2 ? count - 1 : 0);
    return table;
}

void writer_land_case(ClassWriter *writer, size_t table, int key)
{
    patch(writer, align_up(table + 1, 4) + 4 * (key < 0 ? 0 : 3 + key) + 2, table);
}
