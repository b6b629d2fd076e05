// Puts each part of a class file into words: its name, its value, and what that value means.
#include "tools/inspect/hex/caption.h"

#include "tools/inspect/flags.h"
#include "tools/inspect/instruction_text.h"
#include "tools/inspect/pool_text.h"
#include "util/c_string.h"

enum { MEANING_LIMIT = 300 }; // a long string is whole in its own entry, and cut short where it is named

typedef struct {
    const ClassFile *file;
    CaptionVisitor *visitor;
    void *context;
    const Part *code; // the innermost code array
    Caption caption;
} Walk;

static void name_part(Caption *caption)
{
    const Part *part = caption->part;
    const Part *parent = caption->parent;
    if (parent->item->kind == ITEM_POOL) {
        buffer_format(&caption->name, "#%u", part->value);
    } else if (part->item->kind == ITEM_INSTRUCTION) {
        buffer_format(&caption->name, "pc %u", part->value);
    } else if (part->item->name != NULL) {
        buffer_append_text(&caption->name, part->item->name);
    } else {
        bool is_number = part->item->size != 0;
        uint32_t row = is_number ? (part->offset - parent->offset) / part->item->size : part->value;
        buffer_format(&caption->name, "%s[%u]", parent->item->name, row);
    }
}

static void point_to_entry(Walk *walk, uint32_t index)
{
    if (pool_tag(walk->file, index) != CONSTANT_None)
        walk->caption.target = walk->file->pool_offsets[index];
}

static void point_to_pc(Walk *walk, int64_t pc)
{
    if (walk->code != NULL && pc >= 0 && pc < walk->code->length)
        walk->caption.target = walk->code->offset + (uint32_t)pc;
}

static void describe_version(Buffer *meaning, uint32_t major)
{
    if (major >= JAVA_VERSION(1))
        buffer_format(meaning, major >= JAVA_VERSION(5) ? "Java %u" : "Java 1.%u", major - JAVA_VERSION(0));
}

static void describe_number(Walk *walk, const Part *part)
{
    Caption *caption = &walk->caption;
    const char *name = part->item->name;
    buffer_format(&caption->value, "%u", part->value);
    if (text_ends_with(name, "_pc"))
        point_to_pc(walk, part->value);
    else if (text_equals(name, "constant_pool_count") && part->value > 1)
        buffer_format(&caption->meaning, "entries #1 to #%u", part->value - 1);
    else if (text_equals(name, "minor_version") && part->value == UINT16_MAX)
        buffer_append_text(&caption->meaning, "uses preview features");
    else if (text_equals(name, "bootstrap_method_attr_index") && part->value < walk->file->bootstrap_count)
        caption->target = walk->file->bootstrap_offsets[part->value];
}

static void describe_instruction(Walk *walk, const Part *part)
{
    Caption *caption = &walk->caption;
    Instruction instruction = bytecode_decode(walk->file->bytes + walk->code->offset, part->value);
    Buffer operands = {0};
    instruction_append_mnemonic(&caption->value, &instruction);
    instruction_append_operands(&operands, &instruction);
    if (operands.length > 0)
        buffer_format(&caption->value, " %s", operands.bytes + (*operands.bytes == ' '));
    buffer_free(&operands);
    if (instruction_uses_pool(&instruction)) {
        pool_text_append_typed(&caption->meaning, walk->file, instruction.index);
        point_to_entry(walk, instruction.index);
    } else if (bytecode_branches(instruction.opcode) && part->first == NULL) {
        point_to_pc(walk, instruction.target);
    }
}

// A structure is known by its name or its tag.
static void describe_structure(Walk *walk, const Part *part)
{
    Caption *caption = &walk->caption;
    const Part *first = part_at(part, 0);
    const Variant *variant =
        first->item->kind == ITEM_TAG ? grammar_variant(first->item, first->value) : NULL;
    const Part *name = part_named(part, "name_index");
    if (variant != NULL)
        buffer_append_text(&caption->value, variant->name);
    if (caption->parent->item->kind == ITEM_POOL) {
        pool_text_append(&caption->meaning, walk->file, part->value);
    } else if (first->item->kind == ITEM_INDEX && first->value != 0 && name != first) {
        pool_text_append(&caption->meaning, walk->file, first->value);
    } else if (name->value != 0) {
        pool_text_append_plain(&caption->meaning, pool_utf8_bytes(walk->file, name->value));
        if (name->next != NULL && name->next->item->kind == ITEM_INDEX) {
            buffer_append_byte(&caption->meaning, ':');
            pool_text_append(&caption->meaning, walk->file, name->next->value);
        }
    }
}

static void describe(Walk *walk, const Part *part)
{
    Caption *caption = &walk->caption;
    const Item *item = part->item;
    const Variant *variant;
    switch (item->kind) {
    case ITEM_NUMBER:
        describe_number(walk, part);
        break;
    case ITEM_SIGNED:
        buffer_format(&caption->value, "%d", (int32_t)part->value);
        break;
    case ITEM_FLAGS:
        flags_append_names(&caption->meaning, item->detail, part->value, ", ");
        __attribute__((fallthrough));
    case ITEM_BITS:
        buffer_format(&caption->value, "0x%0*x", 2 * item->size, part->value);
        break;
    case ITEM_VERSION:
        buffer_format(&caption->value, "%u", part->value);
        describe_version(&caption->meaning, part->value);
        break;
    case ITEM_INDEX:
        buffer_format(&caption->value, "#%u", part->value);
        point_to_entry(walk, part->value);
        if (part->value == 0 && item->detail)
            buffer_append_text(&caption->meaning, text_equals(item->name, "catch_type") ? "any" : "none");
        else
            pool_text_append(&caption->meaning, walk->file, part->value);
        break;
    case ITEM_BRANCH:
        buffer_format(&caption->value, "%+d", (int32_t)part->value);
        buffer_format(&caption->meaning, "pc %d", (int32_t)(caption->parent->value + part->value));
        point_to_pc(walk, (int32_t)(caption->parent->value + part->value));
        break;
    case ITEM_TAG:
        variant = grammar_variant(item, part->value);
        buffer_format(&caption->value, "%u", part->value);
        buffer_append_text(&caption->meaning, variant != NULL ? variant->name : "???");
        break;
    case ITEM_TEXT:
    case ITEM_REST:
        buffer_append_byte(&caption->value, '"');
        pool_text_append_plain(&caption->value,
                               (Utf8){(const char *)walk->file->bytes + part->offset, part->length});
        buffer_append_byte(&caption->value, '"');
        break;
    case ITEM_BYTES:
        buffer_format(&caption->value, "%u byte%s", part->length, part->length == 1 ? "" : "s");
        if (text_equals(item->name, "info") &&
            grammar_attribute_kind(walk->file, (uint16_t)caption->parent->first->value) != ATTRIBUTE_Unknown)
            buffer_append_text(&caption->meaning, "malformed, but the JVM does not read it");
        break;
    case ITEM_CODE:
        walk->code = part;
        break;
    case ITEM_INSTRUCTION:
        describe_instruction(walk, part);
        break;
    case ITEM_STRUCTURE:
        describe_structure(walk, part);
        break;
    default:
        break;
    }
}

static void shorten(Buffer *text)
{
    if (text->length <= MEANING_LIMIT)
        return;
    size_t end = MEANING_LIMIT;
    while ((text->bytes[end] & 0xc0) == 0x80) // inside a character
        end--;
    buffer_truncate(text, end);
    buffer_append_text(text, "...");
}

static void visit_children(Walk *walk, const Part *parent, int depth)
{
    Caption *caption = &walk->caption;
    for (const Part *part = parent->first; part != NULL; part = part->next) {
        if (part->length == 0)
            continue;
        buffer_truncate(&caption->name, 0);
        buffer_truncate(&caption->value, 0);
        buffer_truncate(&caption->meaning, 0);
        caption->part = part;
        caption->parent = parent;
        caption->depth = depth;
        caption->target = 0;
        name_part(caption);
        describe(walk, part);
        shorten(&caption->meaning);
        walk->visitor(caption, walk->context);
        visit_children(walk, part, depth + 1);
    }
}

void captions_visit(const Anatomy *anatomy, CaptionVisitor *visitor, void *context)
{
    Walk walk = {.file = anatomy->file, .visitor = visitor, .context = context};
    visit_children(&walk, anatomy->root, 0);
    buffer_free(&walk.caption.name);
    buffer_free(&walk.caption.value);
    buffer_free(&walk.caption.meaning);
}
