// Reads a class file item by item, as the grammar lists them, and notes the first thing that does not fit.
#include "tools/inspect/hex/anatomy.h"

#include "tools/inspect/instruction_text.h"
#include "util/c_string.h"

#include <string.h>

enum { DEPTH_LIMIT = 1000, NEWEST_CHECKED_VERSION = JAVA_VERSION(25) };

typedef struct {
    Arena *arena;
    Anatomy *anatomy;
    const ClassFile *file;
    uint32_t offset;
    uint32_t limit; // the end of the innermost attribute, or of the file
    int depth;
    char place; // whose attributes are being read: a letter of the table in classfile/attribute.h
} Reader;

// The children of one part, as they are added.
typedef struct {
    Part *parent;
    Part *last;
} Children;

// Notes the fault, if it is the first. Returns false, for those that end the reading.
__attribute__((format(printf, 3, 4))) static bool fault(Reader *reader, uint32_t offset, const char *format,
                                                        ...)
{
    if (reader->anatomy->fault == NULL) {
        va_list arguments;
        va_start(arguments, format);
        reader->anatomy->fault = arena_vformat(reader->arena, format, arguments);
        reader->anatomy->fault_offset = offset;
        va_end(arguments);
    }
    return false;
}

static Part *add_part(Reader *reader, Children *children, const Item *item, uint32_t value)
{
    Part *part = ARENA_NEW(reader->arena, Part, 1);
    *part = (Part){.item = item, .offset = reader->offset, .value = value};
    *(children->last != NULL ? &children->last->next : &children->parent->first) = part;
    children->last = part;
    return part;
}

static bool finish(const Reader *reader, Part *part, bool is_whole)
{
    part->length = reader->offset - part->offset;
    part->is_whole = is_whole;
    return is_whole;
}

static bool read_leaf(Reader *reader, Children *children, const Item *item, uint32_t length)
{
    uint32_t left = reader->limit - reader->offset;
    if (length > left)
        return fault(reader, reader->offset, "%s ends too soon: %s needs %u byte%s, and has %u",
                     reader->limit == reader->file->length ? "the file" : "the attribute",
                     item->name != NULL ? item->name : children->parent->item->name, length,
                     length == 1 ? "" : "s", left);
    Part *part = add_part(reader, children, item, 0);
    for (uint32_t i = 0; i < item->size; i++)
        part->value = part->value << 8 | reader->file->bytes[reader->offset + i];
    reader->offset += length;
    return finish(reader, part, true);
}

// A bad index does not stop the reading. Nothing can be said of indexes if the pool itself is cut short.
static void check_index(Reader *reader, uint32_t offset, const char *name, uint32_t index, ConstantTag needed)
{
    ConstantTag found = pool_tag(reader->file, index);
    if (reader->file->flags_offset == 0)
        return;
    if (found == CONSTANT_None)
        fault(reader, offset, "%s is #%u, but the constant pool has no such entry", name, index);
    else if (needed != CONSTANT_None && found != needed && !reader->anatomy->vm_accepts)
        fault(reader, offset, "%s must name an entry of the kind %s, but #%u is of the kind %s", name,
              pool_tag_name(needed), index, pool_tag_name(found));
}

static bool read_items(Reader *reader, Children *children, const Item *items);

static bool read_tag(Reader *reader, Children *children, const Item *item)
{
    if (!read_leaf(reader, children, item, item->size))
        return false;
    const Part *tag = children->last;
    const Variant *variant = grammar_variant(item, tag->value);
    if (variant == NULL)
        return fault(reader, tag->offset, "%s is %u, which has no meaning here", item->name, tag->value);
    return read_items(reader, children, variant->items);
}

static bool read_structure(Reader *reader, Children *children, const Item *item, uint32_t position)
{
    if (reader->depth == DEPTH_LIMIT)
        return fault(reader, reader->offset, "structures are nested more than %d deep", DEPTH_LIMIT);
    Children inside = {add_part(reader, children, item, position), NULL};
    reader->depth++;
    bool is_whole = read_items(reader, &inside, item->items);
    reader->depth--;
    return finish(reader, inside.parent, is_whole);
}

static bool read_item(Reader *reader, Children *children, const Item *item, uint32_t position);

static bool read_table(Reader *reader, Children *children, const Item *item, uint32_t count)
{
    Children rows = {add_part(reader, children, item, count), NULL};
    char outer_place = reader->place;
    if (text_equals(item->name, "fields") || text_equals(item->name, "methods"))
        reader->place = *item->name == 'f' ? 'F' : 'M';
    bool is_whole = true;
    for (uint32_t i = 0; is_whole && i < count; i++)
        is_whole = read_item(reader, &rows, item->items, i);
    reader->place = outer_place;
    return finish(reader, rows.parent, is_whole);
}

// JVMS 4.4.5: a long or a double takes two indexes.
static bool read_pool(Reader *reader, Children *children, const Item *item, uint32_t count)
{
    Children entries = {add_part(reader, children, item, count), NULL};
    bool is_whole =
        count > 0 || fault(reader, reader->offset - 2, "constant_pool_count is 0, but it counts from 1");
    for (uint32_t index = 1; is_whole && index < count; index++) {
        is_whole = read_structure(reader, &entries, &grammar_pool_entry, index);
        uint32_t tag = part_at(entries.last, 0)->value;
        index += tag == CONSTANT_Long || tag == CONSTANT_Double;
    }
    return finish(reader, entries.parent, is_whole);
}

// The instruction has been checked, so all its pieces are there.
static void cut_switch(Reader *reader, Part *part, const Instruction *instruction)
{
    static const Item opcode = {"opcode", ITEM_NUMBER, .size = 1};
    static const Item padding = {"padding", ITEM_BYTES, .size = 0};
    static const Item offset = {"offset", ITEM_BRANCH, .size = 4};
    static const Item match = {"match", ITEM_SIGNED, .size = 4};
    static const Item table_head[] = {{"default", ITEM_BRANCH, .size = 4},
                                      {"low", ITEM_SIGNED, .size = 4},
                                      {"high", ITEM_SIGNED, .size = 4},
                                      {0}};
    static const Item lookup_head[] = {
        {"default", ITEM_BRANCH, .size = 4}, {"npairs", ITEM_SIGNED, .size = 4}, {0}};
    Children pieces = {part, NULL};
    reader->offset = part->offset;
    read_leaf(reader, &pieces, &opcode, 1);
    if (instruction->pc % 4 != 3)
        read_leaf(reader, &pieces, &padding, 3 - instruction->pc % 4);
    read_items(reader, &pieces, instruction->opcode == BC_tableswitch ? table_head : lookup_head);
    for (uint32_t i = 0; i < instruction->case_count; i++) {
        if (instruction->opcode == BC_lookupswitch)
            read_leaf(reader, &pieces, &match, 4);
        read_leaf(reader, &pieces, &offset, 4);
    }
}

static bool read_instruction(Reader *reader, Children *instructions, uint32_t code_length)
{
    static const Item item = {"instruction", ITEM_INSTRUCTION, .size = 0};
    uint32_t start = instructions->parent->offset;
    uint32_t pc = reader->offset - start;
    uint32_t available = code_length < reader->limit - start ? code_length : reader->limit - start;
    const uint8_t *code = reader->file->bytes + start;
    uint32_t length = pc < available ? bytecode_checked_length(code, available, pc) : 0;
    if (length == 0 && pc < available && code[pc] >= BYTECODE_COUNT)
        return fault(reader, reader->offset, "there is no instruction with the opcode 0x%02x (at pc %u)",
                     code[pc], pc);
    if (length == 0 && available < code_length)
        return fault(reader, reader->offset, "code_length is %u, but only %u bytes are there", code_length,
                     available);
    if (length == 0)
        return fault(reader, reader->offset, "the %s at pc %u is malformed, or runs past the end of the code",
                     bytecode_info[code[pc]].name, pc);
    read_leaf(reader, instructions, &item, length);
    instructions->last->value = pc;
    Instruction instruction = bytecode_decode(code, pc);
    if (instruction.opcode == BC_tableswitch || instruction.opcode == BC_lookupswitch)
        cut_switch(reader, instructions->last, &instruction);
    if (instruction_uses_pool(&instruction))
        check_index(reader, start + pc, "the operand", instruction.index, CONSTANT_None);
    return true;
}

static bool read_code(Reader *reader, Children *children, const Item *item, uint32_t length)
{
    Children instructions = {add_part(reader, children, item, length), NULL};
    bool is_whole = true;
    while (is_whole && reader->offset - instructions.parent->offset < length)
        is_whole = read_instruction(reader, &instructions, length);
    return finish(reader, instructions.parent, is_whole);
}

static const Item unknown_contents = {"info", ITEM_BYTES, .size = 0};

static bool read_known_contents(Reader *reader, Children *children, int kind, uint32_t length)
{
    uint32_t start = reader->offset;
    uint32_t outer_limit = reader->limit;
    char outer_place = reader->place;
    if (length < outer_limit - start)
        reader->limit = start + length;
    reader->place = kind == ATTRIBUTE_Code ? 'O' : 'R'; // only Code and Record have attributes inside
    bool is_whole = read_items(reader, children, grammar_attribute_items(kind));
    reader->limit = outer_limit;
    reader->place = outer_place;
    if (is_whole && reader->offset - start != length)
        return fault(reader, start - 4, "attribute_length is %u, but the contents take %u bytes", length,
                     reader->offset - start);
    return is_whole;
}

// JVMS 4.7: the VM passes over an attribute in the wrong place, or in too old a file. Of a file that passes
// its format checks, only code and stack maps have still to be judged, by the verifier.
static bool vm_ignores_faults_in(const Reader *reader, int kind)
{
    return kind >= ATTRIBUTE_KIND_COUNT || !attribute_applies(reader->file, kind, reader->place) ||
           (reader->anatomy->vm_accepts && kind != ATTRIBUTE_Code && kind != ATTRIBUTE_StackMapTable);
}

static bool read_contents(Reader *reader, Children *children, uint32_t length)
{
    int kind = grammar_attribute_kind(reader->file, (uint16_t)children->parent->first->value);
    if (kind == ATTRIBUTE_Unknown)
        return read_leaf(reader, children, &unknown_contents, length);
    if (!vm_ignores_faults_in(reader, kind))
        return read_known_contents(reader, children, kind, length);
    // What does not fit here is no fault of the class: the attempt is forgotten, and the bytes stay bytes.
    Anatomy forgotten = *reader->anatomy;
    Reader attempt = *reader;
    attempt.anatomy = &forgotten;
    Part *last = children->last;
    if (read_known_contents(&attempt, children, kind, length)) {
        reader->offset = attempt.offset;
        return true;
    }
    children->last = last;
    last->next = NULL;
    return read_leaf(reader, children, &unknown_contents, length);
}

static bool read_item(Reader *reader, Children *children, const Item *item, uint32_t position)
{
    uint32_t count = children->last != NULL ? children->last->value : 0;
    switch (item->kind) {
    case ITEM_TAG:
        return read_tag(reader, children, item);
    case ITEM_BYTES:
    case ITEM_TEXT:
        return read_leaf(reader, children, item, count);
    case ITEM_REST:
        return read_leaf(reader, children, item, reader->limit - reader->offset);
    case ITEM_TABLE:
        return read_table(reader, children, item, item->detail != 0 ? item->detail : count);
    case ITEM_POOL:
        return read_pool(reader, children, item, count);
    case ITEM_CODE:
        return read_code(reader, children, item, count);
    case ITEM_CONTENTS:
        return read_contents(reader, children, count);
    case ITEM_STRUCTURE:
        return read_structure(reader, children, item, position);
    default:
        if (!read_leaf(reader, children, item, item->size))
            return false;
        const Part *number = children->last;
        if (item->kind == ITEM_INDEX && !(item->detail && number->value == 0))
            check_index(reader, number->offset,
                        item->name != NULL ? item->name : children->parent->item->name, number->value,
                        item->tag);
        if (number->offset == 0 && number->value != 0xcafebabe)
            return fault(reader, 0, "not a class file: it does not start with CA FE BA BE");
        return true;
    }
}

static bool read_items(Reader *reader, Children *children, const Item *items)
{
    for (; items->kind != ITEM_END; items++) {
        if (!read_item(reader, children, items, 0))
            return false;
    }
    return true;
}

// The largest structure of its own that starts at this offset: a pool entry, a member or an attribute.
static uint32_t structure_length_at(const Part *parent, uint32_t offset)
{
    for (const Part *part = parent->first; part != NULL; part = part->next) {
        if (offset - part->offset < part->length)
            return part->offset == offset && part->item->kind == ITEM_STRUCTURE
                       ? part->length
                       : structure_length_at(part, offset);
    }
    return 0;
}

// The VM's format checks find what the grammar cannot, such as a bad name or flags that do not go together.
// Their rules are not known for future versions, and a module is no class: then neither result is set.
static bool vm_accepts(Arena *arena, const ClassFile *file, ClassFileError *error)
{
    ClassFileOptions options = {.label = file->name != NULL ? file->name->text : "with no name",
                                .newest_version = file->major_version,
                                .preview = true};
    *error = (ClassFileError){0};
    return file->major_version <= NEWEST_CHECKED_VERSION && !(file->flags & ACC_MODULE) &&
           class_file_load(arena, file->bytes, file->length, &options, error) != NULL;
}

Anatomy anatomy_of(Arena *arena, const uint8_t *bytes, size_t length)
{
    static const Item unread = {"not read", ITEM_BYTES, .size = 0};
    ClassFileError error;
    Part *root = ARENA_NEW(arena, Part, 1);
    Anatomy anatomy = {
        .file = class_file_parse(arena, bytes, length, &error), .root = root, .fault_details = ""};
    anatomy.vm_accepts = vm_accepts(arena, anatomy.file, &error);
    Reader reader = {.arena = arena,
                     .anatomy = &anatomy,
                     .file = anatomy.file,
                     .limit = anatomy.file->length,
                     .place = 'C'};
    Children children = {root, NULL};
    root->item = &grammar_class_file;
    bool is_whole = read_items(&reader, &children, grammar_class_file.items);
    if (reader.offset < reader.limit) {
        fault(&reader, reader.offset, "the class ends here, but the file has %u more bytes",
              reader.limit - reader.offset);
        read_leaf(&reader, &children, &unread, reader.limit - reader.offset);
    }
    finish(&reader, root, is_whole);
    if (anatomy.fault == NULL && error.class_name != NULL) {
        fault(&reader, error.offset, "%s", error.message);
        anatomy.fault_length = structure_length_at(root, error.offset);
    }
    return anatomy;
}

static const Item no_item = {"", ITEM_END, .size = 0};
static const Part no_part = {.item = &no_item};

const Part *part_named(const Part *part, const char *name)
{
    for (part = part->first; part != NULL; part = part->next) {
        if (part->item->name == name || strcmp(part->item->name, name) == 0)
            return part;
    }
    return &no_part;
}

const Part *part_at(const Part *part, int position)
{
    for (part = part->first; part != NULL && position > 0; position--)
        part = part->next;
    return part != NULL ? part : &no_part;
}

int part_attribute_kind(const ClassFile *file, const Part *attribute)
{
    return part_at(attribute, 2)->item == &unknown_contents
               ? ATTRIBUTE_Unknown
               : grammar_attribute_kind(file, (uint16_t)part_at(attribute, 0)->value);
}

const Part *part_attribute(const ClassFile *file, const Part *owner, int kind)
{
    const Part *found = &no_part;
    FOR_EACH_ROW(attribute, part_named(owner, "attributes"))
    {
        if (part_attribute_kind(file, attribute) == kind)
            found = attribute;
    }
    return found;
}
