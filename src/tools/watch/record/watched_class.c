// Decides which fields of a class are shown, and makes its listing.
#include "tools/watch/record/watched_class.h"

#include "classfile/descriptor.h"
#include "tools/inspect/instruction_text.h"
#include "tools/inspect/pool_text.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/record/source.h"
#include "tools/watch/record/values.h"
#include "tools/watch/settings.h"
#include "util/c_string.h"
#include "util/terminal.h"

enum { LONGEST_POOL_TEXT = 200 };

static Arena arena = {.scratch = true};
static Table classes;

void append_safe(Buffer *out, const char *text)
{
    terminal_append_escaped(out, text, strlen(text));
}

// Appends `raw` as safe text, and frees it.
static void append_and_free(Buffer *out, Buffer *raw)
{
    append_safe(out, buffer_text(raw));
    buffer_free(raw);
}

void append_class_name(Buffer *out, const char *name)
{
    Buffer raw = {0};
    descriptor_format_class(&raw, name, NAMES_SIMPLE);
    append_and_free(out, &raw);
}

void append_full_class_name(Buffer *out, const char *name)
{
    Buffer raw = {0};
    descriptor_format_class(&raw, name, NAMES_QUALIFIED);
    append_and_free(out, &raw);
}

static void append_signature(Buffer *out, Symbol name, Symbol descriptor)
{
    Buffer raw = {0};
    buffer_append_text(&raw, name->text);
    if (descriptor->text[0] == '(')
        descriptor_format_arguments(&raw, descriptor, NAMES_SIMPLE);
    append_and_free(out, &raw);
}

void append_method_title(Buffer *out, const Method *method)
{
    append_class_name(out, method->class->name->text);
    append_byte(out, '.');
    append_signature(out, method->name, method->descriptor);
}

// The library's objects keep their fields to themselves, unless the class is watched. These are shown even
// so: what a box, an atomic, an Optional or a map's entry holds, an enum's name, and an exception's message.
static bool is_telling(const Field *field)
{
    const char *name = field->name->text;
    if (field->class == jdk.enum_class)
        return text_equals(name, "name") || text_equals(name, "ordinal");
    if (field->class == jdk.throwable_class)
        return field->offset == jdk.throwable_message;
    if (descriptor_kind(field->descriptor->text) != 'A')
        return text_equals(name, "value");
    return text_starts_with(field->class->name->text, "java/util/") && field->descriptor->text[0] == 'L' &&
           (text_equals(name, "key") || text_equals(name, "value"));
}

static bool is_own(const Field *field)
{
    const Class *class = field->class;
    bool shown = settings_is_users(class) || (class->hidden && !(field->flags & ACC_STATIC));
    for (size_t i = 0; !shown && watch_needs_fresh_boot() && i < class->method_count; i++)
        shown = settings_select(&class->methods[i]);
    return shown;
}

static void add_fields(WatchedClass *watched, const Class *class, bool statics)
{
    ShownFields *fields = statics ? &watched->statics : &watched->fields;
    if (!statics && class->super != NULL)
        add_fields(watched, class->super, false);
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (((field->flags & ACC_STATIC) != 0) != statics)
            continue;
        watched->has_own_fields |= !statics && is_own(field);
        if (is_own(field) || (!statics && is_telling(field)))
            LIST_ADD(*fields) = (ShownField){terminal_escaped(&arena, field->name->text), field->offset,
                                             field->descriptor->text[0]};
    }
    if (!statics && class == jdk.builder_class)
        LIST_ADD(*fields) = (ShownField){"text", 0, TYPE_BUILDER};
}

// What makes a hidden class's name unique differs from run to run, and tells a reader nothing.
static void drop_hidden_suffix(Buffer *name)
{
    const char *lambda = strstr(name->bytes, "$$Lambda");
    const char *end = lambda != NULL ? lambda + strlen("$$Lambda") : strrchr(name->bytes, '+');
    if (end != NULL)
        buffer_truncate(name, (size_t)(end - name->bytes));
}

WatchedClass *watched_class(const Class *class)
{
    WatchedClass *watched = table_get(&classes, class);
    if (watched != NULL && *watched->mirror == class->mirror)
        return watched;
    Buffer name = {0};
    append_class_name(&name, class->name->text);
    if (class->hidden)
        drop_hidden_suffix(&name);
    watched = ARENA_NEW(&arena, WatchedClass, 1);
    *watched = (WatchedClass){global_handle_new_weak(class->mirror), .name = name.bytes};
    add_fields(watched, class, false);
    add_fields(watched, class, true);
    table_put(&classes, &arena, class, watched);
    return watched;
}

// Empties the buffer.
static json_t *take_string(Buffer *text)
{
    json_t *string = json_stringn_nocheck(buffer_text(text), text->length);
    buffer_truncate(text, 0);
    return string;
}

static json_t *safe_string(const char *text)
{
    Buffer safe = {0};
    append_safe(&safe, text);
    json_t *string = take_string(&safe);
    buffer_free(&safe);
    return string;
}

static void append_pool_text(Buffer *out, const ClassFile *file, uint16_t index)
{
    Buffer raw = {0};
    pool_text_append(&raw, file, index);
    if (raw.length > LONGEST_POOL_TEXT) {
        size_t length = LONGEST_POOL_TEXT;
        while ((raw.bytes[length] & 0xc0) == 0x80)
            length--;
        buffer_truncate(&raw, length);
        buffer_append_text(&raw, "...");
    }
    append_and_free(out, &raw);
}

// A pool entry as source code would name it.
static void append_comment(Buffer *out, const ClassFile *file, uint16_t index)
{
    ConstantTag tag = pool_tag(file, index);
    if (tag == CONSTANT_Class) {
        append_class_name(out, pool_class_name(file, index)->text);
    } else if (tag == CONSTANT_String) {
        Utf8 text = pool_string(file, index);
        append_quoted_utf8(out, text.bytes, text.length);
    } else if (tag == CONSTANT_Dynamic || tag == CONSTANT_InvokeDynamic) {
        DynamicRef dynamic = pool_dynamic(file, index);
        append_signature(out, dynamic.name, dynamic.descriptor);
    } else if (tag >= CONSTANT_Fieldref && tag <= CONSTANT_InterfaceMethodref) {
        MemberRef member = pool_member(file, index);
        append_class_name(out, member.class_name->text);
        append_byte(out, '.');
        append_signature(out, member.name, member.descriptor);
    } else if (tag == CONSTANT_Long || tag == CONSTANT_Double) {
        Buffer value = {0};
        append_slot(&value, pool_loadable_kind(file, index),
                    (Slot){.j = (int64_t)pool_number_bits(file, index)});
        append_value(out, value.bytes);
        buffer_free(&value);
    } else {
        append_pool_text(out, file, index);
    }
}

static void append_operands(Buffer *out, const Instruction *instruction)
{
    if (instruction->opcode == BC_tableswitch || instruction->opcode == BC_lookupswitch) {
        for (uint32_t i = 0; i < instruction->case_count; i++)
            buffer_format(out, "%d: %d, ", switch_key(instruction, i), switch_target(instruction, i));
        buffer_format(out, "default: %d", instruction->target);
        return;
    }
    Buffer padded = {0};
    instruction_append_operands(&padded, instruction);
    for (const char *next = buffer_text(&padded); *next != '\0'; next++) {
        if (*next != ' ' || (next > padded.bytes && next[-1] != ' '))
            append_byte(out, *next);
    }
    buffer_free(&padded);
}

// The table of bytecodes has a * where the number depends on the operand.
static int slots_popped(const ClassFile *file, const Instruction *instruction)
{
    int slots = opcode_forms[instruction->opcode].popped_slots;
    if (instruction->opcode == BC_multianewarray)
        return instruction->immediate;
    if (strchr(bytecode_info[instruction->opcode].pops, '*') != NULL)
        slots += pool_stack_effect(file, instruction->index).slots;
    return slots;
}

static json_t *list_instruction(const Method *method, const Instruction *instruction, Buffer *text)
{
    const ClassFile *file = method->class->file;
    OperandFormat format = bytecode_info[instruction->opcode].operands;
    instruction_append_mnemonic(text, instruction);
    json_t *json = json_pack("{si si so si}", "pc", (int)instruction->pc, "opcode", (int)instruction->opcode,
                             "op", take_string(text), "pops", slots_popped(file, instruction));
    int line = code_line_number(file, method->info->code, instruction->pc);
    if (line > 0)
        json_object_set_new(json, "line", json_integer(line));
    if (format >= OPERANDS_LOCAL && format <= OPERANDS_INCREMENT)
        json_object_set_new(json, "local", json_integer(instruction->index));
    append_operands(text, instruction);
    if (text->length > 0)
        json_object_set_new(json, "operands", take_string(text));
    if (instruction_uses_pool(instruction)) {
        append_comment(text, file, instruction->index);
        json_object_set_new(json, "pool", json_integer(instruction->index));
        json_object_set_new(json, "comment", take_string(text));
    }
    return json;
}

// JVMS 4.7.13
static json_t *list_variables(const ClassFile *file, const CodeAttribute *code)
{
    json_t *variables = json_array();
    Attribute table;
    for (Attributes rest = code->attributes; attribute_next(file, &rest, &table);) {
        if (attribute_kind(file, table) != ATTRIBUTE_LocalVariableTable)
            continue;
        for (const uint8_t *row = table.bytes + 2; row + 10 <= table.bytes + table.length; row += 10) {
            Symbol name = pool_utf8(file, read_u2(row + 4));
            Symbol descriptor = pool_utf8(file, read_u2(row + 6));
            if (name != NULL && descriptor != NULL)
                json_array_append_new(
                    variables, json_pack("{si si si so so}", "slot", read_u2(row + 8), "start", read_u2(row),
                                         "end", read_u2(row) + read_u2(row + 2), "name",
                                         safe_string(name->text), "type", safe_string(descriptor->text)));
        }
    }
    return variables;
}

static json_t *list_handlers(const ClassFile *file, const CodeAttribute *code, Buffer *text)
{
    json_t *handlers = json_array();
    for (size_t i = 0; i < code->handler_count; i++) {
        ExceptionHandler handler = code_handler(code, i);
        append_class_name(text,
                          handler.catch_type == 0 ? "any" : pool_class_name(file, handler.catch_type)->text);
        json_array_append_new(handlers,
                              json_pack("{si si si so}", "start", handler.start_pc, "end", handler.end_pc,
                                        "pc", handler.handler_pc, "type", take_string(text)));
    }
    return handlers;
}

static json_t *list_method(const Method *method, WatchedMethod *watched, Buffer *text)
{
    static json_int_t last_id;
    const ClassFile *file = method->class->file;
    const CodeAttribute *code = method->info->code;
    json_t *instructions = json_array();
    watched->position_at = ARENA_NEW(&arena, uint16_t, code->length);
    for (uint32_t pc = 0; pc < code->length;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        watched->position_at[pc] = (uint16_t)json_array_size(instructions);
        json_array_append_new(instructions, list_instruction(method, &instruction, text));
        pc += instruction.length;
    }
    watched->counts = ARENA_NEW(&arena, uint64_t, json_array_size(instructions));
    json_t *handlers = list_handlers(file, code, text);
    append_method_title(text, method);
    return json_pack("{sI so so si si so so so}", "id", ++last_id, "name", safe_string(method->name->text),
                     "title", take_string(text), "max_locals", code->max_locals, "max_stack", code->max_stack,
                     "code", instructions, "variables", list_variables(file, code), "handlers", handlers);
}

static json_t *list_pool(const ClassFile *file, Buffer *text)
{
    json_t *pool = json_array();
    for (uint16_t index = 1; index < file->pool_count; index++) {
        ConstantTag tag = pool_tag(file, index);
        if (tag == CONSTANT_None || tag == CONSTANT_Utf8)
            continue;
        append_pool_text(text, file, index);
        json_array_append_new(pool, json_pack("{si ss so}", "index", index, "kind", pool_tag_name(tag),
                                              "text", take_string(text)));
    }
    return pool;
}

// p/Main.java, or nothing if the class does not say.
static void append_source_name(Buffer *out, const Class *class)
{
    Symbol file = class_file_source_name(class->file);
    if (file == NULL)
        return;
    const char *package_end = strrchr(class->name->text, '/');
    const char *slash = strrchr(file->text, '/');
    if (package_end != NULL)
        terminal_append_escaped(out, class->name->text, (size_t)(package_end + 1 - class->name->text));
    append_safe(out, slash != NULL ? slash + 1 : file->text);
}

void watched_class_list(WatchedClass *watched, const Class *class)
{
    Buffer text = {0};
    json_t *methods = json_array();
    watched->methods = ARENA_NEW(&arena, WatchedMethod, class->method_count);
    watched->reported = ARENA_NEW(&arena, bool, class->file->pool_count);
    for (size_t i = 0; i < class->method_count; i++) {
        if (settings_select(&class->methods[i]))
            json_array_append_new(methods, list_method(&class->methods[i], &watched->methods[i], &text));
    }
    append_full_class_name(&text, class->name->text);
    json_t *name = take_string(&text);
    append_source_name(&text, class);
    json_t *source = source_take_lines(buffer_text(&text));
    json_t *file = take_string(&text);
    json_t *json = json_pack("{so so so* so so}", "name", name, "file", file, "source", source, "pool",
                             list_pool(class->file, &text), "methods", methods);
    watched->listing = memory_checked((void *)listing_from_json(json));
    json_decref(json);
    buffer_free(&text);

    const ListedMethod *listed = watched->listing->methods;
    for (size_t i = 0; i < class->method_count; i++) {
        if (watched->methods[i].counts != NULL)
            watched->methods[i].listed = listed++;
    }
}
